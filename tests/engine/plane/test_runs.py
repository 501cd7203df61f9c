"""What Minos and Boids share with every model: files, saves, edits and the command line."""

import csv
import json
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from engine.core.edits.revisions import Revision
from engine.core.errors import InputError
from engine.core.texts.catalog import english
from engine.plane.scenario import Revise
from engine.storage.opening import start
from engine.storage.saves import write_save
from engine.storage.toml_files import read_scenario, write_scenario
from tests.engine.planes import plane, play
from tests.support import ROOT, advance, creatures, neonoe

EXAMPLES = ("minos", "minos-zone", "minos-evolution", "boids", "flock", "murmuration")
FIXTURES = ROOT / "tests/fixtures/format1"


def edited(settings):
    if settings.model == "boids":
        return replace(
            settings,
            walls=[(5, 5, 90, 70)],
            species=[replace(f, count=30) for f in settings.species],
        )
    return replace(settings, zone=replace(settings.zone, enabled=True), count=7, seed=99)


@pytest.mark.parametrize("example", EXAMPLES)
def test_an_example_is_written_back_and_repeats_after_a_reset(lab, tmp_path, example):
    run = advance(lab.open(example), 12)
    digest = run.simulation.digest()
    write_scenario(tmp_path / "copy.toml", run.simulation.scenarios[0])
    assert read_scenario(tmp_path / "copy.toml", lab.library) == run.simulation.scenarios[0]
    run.reset()
    assert advance(run, 12).simulation.digest() == digest
    assert advance(lab.open(example, seed=2), 12).simulation.digest() != digest


@pytest.mark.parametrize("example", ["minos-evolution", "boids"])
def test_a_save_with_an_edit_resumes_in_another_process_and_replays(lab, tmp_path, example):
    run = advance(lab.open(example), 50)
    run.edit(Revise(Revision.between(run.simulation.settings, edited(run.simulation.settings))))
    write_save(tmp_path / "run.neonoe", advance(run, 50))
    digest = advance(run, 200).simulation.digest()
    assert (
        json.loads(neonoe("run", tmp_path / "run.neonoe", "--ticks", 200, "--json").stdout)[
            "digest"
        ]
        == digest
    )
    saved = lab.open(tmp_path / "run.neonoe")
    ((tick, command),) = saved.log
    replay = advance(start(saved.simulation.scenarios, lab.library), tick)
    replay.edit(command)
    assert advance(replay, 250).simulation.digest() == digest
    assert replay.simulation.settings.seed == 1


@pytest.mark.parametrize("model", ["minos", "boids"])
def test_format_1_keeps_opening(lab, model):
    expected = json.loads((FIXTURES / "planes.json").read_text("utf-8"))[model]
    for suffix, ticks in ((".neonoe", 10), (".toml", 40)):
        found = creatures(advance(lab.open(FIXTURES / f"{model}{suffix}"), ticks))
        assert found == [pytest.approx(row) for row in expected[suffix]]


@pytest.mark.slow
def test_the_command_line(tmp_path):
    done = neonoe(
        "run",
        "minos",
        "boids",
        "--ticks",
        3,
        "--json",
        "--creatures",
        "--csv",
        tmp_path / "all.csv",
    )
    minos, boids = map(json.loads, done.stdout.splitlines())
    assert (minos["population"], minos["agent_steps"], minos["faults"]) == ({"mino": 100}, 300, [])
    assert set(minos["creatures"][0]) >= {
        "id",
        "x",
        "y",
        "gauge",
        "resistance",
        "speed",
        "vision",
        "satiety",
    }
    assert boids["population"] == {"Starlings": 140, "Finches": 100, "Swifts": 60}
    assert set(boids["creatures"][0]) >= {"id", "species", "x", "y", "vx", "vy"}
    assert {"gene.speed.mean", "alignment.Swifts"} < set(
        (tmp_path / "all.csv").read_text().split("\n")[0].split(",")
    )
    ended = json.loads(
        neonoe("run", "minos", "--ticks", 10**6, "--json", "--lives", tmp_path / "lives.csv").stdout
    )
    ages = [
        int(row["age"]) for row in csv.DictReader((tmp_path / "lives.csv").read_text().splitlines())
    ]
    assert (len(ages), max(ages), sum(ages)) == (100, ended["tick"], ended["agent_steps"])
    assert neonoe("run", "boids", "--ticks", 1, "--lives", tmp_path / "no.csv").returncode == 2


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('"boids"\nspecies = []', "species: a world needs at least one species"),
        ('"boids"\nspecies = [{}, {}]', 'species: two species are named "boids"'),
        ('"boids"\nwalls = [[0, 0, 5, 301]]', "walls[1]: 301.0 is above height, which is 300.0"),
        ('"boids"\nwalls = [[0, 0, 5]]', "walls[1]: expected a list of 4 numbers"),
        ('"boids"\n[[species]]\ncohesion = {weigth = 1}', 'Did you mean "weight"?'),
        ('"boids"\n[[species]]\nmass = nan', "species[1].mass: expected a number"),
        ('"boids"\n[[species]]\ncount = 200000', "too crowded to compute"),
        ('"minos"\n[zone]\nmin_width = 500', "zone.min_width: 500.0 is above zone.max_width"),
        ('"minos"\n[foraging]\ncell_size = 1', "foraging.cell_size: the search grid has at most"),
        ('"minos"\ncount = 200000\nwidth = 10\nheight = 10', "count: too crowded to compute"),
        ('"minos"\n[genes]\nspeed = 6', "genes.speed: expected a table, found 6"),
    ],
)
def test_a_bad_scenario_is_explained(lab, text, complaint):
    with pytest.raises(InputError) as error:
        lab.open(lab.write("bad.toml", f"model = {text}"))
    assert complaint in english().render(error.value.message)


@pytest.mark.parametrize("model", ["minos", "boids"])
@given(
    changes=st.lists(
        st.tuples(st.floats(0, 1, exclude_max=True), st.integers(0, 255)), min_size=1, max_size=4
    )
)
def test_a_corrupted_state_is_refused_or_else_runs(model, changes):
    with zipfile.ZipFile(FIXTURES / f"{model}.neonoe") as archive:
        stored = np.frombuffer(archive.read("state.msgpack"), np.uint8).copy()
    for place, value in changes:
        stored[int(place * len(stored))] = value
    try:
        world = type(plane(model)).restore(stored.tobytes())
    except (InputError, ValueError, LookupError):
        return
    tick = world.tick
    assert play(world, 3).tick > tick
