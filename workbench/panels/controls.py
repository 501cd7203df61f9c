"""Settings that act while the world runs, with its tools and overlays."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox, QStackedLayout, QWidget

from engine.errors import InputError
from workbench.faces import FACES
from workbench.panels.panel import Panel
from workbench.session.document import Document
from workbench.ui.language import follow
from workbench.ui.sections import Change
from workbench.ui.widgets import STRETCH, column, holding, scrolling
from workbench.window.actions import Actions


def _check_box(option: QAction) -> QCheckBox:
    box = QCheckBox()
    box.setChecked(option.isChecked())
    box.toggled.connect(option.setChecked)
    option.toggled.connect(box.setChecked)
    follow(box, lambda: box.setText(option.text()))
    return box


class ControlsPanel(Panel):
    kinds = ("minos", "boids")

    def __init__(self, actions: Actions) -> None:
        super().__init__(actions.workspace)
        self.sections = {model: FACES[model].controls() for model in self.kinds}
        self._columns, self._stack = {}, QStackedLayout(self)
        self._refused = False
        self._loaded: Document | None = None
        self._stack.addWidget(QWidget())
        for model, sections in self.sections.items():
            boxes = (_check_box(actions[name]) for name in FACES[model].scenery.offered)
            area = scrolling(holding(column(*boxes, *sections, STRETCH), margin=4))
            area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
            self._columns[model] = column(area, grow=area)
            self._stack.addWidget(holding(self._columns[model], margin=2))
            for section in sections:
                section.revised.connect(self._send)

    def put_on_top(self, model: str, widget: QWidget) -> None:
        self._columns[model].insertWidget(0, widget)

    def present(self, document: Document | None) -> None:
        self._stack.setCurrentIndex(1 + self.kinds.index(document.model) if document else 0)
        # While a change is on its way, a slider would jump back under the mouse.
        if document and not (document.changing and document is self._loaded):
            self._loaded = document
            for section in self.sections[document.model]:
                section.load(document.frame.settings)

    def _send(self, change: Change) -> None:
        if document := self.document:
            answered = partial(self._answered, document)
            document.revise(
                "edit.settings", change, answered, answered, (change.path, *change.values)
            )

    def _answered(self, document: Document, refusal: InputError | None) -> None:
        if refusal or self._refused:
            document.told.emit(refusal.cause if refusal else "")
        self._refused = bool(refusal)
        self.refresh()
