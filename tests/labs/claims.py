"""Checking what a lab says against its runs: on the pupils' seed, and on twenty others."""

import numpy as np
import pytest

from tests.labs.deeds import PUPILS, lab_named
from tests.labs.support import SEEDS

on_pupils_and_untuned_seeds = pytest.mark.parametrize(
    "seeds", [[PUPILS], pytest.param(SEEDS, marks=pytest.mark.slow)], ids=["pupils", "twenty"]
)


def near(value, stated, within):
    return bool(np.all(abs(np.asarray(value) - stated) <= within))


def check_sentences(name, truths):
    """``truths`` tells, for words of the English texts, whether the pupils' screen bears them out.

    test_translations.py checks that the other languages give the same figures.
    """
    files = lab_named(name).files
    written = " ".join((files["texts.en.toml"] + files["teacher.en.md"]).replace("**", "").split())
    gone = [words for words in truths if words not in written]
    assert not gone, f"the lab no longer says: {gone}"
    false = [words for words, is_true in truths.items() if not is_true]
    assert not false, f"the pupils' run belies: {false}"


def check_claims(seeds, claims_of):
    """``claims_of`` gives, for a seed, whether each claim holds in its world and in its control.

    Each must hold on 18 seeds in 20, and in no control.
    """
    found = [claims_of(seed) for seed in seeds]
    counts = {claim: np.sum([each[claim] for each in found], axis=0) for claim in found[0]}
    for claim, (shown, in_control) in counts.items():
        print(f"{claim}: {shown} of {len(seeds)} seeds, and {in_control} controls")
    for claim, (shown, in_control) in counts.items():
        assert shown >= 0.9 * len(seeds) and not in_control, claim
