"""What the commands that play a world say about it."""

import sys
from collections import Counter

from engine.core.plugins.faults import located
from engine.core.simulation.journal import Journal, whose
from engine.core.texts.catalog import Catalog
from engine.core.texts.message import message
from workbench.cli.terminal import say

MAX_PRINTED_LINES = 200  # per IA


class Console:
    """Passes what IAs print on to stderr."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._journal: Journal | None = None
        self._serial = 0
        self._lines: Counter[str] = Counter()

    def relay(self, journal: Journal) -> None:
        serial = self._serial if journal is self._journal else 0
        for event in journal.since(serial, ("print", "notice")):
            if isinstance(event.text, str):  # the product's own messages are not capped
                self._lines[event.ia] += 1
            if (count := self._lines[event.ia]) <= MAX_PRINTED_LINES + 1:
                text = event.text if count <= MAX_PRINTED_LINES else message("cli.output_cut")
                line = f"[{event.ia}] {self._catalog.render(text)}"
                if event.creature is not None and count <= MAX_PRINTED_LINES:
                    line = f"{self._catalog.render(whose(event.creature, event.tick))} {line}"
                say(line, sys.stderr)
        self._journal, self._serial = journal, journal.serial


def say_faults(journal: Journal, catalog: Catalog) -> None:
    for record in journal.faults:
        fault = message("cli.fault", ia=record.ia, cause=located(record.fault), count=record.count)
        say(catalog.render(fault), sys.stderr)
        for line in record.details:
            say(f"  {catalog.render(line)}", sys.stderr)
