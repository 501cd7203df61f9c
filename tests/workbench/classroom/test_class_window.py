"""Reading and marking a class in the window, and what goes out on paper."""

import csv
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader
from PySide6.QtGui import QScreen
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QFileDialog, QLabel, QPlainTextEdit

from engine.labs.notebook import Page
from tests.classroom.support import curves, hand_in, png, warren
from tests.workbench.desk import cells_of
from tests.workbench.window.test_control_names import faults_in
from tests.workbench.window.test_small_screen import BESIDE_TASK_BAR, shows_whole
from workbench.panels.classroom.dialog import ClassDialog
from workbench.panels.labs.worksheet import write_worksheet

MARKUP = "<b>Grass</b> & <img src='x'>"


@pytest.fixture
def box(tmp_path):
    answers = {"Ali Roux": MARKUP, "Léa Blanc": "Luck, says Léa", "Zoé Petit": "Foxes.\n" * 90}
    for rank, (name, answer) in enumerate(answers.items(), 1):
        guess = Page(str(rank), True, answer, True, png(), "Food!", curves=curves(0, 30 * rank))
        count = Page(answer=f"{105 + 10 * rank}", sketch=[0, 50 * rank])
        hand_in(tmp_path / "box" / f"{name}.neonoe", warren(), name, guess=guess, count=count)
    (tmp_path / "box" / "Noé Gris.pdf").touch()
    return tmp_path / "box"


def read(desk, box):
    desk.menu("class")
    desk.click((dialog := desk.dialog(ClassDialog)).open_folder)
    desk.enter_path(desk.dialog(QFileDialog), box)
    desk.until(lambda: dialog.book)
    return dialog


def mark(desk, dialog, *typed):
    """Types in the line for the points of the free question. A tab goes to the comment."""
    dialog.tabs.setCurrentWidget(dialog.answers)
    desk.pick(dialog.answers.question, "guess.ask")
    desk.focus(dialog)
    dialog.answers.marker.points.setFocus()
    for entry in typed:
        for rank, words in enumerate(entry.split("\t")):
            if rank:
                desk.keys("Tab", on=QApplication.focusWidget())
            QTest.keyClicks(QApplication.focusWidget(), words)
        desk.keys("Return", on=QApplication.focusWidget())


def pages_of(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def test_a_class_is_marked_by_keyboard_and_exported(desk, box, tmp_path):
    desk.switch_language("Français")
    dialog = read(desk, box)
    assert [row[0] for row in cells_of(dialog.remarks)] == ["Noé Gris.pdf"]
    mark(desk, dialog, "1,5\tBien vu", "0", "2")
    assert dialog.isVisible() and dialog.answers.question.value == "count.predict"
    desk.click(dialog.export_marks)
    desk.enter_path(desk.dialog(QFileDialog), table := tmp_path / "notes.csv")
    desk.until(table.exists)
    rows = list(csv.reader(table.read_text("utf-8-sig").splitlines(), delimiter=";"))
    assert [row[:4] for row in rows[1:]] == [
        ["Ali Roux", "2,5", "4", "0"],
        ["Léa Blanc", "2", "4", "0"],
        ["Zoé Petit", "2", "4", "0"],
    ]
    desk.click(dialog.export_reports)
    desk.enter_path(desk.dialog(QFileDialog), box)
    desk.until(lambda: "3 copies" in dialog.news.text())
    ali = " ".join(pages_of(box / "Copies corrigées" / "Ali Roux.pdf"))
    assert all(words in ali for words in (MARKUP, "Food!", "Bien vu", "1,5 / 2"))
    assert ali.count("Bonne réponse") == 1  # of the one that he got wrong
    zoe = pages_of(box / "Copies corrigées" / "Zoé Petit.pdf")
    assert len(zoe) > 2 and all("Zoé Petit" in page for page in zoe)


def test_too_many_points_are_refused_and_a_last_word_is_kept_on_closing(desk, box):
    dialog = read(desk, box)
    mark(desk, dialog, "3")
    marker = dialog.answers.marker
    assert (dialog.problem.text(), marker.name.text()) == ("Type a number from 0 to 2.", "Ali Roux")
    assert marker.answer.toPlainText() == MARKUP
    QTest.keyClicks(marker.points, "2")
    dialog.reject()
    desk.flush()
    assert cells_of(read(desk, box).pupils.table)[0][3] == "3 / 4"


def test_the_projector_shows_the_mean_and_no_name(desk, box):
    dialog = read(desk, box)
    desk.click(dialog.hides_names)
    mark(desk, dialog)
    seen = [str(cells_of(t)) for t in (dialog.pupils.table, dialog.answers.table, dialog.remarks)]
    seen += [label.text() for label in dialog.findChildren(QLabel)]
    seen += [box.toPlainText() for box in dialog.findChildren(QPlainTextEdit)]
    seen += [c.itemText(n) for c in dialog.findChildren(QComboBox) for n in range(c.count())]
    words = " ".join(seen)
    assert "Luck, says …" in words
    assert not [name for name in ("Ali", "Léa", "Zoé", "Noé") if name in words]
    (rabbits,) = dialog.curves.chart.plot.curves
    assert rabbits.y[-1] == 60 and sorted(y[-1] for y in rabbits.runs.values()) == [30, 60, 90]


def test_each_control_has_a_name(desk, box):
    dialog = read(desk, box)
    for index in range(dialog.tabs.count()):
        dialog.tabs.setCurrentIndex(index)
        assert faults_in(desk, dialog) == set()


def test_a_worksheet_is_an_office_text_with_the_questions_and_no_answer(qapp, tmp_path):
    write_worksheet(warren(old="Twenty", new="<20> &"), "en", path := tmp_path / "sheet.odt")
    with zipfile.ZipFile(path) as archive:
        assert archive.read("mimetype") == b"application/vnd.oasis.opendocument.text"
        words = "".join(ElementTree.fromstring(archive.read("content.xml")).itertext())
        assert sum(name.startswith("Pictures/") for name in archive.namelist()) == 2
    assert all(text in words for text in ("<20> & rabbits", "☐ They level off", "Press Play"))
    assert "Grass is limited" not in words and "120" not in words


@pytest.mark.parametrize("hides_names", [False, True])
def test_each_question_fits_a_small_screen(desk, box, monkeypatch, hides_names):
    monkeypatch.setattr(QScreen, "availableSize", lambda _: BESIDE_TASK_BAR)
    desk.switch_language("Français")
    dialog = read(desk, box)
    dialog.hides_names.setChecked(hides_names)
    dialog.tabs.setCurrentWidget(dialog.answers)
    for index in range(dialog.answers.question.count()):
        dialog.answers.question.setCurrentIndex(index)
        desk.flush()
        assert shows_whole(dialog.body.content), dialog.answers.question.value


@pytest.mark.parametrize("export", ["export_marks", "export_reports"])
def test_marks_are_not_offered_the_folder_that_pupils_can_read(desk, box, export):
    desk.click(getattr(read(desk, box), export))
    assert Path(desk.dialog(QFileDialog).directory().path()) == Path.home()
