"""The requests that a port takes, and their replies.

Replies come from untrusted code, so their types carry the limits that decoding enforces.
"""

from typing import Annotated, Any

import msgspec
from msgspec import Meta

from engine.core.plugins.faults import Count, Fault, Printed, ShortText
from engine.core.settings.forms import Form
from engine.core.texts.message import Message
from engine.port.kinds import TRAIT_ORDER
from engine.port.traces import Sketch, Trace, Values

MAX_VARIABLES = 100
MAX_LIST_LENGTH = 10_000
MAX_CONFIG = 1_000_000  # characters of JSON
MAX_NOTES = 50  # faults, printed lines or notices in one reply
CODEC_SECONDS = 60  # the time allowed for writing or reading a snapshot
MAX_COUNTED = 16  # names, for one manager
LARGEST_COUNT = 1e15  # of one name, in one tick
COUNTED_NAME = r"[^\W_](?:[\w '\u2019-]{0,38}\w)?"

CountedName = Annotated[str, Meta(pattern=rf"^{COUNTED_NAME}\Z")]
_Counted = Annotated[float, Meta(ge=-LARGEST_COUNT, le=LARGEST_COUNT)]
Counts = Annotated[dict[CountedName, _Counted], Meta(max_length=MAX_COUNTED)]


class _Frozen(msgspec.Struct, frozen=True, array_like=True):
    pass


class Info(_Frozen, frozen=True):
    """What an IA may keep in its memory. A new field needs a default, for memories without it."""


class SpeciesInfo(Info, frozen=True):
    attack_malus: int
    defence_malus: int
    food_eat_capacity: int
    corpse_eat_capacity: int
    food_malus: int
    corpse_malus: int
    upkeep: float
    birth_power: int
    maturity: int
    lifespan: int
    name: str = ""
    eats_plants: bool = False
    eats_meat: bool = False  # corpses or prey
    eats_corpses: bool = False
    hunts: bool = False  # its diet lists a species
    fights: bool = True
    body: int = 0
    territory: int = 0
    effort: int = 100  # percent of the usual cost of a move
    barriers: int = 0  # a bit for each terrain of this map that it cannot enter
    plant_gains: tuple[int, ...] = ()  # as engine.port.diets reads them
    prey_gains: tuple[int, ...] = ()
    # As engine.port.bodies and engine.port.kinds read them.
    base_size: int = 1000
    base_diet: int = -1
    base_armour: int = 0
    base_shade: int = -1
    max_birth_power: int = 0
    max_age: int = 0
    plant_suits: tuple[int, ...] = ()
    has_clades: bool = False
    is_one_herd: bool = False
    is_sexual: bool = False
    kind_distance: float = 0
    trait_weights: tuple[float, ...] = (0,) * len(TRAIT_ORDER)
    has_sexes: bool = False
    is_haploid: bool = False
    base_display: int = -1
    base_preference: int = -1
    base_optimum: int = -1
    suitors: int = 2


class TerrainInfo(Info, frozen=True):
    name: str
    defence_bonus: int
    vegetation: str
    vegetation_cap: int
    blocks: bool = False
    move_cost: int = 1


class GeneInfo(Info, frozen=True):
    name: str
    alleles: tuple[str, ...]  # the most dominant first


class FieldInfo(Info, frozen=True):
    name: str
    kind: str


class WorldInfo(Info, frozen=True):
    """What every creature may know about its world."""

    domain: str | None
    width: int
    height: int
    combat_blur: int
    max_power: int
    vision_upkeep: float
    movement_upkeep: float
    max_vision: int
    max_movement: int
    reproduction: str
    work_budget: int
    species: tuple[SpeciesInfo, ...]
    terrains: tuple[TerrainInfo, ...]
    has_barriers: bool = False  # on its map, for any species
    is_rough: bool = False  # it has barriers, or terrains that cost more
    genes: tuple[GeneInfo, ...] = ()
    has_mating_barrier: bool = False  # markers keep some from breeding with each other
    plants: tuple[str, ...] = ()  # the added ones
    fields: tuple[FieldInfo, ...] = ()


class Percepts(_Frozen, frozen=True):
    """What some creatures see of one world: the union of their views, and no other cell.

    Cells are listed row by row, then one blank cell that stands for anything out of sight. Each row
    of a view is therefore a run of that list, and ``row_starts`` says where it begins.
    """

    world: WorldInfo
    tick: int
    own: bytes  # layout.OWN rows
    hints: bytes  # int32, layout.HINT_COLUMNS per creature
    row_starts: bytes  # int32
    terrain: bytes  # uint8 per cell
    layers: dict[str, bytes]  # by name: int32 per cell. "plant" is there if plants were added
    first_body: bytes  # int32 per cell: its bodies run up to the next cell's first
    bodies: bytes  # layout.BODY rows
    salt: Annotated[int, Meta(ge=0, le=2**62)]  # of the world's lots


class Birth(_Frozen, frozen=True):
    """A founder has a configuration, and a memory if it was imported. A child has parents."""

    own: bytes
    parents: tuple[int, ...] = ()
    config: list[Any] | None = None
    memory: bytes | None = None
    whole: bool = False  # it comes from another domain: the memory is its own, not one to copy


