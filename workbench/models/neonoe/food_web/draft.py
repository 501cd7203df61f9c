"""A food web while it is being drawn, before the world gets it."""

from collections.abc import Mapping
from functools import partial
from itertools import count

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from engine.core.errors import InputError
from engine.core.settings.declaring import Name, check_shape
from engine.core.settings.paths import parts_of_path
from engine.core.texts.message import message
from engine.neonoe.scenario.biology import diet_table, food_names, usual_numbers
from engine.neonoe.scenario.plants import Plant
from engine.neonoe.scenario.settings import Scenario, WorldEvent, fitted, with_groups
from engine.neonoe.scenario.species import (
    ANY_PLANT,
    CORPSE,
    SHIPPED_SPECIES,
    Species,
    shipped_species,
)
from engine.neonoe.tables.limits import MAX_PLANTS, MAX_SPECIES
from engine.neonoe.views.food_web import Link, food_label
from workbench.models.neonoe.barriers import with_barriers
from workbench.models.neonoe.food_web import library
from workbench.models.neonoe.food_web.habitats import WATER
from workbench.models.neonoe.food_web.nodes import Node, nodes_of
from workbench.models.neonoe.food_web.populating import Count, species_in_sight
from workbench.shell.ui.language import Text, render, tr

Diet = dict[str, int | None]  # the percent assimilated of each food; None for the usual one
_EFFECTS = ("remove", "add", "infect", "catch", "hunt")  # of an event, which can name a species


def _same(one: str | None, other: str) -> bool:
    return one is not None and one.strip().casefold() == other.strip().casefold()


