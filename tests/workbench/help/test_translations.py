"""A translated page follows the English line for line, and names what the window shows."""

import re
from functools import cache
from itertools import pairwise

import pytest
from hatchling.builders.wheel import WheelBuilder
from PySide6.QtWidgets import QMenu

from engine.core.files.properties import application_bundles
from tests.support import ROOT
from workbench.panels.help.manual import PAGES
from workbench.panels.help.pages import FOLDER, destination, file_of

TRANSLATED = ("guide", "labs", "no-code", "tutorial")
CREDITS = {"fr": "traduite de l’anglais par un modèle de langage", "de": "ein Sprachmodell"}
TRANSLATIONS = sorted(FOLDER.glob("??/*.md"))
SAME_EVERYWHERE = {"OK", "≈"}  # Qt's own button, and a symbol
each_translation = pytest.mark.parametrize(
    "file", TRANSLATIONS, ids=lambda file: f"{file.parent.name}/{file.stem}"
)


def paragraphs(text):
    return re.findall(r"(?ms)^```.*?^```|^\S.*?(?=\n\n|\n\Z)", text)


def side_by_side(file):
    english, translated = (paragraphs(f.read_text("utf-8")) for f in (FOLDER / file.name, file))
    return zip(english, translated, strict=True)


def links_in(text):
    return re.findall(r"\]\(([^)]*)\)", text)


def shape(paragraph, file):
    """All that translating leaves alone."""
    if paragraph.startswith("```"):
        return paragraph
    lines = paragraph.splitlines()
    return {
        "headings, steps and bullets": [re.match(r"(#+ )?(\d+\. )?(- )?", x)[0] for x in lines],
        "cells": [line.count("|") for line in lines],
        "links": [destination(link, file) for link in links_in(paragraph)],
        "code": sorted(re.findall(r"`[^`]+`", paragraph)),
        "numbers": sorted(re.findall(r"\d+", re.sub(r"\]\([^)]*\)", "", paragraph))),
    }


def plain(caption):
    return " ".join(caption.replace("&", "").rstrip("…").split())


def controls(text):
    """What is in bold, as a path through the menus or as one name."""
    return [" ".join(bold.split()).split(" > ") for bold in re.findall(r"\*\*([^*]+)\*\*", text)]


def names(paragraph):
    found = [] if paragraph.startswith("```") else controls(paragraph)
    return [name for path in found for name in path if name not in SAME_EVERYWHERE]


@cache
def captions(language):
    """For each English text of the window, what it becomes in that language."""
    bundles, found = application_bundles(), {}
    for key, text in bundles["en"].items():
        found.setdefault(plain(text), set()).add(plain(bundles[language].get(key, text)))
    return found


@pytest.mark.parametrize("language", CREDITS)
@pytest.mark.parametrize("page", TRANSLATED)
def test_the_pupils_pages_are_translated_and_say_by_whom(page, language):
    assert CREDITS[language] in paragraphs(file_of(page, language).read_text("utf-8"))[1]


@each_translation
def test_a_translation_keeps_the_shape_of_the_english(file):
    for english, translated in side_by_side(file):
        assert shape(translated, file) == shape(english, FOLDER / file.name), translated


@each_translation
def test_a_translation_links_to_its_own_language_where_it_can(file):
    for link in links_in(file.read_text("utf-8")):
        target = (file.parent / (link.partition("#")[0] or file.name)).resolve()
        assert target == file_of(target.stem, file.parent.name)


@each_translation
def test_each_name_in_bold_is_the_windows_name_for_the_same_control(file):
    known = captions(file.parent.name)
    for english, translated in side_by_side(file):
        assert len(names(translated)) == len(names(english)), translated
        for original, name in zip(names(english), names(translated), strict=True):
            assert name in known.get(original, ()), f"{original}: {name}"


@pytest.mark.parametrize("language", ["English", "Français", "Deutsch"])
def test_each_path_through_the_menus_exists(desk, language):
    desk.start()
    desk.switch_language(language)
    code = {"English": "en", "Français": "fr", "Deutsch": "de"}[language]
    menus = {plain(menu.title()): menu for menu in desk.window.findChildren(QMenu)}
    text = "".join(file_of(page, code).read_text("utf-8") for page in TRANSLATED)
    paths = [path for path in controls(text) if len(path) > 1]
    assert len(paths) > 15
    for menu, entry in (step for path in paths for step in pairwise(path)):
        assert entry in [plain(action.text()) for action in menus[menu].actions()]


@pytest.mark.parametrize("language", ["en", *CREDITS])
def test_each_page_has_a_title(language):
    assert [page for page in PAGES if f"manual.{page}" not in application_bundles()[language]] == []


def test_a_regional_language_reads_its_parents_pages_and_another_the_english():
    assert file_of("guide", "fr_CA") == FOLDER / "fr/guide.md"
    assert file_of("guide", "es") == FOLDER / "guide.md"


def test_the_wheel_ships_the_translations():
    shipped = {file.distribution_path for file in WheelBuilder(str(ROOT)).recurse_included_files()}
    assert {str("neonoe_data" / file.relative_to(ROOT)) for file in TRANSLATIONS} <= shipped
