import csv

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from engine.core.run.history import CAPACITY
from workbench.panels.charts.curve_items import thinned
from workbench.shell.plot import Curve, histogram
from workbench.shell.ui.language import render

HERD = {"ia": "RandomIA", "species": "herbivore", "count": 3, "power": 500, "vision": 2}
PACK = {"ia": "BasicIA", "species": "carnivore", "count": 1, "manager": "=blue", "vision": 4}
IDLE = "from engine.skeleton import *\nclass Idle(BestioleIA):\n def computeAction(self, w): pass"


@pytest.fixture
def charts(desk):
    """Two herbivores of red's starve at ticks 2 and 4. An omnivore of blue's lives on."""
    desk.lab.ia("Idle", IDLE)
    bodies = {"ia": "Idle", "vision": 1, "movement": 1}
    desk.start(
        bodies | {"power": 6},
        bodies | {"power": 12, "vision": 1},
        bodies | {"species": "omnivore", "power": 500, "vision": 3, "manager": "=blue"},
        rules={"upkeep_rate": 1},
    )
    desk.step(4)
    return desk.window.charts


def curves(charts):
    return {render(curve.label): curve.y.tolist() for curve in charts.chart.shown.curves}


def test_each_chart_shows_the_run(desk, charts):
    assert curves(charts) == {
        "Herbivore": [2, 2, 1, 1, 0],
        "Carnivore": [0] * 5,
        "Omnivore": [1] * 5,
    }
    desk.pick(charts.dataset, "managers")
    assert curves(charts) == {"red": [2, 2, 1, 1, 0], "=blue": [1] * 5}
    desk.pick(charts.dataset, "births_deaths")
    assert curves(charts)["Starved"] == [0, 0, 1, 0, 1]
    assert curves(charts)["Killed"] == curves(charts)["Births"] == [0] * 5
    desk.pick(charts.dataset, "food")
    assert curves(charts)["Corpses"] == [0, 0, 60, 60, 120]
    desk.pick(charts.dataset, "evolution")
    desk.pick(charts.subject, "power")
    herbivores = charts.chart.plot.curves[0]
    assert (herbivores.y[:4].tolist(), herbivores.deviation[:4].tolist()) == (
        [9, 6, 6, 3],
        [3, 3, 0, 0],
    )
    desk.pick(charts.dataset, "histogram")
    desk.pick(charts.subject, "vision")
    assert (charts.chart.plot.x.tolist(), curves(charts)["Omnivore"]) == ([3], [1])
    desk.pick(charts.dataset, "phase")
    desk.pick(charts.subject, "herbivore.omnivore")
    assert (charts.chart.plot.x.tolist(), curves(charts)) == (
        [2, 2, 1, 1, 0],
        {"Omnivore": [1] * 5},
    )


@pytest.mark.parametrize("groups", [(), (HERD, PACK)], ids=["empty", "peopled"])
def test_every_chart_of_every_subject_paints(desk, groups):
    desk.start(*groups)
    desk.step(2)
    charts, subjects = desk.window.charts, set()
    for dataset in range(charts.dataset.count()):
        charts.dataset.setCurrentIndex(dataset)
        for subject in range(max(1, charts.subject.count())):
            charts.subject.setCurrentIndex(subject)
            subjects.add(charts.subject.currentText())
            assert not charts.grab().isNull()
    assert any(text.endswith("All-rounder") for text in subjects) == bool(groups)


def test_legend_hover_and_zoom(desk, charts):
    chart = charts.chart
    desk.click_row(chart.legend, 1)
    assert list(curves(charts)) == ["Herbivore", "Omnivore"]
    over_tick_2 = chart.canvas.mapFromScene(chart.box.mapViewToScene(QPointF(2, 1)))
    for nudge in (1, 0):
        QTest.mouseMove(chart.canvas.viewport(), over_tick_2 + QPoint(nudge, 0), 20)
    desk.until(lambda: chart.readout.text() == "Tick: 2\nHerbivore: 1\nOmnivore: 1")
    whole = chart.box.viewRect().width()
    desk.wheel(chart.canvas.viewport(), over_tick_2, 3)
    desk.step()
    assert chart.box.viewRect().width() < whole * 0.8
    desk.menu("chart_fit")
    assert chart.box.viewRect().width() == pytest.approx(whole)
    desk.click_row(chart.legend, 1)
    assert len(curves(charts)) == 3


