"""A mind behind a port: it gets percepts as messages, and nothing that it answers is trusted."""

from collections.abc import Callable, Sequence

import numpy as np
from msgspec.structs import replace

from engine.core.jit.kernels import Array
from engine.core.texts.message import message
from engine.neonoe.minds.mind import MindSetup, NewbornTable, Pending, Proposals, Response, T
from engine.neonoe.senses.perception import own_rows, perceive
from engine.neonoe.state.world import World
from engine.port import messages
from engine.port.layout import ACTION, ACTION_COLUMNS, COVER
from engine.port.messages import Birth, Newborn, Reply
from engine.port.port import Port, PortError


class PortMind:
    """The ``Mind`` of a team whose IA runs elsewhere: in a process, or on a player's computer."""

    def __init__(self, port: Port, setup: MindSetup, salt: int | None = None) -> None:
        """A mind with a ``salt`` of its own cannot work out the lots of the others."""
        self.port, self._setup, self._salt = port, setup, salt
        self._deaths: list[int] = []  # not told yet

    def start(self) -> Pending[bool]:
        _, plugin, seed, _ = self._setup
        return self._ask(
            messages.Load(plugin.name, plugin.sources, plugin.texts_in("en"), seed), bool
        )

    def init_creatures(
        self, world: World, rows: Array, births: Sequence[Birth], tick: int
    ) -> Pending[list[Newborn] | NewbornTable]:
        own, mutation = own_rows(world, rows), world.settings.mutation
        if tick == 0:  # painting needs no new start as long as founders know no terrain
            own[:, COVER] = 0
        request = messages.Births(
            world.rulebook.info,
            [replace(birth, own=row.tobytes()) for birth, row in zip(births, own, strict=True)],
            mutation.ia_rate / 100,
            mutation.ia_step / 100,
            self._take_deaths(),
        )

        def newborns(reply: Reply) -> list[Newborn] | NewbornTable:
            _require(len(reply.newborns) == len(births))
            return reply.newborns

        return self._ask(request, newborns)

    def decide(self, members: Sequence[tuple[World, Array]], tick: int) -> Pending[list[Proposals]]:
        def proposals(reply: Reply) -> list[Proposals]:
            count = sum(len(rows) for _, rows in members)
            _require((len(reply.actions), len(reply.work)) == (count * ACTION.size, count * 8))
            actions = np.frombuffer(reply.actions, np.int64).reshape(count, ACTION_COLUMNS)
            left, start, found = np.frombuffer(reply.work, np.int64), 0, []
            counts = reply.counts or [{}] * len(members)
            _require(len(counts) == len(members))
            for (world, rows), counted in zip(members, counts, strict=True):
                own, start = slice(start, start + len(rows)), start + len(rows)
                work = world.settings.rules.work_budget - left[own]
                found.append(Proposals(actions[own], work, counted))
            return found

        seen = [perceive(world, rows, tick, self._salt) for world, rows in members]
        return self._ask(messages.Decide(seen, self._take_deaths()), proposals)

    def forget(self, creature: int) -> None:
        self._deaths.append(creature)

    def memory(self, creatures: list[int], shared: bool) -> Pending[bytes]:
        return self._ask(messages.Snapshot(creatures, shared), lambda reply: reply.memory)

    def recall(self, memory: bytes, creatures: list[int], new_code: bool = False) -> Pending[bool]:
        self._deaths = sorted(set(self._deaths) - set(creatures))
        return self._ask(messages.Restore(memory, new_code), bool)

    def interrupt(self) -> None:
        self.port.interrupt()

    def close(self) -> None:
        self.port.close()

    def _take_deaths(self) -> list[int]:
        deaths, self._deaths = self._deaths, []
        return deaths

    def _ask(self, request: messages.Request, read: Callable[[Reply], T]) -> Pending[T]:
        def hear() -> Response[T] | None:
            reply = self.port.receive()
            return None if reply.missed else Response(None if reply.halted else read(reply), reply)

        self.port.send(request)
        return hear


def _require(holds: bool) -> None:
    if not holds:
        raise PortError(message("fault.bad_reply"))
