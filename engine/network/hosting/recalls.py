"""Fetching from a player the memory of its creatures that are leaving for another domain."""

from collections.abc import Callable
from itertools import islice
from time import perf_counter

from engine.network.transport.protocol import MAX_RECALLED, Memories, Recall

_RETRY_SECONDS = 1
_PATIENCE_SECONDS = 10  # of silence, after which they stay


class MemoryFetcher:
    """Fetches the memories of one team.

    No tick waits for it, so a whole herd can leave however long that takes.
    """

    def __init__(self, team: int, life: bytes, post: Callable[[Recall], None]) -> None:
        self._team = team
        self._life = life
        self._post = post
        self.wanted: dict[int, None] = {}  # ids, in the order in which they jumped
        self._asked: Recall | None = None
        self._answer: Memories | None = None
        self._first_sent = self._last_sent = 0.0
        self._given_up = False

    def deliver(self, answer: Memories) -> bool:
        """Keeps an answer, from the network's thread. Returns whether it was asked for."""
        asked = self._asked
        if asked and answer.life == self._life and list(answer.by_creature) == asked.creatures:
            self._answer = answer
            return True
        return False

    def give_up(self) -> None:
        self._given_up = True

    def collect(self) -> dict[int, bytes]:
        """Returns what has come, and asks for more. A memory that cannot be had is empty."""
        now, found = perf_counter(), dict[int, bytes]()
        if self._asked and self._answer and list(self._answer.by_creature) == self._asked.creatures:
            found = self._answer.by_creature
        elif self._given_up or (self._asked and now - self._first_sent > _PATIENCE_SECONDS):
            found = dict.fromkeys(self.wanted, b"")
        if found:
            self._asked = self._answer = None
            for creature in found:
                del self.wanted[creature]
        if self.wanted and not self._asked:
            self._answer = None
            self._asked = Recall(self._team, self._life, list(islice(self.wanted, MAX_RECALLED)))
            self._first_sent = now
            self._last_sent = float("-inf")
        if self._asked and now - self._last_sent > _RETRY_SECONDS:
            self._last_sent = now
            self._post(self._asked)
        return found
