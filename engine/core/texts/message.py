"""Sentences that are put into a language only when somebody reads them."""

from __future__ import annotations

from collections.abc import Sequence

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


def listed(texts: Sequence[Message | str], key: str = "label.listed") -> Message | str:
    """These texts, with commas between them."""
    if len(texts) < 2:
        return texts[0] if texts else ""
    half = len(texts) // 2  # so that a long list makes no deep message
    return message(key, first=listed(texts[:half], key), next=listed(texts[half:], key))


def listed_numbers(numbers: Sequence[int]) -> Message | str:
    """These numbers, with semicolons between them where a comma would read as a decimal mark."""
    return listed([str(number) for number in numbers], "label.listed_numbers")


def excerpt(value: object, length: int = 60) -> str:
    """A user's value, short enough to quote."""
    text = str(value)
    return text if len(text) <= length else text[: length - 1] + "…"
