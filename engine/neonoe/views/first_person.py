"""The world as one creature sees it, for the person who steers it."""

from typing import NamedTuple

import numpy as np

from engine.core.jit.kernels import Array
from engine.core.simulation.protocol import Obituary
from engine.core.texts.message import message
from engine.neonoe.senses.camouflage import sight_of
from engine.neonoe.senses.cell_index import UNSEEN
from engine.neonoe.state.world import State, World
from engine.neonoe.views.bodies import diet_classes, trait_values
from engine.neonoe.views.frames import NeoNoeFrame
from engine.neonoe.views.inspection import PastTurn, obituary_of, past_turns
from engine.port.diets import NOT_EATEN, POUNCE
from engine.port.layout import HERBIVORE


class OwnView(NamedTuple):
    frame: NeoNoeFrame  # with only the creatures that it sees. Its land is whole
    body: Array  # its own row, alone
    target: int  # the id of the one that it would attack, or 0
    last_turn: PastTurn | None


def own_view(state: State, world: World, frame: NeoNoeFrame, creature: int) -> OwnView | Obituary:
    """Returns what a creature sees in its coming turn, given the world's frame; or how it died."""
    if not len(rows := world.rows_of([creature])):
        gone = Obituary(creature, message("explain.absent", id=str(creature), tick=state.tick))
        return obituary_of(state, creature) or gone
    creatures, body = frame.creatures, frame.creatures[rows]
    is_seen = _distances(creatures, body) <= body["vision"]
    if len(sight := sight_of(world, rows, state.tick)):
        is_seen &= sight != UNSEEN
    frame = frame._replace(creatures=creatures[is_seen])
    last_turn = next(iter(past_turns(world, creature)), None)
    return OwnView(frame, body, _target(frame, body), last_turn)


def _distances(creatures: Array, body: Array) -> Array:
    found: Array = np.maximum(abs(creatures["x"] - body["x"]), abs(creatures["y"] - body["y"]))
    return found


def _target(frame: NeoNoeFrame, body: Array) -> int:
    """Returns the nearest prey within a pounce, or else the weakest stranger on its own cell."""
    others = frame.creatures[frame.creatures["id"] != body["id"]]
    distances, species = _distances(others, body), frame.biology[int(body["species"][0])]
    is_kin = (others["species"] == body["species"]) & (others["manager"] == body["manager"])
    is_prey = np.array(species.prey_gains)[others["species"]] != NOT_EATEN
    if np.isfinite(trait_values(body, frame.biology, "diet")[0]):  # an evolving diet lists no prey
        is_prey |= not species.hunts
        is_prey &= diet_classes(body, frame.biology) != HERBIVORE
    can_be_attacked = np.where(is_prey, distances <= POUNCE, (distances == 0) & ~is_kin)
    ranked = np.lexsort((others["power"], distances, is_kin, ~is_prey))
    return int(next((others["id"][row] for row in ranked if can_be_attacked[row]), 0))
