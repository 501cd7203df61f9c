import numpy as np
import pytest
from PIL import Image, ImageDraw
from PySide6.QtGui import QImage

from tests.engine.neonoe.test_barriers import areas
from tests.workbench.editor.sketches import DUNES, HEIGHT, LAKE, PEN, WIDTH, WOOD, photograph
from workbench.models.neonoe.picture_import.dialog import PictureDialog
from workbench.models.neonoe.picture_import.pixels import packed
from workbench.shell.drawing.layers import as_image
from workbench.shell.ui.language import tr

BLANK = ["." * 80] * 60


def offer(desk, path):
    desk.menu("import_map")
    desk.choose_file(path)
    dialog = desk.dialog(PictureDialog)
    desk.until(lambda: dialog.is_ready)
    return dialog


def within(place, share):
    x, y, radius = place
    ys, xs = (np.mgrid[:60, :80] + 0.5) * WIDTH / 80
    return np.hypot(xs - x, ys - y) < radius * share


def cells(desk):
    return np.array(list(map(list, desk.rows)))


def test_a_badly_lit_photo_of_felt_tips_becomes_a_map_in_one_step(desk, tmp_path):
    desk.start(map={"rows": BLANK})
    dialog = offer(desk, photograph(tmp_path / "IMG_1.jpg"))
    assert dialog.drawing.isChecked() and dialog.scale.value == "map"
    assert dialog.scale.itemText(2) == tr(
        "picture.size.pixels", width=str(WIDTH), height=str(HEIGHT)
    )
    assert desk.confirm(dialog) is None
    found = cells(desk)
    for place, symbol in ((LAKE, "w"), (WOOD, "T"), (DUNES, ":"), (PEN, ".")):
        assert set(found[within(place, 0.7)]) == {symbol}
    assert set(found[~np.any([within(p, 1.3) for p in (LAKE, WOOD, DUNES, PEN)], 0)]) == {"."}
    desk.keys("Ctrl+Z")
    assert desk.rows == BLANK and "water" not in desk.frame.settings.terrains


