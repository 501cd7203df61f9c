"""Names for clades, which can be said in each shipped language."""

from engine.core.chance import below, new_stream
from engine.neonoe.records.clades import Tree

# They make several times more names than a tree holds. Before adding a part, read what it spells:
# a "b" or a "g" in the middle would give words that make a class laugh. French would elide
# before a first vowel.
_PARTS = (
    "Ba Bre Ca Da Dri Fa Flo Ga Gli Jo Ko Le Lu Mi Mo No Pa Pri Ra Ro Si Ta Ve Zo".split(),
    "d l m r v z".split(),
    "ara ax ella ia ilo ina ion is odon ora ula us".split(),
)
_PICKY_DRAWS = 30


def new_name(seed: int, number: int, tree: Tree) -> str:
    """Returns a name that follows from the seed and the clade's number, and that the tree lacks.
    If it can, it has an initial that no living clade has, so that they are not mixed up."""
    stream, draws = new_stream(seed, "clade", number), 0
    taken, initials = {c.name for c in tree.clades}, {clade.name[0] for clade in tree.living}
    while True:
        name, draws = "".join(parts[below(stream, len(parts))] for parts in _PARTS), draws + 1
        if name not in taken and (draws > _PICKY_DRAWS or name[0] not in initials):
            return name
