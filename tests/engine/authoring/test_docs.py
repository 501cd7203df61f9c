"""The code in the manual runs. A block that starts with ``# path`` is the content of that file."""

import csv
import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

from engine.neonoe.edits.commands import ReloadIA
from tests.engine.worlds import measures
from tests.support import ROOT, advance, creatures, faults, neonoe
from workbench.cli.main import main


def blocks(page):
    text = (ROOT / "docs" / page).read_text("utf-8")
    return re.findall(r"^```(\w+)\n(.*?)^```", text, re.M | re.S)


def file_of(code):
    return Path(code.splitlines()[0].removeprefix("# "))


def test_the_tutorial(home, lab, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    window = None  # the run that the reader leaves open
    *steps, (_, test), (_, command) = blocks("tutorial.md")
    for language, code in steps:
        if language != "sh":
            ((tmp_path if language == "toml" else home) / file_of(code)).write_text(code, "utf-8")
            if window:
                old = window.simulation.teams.all[0].ia.plugin
                window.edit(ReloadIA(old.reference, lab.library.find("Forager")))
                assert faults(advance(window, 2)) == []
            continue
        for _, *arguments in map(shlex.split, code.splitlines()):
            if arguments[0] == "open":
                window = advance(lab.open(Path(arguments[1])), 100)
                assert len(creatures(window)) > 100
            else:
                assert main(arguments) == 0
    assert "Eating, laziness 50" in {creature["state"] for creature in creatures(window)}
    out, errors = capsys.readouterr()
    assert (out.count("ok:"), "advice" in out, errors) == (4, False, "")
    rows = list(csv.DictReader(Path("meadow.csv").read_text("utf-8").splitlines()))
    laziness = [float(row["variable.herbivore.Forager.laziness.mean"]) for row in rows]
    assert laziness[0] == 50 and laziness[-1] < 42

    def tested():
        arguments = [sys.executable, "-m", *shlex.split(command)]
        environment = os.environ | {"PYTHONPATH": str(ROOT), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        return subprocess.run(arguments, capture_output=True, text=True, env=environment).stdout

    file_of(test).write_text(test, "utf-8")
    assert " 2 passed in" in tested()
    forager = home / "ia_plugins/Forager.py"
    forager.write_text(forager.read_text("utf-8").replace("== 0", "== 1"), "utf-8")
    assert " 1 failed, 1 passed in" in tested()


def test_the_references_marker_lays_a_trail_and_counts_its_meals(lab):
    _, marker = blocks("ia-api.md")[2]
    lab.write(file_of(marker), marker)
    meadow = {"rows": ["." * 9] * 9}
    run = advance(lab.start({"ia": "Marker", "count": 3}, map=meadow, fields={"trail": {}}), 5)
    found = measures(run)
    assert found["field.trail"] == 10 * found["counted.red.meals"] > 0 and faults(run) == []


def test_the_references_grazer_runs_alone_then_with_its_dialog(lab, capsys):
    (_, grazer), _, _, (_, dialog) = blocks("ia-api.md")
    lab.write(file_of(grazer), grazer)
    field = {"rows": ["..."], "initial_vegetation": 0, "food": [{"at": [1, 0], "vegetation": 40}]}
    lab.scenario({"ia": "Grazer", "at": [1, 0], "power": 50}, map=field)
    arguments = "run world.toml --ticks 1 --json --creatures --plugins .".split()
    report = json.loads(neonoe(*arguments, cwd=lab.folder).stdout)
    (creature,) = report["creatures"]
    assert (creature["power"], creature["state"], report["faults"]) == (90, "EATING", [])

    lab.write(file_of(dialog), dialog)
    assert main(["ia", "check", "Grazer", "--plugins", str(lab.folder)]) == 0
    assert "ok: its dialog opens" in capsys.readouterr().out
