"""The IA API's enumerations."""

from enum import Enum, IntEnum

from engine.port import layout


class Specie(Enum):
    """A kind of diet. It also stands for the built-in species of the same name."""

    HERBIVORE = layout.HERBIVORE
    CARNIVORE = layout.CARNIVORE
    OMNIVORE = layout.OMNIVORE


class ServerType(Enum):
    ARENA = 0
    DOMAIN = 1


class CombatOutcome(IntEnum):
    """How a fight ends for the attacker."""

    LOSS = -1
    DRAW = 0
    WIN = 1
