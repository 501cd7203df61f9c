import subprocess
import sys

import psutil
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest

from tests.support import ROOT, child_processes
from tests.workbench.desk import cells_of
from workbench.models.neonoe.authoring.dialogs import NewIADialog, OpenIADialog
from workbench.models.neonoe.creatures.dialogs import AddCreaturesDialog
from workbench.models.neonoe.window_setup import WindowSetup

WALKER = """\
from engine.skeleton import *
class Walker(BestioleIA):
    steps = 0
    def computeAction(self, world):
        self.steps += 1
        print("step", self.steps)
        return BestioleActionNotificationMove(self.bestiole.getBestioleID(), 1, 0)
"""
WALKERS = {"ia": "Walker", "at": [0, 0], "power": 90}


def position(desk):
    return desk.frame.creatures[["x", "y"]][0].tolist()


def banner(desk, words):
    return desk.until(lambda: words in (text := desk.page.banner.label.text()) and text)


def problems(desk, words):
    table = desk.window.docks.panels["code"].page.problems
    return desk.until(lambda: [text for (text,) in cells_of(table) if words in text], 120_000)


def retype(desk, old, new):
    editor = desk.window.docks.panels["code"].page.editors["ia_plugins/Walker.py"]
    editor.moveCursor(QTextCursor.MoveOperation.Start)
    assert editor.find(old)
    QTest.keyClicks(editor, new)
    editor.setFocus()
    desk.keys("Ctrl+S", on=editor)
    return editor


@pytest.fixture
def walker(desk):
    path = desk.lab.ia("Walker", WALKER)
    desk.start(WALKERS)
    desk.until(lambda: path in desk.window.findChild(WindowSetup).reloader.latest)
    desk.step()
    return path


def test_a_new_ia_passes_its_check(desk):
    desk.menu("new_ia")
    dialog = desk.dialog(NewIADialog)
    desk.type(dialog.name, "2 fast")
    assert "cannot name an IA" in desk.confirm(dialog)
    desk.type(dialog.name, "Nibbler")
    desk.click(dialog.kinds["python"], QPoint(8, 8))
    assert desk.confirm(dialog) is None
    assert {
        "ia_plugins/Nibbler.py",
        "ia_config_ui/NibblerConfig.py",
        "i18n/Nibbler_fr.properties",
    } <= set(desk.window.docks.panels["code"].page.editors)
    desk.keys("F7")
    problems(desk, "its dialog opens")
    assert all(text.startswith("ok: ") for text in problems(desk, ""))


def test_saving_in_the_editor_reloads_and_bad_code_keeps_the_old(desk, walker):
    desk.keys("Ctrl+E")
    dialog = desk.dialog(OpenIADialog)
    desk.click_row(dialog.table, [row[0] for row in cells_of(dialog.table)].index("Walker"))
    desk.confirm(dialog)
    retype(desk, "1, 0)", "0, 1)")
    banner(desk, "Walker now runs its new version")
    desk.step()
    assert position(desk) == (1, 1)
    editor = retype(desk, "print", "open")
    assert "line 6: open is not allowed" in banner(desk, "Walker keeps its old code")
    problems(desk, "line 6")
    assert editor.faulty_lines == {6}
    desk.step()
    assert position(desk) == (1, 2)
    desk.window.docks.reveal("console")
    console = desk.window.docks.panels["console"].text
    assert desk.until(console.toPlainText).split()[3::4] == ["1", "2", "3"]  # its memory was kept


def test_an_outside_editor_reloads_and_a_fault_pauses(desk, walker):
    desk.menu("pause_on_fault")
    walker.write_text(WALKER.replace('print("step", self.steps)', "1 / (self.steps - 4)"))
    banner(desk, "new version")
    desk.keys("Space")
    assert "line 6: ZeroDivisionError" in banner(desk, "ZeroDivisionError")
    assert (desk.frame.tick, desk.document.playback.playing) == (4, False)


def test_an_outside_edit_is_not_overwritten_unasked(desk, walker):
    desk.window.docks.panels["code"].edit(walker)
    editor = desk.window.docks.panels["code"].page.editors["ia_plugins/Walker.py"]
    QTest.keyClicks(editor, "#")
    walker.write_text(theirs := WALKER + "# theirs")
    desk.keys("Ctrl+S", on=editor)
    assert "Walker.py" in desk.answer("button.take_theirs")
    desk.until(lambda: editor.source() == theirs)
    QTest.keyClicks(editor, "#")
    walker.write_text(WALKER)
    desk.keys("Ctrl+S", on=editor)
    desk.answer("button.keep_mine")
    assert walker.read_text() == "#" + theirs


