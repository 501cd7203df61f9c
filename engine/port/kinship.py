"""How related two creatures are, from their parents and their grandparents.

A creature carries two *lines*, one for each parent: a word with the tags of that parent and of its
own two parents. A tag is an id cut short, and 0 is nobody. A child of one parent has it twice.
"""

from typing import Final

from engine.port.bodies import Body

_TAG_BITS: Final = 21  # two tags are only alike if two million births lie between them
_TAG: Final = (1 << _TAG_BITS) - 1
# By place in a family, where the parents of n are 2n + 1 and 2n + 2: what it gave of one's genes.
_SHARES: Final = (1.0, 0.5, 0.5, 0.25, 0.25, 0.25, 0.25)


def _tag_of(me: Body) -> int:
    return int(me.id % _TAG + 1)


def line_from(parent: Body) -> int:
    """Returns the line that a child gets from this parent."""
    first, second = parent.line & _TAG, parent.other_line & _TAG
    return int(_tag_of(parent) | first << _TAG_BITS | second << 2 * _TAG_BITS)


def _relative(me: Body, place: int) -> int:
    if place == 0:
        return _tag_of(me)
    parent = place if place <= 2 else (place - 1) // 2
    rank = 0 if place <= 2 else place - 2 * parent
    return int((me.line if parent == 1 else me.other_line) >> rank * _TAG_BITS & _TAG)


def relatedness(one: Body, other: Body) -> float:
    """Returns the share of their genes that they have by descent: 1 for clones, a half for a parent
    or a full sibling, an eighth for a cousin. It adds up every path between the two."""
    total = 0.0
    for place in range(len(_SHARES)):
        relative = _relative(one, place)
        for its_place in range(len(_SHARES) if relative else 0):
            if _relative(other, its_place) != relative:
                continue
            # A path through the same child on both sides has been counted at that child.
            if not (place and its_place) or (
                _relative(one, (place - 1) // 2) != _relative(other, (its_place - 1) // 2)
            ):
                total += _SHARES[place] * _SHARES[its_place]
    return min(total, 1.0)
