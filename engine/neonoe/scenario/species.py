"""The table of species, as a scenario gives it. Three are built in.

``biology.py`` works out what a species leaves unsaid.
"""

from typing import Annotated, Any, ClassVar, Literal, get_args

from msgspec import Meta, field

from engine.core.settings.declaring import (
    Colour,
    Multiplier,
    Name,
    Percent,
    Settings,
    Ticks,
    ranged,
)
from engine.core.texts.message import Message, message
from engine.neonoe.scenario.geography import MAX_SIDE, PerTick, Power, Share
from engine.neonoe.tables.limits import (
    MAX_PLANTS,
    MAX_REACH,
    MAX_SPECIES,
    MAX_SUITORS,
    MAX_TERRAINS,
)
from engine.port.bodies import HIGHEST_OPTIMUM
from engine.port.layout import DIET_NAMES

ANY_PLANT, CORPSE = "plants", "corpse"  # foods that every world has
SHIPPED_SPECIES = DIET_NAMES  # each is named after its diet
MIN_SIZE, MAX_SIZE = 0.05, 20.0

# The library's drawings. A species that bears one of these names is drawn so, and translated.
Animal = Literal[
    "gazelle", "zebra", "rabbit", "sheep", "moth", "lion", "wolf", "leopard", "crocodile", "bird",
    "baboon", "boar", "bear", "raccoon", "giraffe", "elephant", "hyena", "vulture", "grasshopper",
    "mouse", "squirrel", "deer", "caterpillar", "fox", "owl", "eagle", "snake", "snail", "frog",
    "minnow", "guppy", "pike", "heron", "duck", "daphnia", "bacterium", "paramecium", "amoeba",
    "ant",
]  # fmt: skip
ANIMALS: tuple[Animal, ...] = get_args(Animal)

Sex = Literal["female", "male"]
Living = Annotated[int, ranged(1, 1_000_000, "power")]
Size = Annotated[float, ranged(MIN_SIZE, MAX_SIZE, "times", usual=8)]
Optimum = Annotated[float, ranged(0, HIGHEST_OPTIMUM, usual=50)]
Reach = Annotated[int, ranged(0, MAX_REACH, "cells")]
SpeciesName = Annotated[Name, Meta(extra={"keywords": SHIPPED_SPECIES})]
TerrainNames = Annotated[list[Name], Meta(max_length=MAX_TERRAINS)]
_MOST_FOODS = Meta(max_length=MAX_SPECIES + MAX_PLANTS + MAX_TERRAINS)
Diet = Annotated[list[Name], _MOST_FOODS] | Annotated[dict[Name, Percent], _MOST_FOODS]


class Species(Settings, frozen=True):
    """A key that is None follows from the size and the diet."""

    size: Size = 1.0
    eats: Diet | None = None  # an added species must say; a table gives the percents assimilated
    animal: Animal | None = None
    colour: Colour | None = None
    terrains: TerrainNames | None = None  # the only ones that it can enter, even if they block
    crosses: TerrainNames = field(default_factory=list)  # barriers that do not stop it
    territory: Annotated[int, ranged(0, MAX_SIDE, "cells", usual=30)] | None = None
    mating: Literal["touch", "habitat"] | None = None
    fights: bool | None = None  # it takes for prey whoever it would beat
    vision: Reach | None = None
    movement: Reach | None = None
    upkeep: PerTick | None = None
    effort: Multiplier | None = None  # of the cost of its moves, its vision and its movement
    food_eat_capacity: Power | None = None
    corpse_eat_capacity: Power | None = None
    food_malus: Percent | None = None
    corpse_malus: Percent | None = None
    attack_malus: Percent | None = None
    defence_malus: Percent | None = None
    birth_power: Living | None = None
    body: Power | None = None
    maturity: Ticks | None = None
    lifespan: Ticks | None = None  # 0: as long as rules.max_age allows
    diet: Share | None = None  # from plants to meat; None: ``eats`` decides alone
    armour: Share | None = None
    shade: Share | None = None  # None: nothing hides it
    sexes: bool = False
    ploidy: Annotated[int, ranged(1, 2)] = 2
    display: Share | None = None
    preference: Share | None = None  # None: any mate will do
    suitors: Annotated[int, ranged(1, MAX_SUITORS, usual=10)] = 2  # compared, across its habitat
    optimum: Optimum | None = None  # None: no climate strains it

    unlisted: ClassVar = ("eats", "animal", "colour", "terrains", "crosses")

    def title(self, key: str, alone: bool) -> Message | str:
        return message("label.part", owner=message("tab.species"), part=species_label(key))


def shipped_species() -> dict[str, Species]:
    """Returns the three of the original's manual, which leave nothing to be derived."""
    common: dict[str, Any] = {
        "territory": 0,
        "mating": "touch",
        "fights": True,
        "effort": 1.0,
        "body": 60,
    }
    return {
        "herbivore": Species(
            eats=[ANY_PLANT], vision=2, movement=2, upkeep=2.5, food_eat_capacity=90,
            corpse_eat_capacity=0, food_malus=0, corpse_malus=0, attack_malus=50, defence_malus=80,
            birth_power=700, maturity=30, lifespan=280, **common,
        ),
        "carnivore": Species(
            eats=[CORPSE], vision=6, movement=4, upkeep=20.0, food_eat_capacity=0,
            corpse_eat_capacity=280, food_malus=0, corpse_malus=0, attack_malus=20, defence_malus=5,
            birth_power=800, maturity=50, lifespan=650, **common,
        ),
        "omnivore": Species(
            eats=[ANY_PLANT, CORPSE], vision=2, movement=2, upkeep=2.75, food_eat_capacity=26,
            corpse_eat_capacity=30, food_malus=40, corpse_malus=60, attack_malus=50,
            defence_malus=35, birth_power=750, maturity=40, lifespan=550, **common,
        ),
    }  # fmt: skip


def species_label(name: str) -> Message | str:
    """Returns what people call a species. One of the library is translated; a user's is not."""
    if name in SHIPPED_SPECIES:
        return message(f"species.{name}")
    return message(f"animal.{name}") if name in ANIMALS else name
