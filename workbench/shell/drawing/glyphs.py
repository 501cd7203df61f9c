"""Drawing thousands of small figures in one call, from an atlas made at their size on screen."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import Any, NamedTuple

from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPainter, QPainterPath, QPen, QPixmap

from engine.core.jit.kernels import Array

_ATLAS_COLUMNS = 32
_RING = "#e0142d"
MAX_SIZE = 96  # pixels
_OUTLINES = {
    "triangle": ((0, -0.5), (0.5, 0.42), (-0.5, 0.42)),
    "dart": ((0.5, 0), (-0.42, 0.33), (-0.22, 0), (-0.42, -0.33)),
    "square": ((-0.37, -0.37), (0.37, -0.37), (0.37, 0.37), (-0.37, 0.37)),
}


_ACROSS, _UP, _SLANT = (-0.16, 0, 0.16, 0), (0, -0.16, 0, 0.16), (-0.12, 0.12, 0.12, -0.12)
_MARKS = (
    (), ((-0.02, 0, 0.02, 0),), (_ACROSS,), (_UP,), (_ACROSS, _UP), (_SLANT,),
    (_SLANT, (-0.12, -0.12, 0.12, 0.12)), ((-0.15, 0, -0.14, 0), (0.14, 0, 0.15, 0)),
)  # fmt: skip


class Glyph(NamedTuple):
    shape: str
    colour: str
    angle: float = 0  # degrees, clockwise
    ringed: bool = False
    mark: int = 0  # tells owners apart without their colour


def _draw(painter: QPainter, glyph: Glyph, size: int) -> None:
    """Around the origin, in a square of side 1."""
    colour = QColor(glyph.colour)
    if glyph.shape == "cross":
        painter.setPen(QPen(colour, max(0.13, 1.1 / size), c=Qt.PenCapStyle.RoundCap))
        painter.drawLines([QLineF(-0.27, -0.27, 0.27, 0.27), QLineF(-0.27, 0.27, 0.27, -0.27)])
        return
    if glyph.shape.startswith("letter "):
        letter, font = QPainterPath(), QFont()
        font.setPixelSize(50)
        letter.addText(0, 0, font, glyph.shape[-1])
        painter.scale(0.01, 0.01)
        painter.fillPath(letter.translated(-letter.boundingRect().center()), colour)
        return
    painter.rotate(glyph.angle)
    if glyph.ringed:
        painter.setPen(QPen(QColor(_RING), max(0.06, 0.8 / size)))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(QPointF(), 0.62, 0.62)
    contrast = QColor("white") if colour.lightness() < 50 else colour.darker(260)
    rim = colour if glyph.shape == "dart" else contrast
    painter.setPen(QPen(rim, max(0.05, 0.6 / size), j=Qt.PenJoinStyle.RoundJoin))
    painter.setBrush(colour)
    if glyph.shape == "circle":
        painter.drawEllipse(QPointF(), 0.41, 0.41)
    else:
        painter.drawPolygon([QPointF(*corner) for corner in _OUTLINES[glyph.shape]])
    if size >= 7:
        ink = QColor("white" if colour.lightness() < 170 else "black")
        painter.translate(0, 0.12 * (glyph.shape == "triangle"))
        painter.setPen(QPen(ink, 0.13, c=Qt.PenCapStyle.RoundCap))
        painter.drawLines([QLineF(*line) for line in _MARKS[glyph.mark % len(_MARKS)]])


def _slot(size: int, ringed: bool) -> int:
    return 2 * ceil(size * (0.68 if ringed else 0.55) + 1)


@lru_cache(maxsize=16)
def _atlas(glyphs: tuple[Glyph, ...], size: int) -> QPixmap:
    slot, rows = _slot(size, glyphs[-1].ringed), ceil(len(glyphs) / _ATLAS_COLUMNS)
    atlas = QPixmap(slot * min(len(glyphs), _ATLAS_COLUMNS), slot * rows)
    atlas.fill(Qt.GlobalColor.transparent)
    with QPainter(atlas) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for index, glyph in enumerate(glyphs):
            painter.resetTransform()
            row, column = divmod(index, _ATLAS_COLUMNS)
            painter.translate((column + 0.5) * slot, (row + 0.5) * slot)
            painter.scale(size, size)
            _draw(painter, glyph, size)
    return atlas


def glyph_icon(glyph: Glyph) -> QIcon:
    pixmap = _atlas((glyph,), 40)
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)
    return icon


def draw_glyphs(
    painter: QPainter, glyphs: Sequence[Glyph], which: Array, x: Array, y: Array, size: float
) -> None:
    """``x`` and ``y`` are in the painter's coordinates, and ``size`` in pixels. Ringed
    sprites, which need more room, come last."""
    if not len(which):
        return
    ratio, to_screen = painter.device().devicePixelRatioF(), painter.transform()
    pixels = round(min(size, MAX_SIZE) * ratio)
    slot = _slot(pixels, glyphs[-1].ringed)
    fragments = PrimitiveArray(QPainter.PixmapFragment, 10)
    fragments.resize(len(which))
    table = fragments.ndarray()
    table[:, 0] = ((x * to_screen.m11() + to_screen.dx()) * ratio).round()
    table[:, 1] = ((y * to_screen.m22() + to_screen.dy()) * ratio).round()
    table[:, 2], table[:, 3] = which % _ATLAS_COLUMNS * slot, which // _ATLAS_COLUMNS * slot
    table[:, 4:] = slot, slot, 1, 1, 0, 1  # width, height, two scales, rotation, opacity
    painter.save()
    painter.resetTransform()
    painter.scale(1 / ratio, 1 / ratio)
    arguments: tuple[Any, ...] = *fragments.drawargs(), _atlas(tuple(glyphs), pixels)
    painter.drawPixmapFragments(*arguments)
    painter.restore()
