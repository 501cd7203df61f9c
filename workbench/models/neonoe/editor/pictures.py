"""A map as a PNG picture: one pixel per cell, in the terrains' colours."""

from pathlib import Path

import numpy as np
from PySide6.QtCore import QBuffer, QByteArray
from PySide6.QtGui import QColor, QImage, QImageReader

from engine.core.errors import InputError
from engine.core.files import read_bytes
from engine.core.jit import Array
from engine.core.message import message
from engine.neonoe.scenario.land import rows_of
from engine.neonoe.scenario.settings import MAX_SIDE, Map, Scenario
from engine.neonoe.views.frames import NeoNoeFrame
from workbench.shell.ui.images import write_png
from workbench.shell.world.layers import as_image

_MAX_MEGABYTES = 64


def _colours(settings: Scenario) -> Array:
    return np.array(
        [QColor(terrain.colour).rgb() for terrain in settings.terrains.values()], np.uint32
    )


def _channels(pixels: Array) -> Array:
    return np.stack([pixels >> shift & 0xFF for shift in (16, 8, 0)], -1).astype(np.int32)


def export_map(frame: NeoNoeFrame, path: Path) -> None:
    write_png(as_image(_colours(frame.settings)[frame.land.terrain]), path)


def import_map(settings: Scenario, path: Path) -> Map:
    """Each pixel becomes the terrain of the nearest colour; a transparent one, the first."""
    buffer = QBuffer()
    buffer.setData(QByteArray(read_bytes(path, _MAX_MEGABYTES)))
    reader = QImageReader(buffer, b"png")
    width, height = reader.size().width(), reader.size().height()
    if max(width, height) > MAX_SIDE:
        raise InputError(
            message("error.picture_size", width=width, height=height, limit=MAX_SIDE), "", str(path)
        )
    image = reader.read().convertToFormat(QImage.Format.Format_ARGB32)
    if image.isNull():
        raise InputError(message("error.not_png"), "", str(path))
    pixels = np.frombuffer(image.constBits(), np.uint32).reshape(height, width)
    palette = _channels(_colours(settings))
    terrain = np.zeros((height, width), np.uint8)
    for y, row in enumerate(pixels):
        colours, positions = np.unique(row, return_inverse=True)
        nearest = ((_channels(colours)[:, None] - palette) ** 2).sum(-1).argmin(-1)
        terrain[y] = (nearest * (colours >> 31))[positions]
    rows = rows_of(settings, terrain)
    return Map(
        width=width, height=height, rows=rows, initial_vegetation=settings.map.initial_vegetation
    )
