"""A lab from its editor to its pupils, on computers of their own, and back to the teacher."""

import shutil
import zipfile

import pytest
from PySide6.QtWidgets import QFileDialog, QLabel

from engine.labs.classroom.gathering import gather
from engine.labs.classroom.marks import Markbook
from engine.labs.notebook import LabTab
from tests.workbench.lab_editor.author import MEADOW, Author
from tests.workbench.labs.pupil import perform, predict, reply, turn, write
from workbench.panels.labs.signing import NameDialog
from workbench.shell.ui.language import tr


def begin_as(desk, handout, name):
    desk.window.files.open(handout)
    dialog = desk.dialog(NameDialog)
    desk.type(dialog.name, name)
    assert desk.confirm(dialog) is None
    desk.until(lambda: desk.window.lab.isVisible() and desk.window.lab.page)
    return desk.window.lab


def move_to(desk, monkeypatch, home):
    monkeypatch.setenv("NEONOE_HOME", str(home))
    desk.restart()


def save_as(desk, path):
    desk.keys("Ctrl+S")
    desk.choose_file(path)


def test_a_lab_is_made_done_by_three_pupils_gathered_and_marked(desk, tmp_path, home, monkeypatch):
    desk.lab.write("ia_plugins/Mine.toml", 'kind = "rules"\n[[rules]]\ndo = "wander"')
    author = Author(desk).begin(
        MEADOW.replace('"RulesIA", species = "fox"', '"Mine", species = "fox"')
    )
    desk.pick(author.ask("predict", "Who leads?", "choice", "Foxes", "Rabbits").right_choice, 2.0)
    author.record(lambda: desk.step(3))
    author.add_step("Later")
    author.record(lambda: desk.step(5))
    author.ask("predict", "Draw them.", "sketch")
    author.add_step("Why")
    author.write(ask="Why?", explain="SECRET")
    desk.click_row(author.editor.list.steps, 0)
    write(desk, author.form.teacher, "SECRET")
    (box := tmp_path / "box").mkdir()
    author.hand_out(box / "lab.neonoe", lambda d: d.options["explanations"].click())
    given = (box / "lab.neonoe").read_bytes()
    with zipfile.ZipFile(box / "lab.neonoe") as archive:
        assert not [name for name in archive.namelist() if b"SECRET" in archive.read(name)]
    shutil.rmtree(desk.lab.folder / "ia_plugins")

    worlds, maps = set(), set()
    for name in ("Zoé", "Ali", "Léa"):
        move_to(desk, monkeypatch, tmp_path / name)
        panel = begin_as(desk, box / "lab.neonoe", name)
        assert panel.notebook.lab.plan.steps[0].predict.right is None
        for _ in range(2):
            predict(desk)
            desk.window.docks.reveal("lab")
            perform(desk)
            turn(desk)
        reply(desk, panel.page.answer, f"Says {name}")
        worlds.add(desk.digest())
        maps.add(tuple(desk.rows))
        save_as(desk, box / f"{name}.neonoe")
    assert (len(worlds), len(maps)) == (3, 1) and (box / "lab.neonoe").read_bytes() == given

    move_to(desk, monkeypatch, home)
    book = Markbook(school_class := gather(box))
    assert [pupil.name for pupil in school_class.pupils] == ["Ali", "Léa", "Zoé"]
    assert [remark.file for remark in book.remarks] == ["lab.neonoe"]
    for pupil in school_class.pupils:
        assert book.total(pupil) == (1, 2, 1)
        later = pupil.work.page("step2")
        assert later.sketch and [curve.label for curve in later.curves.curves] == ["Rabbit", "Fox"]


@pytest.fixture
def handout(desk, author, tmp_path):
    author.record(lambda: desk.step(2))
    author.claim("population.rabbit", "above", 1000)
    author.write(ask="Why?", explain="Because.")
    author.hand_out(tmp_path / "lab.neonoe", lambda dialog: desk.click(dialog.little))
    desk.restart()
    return tmp_path / "lab.neonoe"


