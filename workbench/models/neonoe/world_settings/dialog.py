"""The dialog that makes a NeoNoe world, or changes its settings."""

from itertools import pairwise

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from engine.core.errors import InputError
from engine.core.settings import schema
from engine.core.texts.message import message
from engine.neonoe.edits.commands import Edit, SetMap, SetSettings, Several
from engine.neonoe.model import MODEL
from engine.neonoe.scenario import validation
from engine.neonoe.scenario.geography import BARRIERS
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.scenario.species import species_label
from engine.neonoe.tables.traits import TRAIT_NAMES
from workbench.models.neonoe.access import neonoe_frame
from workbench.models.neonoe.creatures.manager_dialog import species_managers
from workbench.models.neonoe.genes.page import GenesPage
from workbench.models.neonoe.genes.revising import settings_on_the_way
from workbench.models.neonoe.world_settings.barriers import with_barriers, with_water_for
from workbench.models.neonoe.world_settings.disease_page import DiseasePage
from workbench.models.neonoe.world_settings.map_page import MapPage
from workbench.models.neonoe.world_settings.species_grid import SpeciesGrid
from workbench.models.neonoe.world_settings.terrains_page import TerrainsPage
from workbench.shell.dialogs.tabbed import Create, TabbedDialog, page
from workbench.shell.forms.advanced import AdvancedFold
from workbench.shell.forms.settings_form import SettingsForm
from workbench.shell.session.document import Document
from workbench.shell.ui.widgets import Label, hint

_DEFAULT = Scenario(model="neonoe")
_FIXED_ONCE_STARTED = [name for name in MODEL.start_only if name != "port"]
_BIRTHS = ("reproduction", "mating", "birth_share")
_ECONOMY = (
    "combat_blur",
    "upkeep_rate",
    *(f"{trait}_upkeep" for trait in TRAIT_NAMES),
    "growth_rate",
    "decay_rate",
    "corpse_decay",
)
_LIMITS = (
    "max_age",
    "max_power",
    *(f"max_{trait}" for trait in TRAIT_NAMES),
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
        self.blank = replace(
            with_barriers(self.blank, BARRIERS),
            managers=species_managers(),
        )
        frame = neonoe_frame(document) if document else None
        shown = self.shown
        self.general = SettingsForm(shown, _DEFAULT, ("name", *_FIXED_ONCE_STARTED))
        self.port = SettingsForm(shown, _DEFAULT, ("port",))
        self.port.setEnabled(not self.started)
        self.advanced = AdvancedFold(self.port)
        self.terrains = TerrainsPage(shown.terrains)
        self.species = SpeciesGrid(shown.species)
        self.rules = [
            SettingsForm(shown.rules, _DEFAULT.rules, names)
            for names in (_BIRTHS, _ECONOMY, _LIMITS)
        ]
        self.mutation = SettingsForm(shown.mutation, _DEFAULT.mutation)
        self.genes = GenesPage(shown, self.terrains.keyed, self.started)
        self.disease = DiseasePage(shown.disease)
        self.arena = SettingsForm(shown.arena, _DEFAULT.arena)
        self.network = SettingsForm(
            shown.network, _DEFAULT.network, ("lockstep", "turn_time", "grace", "open_view")
        )
        self.newcomer = _newcomer_form(shown)
        self.map = MapPage(self._settings, frame, may_keep=frame is not None)
        self.general.changed.connect(self._lock)
        self._lock()
        pages = {
            "general": page([self.general, self.note, hint(message("world.type")), self.advanced]),
            "map": self.map,
            "terrains": self.terrains,
            "species": page([self.species]),
            "evolution": page(self.rules[:1], [self.mutation]),
            "genes": self.genes,
            "rules": page(self.rules[1:2], self.rules[2:]),
            "disease": page([self.disease]),
            "arena": page([self.arena, hint(message("world.arena"))]),
            "network": page(
                [self.network], [Label(message("world.newcomer"), wrap=True), self.newcomer]
            ),
        }
        self.arrange_tabs(pages, tab)
        if "ecosystem" in (document or shown).kinds:
            self.tabs.setTabVisible(self.tabs.indexOf(pages["arena"]), False)
            for name in ("max_per_manager", "max_managers"):
                self.rules[-1].hide_row(self.rules[-1].editor(name))
        self.resize(1000, self.height())  # for a gene's effects

    def _lock(self) -> None:
        self.general.lock_names(_FIXED_ONCE_STARTED if self.started else ())
        self.arena.setEnabled(self.general.value("type") == "arena")

    def _settings(self) -> Scenario:
        old = self.shown
        rules = old.rules
        for form in self.rules:
            rules = form.applied_to(rules)
        general: Scenario = self.port.applied_to(self.general.applied_to(old))
        return replace(
            general,
            terrains=self.terrains.terrains(),
            rules=rules,
            genes=self.genes.genes(),
            markers=self.genes.markers.markers(),
            disease=self.disease.disease(),
            arena=self.arena.applied_to(old.arena) if general.type == "arena" else _DEFAULT.arena,
            network=replace(
                self.network.applied_to(old.network),
                newcomer=self.newcomer.applied_to(old.network.newcomer),
            ),
            mutation=self.mutation.applied_to(old.mutation),
            species=self.species.species(),
        )

    def _check_genes(self) -> None:
        try:
            self.genes.check()
        except InputError:
            self.tabs.setCurrentWidget(self.genes)
            raise

    def _edits(self, settings: Scenario) -> list[Edit]:
        steps = [self.shown, *settings_on_the_way(self.shown, settings, self.genes.drafts)]
        return [SetSettings.between(*pair) for pair in pairwise(steps)]

    def submit(self) -> None:
        self.terrains.check()
        self._check_genes()
        settings = self._settings()
        schema.read(
            schema.write(replace(settings, map=_DEFAULT.map, managers=[], ias=[])), Scenario
        )
        new_map = self.map.new_map(settings)
        settings = with_water_for(settings, new_map) if new_map else settings
        if self.document is None:
            settings = replace(settings, map=new_map)
            validation.check_alone(settings)
            self.create_world(settings)
            self.accept()
        elif new_map:
            self.send("edit.settings", Several([*self._edits(settings), SetMap(new_map)]))
        else:
            vegetation = self.map.form.value("initial_vegetation")
            settings = replace(settings, map=replace(settings.map, initial_vegetation=vegetation))
            if settings == self.shown:
                self.accept()
            else:
                edits = self._edits(settings)
                self.send("edit.settings", Several(edits) if len(edits) > 1 else edits[0])
