"""Two sexes, and the traits display, preference and optimum, wherever the window shows them."""

import numpy as np
import pytest

from engine.experiments import load
from engine.neonoe.views.bodies import sexes_of
from engine.port.sexes import FEMALE, MALE
from tests.workbench.art.test_figures import picture
from tests.workbench.desk import cells_of
from tests.workbench.food_web.drawing import choose, drawing, overridden
from tests.workbench.genes.test_coats import colours_at, legend
from tests.workbench.genes.test_gene_charts import last, offered
from tests.workbench.tree.test_release import save
from tests.workbench.tree.test_tree_panel import clade_of
from workbench.models.neonoe.creatures.dialogs import AddCreaturesDialog, ReconfigureDialog
from workbench.models.neonoe.drawing.traits import SEX_COLOURS
from workbench.models.neonoe.inspector.details import NeoNoeDetails
from workbench.shell.art.animals import KINDS, POSES, Animal
from workbench.shell.art.beasts import Beast, Build
from workbench.shell.art.ornaments import tones_at
from workbench.shell.ui.language import tr

STILL = {"ia": "Idler", "species": "guppy", "power": 100, "age": 100}
GUPPY = {"guppy": {"eats": ["plants"], "sexes": True, "preference": 1}}
REGIONS = {"West": {"from": [0, 0], "to": [3, 8]}, "East": {"from": [5, 0], "to": [8, 8]}}
ORANGE = tones_at(1)[0]


@pytest.fixture(autouse=True)
def sheet(lab):
    lab.write("ia_plugins/Idler.toml", 'kind = "rules"\n')


def fish(sex, display, x, **keys):
    return STILL | {"sex": sex, "traits": {"display": display}, "at": [x, 4]} | keys


def sexes(desk):
    return sexes_of(desk.frame.creatures, desk.frame.biology).tolist()


def test_a_wider_display_shows_more_colour_on_every_animal_and_stays_in_its_square():
    def colour(figure):
        image = picture(figure, 48).astype(int)
        inked = image[..., 3] > 16
        assert inked.sum() == inked[24:72, 24:72].sum(), figure
        return np.ptp(image[inked][:, :3], axis=1).sum()

    for kind in (*KINDS, "beast"):
        for pose in POSES:
            figures = [
                Beast(Build(fan=display), "#808080", pose=pose)
                if kind == "beast"
                else Animal(kind, pose=pose, display=display)
                for display in (0, 0.5, 1)
            ]
            dull, middling, bright = map(colour, figures)
            assert max(dull, middling) < bright, (kind, pose)


@pytest.mark.parametrize("species", ["guppy", "Unknown"])
def test_only_a_male_is_drawn_bright(desk, species):
    groups = [fish("male", 1, 1), fish("female", 1, 4), fish("male", 0, 7)]
    rows = {species: GUPPY["guppy"]}
    desk.start(*(g | {"species": species} for g in groups), species=rows, traits={"display": {}})
    assert [ORANGE in colours_at(desk, (x, 4)) for x in (1, 4, 7)] == [True, False, False]
    assert [text.split(": ")[1] for text in legend(desk)[:2]] == ["females", "males"]
    desk.page.colour_by("sex")
    desk.until(lambda: legend(desk)[2:4] == ["Female", "Male"])
    assert set(SEX_COLOURS) & colours_at(desk, (4, 4)) == {SEX_COLOURS[FEMALE]}
    assert set(SEX_COLOURS) & colours_at(desk, (7, 4)) == {SEX_COLOURS[MALE]}


def test_the_inspector_and_the_charts_tell_sexes_and_displays(desk):
    groups = [fish("male", 0.8, 1, power=5000), fish("female", 0.8, 1, power=5000)]
    traits = {"display": {"mutation": 0}}
    rules = {"reproduction": "sexual"}
    desk.start(
        *groups, fish("male", 0.2, 7), species=GUPPY, traits=traits, regions=REGIONS, rules=rules
    )
    desk.step()

    def shows(creature, **expected):
        desk.document.selection.set([creature])
        desk.window.docks.reveal("inspector")
        table = desk.until(lambda: desk.shown(NeoNoeDetails))[0].traits
        desk.until(lambda: expected.items() <= dict(cells_of(table)).items())

    shows(1, Sex="Male", Display="bright (0.8)")
    shows(2, Sex="Female", Display="only for her sons (0.8)")
    shows(4, Mother="2", Father="1")
    counted = {"Females": sexes(desk).count(FEMALE), "Males": sexes(desk).count(MALE)}
    assert last(desk, "sexes") == counted
    assert last(desk, "local_traits") == pytest.approx({"West": 0.8, "East": 0.2})
    assert last(desk, "evolution") == pytest.approx({"Guppy": 0.65})


