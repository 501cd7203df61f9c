"""A creature's view, in the form that the shared senses, behaviours and step rule read.

It has the attributes of ``engine.port.situation.Situation``, each worked out when first needed.
"""

from collections import namedtuple
from collections.abc import Sequence
from functools import cached_property
from types import SimpleNamespace
from typing import Any

from engine.port import layout
from engine.port.layout import BODY, BODY_ROW, OWN_ROW, VISION, X, Y
from engine.port.lines import can_join
from engine.port.situation import NOTHING, spot_at
from engine.port.steps import Step, TerrainMap, is_on_map, safe_step
from engine.skeleton.batch import Batch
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


class _Walls:
    """Whether each cell in sight blocks, by its number on the map."""

    def __init__(self, terrain: _Cells, batch: Batch) -> None:
        self._terrain, self._world = terrain, batch.rules._info_

    def __getitem__(self, cell: int) -> int:
        return self._world.terrains[self._terrain[divmod(cell, self._world.width)]].blocks

    def __len__(self) -> int:
        return self._world.width * self._world.height if self._world.has_barriers else 0


class _Bodies:
    def __init__(self, packed: bytes) -> None:
        self._packed = packed

    def __getitem__(self, body: int) -> Any:
        return _Seen._make(BODY.unpack_from(self._packed, body * BODY.size))


class ViewSituation:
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
        walls = _Walls(terrain, self._batch)
        return TerrainMap(
            world.width, world.height, terrain, world.terrains, walls, highest_cost, world.is_rough
        )

    @cached_property
    def layers(self) -> SimpleNamespace:
        layers = self._batch.layers
        return SimpleNamespace(**{name: _Cells(layers[name], self) for name in layers})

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
        if len(land.walls) and max(abs(x - me.x), abs(y - me.y)) > me.vision:
            return False
        return can_join(land.walls, land.width, me.x, me.y, x, y)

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
