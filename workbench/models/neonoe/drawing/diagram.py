"""The plain diagram: square cells, and a shape for each diet."""

import numpy as np
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from engine.core.jit.kernels import Array
from engine.neonoe.views.frames import NeoNoeFrame
from workbench.models.neonoe.drawing.colours import CORPSE, land_pixels
from workbench.shell.drawing.glyphs import Glyph, draw_glyphs
from workbench.shell.drawing.layers import crop_for, draw_cells, zoom_of

DIET_SHAPES = ("circle", "triangle", "square")
_CORPSE = Glyph("cross", CORPSE)
# In pixels per cell.
_CROSSES_FROM, _GRID_FROM, _SYMBOLS_FROM = 4, 14, 24


def paint_cells(painter: QPainter, visible: QRectF, frame: NeoNoeFrame) -> None:
    zoom = zoom_of(painter)
    whole = frame.land
    crop = crop_for(painter, visible, whole.terrain.shape)
    land = whole.part(crop)
    top, left = (side.start for side in crop)
    pixels = land_pixels(frame.settings, land)
    if zoom < _CROSSES_FROM:
        pixels[land.corpse > 0] = QColor(CORPSE).rgb()
    draw_cells(painter, crop, pixels)
    if zoom >= _GRID_FROM and pixels.size:
        _paint_details(painter, frame, land.terrain, left, top)
    if zoom >= _CROSSES_FROM:
        y, x = np.nonzero(land.corpse)
        draw_glyphs(painter, [_CORPSE], np.zeros(len(x)), x + left + 0.5, y + top + 0.5, zoom)


def _paint_details(
    painter: QPainter, frame: NeoNoeFrame, terrain: Array, left: int, top: int
) -> None:
    bottom, right = top + terrain.shape[0], left + terrain.shape[1]
    painter.setPen(QPen(QColor(0, 0, 0, 22), 0))
    lines = [QLineF(x, top, x, bottom) for x in range(left, right)]
    painter.drawLines(lines + [QLineF(left, y, right, y) for y in range(top, bottom)])
    if (zoom := zoom_of(painter)) >= _SYMBOLS_FROM:  # terrains then differ by more than colour
        symbols = [
            Glyph(f"letter {t.symbol}", "#50000000") for t in frame.settings.terrains.values()
        ]
        y, x = np.indices(terrain.shape).reshape(2, -1)
        draw_glyphs(
            painter, symbols, terrain.ravel().astype(int), x + left + 0.5, y + top + 0.5, zoom
        )


def paint_shapes(
    painter: QPainter, glyphs: list[Glyph], which: Array, x: Array, y: Array, ill: Array
) -> None:
    """Draws a shape at each place, with a ring around the ill."""
    zoom = zoom_of(painter)
    if ill.any():
        which = which + ill * len(glyphs)
        glyphs = [*glyphs, *(glyph._replace(ringed=True) for glyph in glyphs)]
    draw_glyphs(painter, glyphs, which, x, y, max(4, min(zoom * 1.25, 9), zoom * 0.72))
