"""Creatures as an IA sees them."""

from collections.abc import Iterator
from typing import Any, Self

from engine.port.bodies import UNSET
from engine.port.diets import diet_of, eats_species
from engine.port.kinds import TRAIT_ORDER, TRAIT_UNITS, traits_of
from engine.port.layout import (
    AGE,
    BODY_ROW,
    COLOUR,
    ID,
    IS_INFECTED,
    MANAGER,
    MOVEMENT,
    POWER,
    SPECIES,
    TRAITS,
    VISION,
    X,
    Y,
)
from engine.port.messages import SpeciesInfo
from engine.port.sexes import sex_name
from engine.skeleton.builds import build_of, seen_body
from engine.skeleton.enums import ServerType, Specie
from engine.skeleton.rules import Rules
from engine.skeleton.value import Value


class Bestiole(Value):
    """A creature's body and owner, as they were when it was seen."""

    __slots__ = ("_row_", "_rules_")

    def __init__(self, rules: Rules, row: tuple[int, ...]) -> None:
        self._rules_ = rules
        self._row_ = row

    def getBestioleID(self) -> int:
        return self._row_[ID]

    def getIDClient(self) -> int:
        """The number of the manager that owns it."""
        return self._row_[MANAGER]

    def getSpecie(self) -> Specie:
        """Herbivore, carnivore or omnivore, by what it eats."""
        if self._row_[TRAITS]:
            build = self._build_()
            return Specie(diet_of(build.eats_plants, build.eats_meat))
        return self._rules_._diets_[self._row_[SPECIES]]

    def getSpeciesName(self) -> str:
        return self._rules_._info_.species[self._row_[SPECIES]].name

    def getPreyNames(self) -> list[str]:
        """The species that its diet lists; all of them for a hunter whose species lists none."""
        species = self._rules_._info_.species
        own = species[self._row_[SPECIES]]
        if not self._build_().hunts:
            return []
        return [
            s.name for code, s in enumerate(species) if not own.hunts or eats_species(own, code)
        ]

    def getTrait(self, name: str) -> float | None:
        """Such as "size". None for one that it does not have, as a shade may be."""
        if type(name) is not str or name not in TRAIT_ORDER:
            raise ValueError(f"there is no trait {name!r}: choose among {', '.join(TRAIT_ORDER)}")
        species = self._rules_._info_.species[self._row_[SPECIES]]
        held = traits_of(seen_body(self._row_), species)[TRAIT_ORDER.index(name)]
        if name in ("vision", "movement"):
            return held
        return None if held == UNSET else held / TRAIT_UNITS[name]

    def getSex(self) -> str | None:
        """Either "female" or "male"; None if its species has no sexes."""
        return sex_name(seen_body(self._row_), self._rules_._info_.species[self._row_[SPECIES]])

    def getPower(self) -> int:
        return self._row_[POWER]

    def getVisionCapacity(self) -> int:
        return self._row_[VISION]

    def getMovementCapacity(self) -> int:
        return self._row_[MOVEMENT]

    def getPosX(self) -> int:
        return self._row_[X]

    def getPosY(self) -> int:
        return self._row_[Y]

    def getAge(self) -> int:
        return self._row_[AGE]

    def isInfected(self) -> bool:
        return self._row_[IS_INFECTED] != 0

    def getColour(self) -> str | None:
        """Of its coat, such as "#303030". None unless a gene gives it one."""
        return None if self._row_[COLOUR] < 0 else f"#{self._row_[COLOUR]:06x}"

    def getDefenceMalus(self) -> int:
        return self._rules_._info_.species[self._row_[SPECIES]].defence_malus

    def getAttaqMalus(self) -> int:
        return self._rules_._info_.species[self._row_[SPECIES]].attack_malus

    def getFoodEatCapacity(self) -> int:
        return self._build_().food_eat_capacity

    def getCorpseEatCapacity(self) -> int:
        return self._build_().corpse_eat_capacity

    def getFoodMalus(self) -> int:
        return self._rules_._info_.species[self._row_[SPECIES]].food_malus

    def getCorpseMalus(self) -> int:
        return self._build_().corpse_malus

    def getBirthThreshold(self) -> int:
        """The power that it needs to breed."""
        return self._build_().birth_power

    def isReadyToBreed(self) -> bool:
        row, info = self._row_, self._rules_._info_
        species = self._build_() if row[TRAITS] else info.species[row[SPECIES]]
        return (
            row[POWER] >= species.birth_power
            and row[AGE] >= species.maturity
            and info.reproduction != "none"
        )

    def getServerType(self) -> ServerType:
        return ServerType.ARENA if self._rules_._info_.domain is None else ServerType.DOMAIN

    def sameBestiole(self, b: "Bestiole | None") -> bool:
        return b is not None and b.getBestioleID() == self._row_[ID]

    def _build_(self) -> SpeciesInfo:
        """Returns its species' numbers, as its own traits make them."""
        species, traits = self._rules_._info_.species[self._row_[SPECIES]], self._row_[TRAITS]
        return build_of(species, traits) if traits else species

    def _state_(self) -> tuple[Any, ...]:
        return self._rules_, BODY_ROW.header, self._row_

    @classmethod
    def _from_state_(cls, *state: Any) -> Self:
        rules, header, row = state
        return cls(rules, BODY_ROW.load(header, row))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Bestiole) and other._row_[ID] == self._row_[ID]

    def __hash__(self) -> int:
        return self._row_[ID]

    def __repr__(self) -> str:
        return f"<Bestiole {self._row_[ID]} at ({self._row_[X]}, {self._row_[Y]})>"


class BestioleList(Value):
    """A read-only list of creatures. It also supports ``for``, ``len`` and indexing."""

    __slots__ = ("_bestioles_",)

    def __init__(self, bestioles: tuple[Bestiole, ...]) -> None:
        self._bestioles_ = bestioles

    def size(self) -> int:
        return len(self._bestioles_)

    def getBestioleAt(self, index: int) -> Bestiole:
        return self._bestioles_[index]

    def getByBestioleID(self, bestioleID: int) -> Bestiole | None:
        return next((b for b in self._bestioles_ if b._row_[ID] == bestioleID), None)

    __len__ = size
    __getitem__ = getBestioleAt

    def __iter__(self) -> Iterator[Bestiole]:
        return iter(self._bestioles_)

    def _state_(self) -> tuple[Any, ...]:
        return (self._bestioles_,)

    def __repr__(self) -> str:
        return repr(list(self._bestioles_))


BasicBestioleList = BestioleList
