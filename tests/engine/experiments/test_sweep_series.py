"""Sweeps with a row every few ticks, from Python and from the command, and their cancelling."""

import csv
import subprocess
import sys
import threading

import numpy as np
import pytest

from engine.core.folders import examples
from engine.experiments import IAWarning, InputError, load, sweep
from engine.experiments.batches.runner import Workers, play_all
from engine.storage.toml_files import read_scenario
from tests.support import ROOT, child_processes
from workbench.cli.main import main


def test_the_series_is_the_commands_and_each_runs_own(tmp_path, capsys):
    file = tmp_path / "out.csv"
    command = "sweep minos --vary count=5,9 --seeds 2 --ticks 10 --workers 1"
    arguments = [*command.split(), "--csv", str(file), "--every", "4"]
    found = sweep("minos", {"count": np.array([5, 9])}, 2, 10, every=4, workers=1)
    assert main(arguments) == 0
    whole = file.read_bytes()
    rows = list(csv.DictReader(whole.decode().splitlines()))
    assert list(found) == list(rows[0])
    for name in ("count", "seed", "tick", "digest", "origin"):
        assert list(map(str, found[name])) == [row[name] for row in rows]
    assert found["tick"].tolist() == [0, 4, 8, 10] * 4
    with load("minos", found["seed"][-1], {"count": 9}) as world:
        for name, values in world.step(10).measures().items():
            np.testing.assert_array_equal(found[name][-4:], values[[0, 4, 8, 10]], name)
        assert world.digest() == found["digest"][-1]

    lines = whole.splitlines(keepends=True)
    file.write_bytes(b"".join(lines[:2] + lines[3:-1]))  # a row deleted, and a run cut short
    assert main(arguments) == 0 and file.read_bytes() == whole
    assert "4 runs, of which 2 were already there" in capsys.readouterr().out
    assert main([*arguments[:-1], "5"]) == 2 and file.read_bytes() == whole


def test_a_sweep_warns_of_broken_ias_and_of_runs_that_failed(lab):
    lab.ia("Broken", "import os")
    file = lab.scenario({"ia": "Broken", "count": 3})
    with pytest.warns(UserWarning) as told:
        found = sweep(file, {"rules.max_creatures": [2, 9]}, 2, 3, plugins=lab.folder, workers=1)
    assert [each.category for each in told] == [IAWarning, UserWarning]
    assert "Broken cannot run" in str(told[0].message)
    assert [bool(error) for error in found["error"]] == [True] * 4
    np.testing.assert_array_equal(found["manager.red"], [np.nan] * 4)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (({"count": 5}, 1, 1), "count: expected a list"), (({"count": []}, 1, 1), "at least one"),
        (({"cont": [5]}, 1, 1), 'Did you mean "count"'), ((["count"], 1, 1), "vary: expected"),
        (({}, "2", 1), "seeds: expected"), (({}, 1, 1, 0), "every: expected"),
        (({}, 2, 10**6, 1), "rows are more than"),
    ],
)  # fmt: skip
def test_a_bad_sweep_is_explained(arguments, complaint):
    with pytest.raises(InputError, match=complaint):
        sweep("minos", *arguments)


def python(*arguments):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=120)


def test_a_script_needs_no_main_guard(tmp_path):
    (script := tmp_path / "script.py").write_text(
        f"import sys; sys.path.insert(0, {str(ROOT)!r})\n"
        "from engine.experiments import sweep\n"
        "print(sweep({'model': 'minos'}, {}, 2, 3, workers=1)['tick'])"
    )
    done = python(script)
    assert (done.stdout, done.stderr) == ("[3 3]\n", "")


def test_a_cancel_before_the_worker_has_started_ends_an_endless_run(lab):
    cancelled, before = threading.Event(), child_processes()

    def trials():
        cancelled.set()
        yield 0, read_scenario(examples()["flock"], lab.library)

    assert list(play_all(trials(), 2**62, Workers(1), cancelled)) == []
    assert set(child_processes()) <= set(before)


def test_a_worker_ends_where_a_pipe_that_is_already_closed_raises_as_on_windows():
    done = python(
        "-c",
        "import threading\n"
        "from engine.experiments.batches.pool import _serve\n"
        "class Closed:\n"
        "    def poll(self, timeout): raise BrokenPipeError\n"
        "_serve(Closed())\n"
        "[each.join() for each in threading.enumerate()[1:]]\n"
        "print('went on')",
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_listed_seeds_and_fixed_settings_give_the_runs_that_load_gives():
    fixed = {"zone.enabled": True, "count": 99}
    found = sweep("minos", {"count": [5]}, np.array([9, -4, 9]), 5, settings=fixed, workers=1)
    assert found["seed"].tolist() == [9, -4]
    with load("minos", -4, fixed | {"count": 5}) as world:
        assert world.step(5).digest() == found["digest"][1]
    assert list(pytest.importorskip("pandas").DataFrame(found)["count"]) == [5, 5]


@pytest.mark.parametrize(
    ("seeds", "options", "complaint"),
    [
        ([], {}, "seeds: expected a list"), ([1.5], {}, "seeds: expected a whole"),
        (range(10**12), {}, "too long"), ([1], {"seed": 2}, "takes no first seed"),
        (1, {"settings": {"cuont": 3}}, "count"),
    ],
)  # fmt: skip
def test_bad_seeds_and_settings_are_explained(seeds, options, complaint):
    with pytest.raises(InputError, match=complaint):
        sweep("minos", {}, seeds, 1, **options)
