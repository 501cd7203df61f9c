"""The claims of the labs on genes. Each prints the figures of its teacher's page."""

import numpy as np
import pytest

from engine.core.assigning import assigned
from engine.neonoe.edits.commands import AddCreatures, RemoveCreatures, RemoveManager, SetSettings
from engine.neonoe.edits.events import chosen_among
from engine.neonoe.scenario.settings import CreatureGroup, Removal
from tests.labs.support import SEEDS, measure, run_of

FRESH = [seed + 100 for seed in SEEDS]  # the others served to choose how drift is judged
on_seeds = pytest.mark.parametrize(
    ("seeds", "needed"), [(FRESH[:1], 1), pytest.param(FRESH, 18, marks=pytest.mark.slow)]
)
A = "allele.herbivore.A.A"


def at(run, tick, *columns):
    run.seek(tick)
    return np.array([measure(run, column) for column in columns])


def ending(lab, world, seeds, tick, columns, values=None):
    found = []
    for seed in seeds:
        with run_of(lab, world, seed, values) as run:
            found.append(at(run, tick, *columns))
    return np.array(found)


def tell(**figures):
    for name, values in figures.items():
        span = f"{min(values):.2f} {max(values):.2f}"
        print(name, values.sum() if values.dtype == bool else span)


@on_seeds
def test_only_a_small_population_loses_an_allele(seeds, needed):
    small, large = (ending("drift", world, seeds, 800, [A])[:, 0] for world in ("small", "large"))
    tell(small=np.isin(small, [0, 1]), large=large)
    assert np.isin(small, [0, 1]).sum() >= needed
    assert ((large > 0) & (large < 1)).all()


@on_seeds
def test_a_bottleneck_costs_alleles_for_good(seeds, needed):
    columns = ["population.herbivore", *(f"allele.herbivore.B.B{n}" for n in range(1, 7))]
    spared = {"events[1].remove.percent": 0, 'events[1].set."rules.max_creatures"': 400}
    winter, calm = (ending("drift", "winter", seeds, 200, columns, v) for v in (None, spared))
    left, kept = ((each[:, 1:] > 0).sum(axis=1) for each in (winter, calm))
    tell(winter=left, calm=kept)
    assert ((winter[:, 0] == 400) & (left < 5)).sum() >= needed
    assert (kept >= 5).all()


def revise(run, values):
    run.edit(SetSettings(assigned(run.simulation.frame(0).settings, values)[0]))


def remove(run, percent):
    state, (world,) = run.simulation.state, run.simulation.worlds
    everyone = np.ones(world.count, bool)
    run.edit(RemoveCreatures(chosen_among(state, world, Removal(percent=percent), everyone)))


def migrate(run):
    remove(run, 40)
    brown = CreatureGroup(ia="RulesIA", count=480, mixed_ages=True, genotype={"A": "A/A"})
    run.edit(AddCreatures("Rabbits", [brown]))


def shrink(run):
    revise(run, {"rules.max_creatures": 12})
    remove(run, 99)


BREACHES = {
    "control": lambda run: None,
    "lethal": lambda run: revise(run, {"genes.A.alleles.a.survival": 0}),
    "mutation": lambda run: revise(run, {"genes.A.mutation": 5}),
    "migration": migrate,
    "few": shrink,
}


@on_seeds
def test_the_equilibrium_holds_until_an_assumption_is_broken(seeds, needed):
    columns, found = [A, "heterozygosity.herbivore.A"], {name: [] for name in BREACHES}
    swings = {name: [] for name in BREACHES}
    for seed in seeds:
        for name, breach in BREACHES.items():
            with run_of("hardy-weinberg", "rabbits", seed) as run:
                (before,) = at(run, 30, A)
                breach(run)
                swings[name].append(max(abs(at(run, t, A)[0] - before) for t in range(31, 150)))
                found[name].append(at(run, 150, *columns))
    p = {name: np.array(ends)[:, 0] for name, ends in found.items()}
    apart = ending("hardy-weinberg", "rabbits", seeds, 150, columns, {"rules.mating": "touch"})
    fit, neighbours = (h / (2 * a * (1 - a)) for a, h in (np.transpose(found["control"]), apart.T))
    tell(**p, fit=fit, neighbours=neighbours)
    assert (abs(fit - 1) < 0.15).all() and max(swings["control"]) < 0.14
    theory = 1 - 0.8 / (1 + 0.8 * (150 - 35) / 11)
    claims = (
        neighbours < 0.6,
        abs(p["lethal"] - theory) < 0.05,
        p["mutation"] > 0.33,
        abs(p["migration"] - 0.52) < 0.12,
        np.greater(swings["few"], 0.14),
    )
    assert min(claim.sum() for claim in claims) >= needed


@on_seeds
def test_moths_darken_only_where_birds_hunt_them(seeds, needed):
    allele, hunted, safe = "allele.herbivore.C.C", [], []
    for seed in seeds:
        with run_of("moths", "forest", seed) as run:
            run.seek(1)
            with run.branch() as control:
                control.edit(RemoveManager("Birds"))
                safe += [*at(control, 440, allele)]
            hunted.append([at(run, tick, allele)[0] for tick in (30, 440, 1800)])
    (pale, dark, clean), safe = np.transpose(hunted), np.array(safe)
    tell(pale=pale, dark=dark, clean=clean < 0.2, safe=safe)
    assert ((pale < 0.15) & (dark > 0.65)).sum() >= needed
    assert (clean < 0.2).sum() >= needed
    assert (safe < 0.65).all()


def has_hybrids(run):
    """Of parents whose ancestors were on different banks as the river dried up."""
    run.seek(2000)
    creatures = run.simulation.frame(0).creatures
    is_west = dict(zip(creatures["id"].tolist(), (creatures["x"] < 10).tolist(), strict=True))
    run.seek(2030)
    for child, kin in run.simulation.state.pedigree.records.items():
        if kin.born > 2000:
            is_west[child] = is_west[kin.parents[0]]
            if is_west[child] != is_west[kin.parents[-1]]:
                return True
    return False


@on_seeds
def test_only_a_river_makes_two_species(seeds, needed):
    def valleys(values):
        found = []
        for seed in seeds:
            with run_of("speciation", "valley", seed, values) as run:
                (distance,) = at(run, 1990, "markers.herbivore.between")
                found.append((distance, has_hybrids(run), measure(run, "markers.herbivore.groups")))
        distances, hybrids, groups = np.transpose(found)
        return distances, (hybrids == 0) & (groups == 2), groups == 1

    between, split, _ = valleys(None)
    across, split_anyway, whole = valleys({"events[1].paint.terrain": "plain"})
    tell(between=between, split=split, open=across, whole=whole)
    assert split.sum() >= needed
    assert not split_anyway.any() and whole.sum() >= needed
