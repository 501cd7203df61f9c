"""The plants that a scenario adds to its terrains' own vegetation."""

from typing import Annotated, ClassVar, Literal, get_args

from msgspec import field

from engine.core.settings.declaring import Chance, Colour, Settings, ranged
from engine.core.texts.message import Message, message
from engine.neonoe.scenario.geography import PerTick, Spread
from engine.neonoe.scenario.species import ANY_PLANT, CORPSE, Size, TerrainNames

# The library's drawings. A plant that bears one of these names is drawn so, and translated.
PlantDrawing = Literal[
    "grass", "clover", "berries", "reeds", "oak", "acacia", "nettle", "dandelion", "algae",
    "water_lily", "nutrients",
]  # fmt: skip
PLANT_DRAWINGS: tuple[PlantDrawing, ...] = get_args(PlantDrawing)


class Plant(Settings, frozen=True):
    terrains: TerrainNames = field(default_factory=list)
    share: Chance | None = None  # of those terrains' cells, at the start; None: an even one
    cap: Annotated[int, ranged(1, 1_000_000, "power", usual=1000)] = 220
    growth: PerTick = 1.0
    spread: Spread = 0.0  # it keeps to its patches, since a grazed plant would lose them all
    drawing: PlantDrawing | None = None
    colour: Colour | None = None
    suits: Size | None = None  # the size that gains most from it; None: all alike

    unlisted: ClassVar = ("terrains", "drawing", "colour")

    def title(self, key: str, alone: bool) -> Message | str:
        return plant_label(key)


def plant_label(name: str) -> Message | str:
    """Returns what people call a plant, or corpses. One of the library is translated."""
    return message(f"food.{name}") if name in (*PLANT_DRAWINGS, ANY_PLANT, CORPSE) else name
