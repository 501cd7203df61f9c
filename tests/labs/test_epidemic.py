"""The claims of the lab on epidemics."""

import numpy as np
import pytest

from engine.labs.theory import curves_of
from tests.labs.claims import check_claims, check_sentences, near, on_pupils_and_untuned_seeds
from tests.labs.deeds import played
from tests.labs.tables import Figure


def reached(measures):
    """The share of those who could catch it."""
    return 1 - measures["health.susceptible"][-1] / measures["health.susceptible"][0]


def peak(measures):
    return measures["health.infected"].max()


def claims(seed):
    steps = (
        played("epidemic", step, seed) for step in ("r0", "hygiene", "some", "herd", "variant")
    )
    outbreak, hygiene, some, herd, variant = steps
    healthy, ill, _ = curves_of(outbreak.step.theory[0], np.arange(200))

    def fits_theory(measures):
        is_as_wide = abs(measures["health.susceptible"][-1] - healthy[-1]) < 30
        return is_as_wide and abs(peak(measures) / ill.max() - 1) < 0.15

    return {
        "with R0 = 3, the size is within 30 sheep of theory, and the peak within 15%": (
            fits_theory(outbreak.measures),
            fits_theory(hygiene.measures),
        ),
        "hygiene keeps the peak under 200": (
            peak(hygiene.measures) < 200,
            peak(hygiene.control) < 200,
        ),
        "with 40% vaccinated, 60 to 85% of the others fall ill": [
            0.6 < reached(each) < 0.85 for each in (some.measures, some.control)
        ],
        "with 80% vaccinated, under 20% of the others fall ill": [
            reached(each) < 0.2 for each in (herd.measures, herd.control)
        ],
        "the variant reaches over half of them": [
            reached(each.measures) > 0.5 for each in (variant, herd)
        ],
    }


@on_pupils_and_untuned_seeds
def test_an_epidemic_follows_its_r0(seeds):
    check_claims(seeds, claims)


def worlds(seed=None):
    steps = ("r0", "hygiene", "some", "herd", "variant")
    return [played("epidemic", step, seed).measures for step in steps]


def results(seed):
    return [
        [Figure(np.ptp(each["health.susceptible"])), Figure(peak(each))] for each in worlds(seed)
    ]


def test_what_pupils_read_is_what_they_see():
    control, hygiene, some, herd, variant = worlds()
    date, later = (each["health.infected"].argmax() for each in (control, hygiene))
    _, ill, _ = played("epidemic", "r0").theory
    truths = {
        "About half the flock is ill at once": near(peak(control), 500, 60),
        "near tick 23": near(date, 23, 1),
        "some 70 sheep never catch the disease": near(control["health.susceptible"][80], 70, 7),
        "Does the theory fit?": near(control["health.infected"], ill, 100),
        "its peak is later": later > date + 5,
        "about a third as high": near(peak(hygiene) / peak(control), 1 / 3, 0.05),
        "all the ill can be treated": peak(hygiene) < 200,
        "Some 400 sheep are never ill": near(hygiene["health.susceptible"][200], 400, 40),
        "In the control, it was 93%": round(100 * reached(control)) == 93,
        "About three quarters of the unvaccinated catch it": near(reached(some), 0.75, 0.05),
        "Less than one in ten catches it": reached(herd) < 0.1,
        "about three quarters of the unvaccinated fall ill": near(reached(variant), 0.75, 0.05),
        "goes on to 93%": round(control["health.immune"][80] / 10) == 93,
        "The vaccine still works against it": variant["health.immune"].min() == 800,
        "read how many are still healthy at the end": not any(
            each["health.infected"][-1] for each in worlds()
        ),
    }
    check_sentences("epidemic", truths)


@pytest.mark.slow
def test_what_pupils_read_of_their_twenty_runs():
    healthy = played("epidemic", "herd", repeats=True).repeats["herd"]["health.susceptible"]
    check_sentences("epidemic", {"one in ten catches it, on average": healthy[:, -1].mean() > 171})
