"""A lab's deed in which prey are hunted over several rounds, by the pupil or by a control."""

from typing import Annotated

from engine.core.settings.assigning import Values
from engine.core.settings.declaring import Settings, ranged
from engine.core.simulation.protocol import Command
from engine.neonoe.edits.commands import PlayRound
from engine.neonoe.scenario.hunts import MAX_CAUGHT, MAX_SECONDS, Eye
from engine.neonoe.scenario.species import SpeciesName

MAX_ROUNDS, MAX_BETWEEN, FEWEST_SECONDS = 50, 10_000, 3


class Hunting(Settings, frozen=True, kw_only=True):
    """Rounds that are alike. After each, ``every`` ticks pass in which the survivors breed."""

    species: SpeciesName
    eye: Eye = "person"
    rounds: Annotated[int, ranged(1, MAX_ROUNDS)] = 5
    count: Annotated[int, ranged(1, MAX_CAUGHT)] = 20
    seconds: Annotated[int, ranged(FEWEST_SECONDS, MAX_SECONDS)] = 30  # that a person has
    start: Annotated[int, ranged(1, 1_000_000, "ticks")] = 1
    every: Annotated[int, ranged(1, MAX_BETWEEN, "ticks")] = 20

    @property
    def end(self) -> int:
        return self.start + self.rounds * self.every

    @property
    def ticks(self) -> range:
        """The tick of each round."""
        return range(self.start, self.end, self.every)

    @property
    def effects(self) -> Values:
        """One round, as an event. With no person at hand, the stand-in eye plays for them."""
        return {"hunt": {"species": self.species, "count": self.count, "eye": self.eye}}


def hunting_of(tick: int, command: Command) -> Hunting | None:
    """Returns the deed of one round that stands for a logged command, if it is such a round."""
    if not (isinstance(command, PlayRound) and command.hunt.count):
        return None
    hunt, usual = command.hunt, Hunting(species=command.hunt.species)
    return Hunting(
        species=hunt.species,
        eye=hunt.eye,
        rounds=1,
        count=hunt.count,
        seconds=max(FEWEST_SECONDS, command.seconds) if command.seconds else usual.seconds,
        start=tick,
        every=1,
    )
