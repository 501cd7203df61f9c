"""The table of traits: the numbers that a child takes from a parent, and that may then mutate.

A trait's settings are keys named after it: ``species.*.NAME`` and a group's ``NAME`` for founders,
``rules.max_NAME``, ``rules.NAME_upkeep``, ``mutation.min_NAME`` and ``mutation.max_NAME``, and an
allele's ``NAME`` for its bonus. A creature has three columns for it: its value, the part of that
which genes give, and whether its IA keeps it from mutating.
"""

from typing import Final, NamedTuple

from engine.core.jit.switches import column_reader, column_writer
from engine.neonoe.tables.limits import MAX_REACH


class Trait(NamedTuple):
    name: str  # its text is ``trait.<name>``
    highest: int  # in any world

    @property
    def bonus_column(self) -> str:
        return f"{self.name}_bonus"

    @property
    def frozen_column(self) -> str:
        return f"{self.name}_frozen"


TRAITS: Final = (
    Trait("vision", MAX_REACH),
    Trait("movement", MAX_REACH),
)
TRAIT_NAMES: Final = tuple(trait.name for trait in TRAITS)
TRAIT_COUNT: Final = len(TRAITS)

# For kernels, by the trait's number: get_trait(trait, creature), set_trait(trait, creature, value).
get_trait, set_trait = column_reader(TRAIT_NAMES), column_writer(TRAIT_NAMES)
get_bonus = column_reader([trait.bonus_column for trait in TRAITS])
set_bonus = column_writer([trait.bonus_column for trait in TRAITS])
get_frozen = column_reader([trait.frozen_column for trait in TRAITS])
set_frozen = column_writer([trait.frozen_column for trait in TRAITS])
