"""Giving a creature an order for its next turn. The edit returns the command that undoes it."""

from engine.core.errors import InputError
from engine.core.texts.message import message
from engine.neonoe.edits.commands import Steer
from engine.neonoe.state.world import State, World


def steer(state: State, world: World, command: Steer) -> Steer:
    if not state.tick:
        raise InputError(message("error.game_at_start"))
    if (order := command.order) and not len(world.rows_of([order.creature])):
        raise InputError(message("explain.absent", id=str(order.creature), tick=state.tick))
    undo = Steer(world.order)
    world.order = order
    return undo
