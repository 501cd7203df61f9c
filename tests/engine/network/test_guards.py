"""What a host refuses, while its match goes on. Each test talks only to the host that it starts."""

import socket
from contextlib import ExitStack, closing

import numpy as np
import psutil
import pytest
import zmq

from engine.network.joining import guest
from engine.network.transport import protocol
from engine.network.transport.guest_socket import GuestSocket
from engine.network.transport.invitations import Invitation
from engine.network.transport.versions import OWN_VERSION
from engine.port.layout import ACTION, BODY_COLUMNS, ID, MOVE, OWN
from engine.port.messages import Decide
from tests.engine.worlds import PUPPET, puppet
from tests.servers import until


@pytest.fixture
def host(lab, commands):
    """A seat, and out of its sight a creature of the host's. It must still tick afterwards."""
    lab.ia("Puppet", PUPPET)
    managers = [
        {"name": "red", "seat": True, "creatures": [puppet((0, 0))]},
        {"name": "blue", "creatures": [puppet((7, 7))]},
    ]
    host = commands.serve(
        lab.scenario(managers=managers, seed=4242, network={"turn_time": 1000}),
        "--plugins",
        lab.folder,
        "--creatures",
    )
    host.play, host.watch = (Invitation.parse(host.invitations[role]) for role in ("play", "watch"))
    yield host
    if host.process.poll() is None:
        tick = guest.probe([host.watch], 20)[0].tick
        until(lambda: guest.probe([host.watch], 20)[0].tick > tick + 3)
        assert host.stop() == 0


def connect(invitation):
    line = GuestSocket(invitation)
    assert line.socket.poll(20_000, zmq.POLLOUT)
    return closing(line)


def next_of(line, kind):
    return until(lambda: next((found for found in line.receive() if isinstance(found, kind)), None))


def test_it_listens_on_loopback(host):
    assert host.play.address.startswith("127.0.0.1:")


def test_a_wrong_key_or_secret_gets_no_answer(host):
    wrong = [host.play._replace(secret=bytes(16)), host.play._replace(host_key=bytes(range(32)))]
    assert [bool(status) for status in guest.probe([*wrong, host.play], 3)] == [False, False, True]


def test_bytes_that_are_no_handshake_are_cut_off(host):
    with socket.create_connection(("127.0.0.1", int(host.play.address.split(":")[1])), 20) as raw:
        raw.sendall(b"GET / HTTP/1.1\r\n\r\n" * 20)
        with pytest.raises((ConnectionError, EOFError)):
            while raw.recv(100):
                pass
            raise EOFError


@pytest.mark.parametrize(
    ("parts", "complaint"),
    [
        ([bytes(OWN_VERSION), b"\xc1garbage"], "garbage"),
        ([bytes(OWN_VERSION), b"\x91" * 100_000], "garbage"),
        ([b"a", b"b", b"c"], "garbage"),
        ([b"neonoe/99", b""], "version"),
        (protocol.pack(protocol.Hello(bytes(16), "../x")), "garbage"),
        (protocol.pack(protocol.Gossip(protocol.Member("", bytes(16), "x", 0), [])), "forbidden"),
    ],
)
def test_garbage_is_refused(host, parts, complaint):
    with connect(host.play) as line:
        line.socket.send_multipart(parts)
        assert next_of(line, protocol.Refused).complaint == complaint


def test_an_oversized_message_ends_the_connection(host):
    with (
        connect(host.play) as line,
        line.socket.get_monitor_socket(zmq.EVENT_DISCONNECTED) as monitor,
    ):
        line.socket.send_multipart([bytes(OWN_VERSION), bytes(protocol.MAX_TO_HOST + 1000)])
        assert monitor.poll(20_000)
        assert list(line.receive()) == []
        line.socket.disable_monitor()


@pytest.mark.parametrize("lines", [1, pytest.param(14, marks=pytest.mark.slow)])
def test_a_message_of_endless_parts_is_not_held(host, lines):
    process, part = psutil.Process(host.process.pid), bytes(1 << 20)
    guest.probe([host.watch], 20)
    before = peak = process.memory_info().rss
    with ExitStack() as stack:
        opened = [stack.enter_context(connect(host.play)) for _ in range(lines)]
        monitor = stack.enter_context(opened[0].socket.get_monitor_socket(zmq.EVENT_DISCONNECTED))
        for line in opened:
            line.socket.send_multipart([part] * 400, copy=False)
        for _ in range(300):
            peak = max(peak, process.memory_info().rss)
            if cut := monitor.poll(100):
                break
        opened[0].socket.disable_monitor()
    assert cut and peak - before < (40 << 20 if lines == 1 else 200 << 20)


def test_a_flood_is_shut_out(host):
    with connect(host.play) as line:
        answers = []
        while protocol.Refused("flood") not in answers:
            for _ in range(30):
                line.send(protocol.Look())
            line.socket.poll(100)
            answers += line.receive()
        line.send(protocol.Hello(bytes(16), "Late"))
        assert not line.socket.poll(500)
    assert host.events("joined") == []


def test_a_spectator_may_not_play_and_a_player_may_not_see_all(host):
    def views(line):
        found = []

        def looked_long_enough():
            line.send(protocol.Look(view=True))
            found.append(next_of(line, protocol.Status))
            return found[-1].view or len({status.tick for status in found}) > 10

        until(looked_long_enough)
        assert {
            (s.settings.seed, len(s.settings.map.rows), len(s.settings.ias)) for s in found
        } == {(0, 0, 0)}
        return any(status.view for status in found)

    with connect(host.play) as player, connect(host.watch) as spectator:
        assert (views(player), views(spectator)) == (False, True)
        spectator.send(protocol.Hello(bytes(16), "Sneak"))
        assert next_of(spectator, protocol.Refused).complaint == "forbidden"


def test_a_player_sees_and_moves_only_its_own(host):
    with connect(host.play) as line:
        line.send(protocol.Hello(bytes(16), "Thief"))
        for team, rows in [(0, 1), (1, 1), (0, 2), (0, 1)]:  # then for blue's team, then too many
            while not isinstance((ask := next_of(line, protocol.Ask)).request, Decide):
                line.send(protocol.Answer(0, ask.life, ask.serial))
            (seen,) = ask.request.percepts
            assert [row[ID] for row in OWN.iter_unpack(seen.own)] == [1]
            assert (
                np.frombuffer(seen.bodies, np.int64)[::BODY_COLUMNS].tolist(),
                len(seen.terrain),
            ) == (
                [1],
                9 + 1,
            )
            line.send(
                protocol.Answer(team, ask.life, ask.serial, ACTION.pack(MOVE, 2, 1, 0, 0) * rows)
            )
        next_of(line, protocol.Ask)
        host.stop()
    ended = host.wait_for("ended")
    assert [(c["x"], c["y"]) for c in ended["creatures"]] == [(0, 0), (7, 7)]
    assert ended["refusals"] == {"wrong_actor": 2}
