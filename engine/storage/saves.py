"""A save: a zip archive of a run in progress. Every member is data."""

import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain
from pathlib import Path
from typing import IO, Annotated

import msgspec
import numpy as np
from msgspec import Meta

from engine.core.errors import InputError, in_file
from engine.core.files.disk import MEGABYTE, explaining_os_errors, replacing
from engine.core.models import model_named
from engine.core.plugins.consent import admit, plugins_in
from engine.core.plugins.faults import Count
from engine.core.plugins.library import Library
from engine.core.run.checkpoints import SAVED_BYTES, SAVED_COUNT, Checkpoint, thinned
from engine.core.run.history import CAPACITY, Series
from engine.core.run.run import Run
from engine.core.run.timelines import Seal, SealReason, Timeline
from engine.core.simulation.protocol import Measure
from engine.core.texts.message import message
from engine.storage.migrations import FORMAT, migrated

SUFFIX = ".neonoe"
_END, _REWOUND, _CHECKPOINTS = "state.msgpack", "rewound.msgpack", "checkpoints/"
_NOTEBOOK = "notebook.msgpack"  # of a lab; a reader that knows none passes over it
MAX_MEGABYTES = 1024  # unpacked
_MAX_MEASURES = 8192
_MAX_CHECKPOINTS = 1000  # each edition that a run goes through may seal some more
_DAMAGE = (
    zipfile.BadZipFile, zlib.error, EOFError, KeyError, IndexError, ValueError, OverflowError,
    NotImplementedError, RuntimeError, msgspec.DecodeError, struct.error, TypeError,
    AttributeError, ZeroDivisionError,
)  # fmt: skip


class _Manifest(msgspec.Struct, omit_defaults=True):
    format: int
    model: str = ""
    edition: int = 1  # of the rules that played it
    rewound: Count | None = None  # the number of commands that rewound.msgpack has been through
    # The tick and the number of commands of each state in the folder "checkpoints".
    checkpoints: Annotated[list[tuple[Count, Count]], Meta(max_length=_MAX_CHECKPOINTS)] = []
    sealed: tuple[SealReason, Count] | None = None  # why, and up to which tick


class _AnyState(msgspec.Struct):
    tick: Count


class _StoredHistory(msgspec.Struct):
    names: tuple[Measure, ...]
    ticks: bytes
    values: bytes


