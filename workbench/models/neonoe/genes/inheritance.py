"""What each parent gave a creature."""

from typing import NamedTuple

from PySide6.QtGui import QIcon
from shiboken6 import isValid

from engine.core.jit.kernels import Record
from engine.core.texts.message import message
from engine.neonoe.records.pedigree import Family
from engine.neonoe.scenario.genes import Gene, genotype_label
from engine.neonoe.scenario.genome import effects_of
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.views.frames import NeoNoeFrame
from workbench.models.neonoe.access import neonoe_frame, universe_of
from workbench.shell.session.document import Document
from workbench.shell.session.session import Session
from workbench.shell.ui.language import Text
from workbench.shell.ui.table import Row, Table
from workbench.shell.ui.widgets import swatch

Copies = tuple[str, ...]  # the allele from each parent. A haploid has one


class InheritedAllele(NamedTuple):
    """The allele that one parent passed on."""

    parent: int
    allele: str
    mutated: bool

    @property
    def label(self) -> Text:
        return message("genes.mutated", allele=self.allele) if self.mutated else self.allele


def copies_of(settings: Scenario, creature: Record) -> dict[str, Copies]:
    """Returns a creature's alleles of each gene that it carries."""
    genes = settings.genes
    ploidy = settings.species[settings.species_names[creature["species"]]].ploidy
    return {
        name: (gene.names[byte // 16 - 1], gene.names[byte % 16 - 1])[:ploidy]
        for (name, gene), byte in zip(genes.items(), creature["alleles"].tolist(), strict=False)
        if all(0 < rank <= len(gene.alleles) for rank in divmod(byte, 16))
    }


def genotype_and_coat(gene: Gene, copies: Copies) -> tuple[str, str | None]:
    """Returns the name of a genotype, and its coat if it gives one.

    The dead keep the names that alleles had in their time.
    """
    if not set(copies) <= set(gene.names):
        return "/".join(copies), None
    pair = gene.pair_named("/".join(copies))
    return copies[0] if len(copies) == 1 else gene.name_of(pair), effects_of(gene, pair).colour


def from_parents(
    family: Family, child: int, name: str, gene: Gene, copies: Copies
) -> list[InheritedAllele]:
    """Returns the allele that each parent passed on, or none for a founder.

    A mutation only shows where the parent had no such allele.
    """
    kin = family.records.get(child)
    found = []
    if not (kin and kin.parents and (at_birth := family.copies(child).get(name))):
        return []
    sides = min(len(copies), len(at_birth))  # they differ if its species' ploidy was edited
    for side, parent in enumerate((kin.parents[0], kin.parents[-1])[:sides]):
        theirs = list(family.copies(parent).get(name, ()))
        comparable = bool(theirs) and {*theirs, at_birth[side]} <= set(gene.names)
        possible = theirs if kin.parents[0] != kin.parents[-1] else theirs[side : side + 1]
        found.append(
            InheritedAllele(parent, copies[side], comparable and at_birth[side] not in possible)
        )
    return found


class Inheritance(NamedTuple):
    """One gene of one member of a family."""

    genotype: str
    coat: str | None
    from_parents: list[InheritedAllele]

    def given_by(self, parent: int) -> str:
        """Returns the alleles from this parent, with a star on one that mutated."""
        given = (each for each in self.from_parents if each.parent == parent)
        return "/".join(f"{each.allele}*" if each.mutated else each.allele for each in given)


def known_copies(family: Family, frame: NeoNoeFrame, member: int) -> dict[str, Copies]:
    """Returns a member's alleles: as they are now if it lives here, or else as at birth."""
    for creature in frame.creatures[frame.creatures["id"] == member]:
        return copies_of(frame.settings, creature)
    return family.copies(member)


def inheritances(family: Family, frame: NeoNoeFrame, name: str) -> dict[int, Inheritance]:
    """Returns, for each member of a family that carries this gene, what it inherited."""
    gene = frame.settings.genes.get(name)
    parents = (kin.parents for kin in family.records.values())
    return {
        member: Inheritance(
            *genotype_and_coat(gene, copies), from_parents(family, member, name, gene, copies)
        )
        for member in {family.creature, *family.records}.union(*parents)
        if gene and (copies := known_copies(family, frame, member).get(name))
    }


def _with_parents(session: Session, creature: int) -> Family:
    records = universe_of(session).state.pedigree.records
    members = [creature, *records[creature].parents] if creature in records else []
    return Family(creature, {each: records[each] for each in members if each in records}, {}, set())


class GenesTable(Table):
    """The inspector's tab for a creature's genotypes, and the parent that gave each allele."""

    def __init__(self) -> None:
        super().__init__({"genes.gene": 0, "setting.genotype.pair": 14}, "genes.none")
        self._asked: object = None

    def present(self, document: Document, creature: Record) -> None:
        settings = neonoe_frame(document).settings
        genes, number = settings.genes, int(creature["id"])
        copies = copies_of(settings, creature)
        wanted = id(document), creature[["id", "parent", "other_parent"]].item(), copies, genes

        def show(family: Family) -> None:
            if isValid(self) and self._asked == wanted:
                rows = (_rows(family, name, genes[name], own) for name, own in copies.items())
                self.show_rows([row for each in rows for row in each])

        if wanted != self._asked:  # each answer brings an update, which must not ask again
            self._asked = wanted
            show(Family(number, {}, {}, set()))
            if copies and document.own:
                document.call(lambda session: _with_parents(session, number), show)


def _rows(family: Family, name: str, gene: Gene, copies: Copies) -> list[Row]:
    genotype, coat = genotype_and_coat(gene, copies)
    given = (
        Row((message("genes.from", id=str(each.parent)), each.label), alarming=each.mutated)
        for each in from_parents(family, family.creature, name, gene, copies)
    )
    return [Row((name, genotype_label(genotype)), swatch(coat) if coat else QIcon()), *given]
