"""Maps to pictures, and pictures of any kind to maps."""

from pathlib import Path

import numpy as np
from PySide6.QtCore import QBuffer, QByteArray, Qt
from PySide6.QtGui import QColor, QImage, QImageReader

from engine.core.errors import InputError
from engine.core.files import read_bytes
from engine.core.jit import Array
from engine.core.message import message
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.views.frames import NeoNoeFrame
from workbench.shell.ui.images import write_png
from workbench.shell.world.layers import as_image

MAX_MEGABYTES = 64
MAX_MEGAPIXELS = 65  # what Qt agrees to hold: 256 MB


def terrain_colours(settings: Scenario) -> Array:
    return np.array(
        [QColor(terrain.colour).rgb() for terrain in settings.terrains.values()], np.uint32
    )


def export_map(frame: NeoNoeFrame, path: Path) -> None:
    write_png(as_image(terrain_colours(frame.settings)[frame.land.terrain]), path)


def picture_suffixes() -> tuple[str, ...]:
    names = [bytes(name.data()).decode() for name in QImageReader.supportedImageFormats()]
    return tuple(f".{name}" for name in sorted(names, key=lambda n: n not in ("png", "jpg")))


def read_picture(path: Path) -> QImage:
    """The way up that its camera noted."""
    buffer = QBuffer()
    buffer.setData(QByteArray(read_bytes(path, MAX_MEGABYTES)))
    buffer.open(QBuffer.OpenModeFlag.ReadOnly)
    # The content decides. The suffix is for the few formats that have no signature.
    kind = QImageReader.imageFormat(buffer).data() or path.suffix[1:].lower().encode(
        errors="ignore"
    )
    reader = QImageReader(buffer, QByteArray(bytes(kind)))
    reader.setAutoTransform(True)
    try:
        return _decoded(reader, path)
    finally:
        reader.setDevice(None)  # type: ignore[arg-type]  # TIFF's decoder must go before its data


def _decoded(reader: QImageReader, path: Path) -> QImage:
    width, height = reader.size().width(), reader.size().height()
    if width * height > MAX_MEGAPIXELS * 1_000_000:
        cause = message("error.picture_size", width=width, height=height, limit=MAX_MEGAPIXELS)
        raise InputError(cause, "", str(path))
    image = reader.read().convertToFormat(QImage.Format.Format_ARGB32)
    if image.isNull():
        raise InputError(message("error.not_picture"), "", str(path))
    return image


def pixels_of(image: QImage, longest: int, smooth: bool = False) -> Array:
    """ARGB values by row and column, from a copy that is shrunk if it has a longer side."""
    if (side := max(image.width(), image.height())) > longest:
        width, height = (max(1, n * longest // side) for n in (image.width(), image.height()))
        modes = Qt.TransformationMode
        mode = modes.SmoothTransformation if smooth else modes.FastTransformation
        image = image.scaled(width, height, Qt.AspectRatioMode.IgnoreAspectRatio, mode)
    image = image.convertToFormat(QImage.Format.Format_ARGB32)
    return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1).copy()


def channels(pixels: Array) -> Array:
    """Red, green and blue along a last axis, from 0 to 1."""
    parts = [pixels >> shift & 0xFF for shift in (16, 8, 0)]
    return np.stack(parts, -1, dtype=np.float32, casting="unsafe") / np.float32(255)


def packed(rgb: Array) -> Array:
    levels = np.rint(np.clip(rgb, 0, 1) * 255).astype(np.uint32)
    pixels: Array = 0xFF000000 | levels[..., 0] << 16 | levels[..., 1] << 8 | levels[..., 2]
    return pixels


def stretched(values: Array, shape: tuple[int, ...]) -> Array:
    """Each new place takes the value under its centre."""
    rows, columns = (
        (2 * np.arange(new) + 1) * old // (2 * new)
        for old, new in zip(values.shape, shape[:2], strict=False)
    )
    taken: Array = values[rows][:, columns]
    return taken
