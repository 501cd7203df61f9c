"""Nothing that reaches a player follows from the scenario's seed, but the map."""

from contextlib import closing, contextmanager

import numpy as np
import pytest

from engine.neonoe.edits import commands as do
from engine.network.hosting.host import Host
from engine.network.transport import protocol
from engine.network.transport.guest_socket import GuestSocket
from engine.port.messages import Decide
from tests.servers import until
from tests.support import advance

SEED = 424242
HERD = {"ia": "RulesIA", "count": 20}


def open_world(lab):
    managers = [{"name": name, "seat": True, "creatures": [HERD]} for name in ("red", "blue")]
    land, network = {"width": 40, "height": 40}, {"turn_time": 1}
    return lab.open(lab.scenario(managers=managers, seed=SEED, map=land, network=network))


@contextmanager
def first_turn(host, run, account):
    """Joins, and yields the first request for a turn."""

    def asked():
        line.send(protocol.Hello(bytes([account] * 16), "RulesIA"))
        line.socket.poll(50)
        host.attend()
        run.step()
        asks = (each for each in line.receive() if isinstance(each, protocol.Ask))
        return next((ask for ask in asks if isinstance(ask.request, Decide)), None)

    with closing(GuestSocket(host.invitations["play"])) as line:
        yield until(asked)


def luck_of(run):
    world = run.simulation.worlds[0]
    return world.settings.seed, world.salt, world.stream.tobytes()


@pytest.mark.parametrize("tick", [0, 3])
def test_each_hosting_has_new_luck_on_the_same_map(lab, tick):
    alone, *hosted = (advance(open_world(lab), tick) for _ in range(3))
    for run in hosted:
        lab.enter_context(closing(Host(run, port=0)))
    for part in zip(*map(luck_of, (alone, *hosted)), strict=True):
        assert len(set(part)) == 3
    for run in hosted:
        run.reset()
    frames = [run.simulation.frame(0) for run in (alone, *hosted)]
    assert all(np.array_equal(frame.land.terrain, frames[0].land.terrain) for frame in frames)
    assert len({frame.creatures["x"].tobytes() for frame in frames}) == 3


def test_each_player_has_luck_of_its_own(lab):
    run = advance(open_world(lab), 1)
    with (
        closing(Host(run, port=0)) as host,
        first_turn(host, run, 1) as red,
        first_turn(host, run, 2) as blue,
    ):
        salts = {ask.request.percepts[0].salt for ask in (red, blue)}
        assert len(salts | {run.simulation.worlds[0].salt}) == 3
        teams = run.simulation.teams
        worlds_own = {teams.setup_for(team, team.ia.plugin).seed for team in teams.all}
        assert len({red.seed, blue.seed} | worlds_own) == 4


def test_a_seed_that_is_kept_is_not_sent_as_it_is(lab):
    run = advance(open_world(lab), 1)
    with closing(Host(run, port=0, keep_seed=True)) as host, first_turn(host, run, 1) as ask:
        assert luck_of(run)[0] == SEED
        assert str(SEED) not in ask.seed


@pytest.mark.parametrize("ticks", [0, 2])
def test_the_scenario_keeps_its_own_seed_through_edits(lab, ticks):
    run, alone = open_world(lab), open_world(lab)
    with closing(Host(run, port=0)):
        secret = luck_of(run)[0]
        run.edit(run.edit(do.SetManager("green")))
        advance(run, ticks)
        (scenario,) = run.simulation.scenarios
        assert (scenario.seed, scenario.map) == (SEED, alone.simulation.scenarios[0].map)
        assert luck_of(run)[0] == secret
    run.reset()
    assert luck_of(run) == luck_of(alone)
