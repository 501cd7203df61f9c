"""The animals and the plants that the Food web page offers, and their groups."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.neonoe.scenario.plants import Plant
from engine.neonoe.scenario.species import CORPSE, Species
from workbench.models.neonoe.food_web.habitats import WATER, Habitat, living_in

SMALLEST, LARGEST = 0.25, 6.0  # sizes: a web that spans more seldom lasts


class Entry(NamedTuple):
    size: float  # against a rabbit. The order is nature's, but the gaps are far narrower
    habitat: Habitat
    foods: tuple[str, ...]  # the most usual first

    def species(self, eats: Iterable[str] = ()) -> Species:
        """A scavenger kills only what its diet lists, and not whoever it would beat."""
        fights = False if CORPSE in self.foods else None
        return living_in(Species(size=self.size, eats=list(eats), fights=fights), self.habitat)


ANIMALS = {
    "gazelle": Entry(2.0, "land", ("grass", "clover", "acacia")),
    "zebra": Entry(3.5, "land", ("grass", "reeds")),
    "giraffe": Entry(5.0, "land", ("acacia",)),
    "elephant": Entry(6.0, "land", ("acacia", "grass", "reeds")),
    "baboon": Entry(1.8, "land", ("berries", "grasshopper")),
    "lion": Entry(4.0, "land", ("zebra", "gazelle", "giraffe")),
    "leopard": Entry(2.8, "land", ("gazelle", "baboon")),
    "hyena": Entry(2.5, "land", ("gazelle", "zebra", CORPSE)),
    "vulture": Entry(1.5, "air", (CORPSE,)),
    "crocodile": Entry(4.5, "shore", ("zebra", "gazelle", "pike")),
    "grasshopper": Entry(0.3, "land", ("grass", "dandelion")),
    "caterpillar": Entry(0.25, "land", ("nettle", "oak")),
    "moth": Entry(0.25, "air", ("dandelion", "clover", "nettle")),
    "snail": Entry(0.3, "shore", ("dandelion", "nettle", "water_lily")),
    "ant": Entry(0.25, "land", ("berries", "grass")),
    "mouse": Entry(0.4, "land", ("berries", "oak", "grass")),
    "squirrel": Entry(0.6, "land", ("oak", "berries")),
    "rabbit": Entry(1.0, "land", ("grass", "clover", "dandelion")),
    "sheep": Entry(2.5, "land", ("grass", "clover")),
    "deer": Entry(4.0, "land", ("grass", "oak", "reeds")),
    "boar": Entry(3.0, "land", ("oak", "berries")),
    "bird": Entry(0.5, "air", ("caterpillar", "moth", "grasshopper", "snail")),
    "snake": Entry(0.8, "land", ("mouse", "frog")),
    "raccoon": Entry(1.5, "shore", ("berries", "frog", "snail")),
    "fox": Entry(2.0, "land", ("rabbit", "mouse", "squirrel")),
    "owl": Entry(1.2, "air", ("mouse", "squirrel", "bird")),
    "eagle": Entry(2.2, "air", ("rabbit", "fox", "snake", "duck")),
    "wolf": Entry(3.5, "land", ("deer", "boar", "sheep", "rabbit", "fox")),
    "bear": Entry(5.0, "land", ("berries", "deer")),
    "daphnia": Entry(0.25, "water", ("algae",)),
    "minnow": Entry(0.5, "water", ("daphnia",)),
    "guppy": Entry(0.4, "water", ("algae", "daphnia")),
    "frog": Entry(0.5, "shore", ("grasshopper", "snail", "moth")),
    "duck": Entry(1.2, "air", ("water_lily", "reeds", "snail")),
    "pike": Entry(1.8, "water", ("minnow", "frog", "guppy")),
    "heron": Entry(2.0, "air", ("minnow", "frog")),
    "bacterium": Entry(0.25, "land", ("nutrients",)),
    "paramecium": Entry(0.6, "land", ("bacterium",)),
    "amoeba": Entry(1.2, "land", ("paramecium", "bacterium")),
}

# Grass, berries and reeds are only added to a world whose terrains have lost them.
PLANTS = {
    "grass": Plant(terrains=["plain"]),
    "berries": Plant(terrains=["forest"]),
    "reeds": Plant(terrains=["marsh"]),
    "clover": Plant(terrains=["plain"]),
    "dandelion": Plant(terrains=["plain"]),
    "nettle": Plant(terrains=["plain", "marsh"]),
    "oak": Plant(terrains=["forest"]),
    "acacia": Plant(terrains=["plain", "forest"]),
    "algae": Plant(terrains=[WATER]),
    "water_lily": Plant(terrains=[WATER], colour="#8fd694"),  # its pink turns water violet
    "nutrients": Plant(terrains=["plain", "forest", "mountain", "desert", "marsh"]),
}

# fmt: off
GROUPS = {
    "forest": (
        "grass", "clover", "dandelion", "nettle", "berries", "oak",
        "rabbit", "mouse", "squirrel", "deer", "boar", "sheep", "caterpillar", "moth", "snail",
        "ant", "bird", "snake", "fox", "owl", "eagle", "wolf", "bear", "raccoon", CORPSE,
    ),
    "savanna": (
        "grass", "clover", "acacia", "berries", "reeds",
        "gazelle", "zebra", "giraffe", "elephant", "grasshopper", "baboon",
        "bird", "lion", "leopard", "hyena", "crocodile", "vulture", CORPSE,
    ),
    "pond": (
        "algae", "water_lily", "reeds", "grass",
        "daphnia", "snail", "grasshopper", "duck", "minnow", "guppy", "frog", "snake", "pike",
        "heron",
    ),
    "petri": ("nutrients", "bacterium", "paramecium", "amoeba"),
}
# fmt: on
