"""A world as a PettingZoo environment."""

import copy
import sys
from contextlib import closing
from functools import partial

import numpy as np
import pytest

from engine.experiments import IAWarning, InputError, load, parallel_env
from engine.storage.saves import write_save
from tests.engine.sandbox.harness import source
from tests.engine.worlds import LIVELY, gene
from tests.support import STILL, advance, child_processes

checks = pytest.importorskip("pettingzoo.test")
pytestmark = pytest.mark.filterwarnings("error::UserWarning")  # PettingZoo's checks only warn

BUSY = LIVELY | {
    "model": "neonoe",
    "managers": [
        {"name": "red", "creatures": [{"count": 20, "power": 90, "mixed_ages": True}]},
        {"name": "blue", "creatures": [{"ia": "RulesIA", "species": "carnivore", "count": 5}]},
    ],
}
STONE = {"name": "Stone", "sources": {"ia_plugins/Stone.toml": 'kind = "rules"'}}


@pytest.fixture
def make(lab):
    return lambda *given, **options: lab.enter_context(closing(parallel_env(*given, **options)))


def stage(red, blue=(), rules=None, food=(), rows=(".....",) * 5, **keys):
    return {
        "model": "neonoe",
        "map": {"rows": rows, "initial_vegetation": 0, "food": food},
        "rules": STILL | (rules or {}),
        "managers": [
            {"name": "red", "creatures": [{"vision": 1, "movement": 1} | own for own in red]},
            {"name": "blue", "creatures": [{"ia": "Stone"} | own for own in blue]},
        ],
        "ias": [STONE],
    } | keys


def test_a_hunter_of_a_food_web_catches_its_prey_from_a_touching_cell(make):
    species = {"rabbit": {"eats": ["plants"]}, "fox": {"eats": ["rabbit"]}}
    fox, rabbit = {"species": "fox", "at": [0, 0], "power": 50}, {"species": "rabbit", "at": [1, 1]}
    env = make(stage([fox], [rabbit], species=species), "red")
    _, infos = env.reset()
    (agent,), attack = env.agents, env.action_names.index("attack")
    assert infos[agent]["action_mask"][attack]
    env.step({agent: attack})
    assert env.experiment.report()["population"] == {"rabbit": 0, "fox": 1}


def grazing(env, infos):
    """Eats where it can, three ticks in four, and acts at random otherwise."""
    masks, eat = {a: infos[a]["action_mask"] for a in env.agents}, env.action_names.index("eat")
    hungry = env.experiment.tick % 4
    return {
        a: eat if hungry and m[eat] else env.action_space(a).sample(m) for a, m in masks.items()
    }


@pytest.mark.parametrize("slots", [None, 30])
def test_pettingzoos_own_checks(make, slots):
    checks.parallel_api_test(make(BUSY, "red", 60, slots=slots), 100)
    checks.parallel_seed_test(lambda: make(BUSY, "red", 60, slots=slots))


def test_pettingzoos_own_checks_against_an_ia_in_its_process(make):
    before = child_processes()
    env = make("duel", "West", settings={"arena.tick_limit": 20})
    checks.parallel_api_test(env)
    env.close()
    checks.parallel_seed_test(lambda: make("duel", "West", 10))
    assert set(child_processes()) <= set(before)


def test_newborns_join_the_dead_get_one_last_entry_and_no_id_returns(make):
    env = make(BUSY, "red", 60)
    env.action_space("any").seed(1)
    (_, infos), gone, founders = env.reset(1), set(), set(env.agents)
    while before := set(env.agents):
        observations, rewards, dead, cut, infos = env.step(grazing(env, infos))
        assert before <= observations.keys() and not gone & observations.keys()
        assert all(env.observation_space(a).contains(seen) for a, seen in observations.items())
        assert all(rewards[newborn] == 0 for newborn in rewards.keys() - before)
        assert all(dead[a] != infos[a]["alive"] == observations[a].any() for a in dead)
        gone |= {agent for agent in dead if dead[agent]}
        living = env.experiment.creatures()
        own = [f"creature_{n}" for n in living["id"][living["manager"] == "red"]]
        assert env.agents in (own, [])
    assert gone - founders and any(cut.values()) and env.experiment.tick == 60
    with pytest.raises(InputError, match="call reset"):
        env.step({})


