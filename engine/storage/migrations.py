"""Bringing a save of an earlier format up to date, one format at a time.

A step works on plain data and spells out the old layout, so that it never changes once written.
A new column, layer or setting with a default needs no step.
"""

from typing import Any

import msgspec
import numpy as np

from engine.core.tables import Columns

Members = dict[str, bytes]  # of the archive, by name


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


def _name_the_columns(model: str, members: Members) -> Members:
    """Format 1 kept tables as rows, and layers and counts by position."""
    state, log = (msgspec.msgpack.decode(members[f"{name}.msgpack"]) for name in ("state", "log"))
    for name, layout in _PLANE_TABLES.get(model, {}).items():
        state["tables"][name] = _by_column(state["tables"][name], layout)
    for world in state["worlds"] if model == "neonoe" else ():
        world["layers"] = dict(zip(_LAYERS, world["layers"], strict=True))
        world["creatures"] = _by_column(world["creatures"], _CREATURE)
        world["refusals"] = dict(zip(_REFUSALS, world["refusals"][1:], strict=False))
        world["deaths"] = dict(zip(_DEATHS, world["deaths"][1:], strict=True))
    for _, command in log:
        _name_in(command)
    encode = msgspec.msgpack.encode
    return members | {"state.msgpack": encode(state), "log.msgpack": encode(log)}


def _name_in(command: dict[str, Any]) -> None:
    match command["type"]:
        case "Several":
            for part in command["edits"]:
                _name_in(part)
        case "RestoreLand":
            command["layers"] = dict(zip(_LAYERS, command["layers"], strict=True))
        case "RestoreCreatures":
            command["rows"] = _by_column(command["rows"], _CREATURE)


_STEPS = [_name_the_columns]  # the first takes format 1 to format 2
FORMAT = len(_STEPS) + 1


def migrated(version: int, model: str, members: Members) -> Members:
    """Raises ValueError, TypeError or LookupError if they are not of that format."""
    if version < 1:
        raise ValueError("no such format")
    for step in _STEPS[version - 1 :]:
        members = step(model, members)
    return members
