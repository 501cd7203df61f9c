"""The settings of a NeoNoe world: the keys of its scenario file, with ranges and defaults."""

from collections.abc import Callable
from functools import cached_property
from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta, field
from msgspec.structs import replace

from engine.core.edits.events import MAX_EVENTS, ScheduledEvent
from engine.core.plugins.library import Plugin
from engine.core.settings.declaring import (
    Chance,
    Colour,
    Config,
    Multiplier,
    Name,
    Seed,
    Settings,
    Ticks,
    WorldSettings,
    ranged,
)
from engine.core.settings.naming import one_of
from engine.core.settings.paths import as_path_part
from engine.core.texts.message import Message, message
from engine.neonoe.scenario.fields import Field, Pouring
from engine.neonoe.scenario.genes import Gene, Genotypes, MarkerCounts, Markers, fitting
from engine.neonoe.scenario.geography import (
    MAX_EVENT_CELLS,
    MAX_REGIONS,
    MAX_SIDE,
    Cell,
    Coordinate,
    Map,
    PerTick,
    Region,
    Runs,
    Terrain,
    shipped_terrains,
)
from engine.neonoe.scenario.hunts import Hunt
from engine.neonoe.scenario.plants import Plant
from engine.neonoe.scenario.species import (
    SHIPPED_SPECIES,
    Living,
    Reach,
    Sex,
    Species,
    SpeciesName,
    shipped_species,
    species_label,
)
from engine.neonoe.scenario.traits import Speciation, Traits, TraitValues
from engine.neonoe.tables.limits import (
    MAX_FIELDS,
    MAX_GENES,
    MAX_PLANTS,
    MAX_SPECIES,
    MAX_TERRAINS,
)

MAX_CREATURES = 500_000
MAX_MANAGERS = 32

Health = Literal["susceptible", "infected", "immune"]
Ids = Annotated[list[Annotated[int, ranged(0, 2**62)]], Meta(max_length=MAX_EVENT_CELLS)]
AnimalName = Literal[
    "auto", "gazelle", "zebra", "rabbit", "sheep", "moth", "lion", "wolf", "leopard", "crocodile",
    "bird", "baboon", "boar", "bear", "raccoon",
]  # fmt: skip
Reproduction = Literal["sexual", "asexual", "none"]
Referee = Literal["most_creatures", "most_power", "most_kills", "longest_survival"]


class Disease(Settings, frozen=True):
    transmission: Chance = 10.0
    duration: Annotated[int, ranged(1, 1_000_000_000, "ticks", usual=200)] = 20
    lethality: Chance = 0.0
    immunity: Ticks = 0  # 0: for life
    contact: Literal["touch", "anywhere"] = "touch"


class Rules(Settings, frozen=True):
    reproduction: Reproduction = "sexual"
    birth_share: Annotated[int, ranged(1, 99, "percent")] = 30
    combat_blur: Annotated[int, ranged(0, 1000, "percent")] = 10
    upkeep_rate: Multiplier = 1.0
    vision_upkeep: PerTick = 0.25
    movement_upkeep: PerTick = 0.25
    neuron_upkeep: PerTick = 0.0
    growth_rate: Multiplier = 1.0
    decay_rate: Multiplier = 1.0
    corpse_decay: PerTick = 2.0
    max_age: Ticks = 1000
    max_power: Living = 10_000
    max_vision: Reach = 10
    max_movement: Reach = 10
    max_creatures: Annotated[int, ranged(1, MAX_CREATURES)] = 10_000
    max_per_manager: Annotated[int, ranged(0, MAX_CREATURES)] = 0  # 0: no cap of its own
    max_managers: Annotated[int, ranged(1, MAX_MANAGERS)] = MAX_MANAGERS
    work_budget: Annotated[int, ranged(1000, 10_000_000)] = 200_000
    mating: Literal["touch", "anywhere"] = "touch"


class Mutation(Settings, frozen=True):
    feature_rate: Annotated[float, ranged(0, 100, "percent")] = 5.0
    min_vision: Reach = 1
    max_vision: Reach = 8
    min_movement: Reach = 1
    max_movement: Reach = 5
    ia_rate: Annotated[float, ranged(0, 100, "percent")] = 10.0
    ia_step: Annotated[float, ranged(0.1, 100, "percent")] = 10.0


