"""Reading what to vary, such as ``rules.combat_blur=0..20:5``."""

import re
import tomllib
from contextlib import suppress
from decimal import Decimal, InvalidOperation
from typing import Any, NamedTuple

from engine.errors import InputError
from engine.message import excerpt, message

MAX_VALUES = 10_000


_RANGE = re.compile(r"([-+\d.eE]+?)\.\.([-+\d.eE]+)(?::([-+\d.eE]+))?")


class Axis(NamedTuple):
    path: str
    values: list[Any]


def parse_axis(text: str) -> Axis:
    path, equals, values = text.partition("=")
    if not (equals and path.strip()):
        raise InputError(message("error.assignment", text=excerpt(text)))
    return Axis(path.strip(), parse_values(values, path.strip()))


def parse_values(text: str, place: str) -> list[Any]:
    """Values apart by commas or semicolons. ``0..20:5`` is a range with its end and its step."""
    values: list[Any] = []
    for word in filter(None, map(str.strip, text.split(";" if ";" in text else ","))):
        word = word.replace(",", ".")  # between semicolons, a comma is a decimal mark
        bounds = _RANGE.fullmatch(word.replace(" ", ""))
        values += _span(bounds, place) if bounds else [_value(word)]
        if len(values) > MAX_VALUES:
            raise InputError(message("error.too_long", size=len(values), limit=MAX_VALUES), place)
    if not values:
        raise InputError(message("error.values", text=excerpt(text)), place)
    return list({repr(value): value for value in values}.values())


def _value(word: str) -> Any:
    with suppress(ValueError, RecursionError):
        return tomllib.loads(
            f"value = {word.lower() if word.lower() in ('true', 'false') else word}"
        )["value"]
    with suppress(ValueError):
        return float(word)
    return word


def _span(bounds: re.Match[str], place: str) -> list[Any]:
    with suppress(InvalidOperation, ArithmeticError):
        first, last, step = (Decimal(number or 1) for number in bounds.groups())
        if step > 0 and first <= last:
            steps = range(min(MAX_VALUES, int((last - first) / step)) + 1)
            return [int(v) if v % 1 == 0 else float(v) for v in (first + n * step for n in steps)]
    raise InputError(message("error.values", text=excerpt(bounds[0])), place)
