"""From a save of format 2, which mixed what events held with what the user had set."""

import re
from copy import deepcopy
from functools import reduce
from operator import getitem
from typing import Any

import numpy as np

from engine.core.settings.paths import parts_of_path
from engine.storage.migrations.brains import name_weights
from engine.storage.migrations.contents import Contents
from engine.storage.migrations.memories import current_memory
from engine.storage.migrations.scenarios import Table, update_scenario

_NOT_IN_EVENTS = ("events", "regions", "network")
_WAY_OF_LIFE = {"territory": 0, "mating": "touch", "fights": True, "effort": 1.0}
_DIETS = {"herbivore": ["plants"], "carnivore": ["corpse"], "omnivore": ["plants", "corpse"]}


def to_format_3(save: Contents) -> None:
    is_plane = save.model != "neonoe"
    for state in save.states.values():
        if is_plane:
            _separate_holds(state)
        else:
            _update_universe(state)
    end = save.states["state.msgpack"]
    settings = [end["scenario"]] if is_plane else list(end["scenarios"])
    for _, command in save.log:
        _update_command(command, settings, command.get("world", 0))


def _update_universe(state: Table) -> None:
    for world in state["worlds"]:
        if world.get("kills") is None:  # release 1 only counted those of the match
            world["kills"] = world.get("match", {}).get("kills", {})
        _separate_holds(world)
        _separate_paint(world)
    for scenario in (*state["scenarios"], *(world["settings"] for world in state["worlds"])):
        _update_settings(scenario)
    name_weights(state)
    for team in state["teams"]:
        team["memory"] = current_memory(team["memory"])
    state["claims"] = _claims_in(state)


def _update_settings(settings: Table) -> None:
    """A species' diet and its way of life used to follow from its name."""
    update_scenario(settings)
    if settings["model"] == "neonoe":
        for name, diet in _DIETS.items():
            settings["species"][name].update(eats=diet, **_WAY_OF_LIFE)


def _claims_in(state: Table) -> Table:
    """Only a team told that a player drove it. One who gave no name was called after its IA."""
    seats = {m["name"] for m in state["worlds"][0]["settings"]["managers"] if m.get("seat")}
    claims = {}
    for team in state["teams"]:
        name, is_visitor = (
            state["managers"][team["manager"]],
            not state["ias"][team["ia"]]["plugin"]["sources"],
        )
        if team.get("remote") and not is_visitor and name not in seats:
            claims[name] = {"kind": "newcomer", "ia": re.sub(r" \(\d+\)$", "", name)}
    return claims


def _separate_holds(world: Table) -> None:
    """Each hold knew the value just before it. One that no longer shows was overruled by hand."""
    schedule, by_path = world.get("schedule", {}), dict[str, list[Table]]()
    for hold in schedule.get("holds", ()):
        for path in hold["values"]:
            by_path.setdefault(path, []).append(hold)
    schedule["holds"] = []
    for path, holds in by_path.items():
        place, present = _find(world["settings"], path)
        if place and place != ["rules", "fair_ties"] and _same(present, holds[-1]["values"][path]):
            common = {"place": place, "beneath": holds[0]["before"][path]}
            values = [*(hold["before"][path] for hold in holds[1:]), present]
            schedule["holds"] += (
                common | {"occurrence": hold["occurrence"], "value": value}
                for hold, value in zip(holds, values, strict=True)
            )


def _same(present: object, typed: object) -> bool:
    """An event's keyword could be typed in any letter case."""
    return present == typed or str(present).lower() == str(typed).strip().lower()


def _find(settings: Any, path: str) -> tuple[list[str | int], Any]:
    """The place of a setting, and its value. No place if it has gone."""
    place: list[str | int] = []
    try:
        for step in parts_of_path(path):
            place.append(int(step.name) - 1 if isinstance(settings, list) else step.name)
            settings = settings[place[-1]]
    except (LookupError, TypeError):
        return [], None
    return place, settings


def _separate_paint(world: Table) -> None:
    """Each coat knew what it covered. A cell that no longer shows it was painted by hand."""
    names, patches = list(world["settings"]["terrains"]), list[Table]()
    own = np.frombuffer(world["layers"]["terrain"], np.uint8).copy()
    size = [world["width"], len(own) // world["width"]]
    for coat in reversed(world.pop("coats", [])):
        if coat["size"] != size or coat["terrain"] not in names:
            continue
        shows, packed = own == names.index(coat["terrain"]), b""
        for name in (name for name in coat["under"] if name in names):
            cells = np.frombuffer(coat["under"][name], np.int32)
            own[cells[shows[cells]]] = names.index(name)
            packed += cells[shows[cells]].tobytes()
        patch = {"occurrence": coat["occurrence"], "terrain": coat["terrain"], "packed": packed}
        patches.insert(0, patch)
    world["event_paint"] = {"beneath": own.tobytes() if patches else b"", "patches": patches}


def _update_command(command: Table, settings: list[Table], world: int) -> None:
    """``settings`` follows those of each world along the log."""
    for part in command.get("edits", ()):
        _update_command(part, settings, world)
    if "settings" in command:
        new = command.pop("settings")
        _update_settings(new)
        command["revision"] = _revision(settings[world], new, command)
        settings[world] = new
    # What else a command holds is laid out as in a scenario.
    groups = [*command.get("groups", ()), *command.get("founders", ())]
    update_scenario({"creatures": groups, "events": command.get("as_events", [])})
    if "memories" in command:
        command["memories"] = {team: current_memory(m) for team, m in command["memories"].items()}


def _revision(old: Table, new: Table, command: Table) -> Table:
    """The command held all the settings, with whatever events had set at the time. The paths of
    its own event, if it has one, tell which of them the user changed."""
    paths = [path for event in command.get("as_events", ()) for path in event["set"]]
    before = old
    if paths:
        before = deepcopy(new) | {key: old[key] for key in _NOT_IN_EVENTS if key in old}
        for place in filter(None, (_find(new, path)[0] for path in paths)):
            reduce(getitem, place[:-1], before)[place[-1]] = None  # type: ignore[index, arg-type]
    keys = [key for key in new if key not in ("managers", "ias") and before.get(key) != new[key]]
    return {"before": {k: before.get(k) for k in keys}, "after": {k: new[k] for k in keys}}
