"""The genotype that new creatures are given."""

from collections.abc import Collection, Mapping

from PySide6.QtWidgets import QFormLayout

from engine.core.texts.message import excerpt, message
from engine.neonoe.scenario.genes import Gene, Genotypes, fitting, genotype_label
from workbench.shell.ui.language import Text, bind
from workbench.shell.ui.widgets import Choice, Label


class GenotypeChoices:
    """Adds to a form a row for each gene, in which a genotype is picked."""

    def __init__(self, genes: Mapping[str, Gene], given: Genotypes, form: QFormLayout) -> None:
        self._genes, self._form = genes, form
        self.choices: dict[str, Choice] = {}
        stated = {name.casefold(): pair for name, pair in given.items()}
        for name, gene in genes.items():
            options: list[tuple[str | None, Text]] = [(None, message("genes.at_random"))]
            options += ((pair, genotype_label(pair)) for pair in map(gene.name_of, gene.pairs))
            choice = self.choices[name] = Choice(options)
            if pair := stated.get(name.casefold()):
                choice.choose(gene.name_of(gene.pair_named(pair)))
            bind(choice, choice.setToolTip, "setting.creaturegroup.genotype.help")
            form.addRow(Label(gene.title(excerpt(name), False)), choice)

    def offer_for(self, species: Collection[str]) -> None:
        """Shows only the genes that one of these species carries."""
        for name, choice in self.choices.items():
            self._form.setRowVisible(choice, any(map(self._genes[name].is_carried_by, species)))

    def genotype(self, species: str) -> Genotypes:
        """Returns the picked genotypes of the genes that this species carries."""
        chosen = {name: choice.value for name, choice in self.choices.items() if choice.value}
        return fitting(self._genes, species, 2, chosen)
