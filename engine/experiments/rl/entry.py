"""The way in to the PettingZoo environment, which is only imported once it is asked for."""

from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING

from engine.core.errors import InputError, unknown
from engine.core.plugins.consent import admit, plugins_in
from engine.core.plugins.library import Library
from engine.core.settings.declaring import WorldSettings, expected
from engine.core.settings.naming import one_of
from engine.core.texts.message import message
from engine.experiments.api.arguments import (
    Folders,
    Source,
    distinct,
    guard_of,
    is_list,
    library_of,
    one_scenario,
    path_of,
    table,
    text,
    whole,
)
from engine.experiments.rl.episodes import Resumed, Reward, driven, usual_reward
from engine.experiments.variations import not_a_save, with_settings
from engine.neonoe.minds.data.lacks import WorldNames
from engine.neonoe.model import MODEL
from engine.neonoe.scenario.settings import MAX_CREATURES, MAX_MANAGERS, Scenario
from engine.neonoe.tables.limits import MAX_REACH
from engine.neonoe.universe import Universe
from engine.port.fields import MAX_POURED
from engine.port.senses import SENSES, split_sense
from engine.storage.opening import is_save, locate
from engine.storage.saves import read_save

if TYPE_CHECKING:
    from engine.experiments.rl.environment import Environment


def parallel_env(
    file: Source,
    manager: str | Sequence[str],
    max_ticks: int | None = None,
    *,
    slots: int | None = None,
    reward: Reward | None = None,
    view_radius: int | None = None,
    move_radius: int | None = None,
    senses: Sequence[str] = (),
    fields: Sequence[str] = (),
    lays: Mapping[str, float] | None = None,
    gift: int = 0,
    settings: Mapping[str, object] | None = None,
    plugins: Folders = (),
    render_mode: str | None = None,
    trust: bool = False,
) -> "Environment":
    """A ParallelEnv in which the caller drives the creatures of a manager, or of several.

    Raises InputError.
    """
    if not find_spec("pettingzoo"):
        raise InputError(message("error.no_pettingzoo"), "parallel_env")
    from engine.experiments.rl.environment import Environment, Options, SlottedEnvironment

    library = library_of(plugins)
    with guard_of(library, trust):
        scenario, resumed = _opened(file, table(settings or {}, "settings"), library)
    if not (reward is None or callable(reward)):
        raise expected("function", reward, "reward")
    if render_mode not in (None, *(modes := Environment.metadata["render_modes"])):
        raise InputError(unknown("error.unknown_value", str(render_mode), modes), "render_mode")
    names = distinct(
        manager if is_list(manager) else [manager],
        lambda each: scenario.manager_name(text(each, "manager")),
        "manager",
        MAX_MANAGERS,
    )
    options = Options(
        resumed or MODEL.with_its_code(driven(scenario, names), library)[0],
        tuple(names),
        library,
        None if max_ticks is None else whole(max_ticks, "max_ticks", 1),
        0 if slots is None else whole(slots, "slots", 1, MAX_CREATURES),
        reward or usual_reward,
        None if view_radius is None else whole(view_radius, "view_radius", 0, MAX_REACH),
        None if move_radius is None else whole(move_radius, "move_radius", 0, MAX_REACH),
        render_mode,
        tuple(dict.fromkeys(_sense_named(each, scenario) for each in _texts(senses, "senses"))),
        tuple(dict.fromkeys(scenario.field_name(n, "fields") for n in _texts(fields, "fields"))),
        _scents_laid(table(lays or {}, "lays"), scenario),
        whole(gift, "gift", 0, scenario.rules.max_power),
    )
    return SlottedEnvironment(options) if options.slots else Environment(options)


def _opened(
    file: Source, values: dict[str, object], library: Library
) -> tuple[Scenario, Resumed | None]:
    """Returns a world's settings, and its run if the file is a save that is past tick 0."""
    if isinstance(file, Mapping) or not is_save(path := locate(path_of(file))):
        scenario = with_settings(one_scenario(file, library), values, library)
        admit(plugins_in(scenario))
        if not isinstance(scenario, Scenario):
            raise _not_neonoe(scenario)
        return scenario, None
    if values:
        not_a_save(path)
    with read_save(path, library) as run:
        if not isinstance(universe := run.simulation, Universe):
            raise _not_neonoe(universe.scenarios[0])
        if len(universe.worlds) > 1:
            raise InputError(message("error.one_world"), "", str(path))
        if not universe.tick:
            return MODEL.for_sharing(universe, 0), None
        run.give_up_control("agent")  # so that a rewound save ends where it stands
        settings = universe.worlds[0].settings
        return settings, Resumed(run.timeline(), settings.seed)


def _not_neonoe(scenario: WorldSettings) -> InputError:
    return InputError(message("error.only_neonoe", model=scenario.model), "parallel_env")


def _texts(given: object, place: str) -> list[str]:
    if not isinstance(given, list | tuple):
        raise expected("list", given, place)
    return [text(each, place) for each in given]


def _sense_named(asked: str, scenario: Scenario) -> str:
    name, field = split_sense(asked)
    name = one_of(SENSES, name, "error.unknown_value", "senses")
    if not SENSES[name].of_field:
        return one_of(SENSES, asked, "error.unknown_value", "senses")
    if not field:
        raise InputError(message("error.sense_needs_field", sense=name), "senses")
    return f"{name}.{scenario.field_name(field, 'senses')}"


def _scents_laid(given: dict[str, object], scenario: Scenario) -> dict[str, float]:
    scents, laid = WorldNames.of(scenario).scent, {}
    for name, amount in given.items():
        if not isinstance(amount, int | float) or not 0 <= amount <= MAX_POURED:
            raise expected(message("shape.number", low=0, high=MAX_POURED), amount, "lays")
        laid[one_of(scents, name, "error.sheet_scent", "lays")] = float(amount)
    return laid
