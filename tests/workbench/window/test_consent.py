"""The question before someone else's Python, on a computer with no kernel layer."""

import shutil

import pytest
import tomli_w
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QMessageBox

from engine.core.folders import SHIPPED, examples
from engine.core.models import model_named
from engine.core.plugins import consent
from engine.core.plugins.library import Library, Plugin
from engine.neonoe.edits.commands import AddCreatures
from engine.neonoe.scenario.settings import CreatureGroup
from engine.sandbox.viewer import has_kernel_layer
from engine.storage.opening import open_run
from engine.storage.saves import write_save
from tests.support import ROOT, advance, loaded_ias
from workbench.models.neonoe.contests.tournament import TournamentDialog
from workbench.shell.session.saving import save_document
from workbench.shell.ui.language import tr

SOURCE = (SHIPPED / "ia_plugins/RandomIA.py").read_text("utf-8").replace("RandomIA", "Guest")
GROUP = {"ia": "Guest", "count": 1}


def carried(source=SOURCE):
    return [{"name": "Guest", "sources": {"ia_plugins/Guest.py": source}}]


@pytest.fixture(autouse=True)
def loaded(monkeypatch):
    """The names of the IAs that were sent to a process."""
    monkeypatch.setattr("workbench.window.consent_prompt.has_kernel_layer", lambda: False)
    return loaded_ias(monkeypatch)


@pytest.fixture
def champion(lab):
    content = {"content": "creatures", "creatures": [GROUP], "ias": carried()}
    return lab.write("champion.toml", tomli_w.dumps(content))


def refuse(desk, loaded):
    assert "Guest" in desk.answer("consent.refuse")
    assert "Guest" not in loaded and not desk.shown(QMessageBox)


def opens_unasked(desk, path):
    document = desk.window.files.open(path)
    desk.until(lambda: document.update or desk.shown(QMessageBox), 180_000)
    return not desk.shown(QMessageBox)


def test_it_asks_first_and_once_for_each_source(desk, loaded):
    world = desk.lab.scenario(GROUP, ias=carried())
    desk.window.files.open(world)
    box = desk.dialog(QMessageBox)
    assert box.defaultButton().text() == tr("consent.refuse")
    QTest.keyClick(box, Qt.Key.Key_Escape)
    desk.until(lambda: not desk.window.workspace.pages)
    assert not loaded and not desk.shown(QMessageBox)

    desk.window.files.open_all([world, desk.lab.scenario(GROUP, file="2.toml", ias=carried())])
    assert "trust" in desk.answer("consent.run")
    assert loaded == ["Guest"] * 2
    desk.restart()
    assert opens_unasked(desk, world)
    assert not opens_unasked(
        desk, desk.lab.scenario(GROUP, file="3.toml", ias=carried(SOURCE + "#"))
    )
    desk.restart()  # with the question still open
    assert loaded == ["Guest"] * 3


def test_a_namesake_of_a_shipped_ia_is_a_stranger(desk):
    ias = [{"name": "BasicIA", "sources": {"ia_plugins/BasicIA.py": SOURCE}}]
    assert not opens_unasked(desk, desk.lab.scenario({"ia": "BasicIA"}, ias=ias))


def test_code_that_an_event_would_bring_later(desk, loaded):
    event = {"tick": 50, "add": {"manager": "red", **GROUP}}
    desk.window.files.open(desk.lab.scenario({"ia": "RandomIA"}, events=[event], ias=carried()))
    refuse(desk, loaded)


@pytest.mark.parametrize("rewound", [False, True])
def test_a_save(desk, loaded, tmp_path, monkeypatch, rewound):
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr(consent, "_guard", None)
        run = advance(desk.lab.start({"ia": "RandomIA"}), 2)
        run.edit(AddCreatures("red", [CreatureGroup(**GROUP)], (Plugin(**carried()[0]),)))
        advance(run, 1)
        if rewound:
            run.seek(1)
        write_save(save := tmp_path / "theirs.neonoe", run)
    loaded.clear()
    desk.window.files.open(save)
    refuse(desk, loaded)
    assert not loaded


def test_a_lab_whose_last_world_carries_code(desk, loaded, tmp_path):
    folder = shutil.copytree(SHIPPED / "saves/labs/drift", tmp_path / "drift")
    with (folder / "winter.toml").open("a", encoding="utf-8") as file:
        file.write("\n" + tomli_w.dumps({"ias": carried()}))
    desk.window.files.open(folder)
    refuse(desk, loaded)


def test_imported_creatures(desk, loaded, champion):
    desk.start({"ia": "RandomIA", "count": 1})
    for key, count in (("consent.refuse", 1), ("consent.run", 2)):
        assert "Guest" not in loaded
        desk.menu("import_creatures")
        desk.enter_path(desk.dialog(QFileDialog), champion)
        desk.answer(key)
        assert len(desk.frame.creatures) == count


def test_a_tournaments_entrant(desk, loaded, champion):
    desk.open(examples()["duel"])
    desk.menu("tournament")
    dialog = desk.dialog(TournamentDialog)
    dialog._offer(champion)
    desk.click(dialog.start)
    refuse(desk, loaded)
    assert "not run" in desk.until(dialog.problem.text)


def test_ones_own_ia_needs_no_question_even_after_an_edit(desk, tmp_path):
    desk.lab.ia("Guest", SOURCE)
    assert opens_unasked(desk, desk.lab.scenario(GROUP))
    desk.step()
    save_document(desk.document, save := tmp_path / "mine.neonoe", True)
    desk.settle()
    desk.lab.ia("Guest", SOURCE + "# better")
    desk.restart()
    assert opens_unasked(desk, save)


def test_nor_does_a_rule_sheet_or_what_release_1_shipped(desk):
    sheet = {"name": "Guest", "sources": {"ia_plugins/Guest.toml": 'kind = "rules"'}}
    assert not consent.Trust(desk.lab.library).strangers([Plugin(**sheet)])
    desk.window.files.open(ROOT / "tests/fixtures/release1/arena.neonoe")  # and four shipped IAs
    assert "your own IAs: Keeper.\n" in desk.answer("consent.refuse")


@pytest.mark.parametrize("save", sorted((ROOT / "tests/fixtures/release2").glob("*.neonoe")))
def test_nor_what_release_2_shipped(save):
    with open_run(save, Library()) as run:
        held = list(model_named("neonoe").code_in(run.simulation.save()))
    shipped = {path.stem for path in Library.shipped().files()}
    assert held and not shipped & {ia.name for ia in consent.Trust(Library()).strangers(held)}


def test_nor_does_anything_behind_the_kernel_layer(desk, monkeypatch):
    monkeypatch.setattr("workbench.window.consent_prompt.has_kernel_layer", has_kernel_layer)
    assert opens_unasked(desk, desk.lab.scenario(GROUP, ias=carried())) == has_kernel_layer()


def test_a_refused_recovery_is_offered_again(desk, monkeypatch):
    with monkeypatch.context() as release_1:  # which trusted nothing, and asked nothing
        release_1.setattr(consent.Trust, "strangers", lambda *_: [])
        desk.start(GROUP, ias=carried())
        desk.step()
        desk.document.edit("add_creatures", AddCreatures("red", [CreatureGroup(**GROUP)]))
        desk.settle()
        digest = desk.digest()
        desk.crash()
    desk.press_button("button.recover")
    assert "Guest" in desk.answer("consent.refuse")
    desk.restart()
    desk.window.autosave.offer_recovery(desk.window)
    desk.press_button("button.recover")
    desk.answer("consent.run")
    assert desk.digest() == digest
