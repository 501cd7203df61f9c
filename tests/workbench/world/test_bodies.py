"""Bodies that evolve, on the map, in its legend, in the inspector and in pictures."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QPointF

from engine.experiments.api.pictures import picture_of
from engine.neonoe.records.clades import Clade, Tree
from engine.neonoe.views.clade_colours import CLADE_COLOURS, clade_colours
from tests.workbench.desk import cells_of
from tests.workbench.world.test_look import pixels
from workbench.models.neonoe.drawing.bodies import MOST_FIGURES, few_figures, rounded
from workbench.models.neonoe.drawing.cast import Cast
from workbench.models.neonoe.drawing.colouring import shading
from workbench.models.neonoe.inspector.details import NeoNoeDetails
from workbench.panels.charts.panel import ChartsPanel
from workbench.shell.art.animals import Animal
from workbench.shell.art.beasts import Beast
from workbench.shell.ui.language import render

HUES = 11
BLOB = {"blob": {"eats": ["plants"]}}
ALL = {"size": {}, "diet": {}, "armour": {}, "shade": {}}


def one(species, at, **traits):
    return {"ia": "RulesIA", "species": species, "at": at, "power": 100, "traits": traits}


def drawn(frame, colouring="natural"):
    """Each creature's figure and scale on the map."""
    grown, seen = np.full(len(frame.creatures), 2), np.ones(len(frame.creatures))
    looks = Cast(frame.settings).looks(frame, colouring, grown, seen)
    return [(looks.figure(look), looks.scales[look]) for look in looks.each.tolist()]


def test_a_library_animal_stays_itself_until_its_diet_or_armour_has_moved(lab, qapp):
    species = BLOB | {name: {"eats": ["plants"]} for name in ("moth", "rabbit", "sheep")}
    evolving = {"species": ["blob", "moth"]}
    run = lab.start(
        one("moth", [1, 1], size=0.5, shade=0.0),
        one("moth", [2, 1], size=3.0, shade=1.0),
        one("blob", [3, 1]),
        one("rabbit", [4, 1], armour=0.9),
        one("sheep", [5, 1]),
        one("rabbit", [6, 1], armour=0.1),
        one("rabbit", [7, 1], diet=0.6),
        species=species,
        traits={"size": evolving, "shade": evolving, "armour": {"species": ["rabbit"]}},
    )
    frame = run.simulation.frame(0)
    (pale, small), (dark, large), (blob, _), (rabbit, _), (sheep, _), *others = drawn(frame)
    (hardly_armoured, _), (hunter, _) = others
    assert hardly_armoured == Animal("rabbit") and isinstance(hunter, Beast)
    assert (pale.kind, dark.kind) == ("moth", "moth") and pale.shade < 0.1 and dark.shade > 0.9
    assert large > 1.5 * small
    assert isinstance(blob, Beast) and (blob.build.shell, rabbit.build.shell) == (0, 0.9)
    assert sheep == Animal("sheep")
    assert {figure.shade for figure, _ in drawn(frame, "size")} == {0.5}  # as the legend has them


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.integers(0, 2**32 - 1), st.integers(1, 3000), st.integers(1, 70))
def test_any_crowd_is_drawn_with_few_figures_and_each_with_one_of_its_group(seed, count, kinds):
    chance = np.random.default_rng(seed)
    highest = {"size": 6, "diet": 1, "armour": 1, "shade": 1, "vision": 9, "movement": 6}
    highest["display"] = 1
    bodies = {name: chance.uniform(0, high, count) for name, high in highest.items()}
    groups, seen = chance.integers(0, kinds, count), np.arange(count) < MOST_FIGURES
    figures = few_figures(bodies, groups, seen)
    assert len(figures.bodies) <= MOST_FIGURES + kinds
    assert np.array_equal(np.array(figures.groups)[figures.each], groups)
    for row in np.flatnonzero(seen):  # they are few enough to have their own
        own = rounded({name: values[row] for name, values in bodies.items()})
        assert figures.bodies[figures.each[row]] == own


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.lists(st.none() | st.integers(0, 30), min_size=1, max_size=60))
def test_clades_that_live_together_differ_in_hue_and_keep_it_in_a_rewind(lives):
    def tree_at(now):
        ends = [
            None if life is None or n + life > now else n + life for n, life in enumerate(lives)
        ]
        clades = [Clade(n + 1, "A", "a", 0, n, {}, {}, 1, ended=end) for n, end in enumerate(ends)]
        return Tree(tuple(clades[: now + 1]))

    final, has_run_out = clade_colours(tree_at(len(lives))), False
    for now in range(len(lives)):
        tree = tree_at(now)
        assert clade_colours(tree).items() <= final.items()
        together = [clade for clade in tree.clades if clade.ended in (None, now)]
        has_run_out |= len(together) > HUES
        hues = {CLADE_COLOURS.index(final[clade.number]) % HUES for clade in together}
        assert has_run_out or len(hues) == len(together)


