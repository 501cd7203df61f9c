"""The checks that have to wait until the code runs, because they depend on the object."""

from _string import formatter_field_name_split, formatter_parser  # type: ignore[import-not-found]
from abc import ABCMeta
from collections import Counter, OrderedDict, abc, defaultdict, deque
from functools import partial
from types import BuiltinMethodType, FunctionType, MethodType, ModuleType
from typing import Any

from engine.sandbox.guest.language import names
from engine.sandbox.guest.language.budget import charged
from engine.sandbox.guest.language.sets import DictView
from engine.skeleton import BestioleIA, BestioleIAConfig, ConfigField
from engine.skeleton.drawing import DRAWING

_writable_types: set[type] = {ConfigField}  # grows with each of the IA's classes that is met
# Bases whose methods can be named, as in "dict.__init__(self)": they rewrite nothing read-only.
_OPEN_BASES = (
    *(BestioleIA, BestioleIAConfig, object, list, dict),
    *(Counter, OrderedDict, defaultdict, deque),
)


def is_own_class(cls: object) -> bool:
    return isinstance(cls, type) and str(cls.__module__).startswith(names.MODULE_PREFIX)


def is_own(target: object) -> bool:
    """Whether it is one of the IA's modules, functions or classes, or an instance of those."""
    if type(target) is FunctionType:
        return "_meter_" in getattr(target, "__builtins__", ())
    if type(target) is ModuleType:
        return target.__name__.startswith(names.MODULE_PREFIX)
    return is_own_class(target if isinstance(target, type) else type(target))


def _label(target: object) -> str:
    return target.__name__ if isinstance(target, type | ModuleType) else type(target).__name__


def writable(target: Any) -> Any:
    """Returns the target if an IA may set its attributes. Raises AttributeError if not."""
    if type(target) in _writable_types:
        return target
    if not is_own(target):
        raise AttributeError(f"{_label(target)} is read-only")
    if is_own_class(type(target)):
        _writable_types.add(type(target))
    return target


def own_instance(target: Any) -> Any:
    """Returns the target if it is of one of the IA's classes. Raises AttributeError if not."""
    if not is_own_class(type(target)):
        raise AttributeError(f"{_label(target)} is read-only")
    return target


def private(target: Any) -> Any:
    """Returns the target if an IA may read its ``_names``. Raises AttributeError if not."""
    if type(target) in _writable_types:
        return target
    if not is_own(target.__self__ if type(target) is super else target):  # type: ignore[attr-defined]
        raise AttributeError(f"the private attributes of {_label(target)} are out of reach")
    return target


def _check_template(template: str) -> None:
    for _, field, specification, _ in formatter_parser(template):
        if field is not None:
            for is_attribute, name in formatter_field_name_split(field)[1]:
                if is_attribute and (name[0] == "_" or name in names.FORBIDDEN | names.LEAKY):
                    raise ValueError(f"format cannot look inside {{{field}}}: use an f-string")
            _check_template(specification)


def _format(method: Any, template: str, /, *arguments: Any, **named: Any) -> Any:
    _check_template(template)
    return charged(method(template, *arguments, **named))


def _ordered_view(method: Any, /, *arguments: Any) -> Any:
    view = method(*arguments)
    return DictView(view) if isinstance(view, abc.MappingView) else view


def _checked(target: Any, name: str) -> Any:
    # Listing who may answer, since a proxy such as a generic alias would forward the question.
    if name == "obj" and (isinstance(target, AttributeError) or not is_own(target)):
        raise AttributeError(f"the obj of {_label(target)} is out of reach")
    return guarded(name, getattr(target, name))


def guarded(name: str, value: Any) -> Any:
    """What an IA gets in place of an attribute whose name is checked at run time."""
    if name in ("keys", "items"):
        native = type(value) is BuiltinMethodType or value is getattr(dict, name)
        inherited = getattr(value, "__module__", None) == "collections.abc"
        return partial(_ordered_view, value).__call__ if native or inherited else value
    if value is str.format or value is str.format_map:
        return partial(_format, value).__call__
    if type(value) is BuiltinMethodType and isinstance(value.__self__, str):
        return partial(_format, getattr(str, value.__name__), value.__self__).__call__
    if getattr(value, "__func__", None) is ABCMeta.register:
        raise AttributeError("register is not available: inherit from the class")
    return value


def unguarded(method: Any) -> Any:
    """The bound method that ``guarded`` stood in for, if it did. Never for an IA to hold."""
    if type(stand_in := method.__self__) is not partial:
        return method
    if stand_in.func is _format and len(stand_in.args) == 2:
        return stand_in.args[0].__get__(stand_in.args[1])
    return stand_in.args[0] if stand_in.func is _ordered_view else None


def plain_name(name: str) -> str:
    """Returns the name if an IA may use it for an attribute. Raises AttributeError if not."""
    name = str.__str__(name)  # a true str: a subclass could lie to the checks
    if not names.is_plain(name):
        raise AttributeError(f"an IA cannot use the attribute {name!r}")
    return name


def _is_open_base(target: object) -> bool:
    return type(target) is type and (target in _OPEN_BASES or issubclass(target, Exception))


def get_attribute(target: Any, name: str, *default: Any) -> Any:
    if type(name) is not str:
        name = str.__str__(name)
    try:
        if name in names.CHECKED_AT_RUN_TIME:
            return _checked(target, name)
        if name in names.OWN_ONLY:
            # Calling __init__ again would rewrite a read-only object.
            return getattr(target if _is_open_base(target) else private(target), name)
        if name not in names.UNGUARDED:
            plain_name(name)
            if name.startswith("_") and name not in names.NAMEDTUPLE_API:
                private(target)
        value = getattr(target, name)
        # An IA that asks whether it has a ``draw`` yet is about to make its own.
        return default[0] if default and value is DRAWING and name == "draw" else value
    except AttributeError:
        if default:
            return default[0]
        raise


def has_attribute(target: Any, name: str) -> bool:
    missing = object()
    return get_attribute(target, name, missing) is not missing


def set_attribute(target: Any, name: str, value: Any) -> None:
    setattr(writable(target), plain_name(name), value)


def set_frozen(target: Any, name: str, value: Any, /) -> None:
    """``object.__setattr__``, by which a frozen dataclass completes itself."""
    object.__setattr__(own_instance(target), plain_name(name), value)


def frozen_setter(source: Any) -> Any:
    """The ``__setattr__`` of ``object`` or of ``super()``."""
    if type(source) is super:
        return MethodType(set_frozen, source.__self__)  # type: ignore[attr-defined]
    if source is not object:
        raise AttributeError("an IA cannot use the attribute '__setattr__'")
    return set_frozen


def delete_attribute(target: Any, name: str) -> None:
    delattr(writable(target), plain_name(name))
