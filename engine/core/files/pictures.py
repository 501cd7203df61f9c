"""Reading a picture that a user brings. Pillow does all the decoding."""

import re
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from engine.core.errors import InputError
from engine.core.files.disk import read_bytes
from engine.core.texts.message import Message, message

MAX_MEGABYTES = 64
MAX_MEGAPIXELS = 65
# By Pillow's names. It knows more, but some are barely kept, and EPS would start Ghostscript.
_FORMATS = {
    "PNG": ".png", "JPEG": ".jpg .jpeg .jfif", "WEBP": ".webp", "AVIF": ".avif", "GIF": ".gif",
    "BMP": ".bmp", "TIFF": ".tif .tiff", "JPEG2000": ".jp2", "PPM": ".pbm .pgm .ppm",
    "ICO": ".ico", "ICNS": ".icns", "XBM": ".xbm", "XPM": ".xpm", "CUR": ".cur", "TGA": ".tga",
}  # fmt: skip
SUFFIXES = tuple(" ".join(_FORMATS.values()).split())
# How some formats that cannot be read begin. Phones and browsers often name them .jpg or .png.
_UNREADABLE = {
    "HEIC": rb"....ftyp(hei[cxms]|hev[cx])",
    "JPEG XL": rb"\xff\x0a|....JXL ",
    "PDF": rb"%PDF",
    "SVG": rb"(\xef\xbb\xbf)?\s*(<[?!].{0,2000})?<svg",
}
_BAND = 256  # rows converted at a time, so that a large photo is not in memory three times


def read_pixels(path: Path) -> NDArray[Any]:
    """Returns ARGB values by row and column, the way up that the camera noted.

    The content decides the format, whatever the suffix. Raises InputError.
    """
    content = read_bytes(path, MAX_MEGABYTES)
    try:
        image = Image.open(BytesIO(content), formats=list(_FORMATS))
        width, height = image.size
        if width * height <= MAX_MEGAPIXELS * 1_000_000:
            return _decode(image)
        cause = message("error.picture_size", width=width, height=height, limit=MAX_MEGAPIXELS)
    except Image.DecompressionBombError:  # Pillow's own limit, far above ours
        cause = message("error.picture_huge", limit=MAX_MEGAPIXELS)
    except UnidentifiedImageError:
        cause = _why_unknown(content, path.suffix)
    except Exception:  # on bad data, each decoder has errors of its own
        cause = message("error.not_picture")
    raise InputError(cause, "", str(path))


def _why_unknown(content: bytes, suffix: str) -> Message:
    for name, start in _UNREADABLE.items():
        if re.match(start, content, re.DOTALL):
            return message("error.picture_format", format=name)
    if suffix and suffix.lower() not in SUFFIXES:
        return message("error.picture_format", format=suffix[1:].upper())
    return message("error.not_picture")


def _decode(image: Image.Image) -> NDArray[Any]:
    _narrow_colour_key(image)
    image.load()
    with suppress(Exception):  # damaged notes from the camera do not spoil the picture
        ImageOps.exif_transpose(image, in_place=True)
    is_deep = image.mode.startswith(("I", "F"))  # one number of 16 or 32 bits for each pixel
    steps = _grey_steps(image) if is_deep else None
    pixels = np.empty((image.height, image.width), np.uint32)
    for top, band in _bands(image):
        rgba = band.convert("RGBA") if steps is None else _as_greys(band, steps)
        packed = np.frombuffer(rgba.tobytes("raw", "BGRA"), "<u4")
        pixels[top : top + band.height] = packed.reshape(band.height, -1)
    return pixels


def _narrow_colour_key(image: Image.Image) -> None:
    """Brings a 16-bit PNG's transparent colour to 8 bits, as Pillow does only for its pixels."""
    is_deep = any(tile.args == "RGB;16B" for tile in getattr(image, "tile", ()))
    if is_deep and "transparency" in image.info:
        image.info["transparency"] = tuple(level >> 8 for level in image.info["transparency"])


def _bands(image: Image.Image) -> Iterator[tuple[int, Image.Image]]:
    for top in range(0, image.height, _BAND):
        yield top, image.crop((0, top, image.width, min(image.height, top + _BAND)))


def _has_value(band: Image.Image) -> NDArray[Any]:
    numbers = np.asarray(band)
    found: NDArray[Any] = np.isfinite(numbers) & (numbers != band.info.get("transparency", np.nan))
    return found


def _grey_steps(image: Image.Image) -> NDArray[Any]:
    """Returns the value at which each grey after black begins, with as many values in each.

    They are often heights or classes of land, such as 10, 20 and 30, beside 65535 for "unknown".
    On a linear scale those would all be black.
    """
    by_band = [np.unique(np.asarray(band)[_has_value(band)]) for _, band in _bands(image)]
    values = np.unique(np.concatenate(by_band))
    if len(values) == 0:
        return values
    ranks = np.ceil(np.arange(1, 256) * (len(values) - 1) / 255).astype(int)
    steps: NDArray[Any] = values[ranks]
    return steps


def _as_greys(band: Image.Image, steps: NDArray[Any]) -> Image.Image:
    greys = np.searchsorted(steps, np.asarray(band), side="right")
    opacity = 255 * _has_value(band)
    return Image.fromarray(np.dstack([greys, greys, greys, opacity]).astype(np.uint8))