def test_slots_keep_their_shape_and_show_a_death_before_they_are_taken_again(make):
    env = make(BUSY, "red", 60, slots=22)
    env.action_space("any").seed(1)
    (_, infos), taken_again = env.reset(1), 0
    assert env.mask.tolist() == [True] * 20 + [False] * 2
    while env.agents:
        before = infos
        observations, rewards, ended, cut, infos = env.step(grazing(env, infos))
        assert list(observations) == env.possible_agents and not any(ended.values())
        assert [info["alive"] for info in infos.values()] == env.mask.tolist()
        assert [seen.any() for seen in observations.values()] == env.mask.tolist()
        for slot, info in infos.items():
            if before[slot]["alive"]:
                assert info["id"] == before[slot]["id"]
            else:
                assert rewards[slot] == 0
                taken_again += info["alive"]
    assert taken_again > 2 and all(cut.values())


def test_a_view_holds_what_is_in_sight_and_no_more(make):
    lion = {"at": [1, 1], "species": "carnivore", "power": 900}
    keys = stage(
        [{"at": [0, 1], "power": 350}, {"at": [0, 0]}],
        [lion, lion | {"at": [2, 1]}],
        food=[{"at": [1, 2], "vegetation": 70}],
        rows=[".w...", *["....."] * 4],
        terrains={"sea": {"symbol": "w", "blocks": True}},
    )
    env = make(keys, "red", view_radius=2)
    observations, infos = env.reset()
    view, body = env.split(observations["creature_1"])
    places = {name: np.argwhere(view[..., n]).tolist() for n, name in enumerate(env.channels)}
    assert places.pop("seen") == [[y, x] for y in (1, 2, 3) for x in (2, 3)]
    assert {name: cells for name, cells in places.items() if cells} == {
        "blocking": [[1, 3]], "vegetation": [[3, 3]], "kin": [[1, 2]], "carnivores": [[2, 3]],
        "threats": [[2, 3]],
    }  # fmt: skip
    assert view[3, 3, env.channels.index("vegetation")] == pytest.approx(0.1)
    own = {name: value for name, value in zip(env.features, body, strict=True) if value}
    assert own == pytest.approx(
        {"alive": 1, "power": 0.5, "y": 0.25, "vision": 0.1, "movement": 0.1, "herbivore": 1}
    )
    allowed = np.array(env.action_names)[infos["creature_1"]["action_mask"] == 1]
    assert allowed.tolist() == ["rest", "move 0 -1", "move 1 0", "move 0 1", "move 1 1"]


def test_camouflage_hides_from_a_policy_too(make):
    hidden = {"camouflage": {"plain": 100}}
    env = make(stage([{"at": [0, 0]}], [{"at": [0, 0]}], genes=gene(hidden, hidden)), "red")
    observations, infos = env.reset()
    assert not env.split(observations["creature_1"])[0][..., env.channels.index("herbivores")].any()
    assert not infos["creature_1"]["action_mask"][env.action_names.index("attack")]


def test_each_action_and_what_a_reward_is_told_of_it(make):
    turns = []
    lion = {"at": [4, 4], "species": "carnivore", "power": 500}
    red = [{"at": [0, 0], "power": 100}, {"at": [2, 2], "power": 100}, lion]
    red += [{"at": [4, 4], "power": 9}, {"at": [3, 0], "power": 100}]
    blue = [{"at": [4, 4], "power": 200}, {"at": [4, 4], "power": 100}]
    keys = stage(red, blue, food=[{"at": [0, 0], "vegetation": 30}])
    env = make(keys, "red", reward=lambda turn: turns.append(turn) or turn["kills"] * 5)
    env.reset()
    deeds = map(env.action_names.index, ["eat", "move 1 -1", "attack", "rest", "eat"])
    _, rewards, *_ = env.step(dict(zip(env.agents, deeds, strict=True)))
    assert list(rewards.values()) == [0, 0, 5, 0, 0]
    assert turns[0]["gain"].tolist() == [30, -2, 0, 0, 0]
    assert turns[0]["refused"].tolist() == [False] * 4 + [True]
    living = env.experiment.creatures()
    assert (living["id"].tolist(), living["x"][1], living["y"][1]) == ([1, 2, 3, 4, 5, 6], 3, 1)
    *_, dead, _, _ = env.step({"creature_4": env.action_names.index("attack")})
    assert dead["creature_4"] and turns[1]["died"].tolist() == [False] * 3 + [True, False]
    assert turns[1]["gain"][3] == -9 and not turns[1]["kills"].any()


