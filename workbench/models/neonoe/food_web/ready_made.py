"""Whole food webs from the library, each with a map that suits it."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from engine.neonoe.scenario.geography import BARRIERS, Map, shipped_terrains
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.scenario.species import CORPSE, shipped_species
from workbench.models.neonoe.food_web.library import ANIMALS, PLANTS


class ReadyMade(NamedTuple):
    diets: dict[str, list[str]]
    map: Map
    terrains: dict[str, dict[str, Any]]  # the keys that differ from the built-in terrains'


WEBS = {
    "forest": ReadyMade(
        {
            "rabbit": ["clover"],
            "deer": ["grass"],
            "mouse": ["berries"],
            "squirrel": ["oak"],
            "caterpillar": ["nettle"],
            "bird": ["caterpillar"],
            "fox": ["rabbit", "mouse"],
            "owl": ["mouse", "squirrel", "bird"],
            "wolf": ["deer", "rabbit", "fox"],
        },
        Map(width=120, height=120, feature_size=20, seed=1),
        {"forest": {"share": 40}, "mountain": {"share": 4}, "desert": {"share": 0}},
    ),
    "savanna": ReadyMade(
        {
            "zebra": ["grass"],
            "gazelle": ["clover"],
            "giraffe": ["acacia"],
            "elephant": ["reeds"],
            "baboon": ["berries"],
            "lion": ["zebra", "gazelle", "giraffe"],
            "leopard": ["gazelle", "baboon"],
            "vulture": [CORPSE],
        },
        Map(width=120, height=120, feature_size=20, seed=2),
        {"plain": {"share": 65, "colour": "#d9d48c"}, "mountain": {"share": 3}},
    ),
    "pond": ReadyMade(
        {
            "daphnia": ["algae"],
            "duck": ["water_lily"],
            "grasshopper": ["grass"],
            "minnow": ["daphnia"],
            "frog": ["grasshopper"],
            "pike": ["minnow"],
            "heron": ["minnow", "frog"],
        },
        Map(width=120, height=120, feature_size=60, seed=3, layout="lakes", water_share=50),
        {"marsh": {"share": 20}, "mountain": {"share": 0}, "desert": {"share": 0}},
    ),
}


def ready_made_world(name: str) -> Scenario:
    """Returns the species, the plants and the map of a ready-made web, with no creature."""
    web = WEBS[name]
    terrains = {
        key: replace(terrain, **web.terrains.get(key, {}))
        for key, terrain in (shipped_terrains() | BARRIERS).items()
    }
    own = {terrain.vegetation for terrain in terrains.values()}
    eaten = [food for foods in web.diets.values() for food in foods]
    animals = {key: ANIMALS[key].species(foods) for key, foods in web.diets.items()}
    return Scenario(
        model="neonoe",
        map=web.map,
        terrains=terrains,
        species=shipped_species() | animals,
        plants={food: PLANTS[food] for food in eaten if food in PLANTS and food not in own},
    )
