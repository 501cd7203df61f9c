"""The settings of a NeoNoe map: its terrains, cells and regions."""

from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

from msgspec import Meta, defstruct, field

from engine.core.settings.declaring import Colour, Name, Percent, Seed, Settings, ranged, shaped
from engine.core.texts.message import Message, message
from engine.neonoe.tables.layers import LAYERS
from engine.neonoe.tables.limits import MAX_FIELDS
from engine.port.fields import MAX_HELD, MAX_POURED, UNIT

MAX_SIDE = 4096
MAX_REGIONS = 64
MAX_FOOD = 1_000_000_000
MAX_EVENT_CELLS = 20_000  # runs of cells, places or creatures that one event lists
Power = Annotated[int, ranged(0, 1_000_000, "power")]
PerTick = Annotated[float, ranged(0, 10_000, "per_tick")]
Side = Annotated[int, ranged(1, MAX_SIDE, "cells")]
Coordinate = Annotated[int, ranged(0, MAX_SIDE - 1)]
Food = Annotated[int, ranged(0, MAX_FOOD)]
Amount = Annotated[float, ranged(0, MAX_POURED, usual=1000)]  # of a field
_Held = Annotated[float, ranged(0, MAX_HELD // UNIT)]
Spread = Annotated[float, ranged(0, 100, "percent", usual=10)]  # to seed a touching cell, each tick
Share = Annotated[float, ranged(0, 1)]
Leaning = Annotated[int, ranged(-100, 100)]
Cell = tuple[Coordinate, Coordinate]
Runs = Annotated[  # each an x, a y and a length
    list[tuple[Coordinate, Coordinate, Side]], Meta(max_length=MAX_EVENT_CELLS)
]
Layout = Literal["land", "continent", "islands", "lakes", "rivers"]
Texture = Literal["auto", "grass", "trees", "rock", "sand", "reeds", "water", "bark"]


def darkness_of(colour: str) -> float:
    """Returns the shade of a colour, from 0 for white to 1 for black."""
    red, green, blue = bytes.fromhex(colour[1:])
    return 1 - (299 * red + 587 * green + 114 * blue) / 255_000  # as the eye weighs them


class Terrain(Settings, frozen=True):
    symbol: Annotated[str, shaped(r"[^\s\x00-\x1f]", "symbol")] = "?"
    colour: Colour = "#b0b0b0"
    defence_bonus: Annotated[int, ranged(0, 1000, "percent")] = 0
    vegetation: Annotated[str, Meta(max_length=80)] = "plants"
    vegetation_cap: Power = 0
    growth: PerTick = 0.0
    spread: Spread = 0.0  # into the cells that an added plant holds
    # Where the generator puts it: how much, how high and how wet.
    share: Annotated[int, ranged(0, 100)] = 0  # a weight, against the others'
    altitude: Leaning = 0
    moisture: Leaning = 0
    blocks: bool = False
    move_cost: Annotated[int, ranged(1, 1000, "times", usual=10)] = 1
    texture: Texture = "auto"
    shade: Share | None = None  # from white to black; None: as dark as its colour

    unlisted: ClassVar = ("symbol", "colour", "vegetation", "texture")

    def title(self, key: str, alone: bool) -> Message | str:
        return message(f"terrain.{key}") if key in TRANSLATED_TERRAINS else key

    @property
    def darkness(self) -> float:
        """The shade that is best hidden on it."""
        return darkness_of(self.colour) if self.shade is None else self.shade


def shipped_terrains() -> dict[str, Terrain]:
    return {
        "plain": Terrain(
            symbol=".", colour="#c3d68f", vegetation="grass", vegetation_cap=220, growth=1.0,
            share=50,
        ),
        "forest": Terrain(
            symbol="T", colour="#5f9e6e", vegetation="berries", vegetation_cap=330, growth=1.0,
            defence_bonus=50, share=20, altitude=25, moisture=100,
        ),
        "mountain": Terrain(
            symbol="^", colour="#8d8a92", vegetation="", defence_bonus=100, share=10, altitude=100
        ),
        "desert": Terrain(
            symbol=":", colour="#f6e7c1", vegetation="", share=10, altitude=-20, moisture=-100
        ),
        "marsh": Terrain(
            symbol="~", colour="#8cc4c9", vegetation="reeds", vegetation_cap=110, growth=2.0,
            defence_bonus=20, share=10, altitude=-100, moisture=50,
        ),
    }  # fmt: skip


SHIPPED_TERRAINS = tuple(shipped_terrains())

# A new world has these written in its file.
BARRIERS = {
    "water": Terrain(symbol="w", colour="#4f93d2", vegetation="", blocks=True),
    "rock": Terrain(symbol="#", colour="#55525a", vegetation="", blocks=True),
}
TRANSLATED_TERRAINS = (
    *SHIPPED_TERRAINS,
    *BARRIERS,
    "bark",
    "agar",
    "glass",
    "stream",
    "ford",
    "bank",
)


class _Stretch(Settings, frozen=True):
    at: tuple[Coordinate, Coordinate] = (0, 0)
    length: Side = 1  # cells, to the right
    plant: Annotated[str, Meta(max_length=80)] | None = (
        None  # an added one; "" for the terrain's own
    )
    fields: Annotated[dict[Name, _Held], Meta(max_length=MAX_FIELDS)] = field(default_factory=dict)

    @property
    def amounts(self) -> dict[str, int]:
        """By layer. One that is left out stays as the map had it."""
        return {name: amount for name in LAYERS if (amount := getattr(self, name)) is not None}


if TYPE_CHECKING:
    FoodPatch = _Stretch
else:  # a stretch of cells, with a key for each layer
    _KEYS = [(name, Food | None, None) for name in LAYERS]
    FoodPatch = defstruct("FoodPatch", _KEYS, bases=(_Stretch,), module=__name__, frozen=True)


class Map(Settings, frozen=True):
    """The settings of a map. It is drawn if it has rows, and otherwise generated."""

    width: Side = 100
    height: Side = 100
    feature_size: Annotated[int, ranged(2, 1000, "cells")] = 28
    seed: Seed | None = None  # the scenario's if left out
    initial_vegetation: Percent = 40
    rows: Annotated[list[str], Meta(max_length=MAX_SIDE)] = field(default_factory=list)
    food: list[FoodPatch] = field(default_factory=list)
    layout: Layout = "land"
    water: Name = "water"  # the terrain that a layout floods with
    water_share: Annotated[int, ranged(0, 95, "percent")] = 0  # 0: as suits the layout

    unlisted: ClassVar = ("seed", "rows", "food", "water")


class Region(Settings, frozen=True):
    """A rectangle of cells, given by two opposite corners, both included."""

    start: Cell = field(name="from")
    end: Cell = field(name="to")

    unlisted: ClassVar = ("start", "end")

    @property
    def bounds(self) -> tuple[int, int, int, int]:
        """Left, top, and one past the right and the bottom."""
        (left, right), (top, bottom) = map(sorted, zip(self.start, self.end, strict=True))
        return left, top, right + 1, bottom + 1

    @property
    def crop(self) -> tuple[slice, slice]:
        left, top, right, bottom = self.bounds
        return slice(top, bottom), slice(left, right)

    def kept_on(self, size: tuple[int, int], dx: int = 0, dy: int = 0) -> "Region":
        start, end = (
            (min(max(x + dx, 0), size[0] - 1), min(max(y + dy, 0), size[1] - 1))
            for x, y in (self.start, self.end)
        )
        return Region(start=start, end=end)