def test_the_usual_reward_is_the_gain_in_births_worth_plus_the_children(make):
    species = {"herbivore": {"maturity": 0}}
    keys = stage([{"power": 700}], rules={"reproduction": "asexual"}, species=species)
    env = make(keys, "red")
    env.reset()
    assert env.step({})[1] == pytest.approx({"creature_1": 1 - 0.3, "creature_2": 0})


def test_an_arenas_verdict_terminates_and_its_tick_limit_truncates(make):
    lion, prey = {"at": [0, 0], "species": "carnivore", "power": 500}, {"at": [0, 0], "power": 9}
    arena = {"end_on_last_manager": True, "referee": "most_power"}
    for deed, limit, ending in (("rest", 1, (False, True)), ("attack", 9, (True, False))):
        env = make(stage([lion], [prey], type="arena", arena=arena | {"tick_limit": limit}), "red")
        env.reset()
        _, _, ended, cut, _ = env.step({"creature_1": env.action_names.index(deed)})
        assert (ended["creature_1"], cut["creature_1"], env.agents) == (*ending, [])
        assert env.experiment.report()["arena"]["verdicts"][0]["winners"] == ["red"]


def test_those_added_by_an_event_or_an_edit_become_agents(make):
    events = [{"tick": 1, "add": {"manager": "red", "ia": "BasicIA"}}]
    env, before = make(stage([{}], events=events), "red"), child_processes()
    env.reset()
    env.step({})
    assert set(child_processes()) <= set(before)
    env.experiment.add("red", ia="RulesIA", at=(2, 2), power=50).remove([1])
    *_, dead, _, _ = env.step({})
    assert dead["creature_1"] and env.agents == ["creature_2", "creature_3"]
    env.step({"creature_3": env.action_names.index("move 1 0")})
    assert env.experiment.creatures()["x"][-1] == 3


def seeds_of(env, *given):
    return [env.reset(seed) and env.experiment.report()["seed"] for seed in given]


def test_workers_seeded_in_a_row_share_no_world_and_each_repeats_its_own(make):
    env = make(BUSY, "red")
    assert seeds_of(env, None, -5) == [BUSY["seed"], -5]
    seeds = [seeds_of(env, first, None, None, None) for first in (5, 6, 7, 8, 5)]
    assert len(set(np.ravel(seeds[:4]))) == 16 and seeds[4] == seeds[0]


def test_an_observation_stays_within_its_finite_bounds(make):
    env = make(
        stage(
            [{"at": [0, 0], "count": 30, "power": 9000}],
            species={"herbivore": {"birth_power": 100}},
        ),
        "red",
    )
    seen = env.reset()[0]["creature_1"]
    assert env.observation_space("creature_1").is_bounded()
    assert env.observation_space("creature_1").contains(seen)
    view, own = env.split(seen)
    assert view[1, 1, env.channels.index("kin")] == own[env.features.index("power")] == 20


@pytest.mark.parametrize("slots", [None, 60])
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.first_case_in_ci
def test_supersuit_skips_frames_and_normalizes_through_births_and_deaths(make, slots, order):
    supersuit = pytest.importorskip("supersuit")
    wrapped = env = make(BUSY, "red", 60, slots=slots)
    skipping = partial(supersuit.frame_skip_v0, num_frames=3)
    skipping = partial(skipping, default_action=0) if not slots else skipping
    for wrap in [skipping, supersuit.normalize_obs_v0][::order]:
        wrapped = wrap(wrapped)
    env.action_space("any").seed(1)
    for seed in (1, None):
        (_, infos), steps = wrapped.reset(seed), 0
        while wrapped.agents:
            observations, _, _, _, infos = wrapped.step(grazing(env, infos))
            assert all(seen.min() >= 0 and seen.max() <= 1 for seen in observations.values())
            steps += 1
        measures = env.experiment.measures()
        assert (steps, env.experiment.tick) == (20, 60)
        assert measures["births"].any() and (np.diff(measures["manager.red"]) < 0).any()


def test_a_copy_starts_anew(make):
    env = make(BUSY, "red", render_mode="rgb_array")
    assert env.render().shape == (480, 640, 3)
    env.step({})
    with closing(copy.deepcopy(env)) as other:
        assert other.experiment.tick == 0 and len(other.agents) == 20


