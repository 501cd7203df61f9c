"""``neonoe serve`` and ``neonoe join`` as real processes, on loopback."""

import json
import os
import subprocess
import sys
import threading
from contextlib import ExitStack
from pathlib import Path
from socket import create_server
from tempfile import gettempdir
from time import monotonic, sleep
from uuid import uuid4

from tests.support import ROOT

# Windows can only kill another process. There, a file that appears stands for Ctrl+C.
_INTERRUPTIBLE = """
import os, runpy, signal, sys, threading, time
def watch(file):
    while not os.path.exists(file):
        time.sleep(0.1)
    os.remove(file)
    signal.raise_signal(signal.SIGINT)
threading.Thread(target=watch, args=[sys.argv.pop(1)], daemon=True).start()
runpy.run_module("workbench", run_name="__main__")
"""


def until(condition, seconds=60):
    deadline = monotonic() + seconds
    while not (found := condition()):
        assert monotonic() < deadline
        sleep(0.02)
    return found


def free_ports(count):
    with ExitStack() as stack:
        servers = [stack.enter_context(create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [server.getsockname()[1] for server in servers]


class Command:
    """Collects the events that it prints."""

    def __init__(self, *arguments, **environment):
        self._ctrl_c = sys.platform == "win32" and Path(gettempdir(), uuid4().hex)
        entry = ["-c", _INTERRUPTIBLE, self._ctrl_c] if self._ctrl_c else ["-m", "workbench"]
        self.process = subprocess.Popen(
            [sys.executable, *entry, *map(str, arguments), "--json"],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            env=os.environ | {"PYTHONPATH": str(ROOT)} | environment,
        )
        self.log, self.errors = [], []
        self._readers = [
            threading.Thread(
                target=lambda: self.log.extend(
                    json.loads(line) for line in self.process.stdout if line.endswith("\n")
                )
            ),
            threading.Thread(target=lambda: self.errors.extend(self.process.stderr)),
        ]
        for reader in self._readers:
            reader.start()

    def events(self, name):
        return [event for event in list(self.log) if event["event"] == name]

    def wait_for(self, name):
        until(lambda: self.events(name) or not self._readers[0].is_alive(), 180)
        assert self.events(name), (self.wait(), self.errors)
        return self.events(name)[-1]

    @property
    def invitations(self):
        return self.wait_for("hosting")["invitations"]

    def wait(self):
        status = self.process.wait(180)
        for reader in self._readers:
            reader.join()
        assert "Traceback" not in "".join(self.errors), "".join(self.errors)
        return status

    def interrupt(self):
        self._ctrl_c.touch() if self._ctrl_c else self.process.terminate()

    def stop(self):
        self.interrupt()
        return self.wait()

    def kill(self):
        self.process.kill()
        self.wait()


class Commands(ExitStack):
    def start(self, *arguments, **environment):
        command = Command(*arguments, **environment)
        self.callback(command.kill)
        return command

    def serve(self, file, *options, port=0):
        return self.start("serve", file, "--port", port, *options)

    def join(self, host, ia, *options, **environment):
        return self.start("join", host.invitations["play"], "--ia", ia, *options, **environment)
