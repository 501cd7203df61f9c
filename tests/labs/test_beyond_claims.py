"""What the shipped labs say and no claim can: sums, theories, repeats and the teachers' tips."""

from contextlib import contextmanager

import numpy as np
import pytest

from engine.core.plugins.library import Library
from engine.core.run.history import MEAN
from engine.experiments.batches.runner import Workers
from engine.experiments.sweeps.repetition import Repetition
from engine.labs.rehearsal import Rehearsal
from engine.labs.theory import curves_of
from tests.labs.support import lab_named, measure, run_of


@contextmanager
def played(name, step_id):
    """Gives a step that needs no other, and the run that it ends in."""
    lab = lab_named(name)
    (step,) = (step for step in lab.plan.steps if step.id == step_id)
    with Rehearsal(lab, None, Library()) as rehearsal:
        yield step, rehearsal.perform(step).caught_up()


def curve(series, column):
    return series.values[:, MEAN, [name.column for name in series.names].index(column)]


@pytest.mark.parametrize(
    ("name", "step_id", "column", "rank", "since", "within"),
    [
        ("predators", "growth", "population.rabbit", 0, 0, 100),
        ("epidemic", "r0", "health.infected", 1, 0, 100),
        ("moths", "soot", "allele.moth.C.C", 0, 60, 0.12),
        ("hardy-weinberg", "lethal", "allele.rabbit.A.a", 0, 50, 0.05),
    ],
)
def test_a_run_follows_its_theory(name, step_id, column, rank, since, within):
    with played(name, step_id) as (step, run):
        series = run.whole_series(0)
    gaps = curve(series, column) - curves_of(step.theory[0], series.ticks)[rank]
    assert abs(gaps[since:]).max() <= within


def test_the_losses_add_up_to_what_the_plants_make():
    with played("food-web", "losses") as (_, run):
        series = run.whole_series(0)
    grown, *losses = (
        curve(series, f"energy.{each}")[-200:].mean()
        for each in ("grown", "digestion", "spent", "decayed")
    )
    assert sum(losses) == pytest.approx(grown, abs=150)


@pytest.mark.slow
def test_only_the_mean_of_twenty_islands_follows_the_theory_of_drift():
    with played("drift", "diversity") as (step, run):
        islands = [each.worlds[0] for _, each in Repetition(run, Library()).play(Workers())]
    (theory,) = curves_of(step.theory[0], islands[0].ticks)
    gaps = np.array([curve(each, "heterozygosity.rabbit.A") - theory for each in islands])[:, 30:]
    assert abs(gaps.mean(axis=0)).max() <= 0.12 and abs(gaps).max(axis=1).min() > 0.2
    assert 8 <= sum(curve(each, "allele.rabbit.A.A")[-1] for each in islands) <= 12


@pytest.mark.slow
def test_what_teachers_are_told_to_try():
    def found(lab, world, values, tick, column):
        with run_of(lab, world, None, values) as run:
            run.seek(tick)
            return measure(run, column)

    groups, mean = "markers.rabbit.groups", "variable.gazelle.Gazelle.recklessness.mean"
    assert found("speciation", "valley", {"events[1].until": 300}, 600, groups) == 1
    assert found("speciation", "valley", {}, 4000, groups) == 1
    few, many = (
        found("selection", "gazelles", {"managers.Nature.creatures[2].count": lions}, 400, mean)
        for lions in (2, 8)
    )
    assert few > many + 10
