"""The dialog that makes a NeoNoe world, or changes its settings."""

from itertools import pairwise

from msgspec.structs import replace
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from engine.core.errors import InputError
from engine.core.settings import schema
from engine.core.texts.message import message
from engine.neonoe.edits.commands import Edit, SetMap, SetSettings, Several
from engine.neonoe.model import MODEL
from engine.neonoe.scenario import validation
from engine.neonoe.scenario.geography import Map
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.scenario.species import species_label
from engine.neonoe.tables.traits import REACH_NAMES
from workbench.models.neonoe.access import neonoe_frame, universe_of
from workbench.models.neonoe.barriers import with_water_for
from workbench.models.neonoe.creatures.ecosystem import head_counts
from workbench.models.neonoe.food_web import applying
from workbench.models.neonoe.food_web.draft import WebDraft
from workbench.models.neonoe.food_web.page import FoodWebPage
from workbench.models.neonoe.food_web.populating import nature, populating_edits
from workbench.models.neonoe.food_web.ready_made import WEBS
from workbench.models.neonoe.genes.page import GenesPage
from workbench.models.neonoe.genes.revising import settings_on_the_way
from workbench.models.neonoe.world_settings.disease_page import DiseasePage
from workbench.models.neonoe.world_settings.fields.drafts import (
    renamed_events,
    settings_before_new_fields,
)
from workbench.models.neonoe.world_settings.fields.page import FieldsPage
from workbench.models.neonoe.world_settings.map_page import MapPage
from workbench.models.neonoe.world_settings.starts import FIRST_START, StartChooser, starting_world
from workbench.models.neonoe.world_settings.terrains_page import TerrainsPage
from workbench.models.neonoe.world_settings.traits_page import TraitsPage
from workbench.shell.dialogs.tabbed import Create, TabbedDialog, page
from workbench.shell.forms.advanced import AdvancedFold
from workbench.shell.forms.settings_form import SettingsForm
from workbench.shell.session.document import Document
from workbench.shell.session.session import Session
from workbench.shell.ui.language import tr
from workbench.shell.ui.widgets import Label, hint

_DEFAULT = Scenario(model="neonoe")
_FIXED_ONCE_STARTED = [name for name in MODEL.start_only if name != "port"]
_SIZE = QSize(1180, 640)  # for the food web's diagram
_OF_OWNERS = ("max_per_manager", "max_managers")
_BIRTHS = ("reproduction", "mating", "birth_share")
_ECONOMY = (
    "combat_blur",
    "upkeep_rate",
    *(f"{trait}_upkeep" for trait in REACH_NAMES),
    "neuron_upkeep",
    "growth_rate",
    "decay_rate",
    "corpse_decay",
)
_LIMITS = (
    "max_age",
    "max_power",
    *(f"max_{trait}" for trait in REACH_NAMES),
    "max_creatures",
    "max_per_manager",
    "max_managers",
    "work_budget",
)


def _newcomer_form(settings: Scenario) -> SettingsForm:
    newcomer = settings.network.newcomer
    return SettingsForm(
        replace(newcomer, species=settings.species_name(newcomer.species)),
        _DEFAULT.network.newcomer,
        offered={"species": {name: species_label(name) for name in settings.species}},
    )


