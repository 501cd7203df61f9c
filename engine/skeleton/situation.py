"""A creature's view, in the form that the shared senses, behaviours and step rule read.

It has the attributes of ``engine.port.situation.Situation``, each worked out when first needed.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import inf
from types import SimpleNamespace
from typing import Any

from engine.port import layout
from engine.port.bodies import UNSET, effort_of, own_diet
from engine.port.combat import attack_strength, beats, defence_strength
from engine.port.diets import is_dangerous, would_hunt
from engine.port.fields import layer_name
from engine.port.kinds import acquainted, can_catch, compared, is_kin
from engine.port.layout import BODY, VISION, X, Y
from engine.port.lines import TerrainMap, can_join
from engine.port.lots import mirror_of, remoteness
from engine.port.messages import WorldInfo
from engine.port.sexes import NO_SEX
from engine.port.situation import NOTHING, USUAL_AMOUNT, spot_at
from engine.port.steps import Step, is_on_map, safe_step
from engine.skeleton.batch import Batch, runs
from engine.skeleton.builds import own_body, seen_body
from engine.skeleton.services import meter


class _Cells:
    """One of a batch's tables of cells, read by map coordinates. Each reading is charged."""

    def __init__(self, values: Sequence[int], now: "ViewSituation") -> None:
        self._values = values
        self._rows, self._columns = now.window
        self._left, self._top = now.own[X] - now.own[VISION], now.own[Y] - now.own[VISION]

    def __getitem__(self, place: tuple[int, int]) -> int:
        y, x = place
        meter.left -= 1
        return self._values[self._rows[y - self._top] + self._columns[x - self._left]]


class _NoPlants:
    def __getitem__(self, place: tuple[int, int]) -> int:
        return 0


class _Fields:
    """The tables of the fields, read by a field's number and map coordinates."""

    def __init__(self, tables: list[_Cells]) -> None:
        self._tables = tables

    def __getitem__(self, place: tuple[int, int, int]) -> int:
        return self._tables[place[0]][place[1:]]


class _Bodies:
    def __init__(self, packed: bytes) -> None:
        self._packed = packed

    def __getitem__(self, body: int) -> Any:
        return seen_body(BODY.unpack_from(self._packed, body * BODY.size))


class _Found(SimpleNamespace):
    """The searches' answers. The host sends no neighbour, which is looked for if it is asked."""

    def __getattr__(self, name: str) -> Any:
        if name in ("neighbour", "size", "likeness"):
            self.neighbour, self.size, self.likeness = self.find_neighbour()
        elif name in ("relatedness", "sex", "fullness"):
            self.relatedness, self.sex, self.fullness = self.size_up(self.neighbour)
        else:
            raise AttributeError(name)
        return getattr(self, name)


def strengths(world: WorldInfo, attacker: Any, target: Any) -> tuple[int, int]:
    """Returns that of an attack, and that of the defence against it."""
    attack = attack_strength(attacker, world.species[attacker.species])
    return attack, defence_strength(target, world.species[target.species], target.cover)


def is_prey_of(world: WorldInfo, hunter: Any, other: Any) -> bool:
    species = world.species[hunter.species]
    would_win = beats(*strengths(world, hunter, other), world.combat_blur)
    if own_diet(hunter, species) != UNSET:
        return can_catch(hunter, species, other, would_win)
    return not is_kin(hunter, other, species) and would_hunt(species, other.species, would_win)


def _is_threat_to(world: WorldInfo, other: Any, me: Any) -> bool:
    species = world.species[other.species]
    if own_diet(other, species) != UNSET:
        return is_prey_of(world, other, me)
    would_win = beats(*strengths(world, other, me), world.combat_blur)
    return not is_kin(other, me, species) and is_dangerous(species, me.species, would_win)


