"""One team's IA process, on its owner's computer. It makes up for any request that was missed."""

from msgspec.structs import replace

from engine.core.plugins.faults import Fault
from engine.core.plugins.library import Plugin
from engine.core.settings.declaring import Config
from engine.core.texts.message import message
from engine.network.transport.protocol import MAX_MEMORY, TOO_HEAVY, Answer, Ask
from engine.port.layout import ID, OWN
from engine.port.messages import Birth, Births, Decide, Load, Reply, Request, Snapshot
from engine.port.port import Port, PortError


class TeamProcess:
    def __init__(self, port: Port, plugin: Plugin, ask: Ask, config: Config | None) -> None:
        """``config`` is the player's own, which prevails over a seat's."""
        self.life = ask.life
        self.plugin = plugin
        self._port = port
        self._config = config
        self.notes: list[Reply] = []  # faults and printed lines, which stay on this computer
        self.stopped = False
        self.known: set[int] = set()
        self._last: Answer | None = None
        self.call(Load(plugin.name, plugin.sources, plugin.texts_in("en"), ask.seed))

    def answer(self, ask: Ask) -> Answer:
        """Plays a host's request, after any births that it missed.

        A request that comes again is not played twice.
        """
        if not (self._last and self._last.serial >= ask.serial):
            for missed in ask.earlier:
                if not (self._last and self._last.serial >= missed.serial):
                    self._play_births(missed.births)
            reply = self._play(ask.request, ask.leaving)
            newborns = [replace(newborn, variables=[]) for newborn in reply.newborns]
            memory = reply.memory if len(reply.memory) <= MAX_MEMORY else b""
            self._last = Answer(
                ask.team, ask.life, ask.serial, reply.actions, newborns, memory, reply.counts
            )
        return self._last

    def travelling_memory(self, creature: int) -> bytes:
        """Returns a creature's memory, or nothing if it has none here or it is too large."""
        memory = self._snapshot([creature]).memory
        if len(memory) <= MAX_MEMORY:
            return memory
        self.notes.append(Reply(faults=[TOO_HEAVY]))
        return b""

    def call(self, request: Request) -> Reply:
        """Sends a request to the IA and returns its reply, which is empty once it has stopped."""
        if self.stopped:
            return Reply()
        try:
            self._port.send(request)
            reply = self._port.receive()
        except PortError as error:
            reply = Reply(
                halted=True,
                faults=[Fault(message("fault.disabled", ia=self.plugin.name, cause=error.cause))],
            )
        if reply.faults or reply.printed or reply.notices:
            self.notes.append(
                Reply(faults=reply.faults, printed=reply.printed, notices=reply.notices)
            )
        self.stopped = reply.halted and not isinstance(request, Snapshot)
        return reply

    def interrupt(self) -> None:
        self._port.interrupt()

    def close(self) -> None:
        self._port.close()

    def _snapshot(self, creatures: list[int]) -> Reply:
        one = len(creatures) == 1 and creatures[0] in self.known
        return self.call(Snapshot(creatures, shared=False)) if one else Reply()

    def _play(self, request: Births | Decide | Snapshot, leaving: list[int]) -> Reply:
        if isinstance(request, Births):
            return self._play_births(request)
        if isinstance(request, Snapshot):
            return self._snapshot(request.creatures)
        present = self.known.intersection(leaving)
        for seen in request.percepts:
            rows = {
                row[ID]: row
                for row in OWN.iter_unpack(seen.own[: len(seen.own) // OWN.size * OWN.size])
            }
            present |= rows.keys()
            if strangers := [Birth(OWN.pack(*rows[c])) for c in rows if c not in self.known]:
                self._play_births(Births(seen.world, strangers))
        deaths = sorted(self.known - present)
        self.known = present
        return self.call(replace(request, deaths=deaths))

    def _play_births(self, request: Births) -> Reply:
        # One that comes back replaces its old self, even if its departure was never told.
        born = {OWN.unpack(b.own)[ID] for b in request.births if len(b.own) == OWN.size}
        deaths = [*request.deaths, *sorted((self.known & born) - set(request.deaths))]
        self.known -= set(deaths)
        births = [
            Birth(
                b.own,
                tuple(p for p in b.parents if p in self.known),
                b.config if self._config is None else self._config,
                b.memory if b.whole else None,
                b.whole,
            )
            for b in request.births
            if len(b.own) == OWN.size
        ]
        self.known |= born
        return self.call(replace(request, births=births, deaths=deaths))
