"""An IA for arenas. It kills the rivals that cannot strike back, gangs up on the others, and
wastes no turn. Whoever strikes first wins, so a fair fight is a coin toss, and it avoids those."""

from typing import Any, ClassVar

from engine.skeleton import (
    Bestiole,
    BestioleActionNotification,
    BestioleActionNotificationAttaq,
    BestioleActionNotificationEat,
    BestioleFacade,
    CombatOutcome,
    Ground,
    Specie,
    World,
)
from ia_plugins.BasicIA import BasicIA

Cell = tuple[int, int]
# Thresholds are percentages of the power needed to breed.
BOLD = 25  # from which it goes after a rival
EAGER = 104  # from which it can afford the walk to a mate
SATED = 155
BARGAIN = 1.5  # a risk is worth taking for so many times what it could lose
TOUGH = 4  # what a meat eater is worth, in herbivores: it is much harder to kill
MOUTHFUL = 0.6  # of what it can eat at once; with that much underfoot, it does not move
CALL_RANGE = {Specie.HERBIVORE: 6, Specie.CARNIVORE: 14, Specie.OMNIVORE: 14}


class FighterIA(BasicIA):
    iAConfigWindow = None  # type: ignore[assignment]
    # Those of a manager that are ready to breed: by domain and species, then by id.
    calls: ClassVar[dict[tuple[str | None, Specie], dict[int, tuple[int, Cell]]]] = {}

    def initIA(self, b: BestioleFacade, config: list[Any] | None = None) -> None:
        """BasicIA's part neither flees nor hunts: it would do both with its own side."""
        hunting = -1 if b.getSpecie() == Specie.CARNIVORE else 0
        super().initIA(b, [170, 0, hunting, -1, 15, False])

    def computeAction(self, world: World) -> BestioleActionNotification | None:
        me = self.bestiole
        rivals = [b for b in world.getBestioles() if b.getIDClient() != me.getIDClient()]
        deadly = {cell_of(rival) for rival in rivals if self.would_lose_to(rival, world)}
        action = self.fight(world, rivals, deadly) or self.court(world) or self.graze(world)
        if not action and deadly and (food := world.bestFood()) and cell_of(food) in deadly:
            return self.wander(world, "FLEEING")
        return action or super().computeAction(world)

    def fight(
        self, world: World, rivals: list[Bestiole], deadly: set[Cell]
    ) -> BestioleActionNotification | None:
        me = self.bestiole
        beaten = [rival for rival in rivals if me.combatOutcome(rival) == CombatOutcome.WIN]
        if here := [rival for rival in beaten if me.distanceTo(rival) == 0]:
            self.state = "ATTACKING"
            victim = max(here, key=worth)
            return BestioleActionNotificationAttaq(me.getBestioleID(), victim.getBestioleID())
        if cell_of(me) in deadly:
            self.state = "FLEEING"
            return me.moveAwayFrom(me)
        is_courting = me.isReadyToBreed() and world.nearestMate()
        if not beaten or is_courting or me.getPower() * self.percent < BOLD:
            return None
        if eats_meat(me) and not any(map(eats_meat, beaten)) and (meal := self.graze(world)):
            return meal  # or its kills would feed the other side
        allies = [b for b in world.getBestioles() if b.getIDClient() == me.getIDClient()]
        targets = []
        for rival in beaten:
            if can_pounce(me, rival) and self.will_stay(rival, world):
                pack = 1 + sum(can_pounce(a, rival) and is_match(a, rival) for a in allies)
                if cell_of(rival) not in deadly or worth(rival) * pack > BARGAIN * worth(me):
                    # Allies rank them alike, and so pick the same one.
                    targets.append((eats_meat(rival), pack, rival.getPower(), rival))
        if not targets:
            return None
        self.state = "HUNTING"
        best = max(target[:-1] for target in targets)
        prey = world.nearest(target[-1] for target in targets if target[:-1] == best)
        return me.moveToward(prey) if prey else None

    def court(self, world: World) -> BestioleActionNotification | None:
        """Mates call to each other from out of sight, and meet halfway."""
        me, tick = self.bestiole, world.getTick()
        if not me.isReadyToBreed():
            return None
        key, own = (world.getDomainID(), me.getSpecie()), me.getBestioleID()
        calls = FighterIA.calls.setdefault(key, {})
        calls.pop(own, None)
        while calls and next(iter(calls.values()))[0] < tick - 1:  # the oldest come first
            del calls[next(iter(calls))]
        places = [cell for _, cell in calls.values()][-40:]  # a crowd must fit the work budget
        calls[own] = tick, cell_of(me)
        if not places or me.getPower() * self.percent < EAGER:
            return None
        x, y = min(places, key=lambda place: (me.distanceTo(place), self.random.random()))
        if not 1 < (distance := me.distanceTo(x, y)) <= CALL_RANGE[me.getSpecie()]:
            return None
        if distance <= 3:
            x, y = x + int((me.getPosX() - x) / 2), y + int((me.getPosY() - y) / 2)
        self.state = "COURTING"
        return me.moveToward(x, y)

    def graze(self, world: World) -> BestioleActionNotification | None:
        """BasicIA walks to the richest cell, though it could not eat more there than here."""
        me, centre = self.bestiole, self.bestiole.getVisionCapacity()
        if me.getPower() * self.percent >= SATED or me.hasLastActionFailed():
            return None
        meat = eats_meat(me) and world.getNonNaturalFoodSizeAt(centre, centre)
        mouthful = MOUTHFUL * me.getFoodEatCapacity()
        if not (meat or 0 < mouthful <= world.getVegetableFoodSizeAt(centre, centre)):
            return None
        self.state = "EATING"
        return BestioleActionNotificationEat(me.getBestioleID())

    def will_stay(self, rival: Bestiole, world: World) -> bool:
        """One that has a meal underfoot will still be there when the pounce lands."""
        x, y = self.in_view(rival)
        if eats_meat(rival) and world.getNonNaturalFoodSizeAt(x, y):
            return True
        food = world.getVegetableFoodSizeAt
        around = food(x + 1, y), food(x - 1, y), food(x, y + 1), food(x, y - 1)
        return 2 * food(x, y) > max(4, *around)

    def would_lose_to(self, rival: Bestiole, world: World) -> bool:
        """If it were attacked on that rival's cell."""
        me, ground = self.bestiole, world.getGroundAt(*self.in_view(rival))
        cover = ground.getDefenceBonus() if ground else 0
        lead = 100 + world.getRules().getCombatBlur()
        return attack_of(rival) * 100 * 100 > defence_of(me) * (100 + cover) * lead

    def in_view(self, other: Bestiole) -> Cell:
        me, centre = self.bestiole, self.bestiole.getVisionCapacity()
        return centre + other.getPosX() - me.getPosX(), centre + other.getPosY() - me.getPosY()


def can_pounce(hunter: Bestiole, rival: Bestiole) -> bool:
    distance = max(abs(hunter.getPosX() - rival.getPosX()), abs(hunter.getPosY() - rival.getPosY()))
    return distance <= min(hunter.getVisionCapacity(), hunter.getMovementCapacity())


def is_match(ally: Bestiole, rival: Bestiole) -> bool:
    return attack_of(ally) > 1.2 * defence_of(rival)


def attack_of(creature: Bestiole) -> int:
    return creature.getPower() * (100 - creature.getAttaqMalus())


def defence_of(creature: Bestiole) -> int:
    return creature.getPower() * (100 - creature.getDefenceMalus())


def eats_meat(creature: Bestiole) -> bool:
    return creature.getSpecie() != Specie.HERBIVORE


def worth(creature: Bestiole) -> int:
    return creature.getPower() * (TOUGH if eats_meat(creature) else 1)


def cell_of(thing: Bestiole | Ground) -> Cell:
    return thing.getPosX(), thing.getPosY()
