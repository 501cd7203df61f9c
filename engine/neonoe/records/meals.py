"""What each living clade has eaten since the tree last took it in. No rule reads it."""

from typing import NamedTuple

import msgspec
import numpy as np

from engine.core.jit.kernels import Array


class StoredMeals(msgspec.Struct, frozen=True):
    foods: tuple[str, ...] = ()
    eaten: bytes = b""


class Meals(NamedTuple):
    clades: Array  # the numbers of the living, in order
    foods: tuple[str, ...]  # each kind of plant, each species, then corpses
    eaten: Array  # the energy gained, by clade: from each food, then from each clade

    @classmethod
    def of(cls, clades: list[int], foods: tuple[str, ...]) -> "Meals":
        eaten = np.zeros((len(clades), len(foods) + len(clades)), np.int64)
        return cls(np.array(clades, np.int64), foods, eaten)

    @classmethod
    def load(cls, clades: list[int], stored: StoredMeals) -> "Meals":
        """Raises ValueError if it is of another tree."""
        meals = cls.of(clades, stored.foods)
        meals.eaten[:] = np.frombuffer(stored.eaten, "<i8").reshape(meals.eaten.shape).clip(0)
        return meals

    def store(self) -> StoredMeals:
        return StoredMeals(self.foods, self.eaten.tobytes())
