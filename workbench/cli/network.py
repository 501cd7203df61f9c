"""``neonoe serve``, which hosts a world, and ``neonoe join``, which plays in one."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from functools import partial
from time import perf_counter, sleep, time
from typing import Protocol

import msgspec

from engine.core.errors import InputError
from engine.core.plugins.library import Library
from engine.core.simulation.journal import Journal
from engine.core.simulation.protocol import Report
from engine.core.texts.catalog import Catalog
from engine.core.texts.message import Message, message
from engine.network.joining import guest
from engine.network.transport.invitations import Invitation
from engine.network.transport.protocol import Status
from workbench.cli.interruption import ending_cleanly
from workbench.cli.outputs import Outputs, check_writable
from workbench.cli.reports import Console, say_faults
from workbench.cli.terminal import say

_IDLE_SECONDS = 0.01
_UNGUESSABLE = 10**17  # a seed of 18 digits
_FAREWELL_SECONDS = 1.0  # for spectators to see the end


class _Verdict(Protocol):
    @property
    def match(self) -> int: ...

    def lines(self, catalog: Catalog) -> Iterator[str]: ...


class _Announcer:
    """Prints what happens in a hosted world, as JSON or as text."""

    def __init__(self, options: Namespace, catalog: Catalog) -> None:
        self._json = options.json
        self._catalog = catalog
        self._match = 0  # the last one whose verdict was told
        self._wait: Message | None = None

    def event(self, details: Report) -> None:
        if self._json:
            # In one piece, since a host's network thread has events too.
            print(json.dumps({**details, "time": time()}) + "\n", end="", flush=True)
        elif (
            details["event"] == "waiting" and isinstance(late := details["managers"], list) and late
        ):
            text = message("event.waiting", managers=", ".join(late))
            say(self._catalog.render(text), sys.stderr)

    def waiting(self, status: Status) -> None:
        """Says why a joined world stands still, each time that the reason changes."""
        before = self._wait
        self._wait = guest.reason_to_wait(status)
        if self._wait and self._wait != before:
            self.event({"event": "waiting", "managers": status.awaited})
            if not status.awaited and not self._json:
                say(self._catalog.render(self._wait), sys.stderr)

    def verdicts(self, verdicts: Iterable[_Verdict]) -> None:
        for verdict in verdicts:
            if verdict.match > self._match:
                self._match = verdict.match
                self.event({"event": "verdict", **msgspec.to_builtins(verdict)})
                if not self._json:
                    say("\n".join(verdict.lines(self._catalog)))
                    sys.stdout.flush()


def serve(options: Namespace, catalog: Catalog) -> int:
    # Imported here, so that joining does not wait for the rules to load.
    from engine.experiments.batches.stopped_ias import require_playing
    from engine.network.hosting.host import Host
    from engine.storage.opening import is_save, locate, open_run
    from engine.storage.saves import write_save

    links = [Invitation.parse(text) for text in options.link]
    announcer = _Announcer(options, catalog)
    console, outputs = Console(catalog), Outputs()
    if options.save:
        check_writable(
            options.save, [] if is_save(path := locate(options.file)) else [path.resolve()]
        )
    with (
        open_run(options.file, Library(options.plugins), options.seed) as run,
        ExitStack() as stack,
    ):
        universe = run.simulation
        if not universe.tick:  # a class goes on from its save, even without one of its IAs
            require_playing(universe)
        universe.warm_up()
        keep_seed = options.seed is not None
        if keep_seed and abs(options.seed) < _UNGUESSABLE:
            say(catalog.render(message("cli.seed_can_be_found")), sys.stderr)
        place = options.listen, options.port, options.new_invitations
        with closing(Host(run, *place, announcer.event, keep_seed)) as host:
            for invitation in links:
                host.link(invitation)
            ending = stack.enter_context(ending_cleanly(host.stop_waiting))
            last_tick = universe.tick + (options.ticks or 2**62)
            _invite(
                {role: str(invitation) for role, invitation in host.invitations.items()},
                options,
                catalog,
                announcer,
            )
            due = perf_counter()
            while not (ending.is_set() or universe.finished or universe.tick >= last_tick):
                host.attend()
                if not options.json:
                    console.relay(universe.journal)
                if universe.waiting or perf_counter() < due:
                    wait = _IDLE_SECONDS if universe.waiting else due - perf_counter()
                    sleep(max(0, min(wait, _IDLE_SECONDS)))
                    continue
                due = max(due, perf_counter() - 0.1) + (1 / options.rate if options.rate else 0)
                run.step()
                announcer.verdicts(host.verdicts)
            host.withdraw()
            missed = {player.manager: player.missed for player in host.players}
            report = universe.report(0, options.creatures)  # while players and links are there
            farewell = perf_counter() + (_FAREWELL_SECONDS if universe.finished else 0)
            while perf_counter() < farewell:
                host.attend()
                sleep(_IDLE_SECONDS)
        if options.save:
            outputs.attempt(partial(write_save, options.save, run))
        announcer.event({"event": "ended", "tick": universe.tick, "missed": missed, **report})
        say_faults(universe.journal, catalog)
    return outputs.status(catalog)


def _invite(
    invitations: dict[str, str], options: Namespace, catalog: Catalog, announcer: _Announcer
) -> None:
    announcer.event({"event": "hosting", "invitations": invitations})
    if options.json:
        return
    for role, text in invitations.items():
        say(catalog.render(message(f"cli.invitation_{role}")), sys.stderr)
        print(text, flush=True)


def join(options: Namespace, catalog: Catalog) -> int:
    invitation, library = Invitation.parse(options.invitation), Library(options.plugins)
    if options.ia is None and invitation.role == "play":
        raise InputError(message("error.needs_ia"), "--ia")
    plugin = library.named_or_at(options.ia) if options.ia else None
    client, connection = guest.join(invitation, plugin, options.name, config=options.config)
    if plugin and connection.came_late:
        client.close()
        say(f"neonoe: {catalog.render(message('refused.over'))}", sys.stderr)
        return 1
    announcer = _Announcer(options, catalog)
    console = Console(catalog)
    journal = Journal()
    manager = None
    with ending_cleanly() as ending, closing(client), suppress(KeyboardInterrupt):
        while not ending.is_set():
            status, ended = connection.status, connection.ended
            assert status
            before, manager = manager, connection.manager
            if manager and manager != before:
                announcer.event(
                    {"event": "joined", "manager": manager, "world": status.settings.name}
                )
                say(
                    catalog.render(
                        message("cli.playing", manager=manager, world=status.settings.name)
                    ),
                    sys.stderr,
                )
            announcer.waiting(status)
            announcer.verdicts(status.standings.verdicts if status.standings else ())
            client.copy_notes_to(journal, status.tick)
            console.relay(journal)
            # After its connection has ended, its creatures may live on in another domain.
            if status.finished or (ended and not client.busy):
                break
            sleep(0.05)
        is_over = ending.is_set() or (connection.status and connection.status.finished)
        ended = None if is_over else connection.ended
    if connection.status:  # the faults that came since the loop last looked
        client.copy_notes_to(journal, connection.status.tick)
    say_faults(journal, catalog)
    if ended:
        say(f"neonoe: {catalog.render(ended)}", sys.stderr)
    return 1 if ended and ended.key != "refused.closed" else 0
