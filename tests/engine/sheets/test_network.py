"""A player's rule sheet, on its own computer."""

import json

import pytest

from tests.engine.sheets.test_scents_and_flags import EASTWARD
from tests.engine.worlds import WILD_EVOLUTION, gene, measures
from tests.support import ROOT, advance, neonoe


@pytest.mark.parametrize("evolution", [{}, WILD_EVOLUTION], ids=["fixed", "evolving"])
def test_a_remote_sheet_plays_as_the_local_one_among_barriers_and_events(lab, commands, evolution):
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
        **evolution,
    )
    plugins = "--plugins", lab.folder
    local = json.loads(neonoe("run", path, "--ticks", 80, "--json", *plugins).stdout)
    host = commands.serve(path, "--seed", 1, *plugins)
    commands.join(host, "Fixed", *plugins)
    assert host.wait_for("verdict")["scores"] == local["arena"]["verdicts"][0]["scores"]


SOCIAL = """
kind = "rules"
flags = ["fed"]
[[rules]]
when = [["neighbour_relatedness", ">=", 50], ["neighbour_fullness", "<", 60], ["power", ">", 400]]
do = "give"
amount = 30
count = "gifts"
[[rules]]
when = [["sex", "=", "male"], ["neighbour_sex", "=", "male"], ["smell.trail", ">", 8]]
do = "avoid"
target = "trail"
count = "quarrels"
[[rules]]
when = [["flag.fed", "=", false], ["food_here", ">", 20]]
do = "eat"
set = { fed = true }
lay = { scent = "trail", amount = 12.5 }
[[rules]]
when = [["flag.fed", "=", true], ["smell_nearby.trail", ">", 1]]
do = "follow"
target = "trail"
away_from = "nest"
set = { fed = false }
count = "trips"
[[rules]]
do = "wander"
set = { fed = false }
"""


def test_a_remote_sheet_smells_lays_gives_and_counts_as_the_local_one(lab, commands):
    lab.write("ia_plugins/Social.toml", SOCIAL)
    herd = {"ia": "Social", "count": 30, "power": 900, "age": 40}
    path = lab.scenario(
        managers=[{"name": "red", "seat": True, "creatures": [herd]}],
        map={"width": 12, "height": 12},
        species={"herbivore": {"sexes": True}},
        fields={"trail": {"spread": 5, "fade": 5}, "nest": EASTWARD},
        rules={"reproduction": "sexual", "growth_rate": 4, "upkeep_rate": 1},
        arena={"min_managers": 1, "tick_limit": 40},
        network={"lockstep": True},
    )
    local = measures(advance(lab.open(path), 40))
    plugins, save = ("--plugins", lab.folder), lab.folder / "hosted.neonoe"
    host = commands.serve(path, "--seed", 1, "--save", save, *plugins)
    commands.join(host, "Social", *plugins)
    host.wait_for("verdict")
    assert host.wait() == 0
    hosted, counted = (
        measures(lab.open(save)),
        [f"counted.red.{n}" for n in ("gifts", "quarrels", "trips")],
    )
    for name in (*counted, "field.trail", "manager.red"):
        assert hosted[name] == local[name] > 0


def test_remote_brains_remember_mutate_and_pay_for_their_neurons_as_local_ones(lab, commands):
    herd = {"ia": "BrainIA", "count": 30, "config": [3, 4, 1, *[True] * 12, 50, 4]}
    path = lab.scenario(
        managers=[{"name": "red", "seat": True, "creatures": [herd]}],
        map={"width": 16, "height": 16},
        rules={"reproduction": "asexual", "growth_rate": 4, "upkeep_rate": 1, "neuron_upkeep": 1},
        arena={"min_managers": 1, "tick_limit": 80},
        network={"lockstep": True},
    )
    local = json.loads(neonoe("run", path, "--ticks", 80, "--json", "--creatures").stdout)
    assert any(creature["generation"] for creature in local["creatures"])
    host = commands.serve(path, "--seed", 1)
    commands.join(host, "BrainIA")
    assert host.wait_for("verdict")["scores"] == local["arena"]["verdicts"][0]["scores"]