class WorldDialog(TabbedDialog[Scenario]):
    def __init__(
        self,
        parent: QWidget,
        document: Document | None,
        create: Create | None = None,
        tab: str = "general",
    ) -> None:
        super().__init__(parent, document, Scenario(model="neonoe"), create)
        self.blank = self._started_from(FIRST_START)
        frame = neonoe_frame(document) if document else None
        shown = self.shown
        self.web = WebDraft(shown, head_counts(frame) if frame else {}, self.started)
        self.start = None if document else StartChooser()
        self.general = SettingsForm(shown, _DEFAULT, ("name", *_FIXED_ONCE_STARTED))
        self.port = SettingsForm(shown, _DEFAULT, ("port",))
        self.port.setEnabled(not self.started)
        self.advanced = AdvancedFold(self.port)
        self.terrains = TerrainsPage(shown.terrains)
        self.rules = [
            SettingsForm(shown.rules, _DEFAULT.rules, names)
            for names in (_BIRTHS, _ECONOMY, _LIMITS)
        ]
        self.mutation = SettingsForm(shown.mutation, _DEFAULT.mutation)
        self.fields = FieldsPage(shown, self._on_coming_map, self.web, frame.tick if frame else 0)
        self.genes = GenesPage(
            shown,
            self.terrains.keyed,
            self.fields.poisons,
            lambda: self.web.species,
            self.web.carriers,
            self.started,
        )
        self.traits = TraitsPage(shown, self.web.carriers, self.web.sexed)
        for follower in (self.genes, self.traits, self.fields):
            self.web.species_renamed.connect(follower.follow_species)
            self.web.species_removed.connect(follower.follow_species)
        self.disease = DiseasePage(shown.disease)
        self.arena = SettingsForm(shown.arena, _DEFAULT.arena)
        self.network = SettingsForm(
            shown.network, _DEFAULT.network, ("lockstep", "turn_time", "grace", "open_view")
        )
        self.newcomer = _newcomer_form(shown)
        self.map = MapPage(self._settings, frame, may_keep=frame is not None)
        self.food_web = FoodWebPage(self.web, self._settings, self.map.land_job)
        self.general.changed.connect(self._lock)
        general = [self.general, self.note, hint(message("world.type")), self.advanced]
        self._pages = {
            "general": page([self.start, *general] if self.start else general),
            "food_web": self.food_web,
            "map": self.map,
            "terrains": self.terrains,
            "evolution": page(self.rules[:1], [self.mutation]),
            "traits": page([self.traits]),
            "genes": self.genes,
            "rules": page(self.rules[1:2], self.rules[2:]),
            "disease": page([self.disease]),
            "fields": self.fields,
            "arena": page([self.arena, hint(message("world.arena"))]),
            "network": page(
                [self.network], [Label(message("world.newcomer"), wrap=True), self.newcomer]
            ),
        }
        self.arrange_tabs(self._pages, tab)
        self.resize(_SIZE)
        if self.start:
            self.start.chosen.connect(self._start_from)
            self._start_from(FIRST_START)
        self._lock()

    def restore_defaults(self) -> None:
        if self.tabs.currentWidget() is not self.food_web:
            super().restore_defaults()
        elif self.food_web.details:
            self.food_web.details.reset()

    def _started_from(self, start: str) -> Scenario:
        name = tr(f"start.{start}" if start in WEBS else "world.new")
        return replace(starting_world(start), name=name, seed=self.blank.seed)

    def _start_from(self, start: str) -> None:
        """Loads its species, terrains and map. What was typed in the other tabs stays."""
        is_named = self.general.value("name") != self.blank.name
        self.blank = self._started_from(start)
        if not is_named:
            self.general.write("name", self.blank.name)
        self.terrains.load(self.blank.terrains)
        self.map.load(self.blank)
        self.web.load(self.blank)
        self.fields.give_optima()
        self.food_web.shelf.turn_to(self.web.names)
        for name in self.web.animals if start in WEBS else ():
            self.web.set_count(name, "auto")
        self._lock()

    def _lock(self) -> None:
        self.general.lock_names(_FIXED_ONCE_STARTED if self.started else ())
        self.arena.setEnabled(self.general.value("type") == "arena")
        is_ecosystem = "ecosystem" in (self.document or self.shown).kinds
        has_owners = not is_ecosystem or self.general.value("type") != "arena"
        for name in _OF_OWNERS:
            self.rules[-1].hide_row(self.rules[-1].editor(name), not has_owners)
        may_be_hosted = has_owners or self.document is not None
        for name, is_shown in (("arena", has_owners), ("network", may_be_hosted)):
            self.tabs.setTabVisible(self.tabs.indexOf(self._pages[name]), is_shown)

    def _settings(self) -> Scenario:
        old = self.shown
        rules = old.rules
        for form in self.rules:
            rules = form.applied_to(rules)
        general: Scenario = self.port.applied_to(self.general.applied_to(old))
        settings = replace(
            general,
            name=self.general.value("name"),
            terrains=self.terrains.terrains(),
            rules=rules,
            genes=self.genes.genes(),
            fields=self.fields.fields(),
            events=renamed_events(old.events, self.fields.new_names()),
            traits=self.traits.traits(),
            speciation=self.traits.clades.speciation(),
            markers=self.genes.markers.markers(),
            disease=self.disease.disease(),
            arena=self.arena.applied_to(old.arena) if general.type == "arena" else _DEFAULT.arena,
            network=replace(
                self.network.applied_to(old.network),
                newcomer=self.newcomer.applied_to(old.network.newcomer),
            ),
            mutation=self.mutation.applied_to(old.mutation),
        )
        return self.web.applied_to(settings)

    def _on_coming_map(self) -> Scenario:
        """Returns the settings with a map of the size that OK would leave."""
        settings = self._settings()
        width, height = neonoe_frame(self.document).land.size if self.document else (1, 1)
        return replace(settings, map=self.map.new_map(settings) or Map(width=width, height=height))

    def _check(self, tab: FieldsPage | GenesPage) -> None:
        try:
            tab.check()
        except InputError:
            self.tabs.setCurrentWidget(tab)
            raise

    def _edits(self, settings: Scenario) -> list[Edit]:
        steps = [self.shown, *settings_before_new_fields(self.shown, self.fields.new_names())]
        steps += settings_on_the_way(steps[-1], settings, self.genes.drafts)
        return [SetSettings.between(*pair) for pair in pairwise(steps)]

    def submit(self) -> None:
        self.food_web.finish_typing()
        self.terrains.check()
        self.traits.check()
        self._check(self.fields)
        self._check(self.genes)
        settings = self._settings()
        schema.read(
            schema.write(replace(settings, map=_DEFAULT.map, managers=[], ias=[])), Scenario
        )
        if new_map := self.map.new_map(settings):
            settings = with_water_for(settings, new_map)
            new_map = applying.map_with_lake(settings, new_map) if self.web.wants_lake else new_map
        if self.document is None:
            self._create(replace(settings, map=new_map))
        elif new_map:
            self._apply([*self._edits(settings), SetMap(new_map)], settings)
        else:
            vegetation = self.map.form.value("initial_vegetation")
            settings = replace(settings, map=replace(settings.map, initial_vegetation=vegetation))
            edits = [] if settings == self.shown else self._edits(settings)
            if self.web.wants_lake:
                edits.append(applying.digging(settings, neonoe_frame(self.document)))
            self._apply(edits, settings)

    def _create(self, settings: Scenario) -> None:
        owner = nature(self.web.counts)
        if owner.creatures or not settings.managers:
            settings = replace(settings, managers=[*settings.managers, owner])
        validation.check_alone(settings)
        self.create_world(settings)
        self.accept()

    def _apply(self, edits: list[Edit], settings: Scenario) -> None:
        """Makes one edit of these, and of the creatures that come and go with their species."""
        assert self.document
        world, heirs = self.document.world, self.web.heirs()
        arrivals = populating_edits(settings, self.web.arrivals())
        if not (edits or heirs or arrivals):
            self.accept()
            return

        def job(session: Session) -> None:  # on the worker, where the creatures are known
            frame = universe_of(session).frame(world)
            parts = [
                *applying.departures(frame, heirs),
                *edits,
                *applying.returns(frame, heirs, settings),
                *arrivals,
            ]
            if parts:
                edit = Several(parts) if len(parts) > 1 else parts[0]
                session.edit("edit.settings", replace(edit, world=world))

        self.document.change(
            job, self.if_open(lambda _: self.accept()), self.if_open(self.complain)
        )
