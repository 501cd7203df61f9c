"""A save: a zip archive of a run in progress. Every member is data."""

import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain
from pathlib import Path

import msgspec
import numpy as np

from engine.core.consent import admit, plugins_in
from engine.core.errors import InputError, in_file
from engine.core.faults import Count
from engine.core.files import MEGABYTE, explaining_os_errors, replacing
from engine.core.history import CAPACITY, History, Series
from engine.core.library import Library
from engine.core.message import message
from engine.core.models import model_named
from engine.core.run import Run
from engine.core.simulation import Measure
from engine.storage.migrations import FORMAT, migrated

SUFFIX = ".neonoe"
_MEMBERS = ("state.msgpack", "log.msgpack", "history.msgpack", "rewound.msgpack")
_NOTEBOOK = "notebook.msgpack"  # of a lab; a reader that knows none passes over it
MAX_MEGABYTES = 1024  # unpacked
_MAX_MEASURES = 8192
_DAMAGE = (
    zipfile.BadZipFile, zlib.error, EOFError, KeyError, IndexError, ValueError, OverflowError,
    NotImplementedError, RuntimeError, msgspec.DecodeError, struct.error, TypeError,
)  # fmt: skip


class _Manifest(msgspec.Struct, omit_defaults=True):
    format: int
    model: str = ""
    rewound: Count | None = None  # the number of commands that rewound.msgpack has been through


class _StoredHistory(msgspec.Struct):
    names: tuple[Measure, ...]
    ticks: bytes
    values: bytes


def write_save(path: Path, run: Run, notebook: bytes | None = None) -> None:
    """Everything up to the run's horizon, and where it stands."""
    present = run.simulation.save()
    run.log_unplanned_edits()
    end, worlds = run.end_state, range(len(run.histories))
    histories = [
        _StoredHistory(names, ticks.tobytes(), values.tobytes())
        for names, ticks, values in map(run.whole_series, worlds)
    ]
    manifest = _Manifest(FORMAT, run.simulation.scenarios[0].model, len(run.log) if end else None)
    members = {
        "manifest.json": msgspec.json.encode(manifest),
        "state.msgpack": end or present,
        "log.msgpack": msgspec.msgpack.encode(run.whole_log),
        "history.msgpack": msgspec.msgpack.encode(histories),
    } | ({"rewound.msgpack": present} if end else {})
    members |= {_NOTEBOOK: notebook} if notebook else {}
    if sum(map(len, members.values())) > MAX_MEGABYTES * MEGABYTE:  # it could not be opened again
        raise InputError(message("error.too_large", limit=MAX_MEGABYTES), "", str(path))
    with (
        replacing(path) as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        for name, content in members.items():
            archive.writestr(name, content)


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    with in_file(path):
        with explaining_os_errors("error.cannot_read", path):
            file = path.open("rb")
        try:
            with file, zipfile.ZipFile(file) as archive:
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
    with _opened(path) as archive:
        return _member(archive, _NOTEBOOK) if _NOTEBOOK in archive.namelist() else None


def _unpack(archive: zipfile.ZipFile, library: Library) -> Run:
    manifest = msgspec.json.decode(_member(archive, "manifest.json"), type=_Manifest)
    if manifest.format > FORMAT:
        raise InputError(message("error.newer_format", found=manifest.format, known=FORMAT))
    model = model_named(manifest.model)
    members = {name: _member(archive, name) for name in _MEMBERS if name in archive.namelist()}
    members = migrated(manifest.format, manifest.model, members)
    log = msgspec.msgpack.decode(members["log.msgpack"], type=list[tuple[int, model.commands]])  # type: ignore[name-defined]
    stored = msgspec.msgpack.decode(members["history.msgpack"], type=list[_StoredHistory])
    histories = [History(_series(history)) for history in stored]
    states = (members[name] for name in ("state.msgpack", "rewound.msgpack") if name in members)
    admit(chain(plugins_in(log), *map(model.code_in, states)))
    simulation = model.restore(members["state.msgpack"], library)
    with ExitStack() as unless_whole:
        unless_whole.callback(simulation.close)
        end, worlds = simulation.tick, len(simulation.scenarios)
        if [history.series().ticks[-1] for history in histories] != [end] * worlds:
            raise ValueError("one history per world, up to the present")
        run = Run(simulation, log, histories)
        if manifest.rewound is not None:
            run.rewind_to(members["rewound.msgpack"], manifest.rewound)
            if simulation.tick >= end or len(simulation.scenarios) != worlds:
                raise ValueError("not an earlier state of this run")
        unless_whole.pop_all()
    return run


def _series(stored: _StoredHistory) -> Series:
    ticks, names = np.frombuffer(stored.ticks, np.int64), stored.names
    if not (1 <= len(ticks) <= CAPACITY and ticks.min() >= 0 and (np.diff(ticks) > 0).all()):
        raise ValueError("not a history's ticks")
    if not len(set(names)) == len(names) <= _MAX_MEASURES:
        raise ValueError("not a history's names")
    values = np.frombuffer(stored.values).reshape(len(ticks), 3, len(stored.names))
    return Series(stored.names, ticks, values)
