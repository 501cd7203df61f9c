"""From one grazer, species arise, hunters among them, and go on arising all night."""

import multiprocessing
from functools import partial
from typing import NamedTuple

import psutil
import pytest

from engine.core.folders import examples
from engine.core.plugins.library import Library
from engine.experiments import load
from engine.experiments.variations import with_settings
from engine.storage.opening import start
from engine.storage.toml_files import read_scenario

SEEDS = range(2001, 2011)  # none played a part in choosing the settings
EVENING, NIGHT = 50_000, 500_000
LASTING = 5000  # ticks, for a clade that has had 20 members or more: a dozen lifetimes
VARIANTS = {
    "asexual": {},
    "sexual": {"rules.reproduction": "sexual"},
    "brains": {"managers[1].creatures[1].ia": "BrainIA"},
}


class Night(NamedTuple):
    diets: list[float]  # of the clades of 20 or more, in the evening
    last_tick: int  # at which anybody lived
    late_clades: int  # lasting ones, founded in the last fifth
    megabytes: list[int]  # at the end of each fifth
    first_hunters: int | None

    @property
    def has_radiated(self):
        return len(self.diets) >= 5 and max(self.diets) > 0.8 and min(self.diets) < 0.2

    @property
    def goes_on(self):
        if self.last_tick < NIGHT or not self.late_clades:
            return False
        *earlier, last = self.megabytes  # the system takes pages back, and lends them again
        return last < 1.02 * max(earlier)


def night_of(variant, seed, ticks=NIGHT):
    library = Library.shipped()
    scenario = read_scenario(examples()["eden"], library)
    scenario = with_settings(scenario, VARIANTS[variant] | {"seed": seed}, library)
    diets, megabytes = [], []
    with start([scenario], library) as run:
        run.keeps_checkpoints = True  # as in the window
        universe, (world,) = run.simulation, run.simulation.worlds
        while universe.tick < ticks and world.count:
            run.step()
            if universe.tick == EVENING:
                diets = [c.traits["diet"] for c in world.tree.living if c.count >= 20]
            if universe.tick % (NIGHT // 5) == 0:
                megabytes.append(psutil.Process().memory_info().rss >> 20)
        late = [c for c in world.tree.clades if c.founded > 0.8 * ticks and c.peak >= 20]
        lasting = [c for c in late if (c.ended or universe.tick) - c.founded >= LASTING]
        hunters = next((e.tick for e in world.chronicle if e.kind == "first_hunter"), None)
        return Night(diets, universe.tick - (not world.count), len(lasting), megabytes, hunters)


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
def test_it_radiates_by_the_evening_and_goes_on_all_night(variant):
    with multiprocessing.get_context("spawn").Pool(maxtasksperchild=1) as pool:
        nights = pool.map(partial(night_of, variant), SEEDS, chunksize=1)
    print(variant, *nights, sep="\n")
    if variant == "asexual":  # the others are harder, and only reported
        assert sum(night.has_radiated for night in nights) >= 9
        assert sum(night.goes_on for night in nights) >= 9
    assert all(night.last_tick > 0 for night in nights)


def clades_after(ticks, seed, settings=None):
    with load("eden", seed, settings) as world:
        return world.step(ticks).clades()


def test_a_second_species_soon_arises():
    clades = clades_after(3000, 2001)
    assert len(clades["name"]) > 1 and clades["parent"][1] == clades["name"][0]


@pytest.mark.parametrize(
    ("ticks", "seeds"), [(1000, SEEDS[:1]), pytest.param(EVENING, SEEDS, marks=pytest.mark.slow)]
)
def test_with_no_mutation_there_is_one_clade(ticks, seeds):
    for seed in seeds:
        clades = clades_after(ticks, seed, {"traits.*.mutation": 0})
        assert clades["count"].tolist() > [0] and len(clades["name"]) == 1
