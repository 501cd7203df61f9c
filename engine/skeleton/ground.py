"""One cell of the map, as an IA sees it."""

from typing import Any

from engine.skeleton.rules import Rules
from engine.skeleton.value import Value

CORPSE_NAME = "corpse"


class NonNaturalFood(Value):
    """A pile of corpses."""

    __slots__ = ("_size_",)

    def __init__(self, size: int) -> None:
        self._size_ = size

    def getSize(self) -> int:
        return self._size_

    def getName(self) -> str:
        return CORPSE_NAME

    def _state_(self) -> tuple[Any, ...]:
        return (self._size_,)


class Ground(Value):
    """One cell, as it was when it was seen."""

    __slots__ = (
        "_corpse_",
        "_plant_",
        "_rules_",
        "_seer_",
        "_terrain_",
        "_vegetation_",
        "_x_",
        "_y_",
    )

    def __init__(
        self,
        rules: Rules,
        x: int,
        y: int,
        terrain: int,
        vegetation: int,
        corpse: int,
        plant: int = 0,
        seer: int = 0,
    ) -> None:
        self._rules_ = rules
        self._x_ = x
        self._y_ = y
        self._terrain_ = terrain
        self._vegetation_ = vegetation
        self._corpse_ = corpse
        self._plant_ = plant  # an added one, from 1
        self._seer_ = seer  # the species of the creature that saw it

    def getPosX(self) -> int:
        return self._x_

    def getPosY(self) -> int:
        return self._y_

    def getDefenceBonus(self) -> int:
        return self._rules_._info_.terrains[self._terrain_].defence_bonus

    def getGroundName(self) -> str:
        return self._rules_._info_.terrains[self._terrain_].name

    def isBlocking(self) -> bool:
        """Whether the creature that saw it cannot enter it."""
        return bool(self._rules_._info_.species[self._seer_].barriers >> self._terrain_ & 1)

    def getMoveCost(self) -> int:
        """What multiplies the cost of a move that ends here."""
        return self._rules_._info_.terrains[self._terrain_].move_cost

    def getVegetationFoodSize(self) -> int:
        return self._vegetation_

    def getVegetationFoodName(self) -> str | None:
        if not self._vegetation_:
            return None
        info = self._rules_._info_
        return (
            info.plants[self._plant_ - 1]
            if self._plant_
            else info.terrains[self._terrain_].vegetation
        )

    def isVegetationFoodPossible(self) -> bool:
        return self._plant_ > 0 or self._rules_._info_.terrains[self._terrain_].vegetation_cap > 0

    def isVegetationFood(self) -> bool:
        return self._vegetation_ > 0

    def getNonNaturalFoodSize(self) -> int:
        return self._corpse_

    def getNonNaturalFood(self) -> NonNaturalFood | None:
        return NonNaturalFood(self._corpse_) if self._corpse_ else None

    def _state_(self) -> tuple[Any, ...]:
        food = self._vegetation_, self._corpse_, self._plant_
        return self._rules_, self._x_, self._y_, self._terrain_, *food, self._seer_

    def __repr__(self) -> str:
        return f"<Ground {self.getGroundName()} at ({self._x_}, {self._y_})>"
