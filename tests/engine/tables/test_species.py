"""Worlds with more species than the three that are built in."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest
from msgspec.structs import replace

from engine.core.errors import InputError
from engine.neonoe.edits import commands as do
from engine.neonoe.scenario.species import Species
from engine.neonoe.views.observations import CHANNELS, Outlook, moves_within, observe
from engine.storage.saves import write_save
from tests.support import ROOT, advance, creatures, faults, neonoe

DIETS = [["plants"], ["corpse"], ["plants", "corpse"]]
NUMBERS = {"food_eat_capacity": 60, "corpse_eat_capacity": 100, "birth_power": 300, "maturity": 2}
NUMBERS["territory"] = 0  # or on four cells, those that eat meat would have no room to breed
ADDED = {f"kind {n}": {"eats": DIETS[n % 3], **NUMBERS} for n in range(9)}
TWELVE = ["herbivore", "carnivore", "omnivore", *ADDED]
NAMER = """
    from engine.skeleton import BestioleActionNotificationJump, BestioleIA

    class Namer(BestioleIA):
        def computeAction(self, world):
            if world.getDomainID() and world.getTick() == 0:
                return BestioleActionNotificationJump(self.bestiole.getBestioleID(), 0, 0, 1)

        def toString(self):
            return f"{self.bestiole.getSpeciesName()} {self.bestiole.getSpecie().name}"
