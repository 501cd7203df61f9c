"""Worlds that are watched, with their measures over time."""

from typing import Final, Generic, Self, TypeVar

from engine.core.run.history import History, Series
from engine.core.simulation.protocol import Measure, Measures, Watchable
from engine.core.texts.message import Message

Watched = TypeVar("Watched", bound=Watchable, covariant=True)


class Recording(Generic[Watched]):
    """A simulation with a History for each of its worlds."""

    def __init__(self, simulation: Watched, histories: list[History] | None = None) -> None:
        self.simulation: Final = simulation
        self.histories = histories or [History() for _ in simulation.scenarios]
        self._measures: dict[int, Measures] = {}
        self._record()

    def labels(self, world: int) -> dict[Measure, Message]:
        """Returns what people call each of that world's measures."""
        return dict(zip(self._measures[world].names, self._measures[world].labels, strict=True))

    def whole_series(self, world: int) -> Series:
        """Returns that world's measures up to the furthest tick reached."""
        return self.histories[world].series()

    def step(self) -> None:
        tick = self.simulation.tick
        self.simulation.step()
        if self.simulation.tick < tick:  # a world on another computer was reset
            self.histories = [History() for _ in self.histories]
        self._record()

    def _record(self) -> None:
        for world, history in enumerate(self.histories):
            self._measures[world] = measures = self.simulation.measures(world)
            history.record(self.simulation.tick, measures)

    def close(self) -> None:
        self.simulation.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
