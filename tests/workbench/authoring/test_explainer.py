"""Explaining a turn in the real window."""

from PySide6.QtCore import QPoint
from PySide6.QtGui import QTextCursor

from engine.authoring.scaffold import convert_ia
from tests.engine.sandbox.harness import source
from tests.engine.sandbox.maze import PATHS, PATHS_FILE, line_of, maze
from tests.engine.sheets.test_scents_and_flags import COURIER, EASTWARD
from tests.support import advance
from workbench.models.neonoe.explaining.dialog import Explainer
from workbench.models.neonoe.explaining.value_tree import CHANGED


def rows(item):
    return {item.child(n).text(0): item.child(n) for n in range(item.childCount())}


def variables(desk, dialog):
    desk.settle()
    return rows(dialog.stepper.variables.invisibleRootItem())


def current_line(dialog):
    (lit,) = dialog.stepper.listing.code.extraSelections()
    return lit.cursor.block().text().strip()


def explain(desk, creature):
    desk.document.selection.set([creature])
    desk.menu("explain_turn")
    desk.settle()
    return desk.dialog(Explainer)


def click_number(desk, code, line):
    code.go_to(line)
    height = code.cursorRect(QTextCursor(code.document().findBlockByNumber(line - 1))).center().y()
    desk.click(code.childAt(5, 5), QPoint(5, height))


def test_it_shows_the_scents_and_the_flags_of_a_converted_sheet(desk, lab):
    lab.write("ia_plugins/Courier.toml", COURIER)
    convert_ia(lab.library.find("Courier"), "Written", lab.folder)
    courier = {"ia": "Written", "at": [4, 4], "power": 100}
    desk.open(lab.scenario(courier, fields={"home": EASTWARD, "trail": {}}))
    desk.step()
    dialog = explain(desk, 1)
    story = dialog.story.toPlainText()
    assert "Decides: Move (-2, 0), laying 7 of Trail" in story
    assert "home: 40 on its cell, 60 at most in sight" in story
    (own := variables(desk, dialog)["self"]).setExpanded(True)
    assert rows(own)["laden"].text(1) == "True"


def test_a_planted_bug_is_found_by_stepping_and_the_run_is_unchanged(desk, lab):
    desk.open(path := maze(lab))
    desk.step(4)
    dialog = explain(desk, 1)
    listing = dialog.stepper.listing
    assert dialog.title.text() == "What #1 (Seeker) decides at tick 4"
    assert "Prints: next (4, 0)" in dialog.story.toPlainText()
    assert "Refused last turn: Move (1, 0) → A barrier" in dialog.story.toPlainText()
    desk.pick(listing.file, PATHS_FILE)
    click_number(desk, listing.code, line_of("came_from[x, y] =", PATHS))
    desk.keys("F8", "Shift+F10", on=dialog)
    shown = variables(desk, dialog)
    assert [shown[name].text(1) for name in ("x", "y", "blocked")] == ["4", "0", "False"]
    assert "(4, 0)" in shown["walls"].text(1)
    assert [name for name, row in shown.items() if row.background(1).color() == CHANGED] == [
        "blocked"
    ]
    desk.keys("Shift+F11", on=dialog)
    assert current_line(dialog) == "blocked = (y, x) in walls"
    assert "blocked" not in variables(desk, dialog)
    desk.keys("F12", on=dialog)
    assert current_line(dialog) == 'self.plan["path"] = path'
    desk.keys("Shift+F6", on=dialog)
    desk.until(lambda: dialog.title.text().endswith("tick 3"))
    assert "Refused" not in dialog.story.toPlainText()
    desk.keys("F6", "F6", on=dialog)
    desk.until(lambda: dialog.title.text().endswith("tick 5"))
    assert desk.digest() == advance(lab.open(path), 5).simulation.digest()


