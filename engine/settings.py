"""Declaring settings once. File validation and dialogs both derive from these declarations."""

from typing import Annotated

import msgspec
from msgspec import Meta


class Settings(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A table of a scenario file."""


def ranged(low: float, high: float, unit: str = "") -> Meta:
    """``unit`` names a ``unit.*`` text."""
    return Meta(ge=low, le=high, extra={"unit": unit})


def shaped(pattern: str, shape: str) -> Meta:
    """``shape`` names the ``shape.*`` text that explains the pattern."""
    return Meta(pattern=rf"^(?:{pattern})\Z", extra={"shape": shape})


Percent = Annotated[int, ranged(0, 100, "percent")]
Multiplier = Annotated[float, ranged(0, 100, "times")]
Ticks = Annotated[int, ranged(0, 1_000_000_000, "ticks")]
Seed = Annotated[int, ranged(-(2**63), 2**63 - 1)]
Name = Annotated[str, shaped(r"[^\x00-\x1f]{1,80}", "name")]
Colour = Annotated[str, shaped("#[0-9a-fA-F]{6}", "colour")]
