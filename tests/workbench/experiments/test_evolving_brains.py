import csv
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFontMetricsF, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDockWidget

from engine.core.folders import examples
from engine.neonoe.minds.data.brain_layout import USUAL_INPUTS, USUAL_OUTPUTS
from engine.neonoe.minds.data.definitions import MAX_MEMORY
from engine.neonoe.records.lineages import TAKEOVER
from engine.neonoe.records.pedigree import MutationRecord
from engine.port.messages import Description
from engine.storage.saves import write_save
from tests.support import advance, creatures
from tests.workbench.desk import cells_of, rewind
from workbench.models.neonoe.brains.layout import arrange
from workbench.models.neonoe.brains.painting import link_pen
from workbench.models.neonoe.brains.view import BrainView
from workbench.models.neonoe.brains.words import ACTIONS, SENSES, describe, names_of, winner_of
from workbench.models.neonoe.contests.champion import ChampionsDialog
from workbench.models.neonoe.drawing.scent_words import saying_of
from workbench.models.neonoe.inspector.details import NeoNoeDetails
from workbench.shell.ui.language import render

BRAIN = {"ia": "BrainIA", "at": [2, 2], "power": 500}
SHEET = {"ia": "RulesIA", "at": [6, 6], "power": 900}
MEADOW = """
    model = "neonoe"
    seed = 1
    map = { width = 14, height = 14 }
    rules = { reproduction = "asexual", max_age = 150 }
    managers = [{ name = "red", creatures = [{ ia = "RulesIA", count = 10 }] }]
    events = [{ name = "Cull", tick = 300, remove = { percent = 20 } }]
"""


def open_meadow(desk, ticks):
    run = advance(desk.lab.open(desk.lab.write("meadow.toml", MEADOW)), ticks)
    write_save(path := desk.lab.folder / "meadow.neonoe", run)
    desk.open(path)
    return run.simulation


def click_brain(desk):
    desk.drag((2, 2))
    view = desk.dialog(BrainView)
    desk.until(lambda: view.thought)
    return view


def test_a_brain_is_shown_first_and_its_winner_is_what_it_does_next(desk):
    desk.start(BRAIN, SHEET)
    view = click_brain(desk)
    tabs = desk.dialog(NeoNoeDetails).tabs
    for _ in range(3):
        before = view.thought
        doing = names_of(before)[ACTIONS][winner_of(before)]
        assert view.accessibleName() == f"Brain: {doing}"
        desk.step()
        desk.until(lambda before=before: view.thought.senses != before.senses)
        assert render(desk.document.inspection.description.state) == doing
    desk.document.selection.set([2])
    desk.until(lambda: tabs.tabText(tabs.currentIndex()) == "IA state" and not view.isVisible())
    desk.click_tab(tabs, "inspector.traits")
    desk.document.selection.set([1])
    desk.until(view.isVisible)


@pytest.mark.parametrize("language", ["Français", "Deutsch"])
def test_the_largest_brain_fits_the_dock_with_its_names_whole(desk, language):
    desk.switch_language(language)
    desk.start(BRAIN | {"config": [12, 3, 0.3, *[True] * 12, 4, MAX_MEMORY]}, type="domain")
    view = click_brain(desk)
    (dock,) = (each for each in desk.shown(QDockWidget) if each.isAncestorOf(view))
    desk.window.resizeDocks([dock], [420], Qt.Orientation.Horizontal)  # as on a small laptop
    desk.flush()
    assert view.visibleRegion().boundingRect() == view.rect()
    layout = arrange(view.thought, view)
    names = layout.labels
    assert [len(layer) for layer in layout.boxes] == [len(USUAL_INPUTS), 12, len(USUAL_OUTPUTS)]
    for layer in (SENSES, ACTIONS):
        for name, box in zip(names[layer], layout.boxes[layer], strict=True):
            assert QFontMetricsF(layout.font).horizontalAdvance(name) < box.width() - 6


def test_mutations_are_listed_whole_and_without_jumps_where_there_is_no_domain(desk):
    run = advance(desk.lab.start(BRAIN), 1)
    (creature,) = creatures(run)
    changes = [("lost>neuron_4", 5, 4), ("bias>jump", 0.5, 1.5), ("neuron_1>jump", 0.5, 1.5)]
    changes.append(("neighbour_likeness>neuron_12", -0.25, -2.31))
    run.simulation.state.mutations[creature["id"]] = tuple(
        MutationRecord(0, creature["id"], False, f"brain:{link}", None, before, after)
        for link, before, after in changes
    )
    write_save(path := desk.lab.folder / "mutant.neonoe", run)
    desk.open(path)
    desk.drag((creature["x"], creature["y"]))
    details = desk.dialog(NeoNoeDetails)
    details.tabs.setCurrentWidget(table := details.mutations)
    desk.until(lambda: cells_of(table))
    assert [cells[2] for cells in cells_of(table)] == [
        "Its neighbour’s likeness → neuron 12: -0.25 → -2.31",
        "Loses neuron 4; number of neurons: 5 → 4",
    ]
    assert table.wordWrap()
    desk.until(lambda: table.rowHeight(0) >= table.sizeHintForRow(0))


