"""Every command and option is in the manual, and is run here.

A new one fails ``test_each_option_is_run_here`` until a line of this file uses it.
"""

import argparse
import csv
import json
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from PIL import Image

from engine.experiments import load
from engine.experiments.batches import runner
from engine.labs.notebook import Page
from tests.classroom.support import hand_in, warren
from tests.servers import until
from tests.support import ROOT
from workbench.cli.arguments import command_line
from workbench.cli.main import main

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
COMMON = "--plugins . --trust"


def rows(name):
    return list(csv.DictReader(Path(name).read_text("utf-8").splitlines()))


def saved_tick(name):
    with load(name) as world:
        return world.tick


def size_of(name):
    with Image.open(name) as picture:
        return picture.size


# Each line, with what must hold of its output.
LINES = {
    "--version": lambda out: re.fullmatch(r"\d+\.\d+\S*\n", out),
    "--plugins . ia list": lambda out: "Mine" in out,
    "ia list --plugins . --lang fr --json": lambda out: (
        json.loads(out)[0]["description"] == "Mon IA"
    ),
    "lab list --json --plugins .": lambda out: (
        {"name": "moths", "title": "Peppered moths"} in json.loads(out)
    ),
    f"lab check drift --seeds 1 --seed 3 --workers 1 --json {COMMON}": lambda out: all(
        claim["of"] == 1 for claim in json.loads(out)["claims"]
    ),
    "ia new Wolf --kind rules --plugins .": lambda _: Path("ia_plugins/Wolf.toml").exists(),
    "ia convert Mine Wolf --plugins .": lambda _: Path("ia_plugins/Wolf.py").exists(),
    f"ia check Mine {COMMON}": lambda out: out.startswith("ok:"),
    f"run world.toml --ticks 2 --seed 7 --set name=Pond --json --creatures {COMMON}": lambda out: (
        [json.loads(out)[key] for key in ("tick", "seed", "name")] == [2, 7, "Pond"]
        and len(json.loads(out)["creatures"]) == 2
    ),
    f"run world.toml --ticks 2 --csv a.csv --save a.neonoe --export a.toml {COMMON}": lambda _: (
        (len(rows("a.csv")), saved_tick("a.neonoe")) == (3, 2)
        and "Mine" in Path("a.toml").read_text("utf-8")
    ),
    "run minos --ticks 3 --save a.neonoe --save-every 2": lambda _: saved_tick("a.neonoe") == 3,
    f"run world.toml --ticks 1 --trace 2 {COMMON}": lambda out: "#2" in out,
    "run eden --ticks 3 --tree a.nwk": lambda _: Path("a.nwk").read_text().endswith(":3;\n"),
    "run minos --ticks 1 --set count=3 --lives a.csv": lambda _: len(rows("a.csv")) >= 3,
    f"record world.toml --ticks 2 --skip 1 --out a.gif --seed 7 --set name=Pond --speed 5 --fps 4 "
    f"--size 400x300 --area 0,0,5,5 --plain --bare --dark {COMMON}": lambda out: (
        "up to tick 3" in out and size_of("a.gif") == (400, 300)
    ),
    "record archipelago --ticks 0 --out a.png --world Forest --colour-by species "
    "--chart evolution --chart-of Vision": lambda _: size_of("a.png")[0] > size_of("a.png")[1],
    f"sweep world.toml --vary rules.combat_blur=0,9 --seeds 2 --seed 7 --ticks 2 --every 1 "
    f"--workers 1 --csv a.csv {COMMON}": lambda _: (
        [row["seed"] + row["tick"] for row in rows("a.csv")] == "70 71 72 80 81 82".split() * 2
    ),
    "sweep minos --ticks 0 --set count=3 --csv a.csv": lambda _: (
        rows("a.csv")[0]["population.mino"] == "3"
    ),
    "sweep minos --ticks 1 --csv a.csv --scheduler tcp://127.0.0.1:1": lambda _: rows("a.csv")[0][
        "digest"
    ],
    f"tournament world.toml --ia Mine --ia RulesIA --rounds 1 --seed 7 --keep kept --workers 1 "
    f"--set arena.tick_limit=3 --json {COMMON}": lambda out: (
        [match["seed"] for match in json.loads(out)["matches"]] == [7, 7]
        and "tick_limit = 3" in Path("kept/match-2.toml").read_text("utf-8")
    ),
    f"ancestors world.toml --ticks 4 --count 2 --rounds 1 --length 2 --seed 7 --species herbivore "
    f"--world Field --workers 1 --json {COMMON}": lambda out: (
        [
            (row["tick"], row["score"], row["wins"] + row["ties"] + row["losses"])
            for row in json.loads(out)["ancestors"]
        ]
        == [(0, 0.5, 2), (2, 0.5, 2)]
    ),
    "ancestors world.toml --ticks 4 --at 1 --length 1 --scheduler tcp://127.0.0.1:1 --plugins .": (
        lambda out: "1  [    ------o------    ]  50%" in out and "no clear winner" in out
    ),
    "tournament world.toml --ia Mine --ia RulesIA --scheduler tcp://127.0.0.1:1 --plugins .": (
        lambda out: "cannot be told apart" in out
    ),
}
SERVE = (
    "serve seats.toml --listen 127.0.0.1 --port 0 --rate 0 --ticks 9 --seed 7 --save a.neonoe "
    f"--new-invitations --creatures --json {COMMON}"
)
JOIN = f"join INVITATION --ia BasicIA --name blue --config [140] --json {COMMON}"
LINK = "serve south.toml --port 0 --link INVITATION"
CLASS = "class work --csv a.csv --plugins ."
OPEN = "open world.toml --plugins ."


