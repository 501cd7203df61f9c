"""A population against its ancestors."""

import json
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import javaproperties
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.core.folders import SHIPPED, examples
from engine.core.texts.catalog import Catalog, english
from engine.experiments import Experiment, InputError, load
from engine.experiments.ancestors.arena import levelled
from engine.experiments.ancestors.contest import AncestorContest
from engine.experiments.ancestors.populations import Ancestry
from engine.experiments.batches import runner
from engine.experiments.batches.runner import Workers
from engine.experiments.intervals import FEWEST_TO_DIFFER, differs_from_even
from engine.storage.opening import start
from tests.engine.worlds import GRAZER, lively
from tests.support import advance, child_processes, creatures
from workbench.cli.main import main

pytestmark = pytest.mark.filterwarnings("error::engine.experiments.IAWarning")
MEADOW = {"rows": ["." * 9] * 9, "initial_vegetation": 50}


@pytest.fixture(autouse=True)
def threads(monkeypatch):
    """They stand in for the workers, which the tests of tournaments really start."""
    monkeypatch.setattr(runner, "local_pool", lambda _: ThreadPoolExecutor(1))


def gathered(run, ticks, **options):
    contest = AncestorContest(Ancestry(run), ticks, **options)
    list(contest.gather())
    return contest


def played(run, ticks, **options):
    list((contest := gathered(run, ticks, **options)).run(Workers(1)))
    assert contest.failures().messages() == []
    return contest


def said(contest):
    return " ".join(map(english().render, contest.findings()))


def dynasties(lab, *ias, species=("herbivore",) * 3):
    """A run in which these IAs replace one another, every 10 ticks."""
    lab.write("ia_plugins/Grazer.toml", GRAZER)
    lab.write("ia_plugins/Stone.toml", 'kind = "rules"')
    groups = [{"ia": ia, "count": 8, "species": own} for ia, own in zip(ias, species, strict=False)]
    events = []
    for rank, group in enumerate(groups[1:], 1):
        events.append({"tick": 10 * rank, "remove": {"percent": 100}})
        events.append({"tick": 10 * rank, "add": group | {"manager": "red"}})
    return advance(lab.start(groups[0], map=MEADOW, events=events), 10 * len(ias) - 5)


@pytest.mark.parametrize(
    ("ias", "verdicts", "meaning"),
    [
        (("Stone", "Grazer"), ["better"], "beat their ancestors of tick 0. So they have become"),
        (("Grazer", "Stone"), ["worse"], "lose to their ancestors of tick 0. Evolution does not"),
        (("Stone", "Stone"), ["undecided"], "no clear winner. Either they have changed little"),
        (("Stone", "Grazer", "Grazer"), ["better", "undecided"], "did improve, but lately"),
    ],
)
def test_eaters_beat_those_that_never_eat_whichever_came_first(lab, ias, verdicts, meaning):
    contest = played(dynasties(lab, *ias), [0, 10][: len(verdicts)], rounds=3, length=5)
    assert [result.verdict for result in contest.results()] == verdicts
    assert meaning in said(contest)


@pytest.mark.parametrize("rounds", [1, 2])
def test_a_rout_in_too_few_matches_is_not_called_close(lab, rounds):
    contest = played(dynasties(lab, "Stone", "Grazer"), [0, 5], rounds=rounds, length=5)
    assert [(r.wins, r.verdict) for r in contest.results()] == [(2 * rounds, "too_few")] * 2
    assert said(contest) == (
        "Against ticks 0, 5, there are too few matches to tell: even winning them all could be "
        "luck. It takes at least 6 matches, which is 3 seeds."
    )
    french = javaproperties.loads((SHIPPED / "i18n/NeoNoe_fr.properties").read_text("utf-8"))
    assert "les tours 0\xa0; 5," in Catalog({"fr": french}, "fr").render(contest.findings()[0])


def test_the_fewest_matches_are_those_that_the_sign_test_needs():
    assert differs_from_even(FEWEST_TO_DIFFER, 0) and not differs_from_even(FEWEST_TO_DIFFER - 1, 0)


@pytest.mark.first_case_in_ci
@pytest.mark.parametrize("name", ["brains", *(n for n in examples() if n != "brains")])
def test_a_population_against_itself_comes_out_even(name):
    with load(name) as world:
        if world.get("model") != "neonoe":
            pytest.skip("another model")
        digest = world.step(20).digest()
        table = world.against_ancestors([20], rounds=2, length=10)
        assert world.digest() == digest
    assert (table["score"].tolist(), table["verdict"].tolist()) == ([0.5], ["too_few"])
    assert table["wins"] == table["losses"] > 0


