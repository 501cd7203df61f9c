"""Telling which old entry of a list or a table each new one continues."""

from collections import defaultdict, deque
from collections.abc import Callable
from difflib import SequenceMatcher
from typing import Any


def former_positions(old: list[Any], new: list[Any]) -> list[int | None]:
    """For each new item, where it was: found by its content, its name, or else its place."""
    if len(old) == len(new) and not any(isinstance(item, dict | list) for item in old):
        return list(range(len(new)))  # such as a cell, or the rows of a map
    found: dict[int, int] = {}
    if len(old) == len(new):  # an edited item may have become the twin of one that stayed
        found = {n: n for n in range(len(new)) if old[n] == new[n]}
    _match_by(repr, old, new, found)
    _match_by(lambda item: item.get("name") if isinstance(item, dict) else None, old, new, found)
    free = set(range(len(old))) - set(found.values())
    for position in range(len(new)):
        following = found.get(position - 1, position - 1) + 1
        if position not in found and following in free:
            free.remove(following)
            found[position] = following
    return [found.get(position) for position in range(len(new))]


def _match_by(
    mark_of: Callable[[Any], object], old: list[Any], new: list[Any], found: dict[int, int]
) -> None:
    taken, waiting = set(found.values()), defaultdict[str, deque[int]](deque)
    for position, item in enumerate(old):
        if position not in taken and isinstance(mark := mark_of(item), str):
            waiting[mark].append(position)
    for position, item in enumerate(new):
        if position not in found and isinstance(mark := mark_of(item), str) and waiting[mark]:
            found[position] = waiting[mark].popleft()


def new_names(old: dict[str, Any], new: dict[str, Any]) -> dict[str, str]:
    """By each old key that goes on, what it is now called.

    A table of tables holds named things, such as terrains or genes. They can be renamed, and
    their order counts, so that those which go on must come first.
    """
    if not all(isinstance(each, dict) for each in (*old.values(), *new.values())):
        return {name: name for name in old if name in new}
    was, now, names = list(old), list(new), dict[str, str]()
    for _, start, stop, new_start, new_stop in SequenceMatcher(None, was, now).get_opcodes():
        names.update(zip(was[start:stop], now[new_start:new_stop], strict=False))
    return names if list(names.values()) == now[: len(names)] else dict(zip(was, now, strict=False))
