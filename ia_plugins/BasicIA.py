"""An IA for any species. It flees, eats, hunts and looks for a mate, in that order."""

from typing import Any

from engine.skeleton import (
    Bestiole,
    BestioleActionNotification,
    BestioleActionNotificationAttaq,
    BestioleActionNotificationEat,
    BestioleActionNotificationJump,
    BestioleActionNotificationMove,
    BestioleFacade,
    BestioleIA,
    IAMutation,
    MutationSystem,
    Specie,
    World,
)

# Each variable with its bounds. Thresholds are percentages of the power needed to breed.
VARIABLES = (
    ("satiety", 50, 300),  # stops eating above it
    ("desperation", 0, 150),  # ignores threats below it
    ("hunting", 0, 300),  # hunts below it
    ("flight_distance", 0, 8),  # in cells
    ("restlessness", 0, 100),  # the chance of turning while wandering
)
DEFAULTS = (140, 40, -1, 1, 15, True)
HERBIVORE, CARNIVORE, OMNIVORE = Specie.HERBIVORE, Specie.CARNIVORE, Specie.OMNIVORE
HUNTING_BY_SPECIES = {HERBIVORE: 0, CARNIVORE: 110, OMNIVORE: 20}
FAMINE = 25  # below it, another domain is worth a try
HEADINGS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))


class BasicIA(BestioleIA):
    iAConfigWindow = "BasicIAConfig"

    def initIA(self, b: BestioleFacade, config: list[Any] | None = None) -> None:
        """``config`` lists the VARIABLES, then whether they evolve. A negative ``hunting``
        stands for the species' usual one."""
        super().initIA(b)
        settings = list(DEFAULTS)
        if config:
            settings[: len(config)] = config
        self.satiety, self.desperation, self.hunting = settings[:3]
        self.flight_distance, self.restlessness, self.evolves = settings[3:6]
        self.is_hunter = bool(b.getPreyNames())  # its diet lists other species
        if self.hunting < 0:
            self.hunting = HUNTING_BY_SPECIES[CARNIVORE if self.is_hunter else b.getSpecie()]
        self.percent = 100 / b.getBirthThreshold()
        self.heading = self.random.randrange(8)
        self.state = "RESTING"

    def addToMutationSystem(self, mutSys: MutationSystem) -> None:
        if self.evolves:
            for name, low, high in VARIABLES:
                mutSys.add(IAMutation(name, low, high, self.getMessage("Variable." + name)))

    def computeAction(self, world: World) -> BestioleActionNotification | None:
        me = self.bestiole
        fullness = me.getPower() * self.percent
        if fullness >= self.desperation:
            threat = world.nearestThreat()
            if threat and me.distanceTo(threat) <= self.flight_distance:
                self.state = "FLEEING"
                return me.moveAwayFrom(threat)
        if self.state == "EATING" and me.hasLastActionFailed():
            # Another ate first. Both would choose the same cell next, and so on for ever.
            return self.wander(world, "YIELDING")

        if fullness < FAMINE and world.getDomainID() and (jump := self.emigrate(world)):
            return jump

        food = world.bestFood() if fullness < self.satiety else None
        distance = me.distanceTo(food) if food else -1
        if food and distance == 0 and food.getNonNaturalFoodSize():
            self.state = "EATING"
            return BestioleActionNotificationEat(me.getBestioleID())
        if self.is_hunter and fullness < self.hunting and (hunt := world.actionTo("hunt")):
            self.state = "HUNTING"
            return hunt
        prey = self.choose_prey(world) if fullness < self.hunting else None
        if prey and me.distanceTo(prey) == 0:
            self.state = "ATTACKING"
            return BestioleActionNotificationAttaq(me.getBestioleID(), prey.getBestioleID())
        must_meet = fullness >= 100 and not self.is_hunter
        if must_meet and me.isReadyToBreed() and (mate := world.nearestMate()):
            self.state = "COURTING"
            return me.moveToward(mate)
        if distance == 0:
            self.state = "EATING"
            return BestioleActionNotificationEat(me.getBestioleID())
        if food and (prey is None or food.getNonNaturalFoodSize()):
            self.state = "FORAGING"
            return me.moveToward(food)
        if prey:
            self.state = "HUNTING"
            return me.moveToward(prey)
        return self.wander(world, "WANDERING")

    def emigrate(self, world: World) -> BestioleActionNotificationJump | None:
        """Now and then when little is left to eat: over the edge if it is near, or else upward."""
        me, food, rules = self.bestiole, world.bestFood(), world.getRules()
        left = food.getVegetationFoodSize() + food.getNonNaturalFoodSize() if food else 0
        if left * self.percent > 5 or world.nearestPrey() or self.random.random() > 0.1:
            return None
        self.state = "EMIGRATING"
        dx, dy = (step * me.getMovementCapacity() for step in HEADINGS[self.heading])
        x, y = me.getPosX() + dx, me.getPosY() + dy
        if 0 <= x < rules.getMapWidth() and 0 <= y < rules.getMapHeight():
            return BestioleActionNotificationJump(
                me.getBestioleID(), 0, 0, self.random.choice((-1, 1))
            )
        return BestioleActionNotificationJump(me.getBestioleID(), dx, dy, 0)

    def choose_prey(self, world: World) -> Bestiole | None:
        """Hunting whichever species is commoner in sight spares the one that has become rare."""
        if world.countBestioles(OMNIVORE) > world.countBestioles(HERBIVORE):
            return world.nearestPrey(OMNIVORE) or world.nearestPrey(HERBIVORE)
        return world.nearestPrey(HERBIVORE) or world.nearestPrey(OMNIVORE)

    def wander(self, world: World, state: str) -> BestioleActionNotificationMove:
        """Keep a heading for a while, which covers more ground than a random walk."""
        me = self.bestiole
        self.state = state
        dx, dy = HEADINGS[self.heading]
        x, y = me.getPosX() + dx, me.getPosY() + dy
        rules = world.getRules()
        on_map = 0 <= x < rules.getMapWidth() and 0 <= y < rules.getMapHeight()
        if not on_map or self.random.random() * 100.0 < self.restlessness:
            self.heading = self.random.getrandbits(3)
        return me.moveToward(x, y)

    def toString(self) -> str:
        return self.getMessage(self.state)
