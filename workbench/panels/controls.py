"""Settings that act while the world runs, with its tools and overlays."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox, QStackedLayout, QWidget

from engine.core.errors import InputError
from workbench.shell.actions import Actions
from workbench.shell.forms.sections import Change, Section
from workbench.shell.model_ui import all_uis
from workbench.shell.panel import Panel
from workbench.shell.session.document import Document
from workbench.shell.ui.language import follow
from workbench.shell.ui.widgets import STRETCH, column, holding, scrolling


def _check_box(option: QAction) -> QCheckBox:
    box = QCheckBox()
    box.setChecked(option.isChecked())
    box.toggled.connect(option.setChecked)
    option.toggled.connect(box.setChecked)
    follow(box, lambda: box.setText(option.text()))
    return box


class ControlsPanel(Panel):
    def __init__(self, actions: Actions) -> None:
        super().__init__(actions.workspace)
        self.sections: dict[str, list[Section]] = {}  # by model
        self._stack = QStackedLayout(self)
        self._refused = False
        self._loaded: dict[str, Document] = {}  # whose settings each model's page shows
        self._stack.addWidget(QWidget())
        for model, ui in all_uis().items():
            with actions.only_for(model):
                tools, sections = ui.controls(actions)
            if tools or sections:
                self.sections[model] = sections
                self._add_page(tools, [actions[name] for name in ui.scenery.offered], sections)
                for section in sections:
                    section.revised.connect(partial(self._send, model))
        self.kinds = tuple(self.sections)
        # Behind another panel it is not refreshed, yet the keyboard can still reach its sliders.
        self.workspace.changed.connect(lambda: self.present(self.document))

    def _add_page(
        self, tools: QWidget | None, overlays: list[QAction], sections: list[Section]
    ) -> None:
        area = scrolling(holding(column(*map(_check_box, overlays), *sections, STRETCH), margin=4))
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self._stack.addWidget(holding(column(*filter(None, [tools]), area, grow=area), margin=2))

    def present(self, document: Document | None) -> None:
        is_loaded = document in self._loaded.values()
        if not is_loaded and (focused := self.focusWidget()):
            focused.clearFocus()  # what was being typed goes to the world that it was typed for
        self._stack.setCurrentIndex(1 + self.kinds.index(document.model) if document else 0)
        # While a change is on its way, a slider would jump back under the mouse.
        if document and not (document.jobs.changing and is_loaded):
            self._loaded[document.model] = document
            for section in self.sections[document.model]:
                section.load(document.frame.settings)

    def _send(self, model: str, change: Change) -> None:
        """Sends a change to the world whose settings are shown, which may no longer be in front."""
        if (document := self._loaded.get(model)) and not document.closed:
            answered = partial(self._answered, document)
            document.revise(
                "edit.settings", change, answered, answered, (change.path, *change.values)
            )

    def _answered(self, document: Document, refusal: InputError | None) -> None:
        if refusal or self._refused:
            document.told.emit(refusal.cause if refusal else "")
        self._refused = bool(refusal)
        self.refresh()
