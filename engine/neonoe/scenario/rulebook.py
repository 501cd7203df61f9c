"""A scenario's rules, in the forms that kernels and IAs read."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.core.arrays.tables import Table
from engine.core.jit.kernels import Array
from engine.neonoe.scenario.genes import Markers
from engine.neonoe.scenario.genome import Genome
from engine.neonoe.scenario.settings import Disease, Scenario
from engine.neonoe.scenario.species import Species
from engine.neonoe.tables.layers import LAYERS
from engine.neonoe.tables.limits import FRACTION, millionths
from engine.neonoe.tables.rule_rows import (
    ASEXUAL,
    GROWTH_RULES,
    NO_BIRTHS,
    SEXUAL,
    SPECIES_RULES,
    TERRAIN_RULES,
    TRAIT_RULES,
    WORLD_RULES,
)
from engine.neonoe.tables.traits import TRAITS, Trait
from engine.port.messages import GeneInfo, SpeciesInfo, TerrainInfo, WorldInfo

_MODES = {"none": NO_BIRTHS, "asexual": ASEXUAL, "sexual": SEXUAL}
Values = dict[str, int]  # by column


class Rulebook(NamedTuple):
    terrains: Array
    species: Array
    diets: Array  # by species: what an IA takes it for
    traits: Array
    world: Array  # one row
    growths: dict[str, Array]  # of the layers that grow: a row for each terrain
    decays: dict[str, int]  # of the layers that decay
    info: WorldInfo
    genome: Genome

    def digested(self) -> bytes:
        """Returns all of it that decides a run's future."""
        tables = self.terrains, self.species, self.traits, self.world, *self.growths.values()
        packed = b"".join(rows.tobytes() for rows in tables)
        return packed + repr(self.decays).encode() + self.genome.digested()


def write_rulebook(
    scenario: Scenario, width: int, height: int, address: str, has_barriers: bool
) -> Rulebook:
    terrains = _rows(TERRAIN_RULES, [(each, {}) for each in scenario.terrains.values()])
    kinds = scenario.species.values()
    species = _rows(SPECIES_RULES, [(each, _species_values(scenario, each)) for each in kinds])
    traits = _rows(TRAIT_RULES, [(each, _trait_values(scenario, each)) for each in TRAITS])
    world = _rows(WORLD_RULES, [(scenario.rules, _world_values(scenario))])
    growths, decays = {}, {}
    for name, layer in LAYERS.items():
        if layer.growth:
            rows = [(each, {"rate": millionths(each.rate)}) for each in layer.growth(scenario)]
            growths[name] = _rows(GROWTH_RULES, rows)
        if layer.decay:
            decays[name] = millionths(layer.decay(scenario))
    info = _world_info(scenario, species, width, height, address, has_barriers)
    diets = np.array([each.diet for each in kinds], np.int64)
    return Rulebook(
        terrains, species, diets, traits, world, growths, decays, info, Genome(scenario)
    )


def _rows(table: Table, sources: Sequence[tuple[object, Values]]) -> Array:
    """Makes a row of each source's attributes, but for the values that are given beside it."""
    names = table.dtype.names or ()
    rows = [
        tuple(given[name] if name in given else getattr(source, name) for name in names)
        for source, given in sources
    ]
    return np.array(rows, table.dtype)


def _species_values(scenario: Scenario, species: Species) -> Values:
    max_age = scenario.rules.max_age
    return {
        "upkeep": millionths(species.upkeep * scenario.rules.upkeep_rate),
        "food_eat_capacity": species.food_eat_capacity if species.eats_plants else 0,
        "corpse_eat_capacity": species.corpse_eat_capacity if species.eats_meat else 0,
        "lifespan": min(max_age, species.lifespan or max_age),
    }


def _trait_values(scenario: Scenario, trait: Trait) -> Values:
    cap = getattr(scenario.rules, f"max_{trait.name}")
    high = min(getattr(scenario.mutation, f"max_{trait.name}"), cap)
    return {
        "low": min(getattr(scenario.mutation, f"min_{trait.name}"), high),
        "high": high,
        "cap": cap,
        "upkeep": _upkeep_of(scenario, trait.name),
    }


def _upkeep_of(scenario: Scenario, trait: str) -> int:
    return millionths(getattr(scenario.rules, f"{trait}_upkeep") * scenario.rules.upkeep_rate)


def _world_values(scenario: Scenario) -> Values:
    return {
        "is_domain": int(scenario.type == "domain"),
        "reproduction": _MODES[scenario.rules.reproduction],
        "feature_rate": millionths(scenario.mutation.feature_rate / 100),
        "mating_anywhere": int(scenario.rules.mating == "anywhere"),
        **_disease_values(scenario.disease),
        **_marker_values(scenario.markers),
    }


def _disease_values(disease: Disease | None) -> Values:
    known = disease or Disease()
    values = {
        "transmission": millionths(known.transmission / 100),
        "duration": known.duration,
        "lethality": millionths(known.lethality / 100),
        "immunity": known.immunity,
        "contact_anywhere": int(known.contact == "anywhere"),
    }
    return values if disease else dict.fromkeys(values, 0)


def _marker_values(markers: Markers | None) -> Values:
    if not markers:
        return {"markers": 0, "marker_mutation": 0, "marker_gap": -1}
    gap = 2 * markers.count * millionths(markers.max_distance / 100) // FRACTION
    return {
        "markers": markers.count,
        "marker_mutation": millionths(markers.mutation / 100),
        "marker_gap": gap if markers.max_distance < 100 else -1,
    }


def _species_info(name: str, row: Array) -> SpeciesInfo:
    values = dict(zip(SPECIES_RULES.dtype.names or (), row.tolist(), strict=True))
    values |= {"name": name, "upkeep": values["upkeep"] / FRACTION}
    values |= {key: bool(values[key]) for key in ("eats_plants", "eats_meat")}
    return SpeciesInfo(**{key: values[key] for key in SpeciesInfo.__struct_fields__})


def _world_info(
    scenario: Scenario, species: Array, width: int, height: int, address: str, has_barriers: bool
) -> WorldInfo:
    rules, terrains = scenario.rules, scenario.terrains
    return WorldInfo(
        domain=address if scenario.type == "domain" else None,
        width=width,
        height=height,
        combat_blur=rules.combat_blur,
        max_power=rules.max_power,
        vision_upkeep=_upkeep_of(scenario, "vision") / FRACTION,
        movement_upkeep=_upkeep_of(scenario, "movement") / FRACTION,
        max_vision=rules.max_vision,
        max_movement=rules.max_movement,
        reproduction=rules.reproduction,
        work_budget=rules.work_budget,
        species=tuple(map(_species_info, scenario.species, species)),
        terrains=tuple(
            TerrainInfo(
                name, t.defence_bonus, t.vegetation, t.vegetation_cap, t.blocks, t.move_cost
            )
            for name, t in terrains.items()
        ),
        has_barriers=has_barriers,
        is_rough=has_barriers or any(terrain.move_cost > 1 for terrain in terrains.values()),
        genes=tuple(GeneInfo(name, tuple(gene.names)) for name, gene in scenario.genes.items()),
        has_mating_barrier=_marker_values(scenario.markers)["marker_gap"] >= 0,
    )
