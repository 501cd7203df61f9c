"""A round of hunting from outside the world: by a person's eye, by a stand-in, or by chance."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, field

from engine.core.settings.declaring import Seed, Settings, ranged
from engine.neonoe.scenario.species import SpeciesName

MAX_CAUGHT = 1000  # in one round
MAX_SECONDS = 600

Caught = Annotated[int, ranged(0, MAX_CAUGHT, usual=100)]
Eye = Literal["person", "stand_in", "chance"]


class Hunt(Settings, frozen=True, kw_only=True):
    """Prey that are caught and carried off.

    A person's catch is the ``ids``, which only mean something on that ``seed`` and while all are
    alive. Anywhere else, the stand-in eye catches as many.
    """

    species: SpeciesName
    count: Caught = 20  # for a person, the most that they could have caught
    eye: Eye = "stand_in"
    ids: Annotated[list[Annotated[int, ranged(0, 2**62)]], Meta(max_length=MAX_CAUGHT)] = field(
        default_factory=list
    )
    seed: Seed | None = None

    unlisted: ClassVar = ("species", "eye", "ids", "seed")

    @property
    def wanted(self) -> int:
        """How many it takes, if there are enough."""
        return self.count if self.seed is None else len(self.ids)
