"""Somebody else's world, as a simulation that can only be watched."""

import zlib
from collections.abc import Sequence
from contextlib import suppress
from time import sleep
from typing import NoReturn

import numpy as np
from msgspec.structs import replace

from engine.arrays import within
from engine.errors import InputError
from engine.jit import Array
from engine.journal import Event, Journal
from engine.message import message
from engine.neonoe.kernels.records import CREATURE
from engine.neonoe.land import Land
from engine.neonoe.observation import IAView, Inspection, NeoNoeFrame
from engine.neonoe.scenario import Scenario
from engine.network import views
from engine.network.pilot import Pilot, Presence
from engine.network.protocol import Status
from engine.port.layout import ID, OWN, SPECIES_NAMES
from engine.port.messages import Description, Snapshot
from engine.sandbox.plugins import Plugin
from engine.sandbox.viewer import Viewer
from engine.simulation import Command, Measure, Measures

_NO_CODE = Plugin("remote", {})
_STEP_SECONDS = 0.03


class Visit:
    waiting = False

    def __init__(self, pilot: Pilot, presence: Presence, plugin: Plugin | None) -> None:
        self._pilot, self.presence, self._plugin = pilot, presence, plugin
        self._viewer = Viewer(plugin or _NO_CODE)
        self.journal, self.tick, self.finished = Journal(), 0, False
        self._known: Land | None = None
        self._sources: tuple[object, ...] = ()
        self._names: tuple[Measure, ...] = ()
        self._frame = self._blank(Status(0, Scenario(model="neonoe"), [], None, [], False))
        self._refresh()

    @property
    def scenarios(self) -> Sequence[Scenario]:
        return [self._frame.settings]

    def step(self) -> None:
        sleep(_STEP_SECONDS)
        presence = self.presence
        self._refresh()
        self._pilot.copy_notes_to(self.journal, self.tick)
        self.finished = bool(presence.ended)
        if presence.ended and not (presence.status and presence.status.finished):
            self.journal.add(
                Event(self.tick, "notice", presence.invitation.address, presence.ended)
            )

    def frame(self, world: int) -> NeoNoeFrame:
        return self._frame

    def measures(self, world: int) -> Measures:
        """Of what is in sight, except that an arena's scoreboard counts all by manager."""
        frame = self._frame
        counts = dict(
            zip(
                frame.managers,
                np.bincount(frame.creatures["manager"], minlength=len(frame.managers)).tolist(),
                strict=True,
            )
        )
        counts |= (
            {score.manager: score.creatures for score in frame.standings.scores}
            if frame.standings
            else {}
        )
        names = (
            *(Measure("population", name) for name in SPECIES_NAMES),
            *(Measure("manager", name) for name in counts),
        )
        self._names = self._names if names == self._names else names
        return Measures(
            self._names,
            np.array(
                [*np.bincount(frame.creatures["species"], minlength=3), *counts.values()], float
            ),
        )

    def inspect(self, agent: int, language: str) -> Inspection:
        seen, found = self.presence.seen, Description(message("inspector.remote"))
        own = (
            [OWN.pack(*row) for row in OWN.iter_unpack(seen.own) if row[ID] == agent]
            if seen and not len(seen.own) % OWN.size
            else []
        )
        with self._pilot.lock:
            cockpits = [c for c in self.presence.cockpits.values() if agent in c.known]
            memory = cockpits[0].call(Snapshot([agent])).memory if own and cockpits else b""
        with suppress(InputError):
            if memory:
                self._viewer.restore(memory)
                (found,) = self._viewer.describe(own[0], language)
        return Inspection(agent, found, (), [])

    def _blank(self, status: Status) -> NeoNoeFrame:
        name, unseen = views.UNSEEN
        terrains = {n: t for n, t in status.settings.terrains.items() if n != name}
        settings = replace(status.settings, terrains=terrains | {name: unseen})
        land = views.unknown_land(settings.map.width, settings.map.height, len(terrains))
        ias = (
            IAView(self._plugin.name if self._plugin else "–", self._plugin or _NO_CODE, {}),
            IAView("–", _NO_CODE, {}),
        )
        domains = [replace(view, world=None) for view in status.domains]
        return NeoNoeFrame(
            status.tick,
            settings,
            land,
            np.zeros(0, CREATURE),
            tuple(status.managers),
            ias,
            False,
            status.standings,
            domains,
            self.presence.invitation.address,
        )

    def _refresh(self) -> None:
        status, view, seen = sources = self.presence.status, self.presence.view, self.presence.seen
        if status is None or list(map(id, sources)) == list(map(id, self._sources)):
            return
        self._sources, frame = sources, self._blank(status)
        if (
            self._known is None
            or self._known.terrain.shape != frame.land.terrain.shape
            or status.tick < self.tick
        ):
            self._known = frame.land
        with suppress(ValueError, IndexError, zlib.error):
            if view:
                land, creatures = views.open_view(view, 2 * status.settings.rules.max_creatures)
                ias = tuple(IAView(name, self._plugin or _NO_CODE, {}) for name in view.ias)
                frame = frame._replace(
                    settings=status.settings, land=land, creatures=creatures, ias=ias
                )
            elif seen:
                self._known, creatures = views.with_percepts(self._known, seen)
                frame = frame._replace(
                    land=self._known,
                    creatures=creatures[: len(creatures) * (status.tick - seen.tick < 50)],
                )
            if _is_sound(frame):
                self._frame, self.tick = frame, status.tick

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise InputError(message("error.only_visiting"))

    settle = apply = undoes_exactly = reset = digest = report = save = go_back = copy = _refuse

    def take_accidents(self) -> list[Command]:
        return []

    def warm_up(self) -> None:
        """It runs no kernel."""

    def interrupt(self) -> None:
        self._viewer.interrupt()

    def close(self) -> None:
        self._pilot.close()
        self._viewer.close()


def _is_sound(frame: NeoNoeFrame) -> bool:
    """The host is not trusted, and the window indexes with these."""
    creatures, (height, width) = frame.creatures, frame.land.terrain.shape
    limits = {
        "x": width,
        "y": height,
        "species": 3,
        "manager": len(frame.managers),
        "team": len(frame.ias),
        "vision": 51,
    }
    tables: list[tuple[Array, int]] = [(creatures[name], limit) for name, limit in limits.items()]
    tables += (frame.land.terrain, len(frame.settings.terrains)), (frame.land.vegetation, 2**31)
    listed = all(manager.name in frame.managers for manager in frame.settings.managers)
    return listed and all(within(values, 0, end - 1) for values, end in tables)
