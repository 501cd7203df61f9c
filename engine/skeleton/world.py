"""The square of the world that a creature sees."""

from collections.abc import Iterable, Mapping
from math import inf
from operator import index
from typing import Any, Self, TypeVar

from engine.port import layout
from engine.port.behaviours import BEHAVIOURS
from engine.port.fields import STRONGEST, UNIT, extreme_in_sight, is_field_layer, layer_name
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
    SPECIES,
    THREAT,
    VISION,
    X,
    Y,
)
from engine.port.lots import LOTS, lot, mirror_of, remoteness
from engine.port.messages import Percepts
from engine.port.senses import SENSES, Sense, number_of_name, split_sense
from engine.port.situation import USUAL_AMOUNT, offset_of
from engine.port.steps import is_rough, straight_step
from engine.skeleton import actions
from engine.skeleton.batch import Batch, runs
from engine.skeleton.bestiole import Bestiole, BestioleList
from engine.skeleton.enums import Specie
from engine.skeleton.fields import field_in_question, field_number
from engine.skeleton.ground import CORPSE_NAME, Ground
from engine.skeleton.places import Place, position_of
from engine.skeleton.rules import Rules
from engine.skeleton.services import meter, spend
from engine.skeleton.situation import ViewSituation
from engine.skeleton.value import Value

_NOBODY = BestioleList(())
_BODY_SIZE = BODY.size
_unpack_body = BODY.unpack_from
_blank = object.__new__  # filling in the slots costs half as much as calling __init__

Row = TypeVar("Row")
Thing = TypeVar("Thing", bound=Bestiole | Ground | tuple[int, int])


