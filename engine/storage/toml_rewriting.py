"""Writing settings into the text that they came from, so that its comments and order stay.

Only a ``[[table]]`` that is deleted takes its comments along. tomlkit cannot do this job: a table
that it adds among dotted keys swallows the keys after it, and a table that it deletes takes the
next one's comments and leaves its own.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from engine.core.errors import InputError
from engine.core.settings import schema
from engine.core.settings.toml_text import as_key, inline
from engine.storage.matching import former_positions, new_names
from engine.storage.toml_pieces import Path, Piece, comments_in, split_file, split_value

_ONE_LINE = 80  # characters of a list
_LINE, _TABLE = 1, 2  # the order of what is added after one piece
_APART = re.compile(r"(?s:.*\n)?[ \t]*\n")  # up to the last blank line before a piece
Kind = TypeVar("Kind")


class _Change(NamedTuple):
    """Plain data, with every default written except in ``brief``."""

    old: Any
    new: Any
    brief: Any  # the new value, as a file would give it

    @property
    def is_idle(self) -> bool:
        return repr(self.old) == repr(self.new)  # the order of keys counts

    def of_key(self, was: str, name: str) -> "_Change":
        new = self.new[name]
        usual = {} if isinstance(new, dict) else new
        return _Change(self.old[was], new, self.brief.get(name, usual))

    def of_item(self, was: int, position: int) -> "_Change":
        return _Change(self.old[was], self.new[position], self.brief[position])


def rewritten(
    text: str, new: Kind, read: Callable[[str], Kind], write: Callable[[Kind], str]
) -> str:
    """The text, changed only where ``new`` differs from what it says. ``write`` gives the usual
    layout, which a text that has it keeps."""
    old = read(text)
    if text == write(old):
        return write(new)
    change = _Change(schema.as_plain(old), schema.as_plain(new), schema.write(new))
    result = _revised_text(text if text.endswith("\n") else text + "\n", change)
    with suppress(InputError):
        if (again := read(result)) == new:
            return _reordered(result, change._replace(old=schema.as_plain(again)))
    # Such as a text of an older format, whose keys mean something else.
    return _as_lines(comments_in(text)) + write(new)


def _revised_text(text: str, change: _Change) -> str:
    pieces, end = split_file(text)
    return _joined(_revised_table(pieces, (), change)) + end


def _reordered(text: str, change: _Change) -> str:
    """Writes anew each table whose named things the text gives in the wrong order. That happens
    when their lines were mixed together, and the one that came first has gone."""
    wrong = [
        key
        for key, table in change.new.items()
        if isinstance(table, dict) and list(table) != list(change.old[key])
    ]
    if not wrong:
        return text
    rest = {key: value for key, value in change.new.items() if key not in wrong}
    brief = {key: value for key, value in change.brief.items() if key not in wrong}
    text = _revised_text(text, _Change(change.old, rest, brief))
    return _revised_text(text, change._replace(old=rest))


def _in_order(pieces: Iterable[Piece]) -> list[Piece]:
    return sorted(pieces, key=attrgetter("order"))


def _joined(pieces: Iterable[Piece]) -> str:
    return "".join(piece.text for piece in _in_order(pieces))


def _as_lines(comments: Iterable[str], indent: str = "") -> str:
    return "".join(f"{indent}{comment}\n" for comment in comments)


def _by_step(pieces: list[Piece], depth: int) -> dict[Any, list[Piece]]:
    groups = defaultdict(list)
    for piece in pieces:
        if len(piece.path) > depth:
            groups[piece.path[depth]].append(piece)
    return groups


def _revised(pieces: list[Piece], path: Path, change: _Change, braced: bool) -> list[Piece]:
    """Of all the pieces that write one value. ``braced`` is for a table within a line."""
    first = pieces[0]
    if change.is_idle:
        return pieces
    if first.value and len(first.path) == len(path):
        _rewrite_value(first, change, braced)
        return pieces
    if isinstance(change.new, dict):
        return _revised_table(pieces, path, change, braced)
    return _revised_tables(pieces, path, change)


def _revised_table(
    pieces: list[Piece], path: Path, change: _Change, braced: bool = False
) -> list[Piece]:
    depth, names = len(path), new_names(change.old, change.new)
    result = [piece for piece in pieces if len(piece.path) == depth]
    written = set()
    for key, group in _by_step(pieces, depth).items():
        was = key if key in change.old else key.lower()
        if was not in change.old:  # such as the format
            result += group
        elif was not in names:
            result += map(_without_key, group)
        else:
            if (name := names[was]) != was:
                key = name
                for piece in group:
                    piece.rename(depth, as_key(name))
            group = _revised(group, (*path, key), change.of_key(was, name), braced)
            if any(piece.key for piece in group):
                written.add(name)
            result += group
    missing = {name: value for name, value in change.brief.items() if name not in written}
    return result + _additions(pieces, path, missing, braced)


def _without_key(piece: Piece) -> Piece:
    """What stays of it: its comments."""
    return Piece(_as_lines(comments_in(piece.text), piece.indent), order=piece.order)


def _additions(
    pieces: list[Piece], path: Path, values: dict[str, Any], braced: bool
) -> list[Piece]:
    """New keys of a table: lines after its last one, and new tables after all that it holds."""
    depth = len(path)
    lines = [piece for piece in pieces if piece.table_depth <= depth]
    headed = [piece for piece in pieces if piece.table_depth >= depth]
    if braced:
        start = pieces[-1].order[0], _LINE
        return [
            Piece("", f"{_dotted((*path, name))} = ", inline(value), order=start)
            for name, value in values.items()
        ]
    if not lines:  # only the headings of its own tables name it
        return [_new_table(path, values, (headed[-1].order[0], _TABLE))] if values else []
    added, last = [], lines[-1]
    has_headings = not path or any(piece.table_depth > depth for piece in pieces)
    for name, value in values.items():
        if has_headings and _suits_headings(value):
            added.append(_new_table((*path, name), value, (headed[-1].order[0], _TABLE)))
        else:
            key = f"{_dotted((*path[last.table_depth :], name))} = "
            order = last.order[0], _LINE
            added.append(Piece(last.indent, key, _as_value(value), "\n", order=order))
    return added


def _dotted(path: Path) -> str:
    return ".".join(as_key(step) for step in path if isinstance(step, str))


def _suits_headings(value: object) -> bool:
    if isinstance(value, list):
        are_tables = all(isinstance(item, dict) for item in value)
        return are_tables and any(len(repr(item)) > _ONE_LINE for item in value)
    return isinstance(value, dict)


def _as_value(value: object) -> str:
    return inline(value, "\n    " if len(repr(value)) > _ONE_LINE else "")


def _new_table(path: Path, value: Any, order: tuple[int, int]) -> Piece:
    """Or, of a list, new tables."""
    return Piece("\n", _as_tables(path, value).lstrip("\n"), order=order)


def _as_tables(path: Path, value: Any, is_item: bool = False) -> str:
    if isinstance(value, list):
        return "".join(_as_tables(path, item, is_item=True) for item in value)
    inner = {name: each for name, each in value.items() if _suits_headings(each)}
    lines = [f"{as_key(k)} = {_as_value(v)}\n" for k, v in value.items() if k not in inner]
    if is_item:
        lines.insert(0, f"\n[[{_dotted(path)}]]\n")
    elif lines or not inner:
        lines.insert(0, f"\n[{_dotted(path)}]\n")
    return "".join([*lines, *(_as_tables((*path, name), each) for name, each in inner.items())])


def _revised_tables(pieces: list[Piece], path: Path, change: _Change) -> list[Piece]:
    """Of a list that ``[[headings]]`` write. If its order changes, it gathers at the first."""
    tables, positions = _by_step(pieces, len(path)), former_positions(change.old, change.new)
    start = pieces[0].order
    items = [
        [_new_table(path, [change.brief[position]], start)]
        if was is None
        else _revised(tables[was], (*path, was), change.of_item(was, position), braced=False)
        for position, was in enumerate(positions)
    ]
    if positions == list(tables):
        return [piece for item in items for piece in item]
    lead = _detach(pieces[0])
    # Comments set apart from a deleted table are not about it.
    lost = (_detach(tables[was][0]) for was in sorted(tables.keys() - positions))
    lead += "".join(text.lstrip("\n") for text in lost)
    text = "\n".join(_joined(item).lstrip("\n") for item in items)
    return [Piece(lead, text, order=start)]


def _detach(piece: Piece) -> str:
    """Takes from a piece the blank lines before it, and the comments above those."""
    found = _APART.match(piece.before)
    apart = found[0] if found else ""
    piece.before = piece.before.removeprefix(apart)
    return apart


def _rewrite_value(piece: Piece, change: _Change, braced: bool) -> None:
    """The comments that lose their place in the value go above its key."""
    old = piece.value
    piece.value = _revised_value(old, change, braced)
    if "#" in old and not braced:
        lost = Counter(comments_in(old)) - Counter(comments_in(piece.value))
        piece.before += "".join(f"{comment}\n{piece.indent}" for comment in lost.elements())


def _revised_value(text: str, change: _Change, braced: bool) -> str:
    if change.is_idle:
        return text
    if text.startswith("{") and isinstance(change.new, dict):
        if (brackets := split_value(text)).pieces:
            pieces = _revised_table(brackets.pieces, (), change, braced=True)
            return brackets.around([piece for piece in _in_order(pieces) if piece.key])
    elif text.startswith("[") and isinstance(change.new, list) and change.old:
        brackets = split_value(text)
        items = []
        for position, was in enumerate(former_positions(change.old, change.new)):
            if was is None:
                after = "\n" if brackets.has_lines else ""
                items.append(Piece(value=inline(change.brief[position]), after=after))
            else:
                items.append(item := brackets.pieces[was])
                item.value = _revised_value(item.value, change.of_item(was, position), braced=True)
        return brackets.around(items) if items else "[]"
    return inline(change.brief) if braced else _as_value(change.brief)
