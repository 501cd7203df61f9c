"""Keys go to the control that has the focus, and the focus goes everywhere."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QLabel, QPushButton, QRadioButton, QTabBar

from engine.labs.folders import shipped_labs
from tests.workbench.desk import PATIENCE
from workbench.models.neonoe.editor.toolbox import Toolbox
from workbench.shell.ui.widgets import tab_stops


def press(desk, *sequences):
    for sequence in sequences:
        desk.keys(sequence, on=QApplication.focusWidget())
        desk.flush()


def reach(desk, control, key="Tab"):
    for _ in range(60):
        if control.hasFocus():
            return
        press(desk, key)
    raise AssertionError(f"{key} never reaches {control}")


@pytest.mark.parametrize("floating", [False, True])
@pytest.mark.parametrize("kind", [QPushButton, QCheckBox, QRadioButton])
@pytest.mark.first_case_in_ci
def test_space_presses_the_focused_button_and_plays_nothing(desk, kind, floating):
    desk.start({"ia": "RandomIA"})
    desk.window.docks["charts"].setFloating(floating)
    desk.window.charts.layout().addWidget(control := kind("x"))
    clicks = []
    control.clicked.connect(lambda: clicks.append(1))
    desk.flush()
    desk.focus(control)
    control.setFocus()
    press(desk, "Space")
    assert len(clicks) == 1 and not desk.document.playback.playing


def test_a_letter_only_picks_a_tool_on_the_map_and_never_in_a_lab(desk):
    toolbox = desk.window.findChild(Toolbox)
    desk.start({"ia": "RandomIA"})
    desk.window.charts.chart.legend.setFocus()
    press(desk, "E")
    assert toolbox.tool == "select"
    desk.page.view.setFocus()
    press(desk, "E")
    assert toolbox.tool == "eraser"
    press(desk, "V")
    desk.open(shipped_labs()["selection"])
    desk.flush()
    desk.page.view.setFocus()
    press(desk, "E")
    assert toolbox.tool == "select" and desk.window.lab.on_top


def test_words_typed_outside_a_labs_box_do_not_move_the_world(desk):
    desk.open(shipped_labs()["selection"])
    desk.flush()
    (text := next(tab_stops(desk.window.lab.page))).setFocus(Qt.FocusReason.TabFocusReason)
    assert isinstance(text, QLabel) and text.autoFillBackground()
    for key in ("Space", "."):
        press(desk, key)
    assert not desk.document.playback.playing and desk.frame.tick == 0


def test_f9_goes_round_the_panels_the_map_and_the_timeline(desk):
    desk.open(shipped_labs()["selection"])
    desk.flush()
    window, page = desk.window, desk.page
    (writing := window.lab.page.prediction).setFocus()
    visited = []
    for _ in range(5):
        press(desk, "F9")
        visited.append(QApplication.focusWidget())
    assert visited[:2] == [page.view, page.timeline.tick]
    assert window.charts.isAncestorOf(visited[2])
    assert isinstance(visited[3], QTabBar) and visited[4] is writing
    press(desk, "Shift+F9")
    assert visited[3].hasFocus()


def test_a_step_of_a_lab_is_done_with_no_mouse(desk):
    desk.open(shipped_labs()["moths"])
    desk.flush()
    lab, timeline = desk.window.lab, desk.page.timeline
    QTest.keyClicks(QApplication.focusWidget(), "fewer of them")
    reach(desk, lab.page.commit)
    press(desk, "Space")
    reach(desk, lab.page.perform)
    assert not desk.document.playback.playing
    reach(desk, timeline.tick, "F9")
    desk.type(timeline.tick, 5)
    QTest.keyClick(timeline.tick, Qt.Key.Key_Return)
    desk.until(lambda: desk.frame.tick == 5, PATIENCE)
    assert desk.page.view.hasFocus()
    reach(desk, timeline.tick)
    reach(desk, lab.page.perform, "F9")
    reach(desk, lab.next)
    press(desk, "Space")
    assert lab.notebook.work.step == 1
