"""The edits that take a world to its new genes, so that each creature keeps the right copies."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.core.errors import InputError
from engine.core.settings.paths import parts_of_path
from engine.core.texts.message import message
from engine.neonoe.rules.genes.assigning import GeneMatch, match_genes, with_new_names
from engine.neonoe.scenario.genes import Gene
from engine.neonoe.scenario.genome import Genome
from engine.neonoe.scenario.settings import CreatureGroup, Scenario, fitted, with_groups
from workbench.models.neonoe.genes.drafts import GeneDraft


def _renamed(gene: Gene, names: dict[str, str]) -> Gene:
    alleles = [replace(each, name=names.get(each.name, each.name)) for each in gene.alleles]
    renamed = replace(gene, alleles=alleles)
    pairs = (replace(g, pair=renamed.name_of(gene.pair_named(g.pair))) for g in gene.genotypes)
    return replace(renamed, genotypes=list(pairs))


def _listed(gene: Gene, key: str) -> list[object]:
    if key == "genotypes":
        return [{name.strip() for name in each.pair.split("/")} for each in gene.genotypes]
    return [*gene.names] if key == "alleles" else []


def _check_events(old: Scenario, new: Scenario) -> None:
    """Raises InputError if an event would lose what it sets.

    It finds a gene by its name, and an allele or a genotype by its place.
    """
    names = {name.casefold(): name for name in old.genes}
    gone = {name.casefold() for name in old.terrains.keys() - new.terrains.keys()}
    for event, path in ((each, key) for each in old.events for key in each.set):
        steps = [step.name.casefold() for step in parts_of_path(path)]
        if steps[0] == "genes" and steps[2:] and (name := names.get(steps[1])):
            was = _listed(old.genes[name], steps[2])
            now = new.genes.get(name)
            lost_terrain = steps[-2] == "camouflage" and steps[-1] in gone
            if not now or _listed(now, steps[2])[: len(was)] != was or lost_terrain:
                raise InputError(message("genes.event_uses", event=event.name, name=name))


def settings_on_the_way(
    old: Scenario, new: Scenario, drafts: Sequence[GeneDraft]
) -> list[Scenario]:
    """Returns the settings to apply in turn, the last of which has the new genes.

    The world knows a renamed gene or allele by its place. If places change too, or a new gene takes
    that of a removed one, the renaming and the removing are done first, by themselves.
    """
    _check_events(old, new)
    if new.genes == old.genes:
        return [new]
    meant = {
        draft.old_name: GeneMatch(
            draft.name, {a.old_name: a.allele.name for a in draft.alleles if a.old_name}
        )
        for draft in drafts
        if draft.old_name and draft.old_name in old.genes
    }

    def with_events_fitted(settings: Scenario) -> Scenario:
        def fit(group: CreatureGroup) -> CreatureGroup:
            kept = {name: pair for name, pair in group.genotype.items() if name in meant}
            return fitted(replace(group, genotype=with_new_names(kept, meant)), settings)

        return with_groups(settings, fit)

    if match_genes(Genome(old), Genome(new), renaming=True) == meant:
        return [with_events_fitted(new)]
    genes = {
        matched.name: _renamed(old.genes[was], matched.alleles) for was, matched in meant.items()
    }
    if any(len(set(gene.names)) < len(gene.names) for gene in genes.values()):
        return [with_events_fitted(new)]  # an allele took the name of a removed one
    kept = replace(old, genes={was: old.genes[was] for was in meant})
    removed = with_groups(kept, lambda group: fitted(group, kept))
    renamed = with_events_fitted(replace(old, genes=genes))
    return [removed, renamed, with_events_fitted(new)]
