"""What crosses the network. Nobody is trusted, so the types carry the limits."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from engine.core.arrays.tables import Columns
from engine.core.plugins.faults import Count, Fault
from engine.core.settings.declaring import Colour, Name
from engine.core.texts.message import message
from engine.neonoe.records.standings import DomainView, Standings
from engine.neonoe.scenario.genes import Genotypes, MarkerCounts
from engine.neonoe.scenario.geography import Coordinate, Power, Side
from engine.neonoe.scenario.settings import MAX_MANAGERS, Scenario
from engine.neonoe.scenario.species import Reach, SpeciesName
from engine.neonoe.scenario.traits import TraitValues
from engine.neonoe.tables.limits import MAX_SPECIES
from engine.network.transport.versions import OWN_VERSION, Version
from engine.port.messages import Births, Counts, Decide, Newborn, Snapshot

MAX_TO_HOST, MAX_TO_GUEST = 8 << 20, 64 << 20  # bytes
MAX_MEMORY = 256 << 10  # bytes of one creature in transit
TOO_HEAVY = Fault(message("fault.memory_cannot_travel", limit=MAX_MEMORY >> 10))
MAX_RECALLED = 24  # memories in one message, which then fits MAX_TO_HOST
MAX_DOMAINS = 64
MAX_RESTING = 1024

Token = Annotated[bytes, Meta(min_length=16, max_length=32)]
IAName = Annotated[str, Meta(pattern=r"^[^\W\d]\w*\Z", max_length=100)]
Written = Annotated[str, Meta(max_length=200)]  # an invitation
Memory = Annotated[bytes, Meta(max_length=MAX_MEMORY)]
Whole = Annotated[int, Meta(ge=0, le=2**40)]
Complaint = Literal[
    "version", "garbage", "flood", "forbidden", "full", "name_taken", "dismissed", "closed"
]


class _Message(msgspec.Struct, frozen=True, tag=True):
    pass


class Hello(_Message, frozen=True):
    """Asks to play. ``identity`` brings a player who dropped back to its creatures."""

    identity: Token
    ia: IAName
    name: Name | None = None


class Look(_Message, frozen=True):
    """Asks for a Status, and shows that the guest is still there."""

    view: bool = False


class Answer(_Message, frozen=True):
    """Answers an Ask, with what the team's IA replied."""

    team: Count
    life: Token
    serial: Count
    actions: bytes = b""
    newborns: list[Newborn] = []
    memory: Memory = b""
    counts: Annotated[list[Counts], Meta(max_length=MAX_SPECIES)] = []  # one for each percept


class Memories(_Message, frozen=True):
    """Answers a Recall, in its order. A memory that cannot travel is empty."""

    team: Count
    life: Token
    by_creature: Annotated[dict[int, Memory], Meta(max_length=MAX_RECALLED)]


class Bye(_Message, frozen=True):
    """Says that a player leaves for good."""


class NumberedBirths(msgspec.Struct, frozen=True):
    """A request for births, with the serial under which it was first asked."""

    serial: Count
    births: Births


class Ask(_Message, frozen=True):
    """A request for one team's IA. A new ``life`` calls for a new process, with this seed."""

    team: Count
    life: Token
    seed: str
    ia: IAName
    serial: Count
    request: Births | Decide | Snapshot
    earlier: list[NumberedBirths] = []  # not answered yet, and to be played first
    leaving: list[int] = []  # out of the world, but not to be forgotten before their Recall


class Recall(_Message, frozen=True):
    """Asks for the memory of creatures that have jumped to another domain."""

    team: Count
    life: Token
    creatures: Annotated[list[int], Meta(max_length=MAX_RECALLED)]


class View(msgspec.Struct, frozen=True):
    """The whole world, for those who have the right to see it."""

    width: Side
    height: Side
    layers: Columns  # both deflated
    creatures: Columns
    ias: list[str]  # by team


