"""What a host shows of its world, and the frames that a guest makes of it."""

from msgspec.structs import replace

from engine.core.arrays.tables import deflated, inflated
from engine.core.jit.kernels import Array
from engine.neonoe.scenario.geography import Map
from engine.neonoe.scenario.settings import WorldEvent
from engine.neonoe.tables.creatures import CREATURES
from engine.neonoe.tables.land import Land
from engine.neonoe.universe import Universe
from engine.network.transport.protocol import MAX_TO_GUEST, Status, View


def status_of(universe: Universe) -> Status:
    """Returns what any guest may know of the world."""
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
    """Packs the whole world for those who may see it. None if it is too large to send."""
    world = universe.worlds[0]
    layers, creatures = deflated(world.land.store()), deflated(CREATURES.store(world.creatures))
    if sum(map(len, [*layers.values(), *creatures.values()])) > MAX_TO_GUEST * 0.9:
        return None
    return View(*world.size, layers, creatures, [team.label for team in universe.teams.all])


def open_view(view: View, most_creatures: int) -> tuple[Land, Array]:
    """Unpacks a view's land and creatures.

    Raises ValueError or LookupError if the host sent nonsense.
    """
    land = Land.inflate(view.layers, view.width, view.height)
    most = most_creatures * CREATURES.dtype["variables"].itemsize
    return land, CREATURES.load(inflated(view.creatures, CREATURES.dtype.names or (), most))
