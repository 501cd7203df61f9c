"""A body's traits, clade and sex in the two columns that percepts give them.

Each is 0 in a world with none, whose IAs then pay for nothing.
"""

from typing import Any, Final

from engine.port.bodies import UNSET, Body, armour_of, own_diet

_DIET, _ARMOUR, _SHADE, _HIDDEN, _CLADE = 15, 25, 35, 45, 46  # each one's first bit
_DISPLAY, _PREFERENCE, _SEX = 15, 25, 35  # in the second column, after the optimum
_WIDE_MASK, _SHARE_MASK = (1 << _DIET) - 1, (1 << _ARMOUR - _DIET) - 1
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


def packed_more_traits(me: Body) -> int:
    """Returns the second column. None of these changes its species' numbers."""
    return (
        int(me.optimum) - UNSET
        | int(me.display) - UNSET << _DISPLAY
        | int(me.preference) - UNSET << _PREFERENCE
        | int(me.sex) + 0 << _SEX  # in a kernel, only a sum is wider than its column
    )


def unpacked_traits(packed: Any, more: Any = 0) -> dict[str, Any]:
    """Returns what was packed, by the name of its column. It takes arrays too."""
    return {
        "size": (packed & _WIDE_MASK) + UNSET,
        "diet": (packed >> _DIET & _SHARE_MASK) + UNSET,
        "armour": (packed >> _ARMOUR & _SHARE_MASK) + UNSET,
        "shade": (packed >> _SHADE & _SHARE_MASK) + UNSET,
        "is_hidden": packed >> _HIDDEN & 1,
        "clade": packed >> _CLADE,
        "optimum": (more & _WIDE_MASK) + UNSET,
        "display": (more >> _DISPLAY & _SHARE_MASK) + UNSET,
        "preference": (more >> _PREFERENCE & _SHARE_MASK) + UNSET,
        "sex": more >> _SEX,
    }