def test_the_editor_lists_all_refused_imports_slips_and_who_met_a_fault(desk, walker):
    desk.window.docks.panels["code"].edit(walker)
    retype(desk, "steps = 0", "import os, sys")
    assert problems(desk, "cannot import sys") and problems(desk, "cannot import os")
    retype(desk, "import os, sys", "steps = 0")
    me = "self.bestiole"
    retype(desk, "self.steps += 1", f"world.getGroundAt({me}.getPosX(), {me}.getPosY()).getPosX()")
    desk.keys("F7")
    assert "line 5" in problems(desk, "getGroundAt takes the view's coordinates")[0]
    assert ", creature " in problems(desk, "AttributeError")[0]


@pytest.fixture
def endless_check(desk, walker, monkeypatch):
    monkeypatch.setattr("engine.authoring.trial._TICKS", 10**9)
    desk.window.docks.panels["code"].edit(walker)
    before = set(child_processes())
    desk.keys("F7")
    desk.until(lambda: set(child_processes()) - before)


def test_saving_does_not_wait_for_a_check_of_older_code(desk, endless_check):
    retype(desk, "self.steps += 1", "self.steps +=")
    assert problems(desk, "line 5")


def test_a_check_ends_with_the_window(desk, endless_check):
    desk.restart()
    desk.until(lambda: not child_processes())


def test_a_check_ends_when_another_ia_is_opened(desk, endless_check):
    during = len(child_processes())
    desk.window.docks.panels["code"].edit(desk.lab.library.locate("RulesIA"))
    desk.until(lambda: len(child_processes()) < during)
    assert not desk.window.commands["check_ia"].isEnabled()


def test_typed_code_is_recovered_after_a_crash(desk, walker):
    desk.window.docks.panels["code"].edit(walker)
    QTest.keyClicks(desk.window.docks.panels["code"].page.editors["ia_plugins/Walker.py"], "#")
    desk.crash()
    desk.answer("button.recover")
    editors = desk.window.docks.panels["code"].page.editors
    assert editors["ia_plugins/Walker.py"].toPlainText() == "#" + WALKER


def test_stop_works_when_an_ia_process_hangs(desk, walker):
    for process in child_processes():
        process.suspend()
    desk.keys("Space")
    desk.until(lambda: desk.document._worker.session.run.simulation.tick == 2)  # it has begun
    desk.keys("Space")
    assert "Walker is disabled: it was stopped on request" in banner(desk, "disabled")
    desk.step()
    assert (position(desk), desk.document.playback.playing) == ((1, 0), False)


@pytest.mark.slow
def test_twenty_worlds_leave_no_process(desk):
    path = desk.lab.scenario({"ia": "RandomIA"})
    for _ in range(20):
        desk.open(path)
        assert child_processes()
        desk.keys("Space", "Ctrl+W")
    desk.until(lambda: not child_processes())


def test_killing_the_workbench_leaves_no_process(qtbot):
    workbench = subprocess.Popen([sys.executable, "-m", "workbench", "open", "duel"], cwd=ROOT)
    try:
        qtbot.waitUntil(lambda: len(psutil.Process(workbench.pid).children()) > 1, timeout=120_000)
        children = psutil.Process(workbench.pid).children()
    finally:
        workbench.kill()
        workbench.wait()

    def running(process):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE

    qtbot.waitUntil(lambda: not any(map(running, children)), timeout=10_000)


def test_adding_creatures_proposes_the_ia_being_edited(desk, walker):
    desk.window.docks.panels["code"].edit(walker)
    desk.menu("add_creatures")
    assert desk.dialog(AddCreaturesDialog).chooser.plugin.name == "Walker"


def test_a_later_world_is_not_proposed_the_ia_being_edited(desk, walker):
    desk.window.docks.panels["code"].edit(walker)
    desk.start(file="later.toml")
    desk.menu("add_creatures")
    assert desk.dialog(AddCreaturesDialog).chooser.plugin.name == "BasicIA"
