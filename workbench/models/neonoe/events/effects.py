"""The parts of an event's dialog that paint, pour, remove, add, infect, catch and hunt."""

from collections.abc import Callable, Iterable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QFormLayout, QWidget

from engine.core.edits.events import ScheduledEvent
from engine.core.simulation.protocol import Command
from engine.core.texts.message import message
from engine.neonoe.edits.commands import SetManager
from engine.neonoe.edits.painting import pouring_by_hand
from engine.neonoe.scenario.field_checks import check_pouring
from engine.neonoe.scenario.fields import Pouring, field_label
from engine.neonoe.scenario.geography import BARRIERS
from engine.neonoe.scenario.hunts import Hunt
from engine.neonoe.scenario.settings import (
    MAX_CREATURES,
    Among,
    Arrival,
    Catch,
    Disease,
    Infection,
    Painting,
    Removal,
    Scenario,
    WorldEvent,
)
from engine.neonoe.scenario.species import species_label
from workbench.models.neonoe.access import neonoe_frame, universe_of
from workbench.models.neonoe.barriers import with_barriers
from workbench.models.neonoe.creatures.ecosystem import (
    WEB_IA,
    number_proposed,
    open_terrains,
    sole_owner,
    species_offered,
)
from workbench.models.neonoe.creatures.founder_body import FounderBody, SexChoice
from workbench.models.neonoe.creatures.ia_names import ia_names
from workbench.models.neonoe.creatures.manager_dialog import usual_species
from workbench.models.neonoe.deposits import WAYS, DepositForm, usual_amount
from workbench.models.neonoe.drawing.colours import manager_colours, terrain_label
from workbench.models.neonoe.genes.genotype_choices import GenotypeChoices
from workbench.shell.event_effects import Effect, Outcome
from workbench.shell.forms.fields import NumberBox
from workbench.shell.forms.settings_form import SettingsForm
from workbench.shell.session.document import Document
from workbench.shell.session.session import Session
from workbench.shell.ui.colours import unused_colour
from workbench.shell.ui.language import Text, bind, tr
from workbench.shell.ui.numbers import Bounds
from workbench.shell.ui.widgets import Choice, Label, column, hint

_AS_DRAWN = "\n"  # no region has this name


def _choice(options: Iterable[tuple[str | None, Text]], chosen: str | None) -> Choice:
    """Returns a list with ``chosen`` picked, even if a file spelt it in another case."""
    choice = Choice(listed := list(options))
    folded = (chosen or "").casefold()
    spellings = folded, folded.strip()
    choice.choose(next((v for v, _ in listed if v and v.casefold() in spellings), None))
    return choice


def _places(settings: Scenario, chosen: str | None, cells: int = 0) -> Choice:
    drawn = [(_AS_DRAWN, message("events.cells", count=cells))] if cells else []
    regions = ((name, name) for name in settings.regions)
    options: list[tuple[str | None, Text]] = [(None, message("events.everywhere"))]
    options += [*regions, *drawn]
    return _choice(options, _AS_DRAWN if cells else chosen)


def _terrains(names: Iterable[str]) -> list[tuple[str | None, Text]]:
    return [(name, terrain_label(name)) for name in names]


class _WorldEffect(Effect[Scenario]):
    def __init__(self, document: Document, event: ScheduledEvent) -> None:
        super().__init__(document, event)
        assert isinstance(event, WorldEvent)
        self._frame = neonoe_frame(document)
        self.settings = self._frame.settings
        self._is_ecosystem = "ecosystem" in document.kinds
        self.fill(document, event)

    def fill(self, document: Document, event: WorldEvent) -> None:
        raise NotImplementedError

    def _species(self, chosen: str | None) -> list[tuple[str | None, Text]]:
        return [(name, species_label(name)) for name in species_offered(self._frame, chosen)]

    def arrange(self, choices: dict[str, QWidget], *forms: QWidget) -> None:
        self.rows = rows = QFormLayout()
        for key, choice in choices.items():
            rows.addRow(Label(message(key)), choice)
            if key == "column.manager" and self._is_ecosystem:
                rows.setRowVisible(choice, False)
        layout = column(rows, *forms)
        self.setLayout(layout)
        layout.setContentsMargins(22, 0, 4, 8)


class PaintEffect(_WorldEffect):
    key = "paint"

    def fill(self, document: Document, event: WorldEvent) -> None:
        self._first = first = event.paint or Painting(terrain="desert")
        self.terrain = _choice(_terrains({**self.settings.terrains, **BARRIERS}), first.terrain)
        self.place = _places(self.settings, first.region, sum(run[2] for run in first.cells))
        self.form = SettingsForm(first, first, ["shore"])
        self.arrange({"events.terrain": self.terrain, "events.where": self.place}, self.form)

    def outcome(self) -> Outcome[Scenario]:
        painting = replace(self.form.applied_to(self._first), terrain=self.terrain.value)
        if self.place.value != _AS_DRAWN:
            painting = replace(painting, region=self.place.value, cells=[])
        return Outcome(painting, partial(with_barriers, names=[painting.terrain]))


