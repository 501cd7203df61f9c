"""Giving players their managers, and taking them back. This runs between two ticks."""

import hashlib
from collections.abc import Callable, Container
from itertools import count
from time import perf_counter

from msgspec.structs import replace

from engine.core.errors import InputError
from engine.core.jit.kernels import Array
from engine.core.run.run import Run
from engine.core.texts.message import excerpt
from engine.neonoe.edits import commands
from engine.neonoe.scenario.settings import CreatureGroup, Network
from engine.neonoe.state.claims import Claim, PlayerKind
from engine.neonoe.state.world import World
from engine.neonoe.universe import Universe
from engine.network.hosting.players import RemotePlayer
from engine.network.hosting.seating import first_seat, former_manager
from engine.network.transport.host_socket import Caller, HostSocket
from engine.network.transport.invitations import Invitation, derive
from engine.network.transport.protocol import Complaint, Hello, Refused, Traveller

Announce = Callable[..., None]  # an event's name, then its details by keyword


def account_of(hello: Hello) -> bytes:
    """Returns what recognises a player, and lets no reader of a save pass for it."""
    return hashlib.sha256(hello.identity).digest()


class Roster:
    """The players of a hosted world, and the manager that each one drives."""

    def __init__(
        self, run: Run, universe: Universe, socket: HostSocket, secret: bytes, announce: Announce
    ) -> None:
        """``secret`` is the host's, from which the same owners derive each time."""
        self._secret = secret
        self._run = run
        self._universe = universe
        self._socket = socket
        self._announce = announce
        # These two are replaced whole, since the network's thread reads them.
        self.players: tuple[RemotePlayer, ...] = ()
        self.tickets: dict[bytes, Invitation] = {}  # of the visitors, by owner
        self._rules = self._world.settings.network
        self._departed: list[str] = []  # names whose numbers, and so teams, can serve again

    @property
    def _world(self) -> World:
        return self._universe.worlds[0]

    @property
    def _claims(self) -> dict[str, Claim]:
        return self._universe.state.claims

    def admit(self, caller: Caller, hello: Hello) -> None:
        """Gives a manager to a guest that asks to play, or refuses it."""
        if any(player.caller is caller for player in self.players):
            return
        if caller.role != "play":  # a ticket names its owner
            if visitor := self._resume_visit(bytes.fromhex(caller.role)):
                visitor.caller = caller
        elif place := self._place_for(hello):
            name, claim = place
            owner = derive(self._secret, b"player" + claim.account + name.encode())
            player = self._player(name, claim, owner)
            player.caller = caller
            if self._seat(player):
                self._announce("joined", manager=name, ia=player.ia, name=hello.name)
        else:
            self._socket.post(caller, Refused("name_taken"))

    def receive_visitor(self, traveller: Traveller) -> RemotePlayer | None:
        """Returns the player for a creature from another domain, or None if there is no room."""
        if self.visitor_named(traveller.owner):
            return self._resume_visit(traveller.owner)
        player = self._visitor(self._free_name(traveller.manager), traveller.owner)
        taken = traveller.colour in (manager.colour for manager in self._world.settings.managers)
        return player if self._seat(player, None if taken else traveller.colour) else None

    def visitor_named(self, owner: bytes) -> str | None:
        """Returns the manager of that owner's visitors, whether or not it is driving them."""
        found = (name for name, claim in self._claims.items() if claim.owner == owner)
        return next((name for name in found if name in self._names()), None)

    def review(self, resting: Container[bytes]) -> None:
        """Lets go of those who have left. ``resting`` are the owners whose host has closed."""
        self._rules = self._world.settings.network
        for player in self.players:
            idle = player.kind == "visitor" and not len(self._owned(player.manager))
            if not idle:
                player.busy_at = perf_counter()
            if player.kind == "visitor" and player.owner in resting:
                self._unseat(player, "closed")
                self._hand_over(player.manager)
            elif player.gone or perf_counter() - player.busy_at > self._rules.grace + 10:
                self.dismiss(player)
            elif player.manager not in self._names():  # a reset or an undo has taken it
                if player.kind == "visitor":
                    self.dismiss(player)
                else:
                    self._seat(player)
        self._review_claims()

    def dismiss(self, player: RemotePlayer, complaint: Complaint = "dismissed") -> None:
        """Sends a player away.

        Its creatures go with it, except that a seat's stay when the hosting ends.
        """
        name = player.manager
        self._unseat(player, complaint)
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
            self._announce("removed", manager=name, creatures=owned)
        self._hand_over(name)
        if complaint == "dismissed" and player.kind != "visitor":
            self._announce("left", manager=name)

    def _unseat(self, player: RemotePlayer, complaint: Complaint) -> None:
        player.leaving = True
        self.players = tuple(each for each in self.players if each is not player)
        if player.caller:
            self._socket.post(player.caller, Refused(complaint))
        self._universe.set_driver(player.manager, None)

    def _place_for(self, hello: Hello) -> tuple[str, Claim] | None:
        """Returns a player's manager and its claim to it, or None if its name is another's."""
        settings, claims = self._world.settings, self._claims
        claim = Claim("seat", hello.name or "", hello.ia, account_of(hello), self._socket.key)
        seats = self._universe.surroundings.vacant_seats(settings)
        herds = self._undriven("newcomer")
        name = former_manager(claim, {name: claims.get(name) for name in [*seats, *herds]})
        taken = [*self._names(), *(player.claim.name for player in self.players)]
        if not name and hello.name and hello.name.casefold() in map(str.casefold, taken):
            return None
        name = name or first_seat(seats, claims) or hello.name or self._free_name(hello.ia)
        return name, claim if name in seats else replace(claim, kind="newcomer")

    def _undriven(self, kind: PlayerKind) -> list[str]:
        """Returns the managers that wait for a player of that kind to come back."""
        claimed = [name for name, claim in self._claims.items() if claim.kind == kind]
        drivers = self._universe.surroundings.drivers
        names = [manager.name for manager in self._world.settings.managers if not manager.seat]
        return [name for name in names if name in claimed and name not in drivers]

    def _visitor(self, name: str, owner: bytes) -> RemotePlayer:
        return self._player(name, Claim("visitor", owner=owner), owner)

    def _player(self, name: str, claim: Claim, owner: bytes) -> RemotePlayer:
        repeatable = self._universe.surroundings.secret_seed is None
        return RemotePlayer(self._socket, self._now, name, claim, owner, repeatable)

    def _resume_visit(self, owner: bytes) -> RemotePlayer | None:
        if present := next((player for player in self.players if player.owner == owner), None):
            return present
        name = self.visitor_named(owner)
        player = self._visitor(name, owner) if name else None
        return player if player and self._seat(player) else None

    def _issue_ticket(self, owner: bytes) -> None:
        if owner not in self.tickets:
            self.tickets = self.tickets | {owner: self._socket.invite("play", holder=owner.hex())}

    def _review_claims(self) -> None:
        """Keeps a claim while its manager lasts, and a ticket while its claim does."""
        for name in self._undriven("visitor"):
            if len(self._owned(name)):
                self._issue_ticket(self._claims[name].owner)
            else:
                self._departed.append(name)
                self._run.edit(commands.RemoveManager(name))
        after_reset = [manager.name for manager in self._universe.state.scenarios[0].managers]
        for name in self._claims.keys() - {*self._names(), *after_reset}:
            del self._claims[name]
        for owner in [owner for owner in self.tickets if not self.visitor_named(owner)]:
            self._socket.revoke(self.tickets[owner])
            self.tickets = {each: ticket for each, ticket in self.tickets.items() if each != owner}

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
        self._claims[name] = player.claim
        if player.kind == "visitor":
            self._issue_ticket(player.owner)
        return True

    def _recycle(self, name: str) -> None:
        """Gives a new manager the number of one that has left.

        Teams are never removed, so a host that runs for weeks would run out of them.
        """
        managers = self._universe.state.managers
        self._departed = [
            old for old in self._departed if old in managers and old not in self._names()
        ]
        if self._departed and name not in managers:
            self._universe.reuse_manager(self._departed.pop(), name)

    def _hand_over(self, name: str) -> None:
        """Gives a manager's creatures to whoever drives it now.

        At tick 0 the world simply starts anew.
        """
        if self._universe.tick:
            self._universe.hand_over(name)
        else:
            self._run.reset()
