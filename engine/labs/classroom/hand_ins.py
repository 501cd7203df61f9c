"""Finding the files that a class handed in, in folders and in zips. Nothing is ever written."""

import os
import re
import struct
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, NamedTuple

from engine.core.errors import InputError
from engine.core.files.disk import MEGABYTE, explaining_os_errors
from engine.core.texts.message import Message, message
from engine.storage.saves import SUFFIX, notebook_in

MAX_FILES = 5000
MAX_ZIPPED_MEGABYTES, MAX_UNPACKED_MEGABYTES = 256, 8192  # one file in a zip, and all of them
MAX_NOTEBOOK_MEGABYTES = 64
_MAX_NESTING = 2  # a hand-in box's zip may hold a pupil's own
_IN_MEMORY = 16 * MEGABYTE  # beyond that, a file from a zip is unpacked to a temporary one
_LITTER = ("__macosx", "thumbs.db", "desktop.ini")
_UTF8_FLAG = 0x800
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_DAMAGE = (
    zipfile.BadZipFile, zlib.error, EOFError, IndexError, ValueError, OverflowError,
    NotImplementedError, RuntimeError, struct.error, OSError,
)  # fmt: skip


class Source(NamedTuple):
    """Where a file is."""

    name: str  # its path from the class's folder, for people
    path: Path
    inside: tuple[int, ...] = ()  # its rank in that zip, or in a zip within it
    changed: float = 0.0  # when, in seconds


class HandIn(NamedTuple):
    source: Source
    notebook: bytes | Message  # or why it has none


class _TooMuchError(InputError):
    """Ends the whole search, where another error costs one file."""


def one_line(text: str) -> str:
    """Returns a name with its accents composed, and nothing that breaks or reverses a line."""
    return " ".join(_CONTROL.sub(" ", unicodedata.normalize("NFC", text)).split())


def _decoded(raw: bytes) -> str:
    """Many zips do not say how their names are encoded. Windows has two ways of its own."""
    with suppress(UnicodeDecodeError):
        return raw.decode()
    readings = (raw.decode(page, "replace") for page in ("cp850", "cp1252"))
    return max(readings, key=lambda name: sum(map(str.islower, name)))


