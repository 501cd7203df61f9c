"""Asking who opens a handout."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from engine.core.texts.message import message
from engine.labs.lab import Lab, in_language
from workbench.panels.labs.replies import storable
from workbench.shell.ui.language import bind, language
from workbench.shell.ui.prompts import Dialog, Standard
from workbench.shell.ui.widgets import Label, column, hint


class NameDialog(Dialog):
    def __init__(self, parent: QWidget, lab: Lab, begin: Callable[[str], object]) -> None:
        super().__init__(parent, "handout.welcome")
        self._begin = begin
        texts = in_language(lab.texts, language().code)
        self.name, question = QLineEdit(maxLength=100), Label(message("handout.who"))
        question.setBuddy(self.name)
        bind(self.name, self.name.setAccessibleName, "handout.who")
        ok = self.buttons.button(Standard.Ok)
        bind(ok, ok.setText, "button.start")
        ok.setEnabled(False)
        self.name.textChanged.connect(lambda name: ok.setEnabled(bool(name.strip())))
        about = [Label(texts.summary.strip(), wrap=True)] if texts.summary else []
        title, advice = Label(texts.title, wrap=True).bold(), hint(message("handout.resume"))
        self.setLayout(column(title, *about, question, self.name, advice, self.buttons))
        self.setMinimumWidth(440)
        self.name.setFocus()

    def confirm(self) -> None:
        self._begin(storable(" ".join(self.name.text().split())))
        self.accept()
