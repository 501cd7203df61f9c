"""What went wrong in a user's code. It comes from that code, so its type carries limits."""

from typing import Annotated

import msgspec
from msgspec import Meta

from engine.core.texts.message import Message, message

MAX_TEXT = 1000
MAX_STACK = 1000  # as deep as Python goes
_STACK_ENDS = 8  # the calls that people are shown at each end of a longer stack
Count = Annotated[int, Meta(ge=0, le=2**62)]
ShortText = Annotated[str, Meta(max_length=MAX_TEXT)]


class Call(msgspec.Struct, frozen=True, array_like=True):
    """One frame of a fault's stack."""

    file: ShortText
    line: Count
    function: ShortText


class Printed(msgspec.Struct, frozen=True, array_like=True):
    """A line that an IA printed."""

    text: ShortText
    creature: Count | None = None
    tick: Count | None = None  # as getTick() gave it; None outside a turn


class Fault(msgspec.Struct, frozen=True, array_like=True):
    """An error in an IA, with where and when it came."""

    cause: Message
    file: ShortText = ""
    line: Count | None = None
    creature: Count | None = None
    count: Count = 1
    stack: Annotated[tuple[Call, ...], Meta(max_length=MAX_STACK)] = ()  # the outermost first
    tick: Count | None = None  # as getTick() gave it; None outside a turn


def located(fault: Fault) -> Message:
    """Returns a fault's cause, after its file and line if it has them."""
    if not fault.file:
        return fault.cause
    return message("fault.at", file=fault.file, line=fault.line or "?", cause=fault.cause)


def stack_lines(fault: Fault) -> list[Message]:
    """Returns a line for each call of a fault's stack, less the middle of a long one."""
    lines = [
        message("fault.call", file=call.file, line=str(call.line), function=call.function)
        for call in fault.stack
    ]
    if (hidden := len(lines) - 2 * _STACK_ENDS) > 1:
        lines[_STACK_ENDS:-_STACK_ENDS] = [message("explain.more", count=hidden)]
    return lines
