"""Giving players their managers, and taking them back. This runs between two ticks."""

from collections.abc import Callable
from itertools import count
from time import perf_counter

from engine.core.errors import InputError
from engine.core.jit import Array
from engine.core.message import excerpt
from engine.core.run import Run
from engine.neonoe.edits import commands
from engine.neonoe.scenario.settings import CreatureGroup, Network
from engine.neonoe.state import World
from engine.neonoe.universe import Universe
from engine.network.hosting.players import PlayerKind, RemotePlayer
from engine.network.transport.host_socket import Caller, HostSocket
from engine.network.transport.protocol import Complaint, Hello, Refused, Traveller

Tell = Callable[..., None]  # an event's name, then its details by keyword


class Roster:
    def __init__(self, run: Run, universe: Universe, socket: HostSocket, tell: Tell) -> None:
        self._run, self._universe, self._socket, self._tell = run, universe, socket, tell
        self.players: tuple[
            RemotePlayer, ...
        ] = ()  # replaced whole, since the network's thread reads it
        self._rules = self._world.settings.network
        self._departed: list[str] = []  # names whose numbers, and so teams, can serve again

    @property
    def _world(self) -> World:
        return self._universe.worlds[0]

    def admit(self, caller: Caller, hello: Hello) -> None:
        if any(player.caller is caller for player in self.players):
            return
        seats = {
            name.casefold(): name
            for name in self._universe.surroundings.vacant_seats(self._world.settings)
        }
        seat = seats.get(hello.name.casefold()) if hello.name else next(iter(seats.values()), None)
        if not seat and hello.name in self._names():
            self._socket.post(caller, Refused("name_taken"))
            return
        player = self._player(
            seat or hello.name or self._free_name(hello.ia), "seat" if seat else "newcomer"
        )
        player.identity, player.ia, player.caller = hello.identity, hello.ia, caller
        if self._seat(player):
            self._tell("joined", manager=player.manager, ia=player.ia)

    def receive_visitor(self, traveller: Traveller) -> RemotePlayer | None:
        """A manager for the owner of a creature from another domain. None if there is no room."""
        player = self._player(self._free_name(traveller.manager), "visitor", traveller.owner)
        player.ticket = self._socket.invite("play", holder=traveller.owner.hex())
        taken = traveller.colour in (manager.colour for manager in self._world.settings.managers)
        return player if self._seat(player, None if taken else traveller.colour) else None

    def review(self) -> None:
        self._rules = self._world.settings.network
        for player in self.players:
            idle = player.kind == "visitor" and not len(self._owned(player.manager))
            if not idle:
                player.busy_at = perf_counter()
            if player.gone or perf_counter() - player.busy_at > self._rules.grace + 10:
                self.dismiss(player)
            elif player.manager not in self._names():  # a reset or an undo has taken it
                (self.dismiss if player.kind == "visitor" else self._seat)(player)

    def dismiss(self, player: RemotePlayer, complaint: Complaint = "dismissed") -> None:
        """Its creatures go with it, except that a seat's stay when the hosting ends."""
        name, player.leaving = player.manager, True
        self.players = tuple(each for each in self.players if each is not player)
        if player.caller:
            self._socket.post(player.caller, Refused(complaint))
        if player.ticket:
            self._socket.revoke(player.ticket)
        self._universe.set_driver(name, None)
        owned = self._owned(name).tolist() if name in self._names() else []
        if name in self._names() and player.kind != "seat":
            self._departed.append(name)
            self._run.edit(commands.RemoveManager(name))
        elif (
            name in self._names()
            and self._universe.tick
            and complaint != "closed"
            and not self._universe.finished
        ):
            self._run.edit(commands.RemoveCreatures(owned))
        if owned and not len(self._owned(name)):
            self._tell("removed", manager=name, creatures=owned)
        self._hand_over(name)
        if complaint == "dismissed" and player.kind != "visitor":
            self._tell("left", manager=name)

    def _player(self, name: str, kind: PlayerKind, owner: bytes = b"") -> RemotePlayer:
        return RemotePlayer(self._socket, self._now, name, kind, owner)

    def _now(self) -> tuple[Network, int]:
        return self._rules, self._universe.tick

    def _names(self) -> list[str]:
        return [manager.name for manager in self._world.settings.managers]

    def _free_name(self, wanted: str) -> str:
        taken, stem = self._names(), excerpt(wanted, 70)
        return next(
            n for n in (f"{stem} ({k})" if k > 1 else stem for k in count(1)) if n not in taken
        )

    def _owned(self, manager: str) -> Array:
        creatures = self._world.creatures
        owned: Array = creatures["id"][
            creatures["manager"] == self._universe.state.manager_number(manager)
        ]
        return owned

    def _seat(self, player: RemotePlayer, colour: str | None = None) -> bool:
        universe, name = self._universe, player.manager
        newcomer, rules = self._rules.newcomer, self._world.settings.rules
        group = CreatureGroup(
            species=newcomer.species,
            count=newcomer.count,
            power=min(newcomer.power, rules.max_power),
        )
        founders = [] if player.kind == "visitor" else [group]
        self.players = (*(each for each in self.players if each is not player), player)
        universe.set_driver(name, player)
        try:
            if name not in self._names():
                self._recycle(name)
                self._run.edit(commands.SetManager(name, colour, founders=founders))
            self._hand_over(name)
            # Or a loser could leave and come back for more.
            had_its_chance = (
                self._world.settings.arena.ends
                and universe.state.manager_number(name) in self._world.match.survived
            )
            if founders and not (len(self._owned(name)) or had_its_chance or universe.finished):
                (manager,) = (m for m in self._world.settings.managers if m.name == name)
                self._run.edit(commands.AddCreatures(name, manager.creatures or founders))
        except InputError:
            self.dismiss(player, "full")
            return False
        player.confirmed = name
        return True

    def _recycle(self, name: str) -> None:
        """Teams are never removed, so a host that runs for weeks would run out of them."""
        managers = self._universe.state.managers
        self._departed = [
            old for old in self._departed if old in managers and old not in self._names()
        ]
        if self._departed and name not in managers:
            self._universe.reuse_manager(self._departed.pop(), name)

    def _hand_over(self, name: str) -> None:
        """To whoever drives that manager now. At tick 0 the world simply starts anew."""
        if self._universe.tick:
            self._universe.hand_over(name)
        else:
            self._run.reset()
