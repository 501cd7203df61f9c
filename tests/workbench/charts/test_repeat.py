import csv
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PySide6.QtGui import QImage

from engine.experiments.batches import runner
from engine.neonoe.edits import commands
from tests.support import child_processes
from tests.workbench.desk import PATIENCE, rewind
from workbench.shell.ui.language import render, tr

HERD = {"ia": "RulesIA", "species": "herbivore", "count": 10, "power": 500}


@pytest.fixture
def charts(desk, monkeypatch):
    """A thread stands in for the processes, which take seconds to start."""
    monkeypatch.setattr(runner, "local_pool", lambda _: ThreadPoolExecutor(1))
    desk.start(HERD, map={"width": 9, "height": 9})
    desk.step(3)
    return desk.window.charts


def repeat(desk):
    charts = desk.window.charts
    desk.click(charts.repeat_button)
    desk.settle()
    desk.until(charts.repeats.back.isVisible, PATIENCE)
    return curves(charts)


def curves(charts):
    return {render(curve.label): curve for curve in charts.current_plot().curves}


def test_one_button_draws_twenty_runs_of_any_chart_over_time(desk, charts):
    assert len(repeat(desk)["Herbivore"].runs) == 20
    assert charts.repeats.status.text() == "20 runs, to tick 3"
    desk.pick(charts.dataset, "food")
    food = charts.chart.plot.curves[0]
    last = [run[-1] for run in food.runs.values()]
    assert len(set(last)) > 1 and food.y[-1] == pytest.approx(np.mean(last))
    assert food.deviation[-1] == pytest.approx(2.093 * np.std(last, ddof=1) / 20**0.5, rel=1e-3)
    for dataset, why in (("histogram", "not_over_time"), ("lineages", "stacked")):
        desk.pick(charts.dataset, dataset)
        assert charts.repeats.problem.text() == tr(f"repeat.{why}")
    desk.pick(charts.dataset, "food")
    desk.click(charts.repeats.back)
    assert not charts.repeats.isVisible()
    assert charts.chart.plot.curves[0].y.tolist() == food.runs[min(food.runs)].tolist()


def test_runs_whose_ia_cannot_load_are_reported_and_not_drawn(desk, charts):
    desk.lab.ia("Broken", "import os")
    desk.start({"ia": "Broken"}, file="broken.toml")
    desk.step()
    assert not repeat(desk)["Herbivore"].runs
    assert "Runs that failed: 20. The first: Broken cannot run" in charts.repeats.problem.text()


def test_a_repeat_goes_stale_with_an_edit_and_names_what_it_cannot_repeat(desk, charts):
    repeat(desk)
    desk.step()
    assert not charts.repeats.problem.isVisible()
    desk.document.edit("edit.remove", commands.Reconfigure([1], desk.lab.library.find("RulesIA")))
    desk.settle()
    assert charts.repeats.problem.text() == tr("repeat.stale")
    repeat(desk)
    edit = tr("mark.at", name=tr("mark.ia"), start=4)
    assert charts.repeats.problem.text() == tr("repeat.left_out", edits=edit)
    assert not charts.chart.plot.marks
    desk.document.reset()
    desk.until(lambda: tr("repeat.stale") in charts.repeats.problem.text())


def test_a_branch_is_repeated_beside_its_originals_repeat(desk, charts):
    repeat(desk)
    rewind(desk, 2)
    desk.menu("branch")
    desk.until(lambda: desk.document and desk.document.trunk)
    desk.document.edit("edit.remove", commands.RemoveCreatures([1, 2, 3, 4]))
    desk.settle()
    desk.step()
    both = repeat(desk)
    assert both["Herbivore"].y.tolist() == [10, 10, 6, 6]
    original = both["Herbivore (original)"]
    assert (original.y.tolist(), len(original.runs), original.dashed) == ([10] * 4, 20, True)


def test_the_repeated_chart_is_what_is_exported(desk, charts, tmp_path):
    seeds = list(repeat(desk)["Herbivore"].runs)
    desk.switch_language("Français")
    desk.menu("chart_csv")
    desk.choose_file(tmp_path / "a.csv")
    header, *rows = csv.reader(
        (tmp_path / "a.csv").read_text("utf-8-sig").splitlines(), delimiter=";"
    )
    assert header[:2] == ["Tour", "Herbivore (moyenne)"]
    assert header[4:] == [f"Herbivore (graine {seed})" for seed in seeds]
    assert rows == [[str(tick), *["10"] * 23] for tick in range(4)]
    desk.menu("chart_png")
    desk.choose_file(tmp_path / "a.png")
    assert QImage(tmp_path / "a.png").width() == 1800


def test_failing_runs_are_reported(desk, charts, monkeypatch):
    monkeypatch.setattr("engine.experiments.sweeps.repetition.start", lambda *_: 1 / 0)
    assert not repeat(desk)["Herbivore"].runs
    problem = charts.repeats.problem.text()
    assert "20" in problem and "division by zero" in problem


def test_its_processes_end_on_stop_and_with_the_tab(desk):
    desk.open(desk.lab.write("b.toml", 'model = "boids"'))
    bar = desk.window.charts.repeats
    for end in (lambda: desk.click(bar.stop), lambda: desk.keys("Ctrl+W")):
        desk.menu("repeat")
        desk.until(child_processes)
        assert bar.progress.isVisible()
        end()
        assert not bar.progress.isVisible()
        desk.until(lambda: not child_processes())


def test_minos_is_repeated_in_other_processes(desk):
    desk.open(desk.lab.write("m.toml", 'model = "minos"'))
    desk.step(2)
    assert [len(curve.runs) for curve in repeat(desk).values()] == [20, 20]
