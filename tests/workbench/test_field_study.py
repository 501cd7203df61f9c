"""The Field study panel, its chart, and the tags on the map."""

import numpy as np
import pytest
from PySide6.QtGui import QColor, QImage

from engine.core.run.history import MEAN
from engine.experiments.batches.runner import Workers
from engine.experiments.sweeps.repetition import Repetition
from engine.labs.folders import shipped_labs
from engine.neonoe.edits.commands import MakeCatch
from engine.neonoe.scenario.settings import Catch
from engine.neonoe.views.field_study import ESTIMATE
from tests.support import advance
from tests.workbench.desk import cells_of
from workbench.models.neonoe.field_study.panel import SELECTED_AREA
from workbench.panels.events.dialog import EventDialog
from workbench.shell.ui.language import tr

HERD = {"ia": "RulesIA", "count": 60, "power": 900}


def opened(desk, **keys):
    desk.start(HERD, **keys)
    panel = desk.window.docks.panels["field_study"]
    assert not panel.isVisible()
    desk.step()
    desk.menu("field_study")
    return panel


def press(desk, panel, button, count):
    desk.type(panel.count, count)
    desk.click(button)
    desk.settle()


def test_a_pupil_marks_counts_and_asks_for_the_truth(desk):
    panel = opened(desk)
    press(desk, panel, panel.mark, 20)
    press(desk, panel, panel.recapture, 60)
    assert cells_of(panel.table)[1][:6] == ["2", "1", "20", "60", "20", "60"]
    assert panel.table.isColumnHidden(7)
    desk.click(panel.truth, panel.truth.rect().adjusted(8, 8, 0, 0).topLeft())
    assert not panel.table.isColumnHidden(7) and cells_of(panel.table)[1][7] == "60"
    charts = desk.window.charts
    desk.pick(charts.dataset, "estimates")
    assert [curve.y.tolist() for curve in charts.chart.plot.curves] == [[60], [60]]
    desk.pick(charts.subject, "time")
    assert [curve.y[-1] for curve in charts.chart.plot.curves] == [60, 60, 20]
    desk.click(panel.clear)
    assert not desk.frame.creatures["marked"].any() and not panel.clear.isEnabled()
    desk.keys("Ctrl+Z", "Ctrl+Z")
    assert desk.frame.creatures["marked"].sum() == 20 and len(cells_of(panel.table)) == 1


def test_a_catch_in_the_selected_area_and_one_with_no_recapture(desk):
    panel = opened(desk, regions={"East": {"from": [5, 0], "to": [8, 8]}})
    desk.pick(panel.place, SELECTED_AREA)
    desk.click(panel.mark)
    assert desk.answer() == tr("study.no_area")
    desk.menu("tool_area")
    desk.drag((0, 0), (3, 8))
    press(desk, panel, panel.mark, 60)
    rows = desk.frame.creatures
    assert np.array_equal(rows["marked"], rows["x"] <= 3)
    desk.pick(panel.place, "East")
    press(desk, panel, panel.recapture, 10)
    *_, recaptured, estimate, interval, _ = cells_of(panel.table)[1]
    assert (recaptured, estimate) == ("0", "?") and interval.endswith("or more")
    desk.pick(desk.window.charts.dataset, "estimates")
    assert desk.window.charts.chart.note.text() == tr("study.left_out")


@pytest.mark.parametrize("side", [9, 400])
def test_tags_show_at_any_zoom_and_in_the_inspector(desk, side):
    def tag_pixels():
        image = desk.page.view.viewport().grab().toImage()
        image.convertTo(QImage.Format.Format_RGB32)
        return (np.frombuffer(image.constBits(), np.uint32) == QColor("#ffe32e").rgb()).sum()

    panel = opened(desk, map={"width": side, "height": side})
    assert tag_pixels() == 0
    press(desk, panel, panel.mark, 60)
    assert tag_pixels() >= 60
    desk.window.docks.reveal("inspector")
    desk.document.selection.set([1])
    desk.until(lambda: desk.window.inspector.title.text().endswith("marked"))


def test_a_catch_is_kept_as_an_event_and_changed(desk):
    panel = opened(desk)
    press(desk, panel, panel.mark, 20)
    desk.menu("events")
    events = desk.window.docks.panels["events"]
    desk.click(events.keep)
    desk.settle()
    desk.click_row(events.events, 0)
    desk.click(events.change)
    dialog = desk.dialog(EventDialog)
    (effect,) = (effect for box, effect in dialog.effects.items() if box.isChecked())
    desk.pick(effect.species, None)
    assert desk.confirm(dialog) is None
    (event,) = desk.frame.settings.events
    assert (event.name, event.tick, event.catch) == ("Marking", 1, Catch(count=20, mark=True))


def test_repeat_makes_the_same_catches_on_other_seeds(lab):
    run = advance(lab.start(HERD), 1)
    for catch in (Catch(count=30, mark=True), Catch(count=30)):
        run.edit(MakeCatch(catch))
    repetition = Repetition(run, lab.library, count=4)
    series = [replicate.worlds[0] for _, replicate in repetition.play(Workers())]
    estimates = {each.values[-1, MEAN, each.names.index(ESTIMATE)] for each in series}
    assert not repetition.left_out and len(estimates) > 1
    assert run.simulation.frame(0).study.catches[-1].estimate in estimates


def test_the_lab_opens_on_a_chart_that_keeps_the_truth_back(desk):
    desk.open(shipped_labs()["recapture"])
    desk.until(lambda: desk.window.lab.notebook)
    assert desk.window.charts.dataset.value == "births_deaths"
