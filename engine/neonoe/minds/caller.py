"""Creatures that a Python program drives from outside, between two ticks."""

from collections.abc import Sequence

import numpy as np

from engine.core.jit.kernels import Array
from engine.core.plugins.library import DATA_SUFFIX, Plugin
from engine.neonoe.minds.mind import Mind, MindSetup, NewbornTable, Pending, Proposals, Response, T
from engine.neonoe.state.world import World
from engine.port.layout import ACTION_COLUMNS
from engine.port.messages import Birth, Newborn, Reply

# The IA that a scenario names for them: a sheet with no rule, which needs no process.
STAND_IN = Plugin("Caller", {f"ia_plugins/Caller{DATA_SUFFIX}": 'kind = "rules"\n'})
_ACTOR = 1


def _respond(answer: T) -> Pending[T]:
    return lambda: Response(answer, Reply())


class Caller:
    """A driver, and the mind of all its teams. It remembers nothing of its creatures."""

    ia = STAND_IN.name

    def __init__(self) -> None:
        self._orders = np.zeros((0, ACTION_COLUMNS), np.int64)

    def order(self, actions: Array) -> None:
        """Sets the actions of the next tick, as layout.ACTION rows. A creature that has none
        rests."""
        self._orders = actions[np.argsort(actions[:, _ACTOR])]

    def mind(self, setup: MindSetup) -> Mind:
        return self

    def start(self) -> Pending[bool]:
        return _respond(True)

    def init_creatures(
        self, world: World, rows: Array, births: Sequence[Birth], tick: int
    ) -> Pending[list[Newborn] | NewbornTable]:
        return _respond(NewbornTable((), np.zeros((len(rows), 0)), [None] * len(rows)))

    def decide(self, members: Sequence[tuple[World, Array]], tick: int) -> Pending[list[Proposals]]:
        return _respond([self._proposals(world.creatures["id"][rows]) for world, rows in members])

    def _proposals(self, ids: Array) -> Proposals:
        actions, actors = np.zeros((len(ids), ACTION_COLUMNS), np.int64), self._orders[:, _ACTOR]
        known = np.isin(ids, actors)
        actions[known] = self._orders[np.searchsorted(actors, ids[known])]
        return Proposals(actions, np.zeros(len(ids), np.int64))

    def forget(self, creature: int) -> None:
        """It knew nothing of it."""

    def memory(self, creatures: list[int], shared: bool) -> Pending[bytes]:
        return _respond(b"")

    def recall(self, memory: bytes, creatures: list[int], new_code: bool = False) -> Pending[bool]:
        return _respond(True)

    def interrupt(self) -> None:
        """It never waits."""

    def close(self) -> None:
        """It has no process."""
