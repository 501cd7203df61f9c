"""Ctrl+C keeps what a command has done."""

import csv
import json
import signal

import pytest
from PIL import Image

from engine.core.run.run import Run
from engine.experiments import load
from engine.experiments.tournaments.tournament import Tournament
from workbench.cli.main import main


@pytest.fixture
def press(monkeypatch, tmp_path):
    """Raises real signals, in the middle of the third tick."""
    monkeypatch.chdir(tmp_path)
    step, usual = Run.step, signal.getsignal(signal.SIGINT)

    def arm(*signals):
        def interrupted(run):
            for each in signals if run.simulation.tick == 2 else ():
                signal.raise_signal(each)
            step(run)

        monkeypatch.setattr(Run, "step", interrupted)

    yield arm
    assert signal.getsignal(signal.SIGINT) == usual


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM])
def test_a_run_ends_its_tick_and_writes_everything(press, tmp_path, capsys, sent):
    press(sent)
    outputs = "--save a.neonoe --csv a.csv --export a.toml --json"
    assert main(f"run savanna --ticks 1000000 {outputs}".split()) == 130
    report = json.loads(capsys.readouterr().out)
    rows = csv.DictReader((tmp_path / "a.csv").read_text("utf-8").splitlines())
    assert [row["tick"] for row in rows] == list("0123") and (tmp_path / "a.toml").exists()
    with load("a.neonoe") as saved:
        assert (saved.tick, saved.digest()) == (3, report["digest"])


def test_a_second_one_insists(press, tmp_path):
    press(signal.SIGINT, signal.SIGINT)
    assert main("run minos --ticks 1000000 --save a.neonoe --csv a.csv".split()) == 130
    assert not [path for path in tmp_path.iterdir() if path.is_file()]


@pytest.mark.parametrize("out", ["a.png", "a.gif"])
def test_a_recording_ends_there(press, qapp, capsys, out):
    press(signal.SIGINT)
    assert main(f"record minos --ticks 2000 --size 320x240 --out {out}".split()) == 130
    assert "up to tick 3" in capsys.readouterr().out
    with Image.open(out) as picture:
        assert picture.size == (320, 240)


def test_a_tournament_ranks_the_matches_played(lab, monkeypatch, capsys):
    run = Tournament.run

    def interrupted(*arguments):
        for outcome in run(*arguments):
            signal.raise_signal(signal.SIGINT)
            yield outcome

    monkeypatch.setattr(Tournament, "run", interrupted)
    arena = lab.scenario({}, {"manager": "blue"}, arena={"tick_limit": 3})
    options = "--ia RulesIA --ia BrainIA --workers 1 --json".split()
    assert main(["tournament", str(arena), *options]) == 130
    assert len(json.loads(capsys.readouterr().out)["matches"]) == 1
