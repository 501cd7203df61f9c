"""Reading the table of behaviours in kernels, and turning an intent into a proposed action."""

from engine.core.jit.kernels import Array, kernel_in_place
from engine.core.jit.switches import switch
from engine.neonoe.formulas import as_felt_by
from engine.neonoe.senses.scene import Scene
from engine.port import layout
from engine.port.behaviours import BEHAVIOURS, Intent
from engine.port.fields import MAX_POURED, held
from engine.port.situation import NOTHING
from engine.port.steps import step_toward

BEHAVIOUR_CODES = {name: code for code, name in enumerate(BEHAVIOURS)}
plan_behaviour = switch([each.plan for each in BEHAVIOURS.values()])  # (code, situation)


@kernel_in_place
def propose(intent: Intent, scene: Scene, row: int, actions: Array, turn: int) -> None:
    """Writes the action of a creature's row into a turn's row of zeros, which is a rest."""
    kind, a, b = intent
    me, c = scene.creatures[row], 0
    if kind == layout.MOVE:
        land = as_felt_by(scene.land, me, scene.species[me.species])
        a, b = step_toward(land, me, a, b, scene.salt)
    elif kind in (layout.ATTACK, layout.GIVE):
        a = scene.creatures[scene.by_cell.bodies[a].row].id
    elif kind == layout.JUMP:
        a, c = 0, a
    if kind > layout.REST:
        actions[turn, 0], actions[turn, 1] = kind, me.id
        actions[turn, 2], actions[turn, 3], actions[turn, 4] = a, b, c


@kernel_in_place
def propose_scent(scent: int, amount: float, actions: Array, turn: int) -> None:
    """Makes a turn's action lay a scent, if there is one."""
    if scent != NOTHING and amount > 0:
        actions[turn, layout.LAID_SCENT] = scent
        actions[turn, layout.LAID_AMOUNT] = held(min(amount, MAX_POURED))
