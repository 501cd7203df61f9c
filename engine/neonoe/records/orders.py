"""What a person who steers a creature tells it to do in its next turn."""

from typing import Annotated, Literal

import msgspec

_Id = Annotated[int, msgspec.Meta(ge=0, le=2**62)]
_Step = Annotated[int, msgspec.Meta(ge=-10_000, le=10_000)]


class Order(msgspec.Struct, frozen=True, omit_defaults=True):
    creature: _Id
    action: Literal["rest", "move", "eat", "attack"]
    dx: _Step = 0
    dy: _Step = 0
    target: _Id = 0
