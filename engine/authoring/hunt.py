"""A world in which to try an IA against the default one, and in which cover matters."""

from typing import Any

from msgspec.structs import replace

from engine.core import schema
from engine.core.library import Plugin
from engine.neonoe.scenario.settings import CreatureGroup, Scenario

DEFAULT_IA = CreatureGroup().ia
HERD, HUNTERS, COVER = 60, 12, 1000


def hunt_for(plugin: Plugin, seed: int, name: str, managers: tuple[str, str, str]) -> Scenario:
    """``managers`` names the IA's herd, the default one's, and the hunters."""
    herd = {"species": "herbivore", "count": HERD, "mixed_ages": True}
    hunters = {"species": "carnivore", "count": HUNTERS, "keep": HUNTERS, "mixed_ages": True}
    groups = herd | {"ia": plugin.reference}, herd, hunters
    colours = "#2a6fb8", "#f0c020", "#c62828"
    data: dict[str, Any] = {
        "model": "neonoe",
        "name": name,
        "seed": seed,
        "map": {"width": 48, "height": 48, "feature_size": 3},
        "terrains": {
            "plain": {"share": 85},
            "forest": {"share": 15, "defence_bonus": COVER, "vegetation_cap": 220},
            **{bare: {"share": 0} for bare in ("mountain", "desert", "marsh")},
        },
        "species": {"herbivore": {"vision": 3}, "carnivore": {"movement": 3}},
        "mutation": {"feature_rate": 0},  # so that the herds differ by their IAs alone
        "managers": [
            {"name": manager, "colour": colour, "creatures": [group]}
            for manager, colour, group in zip(managers, colours, groups, strict=True)
        ],
    }
    return replace(schema.read(data, Scenario), ias=[plugin])
