"""The rows that a team's creatures carry, by id."""

from typing import NamedTuple

import msgspec
import numpy as np

from engine.core.jit.kernels import Array, kernel, kernel_in_place
from engine.neonoe.minds.data.program import Legend, Program

_DEAD_AT_ONCE = 200


class _Memory(msgspec.Struct, array_like=True):
    legend: Legend
    is_whole: bool  # the whole team's, so that it takes the place of what was there
    ids: bytes
    played: bytes
    rows: bytes


class Remembered(NamedTuple):
    """What a memory holds: some creatures, what each played last, and their rows."""

    is_whole: bool
    ids: Array
    played: Array
    rows: Array


def read_memory(program: Program, packed: bytes) -> Remembered:
    """Decodes what ``CreatureRows.memory`` returned. Raises ValueError if it is damaged, or of
    another kind of IA."""
    memory = msgspec.msgpack.decode(packed, type=_Memory)
    ids, played = np.frombuffer(memory.ids, "<i8"), np.frombuffer(memory.played, "<i2")
    if (
        memory.legend.kind != program.legend.kind
        or len({*ids.tolist()}) != len(played)
        or len(ids) != len(played)
    ):
        raise ValueError("not its memory")
    rows = program.adopt(memory.legend, memory.rows, len(ids))
    return Remembered(memory.is_whole, ids, program.adopt_played(memory.legend, played), rows)


@kernel
def _slots_of(wanted: Array, ids: Array, slots: Array) -> Array:
    """Those that come in order of id cost one step each."""
    found, at = np.empty(len(wanted), np.int64), 0
    for number in range(len(wanted)):
        ahead = min(at + 8, len(ids))
        while at < ahead and ids[at] < wanted[number]:
            at += 1
        if at == len(ids) or ids[at] != wanted[number]:
            low, high = 0, len(ids)
            while low < high:
                middle = (low + high) // 2
                low, high = (middle + 1, high) if ids[middle] < wanted[number] else (low, middle)
            at = low
        found[number] = slots[at] if at < len(ids) and ids[at] == wanted[number] else -1
    return found


@kernel
def _come_after(ids: Array, known: Array) -> bool:
    last = known[-1] if len(known) else 0
    for creature in ids:
        if creature <= last:
            return False
        last = creature
    return True


@kernel_in_place
def are_known(slots: Array) -> bool:
    unknown = 0
    for slot in slots.flat:
        unknown += slot < 0
    return unknown == 0


@kernel_in_place
def note_plays(played: Array, slots: Array, latest: Array, tally: Array) -> None:
    """Keeps what each creature played as its ``latest``, and counts it in the team's ``tally``."""
    for number in range(len(played)):
        latest[slots[number]] = played[number]
        tally[played[number] + 1] += 1


class CreatureRows:
    """A pool of rows, one for each creature of a team. A row keeps its slot for life, since a
    brain's is too large to move at each death."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self.pool = program.founders(None, 0, np.zeros(1, "<u8"))
        self.played = np.zeros(0, np.int16)  # by slot
        self._ids, self._slots, self._free = (np.zeros(0, np.int64) for _ in range(3))
        self.dead: list[int] = []

    def slots_of(self, ids: Array) -> Array:
        """Returns each creature's row in the pool; -1 for those that it does not know."""
        return _slots_of(ids, self._ids, self._slots)

    def admit(self, ids: Array) -> Array:
        """Returns new slots for these creatures, which may have had some before."""
        are_newest = _come_after(ids, self._ids)
        if not are_newest or len(self.dead) > _DEAD_AT_ONCE:
            gone = np.isin(self._ids, np.concatenate([np.array(self.dead, np.int64), ids]))
            self._free = np.concatenate([self._free, self._slots[gone]])
            self._ids, self._slots, self.dead = self._ids[~gone], self._slots[~gone], []
        if (missing := len(ids) - len(self._free)) > 0:
            self._grow(missing + len(self.pool) // 4)
        slots, self._free = self._free[: len(ids)], self._free[len(ids) :]
        self._ids = np.concatenate([self._ids, ids])
        self._slots = np.concatenate([self._slots, slots])
        if not are_newest:
            order = np.argsort(self._ids)
            self._ids, self._slots = self._ids[order], self._slots[order]
        self.played[slots] = -1
        return slots

    def _grow(self, more: int) -> None:
        self._free = np.concatenate([self._free, len(self.pool) + np.arange(more)])
        self.pool = np.pad(self.pool, ((0, more), (0, 0)))
        self.played = np.pad(self.played, (0, more))

    def memory(self, creatures: list[int], is_whole: bool) -> bytes:
        """Returns these creatures' rows as bytes."""
        ids = np.array(creatures, np.int64)
        slots = self.slots_of(ids)
        ids, slots = ids[slots >= 0], slots[slots >= 0]
        tables = (table.tobytes() for table in (ids, self.played[slots], self.pool[slots]))
        return msgspec.msgpack.encode(_Memory(self._program.legend, is_whole, *tables))

    def recall(self, remembered: Remembered) -> None:
        """Takes in the rows of a memory."""
        if remembered.is_whole:
            self.dead += self._ids.tolist()
        slots = self.admit(remembered.ids.copy())
        self.pool[slots], self.played[slots] = remembered.rows, remembered.played
