"""A brain's senses, size and mutation, and the way to put some in the world."""

from pathlib import Path

import numpy as np
from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QSizePolicy

from engine.core.settings.forms import FormField
from engine.core.texts.message import message
from engine.neonoe.minds.data.brain_settings import fields_of, filled_in
from engine.neonoe.minds.data.definitions import Brain
from workbench.models.neonoe.access import neonoe_frame
from workbench.models.neonoe.authoring.data_page import DataPage
from workbench.models.neonoe.authoring.open_file import OpenFile
from workbench.shell.forms.form import FormWidget
from workbench.shell.model_ui import WindowParts
from workbench.shell.session.document import Document
from workbench.shell.ui.widgets import STRETCH, Label, column, hint, holding, scrolling, warning


class BrainPage(DataPage[Brain]):
    def __init__(self, window: WindowParts, path: Path) -> None:
        """Raises InputError if the file is no brain."""
        super().__init__(window, OpenFile(window.actions.window, window.library, path, Brain))
        self.form = FormWidget(self._fields)
        self.problem = warning()
        self.form.wrap_long_rows()
        title = Label(self.opened.name).bold()
        title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        how = hint(message("brain.how", floor=message("setting.creaturegroup.keep")))
        body = scrolling(holding(column(how, self.form, STRETCH), margin=2))
        font = self.populate.font()
        font.setBold(True)
        self.populate.setFont(font)
        parts = self._shipped_note, title, self.problem, body, self.status, self.populate
        layout = column(*parts, grow=body)
        self.setLayout(layout)
        layout.setContentsMargins(4, 3, 4, 3)
        layout.setSpacing(4)
        self.form.changed.connect(lambda: self.opened.edit(self._as_filled))
        self.opened.changed.connect(self._show_file)
        self._show_file()

    def present(self, document: Document | None) -> None:
        if (namesakes := self._look_at(document)) and document:
            living = np.isin(neonoe_frame(document).creatures["team"], list(namesakes)).sum()
            self.status.say(message("brain.living", count=int(living)))

    def _fields(self) -> list[FormField]:
        return fields_of(self.opened.definition, self.opened.definition)

    def _as_filled(self, brain: Brain) -> Brain:
        return filled_in(brain, self.form.values())

    def _show_file(self) -> None:
        self.problem.say(self.opened.problem or "")
        self.problem.setVisible(bool(self.opened.problem))
        fields = self._fields()
        with QSignalBlocker(self.form):
            for index, editor in self.form.editors.items():
                if editor.read() != fields[index].value:  # spare the typing
                    editor.write(fields[index].value)
