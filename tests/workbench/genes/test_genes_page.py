import pytest

from engine.neonoe.scenario.genes import Genotype, Markers
from engine.neonoe.scenario.genome import Genome
from tests.engine.worlds import gene
from tests.workbench.desk import cells_of
from workbench.models.neonoe.creatures.dialogs import AddCreaturesDialog
from workbench.models.neonoe.events.effects import AddEffect
from workbench.models.neonoe.genes.drafts import PRESETS
from workbench.models.neonoe.world_settings.dialog import WorldDialog
from workbench.shell.session.saving import save_document

RESTING = {"ia": "RandomIA", "movement": 0, "power": 100, "count": 3}
INVASION = {
    "name": "In",
    "tick": 50,
    "add": {"manager": "red", "ia": "RandomIA", "genotype": {"g": "a/A"}},
}


def open_page(desk):
    desk.menu("settings")
    dialog = desk.dialog(WorldDialog)
    desk.click_tab(dialog.tabs, "tab.genes")
    return dialog, dialog.genes


def genotypes(desk):
    genome = Genome(desk.frame.settings)
    return [genome.genotypes(row) for row in desk.frame.creatures]


def test_a_gene_is_made_from_nothing(desk):
    desk.start(RESTING)
    dialog, page = open_page(desk)
    desk.click(page.presets["coat"])
    editor = page.editor
    desk.type(editor.name, "Fur")
    desk.click(editor.species["omnivore"])
    desk.type(editor.mutation.editor("mutation"), 2)
    desk.type(editor.share, 20)
    assert cells_of(editor.alleles) == [["D", "20%"], ["d", "80%"]]
    assert cells_of(editor.genotypes) == [["D/D", "4%"], ["D/d", "32%"], ["d/d", "64%"]]
    desk.type(editor.effects.hiding.editors[0], 30)
    desk.click_row(editor.genotypes, 1)
    desk.flush()
    desk.type(editor.effects.numbers.editor("resistance"), 90)
    desk.click(editor.add)
    desk.flush()
    desk.type(editor.allele_name, "x")
    desk.click(editor.up)
    desk.click_row(page.list, 1)
    desk.click(page.markers.switch)
    desk.type(page.markers.form.editor("count"), 12)
    assert desk.confirm(dialog) is None
    fur = desk.frame.settings.genes["Fur"]
    assert (fur.names, fur.species, fur.mutation) == (["D", "x", "d"], ["herbivore", "omnivore"], 2)
    assert fur.alleles[0].camouflage == {"forest": 80, "plain": 30}
    assert fur.genotypes == [Genotype(pair="D/d", resistance=90)]
    assert desk.frame.settings.markers == Markers(count=12)
    assert all(genotypes(desk))
    desk.menu("undo")
    assert not desk.frame.settings.genes and genotypes(desk) == [{}] * 3


def shares(page):
    return [share for _, share in cells_of(page.editor.alleles)]


def test_a_typed_share_is_the_share_that_founders_get(desk):
    desk.start(RESTING | {"count": 5000}, genes=gene({"share": 1}), map={"width": 80, "height": 80})
    dialog, page = open_page(desk)
    assert page.editor.share.read() == pytest.approx(100 / 51)
    desk.type(page.editor.share, 3)
    assert shares(page) == ["3%", "97%"]
    assert desk.confirm(dialog) is None
    assert [each.share for each in desk.frame.settings.genes["g"].alleles] == [3, 97]
    copies = "".join(each["g"] for each in genotypes(desk))
    assert copies.count("A") / 10_000 == pytest.approx(0.03, abs=0.01)


def test_shares_typed_one_after_the_other_all_hold(desk):
    desk.start(RESTING, genes=gene())
    _, page = open_page(desk)
    for _ in range(2):
        desk.click(page.editor.add)
        desk.flush()
    assert shares(page) == ["25%"] * 4
    for rank, typed, shown in (
        (0, 100, ["100%", "0%", "0%", "0%"]),
        (0, 40, ["40%", "20%", "20%", "20%"]),
        (1, 50, ["40%", "50%", "5%", "5%"]),
        (2, 8, ["40%", "50%", "8%", "2%"]),
        (3, 51, ["20%", "25%", "4%", "51%"]),  # no room is left beside the typed ones
    ):
        desk.click_row(page.editor.alleles, rank)
        desk.flush()
        desk.type(page.editor.share, typed)
        assert shares(page) == shown


def test_the_last_allele_gets_every_copy(desk):
    desk.start(RESTING, genes=gene())
    dialog, page = open_page(desk)
    desk.type(page.editor.share, 100)
    desk.click(page.editor.remove)
    assert shares(page) == ["100%"] and not page.editor.share.isEnabled()
    assert desk.confirm(dialog) is None


def test_a_world_with_no_gene_offers_some_wherever_the_focus_goes(desk):
    desk.keys("Ctrl+N")
    dialog = desk.dialog(WorldDialog)
    page = dialog.genes
    desk.focus(dialog)
    dialog.general.editor("name").setFocus()
    desk.type(dialog.general.editor("name"), "Moor")
    desk.click_tab(dialog.tabs, "tab.genes")
    page.list.setFocus()
    assert page.presets["coat"].isVisible() and not page.markers.isVisible()
    desk.click_row(page.list, 1)
    assert page.markers.isVisible()
    desk.click_row(page.list, 0)
    assert page.presets["coat"].isVisible()


def test_each_start_is_accepted_and_looking_changes_nothing(desk):
    own = [{"pair": "a / A", "camouflage": {"Forest": 1 / 3}}]
    desk.start(RESTING, genes=gene({"camouflage": {"Plain": 5}}, genotypes=own))
    dialog, page = open_page(desk)
    desk.click_row(page.editor.genotypes, 1)
    assert desk.confirm(dialog) is None
    assert not desk.document.modified
    dialog, page = open_page(desk)
    for action in page.add.menu().actions() * 2:
        action.trigger()
    assert desk.confirm(dialog) is None
    assert len(desk.frame.settings.genes) == 1 + 2 * len(PRESETS)


