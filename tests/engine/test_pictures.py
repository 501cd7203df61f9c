import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from engine.core.errors import InputError
from engine.core.files.pictures import read_pixels
from engine.core.texts.message import message

BLUE, GREEN = (16, 48, 192), (32, 160, 48)


def rgba(path):
    return read_pixels(path)[..., None] >> np.array([16, 8, 0, 24], np.uint32) & 0xFF


def refusal(path):
    with pytest.raises(InputError) as caught:
        read_pixels(path)
    return caught.value.cause


def coast(width=32, height=32):
    """Green in the top left corner, and blue elsewhere."""
    image = Image.new("RGB", (width, height), BLUE)
    image.paste(GREEN, (0, 0, 16, 16))
    return image


def png(path, depth, kind, width, row, key):
    """One row, in depths that Pillow does not write."""

    def chunk(name, data):
        return (
            struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
        )

    path.write_bytes(
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">IIBBBBB", width, 1, depth, kind, 0, 0, 0))
        + chunk(b"tRNS", key)
        + chunk(b"IDAT", zlib.compress(b"\0" + row))
        + chunk(b"IEND", b"")
    )
    return path


@pytest.mark.filterwarnings("ignore:Corrupt EXIF")  # Pillow, on the stump of a TIFF
@pytest.mark.parametrize("kind", "png jpg webp avif gif bmp tiff jp2 ppm ico tga".split())
def test_each_format_is_read_whatever_its_name_and_its_stump_refused(tmp_path, kind):
    coast().save(path := tmp_path / f"sea.{kind}")
    content = path.read_bytes()
    (misnamed := tmp_path / "sea.heic").write_bytes(content)
    assert rgba(misnamed)[25, 25].tolist() == pytest.approx([*BLUE, 255], abs=8)
    for length in (12, len(content) // 2):
        path.write_bytes(content[:length])
        assert refusal(path) == message("error.not_picture")


@pytest.mark.parametrize("mode", ["P", "CMYK", "RGBA", "YCbCr", "LAB"])
def test_each_way_to_store_colours(tmp_path, mode):
    image = coast(32, 600)
    (image.quantize() if mode == "P" else image.convert(mode)).save(
        path := tmp_path / "sea.tiff", compression="tiff_lzw"
    )
    found = rgba(path)
    assert found[[5, 599], 5].ravel().tolist() == pytest.approx([*GREEN, 255, *BLUE, 255], abs=8)


@pytest.mark.parametrize("kind", ["png", "jpg", "webp", "avif", "tiff"])
@pytest.mark.parametrize(
    ("turn", "shape", "corner"), [(3, (48, 64), (-5, -5)), (6, (64, 48), (5, -5))]
)
def test_a_picture_is_turned_as_its_camera_noted(tmp_path, kind, turn, shape, corner):
    (notes := Image.Exif())[0x112] = turn
    coast(64, 48).save(path := tmp_path / f"photo.{kind}", exif=notes)
    found = rgba(path)
    assert found.shape[:2] == shape
    assert found[corner][:3].tolist() == pytest.approx(GREEN, abs=8)


def test_damaged_notes_do_not_spoil_a_picture(tmp_path):
    coast().save(path := tmp_path / "photo.png", exif=b"Exif\0\0not what a camera writes")
    assert rgba(path)[5, 5].tolist() == [*GREEN, 255]


@pytest.mark.parametrize(
    ("name", "kind", "values"),
    [
        ("map.tif", "<u2", [10, 20, 30, 65535]),
        ("map.tif", ">u2", [300, 301, 302, 303]),
        ("map.png", "<u2", [0, 1, 2, 3]),
        ("map.pgm", "<u2", [0, 1, 2, 3]),
        ("map.tif", "<i4", [-32768, -5, 100, 100_000]),
        ("map.tif", "<f4", [-3e38, 0.1, 0.2, 0.3]),
    ],
)
def test_the_values_of_a_deep_map_stay_apart_and_in_order(tmp_path, name, kind, values):
    Image.fromarray(np.array(values, kind).repeat(100)[:, None]).save(tmp_path / name)
    assert rgba(tmp_path / name)[::100, 0].tolist() == [[n, n, n, 255] for n in (0, 85, 170, 255)]


def test_heights_take_the_whole_scale_and_a_missing_one_is_clear(tmp_path):
    heights = np.append(np.arange(3000), np.nan).astype(np.float32)
    Image.fromarray(heights[None]).save(path := tmp_path / "heights.tif")
    (found,) = rgba(path)
    assert abs(found[:-1, 0] - heights[:-1] * 255 / 2999).max() <= 1
    assert found[:, 3].tolist() == [255] * 3000 + [0]


def test_the_transparent_colour_of_a_16_bit_png(tmp_path):
    key, other = (
        struct.pack(">3H", 0xC380, 0xD611, 0x8F22),
        struct.pack(">3H", 0x8000, 0x1100, 0x2200),
    )
    (found,) = rgba(png(tmp_path / "colour.png", 16, 2, 2, key + other, key))
    assert found.tolist() == [[0xC3, 0xD6, 0x8F, 0], [0x80, 0x11, 0x22, 255]]
    (found,) = rgba(png(tmp_path / "grey.png", 16, 0, 3, struct.pack(">3H", 7, 8, 9), b"\0\x08"))
    assert found[:, 3].tolist() == [255, 0, 255] and found[::2, 0].tolist() == [0, 255]


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("IMG_1.HEIC", b"\0\0\0\x18ftypmif1\0\0\0\0mif1heic", "HEIC"),
        ("IMG_1.jpg", b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC"),
        ("map.png", b'<?xml version="1.0"?>\n<svg width="9" height="9"/>', "SVG"),
        ("scan", b"%PDF-1.7\n", "PDF"),
        ("map.jpg", b"\xff\x0a\xfa\x1f", "JPEG XL"),
        ("map.eps", b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n", "EPS"),
        ("map.xcf", b"gimp xcf v011\0", "XCF"),
    ],
)
def test_a_format_that_cannot_be_read_is_named(tmp_path, name, content, kind):
    (tmp_path / name).write_bytes(content)
    assert refusal(tmp_path / name) == message("error.picture_format", format=kind)


def test_too_many_pixels_are_refused_before_they_are_decoded(tmp_path):
    (path := tmp_path / "large.pgm").write_bytes(b"P5 9000 9000 255 ")
    assert refusal(path) == message("error.picture_size", width=9000, height=9000, limit=65)
    path.write_bytes(b"P5 90000 90000 255 ")
    assert refusal(path) == message("error.picture_huge", limit=65)
