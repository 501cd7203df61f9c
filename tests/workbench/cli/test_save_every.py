"""``run --save-every`` keeps a long run safe."""

import json
import subprocess
import sys
import zipfile

import numpy as np
import pytest

from engine.core.run.run import Run
from engine.experiments import load
from tests.engine.worlds import lively
from tests.servers import until
from tests.support import ROOT
from workbench.cli.main import main


def test_a_killed_run_leaves_a_save_that_goes_on_as_if_it_had_never_stopped(lab, capsys):
    keys = {"events": [{"tick": 4, "every": 9, "until": 7, "set": {"rules.growth_rate": 2}}]}
    world, out = lively(lab, **keys), lab.folder / "night.neonoe"
    options = ["--ticks", "1000000", "--save", out, "--save-every", "5", "--plugins", lab.folder]
    with subprocess.Popen(
        [sys.executable, "-m", "workbench", "run", world, *options], cwd=ROOT
    ) as p:
        try:
            assert until(out.exists, 240)
        finally:
            p.kill()
    assert main(["run", str(out), "--ticks", "12", "--save", str(out), "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert report["tick"] % 5 == 2
    with load(world, plugins=lab.folder) as unbroken, load(out) as resumed:
        assert unbroken.step(report["tick"]).digest() == report["digest"]
        np.testing.assert_equal(resumed.history(), unbroken.history())


def test_a_save_that_fails_half_way_leaves_the_last_one_and_the_run_goes_on(
    tmp_path, monkeypatch, capsys
):
    out, on_disk, step = tmp_path / "a.neonoe", {}, Run.step

    def no_room(*_):
        raise OSError(28, "No space left on device")

    def watched(run):
        if out.exists():
            with load(out) as saved:
                on_disk[run.simulation.tick] = saved.tick
        step(run)
        is_full = run.simulation.tick == 4
        monkeypatch.setattr(zipfile.ZipFile, "writestr", no_room if is_full else write)

    write = zipfile.ZipFile.writestr
    monkeypatch.setattr(Run, "step", watched)
    assert main(["run", "minos", "--ticks", "7", "--save", str(out), "--save-every", "2"]) == 0
    assert on_disk == {2: 2, 3: 2, 4: 2, 5: 2, 6: 6}
    assert "Tick 4 could not be saved" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir() if path.is_file()] == [out.name]


def test_it_needs_a_file_and_a_period(capsys):
    assert main("run minos --ticks 1 --save-every 1".split()) == 2
    assert "--save-every: it needs --save" in capsys.readouterr().err
    with pytest.raises(SystemExit):
        main("run minos --ticks 1 --save a.neonoe --save-every 0".split())
