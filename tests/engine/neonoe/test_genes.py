import numpy as np
import pytest
from msgspec.structs import replace

from engine.core.errors import InputError
from engine.core.run.varied_settings import settings_of
from engine.core.settings.assigning import assigned
from engine.core.settings.schema import read
from engine.core.texts.catalog import english
from engine.neonoe.edits import commands as do
from engine.neonoe.scenario.genes import Gene
from engine.neonoe.scenario.settings import fitted
from engine.neonoe.views.exporting import export_living
from engine.storage.saves import write_save
from engine.storage.toml_files import read_scenario, write_scenario
from tests.engine.worlds import (
    GRAZER,
    PUPPET,
    column,
    gene,
    lively,
    measures,
    puppet,
    replayed_digest,
)
from tests.support import advance, creatures

SEER = """
from engine.skeleton import BestioleIA

class Seer(BestioleIA):
    def initIA(self, b, config=None):
        super().initIA(b)
        self.seen, self.mate = [], None

    def computeAction(self, world):
        self.seen += [other.getColour() for other in world.getBestioles()]
        self.mate = world.nearestMate() and world.nearestMate().getBestioleID()

    def toString(self):
        me, colours = self.bestiole, sorted(set(self.seen), key=str)
        counts = [f"{colour}:{self.seen.count(colour)}" for colour in colours]
        return " ".join(map(str, [me.getGenotype("g"), me.getGenotype("x"), self.mate, *counts]))
"""
DARK, PALE = {"colour": "#303030", "camouflage": {"Plain": 80}}, {"colour": "#f0ead8"}
BUSY = {
    "genes": gene(DARK | {"vision": 2, "upkeep": 0.5}, PALE | {"survival": 70}, mutation=5),
    "markers": {"count": 70, "mutation": 2, "max_distance": 12},
}


def of(pair, **keys):
    return {"genotype": {"g": pair}, "at": [4, 4], "power": 100, "ia": "Seer"} | keys


def seers(lab, *groups, **keys):
    lab.ia("Seer", SEER)
    return lab.start(*groups, **keys)


def genotypes(run, world=0):
    return [each["genotype"] for each in creatures(run, world)]


def now(run):
    return run.simulation.frame(0).settings


def test_the_dominant_allele_acts_unless_the_genotype_says_otherwise(lab):
    genes = gene(
        {"vision": 3, "movement": -5, "upkeep": 2, "colour": "#000001"},
        {"upkeep": -100},
        genotypes=[{"pair": "a/A", "vision": 1}],
    )
    rules = {"upkeep_rate": 2, "vision_upkeep": 0, "movement_upkeep": 0}
    run = advance(seers(lab, of("A/A"), of("A/a"), of("a/a"), genes=genes, rules=rules), 1)
    assert [*column(run, "vision", "movement", "power", "colour").values()] == [
        (5, 0, 91, 1), (3, 0, 91, 1), (2, 2, 100, -1),
    ]  # fmt: skip


def test_a_bonus_is_not_inherited_twice(lab):
    keys = {
        "genes": gene({"share": 100, "vision": 2}, {"share": 0}),
        "mutation": {"feature_rate": 0},
    }
    run = advance(lab.open(lively(lab, **keys)), 40)
    assert max(column(run, "generation").values()) > 1
    assert {*column(run, "vision").values()} == {4}


def test_parents_pay_for_a_child_that_is_not_born(lab):
    keys = {"genes": gene({}, {"survival": 0}), "rules": {"reproduction": "sexual"}}
    run = advance(seers(lab, of("a/a", count=2, power=1000, age=50), **keys), 1)
    assert column(run, "power") == {1: 700, 2: 700}
    assert (measures(run)["births"], run.simulation.state.next_id) == (0, 3)


def test_camouflage_hides_from_other_managers_only(lab):
    groups = of("A/a"), of("a/a"), of("a/a", manager="blue")
    run = advance(seers(lab, *groups, genes=gene(DARK, PALE)), 300)
    dark, kin, stranger = (each["state"].split() for each in creatures(run))
    assert dark == ["A/a", "None", "None", "#f0ead8:600"]
    assert kin[3:] == ["#303030:300", "#f0ead8:300"]
    assert int(stranger[3].removeprefix("#303030:")) == pytest.approx(60, abs=25)


@pytest.mark.parametrize(("chance", "left"), [(100, 2), (0, 1)])
def test_a_rule_sheet_cannot_hunt_what_it_does_not_see(lab, chance, left):
    lab.write("ia_plugins/Hunter.toml", GRAZER.replace("eat", "hunt"))
    hunter = {"ia": "Hunter", "species": "carnivore", "at": [2, 2], "power": 900, "manager": "blue"}
    run = seers(
        lab, of("A/A"), hunter, genes=gene({"camouflage": {"plain": chance}}, species=["herbivore"])
    )
    assert len(creatures(advance(run, 5))) == left
    assert genotypes(run)[-1] == {}


