import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from engine.core.folders import examples
from engine.core.run.run import Run
from engine.experiments.batches import runner
from tests.engine.worlds import lively
from tests.support import advance, child_processes, neonoe
from tests.workbench.desk import LEFT, cells_of, rewind, sweep
from workbench.models.neonoe.contests.tournament import TournamentDialog
from workbench.panels.experiments.sweep import SweepDialog
from workbench.shell.ui.colours import WARM_RAMP
from workbench.shell.ui.language import language, render, tr

TYPO = """
    from engine.skeleton import BestioleIA

    class Typo(BestioleIA):
        def computeAction(self, world):
            world.bestFod()
"""


def tournament_of_two(desk, ticks):
    duel = examples()["duel"].read_text("utf-8").replace("limit = 1000", f"limit = {ticks}")
    desk.open(desk.lab.write("duel.toml", duel))
    desk.menu("tournament")
    dialog = desk.dialog(TournamentDialog)
    names = [dialog.entrants.item(row).text() for row in range(dialog.entrants.count())]
    for row in [row for row, name in enumerate(names) if name != "Small brain"][:2]:
        dialog.entrants.item(row).setCheckState(Qt.CheckState.Checked)
    return dialog


def finish(desk, dialog):
    desk.until(lambda: not dialog.running, 180_000)
    return dialog.problem.text()


def test_a_sweep_plots_means_or_a_heat_map(desk, tmp_path):
    desk.open(desk.lab.write("m.toml", 'model = "minos"'))
    dialog = sweep(desk, tmp_path / "one.csv", ("Minos at the start", "30, 10"))
    assert (finish(desk, dialog), dialog.progress.text()) == ("", "4 / 4")
    plot = dialog.chart.plot
    assert (plot.x.tolist(), plot.curves[0].y.tolist(), plot.curves[0].deviation.tolist()) == (
        [10, 30],
        [10, 30],
        [0, 0],
    )
    assert not dialog.grab().isNull()
    dialog.close()
    dialog = sweep(
        desk,
        tmp_path / "two.csv",
        ("Minos at the start", "10..20:10"),
        ("Food: per Mino", "1,2,3"),
        ticks=1,
    )
    finish(desk, dialog)
    desk.pick(dialog.measure, "food")
    assert cells_of(dialog.heat_map) == [["10", "20"], ["20", "40"], ["30", "60"]]


def test_a_sweep_is_stopped_and_a_bad_value_explained(desk):
    desk.open(desk.lab.write("b.toml", 'model = "boids"'))
    dialog = sweep(desk, None, ("A: mass", "0"), ticks=10**8)
    assert "A: mass: expected a number" in finish(desk, dialog)
    desk.type(dialog.axes[0].values, "5")
    desk.click(dialog.start)
    desk.until(lambda: dialog.progress.maximum() == 2)
    desk.click(dialog.cancel)
    assert (finish(desk, dialog), dialog.progress.text()) == ("", "0 / 2")


def test_closing_a_running_sweep_or_quitting_asks_first(desk, tmp_path):
    desk.open(desk.lab.write("b.toml", 'model = "boids"'))
    dialog = sweep(desk, tmp_path / "x.csv", ("A: mass", "5"), ticks=10**8)
    dialog.close()
    assert desk.answer("button.cancel") == tr("ask.close_experiment")
    assert dialog.running and dialog.isVisible()
    dialog.close()
    desk.answer("button.stop_and_close")
    assert not desk.shown(SweepDialog)
    dialog = sweep(desk, tmp_path / "y.csv", ("A: mass", "5"), ticks=10**8)
    desk.window.close()
    assert desk.answer("button.cancel") == tr("ask.quit_experiment")
    assert dialog.running and desk.window.isVisible()
    desk.window.close()
    desk.answer("button.stop_and_quit")
    desk.until(lambda: not desk.window.isVisible())
    assert not desk.shown(SweepDialog)


def test_the_menu_returns_to_a_sweep_until_its_scenario_differs(desk):
    for count, dialogs in ((10, 1), (10, 1), (20, 2)):
        desk.open(desk.lab.write(f"m{count}.toml", f'model = "minos"\ncount = {count}'))
        desk.menu("sweep")
        desk.settle()
        assert len(desk.shown(SweepDialog)) == dialogs


