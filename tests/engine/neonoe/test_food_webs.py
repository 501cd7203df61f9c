"""Species that a scenario adds: what follows from size and diet, and how they hunt and breed."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from engine.core.errors import InputError
from engine.core.texts.catalog import english
from engine.neonoe.edits import commands as do
from engine.neonoe.rules.births.territories import hold_back_the_crowded
from engine.neonoe.scenario.biology import biology_of
from engine.neonoe.scenario.settings import CreatureGroup
from engine.neonoe.scenario.species import Species
from engine.neonoe.tables.creatures import CREATURES
from engine.neonoe.tables.rule_rows import SPECIES_RULES
from engine.storage.saves import write_save
from tests.engine.sandbox.harness import printed
from tests.engine.worlds import column, land, measures, puppet, replayed_digest, stage
from tests.support import advance, creatures, faults

CHAIN = {
    "rabbit": {"size": 1, "eats": ["grass"]},
    "mouse": {"size": 0.25, "eats": ["grass"]},
    "fox": {"size": 2, "eats": ["rabbit", "mouse"]},
    "eagle": {"size": 1, "eats": ["fox"]},
}
WATER = {"water": {"symbol": "w", "blocks": True}}


def sheet(lab, name, *rules):
    lab.write(
        f"ia_plugins/{name}.toml", 'kind = "rules"\n' + "".join(f"[[rules]]\n{r}\n" for r in rules)
    )


def numbers(run):
    return Counter(creature["species"] for creature in creatures(run))


def test_numbers_follow_from_the_size_unless_they_are_given(lab):
    sizes = {"small": 1, "large": 16}
    species = {name: {"size": size, "eats": ["plants"]} for name, size in sizes.items()}
    species["told"] = species["large"] | {"lifespan": 7}
    run = lab.start(species=species, rules={"max_power": 100_000})
    *_, small, large, told = biology_of(run.simulation.worlds[0].settings).values()
    growth = {
        ("body", "birth_power"): 16,
        ("upkeep", "effort", "food_eat_capacity"): 8,
        ("maturity", "lifespan"): 2,
    }
    for keys, times in growth.items():
        assert [getattr(large, key) / getattr(small, key) for key in keys] == [times] * len(keys)
    assert told == large._replace(lifespan=7)


def test_a_hunter_catches_what_its_diet_lists_whatever_their_sizes(lab):
    species = {
        "ox": {"size": 8, "eats": ["plants"], "body": 100},
        "weasel": {"size": 0.5, "eats": {"ox": 50}, "birth_power": 150},
    }
    weasel = puppet((3, 3), ["attack", 2], species="weasel", power=100)
    run = advance(stage(lab, weasel, puppet((4, 4), species="ox", power=900), species=species), 1)
    # It has room for 200, for which it eats 400 of the 1,000.
    assert column(run, "power") == {1: 300}
    assert land(run).corpse.sum() == 600
    seen = measures(run)
    assert (seen["eaten.weasel.ox"], seen["energy.digestion"]) == (200, 200)
    assert (seen["deaths.predation"], seen["deaths.combat"]) == (1, 0)


def test_prey_two_cells_away_or_behind_a_wall_is_out_of_reach(lab):
    foxes = [puppet(at, ["attack", 3], species="fox") for at in ((0, 0), (3, 1))]
    run = stage(
        lab, *foxes, puppet((1, 1), species="rabbit"),
        species=CHAIN, terrains=WATER, map={"rows": [".w..", "w..."]},
    )  # fmt: skip
    assert advance(run, 1).simulation.report(0, False)["refusals"] == {"no_target": 2}


def test_a_grazer_eats_only_the_plants_of_its_diet_at_their_percent(lab):
    picky = {"picky": {"eats": {"berries": 25}, "food_eat_capacity": 40}}
    eaters = [puppet((x, 0), ["eat"], species="picky") for x in range(2)]
    run = stage(lab, *eaters, species=picky, map={"rows": [".T"], "initial_vegetation": 100})
    assert column(advance(run, 1), "power") == {1: 100, 2: 110}
    assert measures(run)["eaten.picky.berries"] == 10


def test_prey_is_what_one_eats_and_a_threat_is_what_eats_one(lab):
    lab.ia("Looker", """
        from engine.skeleton import BestioleIA

        class Looker(BestioleIA):
            def computeAction(self, world):
                me, seen = self.bestiole, (world.nearestPrey(), world.nearestThreat())
                print(me.getSpeciesName(), me.getSpecie().name, *(
                    other.getSpeciesName() if other else None for other in seen))
    """)  # fmt: skip
    names = ["rabbit", "fox", "eagle"]
    groups = [{"ia": "Looker", "species": n, "at": [4 + x, 4]} for x, n in enumerate(names)]
    assert sorted(printed(advance(lab.start(*groups, species=CHAIN), 1), "Looker")) == [
        "eagle CARNIVORE fox None",
        "fox CARNIVORE rabbit eagle",
        "rabbit HERBIVORE None fox",
    ]


@pytest.mark.parametrize(
    ("rule", "left"),
    [
        ('do = "hunt"', {"rabbit": 1, "mouse": 2}),  # the commonest
        ('do = "hunt"\ntarget = "Rabbit"', {"mouse": 3}),
        ('do = "hunt"\ntarget = "eagle"', {"rabbit": 1, "mouse": 3}),  # which it cannot eat
    ],
)
def test_a_hunter_goes_for_the_commonest_prey_or_for_its_target(lab, rule, left):
    sheet(lab, "Hunter", rule)
    fox = {"ia": "Hunter", "species": "fox", "at": [4, 4], "power": 100}
    prey = [puppet((4, 4), species="rabbit"), puppet((5, 5), species="mouse", count=3)]
    assert numbers(advance(stage(lab, fox, *prey, species=CHAIN), 1)) == {"fox": 1, **left}


def test_a_rule_flees_the_species_that_it_names(lab):
    sheet(lab, "Shy", 'do = "flee"\ntarget = "eagle"')
    rabbit = {"ia": "Shy", "species": "rabbit", "at": [4, 4]}
    others = puppet((3, 4), species="fox"), puppet((6, 4), species="eagle")
    species = CHAIN | {"eagle": {"eats": ["rabbit"]}}
    assert column(advance(stage(lab, rabbit, *others, species=species), 1), "x")[1] < 4


@settings(max_examples=60)
@given(st.integers(0, 2**32))
def test_the_crowded_are_those_with_three_of_their_species_in_their_territory(seed):
    chance = np.random.default_rng(seed)
    width, height = chance.integers(1, 60, 2)
    rows, species = CREATURES.blank(chance.integers(1, 80)), SPECIES_RULES.blank(3)
    for name, limit in {"x": width, "y": height, "species": 3}.items():
        rows[name] = chance.integers(0, limit, len(rows))
    species["territory"] = 0, chance.integers(1, 8), chance.integers(8, 70)
    free = np.ones(len(rows), bool)
    hold_back_the_crowded(rows, species, width, height, free)
    for me, is_free in zip(rows, free, strict=True):
        radius = species["territory"][me["species"]]
        is_near = np.maximum(abs(rows["x"] - me["x"]), abs(rows["y"] - me["y"])) <= radius
        others = (is_near & (rows["species"] == me["species"])).sum() - 1
        assert is_free == (radius == 0 or others < 3)


@pytest.mark.parametrize(
    ("row", "places", "territory", "born"),
    [
        ("." * 9, [0, 8], 2, 1),
        ("....w....", [0, 8], 2, 0),
        ("." * 9, [0, 1, 2, 3], 3, 0),
        ("." * 9, [0, 1, 2, 3], 0, 2),
    ],
)
def test_hunters_mate_from_afar_unless_parted_or_crowded(lab, row, places, territory, born):
    foxes = [puppet((x, 0), species="fox", power=900, age=100) for x in places]
    run = stage(
        lab, *foxes, species=CHAIN | {"fox": CHAIN["fox"] | {"territory": territory}},
        map={"rows": [row]}, terrains=WATER, rules={"reproduction": "sexual"},
    )  # fmt: skip
    assert numbers(advance(run, 1))["fox"] == len(places) + born


@pytest.mark.parametrize("ia", ["RulesIA", "BasicIA", "RandomIA"])
def test_fish_stay_in_water_and_birds_cross_it(lab, ia):
    species = {
        "minnow": {"eats": ["plants"], "terrains": ["water"]},
        "duck": {"eats": ["plants"], "crosses": ["water"]},
        "rabbit": {"eats": ["plants"]},
    }
    starts = {"minnow": {}, "duck": {"at": [0, 0]}, "rabbit": {"at": [0, 0]}}
    groups = [{"ia": ia, "species": name, "count": 20, **at} for name, at in starts.items()]
    run = lab.start(
        *groups, species=species, terrains=WATER,
        map={"rows": ["..ww.."] * 4, "initial_vegetation": 0},
    )  # fmt: skip
    columns = {name: set() for name in species}
    for _ in range(60):
        for creature in creatures(advance(run, 1)):
            columns[creature["species"]].add(creature["x"])
    assert columns == {"minnow": {2, 3}, "duck": {0, 1, 2, 3, 4, 5}, "rabbit": {0, 1}}


@pytest.mark.parametrize("ia", ["RulesIA", "BasicIA", "FighterIA", "HiveIA", "BrainIA", "RandomIA"])
def test_every_shipped_ia_feeds_a_grazer_and_a_hunter(lab, ia):
    groups = [{"ia": ia, "species": name, "count": 40, "power": 200} for name in ("rabbit", "fox")]
    run = lab.start(*groups, species=CHAIN, map={"rows": ["." * 14] * 14})
    eaten = Counter()
    for _ in range(40):
        eaten.update({k: v for k, v in measures(advance(run, 1)).items() if k.startswith("eaten")})
    assert faults(run) == []
    assert eaten["eaten.rabbit.grass"] > 0 and eaten["eaten.fox.rabbit"] > 0


def test_an_extinction_is_announced_once_with_its_cause(lab):
    fox = puppet((0, 0), ["attack", 2], species="fox")
    run = advance(stage(lab, fox, puppet((0, 0), species="rabbit"), species=CHAIN), 3)
    (notice,) = (
        english().render(each.text) for each in run.simulation.journal.since(0, ("notice",))
    )
    assert "rabbit" in notice.lower() and "predation" in notice


def test_auto_proposes_more_on_more_land_and_fewer_up_the_chain(lab):
    def proposed(side):
        groups = [{"ia": "RulesIA", "species": name, "count": "auto"} for name in CHAIN]
        rules = {"growth_rate": 1, "upkeep_rate": 1}
        return numbers(
            lab.start(*groups, species=CHAIN, rules=rules, map={"rows": ["." * side] * side})
        )

    small, large = proposed(50), proposed(100)
    assert large["rabbit"] == pytest.approx(4 * small["rabbit"], rel=0.02)
    assert large["mouse"] > large["rabbit"] > large["fox"] > large["eagle"] >= small["eagle"] >= 2


def test_an_edited_web_is_undone_saved_and_replayed(lab):
    groups = [{"ia": "RulesIA", "species": name, "count": "auto"} for name in CHAIN]
    run = lab.start(
        *groups, species=CHAIN, plants={"clover": {"terrains": ["plain"], "spread": 5}},
        map={"rows": ["." * 30] * 30},
        rules={"reproduction": "sexual", "growth_rate": 1, "upkeep_rate": 1},
    )  # fmt: skip
    before, now = advance(run, 20).simulation.digest(), run.simulation.worlds[0].settings
    wanted = replace(now, species=now.species | {"snail": Species(eats=["clover"])})
    snails = CreatureGroup(ia="RulesIA", species="snail", count=9)
    invasion = do.Several([do.SetSettings.between(now, wanted), do.AddCreatures("red", [snails])])
    run.edit(run.edit(invasion))
    assert "snail" not in run.simulation.report(0, False)["population"]
    run.edit(invasion)
    assert advance(run, 20).simulation.digest() == replayed_digest(run, lab.library) != before
    write_save(lab.folder / "web.neonoe", run)
    again = lab.open(lab.folder / "web.neonoe")
    assert measures(again) == pytest.approx(measures(run), nan_ok=True)
    assert advance(again, 20).simulation.digest() == advance(run, 20).simulation.digest()


def test_undoing_the_deletion_of_a_species_brings_its_founders_back(lab):
    groups = [{"ia": "RulesIA", "species": name} for name in ("eagle", "rabbit")]
    run = advance(lab.start(*groups, species=CHAIN), 2)
    world = run.simulation.worlds[0]
    before = world.settings
    without = replace(before, species={k: v for k, v in before.species.items() if k != "eagle"})
    undo = run.edit(do.Several([do.RemoveCreatures([1]), do.SetSettings.between(before, without)]))
    for _ in range(2):
        assert [group.species for group in world.settings.groups] == ["rabbit"]
        redo = run.edit(undo)
        assert world.settings == before
        undo = run.edit(redo)


def test_an_event_introduces_a_species_and_another_removes_it(lab):
    events = [
        {"tick": 2, "add": {"manager": "red", "ia": "RulesIA", "species": "fox", "count": 3}},
        {"tick": 4, "remove": {"species": "fox", "percent": 100}},
    ]
    run = lab.start({"ia": "RulesIA", "species": "eagle", "count": 0}, species=CHAIN, events=events)
    assert [numbers(advance(run, 1))["fox"] for _ in range(5)] == [0, 3, 3, 0, 0]


def test_an_event_holds_a_number_that_was_derived_and_gives_it_back(lab):
    fast = {"tick": 1, "until": 3, "set": {"species.fox.upkeep": 10, "species.fox.effort": 0}}
    run = stage(
        lab, puppet((0, 0), species="fox"), species=CHAIN, events=[fast], rules={"upkeep_rate": 1}
    )
    before = column(advance(run, 1), "power")[1]
    assert column(advance(run, 2), "power")[1] == before - 20
    assert run.simulation.worlds[0].settings.species["fox"] == Species(**CHAIN["fox"])


def test_predation_is_counted_among_built_in_species_too(lab):
    lion = puppet((0, 0), ["attack", 2], species="carnivore")
    run = stage(lab, lion, puppet((0, 0)), species={"carnivore": {"eats": ["Herbivore"]}})
    assert measures(advance(run, 1))["deaths.predation"] == 1


def test_terrains_share_a_plant_whatever_its_letter_case(lab):
    run = stage(
        lab, puppet((1, 0), ["eat"], species="rabbit"), species=CHAIN,
        terrains={"forest": {"vegetation": "Grass"}}, map={"rows": [".T"]},
    )  # fmt: skip
    assert measures(advance(run, 1))["eaten.rabbit.grass"] > 0


def test_an_ia_asks_the_rules_about_a_species_by_its_name(lab):
    lab.ia("Asker", """
        from engine.skeleton import BestioleIA

        class Asker(BestioleIA):
            def computeAction(self, world):
                me, rules = self.bestiole, world.getRules()
                upkeep = rules.getUpkeep("Fox", me.getVisionCapacity(), me.getMovementCapacity())
                print(rules.getBirthThreshold("fox"), 100 * upkeep)
    """)  # fmt: skip
    fox = {"ia": "Asker", "species": "fox", "power": 500}
    run = advance(lab.start(fox, species=CHAIN, rules={"upkeep_rate": 1}), 100)
    threshold, paid = map(float, printed(run, "Asker")[-1].split())
    assert (threshold, paid) == (600, pytest.approx(500 - column(run, "power")[1], abs=1))


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"species": {"fox": {"eats": ["gras"]}}}, 'species.fox.eats.*"gras".*grass'),
        ({"species": {"Grass": {"eats": []}}}, 'species.Grass.*"Grass"'),
        ({"species": {"oak": {"eats": []}}, "plants": {"Oak": {}}}, 'plants.Oak.*"Oak"'),
        ({"species": CHAIN, "terrains": {"marsh": {"vegetation": "corpse"}}}, "marsh.vegetation"),
        ({"plants": {"oak": {}}}, "plants.oak.terrains.*terrain"),
        ({"plants": {"oak": {"terrains": ["forrest"]}}}, 'plants.oak.terrains.*"forrest"'),
        ({"species": {"pike": {"eats": [], "terrains": ["lake"]}}}, 'pike.terrains.*"lake"'),
        ({"plants": {f"p{n}": {"terrains": ["plain"]} for n in range(33)}}, "plants: .*32"),
    ],
)  # fmt: skip
def test_a_bad_web_is_named_with_its_place(lab, keys, said):
    with pytest.raises(InputError, match=said):
        lab.start(**keys)
