"""Two sexes and a female's choice, haploids, kinship, and gifts."""

from types import SimpleNamespace

import pytest

from engine.core.errors import InputError
from engine.port.kinship import line_from, relatedness
from tests.engine.worlds import column, gene, measures, puppet, stage
from tests.support import advance, creatures

BREEDS = {"reproduction": "sexual"}
READY = {"ia": "Idle", "power": 1000, "age": 100}


@pytest.fixture(autouse=True)
def sheet(lab):
    lab.write("ia_plugins/Idle.toml", 'kind = "rules"\n')


def sexed(lab, *groups, mating="touch", rules=BREEDS, suitors=4, **keys):
    species = {"herbivore": {"sexes": True, "mating": mating, "suitors": suitors}}
    return lab.start(*(READY | group for group in groups), rules=rules, species=species, **keys)


@pytest.mark.parametrize("reproduction", ["sexual", "asexual"])
@pytest.mark.parametrize(
    ("sexes", "births"),
    [(["female"] * 2, 0), (["male"] * 2, 0), (["female"], 0), (["female", "female", "male"], 2)],
)
def test_a_birth_needs_one_of_each_sex(lab, reproduction, sexes, births):
    groups = ({"at": [4, 4], "sex": sex} for sex in sexes)
    run = advance(sexed(lab, *groups, rules={"reproduction": reproduction}), 1)
    assert measures(run)["births"] == births
    powers = [each["power"] for each in creatures(run)[: len(sexes)]]
    assert powers == [700 if births and sex == "female" else 1000 for sex in sexes]


def test_founders_are_half_female_and_so_are_children_about(lab):
    run = sexed(lab, {"count": 800})
    assert measures(run)["sex.herbivore.female"] == measures(run)["sex.herbivore.male"] == 400
    everybody = {each["id"]: each for each in creatures(advance(run, 1))}
    children = [each for each in everybody.values() if each["parent"]]
    assert len(children) == 400 and 170 < sum(c["sex"] == "male" for c in children) < 230
    parents = {
        (everybody[c["parent"]]["sex"], everybody[c["other_parent"]]["sex"]) for c in children
    }
    assert parents == {("female", "male")}


@pytest.mark.parametrize(("mating", "fathers"), [("touch", [4, 5]), ("habitat", [6, 5])])
def test_a_female_takes_the_male_whose_display_is_nearest_her_preference(lab, mating, fathers):
    females = ({"at": [1, 1], "sex": "female", "traits": {"preference": p}} for p in (0.9, 0.1))
    displays = {0.5: [1, 1], 0.7: [2, 2], 0.2: [0, 1], 0.95: [8, 8]}
    males = ({"at": at, "sex": "male", "traits": {"display": d}} for d, at in displays.items())
    run = advance(sexed(lab, *females, *males, mating=mating), 1)
    chosen = {each["parent"]: each["other_parent"] for each in creatures(run)[6:]}
    assert chosen == dict(zip((1, 2), fathers, strict=True))


@pytest.mark.parametrize(("suitors", "share"), [(1, 0.5), (2, 0.75), (64, 1)])
def test_across_a_habitat_she_takes_the_best_of_the_few_that_she_compares(lab, suitors, share):
    females = {"count": 300, "sex": "female", "traits": {"preference": 1}}
    males = ({"count": 200, "sex": "male", "traits": {"display": d}} for d in (1, 0))
    run = advance(sexed(lab, females, *males, mating="habitat", suitors=suitors), 1)
    by_the_bright = [each["other_parent"] <= 500 for each in creatures(run)[700:]]
    assert sum(by_the_bright) / 300 == pytest.approx(share, abs=0.08)