@pytest.mark.parametrize("ticks", [0, 1])
def test_the_living_keep_alleles_that_are_renamed_and_reordered_at_once(desk, ticks):
    genes = {"first": gene()["g"]} | gene()
    desk.start(RESTING | {"genotype": {"g": "A/A"}}, genes=genes, events=[INVASION])
    desk.step(ticks)
    before = desk.digest()
    dialog, page = open_page(desk)
    desk.click(page.remove)
    desk.flush()
    desk.type(page.editor.name, "h")
    desk.type(page.editor.allele_name, "B")
    desk.type(page.editor.share, 0)
    desk.click(page.editor.down)
    assert desk.confirm(dialog) is None
    assert genotypes(desk) == [{"h": "B/B"}] * 3
    assert desk.frame.settings.events[0].add.genotype == {"h": "a/B"}
    desk.menu("undo")
    assert desk.digest() == before


@pytest.mark.parametrize("ticks", [0, 1])
def test_a_gene_that_founders_were_given_can_be_replaced(desk, ticks):
    desk.start(RESTING | {"genotype": {"g": "a/a"}}, genes=gene(), events=[INVASION])
    desk.step(ticks)
    before = desk.digest()
    dialog, page = open_page(desk)
    desk.click(page.remove)
    desk.click(page.presets["lethal"])
    desk.click_row(page.editor.alleles, 1)
    desk.flush()
    desk.type(page.editor.share, 0)
    assert desk.confirm(dialog) is None
    assert genotypes(desk) == [{"Lethal": "L/L"}] * 3
    desk.menu("undo")
    assert desk.digest() == before


def test_a_mistake_is_said_in_words_at_its_gene(desk):
    desk.start(RESTING, genes=gene())
    dialog, page = open_page(desk)
    for name, said in (("a", "two alleles"), ("", "needs a name"), ("A/B", "with no /")):
        desk.type(page.editor.allele_name, name or " ")
        desk.click_tab(dialog.tabs, "tab.general")
        problem = desk.confirm(dialog)
        assert problem.startswith("Gene g") and said in problem
        assert page.editor.isVisible()


def test_camouflage_follows_its_terrain(desk):
    terrains = {"soot": {"symbol": "s"}}
    desk.start(RESTING, genes=gene({"camouflage": {"Soot": 50}}), terrains=terrains)
    dialog, page = open_page(desk)
    desk.click_tab(dialog.tabs, "tab.terrains")
    desk.click_row(dialog.terrains.list, 5)
    desk.click(dialog.terrains.remove)
    desk.click(dialog.terrains.add)
    desk.click_tab(dialog.tabs, "tab.genes")
    desk.flush()
    desk.type(page.editor.effects.hiding.editors[5], 70)
    desk.click_tab(dialog.tabs, "tab.terrains")
    desk.type(dialog.terrains.entries[5].name, "snow")
    assert desk.confirm(dialog) is None
    assert desk.frame.settings.genes["g"].alleles[0].camouflage == {"snow": 70}


def test_added_creatures_can_be_given_a_genotype(desk):
    desk.start(genes=gene({"share": 0}, species=["herbivore"]))
    desk.menu("add_creatures")
    dialog = desk.dialog(AddCreaturesDialog)
    choice, species = dialog.genotype.choices["g"], dialog.form.editors[1].choice
    desk.pick(choice, "A/a")
    desk.pick(species, 1)
    assert not choice.isVisible()
    desk.pick(species, 3)
    desk.type(dialog.form.editors[2], 3)
    assert desk.confirm(dialog) is None
    assert genotypes(desk) == [{"g": "A/a"}, {}, {}]


def test_an_invasion_can_be_given_a_genotype(desk):
    desk.start(RESTING, genes=gene(), events=[INVASION])
    effect = AddEffect(desk.document, desk.frame.settings.events[0])
    desk.qtbot.addWidget(effect)
    effect.show()
    assert effect.genotype.choices["g"].value == "A/a"
    desk.pick(effect.genotype.choices["g"], "a/a")
    assert effect.outcome()[0].genotype == {"g": "a/a"}


@pytest.mark.parametrize("ticks", [0, 1])
@pytest.mark.parametrize("removed", ["gene", "allele", "species"])
@pytest.mark.first_case_in_ci
def test_a_world_that_lost_its_founders_genotype_opens_again(desk, tmp_path, ticks, removed):
    desk.start(RESTING | {"genotype": {"g": "A/a"}}, genes=gene(), events=[INVASION])
    desk.step(ticks)
    dialog, page = open_page(desk)
    editor = page.editor
    desk.click(
        {"gene": page.remove, "allele": editor.remove, "species": editor.species["herbivore"]}[
            removed
        ]
    )
    assert desk.confirm(dialog) is None
    save_document(desk.document, path := tmp_path / "kept.neonoe", as_run=True)
    desk.settle()
    assert desk.lab.open(path).simulation.digest() == desk.digest()


def test_an_event_is_not_left_with_another_allele_than_it_meant(desk):
    event = {"name": "Rays", "tick": 5, "set": {"genes.g.alleles[1].survival": 9}}
    desk.start(RESTING, genes=gene(), events=[event])
    dialog, page = open_page(desk)
    desk.click(page.editor.down)
    assert desk.confirm(dialog).startswith("The event “Rays” changes a setting of gene g")
    desk.click(page.editor.up)
    desk.click(page.editor.add)
    assert desk.confirm(dialog) is None
