"""A species of plant, in its natural colours or in a given one: on a cell, or as a portrait."""

from functools import cache, lru_cache
from typing import NamedTuple

from PySide6.QtGui import QColor, QPainter

from workbench.shell.art.botany import SHAPES
from workbench.shell.art.colours import LEAVES, NATURAL
from workbench.shell.art.plants import STAGES, VARIANTS
from workbench.shell.art.sketch import SHEET, Layer, mirrored, mix, moved_layers, paint

KINDS = tuple(SHAPES)
_SCALES = (0.3, 0.5, 0.7, 0.9)  # by stage
_BLOOMS_FROM = 2  # a stage
# Where each variant stands, in shares of the room that is left: uneven, so that no grid shows.
_PLACES = ((0.25, 0.8), (0.85, 0.35), (0.6, 1), (0.1, 0.15))


class Growth(NamedTuple):
    """A plant on a cell, with a soft outline: quieter than an animal."""

    kind: str
    colour: str = NATURAL
    stage: int = STAGES - 1
    variant: int = 0

    def draw(self, painter: QPainter, pixels: int) -> None:
        layers = _grown(self.kind, self.stage, self.variant % VARIANTS)
        tones = _tones(self.colour or LEAVES[self.kind], outline_darkness=0.45)
        paint(painter, pixels, layers, tones, outline_scale=_SCALES[self.stage] * 0.7)


class PlantPortrait(NamedTuple):
    """A plant for a diagram or a list, outlined like an animal."""

    kind: str
    colour: str = NATURAL

    def draw(self, painter: QPainter, pixels: int) -> None:
        tones = _tones(self.colour or LEAVES[self.kind], outline_darkness=0.8)
        paint(painter, pixels, _layers(self.kind, blooming=True), tones, outline_scale=0.85)


@cache
def _layers(kind: str, blooming: bool) -> list[Layer]:
    shape = SHAPES[kind]()
    return [*shape.foliage, *shape.bloom] if blooming else shape.foliage


@cache
def _grown(kind: str, stage: int, variant: int) -> list[Layer]:
    layers = _layers(kind, blooming=stage >= _BLOOMS_FROM)
    if variant % 2:
        layers = [Layer(mirrored(shapes), mirrored(details)) for shapes, details in layers]
    scale = _SCALES[stage]
    right, down = (share * SHEET * (1 - scale) for share in _PLACES[variant])
    return moved_layers(layers, right, down, scale=scale, about=(0, 0))


@lru_cache(128)
def _tones(colour: str, outline_darkness: float) -> dict[str, QColor]:
    return {
        "leaf": QColor(colour),
        "light": mix(colour, "#f4ffc8", 0.28),
        "shade": mix(colour, "#14281c", 0.22),
        "outline": mix(colour, "#0c140e", outline_darkness),
    }
