"""Players in a hosted arena."""

import json
import socket

import psutil
import pytest

from engine.network.joining import guest
from engine.network.transport.invitations import Invitation
from tests.engine.worlds import PUPPET
from tests.servers import until
from tests.support import advance, creatures, faults, neonoe

WALKER = """
from engine.skeleton import *
class Walker(BestioleIA):  # a secret recipe
    def initIA(self, b):
        super().initIA(b)
        b.setVisionCapacity(50)
    def computeAction(self, world):
        return self.bestiole.moveToward(8, 8)
"""
SEAT = {"ia": "Puppet", "at": [0, 0], "power": 100}


def arena(lab, **network):
    lab.ia("Puppet", PUPPET)
    lab.ia("Walker", WALKER)
    managers = [{"name": "red", "seat": True, "creatures": [SEAT]}]
    return lab.scenario(
        managers=managers,
        network={"newcomer": {"count": 2, "power": 77}} | network,
        rules={"max_vision": 3, "max_managers": 2},
    )


def watch(host):
    return guest.probe([Invitation.parse(host.invitations["watch"])], 20)[0]


def scores(host):
    return {score.manager: (score.creatures, score.power) for score in watch(host).standings.scores}


def test_two_players_in_lockstep_get_the_result_of_the_local_match(lab, commands, duel):
    west, east = duel.read_text("utf-8").split('name = "East"')
    local = lab.write(
        "local.toml", west + 'name = "East"' + east.replace("{ species", '{ ia = "HiveIA", species')
    )
    expected = json.loads(neonoe("run", local, "--ticks", 5000, "--json", "--creatures").stdout)
    host = commands.serve(duel, "--rate", 0, "--creatures", "--seed", 1)
    players = [commands.join(host, "HiveIA", "--name", "east")]
    players[0].wait_for("joined")
    assert (watch(host).tick, watch(host).standings.phase) == (0, "waiting")
    players.append(commands.join(host, "BasicIA"))
    assert [each.wait() for each in (*players, host)] == [0, 0, 0]
    ended = host.wait_for("ended")
    assert (ended["arena"], ended["missed"]) == (expected["arena"], {"East": 0, "West": 0})
    assert [c | {"state": 0} for c in ended["creatures"]] == [
        c | {"state": 0} for c in expected["creatures"]
    ]
    assert all(p.wait_for("verdict")["scores"] == expected["arena"]["scores"] for p in players)


@pytest.mark.slow
def test_the_world_sets_a_newcomers_power_and_a_save_holds_stand_ins(lab, commands, tmp_path):
    host = commands.serve(
        arena(lab, turn_time=3000),
        "--plugins",
        lab.folder,
        "--creatures",
        "--save",
        tmp_path / "s.neonoe",
    )
    mine = "--plugins", lab.folder
    assert commands.join(host, "Walker", *mine).wait_for("joined")["manager"] == "red"
    until(lambda: scores(host) == {"red": (1, 84)})
    taken = commands.join(
        host, "Puppet", *mine, "--name", "red", NEONOE_HOME=str(tmp_path / "other")
    )
    assert (taken.wait(), taken.errors) == (2, ["neonoe: That name is taken in this world\n"])
    newcomer = commands.join(host, "Puppet", *mine, "--name", "<b>me</b>")
    until(lambda: scores(host).get("<b>me</b>") == (2, 154))
    third = commands.join(host, "Puppet", *mine)
    assert (third.wait(), third.errors) == (
        2,
        ["neonoe: This world has no room for another player\n"],
    )
    assert (host.stop(), newcomer.wait()) == (0, 0)
    first = host.wait_for("ended")["creatures"][0]
    assert (first["ia"], first["vision"], first["state"]) == (
        "Walker",
        3,
        "Its IA is on its owner's computer",
    )
    saved = advance(lab.open(tmp_path / "s.neonoe"), 1)
    assert ([c["ia"] for c in creatures(saved)], faults(saved)) == (
        ["Puppet", "BasicIA", "BasicIA"],
        [],
    )
    assert b"secret recipe" not in saved.simulation.save()


STALKER = """
from engine.skeleton import *
class Stalker(BestioleIA):
    def computeAction(self, world):
        me = self.bestiole
        if me.getSpeciesName() == "Goupil" and list(me.getPreyNames()) == ["rabbit"]:
            for other in world.getBestioles():
                if other.getSpeciesName() == "rabbit":
                    return me.moveToward(4, 2)
        return None
"""


def test_a_players_ia_drives_an_added_species_and_sees_names(lab, commands):
    lab.ia("Puppet", PUPPET)
    lab.ia("Stalker", STALKER)
    fox = {"ia": "Puppet", "species": "Goupil", "at": [2, 2], "vision": 5, "movement": 3}
    rabbit = {"ia": "Puppet", "species": "rabbit", "at": [6, 2]}
    path = lab.scenario(
        species={"rabbit": {"eats": ["grass"]}, "Goupil": {"size": 2.0, "eats": ["rabbit"]}},
        managers=[
            {"name": "red", "seat": True, "creatures": [fox]},
            {"name": "warren", "creatures": [rabbit]},
        ],
        arena={"min_managers": 2, "tick_limit": 3},
        network={"lockstep": True},
    )
    host = commands.serve(path, "--plugins", lab.folder, "--creatures")
    player = commands.join(host, "Stalker", "--plugins", lab.folder)
    assert (player.wait(), host.wait()) == (0, 0)
    living = host.wait_for("ended")["creatures"]
    assert {(c["species"], c["ia"], c["x"], c["y"]) for c in living} == {
        ("Goupil", "Stalker", 4, 2),
        ("rabbit", "Puppet", 6, 2),
    }


