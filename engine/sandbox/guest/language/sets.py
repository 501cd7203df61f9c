"""Sets that iterate in insertion order, as CPython's do not from one process to the next."""

from collections import abc
from collections.abc import Iterable, Iterator
from enum import Enum
from types import GenericAlias
from typing import Any, Self

from engine.sandbox.guest.language.budget import charged
from engine.skeleton.value import Value


class _Algebra(abc.Set[Any]):
    """Operators whose results keep the order of the left side, then of the right."""

    __slots__ = ()

    def __and__(self, other: Any) -> Any:
        other = _as_set(other)
        return self._from_iterable(item for item in charged(self) if item in other)

    def __or__(self, other: Any) -> Any:
        return self._from_iterable([*self, *charged(other)])

    def __sub__(self, other: Any) -> Any:
        other = _as_set(other)
        return self._from_iterable(item for item in charged(self) if item not in other)

    def __xor__(self, other: Any) -> Any:
        other = _as_set(other)
        return (self - other) | (OrderedSet(other) - self)

    def isdisjoint(self, other: Iterable[Any]) -> bool:
        return not any(item in self for item in charged(other))

    @classmethod
    def _from_iterable(cls, it: Iterable[Any]) -> Any:
        return OrderedFrozenSet(it) if issubclass(cls, OrderedFrozenSet) else OrderedSet(it)


def _as_set(items: Any) -> Any:
    """A dict's views combine with any iterable, which "in" would use up or search slowly."""
    return items if isinstance(items, abc.Set) else OrderedSet(items)


class _Stored(_Algebra):
    __slots__ = ("_items_",)
    __class_getitem__: Any = classmethod(GenericAlias)

    def __init__(self, items: Iterable[Any] = (), /) -> None:
        self._items_ = dict.fromkeys(iter(charged(items)))

    def __contains__(self, item: object) -> bool:
        return (OrderedFrozenSet(item) if type(item) is OrderedSet else item) in self._items_

    def __iter__(self) -> Iterator[Any]:
        return iter(self._items_)

    def __len__(self) -> int:
        return len(self._items_)

    def copy(self) -> Any:
        return self._from_iterable(self)

    __copy__ = copy

    def union(self, *others: Iterable[Any]) -> Any:
        return self._from_iterable(item for items in (self, *others) for item in items)

    def intersection(self, *others: Iterable[Any]) -> Any:
        sets = [OrderedSet(other) for other in others]
        return self._from_iterable(i for i in charged(self) if all(i in other for other in sets))

    def difference(self, *others: Iterable[Any]) -> Any:
        return self - OrderedSet().union(*others)

    def symmetric_difference(self, other: Iterable[Any]) -> Any:
        return self ^ OrderedSet(other)

    def issubset(self, other: Iterable[Any]) -> bool:
        return self <= OrderedSet(other)

    def issuperset(self, other: Iterable[Any]) -> bool:
        return self >= OrderedSet(other)

    def _braces_(self) -> str:
        return "{" + ", ".join(map(repr, charged(self))) + "}"


class OrderedFrozenSet(_Stored):
    __slots__ = ()

    def __hash__(self) -> int:
        return hash(frozenset(map(repeatable_hash, self._items_)))

    def __repr__(self) -> str:
        return f"frozenset({self._braces_() if self else ''})"


class OrderedSet(_Stored, abc.MutableSet[Any]):
    __slots__ = ()

    def add(self, value: Any) -> None:
        self._items_[value] = None

    def discard(self, value: Any) -> None:
        self._items_.pop(OrderedFrozenSet(value) if type(value) is OrderedSet else value, None)

    def pop(self) -> Any:
        if not self._items_:
            raise KeyError("pop from an empty set")
        return self._items_.popitem()[0]

    def clear(self) -> None:
        self._items_.clear()

    def update(self, *others: Iterable[Any]) -> None:
        for other in others:
            self._items_.update(dict.fromkeys(other))

    def intersection_update(self, *others: Iterable[Any]) -> None:
        self._items_ = self.intersection(*others)._items_

    def difference_update(self, *others: Iterable[Any]) -> None:
        for item in OrderedSet().union(*others):
            self.discard(item)

    def symmetric_difference_update(self, other: Iterable[Any]) -> None:
        self._items_ = self.symmetric_difference(other)._items_

    def __ior__(self, other: Any) -> Self:
        self.update(charged(other))
        return self

    def __repr__(self) -> str:
        return self._braces_() if self else "set()"


for _class, _name in ((OrderedSet, "set"), (OrderedFrozenSet, "frozenset")):
    _class.__name__ = _class.__qualname__ = _name
    _class.__module__ = "builtins"


class DictView(_Algebra):
    """A dict's keys or items."""

    __slots__ = ("_view_",)

    def __init__(self, view: Any) -> None:
        self._view_ = view

    def __contains__(self, item: object) -> bool:
        return item in self._view_

    def __iter__(self) -> Any:
        return iter(self._view_)

    def __reversed__(self) -> Any:
        return reversed(self._view_)

    def __len__(self) -> int:
        return len(self._view_)

    def __repr__(self) -> str:
        return repr(self._view_)


def repeatable_hash(value: Any) -> int:
    """``hash``, but 0 for whatever Python hashes by its address."""
    method: object = type(value).__hash__
    if method is tuple.__hash__:
        return hash(tuple(map(repeatable_hash, value)))
    result = hash(value)
    by_content = isinstance(value, int | str | bytes | Enum | Value) or hasattr(method, "__code__")
    return result if by_content or (isinstance(value, float) and value == value) else 0
