"""An IA that cannot load, or is killed, gives no result anywhere."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from engine.experiments import InputError, load
from engine.experiments.batches import runner
from engine.experiments.batches.runner import Workers
from engine.experiments.sweeps.repetition import Repetition
from engine.sandbox import process
from tests.engine.experiments.test_sweep import rows
from tests.engine.sandbox.harness import source
from tests.support import advance, child_processes
from workbench.cli.main import main

WHY = "Broken cannot run: ia_plugins/Broken.py, line 2: ZeroDivisionError: division by zero"
HANGS = "if world.getTick() == 2:\n    0.5 in range(10**18)"
IA = "managers.red.creatures[1].ia"


@pytest.fixture(autouse=True)
def ias(lab, monkeypatch):
    """A thread stands in for the workers, so that they have this short watchdog."""
    lab.ia("Broken", source("Broken", top="SHARE = 1 / 0"))
    lab.ia("Hangs", source("Hangs", HANGS))
    lab.ia("Stumbles", source("Stumbles", "1 / (world.getTick() - 1)"))
    monkeypatch.setattr(process, "WATCHDOG_SECONDS", 1)
    monkeypatch.setattr(process, "_STARTUP_SECONDS", 60)
    monkeypatch.setattr(runner, "local_pool", lambda _: ThreadPoolExecutor(1))
    monkeypatch.setattr(runner, "_TRIES", 1)
    monkeypatch.chdir(lab.folder)


@pytest.fixture
def command(capsys):
    return lambda line: (main([*line.split(), "--plugins", "."]), *capsys.readouterr())


def test_a_run_that_cannot_start_fails_and_replaces_no_file(lab, command):
    lab.scenario({"ia": "Broken"})
    earlier = lab.write("out.csv", "earlier results")
    status, out, err = command("run world.toml --ticks 9 --json --csv out.csv --save out.neonoe")
    assert (status, err) == (2, f"neonoe: {WHY}\n")
    assert (json.loads(out)["tick"], json.loads(out)["faults"][0]["line"]) == (0, 2)
    assert earlier.read_text() == "earlier results" and not (lab.folder / "out.neonoe").exists()


def test_nor_is_such_a_world_hosted(lab, command):
    lab.scenario({"ia": "Broken"})
    assert command("serve world.toml --port 0 --ticks 1") == (2, "", f"neonoe: {WHY}\n")


def test_a_run_ends_where_its_ia_is_killed_and_its_save_cannot_hide_it(lab, command):
    lab.scenario({"ia": "Hangs"}, {"ia": "RulesIA"})
    status, _, err = command("run world.toml --ticks 9 --csv out.csv --save out.neonoe")
    assert (status, "neonoe: Hangs is disabled: it hung" in err) == (2, True)
    assert [row["tick"] for row in rows(lab.folder / "out.csv")] == list("0123")
    status, _, err = command("run out.neonoe --ticks 9")
    assert (status, "neonoe: Hangs is disabled: it had been stopped earlier" in err) == (2, True)
    with pytest.warns(UserWarning, match="stopped earlier"), load("out.neonoe") as world:
        with pytest.raises(InputError, match="stopped earlier"):
            world.step()
        assert world.remove([1]).step().tick == 4


def test_an_ia_that_an_event_brings_fails_then(lab, command, qapp):
    lab.scenario({"ia": "RulesIA"}, events=[{"tick": 4, "add": {"manager": "red", "ia": "Broken"}}])
    status, out, _ = command("run world.toml --ticks 9 --json")
    assert (status, json.loads(out)["tick"]) == (2, 4)
    assert command("record world.toml --ticks 9 --out a.gif") == (2, "", f"neonoe: {WHY}\n")
    assert not (lab.folder / "a.gif").exists()
    with load("world.toml", plugins=".") as world:
        with pytest.raises(InputError, match=WHY):
            world.step(9)
        assert world.tick == 4


def test_the_call_fails_and_leaves_no_process(lab):
    before = child_processes()
    with pytest.raises(InputError, match=WHY):
        load(lab.scenario({"ia": "Broken"}), plugins=".")
    with load(lab.scenario({"ia": "Hangs"}), plugins=".") as world:
        with pytest.raises(InputError, match="Hangs is disabled: it hung"):
            world.step(9)
        with pytest.raises(InputError, match=WHY):
            world.add("red", ia="Broken")
    assert set(child_processes()) <= set(before)


def test_an_ia_whose_class_cannot_be_made_cannot_run(lab):
    lab.ia("Needy", source("Needy", members="def __init__(self): 1 / 0"))
    with pytest.raises(InputError, match=r"Needy cannot run: .*line 4: ZeroDivisionError"):
        load(lab.scenario({"ia": "Needy", "count": 2}), plugins=".")


def test_a_sweep_fails_for_a_run_that_cannot_start_whatever_the_cause(lab, command):
    lab.scenario({"ia": "RulesIA", "count": 3})
    status, _, err = command(
        "sweep world.toml --vary rules.max_creatures=2,9 --ticks 2 --csv out.csv"
    )
    assert (status, "Runs that failed: 1." in err) == (2, True)
    assert [bool(row["error"]) for row in rows(lab.folder / "out.csv")] == [True, False]


def test_a_row_fails_with_no_figure_but_not_for_an_error_in_one_turn(lab, command):
    lab.scenario({"ia": "RulesIA"})
    line = f"sweep world.toml --vary {IA}=Broken,Hangs,Stumbles --ticks 5 --csv out.csv"
    status, _, err = command(line)
    assert (status, f"Runs that failed: 2. The first: {WHY}" in err) == (2, True)
    broken, hung, stumbled = rows(lab.folder / "out.csv")
    assert (broken["error"], "it hung" in hung["error"], stumbled["error"]) == (WHY, True, "")
    assert [row["manager.red"] for row in (broken, hung, stumbled)] == ["", "", "1"]
    for name in ("Broken", "Hangs"):
        lab.ia(name, source(name))
    status, out, _ = command(line)
    assert (status, "3 runs, of which 1 was already there" in out) == (0, True)
    assert [row["error"] for row in rows(lab.folder / "out.csv")] == [""] * 3


def test_repeat_draws_no_such_run(lab):
    repetition = Repetition(advance(lab.start({"ia": "Broken"}), 2), lab.library, 2)
    found = [(outcome.failure.key, run) for outcome, run in repetition.play(Workers())]
    assert found == [("lab.cannot_run", None)] * 2


@pytest.mark.parametrize("loser", ["Broken", "Hangs", "Sheet"])
def test_an_entrant_forfeits_on_either_side_however_far_ahead(lab, command, loser):
    lab.write("ia_plugins/Sheet.toml", 'kind = "rules"\n[[rules]]\ndo = "fly"')
    lab.scenario({"count": 9}, {"manager": "blue"}, arena={"tick_limit": 5})
    status, out, err = command(
        f"tournament world.toml --ia {loser} --ia Stumbles --rounds 1 --json"
    )
    result = json.loads(out)
    assert [(r["ia"], r["wins"], r["losses"]) for r in result["ranking"]] == [
        ("Stumbles", 2, 0),
        (loser, 0, 2),
    ]
    assert [(m["points"], m["error"].split()[0]) for m in result["matches"]] == [
        (0, loser),
        (1, loser),
    ]
    assert (status, err.startswith(f"Matches lost by forfeit: 2. {loser} ")) == (0, True)


@pytest.mark.parametrize(("bystander", "entrant"), [("Broken", "RulesIA"), ("RulesIA", "Broken")])
def test_a_match_has_no_result_if_no_single_entrant_is_to_blame(lab, command, bystander, entrant):
    lab.scenario({}, {"manager": "blue"}, {"manager": "third", "ia": bystander})
    status, out, err = command(
        f"tournament world.toml --ia {entrant} --ia {entrant} --rounds 1 --json"
    )
    assert (status, [match["points"] for match in json.loads(out)["matches"]]) == (2, [None] * 2)
    assert WHY in err
