"""BasicIA with a memory of the map: it goes back to places that were better than this one."""

from dataclasses import dataclass, replace
from typing import Any, Self

from engine.skeleton import (
    BestioleActionNotification,
    BestioleFacade,
    IAMutation,
    MutationSystem,
    World,
)
from ia_plugins.BasicIA import DEFAULTS, BasicIA

MEMORY_VARIABLES = (
    ("regrowth", 0, 500),  # the vegetation that it expects to grow in 100 ticks of absence
    ("thrift", 0, 400),  # the percentage of a journey's cost that counts against a place
)
MEMORY_DEFAULTS = (100, 200, 48)  # the MEMORY_VARIABLES, then how many places it can hold
MAX_PLACES = 256
DISTRICT = 5  # cells a side; it remembers one place in each
PONDERING = 8  # ticks between two searches of the memory, which cost more than the rest
WORTH_LEAVING = 2  # times the food in sight


@dataclass
class Place:
    x: int = 0
    y: int = 0
    food: int = 0  # for each of those who were there to share it
    fertile: bool = False
    seen_at: int = 0
    claimed_until: int = 0

    def exists(self, world: World) -> bool:
        """The map may have been made smaller since."""
        rules = world.getRules()
        return self.x < rules.getMapWidth() and self.y < rules.getMapHeight()


Atlas = dict[tuple[int, int], Place]  # by district, the one seen longest ago first


class MemoryIA(BasicIA):
    iAConfigWindow = "MemoryIAConfig"

    def initIA(self, b: BestioleFacade, config: list[Any] | None = None) -> None:
        """``config`` is BasicIA's, then as MEMORY_DEFAULTS. With 0 places, this is BasicIA."""
        super().initIA(b, config)
        given = (config or [])[len(DEFAULTS) :]
        self.regrowth, self.thrift, places = [*given, *MEMORY_DEFAULTS[len(given) :]][:3]
        self.places = min(places, MAX_PLACES)
        self.seen: Atlas = {}
        self.goal: Place | None = None
        self.next_thought = 0

    def addToMutationSystem(self, mutSys: MutationSystem) -> None:
        super().addToMutationSystem(mutSys)
        if self.evolves:
            for name, low, high in MEMORY_VARIABLES:
                mutSys.add(IAMutation(name, low, high, self.getMessage("Variable." + name)))

    def copy(self, bestioleIA: Self) -> None:
        super().copy(bestioleIA)
        self.learn(bestioleIA.seen)

    def doIACross(self, cb1: Self, cb2: Self) -> None:
        super().doIACross(cb1, cb2)
        self.learn(cb1.seen | cb2.seen)

    def learn(self, atlas: Atlas) -> None:
        """A child starts with its parents' map, or it would know nothing but its birthplace."""
        newest = sorted(atlas.items(), key=lambda item: -item[1].seen_at)[: self.places]
        self.seen = {district: replace(place) for district, place in reversed(newest)}

    def computeAction(self, world: World) -> BestioleActionNotification | None:
        action = super().computeAction(world)
        if self.places <= 0:
            return action
        me, atlas, tick = self.bestiole, self.atlas(world), world.getTick()
        in_sight = self.survey(world, atlas)
        hungry = me.getPower() * self.percent < self.satiety
        if not hungry or self.state not in ("WANDERING", "FORAGING", "EATING"):
            self.goal = None
            return action
        goal = self.goal
        feast = in_sight > me.getPower() // 4
        if goal and (feast or me.distanceTo(goal.x, goal.y) <= 1 or not goal.exists(world)):
            goal = None
        if goal is None and tick >= self.next_thought:
            self.next_thought = tick + PONDERING
            goal = self.recall(world, atlas, in_sight * WORTH_LEAVING)
        self.goal = goal
        if goal is None:
            return action
        self.state = "TRAVELLING"
        return me.moveToward(goal.x, goal.y)

    def atlas(self, world: World) -> Atlas:
        return self.seen

    def survey(self, world: World, atlas: Atlas) -> int:
        """Note the best food in sight, or else prey. Returns its share of it."""
        me = self.bestiole
        x, y, amount = me.getPosX(), me.getPosY(), 0
        # Only write off what is seen to be gone: the rest of the district may be out of sight.
        old = atlas.get((x // DISTRICT, y // DISTRICT))
        if old and me.distanceTo(old.x, old.y) <= me.getVisionCapacity():
            old.food, old.seen_at = 0, world.getTick()
        if food := world.bestFood():
            x, y = food.getPosX(), food.getPosY()
            amount += food.getVegetationFoodSize() if me.getFoodEatCapacity() else 0
            amount += food.getNonNaturalFoodSize() if me.getCorpseEatCapacity() else 0
        elif me.getPower() * self.percent < self.hunting and (prey := self.choose_prey(world)):
            x, y, amount = prey.getPosX(), prey.getPosY(), prey.getPower()
        else:
            return 0
        district = x // DISTRICT, y // DISTRICT
        place = atlas.pop(district) if district in atlas else Place()
        atlas[district] = place
        place.x, place.y, place.seen_at = x, y, world.getTick()
        place.fertile = bool(food and me.getFoodEatCapacity() and food.isVegetationFood())
        place.food = amount // (1 + world.countBestioles(me.getSpecie()))
        if len(atlas) > self.places:
            del atlas[next(iter(atlas))]
        return place.food

    def recall(self, world: World, atlas: Atlas, to_beat: float) -> Place | None:
        """The most appealing place out of sight that it has the power to reach."""
        me, tick, best = self.bestiole, world.getTick(), None
        vision, movement = me.getVisionCapacity(), me.getMovementCapacity()
        if not movement:
            return None
        upkeep = world.getRules().getUpkeep(me.getSpeciesName(), vision, movement)
        toll = 1.5 + upkeep / movement  # per cell: a step costs 1, or 2 on a diagonal
        reach = me.getPower() / toll
        for place in atlas.values():
            age = tick - place.seen_at
            # Plants grow back, while corpses rot and prey moves on.
            hope = place.food + (age * self.regrowth / 100 if place.fertile else -age)
            if hope > to_beat and place.claimed_until <= tick:
                distance = me.distanceTo(place.x, place.y)
                appeal = hope - distance * toll * self.thrift / 100
                if appeal > to_beat and vision < distance < reach and place.exists(world):
                    best, to_beat = place, appeal
        return best
