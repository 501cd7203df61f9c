import numpy as np
import pytest
from PySide6.QtGui import QColor, QImage

from tests.workbench.desk import RIGHT
from workbench.models.neonoe.editor.toolbox import Toolbox
from workbench.models.neonoe.picture_import.dialog import PictureDialog
from workbench.models.neonoe.world_settings.dialog import WorldDialog
from workbench.models.neonoe.world_settings.map_page import GenerateDialog, ResizeDialog
from workbench.shell.ui.language import tr

BLANK = ["....."] * 4
SITTER = {"ia": "RandomIA", "at": [2, 2], "movement": 0, "power": 100}


@pytest.fixture
def canvas(desk):
    """A 5 × 4 plain, and a mountain brush of one cell."""
    desk.start(SITTER, map={"rows": BLANK, "initial_vegetation": 0})
    desk.keys("B", "[", "[")
    return desk


def test_a_fast_stroke_has_no_gap_and_is_one_step(canvas):
    canvas.drag((0, 0), (4, 0), (4, 3))
    painted = ["^^^^^", "....^", "....^", "....^"]
    assert canvas.rows == painted
    assert canvas.window.windowTitle().startswith("NeoNoe *")
    canvas.keys("Ctrl+Z")
    assert canvas.rows == BLANK
    assert not canvas.document.modified
    canvas.keys("Ctrl+Y")
    assert canvas.rows == painted


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("L", ["^....", ".^...", "..^..", "....."]),
        ("R", ["^^^..", "^^^..", "^^^..", "....."]),
        ("L M", ["^...^", ".^.^.", "..^..", "....."]),
        ("L M M", ["^....", ".^^..", ".^^..", "^...."]),
        ("L M M M", ["^....", ".^^..", "..^^.", "....^"]),
        ("L ]", ["^^...", "^^^..", ".^^^.", "..^^."]),
    ],
)
@pytest.mark.first_case_in_ci
def test_a_shape_depends_only_on_its_two_ends(canvas, keys, expected):
    canvas.keys(*keys.split())
    canvas.drag((0, 0), (4, 3), (2, 2))
    assert canvas.rows == expected


def test_fill_stops_at_a_wall_and_the_eraser_opens_it(canvas):
    canvas.drag((1, 0), (1, 3))
    canvas.click_row(canvas.window.docks.panels["editor"].terrains, 1)
    canvas.keys("F")
    canvas.drag((3, 1))
    canvas.keys("E")
    canvas.drag((1, 1))
    assert canvas.rows == [".^TTT", "..TTT", ".^TTT", ".^TTT"]


def test_the_picker_and_the_right_button_take_a_terrain(canvas):
    canvas.drag((0, 0))
    canvas.drag((1, 1), button=RIGHT)
    assert canvas.window.findChild(Toolbox).terrain == "plain"
    canvas.keys("I")
    canvas.drag((0, 0))
    assert canvas.window.docks.panels["editor"].terrains.currentItem().text() == "Mountain"


@pytest.mark.parametrize("key", ["Ctrl+Z", "Esc"])
def test_in_mid_drag_only_the_stroke_goes(canvas, key):
    canvas.drag((0, 0))
    canvas.press((0, 3), (2, 3))
    canvas.keys(key)
    canvas.release((4, 3))
    assert canvas.rows == ["^....", *BLANK[1:]]


def test_the_brush_shows_before_it_paints(canvas, qtbot):
    viewport = canvas.page.view.viewport()
    spot = canvas.spot((3, 1))
    before = viewport.grab().toImage().pixelColor(spot - type(spot)(25, 25))
    qtbot.mouseMove(viewport, spot)
    canvas.until(lambda: canvas.page.view.hover is not None)
    assert viewport.grab().toImage().pixelColor(spot - type(spot)(25, 25)) != before
    assert canvas.rows == BLANK