def test_a_rival_that_raises_warns_once_and_one_that_cannot_load_fails(make, lab):
    lab.ia("Clumsy", source("Clumsy", "1 / 0"))
    env = make(stage([{}], [{"ia": "Clumsy"}]), "red", plugins=lab.folder)
    with pytest.warns(IAWarning, match="Clumsy has an error") as told:
        for _ in range(2):
            env.reset()
            env.step({})
    assert len(told) == 1
    lab.ia("Broken", "import os")
    with pytest.raises(InputError, match="Broken cannot run"):
        make(stage([{}], [{"ia": "Broken"}]), "red", plugins=lab.folder)


@pytest.mark.parametrize(
    ("arguments", "options", "complaint"),
    [
        (("minos", "red"), {}, "only for NeoNoe"), ((BUSY, "rde"), {}, "rde"),
        ((stage([]), "red"), {}, "no creature at tick 0"), ((BUSY, "red", 0), {}, "max_ticks"),
        ((BUSY, "red"), {"slots": 19}, "there are 20"), ((BUSY, "red"), {"reward": 1}, "function"),
        ((BUSY, "red"), {"render_mode": "human"}, "render_mode"), ((BUSY, []), {}, "manager"),
        ((stage([{}]), ["red", "blue"]), {}, "blue: this manager has no creature"),
    ],
)  # fmt: skip
def test_bad_options_are_explained(make, arguments, options, complaint):
    with pytest.raises(InputError, match=complaint):
        make(*arguments, **options)


@pytest.mark.parametrize(
    ("actions", "complaint"),
    [
        ({"creature_9": 0}, "not among the agents"), ({"creature_1": 11}, "from 0 to 10"),
        ({"creature_1": -1}, "creature_1: expected"), ({"creature_1": 1.5}, "expected"),
        ({"creature_1": [1, 2]}, "expected"), ([0], "actions: expected"),
    ],
)  # fmt: skip
def test_a_bad_action_is_explained_and_no_tick_is_played(make, actions, complaint):
    env = make(stage([{"count": 2}]), "red")
    with pytest.raises(InputError, match=complaint):
        env.step(actions)
    assert env.experiment.tick == 0


@pytest.mark.parametrize("given", [None, [1, 2, 3], np.nan])
def test_a_bad_reward_is_explained(make, given):
    with pytest.raises(InputError, match="reward: expected"):
        make(stage([{"count": 2}]), "red", reward=lambda _: given).step({})


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    with pytest.raises(InputError, match="pip install pettingzoo"):
        parallel_env("duel", "West")


def test_chosen_senses_follow_the_features():
    env = parallel_env("duel", "West", senses=["Fullness", "threat_distance"])
    observations, _ = env.reset(seed=1)
    agent = env.agents[0]
    features = dict(zip(env.features, env.split(observations[agent])[1], strict=True))
    env.close()
    assert features["sense.fullness"] == pytest.approx(100 * features["power"] / 300)
    assert features["sense.threat_distance"] == 20  # none is in sight
    assert env.observation_space(agent).contains(observations[agent])
    with pytest.raises(InputError, match=r"senses: .*fullness"):
        parallel_env("duel", "West", senses=["fulness"])


def saved(source, ticks, folder):
    with load(source) as world:
        world.step(ticks).save(folder / "world.neonoe")
    return folder / "world.neonoe"


@pytest.mark.parametrize("slots", [None, 80])
def test_pettingzoos_own_checks_with_a_save_and_two_managers(make, tmp_path, slots):
    save = saved(BUSY, 3, tmp_path)
    checks.parallel_api_test(make(save, ["red", "blue"], 30, slots=slots), 100)
    checks.parallel_seed_test(lambda: make(save, ["red", "blue"], 30, slots=slots))


def test_each_episode_starts_from_the_save_and_its_seed_is_the_luck_from_there_on(make, tmp_path):
    save = saved(BUSY, 3, tmp_path)
    env, ends = make(save, "red", 5), []
    with load(save) as world:
        start, past = world.creatures(), world.history()
    for seed in (None, 7, 7, 8):
        env.reset(seed)
        assert env.agents == [f"creature_{n}" for n in start["id"][start["manager"] == "red"]]
        np.testing.assert_equal(env.experiment.creatures()["power"], start["power"])
        np.testing.assert_equal(env.experiment.history()["births"], past["births"])
        while env.agents:
            env.step(dict.fromkeys(env.agents, 1))
        assert env.experiment.tick == 8
        ends.append(str(env.experiment.creatures()))
    assert ends[1] == ends[2] and len(set(ends)) == 3
    env.experiment.save(tmp_path / "episode.neonoe")
    with load(tmp_path / "episode.neonoe") as world, closing(copy.deepcopy(env)) as other:
        assert (world.step(1).tick, other.experiment.tick) == (9, 3)


