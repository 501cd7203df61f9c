"""The overlay of fields on the map, and its key in the legend."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QIcon, QImage, QPainter

from engine.core.texts.message import message
from engine.neonoe.views.frames import NeoNoeFrame
from engine.neonoe.views.tints import (
    Scale,
    Tint,
    from_lowest,
    levels_of,
    scale_of,
    shades_of,
    tinted,
    tints_of,
)
from engine.network.joining.unseen import UNSEEN_NAME
from workbench.shell.drawing.layers import area_of, crop_for
from workbench.shell.drawing.scenery import Legend
from workbench.shell.ui.language import Text
from workbench.shell.ui.widgets import swatch

Scales = dict[Tint, Scale]
# The parts of a scale that the legend shows, by kind.
_MARKS = {"scent": (0.01, 0.1, 1), "poison": (0.01, 0.1, 0.5, 1), "climate": (0, 0.5, 1)}
_STEEP_MARKS = (0.001, 0.01, 0.1, 1)


class SteadyScales:
    """The scales of a world's tints. As time goes on they only widen, so that nothing flickers and
    what fades is seen to fade. One starts afresh at tick 0, or when an edit changes its field."""

    def __init__(self) -> None:
        self._frame: NeoNoeFrame | None = None
        self._scales: Scales = {}

    def at(self, frame: NeoNoeFrame) -> Scales:
        before, land = self._frame, frame.land
        if before is frame:
            return self._scales
        # A field is listed even while there is none of it, or the legend would come and go.
        tints = [t for t in tints_of(frame.settings) if t.field or land.layers[t.layer].any()]
        scales = {tint: scale_of(frame.settings, land, tint) for tint in tints}
        for tint in scales.keys() & self._scales.keys():
            if before and _goes_on(before, frame, tint):
                scales[tint] = scales[tint].joined(self._scales[tint])
        self._frame, self._scales = frame, scales
        return scales


def _goes_on(before: NeoNoeFrame, frame: NeoNoeFrame, tint: Tint) -> bool:
    was, now = before.land.layers[tint.layer], frame.land.layers[tint.layer]
    return frame.tick > 0 and (before.tick != frame.tick or np.array_equal(was, now))


def paint_tints(
    painter: QPainter, visible: QRectF, frame: NeoNoeFrame, scales: Scales, blurred: bool
) -> None:
    """They are laid on each other at a pixel to a cell, and only then stretched, which costs."""
    land = frame.land
    crop = crop_for(painter, visible.adjusted(-1, -1, 1, 1), land.terrain.shape)
    height, width = land.terrain[crop].shape
    if not (scales and height and width):
        return
    names = list(frame.settings.terrains)
    unseen = land.terrain[crop] == names.index(UNSEEN_NAME) if UNSEEN_NAME in names else None
    overlay = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    overlay.fill(0)
    with QPainter(overlay) as layering:
        for tint in from_lowest(frame.settings, list(scales)):
            levels = levels_of(land.layers[tint.layer][crop], tint, scales[tint])
            colours = shades_of(tint)[:, [2, 1, 0, 3]].ravel().view("<u4")
            pixels = colours.take(levels)
            if unseen is not None:
                pixels[unseen] = 0
            layering.drawImage(
                0, 0, QImage(pixels.data, width, height, QImage.Format.Format_ARGB32)
            )
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, blurred)
    painter.drawImage(area_of(crop), overlay)
    painter.restore()


def tint_key(scales: Scales, ground: str) -> Legend:
    """Returns each tint's name, then some of its shades as they show on ground of that colour."""
    beneath = np.array(list(bytes.fromhex(ground[1:])))
    entries = Legend()
    for tint, scale in scales.items():
        parts = np.array(_STEEP_MARKS if tint.is_steep else _MARKS[tint.kind])
        amounts = scale.low + (scale.high - scale.low) * parts
        marks: list[Text] = amounts.tolist()
        if tint.has_peaks:
            marks[-1] = message("legend.or_more", amount=scale.high)
        shades = tinted(beneath, amounts * tint.unit, tint, scale).tolist()
        entries.append((QIcon(), message("legend.scale", trait=tint.label)))
        entries += ((swatch(QColor(*rgb).name()), n) for rgb, n in zip(shades, marks, strict=True))
    return entries
