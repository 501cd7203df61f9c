"""The rows that a team's creatures carry, by id."""

from typing import NamedTuple

import msgspec
import numpy as np

from engine.core.jit import Array
from engine.neonoe.data_ias.program import Legend, Program

_DEAD_AT_ONCE = 200


class _Memory(msgspec.Struct, array_like=True):
    legend: Legend
    is_whole: bool  # the whole team's, so that it takes the place of what was there
    ids: bytes
    played: bytes
    rows: bytes


class Remembered(NamedTuple):
    is_whole: bool
    ids: Array
    played: Array
    rows: Array


def read_memory(program: Program, packed: bytes) -> Remembered:
    """Raises ValueError if it is damaged, or of another kind of IA."""
    memory = msgspec.msgpack.decode(packed, type=_Memory)
    ids, played = np.frombuffer(memory.ids, "<i8"), np.frombuffer(memory.played, "<i2")
    if (
        memory.legend.kind != program.legend.kind
        or len({*ids.tolist()}) != len(played)
        or len(ids) != len(played)
    ):
        raise ValueError("not its memory")
    return Remembered(
        memory.is_whole, ids, played, program.adopt(memory.legend, memory.rows, len(ids))
    )


class Heritage:
    """A row keeps its slot for life, since a brain's is too large to move at each death."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self.pool = program.founders(None, 0, np.zeros(1, "<u8"))
        self.played = np.zeros(0, np.int16)  # by slot
        self._ids, self._slots, self._free = (np.zeros(0, np.int64) for _ in range(3))
        self.dead: list[int] = []

    def slots_of(self, ids: Array) -> Array:
        """-1 for those that it does not know."""
        if not len(self._ids):
            return np.full(len(ids), -1)
        places = np.minimum(self._ids.searchsorted(ids), len(self._ids) - 1)
        return np.where(self._ids[places] == ids, self._slots[places], -1)

    def admit(self, ids: Array) -> Array:
        """Slots for these, which may have had some before."""
        are_newest = len(ids) == 0 or (
            (not len(self._ids) or ids[0] > self._ids[-1]) and (ids[1:] > ids[:-1]).all()
        )
        if not are_newest or len(self.dead) > _DEAD_AT_ONCE:
            gone = np.isin(self._ids, np.concatenate([np.array(self.dead, np.int64), ids]))
            self._free = np.concatenate([self._free, self._slots[gone]])
            self._ids, self._slots, self.dead = self._ids[~gone], self._slots[~gone], []
        if (missing := len(ids) - len(self._free)) > 0:
            self._grow(missing + len(self.pool) // 4)
        slots, self._free = self._free[: len(ids)], self._free[len(ids) :]
        self._ids, self._slots = (
            np.concatenate([self._ids, ids]),
            np.concatenate([self._slots, slots]),
        )
        if not are_newest:
            order = np.argsort(self._ids)
            self._ids, self._slots = self._ids[order], self._slots[order]
        self.played[slots] = -1
        return slots

    def _grow(self, more: int) -> None:
        self._free = np.concatenate([self._free, len(self.pool) + np.arange(more)])
        self.pool, self.played = (
            np.pad(self.pool, ((0, more), (0, 0))),
            np.pad(self.played, (0, more)),
        )

    def memory(self, creatures: list[int], is_whole: bool) -> bytes:
        ids = np.array(creatures, np.int64)
        slots = self.slots_of(ids)
        ids, slots = ids[slots >= 0], slots[slots >= 0]
        tables = (table.tobytes() for table in (ids, self.played[slots], self.pool[slots]))
        return msgspec.msgpack.encode(_Memory(self._program.legend, is_whole, *tables))

    def recall(self, remembered: Remembered) -> None:
        self.dead += self._ids.tolist() if remembered.is_whole else ()
        slots = self.admit(remembered.ids)
        self.pool[slots], self.played[slots] = remembered.rows, remembered.played
