"""Domains on several hosts."""

from collections import Counter, defaultdict
from contextlib import closing
from functools import partial
from time import time

import pytest

from engine.network.hosting.host import Host
from engine.network.joining import guest
from engine.network.transport import protocol
from engine.network.transport.guest_socket import GuestSocket
from engine.network.transport.invitations import Invitation
from tests.servers import until

HOPPER = """
from engine.skeleton import *
class Hopper(BestioleIA):
    def computeAction(self, world):
        if self.random.random() < 0.05:
            dz = self.random.choice((-1, 1))
            return BestioleActionNotificationJump(self.bestiole.getBestioleID(), 0, 0, dz)
"""
# It asks to jump until it is in another domain, and then says where it has been.
TOURIST = """
from engine.skeleton import *
class Tourist(BestioleIA):
    def initIA(self, b):
        super().initIA(b)
        self.tour = []
    def computeAction(self, world):
        me = self.bestiole
        if self.tour[-1:] != [world.getDomainID()]:
            self.tour.append(world.getDomainID())
            print(me.getBestioleID(), len(self.tour), me.getPower() <= 500, me.getVisionCapacity())
        if me.hasLastActionFailed() and not hasattr(self, "told"):
            self.told = print(me.getLastRefusal().getReason())
        if len(self.tour) < 4:
            return BestioleActionNotificationJump(me.getBestioleID(), 0, 0, 1)
"""


def domain(lab, name, *groups, **keys):
    lab.ia("Hopper", HOPPER)
    return (
        lab.scenario(*groups, file=f"{name}.toml", name=name, type="domain", **keys),
        "--plugins",
        lab.folder,
    )


def ring(host):
    (status,) = guest.probe([Invitation.parse(host.invitations["watch"])], 20)
    return sorted(view.name for view in status.domains)


def port_of(host):
    return Invitation.parse(host.invitations["link"]).address.split(":")[1]


@pytest.mark.slow
def test_a_players_creature_tours_three_hosts_with_its_memory(lab, commands, tmp_path):
    small = {"max_power": 500, "max_vision": 1}
    home = commands.serve(*domain(lab, "a", network={"newcomer": {"count": 1, "power": 5000}}))
    second = commands.serve(*domain(lab, "b", rules=small), "--link", home.invitations["link"])
    third = commands.serve(*domain(lab, "c", rules=small), "--link", second.invitations["link"])
    until(lambda: ring(home) == ring(second) == ring(third) == list("abc"))
    source = tmp_path / "mine/ia_plugins/Tourist.py"  # which no host has
    source.parent.mkdir(parents=True)
    source.write_text(TOURIST)
    player = commands.join(home, source)
    until(lambda: len(player.errors) >= 5)
    number = home.wait_for("arrived")["creature"]
    assert [line.partition(", ")[2] for line in player.errors if "[Tourist]" in line] == [
        f"#{number} [Tourist] {number} {told}\n"
        for told in ("1 False 2", "2 True 1", "3 True 1", "4 True 1")
    ]
    assert home.wait_for("arrived")["manager"] == "Tourist"
    third.stop()
    until(lambda: ring(home) == list("ab"))


def test_a_full_domain_sends_it_back_with_its_memory(lab, commands):
    lab.ia("Tourist", TOURIST)
    full = commands.serve(
        *domain(lab, "b", {"ia": "Tourist"}, rules={"max_creatures": 1, "max_movement": 0})
    )
    home = commands.serve(
        *domain(lab, "a", network={"newcomer": {"count": 1}}), "--link", full.invitations["link"]
    )
    until(lambda: len(ring(home)) == 2)
    player = commands.join(home, "Tourist", "--plugins", lab.folder)
    until(lambda: len(home.events("returned")) > 3)
    player.stop()
    assert [line.split()[-1] for line in player.errors if "[Tourist]" in line] == ["2", "full"]
    assert ({e["reason"] for e in home.events("returned")}, full.events("arrived")) == (
        {"full"},
        [],
    )


