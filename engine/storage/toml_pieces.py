"""Cutting valid TOML into pieces that, joined again, give its text with every comment."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from engine.core.settings.toml_text import TEXT_OR_COMMENT

Path = tuple[str | int, ...]  # keys as they are spelt, and positions in lists of tables

_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\]++|\\.)*+"|'[^']*+')"""
_KEY = rf"[ \t]*+{_KEY_PART}(?:[ \t]*+\.[ \t]*+{_KEY_PART})*+[ \t]*+"
_HEADING, _KEY_OF_PAIR = re.compile(rf"\[\[?{_KEY}\]\]?"), re.compile(rf"{_KEY}=[ \t]*+")
_TOKEN = re.compile(rf"""{TEXT_OR_COMMENT.pattern}|[\[\]{{}},\n]""")
_GAP = re.compile(r"(?:\s++|#.*+|,)*+")
# The comments just under a line are about it if a blank line follows them.
_END_OF_LINE = re.compile(r".*+\n(?:(?:[ \t]*+#.*+\n)++(?=[ \t]*+\n))?")
_GAP_COMMA = re.compile(r"(#.*)|,")


@dataclass(eq=False)
class Piece:
    """A heading, a key with its value, or an item of a list."""

    before: str = ""  # blank lines, comments and indentation
    key: str = ""  # a whole heading, or else up to the value
    value: str = ""
    after: str = ""  # to the end of its line, if it is the last on it
    path: Path = ()
    table_depth: int = 0  # the length of the path of the heading that it is, or stands under
    order: tuple[int, int] = (0, 0)  # its place in the text; the second number is for additions

    @property
    def text(self) -> str:
        return self.before + self.key + self.value + self.after

    @property
    def is_heading(self) -> bool:
        return bool(self.key) and not self.value

    @property
    def indent(self) -> str:
        return self.before.rpartition("\n")[2]

    def rename(self, depth: int, written_name: str) -> None:
        """Replaces that step of its path, if its own key spells it."""
        later = sum(isinstance(step, str) for step in self.path[depth:])
        parts = list(re.finditer(_KEY_PART, self.key))
        if later <= len(parts):
            start, end = parts[-later].span()
            self.key = self.key[:start] + written_name + self.key[end:]


@dataclass
class Brackets:
    """A list, or a table written within a line."""

    opening: str  # with the rest of its line, if the first piece is on another
    closing: str
    pieces: list[Piece] = field(default_factory=list)
    ends_with_comma: bool = False

    @property
    def has_lines(self) -> bool:
        return self.opening.endswith("\n")

    def around(self, pieces: list[Piece]) -> str:
        """Its text, with these pieces in the place of its own."""
        leads = [piece.indent for piece in self.pieces]
        ends = [self.opening, *(piece.after for piece in self.pieces)]
        starts = (lead for lead, end in zip(leads, ends, strict=False) if end.endswith("\n"))
        indent = next(starts, "    ")
        parts = [self.opening]
        for number, piece in enumerate(pieces, 1):
            lines, starts_line = piece.before.removesuffix(piece.indent), parts[-1].endswith("\n")
            if lines or starts_line:
                lead = ("" if starts_line else "\n") + lines + indent
            else:
                lead = leads[0] if number == 1 and leads else " "
            comma = "," if number < len(pieces) or self.ends_with_comma else ""
            parts.append(lead + piece.key + piece.value + comma + piece.after)
        return "".join(parts) + self.closing


def comments_in(text: str) -> list[str]:
    return [found for found in TEXT_OR_COMMENT.findall(text) if found.startswith("#")]


def split_file(text: str) -> tuple[list[Piece], str]:
    """The headings and keys of a text that ends with a line break, and what follows the last."""
    pieces: list[Piece] = []
    table: Path = ()
    lengths: dict[Path, int] = {}  # of the lists of tables
    position = 0
    while position + len(before := _matched(_GAP, text, position)) < len(text):
        position += len(before)
        if key := _matched(_HEADING, text, position):
            path = table = _path_of_heading(key, lengths)
            value = ""
        else:
            key = _matched(_KEY_OF_PAIR, text, position)
            path = (*table, *_names(key))
            value = _value_at(text, position + len(key))
        position += len(key) + len(value)
        position += len(after := _matched(_END_OF_LINE, text, position))
        pieces.append(Piece(before, key, value, after, path, len(table), (len(pieces), 0)))
    return pieces, before


def split_value(text: str) -> Brackets:
    """Cuts a value that starts with a bracket or a brace into its items."""
    gap = _matched(_GAP, text, 1)
    position = 1 + len(gap)
    end_of_line, before = _cut(gap)
    brackets = Brackets(text[0] + end_of_line, "")
    while position < len(text) - 1:
        key = _matched(_KEY_OF_PAIR, text, position) if text[0] == "{" else ""
        value = _value_at(text, position + len(key))
        gap = _matched(_GAP, text, position := position + len(key) + len(value))
        position += len(gap)
        bare = _GAP_COMMA.sub(lambda found: found[1] or "", gap)
        after, next_before = _cut(bare)
        order = len(brackets.pieces), 0
        brackets.pieces.append(Piece(before, key, value, after, tuple(_names(key)), 0, order))
        before = next_before
        brackets.ends_with_comma = bare != gap
    brackets.closing = before + text[-1]
    return brackets


def _matched(pattern: re.Pattern[str], text: str, position: int) -> str:
    found = pattern.match(text, position)
    return found[0] if found else ""


def _cut(gap: str) -> tuple[str, str]:
    """What is on the line of the piece before a gap, and what leads to the next piece."""
    end = gap.find("\n") + 1
    return gap[:end], gap[end:]


def _value_at(text: str, start: int) -> str:
    depth = 0
    for token in _TOKEN.finditer(text, start):
        sign = text[token.start()]
        if not depth and sign in ",]}#\n":
            return text[start : token.start()].rstrip()
        if sign in "[{":
            depth += 1
        elif sign in "]}":
            depth -= 1
    return text[start:]


def _names(key: str) -> Iterator[str]:
    return map(_name, re.findall(_KEY_PART, key))


@lru_cache(maxsize=256)
def _name(part: str) -> str:
    (name,) = tomllib.loads(f"{part} = 0")
    return name


def _path_of_heading(heading: str, lengths: dict[Path, int]) -> Path:
    """Counts a table that it adds to a list."""
    path: Path = ()
    names = list(_names(heading))
    for number, name in enumerate(names, 1):
        path = (*path, name)
        if number == len(names) and heading.startswith("[["):
            lengths[path] = lengths.get(path, 0) + 1
        if path in lengths:
            path = (*path, lengths[path] - 1)
    return path
