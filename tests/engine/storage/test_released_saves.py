"""Every save of an earlier release opens whole. ``contents.json`` is what release 2 (afd4a1b) found
in each. Neither it nor the saves are ever written again."""

import hashlib
import json

import numpy as np
import pytest

from engine.core.run.marks import Chronicle
from engine.core.texts.catalog import english
from engine.experiments import load
from engine.labs.notebook import LabTab
from engine.neonoe.edits import commands as do
from engine.storage.toml_files import read_creatures
from tests.support import ROOT, advance, creatures, faults

FIXTURES = ROOT / "tests" / "fixtures"
CONTENTS = json.loads((FIXTURES / "contents.json").read_text("utf-8"))


def hashed(*parts):
    return hashlib.sha256(b"".join(parts)).hexdigest()[:16]


def state_of(run, keys):
    """Of the creatures, only the keys that release 2 reported."""
    simulation, worlds = run.simulation, range(len(run.histories))
    living = [[{k: c[k] for k in keys if k in c} for c in creatures(run, w)] for w in worlds]
    found = {
        "tick": simulation.tick,
        "count": sum(map(len, living)),
        "keys": keys,
        "creatures": hashed(json.dumps(living, sort_keys=True).encode()),
    }
    if simulation.scenarios[0].model == "neonoe":
        frames = list(map(simulation.frame, worlds))
        layers = ("terrain", "vegetation", "corpse")
        found["land"] = hashed(*(getattr(f.land, n).tobytes() for f in frames for n in layers))
        variables = (np.nan_to_num(frame.creatures["variables"]) for frame in frames)
        found["variables"] = hashed(*(each.tobytes() for each in variables))
    return found


def marks_of(run):
    render, scenarios = english().render, enumerate(run.simulation.scenarios)
    chronicles = (Chronicle.of(scenario, run.whole_log, world) for world, scenario in scenarios)
    return [
        [mark.start, mark.end, mark.label if isinstance(mark.label, str) else render(mark.label)]
        for chronicle in chronicles
        for mark in chronicle.marks(0, 1000)
    ]


def test_each_stored_save_is_listed():
    stored = {path.relative_to(FIXTURES).as_posix() for path in FIXTURES.glob("*/*.neonoe")}
    assert {name for name in stored if not name.startswith("format3/")} == set(CONTENTS)


@pytest.mark.parametrize("file", CONTENTS)
def test_a_save_keeps_its_creatures_memories_land_charts_and_edits(lab, file):
    run, held = lab.open(FIXTURES / file), CONTENTS[file]
    charts = [  # without the measures that those releases lacked
        values[:, :, [name.group != "turns" for name in names]].tobytes()
        for names, _, values in map(run.whole_series, range(len(run.histories)))
    ]
    assert hashed(*charts) == held["charts"]
    assert (run.horizon, [tick for tick, _ in run.whole_log]) == (held["horizon"], held["edits"])
    assert marks_of(run) == held["marks"]
    for state in held["states"]:
        run.seek(state["tick"])
        assert state_of(run, state["keys"]) == state
    known = faults(run)
    assert advance(run, 5).simulation.tick == held["horizon"] + 5
    assert faults(run) == known


def test_a_lab_keeps_its_answers_and_charts():
    work = LabTab.from_save(FIXTURES / "release2/answers.neonoe").notebook.work
    assert [(id_, p.prediction, p.answer, len(p.chart)) for id_, p in work.pages.items()] == [
        ("mark", "Prédiction 0", "Réponse 0", 0),
        ("soon", "Prédiction 1", "Réponse 1", 0),
        ("mixed", "", "Réponse 2", 37167),
    ]


def test_evolved_brains_keep_their_weights():
    with load(FIXTURES / "release2/brains.neonoe") as world:
        genomes = world.genomes()
    layers = ("hidden_weights", "hidden_biases", "action_weights", "action_biases")
    weights = {name: genomes[name] for name in ("id", *(f"brain.BrainIA.{n}" for n in layers))}
    old, new = np.split(weights["brain.BrainIA.hidden_weights"], [12], axis=2)  # senses
    assert not new.any()
    weights["brain.BrainIA.hidden_weights"] = old
    assert {name: hashed(each.tobytes()) for name, each in weights.items()} == {
        "id": "fc0a0dfa7f223511",
        "brain.BrainIA.hidden_weights": "60d379a05486172e",
        "brain.BrainIA.hidden_biases": "285fa5e3b38ed28f",
        "brain.BrainIA.action_weights": "586e7626b3b7a93b",
        "brain.BrainIA.action_biases": "e9f945fa4afb501c",
    }


@pytest.mark.parametrize(("file", "ia"), [("brains.toml", "BrainIA"), ("hoarders.toml", "Hoarder")])
def test_exported_creatures_bring_their_memories(lab, file, ia):
    exported = read_creatures(FIXTURES / "release2" / file)
    run = lab.start(genes={"coat": {"alleles": [{"name": "D"}, {"name": "d"}]}})
    run.edit(do.SetManager("guests"))
    run.edit(do.AddCreatures("guests", exported.creatures, tuple(exported.ias)))
    assert [c["ia"] for c in creatures(run)] == [ia] * len(exported.creatures) != []
    assert faults(advance(run, 1)) == []
