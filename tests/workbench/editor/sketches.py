"""A photo of a sketch, as a pupil's phone would take it."""

import struct

import numpy as np
from PySide6.QtCore import QBuffer, QPointF, Qt
from PySide6.QtGui import (
    QColor,
    QImage,
    QImageWriter,
    QPainter,
    QPen,
    QPolygonF,
    QRegion,
    QTransform,
)

from workbench.models.neonoe.picture_import.pixels import channels, packed, pixels_of
from workbench.shell.drawing.layers import as_image

WIDTH, HEIGHT = 1600, 1200
# Centres and radii, in pixels.
LAKE, WOOD, DUNES, PEN = (400, 360, 260), (1200, 840, 240), (1200, 260, 150), (420, 900, 190)


def _blob(x, y, radius):
    turn = np.linspace(0, 2 * np.pi, 200)
    reach = radius * (1 + 0.12 * np.sin(3 * turn + x) + 0.06 * np.sin(7 * turn))
    return QPolygonF(list(map(QPointF, x + reach * np.cos(turn), y + reach * np.sin(turn))))


def _sheet(pens, chance):
    sheet = QImage(WIDTH, HEIGHT, QImage.Format.Format_RGB32)
    sheet.fill(Qt.GlobalColor.white)
    with QPainter(sheet) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor("#777779"), 4))
        for outline in (PEN,) if pens else (PEN, LAKE, WOOD):
            painter.drawPolygon(_blob(*outline))
        for place, ink in zip((LAKE, WOOD, DUNES), pens, strict=False):
            painter.setClipRegion(QRegion(_blob(*place).toPolygon()))
            for x in range(-400, WIDTH, 13):  # strokes that overlap here, and leave gaps there
                colour = QColor(ink)
                colour.setAlphaF(chance.uniform(0.55, 0.9))
                painter.setPen(QPen(colour, 12))
                painter.drawLine(x, 0, x + 400 + int(chance.integers(-8, 8)), HEIGHT)
    return channels(pixels_of(sheet, WIDTH))


def photograph(path, pens=("#1f5fd0", "#1e9a40", "#f2c81e")):
    """Under a warm lamp to one side, with a hand's shadow, grain, and the phone held sideways."""
    chance = np.random.default_rng(1)
    y, x = np.mgrid[:HEIGHT, :WIDTH] / WIDTH
    lamp = 0.92 - 0.33 * ((x - 0.1) ** 2 + y**2)
    hand = 1 - 0.3 * np.clip((0.24 - np.hypot(x - 0.45, y - 0.72)) * 35, 0, 1)
    rgb = _sheet(pens, chance) * (lamp * hand)[..., None] * (1, 0.94, 0.82)
    image = as_image(packed(rgb + chance.normal(0, 0.02, rgb.shape)))
    buffer = QBuffer()
    QImageWriter(buffer, b"jpg").write(image.transformed(QTransform().rotate(-90)))
    jpeg = bytes(buffer.data().data())
    turn_right = b"Exif\0\0MM" + struct.pack(">HIHHHIHHI", 42, 8, 1, 0x112, 3, 1, 6, 0, 0)
    path.write_bytes(
        jpeg[:2] + b"\xff\xe1" + struct.pack(">H", len(turn_right) + 2) + turn_right + jpeg[2:]
    )
    return path