class CreatureGroup(Settings, frozen=True):
    """Founders that are alike. What is left out is drawn at random (place, power) or comes from the
    species."""

    ia: Annotated[str, Meta(max_length=120)] = "BasicIA"
    species: SpeciesName = "herbivore"
    count: Annotated[int, ranged(0, MAX_CREATURES)] | Literal["auto"] = (
        1  # auto: what the land feeds
    )
    at: tuple[Coordinate, Coordinate] | None = None
    power: Living | None = None
    vision: Reach | None = None
    movement: Reach | None = None
    age: Ticks = 0
    mixed_ages: bool = False
    config: Config | None = None
    memory: bytes | None = None  # of an exported creature, for the IA's copy method
    region: Name | None = None
    terrain: Name | None = None
    health: Health = "susceptible"
    keep: Annotated[int, ranged(0, MAX_CREATURES)] = 0  # the floor of its manager and species
    genotype: Genotypes = field(default_factory=dict)  # the rest is drawn
    markers: MarkerCounts = ""  # of an exported creature
    traits: TraitValues = TraitValues()
    sex: Sex | None = None  # None: one of each in turn

    name_keys: ClassVar[tuple[str, ...]] = ("region",)
    unlisted: ClassVar[tuple[str, ...]] = (
        "at",
        "memory",
        "region",
        "terrain",
        "health",
        "genotype",
        "markers",
        "sex",
    )

    def title(self, key: str, alone: bool) -> Message | str:
        species = species_label(self.species)
        return "" if alone else message("label.group", number=key, species=species)

    def trait(self, name: str) -> float | None:
        """Returns the value that it gives a trait. A reach may have a key of its own instead."""
        value: float | None = getattr(self.traits, name)
        return getattr(self, name, None) if value is None else value


class Manager(Settings, frozen=True):
    name: Name = "manager"
    colour: Colour | None = None
    seat: bool = False  # when the world is hosted, a player takes it over
    creatures: list[CreatureGroup] = field(default_factory=list)
    animal: AnimalName = "auto"  # how those of that animal's species are drawn

    name_keys: ClassVar = ("name",)
    unlisted: ClassVar = ("name", "colour", "seat", "animal")

    def title(self, key: str, alone: bool) -> Message | str:
        if not alone:
            return self.name
        # Its groups name their species, unless there is only one.
        return species_label(self.creatures[0].species) if len(self.creatures) == 1 else ""


class Arrival(CreatureGroup, frozen=True, kw_only=True):
    """A group that an event brings. With ``places``, the group arrives on each of them."""

    manager: Name
    places: Annotated[list[Cell], Meta(max_length=MAX_EVENT_CELLS)] = field(default_factory=list)

    name_keys: ClassVar = ("region", "manager")
    unlisted: ClassVar = (*CreatureGroup.unlisted, "manager", "places", "config", "keep")

    @property
    def groups(self) -> list[CreatureGroup]:
        group = CreatureGroup(
            **{key: getattr(self, key) for key in CreatureGroup.__struct_fields__}
        )
        return [replace(group, at=place) for place in self.places] or [group]


class Among(Settings, frozen=True):
    """Whom an event may strike. It takes exactly the ``ids`` if they are all among those."""

    species: SpeciesName | None = None
    manager: Name | None = None
    region: Name | None = None
    ids: Ids = field(default_factory=list)

    name_keys: ClassVar = ("region", "manager")
    unlisted: ClassVar = ("species", "manager", "region", "ids")


class Removal(Among, frozen=True, kw_only=True):
    percent: Chance


class Infection(Among, frozen=True):
    count: Annotated[int, ranged(0, MAX_CREATURES)] = 1


class Painting(Settings, frozen=True, kw_only=True):
    """What an event paints: a region, runs of cells (x, y and length), or else the whole map."""

    terrain: Name
    region: Name | None = None
    cells: Runs = field(default_factory=list)
    shore: Annotated[int, ranged(0, MAX_SIDE, "cells")] = 0  # only this near that terrain; 0: all

    name_keys: ClassVar = ("region",)
    unlisted: ClassVar = ("terrain", "region", "cells")


class Catch(Settings, frozen=True):
    """Creatures taken at random and released where they were. The marked among them are counted."""

    count: Annotated[int, ranged(0, MAX_CREATURES)] = 50
    mark: bool = False
    clear: bool = False  # all earlier marks go first
    species: SpeciesName | None = None
    region: Name | None = None
    area: Region | None = None  # a rectangle with no name

    name_keys: ClassVar = ("region",)
    unlisted: ClassVar = ("species", "region", "area")

    @property
    def purpose(self) -> str:
        return ("marking" if self.mark else "recapture") if self.count else "unmarking"


