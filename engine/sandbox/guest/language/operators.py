"""The stand-in for ``operator``: each name is guarded and charged as its syntax would be."""

import operator
from collections import deque
from collections.abc import Callable
from typing import Any

from engine.sandbox.guest.language import budget
from engine.sandbox.guest.language.budget import charged
from engine.sandbox.guest.language.guards import get_attribute
from engine.sandbox.guest.language.tools import Tool
from engine.skeleton.services import spend

Binary = Callable[[Any, Any], Any]
# These do what their operator does, and that has neither a guard nor a price.
UNCHANGED = (
    "abs and_ delitem eq floordiv ge gt iand ifloordiv imatmul imod index inv invert ior irshift "
    "is_ is_not isub itruediv ixor le lt matmul mod ne neg not_ or_ pos rshift sub truediv truth "
    "xor"
)
_SEQUENCES = (list, tuple, deque, str, bytes)


def getitem(container: Any, key: Any, /) -> Any:
    return charged(container[key]) if type(key) is slice else container[key]


def setitem(container: Any, key: Any, value: Any, /) -> None:
    container[key] = charged(value) if type(key) is slice else value


def contains(container: Any, item: Any, /) -> bool:
    scanned = type(container) is range and type(item) not in (int, bool)
    return item in (charged(container) if scanned else budget.searched(container))


class itemgetter(Tool):  # noqa: N801
    __slots__ = ("_keys_",)
    _keys_: tuple[Any, ...]

    def __init__(self, key: Any, /, *keys: Any) -> None:
        self._fill_((key, *keys))

    def __call__(self, container: Any, /) -> Any:
        spend(len(keys := self._keys_))
        if len(keys) == 1:
            return getitem(container, keys[0])
        return tuple(getitem(container, key) for key in keys)


def _follow(target: Any, path: str) -> Any:
    for name in str.split(path, "."):
        spend(1)
        target = get_attribute(target, name)
    return target


class attrgetter(Tool):  # noqa: N801
    __slots__ = ("_paths_",)
    _paths_: tuple[str, ...]

    def __init__(self, path: str, /, *paths: str) -> None:
        if not all(isinstance(each, str) for each in (path, *paths)):
            raise TypeError("attribute name must be a string")
        self._fill_((path, *paths))

    def __call__(self, target: Any, /) -> Any:
        found = tuple(_follow(target, path) for path in self._paths_)
        return found[0] if len(found) == 1 else found


class methodcaller(Tool):  # noqa: N801
    __slots__ = ("_arguments_", "_name_", "_named_")
    _arguments_: tuple[Any, ...]
    _name_: str
    _named_: dict[str, Any]

    def __init__(self, name: str, /, *arguments: Any, **named: Any) -> None:
        if not isinstance(name, str):
            raise TypeError("method name must be a string")
        self._fill_(arguments, name, named)

    def __call__(self, target: Any, /) -> Any:
        spend(len(self._arguments_) + len(self._named_))
        return budget.call(get_attribute(target, self._name_), *self._arguments_, **self._named_)


def _join(left: Any, right: Any, apply: Binary) -> Any:
    """Unlike ``+``, this can be repeated by a loop that the IA did not write."""
    if isinstance(left, list | deque) and apply in (operator.iadd, operator.iconcat):
        return apply(left, charged(right))
    if isinstance(left, _SEQUENCES) and isinstance(right, _SEQUENCES):
        return apply(charged(left), charged(right))
    return apply(left, right)


def _search(items: Any, item: Any, apply: Binary) -> Any:
    return apply(charged(items), item)


def _metered_by(meter: Callable[[Any, Any, Binary], Any], name: str) -> Binary:
    apply = getattr(operator, name)

    def metered(left: Any, right: Any, /) -> Any:
        return meter(left, right, apply)

    metered.__name__ = metered.__qualname__ = name
    return metered


REPLACED: dict[str, Any] = {
    **{each.__name__: each for each in (getitem, setitem, contains, budget.call)},
    **{each.__name__: each for each in (itemgetter, attrgetter, methodcaller)},
    **{
        name: _metered_by(meter, name)
        for meter, listed in (
            (_join, "add iadd concat iconcat"),
            (_search, "countOf indexOf"),
            (budget.multiply, "mul imul"),
            (budget.power, "pow ipow"),
            (budget.shift, "lshift ilshift"),
        )
        for name in listed.split()
    },
}
