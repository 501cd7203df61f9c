"""A player's rule sheet, on its own computer."""

import json

from tests.engine.sheets.test_brains import BLINKER
from tests.engine.worlds import gene
from tests.support import ROOT, neonoe


def test_a_remote_sheet_plays_as_the_local_one_among_barriers_and_events(lab, commands):
    lab.write(
        "ia_plugins/Fixed.toml",
        (ROOT / "ia_plugins/RulesIA.toml").read_text("utf-8").replace("true", "false"),
    )
    groups = [
        {"ia": "Fixed", "species": species, "count": count, "mixed_ages": True}
        for species, count in (("herbivore", 40), ("carnivore", 4))
    ]
    path = lab.scenario(
        managers=[{"name": "red", "seat": True, "creatures": groups}],
        map={"width": 24, "height": 20, "layout": "lakes", "feature_size": 6},
        terrains={"water": {"symbol": "w", "blocks": True}},
        rules={"reproduction": "sexual", "growth_rate": 4, "upkeep_rate": 1},
        arena={"min_managers": 1, "tick_limit": 80},
        network={"lockstep": True},
        disease={"lethality": 50, "transmission": 30},
        genes=gene({"camouflage": {"plain": 50}, "vision": 1}, mutation=5),
        markers={"mutation": 5, "max_distance": 6},
        events=[
            {"tick": 5, "infect": {"count": 8}},
            {"tick": 9, "until": 30, "paint": {"terrain": "water", "shore": 1}},
        ],
    )
    plugins = "--plugins", lab.folder
    local = json.loads(neonoe("run", path, "--ticks", 80, "--json", *plugins).stdout)
    host = commands.serve(path, "--seed", 1, *plugins)
    commands.join(host, "Fixed", *plugins)
    assert host.wait_for("verdict")["scores"] == local["arena"]["verdicts"][0]["scores"]


def test_a_remote_brain_remembers_and_pays_for_its_neurons_as_the_local_one(lab, commands):
    path = lab.scenario(
        managers=[{"name": "red", "seat": True, "creatures": [BLINKER | {"count": 5}]}],
        rules={"upkeep_rate": 1, "neuron_upkeep": 0.5},
        arena={"min_managers": 1, "tick_limit": 20},
        network={"lockstep": True},
    )
    host = commands.serve(path, "--seed", 1)
    commands.join(host, "BrainIA")
    (score,) = host.wait_for("verdict")["scores"]
    local = json.loads(neonoe("run", path, "--ticks", 20, "--json").stdout)
    assert [score] == local["arena"]["verdicts"][0]["scores"]
    walked = 5 * (500 - 20 * (3.5 + 6 * 0.5)) - score["power"]
    assert 5 * 10 <= walked <= 5 * 20  # a step of 1 or 2 at every other turn
