import pytest

from engine.core.texts.catalog import Catalog
from engine.core.texts.message import message
from workbench.models.neonoe.world_settings.dialog import WorldDialog
from workbench.shell.ui.widgets import Label


@pytest.mark.parametrize(
    ("language", "singular"),
    [("en", [1]), ("de", [1]), ("fr", [0, 1, 1.5]), ("fr_CA", [0, 1, 1.5])],
)
def test_a_word_agrees_with_its_number(language, singular):
    catalog = Catalog({"en": {"size": "{n} {n:cell;cells}"}}, language)
    for n in (0, 1, 1.5, 2, 11, 100):
        assert catalog.render(message("size", n=n)) == f"{n} cell{'s' * (n not in singular)}"


def test_texts_without_plurals_and_users_words_stay_as_they_are():
    catalog = Catalog({"en": {"old": "{n} cells; {who}: {other}"}})
    assert catalog.render(message("old", n=1, who="{n:a;b}")) == "1 cells; {n:a;b}: {other}"


def test_units_and_the_speed_agree(desk):
    desk.start()
    desk.switch_language("Français")
    desk.window.playback_controls.speed.setValue(0)
    assert "1 tour/s" in {label.text() for label in desk.shown(Label)}
    desk.menu("settings")
    dialog = desk.dialog(WorldDialog)
    desk.click_tab(dialog.tabs, "tab.rules")
    editor = dialog.rules[2].editor("max_vision")
    for typed, unit in ((1, "case"), (2, "cases")):
        desk.type(editor, typed)
        assert editor.findChild(Label).text() == unit
