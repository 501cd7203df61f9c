"""Reading and writing pictures, and working on their pixels as arrays."""

from itertools import product
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage

from engine.core.files.pictures import read_pixels
from engine.core.jit.kernels import Array
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.views.frames import NeoNoeFrame
from workbench.shell.drawing.layers import as_image
from workbench.shell.ui.images import write_png

# Changes to a colour that are too small to see, one for each terrain that a map can have.
_NUDGES = [red << 16 | green << 8 | blue for red, green, blue in product(range(4), repeat=3)]


def terrain_colours(settings: Scenario) -> Array:
    """Returns each terrain's ARGB colour in a picture. No two are equal, so that a map comes back
    from its picture even if two terrains look alike."""
    colours: list[int] = []
    for terrain in settings.terrains.values():
        alike = (QColor(terrain.colour).rgb() ^ nudge for nudge in _NUDGES)
        colours.append(next(colour for colour in alike if colour not in colours))
    return np.array(colours, np.uint32)


def export_map(frame: NeoNoeFrame, path: Path) -> None:
    """Writes a PNG file with a pixel for each cell, in its terrain's colour."""
    write_png(as_image(terrain_colours(frame.settings)[frame.land.terrain]), path)


def read_picture(path: Path) -> QImage:
    return as_image(read_pixels(path), translucent=True)


def pixels_of(image: QImage, longest: int, smooth: bool = False) -> Array:
    """Returns ARGB values by row and column, shrunk so that no side exceeds ``longest``."""
    if (side := max(image.width(), image.height())) > longest:
        width, height = (max(1, n * longest // side) for n in (image.width(), image.height()))
        modes = Qt.TransformationMode
        mode = modes.SmoothTransformation if smooth else modes.FastTransformation
        image = image.scaled(width, height, Qt.AspectRatioMode.IgnoreAspectRatio, mode)
    image = image.convertToFormat(QImage.Format.Format_ARGB32)
    return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1).copy()


def channels(pixels: Array) -> Array:
    """Returns red, green and blue along a last axis, from 0 to 1."""
    parts = [pixels >> shift & 0xFF for shift in (16, 8, 0)]
    return np.stack(parts, -1, dtype=np.float32, casting="unsafe") / np.float32(255)


def packed(rgb: Array) -> Array:
    """Returns the opaque ARGB values of these channels."""
    levels = np.rint(np.clip(rgb, 0, 1) * 255).astype(np.uint32)
    pixels: Array = 0xFF000000 | levels[..., 0] << 16 | levels[..., 1] << 8 | levels[..., 2]
    return pixels


def stretched(values: Array, shape: tuple[int, ...]) -> Array:
    """Returns the array resized to ``shape``. Each new place takes the value under its centre."""
    rows, columns = (
        (2 * np.arange(new) + 1) * old // (2 * new)
        for old, new in zip(values.shape, shape[:2], strict=False)
    )
    taken: Array = values[rows][:, columns]
    return taken
