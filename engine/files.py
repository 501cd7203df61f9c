"""Reading people's files, and writing them without risk."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import charset_normalizer

from engine.errors import InputError
from engine.message import message

MEGABYTE = 1 << 20


@contextmanager
def explaining_os_errors(key: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(message(key, reason=error.strerror or str(error)), "", str(path)) from None


def read_bytes(path: Path, megabytes: int) -> bytes:
    with explaining_os_errors("error.cannot_read", path), path.open("rb") as file:
        raw = file.read(megabytes * MEGABYTE + 1)
    if len(raw) > megabytes * MEGABYTE:
        raise InputError(message("error.too_large", limit=megabytes), "", str(path))
    return raw


def read_text(path: Path, megabytes: int) -> str:
    """The text of a UTF-8, UTF-16 or Windows-1252 file, with plain line ends."""
    best = charset_normalizer.from_bytes(
        read_bytes(path, megabytes), cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0
    ).best()
    if best is None:
        raise InputError(message("error.not_text"), "", str(path))
    return str(best).replace("\r\n", "\n").replace("\r", "\n")


@contextmanager
def replacing(path: Path, rehearsal: bool = False) -> Iterator[BinaryIO]:
    """A file that takes the place of ``path`` only once it is whole and on disk.

    A rehearsal only finds out whether that would be possible.
    """
    target = path.resolve()
    draft = target.with_name(f".neonoe-{uuid.uuid4().hex[:8]}.part")
    with explaining_os_errors("error.cannot_write", path):
        try:
            with draft.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if not rehearsal:
                draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
