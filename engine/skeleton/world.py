"""The square of the world that a creature sees."""

from collections.abc import Iterable
from math import inf
from operator import index
from typing import Any, Self, TypeVar

from engine.port import layout
from engine.port.layout import (
    BEST_FOOD,
    BODY,
    BODY_ROW,
    HINT_ROW,
    ID,
    MANAGER,
    MATE,
    NEAREST_FOOD,
    OWN_ROW,
    PREY,
    THREAT,
    VISION,
    X,
    Y,
)
from engine.port.lots import LOTS, MIRRORS, TIES, lot, remoteness
from engine.skeleton.bestiole import Bestiole, BestioleList
from engine.skeleton.enums import Specie
from engine.skeleton.ground import CORPSE_NAME, Ground
from engine.skeleton.rules import Rules
from engine.skeleton.scene import Scene, runs
from engine.skeleton.services import meter, spend
from engine.skeleton.value import Value
from engine.skeleton.ways import Place, Ways, position_of

_NOBODY = BestioleList(())
_BODY_SIZE = BODY.size
_unpack_body = BODY.unpack_from
_blank = object.__new__  # filling in the slots costs half as much as calling __init__

Thing = TypeVar("Thing", bound=Bestiole | Ground | tuple[int, int])


class World(Value):
    """Coordinates run from 0 to 2 × vision, with the creature at the centre.

    A view is read-only, and one kept for later goes on showing what it showed.
    """

    __slots__ = ("__weakref__", "_columns_", "_hints_at_", "_own_", "_rows_", "_scene_")

    def __init__(self, scene: Scene, own: tuple[int, ...], hints_at: int) -> None:
        if type(scene) is not Scene:  # saving would run the stand-in's code
            raise TypeError("a World cannot be built: computeAction receives one")
        self._scene_ = scene
        self._own_ = own
        self._hints_at_ = hints_at
        self._rows_: list[int] | None = None  # as Scene.window gives them, once they are needed

    def getWidth(self) -> int:
        return 2 * self._own_[VISION] + 1

    def getHeight(self) -> int:
        return 2 * self._own_[VISION] + 1

    def getTick(self) -> int:
        return self._scene_.tick

    def getRules(self) -> Rules:
        return self._scene_.rules

    def getDomainID(self) -> str | None:
        """The domain's address, or None in an arena."""
        return self._scene_.rules._info_.domain

    def cellCoordsOK(self, x: int, y: int) -> bool:
        # As _cell_ does: a scan calls this for every cell, and a second call would double its cost.
        try:
            return (self._rows_ or self._open_())[y] + self._columns_[x] >= 0 <= x and y >= 0
        except (IndexError, TypeError):
            return self._cell_(x, y) >= 0

    def getGroundAt(self, x: int, y: int) -> Ground | None:
        x, y = index(x), index(y)
        if (cell := self._cell_(x, y)) < 0:
            return None
        scene, own = self._scene_, self._own_
        x, y = own[X] + x - own[VISION], own[Y] + y - own[VISION]
        return Ground(
            scene.rules, x, y, scene.terrain[cell], scene.vegetation[cell], scene.corpse[cell]
        )

    def getVegetableFoodSizeAt(self, x: int, y: int) -> int:
        try:  # as _cell_ does
            cell = (self._rows_ or self._open_())[y] + self._columns_[x]
            return self._scene_.vegetation[cell] if cell >= 0 <= x and y >= 0 else 0
        except (IndexError, TypeError):
            return self._scene_.vegetation[self._cell_(x, y)]

    def getVegetableFoodNameAt(self, x: int, y: int) -> str | None:
        ground = self.getGroundAt(x, y)
        return ground.getVegetationFoodName() if ground else None

    def getNonNaturalFoodSizeAt(self, x: int, y: int) -> int:
        return self._scene_.corpse[self._cell_(x, y)]

    def getNonNaturalFoodNameAt(self, x: int, y: int) -> str | None:
        return CORPSE_NAME if self.getNonNaturalFoodSizeAt(x, y) else None

    def getBestioleListAt(self, x: int, y: int) -> BestioleList:
        """Everyone on a cell, oneself included."""
        cell, first_body = self._cell_(x, y), self._scene_.first_body
        if cell < 0 or first_body[cell] == first_body[cell + 1]:
            return _NOBODY
        return BestioleList(tuple(self._bodies_(cell, cell + 1)))

    def getBestioles(self) -> BestioleList:
        """Everyone else in sight, row by row."""
        rows, me = self._rows_ or self._open_(), self._own_[ID]
        return BestioleList(
            tuple(
                body
                for start, stop in runs(rows, self._columns_)
                for body in self._bodies_(start, stop)
                if body._row_[ID] != me
            )
        )

    def countBestioles(self, specie: Specie) -> int:
        """How many others of a species are in sight."""
        return self._scene_.hints[self._hints_at_ + layout.COUNT_BY_SPECIES + _code(specie)]

    def canReach(self, target: Place, y: int | None = None) -> bool:
        """Whether a straight move, however long, could get to a creature, a ground or map
        coordinates. On a map with barriers, what is out of sight cannot be known to be."""
        (x, y), own = position_of(target, y), self._own_
        return Ways(self._scene_, own, self._hints_at_).can_reach(x - own[X], y - own[Y])

    def nearestFood(self) -> Ground | None:
        """The nearest cell, one's own included, that holds food for one's species."""
        return self._food_(NEAREST_FOOD)

    def bestFood(self) -> Ground | None:
        """The cell that offers the most power for the distance."""
        return self._food_(BEST_FOOD)

    def nearestPrey(self, specie: Specie | None = None) -> Bestiole | None:
        """The nearest creature that one would beat, leaving out one's manager's own species."""
        return self._creature_(PREY if specie is None else layout.PREY_BY_SPECIES + _code(specie))

    def nearestThreat(self) -> Bestiole | None:
        """The nearest meat eater that would win here, leaving out one's manager's own species."""
        return self._creature_(THREAT)

    def nearestMate(self) -> Bestiole | None:
        """The nearest creature of one's manager and species that is ready to breed."""
        return self._creature_(MATE)

    def nearestRival(self) -> Bestiole | None:
        """The nearest creature of another manager, whatever its species and whoever would win."""
        manager = self._own_[MANAGER]
        return self.nearest(b for b in self.getBestioles() if b._row_[MANAGER] != manager)

    def nearest(self, things: Iterable[Thing]) -> Thing | None:
        """The nearest of these creatures, grounds or map coordinates. Lots break ties, and what a
        barrier hides is left out."""
        scene, own = self._scene_, self._own_
        mirror = lot(scene.salt, own[ID], scene.tick, TIES) % MIRRORS
        has_barriers = scene.rules._info_.has_barriers
        nearest, least = None, inf
        for thing in things:
            spend(1)
            x, y = position_of(thing, None)
            rank = remoteness(x - own[X], y - own[Y], mirror)
            if rank < least and (not has_barriers or self.canReach(x, y)):
                nearest, least = thing, rank
        return nearest

    def drawLot(self, purpose: int = 0, tick: int | None = None) -> float:
        """A number from 0 to just below 1. It follows from the world's seed, this creature, the
        purpose and the tick, so asking again gives the same."""
        scene = self._scene_
        tick = scene.tick if tick is None else index(tick)
        return lot(scene.salt, self._own_[ID], tick, index(purpose)) / LOTS

    def _open_(self) -> list[int]:
        self._rows_, self._columns_ = self._scene_.window(self._own_, self._hints_at_)
        return self._rows_

    def _cell_(self, x: int, y: int) -> int:
        """An index into the scene's cells; -1, the blank cell, for one that is not seen."""
        try:
            cell = (self._rows_ or self._open_())[y] + self._columns_[x]
            return cell if cell >= 0 <= x and y >= 0 else -1
        except IndexError:
            return -1
        except TypeError:
            return self._cell_(index(x), index(y))  # with a clearer message

    def _food_(self, hint: int) -> Ground | None:
        scene, own, at = self._scene_, self._own_, self._hints_at_
        place = scene.hints[at + hint]
        if place < 0:
            return None
        vision, ground = own[VISION], _blank(Ground)
        side, left, top = 2 * vision + 1, own[X] - vision, own[Y] - vision
        ground._x_ = x = left + place % side
        ground._y_ = y = top + place // side
        # As _cell_ does, without opening the whole window.
        cell = scene.row_starts[scene.hints[at] + (y - top if top > 0 else y)]
        cell += x - left if left > 0 else x
        ground._rules_, ground._terrain_ = scene.rules, scene.terrain[cell]
        ground._vegetation_, ground._corpse_ = scene.vegetation[cell], scene.corpse[cell]
        return ground

    def _creature_(self, hint: int) -> Bestiole | None:
        scene = self._scene_
        body = scene.hints[self._hints_at_ + hint]
        if body < 0:
            return None
        seen = _blank(Bestiole)
        seen._rules_, seen._row_ = scene.rules, _unpack_body(scene.bodies, body * _BODY_SIZE)
        return seen

    def _bodies_(self, start: int, stop: int) -> list[Bestiole]:
        scene, found = self._scene_, []
        for body in range(scene.first_body[start], scene.first_body[stop]):
            found.append(seen := _blank(Bestiole))
            seen._rules_, seen._row_ = scene.rules, _unpack_body(scene.bodies, body * _BODY_SIZE)
        meter.left -= 1 + len(found)
        return found

    def _detach_(self) -> None:
        """Let go of the batch, so that a remembered view costs only its own cells."""
        kept = self._from_state_(*self._state_())
        self._scene_, self._hints_at_, self._rows_ = kept._scene_, 0, None

    def _state_(self) -> tuple[Any, ...]:
        scene = self._scene_
        tables = scene.crop(self._own_, self._hints_at_)
        layouts = OWN_ROW.header, HINT_ROW.header, BODY_ROW.header
        return scene.rules, scene.tick, scene.salt, self._own_, *tables, *layouts

    @classmethod
    def _from_state_(cls, *state: Any) -> Self:
        rules, tick, salt, own, hints, *cells, bodies, of_own, of_hints, of_bodies = state
        tables = (
            HINT_ROW.load_packed(of_hints, hints),
            *cells,
            BODY_ROW.load_packed(of_bodies, bodies),
        )
        return cls(Scene(rules, tick, salt, *tables), OWN_ROW.load(of_own, own), 0)

    def __repr__(self) -> str:
        return f"<World around ({self._own_[X]}, {self._own_[Y]}) at tick {self.getTick()}>"


def _code(specie: Specie) -> int:
    if type(specie) is not Specie:
        raise TypeError(f"expected a Specie, not {specie!r}")
    return specie._value_
