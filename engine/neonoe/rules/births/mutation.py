"""A child's traits may differ from its parents', and every mutation is recorded."""

import numpy as np
from msgspec.structs import astuple

from engine.core.chance import below
from engine.core.jit.kernels import Array, kernel, kernel_in_place
from engine.core.simulation.journal import Event
from engine.core.texts.message import Message, in_languages, message
from engine.neonoe.minds.teams import IA, Team
from engine.neonoe.records.pedigree import MutationRecord
from engine.neonoe.state.world import State, World
from engine.neonoe.tables.limits import FRACTION
from engine.neonoe.tables.traits import TRAIT_COUNT, TRAIT_NAMES, get_frozen, get_trait, set_trait
from engine.port.messages import VariableChange

FAMILY_MUTATIONS = 12

_KEPT_SUBJECTS = 2000  # more than a brain has weights; a Python IA can invent names without end


@kernel_in_place
def _stepped(value: int, low: int, high: int, stream: Array) -> int:
    """One up or one down, staying within the bounds or heading for them."""
    if value < low or value > high:
        return value + (1 if value < low else -1)
    moved = value + 2 * below(stream, 2) - 1
    return moved if low <= moved <= high else value


@kernel
def _mutate_traits(children: Array, traits: Array, rate: int, stream: Array) -> Array:
    """Changes at most one trait of each child. Returns each one's id, the number of that trait,
    and its value before and after."""
    changes = np.zeros((len(children), 4), np.int64)
    for number in range(len(children)):
        child = children[number]
        changes[number, 0] = child.id
        if below(stream, FRACTION) >= rate:
            continue
        trait = below(stream, TRAIT_COUNT)
        if not get_frozen(trait, child):
            before = get_trait(trait, child)
            after = _stepped(before, traits[trait].low, traits[trait].high, stream)
            set_trait(trait, child, after)
            changes[number, 1], changes[number, 2], changes[number, 3] = trait, before, after
    return changes


def mutate(
    world: World, children: Array, changes: list[VariableChange | None], tick: int
) -> list[list[MutationRecord]]:
    """Returns each child's own mutations, that of its IA's variables included."""
    book, found = world.rulebook, []
    of_traits = _mutate_traits(children, book.traits, book.world["feature_rate"][0], world.stream)
    for change, (child, trait, before, after) in zip(changes, of_traits.tolist(), strict=True):
        own = []
        if before != after:
            own.append(MutationRecord(tick, child, True, TRAIT_NAMES[trait], None, before, after))
        if change:
            own.append(MutationRecord(tick, child, False, *astuple(change)))
        found.append(own)
    return found


def _subject(record: MutationRecord, ia: IA) -> Message | str:
    """Returns what mutated, in each of its IA's languages."""
    if record.feature or not ia.plugin.texts:
        return record.subject()
    key = ia.plugin.reference, record.description, record.index
    if key not in ia.mutation_subjects:
        names = ia.plugin.translations(record.description)
        subject = in_languages({code: str(record.subject(name)) for code, name in names.items()})
        if len(ia.mutation_subjects) >= _KEPT_SUBJECTS:
            return subject
        ia.mutation_subjects[key] = subject
    return ia.mutation_subjects[key]


def record_mutations(
    state: State, child: int, parents: list[int], own: list[MutationRecord], team: Team
) -> None:
    first, second = state.mutations.get(parents[0], ()), state.mutations.get(parents[1], ())
    if second and first is not second:
        both = {2 * record.creature + record.feature: record for record in first + second}
        first = tuple([both[key] for key in sorted(both)])
    if first or own:
        state.mutations[child] = (first + tuple(own))[-FAMILY_MUTATIONS:]
    for record in own:
        what = _subject(record, team.ia)
        text = message("log.mutation", what=what, before=record.before, after=record.after)
        state.journal.add(Event(state.tick, "mutation", team.label, text, child))