def test_a_mark_pauses_the_world_until_the_explainer_closes(desk, lab):
    turn = "if me.getBestioleID() > 1 and world.getTick() % 3 == 2:\n    print('here')"
    lab.ia("Rare", source("Rare", turn))
    document = desk.start({"ia": "Rare", "count": 3})
    document.playback.set_speed(0)
    dialog = explain(desk, 1)
    click_number(desk, dialog.stepper.listing.code, 8)
    for tick in (2, 5):
        desk.keys("F5", on=dialog)
        title = f"What #2 (Rare) decides at tick {tick}"
        desk.until(lambda title=title: dialog.title.text() == title)
        assert (document.playback.playing, document.selection.ids) == (False, [2])
        assert current_line(dialog) == "print('here')"
    dialog.close()
    document.playback.play(until=12)
    desk.until(lambda: desk.frame.tick == 12)


def test_the_log_leads_from_a_fault_to_its_turn(desk, lab):
    lab.ia("Faulty", source("Faulty", "half(world.getTick() - 1)", top="def half(n): 1 / n"))
    desk.start({"ia": "Faulty"})
    desk.step(3)
    desk.window.docks.reveal("log")
    log = desk.window.docks.panels["log"]
    desk.until(lambda: log.table.model().rowCount())
    desk.click_row(log.table, 0)
    assert log.stack.toPlainText().splitlines() == [
        "Tick 1, #1",
        "ia_plugins/Faulty.py, line 7, in computeAction",
        "ia_plugins/Faulty.py, line 2, in half",
    ]
    desk.click(log.explain)
    dialog = desk.dialog(Explainer)
    desk.until(lambda: dialog.title.text() == "What #1 (Faulty) decides at tick 1")
    assert "ZeroDivisionError" in dialog.story.toPlainText()
    assert current_line(dialog) == "def half(n): 1 / n"
    assert variables(desk, dialog)["n"].text(1) == "0"


def test_memory_and_drawings_follow_the_selection(desk, lab):
    document = desk.open(maze(lab, {"ia": "RulesIA", "at": [0, 4]}))
    desk.step()

    def goal_is_blue():
        desk.settle()
        corner = desk.spot((5.7, -0.3))
        colour = desk.page.view.viewport().grab().toImage().pixelColor(corner)
        return colour.blue() > colour.green()

    assert not goal_is_blue()
    document.selection.set([1])
    assert goal_is_blue()
    desk.window.docks.reveal("inspector")
    details = desk.window.docks.panels["inspector"].details["neonoe"]
    desk.until(details.isVisible)
    desk.click_tab(details.tabs, "inspector.memory")
    desk.settle()
    plan = rows(rows(details.memory.tree.invisibleRootItem())["self"])["plan"]
    plan.setExpanded(True)
    assert rows(plan)["'goal'"].text(1) == "(6, 0)"
    dialog = explain(desk, 2)
    assert not goal_is_blue()
    assert "rule sheet" in dialog.title.text() and "rule sheet" in details.memory.note.text()


def test_an_unknown_colour_is_named(desk, lab):
    turn = "for colour in (None, 'red', 'rouge'):\n    self.draw.cell(0, 0, colour=colour)"
    lab.ia("Painter", source("Painter", turn))
    desk.start({"ia": "Painter"})
    assert "does not know the colour “rouge”" in explain(desk, 1).note.text()


def test_it_fits_a_small_screen_in_french(desk, lab):
    desk.open(maze(lab))
    desk.switch_language("Français")
    dialog = explain(desk, 1)
    needed = dialog.body.content.minimumSizeHint()
    assert needed.width() <= 1000 and needed.height() <= 600
    desk.window.workspace.remove(desk.page)
    assert not desk.shown(Explainer)


def test_the_menu_explains_the_fault_chosen_in_the_log(desk, lab):
    lab.ia("Faulty", source("Faulty", "1 / (world.getTick() - 1)"))
    desk.start({"ia": "Faulty"})
    desk.step(3)
    log = desk.window.docks.panels["log"]
    desk.until(lambda: log.table.model().rowCount())
    desk.click_row(log.table, 0)
    desk.menu("explain_turn")
    assert (desk.frame.tick, desk.document.selection.ids) == (1, [1])
