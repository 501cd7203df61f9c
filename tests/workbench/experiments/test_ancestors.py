"""Laboratory > Against its ancestors."""

import csv
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from engine.core.run.run import Run
from engine.experiments.batches import runner
from tests.engine.worlds import GRAZER
from tests.workbench.desk import cells_of
from workbench.models.neonoe.contests.ancestors import AncestorsDialog


@pytest.fixture
def dialog(desk, monkeypatch):
    """Creatures that never eat have given way to grazers."""
    monkeypatch.setattr(runner, "local_pool", lambda _: ThreadPoolExecutor(1))
    desk.lab.write("ia_plugins/Grazer.toml", GRAZER)
    desk.lab.write("ia_plugins/Stone.toml", 'kind = "rules"')
    events = [
        {"tick": 1, "remove": {"percent": 100}},
        {"tick": 1, "add": {"manager": "red", "ia": "Grazer", "count": 6}},
    ]
    meadow = {"rows": ["." * 9] * 9, "initial_vegetation": 50}
    desk.start({"ia": "Stone", "count": 6}, map=meadow, events=events)
    desk.step(2)
    desk.menu("ancestors")
    found = desk.dialog(AncestorsDialog)
    found.length.set_value(3)
    return found


def test_it_draws_the_scores_says_what_they_mean_and_opens_a_match(desk, dialog, tmp_path):
    digest = desk.digest()
    desk.click(dialog.start)
    desk.until(lambda: not dialog.running)
    assert (dialog.problem.text(), dialog.progress.text()) == ("", "20 / 20")
    plot = dialog.chart.plot
    assert plot.x.tolist() == [0, 1, 2] and plot.curves[0].y[0] == 100
    assert plot.curves[0].low[0] > 50 > plot.curves[0].low[1]
    assert dialog.findings.text().startswith("Today’s creatures beat their ancestors of tick 0.")
    assert cells_of(dialog.table)[0] == ["0", "10", "0", "0", "Better"]
    assert desk.digest() == digest
    dialog.exports.actions()[1].trigger()
    desk.choose_file(tmp_path / "a.csv")
    rows = list(csv.reader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines()))
    assert rows[1] == ["0", "100", "69.2", "100", "10", "0", "0", "Better"]
    desk.click_row(dialog.table, 0)
    desk.keys("Return", on=dialog.table)
    desk.until(lambda: len(desk.window.workspace.documents) == 2 and desk.document)
    assert desk.document.name.startswith("Today – Ancestors of tick 0")
    assert not dialog.running


def test_it_can_be_stopped_while_it_fetches_the_ancestors(desk, dialog, monkeypatch):
    may_go, seek = threading.Event(), Run.seek
    monkeypatch.setattr(Run, "seek", lambda *given: may_go.wait(30) and seek(*given))
    desk.click(dialog.start)
    desk.until(lambda: "Fetching" in dialog.findings.text())
    desk.click(dialog.cancel)
    may_go.set()
    desk.until(lambda: not dialog.running)
    assert cells_of(dialog.table) == [] and dialog.start.isEnabled()
