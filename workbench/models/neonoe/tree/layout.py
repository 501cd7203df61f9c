"""Where each branch of the tree of life goes. Time runs across, and no two branches cross."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from engine.core.jit.kernels import Array
from engine.neonoe.records.clades import NO_PARENT, Clade, Tree
from engine.neonoe.views.clade_history import numbers_over_time, with_ancestors

MARGIN, GAP = 8, 3  # pixels: around the tree, and between a branch and its label
THINNEST = 1.2
_LEAST_ROW, _MOST_ROW = 20, 46  # pixels, for a living clade
_THICKEST = 0.75  # of that row
_EXTINCT_ROW = 0.8  # likewise
_TWIG_ROW = 2.5  # pixels
_MOST_SPREAD = 1.7
_NAMED = (48, 32, 22, 15, 10, 6, 3, 0)  # how many extinct clades to name, until the tree fits
_BRIEF = 1 / 40  # of the whole time: an extinct clade that lasted less is not named
_COLUMN = 4  # pixels across, in which branches are packed


class Branch(NamedTuple):
    clade: Clade
    y: float
    xs: Array  # from its founding to its end
    thickness: Array  # at each of them
    portrait: int  # pixels; 0 if it has no label
    label_end: float  # or its own end
    is_twig: bool  # it has no label and no living heir, so it recedes

    @property
    def height(self) -> float:
        """The room that it takes, with its label."""
        return _TWIG_ROW if self.is_twig else self.portrait or float(self.thickness.max()) + 2


class TreeLayout(NamedTuple):
    branches: dict[int, Branch]  # by clade, from the top down wherever two share a time
    scale: float  # pixels for a tick
    end: int
    height: float

    def x_of(self, tick: float) -> float:
        return MARGIN + tick * self.scale

    def clade_at(self, x: float, y: float, reach: float = 7) -> int:
        """Returns the clade whose branch or label is nearest a point, or 0 if none is in reach."""

        def distance(branch: Branch) -> float:
            on_label = branch.portrait and x > branch.xs[-1]
            half = (branch.portrait if on_label else branch.thickness.max()) / 2
            across = max(branch.xs[0] - x, x - branch.label_end, 0)
            return float(np.hypot(across, max(abs(y - branch.y) - half, 0)))

        nearest = min(self.branches.values(), key=distance, default=None)
        return nearest.clade.number if nearest and distance(nearest) <= reach else 0


def _top_down(tree: Tree) -> list[Clade]:
    """Returns the clades in an order where a younger child lies nearer its parent, so that the
    line to an older one crosses nothing. A clade keeps its side for good."""
    children = defaultdict(list)
    for clade in tree.clades:
        children[clade.parent].append(clade)
    ordered: dict[int, list[Clade]] = {}
    for clade in reversed(tree.clades):
        ordered[clade.number] = order = [clade]
        for child in reversed(children[clade.number]):
            at = len(order) if child.number % 2 else 0
            order[at:at] = ordered.pop(child.number)
    return [clade for root in children[NO_PARENT] for clade in ordered[root.number]]


def _stacked(rows: Sequence[Branch], fixed: Sequence[float | None]) -> Array:
    """Returns the middles of the rows, once each that is not fixed has risen to an earlier one."""
    skyline = np.zeros(int(max(row.label_end for row in rows)) // _COLUMN + 2)
    middles = []
    for row, middle in zip(rows, fixed, strict=True):
        under = skyline[int(row.xs[0]) // _COLUMN : int(row.label_end) // _COLUMN + 1]
        middles.append(under.max() + row.height / 2 if middle is None else middle)
        under[:] = middles[-1] + row.height / 2
    return np.array(middles)


def _depth(rows: Sequence[Branch]) -> float:
    tops = _stacked(rows, [None] * len(rows))
    return float(max(middle + row.height / 2 for middle, row in zip(tops, rows, strict=True)))


def _middles(rows: Sequence[Branch], depth: float) -> Array:
    """Puts each row half-way between its highest place and its lowest, then draws the twigs in to
    the branches that bear them."""

    def sunk(fixed: Sequence[float | None]) -> Array:
        mirrored = [None if middle is None else depth - middle for middle in reversed(fixed)]
        return depth - _stacked(rows[::-1], mirrored)[::-1]

    free = [None] * len(rows)
    middles = (_stacked(rows, free) + sunk(free)) / 2
    ranks = {row.clade.number: rank for rank, row in enumerate(rows)}
    hangs: dict[int, bool] = {}  # by the rank of a twig: whether it is under its branch
    for _, rank in sorted(ranks.items()):
        if rows[rank].is_twig:
            parent = ranks[rows[rank].clade.parent]
            hangs[rank] = hangs.get(parent, rank > parent)
    middles = _stacked(rows, [None if hangs.get(n) else y for n, y in enumerate(middles)])
    return sunk([None if hangs.get(n) is False else y for n, y in enumerate(middles)])


def _courses(tree: Tree, end: int) -> dict[int, tuple[Array, Array]]:
    """Returns the ticks of each clade's life, with its numbers at each."""
    ticks, numbers = numbers_over_time(tree)
    courses = {}
    for clade in tree.clades:
        last = max(clade.founded, end if clade.ended is None else clade.ended)
        during = slice(ticks.searchsorted(clade.founded), ticks.searchsorted(last))
        counts = [*numbers[clade.number][during].tolist(), clade.count]
        courses[clade.number] = (
            np.concatenate([[clade.founded], ticks[during], [last]]).clip(clade.founded, last),
            np.array([counts[0], *counts]),
        )
    return courses


