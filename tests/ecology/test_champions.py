"""The champions of `foragers` against BasicIA, in tournaments in worlds that are not their own."""

from collections import Counter

import pytest
import tomli_w

from engine.experiments.batches.runner import Workers
from engine.experiments.tournaments.tournament import Entrant, Tournament, entrant
from engine.neonoe.views.exporting import export_living
from engine.storage.toml_files import read_scenario
from tests.ecology.fieldwork import example, open_variant
from tests.ecology.test_data_ias import FRESH_SEEDS
from tests.support import advance

TICKS_AT_HOME = 5000


def arena(kind, others=(), **keys):
    sides = [{"name": name, "creatures": [{"species": kind, "count": 30}]} for name in ("A", "B")]
    rules = {"tick_limit": 600, "end_on_last_manager": True, "referee": "most_power"}
    return {"model": "neonoe", "arena": rules, "managers": [*sides, *others]} | keys


LIONS = {"name": "Lions", "creatures": [{"ia": "RulesIA", "species": "carnivore", "count": 6}]}
# Only the duel served for tuning, with other seeds and another rival.
AWAY = {
    "duel": example("duel"),
    "steppe": arena("herbivore", map={"width": 50, "height": 30}, rules={"growth_rate": 0.6}),
    "lions": arena("herbivore", [LIONS], map={"width": 44, "height": 44}),
    "lakes": arena(  # rabbits cannot fight
        "rabbit",
        map={"width": 28, "height": 28, "layout": "lakes", "feature_size": 7},
        terrains={"water": {"symbol": "w", "blocks": True}},
        species={"rabbit": {"eats": ["plants"]}},
    ),
}


def champion_of(lab, seed):
    with open_variant(lab, example("foragers"), seed) as run:
        universe = advance(run, TICKS_AT_HOME).simulation
        (best, *_), plugins = export_living(universe.state, universe.teams)
    return Entrant("Champion", next(p for p in plugins if p.reference == best.ia), best)


def wins_of_two(lab, champion, world, seed):
    """It plays BasicIA once from each side."""
    path = lab.write("away.toml", tomli_w.dumps(world | {"seed": seed + 1000}))
    entrants = [champion, entrant("BasicIA", lab.library)]
    tournament = Tournament(read_scenario(path, lab.library), entrants, 1, lab.library)
    assert not any(outcome.faults for outcome in tournament.run(Workers(1)))
    return tournament.record(0).wins


def test_the_examples_champion_wins_a_short_duel_from_both_sides(lab):
    duel = AWAY["duel"] | {"arena": AWAY["duel"]["arena"] | {"tick_limit": 300}}
    champion = champion_of(lab, example("foragers")["seed"])
    assert wins_of_two(lab, champion, duel, 1) == 2


@pytest.mark.slow
def test_champions_win_away_from_home_on_fresh_seeds(lab):
    wins = Counter()
    for seed in FRESH_SEEDS:
        champion = champion_of(lab, seed)
        own = {name: wins_of_two(lab, champion, world, seed) for name, world in AWAY.items()}
        print(f"seed {seed}: {own}", flush=True)
        wins.update(own)
    print(f"wins of {2 * len(FRESH_SEEDS)}: {dict(wins)}")
    assert min(wins["duel"], wins["steppe"], wins["lions"]) >= 18
