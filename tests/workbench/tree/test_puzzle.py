"""Rebuilding the tree, and what a lab can show of it."""

import csv

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest

from engine.labs.folders import read_lab
from tests.workbench.desk import LEFT, cells_of, rewind
from tests.workbench.lab_editor.author import Author
from tests.workbench.labs.pupil import perform
from tests.workbench.tree.forests import GARDEN, LAST_TICK
from tests.workbench.tree.test_tree_panel import clade_of, export
from workbench.models.neonoe.tree.puzzle.groups import leaves_of
from workbench.panels.lab_editor.handout_dialog import needed_by
from workbench.panels.labs.highlighting import Halo


def spot(builder, clade):
    ranks = (
        n for n, group in enumerate(builder.drawing.groups) if clade.number in leaves_of(group)
    )
    return builder.rows_of(next(ranks)).center().toPoint()


def test_a_pupil_joins_the_living_two_at_a_time_then_sees_what_was_right(desk, garden, tmp_path):
    plain, armoured, dark, grey = (clade_of(desk, count) for count in (30, 9, 12, 6))
    desk.menu("rebuild_tree")
    panel = desk.window.docks.panels["puzzle"]
    builder, rows = panel.builder, cells_of(panel.table)
    assert [row[0] for row in rows] == sorted(clade.name for clade in desk.frame.tree.living)
    assert [dark.name, "3.00", "–", "0.00", "0.90"] in [row[:5] for row in rows]
    desk.click_tab(panel.tabs, "dock.puzzle.build")
    desk.flush()
    for clade in (plain, dark):
        desk.click(builder, spot(builder, clade))
    assert len(builder.drawing.groups) == 3
    desk.click(panel.undo)
    QTest.mousePress(builder, LEFT, pos=spot(builder, grey))
    QTest.mouseRelease(builder, LEFT, pos=spot(builder, dark))
    rewind(desk, 10)  # the pupil's tree stays that of the tick at which it was begun
    assert f"species of tick {LAST_TICK}" in panel.advice.text()
    for clade in (dark, armoured):
        desk.click(builder, spot(builder, clade))
    assert panel.true.drawing.groups == () and "once yours joins all" in panel.score.text()
    for key in (Qt.Key.Key_Return, Qt.Key.Key_Down, Qt.Key.Key_Return):
        QTest.keyClick(builder, key)
    desk.click_tab(panel.tabs, "dock.puzzle.compare")
    pair = " + ".join(sorted([dark.name, grey.name]))
    assert panel.score.text() == f"True groups that you found: 1 of 2 ({pair})."
    assert sorted((len(k), right) for k, right in panel.own.drawing.verdicts.items()) == [
        (2, True),
        (3, False),
    ]
    (truth,) = panel.true.drawing.groups
    assert {plain.number, armoured.number} in [set(leaves_of(half)) for half in truth]
    assert QImage(str(export(desk, panel, "action.chart_png", tmp_path / "both.png"))).width()
    table = export(desk, panel, "puzzle.export_species", tmp_path / "species.csv")
    heading, *lines = csv.reader(table.read_text("utf-8-sig").splitlines())
    assert (heading, len(lines)) == (["Species", "Size", "Armour", "Shade"], 4)
    desk.click_tab(panel.tabs, "dock.puzzle.build")
    desk.click(panel.restart)
    assert not builder.isEnabled() and "needs 3 living species" in panel.advice.text()


PLAN = f"""
worlds = ["garden"]

[[steps]]
id = "guess"
point = ["panel.puzzle.build"]
do = [{{ go = {LAST_TICK} }}, {{ panel = "puzzle.build" }}]
"""


def test_a_lab_shows_and_points_at_a_tab_and_keeps_the_true_tree_out_of_sight(desk, garden):
    desk.lab.write("kin/garden.toml", GARDEN)
    desk.lab.write("kin/texts.en.toml", 'title = "Kin"\nsteps.guess.title = "Guess"\n')
    desk.open(plan := desk.lab.write("kin/lab.toml", PLAN))
    perform(desk)
    panel = desk.window.docks.panels["puzzle"]
    assert panel.on_top and panel.builder.isVisible() and len(panel.builder.drawing.groups) == 4
    assert not desk.window.docks["tree"].isVisible()
    bar = panel.tabs.tabBar()
    assert [halo.area() for halo in desk.shown(Halo) if halo.parent() is bar] == [bar.tabRect(1)]
    assert panel.dock.titleBarWidget() not in [halo.parent() for halo in desk.shown(Halo)]
    needed = needed_by(read_lab(plan.parent, desk.lab.library), ["panel.puzzle", "panel.tree"])
    assert needed == {"panel.puzzle"}


def test_the_lab_editor_records_a_tab_and_points_at_one(desk):
    author, panel = Author(desk).begin(GARDEN), desk.window.docks.panels["puzzle"]

    def show_the_builder():
        desk.menu("rebuild_tree")
        desk.click_tab(panel.tabs, "dock.puzzle.build")

    author.record(show_the_builder)
    desk.click(author.form.point)
    desk.click_tab(panel.tabs, "dock.puzzle.compare")
    assert author.step.point == ["panel.puzzle.compare"]
    assert "puzzle.build" in [deed.panel for deed in author.step.do]
    assert "Compare" in author.form.pointed.lines[0]
    assert any("Your tree" in line for line in author.form.deeds.lines)
