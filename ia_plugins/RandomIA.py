"""The baseline that any IA should beat."""

from engine.skeleton import (
    BestioleActionNotification,
    BestioleActionNotificationAttaq,
    BestioleActionNotificationEat,
    BestioleActionNotificationMove,
    BestioleIA,
    World,
)


class RandomIA(BestioleIA):
    state = "RESTING"

    def computeAction(self, world: World) -> BestioleActionNotification | None:
        me = self.bestiole
        self.state = self.random.choice(("MOVING", "MOVING", "EATING", "EATING", "ATTACKING"))
        if self.state == "EATING":
            return BestioleActionNotificationEat(me.getBestioleID())
        if self.state == "MOVING":
            reach = me.getMovementCapacity()
            dx, dy = self.random.randint(-reach, reach), self.random.randint(-reach, reach)
            return BestioleActionNotificationMove(me.getBestioleID(), dx, dy)
        centre = me.getVisionCapacity()
        others = [b for b in world.getBestioleListAt(centre, centre) if not me.sameBestiole(b)]
        if not others:
            self.state = "RESTING"
            return None
        target = self.random.choice(others)
        return BestioleActionNotificationAttaq(me.getBestioleID(), target.getBestioleID())

    def toString(self) -> str:
        return self.getMessage(self.state)
