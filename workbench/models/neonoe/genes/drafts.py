"""Genes while they are edited. Nothing in them goes by a name, which may be half typed."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations_with_replacement, count
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from engine.core.errors import InputError
from engine.core.settings import schema
from engine.core.texts.message import message
from engine.neonoe.scenario.genes import EFFECTS, Allele, Gene, Genotype, check_genes
from workbench.shell.ui.language import render, tr

SHARE_DECIMALS = 6
_Effects = TypeVar("_Effects", Allele, Genotype)


class Surroundings(NamedTuple):
    """The present name of each thing that an effect can name, by a key that stays: the name that
    it had, in lower case."""

    terrains: Mapping[str, str]
    poisons: Mapping[str, str]

    def by_effect(self) -> dict[str, Mapping[str, str]]:
        return {"camouflage": self.terrains, "resists": self.poisons}


@dataclass(eq=False)
class AlleleDraft:
    allele: Allele
    old_name: str | None = None  # its name in the world
    is_typed: bool = False  # its share, which then gives way last


Pair = tuple[AlleleDraft, AlleleDraft]  # the more dominant first


def _by_key(effects: _Effects) -> _Effects:
    for effect in Surroundings({}, {}).by_effect():
        if table := getattr(effects, effect):
            effects = replace(effects, **{effect: {k.casefold(): n for k, n in table.items()}})
    return effects


def _by_name(effects: _Effects, around: Surroundings) -> _Effects:
    for effect, names in around.by_effect().items():
        if table := getattr(effects, effect):
            named = {names[key]: percent for key, percent in table.items() if key in names}
            effects = replace(effects, **{effect: named})
    return effects


def name_of(pair: Pair) -> str:
    """Returns a genotype's name, such as ``A/a``."""
    return "/".join(each.allele.name for each in pair)


class GeneDraft:
    """A gene being edited.

    ``own_effects`` holds the genotypes that differ from their dominant allele.
    """

    def __init__(self, name: str, gene: Gene, is_new: bool = False) -> None:
        self.name = name
        self.old_name = None if is_new else name
        self.original = gene
        self.base = gene  # for its species and its mutation
        self.alleles = [AlleleDraft(_by_key(each), each.name) for each in gene.alleles]
        self.own_effects: dict[frozenset[AlleleDraft], Genotype] = {}
        for each in gene.genotypes:
            pair = frozenset(self.alleles[rank] for rank in gene.pair_named(each.pair))
            self.own_effects[pair] = _by_key(each)

    @property
    def pairs(self) -> Iterator[Pair]:
        return combinations_with_replacement(self.alleles, 2)

    def frequency(self, draft: AlleleDraft) -> float:
        """Returns an allele's share of the founders' copies, from 0 to 1."""
        return draft.allele.share / (sum(each.allele.share for each in self.alleles) or 1)

    def percents(self) -> dict[AlleleDraft, float]:
        return {each: 100 * self.frequency(each) for each in self.alleles}

    def give_share(
        self, draft: AlleleDraft, percent: float, before: Mapping[AlleleDraft, float]
    ) -> None:
        """Makes it that percent of the founders' copies. The others share the rest in their
        proportions of ``before``; those that were typed stay as they were, if there is room."""
        others = [each for each in self.alleles if each is not draft]
        kept = {each: before[each] for each in others if each.is_typed}
        if len(kept) == len(others) or sum(kept.values()) + percent > 100:
            kept = {}
        self._share_out(kept | {draft: percent}, before)

    def _share_out(
        self, fixed: dict[AlleleDraft, float], before: Mapping[AlleleDraft, float]
    ) -> None:
        weights = {each: before[each] for each in self.alleles if each not in fixed}
        if not any(weights.values()):
            weights = dict.fromkeys(weights, 1)
        rest = 100 - sum(fixed.values())
        total = sum(weights.values())
        shares = fixed | {each: rest * weight / total for each, weight in weights.items()}
        for each, share in shares.items():
            each.allele = replace(each.allele, share=round(max(0.0, share), SHARE_DECIMALS))

    def pair_frequency(self, pair: Pair) -> float:
        """Returns the share of founders that Hardy and Weinberg expect to have this genotype."""
        return self.frequency(pair[0]) * self.frequency(pair[1]) * len(set(pair))

    def effects(self, pair: Pair) -> Allele:
        """Returns a genotype's effects: its own, or else those of its dominant allele."""
        own = self.own_effects.get(frozenset(pair))
        stated = {key: value for key in EFFECTS if (value := getattr(own, key, None)) is not None}
        return replace(pair[0].allele, **stated)

    def set_effects(self, pair: Pair, changes: Mapping[str, object]) -> None:
        """Changes a genotype's effects.

        One that is set back to the dominant allele's follows that allele again.
        """
        stated = {k: None if v == getattr(pair[0].allele, k) else v for k, v in changes.items()}
        own = replace(self.own_effects.get(frozenset(pair), Genotype(pair="")), **stated)
        self.own_effects[frozenset(pair)] = own
        if all(getattr(own, key) is None for key in EFFECTS):
            del self.own_effects[frozenset(pair)]

    def add_allele(self) -> AlleleDraft:
        names = [each.allele.name for each in self.alleles]
        name = next(n for n in (f"{names[0][:1]}{number}" for number in count(2)) if n not in names)
        before = self.percents()
        added = AlleleDraft(Allele(name=name))
        self.alleles.append(added)
        self._share_out({added: 100 / len(self.alleles)}, before)
        return added

    def remove_allele(self, draft: AlleleDraft) -> None:
        self.alleles.remove(draft)
        self._share_out({}, self.percents())
        self.own_effects = {
            pair: own for pair, own in self.own_effects.items() if draft not in pair
        }

    def gene(self, around: Surroundings) -> Gene:
        """Returns the gene as edited.

        Its effects follow a renamed terrain or poison, and forget a removed one.
        """
        written = self._written(around)
        intact = all(
            names.get(name.casefold(), "").casefold() == name.casefold()
            for effect, names in around.by_effect().items()
            for each in (*self.original.alleles, *self.original.genotypes)
            for name in getattr(each, effect) or ()
        )
        # A file may spell it otherwise, which is no reason for an edit.
        untouched = intact and written == GeneDraft("", self.original)._written(around)
        return self.original if untouched else written

    def _written(self, around: Surroundings) -> Gene:
        alleles = [_by_name(each.allele, around) for each in self.alleles]
        names = {frozenset(pair): name_of(pair) for pair in self.pairs}
        genotypes = [
            replace(_by_name(own, around), pair=names[pair])
            for pair, own in self.own_effects.items()
        ]
        return replace(self.base, alleles=alleles, genotypes=genotypes)

    def check(
        self, around: Surroundings, species: Collection[str], others: Collection[str]
    ) -> None:
        """Raises InputError if the gene is not valid, or has one of the ``others``' names."""
        if not self.name:
            raise InputError(message("genes.unnamed"))
        if self.name.casefold() in map(str.casefold, others):
            raise InputError(message("error.same_gene", name=self.name))
        gene = self.gene(around)
        try:
            if not all(gene.names):
                raise InputError(message("genes.unnamed_allele"))
            if not any(map(gene.is_carried_by, species)):
                raise InputError(message("genes.no_species"))
            schema.read(schema.write(gene), Gene)
            terrains, poisons = around.terrains.values(), around.poisons.values()
            check_genes({self.name: gene}, terrains, species, poisons)
        except InputError as error:
            raise InputError(error.cause, render(gene.title(self.name, False))) from None


