"""Carrying those who jumped to their new domain."""

from typing import TYPE_CHECKING, Protocol

import numpy as np
from msgspec.structs import replace

from engine.arrays import joined
from engine.jit import Array
from engine.neonoe.arena import by_manager
from engine.neonoe.kernels.records import ALIVE, JUMPED
from engine.neonoe.rings import landing, neighbours
from engine.neonoe.scenario import MAX_CREATURES, Manager
from engine.neonoe.standings import DomainView
from engine.neonoe.world import Turn, World

if TYPE_CHECKING:
    from engine.neonoe.universe import Universe


class Abroad(Protocol):
    """The domains of other computers."""

    def domains(self) -> list[DomainView]:
        """Those that answer."""

    def send(self, creature: Array, direction: int, cost: int, address: str) -> None:
        """``creature`` is a table of one row, which has left its world."""


class Crossings:
    """The jumps of one tick."""

    def __init__(self, universe: "Universe") -> None:
        self._universe, self._worlds = universe, {world.address: world for world in universe.worlds}
        others = [view.address for view in universe.abroad.domains()] if universe.abroad else []
        self._addresses = [*self._worlds, *others]
        # For each domain, the room for each manager and then for all. Another computer is taken
        # to have room until it says otherwise. The last row serves a jump to one's own domain.
        self.rooms = np.full((len(self._addresses) + 1, len(universe.managers) + 1), MAX_CREATURES)
        for row, world in enumerate(universe.worlds):
            self.rooms[row] = room_in(universe, world)
        self._jumps: list[tuple[World, Array, Array]] = []

    def exits(self, world: World) -> Array:
        """The row of ``rooms`` that each direction leads to."""
        found = neighbours(world.address, self._addresses)
        return np.array([-1 if to == world.address else self._addresses.index(to) for to in found])

    def take_from(self, world: World, turn: Turn) -> None:
        if (gone := world.creatures["death"] == JUMPED).any():
            self._jumps.append((world, world.creatures[gone], turn.outcomes[gone]))
            world.set_creatures(world.creatures[~gone])

    def land(self) -> None:
        for source, rows, outcomes in self._jumps:
            rows["death"], leads_to = ALIVE, neighbours(source.address, self._addresses)
            arrivals: dict[World, list[int]] = {}
            for row, (_, direction, cost, _) in enumerate(outcomes.tolist()):
                if world := self._worlds.get(address := leads_to[direction]):
                    place = int(rows["x"][row]), int(rows["y"][row])
                    rows["x"][row], rows["y"][row] = landing(
                        place, direction, source.size, world.size
                    )
                    arrivals.setdefault(world, []).append(row)
                    source.departures[address] += 1
                elif self._universe.abroad:
                    self._universe.abroad.send(rows[[row]], direction, cost, address)
            for world, its_rows in arrivals.items():
                self._introduce(source, world, rows[its_rows])
                settle_in(world, rows[its_rows])

    def _introduce(self, source: World, world: World, rows: Array) -> None:
        owners = {self._universe.managers[number] for number in rows["manager"].tolist()}
        owners -= {manager.name for manager in world.settings.managers}
        if new := [
            Manager(name=m.name, colour=m.colour)
            for m in source.settings.managers
            if m.name in owners
        ]:
            world.settings = replace(world.settings, managers=[*world.settings.managers, *new])


def room_in(universe: "Universe", world: World) -> Array:
    """For each manager, then for all."""
    rules, listed = world.settings.rules, [manager.name for manager in world.settings.managers]
    room = (rules.max_per_manager or MAX_CREATURES) - by_manager(universe, world).creatures
    strangers = [number for number, name in enumerate(universe.managers) if name not in listed]
    present = universe.present_managers()
    # Strangers get the free places in a fixed order, so that no tick can pass the cap.
    strangers.sort(key=lambda number: universe.managers[number] not in present)
    room[strangers[max(0, rules.max_managers - len(listed)) :]] = 0
    return np.append(room, rules.max_creatures - len(world.creatures))


def settle_in(world: World, rows: Array) -> None:
    """Add creatures, held to this world's caps."""
    for trait in ("power", "vision", "movement"):
        rows[trait] = np.minimum(rows[trait], getattr(world.settings.rules, f"max_{trait}"))
    world.set_creatures(joined(world.creatures, rows))
    world.shift_creatures(0, 0)


def domain_views(universe: "Universe") -> list[DomainView]:
    if universe.worlds[0].settings.type != "domain":
        return []
    others = universe.abroad.domains() if universe.abroad else []
    addresses = [*(world.address for world in universe.worlds), *(view.address for view in others)]
    own = [
        DomainView(w.address, w.settings.name, len(w.creatures), number, [], dict(w.departures))
        for number, w in enumerate(universe.worlds)
    ]
    return [replace(view, neighbours=neighbours(view.address, addresses)) for view in own + others]
