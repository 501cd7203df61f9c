"""What the lab on the tree of life says of kinship, which no measure holds."""

from itertools import combinations

import numpy as np
import pytest

from tests.labs.support import SEEDS, lab_named, run_of
from workbench.models.neonoe.tree.puzzle.groups import Attempt, forks_of, leaves_of

END = 3000
USELESS = {"armour": 1, "shade": 1, "vision": 8, "movement": 8}  # with their ranges


def joined_by(attempt, ranges):
    """The tree of a pupil who always joins the two groups that are most alike on average."""
    places = {
        clade.number: np.array([clade.traits[name] / span for name, span in ranges.items()])
        for clade in attempt.species
    }

    def gap(pair):
        ones, others = (leaves_of(attempt.groups[rank]) for rank in pair)
        return np.mean([abs(places[a] - places[b]).sum() for a in ones for b in others])

    while not attempt.is_whole:
        nearest = min(combinations(range(len(attempt.groups)), 2), key=gap)
        attempt = attempt._replace(joins=(*attempt.joins, nearest))
    return attempt


def findings(seed):
    """Whether the two largest are no closest kin; the true groups; and those that a pupil finds by
    the useless traits, then by size."""
    with run_of("tree-of-life", "isles", seed) as run:
        run.seek(END)
        attempt = Attempt.of(run.simulation.frame(0).tree, END)
    largest = sorted(attempt.species, key=lambda clade: clade.traits["size"])[-2:]
    return (
        frozenset(clade.number for clade in largest) not in forks_of(attempt.truth),
        len(attempt.to_find),
        *(len(joined_by(attempt, ranges).found) for ranges in (USELESS, {"size": 1})),
    )


def test_in_the_files_world_size_misleads_and_the_useless_traits_give_the_tree():
    assert findings(None) == (True, 3, 3, 0)


@pytest.mark.slow
def test_size_misleads_on_95_untuned_seeds_in_100_as_the_teachers_page_says():
    misled, groups, by_useless, by_size = np.sum([findings(seed) for seed in SEEDS], axis=0)
    assert misled >= 95 and by_useless > 0.75 * groups > 3 * by_size
    page = " ".join(lab_named("tree-of-life").teacher["en"].split())
    assert f"On {misled} of those 100 seeds" in page
    assert f"finds {by_useless / groups:.0%} of the true groups" in page
    assert f"by size alone finds {by_size / groups:.0%}" in page