def test_pencil_lines_stay_closed_and_take_the_terrain_that_is_chosen(desk, tmp_path):
    desk.start(map={"rows": BLANK})
    dialog = offer(desk, photograph(tmp_path / "pencil.jpg", pens=()))
    assert [match.value for match in dialog.matches] == ["plain", "rock"]
    before = dialog.preview.pixmap().toImage()
    desk.pick(dialog.matches[1], "water")
    assert dialog.preview.pixmap().toImage() != before
    assert desk.confirm(dialog) is None
    patches = areas(cells(desk) == "w")
    assert len({patches[0, 0], *(patches[y // 20, x // 20] for x, y, _ in (LAKE, WOOD, PEN))}) == 4
    assert "rock" not in desk.frame.settings.terrains


def test_an_exported_map_comes_back_exactly_in_a_world_of_another_size(desk, tmp_path):
    own = {
        "moor": {"symbol": "m", "colour": "#c3d690"},
        "ice": {"symbol": "i", "colour": "#ffffff"},
    }
    drawn = np.random.default_rng(0).choice(list(".T^:~mi"), (23, 37))
    desk.start(map={"rows": list(map("".join, drawn))}, terrains=own)
    desk.menu("export_map")
    desk.choose_file(path := tmp_path / "map.png")
    desk.start(file="other.toml", terrains=own)
    assert desk.confirm(offer(desk, path)) is None
    assert np.array_equal(cells(desk), drawn)


def test_a_picture_of_many_shades_gives_its_main_colours_and_keeps_its_shape(desk, tmp_path):
    rgb = np.zeros((100, 300, 3))
    rgb[:, :200], rgb[:, 200:] = (0.1, 0.25, 0.7), (0.1, 0.5, 0.15)
    pixels = packed(rgb + np.random.default_rng(0).normal(0, 0.02, rgb.shape))
    pixels[:, :33] = 0
    as_image(pixels, translucent=True).save(str(path := tmp_path / "misnamed.bmp"), "png")
    desk.start()
    dialog = offer(desk, path)
    assert [match.value for match in dialog.matches] == ["water", "forest", "plain"]
    desk.pick(dialog.scale, "shape")
    desk.until(lambda: dialog.is_ready)
    assert desk.confirm(dialog) is None
    assert desk.rows == [".wwwwwTTT"] * 3


@pytest.mark.parametrize("size", [(1, 1), (5000, 1), (2, 700)])
def test_a_picture_of_any_shape_can_be_taken_for_a_drawing(desk, tmp_path, size):
    image = QImage(*size, QImage.Format.Format_RGB32)
    image.fill(0xFF1030C0)
    image.save(str(path := tmp_path / "thin.png"))
    desk.start()
    dialog = offer(desk, path)
    assert dialog.scale.count() == (2 if size[0] > 4096 else 3)
    desk.keys("Space", on=dialog.drawing)
    desk.until(lambda: dialog.is_ready)
    assert desk.confirm(dialog) is None
    assert desk.rows == ["w" * 9] * 9


def test_what_cannot_be_read_is_refused_with_the_reason(desk, tmp_path):
    desk.start()
    for content, cause in (
        (b"", tr("error.not_picture")),
        (b"some notes", tr("error.not_picture")),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", tr("error.picture_format", format="HEIC")),
        (b"P5 9000 9000 255 ", tr("error.picture_size", width=9000, height=9000, limit=65)),
    ):
        (path := tmp_path / "bad.pgm").write_bytes(content)
        desk.menu("import_map")
        desk.choose_file(path)
        assert desk.answer() == f"{path}: {cause}"


def imported(desk, image, path):
    image.save(path)
    desk.start(map={"rows": BLANK})
    assert desk.confirm(offer(desk, path)) is None
    return cells(desk)


@pytest.mark.parametrize(
    ("ground", "ink", "thickness", "smoothing", "symbol"),
    [
        ("white", "black", 3, 1, "#"),
        ("white", "black", 1, 1, "#"),
        ("white", "black", 7, 1, "#"),  # about half a cell
        ("white", "black", 2, 2, "#"),  # five shades
        ("white", "black", 2, 4, "#"),
        ("#00000000", "black", 1, 1, "#"),
        ("white", "#2060d0", 2, 4, "w"),
        ("#b5e61d", "#2060d0", 1, 1, "w"),
    ],
)
@pytest.mark.first_case_in_ci
def test_a_clean_line_makes_a_closed_wall(
    desk, tmp_path, ground, ink, thickness, smoothing, symbol
):
    image = Image.new("RGBA", (1200 * smoothing, 900 * smoothing), ground)
    centre, radius = (600 * smoothing, 450 * smoothing), 310 * smoothing
    ImageDraw.Draw(image).circle(centre, radius, outline=ink, width=thickness * smoothing)
    wall = imported(desk, image.reduce(smoothing), tmp_path / "pen.png") == symbol
    patches = areas(wall)
    assert patches[0, 0] != patches[30, 40] and not wall[0, 0] and not wall[30, 40]
    ys, xs = np.nonzero(wall)
    assert abs(np.hypot(xs - 39.5, ys - 29.5) - 310 / 15).max() < 1.3


def test_a_river_in_the_colour_of_the_sea_is_kept_and_a_speck_is_not(desk, tmp_path):
    pen = ImageDraw.Draw(image := Image.new("RGB", (1200, 900), "#2060d0"))
    pen.rectangle((300, 300, 899, 599), "#207a35")
    pen.line((607, 0, 607, 900), "#2060d0", 2)
    pen.point([(400, 400), (100, 100)], "black")
    expected = np.full((60, 80), "w")
    expected[20:40, 20:60] = "T"
    expected[:, 40] = "w"
    assert np.array_equal(imported(desk, image, tmp_path / "island.png"), expected)


def test_dithering_is_not_taken_for_lines(desk, tmp_path):
    greys = np.full((900, 1200), 215, np.uint8)
    greys[:, 600:] = 40
    found = imported(desk, Image.fromarray(greys).convert("1"), tmp_path / "scan.png")
    assert set(found[:, :40].flat) == {"."} and set(found[:, 40:].flat) == {"#"}


def test_each_class_of_a_16_bit_map_gets_a_terrain(desk, tmp_path):
    classes = np.repeat([10, 20, 30], [10, 20, 50]) * np.ones((60, 1))
    found = imported(desk, Image.fromarray(classes.astype(np.uint16)), tmp_path / "cover.tif")
    assert set(map("".join, found)) == {"#" * 10 + "^" * 20 + "." * 50}


@pytest.mark.parametrize("count", [2, 59])
def test_terrains_of_one_colour_come_back_from_a_picture(desk, tmp_path, count):
    symbols = [chr(0x100 + n) for n in range(count)]
    rows = ["".join(symbols) + ".."] * 2
    desk.start(map={"rows": rows}, terrains={f"t{n}": {"symbol": s} for n, s in enumerate(symbols)})
    desk.menu("export_map")
    desk.choose_file(path := tmp_path / "map.png")
    assert desk.confirm(offer(desk, path)) is None
    assert desk.rows == rows


def test_a_map_of_heights_keeps_its_levels(desk, tmp_path):
    heights = np.arange(800, dtype=np.uint16) * np.ones((600, 1), np.uint16)
    Image.fromarray(heights).save(path := tmp_path / "heights.png")
    desk.start(map={"rows": BLANK})
    dialog = offer(desk, path)
    assert not dialog.drawing.isChecked() and len(dialog.matches) >= 6


def test_the_blur_between_two_colours_makes_no_line(desk, tmp_path):
    image = Image.new("RGB", (1200, 900), "#207a35")
    for left, colour in enumerate(("#808080", "#8c8c88", "#e0a0d0"), 607):
        image.paste(colour, (left, 0, 1200, 900))
    found = imported(desk, image, tmp_path / "blurred.png")
    assert set(found[:, :40].flat) == {"T"} and set(found.flat) == {"T", found[0, -1]}
