"""A scenario's rules, in the forms that kernels and IAs read."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import msgspec
import numpy as np
from msgspec.structs import asdict, replace

from engine.core.arrays.tables import Table
from engine.core.jit.kernels import Array
from engine.neonoe.scenario.biology import Biology, biology_of, plant_names, suited_sizes
from engine.neonoe.scenario.capacity import Capacity, capacities, cells_by_terrain
from engine.neonoe.scenario.evolution import (
    evolution_rows,
    ground_shades,
    hides_by_traits,
    trait_weights,
)
from engine.neonoe.scenario.flora import lives_on, vegetation_caps
from engine.neonoe.scenario.genes import Markers
from engine.neonoe.scenario.genome import Genome
from engine.neonoe.scenario.geography import Terrain
from engine.neonoe.scenario.plants import Plant
from engine.neonoe.scenario.settings import Disease, Scenario
from engine.neonoe.scenario.species import CORPSE
from engine.neonoe.scenario.traits import Speciation
from engine.neonoe.tables.layers import LAYERS
from engine.neonoe.tables.limits import FRACTION, millionths
from engine.neonoe.tables.rule_rows import (
    ASEXUAL,
    CLIMATE,
    FIELD_RULES,
    GROWTH_RULES,
    NO_BIRTHS,
    PLANT_RULES,
    POISON,
    SCENT,
    SEXUAL,
    SPECIES_RULES,
    TERRAIN_RULES,
    TRAIT_RULES,
    WORLD_RULES,
)
from engine.neonoe.tables.traits import REACHES, Trait
from engine.port.layout import DIET_COUNT
from engine.port.messages import FieldInfo, GeneInfo, SpeciesInfo, TerrainInfo, WorldInfo

_MODES = {"none": NO_BIRTHS, "asexual": ASEXUAL, "sexual": SEXUAL}
_FIELD_KINDS = {"scent": SCENT, "poison": POISON, "climate": CLIMATE}
Values = dict[str, int]  # by column


class Rulebook(NamedTuple):
    """The tables of one world, filled from its scenario for kernels and IAs to read."""

    terrains: Array
    terrains_on_map: list[int]
    species: Array
    biology: tuple[Biology, ...]  # by species
    plants: Array  # by kind of plant
    foods: tuple[str, ...]  # the columns of the ledger: each kind of plant, each species, corpses
    diets: Array  # by a body's ``group``: what an IA takes it for
    traits: Array  # by reach
    evolution: Array  # by species, then by trait; empty if none is declared
    shades: Array  # by terrain
    hides_by_traits: bool
    world: Array  # one row
    growths: dict[str, Array]  # of the layers that grow: a row for each terrain
    decays: dict[str, int]  # of the layers that decay
    info: WorldInfo
    genome: Genome
    fields: Array
    has_loads: bool  # a poison builds up
    sources: bytes  # of the fields, for the digest

    def digested(self) -> bytes:
        """Returns all of it that decides a run's future."""
        tables: tuple[Array, ...] = (
            self.terrains,
            self.species,
            self.plants,
            self.traits,
            self.world,
        )
        tables += self.evolution, self.shades, self.fields
        packed = b"".join(rows.tobytes() for rows in (*tables, *self.growths.values()))
        return packed + repr(self.decays).encode() + self.genome.digested() + self.sources


def write_rulebook(scenario: Scenario, terrain: Array, address: str) -> Rulebook:
    terrains = _rows(TERRAIN_RULES, [(each, {}) for each in scenario.terrains.values()])
    biology = biology_of(scenario)
    cells = cells_by_terrain(scenario, terrain)
    infos = tuple(_species_infos(scenario, biology, cells))
    species = species_rows(infos)
    traits = _rows(TRAIT_RULES, [(each, _trait_values(scenario, each)) for each in REACHES])
    world = _rows(WORLD_RULES, [(scenario.rules, _world_values(scenario))])
    growths, decays = {}, {}
    for name, layer in LAYERS.items():
        if layer.growth:
            rows = [(each, {"rate": millionths(each.rate)}) for each in layer.growth(scenario)]
            growths[name] = _rows(GROWTH_RULES, rows)
        if layer.decay:
            decays[name] = millionths(layer.decay(scenario))
    return Rulebook(
        terrains=terrains,
        terrains_on_map=[code for code, count in enumerate(cells) if count],
        species=species,
        biology=tuple(biology.values()),
        plants=_plant_rows(scenario),
        foods=(*plant_names(scenario), *scenario.species, CORPSE),
        diets=np.array([*(each.diet for each in biology.values()), *range(DIET_COUNT)], np.int64),
        traits=traits,
        evolution=evolution_rows(scenario),
        shades=ground_shades(scenario),
        hides_by_traits=hides_by_traits(scenario),
        world=world,
        growths=growths,
        decays=decays,
        info=_world_info(scenario, infos, terrain.shape, address),
        genome=Genome(scenario),
        fields=_field_rows(scenario),
        has_loads=bool(world["has_loads"][0]),
        sources=_digested_sources(scenario),
    )


def species_rows(infos: Sequence[SpeciesInfo]) -> Array:
    """Returns the rows that kernels read, from what IAs are told. Raises ValueError or
    OverflowError if that comes from a host that sent nonsense."""
    rows = SPECIES_RULES.blank(len(infos))
    for row, info in zip(rows, infos, strict=True):
        values: dict[str, Any] = asdict(info) | {"upkeep": round(info.upkeep * FRACTION)}
        for name in ("plant_gains", "prey_gains", "plant_suits"):
            gains = values.pop(name)
            row[name][: len(gains)] = gains
        for name in values.keys() - {"name"}:
            row[name] = values[name]
        row["best_plant_gain"] = row["plant_gains"].max()
    return rows