def test_a_region_with_nobody_has_no_mean(lab):
    male = fish("male", 1, 1, ia="RandomIA")
    world = lab.scenario(male, species=GUPPY, traits={"display": {}}, regions=REGIONS)
    with load(world) as run:
        local = {name: value for name, value in run.measures().items() if name.startswith("local")}
    expected = {"local.West.guppy.display": 1, "local.East.guppy.display": np.nan}
    assert local == pytest.approx(expected, nan_ok=True)


def test_founders_are_given_a_sex_and_a_display_which_reconfigure_changes(desk):
    desk.start(fish("female", 0.1, 1), species=GUPPY, traits={"display": {}})
    desk.menu("add_creatures")
    dialog = desk.dialog(AddCreaturesDialog)
    rows = dialog.founder_body.overrides
    assert not rows.ticks["optimum"].isVisible()
    desk.pick(dialog.sex, "male")
    desk.type(dialog.form.editors[2], 2)
    desk.keys("Space", on=rows.ticks["display"])
    desk.type(rows.form.editor("display"), 0.9)
    assert desk.confirm(dialog) is None
    assert sexes(desk) == [FEMALE, MALE, MALE]
    assert desk.frame.creatures["display"].tolist() == [100, 900, 900]

    desk.document.selection.set([1])
    desk.settle()
    desk.menu("reconfigure")
    dialog = desk.dialog(ReconfigureDialog)
    assert dialog.own_body.overrides.form.value("display") == 0.1
    desk.pick(dialog.sex, "male")
    assert desk.confirm(dialog) is None
    assert sexes(desk) == [MALE] * 3
    desk.menu("undo")
    desk.until(lambda: sexes(desk) == [FEMALE, MALE, MALE])


def test_sexes_show_nowhere_until_a_species_is_given_them(desk):
    desk.start({"ia": "Idler", "count": 4}, regions=REGIONS)
    desk.step()
    own_charts = {tr("dataset.sexes"), tr("dataset.local_traits")}
    assert not own_charts & offered(desk.window.charts)
    assert "sex" not in desk.page.scenery.colourings()
    desk.menu("add_creatures")
    dialog = desk.dialog(AddCreaturesDialog)
    dialog.founder_body.unfold()
    ticks = dialog.founder_body.overrides.ticks
    assert [key for key, tick in ticks.items() if tick.isVisible()] == list(ticks)[:4]
    assert not dialog.sex.isVisible()
    dialog.reject()

    dialog, web = drawing(desk)
    details = choose(desk, web, "herbivore")
    desk.click(details.advanced.toggle)
    assert not details.overrides.ticks["suitors"].isVisible()
    desk.keys("Space", on=details.sexes)
    desk.until(details.overrides.ticks["suitors"].isVisible)
    desk.type(overridden(desk, web, "herbivore", "preference"), 0.9)
    desk.type(overridden(desk, web, "herbivore", "suitors"), 5)
    desk.click_tab(dialog.tabs, "tab.traits")
    for name in ("display", "optimum"):
        desk.keys("Space", on=dialog.traits.cards[name].switch)
    assert desk.confirm(dialog) is None
    settings = desk.frame.settings
    grazer = settings.species["herbivore"]
    assert (grazer.sexes, grazer.preference, grazer.suitors) == (True, 0.9, 5)
    assert list(settings.traits.declared) == ["display", "optimum"]
    assert (settings.traits.display.species, settings.traits.optimum.species) == (
        ["herbivore"],
        None,
    )
    desk.step()
    assert own_charts <= offered(desk.window.charts)
    assert {"sex", "display", "optimum"} <= desk.page.scenery.colourings().keys()


def test_clades_part_by_these_traits_and_one_is_saved_as_a_species(desk, tmp_path):
    kinds = [
        {"display": 0.1, "preference": 0.1, "optimum": 5},
        {"display": 0.9, "preference": 0.9, "optimum": 35},
    ]
    groups = (STILL | {"count": n, "traits": t} for n, t in zip((12, 8), kinds, strict=True))
    declared = {name: {"species": ["guppy"]} for name in kinds[0]}
    desk.start(*groups, species=GUPPY, traits=declared, speciation={"members": 4})
    desk.document.playback.seek(60)
    desk.until(lambda: desk.frame.tick == 60)
    desk.window.docks.reveal("tree")
    bright = clade_of(desk, 8)
    assert len(desk.frame.tree.living) == 2
    file = save(desk, desk.window.docks.panels["tree"], bright, tmp_path / "bright.toml")
    species = file.species[bright.name]
    assert (species.display, species.preference, species.optimum) == (0.9, 0.9, 35)
    assert species.sexes
    desk.window.docks.reveal("puzzle")
    table = desk.window.docks.panels["puzzle"].table
    rows = desk.until(lambda: [row for row in cells_of(table) if row[0] == bright.name])
    assert {"0.90", "35.00"} <= set(rows[0])
