"""``neonoe run``, and ``neonoe`` where there is no screen."""

import csv
import json
import os
import re
import subprocess
import sys
from contextlib import suppress

import pytest

from tests.engine.worlds import PUPPET, lively, puppet
from tests.support import ROOT, neonoe
from workbench.cli.main import main

GRAZER = """
from engine.skeleton import (BestioleIA, BestioleActionNotificationEat,
                             BestioleActionNotificationMove, IAMutation)

class Grazer(BestioleIA):
    iAConfigWindow = "GrazerConfig"
    meals = 0

    def initIA(self, b, config=None):
        super().initIA(b)
        self.hunger = config[0] if config else 80
        self.state = "RESTING"

    def computeAction(self, world):
        me = self.bestiole
        centre = me.getVisionCapacity()
        if me.getPower() >= self.hunger:
            self.state = "RESTING"
            return None
        if world.getVegetableFoodSizeAt(centre, centre) > 0:
            self.state = "EATING"
            Grazer.meals += 1
            return BestioleActionNotificationEat(me.getBestioleID())
        self.state = "SEARCHING"
        dx, dy = self.random.randint(-1, 1), self.random.randint(-1, 1)
        return BestioleActionNotificationMove(me.getBestioleID(), dx, dy)

    def toString(self):
        return self.getMessage(self.state)

    def addToMutationSystem(self, mutSys):
        mutSys.add(IAMutation("hunger", 0, 200, "Hunger threshold"))
"""


@pytest.fixture
def run(lab, capsys, monkeypatch):
    """The command in this process, from the plugin folder: its status, stdout and stderr."""
    monkeypatch.chdir(lab.folder)

    def call(*arguments):
        try:
            status = main(["run", *map(str, arguments), "--plugins", "."])
        except SystemExit as end:
            status = end.code
        return status, *capsys.readouterr()

    return call


def lines(output):
    return [json.loads(line) for line in output.splitlines()]


def test_an_ia_runs_from_any_folder_with_no_dialog_no_texts_and_no_qt(lab):
    lab.ia("Grazer", GRAZER)
    body = {"species": "omnivore", "power": 100, "vision": 2, "movement": 1}
    lab.scenario(
        {"ia": "Grazer", "at": [2, 1], "config": [120], **body},
        name="Standoff",
        seed=7,
        map={"rows": ["....."] * 3, "food": [{"at": [2, 1], "vegetation": 40}]},
        species={"omnivore": {"food_eat_capacity": 10, "food_malus": 30}},
    )
    arguments = "world.toml", "--ticks", 2, "--json", "--creatures", "--plugins", "."
    result = neonoe("run", *arguments, cwd=lab.folder, PYTHONPROFILEIMPORTTIME="1")
    assert result.returncode == 0
    assert "numba" in result.stderr
    assert "PySide6" not in result.stderr and "pyqtgraph" not in result.stderr
    assert all(line.startswith("import time:") for line in result.stderr.splitlines())
    (report,) = lines(result.stdout)
    assert len(report.pop("digest")) == 64 and report.pop("seconds") > 0
    assert report.pop("arena")["scores"][0]["power"] == 114
    assert report == {
        "model": "neonoe", "name": "Standoff", "seed": 7, "tick": 2, "agent_steps": 2,
        "population": {"herbivore": 0, "carnivore": 0, "omnivore": 1}, "refusals": {}, "faults": [],
        "creatures": [
            body | {
                "id": 1, "manager": "red", "ia": "Grazer", "x": 2, "y": 1, "power": 114,
                "generation": 0, "age": 2, "parent": 0, "other_parent": 0, "state": "EATING",
                "traits": {"vision": 2, "movement": 1},
            }
        ],
    }  # fmt: skip


def test_a_failing_ia_is_reported_and_the_run_still_succeeds(lab, run):
    source = """
        from engine.skeleton import BestioleIA
        class Noisy(BestioleIA):
            def computeAction(self, world):
                print("\\x1b[2Jhello")
                return 1 / 0
        """
    lab.ia("Noisy", source)
    lab.scenario({"ia": "Noisy"})
    status, out, err = run("world.toml", "--ticks", 3, "--json")
    ((fault,),) = (report["faults"] for report in lines(out))
    assert (status, fault["ia"], fault["line"], fault["count"]) == (0, "Noisy", 5, 3)
    assert fault["message"] == "ZeroDivisionError: division by zero"
    assert err == "".join(f"Tick {tick}, #1 [Noisy] \ufffd[2Jhello\n" for tick in range(3))
    status, out, err = run("world.toml", "--ticks", 1, "--seed", -4)
    assert status == 0 and "tick 1, seed -4" in out and "Herbivore 1" in out
    assert "Noisy.py, line 5: ZeroDivisionError" in err


