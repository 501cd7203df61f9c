import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.core.errors import InputError
from engine.neonoe.rings import neighbours
from engine.storage.saves import write_save
from tests.engine.worlds import PUPPET, column, puppet
from tests.support import advance, creatures, faults


def universe(lab, *domains):
    """Each domain is its side, its groups, and maybe its rules."""
    lab.ia("Puppet", PUPPET)
    for number, (side, groups, *rules) in enumerate(domains):
        land = {"rows": ["." * side] * side, "initial_vegetation": 0}
        lab.scenario(
            *groups,
            file=f"u/{number}.toml",
            type="domain",
            port=7001 + number,
            map=land,
            rules=dict(*rules),
        )
    return lab.open(lab.folder / "u")


@pytest.mark.parametrize(
    ("start", "jump", "world", "arrival"),
    [
        ((5, 9), (0, 1, 0), 1, (10, 0, 99)),
        ((2, 5), (0, 0, 1), 1, (4, 10, 99)),
        ((1, 7), (-2, 0, 0), 2, (2, 2, 98)),
        ((9, 9), (1, 2, 0), 1, (0, 18, 99)),  # X goes before Y
        ((9, 9), (1, 1, -2), 2, (2, 2, 98)),  # and Z before both
        ((4, 0), (0, -1, 0), 2, (1, 2, 99)),
    ],
)
def test_where_a_jump_lands_and_what_it_costs(lab, start, jump, world, arrival):
    run = advance(universe(lab, (10, [puppet(start, ["jump", *jump])]), (20, []), (3, [])), 1)
    assert [column(run, "x", "y", "power", world=w) for w in range(3)] == [
        {1: arrival} if w == world else {} for w in range(3)
    ]
    assert creatures(run, world)[0]["manager"] == "red"


def test_a_ring_of_one_leads_to_itself_even_when_full(lab):
    run = advance(universe(lab, (10, [puppet((9, 4), ["jump", 1, 0, 0])], {"max_creatures": 1})), 1)
    assert column(run, "x", "y", "power") == {1: (0, 4, 99)}


def test_refused_jumps_change_nothing(lab):
    cases = [
        ((0, 0, 3), "jump_too_far {'length': 3, 'movement': 2}"),
        ((-3, 0, 1), "jump_too_far {'length': -3, 'movement': 2}"),
        ((1, 0, 0), "on_map {'x': 1, 'y': 0}"),
        ((0, 0, 2), "too_costly {'cost': 2, 'power': 1}"),
        ((0, 0, 1), "full {}"),
    ]
    jumpers = [puppet((0, 0), ["jump", *jump], power=1) for jump, _ in cases]
    run = advance(universe(lab, (5, jumpers), (5, [puppet((0, 0))], {"max_creatures": 1})), 1)
    assert [(c["state"], c["power"]) for c in creatures(run)] == [(told, 1) for _, told in cases]


@pytest.mark.parametrize(
    ("caps", "admitted"),
    [({"max_creatures": 3}, 2), ({"max_per_manager": 1}, 1), ({"max_managers": 1}, 0)],
)
def test_two_domains_share_the_room_of_a_third(lab, caps, admitted):
    crowds = [[puppet((0, 0), ["jump", 0, 0, dz], count=4, vision=6)] for dz in (1, -1)]
    run = universe(
        lab,
        (5, crowds[0]),
        (5, [puppet((1, 1), manager="blue")], caps | {"max_vision": 3}),
        (5, crowds[1]),
    )
    assert sorted(column(advance(run, 1), "vision", world=1).values()) == [2] + [3] * admitted
    assert sum(len(creatures(run, world)) for world in range(3)) == 9


def test_it_keeps_its_memory_there_and_back_through_a_save(lab, tmp_path):
    script = ["jump", 0, 0, 1], ["move", 1, 0], ["jump", 0, 0, -1], ["move", 0, 1]
    write_save(
        tmp_path / "u.neonoe",
        advance(universe(lab, (5, [puppet((0, 0), *script)]), (5, []), (5, [])), 2),
    )
    run = advance(lab.open(tmp_path / "u.neonoe"), 2)
    assert column(run, "x", "y", "power") == {1: (1, 1, 96)}
    assert run.simulation.report(1, False)["domain"]["departures"] == {"127.0.0.1:7001": 1}


addresses = st.builds(
    "{}.{}.{}.{}:{}".format, *[st.sampled_from([1, 2, 10])] * 4, st.sampled_from([80, 7001, 7002])
)


@given(st.sets(addresses, min_size=1, max_size=12))
def test_the_opposite_jump_leads_home(domains):
    for home in domains:
        for direction, there in enumerate(neighbours(home, domains)):
            assert neighbours(there, domains)[direction ^ 1] == home


def test_the_three_rings():
    a, b, c, d = domains = "1.1.9.9:1", "1.1.9.9:2", "1.2.0.5:1", "10.0.0.7:1"
    assert [neighbours(home, domains) for home in (a, c)] == [
        [d, b, d, b, b, b],
        [b, d, b, d, c, c],
    ]
    e = "5.0.0.1:1"
    assert neighbours(c, [*domains, e])[:4] == [b, e, e, d]


@pytest.mark.slow
def test_the_archipelago_repeats_and_its_desert_is_settled(lab):
    first, second = (advance(lab.open("archipelago"), 500) for _ in range(2))
    assert first.simulation.digest() == second.simulation.digest()
    assert creatures(first, 2) != [] == faults(first)


def test_a_domain_has_no_referee(lab):
    with pytest.raises(InputError) as error:
        lab.start(type="domain", arena={"tick_limit": 5})
    assert error.value.place == "arena"
