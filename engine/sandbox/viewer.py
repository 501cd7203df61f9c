"""Running the code that is only for people: ``toString`` and dialogs.

It runs in a process of its own, on a copy of the memory. Whatever it does, even hang, the run
cannot tell.
"""

import sys
from functools import cache
from typing import Any

import msgspec

from engine.core.errors import InputError
from engine.core.plugins.consent import admit
from engine.core.plugins.faults import Fault, located
from engine.core.plugins.library import Plugin
from engine.core.settings.forms import Form
from engine.core.texts.message import Message, message
from engine.port import messages
from engine.port.messages import Description, Reply, Request
from engine.port.port import PortError
from engine.sandbox.process import ProcessPort


class Viewer:
    """Runs an IA's code for display. Its methods raise InputError when the IA's code fails."""

    def __init__(self, plugin: Plugin, seed: str = "viewer") -> None:
        self.plugin, self._seed = plugin, seed
        self._port: ProcessPort | None = None
        self._failure: Message | None = None

    def load(self) -> None:
        """Starts a new process, with the IA imported in it."""
        self.close()
        admit([self.plugin])
        self._port = ProcessPort()
        plugin = self.plugin
        self.ask(messages.Load(plugin.name, plugin.sources, plugin.texts_in("en"), self._seed))

    def restore(self, memory: bytes) -> None:
        """Gives the process a copy of a team's memory."""
        self.ask(messages.Restore(memory))

    def describe(self, own: bytes, language: str) -> list[Description]:
        """Returns the state and the variables of each creature whose row is in ``own``."""
        found = self.ask(messages.Describe(own, self.plugin.texts_in(language))).descriptions
        return [
            Description(self.plugin.translate(d.state, language), d.variables)
            if isinstance(d.state, str)
            else d
            for d in found
        ]

    def form(self, creature: int | None, language: str) -> Form | None:
        """Returns the IA's dialog for a creature, or for new ones. None if it has no dialog."""
        return self.ask(messages.ShowDialog(creature, self.plugin.texts_in(language))).form

    def submit(self, creature: int | None, values: list[Any]) -> list[Any]:
        """Gives these values to the IA's dialog, and returns the configuration that it makes."""
        request = messages.SubmitDialog(creature, self.plugin.texts_in("en"), values)
        try:
            return msgspec.json.decode(self.ask(request).config or "[]", type=list[Any])
        except (msgspec.DecodeError, RecursionError):
            raise InputError(message("fault.bad_reply"), self.plugin.name) from None

    def usual_config(self) -> list[Any] | None:
        """What its dialog gives when left as it opens. None if it has no dialog."""
        form = self.form(None, "en")
        return self.submit(None, [field.value for field in form.fields]) if form else None

    def interrupt(self) -> None:
        if port := self._port:
            port.interrupt()

    def close(self) -> None:
        if self._port:
            self._port.close()
            self._port = None

    def ask(self, request: Request) -> Reply:
        """Sends a request and returns its reply, after loading the IA if need be."""
        if self._failure:  # not again: each attempt could take as long as the watchdog allows
            raise InputError(self._failure, self.plugin.name)
        if self._port is None:
            self.load()
        assert self._port
        try:
            self._port.send(request)
            reply = self._port.receive()
        except PortError as error:
            reply = Reply(halted=True, faults=[Fault(error.cause)])
            self._failure = error.cause
        if not reply.halted:
            return reply
        cause = located(reply.faults[0]) if reply.faults else message("fault.bad_reply")
        if isinstance(request, messages.Load):
            self._failure = cause
        raise InputError(cause, self.plugin.name)


def active_layers() -> list[str]:
    """The protections that an IA process really gets on this computer."""
    port = ProcessPort()
    try:
        port.send(messages.Load("Probe", {}, {}, ""))
        return port.receive().layers
    except PortError:
        return []
    finally:
        port.close()


@cache
def has_kernel_layer() -> bool:
    return sys.platform == "linux" and "kernel" in active_layers()


__all__ = ["Viewer", "active_layers", "has_kernel_layer", "located"]