def test_the_window_shows_a_body_its_clade_and_its_traits(desk):
    grazer, hunter = one("blob", [2, 4], size=0.4), one("blob", [6, 4], size=3.0, diet=0.9)
    desk.start(grazer, hunter, species=BLOB, traits=ALL, speciation={})
    scenery, frame = desk.page.scenery, desk.frame
    name = frame.tree.by_number[frame.creatures["clade"][1]].name
    image = pixels(desk).astype(int)
    is_blue = image[..., 0] > image[..., 2] + 100
    middle = desk.spot((4, 4)).x()
    assert is_blue[:, middle:].sum() > 2 * is_blue[:, :middle].sum() > 0
    assert render(scenery.legend()[0][1]) == name
    assert f"{name}, size: large, diet: meat" in render(scenery.describe(QPointF(6.5, 4.5)))
    assert {"clade", *ALL} <= scenery.colourings().keys()
    desk.page.colour_by("diet")
    assert len(set(shading(frame, "diet").each)) == 2

    details = desk.window.findChild(NeoNoeDetails)
    details.present(desk.document, frame.creatures[1])
    assert details.body.clade.text() == f"Clade: {name}"
    assert "Size: large (3)" in details.body.traits.text()
    rows = dict(cells_of(details.traits))
    assert (rows["Power needed to breed"], rows["Diet"]) == ("900", "meat (0.9)")


def test_the_chart_of_evolution_offers_a_declared_trait(desk):
    groups = one("blob", [2, 4], size=0.4), one("blob", [6, 4], size=3.0)
    desk.start(*groups, species=BLOB, traits=ALL)
    charts = desk.window.findChild(ChartsPanel)
    desk.pick(charts.dataset, "evolution")
    desk.pick(charts.subject, "size")
    assert charts.chart.plot.curves[0].y.tolist() == [1.7]


def test_a_world_with_no_traits_offers_none(desk):
    desk.start({"ia": "RulesIA", "at": [4, 4]})
    assert desk.page.scenery.colourings().keys().isdisjoint({"clade", *ALL})
    details = desk.window.findChild(NeoNoeDetails)
    details.present(desk.document, desk.frame.creatures[0])
    assert details.body.isHidden() and "Size" not in dict(cells_of(details.traits))


def test_a_picture_from_python_shows_clades_and_sizes(lab):
    groups = one("blob", [2, 4], size=0.4), one("blob", [6, 4], size=3.0)
    run = lab.start(*groups, species=BLOB, traits=ALL, speciation={})
    image = np.array(picture_of(run.simulation.frame(0)))
    is_of_clade = (image == tuple(bytes.fromhex(CLADE_COLOURS[0][1:]))).all(axis=2)
    small, large = (half.sum() for half in np.array_split(is_of_clade, 2, axis=1))
    assert large > 4 * small > 0
