"""Files of format 1 keep opening. Never write these fixtures again: a new format gets its own."""

import json
import tomllib

from engine.core.settings import schema
from engine.neonoe.edits import commands as do
from engine.storage.toml_files import read_creatures, read_scenario
from tests.engine.worlds import layers
from tests.support import ROOT, advance, creatures, faults

FIXTURES = ROOT / "tests" / "fixtures" / "format1"


def test_a_scenario_with_every_key(lab):
    path = FIXTURES / "scenario.toml"
    written = schema.write(read_scenario(path, lab.library))
    written["managers"][1]["creatures"][0]["ia"] = "BasicIA"  # the default, which is left out
    assert {"format": 1, **written} == tomllib.loads(path.read_text(encoding="utf-8"))
    run = lab.open(path)
    terrain, vegetation, corpse = layers(run)
    assert (terrain[1], vegetation[1][1:3]) == ([0, 5, 2, 4, 0], [6, 0])
    assert (vegetation[2][3:], corpse[2]) == ([40, 40], [0, 0, 0, 25, 25])
    # Upkeep is (1.25 + 4 × 0.5 + 2 × 0.75) × 0.5 a tick, so 19 in 8 ticks.
    assert creatures(advance(run, 8))[0] == {
        "id": 1, "manager": "red", "species": "omnivore", "ia": "Sleeper", "x": 2, "y": 1,
        "power": 81, "vision": 4, "movement": 2, "generation": 0, "age": 11,
        "parent": 0, "other_parent": 0, "state": "[120, 'zzz']",
        "traits": {"vision": 4, "movement": 2},
    }  # fmt: skip
    assert faults(run) == []


def test_a_save_with_edits_and_ias_that_are_not_installed(lab):
    expected = json.loads((FIXTURES / "save.json").read_text(encoding="utf-8"))
    run = lab.open(FIXTURES / "save.neonoe")
    keys = expected["20"][0]  # those that the report had then
    assert [{key: each[key] for key in keys} for each in creatures(run)] == expected["20"]
    assert run.histories[0].series().ticks.tolist() == list(range(21))
    assert len(run.log) == 46
    assert advance(run, 10).simulation.tick == 30 and faults(run) == []


def test_creatures_with_their_evolved_values(lab):
    file, run = read_creatures(FIXTURES / "creatures.toml"), lab.start()
    run.edit(do.SetManager("guests"))
    run.edit(do.AddCreatures("guests", file.creatures, tuple(file.ias)))
    assert [(c["ia"], c["power"], c["state"]) for c in creatures(run)] == [
        ("Nomad", 303, "patience 8 turns 0"),
        ("Nomad", 140, "patience 1 turns 0"),
    ]
    assert faults(advance(run, 1)) == []
