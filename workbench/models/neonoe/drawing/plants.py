"""The added plants on the map: their names, their icons and the tint of their patches."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPixmap

from engine.core.jit.kernels import Array
from engine.neonoe.scenario.biology import plant_names
from engine.neonoe.scenario.flora import plant_kinds, vegetation_caps
from engine.neonoe.scenario.plants import plant_label
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.views.frames import NeoNoeFrame
from engine.neonoe.views.plant_looks import ground_colours, plant_looks
from workbench.shell.art.colours import NATURAL
from workbench.shell.art.library import pixmap
from workbench.shell.drawing.layers import crop_for, draw_cells
from workbench.shell.drawing.scenery import Legend
from workbench.shell.ui.images import untinted_icon

_GRAZED, _LUSH = 60, 130  # the opacity of a tint, out of 255
_ICON = 32  # pixels


def plant_on(frame: NeoNoeFrame, x: int, y: int) -> str:
    """Returns the name of a cell's plant, or an empty string if nothing grows there."""
    kind = plant_kinds(frame.settings, frame.land.terrain[y, x], frame.land.plant[y, x])
    return plant_names(frame.settings)[int(kind)]


def lushness(settings: Scenario, kinds: Array, vegetation: Array) -> Array:
    """Returns how green each cell looks, from 0 to 1, given its kind of plant.

    The root shows the little that is left on a grazed world.
    """
    shares = (1 / np.maximum(1, vegetation_caps(settings))).astype(np.float32)
    found: Array = np.cbrt(np.minimum(vegetation.astype(np.float32) * shares.take(kinds), 1))
    return found


def paint_patches(painter: QPainter, area: QRectF, frame: NeoNoeFrame) -> None:
    """Tints the ground under each added plant, the more as it is lush."""
    settings = frame.settings
    crop = crop_for(painter, area, frame.land.terrain.shape)
    land = frame.land.part(crop)
    tints = [0, *(QColor(look.tint).rgb() & 0xFFFFFF for look in plant_looks(settings))]
    levels = lushness(settings, plant_kinds(settings, land.terrain, land.plant), land.vegetation)
    opacity = (_GRAZED + (_LUSH - _GRAZED) * levels).astype(np.uint32) * (land.plant > 0)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    pixels = opacity << 24 | np.array(tints, np.uint32).take(land.plant)
    draw_cells(painter, crop, pixels, translucent=True)
    painter.restore()


def plant_key(settings: Scenario, is_plain: bool) -> Legend:
    """Returns each added plant's name, with its drawing on the colour of its patches."""
    entries, colours = Legend(), ground_colours(settings).astype(int)
    added = zip(settings.plants.items(), plant_looks(settings), strict=True)
    for number, ((name, plant), look) in enumerate(added, 1):
        picture = QPixmap(_ICON, _ICON)
        picture.fill(QColor(*colours[settings.terrain_code(plant.terrains[0]), number].tolist()))
        if not is_plain:
            with QPainter(picture) as painter:
                drawing = pixmap(look.drawing, _ICON - 8, colour=plant.colour or NATURAL)
                painter.drawPixmap(4, 4, drawing)
        entries.append((untinted_icon(picture), plant_label(name)))
    return entries
