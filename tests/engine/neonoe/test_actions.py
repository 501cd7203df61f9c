"""Moving, eating and fighting. Creatures get their ids in the order in which they are listed."""

from collections import Counter

from engine.core.texts.catalog import english
from engine.neonoe.scenario.settings import Scenario
from tests.engine.worlds import column, land, layers, measures, puppet, stage
from tests.support import advance, creatures

EVEN = {"attack_malus": 0, "defence_malus": 0, "body": 7}


def test_the_numbers_of_the_original_are_the_defaults():
    scenario = Scenario(model="neonoe")
    mountain = scenario.terrains["mountain"]
    assert (mountain.defence_bonus, mountain.vegetation_cap, mountain.growth) == (100, 0, 0)
    assert scenario.species["herbivore"].defence_malus == 80
    assert scenario.rules.combat_blur == 10
    assert list(scenario.terrains) == ["plain", "forest", "mountain", "desert", "marsh"]


def test_a_move_costs_its_two_offsets_on_any_terrain(lab):
    run = stage(
        lab,
        puppet((0, 0), ["move", 2, 1], movement=2),
        puppet((4, 2), ["move", -2, -2], movement=2),
        puppet((3, 1), ["move", 1, 1], movement=1),
        puppet((1, 1), ["move", 0, 0], movement=0),
        puppet((0, 2), ["move", 1, -1], movement=1, power=2),
        map={"rows": ["..T..", "..^..", "....~"]},
        species={"herbivore": {"body": 7}},
    )
    assert column(advance(run, 1), "x", "y", "power") == {
        1: (2, 1, 97), 2: (2, 0, 96), 3: (4, 2, 98), 4: (1, 1, 100),
    }  # fmt: skip
    assert land(run).corpse[1, 1] == 7  # the fifth paid for its move with all that it had
    assert run.simulation.report(0, False)["refusals"] == {}


def test_a_refusal_changes_nothing_and_gives_its_values(lab):
    far = -(2**63)
    cases = [
        (["move", 3, 0], "too_far {'dx': 3, 'dy': 0, 'movement': 2}"),
        (["move", 0, -3], "too_far {'dx': 0, 'dy': -3, 'movement': 2}"),
        (["move", far + 1, 0], f"too_far {{'dx': {far + 1}, 'dy': 0, 'movement': 2}}"),
        (["move", -2, 0], "off_map {'x': -1, 'y': 1}"),
        (["move", 0, -2], "off_map {'x': 1, 'y': -1}"),
        (["move", 2, 0], "off_map {'x': 3, 'y': 1}"),
        (["move", 0, 2], "off_map {'x': 1, 'y': 3}"),
        (["move", 1, 1], "too_costly {'cost': 2, 'power': 1}"),
        (["eat"], "no_food {'x': 1, 'y': 1}"),
        (["attack", 99], "no_target {'target': 99, 'x': 1, 'y': 1}"),
        (["attack", 0], "no_target {'target': 0, 'x': 1, 'y': 1}"),
        (["attack", 15], "no_target {'target': 15, 'x': 1, 'y': 1}"),
        (["move_for", 15, 1, 0], "wrong_actor {'actor': 15}"),
        (["jump", 0, 0, 1], "no_jump {'dx': 0, 'dy': 0, 'dz': 1}"),
    ]
    actors = [puppet((1, 1), action, power=1, movement=2) for action, _ in cases]
    run = stage(lab, *actors, puppet((0, 1)), map={"rows": ["..."] * 3, "initial_vegetation": 0})
    before = column(run, "x", "y", "power")
    assert column(advance(run, 1), "x", "y", "power") == before
    assert [c["state"] for c in creatures(run)] == [*(told for _, told in cases), "accepted"]
    counts = Counter(told.split()[0] for _, told in cases)
    assert run.simulation.report(0, False)["refusals"] == counts
    logged = run.simulation.journal.since(0, ("refusal",))[0]
    assert english().render(logged.text) == "The move (3, 0) exceeds its movement of 2"
    assert {c["state"] for c in creatures(advance(run, 1))} == {"accepted"}


