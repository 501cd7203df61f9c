"""Who wins a fight, for the rules and for the IAs alike. Percentages are multiplied out, so the
boundary is exact."""

from typing import Any

from engine.port.bodies import Body, attack_power, defence_power


def attack_strength(me: Body, species: Any) -> int:
    return int(attack_power(me, species) * (100 - species.attack_malus) * 100)


def defence_strength(me: Body, species: Any, cover: int) -> int:
    return int(defence_power(me, species) * (100 - species.defence_malus) * (100 + cover))


def beats(strength: int, other: int, blur: int) -> bool:
    """Tells whether a strength is above another, by at least ``blur`` percent."""
    return (strength > other) & (strength * 100 >= other * (100 + blur))
