"""Translations, read from Java-style ``.properties`` files."""

import locale
import os
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import javaproperties

from engine.core.errors import InputError
from engine.core.files.disk import explaining_os_errors, files_in, read_text
from engine.core.folders import SHIPPED, model_folders, user_folder
from engine.core.texts.catalog import APPLICATION, Bundles
from engine.core.texts.message import message

_NO_BREAK_SPACES = "\u00a0\u202f"  # French typing puts one before a colon
_LANGUAGE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")  # as gettext ranks them


def read_bundles(folder: Path, name: str) -> Bundles:
    """Reads each ``i18n/<name>_<language>.properties`` of a folder, whatever its letter case.

    Java's base file, which names no language, counts as English.
    """
    pattern = re.compile(
        rf"{re.escape(name)}(?:_([a-z]{{2,3}})(?:[_-]([a-z]{{2}}))?)?\.properties", re.I
    )
    bundles: Bundles = {}
    with explaining_os_errors("error.cannot_read", folder):
        files = files_in(folder / "i18n", ".properties")
    for path in sorted(files, key=lambda path: path.name.lower()):
        if match := pattern.fullmatch(path.name):
            language = (match[1] or "en").lower() + (f"_{match[2].upper()}" if match[2] else "")
            bundles.setdefault(language, {}).update(_read_properties(path))
    return bundles


def _read_properties(path: Path) -> dict[str, str]:
    try:
        return _parsed(read_text(path, megabytes=1))
    except javaproperties.InvalidUEscapeError as error:
        raise InputError(message("error.bad_escape", escape=error.escape), "", str(path)) from None


@lru_cache(64)  # the same files are read for each IA that imports them, and at each language menu
def _parsed(content: str) -> dict[str, str]:
    texts = javaproperties.loads(content)
    return {_tidy(key).strip(_NO_BREAK_SPACES): _tidy(text) for key, text in texts.items()}


def _tidy(text: str) -> str:
    """Escapes can spell a loose accent, or half of a surrogate pair, which no file or pipe of ours
    can carry."""
    return unicodedata.normalize("NFC", text).encode(errors="replace").decode()


def language_code(name: str) -> str:
    """Returns a code such as ``fr_CA`` from a locale's name on any system.

    That may be ``fr_CA.UTF-8``, ``fr-CA`` or ``French_Canada.1252``.
    """
    language, _, country = re.split("[.@]", name)[0].replace("-", "_").partition("_")
    if len(language) > 3:  # Windows spells both out, and Python only knows some of the pairs
        return locale.normalize(re.split("[ (]", language)[0]).split("_")[0].lower()
    return f"{language.lower()}_{country.upper()}".rstrip("_")


def system_language() -> str:
    """Returns the code of the language that the environment asks for, or else ``en``."""
    asked = next(filter(None, map(os.environ.get, _LANGUAGE_VARIABLES)), "").partition(":")[0]
    with suppress(ValueError):  # a name that Python cannot parse
        asked = asked or locale.getlocale()[0] or ""
    return language_code(asked or "en")


def overlay(layers: Iterable[Bundles]) -> Bundles:
    """Merge bundles key by key; later ones win."""
    merged: Bundles = {}
    for bundles in layers:
        for language, texts in bundles.items():
            merged.setdefault(language, {}).update(texts)
    return merged


def application_bundles(plugin_folders: Iterable[Path] = ()) -> Bundles:
    """Returns the application's texts, with the user's and then these folders' laid over them."""
    folders = [*model_folders(), SHIPPED, user_folder(), *plugin_folders]
    return overlay(read_bundles(folder, APPLICATION) for folder in folders)
