"""Labs on disk: finding, reading and writing their folders."""

import dataclasses
import os
import re
import unicodedata
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from engine.core.errors import InputError, in_file
from engine.core.files.disk import (
    MEGABYTE,
    explaining_os_errors,
    files_in,
    folders_in,
    is_reserved,
    read_text,
    replacing,
    unreserved,
)
from engine.core.folders import SHIPPED, is_shipped, user_folder
from engine.core.plugins.library import Library
from engine.core.texts.message import message
from engine.labs.lab import PLAN, TEACHER, TEXTS, Lab, in_language, parsed
from engine.labs.plan import Plan, Texts

MAX_MEGABYTES, MAX_FILES = 1, 40
PICTURE = "picture.png"


class Cover(NamedTuple):
    """What the gallery shows of a lab."""

    folder: Path
    rank: int
    texts: dict[str, Texts]  # none if it is broken: opening it says why

    def title(self, language: str) -> str:
        return in_language(self.texts, language).title if self.texts else self.folder.name

    def summary(self, language: str) -> str:
        return in_language(self.texts, language).summary if self.texts else ""


def own_labs() -> Path:
    """Returns the folder of the user's own labs."""
    return user_folder() / "labs"


def shipped_labs() -> dict[str, Path]:
    return {folder.name: folder for folder in _labs_in(SHIPPED / "saves" / "labs")}


def lab_folder(path: Path) -> Path | None:
    """Returns the lab's folder if the path is that folder, its plan or its texts, or else None."""
    if path.name.lower() == PLAN:
        return path.parent
    folder = path.parent if TEXTS.fullmatch(path.name) else path
    return folder if os.path.isfile(folder / PLAN) else None  # noqa: PTH113, as it never raises


def covers() -> list[Cover]:
    """Lists what the gallery shows: the user's own labs, then the shipped ones."""
    groups = _labs_in(own_labs()), shipped_labs().values()
    return [c for group in groups for c in sorted(map(_cover, group), key=lambda c: c.rank)]


def read_lab(folder: Path, library: Library) -> Lab:
    with in_file(folder):
        with explaining_os_errors("error.cannot_read", folder):
            paths = [*files_in(folder, ".toml"), *filter(_is_teachers, files_in(folder, ".md"))]
        if len(paths) > MAX_FILES:
            raise InputError(message("error.too_long", size=len(paths), limit=MAX_FILES))
    files = {_file_name(path): read_text(path, MAX_MEGABYTES) for path in paths}
    try:
        lab = Lab.of(folder.name, files, Library.shipped() if is_shipped(folder) else library)
        return dataclasses.replace(lab, folder=folder)
    except InputError as error:
        error.file = str(folder / error.file)
        raise


def save_lab(lab: Lab, folder: Path | None) -> Path:
    """Writes a lab in its folder, or else in a new one among the user's own, and returns which."""
    if reserved := next(filter(is_reserved, lab.files), None):
        raise InputError(message("error.reserved_name", name=reserved))
    if any(len(text.encode()) > MAX_MEGABYTES * MEGABYTE for text in lab.files.values()):
        raise InputError(message("error.too_large", limit=MAX_MEGABYTES))  # it would not reopen
    stem = unreserved(re.sub(r"[^\w-]+", "_", lab.name)[:60].strip("_")) or "lab"
    free = (own_labs() / (stem if n == 1 else f"{stem}-{n}") for n in count(1))
    folder = folder or next(each for each in free if not os.path.lexists(each))
    with explaining_os_errors("error.cannot_write", folder):
        folder.mkdir(parents=True, exist_ok=True)
        for name in sorted(lab.files, key=lambda name: name == PLAN):  # the plan names the others
            with replacing(folder / name) as file:
                file.write(lab.files[name].encode())
        for path in filter(_is_teachers, files_in(folder, ".md")):
            if path.name not in lab.files:
                path.unlink()
    return folder


def _labs_in(folder: Path) -> list[Path]:
    with suppress(OSError):
        return [inner for inner in folders_in(folder) if inner / PLAN in files_in(inner, ".toml")]
    return []


def _is_teachers(path: Path) -> bool:
    return bool(TEACHER.fullmatch(path.name))


def _file_name(path: Path) -> str:
    """As its text is read: macOS keeps a name's accents apart."""
    return PLAN if path.name.lower() == PLAN else unicodedata.normalize("NFC", path.name)


def _cover(folder: Path) -> Cover:
    with suppress(InputError, OSError):
        names = filter(None, (TEXTS.fullmatch(path.name) for path in files_in(folder, ".toml")))
        texts = {m[1]: parsed(read_text(folder / m[0], MAX_MEGABYTES), Texts) for m in names}
        return Cover(folder, parsed(read_text(folder / PLAN, MAX_MEGABYTES), Plan).rank, texts)
    return Cover(folder, 0, {})
