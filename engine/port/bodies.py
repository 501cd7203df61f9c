"""What its size, diet, armour, shade and optimum make of a creature, for rules and IAs alike.

Each function takes a creature and its species: two rows in a kernel, and elsewhere anything with
the same attributes. Only ``+ - × ÷`` and square roots are used, which give the same bits on every
system.
"""

from math import sqrt
from typing import Any, Final

from engine.port.diets import NOT_EATEN, diet_of
from engine.port.layout import CARNIVORE, HERBIVORE, OMNIVORE

Body = Any  # with a creature's columns as attributes: a record in kernels, a named tuple elsewhere

WHOLE: Final = 1000  # these traits are counted in thousandths
LARGEST_SIZE: Final = 20 * WHOLE
OPTIMUM_UNIT: Final = 20  # an optimum is counted in twentieths of its climate's unit
HIGHEST_OPTIMUM: Final = 1000
UNSET: Final = -1  # in a creature: as its species. In a species: it has no such trait

HUNTS_FROM, MEAT_ONLY_FROM = 250, 750  # the diets that part the three kinds of eater
_GRAZERS_ATTACK: Final = 0.2  # of a pure hunter's
_ARMOUR_DEFENCE, _ARMOUR_UPKEEP, _ARMOUR_EFFORT = 3.0, 0.4, 1.0  # what a full shell adds, in times
_ARMOUR_ESCAPES: Final = 0.75  # of the pounces of a hunter whose diet lists its species
_BEST_HIDDEN: Final = 0.9  # of its ticks, on ground of its own shade
_SEEN_FROM: Final = 400  # the gap in shade at which it is no longer hidden at all
_MEAT_BITE: Final = 2.5  # times a bite of plants, for a species that only states one of the two


def size_of(me: Body, species: Any) -> int:
    return int(me.size if me.size > 0 else species.base_size)


def own_diet(me: Body, species: Any) -> int:
    """Returns its diet as a trait, or UNSET if its species' list of foods decides alone."""
    return int(me.diet if me.diet >= 0 else species.base_diet)


def armour_of(me: Body, species: Any) -> int:
    return int(me.armour if me.armour >= 0 else species.base_armour)


def shade_of(me: Body, species: Any) -> int:
    """Returns its shade, or UNSET if it has none."""
    return int(me.shade if me.shade >= 0 else species.base_shade)


def optimum_of(me: Body, species: Any) -> int:
    """Returns the climate that suits it, or UNSET if all do."""
    return int(me.optimum if me.optimum >= 0 else species.base_optimum)


# Size. A species' numbers are those of its own size, and scale as they do from one to another.


def _bulk(me: Body, species: Any) -> float:
    return float(me.size / species.base_size) if me.size > 0 else 1.0


def _pace(me: Body, species: Any) -> float:
    """Its bulk to the power of a quarter."""
    return sqrt(sqrt(_bulk(me, species))) if me.size > 0 else 1.0


def _appetite(me: Body, species: Any) -> float:
    """Its bulk to the power of three quarters."""
    return _bulk(me, species) / _pace(me, species) if me.size > 0 else 1.0


def _scaled(usual: int, factor: float) -> int:
    """What is above 0 stays so."""
    return max(int(usual * factor + 0.5), int(usual > 0))


def birth_power_of(me: Body, species: Any) -> int:
    if me.size <= 0:
        return int(species.birth_power)
    return int(min(_scaled(species.birth_power, _bulk(me, species)), species.max_birth_power))


def body_of(me: Body, species: Any) -> int:
    """Returns the power that goes into the body of such a creature."""
    return _scaled(species.body, _bulk(me, species))


def maturity_of(me: Body, species: Any) -> int:
    return int(species.maturity) if me.size <= 0 else _scaled(species.maturity, _pace(me, species))


def lifespan_of(me: Body, species: Any) -> int:
    """Returns the age at which it dies; 0 if it does not age."""
    if me.size <= 0:
        return int(species.lifespan)
    lifespan = _scaled(species.lifespan, _pace(me, species))
    return int(min(lifespan, species.max_age) if species.max_age else lifespan)


def has_usual_costs(me: Body, species: Any) -> bool:
    return bool(me.size <= 0 and armour_of(me, species) == 0)


def upkeep_of(me: Body, species: Any, usual: int) -> int:
    """Returns what it pays in a tick, where a bare creature of its species' size pays ``usual``."""
    if has_usual_costs(me, species):
        return usual
    shell = 1 + _ARMOUR_UPKEEP * armour_of(me, species) / WHOLE
    return _scaled(usual, _appetite(me, species) * shell)


def effort_of(me: Body, species: Any) -> int:
    """Returns what its moves cost, in percent of the usual."""
    if has_usual_costs(me, species):
        return int(species.effort)
    shell = 1 + _ARMOUR_EFFORT * armour_of(me, species) / WHOLE
    return _scaled(species.effort, _appetite(me, species) * shell)


