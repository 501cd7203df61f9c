"""Tables of records, declared once: their type, stored form, digest and bounds derive from it."""

import zlib
from collections.abc import Container
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from engine.core.arrays.records import within
from engine.core.jit.kernels import Array

Columns = dict[str, bytes]  # a table as it is stored or sent


class Column(NamedTuple):
    """One field of a table's rows. ``kind`` is a numpy type."""

    name: str
    kind: str = "<i8"
    end: int | None = None  # if it has one, its values lie from 0, or its default, to just below it
    default: float = 0
    shape: tuple[int, ...] = ()
    narrow_kind: str | None = None  # in memory alone, so that a file need not follow the layout

    def held_as(self, kind: str) -> "Column":
        """Returns this column with a narrower type in memory than in files."""
        return self._replace(narrow_kind=kind)


def columns(
    names: str, kind: str = "<i8", end: int | None = None, held_as: str | None = None
) -> list[Column]:
    """Declares several alike columns, whose names are separated by spaces."""
    return [Column(name, kind, end, narrow_kind=held_as) for name in names.split()]


class Table:
    """The declaration of a kind of row, which makes, stores and checks arrays of such rows."""

    def __init__(self, *declared: Column) -> None:
        self.columns = declared
        self.dtype = np.dtype([(c.name, c.narrow_kind or c.kind, c.shape) for c in declared])
        self._stored = np.dtype([(c.name, c.kind, c.shape) for c in declared])

    def blank(self, count: int) -> Array:
        """Returns so many rows, with each column at its default."""
        rows = np.zeros(count, self.dtype)
        for column in self.columns:
            if column.default:
                rows[column.name] = column.default
        return rows

    def store(self, rows: Array) -> Columns:
        """Returns the rows as bytes, by column.

        The first column counts the rows. Any other is left out if it only holds its default.
        """
        first, *others = self.columns
        used = [first, *(c for c in others if (rows[c.name] != c.default).any())]
        return {c.name: rows[c.name].astype(c.kind, copy=False).tobytes() for c in used}

    def load(self, stored: Columns) -> Array:
        """Returns the rows that ``store`` was given.

        A missing column takes its default. Raises ValueError or LookupError.
        """
        first = self.columns[0].name
        rows = self.blank(len(stored[first]) // self._stored[first].itemsize)
        for name, raw in stored.items():
            values = np.frombuffer(raw, self._stored[name].base)
            fill_column(rows, name, values.reshape(rows[name].shape))
        return rows

    def is_sound(self, rows: Array, **ends: int) -> bool:
        """Tells whether each column that has an end stays below it.

        Kernels do not check their indices, so no row from outside may point past an array. ``ends``
        are those that depend on the world.
        """
        ends = {c.name: c.end for c in self.columns if c.end is not None} | ends
        lows = {c.name: min(0, c.default) for c in self.columns}
        return all(within(rows[name], lows[name], end - 1) for name, end in ends.items())


def fill_column(rows: Array, name: str, values: Array) -> None:
    """Writes values from outside into a column. Raises ValueError if it is too narrow for one."""
    rows[name] = values
    if values.dtype != rows[name].dtype and (rows[name] != values).any():
        raise ValueError(f"a value is too large for the column {name}")


def deflated(stored: Columns) -> Columns:
    """Returns the columns, each compressed."""
    return {name: zlib.compress(raw, 1) for name, raw in stored.items()}


def inflated(packed: Columns, known: Container[str], most: int) -> Columns:
    """Undoes ``deflated``. Raises ValueError on nonsense, and past ``most`` bytes in a column."""
    found = {}
    for name, raw in packed.items():
        stream = zlib.decompressobj()
        with suppress(zlib.error):
            found[name] = stream.decompress(raw if name in known else b"", most + 1)
        if not stream.eof:
            raise ValueError("not a deflated column")
    return found
