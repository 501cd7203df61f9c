"""Measures over time, in bounded memory."""

from typing import NamedTuple

import numpy as np

from engine.core.jit import Array
from engine.core.simulation import Measure, Measures

CAPACITY = 4096
RECENT = 1024  # the newest ticks are always kept one by one
LOW, MEAN, HIGH = range(3)


class Series(NamedTuple):
    """An immutable view. A row covers the ticks from its own up to the next row's."""

    names: tuple[Measure, ...]
    ticks: Array
    values: Array  # by row, then LOW, MEAN or HIGH, then measure; NaN where it did not exist

    def until(self, tick: int) -> "Series":
        count = self.ticks.searchsorted(tick, "right")
        return Series(self.names, self.ticks[:count], self.values[:count])


class History:
    """Old ticks are merged into ever wider rows that keep their extremes, so spikes survive.

    Rows are only ever appended in place, which lets another thread read a Series without a copy.
    """

    def __init__(self, past: Series | None = None) -> None:
        self._names: tuple[Measure, ...] = ()
        self._latest_names: tuple[Measure, ...] = ()
        self._columns: Array = np.zeros(0, int)
        self._store(past or Series((), np.zeros(0, np.int64), np.zeros((0, 3, 0))))

    def series(self) -> Series:
        return Series(self._names, self._ticks[: self._count], self._values[: self._count])

    def record(self, tick: int, measures: Measures) -> None:
        """Recording a tick again, as after an edit, replaces it."""
        if self._count and self._ticks[self._count - 1] == tick:
            _, ticks, values = self.series()
            self._store(Series(self._names, ticks[:-1], values[:-1]))
        if measures.names is not self._latest_names:
            self._add_columns(measures.names)
        if self._count == CAPACITY:
            self._merge_old_rows()
        self._ticks[self._count] = tick
        self._values[self._count][:, self._columns] = measures.values
        self._count += 1

    def _store(self, series: Series) -> None:
        self._names, self._count = series.names, len(series.ticks)
        self._ticks = np.zeros(CAPACITY, np.int64)
        self._values = np.full((CAPACITY, 3, len(series.names)), np.nan)
        self._ticks[: self._count] = series.ticks
        self._values[: self._count, :, : series.values.shape[2]] = series.values

    def _add_columns(self, names: tuple[Measure, ...]) -> None:
        place = {name: index for index, name in enumerate(dict.fromkeys(self._names + names))}
        self._store(self.series()._replace(names=tuple(place)))
        self._latest_names = names
        self._columns = np.array([place[name] for name in names], int)

    def _merge_old_rows(self) -> None:
        old = CAPACITY - RECENT
        ticks, values = self._ticks[:old], self._values[:old]
        width = 1 << int((self._ticks[old] - ticks[0]) // (CAPACITY // 2)).bit_length()
        starts = np.flatnonzero(np.diff(ticks // width, prepend=-1))
        weights = np.diff(self._ticks[: old + 1])[:, None] * ~np.isnan(values[:, MEAN])
        with np.errstate(invalid="ignore"):
            totals = np.add.reduceat(np.nan_to_num(values[:, MEAN]) * weights, starts)
            means = totals / np.add.reduceat(weights, starts)
        lows = np.fmin.reduceat(values[:, LOW], starts)
        highs = np.fmax.reduceat(values[:, HIGH], starts)
        merged = np.stack([lows, means, highs], axis=1)
        self._store(
            Series(
                self._names,
                np.concatenate([ticks[starts], self._ticks[old:]]),
                np.concatenate([merged, self._values[old:]]),
            )
        )
