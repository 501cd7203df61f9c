"""Measures over time, in bounded memory."""

from typing import NamedTuple

import numpy as np

from engine.core.jit.kernels import Array
from engine.core.simulation.protocol import Measure, Measures

CAPACITY = 4096  # rows
RECENT = 1024  # the newest ticks are always kept one by one
MOST_VALUES = 1024 * CAPACITY  # with more measures than that leaves room for, both are lower
_LEAST_ROOM = 32  # rows
LOW, MEAN, HIGH = range(3)


class Series(NamedTuple):
    """An immutable view of a History. A row covers the ticks from its own up to the next row's."""

    names: tuple[Measure, ...]
    ticks: Array
    values: Array  # by row, then LOW, MEAN or HIGH, then measure; NaN where it did not exist

    def until(self, tick: int) -> "Series":
        count = self.ticks.searchsorted(tick, "right")
        return Series(self.names, self.ticks[:count], self.values[:count])


class History:
    """One world's measures, tick after tick.

    Old ticks are merged into ever wider rows that keep their extremes, so spikes survive.

    Rows are only ever appended in place, which lets another thread read a Series without a copy.
    """

    def __init__(self, past: Series | None = None) -> None:
        """``past`` is not copied until something is recorded, and is never written to."""
        past = past or Series((), np.zeros(0, np.int64), np.zeros((0, 3, 0)))
        self._names, self._ticks, self._values = past
        self._count = len(past.ticks)
        self._latest_names: tuple[Measure, ...] = ()
        self._columns: Array = np.zeros(0, int)

    def series(self) -> Series:
        return Series(self._names, self._ticks[: self._count], self._values[: self._count])

    def record(self, tick: int, measures: Measures) -> None:
        """Adds a tick's measures. Recording a tick again, as after an edit, replaces it."""
        names = self._names
        replaces = self._count > 0 and self._ticks[self._count - 1] == tick
        if measures.names is not self._latest_names:
            place = {name: n for n, name in enumerate(dict.fromkeys(names + measures.names))}
            names = tuple(place)
            self._latest_names = measures.names
            self._columns = np.array([place[name] for name in measures.names], int)
        if replaces:
            self._count -= 1
        elif self._count >= self._capacity:
            self._merge_old_rows()
        if replaces or self._count == len(self._ticks) or len(names) > len(self._names):
            self._store(self.series()._replace(names=names))
        self._ticks[self._count] = tick
        self._values[self._count][:, self._columns] = measures.values
        self._count += 1

    @property
    def _capacity(self) -> int:
        """The most rows that it keeps: fewer in a world with many genes, and so many measures."""
        return min(CAPACITY, MOST_VALUES // max(1, len(self._names)))

    def _store(self, series: Series) -> None:
        """Copies a series into new arrays, with room to grow."""
        self._names = series.names
        self._count = len(series.ticks)
        room = max(self._count + 1, min(self._capacity, self._count * 3 // 2 + _LEAST_ROOM))
        self._ticks = np.zeros(room, np.int64)
        self._values = np.full((room, 3, len(series.names)), np.nan)
        self._ticks[: self._count] = series.ticks
        self._values[: self._count, :, : series.values.shape[2]] = series.values

    def _merge_old_rows(self) -> None:
        capacity = self._capacity
        old = self._count - capacity * RECENT // CAPACITY
        ticks, values = self._ticks[:old], self._values[:old]
        width = 1 << int((self._ticks[old] - ticks[0]) // (capacity // 2)).bit_length()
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
                np.concatenate([ticks[starts], self._ticks[old : self._count]]),
                np.concatenate([merged, self._values[old : self._count]]),
            )
        )
