import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import msgspec
import pytest

from engine.core.errors import InputError
from engine.core.texts.catalog import english
from engine.port import messages
from engine.port.port import PortError
from engine.sandbox import process
from engine.sandbox.viewer import active_layers
from tests.engine.sandbox.harness import WITNESS, WITNESS_GROUP, printed, source, witness_turns
from tests.support import ROOT, advance, creatures, faults

HANG = "0.5 in range(10**18)"  # one search in C, which the counters do not see
linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


def start(lab, text):
    lab.ia("Witness", WITNESS)
    lab.ia("Stuck", text)
    return lab.start({"ia": "Stuck"}, WITNESS_GROUP)


def stat(pid):
    """The fields after the name: state, parent... Empty once the process has ended."""
    with suppress(OSError):
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        return [] if fields[0] == "Z" else fields
    return []


def children(parent):
    pids = (int(path.name) for path in Path("/proc").glob("[0-9]*"))
    return {pid for pid in pids if stat(pid)[1:2] == [str(parent)]}


def eventually(condition):
    for _ in range(1200):
        if condition():
            return True
        time.sleep(0.05)
    return False


def test_the_watchdog_kills_the_culprit_alone(lab, monkeypatch):
    run = advance(start(lab, source("Stuck", f"if world.getTick() == 2: {HANG}")), 2)
    with monkeypatch.context() as patch:
        patch.setattr(process, "WATCHDOG_SECONDS", 2)
        run.step()
    killed = "Stuck is disabled: it hung for 2 seconds, so its process was stopped"
    assert faults(run) == [("Stuck", None, killed)]
    assert witness_turns(advance(run, 2)) == (5, 5)
    assert [type(command).__name__ for _, command in run.log] == ["DisableTeam"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "parts", [{"top": HANG}, {"members": f"def initIA(self, b): {HANG}"}], ids=["import", "initIA"]
)
def test_the_watchdog_covers_the_start(lab, parts):
    run = advance(start(lab, source("Stuck", **parts)), 2)
    ((name, _, message),) = faults(run)
    assert (name, "it hung" in message, witness_turns(run)) == ("Stuck", True, (2, 2))


def test_a_hang_in_to_string_leaves_the_ia_playing(lab, monkeypatch):
    run = start(lab, source("Stuck", "print('played')", members=f"def toString(self): {HANG}"))
    with monkeypatch.context() as patch:
        patch.setattr(process, "WATCHDOG_SECONDS", 2)
        assert "it hung" in creatures(run)[0]["state"]
    assert (printed(advance(run, 1), "Stuck"), faults(run)) == (["played"], [])


@pytest.mark.slow
def test_a_hang_in_a_dialog_leaves_the_ia_playing(lab):
    lab.write("ia_config_ui/StuckConfig.py", HANG)
    run = start(lab, source("Stuck", "print('played')", members="iAConfigWindow = 'StuckConfig'"))
    with pytest.raises(InputError) as raised:
        run.simulation.teams.all[0].ia.viewer.form(None, "en")
    assert raised.value.cause.key == "fault.killed"
    assert (printed(advance(run, 1), "Stuck"), faults(run)) == (["played"], [])


def test_interrupt_spares_an_idle_process(lab):
    run = advance(start(lab, source("Stuck")), 1)
    run.simulation.interrupt()
    assert (witness_turns(advance(run, 1)), faults(run)) == ((2, 2), [])


def test_a_crash_is_named(lab):
    run = advance(start(lab, source("Stuck")), 1)
    run.simulation.teams.all[0].mind.port._process.kill()
    advance(run, 1)
    assert faults(run) == [("Stuck", None, "Stuck is disabled: its process ended unexpectedly")]
    assert witness_turns(run) == (2, 2)


def test_interrupt_ends_a_hang(lab, monkeypatch):
    monkeypatch.setattr(process, "WATCHDOG_SECONDS", 600)
    lab.ia("Stuck", source("Stuck", HANG))
    run = lab.start({"ia": "Stuck"})
    stepping = threading.Thread(target=run.step)
    stepping.start()
    assert eventually(lambda: run.simulation.interrupt() or not stepping.is_alive())
    assert faults(run) == [("Stuck", None, "Stuck is disabled: it was stopped on request")]


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("frame(b'\\xc1')", "invalid reply"),
        ("frame(b'\\x81\\xa6halted\\x07')", "invalid reply"),
        ("frame(b'\\x81\\xa7printed\\xdc\\x01\\x00' + b'\\xa0' * 256)", "invalid reply"),
        ("b'\\xff' * 8", "ended unexpectedly"),
    ],
)
def test_replies_are_validated(monkeypatch, reply, expected):
    frame = "frame = lambda data: len(data).to_bytes(8, sys.byteorder) + data"
    monkeypatch.setattr(process, "_ENTRY", f"import os, sys; {frame}; os.write(1, {reply})")
    port = process.ProcessPort()
    port.send(messages.Snapshot([]))
    with pytest.raises(PortError) as raised:
        port.receive()
    port.close()
    assert expected in english().render(raised.value.cause)


