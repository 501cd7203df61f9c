"""Bringing what earlier releases stored up to date. Nothing else knows an old format.

A step works on plain data and spells out the old layout, so that it never changes once written.
A new column, layer or setting with a default needs no step.
"""

import msgspec

from engine.storage.migrations.contents import Contents
from engine.storage.migrations.save_format_1 import to_format_2
from engine.storage.migrations.save_format_2 import to_format_3

Members = dict[str, bytes]  # of a save's archive, by name
_STEPS = [to_format_2, to_format_3]
FORMAT = len(_STEPS) + 1


def migrated(version: int, model: str, states: Members, log: bytes) -> tuple[Members, bytes]:
    """A save's states and log in today's format. Raises ValueError, TypeError, AttributeError or
    LookupError if they are not of that version."""
    if version == FORMAT:
        return states, log
    if version < 1:
        raise ValueError("no such format")
    decode, encode = msgspec.msgpack.decode, msgspec.msgpack.encode
    save = Contents(model, {name: decode(state) for name, state in states.items()}, decode(log))
    for step in _STEPS[version - 1 :]:
        step(save)
    return {name: encode(state) for name, state in save.states.items()}, encode(save.log)
