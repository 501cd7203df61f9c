"""The preferences of format 1 keep their meaning."""

import shutil

import pytest

from tests.support import ROOT
from workbench.models.neonoe.network.joining import known_worlds
from workbench.shell.ui.language import language
from workbench.shell.ui.preferences import recall
from workbench.shell.ui.theme import is_dark


def test_preferences_of_format_1(desk, home):
    desk.quit()
    shutil.copy(ROOT / "tests/fixtures/format1/preferences.ini", home)
    desk.launch()
    window = desk.window
    assert language().code == "fr" and is_dark()
    assert window.docks["log"].isHidden() and not window.docks["console"].isHidden()
    assert all(window.commands[n].isChecked() for n in ("reopen", "show_trails", "pause_on_fault"))
    assert [action.text() for action in window.files.recent.actions()] == ["Île, 2.toml"]
    assert "cours" in window.files.recent.actions()[0].toolTip()
    assert recall("last_worlds", []) == ["/cours/a.toml", "/cours/b.neonoe"]
    ((invitation, name),) = known_worlds().items()
    assert (*invitation[:2], name) == ("play", "127.0.0.1:7001", "Duel du lycée")
    assert invitation.secret == bytes(range(16))


@pytest.mark.parametrize("value", ["@ByteArray(abc)", "@Size(1 2)", "@Invalid()", r"\0"])
@pytest.mark.first_case_in_ci
def test_preferences_of_the_wrong_type_count_as_unset(desk, home, value):
    desk.quit()
    keys = "recent last_worlds known_worlds language theme folder layout geometry reopen".split()
    (home / "preferences.ini").write_text("[General]\n" + "".join(f"{k}={value}\n" for k in keys))
    desk.launch()
    desk.window.start([])
    desk.settle()
    assert (desk.document.name, language().code, known_worlds()) == ("Savanna", "en", {})
