import json
from collections import Counter

import numpy as np
import pytest

from engine.core.folders import examples
from engine.storage.toml_files import read_creatures
from tests.support import neonoe

BRAINS = """
    model = "neonoe"
    map = { width = 30, height = 30 }
    rules = { reproduction = "asexual" }
    managers = [{ name = "red", creatures = [{ ia = "BrainIA", count = 80, keep = 20 }] }]
"""


@pytest.mark.slow
def test_the_most_fertile_brain_plays_a_tournament_with_its_evolved_weights(lab):
    out, save, kept = (lab.folder / name for name in ("best.toml", "end.neonoe", "matches"))
    world = lab.write("brains.toml", BRAINS)
    done = neonoe("run", world, "--ticks", 1500, "--export", out, "--save", save)
    assert done.returncode == 0, done.stderr
    universe = lab.open(save).simulation
    ids, team = universe.worlds[0].creatures["id"].tolist(), universe.teams.all[0]
    owners = {universe.teams.memory(team, [each], shared=False): each for each in ids}
    exported = [owners[group.memory] for group in read_creatures(out).creatures]
    children = Counter(kin.parents[0] for kin in universe.state.pedigree.records.values())
    counts = [children[each] for each in exported]
    assert sorted(exported) == ids and counts == sorted(counts, reverse=True) and counts[0] > 1
    assert universe.state.mutations[exported[0]]

    duel = examples()["duel"].read_text("utf-8").replace("tick_limit = 1000", "tick_limit = 20")
    arena = lab.write("arena.toml", duel)
    options = "--rounds", 1, "--workers", 1, "--keep", kept, "--json"
    done = neonoe("tournament", arena, "--ia", out, "--ia", "RandomIA", *options)
    assert done.returncode == 0 and "best" in json.dumps(json.loads(done.stdout)), done.stderr
    match, evolved = lab.open(min(kept.iterdir())).simulation, universe.inspect(exported[0], "en")
    thoughts = (match.inspect(each, "en").thought for each in match.state.living[0].tolist())
    brains = [thought for thought in thoughts if thought]
    assert len(brains) == 50
    assert all(np.array_equal(brain.into, evolved.thought.into) for brain in brains)
    assert all(np.array_equal(brain.out_of, evolved.thought.out_of) for brain in brains)


@pytest.mark.parametrize(
    ("files", "out", "complaint"),
    [
        (["boids"], "out.toml", "this model has no IAs"),
        (["duel", "savanna"], "out.toml", "one by one"),
        (["duel"], "out.csv", "ends in .toml"),
        (["duel"], "own.toml/out.toml", "own.toml"),
        (["own.toml"], "own.toml", "own.toml"),
    ],
)
@pytest.mark.first_case_in_ci
def test_an_export_that_cannot_be_is_refused_before_the_first_tick(lab, files, out, complaint):
    text = lab.write("own.toml", BRAINS).read_text()
    done = neonoe("run", *files, "--ticks", 10**9, "--export", out, cwd=lab.folder)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and complaint in done.stderr
    assert [path.read_text() for path in lab.folder.glob("*.*")] == [text]
