"""Where the energy of one tick went. Every unit is counted as it moves, and no rule reads it."""

import msgspec
import numpy as np

from engine.core.jit.kernels import Array

# Plants make it; the three others are the ways in which it leaves.
GROWN, DIGESTION, SPENT, DECAYED = range(4)
FLOW_NAMES = ("grown", "digestion", "spent", "decayed")


class StoredEnergy(msgspec.Struct, frozen=True):
    flows: bytes = b""
    eaten: bytes = b""


class EnergyLedger:
    def __init__(self, species: int, plant_kinds: int) -> None:
        self.flows = np.zeros(len(FLOW_NAMES), np.int64)
        # What each species assimilated: from each kind of plant, each species, then corpses.
        self.eaten: Array = np.zeros((species, plant_kinds + species + 1), np.int64)

    def clear(self) -> None:
        self.flows.fill(0)
        self.eaten.fill(0)

    def store(self) -> StoredEnergy:
        return StoredEnergy(self.flows.tobytes(), self.eaten.tobytes())

    def load(self, stored: StoredEnergy) -> None:
        """Raises ValueError if it is of another world."""
        if stored.flows:
            self.flows[:] = np.frombuffer(stored.flows, "<i8")
            self.eaten[:] = np.frombuffer(stored.eaten, "<i8").reshape(self.eaten.shape)