def _name_in_zip(entry: zipfile.ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & _UTF8_FLAG:
        with suppress(UnicodeEncodeError):  # an extra field gave the true name
            name = _decoded(entry.orig_filename.encode("cp437"))
    return one_line(name.replace("\\", "/"))


def _is_litter(name: str) -> bool:
    parts = set(name.lower().split("/")) - {".", ".."}
    return any(part.startswith(".") or part in _LITTER for part in parts)


def _time_of(entry: zipfile.ZipInfo) -> float:
    with suppress(ValueError, OverflowError, OSError):
        return datetime(*entry.date_time).timestamp()
    return 0.0


@contextmanager
def _explaining_damage() -> Iterator[None]:
    try:
        yield
    except _DAMAGE:
        raise InputError(message("class.damaged_zip")) from None


@contextmanager
def _unpacked(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Iterator[IO[bytes]]:
    """Gives a copy of a zip's member. In place, each step backwards would unpack it again."""
    if entry.file_size > MAX_ZIPPED_MEGABYTES * MEGABYTE:
        raise InputError(message("error.too_large", limit=MAX_ZIPPED_MEGABYTES))
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or entry.flag_bits & 1:
        raise InputError(message("class.unusual_zip"))  # only those two unpack in bounded memory
    with SpooledTemporaryFile(_IN_MEMORY) as copy:
        with _explaining_damage(), archive.open(entry) as member:
            while piece := member.read(MEGABYTE):  # it stops at the stated size
                copy.write(piece)
        yield copy


@contextmanager
def _on_disk(path: Path) -> Iterator[IO[bytes]]:
    with explaining_os_errors("error.cannot_read", path):
        if path.exists() and not path.is_file():  # a pipe would never answer
            raise InputError(message("class.not_work"), "", str(path))
        file = path.open("rb")
    with file:
        yield file


def _notebook_of(file: IO[bytes]) -> bytes:
    if (notebook := notebook_in(file, MAX_NOTEBOOK_MEGABYTES)) is None:
        raise InputError(message("class.plain_save"))
    return notebook


class _Search:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._files = self._unpacked_bytes = 0

    def in_folder(self) -> Iterator[HandIn]:
        refused: list[OSError] = []
        for folder, folders, files in os.walk(self._root, onerror=refused.append):
            folders[:] = sorted(name for name in folders if not _is_litter(name))
            self._count()
            for name in sorted(name for name in files if not _is_litter(name)):
                source = self._source_at(Path(folder, name))
                yield from self._tried(source, self._in_file(source))
        for error in refused:
            cause = message("error.cannot_read", reason=error.strerror or str(error))
            yield HandIn(self._source_at(Path(error.filename)), cause)

    def in_chosen_file(self) -> Iterator[HandIn]:
        with _on_disk(self._root) as file:
            source = Source("", self._root)
            try:
                yield from self._in_archive(source, file)
            except InputError as error:
                raise InputError(error.cause, "", str(self._root)) from None

    def _source_at(self, path: Path) -> Source:
        name = one_line(_decoded(os.fsencode(path.relative_to(self._root).as_posix())))
        with suppress(OSError):
            return Source(name, path, (), path.stat().st_mtime)
        return Source(name, path)

    def _count(self) -> None:
        self._files += 1
        if self._files > MAX_FILES or self._unpacked_bytes > MAX_UNPACKED_MEGABYTES * MEGABYTE:
            cause = message("class.too_many", files=MAX_FILES, limit=MAX_UNPACKED_MEGABYTES)
            raise _TooMuchError(cause, "", str(self._root))

    def _tried(self, source: Source, found: Iterator[HandIn]) -> Iterator[HandIn]:
        """Goes through what a file gives, or else says why it gives nothing."""
        self._count()
        name = source.name.lower()
        may_open = name.endswith(".zip") and len(source.inside) < _MAX_NESTING
        try:
            if name.endswith(SUFFIX) or may_open:
                yield from found
            else:
                is_pdf = name.endswith(".pdf")
                yield HandIn(source, message("class.pdf" if is_pdf else "class.not_work"))
        except _TooMuchError:
            raise
        except InputError as error:
            yield HandIn(source, error.cause)

    def _in_file(self, source: Source) -> Iterator[HandIn]:
        with _on_disk(source.path) as file:
            yield from self._in_archive(source, file)

    def _in_member(
        self, source: Source, archive: zipfile.ZipFile, entry: zipfile.ZipInfo
    ) -> Iterator[HandIn]:
        with _unpacked(archive, entry) as file:
            self._unpacked_bytes += entry.file_size
            yield from self._in_archive(source, file)

    def _in_archive(self, source: Source, file: IO[bytes]) -> Iterator[HandIn]:
        named = source if source.name else source._replace(name=_name_on_disk(source.path))
        if named.name.lower().endswith(SUFFIX):
            yield HandIn(named, _notebook_of(file))
            return
        with _explaining_damage():
            archive = zipfile.ZipFile(file)
        with archive:
            if {"manifest.json", "state.msgpack"} <= set(archive.namelist()):
                yield HandIn(named, _notebook_of(file))  # a browser took the save for a zip
                return
            for rank, entry in enumerate(archive.infolist()):
                if (name := _name_in_zip(entry)).endswith("/") or _is_litter(name):
                    continue
                name = f"{source.name}/{name}" if source.name else name
                inner = Source(name, source.path, (*source.inside, rank), _time_of(entry))
                yield from self._tried(inner, self._in_member(inner, archive, entry))


def _name_on_disk(path: Path) -> str:
    return one_line(_decoded(os.fsencode(path.name)))


def hand_ins(place: Path) -> Iterator[HandIn]:
    """Yields each file of a folder or a zip, one at a time. What systems leave about is skipped."""
    search = _Search(place)
    return search.in_folder() if place.is_dir() else search.in_chosen_file()


def notebook_at(source: Source) -> bytes:
    """Reads a file's notebook again."""
    with ExitStack() as stack:
        file = stack.enter_context(_on_disk(source.path))
        for rank in source.inside:
            with _explaining_damage():
                archive = stack.enter_context(zipfile.ZipFile(file))
                file = stack.enter_context(_unpacked(archive, archive.infolist()[rank]))
        return _notebook_of(file)
