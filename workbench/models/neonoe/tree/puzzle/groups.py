"""Trees of living clades as nested pairs: a pupil's, the true one, and what they share."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from statistics import fmean
from typing import NamedTuple, TypeAlias

from engine.neonoe.records.clades import NO_PARENT, Clade, Tree

MOST_SPECIES, FEWEST_SPECIES = 12, 3
Group: TypeAlias = "int | tuple[Group, Group]"  # a clade's number, or two groups


def leaves_of(group: Group) -> list[int]:
    return [group] if isinstance(group, int) else [*leaves_of(group[0]), *leaves_of(group[1])]


def forks_of(groups: Iterable[Group]) -> Iterator[frozenset[int]]:
    """Yields the leaves above each fork, the innermost first."""
    for group in groups:
        if not isinstance(group, int):
            yield from forks_of(group)
            yield frozenset(leaves_of(group))


def true_groups(tree: Tree, numbers: Collection[int]) -> list[Group]:
    """Returns the tree of these clades: one group for each first ancestor that they have."""
    offshoots: defaultdict[int, list[Group]] = defaultdict(list)  # by parent, the youngest first
    for clade in reversed(tree.clades):
        parts = offshoots.pop(clade.number, [])
        if clade.number in numbers:
            parts.insert(0, clade.number)
        if parts:
            line = parts[0]
            for older in parts[1:]:
                line = line, older
            offshoots[clade.parent].append(line)
    return offshoots[NO_PARENT]


def turned_like(groups: Sequence[Group], order: Sequence[int]) -> list[Group]:
    """Returns the same tree, with each fork turned so that its leaves are near that order."""

    def turned(group: Group) -> Group:
        if isinstance(group, int):
            return group
        first, second = turned_like(group, order)
        return first, second

    return sorted(map(turned, groups), key=lambda group: fmean(map(order.index, leaves_of(group))))


class Attempt(NamedTuple):
    """A pupil's tree of the clades that lived at one tick."""

    tree: Tree
    tick: int
    species: tuple[Clade, ...]  # by name, which says nothing of their kinship
    joins: tuple[tuple[int, int], ...] = ()  # the ranks of two groups, at each step

    @classmethod
    def of(cls, tree: Tree, tick: int) -> "Attempt":
        commonest = sorted(tree.living, key=lambda clade: -clade.count)[:MOST_SPECIES]
        return cls(tree, tick, tuple(sorted(commonest, key=lambda clade: clade.name)))

    @property
    def groups(self) -> list[Group]:
        groups: list[Group] = [clade.number for clade in self.species]
        for upper, lower in map(sorted, self.joins):
            groups[upper] = groups[upper], groups.pop(lower)
        return groups

    @property
    def is_whole(self) -> bool:
        return len(self.species) >= FEWEST_SPECIES and len(self.groups) == 1

    @property
    def truth(self) -> list[Group]:
        order = [leaf for group in self.groups for leaf in leaves_of(group)]
        return turned_like(true_groups(self.tree, order), order)

    @property
    def to_find(self) -> list[frozenset[int]]:
        """The true groups, but for that of all the species, which any tree has."""
        return [fork for fork in forks_of(self.truth) if len(fork) < len(self.species)]

    @property
    def found(self) -> list[frozenset[int]]:
        made = set(forks_of(self.groups))
        return [fork for fork in self.to_find if fork in made]
