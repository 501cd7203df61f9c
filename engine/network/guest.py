"""Knocking at a host's door."""

from time import monotonic, sleep

from engine.errors import InputError
from engine.message import message
from engine.network import protocol
from engine.network.invitations import Invitation, derive, kept_secret
from engine.network.line import Line
from engine.network.pilot import Pilot, Presence
from engine.network.protocol import Hello, Status
from engine.sandbox.plugins import Plugin
from engine.sandbox.viewer import check_loads
from engine.settings import Name, check_shape


def join(
    invitation: Invitation,
    plugin: Plugin | None,
    name: str | None = None,
    wants_view: bool = False,
) -> tuple[Pilot, Presence]:
    """Returns once the host has answered. With no IA, one only watches."""
    if invitation.role == "link" or (plugin and invitation.role == "watch"):
        raise InputError(message(f"error.invitation_to_{invitation.role}"))
    hello = None
    if plugin:
        check_shape(name, Name | None, "name")
        check_loads(plugin)
        hello = Hello(derive(kept_secret("identity"), invitation.host_key), plugin.name, name)
    pilot, presence = Pilot(lambda _: plugin), Presence(invitation, hello, wants_view)
    pilot.attend(presence)
    try:
        while not (presence.status or presence.ended):
            sleep(0.01)
        # In lockstep the host only seats a player between two ticks, which may be long.
        patience = monotonic() + 5
        while hello and not (presence.manager or presence.ended) and monotonic() < patience:
            sleep(0.01)
        if presence.ended:
            raise InputError(presence.ended)
    except BaseException:
        pilot.close()
        raise
    return pilot, presence


def probe(invitations: list[Invitation], seconds: float = 1.5) -> list[Status | None]:
    """Which of these worlds are up."""
    lines = [Line(invitation) for invitation in invitations]
    found: dict[Line, Status] = {}
    deadline = monotonic() + seconds
    while len(found) < len(lines) and monotonic() < deadline:
        sleep(0.05)
        for line in (line for line in lines if line not in found):
            line.send(protocol.Look())
            found.update((line, answer) for answer in line.receive() if isinstance(answer, Status))
    for line in lines:
        line.close()
    return [found.get(line) for line in lines]
