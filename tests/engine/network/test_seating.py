"""Which manager a player gets, in a new world and in one that was saved."""

import psutil
import pytest

from engine.neonoe.state.claims import Claim
from engine.network.hosting.seating import first_seat, former_manager
from tests.engine.network.test_play import scores, watch
from tests.engine.worlds import PUPPET
from tests.servers import free_ports, until
from tests.support import ROOT


def test_a_named_player_takes_a_free_seat_and_is_told_what_the_world_waits_for(commands):
    host = commands.serve("duel")
    hobby = commands.join(host, "RulesIA", "--name", "Hobby")
    assert hobby.wait_for("joined")["manager"] == "West"
    assert (host.wait_for("joined")["name"], hobby.wait_for("waiting")["managers"]) == ("Hobby", [])
    hobby.kill()
    hobby = commands.join(host, "RulesIA", "--name", "hobby")
    assert hobby.wait_for("joined")["manager"] == "West"

    rival = commands.join(host, "RulesIA")
    until(lambda: watch(host).tick)
    psutil.Process(rival.process.pid).suspend()
    for told in (hobby, host):
        until(lambda told=told: ["East"] in (e["managers"] for e in told.events("waiting")))


@pytest.mark.parametrize("same_port", [True, pytest.param(False, marks=pytest.mark.slow)])
def test_a_saved_class_gets_its_herds_back(lab, commands, tmp_path, same_port):
    def join(host, pupil):
        name = ["--name", pupil] if pupil.istitle() else []
        home = str(tmp_path / pupil)
        player = commands.join(host, "Puppet", *name, "--plugins", lab.folder, NEONOE_HOME=home)
        return player.wait_for("joined")["manager"]

    def herds(host):
        host.stop()
        return {c["id"]: (c["manager"], c["ia"]) for c in host.wait_for("ended")["creatures"]}

    lab.ia("Puppet", PUPPET)
    seat = {"name": "red", "seat": True, "creatures": [{"ia": "RandomIA", "power": 5000}]}
    # Stand-ins drive the herds until their players are back. Blind, they attack nobody.
    apart = {"map": {"width": 300, "height": 300}, "rules": {"max_vision": 0, "max_movement": 0}}
    path = lab.scenario(managers=[seat], network={"newcomer": {"count": 2}}, **apart)
    (port,), save = free_ports(1), tmp_path / "class.neonoe"
    host = commands.serve(path, "--save", save, "--creatures", port=port)
    places = {pupil: join(host, pupil) for pupil in ("Ann", "Bob", "nameless")}
    assert places == {"Ann": "red", "Bob": "Bob", "nameless": "Puppet"}
    before = herds(host)

    host = commands.serve(save, "--creatures", port=port if same_port else 0)
    assert {pupil: join(host, pupil) for pupil in reversed(places)} == places
    assert (len(scores(host)), herds(host)) == (3, before)


def test_so_does_a_class_that_release_2_saved(commands):
    host = commands.serve(ROOT / "tests/fixtures/release2/hosts/class.neonoe")
    players = [commands.join(host, "RulesIA", *name) for name in (["--name", "Ann"], [])]
    assert [player.wait_for("joined")["manager"] for player in players] == ["Ann", "RulesIA"]
    assert set(scores(host)) == {"Ann", "RulesIA"}


def claim(name="", ia="BasicIA", account=b"me", host=b"here"):
    return Claim("newcomer", name, ia, account, host)


@pytest.mark.parametrize(
    ("player", "free", "manager"),
    [
        (claim("ann"), {"West": claim("Ann", account=b"other computer")}, "West"),
        (claim("West"), {"East": claim("West"), "West": None}, "West"),
        (claim("Bob"), {"Ann": claim("Ann")}, None),
        (claim(), {"a": claim(account=b"other"), "b": claim(ia="HiveIA"), "c": claim()}, "c"),
        (claim(), {"a": claim(account=b"other")}, None),
        (claim(), {"a": claim(account=b"?", host=b"elsewhere")}, "a"),
        (claim(), {"a": claim("Ann", account=b"?", host=b"elsewhere")}, None),
    ],
)
def test_a_player_is_known_by_its_name_or_else_by_its_account(player, free, manager):
    assert former_manager(player, free) == manager


def test_a_stranger_leaves_a_former_players_seat_for_last():
    claims = {"West": claim()}
    assert [first_seat(seats, claims) for seats in (["West", "East"], ["West"], [])] == [
        "East",
        "West",
        None,
    ]