@pytest.mark.slow
def test_a_tournaments_match_opens_as_it_was_played(desk):
    desk.open(
        desk.lab.write(
            "duel.toml",
            examples()["duel"].read_text("utf-8").replace("tick_limit = 1000", "tick_limit = 80"),
        )
    )
    desk.menu("tournament")
    dialog = desk.dialog(TournamentDialog)
    desk.click(dialog.start)
    assert "at least two entrants" in finish(desk, dialog)
    for name in ("All-rounder", "Random"):
        (item,) = dialog.entrants.findItems(name, Qt.MatchFlag.MatchExactly)
        desk.click_row(dialog.entrants, dialog.entrants.row(item))
        QTest.keyClick(dialog.entrants, Qt.Key.Key_Select)
    desk.type(dialog.rounds, 2)
    desk.click(dialog.start)
    assert finish(desk, dialog) == ""
    assert cells_of(dialog.ranking)[0] == ["All-rounder", "100", "40 – 100", "4", "0", "0"]
    assert cells_of(dialog.head_to_head) == [["–", "100"], ["0", "–"]]
    desk.click_tab(dialog.tabs, "tournament.matches")
    desk.click_row(dialog.matches, 3)
    QTest.mouseDClick(
        dialog.matches.viewport(),
        LEFT,
        pos=dialog.matches.visualRect(dialog.matches.currentIndex()).center(),
    )
    desk.until(lambda: desk.document and desk.document.finished)
    assert desk.document.name == "RandomIA – BasicIA #2"
    assert desk.digest() == dialog.tournament.outcomes[dialog.tournament.pairings[3]].digest
    desk.menu("tournament")
    desk.settle()
    assert desk.shown(TournamentDialog) == [dialog]


@pytest.mark.slow
def test_a_tournament_lists_its_matches_before_any_has_ended(desk):
    dialog = tournament_of_two(desk, ticks=10**8)
    for rounds in (2, 1):  # the second one's list replaces the first's
        desk.type(dialog.rounds, rounds)
        desk.click(dialog.start)
        desk.until(lambda rounds=rounds: len(cells_of(dialog.matches)) == 2 * rounds)
        desk.click(dialog.cancel)
        assert finish(desk, dialog) == dialog.undecided.text() == ""
        assert [cells[1] for cells in cells_of(dialog.ranking)] == ["–", "–"]


