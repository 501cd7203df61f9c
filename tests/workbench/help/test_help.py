"""The manual, the gallery, and finding each command."""

import re

import pytest
from PySide6.QtWidgets import QMenu

from engine.core.folders import examples
from tests.support import ROOT
from workbench.panels.help.gallery import Gallery
from workbench.panels.help.manual import PAGES, Manual
from workbench.panels.help.pages import FOLDER, anchors_in
from workbench.shell.model_ui import all_uis


def prose(path):
    return re.sub(r"```.*?```", "", path.read_text("utf-8"), flags=re.DOTALL)


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(FOLDER.rglob("*.md"))])
def test_each_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", prose(page)):
        target = (page.parent / file).resolve() if file else page
        assert target.is_file() and target.parent in (FOLDER, *FOLDER.glob("??"))
        if anchor:
            assert anchor in anchors_in(target)


def test_the_window_and_the_readme_list_every_page():
    assert sorted(PAGES) == sorted(path.stem for path in FOLDER.glob("*.md"))
    assert set(PAGES) == set(re.findall(r"docs/([\w-]+)\.md", prose(ROOT / "README.md")))


def test_help_opens_at_the_model_in_front_and_searches_all_pages(desk):
    desk.open(examples()["flock"])
    desk.keys("F1")
    manual = desk.dialog(Manual)
    assert manual.reader.toPlainText().startswith("Boids\n")
    desk.menu("ia_reference")
    assert desk.shown(Manual) == [manual] and "computeAction" in manual.reader.toPlainText()
    desk.type(manual.search, "clopper")
    desk.keys("Return", on=manual.search)
    assert manual.contents.currentItem().text() == "Experiments"
    assert manual.reader.textCursor().selectedText() == "Clopper"
    desk.type(manual.search, "<b>x")
    desk.keys("Return", on=manual.search)
    assert manual.isVisible() and "<b>x" in manual.note.text()


def test_the_gallery_pictures_every_example_and_opens_one(desk):
    desk.menu("gallery")
    gallery = desk.dialog(Gallery)
    names = [name for ui in all_uis().values() for name in ui.examples]
    assert sorted(names) == sorted(examples())
    assert all(gallery.tiles.item(row).icon().availableSizes() for row in range(len(gallery.paths)))
    desk.click_row(gallery.tiles, gallery.paths.index(examples()["minos-zone"]))
    assert desk.confirm(gallery) is None
    assert desk.document.origin == examples()["minos-zone"]


def test_every_command_has_a_menu_entry_and_no_two_share_a_key(desk):
    commands = [action for action in desk.window.actions() if action.objectName()]
    menus = {menu.menuAction(): menu for menu in desk.window.findChildren(QMenu)}
    entries = desk.window.menuBar().actions()
    for entry in entries:
        entries += menus[entry].actions() if entry in menus else []
    assert len(commands) > 70
    assert [action.objectName() for action in commands if action not in entries] == []
    for example in ("duel", "minos", "flock"):
        desk.open(examples()[example])
        keys = [key.toString() for a in commands if a.isVisible() for key in a.shortcuts()]
        assert len(keys) == len(set(keys))
