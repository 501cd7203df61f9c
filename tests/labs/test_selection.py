"""The claims of the lab on natural selection."""

import numpy as np
import pytest

from tests.labs.claims import check_claims, check_sentences, near, on_pupils_and_untuned_seeds
from tests.labs.deeds import played
from tests.labs.support import measure, run_of
from tests.labs.tables import Figure

MEAN, SPREAD = (f"variable.gazelle.Gazelle.recklessness.{each}" for each in ("mean", "sd"))


def worlds(seed=None):
    """With lions, with none, and with no mutation."""
    safe, unchanging = (played("selection", step, seed) for step in ("control", "mutation"))
    return safe.control, safe.measures, unchanging.measures


def results(seed):
    return [[Figure(each[MEAN][1000])] for each in worlds(seed)]


def claims(seed):
    hunted, safe, unchanging = worlds(seed)
    return {
        "with lions, the mean falls below 40": [each[MEAN][1000] < 40 for each in (hunted, safe)],
        "with none it stays within 15 of 90, and only lacks the pressure": [
            near(each[MEAN][1000], 90, 15) and each[SPREAD][1000] > 10 for each in (safe, hunted)
        ],
        "with no mutation it stays at 90": [near(each[MEAN], 90, 0) for each in (unchanging, safe)],
    }


@on_pupils_and_untuned_seeds
def test_recklessness_falls_only_with_lions_and_mutation(seeds):
    check_claims(seeds, claims)


def test_what_pupils_read_is_what_they_see():
    hunted, safe, unchanging = worlds()
    family = played("selection", "variation").family.values()
    rises = [each.after > each.before for kin in family for each in kin.mutations]
    with run_of("selection", "gazelles", None, {"managers.Nature.creatures[2].count": 2}) as few:
        few.seek(400)
        with_few_lions = measure(few, MEAN)
    truths = {
        "Two hundred gazelles graze among 8 lions": hunted["population.gazelle"][0] == 200,
        "the danger stays the same": near(hunted["population.lion"], 8, 0),
        "The gazelles now differ": hunted[SPREAD][100] > 10,
        "raise recklessness as often as they lower it": near(np.mean(rises), 0.5, 0.08),
        "The mean falls from 90 to about 25": near(hunted[MEAN][[0, 1000]], [90, 25], 3),
        "the mean stays near 90": near(safe[MEAN], 90, 6),
        "the band widens": safe[SPREAD][1000] > safe[SPREAD][100] + 3,
        "The lions still eat gazelles": unchanging["deaths.predation"][900:].sum() > 20,
        "Every gazelle has 90": near(unchanging[MEAN], 90, 0) and near(unchanging[SPREAD], 0, 0),
        "With fewer lions the mean falls more slowly": with_few_lions > hunted[MEAN][400] + 10,
        "the herd is limited by its food instead": safe["deaths.starvation"][500:].sum()
        > 2 * hunted["deaths.starvation"][500:].sum(),
    }
    check_sentences("selection", truths)


@pytest.mark.slow
def test_what_pupils_read_of_their_twenty_runs():
    repeats = played("selection", "repeat", repeats=True).repeats
    hunted, safe = (repeats[tab][MEAN][:, 1000] for tab in ("gazelles", "control"))
    truths = {
        "The runs differ a little": 0 < max(np.ptp(hunted), np.ptp(safe)) < 25,
        "none with no lions comes near those with lions": safe.min() > hunted.max() + 40,
    }
    check_sentences("selection", truths)
