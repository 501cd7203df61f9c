"""Damaged messages stop neither a host nor a guest. Both ends are this test's own, on loopback."""

import secrets
from contextlib import closing

import msgspec
import numpy as np
import pytest
import zmq

from engine.neonoe.senses.perception import own_rows, perceive
from engine.network.hosting.host import Host
from engine.network.joining.client import Client, Connection
from engine.network.joining.remote_world import RemoteWorld
from engine.network.transport import host_socket as gate
from engine.network.transport import protocol, views
from engine.network.transport.guest_socket import GuestSocket
from engine.port.layout import ACTION, MOVE
from engine.port.messages import Birth, Births, Decide, Newborn, Snapshot
from tests.fuzz.damage import DURATIONS, cases, damaged, damaged_bytes
from tests.servers import until
from tests.support import advance

pytestmark = pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")


def spoilt(sent, random):
    version, raw = protocol.pack(sent)
    # A changed letter could turn an invitation into that of a port which is not this test's.
    by_byte = random.random() < 0.1 and not isinstance(sent, protocol.Gossip)
    return [version, (damaged_bytes if by_byte else damaged)(raw, random)]


def connected(invitation):
    line = GuestSocket(invitation)
    assert line.socket.poll(20_000, zmq.POLLOUT)
    return line


def answer_to(ask):
    request, actions, newborns = ask.request, b"", []
    if isinstance(request, Decide):
        own = np.frombuffer(request.percepts[0].own, np.int64)[::15].tolist()
        actions = b"".join(ACTION.pack(MOVE, creature, 1, 0, 0) for creature in own)
    elif isinstance(request, Births):
        newborns = [Newborn(2, 1, False, False, [], None)] * len(request.births)
    return protocol.Answer(ask.team, ask.life, ask.serial, actions, newborns)


@DURATIONS
def test_a_host(lab, seconds, monkeypatch):
    monkeypatch.setattr(gate, "RATE", 10_000)  # or most cases would be refused unread
    network = {"turn_time": 20, "grace": 0}
    run, events = lab.start({"count": 3}, type="domain", network=network), []
    with closing(Host(run, port=0, report=events.append)) as host:
        lines = {role: connected(host.invitations[role]) for role in ("play", "link")}
        start, count = host._links._start, 0
        for random in cases(seconds):
            count += 1
            traveller = protocol.Traveller(
                random.randrange(10**12, 10**13), bytes(16), "guests", "#123456", "BasicIA",
                "herbivore", 3, 20, 2, 1, 5, 1, (3, 3), (9, 9), 1, b"",
            )  # fmt: skip
            member = protocol.Member(str(host.invitations["link"]), bytes(16), "far", 3)
            asks = []
            for role, line in lines.items():
                received = list(line.receive())
                asks += (ask for ask in received if isinstance(ask, protocol.Ask))
                if any(isinstance(each, protocol.Refused) for each in received):
                    line.close()
                    lines[role] = connected(host.invitations[role])
            hello = protocol.Hello(bytes(16), "BasicIA", "guest")
            by_role = {
                "play": [
                    hello,
                    protocol.Look(True),
                    protocol.Memories(0, bytes(16), {1: b"x"}),
                    *map(answer_to, asks[-3:]),
                ],
                "link": [
                    protocol.Gossip(
                        member,
                        [member.invitation],
                        {"far": 1},
                        resting=[bytes(16)] if random.random() < 0.2 else [],
                    ),
                    protocol.Transfer(random.randbytes(16), start, traveller),
                ],
            }
            for role, valid in by_role.items():
                for sent in valid:
                    parts = spoilt(sent, random) if random.random() < 0.4 else protocol.pack(sent)
                    lines[role].socket.send_multipart(parts)
            lines["play"].socket.poll(5)
            host.attend()
            run.step()
            if len(run.simulation.worlds[0].creatures) > 300:
                run.reset()
        for line in lines.values():
            line.close()
        with closing(connected(host.invitations["watch"])) as line:
            assert until(lambda: line.send(protocol.Look()) and list(line.receive()))[0].managers
    print(f"\n{count} rounds of messages to a host, {len(events)} events")
    assert {"joined", "arrived"} <= {event["event"] for event in events}


@DURATIONS
def test_a_guest(lab, seconds):
    universe = advance(lab.open("duel"), 20).simulation
    world, plugin = universe.worlds[0], lab.library.find("BasicIA")
    status = msgspec.structs.replace(
        views.status_of(universe), yours=universe.state.managers[0], tickets=["not an invitation"]
    )
    requests = [
        Decide([perceive(world, np.arange(5), 20)], []),
        Births(world.rulebook.info, [Birth(own_rows(world, np.array([6])).tobytes(), (1, 2))]),
        Snapshot([1], shared=False),
    ]
    visit, count = None, 0
    with closing(gate.HostSocket("127.0.0.1", 0, secrets.token_bytes(32))) as door:
        invitation = door.invite("play")
        for count, random in enumerate(cases(seconds), 1):
            if visit is None or visit.finished or count % 200 == 0:
                if visit:
                    visit.close()
                client = Client(lambda _: plugin)
                client.attend(connection := Connection(invitation, protocol.Hello(bytes(16), "x")))
                visit, old = RemoteWorld(client, connection, plugin), set(door._callers)
                caller = until(
                    lambda old=old: [c for c, _ in door.receive() if c.route not in old]
                )[0]
            view = views.view_of(universe) if random.random() < 0.5 else None
            life = (count // 20).to_bytes(16)
            earlier = [protocol.NumberedBirths(count - 1, requests[1])]
            valid = [
                msgspec.structs.replace(status, view=view),
                protocol.Ask(0, life, "1", "BasicIA", count, random.choice(requests), earlier, [2]),
                protocol.Recall(0, life, [1, 2]),
            ]
            parts = spoilt(random.choice(valid), random)
            # The first message that is not well formed ends a visit, and most are not.
            if count % 10 == 0 or not isinstance(protocol.unpack(parts, False), protocol.Refused):
                door._deliver([caller.route, *parts])
            door.send(caller, random.choice(valid))
            list(door.receive())
            visit.step()
            visit.measures(0)
            assert visit.inspect(1, "en").creature == 1
        visit.close()
    print(f"\n{count} rounds of messages to a guest")
