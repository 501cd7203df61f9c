import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QGraphicsSimpleTextItem

from engine.neonoe.edits.commands import SetSettings
from engine.neonoe.scenario.genome import Genome
from tests.engine.worlds import gene
from tests.workbench.desk import cells_of
from workbench.models.neonoe.drawing.colouring import in_force, shading
from workbench.models.neonoe.genes.colouring import KIN_COLOURS, kin_ranks
from workbench.models.neonoe.inspector.details import NeoNoeDetails
from workbench.models.neonoe.inspector.family_panel import FamilyPanel
from workbench.shell.ui.colours import WARM_RAMP
from workbench.shell.ui.language import render

RESTING = {"ia": "RandomIA", "movement": 0, "power": 100}
DARK, PALE = "#402060", "#f0e0c0"
COATS = gene({"colour": DARK}, {"colour": PALE}, species=["herbivore"])


def legend(desk):
    return [render(text) for _, text in desk.page.scenery.legend()]


def colours_at(desk, cell):
    image, middle = desk.page.view.viewport().grab().toImage(), desk.spot(cell)
    around = range(-15, 16)
    return {image.pixelColor(middle.x() + x, middle.y() + y).name() for x in around for y in around}


@pytest.mark.parametrize("plain", [False, True])
def test_a_creature_wears_its_coat(desk, plain):
    desk.start(
        RESTING | {"at": [2, 4], "genotype": {"g": "A/a"}},
        RESTING | {"at": [6, 4], "genotype": {"g": "a/a"}},
        genes=COATS,
    )
    if plain:
        desk.menu("plain_diagram")
    assert {DARK, PALE} & colours_at(desk, (2, 4)) == {DARK}
    assert {DARK, PALE} & colours_at(desk, (6, 4)) == {PALE}
    assert legend(desk)[1:4] == ["g:", "A/A, A/a", "a/a"]


def test_the_colouring_follows_genes_that_come_and_go(desk):
    desk.start(RESTING, genes=COATS)
    desk.step()
    assert desk.page.colouring == "coat"
    desk.document.edit(
        "edit.settings",
        SetSettings.between(desk.frame.settings, replace(desk.frame.settings, genes={})),
    )
    desk.until(lambda: desk.page.colouring == "natural")
    desk.menu("undo")
    desk.until(lambda: desk.page.colouring == "coat")
    desk.page.colour_by("gene:g")
    desk.until(lambda: legend(desk)[2:5] == ["A/A", "A/a", "a/a"])
    desk.menu("redo")
    desk.until(lambda: "A/A" not in legend(desk))
    assert colours_at(desk, (4, 4))


def test_creatures_are_coloured_by_how_many_of_their_genes_resist(desk):
    pump = {"alleles": [{"name": "R", "resists": {"drug": 90}}, {"name": "s"}]}
    founders = (
        RESTING | {"at": [2 + 2 * number, 4], "genotype": {"one": one, "two": two}}
        for number, (one, two) in enumerate([("s/s", "s/s"), ("s/s", "R/s"), ("R/R", "R/s")])
    )
    genes = COATS | {"one": pump, "two": pump}
    desk.start(*founders, genes=genes, fields={"drug": {"kind": "poison"}})
    desk.page.colour_by("resistances")
    desk.until(lambda: legend(desk)[1:5] == ["Genes of resistance:", "0", "1", "2"])
    colours, each = shading(desk.frame, "resistances")
    assert [colours[rank] for rank in each] == [WARM_RAMP[n] for n in (0, len(WARM_RAMP) // 2, -1)]
    alone = replace(desk.frame.settings, genes={"one": desk.frame.settings.genes["one"]})
    assert in_force(alone, "resistances") == "natural"


def test_relatives_look_more_alike_than_strangers(desk):
    desk.start(RESTING, markers={"count": 100})
    assert "kinship" in desk.page.scenery.colourings()
    genome, draw = Genome(desk.frame.settings), np.random.default_rng(1)

    def colours(counts):
        rows = np.array([genome.markers_of("".join(map(str, each))) for each in counts])
        return np.array([QColor(KIN_COLOURS[n]).getRgb() for n in kin_ranks(rows, 100)])

    one, other = 2 * (draw.random((2, 200, 100)) < 0.15)
    cousin = one.copy()
    cousin[:, :2] = 1
    near, far = (abs(colours(one) - colours(each)).sum(axis=1) for each in (cousin, other))
    assert np.mean(far > 0) > 0.95 and far.mean() > 4 * near.mean()


@pytest.mark.parametrize(
    ("mutation", "gifts", "marks"),
    [(0, ["A", "a"], {"A", "a"}), (100, ["a (mutated)", "A (mutated)"], {"A*", "a*"})],
)
def test_the_inspector_and_the_tree_say_what_each_parent_gave(desk, mutation, gifts, marks):
    ready = RESTING | {"at": [4, 4], "power": 5000}
    desk.start(
        ready | {"genotype": {"g": "A/A"}},
        ready | {"genotype": {"g": "a/a"}},
        genes=gene(mutation=mutation),
        rules={"reproduction": "sexual", "mating": "anywhere"},
        species={"herbivore": {"maturity": 0}},
    )
    desk.step()
    desk.document.selection.set([3])
    table = desk.dialog(NeoNoeDetails).genes
    desk.until(lambda: len(cells_of(table)) == 3)
    assert table.isVisible() and cells_of(table)[0] == ["g", "A/a"]
    assert dict(cells_of(table)[1:]) == {
        f"↳ from parent no. {n}": g for n, g in enumerate(gifts, 1)
    }
    tree = desk.window.findChild(FamilyPanel)
    tree.present(desk.document)
    desk.until(lambda: len(tree.places) == 3)
    items = tree.view.scene().items()
    texts = {item.text() for item in items if isinstance(item, QGraphicsSimpleTextItem)}
    assert texts >= {"1 · A/A", "2 · a/a", "3 · A/a", *marks}
