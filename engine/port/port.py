"""The far side of a manager: a local process, or any other carrier of the same messages."""

from typing import Protocol

from engine.core.texts.message import Message
from engine.port.messages import Reply, Request


class PortError(Exception):
    """The far side is gone or cannot be trusted any more."""

    def __init__(self, cause: Message) -> None:
        super().__init__(cause)
        self.cause = cause


class Port(Protocol):
    """Carries requests to a mind, and its replies back. Sending and receiving are apart so that all
    managers can think at the same time."""

    def send(self, request: Request) -> None: ...

    def receive(self) -> Reply:
        """The reply to the last request. Raises PortError."""

    def interrupt(self) -> None:
        """From any thread: make a pending ``receive`` fail now."""

    def close(self) -> None: ...