def _bits(flags: Iterable[bool]) -> int:
    """Returns a set of terrains as one word, signed as kernels hold it."""
    word = sum(1 << code for code, flag in enumerate(flags) if flag)
    return word - (1 << 64) if word >> 63 else word


def _species_infos(
    scenario: Scenario, biology: dict[str, Biology], cells: list[int]
) -> Iterator[SpeciesInfo]:
    rules, suited = scenario.rules, suited_sizes(scenario)
    is_derived = any(each.territory is None for each in biology.values())
    expected = capacities(scenario, cells) if is_derived else {}
    for name, each in biology.items():
        yield SpeciesInfo(
            attack_malus=each.attack_malus,
            defence_malus=each.defence_malus,
            food_eat_capacity=each.food_eat_capacity if each.eats_plants else 0,
            corpse_eat_capacity=each.corpse_eat_capacity if each.eats_corpses else 0,
            food_malus=each.food_malus,
            corpse_malus=each.corpse_malus,
            upkeep=millionths(each.upkeep * rules.upkeep_rate) / FRACTION,
            birth_power=each.birth_power,
            maturity=each.maturity,
            lifespan=min(rules.max_age, each.lifespan or rules.max_age),
            name=name,
            eats_plants=each.eats_plants,
            eats_corpses=each.eats_corpses,
            eats_meat=each.eats_meat,
            hunts=each.hunts,
            fights=each.fights,
            body=each.body,
            territory=_territory(each, expected.get(name)),
            effort=round(100 * each.effort),
            barriers=_bits(n > 0 and not can for n, can in zip(cells, each.can_enter, strict=True)),
            plant_gains=each.plant_gains,
            prey_gains=each.prey_gains,
            base_size=each.base_size,
            base_diet=each.base_diet,
            base_armour=each.base_armour,
            base_shade=each.base_shade,
            max_birth_power=each.max_birth_power,
            max_age=rules.max_age,
            plant_suits=suited if any(suited) else (),
            has_clades=scenario.speciation is not None,
            is_one_herd=scenario.arena.one_herd,
            is_sexual=each.has_sexes or (rules.reproduction == "sexual" and not each.is_haploid),
            kind_distance=(scenario.speciation or Speciation()).distance,
            trait_weights=trait_weights(scenario, name),
            has_sexes=each.has_sexes,
            is_haploid=each.is_haploid,
            suitors=each.suitors,
            base_display=each.base_display,
            base_preference=each.base_preference,
            base_optimum=each.base_optimum,
        )


def _territory(species: Biology, expected: Capacity | None) -> int:
    if species.territory is not None:
        return species.territory
    return expected.territory if expected else 0


def _plant_rows(scenario: Scenario) -> Array:
    """A terrain's own vegetation grows on all the terrains that have one of the same name."""
    terrains, rows = scenario.terrains.values(), PLANT_RULES.blank(len(vegetation_caps(scenario)))
    rows["cap"] = vegetation_caps(scenario)
    spreaders: list[Terrain | Plant] = [*terrains, *scenario.plants.values()]
    rows["spread"] = [millionths(each.spread / 100) for each in spreaders]
    grounds = [
        [
            own.vegetation_cap > 0 < other.vegetation_cap and own.vegetation == other.vegetation
            for other in terrains
        ]
        for own in terrains
    ]
    rows["terrains"] = [_bits(flags) for flags in (*grounds, *lives_on(scenario))]
    return rows


def _field_rows(scenario: Scenario) -> Array:
    rows = FIELD_RULES.blank(len(scenario.fields))
    for row, each in zip(rows, scenario.fields.values(), strict=True):
        row["kind"], row["builds_up"] = _FIELD_KINDS[each.kind], each.leaves_load
        row["spread"], row["fade"] = millionths(each.spread / 100), millionths(each.fade / 100)
        row["cost"] = millionths(each.cost)
        row["lethal_dose"], row["tolerance"] = each.lethal_dose, each.tolerance
        row["harms"][: len(scenario.species)] = [*map(each.harms, scenario.species)]
    return rows


def _digested_sources(scenario: Scenario) -> bytes:
    """A region counts by its place, and not by its name."""
    return b"".join(
        msgspec.msgpack.encode(
            [number, replace(each, region=None), each.region and scenario.region(each.region)]
        )
        for number, field in enumerate(scenario.fields.values())
        for each in field.sources
    )


def _rows(table: Table, sources: Sequence[tuple[object, Values]]) -> Array:
    """Makes a row of each source's attributes, but for the values that are given beside it."""
    names = table.dtype.names or ()
    rows = [
        tuple(given[name] if name in given else getattr(source, name) for name in names)
        for source, given in sources
    ]
    return np.array(rows, table.dtype)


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
        "neuron_upkeep": _upkeep_of(scenario, "neuron"),
        "mating_anywhere": int(scenario.rules.mating == "anywhere"),
        "has_loads": any(each.leaves_load for each in scenario.fields.values()),
        "has_climate": scenario.has_climate,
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


def _world_info(
    scenario: Scenario, species: tuple[SpeciesInfo, ...], shape: tuple[int, ...], address: str
) -> WorldInfo:
    rules, terrains, (height, width) = scenario.rules, scenario.terrains, shape
    has_barriers = any(each.barriers for each in species)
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
        species=species,
        plants=tuple(scenario.plants),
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
        fields=tuple(FieldInfo(name, each.kind) for name, each in scenario.fields.items()),
    )