def test_resistance_makes_exposures_fail(lab):
    groups = of("A/A", count=400), of("a/a", count=400), of("a/a", health="infected")
    run = advance(
        seers(lab, *groups, genes=gene({"resistance": 75}), disease={"transmission": 100}), 1
    )
    ill = np.array([*column(run, "health").values()])
    assert (ill[:400].mean(), ill[400:].mean()) == (pytest.approx(0.25, abs=0.08), 1)


@pytest.mark.parametrize("mating", ["touch", "anywhere"])
def test_markers_keep_distant_creatures_from_breeding_and_courting(lab, mating):
    ready = {"power": 1000, "age": 50}
    groups = [of("A/A", markers=m, **ready) for m in ("", "2222", "222", "0000002222")]
    keys = {"markers": {"count": 10, "mutation": 0, "max_distance": 10}, "genes": gene()}
    run = advance(
        seers(lab, *groups, rules={"reproduction": "sexual", "mating": mating}, **keys), 1
    )
    assert [each["state"].split()[2] for each in creatures(run)[:4]] == ["None", "3", "2", "None"]
    assert sorted(column(run, "parent", "other_parent")[5]) == [2, 3]
    assert export_living(run.simulation.state, run.simulation.teams)[0][-1].markers == "2221"
    found = measures(run)
    assert (found["markers.herbivore.groups"], found["markers.herbivore.compatible"]) == (3, 0.3)


def test_a_rule_sheet_courts_a_possible_mate(lab):
    lab.write("ia_plugins/Suitor.toml", GRAZER.replace("eat", "seek_mate"))
    ready = {"power": 1000, "age": 50}
    groups = (
        of("A/A", ia="Suitor"),
        of("A/A", at=[5, 4], markers="2222", **ready),
        of("A/A", at=[2, 4], **ready),
    )
    keys = {"markers": {"count": 4, "max_distance": 10}, "rules": {"reproduction": "sexual"}}
    assert column(advance(seers(lab, *groups, genes=gene(), **keys), 1), "x")[1] == 2


def test_the_measures(lab):
    regions = {"West": {"from": [0, 0], "to": [3, 8]}, "East": {"from": [4, 0], "to": [8, 8]}}
    groups = of("A/A", at=[0, 0], count=2, markers="22"), of("A/a"), of("a/a")
    run = seers(
        lab, *groups, genes=gene(species=["herbivore"]), regions=regions, markers={"count": 4}
    )
    found = [*measures(run).items()]
    first = [name for name, _ in found].index("allele.herbivore.g.A")
    assert dict(found[first : first + 9]) == pytest.approx({
        "allele.herbivore.g.A": 0.625, "allele.herbivore.g.a": 0.375,
        "genotype.herbivore.g.A/A": 2, "genotype.herbivore.g.A/a": 1, "genotype.herbivore.g.a/a": 1,
        "heterozygosity.herbivore.g": 0.25, "divergence.herbivore.g": 0.6,
        "markers.herbivore.within": 0, "markers.herbivore.between": 0.5,
    })  # fmt: skip


def test_a_run_with_genes_saves_rewinds_and_replays(lab):
    run = advance(lab.open(lively(lab, **BUSY)), 15)
    run.edit(
        do.SetSettings.between(now(run), assigned(now(run), {"genes.g.alleles.a.survival": 20})[0])
    )
    write_save(path := lab.folder / "genes.neonoe", advance(run, 5))
    digest = advance(run, 20).simulation.digest()
    assert advance(lab.open(path), 20).simulation.digest() == digest
    assert replayed_digest(run, lab.library) == digest
    scenario = run.simulation.scenarios[0]
    write_scenario(copy := lab.folder / "copy.toml", scenario)
    assert read_scenario(copy, lab.library) == scenario


def test_idle_genes_leave_the_rest_of_the_run_alone(lab):
    plain, neutral = (
        advance(lab.open(lively(lab, **keys)), 30)
        for keys in ({}, {"genes": gene(mutation=9), "markers": {}})
    )
    assert column(plain, "x", "y", "power") == column(neutral, "x", "y", "power")


def test_a_family_knows_what_each_parent_gave(lab):
    ready = {"power": 1000, "age": 50}
    run = advance(
        seers(
            lab,
            of("A/A", **ready),
            of("a/a", **ready),
            genes=gene(),
            rules={"reproduction": "sexual"},
        ),
        1,
    )
    state = run.simulation.state
    family = state.pedigree.family(state.living, 3)
    assert [family.copies(parent) for parent in (1, 2)] == [{"g": ("A", "A")}, {"g": ("a", "a")}]
    assert family.copies(3) == {
        "g": tuple("Aa"[parent - 1] for parent in family.records[3].parents)
    }


