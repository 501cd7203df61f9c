"""The tag that a marked creature wears on the map."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QIcon, QPainter

from engine.core.jit.kernels import Array
from workbench.shell.art.cues import INK
from workbench.shell.art.sketch import Layer, oval, paint, polygon
from workbench.shell.drawing.atlas import Stamp, draw_figures, figure_icon
from workbench.shell.drawing.layers import zoom_of
from workbench.shell.drawing.scenery import inside

_DRAWING = [
    Layer([polygon("#ffe32e", "12,88 15,52 57,10 90,43 48,85")], [oval(INK, 31, 69, 7)]),
]
_SMALLEST = 11  # pixels


class _Tag:
    def draw(self, painter: QPainter, pixels: int) -> None:
        paint(painter, pixels, _DRAWING, {"outline": QColor(INK)})


_TAG = Stamp(_Tag())


def tag_icon() -> QIcon:
    return figure_icon(_TAG.figure)


def draw_tags(painter: QPainter, visible: QRectF, x: Array, y: Array, animal_size: float) -> None:
    """Draws a tag beside each place. Its point touches the creature, which stays in sight."""
    shown = inside(visible, x, y, 1)
    size = max(_SMALLEST, 0.55 * animal_size)
    aside = 0.5 * size / zoom_of(painter)
    x, y = x[shown] + aside, y[shown] - aside
    draw_figures(painter, lambda _: _TAG, np.zeros(len(x), int), x, y, size)