class Status(_Message, frozen=True):
    """Answers a Look: the world as any guest may know it."""

    tick: Count
    settings: Scenario  # without its seed, map, founders and IAs
    managers: list[Name]  # by number
    standings: Standings | None
    domains: Annotated[list[DomainView], Meta(max_length=MAX_DOMAINS + 1)]
    finished: bool
    yours: Name | None = None  # the manager that this guest plays
    view: View | None = None
    tickets: Annotated[list[Written], Meta(max_length=MAX_DOMAINS)] = []  # to its creatures abroad
    awaited: list[Name] = []  # the players that hold up a world in lockstep


class Refused(_Message, frozen=True):
    """Says why a guest is turned away."""

    complaint: Complaint


class Member(msgspec.Struct, frozen=True):
    """A domain, as it presents itself to the others."""

    invitation: Written
    start: Token  # differs each time that the domain is hosted
    name: Name
    population: Count


class Gossip(_Message, frozen=True):
    """What a domain tells each of the others, several times a second."""

    sender: Member
    others: Annotated[list[Written], Meta(max_length=MAX_DOMAINS)]
    departures: Annotated[dict[str, Count], Meta(max_length=4 * MAX_DOMAINS)] = {}
    leaving: bool = False
    # By owner: what lets it drive its creatures in the sender's domain.
    tickets: Annotated[dict[Token, Written], Meta(max_length=MAX_MANAGERS)] = {}
    # Once it is leaving: the owners that it drives itself, whose creatures are to be kept.
    resting: Annotated[list[Token], Meta(max_length=MAX_RESTING)] = []
    # Once either is leaving: the receiver's start, as soon as no transfer to it is unsettled.
    done_with: bytes = b""


_Line = Annotated[int, Meta(ge=0, le=2**63 - 1)]


class Traveller(msgspec.Struct, frozen=True):
    """A creature on its way from one domain to another."""

    id: Annotated[int, Meta(ge=1, lt=2**53)]
    owner: Token
    manager: Name
    colour: Colour | None
    ia: IAName
    species: SpeciesName
    power: Power
    body: Power
    vision: Reach
    movement: Reach
    age: Whole
    generation: Whole
    place: tuple[Coordinate, Coordinate]
    map_size: tuple[Side, Side]
    direction: Annotated[int, Meta(ge=0, le=5)]
    memory: Memory
    health: Annotated[int, Meta(ge=0, le=2)] = 0
    health_ticks: Annotated[int, Meta(ge=0, le=2**30)] = 0
    genotype: Genotypes = {}
    markers: MarkerCounts = ""
    traits: TraitValues = TraitValues()  # those of its body
    marked: Annotated[int, Meta(ge=0, le=1)] = 0
    sex: Annotated[int, Meta(ge=0, le=2)] = 0
    line: _Line = 0
    other_line: _Line = 0


class Transfer(_Message, frozen=True):
    """Asks a domain to take a creature.

    Safe to repeat: its id gets one decision, and only from that start of the domain.
    """

    id: Token
    start: Token
    traveller: Traveller
    withdrawn: bool = False  # its origin is closing: refuse it, unless it was let in already


class Receipt(_Message, frozen=True):
    """Answers a Transfer."""

    id: Token
    decision: Literal["pending", "accepted", "full", "unreachable"]


ToHost = Hello | Look | Answer | Memories | Bye | Gossip | Transfer
ToGuest = Ask | Recall | Status | Refused | Receipt

_DECODERS: dict[bool, msgspec.msgpack.Decoder[ToHost | ToGuest]] = {
    True: msgspec.msgpack.Decoder(ToHost),
    False: msgspec.msgpack.Decoder(ToGuest),
}


def pack(sent: ToHost | ToGuest) -> list[bytes]:
    return [bytes(OWN_VERSION), msgspec.msgpack.encode(sent)]


def unpack(parts: list[bytes], at_host: bool) -> ToHost | ToGuest | Version:
    """Returns the message, or the sender's version if it is another, or else a refusal."""
    version = Version.parse(parts[0])
    if version and version != OWN_VERSION:
        return version
    if not version or len(parts) != 2:
        return Refused("garbage")
    try:
        found = _DECODERS[at_host].decode(parts[1])
    except (msgspec.DecodeError, RecursionError, UnicodeDecodeError):
        return Refused("garbage")
    return found
