"""The Lab panel, with the lab that the manual gives in full."""

import re
import shutil

import pytest
from bs4 import BeautifulSoup
from PySide6.QtWidgets import QApplication, QToolButton, QToolTip

from engine.core.folders import user_folder
from engine.labs.folders import own_labs, shipped_labs
from engine.labs.notebook import MAX_ANSWER, LabTab
from engine.neonoe.edits.commands import RemoveManager
from tests.labs.support import change, write_rabbits
from tests.workbench.desk import rewind
from tests.workbench.labs.pupil import perform, predict, turn, write
from workbench.panels.help.gallery import Gallery
from workbench.panels.labs.highlighting import Halo
from workbench.panels.labs.prose import TeacherPage

HOSTILE = '<img src="x.png"> & <b>bold</b> **a**'


@pytest.fixture
def rabbits(tmp_path):
    return write_rabbits(tmp_path / "rabbits")


def begin(desk, folder):
    desk.open(folder / "lab.toml")
    predict(desk, "Yes")
    return desk.window.lab


def with_deeds(desk, rabbits, deeds):
    """Opens the lab, whose first step does these instead."""
    change(
        rabbits / "lab.toml",
        '{ reset = true }, { chart = "species" }, { go = 60 }',
        f'{{ chart = "species" }}, {deeds}',
    )
    return begin(desk, rabbits)


def tab_names(desk):
    return [document.name for document in desk.window.workspace.documents]


def test_the_panel_only_shows_with_a_lab_and_follows_the_language(desk):
    panel = desk.window.lab
    world = desk.start()
    assert not panel.isVisible()
    desk.menu("open")
    desk.choose_file(shipped_labs()["selection"] / "lab.toml")
    assert panel.isVisible() and panel.on_top and not desk.document.modified
    desk.switch_language("Deutsch")
    assert panel.heading.text() == "Leichtsinnige Gazellen"
    desk.menu("lab_teacher")
    page = desk.dialog(TeacherPage)
    assert "Grenzen des Modells" in page.reader.toPlainText()
    page.close()
    desk.menu("close")
    assert desk.document is world and not panel.isVisible()


def test_a_prediction_comes_before_the_rest_and_then_stays(desk, rabbits):
    desk.open(rabbits)
    panel, charts = desk.window.lab, desk.window.charts
    charts.choose("managers")
    assert not (panel.next.isEnabled() or panel.page.commit.isEnabled() or desk.shown(Halo))
    assert len(charts.current_plot().curves) == 1
    predict(desk)
    assert not (panel.page.prediction.isVisible() or desk.document.playback.playing)
    assert panel.page.predicted.text() == "No"
    framed = [halo.parent() for halo in desk.shown(Halo)]
    assert desk.window.menuBar() in framed
    assert any(
        w.defaultAction() is desk.window.commands["play"]
        for w in framed
        if isinstance(w, QToolButton)
    )
    perform(desk)
    theory = charts.current_plot().curves[-1]
    assert theory.dashed and theory.y[0] == pytest.approx(20) and len(theory.y) == 61
    charts.choose("food")
    assert not any(curve.dashed for curve in charts.current_plot().curves)


def test_a_step_gives_the_same_world_whatever_came_before(desk, rabbits):
    begin(desk, rabbits)
    turn(desk)
    perform(desk)
    expected, tabs = desk.digest(), desk.window.workspace.tabs
    tabs.setCurrentIndex(0)
    desk.document.reset()
    desk.settle()
    desk.document.edit("edit.remove_manager", RemoveManager("Rabbits"))
    desk.document.playback.play()
    perform(desk)
    assert desk.digest() == expected and tab_names(desk) == ["Meadow", "After the hunt"]
    desk.window.workspace.remove(desk.window.workspace.pages[0])
    perform(desk)
    assert desk.digest() == expected and sorted(tab_names(desk)) == ["After the hunt", "Meadow"]


@pytest.mark.parametrize("tick", [0, 5])
@pytest.mark.parametrize(
    "deed",
    [
        "{ event = { remove = { percent = 50 } } }",
        '{ event = { add = { manager = "Rabbits", ia = "RulesIA", count = 3 } } }',
        '{ event = { paint = { terrain = "desert" }, infect = { count = 2 } } }',
        '{ set = { "rules.growth_rate" = 0 } }',
        '{ remove_manager = "Rabbits" }',
    ],
)
@pytest.mark.first_case_in_ci
def test_an_edit_is_made_once_under_translated_names_and_undone(desk, rabbits, deed, tick):
    change(rabbits / "texts.en.toml", "[names]", '[names]\nRabbits = "Lapins"')
    change(rabbits / "meadow.toml", "map =", "disease = {}\nmap =")
    with_deeds(desk, rabbits, f"{{ go = {tick} }}, {deed}")

    def state():
        frame = desk.frame
        return frame.settings, frame.creatures["health"].tolist(), desk.rows

    rewind(desk, tick)
    before = state()
    perform(desk)
    once = state()
    perform(desk)
    assert before != once == state()
    desk.menu("undo")
    assert state() == before


