"""Somebody else's world, as a simulation that can only be watched."""

from collections.abc import Sequence
from contextlib import suppress
from time import sleep

import numpy as np
from msgspec.structs import replace

from engine.core.errors import InputError
from engine.core.plugins.library import Plugin
from engine.core.simulation.journal import Event, Journal
from engine.core.simulation.labels import number_of
from engine.core.simulation.protocol import Measure, Measures
from engine.core.texts.message import Message, message
from engine.neonoe.formulas import count_species
from engine.neonoe.minds.viewers import viewer_of
from engine.neonoe.scenario.biology import biology_of
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.senses.recollection import unknown_land, with_percepts
from engine.neonoe.tables.creatures import CREATURES, are_sound
from engine.neonoe.tables.land import Land
from engine.neonoe.views.frames import IAView, NeoNoeFrame
from engine.neonoe.views.inspection import NeoNoeInspection
from engine.neonoe.views.measures import populations
from engine.network.joining.client import Client, Connection
from engine.network.joining.unseen import UNSEEN, UNSEEN_NAME
from engine.network.transport import views
from engine.network.transport.protocol import Status
from engine.port.layout import ID, OWN
from engine.port.messages import Description, Snapshot

_NO_CODE = Plugin("remote", {})
_STEP_SECONDS = 0.03
_STALE_TICKS = 50  # after which the creatures that were last seen are no longer shown


class RemoteWorld:
    """Builds frames from the host's view, or else from what one's own creatures have seen."""

    waiting = False

    def __init__(self, client: Client, connection: Connection, plugin: Plugin | None) -> None:
        self._client = client
        self.connection = connection
        self._plugin = plugin
        self._viewer = viewer_of(plugin or _NO_CODE)
        self.journal = Journal()
        self.tick = 0
        self.finished = False
        self._known: Land | None = None
        self._terrain_names: list[str] = []
        self._sources: tuple[object, ...] = ()
        self._awaited: list[str] = []
        self._names: tuple[Measure, ...] = ()
        self._frame = self._blank(Status(0, Scenario(model="neonoe"), [], None, [], False))
        self._refresh()

    @property
    def scenarios(self) -> Sequence[Scenario]:
        return [self._frame.settings]

    def step(self) -> None:
        sleep(_STEP_SECONDS)
        connection = self.connection
        self._refresh()
        self._client.copy_notes_to(self.journal, self.tick)
        self.finished = bool(connection.ended)
        if connection.ended and not (connection.status and connection.status.finished):
            self._note(connection.ended)
        elif connection.status and (late := connection.status.awaited) != self._awaited:
            self._awaited = late
            self._note(
                message("event.waiting" if late else "event.resumed", managers=", ".join(late))
            )

    def _note(self, text: Message) -> None:
        self.journal.add(Event(self.tick, "notice", self.connection.invitation.address, text))

    def frame(self, world: int) -> NeoNoeFrame:
        return self._frame

    def measures(self, world: int) -> Measures:
        """Counts what is in sight, except that an arena's scoreboard counts all by manager."""
        frame = self._frame
        owned = np.bincount(frame.creatures["manager"], minlength=len(frame.managers)).tolist()
        counts = dict(zip(frame.managers, owned, strict=True))
        for score in frame.standings.scores if frame.standings else ():
            counts[score.manager] = score.creatures
        labels = populations(frame.settings)
        labels |= {Measure("manager", name): number_of(name) for name in counts}
        self._names = self._names if tuple(labels) == self._names else tuple(labels)
        by_species = count_species(frame.creatures, len(frame.settings.species))
        values = np.array([*by_species, *counts.values()], float)
        return Measures(self._names, values, tuple(labels.values()))

    def inspect(self, agent: int, language: str) -> NeoNoeInspection:
        seen = self.connection.seen
        found = Description(message("inspector.remote"))
        own = (
            [OWN.pack(*row) for row in OWN.iter_unpack(seen.own) if row[ID] == agent]
            if seen and not len(seen.own) % OWN.size
            else []
        )
        with self._client.lock:
            processes = [c for c in self.connection.processes.values() if agent in c.known]
            memory = processes[0].call(Snapshot([agent])).memory if own and processes else b""
        with suppress(InputError):
            if memory:
                self._viewer.restore(memory)
                (found,) = self._viewer.describe(own[0], language)
        return NeoNoeInspection(agent, found, (), [])

    def _blank(self, status: Status) -> NeoNoeFrame:
        terrains = status.settings.terrains
        settings = replace(status.settings, terrains=terrains | {UNSEEN_NAME: UNSEEN})
        land = unknown_land(settings.map.width, settings.map.height, len(terrains), settings.fields)
        ias = (
            IAView(self._plugin.name if self._plugin else "–", self._plugin or _NO_CODE, {}),
            IAView("–", _NO_CODE, {}),
        )
        domains = [replace(view, world=None) for view in status.domains]
        return NeoNoeFrame(
            status.tick,
            settings,
            land,
            CREATURES.blank(0),
            tuple(status.managers),
            ias,
            False,
            status.standings,
            domains,
            self.connection.invitation.address,
            biology=tuple(biology_of(settings).values()),
        )

    def _refresh(self) -> None:
        status, view, seen = sources = (
            self.connection.status,
            self.connection.view,
            self.connection.seen,
        )
        if status is None or list(map(id, sources)) == list(map(id, self._sources)):
            return
        self._sources = sources
        try:
            frame = self._blank(status)
        except InputError:  # its diets name foods that it lacks
            return
        if (
            self._known is None
            or self._known.terrain.shape != frame.land.terrain.shape
            or status.tick < self.tick
            or self._terrain_names != list(status.settings.terrains)  # its cells hold their numbers
        ):
            self._known = frame.land
            self._terrain_names = list(status.settings.terrains)
        with suppress(ValueError, LookupError):
            if view:
                land, creatures = views.open_view(view, 2 * status.settings.rules.max_creatures)
                ias = tuple(IAView(name, self._plugin or _NO_CODE, {}) for name in view.ias)
                frame = frame._replace(
                    settings=status.settings, land=land, creatures=creatures, ias=ias
                )
            elif seen:
                self._known, creatures = with_percepts(self._known, seen)
                if status.tick - seen.tick >= _STALE_TICKS:
                    creatures = creatures[:0]
                frame = frame._replace(land=self._known, creatures=creatures)
            if _is_sound(frame):
                self._frame = frame
                self.tick = status.tick

    def warm_up(self) -> None:
        """It runs no kernel."""

    def interrupt(self) -> None:
        self._viewer.interrupt()

    def close(self) -> None:
        self._client.close()
        self._viewer.close()


def _is_sound(frame: NeoNoeFrame) -> bool:
    """Tells whether a frame's numbers are all in range.

    The host is not trusted, and the window indexes with these.
    """
    return (
        all(manager.name in frame.managers for manager in frame.settings.managers)
        and frame.land.terrain.size > 0
        and frame.land.is_sound(
            len(frame.settings.terrains), len(frame.settings.plants), frame.settings.fields
        )
        and are_sound(
            frame.creatures,
            frame.land.size,
            len(frame.ias),
            len(frame.managers),
            len(frame.settings.species),
        )
    )
