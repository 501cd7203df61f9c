"""The table of senses: all that a rule sheet, a brain or a learning agent can ask about its turn.

To add one, write its function here under ``@_sense``, and give it the texts ``rule.sense.<name>``
and, if it has a ``scale``, ``brain.sense.<name>``. Put it last: a brain's configuration lists its
senses in this order.
"""

from collections.abc import Callable, Sequence
from math import inf
from typing import Any, Final, Literal, NamedTuple

from engine.port import bodies
from engine.port.diets import NOT_EATEN, plant_kind
from engine.port.fields import STRONGEST, UNIT, extreme_in_sight, held_here
from engine.port.layout import DIET_COUNT
from engine.port.messages import WorldInfo
from engine.port.sexes import MALE, NO_SEX, SEX_NAMES, sex_of
from engine.port.situation import (
    BODY_SEARCH,
    FAMILY_SEARCH,
    FOOD_SEARCH,
    NEIGHBOUR_SEARCH,
    NO_SEARCH,
    NOTHING,
    PREY_SEARCH,
    THREAT_SEARCH,
    Situation,
    drawn,
    is_ready,
    offset_of,
    offset_to,
)

Comparison = Literal["<", "<=", "=", "!=", ">=", ">"]
Reading = Callable[[Situation], float]

_INFECTED: Final = 1
_ADDED_TERRAIN: Final = 5  # the number of any terrain that is not built in


class Sense(NamedTuple):
    """One row of the table of senses."""

    name: str
    read: Reading
    # The condition that the rule editor starts from.
    comparison: Comparison
    value: float | str
    high: float = 1  # its usual values go from 0 to this
    unit: str = ""  # its text is ``rule.unit.<unit>``
    search: int = NO_SEARCH  # that must be made before it is read
    scale: Callable[[float, Situation], float] | None = None  # into -1 to 1, if brains have it
    is_flag: bool = False  # it is only yes or no
    # One that can be compared with a name has a world's names, and tells whether it meets the
    # name of a given number.
    names: Callable[[WorldInfo], Sequence[str]] | None = None
    meets: Callable[[Situation, int], bool] | None = None
    of_field: bool = False  # it is asked about one field, as in ``smell.trail``
    is_social: bool = False  # a brain only has it if it is asked for


SENSES: Final[dict[str, Sense]] = {}


def _sense(comparison: Comparison, value: float | str, **more: Any) -> Callable[[Reading], Reading]:
    """Declares the function below as a sense of the same name."""

    def declare(read: Reading) -> Reading:
        SENSES[read.__name__] = Sense(read.__name__, read, comparison, value, **more)
        return read

    return declare


def split_sense(asked: str) -> tuple[str, str]:
    """Returns the sense and the field of ``smell.trail``. Most senses have no field."""
    name, _, field = asked.partition(".")
    return name, field


def number_of_field(name: str, world: WorldInfo) -> int:
    """Returns a field's number, in any letter case; or else NOTHING."""
    names, wanted = [field.name.casefold() for field in world.fields], name.strip().casefold()
    return names.index(wanted) if wanted in names else NOTHING


def number_of_name(sense: Sense, name: str, world: WorldInfo) -> int:
    """Returns a name's number among those of a sense, in any letter case; or else NOTHING."""
    names = [each.lower() for each in sense.names(world)] if sense.names else []
    return names.index(name.lower()) if name.lower() in names else NOTHING


# How a brain feels a sense. What is near, plenty or true is high.


def _as_is(value: float, now: Situation) -> float:
    return value


def _nearness(value: float, now: Situation) -> float:
    """The widest gap is between here and one step away."""
    return 2 / (1 + value) - 1


def _around_full(value: float, now: Situation) -> float:
    return min(value / 100, 2.0) - 1


def _in_meals(value: float, now: Situation) -> float:
    meal = max(1, bodies.plant_bite(now.me, now.species), bodies.meat_bite(now.me, now.species))
    return 2 * min(1.0, value / meal) - 1


