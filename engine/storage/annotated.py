"""Writing a scenario into the text that it came from, so that its comments and order stay."""

from collections.abc import MutableMapping, MutableSequence
from difflib import SequenceMatcher
from typing import Any

import tomlkit
from tomlkit.items import AoT, Array, Comment, InlineTable, Integer, Table, Trivia, Whitespace

from engine.core import toml_text

_ONE_LINE = 80  # characters of a list
_MOST_TABLES = 300  # in a list that is revised entry by entry: tomlkit takes quadratic time


def revised(text: str, old: Any, new: Any, brief: Any) -> str:
    """Only what differs between ``old`` and ``new`` is touched. Both are plain data with every
    default written; ``brief`` is the new data without them."""
    document = tomlkit.parse(text)
    _revise_table(document, old, new, brief)
    return tomlkit.dumps(document)


def _revise(holder: Any, key: str | int, old: Any, new: Any, brief: Any) -> None:
    """``brief`` is None where the new value is the default."""
    if old == new:
        return
    written = holder[key]
    if isinstance(written, MutableMapping) and isinstance(new, dict):
        _revise_table(written, old, new, brief or {})
    elif isinstance(written, MutableSequence) and _is_revisable(old, new):
        _revise_list(written, old, new, brief or new)
    else:
        holder[key] = _item(new if brief is None else brief, holder)


def _is_revisable(old: list[Any], new: Any) -> bool:
    if not (old and new and isinstance(new, list)):
        return False
    rows = len(old) == len(new) and isinstance(new[0], str)
    return rows or max(len(old), len(new)) <= _MOST_TABLES


def _revise_table(table: Any, old: dict[str, Any], new: dict[str, Any], brief: Any) -> None:
    for name in old | new:
        spellings = (key for key in table if key.lower() == name and key not in old)
        key = name if name in table else next(spellings, None)
        if key is None:
            if name in brief and old.get(name) != new[name]:
                remarks = _take_remarks(table)
                table[name] = _item(brief[name], table)
                _put_remarks(table, remarks)
        elif name in new:
            _revise(table, key, old.get(name), new[name], brief.get(name))
        else:
            del table[key]


def _revise_list(items: Any, old: list[Any], new: list[Any], brief: list[Any]) -> None:
    """From the end, so that earlier positions stay right."""
    named = all(isinstance(item, dict) and "name" in item for item in (*old, *new))
    before, after = (
        [item["name"] if named else repr(item) for item in side] for side in (old, new)
    )
    blocks = (
        [("replace", 0, len(old), 0, len(new))]
        if len(old) == len(new) and not named
        else SequenceMatcher(None, before, after).get_opcodes()
    )
    for _, start, stop, new_start, new_stop in reversed(blocks):
        paired = min(stop - start, new_stop - new_start)
        for offset in range(paired, new_stop - new_start):
            items.insert(start + offset, _item(brief[new_start + offset], items))
        for position in reversed(range(start + paired, stop)):
            if position and isinstance(items, AoT):  # its own heading goes, and the next one stays
                _take_remarks(items[position - 1])
                _put_remarks(items[position - 1], _take_remarks(items[position]))
            del items[position]
        for here, there in enumerate(range(new_start, new_start + paired), start):
            _revise(items, here, old[here], new[there], brief[there])


def _last_table(table: Table) -> Table:
    last = table.value.body[-1][1] if table.value.body else None
    last = last[-1] if isinstance(last, AoT) and last else last
    return _last_table(last) if isinstance(last, Table) else table


def _take_remarks(table: object) -> list[Any]:
    """tomlkit files the comments above a heading at the end of the table before it."""
    body, remarks = _last_table(table).value.body if isinstance(table, Table) else [], list[Any]()
    while body and isinstance(body[-1][1], Comment | Whitespace):
        remarks.insert(0, body.pop())
    return remarks


def _put_remarks(table: object, remarks: list[Any]) -> None:
    if isinstance(table, Table):
        _last_table(table).value.body.extend(remarks)


def _item(value: Any, holder: object) -> Any:
    """In the form that suits its place: tables inside a line, and long lists on several."""
    inline = isinstance(holder, Array | InlineTable)
    if isinstance(value, dict) and not inline:
        table = tomlkit.table(bool(value) and all(isinstance(v, dict) for v in value.values()))
        table.update({key: _item(each, table) for key, each in value.items()})
        return table
    if not isinstance(value, dict | list):
        return value
    text = toml_text.inline(value, "\n    " * (not inline and len(repr(value)) > _ONE_LINE))
    return Integer(0, Trivia(), text)  # it is written as its text, which then needs no parsing
