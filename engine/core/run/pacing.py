"""Keeping a rhythm on a system whose waits are coarse.

On Windows a timed wait ends on a step of 15.6 ms, as does ``time.monotonic`` before Python 3.13.
So every time is read from ``time.perf_counter``, and a beat that came late is made up for.
"""

_CATCH_UP_SECONDS = 0.05  # later than this was a pause or slow work, and calls for no burst


def next_beat(due: float, now: float, period: float) -> float:
    """When the beat after this one is due."""
    return (due if now - due < max(_CATCH_UP_SECONDS, period / 2) else now) + period
