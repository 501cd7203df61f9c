"""The way in to the PettingZoo environment, which is only imported once it is asked for."""

from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING

from engine.core.errors import InputError, unknown
from engine.core.plugins.consent import admit, plugins_in
from engine.core.settings.declaring import expected
from engine.core.settings.naming import one_of
from engine.core.texts.message import message
from engine.experiments.api.arguments import (
    Folders,
    Source,
    guard_of,
    library_of,
    one_scenario,
    table,
    text,
    whole,
)
from engine.experiments.rl.episodes import Reward, driven, usual_reward
from engine.experiments.variations import with_settings
from engine.neonoe.model import MODEL
from engine.neonoe.scenario.settings import MAX_CREATURES, Scenario
from engine.neonoe.tables.limits import MAX_REACH
from engine.port.senses import SENSES

if TYPE_CHECKING:
    from engine.experiments.rl.environment import Environment


def parallel_env(
    file: Source,
    manager: str,
    max_ticks: int | None = None,
    *,
    slots: int | None = None,
    reward: Reward | None = None,
    view_radius: int | None = None,
    move_radius: int | None = None,
    senses: Sequence[str] = (),
    settings: Mapping[str, object] | None = None,
    plugins: Folders = (),
    render_mode: str | None = None,
    trust: bool = False,
) -> "Environment":
    """A ParallelEnv in which the caller drives that manager's creatures. Raises InputError."""
    if not find_spec("pettingzoo"):
        raise InputError(message("error.no_pettingzoo"), "parallel_env")
    from engine.experiments.rl.environment import Environment, Options, SlottedEnvironment

    library = library_of(plugins)
    with guard_of(library, trust):
        scenario = with_settings(
            one_scenario(file, library), table(settings or {}, "settings"), library
        )
        admit(plugins_in(scenario))
    if not isinstance(scenario, Scenario):
        raise InputError(message("error.only_neonoe", model=scenario.model), "parallel_env")
    if not (reward is None or callable(reward)):
        raise expected("function", reward, "reward")
    if render_mode not in (None, *(modes := Environment.metadata["render_modes"])):
        raise InputError(unknown("error.unknown_value", str(render_mode), modes), "render_mode")
    name = scenario.manager_name(text(manager, "manager"))
    options = Options(
        MODEL.with_its_code(driven(scenario, name), library)[0],
        name,
        library,
        None if max_ticks is None else whole(max_ticks, "max_ticks", 1),
        0 if slots is None else whole(slots, "slots", 1, MAX_CREATURES),
        reward or usual_reward,
        None if view_radius is None else whole(view_radius, "view_radius", 0, MAX_REACH),
        None if move_radius is None else whole(move_radius, "move_radius", 0, MAX_REACH),
        render_mode,
        _senses_named(senses),
    )
    return SlottedEnvironment(options) if options.slots else Environment(options)


def _senses_named(given: object) -> tuple[str, ...]:
    if not isinstance(given, list | tuple):
        raise expected("list", given, "senses")
    names = (
        one_of(SENSES, text(each, "senses"), "error.unknown_value", "senses") for each in given
    )
    return tuple(dict.fromkeys(names))
