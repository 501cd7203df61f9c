"""Charging work to the meter. Compiled code and the curated library call these."""

import operator
from collections import deque
from collections.abc import Callable, Iterator
from functools import wraps
from types import BuiltinMethodType, MethodDescriptorType
from typing import Any, NoReturn

from engine.skeleton.services import BudgetExceeded, spend

MAX_INTEGER_BITS = 16_384
_CHARACTERS_PER_UNIT = 16
_SEQUENCES = (list, tuple, deque)
_TEXTS = (str, bytes)

# Calls by these names are charged at the call site, since the callee cannot be wrapped.
READS_ARGUMENTS = frozenset(
    "list tuple dict deque Counter OrderedDict defaultdict extend extendleft update fromkeys "
    "subtract join".split()
)
READS_RECEIVER = frozenset(
    "sort reverse index count remove copy find rfind replace split splitlines upper lower "
    "encode".split()
)


def overrun() -> NoReturn:
    """Stops an IA that has spent its budget."""
    raise BudgetExceeded


def counted(items: Any) -> Iterator[Any]:
    """Yields the items, charging a unit for each."""
    for item in items:
        spend(1)
        yield item


def charged(items: Any) -> Any:
    """Charge for reading a collection, at once if its size is known and otherwise item by item."""
    if isinstance(items, Iterator):
        return counted(items)
    if isinstance(items, _TEXTS):
        spend(len(items) // _CHARACTERS_PER_UNIT)
    elif type(items) is range:
        spend(max(0, (items.stop - items.start) // items.step))  # len() overflows
    elif hasattr(type(items), "__len__"):
        spend(len(items))
    return items


def searched(container: Any) -> Any:
    """Charges for the right side of ``in``. Hashed containers and ranges answer at once."""
    if type(container) is not dict and isinstance(container, (*_SEQUENCES, *_TEXTS, Iterator)):
        return charged(container)
    return container


def call_reading_arguments(callee: Any, /, *arguments: Any, **named: Any) -> Any:
    from_user = hasattr(callee, "__code__") and "_meter_" in callee.__builtins__
    if not from_user:
        arguments = tuple(map(charged, arguments))
    return callee(*arguments, **named)


def call_reading_receiver(callee: Any, /, *arguments: Any, **named: Any) -> Any:
    if type(callee) is BuiltinMethodType and type(callee.__self__) is not range:
        charged(callee.__self__)
    return callee(*arguments, **named)


def call(callee: Any, /, *arguments: Any, **named: Any) -> Any:
    """A call that the library makes for the IA. It costs what it would if it were written out."""
    spend(1)
    if type(callee) is MethodDescriptorType and arguments:  # as in list.sort(items)
        callee = callee.__get__(arguments[0], type(arguments[0]))
        arguments = arguments[1:]
    name = getattr(callee, "__name__", None)
    if type(name) is str and name in READS_ARGUMENTS:
        return call_reading_arguments(callee, *arguments, **named)
    if type(name) is str and name in READS_RECEIVER:
        return call_reading_receiver(callee, *arguments, **named)
    return callee(*arguments, **named)


def reading(function: Callable[..., Any], position: int = 0) -> Callable[..., Any]:
    """The function, charging for the collection that it takes at that position."""

    compares = function in (min, max)  # given several arguments, these read no collection

    @wraps(function)
    def metered(*arguments: Any, **named: Any) -> Any:
        has_collection = len(arguments) == 1 if compares else len(arguments) > position
        if has_collection:
            arguments = (
                *arguments[:position],
                charged(arguments[position]),
                *arguments[position + 1 :],
            )
        return function(*arguments, **named)

    return metered


def producing(function: Callable[..., Any]) -> Callable[..., Any]:
    """The function, charging for each item of the iterator that it returns."""

    @wraps(function, updated=())
    def metered(*arguments: Any, **named: Any) -> Iterator[Any]:
        return counted(function(*map(charged, arguments), **named))

    return metered


def reserve_integer(bits: int) -> None:
    """Charges for an integer of that size before it is computed, or refuses it."""
    if bits > MAX_INTEGER_BITS:
        raise OverflowError(f"integers are limited to {MAX_INTEGER_BITS} bits")
    spend(max(0, bits) >> 6)


def multiply(left: Any, right: Any, apply: Callable[[Any, Any], Any] = operator.mul) -> Any:
    if type(right) is float or type(left) is float:
        return apply(left, right)
    if isinstance(left, int) and isinstance(right, int):
        bits = int.bit_length(left) + int.bit_length(right)
        if bits > 64:
            reserve_integer(bits)
    else:
        sequence, times = (right, left) if isinstance(left, int) else (left, right)
        if isinstance(times, int) and isinstance(sequence, _SEQUENCES + _TEXTS):
            size = len(sequence) * max(0, operator.index(times))
            spend(size // _CHARACTERS_PER_UNIT if isinstance(sequence, _TEXTS) else size)
    return apply(left, right)


def power(left: Any, right: Any, apply: Callable[[Any, Any], Any] = operator.pow) -> Any:
    if isinstance(left, int) and isinstance(right, int):
        reserve_integer(max(0, int.bit_length(left) - 1) * operator.index(right))
    return apply(left, right)


def shift(left: Any, right: Any, apply: Callable[[Any, Any], Any] = operator.lshift) -> Any:
    if isinstance(left, int) and isinstance(right, int):
        reserve_integer(int.bit_length(left) + operator.index(right))
    return apply(left, right)
