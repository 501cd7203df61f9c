"""The tree's layout, and the groups of a rebuilt tree, on trees of any shape."""

from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from engine.neonoe.records.clades import MAX_CLADES, Clade, Tree
from engine.neonoe.views.clade_history import numbers_over_time, traits_at
from tests.workbench.tree.forests import grown_tree
from workbench.models.neonoe.tree.layout import lay_out
from workbench.models.neonoe.tree.puzzle.groups import Attempt, forks_of, true_groups

TICKS = 500_000


def check_nothing_overlaps(layout):
    branches = layout.branches
    for one, other in combinations(branches.values(), 2):
        if one.xs[0] <= other.label_end and other.xs[0] <= one.label_end:
            assert other.y - one.y >= (one.height + other.height) / 2 - 1e-6
    for child in (branch for branch in branches.values() if branch.clade.parent):
        top, bottom = sorted((child.y, branches[child.clade.parent].y))
        crossed = [b for b in branches.values() if top < b.y < bottom]
        assert [b for b in crossed if b.xs[0] < child.xs[0] < b.label_end] == []
    assert all(0 < branch.y < layout.height for branch in branches.values())


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.integers(0, 999), st.integers(1, 40), st.integers(2, 20), st.integers(90, 700))
def test_no_branch_covers_or_crosses_another(seed, clades, living, height):
    tree = grown_tree(seed, clades, TICKS, living)
    layout = lay_out(tree, TICKS, 480, height, lambda clade: 70)
    assert layout.branches.keys() == tree.by_number.keys()
    check_nothing_overlaps(layout)
    for clade in tree.living:
        branch = layout.branches[clade.number]
        assert branch.portrait and branch.label_end <= 480
        assert layout.clade_at(branch.label_end - 5, branch.y) == clade.number


def test_a_full_tree_fits_a_small_dock_as_its_twigs_recede():
    tree = grown_tree(1, MAX_CLADES + 30, TICKS, living=8)
    small, large = (lay_out(tree, TICKS, *room, lambda _: 70) for room in ((480, 320), (990, 620)))
    assert (len(small.branches), small.height) == (MAX_CLADES, 320)
    check_nothing_overlaps(small)
    named = [sum(bool(b.portrait) for b in each.branches.values()) for each in (small, large)]
    assert 8 <= named[0] < named[1] < 60
    assert sum(branch.is_twig for branch in small.branches.values()) > 250
    by_count = sorted(tree.living, key=lambda clade: clade.count)
    ends = [small.branches[clade.number].thickness[-1] for clade in by_count]
    assert ends == sorted(ends) and ends[0] < ends[-1]


def clade(number, parent, founded, ended=None, count=10, size=1.0):
    name, traits = "ABCDEFG"[number - 1], {"size": size}
    return Clade(number, name, "beast", parent, founded, {"size": 1}, traits, count, ended=ended)


def test_the_samples_give_each_clades_numbers_and_its_traits_of_old():
    tree = Tree().with_clades([clade(1, 0, 0, size=2.0)]).sampled(10)
    tree = tree.with_clades([clade(1, 0, 0, count=4, size=3.0), clade(2, 1, 20)]).sampled(20)
    ticks, numbers = numbers_over_time(tree)
    assert ticks.tolist() == [10, 20]
    assert {n: counts.tolist() for n, counts in numbers.items()} == {1: [10, 4], 2: [0, 10]}
    sizes = [traits_at(tree, tree.clades[0], tick)["size"] for tick in (5, 15, 20)]
    assert sizes == [1, 2, 3]


def test_the_true_groups_follow_the_order_of_the_splits_and_skip_the_extinct():
    """B leaves A, then C does. D and E leave B, which dies out."""
    clades = [
        clade(1, 0, 0),
        clade(2, 1, 10, 50),
        clade(3, 1, 20),
        clade(4, 2, 30),
        clade(5, 2, 40),
    ]
    tree = Tree().with_clades(clades)
    assert set(forks_of(true_groups(tree, [1, 3, 4, 5]))) == set(
        map(frozenset, ([1, 3], [4, 5], [1, 3, 4, 5]))
    )
    attempt = Attempt.of(tree, 60)._replace(joins=((3, 2), (1, 2)))
    assert (attempt.groups, attempt.is_whole) == ([1, (3, (4, 5))], False)
    attempt = attempt._replace(joins=(*attempt.joins, (0, 1)))
    assert (attempt.is_whole, attempt.found, len(attempt.to_find)) == (True, [{4, 5}], 2)
