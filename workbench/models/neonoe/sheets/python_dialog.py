"""A sheet shown as Python, which can become an IA of its own."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QWidget

from engine.authoring.conversion import as_python
from engine.authoring.scaffold import convert_ia
from engine.core.plugins.library import Plugin
from engine.core.texts.message import message
from workbench.models.neonoe.authoring.code_editor import CodeEditor
from workbench.shell.dialogs.editing import EditDialog
from workbench.shell.ui.language import bind, language
from workbench.shell.ui.prompts import Standard
from workbench.shell.ui.widgets import Label, hint, row


class PythonDialog(EditDialog):
    def __init__(
        self, parent: QWidget, sheet: Plugin, folder: Path, edit: Callable[[Path], object]
    ) -> None:
        super().__init__(parent, None, "rule.python")
        self._sheet, self._folder, self._edit = sheet, folder, edit
        self.name = QLineEdit(name := f"{sheet.name[:54]}Python")
        self.code = CodeEditor()
        self.code.setPlainText(as_python(sheet, name, language().code)[f"ia_plugins/{name}.py"])
        self.code.setReadOnly(True)
        self.code.setCenterOnScroll(True)  # or a short file could not scroll
        rules = self.code.document().find("def computeAction")  # where the sentences went
        self.code.verticalScrollBar().setValue(rules.blockNumber())
        bind(self, self.buttons.button(Standard.Ok).setText, "rule.create_python")
        naming = row(Label(message("setting.manager.name")), self.name)
        self.arrange(hint(message("rule.python.help")), self.code, naming, grow=self.code)
        self.resize(860, 540)

    def submit(self) -> None:
        self._edit(convert_ia(self._sheet, self.name.text(), self._folder, language().code)[0])
        self.accept()
