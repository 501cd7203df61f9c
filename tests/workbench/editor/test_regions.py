import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest

from tests.workbench.desk import LEFT
from tests.workbench.network.test_window import host_here, join_here
from workbench.models.neonoe.editor.region_marks import PAPER
from workbench.shell.ui.language import tr

BLANK = {"rows": ["." * 12] * 10}
NORTH = {"North": {"from": [2, 2], "to": [5, 4]}}


@pytest.fixture(params=[0, 2], ids=["at the start", "in a run"])
def north(desk, request):
    desk.start(map=BLANK, regions=NORTH)
    desk.step(request.param)
    desk.keys("G")
    return desk


def bounds(desk):
    return {name: region.bounds for name, region in desk.frame.settings.regions.items()}


def name_box(desk):
    return desk.page.view.tool.regions.name_box


def enter(desk, name):
    assert name_box(desk).hasFocus()
    QTest.keyClicks(name_box(desk), name)
    QTest.keyClick(name_box(desk), Qt.Key.Key_Return)
    desk.settle()


def is_outlined(desk):
    edge = desk.page.view.viewportTransform().map(QPointF(4, 5)).toPoint()
    image = desk.page.view.viewport().grab().toImage()
    return QColor(PAPER) in [image.pixelColor(edge.x(), edge.y() + dy) for dy in (-1, 0, 1)]


def test_a_new_region_is_named_at_once_or_keeps_a_free_name(north):
    north.drag((9, 8), (7, 6))
    enter(north, "Big lake")
    for row in (0, 8):
        north.drag((0, row), (1, row + 1))
        enter(north, "")
    assert list(bounds(north)) == ["North", "Big lake", "Region 1", "Region 2"]
    assert bounds(north)["Big lake"] == (7, 6, 10, 9)


def test_undo_right_after_drawing_takes_the_region_away(north):
    north.drag((7, 6), (9, 8))
    north.keys("Ctrl+Z", on=name_box(north))
    assert (list(bounds(north)), name_box(north).isVisible()) == (["North"], False)


def test_it_is_renamed_later_but_not_like_another(north):
    QTest.mouseDClick(north.page.view.viewport(), LEFT, pos=north.spot((4, 3)))
    enter(north, "<b>Up")
    north.drag((7, 6), (9, 8))
    enter(north, "<B>UP")
    assert north.answer() == tr("error.same_region", name="<b>up")
    north.keys("F2")
    QTest.keyClicks(name_box(north), "dropped")
    north.keys("Esc", on=name_box(north))
    assert list(bounds(north)) == ["<b>Up", "Region 1"]


def test_it_moves_resizes_and_goes_in_one_step_each(north):
    north.drag((4, 3))
    north.drag((4, 3), (11, 4))
    assert bounds(north) == {"North": (8, 3, 12, 6)}
    north.drag((7.5, 5.5), (5.5, 7.5))  # its bottom left corner
    assert bounds(north) == {"North": (6, 3, 12, 8)}
    north.drag((8.5, 2.5), (8.5, 9))  # its top, past its bottom
    assert bounds(north) == {"North": (6, 7, 12, 8)}
    north.keys("Del")
    assert bounds(north) == {}
    north.keys(*["Ctrl+Z"] * 4)
    assert (bounds(north), north.document.modified) == ({"North": (2, 2, 6, 5)}, False)


def test_one_is_drawn_inside_another_and_the_list_chooses(north):
    north.drag((3, 3), (4, 4))
    enter(north, "Inner")
    north.click_row(north.window.docks.panels["editor"].pages["region"].list, 0)
    north.keys("Del")
    assert bounds(north) == {"Inner": (3, 3, 5, 5)}


def test_one_in_use_stays(desk):
    desk.start({"ia": "RandomIA", "region": "north"}, map=BLANK, regions=NORTH)
    desk.keys("G")
    desk.drag((4, 3))
    desk.keys("Del")
    assert desk.answer() == tr("error.region_in_use", name="North")


def test_the_limit_is_stated(desk):
    desk.start(map=BLANK, regions={f"r{n}": {"from": [0, 0], "to": [0, 0]} for n in range(64)})
    desk.keys("G")
    desk.drag((7, 6), (9, 8))
    assert (desk.answer(), len(bounds(desk))) == (tr("region.too_many", limit=64), 64)


def test_outlines_show_unless_hidden_and_to_visitors(desk):
    desk.start(map=BLANK, regions=NORTH)
    assert is_outlined(desk)
    desk.menu("show_regions")
    assert not is_outlined(desk)
    assert join_here(desk, host_here(desk)["watch"]) is None
    desk.until(lambda: desk.document and not desk.document.own)
    desk.menu("show_regions")
    assert is_outlined(desk)
