import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest

from engine.neonoe.edits.commands import SetMap
from engine.neonoe.scenario.geography import Map
from tests.workbench.desk import LEFT


def zoom_in(desk):
    for _ in range(3):
        desk.menu("zoom_in")
    return desk.page.minimap


@pytest.mark.parametrize("model", ["neonoe", "minos", "boids"])
@pytest.mark.first_case_in_ci
def test_it_shows_while_zoomed_in_and_pans_on_click_and_drag(desk, lab, model):
    desk.open(lab.write("world.toml", f'model = "{model}"'))
    assert not desk.page.minimap.isVisible()
    minimap, area, before = zoom_in(desk), desk.page.scenery.area, desk.digest()

    def centre():
        return minimap.seen.center().x() / area.width(), minimap.seen.center().y() / area.height()

    width, height = minimap.width(), minimap.height()
    assert minimap.isVisible() and desk.page.view.rect().contains(minimap.geometry())
    QTest.mousePress(minimap, LEFT, pos=QPoint(width // 4, height // 4))
    assert centre() == pytest.approx((0.25, 0.25), abs=0.02)
    QTest.mouseMove(minimap, end := QPoint(width * 3 // 4, height // 2))
    QTest.mouseRelease(minimap, LEFT, pos=end)
    assert centre() == pytest.approx((0.75, 0.5), abs=0.02)
    assert desk.digest() == before and not desk.document.selection.ids
    desk.menu("zoom_fit")
    assert not minimap.isVisible()


def test_it_catches_up_with_an_edit(desk):
    desk.start(map={"rows": ["." * 40] * 40})
    minimap = zoom_in(desk)
    desk.document.edit("edit.map", SetMap(Map(rows=["^" * 40] * 40)))
    mountain = QColor(desk.frame.settings.terrains["mountain"].colour)
    desk.until(lambda: minimap.grab().toImage().pixelColor(minimap.rect().center()) == mountain)
