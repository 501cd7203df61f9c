"""The columns in which kernels read a scenario's settings. ``scenario/rulebook.py`` fills them.

Each column takes the setting of its name, unless the rulebook works it out.
"""

from typing import Final

from engine.core.arrays.tables import Column, Table, columns
from engine.neonoe.tables.limits import (
    FRACTION,
    MAX_FIELDS,
    MAX_PLANTS,
    MAX_SPECIES,
    MAX_TERRAINS,
)
from engine.neonoe.tables.traits import REACH_NAMES, TRAIT_COUNT
from engine.port.bodies import UNSET, WHOLE
from engine.port.diets import NOT_EATEN

NO_BIRTHS, ASEXUAL, SEXUAL = range(3)
SCENT, POISON, CLIMATE = range(3)

SPECIES_RULES: Final = Table(
    *columns("upkeep food_eat_capacity corpse_eat_capacity food_malus corpse_malus attack_malus"),
    *columns("defence_malus birth_power body maturity lifespan territory"),
    *columns("eats_plants eats_corpses eats_meat hunts fights"),
    Column("effort"),  # in percent
    Column("barriers"),  # a bit for each terrain of this map that it cannot enter
    # The traits of those that have none of their own.
    Column("base_size", default=WHOLE),
    Column("base_diet", default=UNSET),
    Column("base_armour"),
    *(Column(f"base_{t}", default=UNSET) for t in ("shade", "display", "preference", "optimum")),
    *columns("has_sexes is_haploid suitors"),
    *columns("max_birth_power max_age best_plant_gain has_clades is_one_herd is_sexual"),
    Column("kind_distance", "<f8"),
    Column("trait_weights", "<f8", shape=(TRAIT_COUNT,)),
    Column("plant_gains", "i1", default=NOT_EATEN, shape=(MAX_TERRAINS + MAX_PLANTS,)),
    Column("prey_gains", "i1", default=NOT_EATEN, shape=(MAX_SPECIES,)),
    Column("plant_suits", "<i2", shape=(MAX_TERRAINS + MAX_PLANTS,)),  # a size, or 0 for any
)
# By kind of plant.
PLANT_RULES: Final = Table(*columns("spread cap"), Column("terrains"))  # a bit for each it grows on
TERRAIN_RULES: Final = Table(Column("defence_bonus"), Column("move_cost", default=1))
GROWTH_RULES: Final = Table(*columns("rate cap"))  # of one layer, by terrain
TRAIT_RULES: Final = Table(
    *columns("low high"),  # the bounds of mutation
    *columns("cap highest"),  # in this world; in any
    Column("upkeep"),  # of each unit
)
# By species, then by trait. The step is a standard deviation, in the units of the trait's column.
EVOLUTION_RULES: Final = Table(*columns("is_declared low high chance"), Column("step", "<f8"))
WORLD_RULES: Final = Table(
    *columns("reproduction birth_share combat_blur max_power max_creatures feature_rate"),
    *columns("max_per_manager is_domain neuron_upkeep has_loads has_climate"),
    *columns("transmission duration lethality immunity contact_anywhere"),
    *columns("mating_anywhere markers marker_mutation"),
    Column("marker_gap", default=-1),  # the most copies by which mates may differ; -1: any
)
FIELD_RULES: Final = Table(
    *columns("kind spread fade cost builds_up"),
    *columns("lethal_dose tolerance", "<f8"),
    Column("harms", "u1", shape=(MAX_SPECIES,)),
)
# By gene, then by pair of alleles.
PAIR_RULES: Final = Table(
    Column("survival", default=FRACTION),
    Column("colour", default=-1),
    *columns("upkeep resistance"),
    *map(Column, REACH_NAMES),  # a bonus for each
    Column("resists", "<i4", shape=(MAX_FIELDS,)),
)
GENE_RULES: Final = Table(
    *columns("alleles mutation"), Column("carried", "u1", shape=(MAX_SPECIES,))
)
