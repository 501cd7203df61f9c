import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit

from workbench.models.neonoe.editor.toolbox import Toolbox
from workbench.shell.ui.language import tr

DRAWN = ["T^....", "~.....", "......", "......"]
FOOD = [{"at": [0, 0], "vegetation": 7, "corpse": 90}]
LAVA = {"Lava": {"symbol": "L", "colour": "#ff4000", "blocks": True, "share": 30}}


@pytest.fixture(params=[0, 2], ids=["at the start", "in a run"])
def corner(desk, request):
    """The drawn corner is selected."""
    desk.start(map={"rows": DRAWN, "food": FOOD}, rules={"growth_rate": 0, "decay_rate": 0})
    desk.step(request.param)
    desk.keys("S")
    desk.drag((1, 1), (0, 0))
    return desk


def food_at(desk, x, y):
    return desk.frame.land.vegetation[y, x], desk.frame.land.corpse[y, x]


def undoes_in_one_step(desk):
    desk.keys("Ctrl+Z")
    return desk.rows == DRAWN and food_at(desk, 0, 0) == (7, 90) and not desk.document.modified


def test_a_copy_floats_until_a_click_and_carries_food(corner):
    corner.keys("Ctrl+C", "Ctrl+V")
    viewport = corner.page.view.viewport()
    for cell in ((0, 3), (3, 2)):  # the mouse may already be on either
        QTest.mouseMove(viewport, corner.spot(cell))
    corner.until(lambda: (at := corner.page.view.hover) and (int(at.x()), int(at.y())) == (3, 2))
    shown = viewport.grab().toImage()
    assert shown.pixelColor(corner.spot((4, 2))) != shown.pixelColor(corner.spot((4, 0)))
    assert corner.rows == DRAWN
    corner.drag((3, 2))
    assert corner.rows == [*DRAWN[:2], "...T^.", "...~.."]
    assert food_at(corner, 3, 2) == (7, 90)
    assert undoes_in_one_step(corner)


def test_a_floating_copy_flips_and_may_overhang(corner):
    corner.keys("Ctrl+C", "Ctrl+V", "X")
    corner.drag((5, 3))
    assert corner.rows == [*DRAWN[:3], ".....^"]


def test_escape_drops_a_floating_copy(corner):
    corner.keys("Ctrl+C", "Ctrl+V", "Esc")
    corner.drag((3, 2))
    assert corner.rows == DRAWN


@pytest.mark.parametrize("key", ["Ctrl+X", "Del", "Backspace"])
@pytest.mark.first_case_in_ci
def test_cutting_leaves_the_ground_around(corner, key):
    corner.keys(key)
    assert (corner.rows, food_at(corner, 0, 0)[1]) == (["......"] * 4, 0)
    assert corner.window.commands["paste_area"].isEnabled() == (key == "Ctrl+X")
    assert undoes_in_one_step(corner)


@pytest.mark.parametrize(
    ("to", "expected", "food"),
    [
        ((1, 0), [".T^...", ".~....", "......", "......"], (1, 0)),
        ((5, 3), ["......", "......", "....T^", "....~."], (4, 2)),
    ],
)
@pytest.mark.first_case_in_ci
def test_dragging_moves_it_over_itself_and_not_off_the_map(corner, to, expected, food):
    corner.drag((0, 0), to)
    assert (corner.rows, food_at(corner, *food)) == (expected, (7, 90))
    assert undoes_in_one_step(corner)


def test_flips_follow_each_other_without_waiting(corner):
    corner.keys("X", "Y")
    assert (corner.rows[:2], food_at(corner, 1, 1)) == ([".~....", "^T...."], (7, 90))
    corner.keys("Ctrl+Z")
    assert corner.rows[:2] == ["^T....", ".~...."]
    assert undoes_in_one_step(corner)


def test_an_island_that_moves_leaves_sea(desk):
    desk.start(map={"rows": ["~~~~", "~T~~", "~~~~"]})
    desk.keys("S")
    desk.drag((1, 1), (2, 1))
    desk.drag((1, 1), (2, 1))
    assert desk.rows == ["~~~~", "~~T~", "~~~~"]


@pytest.mark.parametrize("ticks", [0, 2])
def test_another_tab_gets_terrains_by_name_and_those_it_lacks(desk, ticks):
    ice = {"Ice": {"symbol": "i"}}
    desk.start(file="a.toml", terrains=LAVA | ice, map={"rows": ["Li^"]})
    desk.page.view.setFocus()
    desk.keys("Ctrl+A", "Ctrl+C")
    desk.start(file="b.toml", terrains={"ice": {"symbol": "L"}}, map={"width": 9, "height": 9})
    desk.step(ticks)
    before = desk.rows
    desk.keys("Ctrl+V")
    desk.drag((1, 0))
    terrains = desk.frame.settings.terrains
    names = [list(terrains)[code] for code in desk.frame.land.terrain[0, :3]]
    assert (names, terrains["Lava"].blocks) == (["Lava", "ice", "mountain"], True)
    assert desk.rows[1:] == before[1:]
    desk.keys("Ctrl+Z")
    assert (desk.rows, "Lava" in desk.frame.settings.terrains) == (before, False)


def test_a_world_full_of_terrains_refuses_another(desk):
    desk.start(file="a.toml", terrains=LAVA, map={"rows": ["L."]})
    desk.page.view.setFocus()
    desk.keys("Ctrl+A", "Ctrl+C")
    many = {f"t{n}": {"symbol": chr(0x100 + n)} for n in range(59)}
    desk.start(file="b.toml", terrains=many, map={"rows": [".."]})
    desk.keys("Ctrl+V")
    desk.drag((0, 0))
    assert desk.answer() == tr("editor.too_many_terrains", limit=64)


def test_fields_keep_their_keys(corner):
    corner.keys("Ctrl+C")
    clip, field = corner.window.findChild(Toolbox).clip, corner.page.timeline.tick
    line = field if isinstance(field, QLineEdit) else field.findChild(QLineEdit)
    line.setFocus()
    text = line.text()
    corner.keys("Ctrl+A", "Ctrl+X", on=line)
    assert (line.text(), QApplication.clipboard().text()) == ("", text)
    corner.keys("Ctrl+V", on=line)
    assert (line.text(), corner.rows) == (text, DRAWN)
    assert corner.window.findChild(Toolbox).clip is clip


def test_a_read_only_text_keeps_its_copy_key(corner):
    corner.window.docks.reveal("console")
    text = corner.window.docks.panels["console"].findChild(QPlainTextEdit)
    text.setPlainText("printed")
    text.setFocus()
    corner.keys("Ctrl+A", "Ctrl+C", on=text)
    assert QApplication.clipboard().text() == "printed"
    assert corner.window.findChild(Toolbox).clip is None
