import pytest

from tests.ecology.fieldwork import example, groups_of, observe

POPULATIONS = "population.gazelle", "population.lion", "population.baboon"
BY_ISLAND = (
    "region.Reedland.gazelle",
    "region.Reedland.lion",
    "region.Woodland.baboon",
)
IAS = "BasicIA", "MemoryIA", "HiveIA"
FRESH_SEEDS = range(401, 411)  # seeds 1 to 58, 101 and 102 served for tuning
TICKS = 20_000
BRIDGE = example("islands")["events"][0]
DROUGHT = example("seasons")["events"][1]


def driven_by(ia):
    scenario = example("islands")
    for group in groups_of(scenario):
        group["ia"] = ia
    return scenario


def years(counts):
    """The whole years after the first, which starts from founders."""
    year = DROUGHT["every"]
    return counts[year : len(counts) // year * year].reshape(-1, year)


def summary(seed, counts):
    return (
        f"seed {seed}: {len(counts) - 1} ticks, lowest {counts.min(axis=0)}, "
        f"mean {counts.mean(axis=0).round()}, highest {counts.max(axis=0)}"
    )


def islands_last(lab, seed):
    rows, report = observe(lab, example("islands"), seed, TICKS, *POPULATIONS, *BY_ISLAND, vital=3)
    counts, (gazelles, lions, baboons) = rows[:, :3], rows[:, 3:].T
    opens, closes = BRIDGE["tick"], BRIDGE["until"]
    print(
        f"islands, {summary(seed, counts)}; on Reedland, first lion at {(lions > 0).argmax()}, "
        f"{lions[-1]:.0f} at the end, gazelles {gazelles[opens // 2 : opens].mean():.0f} before "
        f"and {gazelles[closes : closes + 1000].mean():.0f} after"
    )
    assert not lions[: opens + 1].any()
    assert (baboons == counts[:, 2]).all()
    assert "blocked" not in report["refusals"]
    return counts[-1].all()


def seasons_last(lab, seed):
    counts, _ = observe(lab, example("seasons"), seed, TICKS, *POPULATIONS, vital=3)
    usual = years(counts[:, 0]).mean(axis=0)
    print(
        f"seasons, {summary(seed, counts)}; gazelles' mean year from {usual.min():.0f} "
        f"at tick {usual.argmin()} to {usual.max():.0f} at tick {usual.argmax()}"
    )
    assert usual.max() > 1.3 * usual.min()
    return counts[-1].all()


def test_lions_reach_the_second_island_only_by_the_land_bridge(lab):
    scenario = example("islands")
    scenario["events"][0] |= {"tick": 150, "until": 450}  # sooner, to keep the test short
    rows, _ = observe(lab, scenario, scenario["seed"], 450, *POPULATIONS, *BY_ISLAND)
    _, lions, baboons = rows[:, 3:].T
    assert rows[:, :3].min() >= 15
    assert not lions[:151].any() and lions[-1] > 0
    assert (baboons == rows[:, 2]).all()


def test_gazelles_fall_with_each_drought_and_recover_with_the_rains(lab):
    scenario = example("seasons")
    counts, _ = observe(lab, scenario, scenario["seed"], 800, *POPULATIONS)
    assert counts.min() >= 15
    for gazelles in years(counts[:, 0]):
        low, high = gazelles[: DROUGHT["tick"]].min(), gazelles[DROUGHT["tick"] :].max()
        assert high > 1.2 * low and gazelles[-1] < high


@pytest.mark.parametrize("ticks", [100, pytest.param(2000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("ia", IAS)
@pytest.mark.first_case_in_ci
def test_a_shipped_ia_lives_on_the_islands(lab, ia, ticks):
    counts, report = observe(lab, driven_by(ia), 1, ticks, *POPULATIONS, vital=3)
    print(f"{ia}, {summary(1, counts)}, refused {report['refusals']}")
    assert counts[-1].all()
    assert "blocked" not in report["refusals"]


@pytest.mark.slow
@pytest.mark.parametrize("lasts", [islands_last, seasons_last])
def test_all_species_live_for_20000_ticks_on_fresh_seeds(lab, lasts):
    assert sum(lasts(lab, seed) for seed in FRESH_SEEDS) >= 9