def test_pointing_at_a_sense_singles_out_its_links(desk):
    desk.start(BRAIN)
    view = click_brain(desk)
    before, thought = view.grab().toImage(), view.thought
    QTest.mouseMove(view, arrange(thought, view).boxes[SENSES][1].center().toPoint())
    desk.until(lambda: view.pointed == (SENSES, 1))
    assert view.grab().toImage() != before
    level, heaviest, *_ = describe(thought, view.pointed).splitlines()
    assert level == "Food here: -1"
    assert f"Neuron {abs(thought.into[:, 1]).argmax() + 1}" in heaviest
    weak, strong, negative = (link_pen(strength, 3, 1) for strength in (0.2, 1, -1))
    assert weak.widthF() < strong.widthF() == negative.widthF()
    assert strong.isSolid() and negative.dashPattern()


def test_lineages_are_stacked_marked_exported_and_rewound(desk):
    open_meadow(desk, 4000)
    charts = desk.window.charts
    desk.pick(charts.dataset, "lineages")
    chart, plot = charts.chart, charts.chart.plot
    assert np.allclose(np.sum([curve.y for curve in plot.curves], axis=0), 100)
    assert len([curve for curve in plot.curves if curve.y.max() >= 100 * TAKEOVER]) >= 3
    assert [render(mark.label) for mark in plot.marks] == ["Cull"]

    middle = len(plot.x) // 2
    leader = max(plot.curves, key=lambda curve: curve.y[middle])
    under = sum(curve.y[middle] for curve in plot.curves[: plot.curves.index(leader)])
    point = QPointF(plot.x[middle], under + leader.y[middle] / 2)
    QTest.mouseMove(
        chart.canvas.viewport(), chart.canvas.mapFromScene(chart.box.mapViewToScene(point))
    )
    desk.until(lambda: render(leader.label) in chart.readout.text())

    for name, file in (("chart_csv", "lines.csv"), ("chart_png", "lines.png")):
        desk.menu(name)
        desk.choose_file(desk.lab.folder / file)
    header, *rows = csv.reader((desk.lab.folder / "lines.csv").read_text("utf-8-sig").splitlines())
    assert header[1:] == [render(curve.label) for curve in plot.curves]
    assert [int(row[0]) for row in rows] == plot.x.tolist()
    image = QImage(str(desk.lab.folder / "lines.png"))
    colours = {image.pixelColor(image.width() // 2, y).name() for y in range(image.height())}
    assert leader.colour in colours

    rewind(desk, 500)
    desk.until(lambda: chart.plot.x[-1] == 480)
    desk.menu("branch")
    desk.until(lambda: desk.document and desk.document.trunk)
    desk.step()
    desk.until(lambda: chart.plot.x.tolist() == list(range(0, 501, 20)))


def test_arrivals_are_charted_where_a_manager_keeps_a_floor(desk):
    def curves():
        desk.pick(desk.window.charts.dataset, "births_deaths")
        return {render(c.label): c.y.tolist() for c in desk.window.charts.chart.plot.curves}

    desk.start(BRAIN | {"keep": 2})
    desk.step()
    arrived = curves()
    desk.start(BRAIN, file="plain.toml")
    assert [arrived[name] for name in arrived.keys() - curves().keys()] == [[0, 1]]


def entrants(dialog):
    items = map(dialog.entrants.item, range(dialog.entrants.count()))
    return [item.text() for item in items if item.checkState() == Qt.CheckState.Checked]


def test_champions_go_to_the_duel_and_leave_no_file(desk):
    universe = open_meadow(desk, 400)
    children, ids = universe.state.pedigree.children_counts(), desk.frame.creatures["id"].tolist()
    desk.menu("enter_champion")
    dialog = desk.dialog(ChampionsDialog)
    champion, rival = entrants(dialog)
    assert children[int(champion.split()[1])] == max(children[each] for each in ids) > 0
    assert (dialog.scenarios[0].name, rival) == ("Duel", "All-rounder")
    desk.document.selection.set(ids[-1:])
    for _ in range(2):
        desk.menu("enter_champion")
        desk.settle()
    assert entrants(dialog) == [champion, f"Champion {ids[-1]}", rival]
    file = Path(dialog.entrants.item(0).data(Qt.ItemDataRole.UserRole))
    assert file.exists()
    dialog.close()
    desk.until(lambda: desk.flush() or not file.exists())


def test_a_champion_plays_in_its_own_arena_if_that_ends(desk):
    duel = examples()["duel"].read_text("utf-8").replace("tick_limit = 1000", "tick_limit = 20")
    desk.open(desk.lab.write("own.toml", duel.replace("{ species", '{ ia = "BrainIA", species')))
    desk.document.selection.set([7])
    desk.menu("enter_champion")
    dialog = desk.dialog(ChampionsDialog)
    desk.type(dialog.rounds, 1)
    desk.click(dialog.start)
    desk.until(lambda: not dialog.running, 180_000)
    assert (dialog.problem.text(), dialog.scenarios[0].arena.tick_limit) == ("", 20)
    played = {cells[0]: sum(map(int, cells[3:])) for cells in cells_of(dialog.ranking)}
    assert played == {"Champion 7": 2, "All-rounder": 2}


def test_a_brains_scents_bear_the_names_of_its_worlds(desk):
    desk.lab.write("ia_plugins/Nose.toml", 'kind = "brain"\nscents = 2\n')
    desk.start(BRAIN | {"ia": "Nose"}, fields={"heat": {"kind": "climate"}, "trail": {}})
    view = click_brain(desk)
    senses, _, actions = arrange(view.thought, view, view.scents).labels
    senses, actions = ([name.replace("\n", " ") for name in side] for side in (senses, actions))
    assert {"Trail here", "heat here"} <= set(senses)
    assert 'Lays "Trail"' in actions
    known = desk.document.inspection._replace(description=Description("Following scent 1"))
    assert saying_of(desk.frame, known) == 'Following "Trail"'