def test_founders_change_at_tick_0_and_playing_stops_on_its_tick(desk, rabbits):
    change(rabbits / "texts.en.toml", "[names]", '[names]\nRabbits = "Lapins"')
    values = '{ set = { "managers.Rabbits.creatures[1].count" = 7 } }'
    with_deeds(desk, rabbits, f"{{ reset = true }}, {values}, {{ speed = 120 }}, {{ play = 3 }}")
    perform(desk)
    assert (desk.frame.tick, len(desk.frame.creatures), desk.document.playback.playing) == (
        3,
        7,
        False,
    )


def test_pausing_drops_the_remaining_deeds(desk, rabbits):
    panel = with_deeds(desk, rabbits, '{ play = 9000 }, { remove_manager = "Rabbits" }')
    desk.click(panel.page.perform)
    desk.until(lambda: desk.document.frame.tick)
    desk.menu("play")
    desk.until(lambda: not panel.performer.busy)
    assert desk.frame.settings.managers


def test_a_closed_branch_is_made_again(desk, rabbits):
    with (rabbits / "lab.toml").open("a") as plan, (rabbits / "texts.en.toml").open("a") as texts:
        plan.write('[[steps]]\nid = "later"\ndo = [{ open = "hunted" }, { go = 70 }]')
        texts.write('[steps.later]\ntitle = "Later"')
    begin(desk, rabbits)
    turn(desk)
    turn(desk)
    perform(desk)
    assert (desk.document.name, desk.frame.tick) == ("After the hunt", 70)


def test_a_save_carries_the_lab_and_the_answers_of_all_its_tabs(desk, rabbits, tmp_path):
    panel = begin(desk, rabbits)
    first = desk.document
    assert first.modified and desk.window.workspace.tabs.tabText(0).endswith("*")
    desk.click(panel.page.capture)
    desk.menu("branch")
    desk.until(lambda: len(tab_names(desk)) == 2)
    write(desk, panel.page.answer, "Grass")
    turn(desk)
    work = panel.notebook.work
    desk.menu("save")
    desk.choose_file(tmp_path / "mine.neonoe")
    assert not first.modified and not desk.document.modified
    shutil.rmtree(rabbits)
    desk.restart()
    desk.open(tmp_path / "mine.neonoe")
    assert desk.window.lab.notebook.work == work and work.page("growth").chart
    assert desk.window.lab.heading.text() == "A hunt" and not desk.document.modified
    perform(desk)
    assert desk.document.name == "After the hunt"


@pytest.mark.parametrize("turns", [0, 1])
@pytest.mark.first_case_in_ci
def test_a_save_reopens_on_the_chart_and_the_panel_that_its_steps_had_shown(
    desk, rabbits, tmp_path, turns
):
    with_deeds(desk, rabbits, '{ go = 3 }, { chart = "food" }, { panel = "family" }')
    perform(desk)
    for _ in range(turns):
        turn(desk)
    desk.menu("save")
    desk.choose_file(tmp_path / "mine.neonoe")
    desk.window.docks.reset()
    desk.restart()
    desk.open(tmp_path / "mine.neonoe")
    desk.flush()
    assert desk.window.charts.dataset.value == "food"
    for panel in (desk.window.lab, desk.window.docks.panels["family"]):
        assert panel.isVisible() and panel.on_top


@pytest.mark.slow
def test_answers_are_asked_about_with_the_last_tab_and_outlive_a_crash(desk, rabbits):
    begin(desk, rabbits)
    turn(desk)
    perform(desk)
    desk.window.autosave.save_all()
    write(desk, desk.window.lab.page.answer, "Slowly")
    desk.crash()
    desk.answer("button.recover")
    one, other = desk.until(lambda: len(found := desk.window.workspace.documents) == 2 and found)
    assert one.lab.notebook is other.lab.notebook
    assert desk.window.lab.page.answer.toPlainText() == "Slowly"
    desk.restart()
    begin(desk, rabbits)
    desk.menu("close")
    desk.answer("button.discard")
    assert not desk.window.workspace.pages and not desk.window.lab.isVisible()


