"""Trying an IA through everything that a world may ask of it."""

from collections.abc import Generator, Iterator
from concurrent.futures import CancelledError
from contextlib import closing, suppress
from threading import Event

from msgspec.structs import replace

from engine.authoring.coordinate_slips import far_from_the_corner, watch_coordinates
from engine.authoring.findings import Finding, each_once
from engine.authoring.refused_imports import with_refused_imports
from engine.authoring.trial_fields import Fields, doubtful_names, fields_for, with_scents
from engine.core.errors import InputError
from engine.core.plugins.faults import located
from engine.core.plugins.library import Library, Plugin
from engine.core.texts.message import Message, message
from engine.neonoe.minds.data.lacks import Lack, WorldNames
from engine.neonoe.minds.data.mind import program_of
from engine.neonoe.minds.viewers import viewer_of
from engine.neonoe.scenario.geography import SHIPPED_TERRAINS, Map
from engine.neonoe.scenario.settings import (
    CreatureGroup,
    Manager,
    Mutation,
    Reproduction,
    Rules,
    Scenario,
)
from engine.neonoe.scenario.species import SHIPPED_SPECIES
from engine.neonoe.universe import Universe
from engine.neonoe.views.inspection import describe

_TICKS = 20


def try_ia(plugin: Plugin, cancelled: Event | None = None) -> list[Finding]:
    """Runs an IA through each stage, and returns what was found. Each problem is listed once, under
    the first stage that met it. Raises CancelledError between two ticks, once ``cancelled`` is
    set."""
    fields: Fields = {}
    with suppress(InputError):  # the first stage tells why a sheet cannot be read
        fields = fields_for(plugin)
    while True:  # it starts over with each field that the IA turns out to need
        findings = []
        with closing(_stages(plugin, fields, cancelled or Event())) as stages:
            for finding in stages:
                findings.append(finding)
                if (more := with_scents(fields, [finding.missing_field or ""])) != fields:
                    fields = more
                    break
            else:
                return each_once(findings)


def try_loading(plugin: Plugin) -> list[Finding]:
    """Only loads an IA and opens its dialog, which is quick."""
    with closing(viewer_of(plugin)) as viewer:
        try:
            viewer.form(None, "en")
        except InputError as error:
            return with_refused_imports(plugin, error.cause)
    return [Finding("passed", message("check.loads"))]


def _stages(plugin: Plugin, fields: Fields, cancelled: Event) -> Generator[Finding, None, None]:
    with closing(
        Universe.start([_world(plugin, fields, "sexual", None, 0)], Library())
    ) as universe:
        if universe.journal.faults:
            yield from with_refused_imports(plugin, located(universe.journal.faults[0].fault))
            return
    yield Finding("passed", message("check.loads"))
    lacks = _lacks(plugin, fields)
    for lack in lacks:
        yield Finding("problem" if lack.is_misspelt else "advice", lack.error.message)
    yield from (Finding("advice", each) for each in doubtful_names(fields))
    if not plugin.description("en"):
        yield Finding("advice", message("check.no_description", name=plugin.name))
    with closing(viewer_of(plugin)) as viewer:
        config = None
        try:
            config = viewer.usual_config()
        except InputError as error:
            if error.cause.key == "fault.no_dialog":
                yield Finding("advice", error.cause)
            else:
                yield from with_refused_imports(plugin, error.cause)
    stages: dict[Reproduction, list[object] | None] = {"sexual": None, "asexual": config}
    for mode, its_config in stages.items():
        met = _live(_world(plugin, fields, mode, its_config, 4), config is not None, cancelled)
        problems = [each for each in met if all(each.text != lack.error.message for lack in lacks)]
        yield from problems
        if not problems:
            yield Finding("passed", message(f"check.{mode}"))
    if config is not None and not problems:
        yield Finding("passed", message("check.dialog"))
    if not plugin.is_data:  # even after a problem, which such a slip may have caused
        yield from (Finding("advice", slip) for slip in _slips(plugin, fields, config, cancelled))
    if not problems:
        yield from (Finding("advice", each) for each in _starve(plugin, fields, config, cancelled))


