"""Writing GIF and MP4 one picture at a time, so that a long film takes no more memory."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import GifImagePlugin, Image

from engine.core.errors import InputError
from engine.core.files.disk import replacing
from engine.core.jit.kernels import Array
from engine.core.texts.message import message

PNG, GIF, MP4 = ".png", ".gif", ".mp4"
USUAL_FPS = {GIF: 20, MP4: 30}
AddPicture = Callable[[Array], None]  # RGB, by row and column
_CLEAR = 255  # a GIF's transparent colour, which comes after all the others
_UNNOTICED = 10  # of 255: a GIF leaves a pixel as it is until it has changed by more


def require_encoder(suffix: str) -> None:
    """Raises InputError if the library that writes such files is not installed."""
    if suffix == MP4:
        try:
            import av  # noqa: F401
        except ImportError:
            raise InputError(message("error.no_video")) from None


@contextmanager
def writing_film(path: Path, size: tuple[int, int], fps: int) -> Iterator[AddPicture]:
    """Gives a function that adds a picture. The file only appears once it is whole."""
    with replacing(path) as file:
        is_gif = path.suffix.lower() == GIF
        with _gif(file, size, fps) if is_gif else _mp4(file, size, fps) as add:
            yield add


@contextmanager
def _gif(file: BinaryIO, size: tuple[int, int], fps: int) -> Iterator[AddPicture]:
    """Writes a GIF. Pillow's ``save`` would keep every picture until the end.

    Here each one holds only the pixels that changed, with a palette of its own.
    """
    shown, count = np.full((size[1], size[0], 3), -255, np.int16), 0

    def add(picture: Array) -> None:
        nonlocal count
        gap = abs(picture - shown)
        changed = np.maximum(np.maximum(gap[..., 0], gap[..., 1]), gap[..., 2]) > _UNNOTICED
        changed[0, 0] = True  # a picture cannot be empty
        shown[changed] = fresh = picture[changed]
        coarse = (fresh & 0xF8) + (fresh >> 5)  # 32 levels: far quicker to sort
        reduced = Image.fromarray(coarse[None]).quantize(_CLEAR, Image.Quantize.MEDIANCUT)
        indices = np.full(changed.shape, _CLEAR, np.uint8)
        indices[changed] = np.asarray(reduced)[0]
        layer = Image.fromarray(indices)
        layer.putpalette(bytes(reduced.getpalette() or ()).ljust(3 * (_CLEAR + 1), b"\0"))
        hundredths = round(100 * (count + 1) / fps) - round(100 * count / fps)
        if not count:
            file.writelines(GifImagePlugin.getheader(layer.copy(), info={"loop": 0})[0])
        options = {"transparency": _CLEAR, "disposal": 1, "include_color_table": True}
        file.writelines(
            parts := GifImagePlugin.getdata(layer, (0, 0), duration=10 * hundredths, **options)
        )
        parts.clear()  # or it would wait for the garbage collector
        count += 1

    yield add
    file.write(b";")


@contextmanager
def _mp4(file: BinaryIO, size: tuple[int, int], fps: int) -> Iterator[AddPicture]:
    """H.264 in 4:2:0, which slides and browsers all play."""
    import av

    try:
        with av.open(file, "w", format="mp4") as container:
            stream = container.add_stream("h264", fps, {"crf": "23", "preset": "veryfast"})
            codec = stream.codec_context
            codec.width, codec.height, codec.pix_fmt = *size, "yuv420p"
            codec.colorspace = 6  # BT.601, or players guess it from the size

            def add(picture: Array) -> None:
                container.mux(stream.encode(av.VideoFrame.from_ndarray(picture, format="rgb24")))

            yield add
            container.mux(stream.encode())
    except av.FFmpegError as error:
        raise OSError(error.errno, error.strerror) from None
