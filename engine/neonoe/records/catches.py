"""A field study's catches, and the size of the population that each one suggests."""

from bisect import bisect_left
from functools import lru_cache, partial
from math import inf, nan
from typing import Annotated

import msgspec
import numpy as np

from engine.neonoe.scenario.settings import MAX_CREATURES
from engine.neonoe.scenario.species import SpeciesName
from engine.neonoe.tables.limits import MAX_SPECIES

MAX_CATCHES = 200  # older ones are forgotten
_TAIL = 0.025
_BEYOND = 2**62  # no population

_Tally = Annotated[int, msgspec.Meta(ge=0, le=2**40)]
_Living = Annotated[int, msgspec.Meta(ge=0, le=MAX_CREATURES)]


class CatchRecord(msgspec.Struct, frozen=True):
    tick: _Tally
    species: SpeciesName | None
    marking: bool
    marked: _Tally  # M: released with a mark before it. Nobody in the field knows who has died
    caught: _Living  # C
    recaptured: _Living  # R
    living: _Living  # the truth, on the whole map

    @property
    def is_informative(self) -> bool:
        return bool(self.marked and self.caught)

    @property
    def estimate(self) -> float:
        """Returns Lincoln and Petersen's estimate of the population; NaN if no marked creature was
        caught."""
        return self.marked * self.caught / self.recaptured if self.recaptured else nan

    @property
    def interval(self) -> tuple[float, float]:
        if not self.is_informative:
            return nan, nan
        return interval_of(self.marked, self.caught, self.recaptured)


class Study(msgspec.Struct, frozen=True):
    """A world's catches, and the marks that were released. No rule reads it."""

    catches: Annotated[tuple[CatchRecord, ...], msgspec.Meta(max_length=MAX_CATCHES)] = ()
    # By species, since marks were cleared. It may stop short of the last species.
    released: Annotated[tuple[_Tally, ...], msgspec.Meta(max_length=MAX_SPECIES)] = ()
    made: _Tally = 0  # the forgotten catches included

    def marked(self, species: int | None) -> int:
        """Returns how many were released with a mark: of the species of that code, or of all."""
        return sum(self.released if species is None else self.released[species : species + 1])

    @property
    def is_sound(self) -> bool:
        return all(each.recaptured <= min(each.marked, each.caught) for each in self.catches)


def _chance_of_fewer(marked: int, caught: int, recaptured: int, population: int) -> float:
    """Hypergeometric, with half the chance of exactly that many. It grows with the population."""
    fewest = max(0, marked + caught - population)
    found = np.arange(fewest, min(marked, caught), dtype=float)
    unmarked_left = population - marked - caught + found + 1
    steps = np.log((marked - found) * (caught - found) / ((found + 1) * unmarked_left))
    logs = np.append(0, steps.cumsum())
    weights, rank = np.exp(logs - logs.max()), recaptured - fewest
    return float((weights[:rank].sum() + weights[rank] / 2) / weights.sum())


@lru_cache(maxsize=2 * MAX_CATCHES)
def interval_of(marked: int, caught: int, recaptured: int) -> tuple[float, float]:
    """Returns the 95% interval of the estimate: the populations in which such a catch is no
    surprise (the mid-p method). The usual ± 2 standard errors is wrong for few recaptures. With
    none, there is no upper limit."""
    chance = partial(_chance_of_fewer, marked, caught, recaptured)
    sizes = range(marked + caught - recaptured, min(_BEYOND, 100 * marked * caught))
    low = sizes.start + bisect_left(sizes, _TAIL, key=chance)
    return low, sizes.start + bisect_left(sizes, 1 - _TAIL, key=chance) - 1 if recaptured else inf
