"""The models that a scenario's ``model`` key can name."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from engine.boids.sky import Sky
from engine.minos.meadow import Meadow
from engine.neonoe import commands, validation
from engine.neonoe.scenario import Scenario
from engine.neonoe.universe import Universe
from engine.plane.scenario import Revise
from engine.sandbox.plugins import Library
from engine.settings import Settings
from engine.simulation import Simulation


class Model(NamedTuple):
    scenario: type[Settings]
    commands: Any  # the union of its Command types
    check: Callable[[Any, Any], None]  # given a Library: what types and ranges cannot express
    start: Callable[[Sequence[Any], Library], Simulation]
    restore: Callable[[bytes, Library], Simulation]
    start_only: tuple[str, ...] = ("type", "port", "seed")  # keys that a started run ignores


def _on_plane(kind: Any) -> Model:
    scenario = kind.scenario_type
    return Model(scenario, Revise[scenario], kind.check, kind.start, kind.restore, kind.start_only)  # type: ignore[valid-type]


MODELS = {
    "neonoe": Model(Scenario, commands.Edit, validation.check, Universe.start, Universe.restore),
    "minos": _on_plane(Meadow),
    "boids": _on_plane(Sky),
}