def test_a_pupil_replaces_neither_the_handout_nor_a_neighbours_work(desk, handout, tmp_path):
    write(desk, begin_as(desk, handout, "Ali").page.answer, "Mine")
    desk.keys("Ctrl+S")
    chooser = desk.dialog(QFileDialog)
    assert "Ali" in chooser.selectedFiles()[0]
    desk.choose_file(theirs := tmp_path / "work.neonoe")
    desk.restart()
    begin_as(desk, handout, "Ali")
    for path in (handout, theirs):
        before = path.read_bytes()
        desk.keys("Ctrl+S")
        (chooser := desk.dialog(QFileDialog)).setOption(QFileDialog.Option.DontConfirmOverwrite)
        desk.choose_file(path)
        assert path.name in desk.answer() and path.read_bytes() == before
    desk.open(theirs)  # with no question: it is not a handout
    assert desk.window.lab.page.answer.toPlainText() == "Mine"


def test_hidden_controls_are_only_hidden_in_the_handout(desk, handout):
    commands, docks = desk.window.commands, desk.window.docks
    begin_as(desk, handout, "Ali")
    shown = {name for name, action in commands.by_name.items() if action.isVisible()}
    assert {"play", "save", "repeat", "describe_world", "lab_report"} <= shown
    assert not {"settings", "tool_brush", "sweep", "lab_edit", "lab_hand_out"} & shown
    assert not (docks["editor"].isVisible() or docks["editor"].toggleViewAction().isVisible())
    desk.start()
    assert commands["settings"].isVisible() and docks["editor"].toggleViewAction().isVisible()


def test_a_run_against_the_claim_is_said_and_repeat_is_offered(desk, handout):
    page = begin_as(desk, handout, "Ali").page
    assert not page.surprise.isVisible()
    perform(desk)
    desk.until(page.surprise.isVisible)
    rabbits = desk.document.update.whole_series.values[-1, 0]
    assert any(f"In yours, it is {count:.0f}." in page.surprise.details.text() for count in rabbits)
    assert page.surprise.repeat.text() == tr("action.repeat")
    desk.click(page.surprise.repeat)
    desk.until(lambda: desk.window.charts.repeats.on_show(desk.document), 120_000)


def test_an_answer_stays_as_it_was_before_the_explanation(desk, handout, tmp_path):
    page = begin_as(desk, handout, "Ali").page
    write(desk, page.answer, "No idea")
    desk.click(page.explain)
    assert not page.answer.isVisible()
    write(desk, page.correction, "Now I see")
    save_as(desk, path := tmp_path / "ali.neonoe")
    written = LabTab.from_save(path).notebook.work.page("step1")
    assert (written.answer, written.correction) == ("No idea", "Now I see")


def test_what_a_step_asks_of_pupils_cannot_be_hidden(desk, author):
    def doing():
        desk.step(1)
        desk.menu("tool_brush")
        desk.drag((3, 3), (9, 3))

    author.record(doing)
    offered = []
    author.hand_out(desk.lab.folder / "lab.neonoe", lambda dialog: offered.extend(dialog.items))
    assert "settings" in offered and not {"tool_brush", "panel.editor", "play"} & set(offered)


def test_unticked_curves_stay_out_and_a_step_done_by_hand_reaches_the_class(desk, author, tmp_path):
    def doing():
        desk.step(3)
        desk.window.charts.current_plot()
        desk.click_row(desk.window.charts.chart.legend, 1)

    assert "Without 1 of its curves" in "".join(author.record(doing))
    author.hand_out(tmp_path / "lab.neonoe")
    desk.restart()
    desk.switch_language("Français")
    panel = begin_as(desk, tmp_path / "lab.neonoe", "Léa")
    assert not panel.notebook.work.page("step1").curves
    desk.step(5)
    desk.until(lambda: panel.notebook.work.page("step1").curves)
    save_as(desk, path := tmp_path / "léa.neonoe")
    assert any("léa.neonoe" in label.text() for label in desk.page.banner.findChildren(QLabel))
    kept = LabTab.from_save(path).notebook.work.page("step1").curves
    assert (kept.last_tick, [curve.label for curve in kept.curves]) == (3, ["Lapin"])
    assert len(desk.window.charts.current_plot().curves) == 1
