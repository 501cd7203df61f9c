"""A save as plain data, which each step changes in place."""

from typing import Any, NamedTuple


class Contents(NamedTuple):
    model: str
    states: dict[str, Any]  # by the name of their member
    log: list[Any]  # each entry is a tick and a command
