"""The sealed past, replaced futures, and edits that must reach no other tab."""

import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QSlider

from engine.core.folders import examples
from engine.labs.folders import shipped_labs
from engine.storage.toml_files import parse_scenario
from tests.engine.worlds import GRAZER
from tests.support import ROOT
from tests.workbench.desk import rewind
from workbench.models.neonoe.window_setup import WindowSetup
from workbench.models.neonoe.world_settings.dialog import WorldDialog
from workbench.shell.dialogs.tabbed import TabbedDialog

WALKER = 'kind = "rules"\n[[rules]]\ndo = "wander"\n'


@pytest.fixture
def old_save(desk, tmp_path):
    return desk.open(
        shutil.copy(ROOT / "tests/fixtures/release2/rewound.neonoe", tmp_path / "a.neonoe")
    )


def notice(desk):
    desk.settle()
    return desk.page.offers.label.text() if desk.page.offers.isVisible() else None


def take_offer(desk):
    desk.click(desk.page.offers.button)
    desk.settle()
    desk.until(lambda: desk.page)
    desk.settle()


def test_the_timeline_of_an_old_save_only_stops_at_the_states_that_it_holds(desk, old_save):
    assert "Up to tick 40, this run cannot be replayed" in notice(desk)
    for typed, shown in ((33, 40), (3, 20)):
        desk.type(desk.page.timeline.tick, typed)
        QTest.keyClick(desk.page.timeline.tick, Qt.Key.Key_Return)
        desk.until(lambda shown=shown: desk.frame.tick == shown)
    for key, shown in ((Qt.Key.Key_Right, 40), (Qt.Key.Key_Left, 20)):
        QTest.keyClick(desk.page.timeline.slider, key)
        desk.until(lambda shown=shown: desk.frame.tick == shown)


def test_an_old_save_offers_a_new_run_from_the_start_in_a_branch(desk, old_save):
    take_offer(desk)
    assert desk.document is not old_save and desk.document.trunk.horizon == 40
    assert (desk.frame.tick, desk.document.update.seal, old_save.frame.tick) == (0, None, 20)


def test_playing_from_a_sealed_state_says_that_the_rest_is_kept(desk, old_save):
    desk.step()
    assert "from tick 20. The former one, up to tick 40, is kept" in notice(desk)
    desk.menu("replaced_future")
    desk.until(lambda: desk.page and desk.document is not old_save)
    assert (desk.frame.tick, desk.document.name) == (40, "Rewound (former course)")


def test_saving_another_course_over_the_file_asks_first_and_only_once(desk, old_save):
    desk.step()
    desk.document.playback.seek(45)
    desk.until(lambda: desk.frame.tick == 45)
    desk.keys("Ctrl+S")
    assert "former course of this run, from tick 20 to 40" in desk.answer("button.replace")
    desk.step()
    desk.keys("Ctrl+S")
    desk.until(lambda: not old_save.modified)


def sheet_of(document):
    (plugin,) = document.frame.plugins
    return plugin.sources[plugin.data_file]


def rewrite(desk, path, text):
    """As another editor would, once the workbench has seen the file."""
    reloader = desk.window.findChild(WindowSetup).reloader
    before = desk.until(lambda: reloader.latest.get(path))
    path.write_text(text)
    desk.until(lambda: reloader.latest[path] != before)
    desk.settle()


def test_editing_a_sheet_reaches_the_front_tab_and_loses_no_future(desk):
    path = desk.lab.write("ia_plugins/Mine.toml", GRAZER)
    control = desk.start({"ia": "Mine", "count": 5})
    desk.step(6)
    end = desk.digest()
    rewind(desk, 2)
    front = desk.start({"ia": "Mine", "count": 5}, file="other.toml")
    desk.step(6)
    rewind(desk, 2)
    rewrite(desk, path, WALKER)
    assert (sheet_of(front), front.update.horizon) == (WALKER, 2)
    assert (sheet_of(control), control.update.horizon, control.modified) == (GRAZER, 6, False)
    assert "from tick 2. The former one, up to tick 6, is kept" in notice(desk)
    take_offer(desk)
    assert (desk.frame.tick, desk.digest()) == (6, end)
    desk.window.workspace.tabs.setCurrentIndex(0)
    assert "keeps its own version of Mine" in notice(desk)
    take_offer(desk)
    assert sheet_of(control) == WALKER and "is kept" in notice(desk)


@pytest.mark.parametrize("tick", [0, 2])
def test_a_sheet_that_only_a_future_event_uses_follows_edits(desk, tick):
    path = desk.lab.write("ia_plugins/Late.toml", GRAZER)
    arrival = {"tick": 4, "add": {"manager": "red", "ia": "Late", "at": [4, 4]}}
    desk.start(managers=[{"name": "red"}], events=[arrival])
    desk.step(tick)
    rewrite(desk, path, "kind = 'rules'\n[[rules]]\ndo = 'fly'")
    assert "keeps its old code" in desk.page.banner.label.text()
    rewrite(desk, path, WALKER)
    for _ in range(2):
        rewind(desk, 5)
        assert desk.frame.creatures[["x", "y"]].tolist() not in ([], [(4, 4)])
        desk.document.reset()
        desk.until(lambda: desk.frame.tick == 0)


def test_settings_left_open_while_events_pass_change_only_what_was_typed(desk):
    desk.open(shipped_labs()["moths"])
    rewind(desk, 20)
    dialogs = []
    for _ in range(2):
        desk.menu("settings")
        dialogs.append(desk.dialog(WorldDialog))
    desk.document.playback.seek(70)
    desk.until(lambda: desk.frame.tick == 70)
    sooty = desk.frame.settings
    assert sooty.genes != dialogs[0].shown.genes
    assert desk.confirm(dialogs[0]) is None and not desk.document.update.undo
    desk.type(dialogs[1].general.editor("name"), "Renamed")
    assert desk.confirm(dialogs[1]) is None
    now = desk.frame.settings
    assert (now.name, now.genes, now.terrains) == ("Renamed", sooty.genes, sooty.terrains)


@pytest.mark.parametrize("name", ["seasons", "duel", "arms-race", "minos-zone", "boids"])
@pytest.mark.first_case_in_ci
def test_ok_with_nothing_typed_edits_nothing(desk, tmp_path, name):
    desk.open(shutil.copy(examples()[name], tmp_path / "copy.toml"))
    desk.step()
    desk.menu("settings")
    assert desk.confirm(desk.dialog(TabbedDialog)) is None and not desk.document.update.undo


def test_a_slider_behind_another_panel_changes_no_tab_but_the_one_in_front(desk):
    first = desk.open(desk.lab.write("a.toml", 'model = "minos"'))
    controls = desk.window.controls
    controls.refresh()
    controls.set_on_top(False)
    front = desk.open(desk.lab.write("b.toml", 'model = "minos"'))
    QTest.keyClick(controls.sections["minos"][0].findChild(QSlider), Qt.Key.Key_PageUp)
    desk.settle()
    assert (first.modified, front.modified) == (False, True)


def test_a_new_world_has_the_rules_of_a_file_that_gives_none(desk):
    desk.keys("Ctrl+N")
    dialog = desk.dialog(WorldDialog)
    desk.click(dialog.start.buttons["empty"])
    assert desk.confirm(dialog) is None
    new, written = desk.frame.settings, parse_scenario('model = "neonoe"')
    for key in ("rules", "species", "mutation", "arena", "network", "disease", "genes"):
        assert getattr(new, key) == getattr(written, key)
