"""Judging a claim, refusing one that makes no sense, and checking a lab on many seeds."""

import threading

import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.core.errors import InputError
from engine.core.run.history import Series
from engine.core.simulation.protocol import Measure
from engine.core.texts.catalog import english
from engine.experiments.batches.runner import Workers
from engine.labs.checking import ClaimTally, LabCheck
from engine.labs.claims import Claim, check_claim, verdict_on
from engine.labs.folders import read_lab
from tests.engine.sandbox.harness import source

NAN = float("nan")
RABBITS, FOXES = Measure("population", "rabbit"), Measure("population", "fox")
curves = st.lists(st.integers(-100, 100), min_size=1, max_size=30)
figures = st.integers(-100, 100)


def series(rabbits, foxes=0):
    rows = np.column_stack(np.broadcast_arrays(rabbits, foxes)).astype(float)
    return Series((RABBITS, FOXES), np.arange(len(rows)), np.repeat(rows[:, None], 3, axis=1))


def claim(relation, **keys):
    return msgspec.convert({"measure": RABBITS.column, "is": relation} | keys, Claim)


def verdict(rabbits, relation, **keys):
    return verdict_on(claim(relation, **keys), len(rabbits) - 1, series(rabbits), series(rabbits))


@pytest.mark.parametrize(
    ("relation", "keys", "expected"),
    [
        ("above", {"value": 19}, (True, 20, 19)),
        ("above", {"value": 20}, (False, 20, 20)),
        ("below", {"value": 20}, (False, 20, 20)),
        ("near", {"value": 18, "within": 2}, (True, 20, 18)),
        ("away", {"value": 18, "within": 2}, (False, 20, 18)),
        ("above", {"value": 35, "until": 1}, (True, 40, 35)),
        ("above", {"value": 35, "when": "once"}, (True, 40, 35)),
        ("above", {"value": 35, "when": "once", "since": 2}, (False, 30, 35)),
        ("above", {"value": 15, "when": "always"}, (False, 10, 15)),
        ("above", {"value": 15, "when": "always", "since": 1}, (True, 20, 15)),
        ("below", {"value": 26, "when": "mean"}, (True, 25, 26)),
        ("near", {"than": "start", "times": 2}, (True, 20, 20)),
        ("below", {"than": "original", "times": 0.5}, (True, 20, 40)),
        ("above", {"than": "other", "other": FOXES.column}, (True, 20, 4)),
    ],
)
def test_a_verdict_gives_the_figures_that_decide(relation, keys, expected):
    own, original = series([10, 40, 30, 20, 99], [1, 2, 3, 4, 5]), series([10, 50, 70, 80, 0])
    assert verdict_on(claim(relation, **keys), 3, own, original) == expected


@given(curves, figures)
def test_a_verdict_is_what_the_words_say(curve, value):
    said = {"end": curve[-1], "mean": np.mean(curve), "always": min(curve), "once": max(curve)}
    for when, figure in said.items():
        assert verdict(curve, "above", value=value, when=when) == (figure > value, figure, value)


@given(curves, figures, st.integers(0, 100))
def test_always_near_is_never_away(curve, value, within):
    near = verdict(curve, "near", value=value, within=within, when="always")
    away = verdict(curve, "away", value=value, within=within, when="once")
    assert near.holds != away.holds and near.found == away.found


@given(curves, figures, st.integers(0, 1_000_000))
def test_a_run_that_has_ended_keeps_its_last_figure(curve, value, later):
    ended = series(curve)
    found = verdict_on(claim("below", value=value), len(curve) + later, ended, ended)
    assert found == verdict(curve, "below", value=value)


@pytest.mark.parametrize(
    ("when", "holds"), [("end", False), ("always", False), ("mean", True), ("once", True)]
)
def test_a_measure_that_stops_existing_only_counts_while_it_did(when, holds):
    assert verdict([NAN, 5, NAN], "above", value=1, when=when).holds == holds


@pytest.mark.parametrize("relation", ["above", "below", "near", "away"])
def test_nothing_holds_of_an_unknown_measure(relation):
    found = verdict([1, 2], relation, value=0, measure="population.yeti")
    assert not found.holds and np.isnan(found.found)


