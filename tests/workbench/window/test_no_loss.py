"""Saving and closing lose nothing, however quickly they follow an edit."""

import threading
from contextlib import contextmanager

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QMessageBox, QSlider

from engine.core.folders import examples
from tests.workbench.desk import LEFT
from workbench.models.neonoe.editor.toolbox import Toolbox
from workbench.shell.forms.fields import NumberBox
from workbench.shell.ui.language import tr
from workbench.shell.ui.preferences import remember

HERD = {"ia": "RandomIA", "count": 4}


def paint(desk, cell=(0, 0)):
    desk.window.findChild(Toolbox).set(tool="brush", size=1)
    QTest.mouseClick(desk.page.view.viewport(), LEFT, pos=desk.spot(cell))


def rewind(desk, tick):
    desk.document.playback.seek(tick)
    desk.until(lambda: desk.frame.tick == tick)


@contextmanager
def busy(desk):
    """The world's thread does nothing else meanwhile, as with a large world."""
    free = threading.Event()
    desk.document.call(lambda _: free.wait(60))
    try:
        yield
    finally:
        free.set()


def press(desk, key):
    desk.click(next(b for b in desk.dialog(QMessageBox).buttons() if b.text() == tr(key)))


@pytest.fixture
def saved_run(desk, tmp_path):
    """Painted at tick 3, saved at tick 6."""
    desk.start(HERD)
    desk.step(3)
    paint(desk)
    desk.step(3)
    desk.menu("save_run")
    desk.choose_file(tmp_path / "run")
    return tmp_path / "run.neonoe", desk.digest()


@pytest.mark.parametrize(("tick", "crash"), [(0, False), (4, False), (2, True)])
def test_a_rewound_run_is_saved_whole_and_reopens_where_it_was(desk, saved_run, tick, crash):
    path, end = saved_run
    rewind(desk, tick)
    here = desk.digest()
    if crash:
        desk.crash()
        desk.answer("button.recover")
    else:
        desk.keys("Ctrl+S", "Ctrl+W")
        desk.until(lambda: not desk.window.workspace.pages)
        desk.open(path)
    assert (desk.frame.tick, desk.document.update.horizon, desk.digest()) == (tick, 6, here)
    desk.step(6 - tick)
    assert (desk.rows[0], desk.digest()) == ("^........", end)


def test_a_shortened_run_does_not_replace_its_file_unasked(desk, saved_run):
    path, whole = saved_run[0], saved_run[0].read_bytes()
    rewind(desk, 1)
    paint(desk, (5, 5))
    desk.keys("Ctrl+S")
    assert "up to tick 6, but it now ends at tick 1" in desk.answer("button.save_elsewhere")
    desk.choose_file(path.with_name("other"))
    assert path.read_bytes() == whole and desk.document.path.name == "other.neonoe"


def test_a_reset_that_drops_the_edits_of_a_save_rewound_to_0_is_a_change(desk, saved_run):
    rewind(desk, 0)
    desk.keys("Ctrl+S", "Ctrl+W")
    desk.until(lambda: not desk.window.workspace.pages)
    desk.open(saved_run[0])
    assert not desk.document.modified
    desk.document.reset()
    desk.until(lambda: not desk.document.update.horizon)
    assert desk.document.modified


def test_a_reopened_save_warns_that_a_scenario_would_not_hold_its_edits(desk, saved_run):
    desk.keys("Ctrl+W")
    desk.until(lambda: not desk.window.workspace.pages)
    desk.open(saved_run[0])
    desk.menu("save_scenario")
    assert desk.answer("button.cancel") == tr("ask.save_kind")


def test_a_file_changed_on_disk_is_only_replaced_on_request(desk):
    path = desk.lab.write("pond.toml", '# mine\nmodel = "neonoe"\n[map]\nrows = [".."]  # tiny\n')
    desk.open(path)
    paint(desk)
    path.write_text("theirs")
    for answer, kept in (("button.cancel", True), ("button.replace", False)):
        desk.keys("Ctrl+S")
        assert "changed by someone else" in desk.answer(answer)
        assert (path.read_text() == "theirs", desk.document.modified) == (kept, kept)
    paint(desk, (1, 0))
    desk.keys("Ctrl+S")
    desk.until(lambda: not desk.document.modified)
    assert path.read_text().startswith('# mine\nmodel = "neonoe"\n[map]\nrows = ["^^"]  # tiny\n')


