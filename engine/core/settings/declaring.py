"""Declaring settings once. File validation and dialogs both derive from these declarations."""

from collections.abc import Iterable
from math import isfinite
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self

import msgspec
from msgspec import Meta

from engine.core.errors import InputError
from engine.core.texts.message import Message, excerpt, message

MAX_NESTING = 8  # of an IA's configuration


class Settings(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A table of a scenario file. Its keys' texts are ``setting.<class>.<key>``."""

    parts: ClassVar[str] = "section"  # the texts that name its sub-tables are ``<parts>.<key>``
    unlisted: ClassVar[tuple[str, ...]] = ()  # keys that a sweep does not offer
    # Keys that hold a name that no rule reads, or a table of such names, or refer to one.
    name_keys: ClassVar[tuple[str, ...]] = ()
    named_lists: ClassVar[tuple[str, ...]] = ()  # whose entries' labels must say which list it is

    def title(self, key: str, alone: bool) -> Message | str:
        """What people call it in a list or a table of its kind, where it has that number or key."""
        return str(getattr(self, "name", key))

    def entry_label(self, key: str, name: str) -> Message | str:
        """Returns what people call one entry of a table of numbers."""
        return name

    @classmethod
    def text_of(cls, key: str) -> str:
        """Returns the key in ``i18n/`` of that setting's label."""
        declaring = (c for c in cls.__mro__ if key in vars(c).get("__annotations__", ()))
        return f"setting.{next(declaring, cls).__name__.lower()}.{key}"


def ranged(low: float, high: float, unit: str = "", usual: float = 0) -> Meta:
    """Declares a number's range.

    ``unit`` names a ``unit.*`` text. A slider stops at ``usual``, and typing goes further.
    """
    return Meta(ge=low, le=high, extra={"unit": unit, "usual": usual})


def shaped(pattern: str, shape: str) -> Meta:
    """Declares the pattern that a text must match.

    ``shape`` names the ``shape.*`` text that explains the pattern.
    """
    return Meta(pattern=rf"^(?:{pattern})\Z", extra={"shape": shape})


Config = list[Any]  # an IA's configuration: plain data, which check_plain vouches for
Percent = Annotated[int, ranged(0, 100, "percent")]
Chance = Annotated[float, ranged(0, 100, "percent")]
Multiplier = Annotated[float, ranged(0, 100, "times")]
Ticks = Annotated[int, ranged(0, 1_000_000_000, "ticks")]
Seed = Annotated[int, ranged(-(2**63), 2**63 - 1)]
Name = Annotated[str, shaped(r"[^\x00-\x1f]{1,80}", "name")]
Colour = Annotated[str, shaped("#[0-9a-fA-F]{6}", "colour")]


class WorldSettings(Settings, frozen=True):
    """The top level of a scenario. Each model declares ``seed`` itself, with its default."""

    name_keys: ClassVar[tuple[str, ...]] = ("name",)

    model: str
    name: Name
    if TYPE_CHECKING:
        seed: Seed

    @property
    def kinds(self) -> frozenset[str]:
        """Words by which panels and actions tell whether they suit this world."""
        return frozenset()

    @property
    def idle(self) -> tuple[str, ...]:
        """The paths of the settings and tables that are not offered, being of no use here."""
        return ()

    @property
    def link(self) -> int | None:
        """What tells it from the other worlds of its universe, or None if it runs alone."""
        return None

    def linked_at(self, link: int) -> Self:
        return self


def expected(what: str | Message, value: object, place: str) -> InputError:
    """Returns the error "expected this, found that". ``what`` may name a ``shape.*`` text."""
    wanted = message(f"shape.{what}") if isinstance(what, str) else what
    found = message("shape.table") if isinstance(value, dict) else excerpt(_as_typed(value))
    return InputError(message("error.expected", wanted=wanted, found=found), place)


def check_shape(value: object, kind: object, shape: str) -> None:
    """Raises InputError, with the text ``shape.<shape>``, unless the value is of that type."""
    try:
        msgspec.convert(value, kind)
    except msgspec.ValidationError:
        raise expected(shape, value, "") from None


def _as_typed(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return f'"{value}"' if isinstance(value, str) else str(value)


def check_plain(value: object, place: str, depth: int = MAX_NESTING) -> None:
    """Raises InputError unless this is data that both a scenario and a save can hold."""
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
    """Raises InputError, with the text ``key``, if a name comes twice."""
    seen = set()
    for name in names:
        if name in seen:
            raise InputError(message(key, name=excerpt(name)), place)
        seen.add(name)
