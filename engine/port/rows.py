"""Rows of integers, declared by name, and the form in which an IA's memory keeps them."""

from array import array
from collections.abc import Sequence
from itertools import compress, cycle
from struct import Struct

Extras = tuple[tuple[str, tuple[int, ...]], ...]


class RowLayout:
    """A column that release 1 lacked is ``added``, with its default. Memory keeps the first ones in
    their order, and the added ones by name, only where they differ from that default. So an old
    save opens, and an old run keeps its digest."""

    def __init__(self, code: str, before: "RowLayout | None" = None) -> None:
        self._code = code
        self._added: dict[str, int] = dict(before._added) if before else {}
        self.names: list[str] = list(before.names) if before else []

    def column(self, name: str, count: int = 1, added: int | None = None) -> int:
        """Declares it, and returns its index."""
        names = [name, *(f"{name} {number}" for number in range(1, count))]
        self.names += names
        self._added |= {} if added is None else dict.fromkeys(names, added)
        return len(self.names) - count

    @property
    def first_width(self) -> int:
        return len(self.names) - len(self._added)

    def struct(self) -> Struct:
        return Struct(f"={len(self.names)}{self._code}")

    def store(self, values: Sequence[int]) -> tuple[Sequence[int], Extras]:
        """Of any number of rows, one after the other."""
        if not self._added:
            return values, ()
        width, kept = len(self.names), [name not in self._added for name in self.names]
        columns = ((name, tuple(values[self.names.index(name) :: width])) for name in self._added)
        extras = tuple((n, column) for n, column in columns if {*column} - {self._added[n]})
        return tuple(compress(values, cycle(kept))), extras

    def load(self, first: Sequence[int], extras: Extras = ()) -> Sequence[int]:
        if not self._added:
            return first
        values, given, rows = iter(first), dict(extras), range(len(first) // self.first_width)
        added = {name: given.get(name, [usual] * len(rows)) for name, usual in self._added.items()}
        return tuple(
            added[n][row] if n in added else next(values) for row in rows for n in self.names
        )

    def store_packed(self, packed: bytes) -> tuple[bytes, Extras]:
        if not self._added:
            return packed, ()
        first, extras = self.store(array(self._code, packed))
        return array(self._code, first).tobytes(), extras

    def load_packed(self, first: bytes, extras: Extras = ()) -> bytes:
        if not self._added:
            return first
        return array(self._code, self.load(array(self._code, first), extras)).tobytes()
