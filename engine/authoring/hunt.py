"""A world in which to try an IA against the default one, and in which cover matters."""

from typing import Any

from msgspec.structs import replace

from engine.authoring.trial_fields import fields_for
from engine.core.plugins.library import Plugin
from engine.core.settings import schema
from engine.neonoe.minds.data.definitions import Rule, Sheet, as_text
from engine.neonoe.scenario.settings import CreatureGroup, Scenario

DEFAULT_IA = CreatureGroup().ia
HERD, HUNTERS, COVER = 100, 75, 1000
_HUNTER_POWER = 700
_GRAZING = {"upkeep": 0, "food_eat_capacity": 40, "defence_malus": 75}
# They never breed and are always replaced, so the danger stays the same while the herds shrink.
_HUNTING = Sheet(
    kind="rules",
    rules=[
        Rule(when=[("power", "<", _HUNTER_POWER)], do="eat"),
        Rule(when=[("prey_distance", "=", 0)], do="hunt"),
        Rule(when=[("chance", "<", 30)], do="wander"),  # or they would all end up on one cell
        Rule(do="hunt"),
        Rule(do="wander"),
    ],
)
_HUNTER = Plugin("TrialHunter", {"ia_plugins/TrialHunter.toml": as_text(_HUNTING)})


def hunt_for(plugin: Plugin, seed: int, name: str, managers: tuple[str, str, str]) -> Scenario:
    """Returns the scenario in which this IA is tried. ``managers`` names the IA's herd, the default
    one's, and the hunters."""
    herd = {"species": "herbivore", "count": HERD, "mixed_ages": True}
    hunters = {"ia": _HUNTER.reference, "species": "carnivore", "power": _HUNTER_POWER}
    hunters |= {"count": HUNTERS, "keep": HUNTERS}
    groups = herd | {"ia": plugin.reference}, herd, hunters
    colours = "#2a6fb8", "#f0c020", "#c62828"
    data: dict[str, Any] = {
        "model": "neonoe",
        "name": name,
        "seed": seed,
        # One map for all trials: on some, chance alone decides which herd dies out last.
        "map": {"width": 36, "height": 36, "feature_size": 3, "seed": 9301},
        # The woods are few and rich, so that hiding there does not mean starving.
        "terrains": {
            "plain": {"share": 88, "growth": 1, "vegetation_cap": 60},
            "forest": {"share": 12, "growth": 8, "defence_bonus": COVER, "vegetation_cap": 220},
            **{absent: {"share": 0} for absent in ("mountain", "desert", "marsh")},
        },
        # Hunters run faster than their prey, so that fleeing only delays them.
        "species": {
            "herbivore": {"vision": 3, "movement": 3, **_GRAZING},
            "carnivore": {"vision": 3, "movement": 4, "upkeep": 0, "birth_power": 10_000},
        },
        "mutation": {"feature_rate": 0},  # so that the herds differ by their IAs alone
        "managers": [
            {"name": manager, "colour": colour, "creatures": [group]}
            for manager, colour, group in zip(managers, colours, groups, strict=True)
        ],
    }
    return replace(schema.read(data, Scenario), ias=[plugin, _HUNTER], fields=fields_for(plugin))
