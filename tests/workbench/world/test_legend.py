"""The legend under a world says what each colour means."""

import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QListWidgetItem

from workbench.models.neonoe.creatures.dialogs import AddCreaturesDialog
from workbench.models.neonoe.drawing.colouring import shading
from workbench.models.neonoe.drawing.legend import _round_values
from workbench.shell.ui.widgets import LegendStrip


def key(desk, colouring):
    desk.page.colour_by(colouring)
    desk.settle()
    items = map(desk.page.legend.item, range(desk.page.legend.count()))
    return {
        i.text(): i.icon().pixmap(32).toImage().pixelColor(16, 16).name()
        for i in items
        if not i.icon().isNull()
    }


def painted(desk, colouring):
    colours, each = shading(desk.frame, colouring)
    return [colours[number] for number in each]


def test_an_ia_has_one_colour_whoever_manages_it(desk):
    one = {"ia": "RulesIA", "count": 1}
    desk.start(one, one | {"ia": "RandomIA"}, one | {"manager": "blue"})
    shown = key(desk, "ia")
    assert "ia" in desk.page.scenery.colourings() and shown["Simple rules"] != shown["Random"]
    assert painted(desk, "ia") == [shown["Simple rules"], shown["Random"], shown["Simple rules"]]


def test_a_value_is_read_from_its_colour(desk):
    desk.start({"ia": "RulesIA", "count": 1, "vision": 4})
    assert painted(desk, "vision") == [key(desk, "vision")["4"]]


@pytest.mark.parametrize(
    ("ends", "marks"),
    [
        ((1, 4), [1, 2, 3, 4]),
        ((0, 900), [0, 200, 400, 600, 800, 900]),
        ((-1, 1), [-1, 0, 1]),
        ((0, 0.5), [0, 0.1, 0.2, 0.3, 0.4, 0.5]),
        ((3, 3), [3]),
    ],
)
def test_a_scale_is_marked_with_round_values(ends, marks):
    assert _round_values(*ends) == pytest.approx(marks)


def test_a_taller_entry_brings_no_scroll_bar(desk):
    desk.qtbot.addWidget(strip := LegendStrip())
    strip.addItem("Plain")
    QListWidgetItem("Tall", strip).setSizeHint(QSize(40, 30))
    strip.show()
    strip.fit()
    desk.flush()
    assert not strip.verticalScrollBar().isVisible()


def test_adding_creatures_takes_no_more_than_a_small_screen(desk, monkeypatch):
    monkeypatch.setattr(QScreen, "availableSize", lambda _: QSize(1093, 614))
    desk.start()
    desk.switch_language("Français")
    desk.menu("add_creatures")
    assert desk.dialog(AddCreaturesDialog).height() <= 540
