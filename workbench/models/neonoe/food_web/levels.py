"""Where each member of a food web goes in its diagram: its level, and its rank in that level."""

from collections.abc import Collection, Sequence
from itertools import combinations
from statistics import fmean

from engine.neonoe.views.food_web import Link

_SWEEPS = 12


def trophic_levels(
    names: Sequence[str], links: Collection[Link], producers: Collection[str]
) -> dict[str, int]:
    """Returns 0 for a producer, and for an animal one more than its highest food.

    An animal with no food is on level 1. The arrow that closes a loop does not count.
    """
    eaters = {name: [link.eater for link in links if link.food == name] for name in names}
    seen: set[str] = set()
    finished: list[str] = []

    def follow_arrows(name: str) -> None:
        if name not in seen:
            seen.add(name)
            for eater in eaters[name]:
                follow_arrows(eater)
            finished.append(name)

    for name in sorted(names, key=lambda name: name not in producers):
        follow_arrows(name)
    levels: dict[str, int] = {}
    for name in reversed(finished):  # each comes after its foods, but for those of a loop
        below = [level for food, level in levels.items() if name in eaters[food]]
        levels[name] = 0 if name in producers else 1 + max(below, default=0)
    return {name: levels[name] for name in names}


def ordered_rows(levels: dict[str, int], links: Collection[Link]) -> list[list[str]]:
    """Returns the names on each level, from the lowest, in an order where few arrows cross."""
    rows = [
        [name for name, own in levels.items() if own == level]
        for level in range(max(levels.values(), default=-1) + 1)
    ]
    arrows = [link for link in links if levels[link.food] != levels[link.eater]]
    best, fewest = list(rows), crossings(rows, arrows)
    for sweep in range(_SWEEPS):
        if not fewest:
            break
        upwards = sweep % 2 == 0
        for level in range(len(rows)) if upwards else reversed(range(len(rows))):
            rows[level] = _beside_partners(rows[level], _across(rows), arrows, upwards)
        if (count := crossings(rows, arrows)) < fewest:
            best, fewest = list(rows), count
    return best


def crossings(rows: list[list[str]], links: Collection[Link]) -> int:
    """Counts the pairs of straight arrows that cross."""
    across = _across(rows)
    at = {name: complex(across[name], level) for level, row in enumerate(rows) for name in row}

    def parts(line: Link, ends: Link) -> bool:
        along = (at[line.eater] - at[line.food]).conjugate()
        one, other = ((along * (at[end] - at[line.food])).imag for end in ends)
        return one * other < -1e-12

    return sum(parts(one, other) and parts(other, one) for one, other in combinations(links, 2))


def _across(rows: list[list[str]]) -> dict[str, float]:
    return {name: (rank + 0.5) / len(row) for row in rows for rank, name in enumerate(row)}


def _beside_partners(
    row: list[str], across: dict[str, float], links: Collection[Link], by_foods: bool
) -> list[str]:
    """Sorts a row by the mean place of each one's foods, or else of its eaters."""
    partners: dict[str, list[float]] = {name: [] for name in row}
    for link in links:
        own, other = link if by_foods else reversed(link)
        if own in partners:
            partners[own].append(across[other])
    return sorted(row, key=lambda name: fmean(partners[name] or [across[name]]))
