"""The form in which an IA's memory keeps what it has seen: by name, so that all of it can grow."""

from functools import lru_cache
from typing import Any, get_args

import msgspec

from engine.port.messages import Info, WorldInfo


@lru_cache(maxsize=16)  # hashing a cell asks for it
def stored_info(info: WorldInfo) -> bytes:
    return msgspec.msgpack.encode(_by_name(info))


def loaded_info(packed: bytes) -> WorldInfo:
    return msgspec.convert(_in_order(msgspec.msgpack.decode(packed), WorldInfo), WorldInfo)


def _by_name(value: object) -> object:
    if isinstance(value, Info):
        return {name: _by_name(item) for name, item in msgspec.structs.asdict(value).items()}
    return list(map(_by_name, value)) if isinstance(value, tuple) else value


def _in_order(stored: Any, kind: Any) -> object:
    """As a message has it. A field that the memory lacks takes its default."""
    if isinstance(stored, list) and get_args(kind):
        return [_in_order(item, get_args(kind)[0]) for item in stored]
    if isinstance(stored, dict) and isinstance(kind, type) and issubclass(kind, Info):
        fields = msgspec.structs.fields(kind)
        return [_in_order(stored.get(field.name, field.default), field.type) for field in fields]
    return stored
