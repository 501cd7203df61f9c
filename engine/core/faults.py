"""What went wrong in a user's code. It comes from that code, so its type carries limits."""

from typing import Annotated

import msgspec
from msgspec import Meta

from engine.core.message import Message, message

MAX_TEXT = 1000
Count = Annotated[int, Meta(ge=0, le=2**62)]
ShortText = Annotated[str, Meta(max_length=MAX_TEXT)]


class Fault(msgspec.Struct, frozen=True, array_like=True):
    cause: Message
    file: ShortText = ""
    line: Count | None = None
    creature: Count | None = None
    count: Count = 1


def located(fault: Fault) -> Message:
    if not fault.file:
        return fault.cause
    return message("fault.at", file=fault.file, line=fault.line or "?", cause=fault.cause)
