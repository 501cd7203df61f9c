"""The side of the Food web page that edits what is chosen: a species, a plant or an arrow."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from math import log
from typing import Any, NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QSlider, QWidget

from engine.core.errors import InputError
from engine.core.settings.forms import FormField
from engine.core.texts.message import Message, message
from engine.neonoe.scenario.biology import can_enter, usual_numbers
from engine.neonoe.scenario.capacity import Capacity
from engine.neonoe.scenario.flora import plant_shares
from engine.neonoe.scenario.plants import PLANT_DRAWINGS, Plant, plant_label
from engine.neonoe.scenario.settings import MAX_CREATURES, Scenario
from engine.neonoe.scenario.species import (
    ANIMALS,
    CORPSE,
    MAX_SIZE,
    MIN_SIZE,
    Species,
    shipped_species,
    species_label,
)
from engine.neonoe.views.food_web import Link
from workbench.models.neonoe.creatures.founder_body import RARE_TRAITS, idle_traits
from workbench.models.neonoe.drawing.colours import terrain_label
from workbench.models.neonoe.food_web.draft import WebDraft
from workbench.models.neonoe.food_web.habitats import HABITATS, habitat_of, living_in
from workbench.models.neonoe.food_web.library import LARGEST, SMALLEST
from workbench.shell.art.library import BEAST, icon
from workbench.shell.forms.advanced import AdvancedFold
from workbench.shell.forms.editors import Editor
from workbench.shell.forms.fields import NumberBox
from workbench.shell.forms.form import FormWidget
from workbench.shell.forms.overrides import Overrides
from workbench.shell.ui.language import Text, bind, follow, render
from workbench.shell.ui.numbers import Bounds
from workbench.shell.ui.theme import bind_icon
from workbench.shell.ui.tick_boxes import TickBoxes
from workbench.shell.ui.widgets import (
    STRETCH,
    Choice,
    Label,
    button,
    column,
    hint,
    holding,
    row,
)

_SIZE_STEPS = 50
_SHORT_CHOICES: dict[str, Mapping[Any, Message]] = {
    "mating": {each: message(f"web_editor.mating.{each}") for each in ("touch", "habitat")},
    "fights": {False: message("web_editor.no"), True: message("web_editor.yes")},
}
# What is proposed once they are ticked.
_BODY = {"diet": 0.5, "armour": 0.5, "shade": 0.5}
_CHOOSING = {"suitors": Species().suitors}


class Outlook(NamedTuple):
    """The world as the dialog now has it, and what its land can feed."""

    settings: Scenario
    capacities: Mapping[str, Capacity]
    proposed: Mapping[str, int]


def size_rank(size: float) -> float:
    """Returns 0 for the library's smallest size and 1 for its largest, on a log scale."""
    return log(size / SMALLEST) / log(LARGEST / SMALLEST)


class _NameLine(QLineEdit):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter ends the typing, and does not reach the dialog's OK."""
        super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            event.accept()


def _terrain_boxes(names: Iterable[str]) -> TickBoxes:
    return TickBoxes({name: terrain_label(name) for name in names})


class Details(QWidget):
    """A title, rows of fields, and the button that removes what is chosen."""

    removal_asked = Signal()

    def __init__(self, title: Text | QWidget, removal: str) -> None:
        super().__init__()
        self.remove = button(removal, self.removal_asked.emit)
        bind_icon(self.remove, "delete-outline")
        self.advanced: AdvancedFold | None = None
        self._rows = QFormLayout()
        self._rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        heading = title if isinstance(title, QWidget) else Label(title, wrap=True).bold()
        self._column = column(heading, self._rows, row(self.remove, STRETCH), STRETCH)
        self._column.setContentsMargins(0, 0, 4, 0)
        self.setLayout(self._column)

    def refresh(self, outlook: Outlook) -> None:
        """Shows anew whatever follows from the rest of the web."""

    def reset(self) -> None:
        """Gives up what was overridden."""

    def add_note(self, text: Text) -> None:
        self._rows.addRow(hint(text))

    def _add_row(self, key: str, field: QWidget, *focused: QWidget) -> None:
        self._rows.addRow(Label(message(key)), field)
        for part in focused or (field,):
            bind(part, part.setAccessibleName, key)

    def _add_slider(self, field: FormField) -> Editor:
        form = FormWidget(lambda: [field], labelled=False)
        self._rows.addRow(Label(field.label))
        self._rows.addRow(form)
        return form.editors[0]

    def _fold(self, *parts: QWidget) -> None:
        self.advanced = AdvancedFold(*parts)
        self._column.insertWidget(self._column.count() - 1, self.advanced)


class LinkDetails(Details):
    def __init__(self, draft: WebDraft, link: Link) -> None:
        food, eater = draft.label(link.food), draft.label(link.eater)
        super().__init__(message("web_editor.link", food=food, eater=eater), "web_editor.unlink")
        self._usual = draft.usual_percent(link)
        field = FormField(
            "slider",
            message("web_editor.percent"),
            draft.percent(link),
            minimum=0,
            maximum=100,
            unit=message("unit.percent"),
        )
        self.percent = self._add_slider(field)
        self.percent.changed.connect(lambda: draft.link(link, self.percent.read()))
        self.add_note(message("web_editor.percent.help", usual=self._usual))

    def reset(self) -> None:
        self.percent.write(self._usual)


