"""Who wins a fight, for the rules and for the IAs alike. Percentages are multiplied out, so the
boundary is exact."""


def attack_strength(power: int, malus: int) -> int:
    return power * (100 - malus) * 100


def defence_strength(power: int, malus: int, cover: int) -> int:
    return power * (100 - malus) * (100 + cover)


def beats(strength: int, other: int, blur: int) -> bool:
    """Tells whether a strength is above another, by at least ``blur`` percent."""
    return (strength > other) & (strength * 100 >= other * (100 + blur))
