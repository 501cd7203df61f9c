"""A creature that goes to another host keeps its memory, its owner, and a place in a save."""

from contextlib import closing

import pytest

from engine.network.joining import guest
from engine.network.transport import protocol, views
from engine.network.transport.guest_socket import GuestSocket
from engine.network.transport.invitations import Invitation
from tests.engine.network.test_domains import domain, ring
from tests.servers import free_ports, until
from tests.support import creatures

# It jumps until it is away from home, where it walks to a corner. If it had lost its memory, it
# would take that domain for its home, and jump again.
EMIGRANT = """
from engine.skeleton import *
class Emigrant(BestioleIA):
    def initIA(self, b, config=None):
        super().initIA(b)
        self.seen, self.luggage, self.jumps = [], "x" * config[0], config[1]
    def computeAction(self, world):
        me = self.bestiole
        if self.seen[-1:] != [world.getDomainID()]:
            self.seen.append(world.getDomainID())
        if me.hasLastActionFailed() and not hasattr(self, "told"):
            self.told = print(me.getLastRefusal().getReason(), len(self.seen))
        if len(self.seen) <= self.jumps:
            return BestioleActionNotificationJump(me.getBestioleID(), 0, 0, 1)
        return me.moveToward(8, 8)
"""
HOMEWARD = """
from engine.skeleton import *
class Homeward(BestioleIA):
    def computeAction(self, world):
        return self.bestiole.moveToward(0, 0)
"""
CORNER = {(8, 8)}


@pytest.fixture(autouse=True)
def ias(lab):
    lab.ia("Emigrant", EMIGRANT)
    lab.ia("Homeward", HOMEWARD)


def linked(commands, first, *others, ports=(0, 0, 0)):
    hosts = [commands.serve(*first, port=ports[0])]
    for world, port in zip(others, ports[1:], strict=False):
        hosts.append(commands.serve(*world, "--link", hosts[0].invitations["link"], port=port))
    until(lambda: all(len(ring(host)) == len(hosts) for host in hosts))
    return hosts


def places_in(host):
    def view():
        line.send(protocol.Look(view=True))
        line.socket.poll(100)
        return next((status.view for status in line.receive() if status.view), None)

    with closing(GuestSocket(Invitation.parse(host.invitations["watch"]))) as line:
        return set(views.open_view(until(view), 10_000)[1][["x", "y"]].tolist())


def newcomers(count, **keys):
    return {"newcomer": {"count": count, "power": 5000}, **keys}


def send_emigrants(lab, commands, home, luggage=0, jumps=1):
    return commands.join(home, "Emigrant", "--plugins", lab.folder, "--config", [luggage, jumps])


@pytest.mark.parametrize(
    ("luggage", "lockstep"),
    [
        (0, False),
        pytest.param(0, True, marks=pytest.mark.slow),
        pytest.param(200_000, False, marks=pytest.mark.slow),  # together, more than a message holds
    ],
)
def test_a_whole_herd_jumps_at_once_with_its_memory(lab, commands, luggage, lockstep):
    network = newcomers(400, lockstep=lockstep)
    home, away = linked(commands, *(domain(lab, name, network=network) for name in "ab"))
    send_emigrants(lab, commands, home, luggage)
    until(lambda: len(home.events("delivered")) >= 400)
    until(lambda: away.events("departed") or places_in(away) == CORNER)
    assert (len(away.events("arrived")), away.events("departed")) == (400, [])
    assert home.events("returned") == home.events("lost") == []


@pytest.mark.parametrize("owner", ["player", pytest.param("host", marks=pytest.mark.slow)])
def test_one_whose_memory_is_too_large_stays_and_its_owner_is_told(lab, commands, owner):
    own = [{"ia": "Emigrant", "config": [300_000, 1], "power": 5000}] if owner == "host" else []
    away, home = linked(commands, domain(lab, "b"), domain(lab, "a", *own, network=newcomers(1)))
    driver = home if own else send_emigrants(lab, commands, home, 300_000)
    driver.wait_for("joined" if owner == "player" else "hosting")  # or a stop would just kill it
    until(lambda: len(home.events("returned")) > 3)
    driver.stop()
    assert {event["reason"] for event in home.events("returned")} == {"memory"}
    assert "while it remembers more than 256 KB" in "".join(driver.errors)
    assert own or "[Emigrant] unreachable 1\n" in "".join(driver.errors)
    assert away.events("arrived") == []


@pytest.mark.parametrize("jumps", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_a_player_who_drops_gets_back_its_creatures_in_other_domains(lab, commands, jumps):
    worlds = [domain(lab, name, network=newcomers(3)) for name in "abc"[: jumps + 1]]
    home, *others = linked(commands, *worlds)
    player = send_emigrants(lab, commands, home, jumps=jumps)
    until(lambda: sum(len(host.events("arrived")) for host in others) == 3 * jumps)
    (last,) = (host for host in others if not host.events("departed"))
    until(lambda: places_in(last) == CORNER)
    player.kill()
    commands.join(home, "Homeward", "--plugins", lab.folder)
    until(lambda: places_in(last) == {(0, 0)})


def busy_pair(lab, commands, tmp_path, ports=(0, 0), **keys):
    """Two hosts that save, between which 400 creatures of theirs keep jumping."""
    herd = {"ia": "Hopper", "count": 200, "power": 5000}
    worlds = [
        (*domain(lab, name, herd, **keys), "--save", tmp_path / f"{name}.neonoe") for name in "ab"
    ]
    hosts = linked(commands, *worlds, ports=ports)
    until(lambda: all(len(host.events("delivered")) > 300 for host in hosts))
    return hosts


def saved_ids(lab, tmp_path):
    return [c["id"] for name in "ab" for c in creatures(lab.open(tmp_path / f"{name}.neonoe"))]


def test_two_hosts_that_end_together_save_each_creature_once(lab, commands, tmp_path):
    hosts = busy_pair(lab, commands, tmp_path)
    for host in hosts:
        host.interrupt()
    assert [host.wait() for host in hosts] == [0, 0]
    saved = saved_ids(lab, tmp_path)
    assert len(saved) == len(set(saved)) == 400


@pytest.mark.slow
def test_hosts_that_end_apart_lose_nobody_and_drive_all_again(lab, commands, tmp_path):
    def ticks_of(host):
        return guest.probe([Invitation.parse(host.invitations["watch"])], 20)[0].tick

    ports = free_ports(2)
    first, second = busy_pair(lab, commands, tmp_path, ports, network={"grace": 0})
    assert first.stop() == 0
    alone_at = ticks_of(second)
    until(lambda: ticks_of(second) > alone_at + 150)  # well past the grace
    assert second.stop() == 0
    saved = saved_ids(lab, tmp_path)
    assert len(saved) == len(set(saved)) == 400

    hosts = linked(commands, *([tmp_path / f"{name}.neonoe"] for name in "ab"), ports=ports)
    until(lambda: {e["creature"] for host in hosts for e in host.events("departed")} == set(saved))
