import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtGui import QColor

from engine.neonoe.edits.commands import SetSettings
from tests.engine.worlds import gene
from workbench.models.neonoe.genes.charts import GENE_DATASETS
from workbench.models.neonoe.genes.colours import distinct_colours, luminance
from workbench.shell.plot import table_of
from workbench.shell.ui.language import render, tr

REGIONS = {"West": {"from": [0, 0], "to": [3, 8]}, "East": {"from": [5, 0], "to": [8, 8]}}
RESTING = {"ia": "Idler", "movement": 0, "power": 100}


@pytest.fixture
def charts(desk):
    """Three A/A live in the west, and one a/a in the east."""
    desk.lab.write("ia_plugins/Idler.toml", 'kind = "rules"\n[[rules]]\ndo = "rest"\n')
    desk.start(
        RESTING | {"count": 3, "at": [0, 4], "genotype": {"g": "A/A"}, "markers": "0000"},
        RESTING | {"count": 1, "at": [8, 4], "genotype": {"g": "a/a"}, "markers": "2200"},
        genes=gene({"colour": "#b03030"}),
        markers={"count": 4, "max_distance": 10},
        regions=REGIONS,
    )
    desk.step()
    return desk.window.charts


def last(desk, dataset):
    desk.pick(desk.window.charts.dataset, dataset)
    return {render(c.label): c.y[-1] for c in desk.window.charts.current_plot().curves}


def set_genes(desk, genes):
    desk.document.edit(
        "edit.settings",
        SetSettings.between(desk.frame.settings, replace(desk.frame.settings, genes=genes)),
    )
    desk.settle()


def offered(charts):
    charts.current_plot()
    return {charts.dataset.itemText(n) for n in range(charts.dataset.count())}


def test_the_charts_set_what_is_seen_beside_what_is_expected(desk, charts):
    assert last(desk, "alleles") == {"A": 0.75, "a": 0.25}
    assert (charts.subject.count(), charts.subject.value) == (1, "herbivore.g")
    assert charts.chart.plot.curves[0].colour == "#b03030"
    assert charts.chart.box.viewRange()[1][1] >= 1
    expected = {"A/A expected": 2.25, "A/a expected": 1.5, "a/a expected": 0.25}
    assert last(desk, "genotypes") == {"A/A": 3, "A/a": 0, "a/a": 1} | expected
    assert [curve.dotted for curve in charts.chart.plot.curves] == [False, True] * 3
    assert list(last(desk, "heterozygosity").values()) == [0, 0.375]
    assert list(last(desk, "divergence").values()) == [1]
    assert list(last(desk, "genetic_distance").values()) == [0, 0.5]
    assert list(last(desk, "interbreeding").values()) == [0.5]
    assert list(last(desk, "breeding_groups").values()) == [2]
    desk.pick(charts.dataset, "hardy_weinberg")
    rows = [("A/A", 3, 2.25), ("A/a", 0, 1.5), ("a/a", 1, 0.25)]
    assert [(render(name), *rest) for name, *rest in table_of(charts.current_plot())[1:]] == rows


def test_the_charts_follow_genes_that_change(desk, charts):
    old, everything = desk.frame.settings.genes["g"], offered(charts)
    set_genes(desk, {"g": replace(old, alleles=old.alleles[::-1])})
    assert last(desk, "genotypes")["a/A expected"] == 1.5
    assert not any(np.isnan(curve.y).any() for curve in charts.chart.plot.curves)
    set_genes(desk, {})
    of_genes = "alleles genotypes phenotypes hardy_weinberg heterozygosity divergence".split()
    assert everything - offered(charts) == {tr(f"dataset.{name}") for name in of_genes}
    assert charts.dataset.value == "species"


def test_a_branch_lies_over_an_original_with_other_genes(desk, charts):
    old = desk.frame.settings.genes["g"]
    desk.menu("branch")
    desk.until(lambda: desk.document and desk.document.trunk)
    set_genes(desk, {"g": old, "new": old})
    desk.step()
    for name in GENE_DATASETS:
        desk.pick(charts.dataset, name)
        for subject in range(charts.subject.count()):
            charts.subject.setCurrentIndex(subject)
            plot = charts.current_plot()
            shared = name != "hardy_weinberg" and subject == 0
            assert any(curve.dashed for curve in plot.curves) == shared
            assert len(table_of(plot)) == len(plot.x) + 1


def test_coats_are_made_readable_and_told_apart():
    colours = distinct_colours(("#000000", "#ffffff", "#010101", None))
    assert len(set(colours)) == 4
    assert all(0.1 <= luminance(QColor(colour)) <= 0.45 for colour in colours)