def test_the_layers_are_named():
    extra = {"linux": ["memory", "kernel"], "win32": ["memory"]}.get(sys.platform, [])
    assert active_layers() == ["policy", "process", *extra]


@linux
def test_the_environment_is_bare(lab, monkeypatch):
    monkeypatch.setenv("NEONOE_TEST_MARK", "swordfish")
    pid = lab.start({"ia": "RandomIA"}).simulation.teams.all[0].mind.port._process.pid
    environment = Path(f"/proc/{pid}/environ").read_bytes()
    assert b"PYTHONHASHSEED=0" in environment
    assert b"swordfish" not in environment


@linux
def test_a_starved_process_gives_the_same_digest(lab):
    """Pausing it again and again stands for a loaded machine."""
    lab.ia("Busy", source("Busy", "while world.getTick() % 2: self.n += 1", members="n = 0"))
    calm, starved = (lab.start({"ia": "Busy", "count": 3}) for _ in range(2))
    child, done = starved.simulation.teams.all[0].mind.port._process, threading.Event()

    def starve():
        while not done.wait(0.002):
            child.send_signal(signal.SIGSTOP)
            time.sleep(0.01)
            child.send_signal(signal.SIGCONT)

    thread = threading.Thread(target=starve)
    thread.start()
    try:
        advance(starved, 4)
    finally:
        done.set()
        thread.join()
    assert advance(calm, 4).simulation.digest() == starved.simulation.digest()
    assert faults(calm) == faults(starved) != []


@linux
@pytest.mark.parametrize("worlds", [2, pytest.param(20, marks=pytest.mark.slow)])
def test_closed_worlds_leave_nothing(lab, worlds):
    def held():
        return children(os.getpid()), set(threading.enumerate()), len(list(descriptors.iterdir()))

    descriptors = Path("/proc/self/fd")
    lab.start().close()  # whatever is opened once and for all
    before = held()
    for _ in range(worlds):
        with lab.start({"ia": "RandomIA"}) as run:
            creatures(advance(run, 1))
            assert len(children(os.getpid()) - before[0]) == 2  # the team's and the viewer's
    assert held() == before


HOST = f"""
import sys
from engine.port.messages import Load
from engine.sandbox import process

# The backstop on CPU time is off: only the host's death can end them.
process._ENTRY = "import signal; signal.signal(signal.SIGPROF, signal.SIG_IGN); " + process._ENTRY
idle, hanging = process.ProcessPort(), process.ProcessPort()
for port in (idle, hanging):
    port.send(Load("A", dict(), dict(), ""))
    port.receive()
hanging.send(Load("A", {{"ia_plugins/A.py": "{HANG}"}}, dict(), ""))
print(idle._process.pid, hanging._process.pid, flush=True)
sys.stdin.read()
"""


@linux
def test_killing_the_host_leaves_no_process():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", HOST], cwd=ROOT, **pipes) as host:
        pids = list(map(int, host.stdout.readline().split()))
        try:
            ticks = int(stat(pids[1])[11])
            assert eventually(lambda: int(stat(pids[1])[11]) > ticks + 10)  # it is well stuck
            host.kill()
            assert eventually(lambda: not any(map(stat, pids)))
        finally:
            for pid in filter(stat, pids):
                os.kill(pid, signal.SIGKILL)


def test_a_package_that_shadows_the_standard_library_is_not_imported(lab, tmp_path, monkeypatch):
    (tmp_path / "msgspec").symlink_to(Path(msgspec.__file__).parent)
    (tmp_path / "dataclasses.py").write_text("raise SystemExit")
    monkeypatch.setattr(sys, "path", [*sys.path, str(tmp_path)])
    assert faults(advance(lab.start({"ia": "RandomIA"}), 1)) == []


def test_what_python_imports_by_itself_is_there(lab):
    values = "3**10000 // 7**3400 % 1000, 'é'.encode('ascii', 'namereplace')[3:8]"
    lab.ia("Large", source("Large", f"print({values})"))
    run = advance(lab.start({"ia": "Large"}), 1)
    assert (faults(run), printed(run, "Large")) == ([], [f"{3**10000 // 7**3400 % 1000} b'LATIN'"])
