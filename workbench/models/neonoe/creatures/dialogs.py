"""Adding creatures, and giving living ones other traits or another IA."""

from collections.abc import Sequence
from typing import Any, get_args

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QFormLayout, QWidget

from engine.core.errors import InputError
from engine.core.jit.kernels import Record
from engine.core.plugins.library import Plugin
from engine.core.settings.forms import FormField
from engine.core.texts.message import Message, message
from engine.neonoe.edits.commands import AddCreatures, Edit, Reconfigure, SetManager, Several
from engine.neonoe.scenario.biology import Biology, biology_of
from engine.neonoe.scenario.settings import CreatureGroup, Health, Scenario
from engine.neonoe.scenario.species import SHIPPED_SPECIES, species_label
from engine.neonoe.tables.traits import REACH_NAMES
from workbench.models.neonoe.access import neonoe_frame
from workbench.models.neonoe.creatures.ecosystem import (
    WEB_IA,
    open_terrains,
    sole_owner,
    species_offered,
)
from workbench.models.neonoe.creatures.founder_body import FounderBody, SexChoice
from workbench.models.neonoe.creatures.ia_chooser import IAChooser, LivingCreature
from workbench.models.neonoe.creatures.manager_dialog import (
    managers_by_species,
    usual_species,
)
from workbench.models.neonoe.genes.genotype_choices import GenotypeChoices
from workbench.shell.dialogs.editing import EditDialog
from workbench.shell.drawing.scenery import rows_of
from workbench.shell.forms.form import FormWidget
from workbench.shell.session.document import Document
from workbench.shell.ui.widgets import STRETCH, column, row

_TRAITS = ("power", *REACH_NAMES)
_HEALTHS: tuple[Health, ...] = get_args(Health)
# The places of some fields in the form that adds creatures.
_MANAGER = 0
_SPECIES = 1
_HEALTH = 3
_REGION = 4
_ONE_CELL = 6
_OWN_TRAITS = 9


def with_its_manager(settings: Scenario, adding: AddCreatures) -> Edit:
    """Returns the same edit, which first creates its manager if the world has none of that name."""
    if any(manager.name == adding.manager for manager in settings.managers):
        return adding
    return Several([SetManager(adding.manager), adding])


def _number(key: str, value: int, low: int, high: int, needs: int | None = None) -> FormField:
    condition = None if needs is None else (needs, True)
    return FormField("number", message(key), value, value, low, high, enabled_when=condition)


def _choice(key: str, options: Sequence[Message | str], chosen: int = 0) -> FormField:
    return FormField("choice", message(key), chosen, 0, options=list(options))


def _trait_fields(settings: Scenario, values: Any, first: int) -> list[FormField]:
    """A check box, which stands at index ``first`` of its form, and the traits that it enables."""
    return [
        FormField(
            "check",
            message("creatures.set_traits"),
            False,
            False,
            help=message("creatures.set_traits.help"),
        ),
        *(
            _number(
                f"trait.{name}",
                int(values[name]),
                1 if name == "power" else 0,
                getattr(settings.rules, f"max_{name}"),
                first,
            )
            for name in _TRAITS
        ),
    ]


