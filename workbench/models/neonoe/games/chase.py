"""One timed round under way: its clock, its catches and its misses."""

from collections.abc import Callable
from time import perf_counter

from PySide6.QtCore import QPointF

from engine.labs.hunting import Hunting
from engine.neonoe.edits.commands import PlayRound
from engine.neonoe.scenario.hunts import Hunt
from engine.neonoe.views.frames import NeoNoeFrame
from workbench.models.neonoe.games.hiding_place import HidingPlace

MISS_SECONDS = 2  # so that clicking blindly does not pay


class Chase:
    """The world stands still meanwhile, and only learns of the round once it is over."""

    def __init__(
        self, frame: NeoNoeFrame, rules: Hunting, clock: Callable[[], float] = perf_counter
    ) -> None:
        self.rules, self._seed = rules, frame.settings.seed
        self.place = HidingPlace(frame, rules.species)
        self.caught: list[int] = []
        self.misses = 0
        self._clock, self._began = clock, clock()

    @property
    def seconds_left(self) -> float:
        spent = self._clock() - self._began + MISS_SECONDS * self.misses
        return max(0.0, self.rules.seconds - spent)

    @property
    def is_over(self) -> bool:
        return not (self.seconds_left and self.place.prey and len(self.caught) < self.rules.count)

    def strike(self, point: QPointF) -> bool:
        """Plays a click, and returns whether it caught a prey."""
        if prey := self.place.take(point):
            self.caught.append(prey.creature)
        else:
            self.misses += 1
        return prey is not None

    def as_command(self) -> PlayRound:
        rules = self.rules
        hunt = Hunt(
            species=rules.species, count=rules.count, eye="person", ids=self.caught, seed=self._seed
        )
        return PlayRound(hunt, rules.seconds, self.misses)
