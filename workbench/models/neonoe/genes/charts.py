"""The charts of genes and markers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from engine.core.jit.kernels import Array
from engine.core.run.history import MEAN, Series
from engine.core.simulation.protocol import Measure
from engine.core.texts.message import listed, message
from engine.neonoe.scenario.genes import EFFECTS, Gene, Pair, genotype_label
from engine.neonoe.scenario.genome import effects_of
from engine.neonoe.scenario.species import species_label
from engine.neonoe.views.frames import NeoNoeFrame
from engine.neonoe.views.genetics import SAMPLE
from workbench.models.neonoe.genes.colours import genotype_colours
from workbench.shell.plot import (
    Charted,
    Curve,
    Dataset,
    Plot,
    Subject,
    curve_if_measured,
    curve_of,
    over_time,
)
from workbench.shell.ui.colours import NEUTRAL, PALETTE
from workbench.shell.ui.language import Text

_World = Charted[NeoNoeFrame]
_CREATURES = message("column.creatures")
_OBSERVED, _EXPECTED = message("chart.observed"), message("chart.expected")


def _lived(series: Series, species: str) -> bool:
    counted = curve_if_measured(series, Measure("population", species), "", "")
    return bool((counted.y > 0).any())


def _of_the_living(world: _World, subjects: Sequence[tuple[str, Subject]]) -> list[Subject]:
    """Keeps the subjects whose species has lived here, or all of them if none has."""
    lived = [subject for species, subject in subjects if _lived(world.series, species)]
    return lived or [subject for _, subject in subjects]


def _species(world: _World) -> list[Subject]:
    each = [(name, Subject(name, species_label(name))) for name in world.frame.settings.species]
    return _of_the_living(world, each)


def _carried(world: _World, in_pairs: bool) -> dict[str, tuple[str, str]]:
    """Returns each species with each gene that it carries, by the key of their subject.

    With ``in_pairs`` the haploids are left out, and so are species that the world does not measure.
    """
    settings = world.frame.settings
    return {
        f"{species}.{name}": (species, name)
        for species, row in settings.species.items()
        if not in_pairs or (row.ploidy == 2 and Measure("population", species) in world.labels)
        for name, gene in settings.genes.items()
        if gene.is_carried_by(species)
    }


def _species_and_genes(world: _World, in_pairs: bool) -> list[Subject]:
    subjects = []
    for key, (species, name) in _carried(world, in_pairs).items():
        label = message("chart.gene_of", gene=name, species=species_label(species))
        subjects.append((species, Subject(key, label)))
    return _of_the_living(world, subjects)


class _Locus(NamedTuple):
    """One gene of one species, as it was measured."""

    series: Series
    species: str
    name: str
    gene: Gene
    ploidy: int

    def curve(self, group: str, label: Text, colour: str, of: str = "") -> Curve:
        measure = Measure(group, self.species, self.name, of)
        return curve_if_measured(self.series, measure, label, colour)

    def recorded(self, group: str) -> dict[str, Array]:
        """Returns a group's series by name, even under names that the gene no longer has."""
        return {
            measure.statistic: self.series.values[:, MEAN, column]
            for column, measure in enumerate(self.series.names)
            if measure[:3] == (group, self.species, self.name)
        }

    def numbers(self) -> dict[Pair, Array]:
        """Returns the numbers of each genotype. A haploid's follow from its alleles' shares."""
        if self.ploidy == 2:
            curves = (curve.y for curve, _ in self.genotypes())
            return dict(zip(self.gene.pairs, curves, strict=True))
        living = curve_if_measured(self.series, Measure("population", self.species), "", "").y
        return {
            pair: np.where(living == 0, 0, living * self.curve("allele", "", "", name).y)
            for name, pair in self.gene.genotypes_of([1]).items()
        }

    def genotypes(self) -> Iterator[tuple[Curve, Array]]:
        """Yields each genotype's numbers, with those that Hardy and Weinberg expect."""
        living = np.nansum([*self.recorded("genotype").values()], axis=0)
        for (one, two), colour in genotype_colours(self.gene).items():
            first, second = self.gene.names[one], self.gene.names[two]
            pair = f"{first}/{second}"
            curve = self.curve("genotype", genotype_label(pair), colour, pair)
            # Its name was the other way round while the other allele was dominant.
            turned = self.curve("genotype", "", "", f"{second}/{first}").y
            curve = curve._replace(y=np.fmax(curve.y, turned))
            p, q = (self.curve("allele", "", "", name).y for name in (first, second))
            expected = living * p * q * (1 if one == two else 2)
            yield curve, np.where((living == 0) & np.isfinite(curve.y), 0, expected)


def _alleles(locus: _Locus) -> Plot:
    colours = genotype_colours(locus.gene)
    named = {name: colours[rank, rank] for rank, name in enumerate(locus.gene.names)}
    former = (name for name, y in locus.recorded("allele").items() if np.isfinite(y).any())
    named |= {name: NEUTRAL for name in former if name not in named}
    curves = [locus.curve("allele", name, colour, name) for name, colour in named.items()]
    return over_time(locus.series, message("chart.frequency"), curves)._replace(top=1)


