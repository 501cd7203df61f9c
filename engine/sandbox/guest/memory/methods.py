"""Bound methods that the IA did not write, such as ``queue.append``: an owner and a name."""

from contextlib import suppress
from types import (
    BuiltinMethodType,
    FunctionType,
    MethodDescriptorType,
    MethodType,
    MethodWrapperType,
    WrapperDescriptorType,
)
from typing import Any

from engine.sandbox.guest.language import guards, names

BOUND = (MethodType, BuiltinMethodType, MethodWrapperType)
_UNBOUND = (FunctionType, MethodDescriptorType, WrapperDescriptorType)


def owner_and_name(value: Any) -> tuple[Any, str] | None:
    """Returns a bound method's owner and name, or None unless ``bind`` would give it back."""
    if type(value) not in BOUND or type(value := guards.unguarded(value)) not in BOUND:
        return None
    owner = value.__self__
    name = getattr(value, "__name__", None)
    with suppress(ValueError):
        if type(name) is str and _library_method(owner, name) == value:
            return owner, name
    return None


def bind(owner: Any, name: str) -> Any:
    """Returns the owner's method of that name, guarded as if the IA had asked for it."""
    method = _library_method(owner, name)
    return guards.guarded(name, method) if name in names.CHECKED_AT_RUN_TIME else method


def _library_method(owner: Any, name: str) -> Any:
    """Only by a name that any object answers, and without running the IA's code."""
    if name in names.OPEN_METHODS or (names.is_plain(name) and not name.startswith("_")):
        if type(owner) is type and not guards.is_own_class(owner):  # such as dict.fromkeys
            if type(method := getattr(owner, name, None)) in BOUND:
                return method
        elif not isinstance(owner, type):
            for cls in type(owner).__mro__:
                if not guards.is_own_class(cls) and type(vars(cls).get(name)) in _UNBOUND:
                    return vars(cls)[name].__get__(owner, type(owner))
    raise ValueError(f"no method {name!r}")
