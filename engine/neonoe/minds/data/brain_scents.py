"""A brain's scents. It knows no names: they are its world's first, and mean nothing at first."""

import numpy as np

from engine.core.jit.kernels import Array, Record, kernel_in_place
from engine.neonoe.minds.data.actions import propose_scent
from engine.neonoe.minds.data.definitions import MAX_SCENTS
from engine.port.messages import WorldInfo
from engine.port.senses import smell, smell_nearby
from engine.port.situation import NOTHING, Situation

MOST_LAID = 20.0  # in one turn
_HALF_FELT = 5.0  # the amount that it feels as a half


def fields_smelt(world: WorldInfo) -> Array:
    """Returns the field of each of a brain's scents, or NOTHING. True scents come first, and then
    poisons and climates, which it can sense but not lay."""
    numbers = sorted(range(len(world.fields)), key=lambda n: world.fields[n].kind != "scent")
    return np.array([*numbers, *[NOTHING] * MAX_SCENTS][:MAX_SCENTS], np.int64)


@kernel_in_place
def sniff(field: int, now: Situation, found: Record) -> tuple[float, float]:
    """Returns, from 0 to 1, how strong a field is here, and how much stronger anywhere in sight."""
    found.field = field
    here, nearby = smell(now), smell_nearby(now)
    return here / (here + _HALF_FELT), (nearby - here) / nearby if nearby else 0.0


@kernel_in_place
def lay_strongest(urges: Array, fields: Array, actions: Array, turn: int) -> None:
    """Makes its action lay the scent for which its urge, from 0 to 1, is highest."""
    best = 0
    for scent in range(MAX_SCENTS):
        best = scent if urges[scent] > urges[best] else best
    propose_scent(fields[best], urges[best] * MOST_LAID, actions, turn)
