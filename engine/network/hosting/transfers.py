"""Creatures that leave for another computer's domain, or come from one."""

import secrets
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from engine.core.errors import InputError
from engine.core.jit.kernels import Array
from engine.core.plugins.library import Plugin
from engine.neonoe.records.standings import DomainView
from engine.neonoe.rings import landing
from engine.neonoe.rules.genes.assigning import give_genes
from engine.neonoe.rules.genes.effects import remove_gene_effects
from engine.neonoe.rules.init_minds import init_minds
from engine.neonoe.rules.jumps import room_in
from engine.neonoe.rules.placing import arrive
from engine.neonoe.scenario.evolution import give_body
from engine.neonoe.state.world import ID_BLOCK, has_future_id
from engine.neonoe.tables.creatures import CREATURES, as_body
from engine.neonoe.universe import Universe
from engine.neonoe.views.bodies import own_traits
from engine.network.domains.links import DomainLinks, PendingTransfer
from engine.network.hosting.recalls import MemoryFetcher
from engine.network.hosting.roster import Announce, Roster
from engine.network.transport.invitations import derive
from engine.network.transport.protocol import MAX_MEMORY, TOO_HEAVY, Receipt, Transfer, Traveller
from engine.port.bodies import body_of
from engine.port.layout import FULL, UNREACHABLE
from engine.port.messages import Birth

_CARRIED = (
    "power",
    "body",
    "sex",
    "line",
    "other_line",
    "vision",
    "movement",
    "age",
    "generation",
    "health",
    "health_ticks",
    "marked",
)


class _InTransit(NamedTuple):
    """A creature that has left its world, and may yet come back."""

    row: Array
    run: object  # the universe's journal, which a reset replaces


