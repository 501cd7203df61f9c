"""Editing a run so that the edit can be undone, if possible with no trace left in its log."""

import hashlib
from typing import NamedTuple

from engine.core.run.run import Run
from engine.core.run.timelines import Entry, Timeline
from engine.core.simulation.protocol import Command


class _BeforeEdit(NamedTuple):
    """The moment just before an edit, which undoing it may bring back."""

    tick: int
    logged: int  # the length of the log
    last_entry: Entry | None  # tells whether the log up to there is still the same
    # A hash of the state; or else the edit's own entry, if its inverse is known to leave no trace.
    witness: bytes | Entry
    cut_off: Timeline | None  # the course that the edit replaced, if it came after a rewind


class Undo(NamedTuple):
    """What it takes to undo one edit."""

    command: Command
    before: _BeforeEdit | None = None
    made: Command | None = None  # the edit as it was logged, if it was a single one


def edit_undoably(run: Run, command: Command, continued: Undo | None = None) -> Undo:
    """Applies a command, and returns what undoes it.

    With ``continued``, the edit goes on from that one, and they are undone together.
    """
    run.log_unplanned_edits()
    simulation = run.simulation
    if continued or not simulation.tick:
        inverse = run.edit(command)
        return continued._replace(made=None) if continued else Undo(inverse)
    logged = len(run.log)
    last_entry = _last_of(run.log)
    state_hash = None if simulation.undoes_exactly(command) else _hash_of_state(run)
    cut_off = run.timeline() if run.has_future else None
    inverse = run.edit(command)
    witness = state_hash or run.log[-1]
    before = _BeforeEdit(simulation.tick, logged, last_entry, witness, cut_off)
    return Undo(inverse, before, run.log[-1][1])


def undo_edit(run: Run, undo: Undo) -> Undo:
    """Undoes an edit, and returns what redoes it.

    If the world is again as it was, the log forgets both the edit and its inverse. A redo is then
    the edit itself: the inverse of its inverse would only put cells or rows back, which has another
    label, and which no event can repeat.
    """
    redo = edit_undoably(run, undo.command)
    if undo.before and _is_back_at(run, undo.before):
        run.erase_edits(undo.before.logged, undo.before.cut_off)
        return Undo(undo.made or redo.command)
    return redo


def _is_back_at(run: Run, before: _BeforeEdit) -> bool:
    earlier, since = run.log[: before.logged], run.log[before.logged :]
    if before.tick != run.simulation.tick or _last_of(earlier) is not before.last_entry:
        return False
    if run.seal and run.seal.states[-1].logged > before.logged:  # that state has the edit
        return False
    if isinstance(before.witness, bytes):
        return before.witness == _hash_of_state(run)
    return len(since) == 2 and since[0] is before.witness


def _last_of(entries: list[Entry]) -> Entry | None:
    return entries[-1] if entries else None


def _hash_of_state(run: Run) -> bytes:
    return hashlib.sha256(run.simulation.save(True)).digest()
