"""Upkeep, death, growth and decay."""

from tests.engine.worlds import column, land, measures, puppet, stage
from tests.support import advance


def over(run, ticks, look):
    return [look(advance(run, 1)) for _ in range(ticks)]


def test_upkeep_rises_with_both_traits_and_its_fractions_carry_over(lab):
    run = stage(
        lab,
        puppet((0, 0), vision=0, movement=0),  # 0.25 a tick
        puppet((0, 0), vision=5, movement=0),  # 0.75
        puppet((0, 0), vision=5, movement=3),  # 2.25
        rules={"upkeep_rate": 0.5, "vision_upkeep": 0.2, "movement_upkeep": 1},
        species={"herbivore": {"upkeep": 0.5}},
    )
    assert over(run, 4, lambda run: list(column(run, "power").values())) == [
        [100, 100, 98], [100, 99, 96], [100, 98, 94], [99, 97, 91],
    ]  # fmt: skip


def test_starving_leaves_the_body_and_old_age_the_power_too(lab):
    run = stage(
        lab,
        puppet((0, 0), power=10),
        puppet((1, 0), power=11),
        puppet((2, 0), age=1),  # its species' lifespan is 4
        puppet((3, 0), species="carnivore"),  # the world's max_age is 5
        puppet((4, 0), species="omnivore"),
        map={"rows": ["....."]},
        rules={"upkeep_rate": 1, "vision_upkeep": 0, "movement_upkeep": 0, "max_age": 5},
        species={
            "herbivore": {"upkeep": 5, "body": 30, "lifespan": 4},
            "carnivore": {"upkeep": 1, "body": 40, "lifespan": 9},
            "omnivore": {"upkeep": 0, "body": 50, "lifespan": 0},
        },
    )

    def look(run):
        found = measures(run)
        return list(column(run, "age")), found["deaths.starvation"], found["deaths.old_age"]

    assert over(run, 5, look) == [
        ([1, 2, 3, 4, 5], 0, 0), ([2, 3, 4, 5], 1, 0), ([4, 5], 1, 1), ([4, 5], 0, 0), ([], 0, 2),
    ]  # fmt: skip
    assert land(run).corpse.tolist() == [[30, 30, 85 + 30, 95 + 40, 100 + 50]]
    assert advance(run, 2).simulation.tick == 7  # an empty world goes on


def test_a_max_age_of_zero_turns_every_lifespan_off(lab):
    run = stage(lab, puppet((0, 0), age=5000), species={"herbivore": {"lifespan": 2}})
    assert column(advance(run, 3), "age") == {1: 5003}


def test_vegetation_grows_to_its_cap_and_corpses_decay_to_nothing(lab):
    run = stage(
        lab,
        map={
            "rows": [".T^."],
            "initial_vegetation": 50,
            "food": [{"at": [2, 0], "corpse": 5}, {"at": [3, 0], "vegetation": 99}],
        },
        terrains={
            "plain": {"vegetation_cap": 11, "growth": 1},
            "forest": {"vegetation_cap": 100, "growth": 0.25},
        },
        rules={"growth_rate": 2, "decay_rate": 0.5, "corpse_decay": 3},
    )
    assert land(run).vegetation.tolist() == [[5, 50, 0, 99]]
    assert over(run, 4, lambda run: (*land(run).vegetation[0], land(run).corpse[0, 2])) == [
        (7, 50, 0, 99, 4), (9, 51, 0, 99, 2), (11, 51, 0, 99, 1), (11, 52, 0, 99, 0),
    ]  # fmt: skip


def test_a_meal_comes_before_upkeep_and_a_death_before_decay(lab):
    run = stage(
        lab,
        puppet((0, 0), ["eat"], power=1),
        puppet((1, 0), power=1),
        map={"rows": [".."], "food": [{"at": [0, 0], "vegetation": 10}]},
        rules={
            "upkeep_rate": 1, "vision_upkeep": 0, "movement_upkeep": 0, "decay_rate": 1,
            "corpse_decay": 3,
        },
        species={"herbivore": {"upkeep": 4, "body": 30, "food_eat_capacity": 10, "food_malus": 0}},
    )  # fmt: skip
    assert column(advance(run, 1), "power") == {1: 7}
    assert land(run).corpse.tolist() == [[0, 27]]
