"""Rows of integers, declared by name. An IA's memory keeps those names, so that rows can grow."""

from array import array
from collections.abc import Sequence
from struct import Struct


class RowLayout:
    """The named columns of a packed row of integers."""

    def __init__(self, code: str, before: "RowLayout | None" = None) -> None:
        """``code`` is the struct module's. The columns of ``before`` come first."""
        self._code = code
        self._defaults: dict[str, int] = dict(before._defaults) if before else {}
        self.header = ""  # the columns' names, with commas

    @property
    def names(self) -> list[str]:
        return list(self._defaults)

    def column(self, name: str, count: int = 1, default: int = 0) -> int:
        """Declares it, and returns its index. Rows that were stored without it get the default."""
        names = [name, *(f"{name} {number}" for number in range(1, count))]
        self._defaults |= dict.fromkeys(names, default)
        self.header = ",".join(self._defaults)
        return len(self._defaults) - count

    def struct(self) -> Struct:
        return Struct(f"={len(self._defaults)}{self._code}")

    def load(self, header: str, values: Sequence[int]) -> tuple[int, ...]:
        """Rows that were stored one after the other under that header, in today's columns."""
        if header == self.header:
            return tuple(values)
        names = header.split(",")
        starts = range(0, len(values), len(names))
        rows = (dict(zip(names, values[at : at + len(names)], strict=True)) for at in starts)
        return tuple(row.get(*column) for row in rows for column in self._defaults.items())

    def load_packed(self, header: str, packed: bytes) -> bytes:
        if header == self.header:
            return packed
        return array(self._code, self.load(header, array(self._code, packed))).tobytes()
