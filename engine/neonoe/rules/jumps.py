"""Carrying those who jumped to their new domain."""

import numpy as np
from msgspec.structs import replace

from engine.core.jit.kernels import Array
from engine.neonoe.rings import landing, neighbours
from engine.neonoe.rules.genes.assigning import convert_genes
from engine.neonoe.rules.placing import arrive
from engine.neonoe.scenario.settings import MAX_CREATURES, Manager, species_codes
from engine.neonoe.state.world import State, Turn, World
from engine.neonoe.surroundings import Abroad
from engine.neonoe.tables.creatures import ALIVE, JUMPED


class Jumps:
    """The jumps of one tick."""

    def __init__(self, state: State, abroad: Abroad | None) -> None:
        self._managers, self._abroad = state.managers, abroad
        self._worlds = {world.address: world for world in state.worlds}
        others = [view.address for view in abroad.domains()] if abroad else []
        self._addresses = [*self._worlds, *others]
        # For each domain, the room for each manager and then for all. Another computer is taken
        # to have room until it says otherwise. The last row serves a jump to one's own domain.
        self.rooms = np.full((len(self._addresses) + 1, len(state.managers) + 1), MAX_CREATURES)
        for row, world in enumerate(state.worlds):
            self.rooms[row] = room_in(state, world)
        self._leaving: list[tuple[World, Array, Array]] = []

    def exits(self, world: World) -> Array:
        """Returns, for each direction, its row of ``rooms`` and the species that can live there."""
        exits = []
        for address in neighbours(world.address, self._addresses):
            room = -1 if address == world.address else self._addresses.index(address)
            there = self._worlds.get(address, world)  # another computer says no by itself
            codes = species_codes(world.settings, there.settings)
            fits = (own for own, code in enumerate(codes) if code >= 0 and there.has_cell_for(code))
            exits.append((room, sum(1 << own for own in fits)))
        return np.array(exits, np.int64)

    def take_from(self, world: World, turn: Turn) -> None:
        """Takes those who have just jumped out of their world."""
        if (gone := world.creatures["death"] == JUMPED).any():
            self._leaving.append((world, world.creatures[gone], turn.outcomes[gone]))
            world.set_creatures(world.creatures[~gone])

    def land(self) -> None:
        """Puts each of them down in its new world, or sends it to another computer."""
        for source, rows, outcomes in self._leaving:
            rows["death"] = ALIVE
            leads_to = neighbours(source.address, self._addresses)
            arrivals: dict[World, list[int]] = {}
            for row, (_, direction, cost, _) in enumerate(outcomes.tolist()):
                if world := self._worlds.get(address := leads_to[direction]):
                    place = int(rows["x"][row]), int(rows["y"][row])
                    rows["x"][row], rows["y"][row] = landing(
                        place, direction, source.size, world.size
                    )
                    arrivals.setdefault(world, []).append(row)
                    source.departures[address] += 1
                elif self._abroad:
                    self._abroad.send(rows[[row]], direction, cost, address)
            for world, its_rows in arrivals.items():
                coming = rows[its_rows]
                self._introduce(source, world, coming)
                codes = np.array(species_codes(source.settings, world.settings))
                coming["species"] = codes[coming["species"]]
                origin = world.settings.seed, coming["id"].tolist()
                convert_genes(source.genome, world.genome, coming, False, *origin)
                arrive(world, coming)

    def _introduce(self, source: World, world: World, rows: Array) -> None:
        owners = {self._managers[number] for number in rows["manager"].tolist()}
        owners -= {manager.name for manager in world.settings.managers}
        if new := [
            Manager(name=m.name, colour=m.colour, animal=m.animal)
            for m in source.settings.managers
            if m.name in owners
        ]:
            world.settings = replace(world.settings, managers=[*world.settings.managers, *new])


def room_in(state: State, world: World) -> Array:
    """Returns how many more creatures a world takes: of each manager, then in all."""
    rules, listed = world.settings.rules, [manager.name for manager in world.settings.managers]
    room = (rules.max_per_manager or MAX_CREATURES) - state.by_manager(world).creatures
    strangers = [number for number, name in enumerate(state.managers) if name not in listed]
    present = state.present_managers()
    # Strangers get the free places in a fixed order, so that no tick can pass the cap.
    strangers.sort(key=lambda number: state.managers[number] not in present)
    room[strangers[max(0, rules.max_managers - len(listed)) :]] = 0
    is_open = any(map(world.has_cell_for, range(len(world.settings.species))))
    return np.append(room, rules.max_creatures - world.count if is_open else 0)
