"""A child's traits may differ from its parents', and every mutation is recorded."""

import numpy as np
from msgspec.structs import astuple

from engine.core.chance import about_normal, below
from engine.core.jit.kernels import Array, Record, kernel, kernel_in_place
from engine.core.simulation.journal import Event
from engine.core.texts.message import Message, in_languages, message
from engine.neonoe.minds.teams import IA, Team
from engine.neonoe.records.brain_parts import link_label
from engine.neonoe.records.pedigree import MutationRecord
from engine.neonoe.state.world import State, World
from engine.neonoe.tables.limits import FRACTION
from engine.neonoe.tables.traits import (
    REACH_COUNT,
    TRAIT_COUNT,
    TRAITS,
    get_frozen,
    get_trait,
    set_trait,
)
from engine.port.kinds import traits_of
from engine.port.messages import VariableChange

FAMILY_MUTATIONS = 12

_KEPT_SUBJECTS = 2000  # a Python IA can invent names without end


@kernel_in_place
def _stepped(value: int, low: int, high: int, stream: Array) -> int:
    """One up or one down, staying within the bounds or heading for them."""
    if value < low or value > high:
        return value + (1 if value < low else -1)
    moved = value + 2 * below(stream, 2) - 1
    return moved if low <= moved <= high else value


@kernel_in_place
def _note(changes: Array, at: int, child: int, trait: int, before: int, after: int) -> bool:
    """Writes a row of changes, and tells whether it is one."""
    changes[at, 0], changes[at, 1], changes[at, 2], changes[at, 3] = child, trait, before, after
    return after != before


@kernel
def _mutate_reaches(
    children: Array, reaches: Array, evolution: Array, rate: int, stream: Array
) -> Array:
    """Changes at most one reach of each child, among those that are not declared. Each row of the
    result has a child's number, the trait's, and its value before and after."""
    changes, count = np.empty((len(children), 4), np.int64), 0
    for number in range(len(children)):
        child = children[number]
        if below(stream, FRACTION) >= rate:
            continue
        trait = below(stream, REACH_COUNT)
        is_declared = len(evolution) > 0 and evolution[child.species, trait].is_declared != 0
        if not (is_declared or get_frozen(trait, child)):
            before = get_trait(trait, child)
            after = _stepped(before, reaches[trait].low, reaches[trait].high, stream)
            set_trait(trait, child, after)
            count += _note(changes, count, number, trait, before, after)
    return changes[:count]


@kernel_in_place
def _drifted(value: int, rule: Record, stream: Array) -> int:
    """Moved by at least 1, staying within the bounds or heading for them."""
    change = about_normal(stream) * rule.step
    size = max(1, int(abs(change) + 0.5))
    moved = value + size if change > 0 else value - size
    return int(min(max(moved, min(rule.low, value)), max(rule.high, value)))


@kernel
def _mutate_declared(
    children: Array, species: Array, evolution: Array, first: int, end: int, stream: Array
) -> Array:
    """Gives each of these traits its own chance to change. Returns as ``_mutate_reaches`` does."""
    changes, count = np.empty((len(children) * (end - first), 4), np.int64), 0
    for number in range(len(children)):
        child = children[number]
        for trait in range(first, end):
            rule = evolution[child.species, trait]
            if not rule.chance or below(stream, FRACTION) >= rule.chance:
                continue
            if trait >= REACH_COUNT or not get_frozen(trait, child):
                before = traits_of(child, species[child.species])[trait]
                after = _drifted(before, rule, stream)
                set_trait(trait, child, after)
                count += _note(changes, count, number, trait, before, after)
    return changes[:count]


def _records(children: Array, changes: Array, tick: int) -> list[tuple[int, MutationRecord]]:
    found, ids = [], children["id"].tolist() if len(changes) else []
    for number, code, before, after in changes.tolist():
        trait = TRAITS[code]
        values = trait.shown(before), trait.shown(after)
        found.append((number, MutationRecord(tick, ids[number], True, trait.name, None, *values)))
    return found


def _of_declared(
    world: World, children: Array, first: int, end: int, tick: int
) -> list[tuple[int, MutationRecord]]:
    book = world.rulebook
    if not len(book.evolution):
        return []
    changes = _mutate_declared(children, book.species, book.evolution, first, end, world.stream)
    return _records(children, changes, tick)


def mutate_bodies(world: World, children: Array, tick: int) -> list[tuple[int, MutationRecord]]:
    """Mutates the declared body traits. Returns each mutation, after its child's number."""
    return _of_declared(world, children, REACH_COUNT, TRAIT_COUNT, tick)


def mutate(
    world: World, children: Array, changes: list[VariableChange | None], tick: int
) -> list[list[MutationRecord]]:
    """Mutates the reaches. Returns each child's mutations, that of its IA's variables included."""
    book, found = world.rulebook, [list[MutationRecord]() for _ in changes]
    rate = book.world["feature_rate"][0]
    stepped = _mutate_reaches(children, book.traits, book.evolution, rate, world.stream)
    drifted = _of_declared(world, children, 0, REACH_COUNT, tick)
    for number, record in _records(children, stepped, tick) + drifted:
        found[number].append(record)
    for own, child, change in zip(found, children["id"].tolist(), changes, strict=True):
        if change:
            own.append(MutationRecord(tick, child, False, *astuple(change)))
    return found


def _subject(record: MutationRecord, ia: IA) -> Message | str:
    """Returns what mutated, in each of its IA's languages."""
    if record.feature or not ia.plugin.texts or link_label(record.description):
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
        both = {(each.creature, each.description): each for each in first + second}
        first = tuple([both[key] for key in sorted(both)])
    if first or own:
        state.mutations[child] = (first + tuple(own))[-FAMILY_MUTATIONS:]
    for record in own:
        what = _subject(record, team.ia)
        text = message("log.mutation", what=what, before=record.before, after=record.after)
        state.journal.add(Event(state.tick, "mutation", team.label, text, child))
