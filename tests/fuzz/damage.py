"""Small random changes to valid data, which reach further into a reader than random bytes do."""

import os
from contextlib import suppress
from itertools import count
from random import Random
from time import monotonic

import msgspec
import pytest

NUMBERS = [0, 1, -1, 2, 3, 7, 50, 100, 255, 4096, 10**6, 2**31, 2**53, 2**63 - 1, -(2**63)]
ODDITIES = [
    *NUMBERS, 0.5, 1e-300, 1e300, float("inf"), float("nan"), True, False, [], {}, [[]], [0, 0],
    "", " ", "x" * 300, "<b>x</b>", "=1+1", "../x", "{0}", "é\u202e", "\0", "\n", "BasicIA",
]  # fmt: skip
DURATIONS = pytest.mark.parametrize("seconds", [0, pytest.param(600, marks=pytest.mark.slow)])
_QUICK_CASES = 40


def cases(seconds):
    """A generator per case, seeded with its number, which a failure's output ends with."""
    end, first = monotonic() + seconds, int(os.environ.get("FUZZ_FROM", 0))
    for number in count(first):
        if number >= first + _QUICK_CASES and monotonic() > end:
            return
        print("case", number, end="\r")
        yield Random(number)


def damaged_bytes(raw, random):
    at = random.randrange(len(raw) + 1)
    aligned, number = at // 8 * 8, random.choice(NUMBERS).to_bytes(8, "little", signed=True)
    return random.choice(
        [
            raw[:at],
            raw[:at] + random.randbytes(1) + raw[at + 1 :],
            raw[:at] + raw[random.randrange(at + 1) :],
            *[raw[:aligned] + number + raw[aligned + 8 :]] * 4,
        ]
    )


def damaged(value, random):
    """With one place changed. Bytes that hold MessagePack are changed from the inside."""
    if value and isinstance(value, dict | list) and random.random() < 0.95:
        changed = value.copy()
        keys = list(value) if isinstance(value, dict) else range(len(value))
        key, chance = random.choice(keys), random.random()
        if chance < 0.04:
            del changed[key]
        elif chance < 0.08:
            changed[key] = value[random.choice(keys)]
        elif chance < 0.11 and isinstance(value, list):
            changed.append(value[key])
        else:
            changed[key] = damaged(value[key], random)
        return changed
    if isinstance(value, bytes):
        with suppress(msgspec.DecodeError, UnicodeDecodeError):
            if isinstance(inner := msgspec.msgpack.decode(value), dict | list):
                return msgspec.msgpack.encode(damaged(inner, random))
        return damaged_bytes(value, random)
    alike = [oddity for oddity in ODDITIES if type(oddity) is type(value)]
    return random.choice(alike if alike and random.random() < 0.8 else ODDITIES)
