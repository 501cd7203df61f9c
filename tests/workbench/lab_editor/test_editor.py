"""The lab editor: its steps, its undo, and what it saves."""

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QDialogButtonBox, QToolButton

from engine.core.plugins.library import Library
from engine.labs.folders import own_labs, read_lab, shipped_labs
from engine.labs.questions import Question
from tests.workbench.desk import cells_of
from tests.workbench.lab_editor.author import Author
from tests.workbench.labs.pupil import predict
from tests.workbench.window.test_control_names import faults_in
from workbench.panels.lab_editor.check_dialog import CheckDialog
from workbench.panels.lab_editor.theory_dialog import TheoryDialog
from workbench.panels.labs.highlighting import Halo

HOSTILE = '<b>"{x}"</b> \\ é'


def titles(author):
    return [author.draft.texts.steps[step.id].title for step in author.draft.plan.steps]


def saved_lab():
    (folder,) = own_labs().iterdir()
    return read_lab(folder, Library())


def test_steps_are_added_moved_removed_and_undone(desk, author):
    desk.type(author.form.title, "One")
    author.add_step("Two")
    assert desk.window.focusWidget() is author.form.title
    author.add_step("Three")
    desk.click(author.editor.list.up)
    assert titles(author) == ["One", "Three", "Two"]
    desk.click(author.editor.list.remove)
    assert titles(author) == ["One", "Two"]
    desk.keys("Ctrl+Z", on=author.form.title)
    desk.keys("Ctrl+Z", on=author.form.title)
    assert titles(author) == ["One", "Two", "Three"]
    desk.click(author.editor.list.undo)  # all the typing in one box
    assert author.form.title.text() == "New step"
    desk.click(author.editor.list.redo)
    assert author.form.title.text() == "Three"


def test_each_kind_of_question_is_saved_with_its_words(desk, author):
    desk.type(author.editor.list.title, HOSTILE)
    choice = author.ask("predict", HOSTILE, "choice", "Up", "Down")
    desk.pick(choice.right_choice, 2.0)
    number = author.ask("ask", "How many?", "number")
    desk.type(number.right_number.line, "12.5")
    desk.type(number.within, 2)
    author.add_step("Sketch")
    author.record(lambda: desk.step(2))
    author.ask("predict", "Draw them.", "sketch")
    desk.keys("Ctrl+S")
    lab = saved_lab()
    first, second = lab.plan.steps
    assert first.predict == Question(kind="choice", right=2)
    assert first.ask == Question(kind="number", right=12.5, within=2)
    assert second.predict.measure == "population.rabbit" and second.predict.top >= 50
    texts = lab.texts["en"]
    assert texts.title == texts.steps[first.id].predict == HOSTILE
    assert texts.steps[first.id].predict_choices == ["Up", "Down"]
    assert (lab.folder / "picture.png").exists() and not author.panel.modified


def test_a_mistake_is_shown_by_its_step_and_nothing_is_saved(desk, author):
    author.add_step("Two")
    author.ask("ask", "Which?", "choice", "Only one")
    desk.until(lambda: author.editor.problem.text().startswith("Step 2: "))
    desk.click_row(author.editor.list.steps, 1)
    desk.keys("Ctrl+S")
    assert desk.answer() == author.editor.problem.text()
    assert author.form.title.text() == "Two" and not own_labs().exists()


def test_the_wheel_scrolls_past_a_field(desk, author):
    question = author.ask("ask", "Why?", "text")
    author.form.title.setFocus()
    desk.wheel(question.kind, QPointF(5, 5), -1)
    assert author.step.ask.kind == "text"


def test_a_click_points_at_a_control_and_does_nothing_else(desk, author):
    action = desk.window.commands["step"]
    (button,) = (b for b in desk.shown(QToolButton) if b.defaultAction() is action)
    desk.click(author.form.point)
    desk.click(button)
    desk.click(author.form.point)
    desk.menu("branch")
    desk.click(author.form.point)
    desk.click(desk.window.charts.dataset)
    assert author.step.point == ["step", "branch", "chart"] and len(desk.shown(Halo)) >= 3
    assert desk.frame.tick == 0 and len(desk.window.workspace.pages) == 1


