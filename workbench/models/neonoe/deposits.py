"""The controls that say where a field is laid, and how much of it."""

from collections.abc import Iterable

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QToolButton, QWidget

from engine.core.texts.message import message
from engine.neonoe.scenario.fields import MAX_DEPOSITS, Deposit, Field
from engine.neonoe.scenario.land import map_size
from engine.neonoe.scenario.settings import Scenario
from engine.port.fields import MAX_POURED
from workbench.models.neonoe.drawing.colours import terrain_label
from workbench.shell.forms.fields import NumberBox
from workbench.shell.ui.control_names import named
from workbench.shell.ui.language import Text, bind
from workbench.shell.ui.numbers import Bounds
from workbench.shell.ui.theme import bind_icon
from workbench.shell.ui.widgets import STRETCH, Choice, Label, button, column, hint, holding, row

AMOUNTS = Bounds(0, MAX_POURED, whole=False)
WAYS = {False: message("fields.adds"), True: message("fields.replaces")}  # by ``replaces``
MILD = 20.0  # a climate, in degrees
_ONE_CELL, _AS_DRAWN = "\n1", "\n"  # no region has these names
_SIDES = ("east", "south", "west", "north")


def usual_amount(field: Field) -> float:
    """Returns an amount to start from, which has a visible effect and does not end the world."""
    if field.kind == "poison":  # one that builds up is spread thin through plants and bodies
        return min(5 * field.lethal_dose, MAX_POURED) if field.builds_up else field.lethal_dose / 5
    return MILD if field.kind == "climate" else 100.0


def _spelt(name: str | None, names: Iterable[str]) -> str | None:
    return next((each for each in names if name and each.casefold() == name.casefold()), None)


class DepositForm(QWidget):
    """Its controls are laid out by ``in_rows`` or by ``on_one_line``."""

    changed = Signal()

    def __init__(self, deposit: Deposit, settings: Scenario, size: tuple[int, int]) -> None:
        """``size`` is the map's."""
        super().__init__()
        self._first = deposit
        places: dict[str | None, Text] = {None: message("events.everywhere")}
        places |= {name: name for name in settings.regions}
        places[_ONE_CELL] = message("fields.one_cell")
        if drawn := sum(length for _, _, length in deposit.cells):
            places[_AS_DRAWN] = message("events.cells", count=drawn)
        terrains: dict[str | None, Text] = {None: message("fields.any_terrain")}
        terrains |= {name: terrain_label(name) for name in settings.terrains}
        slopes = ((side, message(f"fields.slope.{side or 'even'}")) for side in (None, *_SIDES))
        self.place = named(Choice(places.items()), "events.where")
        self.terrain = named(Choice(terrains.items()), "events.terrain")
        self.slope = named(Choice(slopes), "fields.slope")
        self.amount = self._number("setting.deposit.amount", AMOUNTS, deposit.amount)
        end = min(2 * deposit.amount, MAX_POURED) if deposit.rises_to is None else deposit.rises_to
        self.end = self._number("setting.deposit.rises_to", AMOUNTS, end)
        cell = deposit.at or (size[0] // 2, size[1] // 2)
        self.cell = [
            self._number(f"fields.{axis}", Bounds(0, side - 1), start)
            for axis, side, start in zip("xy", size, cell, strict=True)
        ]
        region = _spelt(deposit.region, settings.regions)
        self._first_place = _AS_DRAWN if drawn else _ONE_CELL if deposit.at else region
        self.place.choose(self._first_place)
        self.terrain.choose(_spelt(deposit.terrain, settings.terrains))
        self.slope.choose(None if deposit.rises_to is None else deposit.towards)
        for choice in (self.place, self.terrain, self.slope):
            choice.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
            choice.currentIndexChanged.connect(self.changed)
        self.changed.connect(self._adapt)

    def in_rows(self, rows: QFormLayout) -> None:
        """Adds its controls to a form, to which this widget must belong too."""
        lines = {
            "setting.deposit.amount": row(self.amount, self.slope, self.end),
            "events.where": row(self.place, *self.cell, grow=self.place),
            "events.terrain": row(self.terrain),
        }
        for key, line in lines.items():
            rows.addRow(Label(message(key)), holding(line))
        self._adapt()

    def on_one_line(self, last: QWidget) -> None:
        parts = self.amount, self.slope, self.end, self.place, *self.cell, self.terrain
        self.setLayout(layout := row(*parts, STRETCH, last))
        layout.setContentsMargins(0, 0, 0, 0)
        self._adapt()

    def deposit(self) -> Deposit:
        deposit, place = self._first, self.place.value
        if place != self._first_place:
            region = None if place == _ONE_CELL else place
            deposit = replace(deposit, region=region, at=None, cells=[])
        if place == _ONE_CELL:
            x, y = (round(box.value()) for box in self.cell)
            return replace(
                deposit, amount=self.amount.value(), at=(x, y), terrain=None, rises_to=None
            )
        return replace(
            deposit,
            amount=self.amount.value(),
            terrain=self.terrain.value,
            rises_to=self.end.value() if self.slope.value else None,
            towards=self.slope.value or deposit.towards,
        )

    def _number(self, key: str, bounds: Bounds, value: float) -> NumberBox:
        box = named(NumberBox(bounds, value, label=message(key)), key)
        bind(box, box.setToolTip, key)
        box.changed.connect(self.changed)
        return box

    def _adapt(self) -> None:
        is_one_cell = self.place.value == _ONE_CELL
        self.terrain.setEnabled(not is_one_cell)
        shown: dict[QWidget, bool] = dict.fromkeys(self.cell, is_one_cell)
        shown[self.slope] = not is_one_cell
        shown[self.end] = bool(self.slope.value) and not is_one_cell
        for control, is_shown in shown.items():
            control.setVisible(is_shown)
            control.setEnabled(is_shown)  # or what is typed in it would still count


class DepositList(QWidget):
    """A field's start or its sources, a line each."""

    changed = Signal()

    def __init__(
        self, key: str, deposits: list[Deposit], usual: Deposit, settings: Scenario
    ) -> None:
        """``key`` is the setting's, and ``usual`` is what a new line begins as."""
        super().__init__()
        self._settings = settings
        self.forms: list[DepositForm] = []
        self._lines = column()
        self.add = button(f"fields.add_{key}", lambda: self._add(usual))
        about = hint(message(f"setting.field.{key}.help"))
        title = row(Label(message(f"setting.field.{key}")).bold(), about, self.add, grow=about)
        self.setLayout(layout := column(title, self._lines))
        layout.setContentsMargins(0, 0, 0, 0)
        for deposit in deposits:
            self._add(deposit)

    def deposits(self) -> list[Deposit]:
        return [form.deposit() for form in self.forms]

    def _add(self, deposit: Deposit) -> None:
        form = DepositForm(deposit, self._settings, map_size(self._settings))
        remove = QToolButton(autoRaise=True)
        bind_icon(remove, "close")
        bind(remove, remove.setToolTip, "button.remove")
        remove.clicked.connect(lambda: self._remove(form))
        form.on_one_line(remove)
        form.changed.connect(self.changed)
        self.forms.append(form)
        self._lines.addWidget(form)
        self._recount()

    def _remove(self, form: DepositForm) -> None:
        self.forms.remove(form)
        form.setEnabled(False)
        form.deleteLater()
        self._recount()

    def _recount(self) -> None:
        self.add.setEnabled(len(self.forms) < MAX_DEPOSITS)
        self.changed.emit()
