"""The map editor's dock: tools, and what they paint."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, QSize
from PySide6.QtWidgets import (
    QFormLayout,
    QListWidget,
    QListWidgetItem,
    QStackedWidget,
)

from engine.core.plugins.library import Library
from engine.core.texts.message import message
from engine.neonoe.scenario.fields import field_label
from engine.neonoe.scenario.geography import MAX_FOOD, Terrain
from engine.neonoe.scenario.species import species_label
from engine.neonoe.tables.layers import LAYERS
from engine.neonoe.views.frames import NeoNoeFrame
from engine.port.fields import layer_name
from workbench.models.neonoe.access import neonoe_frame
from workbench.models.neonoe.creatures.ecosystem import species_offered
from workbench.models.neonoe.creatures.ia_names import ia_names
from workbench.models.neonoe.creatures.manager_dialog import usual_species
from workbench.models.neonoe.deposits import AMOUNTS, WAYS
from workbench.models.neonoe.drawing.colours import terrain_label
from workbench.models.neonoe.editor.brush_dialog import BrushIADialog
from workbench.models.neonoe.editor.selection_pages import AreaPage, CreaturesPage, RegionsPage
from workbench.models.neonoe.editor.shapes import MIRRORS
from workbench.models.neonoe.editor.tool_controller import current_controller
from workbench.models.neonoe.editor.toolbox import (
    MAX_BRUSH,
    PAINTABLE,
    PAINTING,
    SELECTING,
    Toolbox,
)
from workbench.shell.actions import Actions
from workbench.shell.forms.fields import NumberBox
from workbench.shell.panel import Panel
from workbench.shell.session.document import Document
from workbench.shell.ui.control_names import named
from workbench.shell.ui.language import Text, render, tr
from workbench.shell.ui.numbers import Bounds
from workbench.shell.ui.widgets import (
    STRETCH,
    Choice,
    Label,
    button,
    column,
    hint,
    holding,
    row,
    swatch,
    tool_button,
)

_LAYER_LABELS: dict[str, Text] = {name: message(f"layer.{name}") for name in PAINTABLE}


def _label(name: str, terrain: Terrain) -> str:
    label = terrain_label(name)
    return tr("editor.blocking", terrain=label) if terrain.blocks else render(label)


class EditorPanel(Panel):
    milliseconds = 1000
    kinds = ("neonoe",)

    def __init__(self, actions: Actions, toolbox: Toolbox, library: Library) -> None:
        super().__init__(actions.workspace)
        self._toolbox, self._library = toolbox, library
        self.numbers = {
            "size": NumberBox(Bounds(1, MAX_BRUSH)),
            "density": NumberBox(Bounds(1, 100), step=5),
        }
        self.amounts = {
            name: NumberBox(Bounds(0, 100 if name == "vegetation" else MAX_FOOD), step=10)
            for name in LAYERS
        }
        self.choices = {
            "mirror": Choice((name, message(f"mirror.{name}")) for name in MIRRORS),
            "layer": Choice(_LAYER_LABELS.items()),
            "replaces": Choice(WAYS.items()),
            "manager": Choice(),
            "species": Choice(),
            "ia": Choice(),
        }
        self.terrains = QListWidget()
        self.terrains.setIconSize(QSize(22, 22))
        self._palette: list[tuple[str, str, str]] = []  # name, colour and label
        self._layer_pages = QStackedWidget()
        self._advice = hint()
        self._layer_pages.addWidget(
            holding(column(self.terrains, button("action.terrains", actions["terrains"].trigger)))
        )
        for name, amount in self.amounts.items():
            form = QFormLayout()
            label = message("editor.vegetation" if name == "vegetation" else "editor.amount")
            form.addRow(Label(label), amount)
            self._layer_pages.addWidget(holding(form))
            amount.changed.connect(partial(toolbox.set_amount, name))
        self.configure = button("editor.tune", self._configure)
        self._creatures = self._form("manager", "species", "ia")
        self._creatures.addRow(self.configure)
        self._layer_pages.addWidget(holding(self._creatures))
        self.pour = NumberBox(AMOUNTS, step=10)
        self.pour.changed.connect(self._set_pour)
        pouring = QFormLayout()
        pouring.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
        pouring.addRow(Label(message("editor.amount")), self.pour)
        pouring.addRow(named(self.choices["replaces"], "fields.way"))
        self._layer_pages.addWidget(holding(pouring))  # after one for each of PAINTABLE
        self._brush = self._form("size", "density", "mirror", "layer")
        self.pages = {
            "area": AreaPage(actions),
            "creatures": CreaturesPage(actions),
            "region": RegionsPage(actions),
        }
        self._painting = holding(column(self._brush, self._layer_pages, grow=self._layer_pages))
        self._stack = QStackedWidget()
        for page in (self._painting, *self.pages.values()):
            self._stack.addWidget(page)
        tools = column()
        tools.setSpacing(2)
        for names in (SELECTING, PAINTING):
            tools.addLayout(row(*(tool_button(actions[f"tool_{n}"], 22) for n in names), STRETCH))
        self.setLayout(column(tools, self._stack, self._advice, grow=self._stack))
        self.addActions([actions["copy_area"], actions["select_map"]])
        for name, number in self.numbers.items():
            number.changed.connect(partial(self._set, name))
        for name, choice in self.choices.items():
            choice.activated.connect(lambda _, name=name: self._set(name, self.choices[name].value))
        self.terrains.currentRowChanged.connect(
            lambda index: self._set("terrain", self._palette[index][0])
        )
        self.terrains.itemClicked.connect(self._take_brush)
        toolbox.changed.connect(self.refresh)
        toolbox.selection_changed.connect(self.refresh)

    def _form(self, *names: str) -> QFormLayout:
        form = QFormLayout()
        for name in names:
            form.addRow(
                Label(message(f"editor.{name}")), self.numbers.get(name) or self.choices[name]
            )
        return form

    def _set(self, name: str, value: object) -> None:
        if name == "species" and (document := self.document):
            self._toolbox.choose_species(neonoe_frame(document), self.choices[name].value)
        elif name == "manager" and (document := self.document):
            species = usual_species(neonoe_frame(document), self.choices[name].value)
            self._toolbox.set(manager=value, species=species or self._toolbox.species)
        else:
            self._toolbox.set(**{name: value})

    def _set_pour(self, amount: float) -> None:
        if (document := self.document) and (
            field := self._toolbox.field_in(neonoe_frame(document))
        ):
            self._toolbox.set_pour(field, amount)

    def _configure(self) -> None:
        if document := self.document:
            BrushIADialog(self.window(), document, self._toolbox).show()

    def _take_brush(self) -> None:
        if self._toolbox.tool in ("select", "eraser", "picker"):
            self._toolbox.set(tool="brush")

    def present(self, document: Document | None) -> None:
        self.setEnabled(document is not None)
        toolbox = self._toolbox
        if document:
            self._offer(document)
        for name, number in self.numbers.items():
            if number.value() != getattr(toolbox, name):
                number.set_value(getattr(toolbox, name))
        for name, amount in self.amounts.items():
            if amount.value() != toolbox.amounts[name]:
                amount.set_value(toolbox.amounts[name])
        for name, choice in self.choices.items():
            choice.choose(getattr(toolbox, name))
        page = self.pages.get(toolbox.tool)
        if document:
            self._present_layer(neonoe_frame(document))
            self.choices["manager"].choose(toolbox.manager_in(neonoe_frame(document)))
            self.choices["species"].choose(toolbox.species_in(neonoe_frame(document)))
            if page and (controller := current_controller(self.workspace)):
                page.present(document, controller)
        self._stack.setCurrentWidget(page or self._painting)
        self._brush.setRowVisible(self.numbers["density"], toolbox.tool == "scatter")
        self._advice.say(message(f"advice.{toolbox.tool}"))

    def _present_layer(self, frame: NeoNoeFrame) -> None:
        layer, field = self._toolbox.layer_in(frame), self._toolbox.field_in(frame)
        fields = {layer_name(name): field_label(name) for name in frame.settings.fields}
        self.choices["layer"].offer((_LAYER_LABELS | fields).items())
        self.choices["layer"].choose(layer)
        self._layer_pages.setCurrentIndex(len(PAINTABLE) if field else PAINTABLE.index(layer))
        if field and self.pour.value() != (amount := self._toolbox.pour_in(frame, field)):
            with QSignalBlocker(self.pour):
                self.pour.set_value(amount)

    def _offer(self, document: Document) -> None:
        settings = neonoe_frame(document).settings
        self.choices["manager"].offer((m.name, m.name) for m in settings.managers)
        self._creatures.setRowVisible(self.choices["manager"], "ecosystem" not in document.kinds)
        species = species_offered(neonoe_frame(document))
        self.choices["species"].offer((name, species_label(name)) for name in species)
        if self._toolbox.layer == "creatures":
            carried = [ia.plugin for ia in neonoe_frame(document).ias]
            self.choices["ia"].offer(ia_names(self._library, carried).items())
        palette = [(name, t.colour, _label(name, t)) for name, t in settings.terrains.items()]
        with QSignalBlocker(self.terrains):
            if palette != self._palette:
                self._palette = palette
                self.terrains.clear()
                for _, colour, label in palette:
                    self.terrains.addItem(QListWidgetItem(swatch(colour), label))
            names = list(settings.terrains)
            self.terrains.setCurrentRow(
                names.index(self._toolbox.terrain) if self._toolbox.terrain in names else 0
            )
