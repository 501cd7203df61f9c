"""Finding, reading and writing the files of the IA being edited."""

import re
from collections.abc import Container
from pathlib import Path
from typing import NamedTuple

from engine.core.errors import InputError
from engine.core.files.disk import explaining_os_errors, read_text, replacing
from engine.core.folders import user_folder
from engine.core.plugins.library import MAX_MEGABYTES, Library
from engine.core.texts.message import message


class Draft(NamedTuple):
    """Edits that are not saved yet: the IA's main file, and each edited file's text by name."""

    main: str
    texts: dict[str, str]


def own_folder(library: Library) -> Path:
    """Returns the folder in which the user's own IAs are written."""
    return library.added[0] if library.added else user_folder()


def files_of(library: Library, main: Path) -> dict[str, Path]:
    """Returns an IA's files, by the names that faults give them.

    Those of the IAs that it imports are left out.
    """
    home = main.parent.parent
    files = {name: path for name, path, _ in library.walk(main) if path.is_relative_to(home)}
    texts = re.compile(rf"{re.escape(main.stem)}([_-]\w+)*\.properties", re.IGNORECASE)
    return files | {
        f"i18n/{p.name}": p for p in sorted(home.glob("i18n/*")) if texts.fullmatch(p.name)
    }


def read_source(path: Path) -> str:
    return read_text(path, MAX_MEGABYTES)


def write_source(path: Path, text: str) -> None:
    with explaining_os_errors("error.cannot_write", path):
        path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        file.write(text.encode(errors="replace"))


def adopt(library: Library, main: Path, edited: Container[Path]) -> Path:
    """Copy a shipped IA into the user's folder, where it hides the original. ``edited`` are its
    files that are about to be written there, which must not replace the user's own work."""
    folder = own_folder(library)
    files = files_of(library, main)
    for name, path in files.items():
        own = folder / name
        if path in edited and own.exists() and read_source(own) != read_source(path):
            raise InputError(message("error.own_copy_exists"), "", str(own))
    for name, path in files.items():
        if not (folder / name).exists():
            write_source(folder / name, read_source(path))
    return folder / "ia_plugins" / main.name
