"""The scenarios of earlier releases open and run. They are never written again."""

import csv

import pytest

from engine.storage.toml_files import parse_scenario, read_scenario, write_scenario
from tests.support import ROOT, advance, creatures, faults, neonoe

FIXTURES = ROOT / "tests" / "fixtures"
RELEASE_1 = FIXTURES / "release1"
SCENARIOS = [*RELEASE_1.glob("*.toml"), RELEASE_1 / "universe", *RELEASE_1.glob("examples/*")]


@pytest.mark.parametrize(
    "path", sorted(SCENARIOS), ids=lambda p: p.relative_to(RELEASE_1).as_posix()
)
def test_a_scenario_of_release_1_runs(lab, path):
    run = advance(lab.open(path), 3)
    assert run.simulation.tick == 3 and creatures(run) and faults(run) == []


@pytest.mark.parametrize("name", ["arena", "minos", "boids"])
def test_the_measures_keep_their_columns(tmp_path, name):
    """Later releases may add columns, after the old ones."""
    neonoe(
        "run", RELEASE_1 / f"{name}.toml", "--ticks", 8, "--csv", tmp_path / "out.csv", "--trust"
    )
    old, new = (
        next(csv.reader(path.read_text("utf-8").splitlines()))
        for path in (RELEASE_1 / f"{name}-measures.csv", tmp_path / "out.csv")
    )
    assert new[: len(old)] == old


@pytest.mark.parametrize(
    "text",
    [
        "rules.fair_ties = false",
        "[Rules]\nFAIR_TIES = true",
        "events = [{ tick = 3, set = { 'rules.fair_ties' = true } }]",
        "[[events]]\ntick = 3\nset.rules.fair_ties = true",
    ],
)
def test_a_file_that_has_fair_ties_opens_as_one_without(text):
    assert parse_scenario(f'model = "neonoe"\n{text}') == parse_scenario('model = "neonoe"')


def test_an_event_keeps_what_it_sets_beside_fair_ties(lab):
    text = """model = "neonoe" # mine
        events = [{ tick = 3, set = { "rules.fair_ties" = true, "rules.growth_rate" = 2 } }]"""
    scenario = read_scenario(path := lab.write("old.toml", text), lab.library)
    assert scenario.events[0].set == {"rules.growth_rate": 2}
    write_scenario(path, scenario, text)
    assert "# mine" in path.read_text("utf-8") and read_scenario(path, lab.library) == scenario
