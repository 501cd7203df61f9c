"""A port whose far side is a local, confined process."""

import os
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

import msgspec

from engine.core.texts.message import Message, message
from engine.port import messages
from engine.port.framing import read_frame, write_frame
from engine.port.messages import Reply, Request
from engine.port.port import PortError

WATCHDOG_SECONDS = 5
_STARTUP_SECONDS = 5  # on top of the watchdog's, for a cold disk
_POLL_SECONDS = 0.25
_ENTRY = "from engine.sandbox.guest.server import serve; serve()"
_CODE_ROOT = str(Path(__file__).resolve().parents[2])
_PACKAGES = ("msgspec", "RestrictedPython", "pyseccomp.py")
_START_UP_VARIABLES = ("SYSTEMROOT", "LD_LIBRARY_PATH", "PYTHONHOME")
_encode_into = msgspec.msgpack.Encoder().encode_into
_decode = msgspec.msgpack.Decoder(Reply).decode


def _command() -> list[str]:
    """Folders of packages go after the standard library, which a stray package may shadow."""
    found = (path for path in sys.path for name in _PACKAGES if Path(path, name).exists())
    code = f"import sys; sys.path += sys.argv[1:]; {_ENTRY}"
    return [sys.executable, "-S", "-P", "-c", code, *dict.fromkeys([_CODE_ROOT, *found])]


def _bare_environment() -> dict[str, str]:
    # Without these, the interpreter itself may not start.
    needed = {n: os.environ[n] for n in _START_UP_VARIABLES if n in os.environ}
    return {**needed, "PYTHONHASHSEED": "0"}


def _tune(process: "subprocess.Popen[bytes]", lifeline: int) -> None:
    if sys.platform == "linux":
        import fcntl

        # Nobody writes to the lifeline. When the host's end closes, however the host died, the
        # kernel sends SIGIO, which ends even a process that is stuck in a built-in.
        with suppress(OSError):
            fcntl.fcntl(lifeline, fcntl.F_SETOWN, process.pid)
            fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)
        with suppress(OSError):  # so that a batch fits; a user's large pipes are rationed
            for pipe, size in ((process.stdout, 1 << 18), (process.stdin, 1 << 20)):
                fcntl.fcntl(pipe or -1, fcntl.F_SETPIPE_SZ, size)


class ProcessPort:
    """Starts an IA's process, exchanges messages with it, and kills it if it hangs."""

    def __init__(self) -> None:
        far_end, near_end = os.pipe()
        self._lifeline = os.fdopen(near_end, "wb", 0)
        with os.fdopen(far_end, "rb", 0):
            self._process = subprocess.Popen(
                _command(),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=_bare_environment(),
                pass_fds=[far_end] if sys.platform == "linux" else [],
                start_new_session=True,  # Ctrl+C is the host's to handle
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
            _tune(self._process, far_end)
        assert self._process.stdin and self._process.stdout
        self._requests, self._replies = self._process.stdin, self._process.stdout
        self._outgoing = bytearray()  # kept: fresh memory costs more than the encoding
        self._allowed = 0.0
        self._patience: float | None = None  # seconds left, while the host waits
        self._killed_for: Message | None = None
        self._closed = threading.Event()
        self._watchdog = threading.Thread(target=self._watch, name="IA watchdog", daemon=True)
        self._watchdog.start()

    def send(self, request: Request) -> None:
        self._allowed = WATCHDOG_SECONDS
        if isinstance(request, messages.Load):
            self._allowed += _STARTUP_SECONDS
        elif isinstance(request, messages.Snapshot | messages.Restore):
            self._allowed = messages.CODEC_SECONDS
        self._patience = self._allowed
        _encode_into(request, self._outgoing)
        with suppress(OSError):  # a dead process is reported by receive
            write_frame(self._requests, self._outgoing)
        self._patience = None

    def receive(self) -> Reply:
        try:
            frame = b""
            while not frame:
                self._patience = self._allowed
                frame = read_frame(self._replies)
            return _decode(frame)
        except (EOFError, OSError):
            raise PortError(self._killed_for or message("fault.crashed")) from None
        except (msgspec.DecodeError, RecursionError, UnicodeDecodeError):
            raise PortError(message("fault.bad_reply")) from None
        finally:
            self._patience = None

    def interrupt(self) -> None:
        """Kills the process if the host is waiting for it: only then is it to blame."""
        if self._patience is not None:
            self._kill(message("fault.interrupted"))

    def close(self) -> None:
        self._closed.set()
        self._process.kill()
        self._process.wait()
        self._watchdog.join()
        for pipe in (self._requests, self._replies, self._lifeline):
            with suppress(OSError):
                pipe.close()

    def _kill(self, cause: Message) -> None:
        self._killed_for = cause
        self._process.kill()

    def _watch(self) -> None:
        # Counting polls rather than reading a clock forgives a laptop that went to sleep.
        while not self._closed.wait(_POLL_SECONDS):
            if (patience := self._patience) is not None:
                if patience <= 0:
                    self._kill(message("fault.killed", seconds=round(self._allowed)))
                elif self._patience is patience:
                    self._patience = patience - _POLL_SECONDS