class World(Value):
    """Coordinates run from 0 to 2 × vision, with the creature at the centre.

    A view is read-only, and one kept for later goes on showing what it showed.
    """

    __slots__ = ("__weakref__", "_batch_", "_columns_", "_hints_at_", "_now_", "_own_", "_rows_")

    def __init__(self, batch: Batch, own: tuple[int, ...], hints_at: int) -> None:
        if type(batch) is not Batch:  # saving would run the stand-in's code
            raise TypeError("a World cannot be built: computeAction receives one")
        self._batch_ = batch
        self._own_ = own
        self._hints_at_ = hints_at
        self._rows_: list[int] | None = None  # as Batch.window gives them, once they are needed
        self._now_: ViewSituation | None = None

    def getWidth(self) -> int:
        return 2 * self._own_[VISION] + 1

    def getHeight(self) -> int:
        return 2 * self._own_[VISION] + 1

    def getTick(self) -> int:
        return self._batch_.tick

    def getRules(self) -> Rules:
        return self._batch_.rules

    def getDomainID(self) -> str | None:
        """The domain's address, or None in an arena."""
        return self._batch_.rules._info_.domain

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
        batch, own = self._batch_, self._own_
        x, y = own[X] + x - own[VISION], own[Y] + y - own[VISION]
        return Ground(
            batch.rules,
            x,
            y,
            batch.terrain[cell],
            batch.vegetation[cell],
            batch.corpse[cell],
            batch.plant[cell] if batch.plant else 0,
            own[SPECIES],
        )

    def getVegetableFoodSizeAt(self, x: int, y: int) -> int:
        try:  # as _cell_ does
            cell = (self._rows_ or self._open_())[y] + self._columns_[x]
            return self._batch_.vegetation[cell] if cell >= 0 <= x and y >= 0 else 0
        except (IndexError, TypeError):
            return self._batch_.vegetation[self._cell_(x, y)]

    def getVegetableFoodNameAt(self, x: int, y: int) -> str | None:
        ground = self.getGroundAt(x, y)
        return ground.getVegetationFoodName() if ground else None

    def getNonNaturalFoodSizeAt(self, x: int, y: int) -> int:
        return self._batch_.corpse[self._cell_(x, y)]

    def getNonNaturalFoodNameAt(self, x: int, y: int) -> str | None:
        return CORPSE_NAME if self.getNonNaturalFoodSizeAt(x, y) else None

    def getFieldAt(self, name: str, x: int, y: int) -> float:
        """The amount of a field on a cell; or of a layer, such as "vegetation" or "corpse"."""
        layers, world = self._batch_.layers, self._batch_.rules._info_
        if type(name) is str and name in layers and not is_field_layer(name):
            return layers[name][self._cell_(x, y)]
        field = world.fields[field_number(world, name)]
        return layers[layer_name(field.name)][self._cell_(x, y)] / UNIT

    def strongest(self, name: str) -> Ground | None:
        """The cell within reach, one's own included, that has the most of a field."""
        now = self._situation_().about(field_number(self._batch_.rules._info_, name))
        spot, amount = extreme_in_sight(now, STRONGEST)
        (dx, dy), centre = offset_of(spot), self._own_[VISION]
        return self.getGroundAt(centre + dx, centre + dy) if amount else None

    def getBestioleListAt(self, x: int, y: int) -> BestioleList:
        """Everyone on a cell, oneself included."""
        cell, first_body = self._cell_(x, y), self._batch_.first_body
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
        return self._batch_.hints[self._hints_at_ + layout.COUNT_BY_DIET + _code(specie)]

    def canReach(self, target: Place, y: int | None = None) -> bool:
        """Whether a straight move, however long, could get to a creature, a ground or map
        coordinates. On a map with barriers, what is out of sight cannot be known to be."""
        return self._situation_().can_reach(*position_of(target, y))

    def nearestFood(self) -> Ground | None:
        """The nearest cell, one's own included, that holds food for one's species."""
        return self._food_(NEAREST_FOOD)

    def bestFood(self) -> Ground | None:
        """The cell that offers the most power for the distance."""
        return self._food_(BEST_FOOD)

    def nearestPrey(self, specie: Specie | None = None) -> Bestiole | None:
        """The nearest creature that one can catch or would beat, other than kin. Of the species
        that a diet lists, it is of the commonest in sight, unless ``specie`` is given."""
        return self._creature_(PREY if specie is None else layout.PREY_BY_DIET + _code(specie))

    def nearestThreat(self) -> Bestiole | None:
        """The nearest creature for which one is prey, other than kin."""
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
        batch, own = self._batch_, self._own_
        mirror = mirror_of(own[ID], batch.tick, batch.salt)
        has_barriers = batch.rules._info_.species[own[SPECIES]].barriers != 0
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
        batch = self._batch_
        tick = batch.tick if tick is None else index(tick)
        return lot(batch.salt, self._own_[ID], tick, index(purpose)) / LOTS

    def sense(self, name: str, purpose: int = 0, target: str | None = None) -> float:
        """What a rule sheet's sense reads, such as "age" or "smell.trail". ``purpose`` tells
        chances apart, and ``target`` keeps only that species for prey and for a threat."""
        name, field = split_sense(name) if type(name) is str else (name, "")
        sense, now = _named(SENSES, name, "sense"), self._situation_(target)
        if sense.of_field != bool(field):
            raise ValueError(f'ask for "{name}{".trail" if sense.of_field else ""}"')
        now.purpose = index(purpose)
        return sense.read(now.about(field_in_question(self.getRules()._info_, field or None)))

    def senseIs(self, name: str, value: str) -> bool:
        """Whether a sense that stands for names, such as "terrain", reads that one."""
        sense = _named(SENSES, name, "sense")
        if sense.meets is None:
            raise TypeError(f"the sense {name!r} cannot be compared with a name")
        now: Any = self._situation_()
        return sense.meets(now, self._number_(sense, value))

    def actionTo(
        self,
        name: str,
        target: str | None = None,
        awayFrom: str | None = None,
        amount: float | None = None,
    ) -> actions.BestioleActionNotification | None:
        """The action by which a rule sheet would do that, such as "flee". It is None if that is
        impossible, and for "rest". The other arguments are the rule's keys."""
        behaviour, world = _named(BEHAVIOURS, name, "behaviour"), self._batch_.rules._info_
        if behaviour.of_field and target is None:
            raise ValueError(f'name the field, as in actionTo("{name}", "trail")')
        species, field = (None, target) if behaviour.of_field else (target, None)
        fields = field_in_question(world, field), field_in_question(world, awayFrom)
        gift = USUAL_AMOUNT if amount is None else max(0, int(amount))
        now = self._situation_(species).about(*fields, gift)
        kind, a, b = behaviour.plan(now)
        me, land = now.me, now.land
        match kind:
            case layout.MOVE:
                step = straight_step(
                    me.x, me.y, a, b, me.movement, me.power, land.effort, land.width, land.height
                )
                dx, dy = now.safe_step(step, (a, b), 1) if is_rough(land) else step
                return actions.BestioleActionNotificationMove(me.id, dx, dy)
            case layout.EAT:
                return actions.BestioleActionNotificationEat(me.id)
            case layout.ATTACK:
                return actions.BestioleActionNotificationAttaq(me.id, now.bodies[a].id)
            case layout.JUMP:
                return actions.BestioleActionNotificationJump(me.id, 0, 0, a)
            case layout.GIVE:
                return actions.BestioleActionNotificationGive(me.id, now.bodies[a].id, b)
        return None

    def _situation_(self, target: str | None = None) -> ViewSituation:
        spend(1)
        if self._now_ is None or self._now_.own is not self._own_:  # a view serves many creatures
            self._now_ = ViewSituation(self._batch_, self._own_, self._hints_at_)
        if target is None:
            return self._now_
        return self._now_.aimed_at(self._number_(SENSES["species"], target))

    def _number_(self, sense: Sense, name: str) -> int:
        if type(name) is not str:
            raise TypeError(f"expected a name, not {name!r}")
        spend(1 + len(name) // 100)
        return number_of_name(sense, name, self._batch_.rules._info_)

    def _open_(self) -> list[int]:
        self._rows_, self._columns_ = self._batch_.window(self._own_, self._hints_at_)
        return self._rows_

    def _cell_(self, x: int, y: int) -> int:
        """An index into the batch's cells; -1, the blank cell, for one that is not seen."""
        try:
            cell = (self._rows_ or self._open_())[y] + self._columns_[x]
            return cell if cell >= 0 <= x and y >= 0 else -1
        except IndexError:
            return -1
        except TypeError:
            return self._cell_(index(x), index(y))  # with a clearer message

    def _food_(self, hint: int) -> Ground | None:
        batch, own, at = self._batch_, self._own_, self._hints_at_
        place = batch.hints[at + hint]
        if place < 0:
            return None
        vision, ground = own[VISION], _blank(Ground)
        side, left, top = 2 * vision + 1, own[X] - vision, own[Y] - vision
        ground._x_ = x = left + place % side
        ground._y_ = y = top + place // side
        # As _cell_ does, without opening the whole window.
        cell = batch.row_starts[batch.hints[at] + (y - top if top > 0 else y)]
        cell += x - left if left > 0 else x
        ground._rules_, ground._terrain_ = batch.rules, batch.terrain[cell]
        ground._vegetation_, ground._corpse_ = batch.vegetation[cell], batch.corpse[cell]
        ground._plant_, ground._seer_ = batch.plant[cell] if batch.plant else 0, own[SPECIES]
        return ground

    def _creature_(self, hint: int) -> Bestiole | None:
        batch = self._batch_
        body = batch.hints[self._hints_at_ + hint]
        if body < 0:
            return None
        seen = _blank(Bestiole)
        seen._rules_, seen._row_ = batch.rules, _unpack_body(batch.bodies, body * _BODY_SIZE)
        return seen

    def _bodies_(self, start: int, stop: int) -> list[Bestiole]:
        batch, found = self._batch_, []
        for body in range(batch.first_body[start], batch.first_body[stop]):
            found.append(seen := _blank(Bestiole))
            seen._rules_, seen._row_ = batch.rules, _unpack_body(batch.bodies, body * _BODY_SIZE)
        meter.left -= 1 + len(found)
        return found

    def _detach_(self) -> None:
        """Let go of the batch, so that a remembered view costs only its own cells."""
        kept = self._from_state_(*self._state_())
        self._batch_, self._hints_at_, self._rows_ = kept._batch_, 0, None
        self._now_ = None

    def _state_(self) -> tuple[Any, ...]:
        rules, seen = self._batch_.rules, self._batch_.crop(self._own_, self._hints_at_)
        layers = dict(seen.layers)
        cells = seen.terrain, layers.pop("vegetation"), layers.pop("corpse"), seen.first_body
        tables = seen.hints, seen.row_starts, *cells, seen.bodies
        headers = OWN_ROW.header, HINT_ROW.header, BODY_ROW.header
        return rules, seen.tick, seen.salt, self._own_, *tables, *headers, *layers.items()

    @classmethod
    def _from_state_(cls, *state: Any) -> Self:
        rules, tick, salt, own, hints, row_starts, terrain, vegetation, corpse, *rest = state
        first_body, bodies, of_own, of_hints, of_bodies, *other_layers = rest
        seen = Percepts(
            world=rules._info_,
            tick=tick,
            own=b"",
            hints=HINT_ROW.load_packed(of_hints, hints),
            row_starts=row_starts,
            terrain=terrain,
            layers=dict(other_layers, vegetation=vegetation, corpse=corpse),
            first_body=first_body,
            bodies=BODY_ROW.load_packed(of_bodies, bodies),
            salt=salt,
        )
        return cls(Batch(seen, rules), OWN_ROW.load(of_own, own), 0)

    def __repr__(self) -> str:
        return f"<World around ({self._own_[X]}, {self._own_[Y]}) at tick {self.getTick()}>"


def _named(table: Mapping[str, Row], name: str, what: str) -> Row:
    if type(name) is not str or name not in table:
        raise ValueError(f"there is no {what} {name!r}: choose among {', '.join(table)}")
    return table[name]


def _code(specie: Specie) -> int:
    if type(specie) is not Specie:
        raise TypeError(f"expected a Specie, not {specie!r}")
    return specie._value_
