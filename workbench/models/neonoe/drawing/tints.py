"""The layers that have no drawing of their own: each tints the map with its colour."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from engine.neonoe.tables.land import Land
from engine.neonoe.tables.layers import LAYERS, Layer
from workbench.shell.drawing.layers import crop_for, draw_cells

_WITH_OWN_DRAWING = ("vegetation", "corpse")
TINTING_LAYERS = [layer for layer in LAYERS.values() if layer.name not in _WITH_OWN_DRAWING]
# Opacities, out of 255: the least amount still shows, and the greatest still lets the ground show.
_FAINTEST, _STRONGEST = 30, 200
_HALFWAY = 100  # the amount whose opacity lies between those two


def tints_on(land: Land) -> list[Layer]:
    """Returns the tinting layers that this map has some of."""
    return [layer for layer in TINTING_LAYERS if land.layers[layer.name].any()]


def paint_tints(painter: QPainter, visible: QRectF, land: Land, blurred: bool) -> None:
    crop = crop_for(painter, visible, land.terrain.shape)
    for layer in TINTING_LAYERS:
        amounts = land.layers[layer.name][crop].astype(np.float32)
        if not amounts.any():
            continue
        strength = amounts / (amounts + _HALFWAY)
        opacity = np.where(amounts > 0, _FAINTEST + (_STRONGEST - _FAINTEST) * strength, 0)
        pixels = opacity.astype(np.uint32) << 24 | QColor(layer.colour).rgb() & 0xFFFFFF
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, blurred)
        draw_cells(painter, crop, pixels, translucent=True)
        painter.restore()
