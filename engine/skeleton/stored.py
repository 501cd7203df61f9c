"""The form in which an IA's memory keeps what it has seen.

What release 1 knew stands in its order. What came later stands by name, and only where it differs
from its default: so an old save opens, and an old run keeps its digest.
"""

from functools import lru_cache
from typing import Any, get_args

import msgspec

from engine.port.layout import BODY_COLUMNS, BODY_ROW, OWN_ROW
from engine.port.messages import Info, WorldInfo
from engine.port.rows import Extras


def stored_row(row: tuple[int, ...]) -> tuple[object, ...]:
    """Of a body, or of one's own."""
    first, extras = (BODY_ROW if len(row) == BODY_COLUMNS else OWN_ROW).store(row)
    return (first, extras) if extras else (first,)


def loaded_row(first: tuple[int, ...], extras: Extras = ()) -> tuple[int, ...]:
    layout = BODY_ROW if len(first) == BODY_ROW.first_width else OWN_ROW
    return tuple(layout.load(first, extras))


@lru_cache(maxsize=16)  # hashing a cell asks for it
def stored_info(info: WorldInfo) -> bytes:
    return msgspec.msgpack.encode(_stored(info))


def loaded_info(packed: bytes) -> WorldInfo:
    return msgspec.convert(_in_order(msgspec.msgpack.decode(packed), WorldInfo), WorldInfo)


def _stored(value: object) -> object:
    if not isinstance(value, Info):
        return list(map(_stored, value)) if isinstance(value, tuple) else value
    members = [(field, getattr(value, field.name)) for field in msgspec.structs.fields(value)]
    first = [_stored(item) for field, item in members if field.required]
    added = {f.name: _stored(item) for f, item in members if not f.required and item != f.default}
    return [*first, added] if added else first


def _in_order(stored: Any, kind: Any) -> object:
    if members := get_args(kind)[:1] if isinstance(stored, list) else ():
        return [_in_order(item, members[0]) for item in stored]
    if not (isinstance(kind, type) and issubclass(kind, Info)):
        return stored
    fields = msgspec.structs.fields(kind)
    given = dict(zip((field.name for field in fields if field.required), stored, strict=False))
    given |= stored[-1] if len(stored) > len(given) else {}
    return [_in_order(given.get(field.name, field.default), field.type) for field in fields]