BAD = {
    "key.toml --ticks 1": 'key.toml: sead: unknown key "sead"',
    "value.toml --ticks 1": "found -3",
    "rows.toml --ticks 1": "row 2 has 1 cell,",
    "ia.toml --ticks 1": 'unknown IA "Nobody"',
    "world.toml ia.toml --ticks 1": "ia.toml",
    "savana --ticks 1": 'Did you mean "savanna"?',
    "ia_plugins --ticks 1": "cannot be read",
    f"{'n' * 300} --ticks 1": "nnn",
    "cut.neonoe --ticks 1": "damaged or truncated",
    "cut.neonoe --ticks 1 --seed 2": "takes no seed",
    "domain.toml domain.toml --ticks 1": "already has port 7001",
    "world.toml": "--ticks",
    "world.toml --ticks -1": "-1 is out of range",
    "world.toml --ticks many": "'many'",
    "world.toml --ticks 1 --plugins nowhere": "not a plugin folder",
    "world.toml --ticks 1 --csv nowhere/out.csv": "cannot be written",
    f"world.toml --ticks 1 --csv {'n' * 300}": "cannot be written",
    "world.toml --ticks 1 --csv world.toml": "Choose another name",
    "world.toml --ticks 1 --save ia_plugins": "Choose another name",
    "world.toml --ticks 1 --save out --csv out": "Choose another name",
    "world.toml world.toml --ticks 1 --save out": "a save holds one world",
}


@pytest.mark.parametrize("arguments", BAD, ids=lambda arguments: arguments[:50])
def test_bad_input_gets_one_line_and_status_2(lab, run, arguments):
    lab.scenario()
    lab.scenario(file="key.toml", sead=1)
    lab.scenario(file="value.toml", rules={"max_age": -3})
    lab.scenario(file="rows.toml", map={"rows": ["..", "."]})
    lab.scenario({"ia": "Nobody"}, file="ia.toml")
    lab.scenario(file="domain.toml", type="domain")
    lab.write("cut.neonoe", "PK")
    files = {path: path.read_bytes() for path in lab.folder.glob("*.*")}
    status, out, err = run(*arguments.split(), "--json")
    assert (status, out, err.count("\n")) == (2, "", 1) and BAD[arguments] in err
    assert {path: path.read_bytes() for path in lab.folder.iterdir() if path.is_file()} == files


def test_the_status_reaches_the_shell():
    result = neonoe("run", "nowhere.toml", "--ticks", 1)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)


def test_csv_has_every_tick_even_beyond_what_the_history_keeps(lab, run):
    lab.scenario(
        map={"rows": ["."], "initial_vegetation": 0},
        terrains={"plain": {"growth": 1, "vegetation_cap": 9999}},
        rules={"growth_rate": 1},
    )
    assert run("world.toml", "--ticks", 4200, "--csv", "out.csv")[0] == 0
    rows = csv.DictReader((lab.folder / "out.csv").read_text().splitlines())
    found = [(row["tick"], row["food.vegetation"]) for row in rows]
    assert found == [(str(tick), str(tick)) for tick in range(4201)]


def test_csv_columns_add_up_and_a_resumed_run_counts_only_its_own_steps(lab, run):
    run(lively(lab), "--ticks", 10, "--save", "run.neonoe")
    _, out, _ = run("run.neonoe", "--ticks", 30, "--csv", "out.csv", "--json")
    rows = list(csv.DictReader((lab.folder / "out.csv").read_text().splitlines()))

    def total(prefix):
        return [sum(int(v) for k, v in row.items() if k.startswith(prefix)) for row in rows]

    living, births, deaths = total("population."), total("births"), total("deaths.")
    assert living == total("manager.") and sum(births) and sum(deaths)
    assert living[1:] == [living[n] + births[n + 1] - deaths[n + 1] for n in range(30)]
    assert rows[0]["tick"] == "10" and float(rows[-1]["variable.herbivore.Nomad.patience.sd"]) > 0
    assert lines(out)[0]["agent_steps"] == sum(living[:-1])


