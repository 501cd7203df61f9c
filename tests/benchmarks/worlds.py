"""The worlds that are measured, and their rate with no window."""

from math import sqrt
from time import perf_counter

from engine.core.models import model_named
from engine.core.plugins.library import Library
from engine.core.settings import schema
from engine.storage.opening import start
from tests.ecology.fieldwork import example

SCANNER = """
from engine.skeleton import *

class Scanner(BestioleIA):
    def computeAction(self, world):
        me, best, goal = self.bestiole, 0, (3, 3)
        for y in range(world.getHeight()):
            for x in range(world.getWidth()):
                if world.cellCoordsOK(x, y):
                    food = world.getVegetableFoodSizeAt(x, y)
                    if food > best and world.getBestioleListAt(x, y).size() <= 1:
                        best, goal = food, (x, y)
        if world.getVegetableFoodSizeAt(3, 3) > 20:
            return BestioleActionNotificationEat(me.getBestioleID())
        dx, dy = (max(-1, min(1, place - 3)) for place in goal)
        return BestioleActionNotificationMove(me.getBestioleID(), dx, dy)
"""

SLEEPER = """
from engine.skeleton import *

class Sleeper(BestioleIA):
    def computeAction(self, world):
        return None
"""


def herds(count, managers=1, **group):
    """At the density of the crowd example."""
    side, founders = (
        round(100 * sqrt(count / 3000)),
        {"count": count // managers, "mixed_ages": True} | group,
    )
    return {
        "model": "neonoe",
        "map": {"width": side, "height": side},
        "rules": {"growth_rate": 2.3, "max_creatures": count},
        "managers": [{"name": f"m{n}", "creatures": [founders]} for n in range(managers)],
    }


def scanners(managers):
    plugin = {"name": "Scanner", "sources": {"ia_plugins/Scanner.py": SCANNER}}
    return herds(3000, managers, ia="Scanner", vision=3) | {"ias": [plugin]}


def mostly_asleep(count, awake):
    """Only ``awake`` creatures think, breed and die, so that a tick is short. The others take
    their turn, pay nothing and cannot be beaten."""
    keys = herds(count)
    sleepers = {"ia": "Sleeper", "species": "omnivore", "power": 1, "vision": 0, "movement": 0}
    sleepers["count"] = (count - awake) // 2
    groups = [{"count": awake, "mixed_ages": True}, sleepers, sleepers]
    return keys | {
        "rules": keys["rules"] | {"max_age": 1_000_000, "reproduction": "asexual"},
        "species": {"herbivore": {"attack_malus": 100}, "omnivore": {"upkeep": 0, "lifespan": 0}},
        "managers": [{"name": f"m{n}", "creatures": [group]} for n, group in enumerate(groups)],
        "ias": [{"name": "Sleeper", "sources": {"ia_plugins/Sleeper.py": SLEEPER}}],
    }


def mesa_flock():
    reach = {name: {"distance": 15} for name in ("cohesion", "alignment", "repulsion")}
    flock = {"count": 400, "view_angle": 360, "max_speed": 1, "separation": {"distance": 1}} | reach
    return {"model": "boids", "width": 150, "height": 150, "species": [flock]}


def flock(count):
    side = 12 * sqrt(count)
    return {"model": "boids", "width": side, "height": side, "species": [{"count": count}]}


def foragers(count):
    scale = sqrt(count / 100)
    return {"model": "minos", "count": count, "width": 2000 * scale, "height": 1000 * scale}


def crowd(ia="BasicIA"):
    keys = example("crowd")
    for group in (group for manager in keys["managers"] for group in manager["creatures"]):
        group["ia"] = ia
    return keys


def with_four_fields(keys):
    """Each spreads and fades on every cell. They are too mild to change who lives."""
    flowing = {"spread": 50, "fade": 1, "start": [{"amount": 20}], "sources": [{"amount": 0.2}]}
    harmless = {"kind": "poison", "lethal_dose": 1_000_000}
    kinds = {
        "scent": {},
        "poison": harmless,
        "residue": harmless | {"builds_up": True},
        "climate": {"kind": "climate", "tolerance": 1000},
    }
    species = {name: {"optimum": 20} for name in ("herbivore", "carnivore", "omnivore")}
    return keys | {"fields": {n: flowing | own for n, own in kinds.items()}, "species": species}


def opened(keys, seed=1):
    scenario = schema.read(keys | {"seed": seed}, model_named(keys["model"]).scenario)
    run = start([scenario], Library())
    run.simulation.warm_up()
    return run


def rate(keys, ticks, seed=1):
    """Agent-steps a second, as ``neonoe run`` counts them: measures and history included."""
    with opened(keys, seed) as run:
        started = perf_counter()
        for _ in range(ticks):
            run.step()
        seconds = perf_counter() - started
        return run.simulation.report(0, False)["agent_steps"] / seconds


def neighbours(keys, ticks, seed):
    with opened(keys, seed) as run:
        sky, counts = run.simulation, []
        for _ in range(ticks):
            run.step()
            counts += (
                len(sky.inspect(boid, "en").neighbours) for boid in sky.creatures["id"][::10]
            )
    return sum(counts) / len(counts)


def busy_herd(count):
    """Hunted and ill, on a map small enough for large animals."""
    keys = herds(count)
    lions = {"name": "lions", "creatures": [{"species": "carnivore", "count": count // 25}]}
    keys["managers"][0]["creatures"][0]["count"] -= count // 25
    outbreaks = [{"tick": 1, "every": 20, "infect": {"count": 10}}]
    return keys | {"managers": [*keys["managers"], lions], "disease": {}, "events": outbreaks}


def eventful(count, ia):
    """With genes, a disease, seasons and hunters, which camouflage misleads."""
    keys = busy_herd(count)
    for manager in keys["managers"]:
        manager["creatures"][0]["ia"] = ia
    coats = [
        {"name": "D", "camouflage": {"forest": 80}},
        {"name": "d", "camouflage": {"plain": 80}},
    ]
    drought = {"tick": 20, "until": 40, "every": 50, "set": {"rules.growth_rate": 1}}
    keys["events"] = [{"tick": 1, "every": 20, "infect": {"count": count // 50}}, drought]
    return keys | {"genes": {"coat": {"species": ["herbivore"], "mutation": 1, "alleles": coats}}}
