"""Scheduling events with the mouse, and reading them on the charts."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from engine.core.settings.assigning import assigned
from tests.engine.worlds import lively
from tests.workbench.desk import cells_of, rewind
from workbench.models.neonoe.events.ready_made import READY_MADE
from workbench.panels.events.dialog import EventDialog
from workbench.shell.ui.language import render, tr

ISLANDS = {
    "map": {"rows": ["...www..w."] * 5},
    "terrains": {"water": {"symbol": "w", "blocks": True}},
    "regions": {"West": {"from": [0, 0], "to": [2, 4]}, "East": {"from": [6, 0], "to": [7, 4]}},
}
HERD = {"ia": "RandomIA", "count": 20, "movement": 0, "region": "West"}


def panel_of(desk):
    desk.menu("events")
    return desk.window.docks.panels["events"]


def begin(desk, name, tick):
    panel = panel_of(desk)
    panel.menu.aboutToShow.emit()
    next(a for a in panel.menu.actions() if a.text() == tr(f"ready_made.{name}")).trigger()
    dialog = desk.dialog(EventDialog)
    desk.type(dialog.timing.editors[1], tick)
    return dialog


def effect(dialog, key):
    return next(each for each in dialog.effects.values() if each.key == key)


@pytest.mark.parametrize("name", READY_MADE)
@pytest.mark.first_case_in_ci
def test_each_ready_made_event_happens_and_is_undone(desk, name):
    desk.start(HERD, rules={"growth_rate": 1}, **ISLANDS)
    first = desk.frame.settings
    desk.step(2)
    plain = desk.digest()
    desk.keys("Ctrl+R")
    assert desk.confirm(begin(desk, name, 1)) is None
    desk.step(2)
    assert desk.digest() != plain and not desk.page.banner.isVisible()
    assert [mark.label for mark in desk.page.timeline.strip.marks] == [
        tr(f"ready_made.{name}.name")
    ]
    desk.keys("Ctrl+R")
    desk.settle()
    desk.keys("Ctrl+Z")
    assert desk.frame.settings == first


def test_a_bridge_and_a_drought_show_on_the_chart_by_region(desk):
    desk.start(HERD, HERD | {"region": "East", "count": 3}, rules={"combat_blur": 1000}, **ISLANDS)
    desk.step()
    assert desk.confirm(begin(desk, "land_bridge", 3)) is None
    drought = begin(desk, "drought", 2)
    desk.type(drought.timing.editors[3], 2)
    assert desk.confirm(drought) is None
    desk.step(4)
    assert desk.rows[:3] == ["........w.", "........w.", "...www..w."]
    charts = desk.window.charts
    desk.pick(charts.dataset, "regions")
    plot = charts.chart.plot
    assert [(curve.label, curve.y[-1]) for curve in plot.curves] == [("West", 20), ("East", 3)]
    assert [mark[:3] for mark in plot.marks] == [(2, 4, "Drought"), (3, 3, "Land bridge")]
    assert not charts.grab().isNull() and not charts.chart.picture("").isNull()
    rewind(desk, 0)
    desk.keys("Ctrl+R")
    desk.settle()
    assert desk.document.modified and "w" in desk.rows[0][3]
    assert cells_of(panel_of(desk).events) == [
        ["Drought\nTicks 2 to 4"],
        ["Land bridge\nAt tick 3"],
    ]


def test_an_event_is_changed_refused_and_removed(desk):
    desk.start(HERD, events=[{"tick": 4, "set": {"rules": {"max_age": 7}}}], **ISLANDS)
    panel = panel_of(desk)
    desk.click_row(panel.events, 0)
    desk.click(panel.change)
    dialog = desk.dialog(EventDialog)
    (change,) = effect(dialog, "set").changes
    assert change.form.value("max_age") == 7
    desk.type(change.setting, "no such thing")
    assert desk.confirm(dialog) == tr("events.choose_setting")
    change.setting.choose("rules.max_power")
    desk.flush()
    desk.type(change.form.editors[0], 900)
    for check in (2, 4):
        dialog.timing.editors[check].write(True)
    desk.type(dialog.timing.editors[5], 10)
    assert desk.confirm(dialog) == tr("error.event_overlaps", length=200, every=10)
    desk.type(dialog.timing.editors[3], 5)
    assert desk.confirm(dialog) is None
    (event,) = desk.frame.settings.events
    assert (event.until, event.every, event.set) == (9, 10, {"rules.max_power": 900})
    desk.click(panel.remove)
    assert desk.frame.settings.events == []


def test_the_search_takes_words_in_any_order_without_accents(desk):
    desk.start(HERD, **ISLANDS)
    desk.switch_language("Français")
    search = effect(begin(desk, "drought", 5), "set").changes[0].setting
    desk.type(search, "defense FORET")
    assert search.matches.rowCount() == 1
    popup = search.completer().popup()
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Return):
        QTest.keyClick(popup, key)
    assert search.named == "terrains.forest.defence_bonus"


@pytest.mark.parametrize("model", ["neonoe", "boids"])
def test_an_edit_made_by_hand_is_marked_and_kept_over_a_reset(desk, model):
    plane = model == "boids"
    document = desk.open(desk.lab.write("b.toml", 'model = "boids"') if plane else lively(desk.lab))
    desk.step(2)
    if plane:
        document.revise("edit.settings", lambda s: assigned(s, {"attack_ratio": 1.5})[0])
    else:
        document.selection.set([1, 2])
        desk.keys("Del")
    desk.step(2)
    digest, (mark,) = desk.digest(), desk.window.charts.chart.plot.marks
    assert mark.start == 2 and render(mark.label).endswith("→ 1.5" if plane else "removed")
    panel = panel_of(desk)
    desk.click(panel.keep)
    desk.settle()
    assert not panel.keep.isVisible()
    desk.keys("Ctrl+R")
    desk.settle()  # nothing would be lost, so nothing is asked
    desk.step(4)
    assert desk.digest() == digest


def test_charts_of_health_and_of_deaths(desk):
    disease = {"duration": 2, "lethality": 100, "transmission": 0}
    desk.start(
        HERD,
        HERD | {"count": 4, "health": "infected"},
        disease=disease,
        rules={"combat_blur": 1000},
        **ISLANDS,
    )
    desk.step(3)
    charts = desk.window.charts
    for dataset, label, values in (
        ("health", "Ill", [4, 4, 0, 0]),
        ("causes", "Died of disease", [0, 0, 4, 4]),
    ):
        desk.pick(charts.dataset, dataset)
        assert {render(c.label): c.y.tolist() for c in charts.chart.plot.curves}[label] == values


def test_undo_outlasts_a_jump_ahead_and_brings_back_the_timeline_that_an_edit_cut(desk):
    document = desk.open(lively(desk.lab))
    desk.step(2)
    document.selection.set([1])
    desk.keys("Del")
    rewind(desk, 6)
    assert document.update.undo == "edit.delete_creatures"
    end = desk.digest()
    rewind(desk, 1)
    document.revise("edit.settings", lambda s: assigned(s, {"rules.max_age": 3})[0])
    desk.settle()
    assert document.update.horizon == 1
    desk.keys("Ctrl+Z")
    desk.settle()
    assert document.update.horizon == 6
    desk.step(5)
    assert desk.digest() == end