class PourEffect(_WorldEffect):
    key = "pour"
    acts_at_once = True

    @classmethod
    def suits(cls, document: Document) -> bool:
        return "fields" in document.kinds

    def fill(self, document: Document, event: WorldEvent) -> None:
        self._world, fields = document.world, self.settings.fields
        name, field = next(iter(fields.items()))
        first = event.pour or Pouring(field=name, amount=usual_amount(field))
        self.field = _choice(((name, field_label(name)) for name in fields), first.field)
        self.way = Choice(WAYS.items())
        self.way.choose(first.replaces)
        self.form = DepositForm(first, self.settings, self._frame.land.size)
        self.arrange(
            {"fields.what": self.field, "fields.way": self.way},
            self.form,
            hint(message("fields.stays")),
        )
        self.form.in_rows(self.rows)

    def _pouring(self) -> Pouring:
        pouring = self.form.deposit()
        assert isinstance(pouring, Pouring)
        everywhere = pouring.everywhere and not pouring.has_place
        return replace(
            pouring, field=self.field.value, replaces=self.way.value, everywhere=everywhere
        )

    def outcome(self) -> Outcome[Scenario]:
        return Outcome(self._pouring())

    def at_once(self) -> Callable[[Session], None]:
        pouring, number = self._pouring(), self._world

        def pour(session: Session) -> None:
            world = universe_of(session).worlds[number]
            check_pouring(world.settings, pouring, world.size, "pour")
            session.edit("edit.pour", replace(pouring_by_hand(world, pouring), world=number))

        return pour


class _EffectOnCreatures(_WorldEffect):
    """An effect on some creatures, which are picked by species, manager and region."""

    def offer(self, first: Among, *forms: QWidget) -> None:
        everyone = [(None, message("events.all"))]
        managers = ((manager.name, manager.name) for manager in self.settings.managers)
        self.species = _choice([*everyone, *self._species(first.species)], first.species)
        self.manager = _choice([*everyone, *managers], first.manager)
        self.place = _places(self.settings, first.region)
        choices = {"column.species": self.species, "column.manager": self.manager}
        self.arrange({**choices, "events.where": self.place}, *forms)

    def chosen_creatures(self, first: Removal | Infection, form: SettingsForm) -> Among:
        """Returns whom the form names.

        Once it is changed, that no longer means the very creatures that were picked by hand.
        """
        bounds = {"species": self.species.value, "manager": self.manager.value}
        among = replace(form.applied_to(first), region=self.place.value, **bounds)
        return among if among == first else replace(among, ids=[])


class RemoveEffect(_EffectOnCreatures):
    key = "remove"

    def fill(self, document: Document, event: WorldEvent) -> None:
        self._first = event.remove or Removal(percent=50)
        self.form = SettingsForm(self._first, self._first, ["percent"])
        self.offer(self._first, self.form)

    def outcome(self) -> Outcome[Scenario]:
        return Outcome(self.chosen_creatures(self._first, self.form))


class InfectEffect(_EffectOnCreatures):
    key = "infect"

    def fill(self, document: Document, event: WorldEvent) -> None:
        self._first = event.infect or Infection(count=5)
        self.form = SettingsForm(self._first, self._first, ["count"])
        self.disease = SettingsForm(self.settings.disease or Disease(), Disease())
        self.offer(self._first, self.form, hint(message("events.disease")), self.disease)

    def outcome(self) -> Outcome[Scenario]:
        changes = self.disease.changes()

        def with_disease(settings: Scenario) -> Scenario:
            return replace(settings, disease=replace(settings.disease or Disease(), **changes))

        return Outcome(self.chosen_creatures(self._first, self.form), with_disease)


