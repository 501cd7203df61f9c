"""The edits that take a world to its new genes, so that each creature keeps the right copies."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.neonoe.rules.endowment import Heir, heirs, with_new_names
from engine.neonoe.scenario.genes import Gene
from engine.neonoe.scenario.genome import Genome
from engine.neonoe.scenario.settings import CreatureGroup, Scenario, fitted, with_groups
from workbench.models.neonoe.genes.drafts import GeneDraft


def _renamed(gene: Gene, names: dict[str, str]) -> Gene:
    alleles = [replace(each, name=names.get(each.name, each.name)) for each in gene.alleles]
    renamed = replace(gene, alleles=alleles)
    pairs = (replace(g, pair=renamed.name_of(gene.pair_named(g.pair))) for g in gene.genotypes)
    return replace(renamed, genotypes=list(pairs))


def steps_to(old: Scenario, new: Scenario, drafts: Sequence[GeneDraft]) -> list[Scenario]:
    """The world knows a renamed gene or allele by its place. If places change too, or a new gene
    takes that of a removed one, the renaming and the removing are done first, by themselves."""
    if new.genes == old.genes:
        return [new]
    meant = {
        draft.was: Heir(draft.name, {a.was: a.allele.name for a in draft.alleles if a.was})
        for draft in drafts
        if draft.was and draft.was in old.genes
    }

    def with_events_fitted(settings: Scenario) -> Scenario:
        def fit(group: CreatureGroup) -> CreatureGroup:
            kept = {name: pair for name, pair in group.genotype.items() if name in meant}
            return fitted(replace(group, genotype=with_new_names(kept, meant)), settings)

        return with_groups(settings, fit)

    if heirs(Genome(old), Genome(new), renaming=True) == meant:
        return [with_events_fitted(new)]
    genes = {heir.name: _renamed(old.genes[was], heir.alleles) for was, heir in meant.items()}
    if any(len(set(gene.names)) < len(gene.names) for gene in genes.values()):
        return [with_events_fitted(new)]  # an allele took the name of a removed one
    kept = replace(old, genes={was: old.genes[was] for was in meant})
    removed = with_groups(kept, lambda group: fitted(group, kept))
    renamed = with_events_fitted(replace(old, genes=genes))
    return [removed, renamed, with_events_fitted(new)]
