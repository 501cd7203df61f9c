"""The editor of one field."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QGridLayout, QLineEdit, QWidget

from engine.core.texts.message import message
from engine.neonoe.scenario.fields import READY_MADE_FIELDS, Deposit, Field, field_label
from engine.neonoe.scenario.land import map_size
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.scenario.species import species_label
from engine.port.bodies import HIGHEST_OPTIMUM
from workbench.models.neonoe.deposits import MILD, DepositList, usual_amount
from workbench.models.neonoe.food_web.draft import WebDraft
from workbench.models.neonoe.world_settings.fields.drafts import FieldDraft, key_of
from workbench.shell.forms.fields import NumberBox
from workbench.shell.forms.settings_form import SettingsForm
from workbench.shell.ui.control_names import named
from workbench.shell.ui.language import follow, render
from workbench.shell.ui.numbers import Bounds
from workbench.shell.ui.widgets import STRETCH, Label, as_caption, column, hint, row, warning

_NUMBERS = ("spread", "fade", "cost", "lethal_dose", "builds_up", "tolerance")
_SPECIES_TO_A_LINE = 2


def has_optimum(settings: Scenario, species: str) -> bool:
    """Tells whether a climate can strain it."""
    founders = (group for group in settings.groups if key_of(group.species) == key_of(species))
    return (
        settings.species[species].optimum is not None
        or "optimum" in settings.traits.of_species(species)
        or any(group.traits.optimum is not None for group in founders)
    )


def set_optimum(web: WebDraft, species: str, optimum: float = MILD) -> None:
    web.revise(species, replace(web.species[species], optimum=optimum))


class _Victims(QWidget):
    """The species that a field harms. For a climate, each has its ideal one beside it."""

    changed = Signal()

    def __init__(self, field: Field, settings: Scenario, web: WebDraft) -> None:
        super().__init__()
        self._web = web
        self.boxes = {name: QCheckBox() for name in web.carriers()}
        self.optima: dict[str, NumberBox] = {}
        self._lack_optimum: set[str] = set()
        grid = QGridLayout()
        for rank, (name, box) in enumerate(self.boxes.items()):
            line, place = divmod(rank, _SPECIES_TO_A_LINE)
            grid.addWidget(box, line, 2 * place)
            if field.kind == "climate":
                grid.addWidget(self._optimum_box(settings, name), line, 2 * place + 1)
            box.setChecked(field.harms(name) and name not in self._lack_optimum)
            box.clicked.connect(partial(self._take_tick, name))
        self._idle = warning()
        self._idle.say(message("fields.harms_none"))
        title = "fields.optima" if field.kind == "climate" else "setting.field.species"
        self.setLayout(
            layout := column(Label(message(title), wrap=True), row(grid, STRETCH), self._idle)
        )
        layout.setContentsMargins(0, 0, 0, 0)
        follow(self, self._refresh)

    def species(self) -> list[str] | None:
        ticked = [name for name, box in self.boxes.items() if box.isChecked()]
        return None if len(ticked) == len(self.boxes) else ticked

    def _optimum_box(self, settings: Scenario, name: str) -> NumberBox:
        own, label = settings.species[name].optimum, message("trait.optimum")
        box = NumberBox(
            Bounds(0, HIGHEST_OPTIMUM, False), MILD if own is None else own, label=label
        )
        named(box, "label.within", owner=species_label(name), what=label)
        box.changed.connect(partial(set_optimum, self._web, name))
        if not has_optimum(settings, name):
            self._lack_optimum.add(name)
        self.optima[name] = box
        return box

    def _take_tick(self, name: str) -> None:
        if name in self._lack_optimum:
            set_optimum(self._web, name, self.optima[name].value())
        self._refresh()
        self.changed.emit()

    def _refresh(self) -> None:
        for name, box in self.boxes.items():
            box.setText(as_caption(render(species_label(name))))
            if name in self.optima:
                self.optima[name].setEnabled(box.isChecked())
        self._idle.setVisible(self.species() == [])


class FieldEditor(QWidget):
    """It writes each change into its draft."""

    changed = Signal()

    def __init__(
        self, draft: FieldDraft, colour: str, settings: Scenario, web: WebDraft, is_laid: bool
    ) -> None:
        """``is_laid`` says that its start is past."""
        super().__init__()
        self._draft, field = draft, draft.field
        usual = READY_MADE_FIELDS.get(draft.name, Field())
        self.name = QLineEdit(render(field_label(draft.name)), maxLength=80)
        self._for_ias = hint()
        naming = QFormLayout()
        naming.addRow(Label(message("events.name")), row(self.name, self._for_ias, grow=self.name))
        self._for_ias.setWordWrap(False)
        self.form = SettingsForm(
            replace(field, colour=colour),
            replace(usual, colour=usual.colour or colour),
            ["colour", *(key for key in _NUMBERS if key not in field.idle_keys)],
        )
        self.victims = _Victims(field, settings, web)
        width, height = map_size(settings)
        everywhere = Deposit(amount=usual_amount(field))
        in_the_middle = replace(everywhere, at=(width // 2, height // 2))
        self.start = DepositList("start", field.start, everywhere, settings)
        self.sources = DepositList("sources", field.sources, in_the_middle, settings)
        self.start.setEnabled(not is_laid)
        about = Label(message(f"fields.about.{field.kind}"), wrap=True)
        sides = row(column(naming, self.form, STRETCH), column(about, self.victims, STRETCH))
        sides.setSpacing(18)
        for side in range(2):
            sides.setStretch(side, 1)
        self.setLayout(layout := column(sides, self.start, self.sources, STRETCH))
        layout.setSpacing(12)
        layout.setContentsMargins(0, 0, 6, 0)
        self.victims.setVisible(field.kind != "scent")
        self.name.textEdited.connect(self._rename)
        self.form.changed.connect(lambda: self._set(**self.form.take_changes()))
        self.victims.changed.connect(lambda: self._set(species=self.victims.species()))
        self.start.changed.connect(lambda: self._set(start=self.start.deposits()))
        self.sources.changed.connect(lambda: self._set(sources=self.sources.deposits()))
        self._say_name_for_ias()

    def _set(self, **values: object) -> None:
        self._draft.field = replace(self._draft.field, **values)
        self.changed.emit()

    def _rename(self, typed: str) -> None:
        """The translation of a ready-made name stands for that name."""
        ready_made = {key_of(render(field_label(name))): name for name in READY_MADE_FIELDS}
        self._draft.name = ready_made.get(key_of(typed), typed.strip())
        self._say_name_for_ias()
        self.changed.emit()

    def _say_name_for_ias(self) -> None:
        name = self._draft.name
        is_translated = key_of(self.name.text()) != key_of(name)
        self._for_ias.say(message("fields.for_ias", name=name) if is_translated else "")
