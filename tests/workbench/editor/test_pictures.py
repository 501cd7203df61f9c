import numpy as np
import pytest
from PySide6.QtGui import QImage

from engine.core.errors import InputError
from tests.engine.neonoe.test_barriers import areas
from tests.workbench.editor.sketches import DUNES, HEIGHT, LAKE, PEN, WIDTH, WOOD, photograph
from workbench.models.neonoe.dialogs.picture import PictureDialog
from workbench.models.neonoe.pictures import packed, read_picture
from workbench.shell.ui.language import tr
from workbench.shell.world.layers import as_image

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
        (b"P5 9000 9000 255 ", tr("error.picture_size", width=9000, height=9000, limit=65)),
    ):
        (path := tmp_path / "bad.pgm").write_bytes(content)
        desk.menu("import_map")
        desk.choose_file(path)
        assert desk.answer() == f"{path}: {cause}"


@pytest.mark.qt_log_ignore("TIFF directory", "read directory at")  # libtiff on the stump
@pytest.mark.parametrize("kind", ["tiff", "webp", "bmp", "ico", "ppm", "xpm", "jpg", "png"])
def test_each_format_is_read_and_its_stump_refused(qapp, tmp_path, kind):
    as_image(np.full((32, 32), 0xFF1030C0)).save(str(path := tmp_path / f"sea.{kind}"))
    assert read_picture(path).pixelColor(9, 9).blue() == pytest.approx(0xC0, abs=4)
    path.write_bytes(path.read_bytes()[:12])
    with pytest.raises(InputError):
        read_picture(path)
