import json
import os
import random
import shutil
import signal
import subprocess
import sys
import zipfile

import msgspec
import numpy as np
import pytest

from engine.core.errors import InputError
from engine.core.plugins.library import Library
from engine.core.texts.catalog import english
from engine.neonoe.edits import commands as do
from engine.neonoe.scenario.settings import CreatureGroup
from engine.neonoe.tables.creatures import CREATURES
from engine.storage import saves
from engine.storage.migrations import FORMAT
from engine.storage.saves import write_save
from tests.engine.worlds import LIVELY, cells, column, lively
from tests.support import ROOT, advance, child_processes, faults, neonoe

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and resource limits")


@pytest.fixture
def saved(lab):
    write_save(lab.folder / "run.neonoe", advance(lab.open(lively(lab)), 8))
    return lab.folder / "run.neonoe"


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def repack(path, contents):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return path


def refusal(lab, path):
    with pytest.raises(InputError) as error:
        lab.open(path)
    text = english().render(error.value.message)
    assert text.startswith(f"{path}: ")
    return text


def test_a_save_resumes_elsewhere_as_if_the_run_had_never_stopped(lab, tmp_path):
    def up_to_100(run):
        advance(run, 30).edit(do.Paint(cells(*range(40)), "terrain", 1))
        advance(run, 69).edit(do.AddCreatures("blue", [CreatureGroup(ia="Nomad", count=2)]))
        advance(run, 1).edit(do.RemoveCreatures(list(column(run, "x"))[:3]))
        return run

    path = lively(lab, rules=LIVELY["rules"] | {"max_creatures": 600})
    write_save(tmp_path / "at100.neonoe", up_to_100(lab.open(path)))
    unbroken = advance(up_to_100(lab.open(path)), 100)
    shutil.rmtree(lab.folder / "ia_plugins")
    result = neonoe(
        "run", "at100.neonoe", "--ticks", 100, "--json", "--save", "at200.neonoe", cwd=tmp_path
    )
    report = json.loads(result.stdout)
    assert (report["tick"], report["faults"]) == (200, [])
    assert report["digest"] == unbroken.simulation.digest() and sum(report["population"].values())
    resumed = lab.open(tmp_path / "at200.neonoe")
    assert resumed.log == unbroken.log
    theirs, ours = resumed.histories[0].series(), unbroken.histories[0].series()
    assert theirs.names == ours.names and np.array_equal(theirs.values, ours.values, equal_nan=True)


def test_a_save_at_tick_0_stays_editable_without_the_plugin_folder(lab):
    run = lab.open(lively(lab))
    run.edit(do.Paint(cells(0, 1), "corpse", 5))
    write_save(lab.folder / "start.neonoe", run)
    shutil.rmtree(lab.folder / "ia_plugins")
    resumed = lab.open(lab.folder / "start.neonoe")
    assert resumed.simulation.digest() == run.simulation.digest()
    resumed.edit(do.RemoveManager("red"))
    assert len(column(resumed, "x")) == 10 and resumed.log == []


def test_a_save_goes_back_and_forth_between_computers_with_and_without_its_ia(lab, saved):
    digest = lab.open(saved).simulation.digest()
    for library in (Library(), lab.library, Library()):
        with saves.read_save(saved, library) as run:
            write_save(saved, run)
            assert run.simulation.digest() == digest


def test_what_is_not_data_is_named_and_the_save_is_still_written(lab):
    lab.ia(
        "Lazy",
        """
        from engine.skeleton import BestioleIA
        class Lazy(BestioleIA):
            def computeAction(self, world):
                self.plan = (step for step in range(3))
        """,
    )
    run = advance(lab.start({"ia": "Lazy"}), 1)
    write_save(lab.folder / "lazy.neonoe", run)
    assert "Lazy.plan" in faults(run)[0][2]
    assert faults(advance(lab.open(lab.folder / "lazy.neonoe"), 1)) == []


def save_again(saved, trouble):
    script = f"""
import os, resource, signal, sys, zipfile
from workbench.cli import main, run
write_save = run.write_save
def troubled(*arguments):
    {trouble}
    write_save(*arguments)
run.write_save = troubled
sys.exit(main.main(["run", sys.argv[1], "--ticks", "1", "--save", sys.argv[1]]))
"""
    return subprocess.run(
        [sys.executable, "-c", script, saved], cwd=ROOT, capture_output=True, text=True, timeout=300
    )