@pytest.mark.parametrize(
    ("keys", "place"),
    [
        ({}, "here"),
        ({"than": "other"}, "here"),
        ({"than": "start", "value": 1}, "here.value"),
        ({"value": 1, "other": FOXES.column}, "here.other"),
        ({"than": "original"}, "here.than"),
        ({"value": 1, "until": 51}, "here.until"),
        ({"value": 1, "since": 51}, "here.since"),
        ({"value": 1, "since": 20, "until": 10}, "here.since"),
    ],
)
def test_a_claim_that_makes_no_sense_is_refused(keys, place):
    with pytest.raises(InputError) as refusal:
        check_claim(claim("above", **keys), 50, False, "here")
    assert refusal.value.place == place


@given(st.integers(0, 60), st.none() | st.integers(0, 60), curves)
def test_a_claim_that_is_accepted_can_be_judged(since, until, curve):
    stated = claim("near", than="original", when="always", since=since, until=until)
    if since <= stated.last_tick(50) <= 50:
        check_claim(stated, 50, True, "here")
        assert verdict_on(stated, 50, series(curve), series(curve)).holds
    else:
        with pytest.raises(InputError):
            check_claim(stated, 50, True, "here")


@given(st.integers(0, 2000), st.integers(0, 100))
def test_a_claim_is_reliable_once_it_has_held_95_times_in_100(held, failed):
    tally = ClaimTally(None, 1, claim("above", value=0), held, list(range(failed)))
    assert tally.is_reliable == (held > 0 and held >= 19 * failed)


def lab_check(lab, *claims, ia="RulesIA", seeds=range(1, 5)):
    """Twenty rabbits, of which a branch loses half at tick 3."""
    lab.scenario(
        {"ia": ia, "species": "rabbit", "count": 20},
        file="cull/field.toml",
        species={"rabbit": {"eats": ["grass"]}},
    )
    cull = '{ event = { remove = { species = "rabbit", percent = 50 } } }'
    lab.write("cull/texts.en.toml", 'title = "Cull"\nsteps.cull.title = "Cull"')
    plan = lab.write(
        "cull/lab.toml",
        f"""
        worlds = ["field"]
        [[steps]]
        id = "cull"
        do = [{{ go = 3 }}, {{ branch = "culled" }}, {cull}, {{ go = 6 }}]
        claims = [{", ".join(f"{{ {each} }}" for each in claims)}]
        """,
    )
    return LabCheck(read_lab(plan.parent, lab.library), seeds, lab.library)


def problems(check):
    return " ".join(map(english().render, check.failures.messages()))


HALVED = 'measure = "population.rabbit", is = "near", than = "original", times = 0.5'


def test_a_check_counts_true_and_false_claims(lab):
    check = lab_check(lab, HALVED, 'measure = "population.rabbit", is = "above", value = 15')
    assert sorted(check.play(Workers(1))) == [1, 2, 3, 4] and not problems(check)
    true, false = check.tallies
    assert (true.held, true.of, true.extremes, true.is_reliable) == (4, 4, (10, 10), True)
    assert (false.held, false.failed_on, false.is_reliable) == (0, [1, 2, 3, 4], False)
    assert english().render(check.in_words(false)).endswith("is above 15.0.")


def test_a_cancelled_check_vouches_for_nothing(lab):
    check, cancelled = lab_check(lab, HALVED), threading.Event()
    cancelled.set()
    assert list(check.play(Workers(1), cancelled)) == []
    assert not check.tallies[0].is_reliable and check.tallies[0].extremes is None


def test_a_check_names_an_unknown_measure_and_its_place(lab):
    check = lab_check(lab, HALVED, HALVED.replace("rabbit", "rabit"), seeds=[1])
    list(check.play(Workers(1)))
    assert "steps[1].claims[2]" in problems(check) and "population.rabit" in problems(check)
    assert check.failures.any_failed and not any(each.is_reliable for each in check.tallies)


def test_a_check_counts_nothing_with_an_ia_that_cannot_run(lab):
    lab.ia("Broken", source("Broken", top="SHARE = 1 / 0"))
    check = lab_check(lab, HALVED, ia="Broken", seeds=[1])
    list(check.play(Workers(1)))
    assert "Broken cannot run" in problems(check)
    assert check.failures.any_failed and check.tallies[0].of == 0


def test_a_check_tells_of_an_ia_that_stumbles(lab):
    lab.ia("Stumbles", source("Stumbles", "1 / (world.getTick() - 1)"))
    check = lab_check(lab, HALVED, ia="Stumbles", seeds=[1])
    list(check.play(Workers(1)))
    assert "ZeroDivisionError" in problems(check)
    assert not check.failures.any_failed and check.tallies[0].held == 1