def test_a_transfer_is_safe_to_repeat_and_is_for_one_start_only(lab, commands):
    host = commands.serve(*domain(lab, "a"), "--creatures")
    other = lab.start(type="domain")
    with (
        closing(Host(other, port=0)) as neighbour,
        closing(GuestSocket(Invitation.parse(host.invitations["link"]))) as line,
    ):
        neighbour.link(line.invitation)
        until(lambda: neighbour.attend() or len(other.simulation.frame(0).domains) == 2)
        start = neighbour._links._links[line.invitation.address].news.sender.start
        traveller = protocol.Traveller(
            7,
            bytes(16),
            "far",
            None,
            "Far",
            "omnivore",
            10**6,
            10**6,
            50,
            50,
            3,
            1,
            (5, 9),
            (10, 10),
            3,
            b"junk",
        )
        receipts = []

        def decided(transfer):
            line.send(transfer)
            line.socket.poll(2000)
            receipts.extend(answers := list(line.receive()))
            return any(r.decision != "pending" for r in answers)

        until(lambda: line.send(protocol.Transfer(bytes([2] * 16), bytes(16), traveller)))
        for _ in range(5):
            until(partial(decided, protocol.Transfer(bytes([1] * 16), start, traveller)))
    assert {(r.id[0], r.decision) for r in receipts} - {(1, "pending")} == {(1, "accepted")}
    host.stop()
    (arrived,) = host.wait_for("ended")["creatures"]
    assert [arrived[key] for key in ("id", "x", "y", "power", "vision", "movement")] == [
        7,
        4,
        0,
        10_000,
        10,
        10,
    ]


@pytest.mark.parametrize("jumps", [300, pytest.param(5000, marks=pytest.mark.slow)])
def test_three_domains_exchange_jumps_while_one_is_killed_and_restarted(lab, commands, jumps):
    def start(name, *options, port=0):
        herd = {"ia": "Hopper", "count": 30, "power": 5000, "manager": name}
        return commands.serve(*domain(lab, name, herd), "--creatures", *options, port=port)

    def delivered():
        return sum(len(host.events("delivered")) for host in hosts)

    a = start("a")
    b = start("b", "--link", a.invitations["link"])
    victim = start("c", "--link", b.invitations["link"])
    hosts = [a, b, victim]
    until(lambda: delivered() > jumps / 3 and victim.events("arrived"), 300)
    victim.kill()
    killed_at = time()
    until(lambda: ring(a) == ring(b) == list("ab"))
    hosts.append(start("c", "--link", a.invitations["link"], port=port_of(victim)))
    before = delivered()
    until(lambda: delivered() > max(jumps, before + jumps / 3) and hosts[3].events("arrived"), 300)
    until(lambda: ring(b) == list("abc"))
    for host in (a, b, hosts[3]):
        assert host.stop() == 0

    # Each transfer has one outcome, and the outcome is true.
    arrivals = Counter(e["transfer"] for host in hosts for e in host.events("arrived"))
    assert set(arrivals.values()) == {1}
    for host in hosts:
        outcomes = [e for name in ("delivered", "returned", "lost") for e in host.events(name)]
        assert len({e["transfer"] for e in outcomes}) == len(outcomes)
        assert host is victim or {e["transfer"] for e in outcomes} == {
            e["transfer"] for e in host.events("departed")
        }
        assert all(
            arrivals[e["transfer"]] == (e["event"] == "delivered")
            for e in outcomes
            if e["event"] != "lost"
        )
    # Each creature leaves before it arrives, and ends in one place.
    stories = defaultdict(list)
    for host in hosts:
        for event in host.log:
            if event["event"] in ("departed", "arrived", "returned"):
                stories[event["creature"]].append(
                    (event["time"], event["event"], event["transfer"], host)
                )
    living = Counter(
        c["id"] for host in (a, b, hosts[3]) for c in host.wait_for("ended")["creatures"]
    )
    assert set(living.values()) == {1}
    lost, fates = {e["transfer"] for host in hosts for e in host.events("lost")}, Counter()
    for creature, story in stories.items():
        story.sort(key=lambda step: step[0])
        assert [step[1] == "departed" for step in story] == [n % 2 == 0 for n in range(len(story))]
        assert all(came[3] is went[3] for came, went in zip(story[1::2], story[2::2], strict=False))
        _, last, transfer, host = story[-1]
        if host is victim or last == "departed":
            assert creature not in living and (
                transfer in lost or (host is victim and story[-1][0] < killed_at)
            )
            fates["died with the domain" if host is victim else "lost"] += 1
        else:
            removed = any(creature in event["creatures"] for event in host.events("removed"))
            fates[
                "alive" if creature in living else "its owner left" if removed else "missing"
            ] += 1
    print(f"{delivered()} jumps, {dict(fates)}")
    assert "missing" not in fates
