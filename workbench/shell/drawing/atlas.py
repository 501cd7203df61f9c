"""Drawing thousands of vector figures in one call. Each is drawn once, at its size on screen."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from math import ceil
from typing import Any, NamedTuple, Protocol

import numpy as np
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QIcon, QImage, QPainter, QPixmap

from engine.core.jit.kernels import Array

LARGEST = 220  # pixels
_SIDE = 2048  # of an atlas, which starts again when it is full
_TILT_ROOM = 1.1


class Figure(Hashable, Protocol):
    def draw(self, painter: QPainter, pixels: int) -> None:
        """Around the origin, in a square of side 1 that takes this many pixels."""


class Stamp(NamedTuple):
    figure: Figure
    scale: float = 1
    flipped: bool = False
    tilt: float = 0  # degrees, nose down


@lru_cache(maxsize=1024, typed=True)
def _picture(figure: Figure, pixels: int) -> QImage:
    """A small one is drawn twice as fine, since it is then turned and shrunk."""
    side = pixels * (2 if pixels < 48 else 1)
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(side / 2, side / 2)
        painter.scale(side, side)
        figure.draw(painter, pixels)
    return image


class _Atlas:
    def __init__(self, pixels: int) -> None:
        self._pixels, self.slot = pixels, 2 * ceil(pixels * _TILT_ROOM / 2)
        self.columns = max(24, min(64, _SIDE // self.slot))
        self._slots: dict[Stamp, int] = {}
        self.pixmap = QPixmap()

    def slots_of(self, stamps: list[Stamp]) -> Array:
        missing = [stamp for stamp in stamps if stamp not in self._slots]
        if len(self._slots) + len(missing) > self.columns**2:
            self._slots, self.pixmap, missing = {}, QPixmap(), stamps
        if missing:
            self._add(list(dict.fromkeys(missing)))
        return np.array([self._slots[stamp] for stamp in stamps])

    def _add(self, stamps: list[Stamp]) -> None:
        slot, rows = self.slot, ceil((len(self._slots) + len(stamps)) / self.columns)
        if rows * slot > self.pixmap.height():
            old, self.pixmap = self.pixmap, QPixmap(self.columns * slot, (rows + 1) * slot)
            self.pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(self.pixmap) as painter:
                painter.drawPixmap(0, 0, old)
        with QPainter(self.pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            for stamp in stamps:
                row, column = divmod(self._slots.setdefault(stamp, len(self._slots)), self.columns)
                size = self._pixels * stamp.scale
                painter.resetTransform()
                painter.setClipRect(column * slot, row * slot, slot, slot)
                painter.translate((column + 0.5) * slot, (row + 0.5) * slot)
                painter.scale(-1 if stamp.flipped else 1, 1)
                painter.rotate(stamp.tilt)
                picture = _picture(stamp.figure, self._pixels)
                painter.drawImage(QRectF(-size / 2, -size / 2, size, size), picture)


_atlas = lru_cache(maxsize=12)(_Atlas)


def figure_icon(figure: Figure) -> QIcon:
    icon = QIcon(pixmap := QPixmap.fromImage(_picture(figure, 24)))
    icon.addPixmap(pixmap, QIcon.Mode.Selected)
    return icon


def draw_figures(
    painter: QPainter,
    stamp_of: Callable[[int], Stamp],
    codes: Array,
    x: Array,
    y: Array,
    size: float,
    opacity: Array | float = 1,
) -> None:
    """Each code stands for a stamp. ``x`` and ``y`` are in the painter's coordinates, and ``size``
    in pixels. The last is drawn on top."""
    if not len(codes):
        return
    ratio, to_screen = painter.device().devicePixelRatioF(), painter.transform()
    atlas, used = (
        _atlas(max(2, round(min(size, LARGEST) * ratio))),
        np.flatnonzero(np.bincount(codes)),
    )
    slots = np.zeros(used[-1] + 1, int)
    slots[used] = atlas.slots_of(list(map(stamp_of, used.tolist())))
    fragments = PrimitiveArray(QPainter.PixmapFragment, 10)
    fragments.resize(len(codes))
    table, (rows, columns) = fragments.ndarray(), np.divmod(slots[codes], atlas.columns)
    table[:, 0] = ((x * to_screen.m11() + to_screen.dx()) * ratio).round()
    table[:, 1] = ((y * to_screen.m22() + to_screen.dy()) * ratio).round()
    table[:, 2], table[:, 3] = columns * atlas.slot, rows * atlas.slot
    table[:, 4:9] = atlas.slot, atlas.slot, 1, 1, 0  # width, height, two scales, rotation
    table[:, 9] = opacity
    painter.save()
    painter.resetTransform()
    painter.scale(1 / ratio, 1 / ratio)
    arguments: tuple[Any, ...] = *fragments.drawargs(), atlas.pixmap
    painter.drawPixmapFragments(*arguments)
    painter.restore()
