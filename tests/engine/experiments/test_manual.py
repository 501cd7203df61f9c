"""The commands and code of the manual run as written."""

import re
import shlex
import warnings
from time import perf_counter

import pytest

from engine.experiments import IAWarning, load
from tests.support import ROOT, needs_pettingzoo, neonoe


def blocks(page, kind):
    return re.findall(rf"```{kind}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)


def snippet(mark):
    (found,) = (code for code in blocks("python.md", "python") if mark in code)
    return found


MINOS, EDITS, BRANCH = map(snippet, ['load("minos"', "drought.neonoe", ".branch()"])
WARNINGS, SWEEP, ANCESTORS = map(snippet, ["simplefilter", "sweep(", "against_ancestors"])
EPISODE, SLOTS, SELF_PLAY, TRAINING = map(snippet, ["max_ticks=50", "slots=", '"East"]', "LESSONS"])
FULL_SIZE = "LESSONS, TICKS, MATCHES = 8, 150, 5"


@pytest.fixture
def printed(capsys, tmp_path, monkeypatch):
    def run(code):
        with warnings.catch_warnings(action="error", category=IAWarning):
            exec(code, {})
        return capsys.readouterr().out.split()

    monkeypatch.chdir(tmp_path)
    return run


def test_no_other_page_has_python():
    """authoring/test_docs.py runs the tutorial and the API, whose translations have the same code.
    tables/test_one_declaration.py follows the architecture's recipes."""
    pages = {page.name for page in (ROOT / "docs").rglob("*.md") if blocks(page, "python")}
    assert pages == {"python.md", "tutorial.md", "ia-api.md", "architecture.md"}


def test_a_world(printed):
    alive, speed = map(float, printed(MINOS))
    assert 0 < alive < 100 and 4 < speed < 9
    assert printed(WARNINGS + EDITS)[1] == "120"
    with load("drought.neonoe") as world:
        assert (world.map()["terrain"][:, :15] == "desert").all()


def test_a_branch_in_pandas(printed):
    pytest.importorskip("pandas")
    rate, first, control, dry = map(float, printed(BRANCH))
    assert (rate, first) == (1, 0) and dry < control


def test_a_sweep(printed):
    slow, its_number, fast, the_others = map(float, printed(SWEEP))
    assert (slow, fast) == (3, 9) and 0 < its_number != the_others


def test_evolved_brains_beat_their_founders(printed):
    assert printed(ANCESTORS) == ["0", "better", "2000", "undecided"]


@needs_pettingzoo
def test_an_environment(printed):
    assert (printed(EPISODE), printed(SLOTS)) == (["50"], ["250", "50"])


@needs_pettingzoo
def test_self_play_from_a_save(printed):
    assert printed(SELF_PLAY) == ["East", "West", "30"]


@needs_pettingzoo
def test_a_short_training_wins_a_short_duel(printed):
    code = TRAINING.replace(FULL_SIZE, "LESSONS, TICKS, MATCHES = 2, 50, 1")
    assert printed(code.replace("rival = {", "rival = {'arena.tick_limit': 150, ")) == ["West"]


@pytest.mark.slow
@needs_pettingzoo
def test_the_training_beats_random_ia_and_no_training_does_not(printed, capsys):
    started = perf_counter()
    assert printed(TRAINING) == ["West"] * 5
    with capsys.disabled():
        print(f"training and five duels: {perf_counter() - started:.0f} s")
    assert printed(TRAINING.replace(FULL_SIZE, FULL_SIZE.replace("8", "0"))) == ["East"] * 5


@pytest.mark.slow
def test_the_commands(tmp_path):
    done = [neonoe(*shlex.split(line)[1:], cwd=tmp_path) for line in blocks("experiments.md", "sh")]
    assert [each.returncode for each in done] == [0, 0, 0, 0]
    assert done[1].stdout.split()[-1] in (tmp_path / "minos.csv").read_text()
