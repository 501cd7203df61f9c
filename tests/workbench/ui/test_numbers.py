"""A field takes what was meant, or says why not. It never drops a character."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QLocale, Qt
from PySide6.QtTest import QTest

from engine.core.errors import InputError
from workbench.models.neonoe.editor.toolbox import Toolbox
from workbench.models.neonoe.world_settings.dialog import WorldDialog
from workbench.shell.ui.numbers import Bounds, read_number, read_numbers, write_number

WHOLE, ANY = Bounds(-(2**63), 2**63 - 1), Bounds(-1e9, 1e9, whole=False)
REFUSED = None


@pytest.fixture(autouse=True)
def usual_locale():
    yield
    QLocale.setDefault(QLocale("en"))


def read(reader, text, bounds, language):
    QLocale.setDefault(QLocale(language))
    try:
        return reader(text, bounds)
    except InputError:
        return REFUSED


@pytest.mark.parametrize(
    ("text", "languages", "as_whole", "as_any"),
    [
        ("12,5", "en fr de", REFUSED, 12.5), ("12.5", "en fr de", REFUSED, 12.5),
        (" 12,0 ", "en fr de", 12, 12), ("0,125", "en fr de", REFUSED, 0.125),
        ("1 000", "en fr de", 1000, 1000), ("1\u202f234,5", "en fr de", REFUSED, 1234.5),
        ("1,000,000", "en fr de", 10**6, 10**6), ("1.234,5", "en fr de", REFUSED, 1234.5),
        ("1,000", "en", 1000, 1000), ("1,000", "fr de", REFUSED, 1), ("1.000", "de", 1000, 1000),
        ("1.000", "fr", REFUSED, REFUSED), ("1.125", "en", REFUSED, 1.125),
        ("−3", "fr", -3, -3), ("2e3", "en", 2000, 2000), (".5", "fr", REFUSED, 0.5),
        *((bad, "en fr", REFUSED, REFUSED) for bad in ("", "1 0", "1,2,3", "7x", "nan", "1e999")),
    ],
)  # fmt: skip
def test_what_a_text_means(text, languages, as_whole, as_any):
    for language in languages.split():
        assert [read(read_number, text, b, language) for b in (WHOLE, ANY)] == [as_whole, as_any]


@given(st.integers(*WHOLE[:2]), st.floats(*ANY[:2]), st.sampled_from(["en", "fr", "de"]))
def test_what_is_shown_reads_back(whole, fraction, language):
    QLocale.setDefault(QLocale(language))
    assert read_number(write_number(whole), WHOLE) == whole
    assert read_number(write_number(fraction), ANY) == fraction


@pytest.mark.parametrize(
    ("text", "bounds", "numbers"),
    [
        ("1,2,30", WHOLE, [1, 2, 30]), ("0,5; 1.5, 2", ANY, [0.5, 1.5, 2]),
        ("1 000", ANY, REFUSED), ("1,500", WHOLE, REFUSED), ("1,200", Bounds(0, 255), [1, 200]),
    ],
)  # fmt: skip
def test_lists(text, bounds, numbers):
    assert read(read_numbers, text, bounds, "en") == numbers


def settings_dialog(desk, **keys):
    desk.start({"ia": "RandomIA"}, **keys)
    desk.menu("settings")
    return desk.dialog(WorldDialog)


@pytest.mark.parametrize(
    ("language", "form", "name", "typed", "complaint"),
    [
        ("English", 1, "combat_blur", "12,5", 'a whole number from 0 to 1000, found "12,5"'),
        ("Français", 1, "combat_blur", "12.5", "un nombre entier de 0 à 1000"),
        ("English", 2, "max_creatures", "600000", 'from 1 to 500000, found "600000"'),
    ],
)
@pytest.mark.first_case_in_ci
def test_a_dialog_says_why_and_leads_to_the_field(desk, language, form, name, typed, complaint):
    desk.switch_language(language)
    dialog, before = settings_dialog(desk), desk.frame.settings
    desk.click_tab(dialog.tabs, "tab.rules")
    desk.type(editor := dialog.rules[form].editor(name), typed)
    desk.click_tab(dialog.tabs, "tab.general")
    assert complaint in desk.confirm(dialog)
    assert editor.isVisible() and editor.spin.text() == typed and desk.frame.settings == before


def test_a_seed_keeps_every_digit_and_a_name_every_letter(desk):
    dialog = settings_dialog(desk, seed=1234567890123456)
    assert dialog.general.editor("seed").spin.text() == "1234567890123456"
    desk.type(dialog.general.editor("seed"), 2**63 - 1)
    desk.type(dialog.general.editor("name"), "n" * 81)
    assert "too long: 81" in desk.confirm(dialog)
    desk.type(dialog.general.editor("name"), "n")
    assert desk.confirm(dialog) is None and desk.frame.settings.seed == 2**63 - 1


def test_a_box_that_acts_at_once_does_not_act_on_half_a_number(desk):
    desk.start({"ia": "RandomIA"})
    desk.window.findChild(Toolbox).set(tool="brush", size=3)
    desk.type(size := desk.window.docks.panels["editor"].numbers["size"], "640")
    QTest.keyClick(size, Qt.Key.Key_Return)
    assert (desk.window.findChild(Toolbox).size, size.text(), bool(size.line.problem)) == (
        3,
        "640",
        True,
    )
    QTest.keyClick(size, Qt.Key.Key_Up)
    assert (desk.window.findChild(Toolbox).size, size.text()) == (4, "4")
