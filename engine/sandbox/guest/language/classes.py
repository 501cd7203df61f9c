"""The ways in which an IA can make a class. Each would otherwise get round the name policy."""

import builtins
import collections
import collections.abc
import dataclasses
import enum
import typing
from abc import ABC
from collections.abc import Callable
from types import resolve_bases
from typing import Any

from engine.sandbox.guest.language import names
from engine.sandbox.guest.language.guards import is_own_class, writable
from engine.sandbox.guest.language.sets import OrderedFrozenSet, OrderedSet
from engine.skeleton import BestioleIA, BestioleIAConfig
from engine.skeleton.services import spend

_CLASS_COST = 500
_MARKERS = {
    "ClassVar": typing.ClassVar,
    "InitVar": dataclasses.InitVar,
    "KW_ONLY": dataclasses.KW_ONLY,
}


class _TypeOf(type):
    def __call__(cls, *arguments: Any) -> Any:
        if len(arguments) != 1:
            raise TypeError("type() takes one argument here: use a class statement")
        return cls if isinstance(arguments[0], type) else type(arguments[0])

    def __instancecheck__(cls, instance: Any) -> bool:
        return isinstance(instance, type)

    def __getitem__(cls, parameter: Any) -> Any:
        return cls


# Stands for ``type``, and for every metaclass: the real ones build classes from any dict.
type_of = _TypeOf("type", (), {})


def _check_shape(cls: type, has_fields: bool = False) -> None:
    """Fields and mutable variables are read by name, with no guard, so they must not be able to
    stand for ``str.format`` or ``AttributeError.obj``."""
    has_fields = has_fields or hasattr(cls, "__dataclass_fields__") or issubclass(cls, BestioleIA)
    if has_fields and issubclass(cls, str | BaseException):
        raise TypeError(f"{cls.__name__} cannot be both a record and a text or an exception")


def _check_fields(fields: Any) -> None:
    for name in fields:
        if not names.is_plain(name) or not name.isidentifier():
            raise ValueError(f"{name!r} cannot name a field")


class _EnumType(enum.EnumType):
    def __call__(cls, value: Any, members: Any = None, *, start: int = 1) -> Any:  # type: ignore[override]
        create: Any = super().__call__
        if members is None:
            return create(value)
        spend(_CLASS_COST)
        listed: Any = members.replace(",", " ").split() if isinstance(members, str) else members
        listed = list(listed.items() if isinstance(listed, dict) else listed)
        if not all(type(member) is str for member in listed):
            listed = dict(listed)
        _check_fields(listed)
        return create(value, listed, module=names.MODULE_PREFIX, start=start)


class Enum(enum.Enum, metaclass=_EnumType):
    pass


# The real class goes last: that is where enum looks for how to number members.
class IntEnum(Enum, enum.IntEnum):
    pass


class StrEnum(Enum, enum.StrEnum):
    pass


class Flag(Enum, enum.Flag):
    pass


class IntFlag(Flag, enum.IntFlag):
    pass


class Protocol:
    """A plain base class: a real protocol can pass any object off as one of its instances."""

    def __class_getitem__(cls, parameters: Any) -> type:
        return cls


_BASES = (
    *(object, int, float, str, list, dict, tuple, OrderedSet, OrderedFrozenSet),
    *(collections.deque, collections.Counter, collections.OrderedDict, collections.defaultdict),
    *(Enum, IntEnum, StrEnum, Flag, IntFlag, ABC, Protocol, typing.Generic),
    *(BestioleIA, BestioleIAConfig),
    *(collections.abc.Iterable, collections.abc.Iterator, collections.abc.Sequence),
    *resolve_bases((typing.NamedTuple,)),
    *resolve_bases((typing.TypedDict,)),
)


def _addressless_repr(self: object) -> str:
    return f"<{type(self).__name__} object>"


def build_class(body: Callable[[], None], name: str, /, *bases: Any, **options: Any) -> Any:
    """Runs an IA's ``class`` statement, if its bases are allowed."""
    spend(_CLASS_COST)
    for base in resolve_bases(bases):
        exception = isinstance(base, type) and issubclass(base, Exception)
        if not (is_own_class(base) or exception or any(base is known for known in _BASES)):
            raise TypeError(f"an IA cannot inherit from {getattr(base, '__name__', base)}")
    cls = builtins.__build_class__(body, name, *bases, **options)
    _check_shape(cls)
    if cls.__repr__ is object.__repr__:
        cls.__repr__ = _addressless_repr
    return cls


def dataclass(cls: Any = None, /, **options: bool) -> Any:
    if cls is None:
        return lambda decorated: dataclass(decorated, **options)
    if not is_own_class(cls):
        raise TypeError("dataclass only applies to the IA's own classes")
    spend(_CLASS_COST)
    _check_shape(cls, has_fields=True)
    for subclass in _descendants(cls):
        _check_shape(subclass, has_fields=True)
    annotations = cls.__annotations__
    _check_fields(annotations)  # they are pasted into generated source
    for field, annotation in annotations.items():
        if isinstance(annotation, str):  # dataclasses would look for the real modules
            marker = annotation.partition("[")[0].rpartition(".")[2]
            annotations[field] = _MARKERS.get(marker, annotation)
    if vars(cls).get("__repr__") is _addressless_repr and options.get("repr", True):
        del cls.__repr__
    cls = dataclasses.dataclass(cls, **options)
    generated = cls.__init__

    def initialise(self: Any, /, *arguments: Any, **named: Any) -> None:
        generated(writable(self), *arguments, **named)  # its assignments have no guard

    cls.__init__ = initialise
    return cls


def _descendants(cls: Any) -> list[type]:
    return [found for child in cls.__subclasses__() for found in (child, *_descendants(child))]