@pytest.mark.parametrize("tick", [0, 1])
def test_the_living_follow_an_edit_of_the_genes_and_its_undo(lab, tick):
    run = advance(seers(lab, of("A/a"), of("a/a"), genes=gene({"vision": 1})), tick)
    before = run.simulation.digest()

    def revise(**genes):
        genes = {name: read(keys, Gene) for name, keys in genes.items()}
        return run.edit(do.SetSettings.between(now(run), replace(now(run), genes=genes)))

    undos = [revise(coat={"alleles": [{"name": "B"}, {"name": "a"}]})]
    assert genotypes(run) == [{"coat": "B/a"}, {"coat": "a/a"}]
    assert column(run, "vision") == {1: 2, 2: 2}
    undos.append(
        revise(new={"alleles": [{"name": "n"}]}, coat={"alleles": [{"name": "a"}, {"name": "B"}]})
    )
    assert genotypes(run)[0] == {"new": "n/n", "coat": "a/B"}
    undos.append(revise())
    assert not run.simulation.frame(0).creatures["alleles"].any()
    for undo in reversed(undos):
        run.edit(undo)
    assert run.simulation.digest() == before


def test_removing_a_founder_leaves_the_others_their_genes(lab):
    run = seers(lab, {"ia": "Seer", "count": 12}, genes=gene({"vision": 3}))
    before = genotypes(run), [*column(run, "vision").values()]
    run.edit(do.RemoveCreatures([1]))
    assert (genotypes(run), [*column(run, "vision").values()]) == (before[0][1:], before[1][1:])


ELSEWHERE = {
    "h": {"alleles": [{"name": "H"}]},
    "g": {"alleles": [{"name": "Z", "share": 100}, {"name": "a", "share": 0}]},
}


def test_genes_go_by_name_through_a_jump(lab):
    lab.ia("Puppet", PUPPET)
    jumper = puppet((0, 0), ["jump", 0, 0, 1], genotype={"g": "A/a"}, markers="0120002")
    keys = {"type": "domain", "file": "u/1.toml", "genes": gene({"vision": 4}), "markers": {}}
    lab.scenario(jumper, **keys)
    lab.scenario(
        **keys | {"file": "u/2.toml", "port": 7002, "genes": ELSEWHERE, "markers": {"count": 5}}
    )
    run = advance(lab.open(lab.folder / "u"), 1)
    assert (genotypes(run, 1), column(run, "vision", world=1)) == (
        [{"h": "H/H", "g": "Z/a"}],
        {1: 2},
    )
    assert export_living(run.simulation.state, run.simulation.teams)[0][0].markers == "012"


def test_genes_go_by_name_through_an_export(lab):
    home = seers(lab, of("A/a"), of("a/a"), genes=gene({"vision": 4}))
    groups, plugins = export_living(home.simulation.state, home.simulation.teams)
    assert [(g.genotype, g.vision) for g in groups] == [({"g": "A/a"}, 2), ({"g": "a/a"}, 2)]
    run = advance(seers(lab, of("Z/Z"), genes=ELSEWHERE), 1)
    run.edit(do.AddCreatures("red", [fitted(g, now(run)) for g in groups], tuple(plugins)))
    assert [each["g"] for each in genotypes(run)] == ["Z/Z", "Z/Z", "a/a"]


def test_an_event_changes_an_effect_for_a_while(lab):
    events = [{"tick": 1, "until": 3, "set": {"genes.g.alleles.A.vision": 4}}]
    run = seers(lab, of("A/a"), genes=gene(), events=events)
    assert [column(advance(run, 1), "vision")[1] for _ in range(3)] == [6, 6, 2]


def test_a_sweep_names_each_number_of_a_gene(lab):
    scenario = now(seers(lab, genes=gene(DARK, genotypes=[{"pair": "a/a", "survival": 0}])))
    labels = {s.path: english().render(s.label) for s in settings_of(scenario, lab.library)}
    assert labels["genes.g.alleles.A.share"] == "Gene g, allele A: weight at the start"
    assert labels["genes.g.genotypes[1].survival"] == "Gene g, genotype a/a: chance of being born"
    assert labels["genes.g.alleles.A.camouflage.Plain"] == "Gene g, allele A: camouflage (plain)"


@pytest.mark.parametrize(
    ("genes", "group", "said"),
    [
        (gene({"name": "a"}), {}, "genes.g.alleles: two alleles of this gene are called “a”"),
        (gene({"name": "A/B"}), {}, "genes.g.alleles[1].name: "),
        (gene({"share": 0}, {"share": 0}), {}, "genes.g.alleles: the gene “g” needs an allele"),
        (gene({"camouflage": {"forrest": 5}}), {}, "alleles[1].camouflage: unknown terrain"),
        (gene(genotypes=[{"pair": "A/b"}]), {}, "genes.g.genotypes[1].pair: unknown allele “b”"),
        (gene(genotypes=[{"pair": "A/a"}, {"pair": "a/A"}]), {}, "A/a is given twice"),
        ({f"g{n}": gene()["g"] for n in range(17)}, {}, "16"),
        (gene(), {"genotype": {"h": "A/a"}}, "creatures[1].genotype: unknown gene “h”"),
        (gene(), {"genotype": {"g": "Aa"}}, 'two alleles, such as "D/d"'),
        (gene(species=["carnivore"]), {"genotype": {"g": "A/a"}}, "does not have the gene “g”"),
    ],
)
def test_bad_genes_name_their_place(lab, genes, group, said):
    with pytest.raises(InputError) as caught:
        lab.start(group, genes=genes)
    assert said in english().render(caught.value.message)