class WorldEvent(ScheduledEvent, frozen=True):
    paint: Painting | None = None
    remove: Removal | None = None
    add: Arrival | None = None
    infect: Infection | None = None
    catch: Catch | None = None
    hunt: Hunt | None = None
    pour: Pouring | None = None

    parts: ClassVar = "effect"

    @property
    def held(self) -> tuple[object, ...]:
        return self.set, self.paint

    @property
    def acts(self) -> bool:
        effects = self.paint, self.remove, self.add, self.infect, self.catch, self.hunt, self.pour
        return bool(self.set or any(effects))


class Arena(Settings, frozen=True):
    """A trigger of 0 is off."""

    min_managers: Annotated[int, ranged(0, MAX_MANAGERS)] = 0
    min_creatures: Annotated[int, ranged(0, MAX_CREATURES)] = 0
    tick_limit: Ticks = 0
    end_on_wipeout: bool = False
    end_on_last_manager: bool = False
    referee: Referee = "most_creatures"
    loop: bool = False
    trait_cost: Annotated[int, ranged(0, 10_000, "power", usual=100)] = 0  # of a cell
    one_herd: bool = False  # a species is kin across managers, though these do not interbreed

    @property
    def ends(self) -> bool:
        return bool(self.tick_limit or self.end_on_wipeout or self.end_on_last_manager)


class Newcomer(Settings, frozen=True):
    """What a player gets when no seat is free."""

    species: SpeciesName = "herbivore"
    count: Annotated[int, ranged(0, MAX_CREATURES)] = 20
    power: Living = 500


class Network(Settings, frozen=True):
    lockstep: bool = False
    turn_time: Annotated[int, ranged(1, 10_000, "milliseconds")] = 100
    grace: Annotated[int, ranged(0, 86_400, "seconds")] = 60
    open_view: bool = False
    newcomer: Newcomer = Newcomer()