def test_a_rewound_save_starts_where_it_stands_and_one_of_tick_0_is_its_scenario(make, lab):
    run = advance(lab.start({"ia": "RulesIA"}), 6)
    for tick in (2, 0):
        run.seek(tick)
        write_save(lab.folder / "a.neonoe", run)
        env = make(lab.folder / "a.neonoe", "red")
        env.step({})
        assert env.experiment.history()["tick"].tolist() == list(range(tick + 2))


@pytest.mark.parametrize(
    ("source", "options", "complaint"),
    [
        ("minos", {}, "only for NeoNoe"), (BUSY, {"settings": {"seed": 1}}, "takes a scenario"),
        (BUSY | {"arena": {"tick_limit": 1}}, {}, "is over"), ("archipelago", {}, "one world"),
    ],
)  # fmt: skip
def test_a_save_that_cannot_be_played_is_explained(make, tmp_path, source, options, complaint):
    with pytest.raises(InputError, match=complaint):
        make(saved(source, 1, tmp_path), "red", **options)


@pytest.mark.parametrize("slots", [None, 2])
def test_in_self_play_each_side_acts_and_a_kill_of_the_other_counts(make, slots):
    lion, lamb = {"species": "carnivore", "at": [1, 1], "power": 900}, {"at": [1, 1], "power": 5}
    keys = stage([lamb], [lion, {"at": [4, 4]}])
    env = make(keys, ["red", "Blue"], slots=slots, reward=lambda t: t["kills"] * 2.0 - t["died"])
    _, infos = env.reset()
    agents = {info["id"]: agent for agent, info in infos.items()}
    assert [infos[agents[n]]["manager"] for n in (1, 2, 3)] == ["red", "blue", "blue"]
    assert not slots or env.mask.tolist() == [True, False, True, True]
    west = env.action_names.index("move -1 0")
    _, rewards, *_ = env.step({agents[2]: env.action_names.index("attack"), agents[3]: west})
    assert [rewards[agents[n]] for n in (1, 2, 3)] == [-1, 2, 0]
    assert env.experiment.creatures()["x"].tolist() == [1, 3] and agents[2] in env.agents


def test_in_self_play_camouflage_hides_from_the_other_side_only(make):
    hidden = {"genotype": {"g": "A/A"}, "at": [1, 1]}
    keys = stage([hidden] * 2, [hidden] * 3, genes=gene({"camouflage": {"plain": 100}}))
    env = make(keys, ["red", "blue"], view_radius=0)
    views, _ = env.split(list(env.reset()[0].values()))
    assert views[:, 0, 0, env.channels.index("kin")].tolist() == [1, 1, 2, 2, 2]
    assert not views[..., env.channels.index("herbivores")].any()


def test_an_agent_smells_lays_and_gives_if_it_is_asked_to(make):
    fields = {"trail": {"cost": 0}, "heat": {"kind": "climate", "start": [{"amount": 50}]}}
    pair = [{"at": [2, 2], "power": 100, "count": 2}]
    options = {"fields": ["Trail", "heat"], "lays": {"trail": 30}, "gift": 25}
    env = make(stage(pair, fields=fields), "red", senses=["smell_nearby.trail"], **options)
    _, infos = env.reset()
    give, step = env.action_names.index("give"), env.action_names.index("move 1 0 + trail")
    assert infos["creature_1"]["action_mask"][[give, step]].all()
    env.step({"creature_1": give})
    observations, *_, infos = env.step({"creature_2": step})
    assert env.experiment.creatures()["power"].tolist() == [75, 124]
    view, own = env.split(observations["creature_2"])
    assert view[1, 0, -2:].tolist() == pytest.approx([0.3, 0.5]) and own[-1] == pytest.approx(0.3)
    assert env.channels[-2:] == ("field.trail", "field.heat")
    assert not infos["creature_2"]["action_mask"][give]
    checks.parallel_api_test(env, 5)
    for bad in ({"lays": {"heat": 1}}, {"fields": ["musk"]}, {"senses": ["smell"]}, {"gift": -1}):
        with pytest.raises(InputError, match=next(iter(bad))):
            make(stage(pair, fields=fields), "red", **bad)