def test_exports(desk, charts, tmp_path):
    desk.pick(charts.dataset, "managers")
    desk.menu("chart_csv")
    desk.choose_file(tmp_path / "managers.csv")
    with (tmp_path / "managers.csv").open(encoding="utf-8-sig") as file:
        assert list(csv.reader(file))[:2] == [["Tick", "red", "'=blue"], ["0", "2", "1"]]
    desk.menu("chart_png")
    desk.choose_file(tmp_path / "chart.png")
    image = QImage(tmp_path / "chart.png")
    assert image.size().toTuple() == (1800, 1080)
    curve, legend = ((200, y) for y in range(900)), ((x, 1055) for x in range(400))
    for part in (curve, legend):
        assert "#0072b2" in {image.pixelColor(*point).name() for point in part}
    desk.pick(charts.dataset, "evolution")
    desk.pick(charts.subject, "age")
    desk.switch_language("Français")
    desk.pick(charts.dataset, "histogram")
    desk.pick(charts.subject, "power")
    desk.menu("chart_csv")
    desk.choose_file(tmp_path / "é.csv")
    lines = (tmp_path / "é.csv").read_text("utf-8-sig").splitlines()
    assert lines == ["Force;Omnivore", "485;1"]


def test_a_thinned_curve_keeps_its_spikes():
    y = np.full(CAPACITY, 10.0)
    y[1234], y[3001] = 900, 0
    x, _, low, high = thinned(np.arange(CAPACITY), Curve("", "", y), 0, CAPACITY, 300)
    assert len(x) <= 300
    assert (high.max(), low.min()) == (900, 0)


def test_histogram_of_whole_numbers_has_a_bar_for_each():
    plot = histogram("", "", [("a", "", np.array([1.0, 1, 4, np.nan])), ("b", "", np.array([2.0]))])
    assert plot.x.tolist() == [1, 2, 3, 4]
    assert [curve.y.tolist() for curve in plot.curves] == [[2, 0, 0, 1], [0, 1, 0, 0]]


def test_axis_titles_stay_centred_from_one_chart_to_the_next(desk, charts):
    for dataset in ("evolution", "histogram", "evolution"):
        desk.pick(charts.dataset, dataset)
        desk.pick(charts.subject, "movement")
        desk.flush()
        for side, along in (("bottom", QPointF.x), ("left", QPointF.y)):
            axis = charts.chart.canvas.getAxis(side)
            title = axis.label.mapRectToParent(axis.label.boundingRect())
            assert along(title.center()) == pytest.approx(along(axis.rect().center()), abs=1.5)


def test_the_chosen_variable_outlasts_a_world_that_lacks_it(desk, charts):
    desk.start({"ia": "BasicIA", "count": 3}, file="other.toml")
    desk.pick(charts.dataset, "evolution")
    chosen = "BasicIA." + next(iter(desk.frame.ias[0].variables))
    desk.pick(charts.subject, chosen)
    desk.window.workspace.tabs.setCurrentIndex(0)
    desk.until(lambda: charts.subject.value != chosen and charts.subject.currentIndex() == 0)
    desk.window.workspace.tabs.setCurrentIndex(1)
    desk.until(lambda: charts.subject.value == chosen)


def test_an_export_of_evolution_names_the_trait(desk, charts, tmp_path):
    desk.pick(charts.dataset, "evolution")
    desk.pick(charts.subject, "vision")
    desk.menu("chart_csv")
    assert desk.dialog(QFileDialog).selectedFiles()[0].endswith(" - Vision.csv")
    desk.choose_file(tmp_path / "vision.csv")
    header = (tmp_path / "vision.csv").read_text("utf-8-sig").split(",")[:3]
    assert header == ["Tick", "Vision: Herbivore", "Vision: Herbivore (deviation)"]


def test_a_lab_chooses_a_chart_and_lays_a_curve_over_it(desk, charts):
    desk.window.docks["charts"].hide()
    charts.overlays.append(lambda p: p._replace(curves=[*p.curves, Curve("2t", "red", 2 * p.x)]))
    charts.choose("evolution", "movement")
    assert charts.isVisible()
    assert render(charts.current_plot().y_label) == "Movement"
    assert curves(charts)["2t"] == [0, 2, 4, 6, 8]