def test_each_species_eats_its_own_food(lab):
    # Species, the cell's vegetation and corpse, power; then those three afterwards.
    cases = [
        ("herbivore", 50, 0, 100, (30, 0, 120)),
        ("herbivore", 20, 9, 100, (0, 9, 120)),
        ("herbivore", 19, 0, 100, (0, 0, 119)),
        ("herbivore", 0, 50, 100, (0, 50, 100)),
        ("herbivore", 50, 0, 495, (30, 0, 500)),  # the cap
        ("carnivore", 50, 50, 100, (50, 20, 127)),
        ("carnivore", 50, 0, 100, (50, 0, 100)),
        ("omnivore", 50, 50, 100, (50, 42, 106)),
        ("omnivore", 50, 3, 100, (50, 0, 102)),  # 3 × 0.75, and no vegetation on top
        ("omnivore", 50, 0, 100, (39, 0, 107)),  # 11 × 0.7
        ("omnivore", 1, 0, 100, (0, 0, 100)),
    ]
    both = {"food_eat_capacity": 20, "corpse_eat_capacity": 30, "food_malus": 0, "corpse_malus": 10}
    run = stage(
        lab,
        *(puppet((x, 0), ["eat"], species=c[0], power=c[3]) for x, c in enumerate(cases)),
        map={
            "rows": ["." * len(cases)],
            "food": [
                {"at": [x, 0], "vegetation": c[1], "corpse": c[2]} for x, c in enumerate(cases)
            ],
        },
        rules={"max_power": 500},
        species={
            "herbivore": both,
            "carnivore": both,
            "omnivore": {
                "food_eat_capacity": 11, "corpse_eat_capacity": 8, "food_malus": 30,
                "corpse_malus": 25,
            },
        },
    )  # fmt: skip
    _, vegetation, corpse = layers(advance(run, 1))
    after = zip(vegetation[0], corpse[0], column(run, "power").values(), strict=True)
    assert list(after) == [case[4] for case in cases]
    assert run.simulation.report(0, False)["refusals"] == {"no_food": 2}


def duels(lab, cases, **keys):
    """A case is a terrain, then the species and power of the attacker and of the target."""
    groups = []
    for x, (_, attacker, its_power, target, other_power) in enumerate(cases):
        groups.append(puppet((x, 0), ["attack", 2 * x + 2], species=attacker, power=its_power))
        groups.append(puppet((x, 0), species=target, power=other_power))
    run = stage(lab, *groups, map={"rows": ["".join(case[0] for case in cases)]}, **keys)
    alive, corpse = column(advance(run, 1), "power"), land(run).corpse[0].tolist()
    return [(alive.get(2 * x + 1), alive.get(2 * x + 2), corpse[x]) for x in range(len(cases))]


def test_combat_at_the_exact_boundary_of_the_blur(lab):
    cases = {
        (".", "carnivore", 110, "carnivore", 100): (110, None, 107),
        (".", "carnivore", 109, "carnivore", 100): (109, 100, 0),
        (".", "carnivore", 100, "carnivore", 100): (100, 100, 0),
        (".", "carnivore", 100, "carnivore", 109): (100, 109, 0),
        (".", "carnivore", 100, "carnivore", 110): (None, 110, 107),
        (".", "carnivore", 55, "carnivore", 50): (55, None, 57),  # 50 × 1.1 > 55 in floats
        # A mountain doubles the defence, and does nothing for the attacker.
        ("^", "carnivore", 220, "carnivore", 100): (220, None, 107),
        ("^", "carnivore", 219, "carnivore", 100): (219, 100, 0),
        ("^", "carnivore", 100, "carnivore", 55): (None, 55, 107),
        ("^", "carnivore", 101, "carnivore", 55): (101, 55, 0),
        # A herbivore defends with a fifth of its power, and here attacks with half of it.
        (".", "carnivore", 22, "herbivore", 100): (22, None, 103),
        (".", "carnivore", 21, "herbivore", 100): (21, 100, 0),
        (".", "herbivore", 220, "carnivore", 100): (220, None, 107),
        (".", "herbivore", 219, "carnivore", 100): (219, 100, 0),
    }
    species = {"carnivore": EVEN, "herbivore": {"attack_malus": 50, "body": 3}}
    assert duels(lab, list(cases), species=species) == list(cases.values())