def test_an_edit_still_on_its_way_is_asked_about_and_saved(desk, tmp_path):
    desk.start(HERD)
    desk.step()
    with busy(desk):
        paint(desk)
        desk.keys("Ctrl+W")
        press(desk, "button.save")
    desk.answer("button.save_run")
    desk.choose_file(tmp_path / "run")
    assert not desk.window.workspace.pages and len(desk.lab.open(tmp_path / "run.neonoe").log) == 1


@pytest.mark.parametrize("meanwhile", ["close", "edit"])
def test_a_world_closes_once_when_its_save_is_whole(desk, meanwhile):
    path = desk.start(HERD).path
    paint(desk)
    desk.settle()
    with busy(desk):
        desk.keys("Ctrl+W")
        press(desk, "button.save")
        desk.keys("Ctrl+W") if meanwhile == "close" else paint(desk, (1, 0))
        assert not desk.shown(QMessageBox)
    if meanwhile == "edit":
        desk.answer("button.discard")
    desk.until(lambda: not desk.window.workspace.pages)
    assert desk.lab.open(path).simulation.scenarios[0].map.rows[0] == "^........"


def test_undo_and_redo_on_one_tick_do_not_grow_the_log(desk):
    desk.start(HERD)
    desk.step()
    paint(desk)
    for keys, logged in [("Ctrl+Z", 0), ("Ctrl+Y", 1)] * 3:
        desk.settle()
        desk.keys(keys)
        assert desk.ask_worker(lambda session: len(session.run.log)) == logged


def test_the_controls_follow_a_switch_to_a_playing_world_at_once(desk):
    boids, minos = (desk.open(examples()[name]) for name in ("boids", "minos"))
    desk.window.docks.reveal("controls")
    desk.window.workspace.tabs.setCurrentIndex(0)
    slider = next(s for s in desk.window.controls.findChildren(QSlider) if s.isVisible())
    QTest.keyClick(slider, Qt.Key.Key_Home)
    desk.settle()
    assert (boids.frame.settings.species[0].count, minos.modified) == (0, False)


@pytest.mark.parametrize("other", ["boids", "minos"])
def test_a_number_still_being_typed_does_not_go_to_the_next_world(desk, other):
    first = desk.open(desk.lab.write("first.toml", f'model = "{other}"'))
    boids = desk.open(desk.lab.write("second.toml", 'model = "boids"'))
    desk.window.docks.reveal("controls")
    box = next(b for b in desk.window.controls.findChildren(NumberBox) if b.isVisible())
    box.setFocus()
    desk.type(box, 7)
    desk.window.workspace.tabs.setCurrentIndex(0)
    box.clearFocus()
    desk.settle()
    desk.until(lambda: not boids.jobs.pending)
    assert (boids.frame.settings.species[0].count, first.modified) == (7, False)


def test_space_presses_no_button_while_the_first_world_opens(desk):
    desk.window.start([])
    QTest.keyClick(QApplication.focusWidget() or desk.window, Qt.Key.Key_Space)
    desk.settle()
    assert not desk.shown(QDialog)


@pytest.mark.parametrize("at_start", [False, True])
def test_a_file_that_has_gone_is_named_and_leaves_the_menu(desk, at_start):
    path = desk.start(HERD).path
    remember("reopen", True)
    desk.restart()
    path.unlink()
    if at_start:
        desk.window.start([])
    else:
        desk.walk_menus(tr("menu.file"), tr("menu.recent"), path.name)
    assert desk.answer().startswith(f"“world.toml” is no longer in {path.parent}.")
    desk.until(desk.window.files.recent.isEmpty)
    assert not desk.window.workspace.pages