class AddEffect(_WorldEffect):
    key = "add"

    def fill(self, document: Document, event: WorldEvent) -> None:
        names = [m.name for m in self.settings.managers]
        newcomers = tr("events.invaders")
        frame = neonoe_frame(document)
        owner = sole_owner(self.settings)
        species = usual_species(frame, owner) or species_offered(frame)[0]
        usual = Arrival(manager=owner, species=species, count=10, mixed_ages=True)
        if self.settings.is_food_web:
            usual = replace(usual, ia=WEB_IA)
        self._first = first = event.add or usual
        managers: dict[str | None, Text] = {name: name for name in names}
        for name in (first.manager, newcomers):
            if name.casefold() not in map(str.casefold, names):
                managers[name] = message("events.new_manager", name=name)
        shown = ia_names(document.library, (ia.plugin for ia in frame.ias if ia.plugin.sources))
        ias = {name: name for name in shown}
        ias[first.ia.partition("@")[0]] = first.ia
        self.manager = _choice(managers.items(), first.manager)
        self.species = _choice(self._species(first.species), first.species)
        self.ia = _choice(
            ((value, shown.get(name, name)) for name, value in sorted(ias.items())), first.ia
        )
        self.place = _places(
            self.settings, first.region, len(first.places) or (1 if first.at else 0)
        )
        anywhere = (None, message("events.any_terrain"))
        self.terrain = _choice([anywhere, *_terrains(open_terrains(frame))], first.terrain)
        self.count = NumberBox(
            Bounds(1, MAX_CREATURES),
            10 if first.count == "auto" else first.count,
            label=message("creatures.count"),
        )
        self.is_auto = QCheckBox()
        bind(self.is_auto, self.is_auto.setText, "events.auto_count")
        self.is_auto.setChecked(first.count == "auto")
        self.arrange(
            {
                "creatures.count": self.count,
                "column.species": self.species,
                "column.manager": self.manager,
                "column.ia": self.ia,
                "events.where": self.place,
                "events.terrain": self.terrain,
            }
        )
        self.rows.insertRow(1, "", self.is_auto)
        self.is_auto.toggled.connect(self._propose_count)
        self.species.currentIndexChanged.connect(self._propose_count)
        self._propose_count()
        self.sex = SexChoice(self.settings, "creatures.both_sexes", self.rows)
        self.sex.choose(first.sex)
        self.genotype = GenotypeChoices(self.settings, first.genotype, self.rows)
        self.founder_body = FounderBody(self.settings, first.traits)
        self.rows.addRow(self.founder_body)
        self.species.currentIndexChanged.connect(self._offer_genes)
        self.manager.activated.connect(
            lambda: self.species.choose(usual_species(frame, self.manager.value))
        )
        self._offer_genes()

    def _propose_count(self) -> None:
        """Shows what "auto" would give on the land as it is now."""
        self.count.setEnabled(not self.is_auto.isChecked())
        if self.is_auto.isChecked():
            self.count.set_value(max(1, number_proposed(self._frame, self.species.value)))

    def _offer_genes(self) -> None:
        self.sex.offer_for([self.species.value])
        self.genotype.offer_for([self.species.value])
        self.founder_body.show_species(self.settings.species_name(self.species.value))

    def outcome(self) -> Outcome[Scenario]:
        name = self.manager.value
        count = "auto" if self.is_auto.isChecked() else round(self.count.value())
        arrival = replace(self._first, manager=name, species=self.species.value, count=count)
        genotype, sex = self.genotype.genotype(arrival.species), self.sex.sex(arrival.species)
        arrival = replace(arrival, genotype=genotype, sex=sex, traits=self.founder_body.traits())
        if self.ia.value != arrival.ia:
            arrival = replace(arrival, ia=self.ia.value, config=None, memory=None)
        if self.place.value != _AS_DRAWN:
            place = {"region": self.place.value, "terrain": self.terrain.value}
            arrival = replace(arrival, at=None, places=[], **place)

        def its_manager(settings: Scenario) -> list[Command]:
            colours = manager_colours(settings)
            return [] if name in colours else [SetManager(name, unused_colour(colours.values()))]

        return Outcome(arrival, first=its_manager)


class HuntEffect(_WorldEffect):
    key = "hunt"

    def fill(self, document: Document, event: WorldEvent) -> None:
        self._first = first = event.hunt or Hunt(species=species_offered(self._frame)[0])
        eyes = dict.fromkeys([first.eye, "stand_in", "chance"])
        self.species = _choice(self._species(first.species), first.species)
        self.eye = _choice(((eye, message(f"hunt.eye.{eye}")) for eye in eyes), first.eye)
        self.form = SettingsForm(first, first, ["count"])
        self.arrange({"column.species": self.species, "game.eye": self.eye}, self.form)

    def outcome(self) -> Outcome[Scenario]:
        """Once it is changed, it no longer means the very prey that were clicked."""
        hunt = self.form.applied_to(self._first)
        hunt = replace(hunt, species=self.species.value, eye=self.eye.value)
        return Outcome(hunt if hunt == self._first else replace(hunt, ids=[], seed=None))


class CatchEffect(_WorldEffect):
    key = "catch"

    def fill(self, document: Document, event: WorldEvent) -> None:
        self._first = first = event.catch or Catch(species=species_offered(self._frame)[0])
        left, top, right, bottom = first.area.bounds if first.area else (0, 0, 0, 0)
        self.species = _choice(
            [(None, message("events.all")), *self._species(first.species)], first.species
        )
        self.place = _places(self.settings, first.region, (right - left) * (bottom - top))
        self.form = SettingsForm(first, first, ["count", "mark", "clear"])
        self.arrange({"column.species": self.species, "events.where": self.place}, self.form)

    def outcome(self) -> Outcome[Scenario]:
        catch = replace(self.form.applied_to(self._first), species=self.species.value)
        if self.place.value != _AS_DRAWN:
            catch = replace(catch, region=self.place.value, area=None)
        return Outcome(catch)