def test_equals_draw_even_with_no_blur(lab):
    cases = [(".", "carnivore", power, "carnivore", 100) for power in (99, 100, 101)]
    results = duels(lab, cases, species={"carnivore": EVEN}, rules={"combat_blur": 0})
    assert results == [(None, 100, 106), (100, 100, 0), (101, None, 107)]


def test_attacking_oneself_kills_unless_it_is_a_draw(lab):
    run = stage(
        lab,
        puppet((0, 0), ["attack", 1], species="herbivore"),  # 50 against 20
        puppet((1, 0), ["attack", 2], species="carnivore"),
        puppet((2, 0), ["attack", 3], species="carnivore"),  # 100 against 200
        map={"rows": ["..^"]},
        species={"carnivore": EVEN, "herbivore": {"attack_malus": 50, "body": 3}},
    )
    assert column(advance(run, 1), "power", "kills") == {2: (100, 0)}
    assert land(run).corpse.tolist() == [[103, 0, 107]]
    assert measures(run)["deaths.combat"] == 2


def test_only_the_kill_of_another_managers_creature_counts(lab):
    run = stage(
        lab,
        puppet((0, 0), ["attack", 2], ["attack", 3], species="carnivore", power=500),
        puppet((0, 0), species="carnivore"),
        puppet((0, 0), species="carnivore", manager="blue"),
        species={"carnivore": EVEN},
    )
    assert column(advance(run, 1), "kills") == {1: 0, 3: 0}
    assert column(advance(run, 1), "kills") == {1: 1}


def test_the_killed_do_not_act_and_the_departed_cannot_be_attacked(lab):
    groups = []
    for x in range(40):
        groups.append(puppet((x, 0), ["attack", 2 * x + 2], species="carnivore", power=500))
        groups.append(puppet((x, 0), ["move", 0, 1], species="carnivore", movement=1))
    run = stage(lab, *groups, map={"rows": ["." * 40] * 2}, species={"carnivore": EVEN})
    after, corpse = column(advance(run, 1), "y", "power"), land(run).corpse
    ends = Counter((after.get(2 * x + 2), corpse[0, x], corpse[1, x]) for x in range(40))
    caught, escaped = (None, 107, 0), ((1, 99), 0, 0)
    assert set(ends) == {caught, escaped}
    assert run.simulation.report(0, False)["refusals"] == {"no_target": ends[escaped]}


def test_the_order_is_fair_seeded_and_drawn_anew_each_tick(lab):
    def winners(seed):
        """On each of 100 cells, two creatures want the one plant that grows in a tick."""
        run = stage(
            lab,
            *(puppet((x // 2, 0), ["rest"], ["eat"], ["eat"]) for x in range(200)),
            seed=seed,
            map={"rows": ["." * 100], "initial_vegetation": 0},
            terrains={"plain": {"growth": 1, "vegetation_cap": 1}},
            rules={"growth_rate": 1},
            species={"herbivore": {"food_eat_capacity": 1, "food_malus": 0}},
        )
        powers = list(column(advance(run, 3), "power").values())
        assert sum(powers) == 200 * 101
        return [power - 100 for power in powers[::2]]

    meals = winners(seed=1)
    assert all(15 <= count <= 60 for count in (meals.count(0), meals.count(1), meals.count(2)))
    assert winners(seed=1) == meals != winners(seed=2)
