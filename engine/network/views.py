"""What a host shows of its world, and the frames that a guest makes of it."""

import zlib

import numpy as np
from msgspec.structs import replace

from engine.jit import Array
from engine.neonoe.arena import standings
from engine.neonoe.jumps import domain_views
from engine.neonoe.kernels.records import CREATURE
from engine.neonoe.land import Land
from engine.neonoe.map_edits import LAYER_TYPES
from engine.neonoe.scenario import MAX_SIDE, Map, Terrain
from engine.neonoe.universe import Universe
from engine.network.protocol import MAX_TO_GUEST, Status, View
from engine.port import layout
from engine.port.messages import Percepts

UNSEEN = "unseen", Terrain(symbol="?", colour="#3b4048")
_BODY_FIELDS = ("id", "manager", "species", "x", "y", "power", "vision", "movement", "age")


def status_of(universe: Universe) -> Status:
    world = universe.worlds[0]
    # With the seed, a player could work out every draw.
    settings = replace(
        world.settings,
        seed=0,
        ias=[],
        map=Map(width=world.size[0], height=world.size[1]),
        managers=[replace(manager, creatures=[]) for manager in world.settings.managers],
    )
    return Status(
        universe.tick,
        settings,
        list(universe.managers),
        standings(universe, world),
        domain_views(universe),
        universe.finished,
    )


def view_of(universe: Universe) -> View | None:
    world = universe.worlds[0]
    terrain, vegetation, corpse, creatures = (
        zlib.compress(table.tobytes(), 1) for table in (*world.land, world.creatures)
    )
    if len(terrain + vegetation + corpse + creatures) > MAX_TO_GUEST * 0.9:
        return None
    return View(
        *world.size,
        (terrain, vegetation, corpse),
        creatures,
        [team.label for team in universe.teams.all],
    )


def _inflated(packed: bytes, kind: np.typing.DTypeLike, most: int) -> Array:
    return np.frombuffer(
        zlib.decompressobj().decompress(packed, most * np.dtype(kind).itemsize), kind
    )


def open_view(view: View, most_creatures: int) -> tuple[Land, Array]:
    """Raises ValueError or zlib.error if the host sent nonsense."""
    layers = zip(view.layers, LAYER_TYPES, strict=True)
    land = Land(
        *(
            _inflated(raw, kind, view.width * view.height).reshape(view.height, view.width)
            for raw, kind in layers
        )
    )
    return land, _inflated(view.creatures, CREATURE, most_creatures)


def unknown_land(width: int, height: int, unseen: int) -> Land:
    shape = min(height, MAX_SIDE), min(width, MAX_SIDE)
    return Land(
        *(
            np.full(shape, value, kind)
            for value, kind in zip((unseen, 0, 0), LAYER_TYPES, strict=True)
        )
    )


def with_percepts(known: Land, seen: Percepts) -> tuple[Land, Array]:
    """The land as it was last seen, and the creatures in sight, the player's own in team 0.
    Raises ValueError or IndexError if the host sent nonsense."""
    land, (height, width) = Land(*(layer.copy() for layer in known)), known.terrain.shape
    own = np.frombuffer(seen.own, np.int64).reshape(-1, layout.OWN_COLUMNS)
    starts = iter(np.frombuffer(seen.row_starts, np.int32).tolist())
    cells = list[int]()
    places = list[int]()
    for x, y, vision in own[:, [layout.X, layout.Y, layout.VISION]].tolist():
        left, right = max(0, x - vision), min(width, x + vision + 1)
        for row, start in zip(
            range(max(0, y - vision), min(height, y + vision + 1)), starts, strict=False
        ):
            cells += range(start, start + right - left)
            places += range(row * width + left, row * width + right)
    for layer, raw in zip(land, (seen.terrain, seen.vegetation, seen.corpse), strict=True):
        layer.ravel()[places] = np.frombuffer(raw, layer.dtype)[cells]
    bodies = np.frombuffer(seen.bodies, np.int64).reshape(-1, layout.BODY_COLUMNS)
    creatures = np.zeros(len(bodies), CREATURE)
    for column, name in enumerate(_BODY_FIELDS):
        creatures[name] = bodies[:, column]
    creatures["team"] = ~np.isin(creatures["id"], own[:, layout.ID])
    return land, creatures