class ViewSituation:
    """Stands for a ``Situation`` in an IA's process, and reads it from the team's percepts."""

    def __init__(self, batch: Batch, own: tuple[int, ...], hints_at: int) -> None:
        self.own, self._batch, self._hints_at = own, batch, hints_at
        world = batch.rules._info_
        self.me: Any = own_body(own)
        self.species = world.species[own[layout.SPECIES]]
        self.bodies = _Bodies(batch.bodies)
        self.tick, self.salt = batch.tick, batch.salt
        self.breeds = world.reproduction != "none"
        self.is_domain = world.domain is not None
        self.purpose = 0

    @cached_property
    def window(self) -> tuple[list[int], list[int]]:
        return self._batch.window(self.own, self._hints_at)

    @cached_property
    def land(self) -> TerrainMap:
        world, terrain = self._batch.rules._info_, _Cells(self._batch.terrain, self)
        highest_cost = max(each.move_cost for each in world.terrains)
        walker = self.species.barriers, effort_of(self.me, self.species)
        return TerrainMap(world.width, world.height, terrain, world.terrains, highest_cost, *walker)

    @cached_property
    def layers(self) -> SimpleNamespace:
        layers = self._batch.layers
        cells = {name: _Cells(layers[name], self) for name in layers}
        fields = [cells[layer_name(each.name)] for each in self._batch.rules._info_.fields]
        return SimpleNamespace(**{"plant": _NoPlants(), "fields": _Fields(fields)} | cells)

    @cached_property
    def found(self) -> SimpleNamespace:
        """The host has made every search already, and sent the answers as hints."""
        hints = self._batch.hints[self._hints_at : self._hints_at + layout.HINT_COLUMNS]
        return _Found(
            find_neighbour=self._find_neighbour,
            size_up=self._size_up,
            nearest_food=self._spot(hints[layout.NEAREST_FOOD]),
            best_food=self._spot(hints[layout.BEST_FOOD]),
            threat=hints[layout.THREAT],
            prey=hints[layout.CHOSEN_PREY],
            mate=hints[layout.MATE],
            kin=hints[layout.KIN],
            kin_count=hints[layout.KIN_COUNT],
        )

    def can_reach(self, x: int, y: int) -> bool:
        """Tells whether a straight move could get there. Out of sight, a barrier may stand."""
        me, land = self.me, self.land
        if not is_on_map(land, x, y):
            return False
        if land.barriers and max(abs(x - me.x), abs(y - me.y)) > me.vision:
            return False
        return can_join(land, me.x, me.y, x, y)

    def aimed_at(self, species: int) -> "ViewSituation":
        """Returns this situation with only that species for prey and for a threat."""
        aimed = ViewSituation(self._batch, self.own, self._hints_at)
        world, me = self._batch.rules._info_, self.me
        prey, threats = [(inf, NOTHING)], [(inf, NOTHING)]
        for ranked, other in self._others():
            if (
                other.species == species
                and not other.is_hidden
                and self.can_reach(other.x, other.y)
            ):
                if is_prey_of(world, me, other):
                    prey.append(ranked)
                if _is_threat_to(world, other, me):
                    threats.append(ranked)
        aimed.found.prey, aimed.found.threat = min(prey)[1], min(threats)[1]
        return aimed

    def _others(self) -> Iterator[tuple[tuple[float, int], Any]]:
        """Yields the other bodies in sight, each after its rank and its number."""
        me, first_body = self.me, self._batch.first_body
        mirror = mirror_of(me.id, self.tick, self.salt)
        for start, stop in runs(*self.window):
            for body in range(first_body[start], first_body[stop]):
                meter.left -= 1
                if (other := self.bodies[body]).id != me.id:
                    yield (remoteness(other.x - me.x, other.y - me.y, mirror), body), other

    def _find_neighbour(self) -> tuple[int, float, float]:
        for (_, body), other in sorted(self._others()):
            if self.can_reach(other.x, other.y):
                return body, *compared(self.me, other, self._batch.rules._info_.species)
        return NOTHING, 0, 0

    def _size_up(self, body: int) -> tuple[float, int, float]:
        if body == NOTHING:
            return 0, NO_SEX, 0
        return acquainted(self.me, self.bodies[body], self._batch.rules._info_.species)

    def about(self, field: int, away_from: int = NOTHING, amount: int = USUAL_AMOUNT) -> Any:
        """Returns this situation, ready for a question about that field or that gift."""
        self.found.field, self.found.away_from, self.found.amount = field, away_from, amount
        return self

    def safe_step(self, wanted: Step, goal: Step, sign: int) -> Step:
        """Calls the step rule, and charges for a detour: that weighs every step within reach."""
        step = safe_step(self.land, self.me, wanted, goal, sign, self.salt)
        if step != wanted:
            meter.left -= (2 * self.me.movement + 1) ** 2
        return step

    def _spot(self, cell_in_view: int) -> int:
        if cell_in_view == NOTHING:
            return NOTHING
        vision = self.own[VISION]
        y, x = divmod(cell_in_view, 2 * vision + 1)
        return spot_at(x - vision, y - vision)


class _Turn:
    """In a rough world, the view of the creature whose turn it is, for its steps to go by."""

    sight: tuple[Batch, tuple[int, ...], int] | None = None


turn = _Turn()
