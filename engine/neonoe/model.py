"""NeoNoe, as its entry point presents it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache

import msgspec
from msgspec.structs import replace

from engine.core.catalog import Catalog
from engine.core.errors import InputError
from engine.core.library import Library, Plugin
from engine.core.message import message
from engine.core.models import Model, Option, Place, listed_counts
from engine.core.simulation import Report
from engine.neonoe.edits.commands import Edit
from engine.neonoe.minds.options import options_of
from engine.neonoe.scenario import validation
from engine.neonoe.scenario.settings import Scenario, with_groups
from engine.neonoe.standings import Verdict
from engine.neonoe.universe import Universe


class NeoNoe(Model[Scenario]):
    scenario = Scenario
    commands = Edit
    start_only = ("type", "port", "seed")

    def check(self, scenario: Scenario, library: Library) -> None:
        validation.check(scenario, library)

    def start(self, scenarios: Sequence[Scenario], library: Library) -> Universe:
        return Universe.start(scenarios, library)

    def restore(self, state: bytes, library: Library) -> Universe:
        return Universe.restore(state, library)

    def with_its_code(self, scenario: Scenario, library: Library) -> tuple[Scenario, list[Plugin]]:
        names = dict.fromkeys(group.ia for group in scenario.groups)
        found = {name: library.find(name, scenario.ias) for name in names}
        pinned = with_groups(scenario, lambda group: replace(group, ia=found[group.ia].reference))
        plugins = list({plugin.reference: plugin for plugin in found.values()}.values())
        return replace(pinned, ias=plugins), plugins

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

    def summary(self, report: Report, catalog: Catalog) -> Iterator[str]:
        refusals = listed_counts(report["refusals"], "reason", catalog)
        yield "  " + catalog.render(message("cli.refusals", refusals=refusals))
        if arena := report.get("arena"):
            for verdict in msgspec.convert(arena["verdicts"], list[Verdict]):
                yield from verdict.lines(catalog)
            if arena["phase"] == "waiting":
                yield catalog.render(message("phase.waiting"))


MODEL = NeoNoe()
