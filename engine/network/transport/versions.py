"""What two computers must have in common to talk. It is the first part of every message."""

import re
from typing import Literal, NamedTuple

from engine.neonoe.model import NeoNoe

_FORM = re.compile(rb"neonoe/(\d{1,9})(?:/(\d{1,9}))?")


class Version(NamedTuple):
    protocol: int
    edition: int  # of the rules; 0 if the other side does not say

    def __bytes__(self) -> bytes:
        return b"neonoe/%d/%d" % self

    @classmethod
    def parse(cls, part: bytes) -> "Version | None":
        """Returns None if the part does not come from NeoNoe."""
        found = _FORM.fullmatch(part)
        return cls(int(found[1]), int(found[2] or 0)) if found else None

    @property
    def age(self) -> Literal["older", "newer"]:
        """How it compares with this computer's, which tells the user who must upgrade."""
        return "older" if self < OWN_VERSION else "newer"


OWN_VERSION = Version(3, NeoNoe.edition)
