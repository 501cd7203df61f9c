"""Translations, read from Java-style ``.properties`` files."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from pathlib import Path

import javaproperties

from engine.errors import InputError
from engine.files import read_text
from engine.folders import SHIPPED, user_folder
from engine.message import Message, message

Bundles = dict[str, dict[str, str]]  # language, then key

APPLICATION = "NeoNoe"
_NO_BREAK_SPACES = "\u00a0\u202f"  # French typing puts one before a colon
_PLACEHOLDER = re.compile(r"\{(\w+)\}")


def read_bundles(folder: Path, name: str) -> Bundles:
    """Every ``i18n/<name>_<language>.properties`` of a plugin folder, whatever its letter case.
    Java's base file, which names no language, counts as English."""
    pattern = re.compile(
        rf"{re.escape(name)}(?:_([a-z]{{2,3}})(?:[_-]([a-z]{{2}}))?)?\.properties", re.I
    )
    bundles: Bundles = {}
    for path in sorted((folder / "i18n").glob("*"), key=lambda path: path.name.lower()):
        if match := pattern.fullmatch(path.name):
            language = (match[1] or "en").lower() + (f"_{match[2].upper()}" if match[2] else "")
            bundles.setdefault(language, {}).update(_read_properties(path))
    return bundles


def _read_properties(path: Path) -> dict[str, str]:
    try:
        texts = javaproperties.loads(read_text(path, megabytes=1))
    except javaproperties.InvalidUEscapeError as error:
        raise InputError(message("error.bad_escape", escape=error.escape), "", str(path)) from None
    return {_tidy(key).strip(_NO_BREAK_SPACES): _tidy(text) for key, text in texts.items()}


def _tidy(text: str) -> str:
    """Escapes can spell a loose accent, or half of a surrogate pair, which no file or pipe of ours
    can carry."""
    return unicodedata.normalize("NFC", text).encode(errors="replace").decode()


def overlay(layers: Iterable[Bundles]) -> Bundles:
    """Merge bundles key by key; later ones win."""
    merged: Bundles = {}
    for bundles in layers:
        for language, texts in bundles.items():
            merged.setdefault(language, {}).update(texts)
    return merged


def texts_in(bundles: Bundles, language: str) -> dict[str, str]:
    """One language's texts. A missing one comes from English, then from any language."""
    texts: dict[str, str] = {}
    for fallback in [*sorted(bundles, reverse=True), "en", language.split("_")[0], language]:
        texts.update(bundles.get(fallback, {}))
    return texts


def application_bundles(plugin_folders: Iterable[Path] = ()) -> Bundles:
    folders = [SHIPPED, user_folder(), *plugin_folders]
    return overlay(read_bundles(folder, APPLICATION) for folder in folders)


class Catalog:
    """Puts messages into one language."""

    def __init__(
        self, bundles: Bundles, language: str = "en", number: Callable[[float], str] = str
    ) -> None:
        self.texts = texts_in(bundles, language)
        self._number = number

    def render(self, text: Message | str | float) -> str:
        if isinstance(text, str):
            return text
        if not isinstance(text, Message):
            return self._number(text)
        template = self.texts.get(text.key, text.key)
        return _PLACEHOLDER.sub(lambda m: self.render(text.values.get(m[1], m[0])), template)


def english() -> Catalog:
    """For output that programs read, which must not depend on the user's set-up."""
    return Catalog(read_bundles(SHIPPED, APPLICATION))