class TransferLedger:
    """Takes creatures out of the world and puts them in, so that each is in one domain only."""

    def __init__(
        self,
        universe: Universe,
        links: DomainLinks,
        roster: Roster,
        secret: bytes,
        announce: Announce,
    ) -> None:
        """``secret`` is the host's, from which the same owners derive each time."""
        self._universe = universe
        self._links = links
        self._roster = roster
        self._secret, self._announce = secret, announce
        # Its own managers may have creatures abroad already, from the last time that it was hosted.
        self.plugins = {ia.plugin.name: ia.plugin for ia in universe.teams.ias if ia.plugin.sources}
        self.owners: dict[bytes, int] = {}  # their numbers; replaced whole
        for number in range(len(universe.state.managers)):
            self._own(number)
        self._in_transit: dict[bytes, _InTransit] = {}  # by transfer
        self._awaiting_memory: dict[MemoryFetcher, dict[int, PendingTransfer]] = {}
        self._turned_back: list[PendingTransfer] = []  # to be put back between two ticks
        self._arrivals: dict[int, bytes] = {}  # the memory of those that are not awake yet

    def domains(self) -> list[DomainView]:
        return self._links.domains

    def first_id(self) -> int:
        """Draws the start of a block of ids, which no other domain is likely to use."""
        return (1 + secrets.randbelow(2**53 // ID_BLOCK - 2)) * ID_BLOCK

    def send(self, creature: Array, direction: int, cost: int, address: str) -> None:
        """Starts the transfer of a creature that has jumped to the domain at that address."""
        universe, world, row = self._universe, self._universe.worlds[0], creature[0]
        number = int(row["id"])
        team = universe.teams.all[row["team"]]
        (manager,) = (
            m for m in world.settings.managers if m.name == universe.state.managers[team.manager]
        )
        if player := next((p for p in self._roster.players if p is team.driver), None):
            owner = player.owner
            ia = player.ia or team.ia.plugin.name
        else:
            owner = self._own(team.manager)
            ia = team.ia.plugin.name
            self.plugins[ia] = team.ia.plugin
        remove_gene_effects(creature)
        traveller = Traveller(
            number,
            owner,
            manager.name,
            manager.colour,
            ia,
            world.settings.species_names[row["species"]],
            **{name: int(row[name]) for name in _CARRIED},
            place=(int(row["x"]), int(row["y"])),
            map_size=world.size,
            direction=direction,
            memory=b"",
            traits=own_traits(row, world.rulebook.biology),
            genotype=world.genome.genotypes(row),
            markers=world.genome.marker_counts(row["markers"]),
        )
        creature["power"] += cost  # should it come back, a refusal costs nothing
        pending = PendingTransfer(secrets.token_bytes(16), address, traveller)
        self._in_transit[pending.id] = _InTransit(creature, universe.journal)
        self._announce("departed", creature=number, transfer=pending.id.hex(), to=address)
        if player:
            recalls = player.ports[team.number].recalls
            recalls.wanted[number] = None
            self._awaiting_memory.setdefault(recalls, {})[number] = pending
            return
        self._pack(pending, memory := universe.teams.memory(team, [number], shared=False))
        if len(memory) > MAX_MEMORY:
            universe.journal.add_fault(universe.tick, team.ia.label, TOO_HEAVY)

    def call_back(self) -> None:
        """Keeps here those that still wait for their memory, since the host is closing."""
        for recalls in self._awaiting_memory:
            recalls.give_up()

    @property
    def is_settled(self) -> bool:
        return not self._in_transit

    def attend(self) -> None:
        """Ends the transfers that were answered, and decides on those that have come in."""
        links, universe = self._links, self._universe
        self._collect_memories()
        while not links.settled.empty():
            pending, receipt = links.settled.get()
            self._conclude(pending, receipt.decision if receipt else None)
        while self._turned_back:
            self._conclude(self._turned_back.pop(), "memory")
        for transfer in links.take_transfers():
            links.decided.put(self._decide(transfer))
        if arrivals := self._arrivals:
            world = universe.worlds[0]
            self._arrivals = {}
            rows = world.rows_of(list(arrivals))
            births = [
                Birth(b"", memory=arrivals[c] or None, whole=True)
                for c in world.creatures["id"][rows].tolist()
            ]
            init_minds(universe.state, universe.teams, world, rows, births)

    def _own(self, manager: int) -> bytes:
        """Returns the owner of one of the host's own managers."""
        owner = derive(self._secret, f"manager {self._universe.state.managers[manager]}")
        self.owners = self.owners | {owner: manager}
        return owner

    def _collect_memories(self) -> None:
        for recalls, waiting in list(self._awaiting_memory.items()):
            for creature, memory in recalls.collect().items():
                if memory:
                    self._pack(waiting.pop(creature), memory)
                else:  # its owner's IA has not been told to forget it
                    self._conclude(waiting.pop(creature), "memory", remembered=True)
            if not waiting:
                del self._awaiting_memory[recalls]

    def _pack(self, pending: PendingTransfer, memory: bytes) -> None:
        """Moves a creature's memory from its IA into its transfer, and sends it if it fits."""
        pending.traveller = replace(pending.traveller, memory=memory)
        row, run = self._in_transit[pending.id]
        if run is self._universe.journal:
            self._universe.teams.forget(row[["id", "team"]].tolist())
        if 0 < len(memory) <= MAX_MEMORY:
            self._links.to_send.put(pending)
        else:
            self._turned_back.append(pending)

    def _conclude(
        self, pending: PendingTransfer, outcome: str | None, remembered: bool = False
    ) -> None:
        """Ends a transfer: with a receipt's decision, with "memory", or with no answer."""
        universe, world, traveller = self._universe, self._universe.worlds[0], pending.traveller
        creature, run = self._in_transit.pop(pending.id)
        details = {"creature": traveller.id, "transfer": pending.id.hex(), "to": pending.address}
        if outcome == "accepted":
            world.departures[pending.address] += 1
            self._announce("delivered", **details)
        elif (
            outcome
            and run is universe.journal
            and traveller.species in world.settings.species
            and world.has_cell_for(world.settings.species_code(traveller.species))
            and universe.state.managers[creature["manager"][0]]
            == (self._manager_of(traveller.owner) or self._roster.visitor_named(traveller.owner))
        ):
            creature["refusal"] = code = FULL if outcome == "full" else UNREACHABLE
            creature["species"] = world.settings.species_code(traveller.species)
            world.refusals[code] += 1
            self._put_down(creature, traveller)
            if not remembered:
                self._arrivals[traveller.id] = traveller.memory
            self._announce("returned", **details, reason=outcome)
        else:  # no answer, or its world or its manager went meanwhile
            self._announce("lost", **details)

    def _manager_of(self, owner: bytes) -> str | None:
        managers = self._universe.state.managers
        listed = self._universe.state.present_managers()
        names = [player.manager for player in self._roster.players if player.owner == owner]
        if self.owners.get(owner, len(managers)) < len(managers):
            names.append(managers[self.owners[owner]])
        return next((name for name in names if name in listed), None)

    def _decide(self, transfer: Transfer) -> Receipt:
        universe, world, traveller = self._universe, self._universe.worlds[0], transfer.traveller
        clash = len(world.rows_of([traveller.id])) or has_future_id(
            universe.state.next_id, np.array([traveller.id])
        )
        species_here = {name.casefold(): name for name in world.settings.species}
        species = species_here.get(traveller.species.casefold())
        if clash or universe.tick == 0 or species is None:
            return Receipt(transfer.id, "unreachable")
        # Those in transit keep their place, in case they come back.
        if room_in(universe.state, world)[-1] <= len(self._in_transit):
            return Receipt(transfer.id, "full")
        if not world.has_cell_for(code := world.settings.species_code(species)):
            return Receipt(transfer.id, "unreachable")
        name = self._manager_of(traveller.owner)
        if not name and (visitor := self._roster.receive_visitor(traveller)):
            name = visitor.manager
        if name is None:
            return Receipt(transfer.id, "full")
        manager = universe.state.manager_number(name)
        if room_in(universe.state, world)[manager] <= 0:
            return Receipt(transfer.id, "full")
        player = next((p for p in self._roster.players if p.manager == name), None)
        teams = [
            t
            for t in universe.teams.all
            if t.manager == manager and (t.ia.plugin.name == traveller.ia or (player and player.ia))
        ]
        no_code = Plugin(traveller.ia, {})
        plugin = no_code if player else self.plugins.get(traveller.ia, no_code)
        try:
            (team,) = teams[:1] or universe.teams.enlist([(manager, plugin)])
        except InputError:
            return Receipt(transfer.id, "full")
        row = CREATURES.blank(1)
        for trait in ("id", *_CARRIED):
            row[trait] = getattr(traveller, trait)
        row["manager"], row["team"] = manager, team.number
        row["species"] = code
        give_body(row, traveller.traits)
        row["body"] = min(traveller.body, body_of(as_body(row[0]), world.rulebook.biology[code]))
        row["x"], row["y"] = landing(
            traveller.place, traveller.direction, traveller.map_size, world.size
        )
        self._put_down(row, traveller)
        self._arrivals[traveller.id] = traveller.memory
        self._announce("arrived", creature=traveller.id, transfer=transfer.id.hex(), manager=name)
        return Receipt(transfer.id, "accepted")

    def _put_down(self, row: Array, traveller: Traveller) -> None:
        world = self._universe.worlds[0]
        origin = world.settings.seed, traveller.id
        give_genes(world.genome, row, traveller.genotype, traveller.markers, *origin)
        arrive(world, row)
