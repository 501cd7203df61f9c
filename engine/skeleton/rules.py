"""What an IA may know of its world's settings."""

from typing import Any, Self

from engine.port.diets import diet_of
from engine.port.messages import WorldInfo
from engine.skeleton.enums import Specie
from engine.skeleton.stored import loaded_info, stored_info
from engine.skeleton.value import Value


class Rules(Value):
    """The settings of a world that an IA can plan with."""

    __slots__ = ("_diets_", "_info_")

    def __init__(self, info: WorldInfo) -> None:
        if type(info) is not WorldInfo:  # it could not be saved
            raise TypeError("Rules cannot be built: getRules gives them")
        self._info_ = info
        self._diets_ = [Specie(diet_of(each.eats_plants, each.eats_meat)) for each in info.species]

    def getCombatBlur(self) -> int:
        return self._info_.combat_blur

    def getMapWidth(self) -> int:
        return self._info_.width

    def getMapHeight(self) -> int:
        return self._info_.height

    def getMaxPower(self) -> int:
        return self._info_.max_power

    def getReproduction(self) -> str:
        """One of "sexual", "asexual" and "none"."""
        return self._info_.reproduction

    def getUpkeep(self, specie: Specie, vision: int = 0, movement: int = 0) -> float:
        """The power that such a creature pays each tick."""
        info = self._info_
        senses = vision * info.vision_upkeep + movement * info.movement_upkeep
        return info.species[specie.value].upkeep + senses

    def getBirthThreshold(self, specie: Specie) -> int:
        return self._info_.species[specie.value].birth_power

    def getMaturity(self, specie: Specie) -> int:
        return self._info_.species[specie.value].maturity

    def getLifespan(self, specie: Specie) -> int:
        """In ticks; 0 when creatures do not age."""
        return self._info_.species[specie.value].lifespan

    def _state_(self) -> tuple[Any, ...]:
        return (stored_info(self._info_),)

    @classmethod
    def _from_state_(cls, *state: Any) -> Self:
        return cls(loaded_info(state[0]))
