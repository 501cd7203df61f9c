"""Random food webs, given only sizes and diets, and how they fare."""

from random import Random

from engine.experiments import load

TICKS = 5000
GROUNDS = ["plain", "forest", "marsh"]


def random_web(seed, ia="RulesIA"):
    """Of 2 to 8 animals on up to 4 levels, plants included. Each grazer has a plant of its own."""
    chance = Random(seed)
    count = chance.randint(2, 8)
    grazers = chance.randint(1, max(1, count - 1))
    levels = [2] * grazers
    for _ in range(count - grazers):
        levels.append(chance.choice([3, 4]) if 3 in levels else 3)
    species, plants = {}, {}
    for number, level in enumerate(levels):
        if level == 2:
            plants[f"p{number}"], foods = {"terrains": GROUNDS}, [f"p{number}"]
        else:
            below = [f"a{n}" for n, other in enumerate(levels) if other == level - 1]
            lower = [f"a{n}" for n, other in enumerate(levels) if other < level]
            foods = sorted({chance.choice(below), *(f for f in lower if chance.random() < 0.3)})
        size = round(2 ** chance.uniform(-2, 2.5), 2)
        species[f"a{number}"] = {"size": size, "eats": foods}
    groups = [{"ia": ia, "species": name, "count": "auto"} for name in species]
    return {
        "model": "neonoe",
        "seed": seed,
        "species": species,
        "plants": plants,
        "managers": [{"name": "Nature", "creatures": groups}],
    }


def fate(web, ticks=TICKS):
    """Returns the numbers of each species at each tick, until the end or the first extinction."""
    with load(web) as world:
        while world.tick < ticks and all(world.report()["population"].values()):
            world.step(min(250, ticks - world.tick))
        measures = world.measures()
    return {name: measures[f"population.{name}"] for name in web["species"]}


def lasts(web, ticks=TICKS):
    """Tells whether every species lives on, with the cap on numbers never reached."""
    numbers = fate(web, ticks).values()
    return all(each[-1] for each in numbers) and sum(numbers).max() < 10_000
