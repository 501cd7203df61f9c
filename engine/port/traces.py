"""What an IA's process tells of a turn played again. It is untrusted, so its types carry limits."""

from struct import Struct
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from engine.core.plugins.faults import Count, ShortText

MAX_STEPS = 200_000
MAX_DEPTH = 100  # of calls within the IA's files
MAX_WANTED = 100  # steps whose variables one request asks for
MAX_ITEMS = 500  # shown of one collection
MAX_NODES = 500_000
MAX_SHAPES, MAX_POINTS = 500, 500  # drawn in one turn; in one line
MAX_LABEL = 60  # characters drawn at one place
MAX_COORDINATE = 100_000

# A step is its function, line, kind and depth, then the step before it in the same call and the
# step that made the call, or -1.
STEP = Struct("=6i")
LINE, RETURN, RAISE = range(3)
# Among a step's variables. They are keywords, so no variable has these names.
RETURNED, RAISED, SHARED = "return", "raise", "global"

Coordinate = Annotated[float, Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]


class _Frozen(msgspec.Struct, frozen=True, array_like=True):
    pass


class Node(_Frozen, frozen=True):
    """A value. Its parts are earlier nodes, so equal values are sent once."""

    text: ShortText
    parts: Annotated[tuple[tuple[ShortText, Count], ...], Meta(max_length=MAX_ITEMS)] = ()
    left_out: Count = 0  # further parts


class Values(_Frozen, frozen=True):
    nodes: Annotated[list[Node], Meta(max_length=MAX_NODES)] = []
    roots: Annotated[list[Count], Meta(max_length=MAX_WANTED)] = []


class Shape(_Frozen, frozen=True):
    kind: Literal["line", "cell", "text"]
    points: Annotated[
        list[tuple[Coordinate, Coordinate]], Meta(min_length=1, max_length=MAX_POINTS)
    ]
    colour: Annotated[str, Meta(max_length=MAX_LABEL)] = ""
    text: Annotated[str, Meta(max_length=MAX_LABEL)] = ""


class Sketch(_Frozen, frozen=True):
    """What a creature drew during one turn."""

    shapes: Annotated[list[Shape], Meta(max_length=MAX_SHAPES)] = []
    left_out: Count = 0  # calls that were not understood, or past the limits


class Trace(_Frozen, frozen=True):
    """The lines that one turn ran, in order."""

    functions: Annotated[list[tuple[ShortText, ShortText]], Meta(max_length=MAX_STEPS)] = []
    steps: Annotated[bytes, Meta(max_length=MAX_STEPS * STEP.size)] = b""
    cut: bool = False
