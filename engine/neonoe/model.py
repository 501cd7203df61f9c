"""NeoNoe, as its entry point presents it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import cast

import msgspec
from msgspec.structs import replace

from engine.core.chance import new_stream
from engine.core.edits.events import ScheduledEvent
from engine.core.edits.revisions import Revision
from engine.core.errors import InputError
from engine.core.models import Model, Option, listed_counts
from engine.core.plugins.consent import plugins_in
from engine.core.plugins.library import Library, Plugin
from engine.core.settings.paths import Place
from engine.core.simulation.protocol import Command, Report, Simulation
from engine.core.simulation.tracing import SayLine
from engine.core.texts.catalog import Catalog
from engine.core.texts.message import Message, message
from engine.neonoe import capture
from engine.neonoe.edits import commands as edits
from engine.neonoe.edits.at_once import edits_of
from engine.neonoe.edits.commands import Edit
from engine.neonoe.edits.dispatch import parts_of
from engine.neonoe.edits.wording import effects_in_words
from engine.neonoe.minds.data.lacks import WorldNames
from engine.neonoe.minds.data.mind import program_of
from engine.neonoe.minds.data.program import Program
from engine.neonoe.minds.options import options_of
from engine.neonoe.records.standings import Verdict
from engine.neonoe.saving import Stored
from engine.neonoe.scenario import validation
from engine.neonoe.scenario.land import map_size
from engine.neonoe.scenario.settings import Scenario, WorldEvent, with_groups
from engine.neonoe.universe import Universe
from engine.neonoe.views.clades import newick, tree_now
from engine.neonoe.views.exporting import Copies, export_living
from engine.neonoe.views.tracing import CreatureTrace

_LABELS: dict[type, str] = {
    **dict.fromkeys([edits.Paint, edits.SetCells], "paint"),
    edits.Pour: "pour",
    **dict.fromkeys([edits.SetMap, edits.Resize, edits.RestoreLand], "map"),
    **dict.fromkeys([edits.AddCreatures, edits.RestoreCreatures], "add"),
    **dict.fromkeys([edits.Reconfigure, edits.ReloadIA], "ia"),
    **dict.fromkeys([edits.RemoveCreatures, edits.RemoveManager], "remove"),
    edits.SetSettings: "settings",
    edits.Infect: "infect",
    edits.PlayRound: "hunt",
    edits.TakeBackRound: "add",
    edits.SetManager: "manager",
}


def _program_of(plugin: Plugin) -> Program | None:
    return program_of(plugin) if plugin.is_data else None


class NeoNoe(Model[Scenario]):
    """What the rest of the program knows of this model: how to check, start and restore its
    worlds."""

    scenario = Scenario
    commands = Edit
    edition = 2
    has_ias = True
    kept_by_reset = ("events", "regions")
    start_only, unscheduled = validation.START_ONLY, validation.UNSCHEDULED

    def check(self, scenario: Scenario, library: Library) -> None:
        validation.check(scenario, library)
        programs = cache(lambda ia: _program_of(library.find(ia, scenario.ias)))
        for place, group in validation.placed_groups(scenario):
            if program := programs(group.ia):
                try:
                    program.founders(group.config, 0, new_stream())
                except InputError as error:
                    raise InputError(error.cause, f"{place}.{error.place}") from None

    def slips(self, scenario: Scenario, library: Library) -> Iterator[InputError]:
        yield from validation.cells_off_map(scenario, map_size(scenario))
        for ia in dict.fromkeys(group.ia for group in scenario.groups):
            with suppress(InputError):  # ``check`` tells of an IA that is missing or broken
                if program := _program_of(library.find(ia, scenario.ias)):
                    lacks = program.lacks_in(WorldNames.of(scenario))
                    yield from (lack.error for lack in lacks if lack.is_misspelt)

    def start(self, scenarios: Sequence[Scenario], library: Library) -> Universe:
        return Universe.start(scenarios, library)

    def restore(self, state: bytes, library: Library) -> Universe:
        return Universe.restore(state, library)

    def code_in(self, state: bytes) -> Iterator[Plugin]:
        stored = msgspec.msgpack.decode(state, type=Stored)
        settings = [world.settings for world in stored.worlds]
        yield from plugins_in([stored.scenarios, stored.pins, stored.ias, settings])

    def revision(self, seen: Scenario, wanted: Scenario) -> Command:
        return edits.SetSettings.between(seen, wanted)

    def revisions_in(self, command: Command) -> list[Revision]:
        return [part.revision for part in parts_of(command) if isinstance(part, edits.SetSettings)]

    def label_of(self, command: Command) -> Message | None:
        if isinstance(command, edits.MakeCatch):
            return message(f"mark.{command.catch.purpose}")
        if isinstance(command, edits.Steer):
            return message("mark.steer") if command.takes_over else None
        keys = [_LABELS[type(part)] for part in parts_of(command) if type(part) in _LABELS]
        is_idle = isinstance(command, edits.SetSettings) and not command.changes_rules
        return message(f"mark.{keys[-1]}") if keys and not is_idle else None

    def as_events(self, command: Command) -> Sequence[ScheduledEvent]:
        parts = (part for part in parts_of(command) if isinstance(part, edits.Repeatable))
        return [event for part in parts for event in part.as_events]

    def together(self, commands: list[Command]) -> Command:
        return commands[0] if len(commands) == 1 else edits.Several(cast(list[Edit], commands))

    def restart(self, present: Scenario, scenario: Scenario) -> Command:
        return edits.Restart([scenario], {})

    def at_once(
        self, simulation: Simulation, event: ScheduledEvent, ias: Sequence[Plugin], catalog: Catalog
    ) -> list[Command]:
        assert isinstance(simulation, Universe) and isinstance(event, WorldEvent)
        return edits_of(event, simulation.state, ias, catalog)

    def effects_in_words(self, event: ScheduledEvent) -> list[Message]:
        assert isinstance(event, WorldEvent)
        return effects_in_words(event)

    def dismissal(self, scenario: Scenario, manager: str) -> list[Command]:
        return [edits.RemoveManager(m.name) for m in scenario.managers if m.name == manager]

    def dismissed_by(self, command: Command) -> str | None:
        return command.name if isinstance(command, edits.RemoveManager) else None

    def with_its_code(self, scenario: Scenario, library: Library) -> tuple[Scenario, list[Plugin]]:
        names = dict.fromkeys(group.ia for group in scenario.groups)
        found = {name: library.find(name, scenario.ias) for name in names}
        pinned = with_groups(scenario, lambda group: replace(group, ia=found[group.ia].reference))
        plugins = list({plugin.reference: plugin for plugin in found.values()}.values())
        return replace(pinned, ias=plugins), plugins

    def carrying(self, scenario: Scenario, plugins: Iterable[Plugin], library: Library) -> Scenario:
        lacking = [p for p in plugins if not (scenario.embeds(p.name) or library.gives(p))]
        return replace(scenario, ias=[*scenario.ias, *lacking])

    def for_sharing(self, simulation: Simulation, world: int) -> Scenario:
        assert isinstance(simulation, Universe)
        return capture.for_sharing(simulation.state, simulation.teams, world)

    def with_fixed_map(self, scenario: Scenario) -> Scenario:
        if scenario.map.seed is not None:
            return scenario
        return replace(scenario, map=replace(scenario.map, seed=scenario.seed))

    def configurations(self, scenario: Scenario, library: Library) -> dict[Place, list[Option]]:
        @cache
        def of(ia: str) -> list[Option]:
            with suppress(InputError):
                return options_of(library.find(ia, scenario.ias))
            return []

        return {
            ("managers", number, "creatures", rank, "config"): of(group.ia)
            for number, manager in enumerate(scenario.managers)
            for rank, group in enumerate(manager.creatures)
        }

    def living(self, simulation: Simulation) -> Copies:
        assert isinstance(simulation, Universe)
        return export_living(simulation.state, simulation.teams)

    def tree(self, simulation: Simulation) -> str | None:
        assert isinstance(simulation, Universe)
        worlds = [world for world in simulation.worlds if world.settings.speciation]
        return "".join(newick(tree_now(world), simulation.tick) for world in worlds) or None

    def tracer(self, simulation: Simulation, creature: int, say: SayLine) -> CreatureTrace:
        assert isinstance(simulation, Universe)
        return CreatureTrace(simulation.state, simulation.teams, creature, say)

    def summary(self, report: Report, catalog: Catalog) -> Iterator[str]:
        refusals = listed_counts(report["refusals"], ("reason",), catalog)
        yield "  " + catalog.render(message("cli.refusals", refusals=refusals))
        if arena := report.get("arena"):
            for verdict in msgspec.convert(arena["verdicts"], list[Verdict]):
                yield from verdict.lines(catalog)
            if arena["phase"] == "waiting":
                yield catalog.render(message("phase.waiting"))


MODEL = NeoNoe()