class MemberDetails(Details):
    """Of a species or an added plant, which has a name and a picture."""

    name_typed = Signal()

    def __init__(self, draft: WebDraft, name: str, pictures: Mapping[str, Text]) -> None:
        self.name_line = _NameLine()
        self.picture = Choice(sorted(pictures.items(), key=lambda pair: render(pair[1])))
        super().__init__(self.name_line, "web_editor.delete")
        self.draft, self.name = draft, name
        font = self.name_line.font()
        font.setBold(True)
        self.name_line.setFont(font)
        self.name_line.setReadOnly(not draft.can_rename(name))
        self.name_line.editingFinished.connect(self.name_typed)
        bind(self.name_line, self.name_line.setAccessibleName, "web_editor.name")
        self.picture.setIconSize(QSize(20, 20))
        for index, kind in enumerate(sorted(pictures, key=lambda kind: render(pictures[kind]))):
            self.picture.setItemIcon(index, icon(kind, 20, self.devicePixelRatioF()))
        self.picture.choose(draft.nodes()[name].picture)
        self._add_row("web_editor.picture", self.picture)
        follow(self, self.show_name)

    def refresh(self, outlook: Outlook) -> None:
        with QSignalBlocker(self.picture):  # until one is chosen, it follows the name and the diet
            self.picture.choose(self.draft.nodes()[self.name].picture)

    def show_name(self) -> None:
        self.name_line.setText(render(self.draft.label(self.name)))


class SpeciesDetails(MemberDetails):
    def __init__(self, draft: WebDraft, name: str, outlook: Outlook) -> None:
        pictures: dict[str, Text] = {kind: species_label(kind) for kind in ANIMALS}
        if draft.nodes()[name].picture == BEAST:
            pictures[BEAST] = message("web_editor.from_traits")
        super().__init__(draft, name, pictures)
        species, self._outlook = draft.species[name], outlook
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setRange(0, _SIZE_STEPS)
        self.size_box = NumberBox(
            Bounds(MIN_SIZE, MAX_SIZE, whole=False),
            species.size,
            0.1,
            message("setting.species.size"),
        )
        self.habitat = Choice()
        self.adding, self.sexes, self.haploid = QCheckBox(), QCheckBox(), QCheckBox()
        self.count = NumberBox(Bounds(0, MAX_CREATURES), label=message("web_editor.count"))
        self.terrains = _terrain_boxes(outlook.settings.terrains)
        usual = self._usual()
        given = {key: getattr(species, key) for key in usual}
        unsaid = shipped_species().get(name, Species())
        own = {key: value for key, value in given.items() if value != getattr(unsaid, key)}
        own = {key: value for key, value in own.items() if value is not None}
        self.overrides = Overrides(
            species, usual, own, lacked=_BODY | RARE_TRAITS, offered=_SHORT_CHOICES
        )
        sizing = holding(row(self.slider, self.size_box, grow=self.slider))
        self._add_row("setting.species.size", sizing, self.slider, self.size_box)
        self._add_row("web_editor.habitat", self.habitat)
        bind(sizing, sizing.setToolTip, "setting.species.size.help")
        if not draft.is_peopled(name):
            bind(self.adding, self.adding.setText, "web_editor.count")
            bind(self.count, self.count.setToolTip, "web_editor.count.help")
            self._rows.addRow(self.adding, self.count)
        self.adding.setChecked(bool(draft.counts.get(name)))
        for box, key in (
            (self.sexes, "setting.species.sexes"),
            (self.haploid, "web_editor.haploid"),
        ):
            bind(box, box.setText, key)
            bind(box, box.setToolTip, f"{key}.help")
        entering = Label(message("web_editor.can_enter")), self.terrains
        self._fold(self.sexes, self.haploid, self.overrides, *entering)
        self.refresh(outlook)
        self.picture.currentIndexChanged.connect(self._take_picture)
        self.slider.valueChanged.connect(self._slide)
        self.size_box.changed.connect(lambda size: self._set(size=size))
        self.habitat.currentIndexChanged.connect(self._move_in)
        self.terrains.changed.connect(
            lambda: self._set(terrains=self.terrains.ticked(), crosses=[])
        )
        self.overrides.changed.connect(self._override)
        # A haploid has one parent, so each of these two clears the other.
        self.sexes.clicked.connect(lambda on: self._set(sexes=on, ploidy=2))
        self.haploid.clicked.connect(lambda on: self._set(sexes=False, ploidy=1 if on else 2))
        self.adding.toggled.connect(lambda on: draft.set_count(name, "auto" if on else 0))
        self.count.changed.connect(self._recount)

    def refresh(self, outlook: Outlook) -> None:
        super().refresh(outlook)
        self._outlook, species = outlook, self.draft.species[self.name]
        habitat = habitat_of(species) or "own"
        offered = dict.fromkeys((*HABITATS, habitat))
        with QSignalBlocker(self.slider), QSignalBlocker(self.habitat), QSignalBlocker(self.count):
            if not self.slider.hasFocus():
                self.slider.setValue(round(_SIZE_STEPS * size_rank(species.size)))
            self.habitat.offer((each, message(f"web_editor.habitat.{each}")) for each in offered)
            self.habitat.choose(habitat)
            number = self.draft.counts.get(self.name, 0)
            if not self.count.hasFocus():
                is_typed = isinstance(number, int) and number > 0
                self.count.set_value(
                    int(number) if is_typed else outlook.proposed.get(self.name, 0)
                )
        self.count.setEnabled(self.adding.isChecked())
        self.sexes.setChecked(species.sexes)
        self.haploid.setChecked(species.ploidy == 1)
        entered = zip(outlook.settings.terrains, can_enter(outlook.settings, species), strict=True)
        self.terrains.tick(name for name, can in entered if can)
        self.overrides.show_usual(self._usual())
        idle = idle_traits(outlook.settings, species.sexes)
        idle |= _CHOOSING.keys() if "preference" in idle else set()
        self.overrides.show_rows(self.overrides.ticks.keys() - idle)

    def reset(self) -> None:
        self.overrides.reset()

    def _usual(self) -> dict[str, Any]:
        """Returns what each key would be if it were left out."""
        species, diet = self.draft.species[self.name], self.draft.diet(self.name)
        hunts = any(food in self.draft.species for food in diet)
        limit = self._outlook.settings.rules.max_power
        usual = usual_numbers(species.size, hunts, CORPSE in diet, limit)
        if built_in := shipped_species().get(self.name):
            return _CHOOSING | RARE_TRAITS | _BODY | {key: getattr(built_in, key) for key in usual}
        if usual["territory"] is None:
            capacity = self._outlook.capacities.get(self.name)
            usual["territory"] = capacity.territory if capacity else 0
        return _CHOOSING | RARE_TRAITS | _BODY | usual

    def _set(self, **keys: object) -> None:
        self.draft.revise(self.name, replace(self.draft.species[self.name], **keys))

    def _take_picture(self) -> None:
        self._set(animal=None if self.picture.value == BEAST else self.picture.value)

    def _slide(self, step: int) -> None:
        size = SMALLEST * (LARGEST / SMALLEST) ** (step / _SIZE_STEPS)
        self.size_box.set_value(float(f"{size:.2g}"))

    def _move_in(self) -> None:
        if self.habitat.value in HABITATS:
            self.draft.revise(
                self.name, living_in(self.draft.species[self.name], self.habitat.value)
            )

    def _override(self, key: str, value: object) -> None:
        unsaid = getattr(shipped_species().get(self.name, Species()), key)
        self._set(**{key: unsaid if value is None else value})

    def _recount(self, number: int) -> None:
        is_proposed = number == self._outlook.proposed.get(self.name)
        self.draft.set_count(self.name, "auto" if is_proposed else number)


