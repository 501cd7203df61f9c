import pytest
from PySide6.QtWidgets import QGraphicsSimpleTextItem

from engine.experiments import load
from engine.neonoe.scenario.genes import Genotype
from tests.engine.worlds import gene
from tests.workbench.desk import cells_of
from tests.workbench.food_web.drawing import choose, drawing
from tests.workbench.genes.test_coats import legend
from tests.workbench.genes.test_gene_charts import last, offered
from tests.workbench.genes.test_genes_page import INVASION, genotypes, open_page
from workbench.models.neonoe.creatures.dialogs import AddCreaturesDialog
from workbench.models.neonoe.inspector.details import NeoNoeDetails
from workbench.models.neonoe.inspector.family_panel import FamilyPanel
from workbench.shell.session.saving import save_document
from workbench.shell.ui.language import tr

RESTING = {"ia": "RandomIA", "movement": 0, "power": 100}
POISONS = {"drug": {"kind": "poison"}, "trail": {}, "Venom": {"kind": "poison"}}
HAPLOID = {"herbivore": {"ploidy": 1}}
COATS = gene({"colour": "#402060"}, {"colour": "#f0e0c0"}, species=["herbivore"])


def test_alleles_and_genotypes_resist_each_poison(desk):
    desk.start(RESTING, fields=POISONS, genes=gene({"resists": {"venom": 40}}))
    dialog, page = open_page(desk)
    editor = page.editor
    assert editor.effects.resisting.values() == [0, 40]
    desk.type(editor.effects.resisting.editors[0], 90)
    desk.click_row(editor.genotypes, 1)
    desk.flush()
    desk.type(editor.effects.resisting.editors[1], 0)
    assert desk.confirm(dialog) is None
    edited = desk.frame.settings.genes["g"]
    assert edited.alleles[0].resists == {"drug": 90, "Venom": 40}
    assert edited.genotypes == [Genotype(pair="A/a", resists={"drug": 90})]
    dialog, page = open_page(desk)
    desk.type(page.editor.share, 20)
    assert desk.confirm(dialog) is None
    assert desk.frame.settings.genes["g"].alleles[0].resists == {"drug": 90, "Venom": 40}


@pytest.mark.parametrize("fields", [POISONS, {"trail": {}}])
def test_resistance_is_only_offered_where_there_is_a_poison(desk, fields):
    desk.start(RESTING, fields=fields)
    dialog, page = open_page(desk)
    assert page.presets["resistance"].isVisible() == ("drug" in fields)
    desk.click(page.presets["resistance" if "drug" in fields else "neutral"])
    desk.flush()
    assert page.editor.effects.resisting.isVisible() == ("drug" in fields)
    assert desk.confirm(dialog) is None
    (added,) = desk.frame.settings.genes.values()
    assert list(added.alleles[0].resists) == list(fields.keys() & {"drug"})


def test_a_species_is_made_haploid_and_its_genotypes_follow(desk, tmp_path):
    desk.start(RESTING | {"genotype": {"g": "A/A"}}, genes=COATS, events=[INVASION])
    desk.step()
    dialog, web = drawing(desk)
    details = choose(desk, web, "herbivore")
    desk.click(details.advanced.toggle)
    desk.keys("Space", on=details.sexes)
    desk.keys("Space", on=details.haploid)
    desk.until(lambda: not details.sexes.isChecked())
    desk.click_tab(dialog.tabs, "tab.genes")
    editor = dialog.genes.editor
    assert not editor.genotypes.isVisible()
    desk.click(editor.species["omnivore"])
    assert editor.genotypes.isVisible()
    assert desk.confirm(dialog) is None
    assert genotypes(desk) == [{"g": "A"}]
    assert desk.frame.settings.events[0].add.genotype == {"g": "a"}
    save_document(desk.document, path := tmp_path / "kept.neonoe", as_run=True)
    desk.settle()
    desk.menu("undo")
    desk.until(lambda: genotypes(desk) == [{"g": "A/A"}])
    with load(path) as world:
        assert world.genomes()["genotype.g"].tolist() == ["A"]


def test_a_haploid_has_one_allele_wherever_genes_show(desk):
    parent = RESTING | {"at": [4, 4], "power": 5000, "age": 100, "genotype": {"g": "a"}}
    desk.start(parent, species=HAPLOID, genes=COATS, rules={"reproduction": "sexual"})
    desk.step()
    assert legend(desk)[1:4] == ["g:", "A", "a"]
    desk.page.colour_by("gene:g")
    desk.until(lambda: legend(desk)[1:4] == ["g:", "A", "a"])

    desk.document.selection.set([2])
    table = desk.window.findChild(NeoNoeDetails).genes
    desk.until(lambda: cells_of(table) == [["g", "a"], ["↳ from parent no. 1", "a"]])
    tree = desk.window.findChild(FamilyPanel)
    tree.present(desk.document)
    desk.until(lambda: len(tree.places) == 2)
    items = tree.view.scene().items()
    texts = {item.text() for item in items if isinstance(item, QGraphicsSimpleTextItem)}
    assert texts >= {"1 · a", "2 · a", "a"} and not any("/" in text for text in texts)

    charts = offered(desk.window.charts)
    of_pairs = {tr(f"dataset.{name}") for name in ("genotypes", "hardy_weinberg", "heterozygosity")}
    assert tr("dataset.alleles") in charts and not charts & of_pairs
    assert last(desk, "phenotypes") == {"A": 0, "a": 2}

    desk.menu("add_creatures")
    dialog = desk.dialog(AddCreaturesDialog)
    choice = dialog.genotype.choices["g"]
    assert [choice.itemText(n) for n in range(1, choice.count())] == ["A", "a"]
    desk.pick(choice, "A")
    desk.type(dialog.form.editors[2], 1)
    assert desk.confirm(dialog) is None
    assert genotypes(desk)[-1] == {"g": "A"}


def test_python_sees_one_allele_and_no_measure_of_pairs(lab):
    groups = [RESTING | {"species": name} for name in ("herbivore", "omnivore")]
    genes = gene({"share": 100}, {"share": 0})
    with load(lab.scenario(*groups, species=HAPLOID, genes=genes)) as world:
        assert world.genomes()["genotype.g"].tolist() == ["A", "A/A"]
        measures = world.measures()
    assert measures["allele.herbivore.g.A"] == measures["genotype.omnivore.g.A/A"] == 1
    assert not [name for name in measures if name.startswith(("genotype.herb", "heterozygosity.h"))]
