"""IAs and shortcuts that the engine's tests share."""

import numpy as np

from engine.port.fields import UNIT, layer_name
from engine.storage.opening import start
from tests.support import advance

# Its configuration is its actions, one a tick: ["move", dx, dy], ["eat"], ["attack", id] and so on.
# ["lay", scent, amount, "eat"] also lays a scent.
PUPPET = """
from engine.skeleton import (BestioleIA, BestioleActionNotificationAttaq,
    BestioleActionNotificationEat, BestioleActionNotificationGive, BestioleActionNotificationJump,
    BestioleActionNotificationMove, BestioleActionNotificationRest)

ACTIONS = {"move": BestioleActionNotificationMove, "eat": BestioleActionNotificationEat,
           "attack": BestioleActionNotificationAttaq, "jump": BestioleActionNotificationJump,
           "give": BestioleActionNotificationGive, "stay": BestioleActionNotificationRest}

class Puppet(BestioleIA):
    def initIA(self, b, config=None):
        super().initIA(b)
        self.script = config or []

    def computeAction(self, world):
        if not self.script:
            return None
        name, *arguments = self.script.pop(0)
        if name == "move_for":
            return BestioleActionNotificationMove(*arguments)
        if name == "lay":
            scent, amount, name, *arguments = arguments
            return ACTIONS[name](self.bestiole.getBestioleID(), *arguments).withScent(scent, amount)
        if name != "rest":
            return ACTIONS[name](self.bestiole.getBestioleID(), *arguments)

    def toString(self):
        refusal = self.bestiole.getLastRefusal()
        return f"{refusal.getReason()} {refusal.getValues()}" if refusal else "accepted"
"""

# What it does depends on its own memory, its class's, its module's and on chance. Its toString
# spoils all four.
NOMAD = """
from engine.skeleton import (BestioleIA, BestioleActionNotificationEat,
    BestioleActionNotificationMove, IAMutation)

TRAIL = set()

class Nomad(BestioleIA):
    meals = 0

    def initIA(self, b, config=None):
        super().initIA(b)
        self.patience = config[0] if config else 5
        self.turns = 0
        self.last_view = None

    def computeAction(self, world):
        me, centre = self.bestiole, self.bestiole.getVisionCapacity()
        self.turns += 1
        self.last_view = world if self.turns % 7 == 0 else self.last_view
        TRAIL.add(f"{me.getPosX()},{me.getPosY()}")
        if world.getVegetableFoodSizeAt(centre, centre) > self.patience:
            Nomad.meals += 1
            return BestioleActionNotificationEat(me.getBestioleID())
        drift = Nomad.meals + self.turns + len(TRAIL) + len(next(iter(TRAIL)))
        dx, dy = drift % 3 - 1, self.random.randint(-1, 1)
        return BestioleActionNotificationMove(me.getBestioleID(), dx, dy)

    def toString(self):
        state = f"patience {self.patience} turns {self.turns}"
        self.turns += self.random.randint(1, 9)
        Nomad.meals += 1
        TRAIL.add("nowhere")
        return state

    def addToMutationSystem(self, mutSys):
        mutSys.add(IAMutation("patience", 0, 40, "Patience"))
"""

_BODY = {
    "vision": 2, "movement": 1, "upkeep": 1, "food_eat_capacity": 20, "corpse_eat_capacity": 20,
    "birth_power": 100, "body": 10, "maturity": 3, "lifespan": 40,
    "food_malus": 0, "corpse_malus": 10,
}  # fmt: skip
# A small world with births, deaths and mutations.
LIVELY = {
    "seed": 3,
    "map": {"width": 16, "height": 12, "feature_size": 5, "initial_vegetation": 50},
    "terrains": {
        "plain": {"vegetation_cap": 100, "growth": 4.5, "share": 70},
        "forest": {"vegetation_cap": 150, "growth": 3, "share": 20},
        "mountain": {"share": 10}, "desert": {"share": 0}, "marsh": {"share": 0},
    },
    "rules": {
        "reproduction": "sexual", "upkeep_rate": 1, "growth_rate": 1, "decay_rate": 1,
        "max_age": 50, "max_creatures": 80, "max_power": 1000, "birth_share": 40,
        "vision_upkeep": 0.1, "movement_upkeep": 0.1, "max_vision": 6, "max_movement": 4,
        "corpse_decay": 2,
    },
    "mutation": {"feature_rate": 30, "ia_rate": 50, "ia_step": 20, "min_vision": 1, "max_vision": 5,
                 "min_movement": 1, "max_movement": 3},
    "species": {"herbivore": _BODY, "carnivore": _BODY, "omnivore": _BODY},
}  # fmt: skip
NOMADS = (
    {"ia": "Nomad", "count": 20},
    {"ia": "Nomad", "count": 10, "species": "omnivore", "config": [9], "manager": "blue"},
)


def lively(lab, **changes):
    lab.ia("Nomad", NOMAD)
    return lab.scenario(*NOMADS, **LIVELY | changes)


def puppet(at, *script, power=100, **keys):
    return {"ia": "Puppet", "at": list(at), "power": power, "config": list(script), **keys}


def stage(lab, *groups, **keys):
    lab.ia("Puppet", PUPPET)
    return lab.start(*groups, **keys)


def column(run, *names, world=0):
    """By creature id: the value of one column, or a tuple of several."""
    rows = run.simulation.frame(world).creatures
    values = rows[names[0] if len(names) == 1 else list(names)].tolist()
    return dict(zip(rows["id"].tolist(), values, strict=True))


def land(run):
    return run.simulation.frame(0).land


def layers(run):
    return [land(run).layers[name].tolist() for name in ("terrain", "vegetation", "corpse")]


def amounts(run, field):
    """What each cell holds of a field, by [y, x]."""
    return land(run).layers[layer_name(field)] / UNIT


def cells(*indices):
    return np.array(indices, np.int32).tobytes()


def measures(run, world=0):
    names, values, _ = run.simulation.measures(world)
    return dict(zip((name.column for name in names), values.tolist(), strict=True))


def replayed_digest(run, library):
    """Where the run's scenarios and its log lead."""
    with start(run.simulation.scenarios, library) as again:
        for tick, command in run.log:
            advance(again, tick - again.simulation.tick).edit(command)
        return advance(again, run.simulation.tick - again.simulation.tick).simulation.digest()


# Keys under which bodies change, and clades come and go, within a few hundred ticks.
WILD_EVOLUTION = {
    "traits": {
        "size": {"min": 0.3, "max": 3.0, "mutation": 15, "step": 25},
        **{name: {"mutation": 8, "step": 50} for name in ("diet", "armour", "shade")},
    },
    "speciation": {"members": 3, "distance": 25},
    "plants": {"clover": {"terrains": ["plain"], "suits": 0.7}},
}

GRAZER = 'kind = "rules"\n[[rules]]\ndo = "eat"\n'


def gene(dominant=None, recessive=None, **keys):
    """The genes of a world that has one, g, with the alleles A and a."""
    alleles = [{"name": "A", **(dominant or {})}, {"name": "a", **(recessive or {})}]
    return {"g": {"alleles": alleles, **keys}}
