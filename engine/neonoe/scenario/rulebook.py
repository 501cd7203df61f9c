"""A scenario's rules, in the forms that kernels and IAs read."""

from typing import NamedTuple

import numpy as np

from engine.core.arrays.tables import Table
from engine.core.jit.kernels import Array
from engine.neonoe.scenario.genes import Markers
from engine.neonoe.scenario.genome import Genome
from engine.neonoe.scenario.settings import Disease, Scenario, Species
from engine.neonoe.tables import (
    ASEXUAL,
    FRACTION,
    NO_BIRTHS,
    SEXUAL,
    SPECIES_RULES,
    TERRAIN_RULES,
    WORLD_RULES,
    millionths,
)
from engine.port.layout import CARNIVORE, HERBIVORE
from engine.port.messages import GeneInfo, SpeciesInfo, TerrainInfo, WorldInfo

_MODES = {"none": NO_BIRTHS, "asexual": ASEXUAL, "sexual": SEXUAL}


class Rulebook(NamedTuple):
    terrains: Array
    species: Array
    world: Array
    info: WorldInfo
    genome: Genome

    def digested(self) -> bytes:
        tables = self.terrains, self.species, self.world
        return b"".join(rows.tobytes() for rows in tables) + self.genome.digested()


def _table(table: Table, sources: list[object], *changes: dict[str, int]) -> Array:
    """One row per source, from its attributes of the same names unless they are changed."""
    rows = [
        tuple(
            changed[name] if name in changed else getattr(source, name)
            for name in table.dtype.names or ()
        )
        for source, changed in zip(sources, changes, strict=True)
    ]
    return np.array(rows, table.dtype)


def _species_changes(scenario: Scenario, code: int, species: Species) -> dict[str, int]:
    max_age = scenario.rules.max_age
    return {
        "upkeep": millionths(species.upkeep * scenario.rules.upkeep_rate),
        "food_eat_capacity": 0 if code == CARNIVORE else species.food_eat_capacity,
        "corpse_eat_capacity": 0 if code == HERBIVORE else species.corpse_eat_capacity,
        "lifespan": min(max_age, species.lifespan or max_age),
    }


def _disease_changes(disease: Disease | None) -> dict[str, int]:
    changes = {
        "transmission": millionths((known := disease or Disease()).transmission / 100),
        "duration": known.duration,
        "lethality": millionths(known.lethality / 100),
        "immunity": known.immunity,
        "contact_anywhere": int(known.contact == "anywhere"),
    }
    return changes if disease else dict.fromkeys(changes, 0)


def _marker_changes(markers: Markers | None) -> dict[str, int]:
    if not markers:
        return {"markers": 0, "marker_mutation": 0, "marker_gap": -1}
    gap = 2 * markers.count * millionths(markers.max_distance / 100) // FRACTION
    return {
        "markers": markers.count,
        "marker_mutation": millionths(markers.mutation / 100),
        "marker_gap": gap if markers.max_distance < 100 else -1,
    }


def write_rulebook(
    scenario: Scenario, width: int, height: int, address: str, has_barriers: bool
) -> Rulebook:
    rules, mutation, kinds = scenario.rules, scenario.mutation, scenario.species.in_order()
    grounds = list(scenario.terrains.values())
    growths = ({"growth": millionths(t.growth * rules.growth_rate)} for t in grounds)
    terrains = _table(TERRAIN_RULES, [*grounds], *growths)
    changes = (_species_changes(scenario, code, kind) for code, kind in enumerate(kinds))
    species = _table(SPECIES_RULES, [*kinds], *changes)
    max_vision = min(mutation.max_vision, rules.max_vision)
    max_movement = min(mutation.max_movement, rules.max_movement)
    world_changes = {
        "is_domain": int(scenario.type == "domain"),
        "reproduction": _MODES[rules.reproduction],
        "vision_upkeep": millionths(rules.vision_upkeep * rules.upkeep_rate),
        "movement_upkeep": millionths(rules.movement_upkeep * rules.upkeep_rate),
        "decay": millionths(rules.corpse_decay * rules.decay_rate),
        "feature_rate": millionths(mutation.feature_rate / 100),
        "min_vision": min(mutation.min_vision, max_vision),
        "max_vision": max_vision,
        "min_movement": min(mutation.min_movement, max_movement),
        "max_movement": max_movement,
        "mating_anywhere": int(rules.mating == "anywhere"),
        **_disease_changes(scenario.disease),
        **_marker_changes(scenario.markers),
    }
    info = WorldInfo(
        domain=address if scenario.type == "domain" else None,
        width=width,
        height=height,
        combat_blur=rules.combat_blur,
        max_power=rules.max_power,
        vision_upkeep=world_changes["vision_upkeep"] / FRACTION,
        movement_upkeep=world_changes["movement_upkeep"] / FRACTION,
        max_vision=rules.max_vision,
        max_movement=rules.max_movement,
        reproduction=rules.reproduction,
        work_budget=rules.work_budget,
        species=tuple(
            SpeciesInfo(
                upkeep=int(row["upkeep"]) / FRACTION,
                **{n: int(row[n]) for n in SpeciesInfo.__struct_fields__ if n != "upkeep"},
            )
            for row in species
        ),
        terrains=tuple(
            TerrainInfo(
                name, t.defence_bonus, t.vegetation, t.vegetation_cap, t.blocks, t.move_cost
            )
            for name, t in scenario.terrains.items()
        ),
        has_barriers=has_barriers,
        is_rough=has_barriers or any(t.move_cost > 1 for t in grounds),
        genes=tuple(GeneInfo(name, tuple(gene.names)) for name, gene in scenario.genes.items()),
        has_mating_barrier=world_changes["marker_gap"] >= 0,
    )
    world = _table(WORLD_RULES, [rules], world_changes)
    return Rulebook(terrains, species, world, info, Genome(scenario))
