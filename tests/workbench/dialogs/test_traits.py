"""The Traits page, and the other places where a body is set with the mouse."""

from engine.neonoe.scenario.traits import Evolving, EvolvingSize, Speciation, Traits
from tests.workbench.food_web.drawing import drawing, overridden, rename
from workbench.models.neonoe.creatures.dialogs import AddCreaturesDialog
from workbench.models.neonoe.world_settings.dialog import WorldDialog

SPECIES = {"blob": {"eats": ["plants"]}, "fox": {"size": 2.0, "eats": ["blob"]}}
GROUPS = [{"ia": "RulesIA", "species": name, "count": 2, "power": 100} for name in SPECIES]


def traits_page(desk):
    desk.keys("Ctrl+,")
    dialog = desk.dialog(WorldDialog)
    desk.click_tab(dialog.tabs, "tab.traits")
    return dialog, dialog.traits


def test_traits_are_turned_on_in_mid_run_and_undone(desk):
    desk.start(*GROUPS, species=SPECIES)
    desk.step()
    dialog, page = traits_page(desk)
    size, armour = page.cards["size"], page.cards["armour"]
    assert not size.advanced.isEnabled()
    desk.keys("Space", on=page.clades.switch)
    assert "None will arise" in page.clades.about.text()
    for card in (size, armour):
        desk.keys("Space", on=card.switch)
    assert "None will arise" not in page.clades.about.text()
    before = armour.pictures[1].pixmap().toImage()
    desk.type(armour.ends["max"], "0.3")
    assert armour.pictures[1].pixmap().toImage() != before
    desk.click(size.advanced.toggle)
    desk.type(size.mutation.editor("step"), 5)
    desk.keys("Space", on=size.species.boxes["fox"])
    desk.type(page.clades.form.editor("members"), 7)
    assert desk.confirm(dialog) is None
    wanted = Traits(size=EvolvingSize(step=5.0, species=["blob"]), armour=Evolving(max=0.3))
    assert desk.frame.settings.traits == wanted
    assert desk.frame.settings.speciation == Speciation(members=7)
    assert desk.page.colouring == "clade"
    desk.keys("Ctrl+Z")
    assert (desk.frame.settings.traits, desk.frame.settings.speciation) == (Traits(), None)
    assert desk.page.colouring == "natural"


def test_bounds_that_cross_keep_the_dialog_open(desk):
    desk.start(*GROUPS, species=SPECIES, traits={"size": {}})
    dialog, page = traits_page(desk)
    desk.type(page.cards["size"].ends["min"], 7)
    assert desk.confirm(dialog).startswith("Size cannot go from 7 to 6")


def test_a_trait_follows_its_species_when_that_is_renamed_or_deleted(desk):
    traits = {"size": {"species": ["blob"]}, "shade": {"species": ["fox"]}}
    desk.start(*GROUPS, species=SPECIES, traits=traits)
    dialog, page = drawing(desk)
    rename(desk, page, "blob", "puff")
    dialog.web.remove("fox")
    assert desk.confirm(dialog) is None
    assert desk.frame.settings.traits == Traits(size=EvolvingSize(species=["puff"]))


def test_constants_are_set_where_species_plants_and_terrains_are_edited(desk):
    desk.start(*GROUPS, species=SPECIES, plants={"clover": {"terrains": ["plain"]}})
    dialog, page = drawing(desk)
    for name, key, value in (
        ("blob", "armour", 0.8),
        ("blob", "diet", 0.1),
        ("clover", "suits", 2),
    ):
        desk.type(overridden(desk, page, name, key), value)
    desk.click_tab(dialog.tabs, "tab.terrains")
    plain = dialog.terrains.entries[0]
    desk.click(plain.advanced.toggle)
    desk.keys("Space", on=plain.shade.ticks["shade"])
    desk.type(plain.shade.form.editor("shade"), 0.9)
    assert desk.confirm(dialog) is None
    settings = desk.frame.settings
    blob = settings.species["blob"]
    assert (blob.armour, blob.diet, blob.shade) == (0.8, 0.1, None)
    assert settings.plants["clover"].suits == 2
    assert [terrain.shade for terrain in settings.terrains.values()][:2] == [0.9, None]


def test_added_creatures_are_given_a_body_of_their_own(desk):
    desk.start(*GROUPS, species=SPECIES, traits={"size": {}})
    desk.step()
    desk.menu("add_creatures")
    dialog = desk.dialog(AddCreaturesDialog)
    body = dialog.founder_body.overrides
    desk.keys("Space", on=body.ticks["size"])
    desk.type(body.form.editor("size"), 3)
    assert desk.confirm(dialog) is None
    assert (desk.frame.creatures["size"] == 3000).sum() == 50
