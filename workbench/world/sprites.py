"""Drawing thousands of small figures in one call, from an atlas made at their size on screen."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import Any, NamedTuple

from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPainter, QPainterPath, QPen, QPixmap

from engine.jit import Array

SPECIES_SHAPES = ("circle", "triangle", "square")
MAX_SIZE = 96  # pixels
_OUTLINES = {
    "triangle": ((0, -0.5), (0.5, 0.42), (-0.5, 0.42)),
    "square": ((-0.37, -0.37), (0.37, -0.37), (0.37, 0.37), (-0.37, 0.37)),
}


class Sprite(NamedTuple):
    shape: str
    colour: str


def _draw(painter: QPainter, sprite: Sprite, size: int) -> None:
    """Around the origin, in a square of side 1."""
    colour = QColor(sprite.colour)
    if sprite.shape == "cross":
        painter.setPen(QPen(colour, max(0.13, 1.1 / size), c=Qt.PenCapStyle.RoundCap))
        painter.drawLines([QLineF(-0.27, -0.27, 0.27, 0.27), QLineF(-0.27, 0.27, 0.27, -0.27)])
        return
    if sprite.shape.startswith("letter "):
        glyph, font = QPainterPath(), QFont()
        font.setPixelSize(50)
        glyph.addText(0, 0, font, sprite.shape[-1])
        painter.scale(0.01, 0.01)
        painter.fillPath(glyph.translated(-glyph.boundingRect().center()), colour)
        return
    rim = QColor("white") if colour.lightness() < 50 else colour.darker(260)
    painter.setPen(QPen(rim, max(0.05, 0.6 / size), j=Qt.PenJoinStyle.RoundJoin))
    painter.setBrush(colour)
    if sprite.shape == "circle":
        painter.drawEllipse(QPointF(), 0.41, 0.41)
    else:
        painter.drawPolygon([QPointF(*corner) for corner in _OUTLINES[sprite.shape]])


def _slot(size: int) -> int:
    return 2 * ceil(size * 0.55 + 1)


@lru_cache(maxsize=16)
def _atlas(sprites: tuple[Sprite, ...], size: int) -> QPixmap:
    slot = _slot(size)
    atlas = QPixmap(slot * max(1, len(sprites)), slot)
    atlas.fill(Qt.GlobalColor.transparent)
    with QPainter(atlas) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for index, sprite in enumerate(sprites):
            painter.resetTransform()
            painter.translate((index + 0.5) * slot, slot / 2)
            painter.scale(size, size)
            _draw(painter, sprite, size)
    return atlas


def sprite_icon(sprite: Sprite) -> QIcon:
    pixmap = _atlas((sprite,), 40)
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)
    return icon


def draw_sprites(
    painter: QPainter, sprites: Sequence[Sprite], which: Array, x: Array, y: Array, size: float
) -> None:
    """``x`` and ``y`` are in the painter's coordinates, and ``size`` in pixels."""
    if not len(which):
        return
    ratio, to_screen = painter.device().devicePixelRatioF(), painter.transform()
    pixels = round(min(size, MAX_SIZE) * ratio)
    slot = _slot(pixels)
    fragments = PrimitiveArray(QPainter.PixmapFragment, 10)
    fragments.resize(len(which))
    table = fragments.ndarray()
    table[:, 0] = ((x * to_screen.m11() + to_screen.dx()) * ratio).round()
    table[:, 1] = ((y * to_screen.m22() + to_screen.dy()) * ratio).round()
    table[:, 2] = which * slot
    table[:, 3:] = 0, slot, slot, 1, 1, 0, 1  # top, width, height, two scales, rotation, opacity
    painter.save()
    painter.resetTransform()
    painter.scale(1 / ratio, 1 / ratio)
    arguments: tuple[Any, ...] = *fragments.drawargs(), _atlas(tuple(sprites), pixels)
    painter.drawPixmapFragments(*arguments)
    painter.restore()


def draw_halo(painter: QPainter, area: QRectF, round_: bool, dashed: bool = False) -> None:
    """White on black shows on any ground."""
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, round_)
    for colour, width in (("#202020", 1 if dashed else 3.5), ("white", 1 if dashed else 1.5)):
        pen = QPen(QColor(colour), width * painter.device().devicePixelRatioF())
        pen.setCosmetic(True)
        if dashed and colour == "white":
            pen.setStyle(Qt.PenStyle.DashLine)
        painter.setPen(pen)
        (painter.drawEllipse if round_ else painter.drawRect)(area)
