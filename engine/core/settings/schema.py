"""Reading TOML data as Settings, with messages that people can act on, and writing it back.

msgspec validates too, but in English only, without quoting the value, and with no notion of a
table that changes only some keys of its default.
"""

import base64
import re
from collections.abc import Callable, Sized
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from engine.core.errors import InputError, unknown
from engine.core.settings.declaring import check_plain, expected
from engine.core.settings.toml_text import inline
from engine.core.texts.message import excerpt, message

Shape = TypeVar("Shape")


shape_of: Callable[[Any], inspect.Type] = cache(inspect.type_info)


def default_of(field: inspect.Field) -> Any:
    return field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()


def read(data: object, cls: type[Shape]) -> Shape:
    """Returns plain data as an instance of that class. Raises InputError."""
    result: Shape = _conform(data, shape_of(cls), None, "")
    return result


def read_over(data: object, settings: Shape) -> Shape:
    """Returns the settings with the data's keys replaced, and the others as they are."""
    result: Shape = _conform(data, shape_of(type(settings)), settings, "")
    return result


def unwrapped(shape: inspect.Type) -> tuple[inspect.Type, dict[str, Any]]:
    """Returns a type and its annotations apart.

    "Or None" is dropped, since TOML can only say it by omission.
    """
    extra: dict[str, Any] = {}
    while isinstance(shape, inspect.UnionType | inspect.Metadata):
        if isinstance(shape, inspect.Metadata):
            extra, shape = extra | (shape.extra or {}), shape.type
        else:
            shape = next(t for t in shape.types if not isinstance(t, inspect.NoneType))
    return shape, extra


def write(value: object, default: object = None) -> Any:
    """Returns settings as plain data, without what equals its default."""
    if isinstance(value, msgspec.Struct):
        shape = shape_of(type(value))
        assert isinstance(shape, inspect.StructType)
        usual = {
            f.name: getattr(default, f.name) if default else default_of(f) for f in shape.fields
        }
        members = ((f.encode_name, getattr(value, f.name), usual[f.name]) for f in shape.fields)
        return {key: write(v, base) for key, v, base in members if v is not None and v != base}
    if isinstance(value, dict):
        bases = default if isinstance(default, dict) else {}
        return {k: write(v, bases.get(k)) for k, v in value.items() if v != bases.get(k)}
    if isinstance(value, list | tuple):
        return [write(item) for item in value]
    return base64.b64encode(value).decode() if isinstance(value, bytes) else value


def as_plain(scenario: object) -> Any:
    """Returns settings as plain data, with every default written."""
    return without_unset_keys(msgspec.to_builtins(scenario))


def with_unset_keys(scenario: object) -> Any:
    """Returns settings as plain data, in which a key that has no value is None."""
    return msgspec.json.decode(msgspec.json.encode(scenario))  # so that tuples become lists


def without_unset_keys(data: object) -> Any:
    if isinstance(data, dict):
        return {key: without_unset_keys(item) for key, item in data.items() if item is not None}
    return list(map(without_unset_keys, data)) if isinstance(data, list | tuple) else data