@pytest.mark.parametrize("is_edited", [False, True])
def test_recovery_never_offers_answers_older_than_the_last_save(desk, rabbits, tmp_path, is_edited):
    panel, tabs = begin(desk, rabbits), desk.window.workspace.tabs
    turn(desk)
    perform(desk)
    if is_edited:
        tabs.setCurrentIndex(0)
        desk.document.edit("edit.remove_manager", RemoveManager("Rabbits"))
        tabs.setCurrentIndex(1)
    write(desk, panel.page.answer, "Old")
    desk.window.autosave.save_all()
    desk.settle()
    write(desk, panel.page.answer, " and new")
    desk.menu("save")
    desk.choose_file(tmp_path / "mine.neonoe")
    copies = (user_folder() / "autosave").glob("*/*.neonoe")
    works = [LabTab.from_save(copy).notebook.work for copy in copies]
    assert works == ([panel.notebook.work] if is_edited else [])


def test_a_paste_that_does_not_fit_leaves_the_answer_whole(desk, rabbits, tmp_path):
    panel = begin(desk, rabbits)
    answer = panel.page.answer
    write(desk, answer, "Start. The end.")
    desk.keys("Home", "Ctrl+Right", on=answer)
    QApplication.clipboard().setText("🐇" * (MAX_ANSWER - 14))
    desk.keys("Ctrl+V", on=answer)
    assert answer.toPlainText() == panel.notebook.work.page("growth").answer == "Start. The end."
    assert "Nothing was added" in QToolTip.text()
    QApplication.clipboard().setText(fitting := "🐇" * (MAX_ANSWER - 16))
    desk.keys("Ctrl+V", on=answer)
    write(desk, answer, "ab")
    assert answer.toPlainText() == f"Start{fitting}a. The end."
    desk.menu("save")
    desk.choose_file(path := tmp_path / "long.neonoe")
    assert LabTab.from_save(path).notebook.work.page("growth").answer == answer.toPlainText()


def test_what_people_write_stays_text(desk, rabbits, tmp_path):
    change(rabbits / "texts.en.toml", "What stops them?", "<img src='y.png'> Why?")
    (rabbits / "teacher.en.md").write_text("# Notes\n\n![a](picture.png) <img src='z.png'> end")
    panel = begin(desk, rabbits)
    write(desk, panel.page.answer, HOSTILE)
    desk.click(panel.teacher)
    reader = desk.dialog(TeacherPage).reader
    assert "<img" not in reader.toHtml() and "<img src='z.png'> end" in reader.toPlainText()
    turn(desk)
    turn(desk)
    assert panel.page.gaps.text().endswith("1, 2")
    desk.type(panel.page.pupil, "<i>Al")
    for name in ("report.html", "report.pdf"):
        desk.click(panel.page.export)
        desk.choose_file(tmp_path / name)
    page = BeautifulSoup((tmp_path / "report.html").read_text("utf-8"), "html.parser")
    assert not page.find("img") and all(t in page.text for t in (HOSTILE, "<i>Al", "y.png"))
    assert (tmp_path / "report.pdf").read_bytes().startswith(b"%PDF")


def test_a_copy_is_changed_and_found_first_in_the_gallery(desk):
    copy = shutil.copytree(shipped_labs()["selection"], own_labs() / "selection")
    change(copy / "texts.en.toml", "Natural selection", "Mine")
    change(copy / "lab.toml", '"play"', '"plai"')
    desk.menu("gallery")
    gallery = desk.dialog(Gallery)
    assert gallery.tiles.item(0).text() == "Lab: Mine"
    assert set(gallery.paths[1 : 1 + len(shipped_labs())]) == set(shipped_labs().values())
    desk.confirm(gallery)
    assert re.match(r'lab.toml: steps\[1\].point: .*"plai".*"play"', desk.answer())
    assert desk.window.lab.title.text() == "Mine"


def test_a_step_can_be_done_with_the_keyboard(desk, rabbits):
    desk.focus(desk.window)
    desk.open(rabbits)
    panel = desk.window.lab
    first_choice = panel.page.prediction.buttons.button(1)
    desk.until(first_choice.hasFocus)
    desk.keys("Space", "Tab", on=first_choice)
    assert panel.page.commit.hasFocus()
    desk.keys("Return", on=panel.page.commit)
    assert panel.page.predicted.text() == "Yes"
    desk.keys("Return", on=panel.page.perform)
    assert panel.performer.busy and not panel.page.capture.isEnabled()
    desk.until(lambda: not panel.performer.busy)
    assert panel.page.capture.isEnabled()


def test_a_branch_keeps_the_chart_of_frequencies_whose_numbers_end_at_one(desk):
    desk.open(shipped_labs()["drift"] / "lab.toml")
    charts = desk.window.charts
    desk.step(2)
    desk.menu("branch")
    charts.current_plot()
    desk.until(lambda: desk.window.workspace.document and desk.document.trunk)
    desk.settle()
    charts.current_plot()
    assert charts.dataset.value == "alleles"
    assert charts.chart.canvas.getAxis("left").tickStrings([1, 1.1], 1, 0.1) == ["1", ""]
