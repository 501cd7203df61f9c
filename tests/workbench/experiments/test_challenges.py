"""Climbing the ladder of opponents."""

import shutil

import pytest
from PySide6.QtTest import QTest

from engine.core.folders import SHIPPED, examples
from engine.experiments.tournaments.challenges import LADDER, opponent
from tests.workbench.desk import LEFT, cells_of
from workbench.models.neonoe.contests import champion
from workbench.models.neonoe.contests.challenges import ChallengesDialog


@pytest.fixture(autouse=True)
def short_duels(lab, monkeypatch):
    text = examples()["duel"].read_text("utf-8").replace("tick_limit = 1000", "tick_limit = 40")
    monkeypatch.setattr(champion, "examples", lambda: {"duel": lab.write("duel.toml", text)})


def challenges(desk):
    desk.menu("challenges")
    return desk.dialog(ChallengesDialog)


def play(desk, dialog, own):
    desk.pick(dialog.own, own)
    desk.click(dialog.start)
    desk.until(lambda: not dialog.running, 180_000)
    assert dialog.problem.text() == ""
    return dialog.verdict.text()


def test_a_win_is_remembered_and_leads_to_the_next_opponent(desk):
    grazer = shutil.copy(
        SHIPPED / "ia_plugins/RulesIA.toml", desk.lab.write("ia_plugins/Mine.toml", "")
    )
    idler = desk.lab.write("ia_plugins/Idler.toml", 'kind = "rules"\n[[rules]]\ndo = "rest"\n')
    dialog = challenges(desk)
    assert (dialog.own.count(), dialog.rung) == (2, 0)
    assert play(desk, dialog, grazer) == "Mine beats Random, 4 to 0!"
    assert dialog.rung == 1
    assert play(desk, dialog, idler).startswith("Idler does not beat Good memory yet: 0 to 4.")
    desk.click_row(dialog.matches, 1)
    spot = dialog.matches.visualRect(dialog.matches.currentIndex()).center()
    QTest.mouseDClick(dialog.matches.viewport(), LEFT, pos=spot)
    assert desk.until(lambda: desk.document and desk.document.name) == f"{LADDER[1]} – Idler #1"
    desk.restart()
    dialog = challenges(desk)
    assert [cells[1] for cells in cells_of(dialog.ladder)] == ["Beaten by Mine", "", "", "", ""]
    assert dialog.rung == 1


def test_a_newcomer_is_told_to_make_an_ia(desk):
    dialog = challenges(desk)
    desk.click(dialog.start)
    assert "no IA of your own yet" in dialog.problem.text()


def test_an_ia_that_cannot_load_is_told_why(desk):
    desk.lab.ia("Broken", "import os")
    dialog = challenges(desk)
    desk.click(dialog.start)
    assert desk.until(dialog.problem.text).startswith("Broken cannot run")
    assert dialog.verdict.text() == ""


def test_a_namesake_does_not_stand_in_for_an_opponent(home):
    shipped = opponent("HiveIA")
    (home / "ia_plugins").mkdir(parents=True)
    for name in ("HiveIA", "BasicIA"):
        (home / "ia_plugins" / f"{name}.py").write_text("weak = True")
    assert opponent("HiveIA") == shipped
