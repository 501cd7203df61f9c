"""A body's traits and clade in the one column that percepts give them.

It is 0 in a world with none, whose IAs then pay for nothing.
"""

from typing import Any, Final

from engine.port.bodies import UNSET, Body, armour_of, own_diet

_DIET, _ARMOUR, _SHADE, _HIDDEN, _CLADE = 15, 25, 35, 45, 46  # each one's first bit
_SIZE_MASK, _SHARE_MASK = (1 << _DIET) - 1, (1 << _ARMOUR - _DIET) - 1
_CLADES: Final = (1 << 63 - _CLADE) - 1  # told apart: far more than are ever alive together


def packed_traits(me: Body, species: Any, is_hidden: bool) -> int:
    armour = armour_of(me, species)
    return (
        int(me.size) - UNSET
        | own_diet(me, species) - UNSET << _DIET
        | (armour - UNSET if armour or me.armour == 0 else 0) << _ARMOUR
        | int(me.shade) - UNSET << _SHADE
        | int(is_hidden) << _HIDDEN
        | ((int(me.clade) - 1) % _CLADES + 1 if me.clade else 0) << _CLADE
    )


def unpacked_traits(packed: Any) -> dict[str, Any]:
    """Returns what ``packed_traits`` took, by the name of its column. It takes arrays too."""
    return {
        "size": (packed & _SIZE_MASK) + UNSET,
        "diet": (packed >> _DIET & _SHARE_MASK) + UNSET,
        "armour": (packed >> _ARMOUR & _SHARE_MASK) + UNSET,
        "shade": (packed >> _SHADE & _SHARE_MASK) + UNSET,
        "is_hidden": packed >> _HIDDEN & 1,
        "clade": packed >> _CLADE,
    }
