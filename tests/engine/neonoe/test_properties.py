"""What holds in any world whatever its creatures propose. These drive a World with no IA."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.core.settings import schema
from engine.neonoe.minds.mind import Proposals
from engine.neonoe.rules.actions import take_actions
from engine.neonoe.rules.births.children import add_children
from engine.neonoe.rules.births.mutation import mutate
from engine.neonoe.rules.growth import grow_and_decay
from engine.neonoe.rules.upkeep import pay_upkeep_and_age, remove_dead
from engine.neonoe.scenario.land import build_land
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.senses.perception import perceive
from engine.neonoe.state.world import World
from engine.neonoe.tables.creatures import CREATURES
from engine.port import layout

SEEDS = st.integers(0, 2**32)
FLAGS = st.booleans()
DIETS = [["plants"], ["corpse"], ["plants", "corpse"]]  # in the order of layout.DIET_NAMES


def random_world(rng, growth=False, lossless=False, crowded=False):
    def pick(*choices):
        return choices[rng.integers(len(choices))]

    def species():
        return {
            "upkeep": pick(0, 0.3, 4), "body": pick(0, 5, 40), "birth_power": pick(20, 90),
            "maturity": pick(0, 3), "lifespan": pick(0, 6),
            "fights": True, "effort": 1.0, "territory": 0, "mating": "touch",
            "food_eat_capacity": pick(0, 7, 90), "corpse_eat_capacity": pick(0, 7, 90),
            "attack_malus": pick(0, 50, 100), "defence_malus": pick(0, 80, 100),
            **{key: 0 if lossless else pick(0, 33, 100) for key in ("food_malus", "corpse_malus")},
        }  # fmt: skip

    width, height, count = pick(1, 2, 5, 14), pick(1, 3, 9), pick(1, 6, 40)
    if crowded:
        width, height, count = pick(1, 3), pick(1, 2), pick(150, 300)
    data = {
        "model": "neonoe",
        "seed": int(rng.integers(1000)),
        "map": {"width": width, "height": height, "feature_size": 2},
        "rules": {
            "reproduction": pick("sexual", "asexual", "none"), "birth_share": pick(1, 40, 99),
            "growth_rate": int(growth), "combat_blur": pick(0, 10), "max_age": pick(0, 9),
            "max_power": 1_000_000 if lossless else 200, "max_creatures": pick(40, 60),
            **{key: 0 if lossless else pick(0, 1) for key in ("upkeep_rate", "decay_rate")},
        },
        "species": {name: species() for name in layout.DIET_NAMES}
        | {f"added {n}": species() | {"eats": DIETS[pick(0, 1, 2)]} for n in range(pick(0, 9))},
    }  # fmt: skip
    scenario = schema.read(data, Scenario)
    world = World(scenario, build_land(scenario))
    for food in (world.land.vegetation, world.land.corpse):
        food[:] = rng.integers(0, 60, food.shape) * (rng.random(food.shape) < 0.3)
    rows = CREATURES.blank(count)
    rows["id"] = np.arange(1, count + 1)
    limits = {"x": width, "y": height, "manager": 2, "vision": 5, "movement": 4}
    limits["species"] = len(scenario.species)
    for name, limit in (limits | {"age": 5, "body": 30}).items():
        rows[name] = rng.integers(0, limit, count)
    rows["power"] = rng.integers(1, 201, count)
    world.set_creatures(rows)
    return world


def random_actions(rng, world):
    ids = world.creatures["id"]
    actions = rng.integers(-3, 4, (len(ids), layout.ACTION_COLUMNS))
    actions[:, 0] = rng.choice([0, 1, 1, 2, 2, 3, 3, 4, 77, -1], len(ids))
    actions[:, 1] = ids + (rng.random(len(ids)) < 0.1)
    attacks = actions[:, 0] == layout.ATTACK
    actions[attacks, 2] = rng.permutation(ids)[attacks]
    actions[rng.random(len(ids)) < 0.05, 2] = rng.choice([-(2**63), 2**63 - 1])
    return actions


def act(world, actions):
    return take_actions(world, Proposals(actions, np.zeros(len(actions), np.int64)), 0).outcomes


def finish_tick(world, tick):
    pay_upkeep_and_age(world)
    remove_dead(world)
    born = len(add_children(world, 1000 * (tick + 1)))
    mutate(world, world.creatures[world.count - born :], [None] * born, tick)
    grow_and_decay(world, tick)


def energy(world):
    rows, vegetation, corpse = world.creatures, world.land.vegetation, world.land.corpse
    return int(rows["power"].sum() + rows["body"].sum() + vegetation.sum() + corpse.sum())


@settings(max_examples=150)
@given(SEEDS, FLAGS)
def test_everything_stays_within_its_bounds(seed, growth):
    rng = np.random.default_rng(seed)
    world = random_world(rng, growth)
    for tick in range(12):
        before = energy(world)
        act(world, random_actions(rng, world))
        finish_tick(world, tick)
        rows, (width, height) = world.creatures, world.size
        assert ((rows["x"] >= 0) & (rows["x"] < width)).all()
        assert ((rows["y"] >= 0) & (rows["y"] < height)).all()
        assert ((rows["power"] > 0) & (rows["power"] <= 200)).all()
        assert min(world.land.vegetation.min(), world.land.corpse.min()) >= 0
        assert (np.diff(rows["id"]) > 0).all()
        assert len(rows) <= world.settings.rules.max_creatures
        assert growth or energy(world) <= before


@settings(max_examples=100)
@given(SEEDS)
def test_with_no_losses_only_moves_spend_energy(seed):
    rng = np.random.default_rng(seed)
    world = random_world(rng, lossless=True)
    for tick in range(12):
        before, actions = energy(world), random_actions(rng, world)
        places = np.column_stack([world.creatures["x"], world.creatures["y"]])
        act(world, actions)
        moved = abs(places - np.column_stack([world.creatures["x"], world.creatures["y"]])).sum()
        finish_tick(world, tick)
        assert energy(world) == before - moved


@settings(max_examples=150)
@given(SEEDS)
def test_a_refused_action_has_the_effect_of_resting(seed):
    rng = np.random.default_rng(seed)
    world, twin = random_world(rng), random_world(np.random.default_rng(seed))
    actions = random_actions(rng, world)
    accepted = act(world, actions)[:, 0] == layout.ACCEPTED
    assert not act(twin, actions * accepted[:, None])[:, 0].any()
    kept = [name for name in CREATURES.dtype.names if not name.startswith(("refusal", "variables"))]
    assert [n for n in kept if not np.array_equal(world.creatures[n], twin.creatures[n])] == []
    assert world.land.equals(twin.land)


def seen_cells(world, me):
    (width, height), reach = world.size, me["vision"]
    return [
        (x, y)
        for y in range(height)
        for x in range(width)
        if abs(x - me["x"]) <= reach and abs(y - me["y"]) <= reach
    ]


def table(raw, kind, columns=1):
    return np.frombuffer(raw, kind).reshape(-1, columns)


@settings(max_examples=100)
@given(SEEDS)
def test_a_batch_holds_what_its_creatures_see_and_nothing_else(seed):
    world = random_world(np.random.default_rng(seed))
    members = np.flatnonzero(world.creatures["manager"] == 0)[:3]
    batch = perceive(world, members, 0)
    seen = {cell for me in world.creatures[members] for cell in seen_cells(world, me)}
    in_order = sorted(seen, key=lambda cell: cell[::-1])
    assert list(batch.layers) == ["vegetation", "corpse"]
    for name, raw in {"terrain": batch.terrain, **batch.layers}.items():
        layer = world.land.layers[name]
        assert np.frombuffer(raw, layer.dtype).tolist() == [*(layer[y, x] for x, y in in_order), 0]
    visible = [row["id"] for row in world.creatures if (row["x"], row["y"]) in seen]
    assert sorted(table(batch.bodies, np.int64, layout.BODY_COLUMNS)[:, layout.ID]) == visible


def beats(world, attacker, target):
    species, terrains = world.rulebook.species, world.rulebook.terrains
    cover = terrains["defence_bonus"][world.land.terrain[target["y"], target["x"]]]
    attack = attacker["power"] * (100 - species["attack_malus"][attacker["species"]]) * 100
    defence = target["power"] * (100 - species["defence_malus"][target["species"]]) * (100 + cover)
    return attack > defence and attack * 100 >= defence * (100 + world.settings.rules.combat_blur)


def nearest(me, places):
    """The keys of those that tie for first: by distance, then by the cost of going there."""
    offsets = {key: (abs(x - me["x"]), abs(y - me["y"])) for key, (x, y) in places.items()}
    ranks = {key: (max(offset), sum(offset)) for key, offset in offsets.items()}
    return {key for key, rank in ranks.items() if rank == min(ranks.values())} or {None}


def food_hints(world, me):
    kind, reach, worths = world.rulebook.species[me["species"]], me["vision"], {}
    for x, y in seen_cells(world, me):
        plants = world.land.vegetation[y, x] * (kind["food_eat_capacity"] > 0)
        meat = world.land.corpse[y, x] * (kind["corpse_eat_capacity"] > 0)
        if plants or meat:
            worth = plants * (100 - kind["food_malus"]) + meat * (100 - kind["corpse_malus"])
            worths[x, y] = worth / (1 + abs(x - me["x"]) + abs(y - me["y"]))
    places = {
        (y - me["y"] + reach) * (2 * reach + 1) + x - me["x"] + reach: (x, y) for x, y in worths
    }
    best = {key: place for key, place in places.items() if worths[place] == max(worths.values())}
    return {layout.NEAREST_FOOD: nearest(me, places), layout.BEST_FOOD: nearest(me, best)}


def diet(world, code):
    return DIETS.index([*world.settings.species.values()][code].eats)


def creature_hints(world, me, others):
    def among(candidates):
        return nearest(me, {row["id"]: (row["x"], row["y"]) for row in candidates})

    kind = world.rulebook.species[me["species"]]
    kin = [o for o in others if (o["species"], o["manager"]) == (me["species"], me["manager"])]
    strangers = [o for o in others if o["id"] not in [row["id"] for row in kin]]
    prey = [o for o in strangers if beats(world, me, o)]
    ready = [o for o in kin if o["power"] >= kind["birth_power"] and o["age"] >= kind["maturity"]]
    in_sight = Counter(o["species"] for o in others)
    favourite = max(
        sorted({o["species"] for o in prey}),
        key=lambda code: (diet(world, code) != layout.CARNIVORE, in_sight[code]),
        default=None,
    )
    hunters = [o for o in strangers if diet(world, o["species"]) != layout.HERBIVORE]
    return {
        layout.CHOSEN_PREY: among(o for o in prey if o["species"] == favourite),
        layout.KIN: among(o for o in kin if (o["x"], o["y"]) != (me["x"], me["y"])),
        layout.MATE: among(ready if world.settings.rules.reproduction != "none" else []),
        layout.THREAT: among(o for o in hunters if beats(world, o, me)),
        layout.PREY: among(prey),
        **{
            layout.PREY_BY_DIET + s: among(o for o in prey if diet(world, o["species"]) == s)
            for s in range(3)
        },
    }


@settings(max_examples=60)
@given(seed=SEEDS, tick=st.integers(0, 3))
@pytest.mark.parametrize("crowded", [False, True])
def test_hints_agree_with_a_scan_of_the_view(crowded, seed, tick):
    world = random_world(np.random.default_rng(seed), crowded=crowded)
    members = np.flatnonzero(world.creatures["manager"] == 0)[:8]
    batch = perceive(world, members, tick)
    ids = [*table(batch.bodies, np.int64, layout.BODY_COLUMNS)[:, layout.ID], None]
    all_hints = table(batch.hints, np.int32, layout.HINT_COLUMNS)
    for me, hints in zip(world.creatures[members], all_hints, strict=True):
        view = seen_cells(world, me)
        others = [o for o in world.creatures if (o["x"], o["y"]) in view and o["id"] != me["id"]]
        for hint, allowed in food_hints(world, me).items():
            assert (hints[hint] if hints[hint] >= 0 else None) in allowed
        for hint, allowed in creature_hints(world, me, others).items():
            assert ids[hints[hint]] in allowed
        counts = [sum(diet(world, o["species"]) == each for o in others) for each in range(3)]
        kin = sum((o["species"], o["manager"]) == (me["species"], me["manager"]) for o in others)
        assert hints[layout.COUNT_BY_DIET :].tolist() == [*counts, kin]
