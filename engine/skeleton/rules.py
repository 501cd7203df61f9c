"""What an IA may know of its world's settings."""

from typing import Any, Self

from engine.port.diets import diet_of
from engine.port.messages import SpeciesInfo, WorldInfo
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

    def getFieldNames(self) -> list[str]:
        """Its scents, poisons and climates."""
        return [field.name for field in self._info_.fields]

    def getUpkeep(self, specie: Specie | str, vision: int = 0, movement: int = 0) -> float:
        """The power that such a creature pays each tick."""
        info, species = self._info_, self._species_(specie)
        senses = vision * info.vision_upkeep + movement * info.movement_upkeep
        return species.upkeep + senses * (species.effort / 100)

    def getBirthThreshold(self, specie: Specie | str) -> int:
        return self._species_(specie).birth_power

    def getMaturity(self, specie: Specie | str) -> int:
        return self._species_(specie).maturity

    def getLifespan(self, specie: Specie | str) -> int:
        """In ticks; 0 when creatures do not age."""
        return self._species_(specie).lifespan

    def _species_(self, specie: Specie | str) -> SpeciesInfo:
        """Returns a built-in species, or any by its name."""
        if not isinstance(specie, str):
            return self._info_.species[specie.value]
        for species in self._info_.species:
            if species.name.casefold() == specie.casefold():
                return species
        raise ValueError(f"this world has no species {specie!r}")

    def _state_(self) -> tuple[Any, ...]:
        return (stored_info(self._info_),)

    @classmethod
    def _from_state_(cls, *state: Any) -> Self:
        return cls(loaded_info(state[0]))