def _coat() -> Gene:
    dark = tr("genes.coat.letter")
    pale = tr("genes.coat.letter").lower()
    return Gene(
        alleles=[
            Allele(name=dark, colour="#3a3430", camouflage={"forest": 80.0}),
            Allele(name=pale, colour="#efe6cf", camouflage={"desert": 80.0}),
        ],
        species=["herbivore"],
    )


def _lethal() -> Gene:
    return Gene(alleles=[Allele(name="L", share=70.0), Allele(name="l", share=30.0, survival=0.0)])


def _codominant() -> Gene:
    red = Allele(name="R", colour="#b5402a")
    white = Allele(name=tr("genes.white"), colour="#f7f3ea")
    roan = Genotype(pair=f"{red.name}/{white.name}", colour="#e0a08e")
    return Gene(alleles=[red, white], species=["herbivore"], genotypes=[roan])


def _neutral() -> Gene:
    return Gene(alleles=[Allele(name="A"), Allele(name="a")])


def _resistance(poison: str) -> Gene:
    susceptible = Allele(name="S", share=98.0)
    resistant = Allele(name="R", share=2.0, survival=90.0, resists={poison: 95.0})
    return Gene(alleles=[resistant, susceptible], mutation=0.1)


RESISTANCE = "resistance"  # the ready-made gene that only a world with a poison is offered
_PRESETS = {"coat": _coat, "lethal": _lethal, "codominant": _codominant, "neutral": _neutral}
PRESETS = tuple(_PRESETS)


def ready_made(preset: str, taken: Collection[str], poisons: Collection[str]) -> GeneDraft:
    """Returns a new gene from one of the PRESETS, or for RESISTANCE to the first of these poisons,
    under a name that is not taken."""
    usual = tr(f"genes.{preset}.name")
    folded = set(map(str.casefold, taken))
    names = (f"{usual} {number}" if number > 1 else usual for number in count(1))
    name = next(name for name in names if name.casefold() not in folded)
    gene = _resistance(next(iter(poisons))) if preset == RESISTANCE else _PRESETS[preset]()
    return GeneDraft(name, gene, is_new=True)
