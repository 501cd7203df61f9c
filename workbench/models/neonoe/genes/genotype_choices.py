"""The genotype that new creatures are given."""

from collections.abc import Collection

from PySide6.QtWidgets import QFormLayout

from engine.core.texts.message import excerpt, message
from engine.neonoe.scenario.genes import Genotypes, fitting, genotype_label
from engine.neonoe.scenario.settings import Scenario
from workbench.shell.ui.language import Text, bind
from workbench.shell.ui.widgets import Choice, Label


class GenotypeChoices:
    """Adds to a form a row for each gene, in which a genotype is picked."""

    def __init__(self, settings: Scenario, given: Genotypes, form: QFormLayout) -> None:
        self._settings, self._form = settings, form
        self.choices: dict[str, Choice] = {}
        stated = {name.casefold(): pair for name, pair in given.items()}
        for name, gene in settings.genes.items():
            choice = self.choices[name] = Choice()
            self._offer(name, 2, stated.get(name.casefold()))
            bind(choice, choice.setToolTip, "setting.creaturegroup.genotype.help")
            form.addRow(Label(gene.title(excerpt(name), False)), choice)

    def offer_for(self, species: Collection[str]) -> None:
        """Shows only the genes that one of these species carries, with the genotypes they have."""
        for name, choice in self.choices.items():
            carriers = list(filter(self._settings.genes[name].is_carried_by, species))
            self._form.setRowVisible(choice, bool(carriers))
            self._offer(name, max(map(self._ploidy, carriers), default=2), choice.value)

    def genotype(self, species: str) -> Genotypes:
        """Returns the picked genotypes of the genes that this species carries."""
        chosen = {name: choice.value for name, choice in self.choices.items() if choice.value}
        return fitting(self._settings.genes, species, self._ploidy(species), chosen)

    def _ploidy(self, species: str) -> int:
        return self._settings.species[self._settings.species_name(species)].ploidy

    def _offer(self, name: str, ploidy: int, chosen: str | None) -> None:
        """The choice stays if it still exists, be it written ``R`` or ``R/R``."""
        gene, choice = self._settings.genes[name], self.choices[name]
        genotypes = gene.genotypes_of([ploidy])
        options: list[tuple[str | None, Text]] = [(None, message("genes.at_random"))]
        choice.offer([*options, *((each, genotype_label(each)) for each in genotypes)])
        wanted = chosen and gene.pair_named(chosen)
        choice.choose(next((each for each, pair in genotypes.items() if pair == wanted), None))
