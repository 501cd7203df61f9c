"""Reading what to vary, such as ``rules.combat_blur=0..20:5``."""

import re
from contextlib import suppress
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from engine.core.errors import InputError
from engine.core.settings import toml_text
from engine.core.settings.paths import PATH
from engine.core.texts.message import excerpt, message

MAX_VALUES = 10_000
_MAX_EXPONENT = 30  # far past any setting's range

_RANGE = re.compile(r"([-+\d.eE]+?)\.\.([-+\d.eE]+)(?::([-+\d.eE]+))?")
_ASSIGNMENT = re.compile(rf"({PATH})=(.*)", re.DOTALL)
_WHOLE_OR_DECIMAL = re.compile(r"[-+]?\d{1,30}(,\d{1,30})?")


class Axis(NamedTuple):
    """A setting to vary, and the values that it takes."""

    path: str
    values: list[object]


def parse_axis(text: str) -> Axis:
    """Reads ``path=values``. Raises InputError."""
    if not ((found := _ASSIGNMENT.fullmatch(text)) and (path := found[1].strip())):
        raise InputError(message("error.assignment", text=excerpt(text)))
    return Axis(path, parse_values(found[2], path))


def parse_values(text: str, place: str) -> list[object]:
    """Reads values that commas or semicolons part.

    ``0..20:5`` is a range with its end and its step.
    """
    if ";" not in text and (meant := _with_decimal_commas(text)):
        cause = message("error.decimal_commas", text=excerpt(text), meant=excerpt("; ".join(meant)))
        raise InputError(cause, place)
    values: list[object] = []
    for word in filter(None, map(str.strip, text.split(";" if ";" in text else ","))):
        word = word.replace(",", ".")  # between semicolons, a comma is a decimal mark
        bounds = len(word) < 100 and _RANGE.fullmatch(word.replace(" ", ""))
        values += _span(bounds, place) if bounds else [_value(word)]
        if len(values) > MAX_VALUES:
            raise InputError(message("error.too_long", size=len(values), limit=MAX_VALUES), place)
    if not values:
        raise InputError(message("error.values", text=excerpt(text)), place)
    return list({repr(value): value for value in values}.values())


def _with_decimal_commas(text: str) -> list[str]:
    """The numbers that were probably meant, if some of the commas look like decimal marks."""
    words = re.split(r",?\s+", text.strip(", "))
    pieces = ",".join(words).split(",")
    if not all(map(_WHOLE_OR_DECIMAL.fullmatch, pieces)):
        return []
    numbers, decimals = list(map(int, pieces)), sum("," in word for word in words)
    padded = bool(re.search(r",0\d", text))  # as in 0,05 or 1,000
    if all(map(_WHOLE_OR_DECIMAL.fullmatch, words)):
        unsorted = len(words) > 1 and any(a >= b for a, b in pairwise(numbers))
        return words if decimals > 1 or (decimals and (unsorted or padded)) else []
    pairs = [",".join(pieces[n : n + 2]) for n in range(0, len(pieces), 2)]
    repeats = len(pieces) % 2 == 0 and len(set(numbers[::2])) < len(pairs)  # as in 0,25,0,5
    return pairs if padded or repeats else []


def _value(word: str) -> object:
    with suppress(InputError):
        typed = word.lower() if word.lower() in ("true", "false") else word
        return toml_text.parse(f"value = {typed}")["value"]
    with suppress(ValueError):
        return float(word)
    return word


def _span(bounds: re.Match[str], place: str) -> list[object]:
    with suppress(ArithmeticError):
        first, last, step = (Decimal(number or 1) for number in bounds.groups())
        modest = all(abs(number.adjusted()) <= _MAX_EXPONENT for number in (first, last, step))
        if modest and step > 0 and first <= last:
            steps = range(min(MAX_VALUES, int((last - first) / step)) + 1)
            return [int(v) if v % 1 == 0 else float(v) for v in (first + n * step for n in steps)]
    raise InputError(message("error.values", text=excerpt(bounds[0])), place)
