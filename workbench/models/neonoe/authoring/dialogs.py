"""Naming a new IA, and picking one to edit."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import get_args

from PySide6.QtWidgets import QLineEdit, QRadioButton, QWidget

from engine.authoring.scaffold import Kind, create_ia
from engine.core.errors import InputError
from engine.core.library import Library
from engine.core.message import message
from workbench.models.neonoe.authoring.drafts import own_folder
from workbench.shell.dialogs.editing import EditDialog
from workbench.shell.ui.language import bind, follow, language
from workbench.shell.ui.table import Row, Table
from workbench.shell.ui.widgets import STRETCH, Label, hint, row


class NewIADialog(EditDialog):
    def __init__(self, parent: QWidget, library: Library, edit: Callable[[Path], object]) -> None:
        super().__init__(parent, None, "title.new_ia")
        self._folder, self._edit = own_folder(library), edit
        self.name = QLineEdit()
        bind(self, self.name.setPlaceholderText, "code.example_name")
        where = hint(message("code.new_help", folder=str(self._folder)))
        self.kinds: dict[Kind, QRadioButton] = {kind: QRadioButton() for kind in get_args(Kind)}
        choices: list[QWidget] = []
        for kind, choice in self.kinds.items():
            bind(choice, choice.setText, f"new_ia.{kind}")
            choices += [choice, meaning := hint(message(f"new_ia.{kind}.help"))]
            meaning.setIndent(22)
        self.kinds["rules"].setChecked(True)
        naming = row(Label(message("setting.manager.name")), self.name)
        self.arrange(naming, *choices, STRETCH, where)
        self.resize(500, 310)

    def submit(self) -> None:
        kind = next(kind for kind, choice in self.kinds.items() if choice.isChecked())
        self._edit(create_ia(self.name.text().strip(), self._folder, kind)[0])
        self.accept()


class OpenIADialog(EditDialog):
    def __init__(self, parent: QWidget, library: Library, edit: Callable[[Path], object]) -> None:
        super().__init__(parent, None, "title.edit_ia")
        self._library, self._edit, self._files = library, edit, library.files()
        self.table = Table({"column.ia": 18, "column.description": 0}, lines=3)
        follow(self, lambda: self.table.show_rows([self._row(path) for path in self._files]))
        self.table.selectRow(0)
        self.table.doubleClicked.connect(self.confirm)
        self.arrange(self.table, grow=self.table)
        self.resize(640, 400)

    def _row(self, path: Path) -> Row:
        description = ""
        with suppress(InputError):
            description = self._library.read(path).description(language().code)
        has_namesake = sum(other.stem == path.stem for other in self._files) > 1
        return Row((path.stem + f" ({path.parent.parent.name})" * has_namesake, description))

    def submit(self) -> None:
        self._edit(self._files[self.table.currentIndex().row()])
        self.accept()
