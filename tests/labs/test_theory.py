"""The curves of theory, against known results."""

import numpy as np
import pytest

from engine.labs.theory import Theory, curves_of


def curves(ticks, **keys):
    return curves_of(Theory(**keys), np.array(ticks))


def test_a_level_starts_when_told_and_is_scaled():
    (y,) = curves([0, 10, 20], curve="level", value=0.5, start=10, scale=100)
    assert np.isnan(y[0]) and list(y[1:]) == [50, 50]


def test_logistic_growth_is_half_way_at_its_inflection():
    (y,) = curves([0, np.log(9) / 0.1, 1e6], curve="logistic", initial=10, capacity=100, rate=0.1)
    assert y == pytest.approx([10, 50, 100])


def test_an_epidemic_has_its_final_size_and_its_herd_immunity():
    keys = {"curve": "sir", "population": 1e6, "initial": 1, "r0": 2, "duration": 20}
    susceptible, infected, immune = curves(range(3000), **keys)
    assert susceptible + infected + immune == pytest.approx(1e6)
    assert immune[-1] / 1e6 == pytest.approx(0.797, abs=0.001)
    assert curves([3000], **keys, immune=6e5)[2][0] - 6e5 == pytest.approx(5, abs=0.01)
    assert curves([20_000], **keys, immunity=30)[1][0] > 1e5  # it stays when immunity fades


def test_the_curves_of_genetics():
    drift = curves([0, 100], curve="drift", initial=0.5, population=10, generation=50)
    assert drift[0] == pytest.approx([0.5, 0.5 * 0.95**2])
    lethal = curves([0, 50, 100], curve="lethal_recessive", initial=0.5, generation=50)
    assert lethal[0] == pytest.approx([1 / 2, 1 / 3, 1 / 4])
    dominant = curves([0, 50], curve="dominant", initial=0.5, selection=0.5, generation=50)
    assert dominant[0] == pytest.approx([0.5, 0.5 / 0.875])
