"""Two computers with different protocols or editions of the rules. Each is told."""

import subprocess
import sys

import pytest

from engine.network.joining import guest
from engine.network.transport.invitations import Invitation
from engine.network.transport.versions import OWN_VERSION, Version
from tests.servers import until
from tests.support import ROOT, neonoe

# The real command, with another first part on its messages.
OTHER = """
import runpy, sys
from engine.network.transport import versions
first_part = sys.argv.pop(1).encode()
versions.OWN_VERSION = versions.Version.parse(first_part)
versions.Version.__bytes__ = lambda _: first_part
runpy.run_module("workbench", run_name="__main__")
"""
NEXT_EDITION = bytes(OWN_VERSION._replace(edition=OWN_VERSION.edition + 1))
RELEASE_2 = b"neonoe/2"


@pytest.mark.parametrize(
    ("first_part", "theirs", "ours"),
    [
        (NEXT_EDITION, "a newer", "an older"),
        pytest.param(RELEASE_2, "an older", "a newer", marks=pytest.mark.slow),
    ],
)
def test_players_and_hosts_on_both_sides_are_told(lab, commands, first_part, theirs, ours):
    path, version = lab.scenario(type="domain"), Version.parse(first_part)
    other = subprocess.Popen(
        [sys.executable, "-c", OTHER, first_part.decode(), "serve", path, "--port", "0"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        cwd=ROOT,
    )
    commands.enter_context(other)
    commands.callback(other.kill)
    play, _, link = (Invitation.parse(other.stdout.readline()) for _ in range(3))

    refused = neonoe("join", play, "--ia", "BasicIA")
    assert (refused.returncode, refused.stderr) == (
        2,
        f"neonoe: The host runs {theirs} version of NeoNoe. Both computers need the same one.\n",
    )
    assert any(f"with {ours} version of NeoNoe was turned away" in line for line in other.stderr)
    assert guest.probe([play], 20) == [version]

    host = commands.serve(path, "--link", link)
    told = host.wait_for("mismatch")
    assert (told["address"], told["protocol"], told["edition"]) == (link.address, *version)
    watch = Invitation.parse(host.invitations["watch"])
    until(lambda: len(guest.probe([watch], 20)[0].domains) == 1)
    assert (host.stop(), len(host.events("mismatch")), host.events("unanswered")) == (0, 1, [])