def _usual_traits(species: Biology) -> dict[str, int]:
    inherited = {name: getattr(species, name) for name in REACH_NAMES}
    return {"power": species.birth_power // 2, **inherited}


def _species_options(names: list[str]) -> list[Message | str]:
    """Returns the label of each species, then that of a mix of them all."""
    are_built_in = names == list(SHIPPED_SPECIES)
    mix = message("creatures.all_three" if are_built_in else "chart.all_species")
    return [*map(species_label, names), mix]


def _traits(wanted: bool, *values: int) -> dict[str, Any]:
    return dict(zip(_TRAITS, values, strict=True)) if wanted else {}


class _CreatureDialog(EditDialog):
    def __init__(
        self,
        parent: QWidget,
        document: Document,
        title: str,
        fields: list[FormField],
        living: LivingCreature | None,
        ia: Plugin | None = None,
    ) -> None:
        super().__init__(parent, document, title)
        self.form = FormWidget(lambda: fields)
        self.chooser = IAChooser(document, living, ia)
        self.finished.connect(self.chooser.release)
        body = row(column(self.form, STRETCH), self.chooser, grow=self.chooser)
        body.setSpacing(14)
        self.arrange(body, grow=body)
        self.resize(940, 540)

    def submit(self) -> None:
        self.chooser.submit(lambda config: self.send(*self.edit(config)), self.complain)

    def edit(self, config: list[Any] | None) -> tuple[str, Edit]:
        raise NotImplementedError


class AddCreaturesDialog(_CreatureDialog):
    def __init__(
        self,
        parent: QWidget,
        document: Document,
        manager: str | None,
        ia: Plugin | None = None,
        species: str | None = None,
    ) -> None:
        self._frame = frame = neonoe_frame(document)
        settings = frame.settings
        self._own = managers_by_species(settings)
        # None gives each species to its own manager.
        self._managers: list[str | None] = [m.name for m in settings.managers]
        if not settings.managers:
            self._managers.append(sole_owner(settings))
        self._species = species_offered(frame)
        if len(self._own) == len(settings.species):
            self._managers.append(None)
        self._regions = [None, *settings.regions]
        self._terrains = [None, *open_terrains(frame)]
        owners = {frame.managers[n] for n in np.unique(frame.creatures["manager"])}
        idle = (name for name in self._managers if name and name not in owners)
        self._proposed = manager = manager or next(idle, self._managers[0])
        species = species or usual_species(frame, manager)
        if species is None or species not in self._species:
            species = self._species[0]
        if ia is None and settings.is_food_web:
            ia = next((each for each in frame.plugins if each.name == WEB_IA), None)
        managers = [name or message("creatures.own_managers") for name in self._managers]
        most = settings.rules.max_creatures
        fields = [
            _choice("column.manager", managers, self._managers.index(manager)),
            _choice(
                "column.species", _species_options(self._species), self._species.index(species)
            ),
            _number("creatures.count", min(50, most), 1, most),
            _choice("creatures.health", [message(f"health.{state}") for state in _HEALTHS]),
            *self._place_fields(settings, *frame.land.size),
        ]
        fields += _trait_fields(settings, _usual_traits(biology_of(settings)[species]), len(fields))
        floor = _number("setting.creaturegroup.keep", 0, 0, most)
        fields.append(replace(floor, help=message("setting.creaturegroup.keep.help")))
        super().__init__(parent, document, "title.add_creatures", fields, None, ia)
        rows = self.form.layout()
        assert isinstance(rows, QFormLayout)
        self.sex = SexChoice(settings, "creatures.both_sexes", rows)
        self.genotype = GenotypeChoices(settings, {}, rows)
        self.founder_body = FounderBody(settings)
        rows.addRow(self.founder_body)
        self._suit_species()
        self.form.editors[_SPECIES].changed.connect(self._suit_species)
        self.floor = self.form.editors[len(fields) - 1]
        if frame.tick:  # only founders have one
            self.form.hide_row(self.floor)
        uses = {
            _MANAGER: "ecosystem" not in document.kinds,
            _HEALTH: settings.disease,
            _REGION: settings.regions,
        }
        for index, of_use in uses.items():
            if not of_use:
                self.form.hide_row(self.form.editors[index])
        # The user's own choice of manager stays, be it made in the panel or here.
        self._proposes = manager in self._own.values()
        self.form.editors[_MANAGER].changed.connect(self._note_choice)
        self.form.editors[_SPECIES].changed.connect(self._propose_manager)

    def _place_fields(self, settings: Scenario, width: int, height: int) -> list[FormField]:
        regions = [name or message("creatures.whole_map") for name in self._regions]
        terrains = [
            settings.terrains[name].title(name, False) if name else message("creatures.any_terrain")
            for name in self._terrains
        ]
        return [
            replace(_choice("creatures.region", regions), enabled_when=(_ONE_CELL, False)),
            replace(_choice("creatures.terrain", terrains), enabled_when=(_ONE_CELL, False)),
            FormField(
                "check",
                message("creatures.set_place"),
                False,
                False,
                help=message("creatures.set_place.help"),
            ),
            _number("creatures.x", width // 2, 0, width - 1, needs=_ONE_CELL),
            _number("creatures.y", height // 2, 0, height - 1, needs=_ONE_CELL),
        ]

    def _note_choice(self) -> None:
        chosen = self._managers[self.form.editors[_MANAGER].read()]
        self._proposes = chosen == self._proposed
        if (species := usual_species(self._frame, chosen)) and species in self._species:
            with QSignalBlocker(self.form.editors[_SPECIES]):  # or it would propose a manager
                self.form.editors[_SPECIES].write(self._species.index(species))
            self._suit_species()

    def _chosen_species(self) -> list[str]:
        """Returns the one that is chosen, or all of them for a mix."""
        names = self._species
        chosen = self.form.editors[_SPECIES].read()
        return [names[chosen]] if chosen < len(names) else names

    def _suit_species(self) -> None:
        editors = self.form.editors
        chosen = self._chosen_species()
        self.sex.offer_for(chosen)
        self.genotype.offer_for(chosen)
        self.founder_body.show_species(chosen[0])
        if not editors[_OWN_TRAITS].read():
            usual = _usual_traits(biology_of(self._frame.settings)[chosen[0]])
            for index, name in enumerate(_TRAITS, _OWN_TRAITS + 1):
                editors[index].write(usual[name])

    def _propose_manager(self) -> None:
        chosen = self._chosen_species()
        own = self._own.get(chosen[0]) if len(chosen) == 1 else None
        if self._proposes and own in self._managers:
            self._proposed = own
            with QSignalBlocker(self.form.editors[_MANAGER]):  # or it would propose a species
                self.form.editors[_MANAGER].write(self._managers.index(own))

    def edit(self, config: list[Any] | None) -> tuple[str, Edit]:
        assert self.document
        *values, keep = self.form.values()
        manager, _, count, health, region, terrain, placed, x, y, *traits = values
        plugin = self.chooser.plugin
        kinds = self._chosen_species()
        group = CreatureGroup(
            ia=plugin.reference,
            at=(x, y) if placed else None,
            region=None if placed else self._regions[region],
            terrain=None if placed else self._terrains[terrain],
            health=_HEALTHS[health],
            mixed_ages=not traits[0],
            config=config,
            keep=keep,
            traits=self.founder_body.traits(),
            **_traits(*traits),
        )
        groups: dict[str, list[CreatureGroup]] = {}
        for first, kind in enumerate(kinds):
            if share := len(range(first, count, len(kinds))):
                owner = self._managers[manager] or self._own[kind]
                genotype, sex = self.genotype.genotype(kind), self.sex.sex(kind)
                own = replace(group, species=kind, count=share, genotype=genotype, sex=sex)
                groups.setdefault(owner, []).append(own)
        settings = neonoe_frame(self.document).settings
        edits = [
            with_its_manager(settings, AddCreatures(*owned, (plugin,))) for owned in groups.items()
        ]
        return "edit.add_creatures", Several(edits) if len(edits) > 1 else edits[0]


class ReconfigureDialog(_CreatureDialog):
    """Gives the selected creatures other traits, or another IA."""

    def __init__(
        self,
        parent: QWidget,
        document: Document,
        ids: list[int],
        first: Record,
        living: LivingCreature,
    ) -> None:
        self._ids = ids
        frame = neonoe_frame(document)
        kinds = {
            (s, frame.ias[t].label) for s, t in rows_of(frame, ids)[["species", "team"]].tolist()
        }
        fields = [FormField("label", message("creatures.selected", count=len(ids)))]
        fields += _trait_fields(neonoe_frame(document).settings, first, len(fields))
        super().__init__(parent, document, "title.reconfigure", fields, living)
        rows = self.form.layout()
        assert isinstance(rows, QFormLayout)
        self.sex = SexChoice(frame.settings, "creatures.same_sex", rows)
        self.sex.offer_for([frame.settings.species_names[species] for species, _ in kinds])
        self.own_body = FounderBody(frame.settings)
        self.own_body.show_living(np.array([first]))
        rows.addRow(self.own_body)
        if len(kinds) > 1:
            self.complain(InputError(message("creatures.mixed", id=str(ids[0]))))

    def edit(self, config: list[Any] | None) -> tuple[str, Edit]:
        traits = _traits(*self.form.values()[1:])
        traits |= {"traits": self.own_body.traits(), "sex": self.sex.value}
        return "edit.reconfigure", Reconfigure(self._ids, self.chooser.plugin, config, **traits)