def _genotypes(locus: _Locus) -> Plot:
    curves: list[Curve] = []
    for curve, expected in locus.genotypes():
        label = message("chart.expected_of", name=curve.label)
        curves += curve, Curve(label, curve.colour, expected, dotted=True)
    return over_time(locus.series, _CREATURES, curves)._replace(note=message("chart.expectation"))


def _forms(gene: Gene, genotypes: Iterable[Pair]) -> list[list[Pair]]:
    """Returns these genotypes in groups that have the same effects."""
    forms: list[tuple[list[object], list[Pair]]] = []
    for pair in genotypes:
        effects = [getattr(effects_of(gene, pair), name) for name in EFFECTS]
        if alike := next((pairs for others, pairs in forms if others == effects), None):
            alike.append(pair)
        else:
            forms.append((effects, [pair]))
    return [pairs for _, pairs in forms]


def _phenotypes(locus: _Locus) -> Plot:
    gene, colours = locus.gene, genotype_colours(locus.gene)
    numbers = locus.numbers()
    curves = []
    for pairs in (forms := _forms(gene, numbers)):
        pure = [pair for pair in pairs if pair[0] == pair[1]]
        alleles = [gene.names[one] for one, _ in pure]
        name = listed(alleles or [genotype_label(gene.name_of(pair)) for pair in pairs])
        counts = np.array([numbers[pair] for pair in pairs])
        total = np.where(np.isnan(counts).all(axis=0), np.nan, np.nansum(counts, axis=0))
        curves.append(Curve(name, colours[(pure or pairs)[0]], total))
    note = message("chart.about_phenotypes" if len(forms) > 1 else "chart.one_phenotype")
    return over_time(locus.series, _CREATURES, curves)._replace(note=note)


def _hardy_weinberg(locus: _Locus) -> Plot:
    found = list(locus.genotypes())
    observed, expected = np.nan_to_num([(curve.y[-1], theory[-1]) for curve, theory in found]).T
    curves = [Curve(_OBSERVED, PALETTE[0], observed), Curve(_EXPECTED, PALETTE[3], expected)]
    names = [curve.label for curve, _ in found]
    axis = message("setting.genotype.pair")
    return Plot(axis, _CREATURES, np.arange(len(names)), curves, "bars", categories=names)


def _heterozygosity(locus: _Locus) -> Plot:
    observed = locus.curve("heterozygosity", _OBSERVED, PALETTE[0])
    alike = np.nansum(np.square([*locus.recorded("allele").values()]), axis=0)
    expected = np.where(np.isfinite(observed.y), 1 - alike, np.nan)
    curves = [observed, Curve(_EXPECTED, PALETTE[3], expected, dotted=True)]
    return over_time(locus.series, message("measure.heterozygosity"), curves)


def _divergence(locus: _Locus) -> Plot:
    curve = locus.curve("divergence", message("measure.divergence"), PALETTE[0])
    note = "chart.divergence" if np.isfinite(curve.y).any() else "chart.two_regions"
    return over_time(locus.series, message("chart.gst"), [curve])._replace(note=message(note))


def _of_a_gene(draw: Callable[[_Locus], Plot], in_pairs: bool = False) -> Dataset[NeoNoeFrame]:
    """With ``in_pairs``, the chart only means something for those who have two copies."""

    def build(world: _World, subject: Subject) -> Plot:
        found = _carried(world, in_pairs).get(str(subject.key))
        if not found:  # a branch's original may not have it
            return over_time(world.series, "", [])
        species, name = found
        settings = world.frame.settings
        gene, ploidy = settings.genes[name], settings.species[species].ploidy
        plot = draw(_Locus(world.series, species, name, gene, ploidy))
        return plot._replace(subject=subject.label)

    def offered(world: _World) -> bool:
        return bool(_carried(world, in_pairs))

    return Dataset(build, lambda world: _species_and_genes(world, in_pairs), offered)


def _of_markers(axis: str, note: str, *names: str, top: float = 0) -> Dataset[NeoNoeFrame]:
    def build(world: _World, subject: Subject) -> Plot:
        curves = [
            curve_of(world.series, measure, message(f"measure.markers.{name}"), colour)
            for name, colour in zip(names, PALETTE, strict=False)
            if (measure := Measure("markers", str(subject.key), name)) in world.series.names
        ]
        one_place = "between" in names and not world.frame.settings.regions
        remark = message("chart.two_regions") if one_place else message(note, count=SAMPLE)
        plot = over_time(world.series, message(axis), curves)
        return plot._replace(subject=subject.label, top=top, note=remark)

    return Dataset(build, _species, lambda world: world.frame.settings.markers is not None)


GENE_DATASETS = {
    "alleles": _of_a_gene(_alleles),
    "genotypes": _of_a_gene(_genotypes, in_pairs=True),
    "phenotypes": _of_a_gene(_phenotypes),
    "hardy_weinberg": _of_a_gene(_hardy_weinberg, in_pairs=True),
    "heterozygosity": _of_a_gene(_heterozygosity, in_pairs=True),
    "divergence": _of_a_gene(_divergence),
    "genetic_distance": _of_markers("chart.marker_gap", "chart.sampled", "within", "between"),
    "interbreeding": _of_markers("chart.pairs", "chart.sampled", "compatible", top=1),
    "breeding_groups": _of_markers("chart.groups", "chart.breeding_groups", "groups", top=2),
}