class PlantDetails(MemberDetails):
    def __init__(self, draft: WebDraft, name: str, outlook: Outlook) -> None:
        super().__init__(draft, name, {kind: plant_label(kind) for kind in PLANT_DRAWINGS})
        plant = draft.plants[name]
        self.terrains = _terrain_boxes(outlook.settings.terrains)
        self.terrains.tick(plant.terrains)
        field = FormField(
            "slider",
            message("setting.plant.spread"),
            plant.spread,
            help=message("setting.plant.spread.help"),
            minimum=0,
            maximum=100,
            decimals=2,
            unit=message("unit.percent"),
            slider_end=10,
        )
        usual = self._usual(outlook.settings)
        own = {k: getattr(plant, k) for k in usual if getattr(plant, k) != getattr(Plant(), k)}
        self.overrides = Overrides(plant, usual, own, lacked=["suits"])
        self._rows.addRow(Label(message("web_editor.grows_on")))
        self._rows.addRow(self.terrains)
        self.spread = self._add_slider(field)
        self._fold(self.overrides)
        self.picture.currentIndexChanged.connect(lambda: self._set(drawing=self.picture.value))
        self.terrains.changed.connect(lambda: self._set(terrains=self.terrains.ticked()))
        self.spread.changed.connect(lambda: self._set(spread=self.spread.read()))
        self.overrides.changed.connect(self._override)

    def refresh(self, outlook: Outlook) -> None:
        super().refresh(outlook)
        self.overrides.show_usual(self._usual(outlook.settings))

    def reset(self) -> None:
        self.overrides.reset()

    def _usual(self, settings: Scenario) -> dict[str, Any]:
        share = 0.0
        if self.name in settings.plants:
            with suppress(InputError):  # one of its terrains has gone
                share = plant_shares(settings)[list(settings.plants).index(self.name)].max()
        usual = {"cap": Plant().cap, "growth": Plant().growth, "suits": 1.0}
        return {"share": float(round(100 * share)), **usual}

    def _set(self, **keys: object) -> None:
        self.draft.revise(self.name, replace(self.draft.plants[self.name], **keys))

    def _override(self, key: str, value: object) -> None:
        self._set(**{key: getattr(Plant(), key) if value is None else value})
