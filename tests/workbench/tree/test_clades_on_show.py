"""How clades are named and drawn, in the tree and around it."""

import numpy as np
from PySide6.QtGui import QImage, QPainter, QRegion

from tests.workbench.desk import cells_of
from tests.workbench.tree.test_tree_panel import clade_of, click_branch
from workbench.models.neonoe.inspector.details import NeoNoeDetails
from workbench.models.neonoe.tree.layout import GAP
from workbench.models.neonoe.tree.painting import OVERHANG, TreePainting
from workbench.shell.ui.language import render

WOOD = {"rabbit": {"eats": ["plants"]}, "owl": {"eats": ["rabbit"]}}
BLOB = {"blob": {"eats": ["plants"]}}


def herd(species, **traits):
    return {"ia": "RulesIA", "species": species, "count": 3, "traits": traits}


def inspected(desk, row):
    details = desk.window.findChild(NeoNoeDetails)
    title = details.present(desk.document, desk.frame.creatures[row])
    return render(title), details.diet.text().splitlines()[:2]


def test_library_animals_keep_their_figures_and_their_clades_tell_their_species(desk):
    traits = {"size": {}, "armour": {}, "diet": {}}
    desk.start(herd("rabbit"), herd("owl"), species=WOOD, traits=traits, speciation={})
    rabbits, owls = clades = desk.frame.tree.living
    legend = [render(label) for _, label in desk.page.scenery.legend()]
    assert legend[:2] == [rabbits.name, owls.name]
    panel = desk.window.docks.panels["tree"]
    click_branch(desk, panel, owls)
    painting = panel.view.painting
    assert [painting.figures.of(clade).kind for clade in clades] == ["rabbit", "owl"]
    assert painting.figures.of(owls, owls.traits | {"armour": 0.5}).build.shell == 0.5
    assert painting.label_of(rabbits) == f"{rabbits.name} (rabbit)"
    assert panel.card.text.text().startswith("Owl · 3 alive")


def test_before_any_meal_the_inspector_names_the_clades_of_the_food_web(desk):
    desk.start(herd("rabbit"), herd("owl"), species=WOOD, traits={"size": {}}, speciation={})
    rabbits, owls = desk.frame.tree.living
    assert inspected(desk, 0)[1][1] == f"Predators: {owls.name} (owl)"
    assert inspected(desk, -1)[1][0] == f"Eats: {rabbits.name} (rabbit)"


def test_a_world_with_clades_opens_their_chart_and_lists_creatures_by_clade(desk):
    charts = desk.window.charts
    desk.open(desk.lab.write("plain.toml", 'model = "neonoe"'))
    charts.choose("food")
    desk.start(herd("blob"), species=BLOB, traits={"diet": {}}, speciation={})
    charts.current_plot()
    assert (charts.dataset.value, charts.dataset.currentIndex()) == ("clades", 0)
    charts.choose("species")  # as a lab does
    desk.step()
    charts.current_plot()
    assert charts.shows("species")
    (clade,) = desk.frame.tree.living
    creatures = desk.window.docks.panels["managers"].creatures
    desk.until(lambda: {row[1] for row in cells_of(creatures)} == {clade.name})
    title, lines = inspected(desk, 0)
    assert title.startswith(clade.name) and "blob" not in "".join(lines)


def test_a_card_shows_its_changes_whole_and_portraits_show_size(desk, garden):
    large, small = clade_of(desk, 12), clade_of(desk, 30)
    desk.switch_language("Français")
    click_branch(desk, garden, large)
    desk.flush()
    changes = garden.card.changes
    assert changes.text().count("→") == 3
    assert changes.visibleRegion() == QRegion(changes.rect())
    assert changes.height() >= changes.heightForWidth(changes.width())

    def ink(clade):
        """The pixels painted just after the end of its branch."""
        branch = exported.layout.branches[clade.number]
        room = branch.portrait + OVERHANG
        xs = np.arange(room) + branch.xs[-1] + GAP
        ys = np.arange(room) + branch.y - room / 2
        return sum(image.pixelColor(int(x), int(y)).alpha() > 0 for x in xs for y in ys)

    exported = TreePainting(garden.view.painting.story, garden.font(), 800, 600)
    image = QImage(800, 600, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        exported.paint_tree(painter, 1)
    assert ink(large) > 1.8 * ink(small) > 0