def test_the_sides_have_equal_numbers_and_power_and_swap_their_places(lab):
    small = {"map.width": 30, "map.height": 30}
    run = advance(lab.enter_context(load("forest", settings=small))._run, 30)
    contest, starts = gathered(run, [0], rounds=1, seed=5), []
    for pairing in contest.pairings:
        with start([contest.scenario_of(pairing)], lab.library) as match:
            starts.append(creatures(match))
            land, home = (each.simulation.worlds[0].land for each in (match, run))
            assert np.array_equal(land.terrain, home.terrain)
            assert np.array_equal(land.plant, home.plant)
            assert land.vegetation.sum() == pytest.approx(home.vegetation.sum(), rel=0.05)

    def of(match, manager, *keys):
        return [[c[key] for key in keys] for c in starts[match] if c["manager"] == manager]

    today, earlier = contest.names
    assert of(0, today, "species") == of(0, earlier, "species")
    totals = {name: Counter() for name in contest.names}
    for creature in starts[0]:
        totals[creature["manager"]][creature["species"]] += creature["power"]
    assert totals[today] == totals[earlier]
    for one, other in ((today, earlier), (earlier, today)):
        assert of(0, one, "species", "x", "y", "age") == of(1, other, "species", "x", "y", "age")
    living = Counter(c["species"] for c in creatures(run))
    assert Counter(name for (name,) in of(0, today, "species")) == {
        name: max(1, count // 2) for name, count in living.items()
    }


@given(
    st.lists(st.tuples(st.integers(1, 10**4), st.integers(1, 10**4)), min_size=1),
    st.integers(1, 10**4),
)
def test_both_sides_get_the_same_power_within_the_worlds_cap(pairs, cap):
    one, other = levelled(*zip(*pairs, strict=True), cap)
    assert sum(one) == sum(other) and len(one) == len(other) == len(pairs)
    assert 1 <= min(*one, *other) <= max(*one, *other) <= cap


def test_power_is_levelled_to_the_mean_and_keeps_its_proportions():
    assert levelled([100, 300], [600, 600], 10_000) == ([200, 600], [400, 400])


def test_python_ias_come_with_what_they_had_evolved_and_leave_no_process(lab):
    run = advance(lab.open(lively(lab)), 30)
    before, digest = child_processes(), run.simulation.digest()
    contest = played(run, [0], rounds=1, length=3, species="Herbivore")
    with Experiment(start([contest.first_match_against(0)], lab.library)) as match:
        living, patience = match.creatures(), match.genomes()["variable.Nomad.patience"]
    today, earlier = (set(patience[living["manager"] == name]) for name in contest.names)
    assert len(earlier) == 1 < len(today)
    assert set(living["manager"][living["species"] == "omnivore"]) == {"Other species"}
    assert set(child_processes()) <= set(before) and run.simulation.digest() == digest


def test_the_copies_keep_their_bodies(lab):
    small, large = ({"ia": "RulesIA", "count": 4, "traits": {"size": s}} for s in (0.5, 2))
    events = [
        {"tick": 1, "remove": {"percent": 100}},
        {"tick": 1, "add": large | {"manager": "red"}},
    ]
    run = lab.start(small, events=events, traits={"size": {"min": 0.25, "max": 4}})
    contest = gathered(advance(run, 2), [0])
    with start([contest.first_match_against(0)], lab.library) as match:
        sizes = {(c["manager"], c["traits"]["size"]) for c in creatures(match)}
    assert sizes == {("Today", 2), ("Ancestors of tick 0", 0.5)}


def test_a_rewound_run_plays_from_where_it_stands(lab):
    run = dynasties(lab, "Stone", "Grazer", "Stone")
    run.seek(15)
    assert [r.verdict for r in played(run, [0], rounds=3, length=5).results()] == ["better"]
    assert (run.simulation.tick, run.horizon) == (15, 25)


def test_a_tick_with_none_of_todays_species_has_no_match(lab):
    run = dynasties(lab, "Grazer", "Grazer", species=("omnivore", "herbivore"))
    contest = played(run, [0, 10], rounds=1, length=1)
    assert [result.tick for result in contest.results()] == [10]
    assert "At tick 0, none of their kind was alive" in said(contest)


def test_a_sealed_past_offers_only_the_states_that_it_holds(lab):
    run = lab.start({"ia": "RulesIA", "count": 4})
    run.give_up_control("agent")
    advance(run, 7).checkpoints.take(7, 0, run.simulation.save)
    advance(run, 13).take_back_control()
    with pytest.raises(InputError, match=r"cannot be replayed.*kept: 7, 20\."):
        gathered(run, [5])
    assert Ancestry(run).spread_ticks(4) == [7]
    ticks = Ancestry(advance(run, 20)).spread_ticks(4)
    assert [r.tick for r in played(run, ticks, rounds=1, length=1).results()] == [7, 20, 30]


def test_ticks_are_round_and_a_cancelled_replay_leaves_no_match(lab):
    ancestry, cancelled = Ancestry(advance(lab.start({"ia": "RulesIA"}), 3)), threading.Event()
    assert ancestry.spread_ticks(6) == [0, 1, 2]
    contest = AncestorContest(ancestry, [0, 1])
    for _ in contest.gather(cancelled):
        cancelled.set()
    assert list(contest.run(Workers(1))) == contest.results() == contest.findings() == []
    ancestry.tick = 12_345
    assert ancestry.spread_ticks(3) == [0, 4100, 8200]


@pytest.mark.parametrize(
    ("name", "ticks", "options", "complaint"),
    [
        ("minos", 1, {}, "only for NeoNoe"), ("brains", 0, {}, "no ancestors yet"),
        ({"model": "neonoe"}, 1, {}, "no creature is alive"),
        ("brains", 1, {"ticks": [2]}, "still to come"), ("brains", 1, {"ticks": []}, "at least"),
        ("brains", 1, {"ticks": 101}, "1 to 100"), ("brains", 1, {"rounds": 10**6}, "more than"),
        ("brains", 1, {"species": "gazele"}, 'Did you mean "gazelle"'),
    ],
)  # fmt: skip
def test_what_cannot_be_played_is_explained(name, ticks, options, complaint):
    with load(name) as world, pytest.raises(InputError, match=complaint):
        world.step(ticks).against_ancestors(**options)


def test_the_command_and_python_agree_on_a_save_and_on_a_domain(lab, capsys):
    for port, name in enumerate(["Desert", "Forest"], 7001):
        groups = [{"ia": "RulesIA", "count": 9}] * (name == "Forest")
        lab.scenario(*groups, file=f"two/{name}.toml", type="domain", port=port, name=name)
    with load(lab.folder / "two") as world:
        world.step(6).save(save := lab.folder / "a.neonoe")
        table = world.against_ancestors(2, rounds=1, length=3, seed=4, world=1)
    options = "--count 2 --rounds 1 --length 3 --seed 4 --world forest --json"
    assert main(["ancestors", str(save), *options.split()]) == 0
    rows = json.loads(capsys.readouterr().out)["ancestors"]
    assert {key: [row[key] for row in rows] for key in rows[0]} == {
        key: column.tolist() for key, column in table.items()
    }
    assert table["tick"].tolist() == [0, 3]


@pytest.mark.parametrize(("managers", "are_kin"), [(["red"], True), (["red", "blue"], False)])
def test_the_sides_are_kin_if_the_world_has_no_strangers(lab, managers, are_kin):
    sociable = (
        'when = [["kin_count", "=", 7], ["prey_distance", ">", 9], ["mate_distance", "<", 9]]'
    )
    lab.write("ia_plugins/Sociable.toml", f'kind = "rules"\n[[rules]]\n{sociable}\ndo = "eat"')
    herd = {"ia": "Sociable", "count": 8 // len(managers), "vision": 9, "power": 900}
    rules = {"reproduction": "asexual", "max_creatures": 8}
    keys = {"map": MEADOW, "rules": rules, "species": {"herbivore": {"maturity": 0}}}
    run = advance(lab.start(*(herd | {"manager": name} for name in managers), **keys), 1)
    with start([gathered(run, [0]).first_match_against(0)], lab.library) as match:
        assert {c["state"] for c in creatures(advance(match, 1))} == {
            "Eating" if are_kin else "Resting"
        }


def test_one_herd_seeks_and_takes_no_mate_of_the_other_side(lab):
    lab.write("ia_plugins/Suitor.toml", 'kind = "rules"\n[[rules]]\ndo = "seek_mate"')
    one = {"ia": "Suitor", "at": [0, 0], "power": 900, "age": 50}
    keys = {"arena": {"one_herd": True}, "rules": {"reproduction": "sexual"}}
    run = advance(lab.start(one, one | {"manager": "blue"}, **keys), 2)
    assert [creature["state"] for creature in creatures(run)] == ["Resting"] * 2
