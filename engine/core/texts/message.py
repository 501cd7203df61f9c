"""Sentences that are put into a language only when somebody reads them."""

from __future__ import annotations

import msgspec


class Message(msgspec.Struct, frozen=True):
    """A key of the ``i18n/`` files, and the values for its ``{placeholders}``."""

    key: str
    values: dict[str, str | int | float | Message] = {}


def message(key: str, /, **values: str | int | float | Message) -> Message:
    return Message(key, values)


def in_languages(texts: dict[str, str]) -> Message:
    """A text that is not the application's, such as an IA's, by language."""
    return Message("", dict(texts))


def excerpt(value: object, length: int = 60) -> str:
    """A user's value, short enough to quote."""
    text = str(value)
    return text if len(text) <= length else text[: length - 1] + "…"
