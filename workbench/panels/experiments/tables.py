"""A sweep's results as tables for people: with labels, where its own file has paths."""

from collections.abc import Iterator, Sequence
from math import nan

from engine.core.texts.message import message
from engine.experiments.sweeps.sweep import FIXED, Key, Sweep
from workbench.panels.experiments.sweep_subject import SweepSubject
from workbench.shell.plot import interval_headings
from workbench.shell.ui.language import Text


def runs_table(sweep: Sweep, subject: SweepSubject) -> Iterator[Sequence[Text]]:
    """Yields one row for each run, with every measure at its last tick."""
    measures = map(subject.with_shown_names, sweep.labels.values())
    fixed = map(message, ("setting.scenario.seed", "column.tick", "column.failed"))
    yield [*_settings(sweep, subject), *fixed, *measures]
    width, rows, values = len(sweep.axes), dict(sweep.rows), _Values(sweep)
    for key in sorted(filter(values.has, rows), key=lambda key: (values.rank(key), int(key[-1]))):
        cells = dict(zip(FIXED, rows[key][width:], strict=False))
        numbers = (
            float(cell or nan) for cell in rows[key][width + len(FIXED) :][: len(sweep.measures)]
        )
        failed = _shown(bool(cells["error"]))
        yield [*values.of(key), int(cells["seed"]), int(cells["tick"]), failed, *numbers]


def means_table(sweep: Sweep, subject: SweepSubject, measure: str) -> Iterator[Sequence[Text]]:
    """Yields the rows of what the chart or the heat map shows."""
    label, values = subject.with_shown_names(sweep.labels[measure]), _Values(sweep)
    yield [*_settings(sweep, subject), *interval_headings(label)]
    summary = sweep.summary(measure)
    for key in sorted(filter(values.has, summary), key=values.rank):
        mean, half = summary[key]
        yield [*values.of(key), mean, mean - half, mean + half]


def _settings(sweep: Sweep, subject: SweepSubject) -> list[Text]:
    return [subject.label_of(axis.path) for axis in sweep.axes]


def _shown(value: object) -> Text:
    if isinstance(value, bool):
        return message("value.true" if value else "value.false")
    return value if isinstance(value, int | float) else str(value)


class _Values:
    """From a row's key back to the values that were asked for."""

    def __init__(self, sweep: Sweep) -> None:
        self._axes = sweep.axes
        self._places = [
            {cell: place for place, cell in enumerate(sweep.cells(axis))}
            for axis in range(len(sweep.axes))
        ]

    def has(self, key: Key) -> bool:
        """Whether these values were asked for. A resumed file may hold others."""
        return all(cell in places for places, cell in zip(self._places, key, strict=False))

    def rank(self, key: Key) -> list[int]:
        return [places[cell] for places, cell in zip(self._places, key, strict=False)]

    def of(self, key: Key) -> list[Text]:
        pairs = zip(self._axes, self.rank(key), strict=True)
        return [_shown(axis.values[place]) for axis, place in pairs]