def _half_at_4(value: float, now: Situation) -> float:
    return value / (value + 4)


def _half_at_100(value: float, now: Situation) -> float:
    return value / (value + 100)


def _around_50(value: float, now: Situation) -> float:
    return value / 50 - 1


def _as_ratio(value: float, now: Situation) -> float:
    """Half is as far below 0 as twice is above it."""
    return (value - 100) / (value + 100)


def _as_sex(value: float, now: Situation) -> float:
    return 0.0 if value == NO_SEX else 1.0 if value == MALE else -1.0


def _distance_to_spot(spot: int) -> float:
    if spot == NOTHING:
        return inf
    dx, dy = offset_of(spot)
    return max(abs(dx), abs(dy))


def _distance_to_body(now: Situation, body: int) -> float:
    if body == NOTHING:
        return inf
    dx, dy = offset_to(now, body)
    return max(abs(dx), abs(dy))


@_sense("<", 50, high=300, unit="percent", scale=_around_full)
def fullness(now: Situation) -> float:
    """Its power, in percent of what it needs to breed."""
    return float(now.me.power * 100 / bodies.birth_power_of(now.me, now.species))


@_sense("<", 300, high=2000)
def power(now: Situation) -> float:
    return int(now.me.power)


@_sense(">", 0, high=300, scale=_in_meals)
def food_here(now: Situation) -> float:
    """All that it can eat on its cell."""
    x, y = now.me.x, now.me.y
    kind = plant_kind(now.land.terrain[y, x], now.layers.plant[y, x], len(now.land.terrains))
    has_bite = bodies.plant_bite(now.me, now.species) > 0
    grazes = has_bite and bodies.plant_gain(now.me, now.species, kind) != NOT_EATEN
    plants: int = now.layers.vegetation[y, x] if grazes else 0
    return plants + meat_here(now)


@_sense(">", 0, high=300)
def meat_here(now: Situation) -> float:
    """The corpses on its cell, if it can eat them."""
    scavenges = bodies.meat_bite(now.me, now.species) > 0
    meat: int = now.layers.corpse[now.me.y, now.me.x] if scavenges else 0
    return meat


@_sense("<=", 2, high=8, unit="cells", search=FOOD_SEARCH)
def food_distance(now: Situation) -> float:
    return _distance_to_spot(now.found.nearest_food)


@_sense("<=", 2, high=8, unit="cells", search=FOOD_SEARCH, scale=_nearness)
def best_food_distance(now: Situation) -> float:
    return _distance_to_spot(now.found.best_food)


@_sense("<=", 2, high=8, unit="cells", search=PREY_SEARCH, scale=_nearness)
def prey_distance(now: Situation) -> float:
    return _distance_to_body(now, now.found.prey)


@_sense("<=", 2, high=8, unit="cells", search=THREAT_SEARCH, scale=_nearness)
def threat_distance(now: Situation) -> float:
    return _distance_to_body(now, now.found.threat)


@_sense("<=", 2, high=8, unit="cells", search=BODY_SEARCH, scale=_nearness)
def mate_distance(now: Situation) -> float:
    return _distance_to_body(now, now.found.mate)


@_sense(">=", 3, high=20, search=BODY_SEARCH, scale=_half_at_4)
def kin_count(now: Situation) -> float:
    """The others of its manager and species in sight."""
    return int(now.found.kin_count)


@_sense("=", 1, is_flag=True, scale=_as_is)
def ready(now: Situation) -> float:
    return now.breeds and is_ready(now.me, now.species)


@_sense("=", 1, is_flag=True)
def ill(now: Situation) -> float:
    return bool(now.me.health == _INFECTED)


@_sense("=", 1, is_flag=True, scale=_as_is)
def refused(now: Situation) -> float:
    """Whether its last action was refused."""
    return bool(now.me.refusal != 0)


@_sense(">", 100, high=1000, unit="ticks", scale=_half_at_100)
def age(now: Situation) -> float:
    return int(now.me.age)


