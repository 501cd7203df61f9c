"""Reading people's files, and writing them without risk."""

import errno
import hashlib
import logging
import os
import re
import shutil
import unicodedata
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from bs4 import UnicodeDammit
from tenacity import retry, retry_if_exception_type, stop_after_attempt, wait_exponential

from engine.core.errors import InputError
from engine.core.texts.message import message

MEGABYTE = 1 << 20
_UNMARKED = ["utf-8", "cp1252"]  # in this order: almost any bytes are valid Windows-1252
_MARKED = ["utf-16le", "utf-16be", "utf-32le", "utf-32be"]
_DEVICE = re.compile(
    r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\..*)?", re.IGNORECASE
)
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # it warns of every empty file


@contextmanager
def explaining_os_errors(key: str, path: Path) -> Iterator[None]:
    """Turns an OSError into an InputError, with the text ``key`` and that path."""
    try:
        yield
    except OSError as error:
        raise InputError(message(key, reason=error.strerror or str(error)), "", str(path)) from None


def read_bytes(path: Path, megabytes: int) -> bytes:
    """Returns a file's content. Raises InputError if it is unreadable or over that size."""
    with explaining_os_errors("error.cannot_read", path), path.open("rb") as file:
        raw = file.read(megabytes * MEGABYTE + 1)
    if len(raw) > megabytes * MEGABYTE:
        raise InputError(message("error.too_large", limit=megabytes), "", str(path))
    return raw


def read_text(path: Path, megabytes: int) -> str:
    """The text of a UTF-8, UTF-16 or Windows-1252 file, with plain line ends, and accents
    composed so that names which look the same are the same."""
    found = UnicodeDammit(read_bytes(path, megabytes), user_encodings=_UNMARKED)
    text = found.unicode_markup or ""
    if found.original_encoding not in _UNMARKED + _MARKED or (
        text and found.contains_replacement_characters
    ):
        raise InputError(message("error.not_text"), "", str(path))
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")


def files_in(folder: Path, suffix: str) -> list[Path]:
    """Lists a folder's files that have this suffix, in order."""
    return sorted(
        folder / entry.name
        for entry in _visible_entries(folder)
        if entry.name.lower().endswith(suffix) and entry.is_file()
    )


def folders_in(folder: Path) -> list[Path]:
    """Lists the folders in a folder, in order."""
    return sorted(folder / entry.name for entry in _visible_entries(folder) if entry.is_dir())


def _visible_entries(folder: Path) -> list[os.DirEntry[str]]:
    """Leaves out hidden ones, such as the ``._name`` that macOS leaves beside each file.

    Unlike a path, an entry knows its kind without asking the disk again.
    """
    with suppress(FileNotFoundError, NotADirectoryError, PermissionError):
        return [entry for entry in os.scandir(folder) if not entry.name.startswith(".")]
    return []


def fingerprint(path: Path) -> bytes | None:
    """Returns a hash of a file's content, or None if it cannot be read."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").digest()
    return None


def is_reserved(name: str) -> bool:
    """Tells whether Windows takes this name for a device, whatever its suffix.

    Files travel, so no system gets such a name.
    """
    return bool(_DEVICE.fullmatch(name))


def unreserved(name: str) -> str:
    """Returns a name that the workbench made up, changed if Windows reserves it."""
    return f"_{name}" if is_reserved(name) else name


@retry(
    retry=retry_if_exception_type(PermissionError),
    wait=wait_exponential(0.02, max=0.5),
    stop=stop_after_attempt(9),
    reraise=True,
)
def move(source: Path, target: Path) -> Path:
    """Renames a file, over any other of that name.

    Insists for two seconds: on Windows, an antivirus holds each file that was just written.
    """
    return source.replace(target)


@contextmanager
def replacing(path: Path, rehearsal: bool = False) -> Iterator[BinaryIO]:
    """A file that takes the place of ``path`` only once it is whole and on disk.

    A rehearsal only finds out whether that would be possible.
    """
    with explaining_os_errors("error.cannot_write", path):
        if path.exists() and not path.is_file():  # a pipe or a device is written, never replaced
            with BytesIO() if rehearsal else path.open("wb") as stream:
                yield stream
            return
        target = Path(os.path.realpath(path))
        with suppress(FileNotFoundError):  # on Windows, exists() hides that a name is impossible
            target.stat()
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        draft = target.with_name(f".neonoe-{uuid.uuid4().hex[:8]}.part")
        try:
            with draft.open("xb") as file:
                with suppress(OSError):  # a private file stays private
                    shutil.copymode(target, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            if not rehearsal:
                move(draft, target)
        finally:
            with suppress(OSError):  # gone, or held by an antivirus
                draft.unlink()
