"""What the map shows of the last turn: who eats, and the cues of fights, births and deaths."""

from collections.abc import Callable

import numpy as np

from engine.core.jit.kernels import Array
from engine.neonoe.tables.creatures import DRAW, EATEN, KILLED, LOSS, WIN
from engine.neonoe.views.bodies import diet_classes
from engine.neonoe.views.frames import NeoNoeFrame
from engine.port import layout
from workbench.shell.drawing.motion import Motion


def _ids_that_did(frame: NeoNoeFrame, action: int, result: int | None = None) -> Array:
    if not (turn := frame.turn):
        return np.zeros(0, int)
    did = (turn.actions[:, 0] == action) & (turn.outcomes[:, 0] == layout.ACCEPTED)
    return turn.ids.compress(did if result is None else did & (turn.outcomes[:, 1] == result))


def _catchers(frame: NeoNoeFrame, shows_bodies: bool) -> Array:
    """Returns the ids of those who have just caught a prey, and eaten of it."""
    may_catch = shows_bodies or any(kind.hunts for kind in frame.biology)
    if not ((turn := frame.turn) and may_catch):
        return np.zeros(0, int)
    attacked = (turn.actions[:, 0] == layout.ATTACK) & (turn.outcomes[:, 0] == layout.ACCEPTED)
    return turn.ids.compress(attacked & (turn.outcomes[:, 2] > 0))


def are_eating(frame: NeoNoeFrame, shows_bodies: bool) -> Array:
    """Tells whether each creature has just eaten."""
    fed = np.concatenate([_ids_that_did(frame, layout.EAT), _catchers(frame, shows_bodies)])
    return np.isin(frame.creatures["id"], fed, assume_unique=True)


def raise_cues(
    frame: NeoNoeFrame,
    before: NeoNoeFrame,
    motion: Motion,
    shows_bodies: bool,
    add: Callable[[str, Array, Array], None],
) -> None:
    """Calls ``add`` with each kind of cue and its places. ``motion`` is that of ``before``."""

    def over(kind: str, ids: Array) -> None:
        rows = motion.rows_of(ids) if len(ids) else ids
        add(kind, motion.movers["x"][rows[rows >= 0]], motion.movers["y"][rows[rows >= 0]])

    def on(kind: str, rows: Array) -> None:
        add(kind, rows["x"] + 0.5, rows["y"] + 0.5)

    catchers = _catchers(frame, shows_bodies)
    over("win", np.setdiff1d(_ids_that_did(frame, layout.ATTACK, WIN), catchers, True))
    over("catch", catchers)
    for kind, result in (("draw", DRAW), ("loss", LOSS)):
        over(kind, _ids_that_did(frame, layout.ATTACK, result))
    over("jump", _ids_that_did(frame, layout.JUMP))
    fallen, creatures = frame.fallen[frame.fallen["tick"] == frame.tick], frame.creatures
    on("win", fallen[fallen["death"] == EATEN])
    on("death", fallen[(fallen["death"] != KILLED) & (fallen["death"] != EATEN)])
    on("birth", creatures[(creatures["age"] == 0) & (creatures["generation"] > 0)])
    if frame.domains:
        is_new = motion.rows_of(creatures["id"]) < 0
        on("jump", creatures[is_new & (creatures["age"] > frame.tick - before.tick)])
    has_eaten = np.isin(creatures["id"], _ids_that_did(frame, layout.EAT), assume_unique=True)
    eaters = creatures[["species", "diet", "x", "y"]][has_eaten]
    diets = diet_classes(eaters, frame.biology)
    on_corpse = frame.land.corpse[eaters["y"], eaters["x"]] > 0
    on_meat = (diets == layout.CARNIVORE) | ((diets == layout.OMNIVORE) & on_corpse)
    on("meat", eaters[on_meat])
    on("leaf", eaters[~on_meat])
