"""The claims of the lab on epidemics."""

import numpy as np

from engine.labs.theory import curves_of
from tests.labs.deeds import Played, check_claims, on_untuned_seeds


def reached(measures):
    """The share of those who could catch it."""
    return 1 - measures["health.susceptible"][-1] / measures["health.susceptible"][0]


def peak(measures):
    return measures["health.infected"].max()


def claims(seed):
    steps = (
        Played("epidemic", step, seed) for step in ("r0", "hygiene", "some", "herd", "variant")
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


@on_untuned_seeds
def test_an_epidemic_follows_its_r0(seeds):
    check_claims(seeds, claims)