TALLY = """
from engine.skeleton import BestioleIA

class Tally(BestioleIA):
    turns = 0

    def computeAction(self, world):
        Tally.turns += 1
        self.domain = world.getDomainID()

    def toString(self):
        return f"{self.domain} {Tally.turns}"
"""


def test_domains_form_one_universe_with_unique_ids_and_shared_managers(lab, run):
    lab.ia("Tally", TALLY)
    red, blue = {"ia": "Tally"}, {"ia": "Tally", "manager": "blue"}
    lab.scenario(red, red, file="a.toml", name="A", type="domain", port=7001)
    lab.scenario(red, file="arena.toml", name="Arena")
    lab.scenario(blue, red, file="b.toml", name="B", type="domain", port=7002)
    listing = "--json", "--creatures"
    a, arena, b = lines(run("a.toml", "arena.toml", "b.toml", "--ticks", 2, *listing)[1])
    found = [[(c["id"], c["manager"], c["state"]) for c in w["creatures"]] for w in (a, b, arena)]
    assert found == [
        [(1, "red", "127.0.0.1:7001 6"), (2, "red", "127.0.0.1:7001 6")],
        [(3, "blue", "127.0.0.1:7002 2"), (4, "red", "127.0.0.1:7002 6")],
        [(1, "red", "None 2")],
    ]
    run("a.toml", "b.toml", "--ticks", 1, "--save", "both.neonoe", "--csv", "both.csv")
    resumed = lines(run("both.neonoe", "--ticks", 1, *listing)[1])
    assert [(w["name"], w["digest"]) for w in resumed] == [("A", a["digest"]), ("B", b["digest"])]
    rows = csv.DictReader((lab.folder / "both.csv").read_text().splitlines())
    assert [(r["world"], r["manager.blue"]) for r in rows] == [("A", ""), ("B", "1")] * 2


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_terminal_gets_a_progress_bar_beside_clean_json(lab):
    import termios

    lab.ia("Puppet", PUPPET)
    path = lab.scenario(puppet((0, 0)), name="Slow world")
    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    command = "-m", "workbench", "run", path, "--ticks", "30", "--json", "--plugins", lab.folder
    with subprocess.Popen(
        [sys.executable, *command], cwd=ROOT, stdout=subprocess.PIPE, stderr=terminal
    ) as process:
        os.close(terminal)
        shown = b""
        with suppress(OSError), os.fdopen(screen, "rb", buffering=0) as display:
            while chunk := display.read(4096):
                shown += chunk
        assert json.load(process.stdout)["tick"] == 30
    assert b"Slow world" in shown and b"/30" in shown


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_the_workbench_says_what_to_do(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "XDG_SESSION_TYPE"):
        monkeypatch.delenv(name, raising=False)
    result = neonoe()
    assert result.returncode == 1 and "Traceback" not in result.stderr
    assert "there is no display" in result.stderr
    assert "apt install" in result.stderr and "neonoe run" in result.stderr


@pytest.mark.parametrize(("language", "mark"), [("en", "."), ("fr", ","), ("de", ","), ("ja", ".")])
def test_a_timing_has_the_decimal_mark_of_its_language(lab, monkeypatch, capsys, language, mark):
    monkeypatch.setenv("LANGUAGE", language)
    assert main(["run", str(lab.write("few.toml", 'model = "minos"')), "--ticks", "1"]) == 0
    assert re.search(rf" \d+[{mark}]\d\d s\n", capsys.readouterr().out)


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"LANGUAGE": "fr:en", "LANG": "de_DE.UTF-8"}, "ni fichier ni exemple"),
        ({"LC_MESSAGES": "de_AT@euro", "LANG": "fr_FR.UTF-8"}, "keine Datei und kein Beispiel"),
        ({"LANG": "fr_CA.UTF-8"}, "ni fichier ni exemple"),
        ({"LANG": "ja_JP.UTF-8"}, "no such file or example"),
    ],
)
def test_messages_are_in_the_systems_language(monkeypatch, capsys, variables, expected):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert main(["run", "nowhere", "--ticks", "1"]) == 2
    assert expected in capsys.readouterr().err
