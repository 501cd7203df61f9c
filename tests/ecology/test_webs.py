"""What every food web must show, and that one lasts with no tuning."""

import numpy as np
import pytest

from engine.experiments import load
from tests.ecology.webs import GROUNDS, lasts, random_web

CHAIN = {
    "rabbit": {"size": 1, "eats": ["plants"]},
    "fox": {"size": 2, "eats": ["rabbit"]},
    "eagle": {"size": 2, "eats": ["fox"]},
}
SEEDS = [1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 11))]


def played(species, seed, ticks, ia="RulesIA", **keys):
    groups = [{"ia": ia, "species": name, "count": "auto"} for name in species]
    managers = [{"name": "Nature", "creatures": groups}]
    with load({"model": "neonoe", "species": species, "managers": managers} | keys, seed) as world:
        world.step(ticks)
        return world.measures()


def check_energy_account(measures):
    lost = sum(measures[f"energy.{way}"] for way in ("digestion", "spent", "decayed"))
    change = np.diff(measures["energy.stored"])
    assert change.tolist() == (measures["energy.grown"] - lost)[1:].tolist()


@pytest.mark.parametrize("seed", range(6))
def test_energy_in_is_energy_out_plus_the_change_in_store(seed):
    web = random_web(seed, ["RulesIA", "BrainIA", "RandomIA"][seed % 3])
    web["species"]["vulture"] = {"eats": ["corpse"]}
    web["managers"][0]["creatures"] += [
        {"ia": "RulesIA", "species": name, "count": 15}
        for name in ("vulture", "omnivore", "carnivore")
    ]
    web["managers"][0]["creatures"][0]["health"] = "infected"
    web["plants"]["nettle"] = {"terrains": GROUNDS, "spread": 3}
    web["genes"] = {"g": {"alleles": [{"name": "A"}, {"name": "a", "survival": 50, "upkeep": 1}]}}
    web |= {"map": {"width": 40, "height": 40}, "disease": {"lethality": 20}}
    with load(web | {"rules": {"max_power": 900}}) as world:
        world.step(400)
        check_energy_account(world.measures())


@pytest.mark.parametrize("seed", SEEDS)
def test_the_flow_shrinks_at_each_level(seed):
    measures = played(CHAIN, seed, 1000)
    check_energy_account(measures)
    flows = [measures["energy.grown"][300:].sum()] + [
        sum(values[300:].sum() for name, values in measures.items() if f"eaten.{eater}." in name)
        for eater in CHAIN
    ]
    assert flows[0] > flows[1] > 2 * flows[2] > 4 * flows[3] > 0


@pytest.mark.parametrize("seed", SEEDS)
def test_without_the_top_of_a_chain_its_prey_rise_and_theirs_fall(seed):
    chain = {name: CHAIN[name] for name in ("rabbit", "fox")}
    cull = [{"tick": 500, "remove": {"species": "fox", "percent": 100}}]
    control, culled = (played(chain, seed, 1500, events=events) for events in ([], cull))

    def change(name):
        return culled[name][900:].mean() / control[name][900:].mean()

    assert change("population.rabbit") > 1.05 and change("food.vegetation") < 0.95


@pytest.mark.parametrize("seed", SEEDS)
def test_two_grazers_exclude_each_other_on_one_plant_and_both_last_on_two(seed):
    def survivors(*foods):
        sizes = {"rabbit": 1, "deer": 3}
        species = {
            name: {"size": size, "eats": [food]}
            for (name, size), food in zip(sizes.items(), foods, strict=True)
        }
        plants = {name: {"terrains": GROUNDS} for name in ("clover", "nettle")}
        measures = played(species, seed, 4000, plants=plants, map={"width": 60, "height": 60})
        return [name for name in sizes if measures[f"population.{name}"][-1]]

    assert len(survivors("clover", "clover")) == 1
    assert len(survivors("clover", "nettle")) == 2


def test_a_random_web_lasts():
    assert lasts(random_web(1000), 2000)


@pytest.mark.slow
def test_ninety_of_a_hundred_random_webs_last():
    failed = [seed for seed in range(1000, 1100) if not lasts(random_web(seed))]
    print(f"{100 - len(failed)} of 100 last; not {failed}")
    assert len(failed) <= 10
