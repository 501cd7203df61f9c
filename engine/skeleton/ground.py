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

    __slots__ = ("_corpse_", "_rules_", "_terrain_", "_vegetation_", "_x_", "_y_")

    def __init__(
        self, rules: Rules, x: int, y: int, terrain: int, vegetation: int, corpse: int
    ) -> None:
        self._rules_ = rules
        self._x_ = x
        self._y_ = y
        self._terrain_ = terrain
        self._vegetation_ = vegetation
        self._corpse_ = corpse

    def getPosX(self) -> int:
        return self._x_

    def getPosY(self) -> int:
        return self._y_

    def getDefenceBonus(self) -> int:
        return self._rules_._info_.terrains[self._terrain_].defence_bonus

    def getGroundName(self) -> str:
        return self._rules_._info_.terrains[self._terrain_].name

    def isBlocking(self) -> bool:
        return self._rules_._info_.terrains[self._terrain_].blocks

    def getMoveCost(self) -> int:
        """What multiplies the cost of a move that ends here."""
        return self._rules_._info_.terrains[self._terrain_].move_cost

    def getVegetationFoodSize(self) -> int:
        return self._vegetation_

    def getVegetationFoodName(self) -> str | None:
        if not self._vegetation_:
            return None
        return self._rules_._info_.terrains[self._terrain_].vegetation

    def isVegetationFoodPossible(self) -> bool:
        return self._rules_._info_.terrains[self._terrain_].vegetation_cap > 0

    def isVegetationFood(self) -> bool:
        return self._vegetation_ > 0

    def getNonNaturalFoodSize(self) -> int:
        return self._corpse_

    def getNonNaturalFood(self) -> NonNaturalFood | None:
        return NonNaturalFood(self._corpse_) if self._corpse_ else None

    def _state_(self) -> tuple[Any, ...]:
        return self._rules_, self._x_, self._y_, self._terrain_, self._vegetation_, self._corpse_

    def __repr__(self) -> str:
        return f"<Ground {self.getGroundName()} at ({self._x_}, {self._y_})>"
