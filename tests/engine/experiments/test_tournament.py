import json
from math import comb

import pytest
from msgspec.structs import replace

from engine.core.folders import examples
from engine.core.texts.message import message
from engine.experiments import intervals
from engine.experiments.batches.runner import Workers, play_all
from engine.experiments.tournaments.tournament import Tournament, entrant
from engine.neonoe.views.exporting import export_creatures
from engine.storage.opening import start
from engine.storage.toml_files import read_scenario, write_creatures
from tests.engine.worlds import NOMAD
from tests.support import creatures, killing_ias, neonoe

# Each step costs 1, and the most power wins.
PACER = """
from engine.skeleton import *
class {name}(BestioleIA):
    def computeAction(self, world):
        me = self.bestiole
        if {rule}:
            return BestioleActionNotificationMove(me.getBestioleID(), 0, 1)
"""


@pytest.mark.slow
def test_a_scripted_tournament_matches_totals_worked_out_by_hand(lab):
    # On the first side, then the second, they spend: Still 0 and 0, Lefty 0 and 3, Busy 3 and 3.
    for name, rule in (("Still", "False"), ("Lefty", "me.getPosX() > 0"), ("Busy", "True")):
        lab.ia(name, PACER.format(name=name, rule=rule))
    sides = ({"at": [x, 0], "power": 50, "manager": name} for x, name in ((0, "red"), (8, "blue")))
    arena = lab.scenario(*sides, arena={"tick_limit": 3, "referee": "most_power"})
    entrants = "--ia", "Busy", "--ia", lab.folder / "ia_plugins/Lefty.py", "--ia", "Still"
    result = json.loads(
        neonoe(
            "tournament",
            arena,
            *entrants,
            "--rounds",
            2,
            "--json",
            "--plugins",
            lab.folder,
            "--keep",
            lab.folder / "kept",
        ).stdout
    )
    assert [
        (r["ia"], r["score"], r["wins"], r["ties"], r["losses"]) for r in result["ranking"]
    ] == [("Still", 7 / 8, 6, 2, 0), ("Lefty", 4 / 8, 2, 4, 2), ("Busy", 1 / 8, 0, 2, 6)]
    assert (result["ranking"][1]["low"], result["ranking"][1]["high"]) == pytest.approx(
        (0.1570, 0.8430), abs=1e-4
    )
    assert result["head_to_head"]["Lefty"] == {"Still": 0.25, "Busy": 0.75}
    assert result["undecided"] == [["Still", "Lefty"], ["Still", "Busy"], ["Lefty", "Busy"]]
    again = neonoe("run", lab.folder / "kept/match-12.toml", "--ticks", 9, "--json")
    assert json.loads(again.stdout)["digest"] == result["matches"][11]["digest"]


def test_a_champion_brings_its_values_to_the_managers_species_and_start(lab):
    source = lab.ia("Nomad", NOMAD)
    universe = lab.start(
        {"ia": "Nomad", "config": [33], "vision": 5, "power": 9000, "species": "carnivore"}
    ).simulation
    write_creatures(
        lab.folder / "Rex.toml", *export_creatures(universe.teams, universe.worlds[0], [1])
    )
    source.unlink()
    entrants = [entrant(name, lab.library) for name in (str(lab.folder / "Rex.toml"), "BasicIA")]
    tournament = Tournament(
        read_scenario(examples()["duel"], lab.library), entrants, 1, lab.library
    )
    with start([tournament.scenario_of(tournament.pairings[1])], lab.library) as run:
        rex = creatures(run)[50]
    assert tournament.names == ["Rex", "BasicIA"]
    assert [rex[key] for key in ("manager", "species", "x", "power", "vision", "state")] == [
        "East: Rex",
        "herbivore",
        41,
        600,
        5,
        "patience 33 turns 0",
    ]


def test_basic_ia_beats_random_ia_with_intervals_apart(duel):
    rounds = 10 if "tick_limit = 1000" in duel.read_text("utf-8") else 3
    done = neonoe(
        "tournament", duel, "--ia", "RandomIA", "--ia", "BasicIA", "--rounds", rounds, "--json"
    )
    first, second = json.loads(done.stdout)["ranking"]
    print(first, second)
    assert (first["ia"], first["low"] > second["high"]) == ("BasicIA", True)


@pytest.mark.parametrize(
    ("batches", "ticks"),
    [
        ([range(1, 41)], 100),
        pytest.param([range(1, 201), range(1001, 1601)], 1000, marks=pytest.mark.slow),
    ],
)
def test_an_ia_against_its_copy_is_even_before_sides_are_swapped(lab, batches, ticks):
    basic, duel = entrant("BasicIA", lab.library), read_scenario(examples()["duel"], lab.library)
    duel = replace(duel, arena=replace(duel.arena, tick_limit=ticks))
    points = 0
    for seeds in batches:
        seeded = replace(duel, seed=seeds.start)
        tournament = Tournament(seeded, [basic, basic], len(seeds), lab.library)
        unswapped = tournament.pairings[::2]
        tournament.outcomes = dict(
            play_all(((p, tournament.scenario_of(p)) for p in unswapped), 1000, Workers())
        )
        points += sum(map(tournament.points, unswapped))
    rounds = sum(map(len, batches))
    low, high = intervals.of_share(points, rounds)
    print(f"the first side took {points} of {rounds}")
    assert low < 0.5 < high
    assert tournament.undecided() != []


@pytest.mark.parametrize("matches", range(1, 41))
def test_two_equals_are_told_apart_at_most_one_time_in_twenty(matches):
    told = [w for w in range(matches + 1) if intervals.differs_from_even(w, matches - w)]
    chance = sum(comb(matches, wins) for wins in told) / 2**matches
    next_ones = 2 * comb(matches, len(told) // 2) / 2**matches
    assert chance <= 0.05 < chance + next_ones


def test_four_wins_decide_nothing_and_six_do(lab):
    arena = read_scenario(lab.scenario({}, {"manager": "blue"}), lab.library)
    sound = entrant("RulesIA", lab.library)
    absent = sound._replace(name="Absent", failure=message("fault.cannot_run"))
    for rounds, undecided in ((2, [("RulesIA", "Absent")]), (3, [])):
        list(
            (tournament := Tournament(arena, [absent, sound], rounds, lab.library)).run(Workers(1))
        )
        assert (tournament.record(1).wins, tournament.undecided()) == (2 * rounds, undecided)
        assert (tournament.record(1).low < 0.5) == bool(undecided)


def test_an_entrant_that_is_killed_at_each_try_forfeits(lab):
    arena = read_scenario(
        lab.scenario({}, {"manager": "blue"}, arena={"tick_limit": 3000}), lab.library
    )
    entrants = [entrant(name, lab.library) for name in ("RandomIA", "RulesIA")]
    tournament = Tournament(arena, entrants, 1, lab.library)
    with killing_ias(99):
        outcomes = list(tournament.run(Workers(1)))
    assert [outcome.failure.key for outcome in outcomes] == ["fault.disabled"] * 2
    assert list(map(tournament.points, tournament.pairings)) == [0, 1]
