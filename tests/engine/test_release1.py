"""What release 1 (3b58dcd) wrote and reached. These values are never made again: if one of these
tests fails, the product has changed a user's past."""

import csv
import json

import pytest

from tests.support import ROOT, advance, creatures, neonoe

PINNED = ROOT / "tests" / "fixtures" / "release1"
EXPECTED = json.loads((PINNED / "expected.json").read_text("utf-8"))
SWEEPS = {
    "arena": ["rules.combat_blur=0,25", "managers.red.creatures[2].ia=BasicIA,HiveIA"],
    "minos": ["food.value=10;12,5", "zone.enabled=false,true"],
    "boids": ["species.A.cohesion.weight=0..1:0.5"],
}


def living(run):
    return [creatures(run, world) for world in range(len(run.simulation.scenarios))]


def digest_at(run, tick):
    run.seek(int(tick))
    return run.simulation.digest()


def table(path):
    return list(csv.reader(path.read_text("utf-8").splitlines()))


def assert_starts_with(path, pinned):
    """Later releases may add columns, after the old ones."""
    old = table(pinned)
    assert [row[: len(old[0])] for row in table(path)] == old


@pytest.mark.parametrize("file", EXPECTED["scenarios"])
def test_a_scenario_gives_the_same_run(lab, file):
    run, expected = lab.open(PINNED / file), EXPECTED["scenarios"][file]
    assert {tick: digest_at(run, tick) for tick in expected["digests"]} == expected["digests"]
    assert living(run) == expected["creatures"]


@pytest.mark.parametrize("file", EXPECTED["saves"])
def test_a_save_goes_on_and_rewinds_the_same(lab, file):
    run, expected = lab.open(PINNED / file), EXPECTED["saves"][file]
    assert run.simulation.digest() == expected["digests"]["30"]
    assert living(run) == expected["creatures"]["30"]
    assert advance(run, 30).simulation.digest() == expected["digests"]["60"]
    assert living(run) == expected["creatures"]["60"]
    replayed = lab.open(PINNED / file)
    assert {tick: digest_at(replayed, tick) for tick in expected["digests"]} == expected["digests"]


@pytest.mark.parametrize("file", EXPECTED["examples"])
def test_an_example_gives_the_same_run(lab, file):
    expected = EXPECTED["examples"][file]
    run = advance(lab.open(PINNED / "examples" / file), expected["tick"])
    assert run.simulation.digest() == expected["digest"]


@pytest.mark.parametrize("name", SWEEPS)
def test_a_sweep_resumes(tmp_path, name):
    pinned, file = PINNED / f"{name}-sweep.csv", tmp_path / "sweep.csv"
    file.write_bytes(b"".join(pinned.read_bytes().splitlines(keepends=True)[:4]))
    varied = [word for axis in SWEEPS[name] for word in ("--vary", axis)]
    options = ["--seeds", 2, "--ticks", 15, "--workers", 1, "--csv", file]
    done = neonoe("sweep", PINNED / f"{name}.toml", *varied, *options)
    assert "of which 3 were already there" in done.stdout, done.stderr
    assert_starts_with(file, pinned)


@pytest.mark.parametrize("name", SWEEPS)
def test_the_measures_keep_their_columns(tmp_path, name):
    neonoe("run", PINNED / f"{name}.toml", "--ticks", 8, "--csv", tmp_path / "out.csv")
    assert_starts_with(tmp_path / "out.csv", PINNED / f"{name}-measures.csv")
