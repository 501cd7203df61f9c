"""A contest against a run's ancestors, from a Python caller's arguments to a table."""

import numpy as np

from engine.core.jit.kernels import Array
from engine.experiments.ancestors.contest import AncestorContest, Result
from engine.experiments.ancestors.populations import MAX_ANCESTORS, Ancestry
from engine.experiments.api.arguments import distinct, is_list, whole
from engine.experiments.api.ia_warnings import IAWarning, warn
from engine.experiments.batches.runner import Workers


def ticks_of(ancestry: Ancestry, given: object) -> list[int]:
    """Reads a list of ticks, or a number of them to spread over the run."""
    if is_list(given):
        return distinct(given, lambda tick: whole(tick, "ticks"), "ticks", MAX_ANCESTORS)
    return ancestry.spread_ticks(whole(given, "ticks", 1, MAX_ANCESTORS))


def played(contest: AncestorContest, workers: Workers) -> dict[str, Array]:
    """Plays it, warns of what went wrong, and returns an array for each field of its results."""
    list(contest.gather())
    list(contest.run(workers))
    for problem in contest.failures().messages():
        warn(problem, IAWarning)
    results = contest.results()
    return {name: np.array([getattr(each, name) for each in results]) for name in Result._fields}