class Scenario(WorldSettings, frozen=True, dict=True):
    model: Literal["neonoe"]
    name: Name = "NeoNoe"
    type: Literal["arena", "domain"] = "arena"
    port: Annotated[int, ranged(1, 65535)] = 7001
    seed: Seed = 1
    map: Map = field(default_factory=Map)
    terrains: Annotated[dict[Name, Terrain], Meta(max_length=MAX_TERRAINS)] = field(
        default_factory=shipped_terrains
    )
    rules: Rules = Rules()
    arena: Arena = Arena()
    network: Network = Network()
    mutation: Mutation = Mutation()
    species: Annotated[dict[Name, Species], Meta(max_length=MAX_SPECIES)] = field(
        default_factory=shipped_species
    )
    managers: Annotated[list[Manager], Meta(max_length=MAX_MANAGERS)] = field(default_factory=list)
    ias: list[Plugin] = field(default_factory=list)  # IAs that travel inside the file
    regions: Annotated[dict[Name, Region], Meta(max_length=MAX_REGIONS)] = field(
        default_factory=dict
    )
    events: Annotated[list[WorldEvent], Meta(max_length=MAX_EVENTS)] = field(default_factory=list)
    disease: Disease | None = None
    genes: Annotated[dict[Name, Gene], Meta(max_length=MAX_GENES)] = field(default_factory=dict)
    markers: Markers | None = None
    plants: Annotated[dict[Name, Plant], Meta(max_length=MAX_PLANTS)] = field(default_factory=dict)
    traits: Traits = Traits()
    speciation: Speciation | None = None
    fields: Annotated[dict[Name, Field], Meta(max_length=MAX_FIELDS)] = field(default_factory=dict)

    name_keys: ClassVar = ("name", "regions")
    parts: ClassVar = "tab"
    unlisted: ClassVar = ("model", "name", "type", "port", "seed", "network", "ias")

    @property
    def kinds(self) -> frozenset[str]:
        holds = {self.type: True, "food_web": self.is_food_web, "ecosystem": self.is_ecosystem}
        holds |= {"traits": bool(self.traits.declared), "clades": self.speciation is not None}
        holds |= {"fields": bool(self.fields)}
        return frozenset(kind for kind in holds if holds[kind])

    @property
    def is_ecosystem(self) -> bool:
        """Whether nobody competes in it and no link reaches it, so that owners do not matter."""
        is_match = self.arena.ends or self.arena.min_managers > 1
        return len(self.managers) <= 1 and self.type == "arena" and not is_match

    @property
    def idle(self) -> tuple[str, ...]:
        of_owners = ("arena", "rules.max_per_manager", "rules.max_managers")
        of_fields = (
            f"fields.{as_path_part(name)}.{key}"
            for name, each in self.fields.items()
            for key in each.idle_keys
        )
        return (*(of_owners if self.is_ecosystem else ()), *of_fields)

    @cached_property
    def has_poison(self) -> bool:
        return any(each.kind == "poison" for each in self.fields.values())

    @property
    def has_climate(self) -> bool:
        return any(each.kind == "climate" for each in self.fields.values())

    @cached_property
    def is_food_web(self) -> bool:
        """Whether it has species or plants of its own, or a built-in species with another diet."""
        if len(self.species) > len(SHIPPED_SPECIES) or self.plants or self.traits.diet:
            return True
        if any(species.diet is not None for species in self.species.values()):
            return True
        foods = (food for species in self.species.values() for food in species.eats or ())
        return any(food.strip().lower() in SHIPPED_SPECIES for food in foods)

    @property
    def link(self) -> int | None:
        return self.port if self.type == "domain" else None

    def linked_at(self, link: int) -> Self:
        return replace(self, port=link)

    @property
    def groups(self) -> list[CreatureGroup]:
        """The founders, then those that events bring."""
        founders = [group for manager in self.managers for group in manager.creatures]
        return [*founders, *(event.add for event in self.events if event.add)]

    def region(self, name: str, place: str = "") -> Region:
        return self.regions[one_of(self.regions, name, "error.unknown_region", place)]

    def terrain_code(self, name: str, place: str = "") -> int:
        return list(self.terrains).index(
            one_of(self.terrains, name, "error.unknown_terrain", place)
        )

    @property
    def species_names(self) -> list[str]:
        """By their codes. The built-in ones come first."""
        return list(self.species)

    def species_name(self, name: str, place: str = "") -> str:
        """Returns it as the table of species spells it. Raises InputError if it is not there."""
        return one_of(self.species, name, "error.unknown_species", place)

    def species_code(self, name: str, place: str = "") -> int:
        return self.species_names.index(self.species_name(name, place))

    def field_name(self, name: str, place: str = "") -> str:
        return one_of(self.fields, name, "error.unknown_field", place)

    def manager_name(self, name: str, place: str = "") -> str:
        return one_of([m.name for m in self.managers], name, "error.unknown_manager", place)

    def embeds(self, ia: str) -> bool:
        return any(ia.lower() in (p.name.lower(), p.reference.lower()) for p in self.ias)


def with_groups(scenario: Scenario, change: Callable[[CreatureGroup], CreatureGroup]) -> Scenario:
    """Returns the scenario with each group changed, those of events too. ``change`` keeps a group's
    type, as ``replace`` does."""
    managers = [replace(m, creatures=list(map(change, m.creatures))) for m in scenario.managers]
    events = [replace(event, add=event.add and change(event.add)) for event in scenario.events]
    return replace(scenario, managers=managers, events=events)


def species_codes(old: Scenario, new: Scenario) -> list[int]:
    """Returns the code that each species of one has in the other, by name; -1 if it has none."""
    codes = {name.casefold(): code for code, name in enumerate(new.species)}
    return [codes.get(name.casefold(), -1) for name in old.species]


def fitted(group: CreatureGroup, scenario: Scenario) -> CreatureGroup:
    """Returns the group without the genes and the alleles that this world lacks."""
    wanted = group.species.strip().casefold()
    ploidy = next((s.ploidy for n, s in scenario.species.items() if n.casefold() == wanted), 2)
    return replace(group, genotype=fitting(scenario.genes, group.species, ploidy, group.genotype))


def with_regions_on(
    scenario: Scenario, size: tuple[int, int], dx: int = 0, dy: int = 0
) -> Scenario:
    """Returns the scenario with its regions shifted by (dx, dy), and kept on a map of that size."""
    regions = {name: region.kept_on(size, dx, dy) for name, region in scenario.regions.items()}
    return replace(scenario, regions=regions)
