"""The rounds of hunting that a world has been through. No rule reads them."""

from typing import Annotated

import msgspec

from engine.core.plugins.faults import Count
from engine.neonoe.scenario.hunts import Eye
from engine.neonoe.scenario.species import SpeciesName

MAX_ROUNDS = 200  # older ones are forgotten
# In a grave, in the place of a killer's id.
KILLERS: dict[Eye, int] = {"person": -1, "stand_in": -2, "chance": -3}

_Shade = Annotated[float, msgspec.Meta(ge=0, le=1)]


class Round(msgspec.Struct, frozen=True):
    number: Count  # from 1
    tick: Count
    species: SpeciesName
    eye: Eye  # the one that did choose
    caught: Count
    lived: Count  # on the whole map
    caught_shade: _Shade | None  # a mean; None if there is nobody, or they have no shade
    lived_shade: _Shade | None
    misses: Count = 0


Rounds = Annotated[tuple[Round, ...], msgspec.Meta(max_length=MAX_ROUNDS)]