def test_food_and_creatures_are_painted_on_a_running_world(canvas):
    editor = canvas.window.docks.panels["editor"]
    canvas.keys("Space")
    canvas.until(lambda: canvas.document.frame.tick > 2)
    canvas.pick(editor.choices["layer"], "vegetation")
    canvas.type(editor.amounts["vegetation"], 50)
    canvas.drag((0, 0))
    canvas.pick(editor.choices["layer"], "corpse")
    canvas.drag((1, 0))
    assert (canvas.frame.land.vegetation[0, 0], canvas.frame.land.corpse[0, 1]) == (110, 100)
    canvas.pick(editor.choices["layer"], "creatures")
    canvas.keys("E")
    canvas.drag((2, 2))
    assert len(canvas.frame.creatures) == 0
    assert canvas.document.playback.playing
    canvas.keys("Space", "B")
    canvas.pick(editor.choices["species"], "carnivore")
    canvas.drag((3, 3), (4, 3))
    assert canvas.frame.creatures[["x", "y", "species"]].tolist() == [(3, 3, 1), (4, 3, 1)]


def test_reset_offers_to_keep_a_map_edited_during_the_run(canvas):
    for answer, first_row in (("button.discard", "....."), ("button.keep_map", "^....")):
        canvas.step()
        canvas.drag((0, 0))
        canvas.keys("Ctrl+R")
        canvas.answer(answer)
        assert (canvas.frame.tick, canvas.rows[0]) == (0, first_row)


def test_resize_keeps_the_map_at_its_anchor(canvas):
    canvas.drag((4, 3))
    canvas.menu("resize")
    dialog = canvas.dialog(ResizeDialog)
    canvas.type(dialog.form.editor("width"), 6)
    canvas.type(dialog.form.editor("height"), 2)
    canvas.click(dialog.anchors.button(8))
    canvas.pick(dialog.terrain, 1)
    assert canvas.confirm(dialog) is None
    assert canvas.rows == ["T.....", "T....^"]


def test_generate_gives_what_it_previews(canvas):
    canvas.menu("generate")
    dialog = canvas.dialog(GenerateDialog)
    for side in ("width", "height"):
        canvas.type(dialog.page.form.editor(side), 30)
    square = canvas.until(lambda: (p := dialog.page.preview.pixmap()).height() == 300 and p)
    mountain = QColor(canvas.frame.settings.terrains["mountain"].colour)
    image = square.toImage()
    previewed = [
        [image.pixelColor(x * 10 + 5, y * 10 + 5) == mountain for x in range(30)] for y in range(30)
    ]
    assert canvas.confirm(dialog) is None
    assert np.any(previewed)
    assert [[symbol == "^" for symbol in row] for row in canvas.rows] == previewed
    canvas.keys("Ctrl+Z")
    assert canvas.rows == BLANK


def test_a_terrain_of_ones_own_can_be_painted_but_not_removed_from_under_the_map(canvas):
    canvas.menu("terrains")
    dialog = canvas.dialog(WorldDialog)
    canvas.click(dialog.terrains.add)
    canvas.type(dialog.terrains.entries[-1].name, "Lava")
    assert canvas.confirm(dialog) is None
    canvas.click_row(canvas.window.docks.panels["editor"].terrains, 5)
    canvas.drag((0, 0))
    assert canvas.rows[0] == "#...."
    canvas.menu("terrains")
    dialog = canvas.dialog(WorldDialog)
    canvas.click_row(dialog.terrains.list, 5)
    canvas.click(dialog.terrains.remove)
    assert canvas.confirm(dialog) == tr("error.terrain_in_use", name="Lava")


def test_a_map_goes_through_a_picture(canvas, tmp_path):
    canvas.drag((0, 0), (3, 3))
    drawn = canvas.rows
    canvas.menu("export_map")
    canvas.choose_file(path := tmp_path / "map.png")
    canvas.keys("Ctrl+Z")
    image = QImage(str(path))
    image.setPixelColor(4, 0, QColor("#60a060"))  # nearly a forest
    image.save(str(path))
    canvas.menu("import_map")
    canvas.choose_file(path)
    dialog = canvas.dialog(PictureDialog)
    canvas.until(lambda: dialog.is_ready)
    assert canvas.confirm(dialog) is None
    assert canvas.rows == ["^...T", *drawn[1:]]
    path.write_bytes(path.read_bytes()[:40])
    canvas.menu("import_map")
    canvas.choose_file(path)
    assert canvas.answer() == f"{path}: {tr('error.not_picture')}"
