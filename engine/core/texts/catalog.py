"""Putting messages into a language."""

import re
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from functools import cache

import javaproperties

from engine.core.folders import SHIPPED, model_folders
from engine.core.texts.message import Message

Bundles = dict[str, dict[str, str]]  # language, then key
APPLICATION = "NeoNoe"
_RESTYLED = ("ia.name", "genes.pair")
_PLACEHOLDER = re.compile(r"\{(\w+)(:lower)?\}")
_PLURAL = re.compile(r"\{(\w+):([^{};]*);([^{};]*)\}")  # {count:cell;cells}
# The numbers that take the singular, as they are shown: 1.0004 may well read "1".
_ONE, _BELOW_TWO = re.compile(r"[-−]?1"), re.compile(r"[-−]?[01]([.,]\d+)?")


def _first_word_is_plain(text: str) -> bool:
    """Tells whether it only has a capital because it comes first, as in "Fades" or "S’efface"."""
    rest = text[2:] if text[1:2] == "’" or text.startswith("À ") else text[1:]
    return rest[:1].islower()


def texts_in(bundles: Bundles, language: str) -> dict[str, str]:
    """One language's texts. A missing one comes from English, then from any language."""
    texts: dict[str, str] = {}
    for fallback in [*sorted(bundles, reverse=True), "en", language.split("_")[0], language]:
        texts.update(bundles.get(fallback, {}))
    return texts


class Catalog:
    """Puts messages into one language."""

    def __init__(
        self, bundles: Bundles, language: str = "en", number: Callable[[float], str] = str
    ) -> None:
        self.texts = texts_in(bundles, language)
        self._number = number
        self._language = language
        self._singular = _BELOW_TWO if language.split("_")[0] == "fr" else _ONE

    def for_screen(self) -> "Catalog":
        """Returns a copy that names IAs and genotypes with the texts ``<key>.shown``.

        Files and commands keep ``BasicIA`` and ``C/c``, whatever the language.
        """
        shown = copy(self)
        shown.texts = self.texts | {key: self.texts.get(f"{key}.shown", key) for key in _RESTYLED}
        return shown

    def decimal(self, value: float, digits: int) -> str:
        """Writes a number with so many decimals, after this language's decimal mark."""
        return f"{value:.{digits}f}".replace(".", self.texts.get("language.decimal_mark", "."))

    def render(self, text: Message | str | float) -> str:
        """Returns a message in this language, with its values filled in. A str stays as it is."""
        if isinstance(text, str):
            return text
        if not isinstance(text, Message):
            return self._number(text)
        if not text.key:  # made by in_languages
            by_language = {code: {"": str(own)} for code, own in text.values.items()}
            return texts_in(by_language, self._language).get("", "")

        def value(found: re.Match[str]) -> str:
            given = text.values.get(found[1], found[0])
            shown = self.render(given)
            # {name:lower} spares an acronym, and a name that a user typed.
            if found[2] and isinstance(given, Message) and _first_word_is_plain(shown):
                return shown[0].lower() + shown[1:]
            return shown

        def agreeing(found: re.Match[str]) -> str:
            count = self.render(text.values.get(found[1], ""))
            return found[2] if self._singular.fullmatch(count) else found[3]

        return _PLACEHOLDER.sub(value, _PLURAL.sub(agreeing, self.texts.get(text.key, text.key)))


@cache
def english() -> Catalog:
    """Returns the shipped English texts.

    They are for output that programs read, which must not depend on the user's set-up.
    """
    texts: dict[str, str] = {}
    for folder in (*model_folders(), SHIPPED):
        with suppress(FileNotFoundError):
            file = folder / "i18n" / f"{APPLICATION}_en.properties"
            texts |= javaproperties.loads(file.read_text("utf-8"))
    return Catalog({"en": texts})