def lay_out(
    tree: Tree, end: int, width: float, height: float, text_width: Callable[[Clade], float]
) -> TreeLayout:
    """Fits a tree to that room, by naming fewer of the extinct. The living are always named, so
    it may still be higher."""
    if not tree.clades:
        return TreeLayout({}, 1, end, 0)
    order, living = _top_down(tree), tree.living
    lasting = (
        c for c in tree.clades if c.ended is not None and c.ended - c.founded >= _BRIEF * end
    )
    extinct = sorted(lasting, key=lambda clade: -clade.lived)
    row = int(np.clip(height / (len(living) + min(len(extinct), 12) + 1), _LEAST_ROW, _MOST_ROW))
    texts = {clade.number: text_width(clade) for clade in (*living, *extinct[: _NAMED[0]])}
    labels = row + 2 * GAP + max(texts.values(), default=0)
    scale = max(width - 2 * MARGIN - labels, MARGIN) / max(1, end)
    courses = _courses(tree, end)
    most = max(1, *(counts.max() for _, counts in courses.values()))
    xs = {n: MARGIN + ticks.clip(0, end) * scale for n, (ticks, _) in courses.items()}
    # A root keeps the few hunters in sight beside the many grazers.
    thickness = {
        n: (np.sqrt(counts / most) * _THICKEST * row).clip(THINNEST)
        for n, (_, counts) in courses.items()
    }

    roots = [clade.number for clade in tree.clades if clade.parent == NO_PARENT]

    def branches_of(portraits: Mapping[int, int]) -> list[Branch]:
        trunk, found = with_ancestors(tree, [*portraits, *roots]), []
        for clade in order:
            n, portrait = clade.number, portraits.get(clade.number, 0)
            right = xs[n][-1] + (2 * GAP + portrait + texts[n] if portrait else 0)
            thick = thickness[n] if n in trunk else np.full(len(xs[n]), THINNEST)
            found.append(Branch(clade, 0, xs[n], thick, portrait, right, n not in trunk))
        return found

    for named in dict.fromkeys(min(count, len(extinct)) for count in _NAMED):
        portraits = {clade.number: round(row * _EXTINCT_ROW) for clade in extinct[:named]}
        branches = branches_of(portraits | {clade.number: row for clade in living})
        if (depth := _depth(branches)) <= height - MARGIN:
            break
    middles = _middles(branches, depth)
    whole = max(height, depth + MARGIN)
    spread = min(_MOST_SPREAD, (whole - MARGIN) / depth)
    ys = (whole / 2 + (middles - depth / 2) * spread).tolist()
    placed = {b.clade.number: b._replace(y=y) for b, y in zip(branches, ys, strict=True)}
    return TreeLayout(placed, scale, end, whole)
