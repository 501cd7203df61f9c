"""A creature's view, in the form that the shared senses, behaviours and step rule read.

It has the attributes of ``engine.port.situation.Situation``, each worked out when first needed.
"""

from collections import namedtuple
from collections.abc import Sequence
from functools import cached_property
from math import inf
from types import SimpleNamespace
from typing import Any

from engine.port import layout
from engine.port.combat import attack_strength, beats, defence_strength
from engine.port.diets import is_dangerous, would_hunt
from engine.port.layout import BODY, BODY_ROW, OWN_ROW, VISION, X, Y
from engine.port.lines import TerrainMap, can_join
from engine.port.lots import mirror_of, remoteness
from engine.port.messages import WorldInfo
from engine.port.situation import NOTHING, spot_at
from engine.port.steps import Step, is_on_map, safe_step
from engine.skeleton.batch import Batch, runs
from engine.skeleton.services import meter

_Own: Any = namedtuple("_Own", OWN_ROW.names, rename=True)  # type: ignore[misc]
_Seen: Any = namedtuple("_Seen", BODY_ROW.names)  # type: ignore[misc]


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


class _Bodies:
    def __init__(self, packed: bytes) -> None:
        self._packed = packed

    def __getitem__(self, body: int) -> Any:
        return _Seen._make(BODY.unpack_from(self._packed, body * BODY.size))


def _beats(world: WorldInfo, attacker: Any, target: Any) -> bool:
    attack = attack_strength(attacker.power, world.species[attacker.species].attack_malus)
    malus = world.species[target.species].defence_malus
    return beats(attack, defence_strength(target.power, malus, target.cover), world.combat_blur)


class ViewSituation:
    """Stands for a ``Situation`` in an IA's process, and reads it from the team's percepts."""

    def __init__(self, batch: Batch, own: tuple[int, ...], hints_at: int) -> None:
        self.own, self._batch, self._hints_at = own, batch, hints_at
        world = batch.rules._info_
        self.me: Any = _Own._make(own)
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
        walker = self.species.barriers, self.species.effort
        return TerrainMap(world.width, world.height, terrain, world.terrains, highest_cost, *walker)

    @cached_property
    def layers(self) -> SimpleNamespace:
        layers = self._batch.layers
        cells = {name: _Cells(layers[name], self) for name in layers}
        return SimpleNamespace(**{"plant": _NoPlants()} | cells)

    @cached_property
    def found(self) -> SimpleNamespace:
        """The host has made every search already, and sent the answers as hints."""
        hints = self._batch.hints[self._hints_at : self._hints_at + layout.HINT_COLUMNS]
        return SimpleNamespace(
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
        world, me, first_body = self._batch.rules._info_, self.me, self._batch.first_body
        mirror = mirror_of(me.id, self.tick, self.salt)
        prey, threats = [(inf, NOTHING)], [(inf, NOTHING)]
        for start, stop in runs(*self.window):
            for body in range(first_body[start], first_body[stop]):
                meter.left -= 1
                other = self.bodies[body]
                is_kin = (other.species, other.manager) == (me.species, me.manager)
                if other.species == species and not is_kin and self.can_reach(other.x, other.y):
                    ranked = remoteness(other.x - me.x, other.y - me.y, mirror), body
                    if would_hunt(self.species, species, _beats(world, me, other)):
                        prey.append(ranked)
                    if is_dangerous(world.species[species], me.species, _beats(world, other, me)):
                        threats.append(ranked)
        aimed.found.prey, aimed.found.threat = min(prey)[1], min(threats)[1]
        return aimed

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
