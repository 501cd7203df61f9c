"""Names for clades, which can be said in each shipped language."""

from collections.abc import Container

from engine.core.chance import below, new_stream

# They make 2,592 names, several times the clades that a tree holds.
_STARTS = "Ba Bre Da Do Dri Ga Gli Ja La Le Lu Ma Mi Mo Ra Ro Sa Si Ta Te Tro Va Ve Zo".split()
_MIDDLES = "b d g l m r s v z".split()
_ENDS = "ara ella ex ia ilo ina ion is odon ora ula us".split()


def new_name(seed: int, number: int, taken: Container[str]) -> str:
    """Returns a name that follows from the seed and the clade's number, and is not taken."""
    stream = new_stream(seed, "clade", number)
    while True:
        name = "".join(parts[below(stream, len(parts))] for parts in (_STARTS, _MIDDLES, _ENDS))
        if name not in taken:
            return name
