"""Creatures that leave for another computer's domain, or come from one."""

import secrets
from collections.abc import Callable
from contextlib import suppress

import numpy as np

from engine.core.errors import InputError
from engine.core.jit import Array
from engine.core.library import Plugin
from engine.neonoe.rings import landing
from engine.neonoe.rules.awakening import awaken
from engine.neonoe.rules.endowment import endow
from engine.neonoe.rules.expression import silence
from engine.neonoe.rules.jumps import room_in
from engine.neonoe.rules.placing import arrive
from engine.neonoe.standings import DomainView
from engine.neonoe.state import ID_BLOCK, to_be_born
from engine.neonoe.tables import CREATURES
from engine.neonoe.universe import Universe
from engine.network.domains.links import DomainLinks, PendingTransfer
from engine.network.hosting.roster import Roster, Tell
from engine.network.transport.invitations import Invitation
from engine.network.transport.protocol import MAX_MEMORY, Receipt, Ticket, Transfer, Traveller
from engine.port.layout import FULL, SPECIES_NAMES, UNREACHABLE
from engine.port.messages import Birth

_CARRIED = (
    "power",
    "body",
    "vision",
    "movement",
    "age",
    "generation",
    "health",
    "health_ticks",
    "marked",
)


class TransferLedger:
    def __init__(
        self,
        universe: Universe,
        links: DomainLinks,
        roster: Roster,
        follow: Callable[[Invitation], None],
        tell: Tell,
    ) -> None:
        """``follow`` is given the tickets of this host's own creatures."""
        self._universe, self._links, self._roster = universe, links, roster
        self._follow, self._tell = follow, tell
        self.plugins: dict[str, Plugin] = {}  # of its own creatures abroad
        self._owners: dict[int, bytes] = {}  # of its own managers, by number
        self._frozen: dict[bytes, tuple[Array, object]] = {}  # each row in transit, and its run
        self._arrivals: dict[int, bytes] = {}  # the memory of those that are not awake yet

    def domains(self) -> list[DomainView]:
        return self._links.domains

    def first_id(self) -> int:
        return (1 + secrets.randbelow(2**53 // ID_BLOCK - 2)) * ID_BLOCK

    def send(self, creature: Array, direction: int, cost: int, address: str) -> None:
        universe, world, row = self._universe, self._universe.worlds[0], creature[0]
        number, team = int(row["id"]), universe.teams.all[row["team"]]
        (manager,) = (
            m for m in world.settings.managers if m.name == universe.state.managers[team.manager]
        )
        memory = universe.teams.memory(team, [number], shared=False)
        if player := next((p for p in self._roster.players if p is team.driver), None):
            owner, ia = player.owner, player.ia or team.ia.plugin.name
        else:
            owner = self._owners.setdefault(team.manager, secrets.token_bytes(16))
            ia = team.ia.plugin.name
            self.plugins[ia] = team.ia.plugin
        silence(creature)
        traveller = Traveller(
            number,
            owner,
            manager.name,
            manager.colour,
            ia,
            SPECIES_NAMES[row["species"]],
            **{name: int(row[name]) for name in _CARRIED},
            place=(int(row["x"]), int(row["y"])),
            map_size=world.size,
            direction=direction,
            memory=memory * (len(memory) <= MAX_MEMORY),
            genotype=world.genome.genotypes(row["alleles"]),
            markers=world.genome.marker_counts(row["markers"]),
        )
        universe.teams.forget([(number, team.number)])
        creature["power"] += cost  # should it come back, a refusal costs nothing
        pending = PendingTransfer(secrets.token_bytes(16), address, traveller)
        self._frozen[pending.id] = creature, universe.journal
        self._tell("departed", creature=number, transfer=pending.id.hex(), to=address)
        self._links.to_send.put(pending)

    def attend(self) -> None:
        links, universe = self._links, self._universe
        while not links.settled.empty():
            self._conclude(*links.settled.get())
        for _ in range(links.to_decide.qsize()):
            links.decided.put(self._decide(links.to_decide.get()))
        if arrivals := self._arrivals:
            world, self._arrivals = universe.worlds[0], {}
            rows = world.rows_of(list(arrivals))
            births = [
                Birth(b"", memory=arrivals[c] or None, whole=True)
                for c in world.creatures["id"][rows].tolist()
            ]
            awaken(universe.state, universe.teams, world, rows, births)

    def _conclude(self, pending: PendingTransfer, receipt: Receipt | None) -> None:
        universe, world, traveller = self._universe, self._universe.worlds[0], pending.traveller
        creature, run = self._frozen.pop(pending.id)
        details = {"creature": traveller.id, "transfer": pending.id.hex(), "to": pending.address}
        if receipt and receipt.decision == "accepted":
            world.departures[pending.address] += 1
            self._tell("delivered", **details)
            self._pass_on(receipt.ticket, traveller.owner)
        elif (
            receipt
            and run is universe.journal
            and world.has_free_cell
            and self._manager_of(traveller.owner) == universe.state.managers[creature["manager"][0]]
        ):
            creature["refusal"] = code = FULL if receipt.decision == "full" else UNREACHABLE
            world.refusals[code] += 1
            self._put_down(creature, traveller)
            self._tell("returned", **details, reason=receipt.decision)
        else:  # no answer, or its world or its manager went meanwhile
            self._tell("lost", **details)

    def _pass_on(self, ticket: str, owner: bytes) -> None:
        with suppress(InputError):
            invitation = Invitation.parse(ticket)
            if owner in self._owners.values():
                self._follow(invitation)
            for player in self._roster.players:
                if player.owner == owner and player.caller:
                    player.socket.post(player.caller, Ticket(ticket))

    def _manager_of(self, owner: bytes) -> str | None:
        managers, listed = self._universe.state.managers, self._universe.state.present_managers()
        own = (
            managers[n] for n, known in self._owners.items() if known == owner and n < len(managers)
        )
        names = (
            *own,
            *(player.manager for player in self._roster.players if player.owner == owner),
        )
        return next((name for name in names if name in listed), None)

    def _decide(self, transfer: Transfer) -> Receipt:
        universe, world, traveller = self._universe, self._universe.worlds[0], transfer.traveller
        clash = len(world.rows_of([traveller.id])) or to_be_born(
            universe.state.next_id, np.array([traveller.id])
        )
        if clash or universe.tick == 0:
            return Receipt(transfer.id, "unreachable")
        # Those in transit keep their place, in case they come back.
        if room_in(universe.state, world)[-1] <= len(self._frozen):
            return Receipt(transfer.id, "full")
        name = self._manager_of(traveller.owner) or getattr(
            self._roster.receive_visitor(traveller), "manager", None
        )
        if (
            name is None
            or room_in(universe.state, world)[manager := universe.state.manager_number(name)] <= 0
        ):
            return Receipt(transfer.id, "full")
        player = next((p for p in self._roster.players if p.manager == name), None)
        teams = [
            t
            for t in universe.teams.all
            if t.manager == manager and (t.ia.plugin.name == traveller.ia or (player and player.ia))
        ]
        try:
            (team,) = teams[:1] or universe.teams.enlist([(manager, Plugin(traveller.ia, {}))])
        except InputError:
            return Receipt(transfer.id, "full")
        row, species = CREATURES.blank(1), SPECIES_NAMES.index(traveller.species)
        for trait in ("id", *_CARRIED):
            row[trait] = getattr(traveller, trait)
        row["manager"], row["team"], row["species"] = manager, team.number, species
        row["body"] = min(traveller.body, world.settings.species.in_order()[species].body)
        row["x"], row["y"] = landing(
            traveller.place, traveller.direction, traveller.map_size, world.size
        )
        self._put_down(row, traveller)
        self._tell("arrived", creature=traveller.id, transfer=transfer.id.hex(), manager=name)
        return Receipt(
            transfer.id, "accepted", str(player.ticket) if player and player.ticket else ""
        )

    def _put_down(self, row: Array, traveller: Traveller) -> None:
        world = self._universe.worlds[0]
        origin = world.settings.seed, traveller.id
        endow(world.genome, row, traveller.genotype, traveller.markers, *origin)
        arrive(world, row)
        self._arrivals[traveller.id] = traveller.memory
