"""From a save of format 1, which kept tables as rows, and layers and counts by position."""

from typing import Any

import numpy as np

from engine.core.arrays.tables import Columns
from engine.storage.migrations.contents import Contents


def _layout(wholes: str, reals: str = "", *rest: tuple[object, ...]) -> np.dtype[np.void]:
    first = [(name, "<i8") for name in wholes.split()] + [(name, "<f8") for name in reals.split()]
    return np.dtype([*first, *rest])


_MINO = _layout(
    "id parent generation born age meals children target sprinting fate",
    "x y goal_x goal_y gauge distance resistance speed vision satiety",
)
_PLANE_TABLES = {
    "minos": {
        "creatures": _MINO,
        "graves": _MINO,
        "food": _layout("rich eaten", "x y"),
        "land": _layout("zone_until births starved aged", "x y half_width owed"),
    },
    "boids": {"creatures": _layout("id species", "x y vx vy ax ay nearest", ("attacking", "<i8"))},
}
_CREATURE = _layout(
    "id manager team species x y power body debt vision movement age generation vision_frozen "
    "movement_frozen parent other_parent kills death refusal refusal_a refusal_b refusal_c",
    "",
    ("variables", "<f4", (16,)),
)
_LAYERS = ("terrain", "vegetation", "corpse")
_DEATHS = ("starvation", "old_age", "combat")
_REFUSALS = (
    "wrong_actor too_far off_map too_costly no_food no_target no_jump jump_too_far on_map full "
    "unreachable"
).split()


def _by_column(raw: bytes, layout: np.dtype[np.void]) -> Columns:
    rows = np.frombuffer(raw, layout)
    return {name: rows[name].tobytes() for name in layout.names or ()}


def to_format_2(save: Contents) -> None:
    (state,), model = save.states.values(), save.model
    for name, layout in _PLANE_TABLES.get(model, {}).items():
        state["tables"][name] = _by_column(state["tables"][name], layout)
    for world in state["worlds"] if model == "neonoe" else ():
        world["layers"] = dict(zip(_LAYERS, world["layers"], strict=True))
        world["creatures"] = _by_column(world["creatures"], _CREATURE)
        world["refusals"] = dict(zip(_REFUSALS, world["refusals"][1:], strict=False))
        world["deaths"] = dict(zip(_DEATHS, world["deaths"][1:], strict=True))
    for _, command in save.log:
        _name_in(command)


def _name_in(command: dict[str, Any]) -> None:
    match command["type"]:
        case "Several":
            for part in command["edits"]:
                _name_in(part)
        case "RestoreLand":
            command["layers"] = dict(zip(_LAYERS, command["layers"], strict=True))
        case "RestoreCreatures":
            command["rows"] = _by_column(command["rows"], _CREATURE)