def _conform(value: object, shape: inspect.Type, default: object, place: str) -> Any:
    shape, extra = unwrapped(_member_for(value, shape))
    match shape:
        case inspect.StructType():
            return _struct(value, shape, default, place)
        case inspect.DictType():
            return _dict(value, shape, default, place)
        case inspect.ListType():
            if not isinstance(value, list):
                raise expected(extra.get("shape", "list"), value, place)
            _check_length(value, shape.max_length, place)
            _check_brackets(value, shape.item_type, place)
            items = enumerate(value, 1)
            return [_conform(item, shape.item_type, None, f"{place}[{n}]") for n, item in items]
        case inspect.TupleType():
            if not isinstance(value, list) or len(value) != len(shape.item_types):
                numbers = message("shape.tuple", count=len(shape.item_types))
                raise expected(extra.get("shape", numbers), value, place)
            pairs = zip(value, shape.item_types, strict=True)
            return tuple(_conform(item, its_shape, None, place) for item, its_shape in pairs)
        case inspect.IntType() | inspect.FloatType():
            return _number(value, shape, place)
        case inspect.LiteralType():
            if isinstance(value, str) and value.strip().lower() in shape.values:
                return value.strip().lower()
            raise InputError(
                unknown("error.unknown_value", str(value), map(str, shape.values)), place
            )
        case inspect.BoolType():
            if not isinstance(value, bool):
                raise expected("bool", value, place)
            return value
        case inspect.StrType():
            if not isinstance(value, str) or not re.search(shape.pattern or "", value):
                usual = "identifier" if shape.pattern else "text"
                raise expected(extra.get("shape", usual), value, place)
            _check_length(value, shape.max_length, place)
            keyword = value.strip().lower()
            return keyword if keyword in extra.get("keywords", ()) else value
        case inspect.BytesType():
            try:
                return base64.b64decode(value if isinstance(value, str) else "?", validate=True)
            except ValueError:
                raise expected("base64", value, place) from None
    check_plain(value, place)
    return value


def _member_for(value: object, shape: inspect.Type) -> inspect.Type:
    """Of a key that takes a list or a table, or a number or a word, returns the kind given."""
    if isinstance(shape, inspect.UnionType) and isinstance(value, dict | str):
        kind = inspect.DictType if isinstance(value, dict) else inspect.LiteralType
        return next((each for each in shape.types if isinstance(unwrapped(each)[0], kind)), shape)
    return shape


def _struct(value: object, shape: inspect.StructType, default: object, place: str) -> object:
    if not isinstance(value, dict):
        raise expected("table", value, place)
    fields, given = {field.encode_name: field for field in shape.fields}, {}
    for key, item in value.items():
        at = f"{place}.{excerpt(key)}".lstrip(".")
        if not (field := fields.get(key.lower())):
            raise InputError(unknown("error.unknown_key", key, fields), at)
        if field.name in given:
            raise InputError(message("error.repeated_key", name=key.lower()), at)
        usual = getattr(default, field.name) if default else default_of(field)
        given[field.name] = _conform(item, field.type, usual or None, at)
    if isinstance(default, msgspec.Struct):
        return msgspec.structs.replace(default, **given)
    for key, field in fields.items():
        if field.required and field.name not in given:
            raise InputError(message("error.missing_key", name=key), place)
    return shape.cls(**given)


def _dict(value: object, shape: inspect.DictType, default: object, place: str) -> dict[str, object]:
    if not isinstance(value, dict):
        raise expected("table", value, place)
    result = dict(default) if isinstance(default, dict) else {}
    usual = dict(result)
    for key, item in value.items():
        name = key.lower() if key.lower() in usual else _conform(key, shape.key_type, None, place)
        result[name] = _conform(item, shape.value_type, usual.get(name), f"{place}.{excerpt(key)}")
    _check_length(result, shape.max_length, place)
    return result


def _number(value: Any, shape: inspect.IntType | inspect.FloatType, place: str) -> float:
    whole = isinstance(shape, inspect.IntType)
    low, high = shape.ge, shape.le
    assert low is not None and high is not None  # every setting has a range
    if type(value) not in (int, float) or not low <= value <= high or (whole and value % 1):
        wanted = message("shape.whole" if whole else "shape.number", low=low, high=high)
        raise expected(wanted, value, place)
    return int(value) if whole else float(value)


def _check_brackets(items: list[object], item_shape: inspect.Type, place: str) -> None:
    """Of a list of lists, people leave out a pair of brackets when it has only one."""
    inner = unwrapped(item_shape)[0]
    is_flat = all(isinstance(item, str | int | float) for item in items)
    if isinstance(inner, inspect.TupleType) and is_flat and len(items) == len(inner.item_types):
        raise InputError(message("error.brackets", right=excerpt(inline([items]))), place)


def _check_length(value: Sized, limit: int | None, place: str) -> None:
    if limit is not None and len(value) > limit:
        key = "error.text_too_long" if isinstance(value, str) else "error.too_many_entries"
        raise InputError(message(key, size=len(value), limit=limit), place)
