"""The table of traits: the numbers that a child takes from a parent, and that may then mutate.

Each has a column among the creatures', and may be declared under ``[traits.NAME]``.

A *reach* is counted in cells, and every creature has its own. More keys are named after it:
``species.*.NAME`` and a group's ``NAME`` for founders, ``rules.max_NAME``, ``rules.NAME_upkeep``,
``mutation.min_NAME`` and ``mutation.max_NAME``, and an allele's ``NAME`` for its bonus. It has two
more columns: the part that genes give, and whether its IA keeps it from mutating.

A *body trait* is counted in fractions, and is its species' unless the creature has its own.
``engine/port/bodies.py`` and ``sexes.py`` say what each one does, and ``kinds.py`` gives its unit.
"""

from typing import Final, NamedTuple

from engine.core.jit.switches import column_reader, column_writer
from engine.neonoe.tables.limits import MAX_REACH
from engine.port.bodies import HIGHEST_OPTIMUM, LARGEST_SIZE, OPTIMUM_UNIT, WHOLE
from engine.port.kinds import TRAIT_UNITS


class Trait(NamedTuple):
    name: str  # its text is ``trait.<name>``
    highest: int  # in any world

    @property
    def unit(self) -> int:
        """What its column holds for a value of 1."""
        return TRAIT_UNITS[self.name]

    @property
    def bonus_column(self) -> str:
        return f"{self.name}_bonus"

    @property
    def frozen_column(self) -> str:
        return f"{self.name}_frozen"

    def held(self, value: float) -> int:
        """Returns a value as its column holds it."""
        return round(value * self.unit)

    def shown(self, held: int) -> int | float:
        """Returns what its column holds as people and files have it."""
        return held if self.unit == 1 else held / self.unit


REACHES: Final = (
    Trait("vision", MAX_REACH),
    Trait("movement", MAX_REACH),
)
BODY_TRAITS: Final = (
    Trait("size", LARGEST_SIZE),
    Trait("diet", WHOLE),
    Trait("armour", WHOLE),
    Trait("shade", WHOLE),
    Trait("display", WHOLE),
    Trait("preference", WHOLE),
    Trait("optimum", HIGHEST_OPTIMUM * OPTIMUM_UNIT),
)
TRAITS: Final = (*REACHES, *BODY_TRAITS)  # a reach has the same number among both
TRAIT_NAMES: Final = tuple(trait.name for trait in TRAITS)
TRAIT_COUNT: Final = len(TRAITS)
REACH_NAMES: Final = tuple(trait.name for trait in REACHES)
REACH_COUNT: Final = len(REACHES)
HIDING_TRAITS: Final = ("shade", "display")  # with one of these, a creature may go unseen

# For kernels, by the trait's number: get_trait(trait, creature), set_trait(trait, creature, value).
get_trait, set_trait = column_reader(TRAIT_NAMES), column_writer(TRAIT_NAMES)
# By a reach's number. An allele's row has a column for each too.
get_reach = column_reader(REACH_NAMES)
get_bonus = column_reader([trait.bonus_column for trait in REACHES])
set_bonus = column_writer([trait.bonus_column for trait in REACHES])
get_frozen = column_reader([trait.frozen_column for trait in REACHES])
set_frozen = column_writer([trait.frozen_column for trait in REACHES])