def _lacks(plugin: Plugin, fields: Fields) -> list[Lack]:
    shipped = WorldNames(SHIPPED_TERRAINS, SHIPPED_SPECIES, fields, fields)
    return program_of(plugin).lacks_in(shipped) if plugin.is_data else []


def _slips(
    plugin: Plugin, fields: Fields, config: list[object] | None, cancelled: Event
) -> list[Message]:
    scenario = replace(far_from_the_corner(plugin, config), fields=fields)
    with closing(Universe.start([scenario], Library())) as universe:
        watch_coordinates(universe)
        _play([universe], _TICKS // 2, cancelled)
        return [located(slip) for slip in watch_coordinates(universe)]


def _starve(
    plugin: Plugin, fields: Fields, config: list[object] | None, cancelled: Event
) -> Iterator[Message]:
    """Hungry creatures with little to eat show the mistakes that raise nothing."""
    groups = [
        CreatureGroup(ia=plugin.reference, species=species, count=8, power=70, config=config)
        for species in SHIPPED_SPECIES
    ]
    scenario = replace(
        _world(plugin, fields, "none", config, 0),
        map=Map(width=30, height=30, feature_size=5, initial_vegetation=1),
        rules=Rules(reproduction="none", upkeep_rate=0.0),
        managers=[Manager(name="trial", creatures=groups)],
    )
    with closing(Universe.start([scenario], Library())) as universe:
        start = set(universe.worlds[0].creatures[["x", "y"]].tolist())
        _play([universe], _TICKS // 2, cancelled)
        report = universe.report(0, False)
        refused = {r: round(100 * n / report["agent_steps"]) for r, n in report["refusals"].items()}
        if often := [reason for reason, share in refused.items() if share >= 50]:
            yield message(
                "check.refused", share=refused[often[0]], reason=message(f"reason.{often[0]}")
            )
        elif set(universe.worlds[0].creatures[["x", "y"]].tolist()) <= start:
            yield message("check.never_moves")


def _world(
    plugin: Plugin,
    fields: Fields,
    reproduction: Reproduction,
    config: list[object] | None,
    count: int,
) -> Scenario:
    groups = [
        CreatureGroup(
            ia=plugin.reference, species=species, count=count, at=place, power=2000, age=50,
            config=config,
        )
        for index, species in enumerate(SHIPPED_SPECIES)
        for place in ((index * 3, 0), None)
    ]  # fmt: skip
    return Scenario(
        model="neonoe",
        map=Map(width=14, height=14, feature_size=5),
        rules=Rules(reproduction=reproduction),
        mutation=Mutation(feature_rate=50.0, ia_rate=100.0),
        managers=[Manager(name="trial", creatures=groups)],
        ias=[plugin],
        fields=fields,
    )


def _play(universes: list[Universe], ticks: int, cancelled: Event) -> None:
    for _ in range(ticks):
        for universe in universes:
            if cancelled.is_set():
                raise CancelledError
            universe.step()


def _live(scenario: Scenario, has_dialog: bool, cancelled: Event) -> Iterator[Finding]:
    with closing(Universe.start([scenario], Library())) as universe:
        _play([universe], _TICKS, cancelled)
        yield from _show(universe, has_dialog)
        with closing(Universe.restore(universe.save(), Library())) as resumed:
            _play([universe, resumed], _TICKS, cancelled)
            faults = universe.journal.faults or resumed.journal.faults
            yield from map(Finding.of_fault, faults)
            if not faults and universe.digest() != resumed.digest():
                yield Finding("problem", message("check.diverges"))


def _show(universe: Universe, has_dialog: bool) -> Iterator[Finding]:
    world, team = universe.worlds[0], universe.teams.all[0]
    living = universe.state.members(team.number)
    if universe.journal.faults or not (living and team.mind):
        return
    tick = universe.state.tick
    descriptions = describe(universe.teams, world, team, world.rows_of(living), "en")
    for creature, description in zip(living, descriptions, strict=False):
        if isinstance(description.state, Message):
            yield Finding("problem", description.state, creature, tick)
    try:
        if has_dialog:
            team.ia.viewer.form(living[-1], "en")
    except InputError as error:
        yield Finding("problem", error.cause, living[-1], tick)
