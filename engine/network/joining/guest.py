"""Joining a hosted world, and asking hosts for their status."""

from time import perf_counter, sleep

from engine.core.chance import new_stream
from engine.core.errors import InputError
from engine.core.plugins.library import Plugin
from engine.core.settings.declaring import MAX_NESTING, Config, Name, check_plain, check_shape
from engine.core.texts.message import Message, message
from engine.neonoe.minds.data.mind import program_of
from engine.neonoe.minds.viewers import check_loads
from engine.network.joining.client import Client, Connection
from engine.network.transport import protocol
from engine.network.transport.guest_socket import GuestSocket
from engine.network.transport.invitations import Invitation, derive, kept_secret
from engine.network.transport.protocol import Hello, Status
from engine.network.transport.versions import Version


def join(
    invitation: Invitation,
    plugin: Plugin | None,
    name: str | None = None,
    wants_view: bool = False,
    config: Config | None = None,
) -> tuple[Client, Connection]:
    """Connects to a host, and returns once it has answered. With no IA, one only watches."""
    if invitation.role == "link" or (plugin and invitation.role == "watch"):
        raise InputError(message(f"error.invitation_to_{invitation.role}"))
    hello = None
    if plugin:
        check_shape(name, Name | None, "name")
        check_loads(plugin)
        check_plain(config or [], "config", MAX_NESTING + 1)
        if config and plugin.is_data:
            program_of(plugin).founders(config, 0, new_stream())
        hello = Hello(derive(kept_secret("identity"), invitation.host_key), plugin.name, name)
    client = Client(lambda _: plugin, config)
    connection = Connection(invitation, hello, wants_view)
    client.attend(connection)
    try:
        while not (connection.status or connection.ended):
            sleep(0.01)
        # In lockstep the host only seats a player between two ticks, which may be long.
        patience = perf_counter() + 5
        while hello and not (connection.manager or connection.ended) and perf_counter() < patience:
            sleep(0.01)
        if connection.ended:
            raise InputError(connection.ended)
    except BaseException:
        client.close()
        raise
    return client, connection


def reason_to_wait(status: Status) -> Message | None:
    """Returns why the world stands still, if it waits for players."""
    if status.awaited:
        return message("event.waiting", managers=", ".join(status.awaited))
    if status.standings and status.standings.phase == "waiting":
        return message("phase.waiting")
    return None


def probe(invitations: list[Invitation], seconds: float = 1.5) -> list[Status | Version | None]:
    """Returns each world's status, or its version if that is another, or None if it is down."""
    sockets = [GuestSocket(invitation) for invitation in invitations]
    found: dict[GuestSocket, Status | Version] = {}
    deadline = perf_counter() + seconds
    while len(found) < len(sockets) and perf_counter() < deadline:
        sleep(0.05)
        for socket in (socket for socket in sockets if socket not in found):
            socket.send(protocol.Look())
            for answer in socket.receive():
                if isinstance(answer, Status | Version):
                    found[socket] = answer
    for socket in sockets:
        socket.close()
    return [found.get(socket) for socket in sockets]
