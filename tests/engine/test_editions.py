"""Within an edition of a model's rules, a scenario and a seed give one run.

If a digest changes, behaviour did. If that was on purpose, raise the model's edition unless it was
raised since the last release, and pin again with ``python -m tests.engine.test_editions``.
"""

import json

import pytest

from engine.core.folders import examples
from engine.core.models import model_named
from engine.core.plugins.library import Library
from engine.storage.opening import open_run
from tests.support import ROOT, advance

PINS = ROOT / "tests" / "fixtures" / "editions.json"
RELEASE_2 = ROOT / "tests" / "fixtures" / "release2"
TICKS = {"eden": 2500}  # by which it has split; 40 for the others
NAMES = "savanna duel brains islands archipelago eden minos-evolution boids".split()
WORLDS = {name: examples()[name] for name in NAMES} | {"every rule": RELEASE_2 / "world.toml"}


def outcome(name):
    with open_run(WORLDS[name], Library([RELEASE_2])) as run:
        edition = model_named(run.simulation.scenarios[0].model).edition
        digest = advance(run, TICKS.get(name, 40)).simulation.digest()
        return {"edition": edition, "digest": digest}


@pytest.mark.parametrize("name", WORLDS)
def test_a_world_runs_as_it_was_pinned(name):
    assert outcome(name) == json.loads(PINS.read_text("utf-8"))[name]


if __name__ == "__main__":
    PINS.write_text(json.dumps({name: outcome(name) for name in WORLDS}, indent=2) + "\n", "utf-8")