# Diet.


def _skill(share: int) -> float:
    """Returns the part of a food's worth that it gets, from the share of its diet that this food
    has. The power of 1.25 makes a specialist do better than a half-way eater."""
    return share / WHOLE * sqrt(sqrt(share / WHOLE))


def diet_class(me: Body, species: Any) -> int:
    """Returns HERBIVORE, CARNIVORE or OMNIVORE."""
    diet = own_diet(me, species)
    if diet == UNSET:
        return diet_of(species.eats_plants != 0, species.eats_meat != 0)
    return HERBIVORE if diet < HUNTS_FROM else OMNIVORE if diet < MEAT_ONLY_FROM else CARNIVORE


def is_hunter(me: Body, species: Any) -> bool:
    """Tells whether it catches prey, and eats it on the spot."""
    diet = own_diet(me, species)
    return bool(species.hunts != 0 if diet == UNSET else diet >= HUNTS_FROM)


def suitability(size: int, suited: int) -> float:
    """Returns the part of a plant's worth that an eater gets: all of it at the size that it
    suits, and about two fifths at half that size or at twice."""
    closeness = 2 * size * suited / (size * size + suited * suited)
    return closeness * closeness * closeness * closeness


def best_plant_gain(me: Body, species: Any) -> int:
    """Returns what no ``plant_gain`` of its own exceeds."""
    diet = own_diet(me, species)
    if diet == UNSET:
        return int(species.best_plant_gain)
    usual = species.best_plant_gain if species.eats_plants else 100 - species.food_malus
    return int(usual * _skill(WHOLE - diet)) or NOT_EATEN


def plant_gain(me: Body, species: Any, kind: int) -> int:
    """Returns the percent of that kind of plant that it assimilates, or NOT_EATEN."""
    diet, usual = own_diet(me, species), species.plant_gains[kind]
    suited = species.plant_suits[kind] if kind < len(species.plant_suits) else 0
    if diet != UNSET and not species.eats_plants:
        usual = 100 - species.food_malus
    if usual == NOT_EATEN or (diet == UNSET and not suited):
        return int(usual)
    share = 1.0 if diet == UNSET else _skill(WHOLE - diet)
    if suited:
        share *= suitability(size_of(me, species), suited)
    return int(usual * share) or NOT_EATEN


def meat_gain(me: Body, species: Any, usual: int) -> int:
    """Returns the percent that it assimilates of a meat from which its species gets ``usual``."""
    diet = own_diet(me, species)
    return usual if diet == UNSET else int(usual * _skill(diet))


def corpse_gain(me: Body, species: Any) -> int:
    return meat_gain(me, species, 100 - species.corpse_malus)


def plant_bite(me: Body, species: Any) -> int:
    """Returns the most plants that it takes in one meal."""
    usual: int = species.food_eat_capacity
    if not usual and own_diet(me, species) != UNSET:
        usual = _scaled(species.corpse_eat_capacity, 1 / _MEAT_BITE)
    return usual if me.size <= 0 else _scaled(usual, _appetite(me, species))


def meat_bite(me: Body, species: Any) -> int:
    """Returns the most corpse that it takes in one meal."""
    usual: int = species.corpse_eat_capacity
    if own_diet(me, species) != UNSET:
        if not corpse_gain(me, species):
            return 0
        usual = usual or _scaled(species.food_eat_capacity, _MEAT_BITE)
    return usual if me.size <= 0 else _scaled(usual, _appetite(me, species))


# Fights, and going unseen.


def attack_power(me: Body, species: Any) -> int:
    """Returns the power that it puts into an attack."""
    diet = own_diet(me, species)
    if diet == UNSET and me.size <= 0:
        return int(me.power)
    jaws = 1.0 if diet == UNSET else _GRAZERS_ATTACK + (1 - _GRAZERS_ATTACK) * diet / WHOLE
    return int(me.power * jaws * _pace(me, species))


def defence_power(me: Body, species: Any) -> int:
    """Returns the power that it puts into its defence."""
    if has_usual_costs(me, species):
        return int(me.power)
    shell = 1 + _ARMOUR_DEFENCE * armour_of(me, species) / WHOLE
    return int(me.power * shell * _pace(me, species))


def chance_to_escape(me: Body, species: Any) -> float:
    """Returns the chance that its armour saves it from a hunter whose diet lists its species."""
    return _ARMOUR_ESCAPES * armour_of(me, species) / WHOLE


def chance_to_hide(me: Body, species: Any, ground_shade: int) -> float:
    shade = shade_of(me, species)
    if shade == UNSET:
        return 0.0
    return _BEST_HIDDEN * max(0, _SEEN_FROM - abs(shade - ground_shade)) / _SEEN_FROM
