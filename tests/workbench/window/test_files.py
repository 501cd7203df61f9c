import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMessageBox

from engine.core.folders import examples
from tests.support import advance
from workbench.models.neonoe.editor.toolbox import Toolbox
from workbench.shell.ui.language import tr

HERD = {"ia": "BasicIA", "count": 4}


def paint(desk, cell=(0, 0)):
    desk.window.findChild(Toolbox).set(tool="brush", size=1)
    desk.drag(cell)


def names(desk):
    desk.settle()
    return [document.name for document in desk.window.workspace.documents]


def test_the_first_start_shows_the_savanna_alive(desk):
    desk.window.start([])
    desk.settle()
    desk.until(lambda: desk.document.frame.tick > 3)
    assert names(desk) == ["Savanna"]
    frame = desk.document.frame
    living = {list(frame.settings.species)[number] for number in frame.creatures["species"]}
    assert living == {"gazelle", "lion", "baboon"}


def test_a_saved_run_resumes_from_the_recent_files(desk, tmp_path):
    desk.start(HERD)
    desk.step(3)
    paint(desk)
    desk.keys("Ctrl+S")
    assert "edited after it started" in desk.answer("button.save_run")
    desk.choose_file(tmp_path / "my run")
    assert not desk.document.modified
    desk.step(2)
    unbroken = desk.digest()
    desk.restart()
    desk.walk_menus(tr("menu.file"), tr("menu.recent"), "my run.neonoe")
    assert (desk.frame.tick, desk.rows[0]) == (3, "^........")
    desk.step(2)
    assert desk.digest() == unbroken
    desk.keys("Ctrl+R")
    desk.answer("button.discard")
    assert desk.document.path is None  # so Save cannot overwrite the run with its start


def test_a_file_that_cannot_open_leaves_the_same_world_in_front(desk):
    workspace = desk.window.workspace
    for name in ("pond", "wood"):
        desk.open(desk.lab.write(f"{name}.toml", 'model = "neonoe"'))
    workspace.tabs.setCurrentIndex(0)
    desk.window.files.open(desk.lab.write("broken.toml", "model = "))
    desk.until(lambda: len(workspace.pages) == 2)
    assert "broken.toml" in desk.answer()
    assert workspace.tabs.currentIndex() == 0


def test_closing_asks_about_changes(desk):
    path = desk.start(HERD, name="<b>Pond</b>").path
    paint(desk)
    desk.keys("Ctrl+W")
    assert desk.answer("button.cancel") == 'Save the changes to "<b>Pond</b>"?'
    assert desk.window.windowTitle().startswith("<b>Pond</b> *")
    desk.keys("Ctrl+W")
    desk.answer("button.save")
    assert names(desk) == []
    desk.open(path)
    paint(desk, (1, 0))
    desk.keys("Ctrl+Q")
    desk.answer("button.discard")
    desk.until(desk.window.isHidden)
    assert desk.lab.open(path).simulation.scenarios[0].map.rows[0] == "^........"


def test_reset_offers_to_keep_the_map(desk):
    desk.start(HERD)
    desk.step()
    paint(desk)
    desk.keys("Ctrl+R")
    desk.answer("button.keep_map")
    desk.until(lambda: desk.frame.tick == 0)
    assert (desk.rows[0], desk.document.modified) == ("^........", True)


def test_dropped_files_open_and_a_bad_one_is_explained(desk):
    good = desk.lab.scenario(HERD, name="Good")
    bad = desk.lab.write("bad.toml", 'model = "neonoe"\nsede = 3')
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in (good, bad)])
    how = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier(0)
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(desk.window, kind(QPointF(600, 300), *how))
    message = desk.dialog(QMessageBox).text()
    assert message == f'{bad}: sede: unknown key "sede". Did you mean "seed"?'
    assert names(desk) == ["Good"]


def test_a_crash_is_recovered_from_the_autosave(desk, home):
    desk.start(HERD)
    desk.step(2)
    paint(desk)
    before = desk.digest()
    desk.crash()
    assert desk.answer("button.recover").endswith("recovered: 1.")
    assert (desk.digest(), desk.document.modified) == (before, True)
    desk.quit()
    assert list((home / "autosave").iterdir()) == []
    desk.launch()


def test_the_layout_and_the_last_worlds_are_remembered(desk):
    desk.start(HERD, name="One")
    desk.start(HERD, name="Two", file="two.toml")
    desk.menu("reopen")
    desk.window.docks["charts"].close()
    desk.restart()
    desk.window.start([])
    assert names(desk) == ["One", "Two"]
    assert desk.window.docks["charts"].isHidden()
    desk.menu("reset_layout")
    assert desk.window.docks["charts"].isVisible()


def test_a_name_with_a_dot_gets_its_suffix_and_replaces_nothing_unasked(desk, tmp_path):
    desk.start(HERD)
    desk.step()
    for command, suffix in (("save_scenario", ".toml"), ("save_run", ".neonoe")):
        desk.menu(command)
        desk.choose_file(tmp_path / "chap. 1.2")
        assert desk.document.path == tmp_path / f"chap. 1.2{suffix}"
    assert "holds the start of this world" in desk.page.banner.label.text()
    (tmp_path / "v1.2.png").write_text("mine")
    for answer, start in (("button.cancel", b"mine"), ("button.replace", b"\x89PNG")):
        desk.menu("chart_png")
        desk.choose_file(tmp_path / "v1.2")
        desk.answer(answer)
        assert (tmp_path / "v1.2.png").read_bytes()[:4] == start


def test_panels_wait_for_a_world(desk):
    panel, rivals = desk.window.docks.panels["managers"], HERD | {"manager": "blue"}
    assert not panel.isVisible()
    desk.start(HERD, rivals)
    desk.click_row(panel.managers, 1)
    assert panel.manager == "red"
    desk.menu("close")
    assert not panel.isVisible()
    desk.start(HERD, rivals)
    assert panel.isVisible() and panel.manager is None


@pytest.mark.parametrize(
    ("example", "expected"),
    [("duel", ["Duel", "Ouest", "Est"]), ("flock", ["Nuée", "Étourneaux"])],
)
def test_an_example_speaks_the_language_and_runs_the_same(desk, example, expected):
    desk.switch_language("Français")
    desk.open(examples()[example]).playback.stop()
    settings, tick = desk.frame.settings, desk.frame.tick
    parts = settings.managers if example == "duel" else settings.species
    assert [part.name for part in (settings, *parts)] == expected
    assert desk.digest() == advance(desk.lab.open(example), tick).simulation.digest()