def write_save(path: Path, run: Run, notebook: bytes | None = None) -> None:
    """Writes a run up to its horizon, with the tick at which it stands."""
    present = run.simulation.save()
    run.log_unplanned_edits()
    timeline = run.timeline(present)
    model = run.simulation.scenarios[0].model
    seal, end = timeline.seal, timeline.end
    histories = [
        _StoredHistory(names, ticks.tobytes(), values.tobytes())
        for names, ticks, values in timeline.series
    ]
    # The end has a member of its own.
    replayable = thinned(
        (c for c in timeline.checkpoints if c.tick < end.tick), SAVED_COUNT, SAVED_BYTES
    )
    checkpoints = [c for c in (*(seal.states if seal else ()), *replayable) if c.tick < end.tick]
    manifest = _Manifest(
        FORMAT,
        model,
        model_named(model).edition,
        len(run.log) if run.has_future else None,
        [(each.tick, each.logged) for each in checkpoints],
        (seal.reason, seal.tick) if seal else None,
    )
    members = {
        "manifest.json": msgspec.json.encode(manifest),
        _END: end.state if run.has_future else present,
        "log.msgpack": msgspec.msgpack.encode(timeline.log),
        "history.msgpack": msgspec.msgpack.encode(histories),
    }
    if run.has_future:
        members[_REWOUND] = present
    members |= {_checkpoint_name(each.tick): each.packed for each in checkpoints}
    if notebook:
        members[_NOTEBOOK] = notebook
    if sum(map(len, members.values())) > MAX_MEGABYTES * MEGABYTE:  # it could not be opened again
        raise InputError(message("error.too_large", limit=MAX_MEGABYTES), "", str(path))
    with (
        replacing(path) as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        for name, content in members.items():
            is_packed = name.startswith(_CHECKPOINTS)
            archive.writestr(name, content, zipfile.ZIP_STORED if is_packed else None)


def _checkpoint_name(tick: int) -> str:
    return f"{_CHECKPOINTS}{tick}.zlib"


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    with in_file(path):
        with explaining_os_errors("error.cannot_read", path):
            file = path.open("rb")
        with file, _as_archive(file) as archive:
            yield archive


@contextmanager
def _as_archive(file: IO[bytes]) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(file) as archive:
            if sum(each.file_size for each in archive.infolist()) > MAX_MEGABYTES * MEGABYTE:
                raise InputError(message("error.too_large", limit=MAX_MEGABYTES))
            yield archive
    except (*_DAMAGE, OSError):
        raise InputError(message("error.damaged_save")) from None


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    if archive.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("only these two unpack in bounded memory")
    with archive.open(name) as content:  # a bounded read: the stated size may be a lie
        return content.read(archive.getinfo(name).file_size)


def read_save(path: Path, library: Library) -> Run:
    with _opened(path) as archive:
        return _unpack(archive, library)


def read_notebook(path: Path) -> bytes | None:
    """Returns what a save holds of a lab, or None if it is no part of one."""
    with _opened(path) as archive:
        return _member(archive, _NOTEBOOK) if _NOTEBOOK in archive.namelist() else None


def notebook_in(file: IO[bytes], megabytes: int) -> bytes | None:
    """As ``read_notebook``, from an open file. Raises InputError if it is over that size."""
    with _as_archive(file) as archive:
        if _NOTEBOOK not in archive.namelist():
            archive.getinfo("manifest.json")  # or it is no save at all
            return None
        if archive.getinfo(_NOTEBOOK).file_size > megabytes * MEGABYTE:
            raise InputError(message("error.too_large", limit=megabytes))
        return _member(archive, _NOTEBOOK)


def _unpack(archive: zipfile.ZipFile, library: Library) -> Run:
    manifest = msgspec.json.decode(_member(archive, "manifest.json"), type=_Manifest)
    if manifest.format > FORMAT:
        raise InputError(message("error.newer_format", found=manifest.format, known=FORMAT))
    model = model_named(manifest.model)
    names = [_END] if manifest.rewound is None else [_END, _REWOUND]
    states = {name: _member(archive, name) for name in names}
    packed_log = _member(archive, "log.msgpack")
    states, packed_log = migrated(manifest.format, manifest.model, states, packed_log)
    log = msgspec.msgpack.decode(packed_log, type=tuple[tuple[int, model.commands], ...])  # type: ignore[name-defined]
    stored = msgspec.msgpack.decode(_member(archive, "history.msgpack"), type=list[_StoredHistory])
    series = list(map(_series, stored))
    checkpoints = [
        Checkpoint(tick, logged, _member(archive, _checkpoint_name(tick)))
        for tick, logged in manifest.checkpoints
    ]
    admit(chain(plugins_in(log), *map(model.code_in, states.values())))
    simulation = model.restore(states[_END], library)
    with ExitStack() as on_failure:
        on_failure.callback(simulation.close)
        if [each.ticks[-1] for each in series] != [simulation.tick] * len(simulation.scenarios):
            raise ValueError("one history per world, up to the present")
        is_kept = bool(manifest.sealed) or manifest.edition != model.edition or _REWOUND in states
        end = Checkpoint.of(simulation.tick, len(log), states[_END], is_kept)
        timeline = Timeline(log, series, end, (), None)
        shown = None
        if manifest.rewound is not None:
            tick = msgspec.msgpack.decode(states[_REWOUND], type=_AnyState).tick
            shown = Checkpoint.of(tick, manifest.rewound, states[_REWOUND])
        timeline = _with_past(timeline, checkpoints, shown, manifest, model.edition)
        run = Run.at_end_of(timeline, simulation)
        if shown and (shown.tick or not run.seal):  # a start is made anew, so it is no sealed state
            run.rewind_to(shown)
        on_failure.pop_all()
    return run


def _with_past(
    timeline: Timeline,
    checkpoints: list[Checkpoint],
    shown: Checkpoint | None,
    manifest: _Manifest,
    edition: int,
) -> Timeline:
    """With its checkpoints, and sealed as far as today's rules cannot replay it."""
    end = timeline.end
    ticks = [0, *(each.tick for each in checkpoints), end.tick]
    if (checkpoints and ticks != sorted(set(ticks))) or (shown and shown.tick >= end.tick):
        raise ValueError("not earlier states of this run")
    sealed = manifest.sealed if manifest.edition == edition else ("edition", end.tick)
    if not (sealed and end.tick):
        return timeline._replace(checkpoints=tuple(checkpoints))
    reason, until = sealed
    if until not in ticks[1:]:
        raise ValueError("no state from which to play on")
    by_tick = {each.tick: each for each in (*checkpoints, shown, end) if each}
    # Of another edition, all that the save holds stays: it cannot be made again.
    seal = Seal(reason, tuple(by_tick[tick] for tick in sorted(by_tick) if 0 < tick <= until))
    return timeline._replace(checkpoints=tuple(c for c in checkpoints if c.tick > until), seal=seal)


def _series(stored: _StoredHistory) -> Series:
    ticks = np.frombuffer(stored.ticks, np.int64)
    names = stored.names
    if not (1 <= len(ticks) <= CAPACITY and ticks.min() >= 0 and (np.diff(ticks) > 0).all()):
        raise ValueError("not a history's ticks")
    if not len(set(names)) == len(names) <= _MAX_MEASURES:
        raise ValueError("not a history's names")
    values = np.frombuffer(stored.values).reshape(len(ticks), 3, len(stored.names))
    return Series(stored.names, ticks, values)