"""


def twelve_species(lab, side):
    """With every kind of mind, and every rule that looks at a species."""
    groups = [
        {"ia": ia, "species": name, "manager": ia, "count": 12, "power": 900, "age": 60}
        for ia in ("RulesIA", "BrainIA", "BasicIA")
        for name in TWELVE
    ]
    alleles = [{"name": "D", "camouflage": {"plain": 30}}, {"name": "d", "vision": 1}]
    return lab.scenario(
        *groups,
        species=ADDED,
        map={"rows": ["." * side + "w"] * side},
        terrains={"water": {"symbol": "w", "blocks": True}},
        rules={"reproduction": "sexual", "growth_rate": 8, "upkeep_rate": 1},
        regions={"West": {"from": [0, 0], "to": [0, 1]}},
        genes={"coat": {"alleles": alleles}},
        markers={"mutation": 10, "max_distance": 20},
        disease={},
        events=[{"tick": 2, "infect": {"count": 9}, "catch": {"species": "Kind 8", "mark": True}}],
    )


@pytest.mark.parametrize(("side", "bounds_checks"), [(2, "0"), (2, "1"), (20, "1")])
@pytest.mark.first_case_in_ci  # with the checks on, every kernel is compiled anew
def test_twelve_species_run_alike_with_and_without_bounds_checks(lab, side, bounds_checks):
    world = twelve_species(lab, side)
    done = neonoe("run", world, "--ticks", 30, "--json", NUMBA_BOUNDSCHECK=bounds_checks)
    assert done.returncode == 0, done.stderr
    checked, run, bred = json.loads(done.stdout), lab.open(world), set()
    for _ in range(30):
        bred |= {c["species"] for c in creatures(advance(run, 1)) if c["generation"]}
    assert checked["digest"] == run.simulation.digest() and faults(run) == []
    assert list(run.simulation.report(0, False)["population"]) == TWELVE
    assert bred >= {"kind 6", "kind 8"}


@pytest.mark.slow
def test_the_quick_tests_pass_with_bounds_checks_on():
    command = [sys.executable, "-m", "pytest", "-q", "-m", "quick and not slow"]
    environment = os.environ | {"NUMBA_BOUNDSCHECK": "1"}
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-4000:]


def test_a_save_keeps_them_and_each_has_its_measures(lab):
    run = advance(lab.open(twelve_species(lab, 20)), 25)
    write_save(lab.folder / "twelve.neonoe", run)
    again = lab.open(lab.folder / "twelve.neonoe")
    assert advance(again, 5).simulation.digest() == advance(run, 5).simulation.digest()
    names, values, _ = run.simulation.measures(0)
    measures = dict(zip((name.column for name in names), values, strict=True))
    last = [c for c in creatures(run) if c["species"] == "kind 8"]
    assert measures["population.kind 8"] == len(last) > 0
    assert measures["trait.kind 8.age.mean"] == pytest.approx(np.mean([c["age"] for c in last]))


def test_an_ia_knows_a_species_by_its_name_and_by_its_diet(lab):
    lab.ia("Namer", NAMER)
    run = lab.start(*({"ia": "Namer", "species": f"KIND {n}"} for n in range(3)), species=ADDED)
    states = [creature["state"] for creature in creatures(run)]
    assert states == ["kind 0 HERBIVORE", "kind 1 CARNIVORE", "kind 2 OMNIVORE"]


def test_a_jumper_keeps_its_species_or_is_refused(lab):
    lab.ia("Namer", NAMER)
    jumpers = ({"ia": "Namer", "species": name} for name in ("kind 0", "kind 1"))
    lab.scenario(*jumpers, file="two/a.toml", type="domain", port=7001, species=ADDED)
    there = {name: ADDED[name] for name in ("kind 5", "kind 4", "kind 1")}
    lab.scenario(file="two/b.toml", type="domain", port=7002, species=there)
    run = advance(lab.open(lab.folder / "two"), 1)
    assert [[c["species"] for c in creatures(run, n)] for n in (0, 1)] == [["kind 0"], ["kind 1"]]
    assert run.simulation.report(0, False)["refusals"] == {"unreachable": 1}


def test_a_species_is_added_and_removed_in_mid_run(lab):
    run = advance(lab.start({"ia": "RulesIA", "species": "kind 5"}, species=ADDED), 25)

    def revise(change):
        now = run.simulation.worlds[0].settings
        return run.edit(do.SetSettings.between(now, replace(now, species=change(now.species))))

    def without(name):
        return lambda species: {key: row for key, row in species.items() if key != name}

    with pytest.raises(InputError, match='"kind 5" still has creatures'):
        revise(without("kind 5"))
    with pytest.raises(InputError, match="built-in"):
        revise(without("carnivore"))
    undo = revise(without("kind 2"))
    revise(lambda species: species | {"newt": Species(eats=["plants"])})
    assert [c["species"] for c in creatures(advance(run, 1))] == ["kind 5"]
    write_save(lab.folder / "edited.neonoe", run)
    saved = lab.open(lab.folder / "edited.neonoe")
    assert [*saved.simulation.report(0, False)["population"]][-2:] == ["kind 8", "newt"]
    run.edit(undo)
    assert "kind 2" in run.simulation.report(0, False)["population"]
    assert [c["species"] for c in creatures(run)] == ["kind 5"]


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"species": {"newt": {"vision": 3}}}, r"species.newt: .*needs the key eats"),
        ({"species": {"newt": {"eats": ["flies"]}}}, r'species.newt.eats.*"flies"'),
        ({"species": {"newt": {"eats": []}, "Newt": {"eats": []}}}, "two species"),
        ({"species": {f"s{n}": {"eats": []} for n in range(46)}}, "species: .*48"),
        ({"events": [{"tick": 1, "remove": {"percent": 5, "species": "nwt"}}]}, "remove.species"),
        ({"genes": {"g": {"species": ["nwt"], "alleles": [{"name": "A"}]}}}, "genes.g.species"),
        ({"network": {"newcomer": {"species": "nwt"}}}, "newcomer.species"),
    ],
)
def test_a_bad_species_is_named_with_its_place(lab, keys, said):
    with pytest.raises(InputError, match=said):
        lab.start(**keys)


def test_a_learning_agent_means_by_kin_threats_and_mates_what_an_ia_does(lab):
    ready = {"ia": "RulesIA", "power": 800, "age": 60}
    run = lab.start(
        ready | {"at": [2, 0]},
        ready | {"at": [1, 0]},  # a mate
        ready | {"at": [4, 0]},  # one behind a wall
        ready | {"at": [2, 1], "species": "carnivore", "power": 5000},  # no kin, and a threat
        ready | {"at": [1, 1], "manager": "blue", "power": 5000},  # a grazer is none
        map={"rows": ["...w."] * 2},
        terrains={"water": {"symbol": "w", "blocks": True}},
        rules={"reproduction": "sexual"},
    )
    values = observe(run.simulation.worlds[0], np.array([0]), 0, Outlook(2, moves_within(1))).values
    view = values[0, : 25 * len(CHANNELS)].reshape(5, 5, -1)

    def cells(channel):
        return np.argwhere(view[..., CHANNELS.index(channel)])[:, ::-1].tolist()

    assert (cells("kin"), cells("mates")) == ([[1, 2], [4, 2]], [[1, 2]])
    assert cells("threats") == cells("carnivores") == [[2, 3]]
    assert cells("herbivores") == [[1, 3]]