def test_hunters_see_a_bright_male_more_often_than_a_dull_one_or_a_female(lab):
    lab.ia(
        "Watcher",
        """
        from engine.skeleton import BestioleIA

        class Watcher(BestioleIA):
            def computeAction(self, world):
                for other in world.getBestioles():
                    self.count(f"{other.getSex()} {round(other.getTrait('display'))}")
        """,
    )
    kinds = ("male", 1), ("male", 0), ("female", 1)
    prey = ({"at": [4, 4], "count": 20, "sex": s, "traits": {"display": d}} for s, d in kinds)
    watcher = {"ia": "Watcher", "species": "carnivore", "at": [4, 4]}
    found = measures(advance(sexed(lab, *prey, watcher, rules={}), 50))
    seen = [found[f"counted.red.{sex} {display}"] for sex, display in kinds]
    assert seen[0] == 1000 and seen[1:] == pytest.approx([200, 200], rel=0.2)


def test_a_haploid_has_one_parent_and_one_copy_that_mutates_once(lab):
    run = lab.start(
        READY | {"count": 1000, "genotype": {"g": "A"}},
        rules=BREEDS,
        species={"herbivore": {"ploidy": 1}},
        genes=gene(mutation=20),
    )
    children = creatures(advance(run, 1))[1000:]
    assert len(children) == 1000 and not any(each["other_parent"] for each in children)
    copies = [each["genotype"]["g"] for each in children]
    assert set(copies) == {"A", "a"} and 160 < copies.count("a") < 240
    assert measures(run)["allele.herbivore.g.a"] == copies.count("a") / 2000


@pytest.mark.parametrize(
    ("species", "genotype", "place"),
    [
        ({"ploidy": 1, "sexes": True}, "A", "species.herbivore.sexes"),
        ({"ploidy": 3}, "A", "species.herbivore.ploidy"),
        ({"ploidy": 1}, "A/a", "managers[1].creatures[1].genotype.g"),
        ({}, "A", "managers[1].creatures[1].genotype.g"),
    ],
)
def test_copies_that_do_not_fit_the_species_name_their_place(lab, species, genotype, place):
    with pytest.raises(InputError) as raised:
        lab.start(
            READY | {"genotype": {"g": genotype}}, species={"herbivore": species}, genes=gene()
        )
    assert raised.value.place == place


def test_relatedness_is_that_of_the_textbooks():
    ids = iter(range(1, 99))

    def born(*parents):
        lines = [line_from(parents[0]), line_from(parents[-1])] if parents else [0, 0]
        return SimpleNamespace(id=next(ids), line=lines[0], other_line=lines[1])

    granny, grandad = born(), born()
    mother, aunt, father = born(granny, grandad), born(granny, grandad), born()
    me, clone = born(mother, father), born(granny)
    expected = [
        (me, me, 1),
        (me, mother, 0.5),
        (me, born(mother, father), 0.5),
        (me, born(born(), father), 0.25),
        (me, granny, 0.25),
        (me, aunt, 0.25),
        (me, born(aunt, born()), 0.125),
        (mother, father, 0),
        (clone, granny, 1),
        (born(clone), born(born(granny)), 1),
        (clone, born(grandad), 0),
    ]
    for one, other, share in expected:
        assert relatedness(one, other) == relatedness(other, one) == share


def test_a_gift_passes_power_as_far_as_there_is_room(lab):
    giver = puppet((0, 0), ["rest"], ["give", 2, 30], ["give", 2, 30])
    run = advance(stage(lab, giver, puppet((0, 0)), rules={"max_power": 150}), 1)
    assert "turns.herbivore.give" not in measures(run)
    assert column(advance(run, 1), "power") == {1: 70, 2: 130}
    assert measures(run)["turns.herbivore.give"] == 1
    assert column(advance(run, 1), "power") == {1: 50, 2: 150}


@pytest.mark.parametrize(
    ("target", "amount", "refusal"),
    [(1, 5, "no_target"), (3, 5, "no_target"), (9, 5, "no_target"), (2, 0, "no_gift"),
     (2, -5, "no_gift"), (2, 101, "too_costly")],
)  # fmt: skip
def test_a_gift_that_cannot_be_is_refused(lab, target, amount, refusal):
    groups = puppet((0, 0), ["give", target, amount]), puppet((0, 0)), puppet((1, 0))
    run = advance(stage(lab, *groups), 1)
    assert creatures(run)[0]["state"].startswith(refusal)
    assert set(column(run, "power").values()) == {100}
