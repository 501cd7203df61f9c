"""A mind made of data, on a player's computer: it plays from the percepts that the host sends."""

import struct

import numpy as np

from engine.core.jit.kernels import Array
from engine.core.jit.tick_threads import TickThreadPool
from engine.core.plugins.library import Plugin
from engine.core.texts.message import message
from engine.neonoe.minds.data.mind import DataMind
from engine.neonoe.minds.mind import MindSetup, Proposals
from engine.neonoe.scenario.rulebook import species_rows
from engine.neonoe.senses.cell_index import HIDDEN_KIN
from engine.neonoe.senses.recollection import unknown_land, with_percepts
from engine.neonoe.senses.scene import Scene, build_scene
from engine.neonoe.state.world import terrain_map_of
from engine.neonoe.tables.creatures import CREATURES
from engine.neonoe.tables.land import Land
from engine.neonoe.tables.limits import MAX_PLANTS, MAX_SPECIES, MAX_TERRAINS
from engine.neonoe.tables.rule_rows import TERRAIN_RULES
from engine.port import layout
from engine.port.messages import Births, Decide, Load, Newborn, Percepts, Reply, Request, Snapshot
from engine.port.packed_traits import unpacked_traits
from engine.port.port import PortError

_MOST_MANAGERS = 2**15  # that a body can hold


class DataPort:
    """A ``Port`` that answers requests with a DataMind, where a Python IA would have a process."""

    def __init__(self, plugin: Plugin) -> None:
        self._plugin = plugin
        self._request: Request | None = None
        self._land = unknown_land(0, 0, 0)

    def send(self, request: Request) -> None:
        self._request = request

    def receive(self) -> Reply:
        try:
            return self._answer(self._request)
        except (ValueError, LookupError, OverflowError, struct.error):  # the host is not trusted
            raise PortError(message("fault.bad_reply")) from None

    def _answer(self, request: Request | None) -> Reply:
        if isinstance(request, Load):
            self._mind = DataMind(MindSetup(0, self._plugin, request.seed, TickThreadPool()))
            response = self._mind.start()()
            return Reply(
                halted=not (response and response.answer),
                faults=response.remarks.faults if response else [],
            )
        if isinstance(request, Snapshot):
            stored = self._mind.memory(request.creatures, request.shared)()
            return Reply(memory=stored.answer if stored and stored.answer else b"")
        if not isinstance(request, Births | Decide):
            return Reply()
        for creature in request.deaths:
            self._mind.forget(creature)
        if isinstance(request, Decide):
            played = list(map(self._play, request.percepts))
            actions = b"".join(each.actions.tobytes() for each in played)
            return Reply(actions, counts=[dict(each.counts) for each in played])
        own = [layout.OWN.unpack(birth.own) for birth in request.births]
        ids = np.array([row[layout.ID] for row in own], np.int64)
        born = self._mind.init_rows(
            ids, request.births, request.mutation_rate, request.mutation_step
        )
        return Reply(
            newborns=[
                Newborn(row[layout.VISION], row[layout.MOVEMENT], False, False, neurons=neurons)
                for row, neurons in zip(own, np.asarray(born.neurons).tolist(), strict=True)
            ]
        )

    def _play(self, seen: Percepts) -> Proposals:
        info = seen.world
        if self._land.size != (info.width, info.height):
            self._land = unknown_land(info.width, info.height, 0)
        self._land, creatures = with_percepts(self._land, seen)
        own = np.frombuffer(seen.own, np.int64).reshape(-1, layout.OWN_COLUMNS)
        order = np.argsort(creatures["id"])
        creatures = creatures[order]
        rows = creatures["id"].searchsorted(own[:, layout.ID])
        creatures["refusal"][rows] = own[:, layout.REFUSAL] != 0
        bodies = np.frombuffer(seen.bodies, np.int64).reshape(-1, layout.BODY_COLUMNS)[order]
        sight = HIDDEN_KIN * unpacked_traits(bodies[:, layout.TRAITS])["is_hidden"]
        scene = _checked_scene(creatures, self._land, seen)._replace(sight=sight.astype(np.int8))
        if info.has_mating_barrier:  # only the host knows the others' markers
            hints = np.frombuffer(seen.hints, np.int32).reshape(-1, layout.HINT_COLUMNS)
            mates = np.full(len(creatures), -1)
            mates[rows] = np.append(np.argsort(order), -1)[hints[:, layout.MATE]]
            scene = scene._replace(told_mates=mates)
        return self._mind.play(scene, info, rows)

    def interrupt(self) -> None:
        """It never waits."""

    def close(self) -> None:
        """It has no process."""


def _checked_scene(creatures: Array, land: Land, seen: Percepts) -> Scene:
    info = seen.world
    terrains, species = TERRAIN_RULES.blank(len(info.terrains)), species_rows(info.species)
    for name in terrains.dtype.names or ():
        terrains[name] = [getattr(terrain, name) for terrain in info.terrains]
    ends = {
        "x": land.size[0],
        "y": land.size[1],
        "manager": _MOST_MANAGERS,
        "species": len(species),
    }
    if not (
        land.is_sound(len(terrains), len(info.plants), [field.name for field in info.fields])
        and CREATURES.is_sound(creatures, **ends)
        and len(species) <= MAX_SPECIES
        and len(terrains) <= MAX_TERRAINS
        and len(info.plants) <= MAX_PLANTS
    ):
        raise ValueError("not a world")
    terrain_map = terrain_map_of(land.terrain, terrains)
    return build_scene(creatures, land, terrain_map, species, info, seen.tick, seen.salt)