def test_a_theory_curve_shows_while_it_is_picked_and_goes_if_cancelled(desk, author):
    author.record(lambda: desk.step(2))
    for is_kept in (False, True):
        desk.click(author.form.add_theory)
        dialog = desk.dialog(TheoryDialog)
        desk.pick(dialog.curve, "logistic")
        desk.type(dialog.boxes["capacity"], 80)
        assert len(desk.window.charts.current_plot().curves) == 3
        wanted = QDialogButtonBox.StandardButton.Ok if is_kept else QDialogButtonBox.Cancel
        desk.click(dialog.buttons.button(wanted))
        assert [each.capacity for each in author.step.theory] == [80] * is_kept


def test_claims_are_read_back_and_checked(desk, author):
    author.record(lambda: desk.step(3))
    assert author.claim("population.rabbit", "above", 10).startswith("True")
    assert author.claim("population.fox", "above", 100).startswith("False")
    desk.menu("lab_check")
    dialog = desk.dialog(CheckDialog)
    desk.until(lambda: not dialog.running, 120_000)
    rows = cells_of(dialog.table)
    assert [row[1] for row in rows] == author.form.claims.lines
    assert [row[2] for row in rows] == ["20 of 20", "0 of 20"]


def test_a_preview_is_a_pupils_view_whose_answers_count_for_nothing(desk, author):
    author.write(predict="Well?")
    desk.menu("lab_preview")
    desk.until(lambda: desk.window.lab.isVisible() and desk.window.lab.page)
    assert not author.panel.isVisible()
    predict(desk, "Yes")
    desk.keys("Ctrl+W")
    assert author.editor and len(desk.window.workspace.pages) == 1
    assert author.form.texts["predict"].toPlainText() == "Well?"


def test_an_unsaved_lab_is_asked_about_and_outlives_a_crash(desk, author):
    author.write(intro="Hours of work")
    desk.keys("Ctrl+W")
    desk.answer("button.cancel")
    assert author.form.texts["intro"].toPlainText() == "Hours of work"
    desk.crash()
    desk.answer("button.recover")
    assert author.form.texts["intro"].toPlainText() == "Hours of work"
    desk.settle()
    desk.keys("Ctrl+W")
    desk.answer("button.save")
    assert saved_lab().texts["en"].steps["step1"].intro == "Hours of work"
    assert not desk.window.workspace.pages


def test_ones_own_lab_is_changed_in_place(desk, author):
    desk.keys("Ctrl+S")
    desk.restart()
    desk.open(saved_lab().folder)
    desk.menu("lab_edit")
    desk.type(author.editor.list.title, "Renamed")
    desk.settle()
    desk.keys("Ctrl+S")
    assert saved_lab().texts["en"].title == "Renamed"


@pytest.mark.parametrize("name", shipped_labs())
@pytest.mark.first_case_in_ci
def test_a_shipped_lab_is_changed_in_one_language(desk, name):
    desk.switch_language("Français")
    desk.open(shipped_labs()[name])
    desk.menu("lab_edit")
    author = Author(desk)
    steps, original = author.editor.list.steps, read_lab(shipped_labs()[name], Library())
    desk.settle()
    for row in range(1, steps.count()):
        desk.click_row(steps, row)
        form = author.form
        lines = [*form.deeds.lines, *form.pointed.lines, *form.theories.lines]
        assert len(form.deeds.lines) == len(author.step.do)
        assert not [line for line in lines if "lab_editor." in line or "deed." in line]
    assert not author.panel.modified
    desk.type(author.editor.list.title, "Le mien")
    desk.keys("Ctrl+S")
    mine = saved_lab()
    assert set(mine.texts) == set(mine.teacher) == {"fr"}
    assert mine.texts["fr"].steps == original.texts["fr"].steps


def test_each_control_has_a_name(desk, author):
    desk.switch_language("Français")
    author.record(lambda: desk.step(2))
    author.ask("predict", "?", "sketch")
    assert faults_in(desk, author.panel) == set()
