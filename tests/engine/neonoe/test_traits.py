"""Size, diet, armour and shade: what each gives and costs, and how it evolves."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.core.errors import InputError
from engine.experiments import load
from engine.neonoe.edits import commands as do
from engine.neonoe.scenario.settings import CreatureGroup
from engine.neonoe.scenario.traits import TraitValues
from engine.neonoe.senses.scene import scene_for
from engine.neonoe.tables.traits import TRAIT_NAMES
from engine.neonoe.views.exporting import export_creatures
from engine.port.kinds import TRAIT_ORDER
from tests.engine.worlds import WILD_EVOLUTION, column, land, measures, puppet, stage
from tests.support import STILL, advance, creatures, faults

BEAST = {"beast": {"eats": ["plants"], "upkeep": 10, "effort": 1, "vision": 0, "movement": 0}}
HUNTER = 'kind = "rules"\n[[rules]]\ndo = "hunt"\n'


def beast(at, *script, power=1000, **traits):
    return puppet(at, *script, power=power, species="beast", movement=2, traits=traits)


def food(**amounts):
    return {"rows": ["." * 9] * 9, "initial_vegetation": 0, "food": [{"at": [0, 0], **amounts}]}


def test_ias_list_the_traits_as_their_table_does():
    assert TRAIT_ORDER == TRAIT_NAMES


@pytest.mark.parametrize(
    ("traits", "upkeep", "move", "bite"),
    [({}, 10, 2, 60), ({"size": 16}, 80, 16, 480), ({"armour": 1}, 14, 4, 60)],
)
def test_a_body_sets_upkeep_moves_and_bites(lab, traits, upkeep, move, bite):
    rules = {"upkeep_rate": 1, "movement_upkeep": 0}
    script = ["eat"], ["move", 2, 0]
    run = stage(
        lab, beast((0, 0), *script, **traits), species=BEAST, rules=rules, map=food(vegetation=900)
    )
    fed = 1000 + bite * 60 // 100 - upkeep
    assert column(advance(run, 1), "power") == {1: fed}
    assert column(advance(run, 1), "power") == {1: fed - move - upkeep}


def test_a_large_one_breeds_later_and_dearer_and_lives_longer(lab):
    rules = {"reproduction": "asexual", "max_age": 1000, "max_creatures": 2}
    run = stage(lab, beast((0, 0), power=4800, size=16), species=BEAST, rules=rules)
    assert len(creatures(advance(run, 59))) == 1
    assert column(advance(run, 1), "power", "body", "size")[2] == (1440 - 640, 640, 16_000)
    assert 1 in column(advance(run, 739), "age") and 1 not in column(advance(run, 1), "age")
    poor = stage(lab, beast((0, 0), power=4799, size=16), species=BEAST, rules=rules)
    assert len(creatures(advance(poor, 70))) == 1


@pytest.mark.parametrize(("size", "percent"), [(2, 100), (3, 72), (1, 40), (4, 40), (6, 12)])
def test_a_plant_gives_most_to_the_size_that_it_suits(lab, size, percent):
    species = {"beast": {"size": size, "eats": {"oak": 100}, "food_eat_capacity": 100}}
    plants = {"oak": {"terrains": ["plain"], "share": 100, "suits": 2}}
    run = stage(
        lab, beast((0, 0), ["eat"]), species=species, plants=plants, map=food(vegetation=200)
    )
    assert column(advance(run, 1), "power") == {1: 1000 + percent}


@pytest.mark.parametrize(
    ("diet", "gain", "left"), [(0, 36, (40, 100)), (0.2, 27, (40, 100)), (1, 85, (100, 0))]
)
def test_a_diet_takes_the_food_that_gives_it_more(lab, diet, gain, left):
    eater = beast((0, 0), ["eat"], diet=diet)
    run = advance(stage(lab, eater, species=BEAST, map=food(vegetation=100, corpse=100)), 1)
    assert column(run, "power") == {1: 1000 + gain}
    assert (land(run).vegetation[0, 0], land(run).corpse[0, 0]) == left


def test_a_half_way_eater_gets_under_half_of_each_food(lab):
    for amounts, whole in (({"vegetation": 60}, 36), ({"corpse": 100}, 85)):
        run = stage(lab, beast((0, 0), ["eat"], diet=0.5), species=BEAST, map=food(**amounts))
        assert 0.4 * whole < column(advance(run, 1), "power")[1] - 1000 < 0.43 * whole


@pytest.mark.parametrize(
    ("diet", "prey", "is_caught"),
    [
        (1, {"diet": 0}, True),
        (1, {"diet": 0, "armour": 1}, False),  # a defence of 240 against an attack of 150
        (1, {"diet": 0.9}, False),  # its own kind
        (0.3, {"diet": 0}, True),  # 66 against 60
        (0.25, {"diet": 0}, False),  # 60 against 60
    ],
)
def test_a_hunter_catches_whoever_it_would_beat_but_its_own_kind(lab, diet, prey, is_caught):
    hunter = beast((0, 0), ["attack", 2], power=300, diet=diet)
    run = stage(lab, hunter, beast((1, 1), power=300, **prey), species=BEAST, traits={"diet": {}})
    found = measures(advance(run, 1))
    assert found["deaths.predation"] == is_caught == (found["eaten.beast.beast"] > 0)
    assert found["turns.beast.attack"] == is_caught != found["turns.beast.refused"]


def pounces_that_catch(lab, **prey):
    """Of 400 foxes, each alone with a rabbit."""
    lab.write("ia_plugins/Hunter.toml", HUNTER)
    lab.write("ia_plugins/Still.toml", 'kind = "rules"\n')
    places = [[3 * (n % 20), 3 * (n // 20)] for n in range(400)]
    run = lab.start(
        *({"ia": "Hunter", "species": "fox", "at": at, "vision": 0} for at in places),
        *({"ia": "Still", "species": "rabbit", "at": at} for at in places),
        species={"rabbit": {"eats": ["plants"], **prey}, "fox": {"eats": ["rabbit"]}},
        terrains={"plain": {"shade": 0.3}},
        map={"rows": ["." * 60] * 60},
    )
    return measures(advance(run, 1))["deaths.predation"] / 400


@pytest.mark.parametrize(
    ("prey", "share"),
    [
        ({}, 1),
        ({"armour": 1}, 0.25),
        ({"shade": 0.3}, 0.1),
        ({"shade": 0.5}, 0.55),
        ({"shade": 0.7}, 1),
    ],
)
def test_armour_and_shade_save_from_a_listed_hunter(lab, prey, share):
    assert pounces_that_catch(lab, **prey) == pytest.approx(share, abs=0.07 * (share < 1))


def test_an_ia_is_told_of_its_own_body(lab):
    lab.ia(
        "Teller",
        """
        from engine.skeleton import BestioleIA

        class Teller(BestioleIA):
            def computeAction(self, world):
                me, other = self.bestiole, world.getBestioles()[0]
                self.seen = [
                    me.getSpecie().name, me.getBirthThreshold(), me.getTrait("size"),
                    me.getTrait("shade"), me.canEat(other), other.getTrait("diet"),
                    world.sense("neighbour_size"), world.sense("neighbour_likeness"),
                ]

            def toString(self):
                return " ".join(map(str, self.seen))
        """,
    )
    groups = [
        {"ia": "Teller", "species": "beast", "at": [0, 0], "vision": 1, "traits": traits}
        for traits in ({"size": 4, "diet": 0.8}, {})
    ]
    run = advance(lab.start(*groups, species=BEAST, traits={"diet": {}}), 1)
    assert [creature["state"] for creature in creatures(run)] == [
        "CARNIVORE 1200 4.0 None True 0.0 25.0 20.0",
        "HERBIVORE 300 1.0 None False 0.8 400.0 20.0",
    ]
    assert faults(run) == []


def brood(lab, traits, count=4000, reproduction="asexual", groups=({},), seed=1):
    """Returns the rows of some parents, and of the children that they have in one tick."""
    lab.write("ia_plugins/Still.toml", 'kind = "rules"\n')
    founders = {"ia": "Still", "species": "beast", "count": count, "power": 2000, "age": 99}
    run = lab.start(
        *(founders | {"traits": values} for values in groups),
        species=BEAST,
        traits=traits,
        seed=seed,
        rules={"reproduction": reproduction, "max_creatures": 20_000},
        mutation={"feature_rate": 0},
    )
    rows = advance(run, 1).simulation.frame(0).creatures
    return rows[rows["generation"] == 0], rows[rows["generation"] == 1]


@pytest.mark.parametrize("reproduction", ["asexual", "sexual"])
def test_under_no_selection_the_childrens_mean_is_their_parents(lab, reproduction):
    groups = {"size": 2, "shade": 0.3}, {"size": 3, "shade": 0.6}
    parents, children = brood(lab, {"size": {}, "shade": {}}, 4000, reproduction, groups)
    assert len(children) >= 4000
    for trait in ("size", "shade"):
        error = children[trait].std() / len(children) ** 0.5
        assert abs(children[trait].mean() - parents[trait].mean()) < 3 * error


def test_mutations_have_the_declared_chance_and_step(lab):
    declared = {"size": {"min": 1, "max": 5, "mutation": 40, "step": 5}, "vision": {"mutation": 10}}
    _, children = brood(lab, declared, groups=[{"size": 3, "vision": 4, "armour": 0.5}])
    steps = children["size"][children["size"] != 3000] / 1000 - 3
    assert len(steps) / len(children) == pytest.approx(0.4, abs=0.025)
    assert steps.std() == pytest.approx(0.2, rel=0.06)
    assert np.bincount(children["vision"])[3:] / 4000 == pytest.approx([0.05, 0.9, 0.05], abs=0.015)
    assert set(children["armour"].tolist()) == {500}  # inherited, but not declared


def test_mutations_keep_to_the_bounds_and_to_the_listed_species(lab):
    wide = {"min": 0.4, "max": 0.6, "mutation": 100, "step": 100}
    _, children = brood(lab, {"shade": wide, "armour": wide | {"species": ["Carnivore"]}}, 200)
    assert (children["shade"].min(), children["shade"].max()) == (400, 600)
    assert set(children["armour"].tolist()) == {-1}


def mean_size_after(seed, has_all_plants):
    growth = 1.0 if has_all_plants else 0.0
    scenario = {
        "model": "neonoe",
        "map": {"width": 40, "height": 40},
        "terrains": {name: {"share": 0} for name in ("forest", "mountain", "desert", "marsh")},
        "rules": {"reproduction": "asexual"},
        "plants": {
            name: {"terrains": ["plain"], "share": share, "suits": suits, "growth": rate}
            for name, share, suits, rate in (
                ("clover", 33, 0.6, growth), ("grain", 33, 1.0, growth), ("oak", 34, 1.6, 1.0),
            )
        },
        "species": {"beast": {"eats": ["plants"]}},
        "traits": {"size": {}},
        "managers": [{"creatures": [{"ia": "RulesIA", "species": "beast", "count": 200}]}],
    }  # fmt: skip
    with load(scenario, seed) as world:
        return world.step(5000).measures()["trait.beast.size.mean"][-1]


@pytest.mark.first_case_in_ci
@pytest.mark.parametrize("seed", range(101, 111))
def test_size_rises_only_when_the_plant_for_large_eaters_alone_is_left(seed):
    assert mean_size_after(seed, has_all_plants=True) < 1.05
    assert mean_size_after(seed, has_all_plants=False) > 1.2


@given(st.integers(0, 2**32), st.sampled_from(["asexual", "sexual"]))
def test_energy_adds_up_exactly_while_bodies_evolve(seed, reproduction):
    founders = {"ia": "RulesIA", "species": "beast", "count": 40, "traits": {"diet": 0.3}}
    scenario = WILD_EVOLUTION | {
        "model": "neonoe",
        "map": {"width": 12, "height": 12},
        "rules": {"reproduction": reproduction, "growth_rate": 8},
        "species": {"beast": {"eats": ["plants"], "maturity": 3, "territory": 0}},
        "managers": [{"creatures": [founders]}],
    }
    with load(scenario, seed) as world:
        found = world.step(40).measures()
    lost = sum(found[f"energy.{flow}"] for flow in ("digestion", "spent", "decayed"))
    assert np.diff(found["energy.stored"]).tolist() == (found["energy.grown"] - lost)[1:].tolist()


def test_an_exported_creature_keeps_its_body_in_another_world(lab):
    home = stage(lab, beast((0, 0), size=2.5, armour=0.125), species=BEAST, traits={"diet": {}})
    groups, plugins = export_creatures(home.simulation.teams, home.simulation.worlds[0], [1])
    away = advance(stage(lab, puppet((0, 0)), species=BEAST), 1)
    away.edit(do.AddCreatures("red", groups, tuple(plugins)))
    assert column(away, "size", "diet", "armour", "shade")[2] == (2500, 0, 125, -1)


@pytest.mark.parametrize(
    ("keys", "place"),
    [
        ({"traits": {"wings": {}}}, "traits.wings"),
        ({"traits": {"diet": {"max": 2}}}, "traits.diet.max"),
        ({"traits": {"size": {"min": 3, "max": 2}}}, "traits.size.min"),
        ({"traits": {"size": {"species": ["dodo"]}}}, "traits.size.species"),
        ({"speciation": {"distance": 0}}, "speciation.distance"),
        (
            {"managers": [{"creatures": [{"traits": {"vision": 11}}]}]},
            "managers[1].creatures[1].traits.vision",
        ),
    ],
)
def test_a_wrong_key_is_refused_with_its_place(lab, keys, place):
    with pytest.raises(InputError) as refusal:
        lab.start(rules=STILL, **keys)
    assert refusal.value.place == place


@pytest.mark.parametrize(("traits", "enough"), [({}, 300), ({"size": 4}, 1200)])
def test_founders_start_with_half_to_all_of_their_own_birth_power(lab, traits, enough):
    founders = {"ia": "RulesIA", "species": "beast", "count": 200, "traits": traits}
    powers = column(lab.start(founders, species=BEAST), "power").values()
    assert enough / 2 <= min(powers) < 0.55 * enough and 0.95 * enough < max(powers) <= enough


def test_a_shade_that_is_given_during_the_run_hides_too(lab):
    lion = {"ia": "RulesIA", "species": "carnivore", "at": [4, 4], "movement": 0, "power": 1}
    run = advance(lab.start(lion, terrains={"plain": {"shade": 0.3}}), 1)
    moths = CreatureGroup(ia="RulesIA", count=200, at=(0, 0), traits=TraitValues(shade=0.3))
    run.edit(do.AddCreatures("red", [moths]))
    copy = run.simulation.copy(run.simulation.save())
    for (world,) in (run.simulation.worlds, copy.worlds):
        assert 5 < len(scene_for(world, np.array([0]), 1).by_cell.bodies) < 40
    copy.close()