class Variable(_Frozen, frozen=True):
    """A variable that an IA declares as evolving, with one creature's value."""

    name: ShortText
    description: ShortText
    value: float  # a list counts as its mean
    text: ShortText = ""  # the value in full, in a description
    low: Annotated[float, msgspec.Meta(ge=-1e15, le=1e15)] = 0
    high: Annotated[float, msgspec.Meta(ge=-1e15, le=1e15)] = 0


class VariableChange(_Frozen, frozen=True):
    """The mutation of one variable, or of one element of a list."""

    description: ShortText
    index: Count | None
    before: float
    after: float


class Newborn(_Frozen, frozen=True):
    """What an IA has set for a new creature: its traits and its variables."""

    vision: Count
    movement: Count
    vision_frozen: bool
    movement_frozen: bool
    variables: Annotated[list[Variable], Meta(max_length=MAX_VARIABLES)] = []
    mutation: VariableChange | None = None
    neurons: Annotated[int, Meta(ge=0, le=100)] = 0  # of a player's brain, which pays for them
    counts: Counts = {}


class Description(_Frozen, frozen=True):
    """What the inspector shows of a creature's IA."""

    state: ShortText | Message
    variables: Annotated[list[Variable], Meta(max_length=MAX_VARIABLES)] = []


class Reply(msgspec.Struct, omit_defaults=True):
    """One shape for every reply; a request's docstring names the fields that answer it."""

    actions: bytes = b""
    work: bytes = b""  # int64 per action: what was left of its budget
    layers: Annotated[list[ShortText], Meta(max_length=MAX_NOTES)] = []
    newborns: list[Newborn] = []
    descriptions: list[Description] = []
    memory: bytes = b""
    form: Form | None = None
    config: Annotated[str, Meta(max_length=MAX_CONFIG)] | None = None  # JSON
    halted: bool = False  # the IA cannot run at all
    missed: bool = False  # a player did not answer in time
    faults: Annotated[list[Fault], Meta(max_length=MAX_NOTES)] = []
    printed: Annotated[list[Printed], Meta(max_length=MAX_NOTES)] = []
    notices: Annotated[list[ShortText], Meta(max_length=MAX_NOTES)] = []
    trace: Trace = Trace()
    values: Values = Values()
    sketch: Sketch = Sketch()
    reached: Count | None = None
    counts: list[Counts] = []  # for each of the percepts; empty if nothing was counted


class _Request(msgspec.Struct, frozen=True, tag=True, array_like=True):
    pass


class Load(_Request, frozen=True):
    """Compile and import an IA. Always the first request. ``layers`` names the protections."""

    name: str
    sources: dict[str, str]
    texts: dict[str, str]
    seed: str


class Births(_Request, frozen=True):
    """Create IA instances: ``newborns``."""

    world: WorldInfo
    births: list[Birth]
    mutation_rate: float = 0
    mutation_step: float = 0
    deaths: list[int] = []


class Decide(_Request, frozen=True):
    """Play one turn of each creature: ``actions``, as layout.ACTION rows in the same order, and
    ``counts``."""

    percepts: list[Percepts]
    deaths: list[int] = []


class Snapshot(_Request, frozen=True):
    """Write these creatures' memory, with class and module state if ``shared``: ``memory``."""

    creatures: list[int]
    shared: bool = True


class Restore(_Request, frozen=True):
    """Bring a snapshot's creatures back. One with shared state replaces everything."""

    memory: bytes
    reinitialise: bool = False  # the code has changed: let initIA add its new attributes


class Describe(_Request, frozen=True):
    """Call ``toString`` on restored creatures, given their present bodies: ``descriptions``."""

    own: bytes
    texts: dict[str, str]


class ShowDialog(_Request, frozen=True):
    """Build the IA's dialog, filled from a restored creature if one is named: ``form``."""

    creature: int | None
    texts: dict[str, str]


class SubmitDialog(_Request, frozen=True):
    """Build the dialog as ShowDialog does, enter the values and submit it: ``config``."""

    creature: int | None
    texts: dict[str, str]
    values: list[Any]


class Replay(_Request, frozen=True):
    """Play a restored team up to one creature's turn. Of that turn alone: ``actions``, ``sketch``
    and the remarks; if it is traced, ``trace``, and ``values`` at the wanted steps."""

    percepts: list[Percepts]
    creature: int
    traced: bool
    wanted: list[int]


class FindMark(_Request, frozen=True):
    """Play a restored team until a creature runs one of these lines, by file: ``reached``."""

    percepts: list[Percepts]
    marks: dict[str, list[int]]


class ShowMemory(_Request, frozen=True):
    """What a restored creature remembers and shares, given its present body: ``values``."""

    own: bytes


class ListRefusedImports(_Request, frozen=True):
    """Every import that a Load would refuse, as ``faults``. It runs no code, and needs no Load."""

    name: str
    sources: dict[str, str]


class WatchCoordinates(_Request, frozen=True):
    """Watch from now on for mixed-up coordinates. Those seen so far are ``faults``."""


Request = (
    Load | Births | Decide | Snapshot | Restore | Describe | ShowDialog | SubmitDialog
    | Replay | FindMark | ShowMemory | ListRefusedImports | WatchCoordinates
)  # fmt: skip
