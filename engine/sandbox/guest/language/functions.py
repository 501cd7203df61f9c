"""The stand-in for ``functools``. The real one copies any attribute, and loops unmetered."""

import functools
import operator
from collections import OrderedDict
from collections.abc import Callable
from types import FunctionType, MethodType
from typing import Any, NamedTuple, Self

from engine.sandbox.guest.language import names
from engine.sandbox.guest.language.budget import call, charged
from engine.sandbox.guest.language.guards import is_own, is_own_class, own_instance, plain_name
from engine.sandbox.guest.language.tools import Tool
from engine.skeleton.services import spend

WRAPPED_LABELS = "_wraps_"  # where a wrapper keeps the labels that it took, for saves
_LABELS = ("__name__", "__qualname__", "__doc__")
_NOTHING: Any = object()


def _check_callable(function: object) -> None:
    if not callable(function):
        raise TypeError(f"expected a function, not {type(function).__name__}")


def reduce(function: Any, items: Any, /, initial: Any = _NOTHING) -> Any:
    remaining = iter(items)
    value = next(remaining, _NOTHING) if initial is _NOTHING else initial
    if value is _NOTHING:
        raise TypeError("reduce() of empty iterable with no initial value")
    for item in remaining:
        value = call(function, value, item)
    return value


class partial(Tool):  # noqa: N801
    __slots__ = ("_arguments_", "_function_", "_named_")
    _arguments_: tuple[Any, ...]
    _function_: Any
    _named_: dict[str, Any]

    def __init__(self, function: Any, /, *arguments: Any, **named: Any) -> None:
        _check_callable(function)
        self._fill_(arguments, function, named)

    def __call__(self, /, *arguments: Any, **named: Any) -> Any:
        spend(len(self._arguments_) + len(self._named_))
        return call(self._function_, *self._arguments_, *arguments, **{**self._named_, **named})

    func = property(lambda self: self._function_)
    args = property(lambda self: self._arguments_)
    keywords = property(lambda self: self._named_)


class CacheInfo(NamedTuple):
    hits: int
    misses: int
    maxsize: int | None
    currsize: int


class Cached(Tool):
    # What it holds is saved with the IA: else a resumed run would work more than an unbroken one.
    __slots__ = ("_function_", "_hits_", "_misses_", "_results_", "_size_", "_typed_")
    _function_: Any
    _hits_: int
    _misses_: int
    _results_: OrderedDict[Any, Any]
    _size_: int | None
    _typed_: bool

    def __init__(self, size: int | None, typed: bool, function: Any) -> None:
        _check_callable(function)
        self._fill_(function, 0, 0, OrderedDict(), size, typed)

    def __call__(self, /, *arguments: Any, **named: Any) -> Any:
        spend(1)
        key = self._key_(arguments, named)
        results = self._results_
        if key in results:
            self._hits_ += 1
            if self._size_ is not None:
                results.move_to_end(key)
            return results[key]
        self._misses_ += 1
        result = results[key] = call(self._function_, *arguments, **named)
        if self._size_ is not None and len(results) > self._size_:
            results.popitem(last=False)
        return result

    def _key_(self, arguments: tuple[Any, ...], named: dict[str, Any]) -> Any:
        if not named and len(arguments) == 1 and type(arguments[0]) in (int, str):
            return arguments[0]
        typed = (*arguments, *named.values()) if self._typed_ else ()
        return arguments, tuple(named.items()), tuple(type(each).__qualname__ for each in typed)

    def __get__(self, instance: object, owner: object = None) -> Any:
        return self if instance is None else MethodType(self, instance)

    def __getattr__(self, name: str) -> Any:
        if name not in names.LABELS:
            raise AttributeError(f"a cached function has no attribute {name!r}")
        return getattr(self._function_, name)

    __doc__ = property(lambda self: self._function_.__doc__)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def cache_info(self) -> CacheInfo:
        return CacheInfo(self._hits_, self._misses_, self._size_, len(self._results_))

    def cache_parameters(self) -> dict[str, Any]:
        return {"maxsize": self._size_, "typed": self._typed_}

    def cache_clear(self) -> None:
        self._results_.clear()
        self._hits_ = self._misses_ = 0


def lru_cache(maxsize: Any = 128, typed: bool = False) -> Any:
    if callable(maxsize):
        return Cached(128, bool(typed), maxsize)
    size = None if maxsize is None else max(0, operator.index(maxsize))
    return partial(Cached, size, bool(typed))


def cache(function: Any, /) -> Cached:
    return Cached(None, False, function)


class cached_property(Tool):  # noqa: N801
    __slots__ = ("_function_", "_name_")
    _function_: Any
    _name_: str | None

    def __init__(self, func: Any) -> None:
        _check_callable(func)
        self._fill_(func, None)

    def __set_name__(self, owner: type, name: str) -> None:
        self._name_ = self._name_ or name

    def __get__(self, instance: object, owner: object = None) -> Any:
        if instance is None:
            return self
        if self._name_ is None or not hasattr(own_instance(instance), "__dict__"):
            raise TypeError("cached_property belongs in a class statement that has no __slots__")
        name = plain_name(self._name_)
        value = vars(instance)[name] = call(self._function_, instance)
        return value


def _comparison(holds: Callable[[Any, int], Any]) -> Any:
    def compare(self: "SortKey", other: object) -> Any:
        if type(other) is not SortKey:
            raise TypeError("other argument must be a key from cmp_to_key")
        return holds(call(self._compare_, self._value_, other._value_), 0)

    return compare


class SortKey(Tool):
    __slots__ = ("_compare_", "_value_")
    _compare_: Any
    _value_: Any

    def __init__(self, compare: Any, obj: Any) -> None:
        self._fill_(compare, obj)

    __lt__, __le__ = _comparison(operator.lt), _comparison(operator.le)
    __gt__, __ge__ = _comparison(operator.gt), _comparison(operator.ge)
    __eq__ = _comparison(operator.eq)


def cmp_to_key(mycmp: Any) -> partial:
    return partial(SortKey, mycmp)


def total_ordering(cls: Any) -> Any:
    if not is_own_class(cls):
        raise TypeError("total_ordering only applies to the IA's own classes")
    return functools.total_ordering(cls)


def set_labels(wrapper: Any, labels: Any) -> None:
    """Gives a wrapper the name and the docstring of what it wraps.

    Never ``__module__``, which tells what is the IA's own.
    """
    for name, text in zip(_LABELS, labels, strict=True):
        if type(text) is str:
            object.__setattr__(wrapper, name, text)
    vars(wrapper)[WRAPPED_LABELS] = labels


def update_wrapper(wrapper: Any, wrapped: Any) -> Any:
    is_function = type(wrapper) is FunctionType and is_own(wrapper)
    if not (is_function or is_own_class(type(wrapper))):
        raise TypeError("wraps only applies to the IA's own functions and objects")
    found = (getattr(wrapped, name, None) for name in _LABELS)
    set_labels(wrapper, tuple(text if type(text) is str else None for text in found))
    if type(wrapped) is FunctionType and is_own(wrapped):
        attributes = charged(vars(wrapped)).items()
        vars(wrapper).update({name: value for name, value in attributes if names.is_plain(name)})
    return wrapper


def wraps(wrapped: Any) -> partial:
    return partial(update_wrapper, wrapped=wrapped)
