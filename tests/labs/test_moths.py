"""The claims of the lab on peppered moths."""

import numpy as np
import pytest

from tests.labs.claims import check_claims, check_sentences, near, on_pupils_and_untuned_seeds
from tests.labs.deeds import played
from tests.labs.tables import Figure, Tally

C, PALE = "allele.moth.C.C", "genotype.moth.C.c/c"


def results(seed):
    hunted, safe = (played("moths", step, seed).measures[C] for step in ("clean", "control"))
    figures = hunted[30], hunted[440], safe[440]
    return [*([Figure(each, 2)] for each in figures), [Tally(hunted[1000] < 0.2)]]


def claims(seed):
    hunted, safe = (played("moths", step, seed).measures[C] for step in ("clean", "control"))
    return {
        "on pale bark, birds take C below 0.08": [each[30] < 0.08 for each in (hunted, safe)],
        "on soot, birds take C above 0.7": [each[440] > 0.7 for each in (hunted, safe)],
        "with no bird, C ends within 0.05 of its start": [
            near(each[440], each[0], 0.05) for each in (safe, hunted)
        ],
        "clean air takes C back below 0.2": [hunted[tick] < 0.2 for tick in (1000, 440)],
    }


@on_pupils_and_untuned_seeds
def test_moths_darken_only_where_birds_hunt_them(seeds):
    check_claims(seeds, claims)


def test_what_pupils_read_is_what_they_see():
    soot, control, clean = (played("moths", step) for step in ("soot", "control", "clean"))
    dark, pale = soot.measures[C], soot.measures[PALE]
    carriers, safe = soot.measures["genotype.moth.C.C/c"], control.measures
    falls = -np.diff(clean.measures[C][450::50])
    truths = {
        "A thousand moths": near(soot.measures["population.moth"][[0, 440]], 1000, 10),
        "About a quarter of the moths are dark": near(pale[0], 750, 50),
        "C becomes rare": dark[29] < 0.07,
        "leave half as many young": soot.step.theory[0].selection == 0.5,
        "The theory’s curve is that of a dominant": near(dark[60:], soot.theory[0][60:], 0.12),
        "Dark moths were there before the soot": pale[59] < 950,
        "Hardly any moth is pale now": pale[440] < 30,
        "The C/c moths, which are dark": carriers[440] > 5 * 2 * pale[440],
        "C stays near its start": near(safe[C], safe[C][0], 0.03)
        and near(1000 * safe[PALE] / safe["population.moth"], pale[0], 50),
        "The return starts slowly": falls[:2].max() < falls.max() / 3,
        "Once pale moths are common, C falls fast": clean.measures[C][1000] < 0.05,
        "One copy in 1000 mutates": soot.frame.settings.genes["C"].mutation == 0.1,
    }
    check_sentences("moths", truths)


@pytest.mark.slow
def test_what_pupils_read_of_their_twenty_runs():
    repeats = played("moths", "repeat", repeats=True).repeats
    hunted, safe = (
        repeats[tab][C][:, 440] - repeats[tab][C][:, 0] for tab in ("forest", "control")
    )
    truths = {
        "With birds, the curves go the same way": hunted.min() > 0.5,
        "they stray a little both ways": -0.07 < safe.min() < 0 < safe.max() < 0.07,
        "their mean hardly moves": near(safe.mean(), 0, 0.02),
    }
    check_sentences("moths", truths)
