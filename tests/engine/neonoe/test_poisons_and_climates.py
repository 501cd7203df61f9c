"""What a poison and a climate do to creatures."""

from itertools import pairwise

import pytest

from tests.engine.worlds import amounts, column, measures, puppet, stage
from tests.support import advance, creatures

GRASS = {"rows": ["." * 9] * 9, "initial_vegetation": 100}
PUMP = {"name": "R", "resists": {"drug": 100}}


def drug(amount, **keys):
    return {"drug": {"kind": "poison", "start": [{"amount": amount}], **keys}}


def idle(count, **keys):
    return {"ia": "Idle", "count": count, "power": 100, **keys}


@pytest.fixture(autouse=True)
def sheet(lab):
    lab.write("ia_plugins/Idle.toml", 'kind = "rules"\n')


@pytest.mark.parametrize(
    ("dose", "resists", "dead"),
    [(100, 0, 0.5), (50, 0, 0.2), (0, 0, 0), (1000, 90, 0.5), (1e6, 100, 0)],
)
def test_the_chance_to_die_rises_with_the_dose_less_the_resistance(lab, dose, resists, dead):
    genes = {"pump": {"alleles": [{"name": "R", "resists": {"Drug": resists}}]}}
    run = advance(lab.start(idle(4000), fields=drug(dose), genes=genes), 1)
    assert measures(run)["deaths.poison"] == pytest.approx(4000 * dead, rel=0.1)
    assert measures(run)["food.corpse"] == 160 * measures(run)["deaths.poison"]


def test_a_poison_may_spare_some_species(lab):
    groups = idle(20), idle(20, species="omnivore")
    run = advance(lab.start(*groups, fields=drug(1e5, species=["omnivore"])), 1)
    assert {each["species"] for each in creatures(run)} == {"herbivore"}


def test_a_load_goes_from_the_plant_to_the_grazer_to_its_hunter_and_back_to_the_ground(lab):
    run = stage(
        lab,
        puppet((0, 0), ["eat"]),
        puppet((1, 0), ["rest"], ["attack", 1], species="fox"),
        map=GRASS,
        species={"fox": {"eats": {"herbivore": 10}, "lifespan": 3}},
        fields=drug(22, builds_up=True, lethal_dose=1e6),
        rules={"max_age": 100},
    )
    (exposure,) = advance(run, 1).simulation.inspect(1, "en").exposures
    assert (exposure.here, exposure.load, exposure.dose) == (13, 9, 9 / (190 + 60))  # 90 of 220
    assert measures(run)["load.herbivore.drug"] == exposure.dose
    assert advance(run, 1).simulation.inspect(2, "en").exposures[0].load == 9
    assert amounts(advance(run, 1), "drug")[0, :3].tolist() == [13, 22 + 9, 22]


@pytest.mark.parametrize("seed", [1, 2])
def test_a_poison_that_builds_up_is_more_concentrated_at_each_level(lab, seed):
    species = {
        "grasshopper": {"size": 0.4, "eats": ["plants"]},
        "frog": {"eats": ["grasshopper"]},
        "heron": {"size": 2, "eats": ["frog"]},
    }
    run = lab.start(
        *({"ia": "RulesIA", "species": name, "count": "auto"} for name in species),
        seed=seed,
        map={"width": 70, "height": 70},
        rules={"upkeep_rate": 1, "growth_rate": 1, "max_age": 1000, "reproduction": "sexual"},
        species=species,
        fields=drug(10, builds_up=True, lethal_dose=1e6, spread=5),
    )
    total = measures(run)["field.drug"]
    found = measures(advance(run, 1500))  # the top of the chain takes some 800 ticks to fill
    levels = [found[f"load.{name}.drug"] for name in ("plants", *species)]
    assert all(2 * low < high for low, high in pairwise(levels)), levels
    in_bodies = sum(found[f"load.{name}.drug"] * found[f"biomass.{name}"] for name in species)
    assert found["field.drug"] + in_bodies == pytest.approx(total, abs=1e-6)


@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize(("dose", "low", "high"), [(20, 0.9, 1), (0, 0, 0.3)])
def test_a_costly_allele_of_resistance_rises_under_the_poison_and_falls_without(
    lab, seed, dose, low, high
):
    run = lab.start(
        {"ia": "RulesIA", "species": "bacterium", "count": 300},
        seed=seed,
        map={"rows": ["." * 30] * 30},
        rules={"upkeep_rate": 1, "growth_rate": 1, "max_age": 1000, "reproduction": "sexual"},
        species={"bacterium": {"size": 0.5, "eats": ["plants"], "ploidy": 1}},
        fields=drug(dose),
        genes={"pump": {"alleles": [PUMP | {"upkeep": 1}, {"name": "s"}]}},
    )
    assert 0.4 < measures(run)["allele.bacterium.pump.R"] < 0.6
    assert low <= measures(advance(run, 500))["allele.bacterium.pump.R"] <= high


@pytest.mark.parametrize(("optimum", "paid"), [(20, 10), (30, 20), (0, 30), (None, 10)])
def test_a_climate_raises_upkeep_by_its_distance_from_the_optimum(lab, optimum, paid):
    traits = {} if optimum is None else {"optimum": optimum}
    run = lab.start(
        idle(1, traits=traits),
        rules={"upkeep_rate": 1, "vision_upkeep": 0, "movement_upkeep": 0},
        species={"herbivore": {"upkeep": 10}},
        fields={"heat": {"kind": "climate", "start": [{"amount": 20}]}},
    )
    assert run.simulation.inspect(1, "en").strain == paid / 10
    assert column(advance(run, 1), "power") == {1: 100 - paid}


def test_the_optimum_evolves_toward_the_climate(lab):
    run = lab.start(
        {"ia": "RulesIA", "species": "rabbit", "count": 100},
        map={"rows": ["." * 30] * 30},
        rules={"upkeep_rate": 1, "growth_rate": 1, "max_age": 1000, "reproduction": "asexual"},
        species={"rabbit": {"eats": ["plants"], "optimum": 20}},
        traits={"optimum": {"step": 5}},
        fields={"heat": {"kind": "climate", "start": [{"amount": 30}]}},
    )
    assert measures(run)["trait.rabbit.optimum.mean"] == 20
    assert measures(advance(run, 3000))["trait.rabbit.optimum.mean"] == pytest.approx(30, abs=2.5)
