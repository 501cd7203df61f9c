"""What a sweep's row was played with, so that rows that do not belong together are never mixed."""

import hashlib
import re
from typing import NamedTuple, Self

import msgspec


class Origin(NamedTuple):
    """The content of a sweep's ``origin`` column."""

    model: str
    edition: int  # of the model's rules
    scenario: str  # a fingerprint of the scenario with its IAs, and of the ticks
    varied_ias: str  # a fingerprint of the IAs that the row's own values bring

    def __str__(self) -> str:
        return "-".join(map(str, self))

    @classmethod
    def parse(cls, cell: str) -> Self | None:
        """Reads the ``origin`` column. None if this release would not write such a cell."""
        if found := re.fullmatch(r"(.+)-([0-9]{1,9})-(\w+)-(\w+)", cell):
            return cls(found[1], int(found[2]), found[3], found[4])
        return None


def fingerprint(value: object) -> str:
    """Returns a short hash of settings or plain data."""
    return hashlib.sha256(msgspec.msgpack.encode(value)).hexdigest()[:10]
