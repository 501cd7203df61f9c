"""Fields while they are edited, and the settings that take a world to them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from msgspec.structs import replace

from engine.core.settings.paths import as_path_part, parts_of_path
from engine.neonoe.scenario.fields import Field
from engine.neonoe.scenario.genes import Allele, Gene, Genotype
from engine.neonoe.scenario.settings import Scenario, WorldEvent

_Effects = TypeVar("_Effects", Allele, Genotype)
# The new name of each field that stays, by the one that it had, in lower case.
NewNames = Mapping[str, str]


@dataclass(eq=False)
class FieldDraft:
    name: str
    field: Field
    key: str  # which stays: the name that it had, in lower case, or for a new one no name at all


def key_of(name: str) -> str:
    return name.strip().casefold()


def _field_set_by(path: str) -> tuple[int, str]:
    """Returns the rank of the part of a setting's path that names a field, and that name."""
    parts = [key_of(part.name) for part in parts_of_path(path)]
    if parts[0] == "fields" and parts[1:]:
        return 1, parts[1]
    return (len(parts) - 1, parts[-1]) if parts[-2:-1] == ["resists"] else (0, "")


def sets_field(event: WorldEvent, key: str) -> bool:
    return any(_field_set_by(path)[1] == key for path in event.set)


def events_using(settings: Scenario, key: str) -> list[WorldEvent]:
    return [
        event
        for event in settings.events
        if sets_field(event, key) or (event.pour and key_of(event.pour.field) == key)
    ]


def genes_resisting(genes: Mapping[str, Gene], name: str) -> list[str]:
    def resists(effects: Iterable[Allele | Genotype]) -> bool:
        return any(key_of(name) in map(key_of, each.resists or ()) for each in effects)

    return [own for own, gene in genes.items() if resists([*gene.alleles, *gene.genotypes])]


def _renamed_path(path: str, names: NewNames) -> str:
    rank, key = _field_set_by(path)
    if key not in names or key_of(names[key]) == key:
        return path
    parts = [as_path_part(each.name) if each.quoted else each.name for each in parts_of_path(path)]
    parts[rank] = as_path_part(names[key])
    return ".".join(parts)


def renamed_events(events: Sequence[WorldEvent], names: NewNames) -> list[WorldEvent]:
    def renamed(event: WorldEvent) -> WorldEvent:
        pour = event.pour and replace(
            event.pour, field=names.get(key_of(event.pour.field), event.pour.field)
        )
        values = {_renamed_path(path, names): value for path, value in event.set.items()}
        return replace(event, pour=pour, set=values)

    return list(map(renamed, events))


def _renamed_effects(effects: _Effects, names: NewNames) -> _Effects:
    if not effects.resists:
        return effects
    by_key = ((key_of(name), percent) for name, percent in effects.resists.items())
    return replace(effects, resists={names[key]: n for key, n in by_key if key in names})


def _with_names(settings: Scenario, names: NewNames) -> Scenario:
    """Returns the settings with only these fields, called so wherever they are named."""
    genes = {
        name: replace(
            gene,
            alleles=[_renamed_effects(each, names) for each in gene.alleles],
            genotypes=[_renamed_effects(each, names) for each in gene.genotypes],
        )
        for name, gene in settings.genes.items()
    }
    fields = {names[key_of(n)]: each for n, each in settings.fields.items() if key_of(n) in names}
    return replace(
        settings, fields=fields, genes=genes, events=renamed_events(settings.events, names)
    )


def settings_before_new_fields(old: Scenario, names: NewNames) -> list[Scenario]:
    """Returns the settings to apply in turn, so as to remove fields, then to rename others.

    The world knows a renamed field by its place, so each must be done by itself for the right
    amounts to stay on the map.
    """
    kept = {key_of(name): name for name in old.fields if key_of(name) in names}
    steps = [_with_names(old, kept)] if len(kept) < len(old.fields) else []
    if all(names[key] == name for key, name in kept.items()):
        return steps
    if any(key_of(names[key]) in kept.keys() - {key} for key in kept):  # one takes another's name
        steps.append(_with_names(old, {key: f"({rank})" for rank, key in enumerate(kept)}))
    return [*steps, _with_names(old, names)]