TUNED = """
from engine.skeleton import *
class Tuned(BestioleIA):
    def initIA(self, b, config=None):
        super().initIA(b)
        b.setVisionCapacity(config[0] if config else 0)
    def computeAction(self, world):
        return None
"""


@pytest.mark.slow
def test_a_players_ia_gets_its_own_configuration_or_else_its_seats(lab, commands):
    lab.ia("Tuned", TUNED)
    lab.ia("Other", TUNED.replace("Tuned", "Other"))
    group = {"ia": "Tuned", "config": [2], "power": 2000, "age": 50}
    players = {"own": ["Tuned", "--config", "[3]"], "seat": ["Tuned"], "other": ["Other"]}
    path = lab.scenario(
        managers=[{"name": name, "seat": True, "creatures": [group]} for name in players],
        rules={"reproduction": "asexual"},
        arena={"min_managers": 3, "tick_limit": 2},
        network={"lockstep": True},
        mutation={"feature_rate": 0},
    )
    host = commands.serve(path, "--plugins", lab.folder, "--creatures")
    for name, options in players.items():
        home = str(lab.folder / name)
        commands.join(host, *options, "--name", name, "--plugins", lab.folder, NEONOE_HOME=home)
    living = host.wait_for("ended")["creatures"]
    assert {(c["manager"], c["vision"]) for c in living} == {("own", 3), ("seat", 2), ("other", 0)}
    assert len(living) > 3  # so children have it too


@pytest.mark.parametrize(
    ("ia", "config", "complaint"),
    [
        ("BasicIA", "80", "expected a list"),
        ("BasicIA", "[NaN]", "expected a number, a text"),
        ("RulesIA", '["a"]', "config[1]"),
    ],
)
def test_a_bad_configuration_is_refused_before_joining(ia, config, complaint):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"127.0.0.1:{listener.getsockname()[1]}"
        invitation = Invitation("play", address, bytes(range(32)), bytes(16))
        done = neonoe("join", invitation, "--ia", ia, "--config", config)
    assert (done.returncode, complaint in done.stderr, done.stderr.count("\n")) == (2, True, 1)


def test_a_late_player_loses_turns_and_the_world_goes_on(lab, commands):
    host = commands.serve(arena(lab), "--plugins", lab.folder)
    player = commands.join(host, "RandomIA")
    player.wait_for("joined")
    psutil.Process(player.process.pid).suspend()
    frozen_at = watch(host).tick
    until(lambda: watch(host).tick > frozen_at + 30)
    power = scores(host)["red"]
    psutil.Process(player.process.pid).resume()
    until(lambda: scores(host)["red"] != power)
    host.stop()
    assert host.wait_for("ended")["missed"]["red"] >= 25


@pytest.mark.parametrize("lockstep", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_one_who_drops_gets_its_creatures_back_within_the_grace(lab, commands, lockstep):
    host = commands.serve(arena(lab, lockstep=lockstep), "--plugins", lab.folder)
    player = commands.join(host, "Puppet", "--plugins", lab.folder)
    player.wait_for("joined")
    player.kill()
    if lockstep:  # an answer may have been on its way
        assert len({watch(host).tick for _ in range(20)}) <= 2
    else:
        dropped_at = watch(host).tick
        until(lambda: watch(host).tick > dropped_at + 20)
    again = commands.join(host, "Walker", "--plugins", lab.folder)
    until(lambda: scores(host) == {"red": (1, 84)})
    assert (again.wait_for("joined")["manager"], again.stop()) == ("red", 0)
    assert host.wait_for("left")["manager"] == "red"


@pytest.mark.slow
def test_after_the_grace_its_creatures_go(lab, commands):
    host = commands.serve(arena(lab, grace=0, lockstep=True), "--plugins", lab.folder)
    player = commands.join(host, "RandomIA")
    player.wait_for("joined")
    player.kill()
    left_at = host.wait_for("left")["tick"]
    until(lambda: watch(host).tick > left_at + 3)
    assert scores(host) == {"red": (0, 0)}


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["join", "neonoe://play@127.0.0.1:7001/abc", "--ia", "BasicIA"], "not a whole invitation"),
        (["serve", "boids"], "only a single NeoNoe world"),
        (["serve", "duel", "--listen", "0.0.0.0"], "is not an address"),
    ],
)
def test_bad_input(arguments, complaint):
    done = neonoe(*arguments)
    assert (done.returncode, complaint in done.stderr, done.stderr.count("\n")) == (2, True, 1)


def test_an_invitation_survives_a_mail_but_not_a_typing_mistake():
    invitation = Invitation("play", "127.0.0.1:7001", bytes(range(32)), bytes(16))
    text = str(invitation)
    assert Invitation.parse(f'Come: "{text[:50]}\r\n  {text[50:]}".') == invitation
    with pytest.raises(guest.InputError):
        Invitation.parse(text[:40] + "_" + text[41:])
