"""How an IA's variable mutates, whether a rule sheet or Python declares it."""


def mutated(
    value: float, low: float, high: float, step: float, is_whole: bool, size: float, side: float
) -> float:
    """Returns the value, moved by up to ``step`` of its range and kept within its bounds.

    ``size`` and ``side`` are two draws from 0 to just below 1. A whole number moves by at least 1,
    and a value that is on a bound moves away from it.
    """
    reach = (high - low) * step
    change = 1 + int(size * max(1, round(reach))) if is_whole else size * reach
    if value >= high or (value > low and side < 0.5):
        change = -change
    return min(max(value + change, low), high)
