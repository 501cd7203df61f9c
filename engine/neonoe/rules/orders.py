"""A creature that a person steers does as it is told, whatever its IA proposed."""

from engine.neonoe.minds.mind import Proposals
from engine.neonoe.state.world import World
from engine.port import layout

_CODES = {kind.name: code for code, kind in layout.ACTION_KINDS.items()}


def obey_orders(proposals: dict[World, Proposals]) -> dict[World, Proposals]:
    """Puts each world's order among its proposals, and returns them. An order serves once, and the
    rules may refuse it like any other action."""
    for world, proposed in proposals.items():
        if order := world.order:
            arguments = (order.target, 0) if order.action == "attack" else (order.dx, order.dy)
            action = [_CODES[order.action], order.creature, *arguments]
            unused = [0] * (layout.ACTION_COLUMNS - len(action))
            proposed.actions[world.rows_of([order.creature])] = action + unused
            world.order = None
    return proposals