@pytest.mark.parametrize("model", ["minos", "boids"])
@pytest.mark.first_case_in_ci
def test_dragging_the_timeline_goes_back_and_playing_repeats(desk, model):
    path = desk.lab.write("p.toml", f'model = "{model}"')
    desk.open(path)
    desk.step(12)
    slider = desk.page.timeline.slider
    left, right = (
        point.center()
        for point in (
            slider.rect().adjusted(0, 0, -slider.width() // 2, 0),
            slider.rect().adjusted(slider.width() - 12, 0, 0, 0),
        )
    )
    QTest.mousePress(slider, LEFT, pos=right)
    QTest.mouseMove(slider, left)
    QTest.mouseRelease(slider, LEFT, pos=left)
    desk.until(lambda: desk.frame.tick == 3)
    assert (slider.maximum(), desk.window.charts.chart.plot.x[-1]) == (12, 3)
    desk.step(10)
    assert (
        desk.digest() == json.loads(neonoe("run", path, "--ticks", 13, "--json").stdout)["digest"]
    )


def test_closing_a_world_while_it_branches_leaves_no_process(desk, monkeypatch):
    copied, closed, make_copy = threading.Event(), threading.Event(), Run.copy

    def held_back(run):
        copy = make_copy(run)
        copied.set()
        closed.wait(30)
        return copy

    monkeypatch.setattr(Run, "copy", held_back)
    desk.start({"ia": "RandomIA"})
    desk.keys("Ctrl+B")
    desk.until(copied.is_set)
    desk.window.workspace.remove(desk.page)
    closed.set()
    desk.until(lambda: not child_processes(), 10_000)
    assert not desk.window.workspace.pages


def test_a_branch_is_charted_over_its_original(desk):
    desk.open(lively(desk.lab, name="Pond"))
    desk.step(8)
    original = desk.window.charts.chart.plot.curves[0].y.tolist()
    rewind(desk, 4)
    desk.keys("Ctrl+B")
    desk.until(lambda: desk.document and desk.document.name == "Pond (branch)")
    desk.document.selection.set([int(desk.frame.creatures["id"][0])])
    desk.keys("Del")
    desk.step(2)
    curves = {
        render(curve.label): curve.y.tolist() for curve in desk.window.charts.chart.plot.curves
    }
    assert curves["Herbivore (original)"] == original
    assert curves["Herbivore"][:5] == [*original[:4], original[4] - 1]
    assert not desk.window.charts.grab().isNull()


def test_the_family_tree_selects_and_the_map_is_coloured(desk):
    path = lively(desk.lab)
    child = advance(desk.lab.open(path), 12).simulation.frame(0).creatures[-1]
    desk.open(path)
    desk.step(12)
    desk.window.docks.reveal("family")
    desk.document.selection.set([int(child["id"])])
    family = desk.window.docks.panels["family"]
    places = desk.until(lambda: dict(family.places))
    assert {child["id"], child["parent"], child["other_parent"]} <= places.keys()
    family.view.centerOn(places[child["parent"]])
    desk.click(family.view.viewport(), family.view.mapFromScene(places[child["parent"]]))
    assert desk.document.selection.ids == [child["parent"]]
    desk.until(
        lambda: dict(family.places).get(child["id"]) and dict(family.places)[child["id"]].x() > 0
    )
    desk.document.selection.clear()
    desk.menu("plain_diagram")
    for trait in ("trait.lineage", "trait.generation"):
        desk.walk_menus(tr("menu.view"), tr("menu.colouring"), tr(trait))
        assert (desk.frame.lineages is not None) == (trait == "trait.lineage")
    image = desk.page.view.grab().toImage()
    shown = {
        image.pixelColor(desk.page.view.mapFromScene(desk.page.scenery.locate(c))).name()
        for c in desk.frame.creatures["id"]
    }
    assert {WARM_RAMP[0], WARM_RAMP[1]} <= shown


def test_a_later_tick_can_be_typed_and_a_branch_keeps_the_chart(desk):
    desk.open(lively(desk.lab))
    desk.step(7)
    rewind(desk, 12)
    charts = desk.window.charts
    desk.pick(charts.dataset, "evolution")
    desk.pick(charts.subject, "age")
    desk.page.colour_by("age")
    desk.keys("Ctrl+B")
    desk.until(lambda: desk.document and desk.document.trunk)
    assert (desk.frame.tick, charts.subject.value, desk.page.colouring) == (12, "age", "age")


@pytest.mark.slow
def test_enter_starts_a_tournament_which_reports_an_ias_error(desk):
    desk.lab.ia("Typo", TYPO)
    dialog = tournament_of_two(desk, ticks=3)
    desk.type(dialog.rounds, 1)
    desk.keys("Return", on=dialog.rounds)
    (line,) = finish(desk, dialog).splitlines()
    assert line.startswith("Typo had errors") and "line 5" in line and "bestFood" in line


def test_an_entrant_that_cannot_load_forfeits(desk):
    desk.lab.ia("Broken", "import os")
    dialog = tournament_of_two(desk, ticks=3)
    desk.type(dialog.rounds, 1)
    desk.click(dialog.start)
    assert finish(desk, dialog).startswith("Matches lost by forfeit: 2. Broken cannot run")
    assert [cells[3] for cells in cells_of(dialog.matches)] == ["All-rounder, by forfeit"] * 2


def test_a_sweep_plots_nothing_of_an_ia_that_cannot_load(desk):
    desk.lab.ia("Broken", "import os")
    desk.start({"ia": "Broken"})
    dialog = sweep(desk, None, seeds=1)
    assert finish(desk, dialog).startswith("Runs that failed: 1. The first: Broken cannot run")
    assert dialog.sweep.summary("manager.red") == {}


def test_a_plain_connection_to_another_computer_is_asked_about(desk, monkeypatch):
    asked, address = [], "tcp://scheduler.invalid:8786"  # a thread stands in for it
    monkeypatch.setattr(
        runner, "connected_to", lambda to: asked.append(to) or ThreadPoolExecutor(1)
    )
    desk.open(desk.lab.write("m.toml", 'model = "minos"'))
    desk.menu("sweep")
    dialog = desk.dialog(SweepDialog)
    desk.type(dialog.ticks, 1)
    dialog.scheduler.setText(address)
    for answer, connections in (("button.cancel", []), ("button.connect_anyway", [address])):
        desk.click(dialog.start)
        assert "is not protected" in desk.answer(answer)
        assert (finish(desk, dialog), asked) == ("", connections)


@pytest.mark.parametrize("code", ["en", "fr"])
@pytest.mark.first_case_in_ci
def test_an_examples_paths_are_the_same_in_every_language(desk, tmp_path, code):
    language().switch(code)
    desk.window.files.open(examples()["crowd"])
    label = {"en": "Zebras: number at the start", "fr": "Zèbres\u00a0: nombre au départ"}[code]
    dialog = sweep(desk, tmp_path / "s.csv", (label, "3"), seeds=1, ticks=1)
    assert finish(desk, dialog) == ""
    header = (tmp_path / "s.csv").read_text("utf-8-sig").splitlines()[0].split(",")
    assert {"managers.Zebras.creatures[1].count", "manager.Zebras"} < {*header}
    assert render(dialog.chart.plot.x_label) == label