@posix
@pytest.mark.skipif(sys.platform == "win32", reason="no limit on a file's size")
def test_a_full_disk_leaves_the_old_save_whole(saved):
    old, files = saved.read_bytes(), set(saved.parent.iterdir())
    result = save_again(saved, "resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))")
    assert result.returncode == 2
    assert result.stderr == f"neonoe: {saved}: cannot be written (File too large)\n"
    assert saved.read_bytes() == old and set(saved.parent.iterdir()) == files


@posix
@pytest.mark.skipif(sys.platform == "win32", reason="no SIGKILL")
def test_a_kill_during_a_save_leaves_the_old_one_whole(saved):
    old = saved.read_bytes()
    trouble = "zipfile.ZipFile.close = lambda _: os.kill(os.getpid(), signal.SIGKILL)"
    assert save_again(saved, trouble).returncode == -signal.SIGKILL
    assert saved.read_bytes() == old


def test_truncated_oversized_and_newer_saves_get_a_clear_message(lab, saved, monkeypatch):
    whole, contents, bad = saved.read_bytes(), members(saved), lab.folder / "bad.neonoe"
    for length in (0, 3, 100, len(whole) // 2, len(whole) - 1):
        bad.write_bytes(whole[:length])
        assert "damaged or truncated" in refusal(lab, bad)
    for missing in contents:
        others = {name: content for name, content in contents.items() if name != missing}
        assert "damaged or truncated" in refusal(lab, repack(bad, others))
    newer = {
        "manifest.json": json.dumps({"format": FORMAT + 1, "model": "neonoe", "more": 1}).encode()
    }
    assert f"newer version of NeoNoe (format {FORMAT + 1}" in refusal(lab, repack(bad, newer))
    other_model = contents | {"manifest.json": '{"format": 1, "model": "ants"}'}
    assert 'unknown value "ants"' in refusal(lab, repack(bad, other_model))
    monkeypatch.setattr(saves, "MAX_MEGABYTES", 1)
    assert "limit is 1 MB" in refusal(lab, repack(bad, contents | {"log.msgpack": bytes(1 << 20)}))


def test_a_save_cannot_point_outside_an_array(lab, saved):
    contents = members(saved)
    wrong = {
        "x": 16, "y": -1, "species": 3, "team": 2, "manager": 2, "vision": 51, "power": -1,
        "id": 10**6, "refusal": 99, "death": 9, "age": -1,
    }  # fmt: skip
    for name, value in wrong.items():
        state = msgspec.msgpack.decode(contents["state.msgpack"])
        rows = CREATURES.load(state["worlds"][0]["creatures"])
        rows[name][-1] = value
        state["worlds"][0]["creatures"] = CREATURES.store(rows)
        repack(saved, contents | {"state.msgpack": msgspec.msgpack.encode(state)})
        assert "damaged" in refusal(lab, saved), name


def test_a_team_that_is_both_local_and_remote_leaves_no_process(lab, saved):
    contents, before = members(saved), child_processes()
    state = msgspec.msgpack.decode(contents["state.msgpack"])
    state["teams"][0]["remote"] = True
    repack(saved, contents | {"state.msgpack": msgspec.msgpack.encode(state)})
    with lab.open(saved):
        assert child_processes() != before
    assert child_processes() == before


def corrupted(rng, raw):
    spoilt = bytearray(raw)
    for _ in range(rng.choice([1, 1, 3])):
        # Most of a file is tables, and its structure is at the two ends.
        place = rng.choice([len(raw), 3000, -300])
        spoilt[rng.randrange(*sorted((0, place))) % len(raw)] = rng.randrange(256)
    return bytes(spoilt)


@pytest.mark.parametrize("rounds", [40, pytest.param(1500, marks=pytest.mark.slow)])
def test_a_corrupted_save_is_refused_or_else_runs(lab, saved, rounds):
    rng, whole, contents, refused = random.Random(1), saved.read_bytes(), members(saved), 0
    for _ in range(rounds):
        if name := rng.choice([None, *contents, "state.msgpack"]):  # past the archive's checksums
            repack(saved, contents | {name: corrupted(rng, contents[name])})
        else:
            saved.write_bytes(corrupted(rng, whole))
        try:
            run = lab.open(saved)
        except InputError as error:
            assert english().render(error.message).startswith(str(saved))
            refused += 1
            continue
        with run:
            assert advance(run, 2).simulation.report(0, False)["population"]
            write_save(lab.folder / "again.neonoe", run)
    assert refused > rounds / 2
