"""The manual in the window's language."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QTextCursor

from workbench.panels.help.manual import PAGES, Manual
from workbench.panels.help.pages import anchors_in, file_of


@pytest.fixture
def manual(desk):
    desk.switch_language("Français")
    desk.keys("F1")
    return desk.dialog(Manual)


def top_line(manual):
    return manual.reader.cursorForPosition(QPoint(30, 8)).block().text()


def click_link(desk, manual, words):
    reader = manual.reader
    cursor = reader.document().find(words)
    cursor.setPosition(cursor.selectionStart() + 2)
    reader.setTextCursor(cursor)
    desk.flush()
    before = top_line(manual)
    desk.click(reader.viewport(), reader.cursorRect().center())
    return before


def search(desk, manual, words):
    desk.type(manual.search, words)
    desk.keys("Return", on=manual.search)
    return manual.reader.textCursor().selectedText()


def test_it_opens_in_the_windows_language_and_follows_it_at_the_same_section(desk, manual):
    assert (top_line(manual), manual.note.text()) == ("Guide d’utilisation", "")
    assert not manual.back.isEnabled()
    click_link(desk, manual, "prévu")
    assert top_line(manual) == "Événements"
    for language, heading, title in (
        ("Deutsch", "Ereignisse", "Anleitung"),
        ("English", "Events", "User guide"),
    ):
        desk.switch_language(language)
        desk.flush()
        assert (top_line(manual), manual.contents.currentItem().text()) == (heading, title)


def test_a_change_of_language_keeps_the_place_within_a_section(desk, manual):
    desk.click_row(manual.contents, PAGES.index("tutorial"))
    search(desk, manual, "addToMutationSystem")
    desk.switch_language("Deutsch")
    desk.flush()
    line = QTextCursor(manual.reader.document().find("addToMutationSystem"))
    assert manual.reader.toPlainText().startswith("Einführung")
    assert manual.reader.viewport().rect().contains(manual.reader.cursorRect(line))


def test_an_english_page_says_so_and_its_links_lead_back_to_the_language(desk, manual):
    left = click_link(desk, manual, "Les règles")
    assert top_line(manual) == "Events"
    assert manual.note.text() == "Cette page n’existe qu’en anglais."
    desk.click(manual.back)
    assert (top_line(manual), manual.note.text()) == (left, "")
    desk.click_row(manual.contents, PAGES.index("minos"))
    click_link(desk, manual, "settings dialog")
    assert top_line(manual) == "Réglages et bestioles"
    desk.switch_language("English")
    desk.click(manual.back)
    assert (manual.contents.currentItem().text(), manual.note.text()) == ("Minos", "")


def test_the_search_reads_the_translations_and_overlooks_accents(desk, manual):
    assert search(desk, manual, "secheresse") == "sécheresse"
    assert search(desk, manual, "CONTRE L'IA par defaut") == "contre l’IA par défaut"
    assert manual.contents.currentItem().text() == "Une IA sans code"
    assert search(desk, manual, "clopper") == "Clopper"
    for absent in ("Hide in the forest", "[^\\(.*"):
        search(desk, manual, absent)
        assert "n’est pas dans le manuel" in manual.note.text()


def test_the_reader_and_the_links_count_the_same_sections(desk, manual):
    for row, page in enumerate(PAGES):
        desk.click_row(manual.contents, row)
        document = manual.reader.document()
        blocks = map(document.findBlockByNumber, range(document.blockCount()))
        headings = [block for block in blocks if block.blockFormat().headingLevel()]
        assert len(headings) == len(anchors_in(file_of(page, "fr"))), page