@pytest.fixture(autouse=True)
def folder(lab, monkeypatch):
    """Threads stand in for the workers and the cluster, which tests of experiments really start."""
    for name in ("local_pool", "connected_to"):
        monkeypatch.setattr(runner, name, lambda _: ThreadPoolExecutor(1))
    monkeypatch.chdir(lab.folder)
    lab.write("ia_plugins/Mine.toml", 'kind = "rules"\n[[rules]]\ndo = "wander"')
    lab.write("i18n/Mine_fr.properties", "DESCRIPTION = Mon IA")
    lab.scenario(
        {"ia": "Mine"}, {"ia": "Mine", "manager": "blue"}, name="Field", arena={"tick_limit": 5}
    )


@pytest.fixture
def printed(capsys, qapp):
    def run(words):
        try:
            status = main(words)
        except SystemExit as end:
            status = end.code
        out, err = capsys.readouterr()
        assert status == 0, (words, err)
        return out

    return run


def options_of(parser, command=""):
    """Each command with each of its options, and with "" for itself."""
    yield command, ""
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, inner in action.choices.items():
                yield from options_of(inner, f"{command} {name}".strip())
        elif not isinstance(action, argparse._HelpAction):
            yield from ((command, option) for option in action.option_strings)


OPTIONS = set(options_of(command_line()))


def options_in(line):
    command, found = "", {("", "")}
    for word in line.split():
        if (inner := f"{command} {word}".strip(), "") in OPTIONS:
            found.add((command := inner, ""))
        found.update((command, option) for option in re.findall(r"^\[?(--[a-z-]+)", word))
    return found


def test_each_option_is_run_here():
    assert set().union(*map(options_in, [*LINES, SERVE, JOIN, LINK, CLASS, OPEN])) == OPTIONS


def test_the_manual_names_each_option_and_no_other():
    text = "\n".join(page.read_text("utf-8") for page in PAGES)
    quoted = re.findall(r"\bneonoe ([a-z-][^`#&\n]*)", text)
    shown = set().union(*map(options_in, quoted))
    assert shown <= OPTIONS
    assert {command for command, _ in shown} == {command for command, _ in OPTIONS}
    named = {option for _, option in shown} | set(re.findall(r"`(--[a-z-]+)", text)) - {"--help"}
    assert named == {option for _, option in OPTIONS}


@pytest.mark.parametrize("line", LINES, ids=lambda line: line[:40])
def test_a_line(printed, line):
    assert LINES[line](printed(line.split()))


def test_reading_a_class(printed):
    hand_in(Path("work/zoe.neonoe"), warren(), "Zoé", guess=Page(prediction="2", predicted=True))
    assert "Zoé" in printed(CLASS.split())
    (row,) = csv.DictReader(Path("a.csv").read_text("utf-8-sig").splitlines())
    assert [row[key] for key in ("name", "guess.predict.reply")] == ["Zoé", "They level off"]
    assert (row["points"], row["out_of"]) == ("1", "4")


def test_hosting_and_joining(lab, commands):
    managers = [{"name": n, "seat": True, "creatures": [{"ia": "Mine"}]} for n in ("red", "blue")]
    lab.scenario(file="seats.toml", managers=managers, arena={"tick_limit": 5, "min_managers": 2})
    host = commands.start(*SERVE.split())
    player = commands.start(*JOIN.replace("INVITATION", host.invitations["play"]).split())
    assert player.wait_for("joined")["manager"] == "blue"
    commands.join(host, "RulesIA")
    assert (host.wait(), player.wait(), saved_tick("a.neonoe")) == (0, 0, 5)
    assert len(host.wait_for("ended")["creatures"]) == 2


def test_linking(lab, commands):
    for name in ("north", "south"):
        lab.scenario(file=f"{name}.toml", type="domain")
    north = commands.serve("north.toml")
    south = commands.start(*LINK.replace("INVITATION", north.invitations["link"]).split())
    assert until(lambda: south.events("linked"), 180)


WINDOW = """
import sys
from PySide6.QtWidgets import QApplication
from workbench.cli.main import main

def look(application):
    (window,) = (w for w in application.topLevelWidgets() if hasattr(w, "workspace"))
    while not window.workspace.document or window.workspace.document.jobs.pending:
        application.processEvents()
    print(window.workspace.document.name)
    window.shut_down()
    return 0

QApplication.exec = look
sys.exit(main())
"""


def test_opening(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    command = [sys.executable, "-c", WINDOW, *OPEN.split()]
    assert subprocess.check_output(command, text=True, timeout=300) == "Field\n"


@pytest.mark.parametrize("page", ["command-line", "experiments", "data-ias"])
def test_the_examples_of_a_page_run_for_a_few_ticks(printed, lab, page):
    """The tutorial's run in authoring/test_docs.py, and the cluster's in test_cluster.py."""
    duel = (ROOT / "saves" / "duel.toml").read_text("utf-8")
    lab.write("duel", duel.replace("tick_limit = 1000", "tick_limit = 2"))  # a file goes first
    blocks = re.findall(
        r"```\w+\n(.*?)```", (ROOT / "docs" / f"{page}.md").read_text("utf-8"), re.S
    )
    lines = re.findall(r"^neonoe (.*)", "".join(blocks), re.M)
    assert lines
    for line in lines:
        assert printed(
            shlex.split(re.sub(r"(--ticks|--skip|--seeds|--rounds|--length) \d+", r"\1 1", line))
        )
