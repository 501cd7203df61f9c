"""The models that a scenario's ``model`` key can name."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from engine.neonoe import commands, validation
from engine.neonoe.scenario import Scenario
from engine.neonoe.universe import Universe
from engine.sandbox.plugins import Library
from engine.settings import Settings
from engine.simulation import Simulation


class Model(NamedTuple):
    scenario: type[Settings]
    commands: Any  # the union of its Command types
    check: Callable[[Any, Library], None]  # what a scenario's types and ranges cannot express
    start: Callable[[Sequence[Any], Library], Simulation]
    restore: Callable[[bytes, Library], Simulation]


MODELS = {
    "neonoe": Model(Scenario, commands.Edit, validation.check, Universe.start, Universe.restore),
}
