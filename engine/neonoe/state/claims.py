"""Who drove a manager from another computer. A save keeps it, so that each gets its own back."""

from typing import Literal

import msgspec

PlayerKind = Literal["seat", "newcomer", "visitor"]


class Claim(msgspec.Struct, frozen=True):
    kind: PlayerKind
    name: str = ""  # that the player gave, if any
    ia: str = ""
    account: bytes = b""  # a hash of the player's identity
    host: bytes = b""  # a player has another identity for each host's key
    owner: bytes = b""  # a visitor's, which names it in every domain
