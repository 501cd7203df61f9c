"""Dialogs whose OK button edits a world."""

from PySide6.QtWidgets import QLayout, QWidget
from shiboken6 import isValid

from engine.core.errors import InputError
from engine.core.run.varied_settings import with_label
from engine.core.simulation.protocol import Command
from workbench.shell.forms.fields import require_usable
from workbench.shell.session.document import Document
from workbench.shell.ui.background import Done, Result
from workbench.shell.ui.prompts import Dialog, Standard
from workbench.shell.ui.widgets import column, warning


class EditDialog(Dialog):
    """A dialog that stays open, with the reason, until the world accepts its edit."""

    def __init__(
        self,
        parent: QWidget,
        document: Document | None,
        title: str,
        extra: Standard = Standard.NoButton,
    ) -> None:
        super().__init__(parent, title, extra)
        self.document = document
        self.problem = warning()
        self.problem.hide()
        self.pinned.append(self.problem)
        if document:
            document.closing.connect(self.reject)

    def arrange(self, *parts: QWidget | QLayout | None, grow: object = None) -> None:
        self.setLayout(column(*parts, self.problem, self.buttons, grow=grow))

    def submit(self) -> None:
        """Acts on OK. It ends in ``send`` or ``accept``, now or later, or raises InputError."""
        raise NotImplementedError

    def confirm(self) -> None:
        self.buttons.button(Standard.Ok).setEnabled(False)
        try:
            require_usable(self)
            self.submit()
        except InputError as error:
            self.complain(error)

    def send(self, label: str, command: Command) -> None:
        assert self.document
        self.document.edit(
            label, command, self.if_open(lambda _: self.accept()), self.if_open(self.complain)
        )

    def if_open(self, call: Done[Result]) -> Done[Result]:
        """Wraps a callback, so that it does nothing once the dialog is deleted."""

        def guarded(answer: Result) -> None:
            if isValid(self):
                call(answer)

        return guarded

    def complain(self, error: InputError) -> None:
        self.buttons.button(Standard.Ok).setEnabled(True)
        if self.document and self.document.update:
            error = with_label(error, self.document.frame.settings)
        self.problem.say(error.message)
        self.problem.show()
        if not self.isMaximized():
            self.fit_screen()
