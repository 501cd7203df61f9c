"""The plain shapes that stand for creatures in a diagram: circles, darts, letters and the like."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPainter, QPainterPath, QPen, QPixmap

from engine.core.jit.kernels import Array
from workbench.shell.drawing.atlas import atlas_for
from workbench.shell.ui.images import untinted_icon

_ICON_PIXELS = 40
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
    shape: str  # "circle", "cross", a key of _OUTLINES, or "letter " and that letter
    colour: str
    angle: float = 0  # degrees, clockwise
    ringed: bool = False
    mark: int = 0  # tells owners apart without their colour

    def paint(self, painter: QPainter, pixels: int) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(pixels, pixels)
        _draw(painter, self, pixels)


def _draw(painter: QPainter, glyph: Glyph, size: int) -> None:
    """Draws it around the origin, in a square of side 1."""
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
        if glyph.shape == "triangle":
            painter.translate(0, 0.12)
        painter.setPen(QPen(ink, 0.13, c=Qt.PenCapStyle.RoundCap))
        painter.drawLines([QLineF(*line) for line in _MARKS[glyph.mark % len(_MARKS)]])


def _slot(pixels: int, ringed: bool) -> int:
    """Returns the side of the square that a glyph needs. A smaller one is drawn faster."""
    return 2 * ceil(pixels * (0.68 if ringed else 0.55) + 1)


@lru_cache(maxsize=256)
def glyph_icon(glyph: Glyph) -> QIcon:
    side = _slot(_ICON_PIXELS, glyph.ringed)
    pixmap = QPixmap(side, side)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.translate(side / 2, side / 2)
        glyph.paint(painter, _ICON_PIXELS)
    return untinted_icon(pixmap)


def draw_glyphs(
    painter: QPainter, glyphs: Sequence[Glyph], which: Array, x: Array, y: Array, size: float
) -> None:
    """Draws ``glyphs[which]`` at x and y in the painter's coordinates, ``size`` pixels wide."""
    if not len(which):
        return
    pixels = round(min(size, MAX_SIZE) * painter.device().devicePixelRatioF())
    slot = _slot(pixels, any(glyph.ringed for glyph in glyphs))
    codes = which.astype(int, copy=False)
    atlas_for(pixels, slot).draw(painter, glyphs.__getitem__, codes, x, y)
