"""From a NeoNoe scenario or a creature file of releases 1 and 2.

A file that people write need not state its format, so this leaves today's files as they are. Their
keys may be in any letter case, and nothing is checked yet.
"""

import base64
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from engine.storage.migrations.memories import current_memory

Table = dict[str, Any]
_EFFECTS = {"set", "paint", "remove", "add", "infect", "catch"}


def update_scenario(data: Table) -> None:
    """Change the data in place."""
    for rules in _tables(data, "rules"):
        _drop(rules, "fair_ties")  # ties are always fair
    for events in _values(data, "events"):
        if isinstance(events, list):
            events[:] = [event for event in events if not _only_set_fair_ties(event)]
    founders = (
        g for owner in (data, *_tables(data, "managers")) for g in _tables(owner, "creatures")
    )
    arrivals = (group for event in _tables(data, "events") for group in _tables(event, "add"))
    for group in (*founders, *arrivals):
        group.update({key: _memory(item) for key, item in group.items() if key.lower() == "memory"})


def _only_set_fair_ties(event: object) -> bool:
    """Takes that setting out of the event, and tells whether it is left with nothing to do."""
    if not isinstance(event, dict):
        return False
    dropped = False
    for values in _tables(event, "set"):
        dropped |= _drop(values, "rules.fair_ties")
        if any(_drop(rules, "fair_ties") and not rules for rules in _tables(values, "rules")):
            dropped |= _drop(values, "rules")
    return dropped and not any(item for key, item in event.items() if key.lower() in _EFFECTS)


def _memory(stored: object) -> object:
    if isinstance(stored, bytes):
        return current_memory(stored)
    if isinstance(stored, str):
        with suppress(ValueError):  # reading the file says what is wrong with it
            return base64.b64encode(
                current_memory(base64.b64decode(stored, validate=True))
            ).decode()
    return stored


def _values(table: Table, key: str) -> list[Any]:
    return [value for name, value in table.items() if name.lower() == key]


def _tables(table: Table, key: str) -> Iterator[Table]:
    """The table of that name, or each of a list of them."""
    for value in _values(table, key):
        items = value if isinstance(value, list) else [value]
        yield from (item for item in items if isinstance(item, dict))


def _drop(table: Table, key: str) -> bool:
    """Returns whether it was there."""
    spellings = [name for name in table if name.lower() == key]
    for name in spellings:
        del table[name]
    return bool(spellings)
