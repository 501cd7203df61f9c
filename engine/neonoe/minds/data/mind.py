"""A mind made of data. It runs on the world's own thread, with no process and no message."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from typing import TypeVar

import numpy as np

from engine.core.chance import new_stream
from engine.core.errors import InputError
from engine.core.jit.kernels import Array
from engine.core.plugins.faults import Fault
from engine.core.plugins.library import Plugin
from engine.core.texts.message import message
from engine.neonoe.minds.data.brains import BrainProgram, Thought
from engine.neonoe.minds.data.creature_rows import CreatureRows, are_known, note_plays, read_memory
from engine.neonoe.minds.data.definitions import Sheet, definition_of
from engine.neonoe.minds.data.lacks import WorldNames
from engine.neonoe.minds.data.program import Program, room_for_plays
from engine.neonoe.minds.data.sheets import SheetProgram
from engine.neonoe.minds.mind import MindSetup, NewbornTable, Pending, Proposals, Response
from engine.neonoe.senses.scene import Scene, scene_for
from engine.neonoe.state.world import World
from engine.port.messages import Birth, Newborn, Reply, VariableChange, WorldInfo

T = TypeVar("T")
_NO_REMARKS = Reply()
_LEAST_SHARED = 300  # fewer creatures think in about the time that it takes to wake a thread


def program_of(plugin: Plugin) -> Program:
    """Returns what runs a sheet or a brain. Raises InputError."""
    found = definition_of(plugin)
    return SheetProgram(plugin, found) if isinstance(found, Sheet) else BrainProgram(plugin, found)


class DataMind:
    """The ``Mind`` of a team whose IA is a rule sheet or a brain."""

    def __init__(self, setup: MindSetup) -> None:
        self._setup = setup
        self._faults: list[Fault] = []
        self._names_met: set[WorldNames] = set()
        # The turns on which nothing, then each thing, was played.
        self.tally = np.zeros(0, np.int64)

    def start(self) -> Pending[bool]:
        try:
            self.program = program_of(self._setup.plugin)
        except InputError as error:
            self._faults.append(Fault(error.message))
            return self._respond(None)
        self._creature_rows = CreatureRows(self.program)
        self.tally = np.zeros(self.program.outcomes + 1, np.int64)
        return self._respond(True)

    def warm_up(self, world: World) -> None:
        """Compile or load its kernels, by running them for nobody."""
        nobody = np.zeros(0, np.int64)
        self.play(scene_for(world, nobody, 0), world.rulebook.info, nobody)
        self.init_rows(nobody, [], 0, 0)

    def init_creatures(
        self, world: World, rows: Array, births: Sequence[Birth], tick: int
    ) -> Pending[list[Newborn] | NewbornTable]:
        mutation = world.settings.mutation
        ids = world.creatures["id"][rows]
        return self._respond(
            self.init_rows(ids, births, mutation.ia_rate / 100, mutation.ia_step / 100)
        )

    def init_rows(
        self, ids: Array, births: Sequence[Birth], rate: float, step: float
    ) -> NewbornTable:
        """Gives each new creature a row: inherited and mutated for a child, or else a founder's."""
        program, creature_rows = self.program, self._creature_rows
        # The name of a stream is part of its seed.
        stream = new_stream(self._setup.seed, "heritage", ids[:1].tolist())
        couples = [(b.parents[0], b.parents[-1]) if b.parents else (0, 0) for b in births]
        family = np.empty((len(ids), 3), np.int64)
        family[:, 1:] = creature_rows.slots_of(np.array(couples, np.int64).ravel()).reshape(-1, 2)
        family[:, 0] = slots = creature_rows.admit(ids)
        if are_known(family):
            changes = program.inherit(creature_rows.pool, family, rate, step, stream)
        else:
            changes = self._init_with_founders(family, births, rate, step, stream)
        pool = creature_rows.pool
        charted, neurons = program.charted(pool, slots), program.neurons(pool, slots)
        return NewbornTable(program.variables, charted, changes, neurons, program.counted)

    def _init_with_founders(
        self, family: Array, births: Sequence[Birth], rate: float, step: float, stream: Array
    ) -> list[VariableChange | None]:
        pool, is_child = self._creature_rows.pool, family.min(axis=1) >= 0
        changes = iter(self.program.inherit(pool, family[is_child], rate, step, stream))
        for birth, alike in groupby(np.flatnonzero(~is_child).tolist(), lambda at: births[at]):
            slots = family[list(alike), 0]
            pool[slots] = self._founder_rows(birth, len(slots), stream)
        return [next(changes) if child else None for child in is_child.tolist()]

    def _founder_rows(self, birth: Birth, count: int, stream: Array) -> Array:
        try:
            if birth.memory:
                return read_memory(self.program, birth.memory).rows[[0] * count]
            return self.program.founders(birth.config, count, stream)
        except InputError as error:
            self._faults.append(Fault(error.message))
        except (ValueError, IndexError):
            self._faults.append(Fault(message("fault.other_memory")))
        return self.program.founders(None, count, stream)

    def decide(self, members: Sequence[tuple[World, Array]], tick: int) -> Pending[list[Proposals]]:
        threads, found = self._setup.threads, []
        for world, rows in members:
            self._note_lacks(WorldNames.of(world.settings))
            proposals, think = self._turns(scene_for(world, rows, tick), world.rulebook.info, rows)
            found.append(proposals)
            if len(rows) < _LEAST_SHARED or len(members) > 1:  # its worlds share one tally
                think()
            else:
                threads.begin(think)
        return partial(self._once_thought, self._respond(found))

    def _note_lacks(self, names: WorldNames) -> None:
        if names not in self._names_met:
            self._names_met.add(names)
            lacks = self.program.lacks_in(names)
            self._faults += (Fault(lack.error.message) for lack in lacks)

    def _once_thought(self, response: Pending[T]) -> Response[T] | None:
        self._setup.threads.finish()
        return response()

    def play(self, scene: Scene, info: WorldInfo, rows: Array) -> Proposals:
        """Returns what these rows propose, at once and on this thread."""
        proposals, think = self._turns(scene, info, rows)
        think()
        return proposals

    def _turns(
        self, scene: Scene, info: WorldInfo, rows: Array
    ) -> tuple[Proposals, Callable[[], None]]:
        """Room for the proposals, and what fills it. That is nearly all kernel, and so leaves the
        interpreter to the other threads."""
        creature_rows, slots = self._creature_rows, self._slots(scene.creatures["id"][rows])
        plays, counts = room_for_plays(len(rows)), dict[str, float]()

        def think() -> None:
            self.program.play(scene, info, rows, creature_rows.pool, slots, plays)
            note_plays(plays[1], slots, creature_rows.played, self.tally)
            counts.update(self.program.counts(plays[1]))

        return Proposals(plays[0], np.zeros(len(rows), np.int64), counts), think

    def _slots(self, ids: Array) -> Array:
        """Kernels do not check their indices, so even a stranger gets a row."""
        slots = self._creature_rows.slots_of(ids)
        if not are_known(slots):
            strangers = np.unique(ids[slots < 0])
            self.init_rows(strangers, [Birth(b"")] * len(strangers), 0, 0)
            return self._creature_rows.slots_of(ids)
        return slots

    def thought(self, world: World, row: Array, tick: int) -> Thought | int | None:
        """Returns what a brain thinks of its next turn, or the rule that a sheet's creature played
        last."""
        creature_rows = self._creature_rows
        if (slot := creature_rows.slots_of(world.creatures["id"][row]))[0] < 0:
            return None
        if isinstance(self.program, BrainProgram):
            scene, info = scene_for(world, row, tick), world.rulebook.info
            return self.program.thought(scene, info, row, creature_rows.pool, slot)
        return int(creature_rows.played[slot[0]])

    def forget(self, creature: int) -> None:
        self._creature_rows.dead.append(creature)

    def memory(self, creatures: list[int], shared: bool) -> Pending[bytes]:
        return self._respond(self._creature_rows.memory(creatures, shared))

    def recall(self, memory: bytes, creatures: list[int], new_code: bool = False) -> Pending[bool]:
        try:
            remembered = read_memory(self.program, memory)
        except ValueError:
            if new_code:  # it was another kind of IA: its creatures start anew
                return self._respond(True)
            self._faults.append(Fault(message("fault.other_memory")))
            return self._respond(None)
        if new_code:  # its rules may have other numbers
            remembered = remembered._replace(played=np.full_like(remembered.played, -1))
        self._creature_rows.recall(remembered)
        return self._respond(True)

    def interrupt(self) -> None:
        """It never waits."""

    def close(self) -> None:
        """It has no process."""

    def _respond(self, answer: T | None) -> Pending[T]:
        response = Response(answer, Reply(faults=self._faults[:1]) if self._faults else _NO_REMARKS)
        self._faults = []
        return lambda: response