def _is_of_species(now: Situation, number: int) -> bool:
    """A built-in species stands for its whole diet, so that any sheet can drive any species."""
    return bool((species(now) if number < DIET_COUNT else now.me.species) == number)


def _is_on_terrain(now: Situation, number: int) -> bool:
    return bool(now.land.terrain[now.me.y, now.me.x] == number)


@_sense(
    "=",
    "herbivore",
    high=2,
    names=lambda world: [each.name for each in world.species],
    meets=_is_of_species,
)
def species(now: Situation) -> float:
    """As a number, its diet."""
    return bodies.diet_class(now.me, now.species)


@_sense(
    "=",
    "forest",
    high=_ADDED_TERRAIN,
    names=lambda world: [each.name for each in world.terrains],
    meets=_is_on_terrain,
)
def terrain(now: Situation) -> float:
    return min(int(now.land.terrain[now.me.y, now.me.x]), _ADDED_TERRAIN)


@_sense(">", 0, high=100, unit="percent", scale=_half_at_100)
def cover(now: Situation) -> float:
    """The defence bonus of its cell."""
    return int(now.land.terrains[now.land.terrain[now.me.y, now.me.x]].defence_bonus)


@_sense("<", 10, high=100, scale=_around_50)
def chance(now: Situation) -> float:
    return 100 * drawn(now, now.purpose, now.tick)


@_sense("=", 1, is_flag=True)
def hunter(now: Situation) -> float:
    """Whether it catches prey."""
    return bodies.is_hunter(now.me, now.species)


@_sense("<=", 2, high=8, unit="cells", search=NEIGHBOUR_SEARCH, scale=_nearness)
def neighbour_distance(now: Situation) -> float:
    """Its neighbour is the nearest other creature in sight, of any kind."""
    return _distance_to_body(now, now.found.neighbour)


@_sense(">", 100, high=300, unit="percent", search=NEIGHBOUR_SEARCH, scale=_as_ratio)
def neighbour_size(now: Situation) -> float:
    """In percent of its own; 0 with nobody in sight."""
    return float(now.found.size)


@_sense("<", 80, high=100, unit="percent", search=NEIGHBOUR_SEARCH, scale=_around_50)
def neighbour_likeness(now: Situation) -> float:
    return float(now.found.likeness)


@_sense(">", 0, high=100, of_field=True)
def smell(now: Situation) -> float:
    """The amount of a field on its cell."""
    return held_here(now) / UNIT


@_sense(">", 0, high=100, of_field=True)
def smell_nearby(now: Situation) -> float:
    """The most of a field on any cell within reach."""
    return extreme_in_sight(now, STRONGEST)[1] / UNIT


def _is_of_sex(now: Situation, number: int) -> bool:
    return sex(now) == number


def _has_neighbour_of_sex(now: Situation, number: int) -> bool:
    return neighbour_sex(now) == number


@_sense(
    "=",
    "female",
    high=MALE,
    names=lambda _: SEX_NAMES,
    meets=_is_of_sex,
    scale=_as_sex,
    is_social=True,
)
def sex(now: Situation) -> float:
    return sex_of(now.me, now.species)


@_sense(
    "=",
    "female",
    high=MALE,
    search=FAMILY_SEARCH,
    names=lambda _: SEX_NAMES,
    meets=_has_neighbour_of_sex,
    scale=_as_sex,
    is_social=True,
)
def neighbour_sex(now: Situation) -> float:
    return int(now.found.sex)


@_sense(">=", 50, high=100, unit="percent", search=FAMILY_SEARCH, scale=_around_50, is_social=True)
def neighbour_relatedness(now: Situation) -> float:
    """50 for a parent, a child or a full sibling; 0 with nobody in sight."""
    return float(now.found.relatedness)


@_sense("<", 30, high=300, unit="percent", search=FAMILY_SEARCH, scale=_around_full, is_social=True)
def neighbour_fullness(now: Situation) -> float:
    return float(now.found.fullness)
