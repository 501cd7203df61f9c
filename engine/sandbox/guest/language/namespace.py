"""The built-in names of an IA's modules."""

import builtins
import operator
from typing import Any

from engine.core.plugins.faults import MAX_TEXT
from engine.port.messages import MAX_NOTES
from engine.sandbox.guest.language import budget, classes, guards
from engine.sandbox.guest.language.sets import OrderedFrozenSet, OrderedSet, repeatable_hash
from engine.sandbox.guest.language.summing import plain_sum
from engine.skeleton.services import BudgetExceeded, meter, spend, stage

_PRINT_COST = 10
_UNCHANGED = (
    "Ellipsis NotImplemented abs ascii bin bool bytes callable chr classmethod complex dict "
    "divmod enumerate filter float format hex int isinstance issubclass len list map next object "
    "oct ord property range repr reversed round slice staticmethod str super tuple zip "
    "ArithmeticError AssertionError AttributeError BaseException Exception GeneratorExit "
    "ImportError IndexError KeyError KeyboardInterrupt LookupError MemoryError NameError "
    "NotImplementedError OverflowError RecursionError RuntimeError StopIteration SystemExit "
    "TypeError UnboundLocalError ValueError ZeroDivisionError EOFError FloatingPointError "
    "ModuleNotFoundError OSError TimeoutError UnicodeDecodeError UnicodeEncodeError UnicodeError "
    "Warning"
)

printed: list[tuple[str, int | None, int | None]] = []  # with the creature and the tick


def _print(
    *values: object, sep: str | None = " ", end: object = None, flush: object = None
) -> None:
    spend(_PRINT_COST)
    line = (" " if sep is None else sep).join(map(str, values))  # even if dropped: it runs code
    if len(printed) < MAX_NOTES:
        printed.append((line[:MAX_TEXT], *stage.player()))


def _pow(base: Any, exp: Any, mod: Any = None) -> Any:
    if mod is None:
        return budget.power(base, exp)
    spend(int.bit_length(exp) * (1 + int.bit_length(mod) // 64))
    return pow(base, exp, mod)


def _iter(source: Any, *sentinel: Any) -> Any:
    return budget.counted(iter(source, sentinel[0])) if sentinel else iter(source)


PUBLIC: dict[str, Any] = {
    **{name: getattr(builtins, name) for name in _UNCHANGED.split()},
    **{f.__name__: budget.reading(f) for f in (all, any, max, min, sorted, plain_sum)},
    "delattr": guards.delete_attribute,
    "frozenset": OrderedFrozenSet,
    "getattr": guards.get_attribute,
    "hasattr": guards.has_attribute,
    "hash": repeatable_hash,
    "iter": _iter,
    "pow": _pow,
    "print": _print,
    "set": OrderedSet,
    "setattr": guards.set_attribute,
    "type": classes.type_of,
}

# What the policy and the metering compile into calls.
INTERNAL: dict[str, Any] = {
    "__build_class__": classes.build_class,
    "_charged_": budget.charged,
    "_frozen_setter_": guards.frozen_setter,
    "_getattr_": guards.get_attribute,
    "_ilshift_": operator.ilshift,
    "_imul_": operator.imul,
    "_ipow_": operator.ipow,
    "_lshift_": budget.shift,
    "_meter_": meter,
    "_mul_": budget.multiply,
    "_overrun_": budget.overrun,
    "_pow_": budget.power,
    "_private_": guards.private,
    "_reads_arguments_": budget.call_reading_arguments,
    "_reads_receiver_": budget.call_reading_receiver,
    "_searched_": budget.searched,
    "_set_": OrderedSet,
    "_spend_": spend,
    "_stop_": BudgetExceeded,
    "_type_": classes.type_of,
    "_writable_": guards.writable,
}
