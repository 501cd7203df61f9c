"""A small world whose clades are known, and trees of any size."""

import random

from msgspec.structs import replace

from engine.neonoe.records.clade_names import new_name
from engine.neonoe.records.clades import Clade, Tree

# Nothing is born or mutates. The herds part at the censuses, the farthest first, and an event
# ends the smallest animals.
LAST_TICK, EXTINCTION = 200, 180
GARDEN = f"""
model = "neonoe"
name = "Garden"
map = {{ width = 20, height = 20 }}
rules = {{ upkeep_rate = 0, max_age = 0, reproduction = "none" }}
plants.clover = {{ terrains = ["plain"], share = 100 }}
species.beast = {{ eats = ["clover"], lifespan = 0 }}
species.mite = {{ eats = ["clover"], size = 0.3, lifespan = 0 }}
traits = {{ size.mutation = 0, armour.mutation = 0, shade.mutation = 0 }}
speciation.members = 5
events = [{{ tick = {EXTINCTION}, remove = {{ species = "mite", percent = 100 }} }}]

[[managers]]
name = "Nature"
creatures = [
    {{ ia = "RulesIA", species = "beast", count = 30, traits = {{ shade = 0.1 }} }},
    {{ ia = "RulesIA", species = "beast", count = 9, traits = {{ shade = 0.1, armour = 0.3 }} }},
    {{ ia = "RulesIA", species = "beast", count = 12, traits = {{ shade = 0.9, size = 3 }} }},
    {{ ia = "RulesIA", species = "beast", count = 6, traits = {{ shade = 0.6, size = 3 }} }},
    {{ ia = "RulesIA", species = "mite", count = 5 }},
]
"""


def grown_tree(seed, clades, ticks, living=10):
    """A tree in which so many arise, and most die young."""
    luck, tree = random.Random(seed), Tree()
    for number in range(1, clades + 1):
        tick, alive = (number - 1) * ticks // clades, tree.living
        parent = luck.choices(alive, [clade.count for clade in alive])[0].number if alive else 0
        traits = {"size": luck.uniform(0.3, 4), "diet": luck.random(), "armour": luck.random()}
        name, count = new_name(seed, number, tree), round(luck.paretovariate(1) * 20) % 900 + 1
        changed = [Clade(number, name, "beast", parent, tick, traits, traits, count, count)]
        changed += [replace(clade, lived=clade.lived + clade.count) for clade in alive]
        if len(alive) >= living:
            gone = luck.choices(changed[1:], [1 / clade.lived for clade in changed[1:]])[0]
            changed.append(replace(gone, ended=tick, count=0))
        tree = tree.with_clades(changed).sampled(tick)
    return tree
