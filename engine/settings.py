"""Declaring settings once. File validation and dialogs both derive from these declarations."""

from collections.abc import Iterable
from math import isfinite
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from engine.errors import InputError
from engine.message import Message, excerpt, message

MAX_NESTING = 8  # of an IA's configuration


class Settings(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A table of a scenario file."""


def ranged(low: float, high: float, unit: str = "", usual: float = 0) -> Meta:
    """``unit`` names a ``unit.*`` text. A slider stops at ``usual``, and typing goes further."""
    return Meta(ge=low, le=high, extra={"unit": unit, "usual": usual})


def shaped(pattern: str, shape: str) -> Meta:
    """``shape`` names the ``shape.*`` text that explains the pattern."""
    return Meta(pattern=rf"^(?:{pattern})\Z", extra={"shape": shape})


Percent = Annotated[int, ranged(0, 100, "percent")]
Multiplier = Annotated[float, ranged(0, 100, "times")]
Ticks = Annotated[int, ranged(0, 1_000_000_000, "ticks")]
Seed = Annotated[int, ranged(-(2**63), 2**63 - 1)]
Name = Annotated[str, shaped(r"[^\x00-\x1f]{1,80}", "name")]
Colour = Annotated[str, shaped("#[0-9a-fA-F]{6}", "colour")]


def expected(what: str | Message, value: Any, place: str) -> InputError:
    """``what`` may name a ``shape.*`` text."""
    wanted = message(f"shape.{what}") if isinstance(what, str) else what
    found = message("shape.table") if isinstance(value, dict) else excerpt(_as_typed(value))
    return InputError(message("error.expected", wanted=wanted, found=found), place)


def check_shape(value: Any, kind: Any, shape: str) -> None:
    try:
        msgspec.convert(value, kind)
    except msgspec.ValidationError:
        raise expected(shape, value, "") from None


def _as_typed(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return f'"{value}"' if isinstance(value, str) else str(value)


def check_plain(value: Any, place: str, depth: int = MAX_NESTING) -> None:
    """Free-form data must be what both a scenario and a save can hold."""
    if isinstance(value, list | dict):
        if not depth:
            raise InputError(message("error.too_deep", limit=MAX_NESTING), place)
        if isinstance(value, dict) and not all(isinstance(key, str) for key in value):
            raise expected("plain", value, place)
        for item in value.values() if isinstance(value, dict) else value:
            check_plain(item, place, depth - 1)
    elif not (
        isinstance(value, str)
        or (isinstance(value, int) and abs(value) < 2**63)
        or (isinstance(value, float) and isfinite(value))
    ):
        raise expected("plain", value, place)


def check_at_most(value: float, place: str, limit: float, limit_place: str) -> None:
    if value > limit:
        raise InputError(message("error.above", value=value, other=limit_place, limit=limit), place)


def check_unique(names: Iterable[str], key: str, place: str) -> None:
    seen = set()
    for name in names:
        if name in seen:
            raise InputError(message(key, name=excerpt(name)), place)
        seen.add(name)