class WebDraft(QObject):
    """A method that refuses a change raises InputError, and changes nothing."""

    changed = Signal()
    species_renamed = Signal(str, str)
    species_removed = Signal(str)

    def __init__(self, settings: Scenario, alive: Mapping[str, int], started: bool) -> None:
        super().__init__()
        self.started = started
        self._alive = alive
        self.species: dict[str, Species] = {}
        self.names: list[str] = []  # all that the diagram shows
        self.load(settings)

    def load(self, settings: Scenario) -> None:
        """Starts again from the web of these settings."""
        gone = [
            name for name in self.animals if name not in species_in_sight(settings, self._alive)
        ]
        self.opened = settings
        self.species, self.plants = dict(settings.species), dict(settings.plants)
        animals = species_in_sight(settings, self._alive)
        foods = (food for name in animals for food in diet_table(settings, name))
        self.names = list(dict.fromkeys([*settings.plants, *animals, *foods]))
        self.former = {name: name for name in settings.species}  # each one's name when loaded
        self.counts: dict[str, Count] = {}  # of the creatures to add
        self.wants_lake = False
        for name in gone:
            self.species_removed.emit(name)
        self.changed.emit()

    def applied_to(self, settings: Scenario) -> Scenario:
        """Returns the settings with this web, and with its names wherever they name a species."""
        newcomer = settings.network.newcomer
        newcomer = replace(newcomer, species=self.heir_of(newcomer.species) or SHIPPED_SPECIES[0])
        settings = replace(
            settings,
            species=dict(self.species),
            plants=dict(self.plants),
            events=[self._renamed_in(event) for event in settings.events],
            network=replace(settings.network, newcomer=newcomer),
        )
        if self._changes_ploidy():
            settings = with_groups(settings, partial(fitted, scenario=settings))
        rows: list[Species | Plant] = [*self.species.values(), *self.plants.values()]
        is_wet = any(WATER in (row.terrains or ()) for row in rows)
        return with_barriers(settings, [WATER]) if is_wet or self.wants_lake else settings

    @property
    def animals(self) -> list[str]:
        return [name for name in self.names if name in self.species]

    def carriers(self) -> list[str]:
        """Returns the species to offer for a gene."""
        return self.animals if self._tables().is_food_web and self.animals else list(self.species)

    def sexed(self) -> list[str]:
        """Returns those of the carriers that have two sexes."""
        return [name for name in self.carriers() if self.species[name].sexes]

    @property
    def links(self) -> list[Link]:
        return [Link(name, food) for name in self.animals for food in self.diet(name)]

    def nodes(self) -> dict[str, Node]:
        """Returns what the diagram shows, even while a diet or a group names what has gone."""
        tables = self._tables()
        known = food_names(tables)
        species = {
            name: replace(row, eats=[food for food in self.diet(name) if food in known])
            for name, row in self.species.items()
        }
        owners = [
            replace(each, creatures=[g for g in each.creatures if g.species in species])
            for each in tables.managers
        ]
        drawable = replace(tables, species=species, managers=owners)
        return {node.name: node for node in nodes_of(drawable, self.names)}

    def label(self, name: str) -> Text:
        return food_label(self._tables(), name)

    def heir_of(self, old: str) -> str | None:
        """Returns the present name of a species that was loaded, or None if it was deleted."""
        name = next((name for name, former in self.former.items() if _same(former, old)), None)
        return old if name and name == self.former[name] else name

    def heirs(self) -> dict[str, str | None]:
        """Returns the new name of each species that was renamed, and None for a deleted one."""
        heirs = {old: self.heir_of(old) for old in self.opened.species}
        return {old: heir for old, heir in heirs.items() if heir != old}

    def is_peopled(self, name: str) -> bool:
        """Tells whether the world has creatures of a species, or will have when it starts."""
        old = self.former.get(name, "")
        founders = (group for manager in self.opened.managers for group in manager.creatures)
        is_founded = any(_same(group.species, old) and group.count for group in founders)
        return bool(self._alive.get(old)) or (is_founded and not self.started)

    def arrivals(self) -> dict[str, Count]:
        """Returns the creatures to add. In a run, the land feeds none of a species with no food."""
        return {
            name: number
            for name, number in self.counts.items()
            if number != "auto" or self.diet(name) or not self.started
        }

    def diet(self, name: str) -> Diet:
        eats = self.species[name].eats or []
        stated = eats if isinstance(eats, dict) else dict.fromkeys(eats)
        return {self._spelt(food): percent for food, percent in stated.items()}

    def percent(self, link: Link) -> int:
        stated = self.diet(link.eater)[link.food]
        return self.usual_percent(link) if stated is None else stated

    def usual_percent(self, link: Link) -> int:
        eater, is_meat = self.species[link.eater], link.food in (*self.species, CORPSE)
        key = "corpse_malus" if is_meat else "food_malus"
        malus: int | None = getattr(eater, key)
        if malus is None:
            malus = usual_numbers(eater.size, is_meat, False, self.opened.rules.max_power)[key]
        return 100 - malus

    def add_from_library(self, name: str, settings: Scenario) -> None:
        """Shows that species or food. ``settings`` tell what the terrains grow by themselves."""
        if name in self.names:
            return
        if name in library.ANIMALS:
            self._add_species(name, library.ANIMALS[name].species())
        elif name in food_names(settings):
            self._show(name)
        else:
            self._add_plant(name, library.PLANTS[name])

    def add_own(self, is_animal: bool) -> str:
        """Adds a species or a plant under a name that is free, which it returns."""
        key = "web_editor.new_animal" if is_animal else "web_editor.new_plant"
        name = next(n for n in (tr(key, number=n) for n in count(1)) if not self._is_taken(n))
        if is_animal:
            self._add_species(name, Species(eats=[]))
        else:
            self._add_plant(name, Plant(terrains=["plain"]))
        return name

    def revise(self, name: str, row: Species | Plant) -> None:
        if isinstance(row, Species):
            self.species[name] = row
        else:
            self.plants[name] = row
        self.changed.emit()

    def set_count(self, name: str, number: Count) -> None:
        self.counts[name] = number
        self.changed.emit()

    def ask_for_lake(self, wanted: bool) -> None:
        self.wants_lake = wanted
        self.changed.emit()

    def link(self, link: Link, percent: int | None = None) -> None:
        """Draws an arrow, or changes its percent. A first food brings an absent eater to life."""
        if link.eater not in self.species:
            raise InputError(message("web_editor.eats_nothing", name=self.label(link.eater)))
        if not (self.diet(link.eater) or self.is_peopled(link.eater)):
            self.counts.setdefault(link.eater, "auto")
        self._set_diet(link.eater, self.diet(link.eater) | {link.food: percent})
        self.changed.emit()

    def unlink(self, link: Link) -> None:
        self._drop_food(link)
        self.changed.emit()

    def remove(self, name: str) -> None:
        self._require_unused_by_events(name, renaming=False)
        for link in self.links:
            if link.food == name:
                self._drop_food(link)
        self.names.remove(name)
        self.plants.pop(name, None)
        self.counts.pop(name, None)
        self.former.pop(name, None)
        if name in self.species:
            if name in SHIPPED_SPECIES:  # it only goes out of sight
                self.species[name] = shipped_species()[name]
            else:
                del self.species[name]
            self.species_removed.emit(name)
        self.changed.emit()

    def can_rename(self, name: str) -> bool:
        return name in (*self.species, *self.plants) and name not in SHIPPED_SPECIES

    def rename(self, old: str, new: str) -> None:
        """Renames a species or an added plant, which keeps its picture and its arrows."""
        check_shape(new, Name, tr("web_editor.name"))
        if self._is_taken(new, but=old):
            raise InputError(message("web_editor.name_taken", name=new))
        if self.started and self.is_peopled(old):
            raise InputError(message("web_editor.lives_already", name=self.label(old)))
        self._require_unused_by_events(old, renaming=True)

        def renamed(name: str) -> str:
            return new if name == old else name

        diets = {name: self.diet(name) for name in self.animals}
        if old in library.ANIMALS and old in self.species:
            self.species[old] = replace(self.species[old], animal=self.species[old].animal or old)
        elif old in library.PLANTS and old in self.plants:
            self.plants[old] = replace(self.plants[old], drawing=self.nodes()[old].picture)
        self.names = list(map(renamed, self.names))
        self.species = {renamed(name): row for name, row in self.species.items()}
        self.plants = {renamed(name): row for name, row in self.plants.items()}
        self.former = {renamed(name): former for name, former in self.former.items()}
        self.counts = {renamed(name): number for name, number in self.counts.items()}
        for eater, diet in diets.items():
            if old in diet:
                self._set_diet(renamed(eater), {renamed(food): n for food, n in diet.items()})
        if new in self.species:
            self.species_renamed.emit(old, new)
        self.changed.emit()

    def _changes_ploidy(self) -> bool:
        kept = ((self.species[name], self.opened.species[old]) for name, old in self.former.items())
        return any(now.ploidy != was.ploidy for now, was in kept)

    def _tables(self) -> Scenario:
        return replace(self.opened, species=self.species, plants=self.plants)

    def _spelt(self, food: str) -> str:
        return next((name for name in self.names if _same(name, food)), food)

    def _is_taken(self, wanted: str, but: str = "") -> bool:
        """A translated name counts too, since two pictures must not bear the same words."""
        others = [name for name in (*food_names(self._tables()), ANY_PLANT) if name != but]
        labels = [render(self.label(name)) for name in self.names if name != but]
        return any(_same(name, wanted) for name in (*others, *labels))

    def _show(self, name: str) -> None:
        self.names.append(name)
        self.changed.emit()

    def _add_species(self, name: str, species: Species) -> None:
        if len(self.species) >= MAX_SPECIES:
            limit = MAX_SPECIES - len(SHIPPED_SPECIES)
            raise InputError(message("web_editor.too_many_species", limit=limit))
        self._require_free(name)
        self.species[name], self.counts[name] = species, "auto"
        self._show(name)

    def _add_plant(self, name: str, plant: Plant) -> None:
        if len(self.plants) >= MAX_PLANTS:
            raise InputError(message("web_editor.too_many_plants", limit=MAX_PLANTS))
        self._require_free(name)
        self.plants[name] = plant
        self._show(name)

    def _require_free(self, name: str) -> None:
        if any(_same(other, name) for other in (*self.species, *self.plants)):
            raise InputError(message("web_editor.name_taken", name=name))

    def _drop_food(self, link: Link) -> None:
        diet = self.diet(link.eater)
        self._set_diet(link.eater, {food: n for food, n in diet.items() if food != link.food})

    def _set_diet(self, name: str, diet: Diet) -> None:
        """A diet states every percent or none."""
        usual = {food: self.usual_percent(Link(name, food)) for food in diet}
        stated = {food: usual[food] if n is None else n for food, n in diet.items()}
        eats = list(diet) if stated == usual else stated
        self.species[name] = replace(self.species[name], eats=eats)

    def _require_unused_by_events(self, name: str, renaming: bool) -> None:
        """An effect follows a new name, but the path of a setting does not."""
        old = self.former.get(name, name if name in self.opened.plants else None)
        if old is None:
            return
        for event in self.opened.events:
            paths = ([step.name for step in parts_of_path(path)] for path in event.set)
            named = [
                step for path in paths if path[0] in ("species", "plants") for step in path[1:]
            ]
            if not renaming:
                named += (getattr(getattr(event, key), "species", None) or "" for key in _EFFECTS)
            if any(_same(each, old) for each in named):
                label = self.label(name)
                raise InputError(message("web_editor.event_uses", event=event.name, name=label))

    def _renamed_in(self, event: WorldEvent) -> WorldEvent:
        for key in _EFFECTS:
            if (effect := getattr(event, key)) and effect.species:
                species = self.heir_of(effect.species) or effect.species
                event = replace(event, **{key: replace(effect, species=species)})
        return event
