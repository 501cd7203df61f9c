"""Someone else's Python on a computer with no kernel layer, where nobody can be asked."""

from contextlib import closing

import pytest
import tomli_w

from engine.core.plugins.consent import Trust
from engine.core.plugins.library import Plugin
from engine.experiments import InputError, load, parallel_env, sweep
from engine.sandbox import viewer
from tests.engine.sandbox.harness import source
from tests.support import loaded_ias, needs_pettingzoo, neonoe
from workbench.cli.main import main

GUEST = {"name": "Guest", "sources": {"ia_plugins/Guest.py": source("Guest")}}
SIDES = {"ia": "RulesIA"}, {"ia": "RulesIA", "manager": "blue"}
CONFIG = "managers[3].creatures[1].config"
REFUSAL = "lacks NeoNoe’s strongest protection: Guest. If you trust its author, add --trust"


@pytest.fixture(autouse=True)
def loaded(lab, monkeypatch):
    """The names of the IAs that were sent to a process, once a stranger's files are written."""
    monkeypatch.chdir(lab.folder)
    lab.scenario(*SIDES, file="plain.toml", arena={"tick_limit": 2})
    lab.scenario(*SIDES, {"ia": "Guest", "manager": "green"}, ias=[GUEST], arena={"tick_limit": 2})
    event = {"tick": 50, "add": {"manager": "blue", "ia": "Guest"}}
    lab.scenario(*SIDES, file="later.toml", ias=[GUEST], events=[event])
    champion = {"content": "creatures", "creatures": [{"ia": "Guest"}], "ias": [GUEST]}
    lab.write("champion.toml", tomli_w.dumps(champion))
    lab.write("downloads/Guest.py", source("Guest"))
    with load("world.toml", trust=True) as world:
        world.step().save("theirs.neonoe")
    monkeypatch.setattr(viewer, "has_kernel_layer", lambda: False)
    return loaded_ias(monkeypatch)


@pytest.mark.parametrize(
    "line",
    [
        "run world.toml --ticks 1 --csv out.csv",
        "run later.toml --ticks 1",
        "run theirs.neonoe --ticks 1",
        f"run world.toml --ticks 1 --set {CONFIG}=[]",
        "record world.toml --ticks 1 --out out.png",
        "sweep world.toml --ticks 1 --csv out.csv",
        "tournament world.toml --ia RulesIA --ia BrainIA --rounds 1 --keep out",
        "tournament plain.toml --ia RulesIA --ia champion.toml --rounds 1",
        "ia check downloads/Guest.py",
    ],
)
def test_a_command_refuses_before_it_runs_or_writes_anything(lab, loaded, capsys, qapp, line):
    assert main(line.split()) == 2
    out, err = capsys.readouterr()
    assert (out, REFUSAL in err, loaded, list(lab.folder.glob("out*"))) == ("", True, [], [])
    assert main([*line.split(), "--trust"]) == 0
    assert main(line.split()) == 2  # the agreement is not kept


def test_nor_does_it_host_or_join_with_it(commands, loaded, capsys):
    host = commands.serve("duel")
    for line in (
        "serve world.toml --port 0",
        f"join {host.invitations['play']} --ia downloads/Guest.py",
    ):
        assert main(line.split()) == 2
        assert (REFUSAL in capsys.readouterr().err, loaded) == (True, [])


@pytest.mark.parametrize(
    "call",
    [
        lambda **trust: load("later.toml", **trust).step(51).close(),
        lambda **trust: load("theirs.neonoe", **trust).close(),
        lambda **trust: sweep("world.toml", {}, 1, 1, workers=1, **trust),
        pytest.param(
            lambda **trust: parallel_env("world.toml", "red", **trust).close(),
            marks=needs_pettingzoo,
        ),
    ],
    ids=["load", "save", "sweep", "parallel_env"],
)
def test_a_call_refuses_unless_it_is_told_to_trust(loaded, call):
    with pytest.raises(InputError, match="trust=True"):
        call()
    with pytest.raises(InputError, match="trust: expected"):
        call(trust="no")
    assert not loaded
    call(trust=True)
    assert "Guest" in loaded


@needs_pettingzoo
def test_a_trusted_environment_stays_so_while_another_call_refuses():
    with closing(parallel_env("world.toml", "red", trust=True)) as env:
        with pytest.raises(InputError, match="trust=True"):
            load("world.toml")
        assert env.reset()[0]


def test_code_that_was_agreed_to_in_the_window_needs_no_option(lab):
    Trust(lab.library).accept([Plugin(**GUEST)])
    assert main("run world.toml --ticks 1".split()) == 0


def test_nor_do_ones_own_ias_even_after_an_edit(lab):
    lab.ia("Mine", source("Mine"))
    lab.scenario({"ia": "Mine"}, {"ia": "BasicIA"}, file="mine.toml")
    assert main("run mine.toml --ticks 1 --save mine.neonoe --plugins .".split()) == 0
    lab.ia("Mine", source("Mine", "return None"))
    assert main("run mine.neonoe --ticks 1".split()) == 0


def test_the_real_command_asks_its_sandbox(lab):
    has_it = "kernel" in viewer.active_layers()
    assert (neonoe("run", lab.folder / "world.toml", "--ticks", 1).returncode == 0) == has_it
    without = lab.write("without/pyseccomp.py", "raise ImportError").parent
    done = neonoe("run", lab.folder / "world.toml", "--ticks", 1, PYTHONPATH=str(without))
    assert (done.returncode, REFUSAL in done.stderr) == (2, True)
