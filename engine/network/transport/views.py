"""What a host shows of its world, and the frames that a guest makes of it."""

import numpy as np
from msgspec.structs import replace

from engine.core.jit import Array
from engine.core.tables import deflated, inflated
from engine.neonoe.scenario.settings import MAX_SIDE, Map, Terrain, WorldEvent
from engine.neonoe.tables import CREATURES, LAYERS, Land
from engine.neonoe.universe import Universe
from engine.network.transport.protocol import MAX_TO_GUEST, Status, View
from engine.port import layout
from engine.port.messages import Percepts

UNSEEN = "unseen", Terrain(symbol="?", colour="#3b4048")


def status_of(universe: Universe) -> Status:
    world = universe.worlds[0]
    # With the seed, a player could work out every draw.
    settings = replace(
        world.settings,
        seed=0,
        ias=[],
        events=[  # only their names and times, once they have come
            WorldEvent(name=e.name, tick=e.tick, until=e.until, every=e.every)
            for e in world.settings.events
            if e.tick <= universe.tick
        ],
        map=Map(width=world.size[0], height=world.size[1]),
        managers=[replace(manager, creatures=[]) for manager in world.settings.managers],
    )
    return Status(
        universe.tick,
        settings,
        list(universe.state.managers),
        universe.standings(),
        universe.domains(),
        universe.finished,
    )


def view_of(universe: Universe) -> View | None:
    world = universe.worlds[0]
    layers, creatures = deflated(world.land.store()), deflated(CREATURES.store(world.creatures))
    if sum(map(len, [*layers.values(), *creatures.values()])) > MAX_TO_GUEST * 0.9:
        return None
    return View(*world.size, layers, creatures, [team.label for team in universe.teams.all])


def open_view(view: View, most_creatures: int) -> tuple[Land, Array]:
    """Raises ValueError or LookupError if the host sent nonsense."""
    land = Land.load(inflated(view.layers, LAYERS, 4 * view.width * view.height), view.width)
    most = most_creatures * CREATURES.dtype["variables"].itemsize
    return land, CREATURES.load(inflated(view.creatures, CREATURES.dtype.names or (), most))


def unknown_land(width: int, height: int, unseen: int) -> Land:
    return Land(np.full((min(height, MAX_SIDE), min(width, MAX_SIDE)), unseen, np.uint8))


def with_percepts(known: Land, seen: Percepts) -> tuple[Land, Array]:
    """The land as it was last seen, and the creatures in sight, the player's own in team 0.
    Raises ValueError or IndexError if the host sent nonsense."""
    land, (height, width) = known.copy(), known.terrain.shape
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
    for name, layer in land.layers.items():
        if raw := getattr(seen, name, None):
            layer.ravel()[places] = np.frombuffer(raw, layer.dtype)[cells]
    bodies = np.frombuffer(seen.bodies, np.int64).reshape(-1, layout.BODY_COLUMNS)
    creatures = CREATURES.blank(len(bodies))
    for column, name in enumerate(layout.BODY_ROW.names):
        if name in (CREATURES.dtype.names or ()):
            creatures[name] = bodies[:, column]
    creatures["team"] = ~np.isin(creatures["id"], own[:, layout.ID])
    return land, creatures
