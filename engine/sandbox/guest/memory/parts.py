"""Taking a mutable object apart, and putting one back together, without calling its code."""

from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum
from itertools import chain
from types import CellType, FunctionType, MemberDescriptorType, ModuleType
from typing import Any, NamedTuple

from engine.port.layout import OWN_ROW
from engine.sandbox.guest.language.functions import WRAPPED_LABELS, set_labels
from engine.sandbox.guest.language.guards import is_own, is_own_class
from engine.sandbox.guest.language.library import TOOLS
from engine.sandbox.guest.language.names import is_plain
from engine.sandbox.guest.language.sets import OrderedFrozenSet, OrderedSet
from engine.sandbox.guest.language.tools import Tool
from engine.skeleton import BestioleFacade
from engine.skeleton.services import SeededRandom

# Each kind of instance and its base class, the most derived first.
BASES: dict[str, Any] = {
    "list": list,
    "ordered": OrderedDict,
    "default": defaultdict,
    "dict": dict,
    "deque": deque,
    "set": OrderedSet,
    "frozenset": OrderedFrozenSet,
    "random": SeededRandom,
    "body": BestioleFacade,
    "cell": CellType,
    "tool": Tool,
    "object": object,
}
HASHED = ("frozenset", "set", "dict", "default", "ordered")
NAMESPACES = ("class", "module")
_LIBRARY_CLASSES = {*BASES.values(), Counter, *TOOLS} - {Tool}
# A subclass could hide these behind properties of its own.
_FACTORY, _MAXLEN = vars(defaultdict)["default_factory"], vars(deque)["maxlen"]


class Parts(NamedTuple):
    """The content of a mutable object."""

    kind: str
    items: list[Any]
    attributes: dict[str, Any]


def kind_of_instances(cls: type) -> str | None:
    """Returns the key of BASES for a class's instances, or None if they are not mutable data."""
    if cls not in _LIBRARY_CLASSES and not is_own_class(cls):
        return None
    if issubclass(cls, tuple | int | float | str | BaseException) and not issubclass(cls, Enum):
        return None
    return next(kind for kind, base in BASES.items() if base in cls.__mro__)


def take_apart(target: Any) -> Parts | None:
    """Returns an object's content, or None if it is not mutable data."""
    if isinstance(target, type | ModuleType):
        kind = "class" if isinstance(target, type) else "module"
        return Parts(kind, [], _plain(vars(target))) if is_own(target) else None
    if type(target) is FunctionType:
        if not is_own(target):
            return None
        defaults = target.__defaults__, tuple((target.__kwdefaults__ or {}).items())
        return Parts("function", [defaults, *(target.__closure__ or ())], _labelled(vars(target)))
    if (found := kind_of_instances(type(target))) is None:
        return None
    attributes = _attributes(target) if is_own_class(type(target)) else {}
    return Parts(found, _items(found, target), attributes)


def _plain(attributes: Any) -> dict[str, Any]:
    return {name: value for name, value in attributes.items() if is_plain(name)}


def _labelled(attributes: Any) -> dict[str, Any]:
    """With the name that ``wraps`` gave it, if any."""
    return {n: value for n, value in attributes.items() if is_plain(n) or n == WRAPPED_LABELS}


def _slots(cls: type) -> Iterator[tuple[str, Any]]:
    for base in filter(is_own_class, cls.__mro__):
        yield from (
            (n, s) for n, s in _plain(vars(base)).items() if type(s) is MemberDescriptorType
        )


def _attributes(target: Any) -> dict[str, Any]:
    attributes = _labelled(getattr(target, "__dict__", {}))
    if hasattr(type(target), "__slots__"):
        for name, slot in _slots(type(target)):
            with suppress(AttributeError):
                attributes[name] = slot.__get__(target)
    return attributes


def _items(kind: str, target: Any) -> list[Any]:
    match kind:
        case "list":
            return list.copy(target)
        case "dict":
            return list(chain.from_iterable(dict.items(target)))
        case "ordered":
            return list(chain.from_iterable(OrderedDict.items(target)))
        case "default":
            return [_FACTORY.__get__(target), *chain.from_iterable(dict.items(target))]
        case "deque":
            return [_MAXLEN.__get__(target), *deque.__iter__(target)]
        case "set" | "frozenset":
            return list(getattr(target, "_items_", ()))
        case "random":
            return [target.getstate()]
        case "body" | "tool":
            return list(target._state_())
        case "cell":
            with suppress(ValueError):
                return [target.cell_contents]
    return []


def blank(kind: str, cls: Any) -> Any:
    """Returns an empty instance of that class, without calling its code."""
    if not isinstance(cls, type) or kind_of_instances(cls) != kind or issubclass(cls, Enum):
        raise ValueError(f"{cls!r} is not a class of {kind}")
    return SeededRandom(0) if kind == "random" else BASES[kind].__new__(cls)


def set_attributes(target: Any, kind: str, attributes: dict[str, Any]) -> None:
    """Leave the target with exactly these attributes."""
    if WRAPPED_LABELS in attributes and (kind == "function" or is_own_class(type(target))):
        set_labels(target, attributes[WRAPPED_LABELS])
    attributes = _plain(attributes)
    if kind == "function" or kind in NAMESPACES:
        put: Any = type.__setattr__ if kind == "class" else setattr
        remove: Any = type.__delattr__ if kind == "class" else delattr
        for name in _plain(vars(target)).keys() - attributes.keys():
            remove(target, name)
        for name, value in attributes.items():
            put(target, name, value)
    elif is_own_class(type(target)):
        for name, slot in _slots(type(target)):
            with suppress(AttributeError):
                slot.__delete__(target)
            if name in attributes:
                slot.__set__(target, attributes.pop(name))
        if hasattr(target, "__dict__"):
            for name in _plain(vars(target)):
                del vars(target)[name]
            vars(target).update(attributes)


def set_items(target: Any, kind: str, items: list[Any]) -> None:
    match kind:
        case "list":
            list.__init__(target, items)
        case "dict" | "ordered" | "default":
            if kind == "default":
                factory, *items = items
                _FACTORY.__set__(target, factory)
            base: Any = BASES[kind]
            base.clear(target)
            for key, value in zip(items[::2], items[1::2], strict=True):
                base.__setitem__(target, key, value)
        case "deque":
            deque.__init__(target, items[1:], items[0])
        case "set" | "frozenset":
            target._items_ = dict.fromkeys(items)
        case "random":
            target.setstate(items[0])
        case "body":
            BestioleFacade.__init__(target, items[0], OWN_ROW.load(*items[1:]))
        case "tool":
            target._fill_(*items)
        case "function" if items[0]:  # else a default was not data
            target.__defaults__ = items[0][0]
            target.__kwdefaults__ = dict(items[0][1]) or None
        case "cell" if items:
            target.cell_contents = items[0]
