"""The square of the world that a creature sees."""

from operator import index
from typing import Any, Self

from engine.port import layout
from engine.port.layout import BEST_FOOD, BODY, ID, MATE, NEAREST_FOOD, PREY, THREAT, VISION, X, Y
from engine.skeleton.bestiole import Bestiole, BestioleList
from engine.skeleton.enums import Specie
from engine.skeleton.ground import CORPSE_NAME, Ground
from engine.skeleton.rules import Rules
from engine.skeleton.scene import OFF_MAP, Scene
from engine.skeleton.services import meter
from engine.skeleton.value import Value

_NOBODY = BestioleList(())
_BODY_SIZE = BODY.size
_unpack_body = BODY.unpack_from


class World(Value):
    """Coordinates run from 0 to 2 × vision, with the creature at the centre.

    A view is read-only, and one kept for later goes on showing what it showed.
    """

    __slots__ = ("__weakref__", "_hints_at_", "_own_", "_scene_", "_window_")

    def __init__(self, scene: Scene, own: tuple[int, ...], hints_at: int) -> None:
        if type(scene) is not Scene:  # saving would run the stand-in's code
            raise TypeError("a World cannot be built: computeAction receives one")
        self._scene_ = scene
        self._own_ = own
        self._hints_at_ = hints_at
        self._window_: tuple[int, int, list[int]] | None = None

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
        return self._cell_(x, y) >= 0

    def getGroundAt(self, x: int, y: int) -> Ground | None:
        x, y = index(x), index(y)
        cell = self._cell_(x, y)
        return self._ground_(x, y, cell) if cell >= 0 else None

    def getVegetableFoodSizeAt(self, x: int, y: int) -> int:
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
        first, last, rows = self._window_ or self._open_()
        me = self._own_[ID]
        return BestioleList(
            tuple(
                body
                for row in rows
                if row != OFF_MAP
                for body in self._bodies_(row + first, row + last + 1)
                if body._row_[ID] != me
            )
        )

    def countBestioles(self, specie: Specie) -> int:
        """How many others of a species are in sight."""
        return self._scene_.hints[self._hints_at_ + layout.COUNT_BY_SPECIES + _code(specie)]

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

    def _open_(self) -> tuple[int, int, list[int]]:
        self._window_ = self._scene_.window(self._own_, self._hints_at_)
        return self._window_

    def _cell_(self, x: int, y: int) -> int:
        """An index into the scene's cells; -1, the blank cell, for one that is not seen."""
        if type(x) is not int or type(y) is not int:
            x, y = index(x), index(y)  # a subclass of int could lie to the comparisons
        first, last, rows = self._window_ or self._open_()
        if first <= x <= last and 0 <= y < len(rows) and (cell := rows[y] + x) >= 0:
            return cell
        return -1

    def _ground_(self, x: int, y: int, cell: int) -> Ground:
        scene, own = self._scene_, self._own_
        return Ground(
            scene.rules,
            own[X] + x - own[VISION],
            own[Y] + y - own[VISION],
            scene.terrain[cell],
            scene.vegetation[cell],
            scene.corpse[cell],
        )

    def _food_(self, hint: int) -> Ground | None:
        scene, own, at = self._scene_, self._own_, self._hints_at_
        place = scene.hints[at + hint]
        if place < 0:
            return None
        vision = own[VISION]
        y, x = divmod(place, 2 * vision + 1)
        # As _cell_ does, without opening the whole window.
        row = y if own[Y] >= vision else y + own[Y] - vision
        column = x if own[X] >= vision else x + own[X] - vision
        return self._ground_(x, y, scene.row_starts[scene.hints[at] + row] + column)

    def _creature_(self, hint: int) -> Bestiole | None:
        scene = self._scene_
        body = scene.hints[self._hints_at_ + hint]
        if body < 0:
            return None
        return Bestiole(scene.rules, _unpack_body(scene.bodies, body * _BODY_SIZE))

    def _bodies_(self, start: int, stop: int) -> list[Bestiole]:
        scene = self._scene_
        bodies = range(scene.first_body[start], scene.first_body[stop])
        meter.left -= 1 + len(bodies)
        return [
            Bestiole(scene.rules, _unpack_body(scene.bodies, body * _BODY_SIZE)) for body in bodies
        ]

    def _detach_(self) -> None:
        """Let go of the batch, so that a remembered view costs only its own cells."""
        kept = self._from_state_(*self._state_())
        self._scene_, self._hints_at_, self._window_ = kept._scene_, 0, None

    def _state_(self) -> tuple[Any, ...]:
        scene = self._scene_
        return self._own_, scene.rules, scene.tick, *scene.crop(self._own_, self._hints_at_)

    @classmethod
    def _from_state_(cls, *state: Any) -> Self:
        return cls(Scene(*state[1:]), state[0], 0)

    def __repr__(self) -> str:
        return f"<World around ({self._own_[X]}, {self._own_[Y]}) at tick {self.getTick()}>"


def _code(specie: Specie) -> int:
    if type(specie) is not Specie:
        raise TypeError(f"expected a Specie, not {specie!r}")
    return specie._value_
