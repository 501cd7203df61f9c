"""Drawing thousands of sprites in one call. Each is painted once, at its size on screen."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from math import ceil
from typing import Any, NamedTuple, Protocol

import numpy as np
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QIcon, QImage, QPainter, QPixmap

from engine.core.jit.kernels import Array
from workbench.shell.ui.images import untinted_icon

LARGEST = 220  # pixels
_SIDE = 2048  # of an atlas, which starts again when it is full
_TILT_ROOM = 1.1


class Sprite(Hashable, Protocol):
    """What an atlas keeps a picture of: a ``Stamp``, or a ``Glyph``."""

    def paint(self, painter: QPainter, pixels: int) -> None:
        """Paints it around the origin, about this many pixels wide."""


class Figure(Hashable, Protocol):
    """A vector drawing of ``art/``."""

    def draw(self, painter: QPainter, pixels: int) -> None:
        """Draws it around the origin, in a square of side 1 that takes this many pixels."""


class Stamp(NamedTuple):
    """A figure, scaled and turned."""

    figure: Figure
    scale: float = 1
    flipped: bool = False
    tilt: float = 0  # degrees, nose down

    def paint(self, painter: QPainter, pixels: int) -> None:
        size = pixels * self.scale
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.scale(-1 if self.flipped else 1, 1)
        painter.rotate(self.tilt)
        painter.drawImage(QRectF(-size / 2, -size / 2, size, size), _picture(self.figure, pixels))


@lru_cache(maxsize=1024, typed=True)
def _picture(figure: Figure, pixels: int) -> QImage:
    """Rasterises a figure; a small one twice as fine, since it is then turned and shrunk."""
    side = pixels * (2 if pixels < 48 else 1)
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(side / 2, side / 2)
        painter.scale(side, side)
        figure.draw(painter, pixels)
    return image


class Atlas:
    """One pixmap with a square slot for each sprite that was asked for, all at one size."""

    def __init__(self, pixels: int, slot: int) -> None:
        self._pixels = pixels
        self._slot = slot  # its side, in pixels
        self._columns = max(24, min(64, _SIDE // slot))
        self._slots: dict[Sprite, int] = {}
        self._pixmap = QPixmap()

    def draw(
        self,
        painter: QPainter,
        sprite_of: Callable[[int], Sprite],
        codes: Array,
        x: Array,
        y: Array,
        opacity: Array | float = 1,
    ) -> None:
        """Draws each code's sprite at its x and y in the painter's coordinates, the last on top."""
        if not len(codes):
            return
        (used,) = np.bincount(codes).nonzero()
        slot_of_code = np.zeros(used[-1] + 1, int)
        slot_of_code[used] = self._slots_of([sprite_of(code) for code in used.tolist()])
        top, left = (place * self._slot for place in np.divmod(slot_of_code, self._columns))
        ratio, to_screen = painter.device().devicePixelRatioF(), painter.transform()
        fragments = PrimitiveArray(QPainter.PixmapFragment, 10)
        fragments.resize(len(codes))
        table = fragments.ndarray()
        table[:, 0] = ((x * to_screen.m11() + to_screen.dx()) * ratio).round()
        table[:, 1] = ((y * to_screen.m22() + to_screen.dy()) * ratio).round()
        table[:, 2], table[:, 3] = left[codes], top[codes]
        table[:, 4:9] = self._slot, self._slot, 1, 1, 0  # width, height, two scales, rotation
        table[:, 9] = opacity
        painter.save()
        painter.resetTransform()
        painter.scale(1 / ratio, 1 / ratio)
        arguments: tuple[Any, ...] = *fragments.drawargs(), self._pixmap
        painter.drawPixmapFragments(*arguments)
        painter.restore()

    def _slots_of(self, sprites: list[Sprite]) -> list[int]:
        missing = [sprite for sprite in sprites if sprite not in self._slots]
        if len(self._slots) + len(missing) > self._columns**2:
            self._slots.clear()
            self._pixmap = QPixmap()
            missing = sprites
        if missing:
            self._add(list(dict.fromkeys(missing)))
        return [self._slots[sprite] for sprite in sprites]

    def _add(self, sprites: list[Sprite]) -> None:
        slot = self._slot
        self._make_room(rows=ceil((len(self._slots) + len(sprites)) / self._columns))
        with QPainter(self._pixmap) as painter:
            for sprite in sprites:
                number = len(self._slots)
                self._slots[sprite] = number
                row, column = divmod(number, self._columns)
                painter.save()
                painter.setClipRect(column * slot, row * slot, slot, slot)
                painter.translate((column + 0.5) * slot, (row + 0.5) * slot)
                sprite.paint(painter, self._pixels)
                painter.restore()

    def _make_room(self, rows: int) -> None:
        if rows * self._slot > self._pixmap.height():
            larger = QPixmap(self._columns * self._slot, (rows + 1) * self._slot)
            larger.fill(Qt.GlobalColor.transparent)
            with QPainter(larger) as painter:
                painter.drawPixmap(0, 0, self._pixmap)
            self._pixmap = larger


@lru_cache(maxsize=16)
def atlas_for(pixels: int, slot: int) -> Atlas:
    """Returns the shared atlas of sprites of that size, in slots of that side."""
    return Atlas(pixels, slot)


def figure_icon(figure: Figure) -> QIcon:
    return untinted_icon(QPixmap.fromImage(_picture(figure, 24)))


def draw_figures(
    painter: QPainter,
    stamp_of: Callable[[int], Stamp],
    codes: Array,
    x: Array,
    y: Array,
    size: float,
    opacity: Array | float = 1,
) -> None:
    """Draws each code's stamp, ``size`` pixels wide. The rest is as for ``Atlas.draw``."""
    pixels = max(2, round(min(size, LARGEST) * painter.device().devicePixelRatioF()))
    slot = 2 * ceil(pixels * _TILT_ROOM / 2)
    atlas_for(pixels, slot).draw(painter, stamp_of, codes, x, y, opacity)
