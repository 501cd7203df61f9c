"""Naming a new IA, and picking one to edit."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import get_args

from PySide6.QtWidgets import QLineEdit, QRadioButton, QWidget

from engine.authoring.scaffold import Kind, create_ia, install_ia
from engine.core.errors import InputError
from engine.core.folders import is_shipped
from engine.core.plugins.library import Library, Plugin, as_identifier
from engine.core.plugins.naming import ia_name, installed_name
from engine.core.texts.message import message
from workbench.models.neonoe.access import neonoe_frame
from workbench.models.neonoe.authoring.drafts import own_folder
from workbench.models.neonoe.creatures.ia_names import with_ias_named
from workbench.shell.dialogs.editing import EditDialog
from workbench.shell.session.document import Document
from workbench.shell.ui.language import bind, follow, language, render
from workbench.shell.ui.table import Row, Table
from workbench.shell.ui.widgets import STRETCH, Label, as_tooltip, hint, row


class NewIADialog(EditDialog):
    def __init__(self, parent: QWidget, library: Library, edit: Callable[[Path], object]) -> None:
        super().__init__(parent, None, "title.new_ia")
        self._folder = own_folder(library)
        self._edit = edit
        self.name = QLineEdit()
        bind(self, self.name.setPlaceholderText, "code.example_name")
        where = hint(message("code.new_help"))
        where.setToolTip(as_tooltip(str(self._folder)))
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


def _carried_row(plugin: Plugin) -> Row:
    names = dict.fromkeys([render(ia_name(plugin.name, [plugin])), plugin.name])
    return Row(("\n".join(names), message("code.carried")))


class OpenIADialog(EditDialog):
    """Lists the IAs of the world in front, then the IA that each other name stands for."""

    def __init__(
        self,
        parent: QWidget,
        library: Library,
        edit: Callable[[Path], object],
        document: Document | None,
    ) -> None:
        super().__init__(parent, None, "title.edit_ia")
        self._library = library
        self._edit = edit
        files = library.files()
        own = {path.stem for path in files if not is_shipped(path)}
        # A shipped one that the user has copied is edited in that copy.
        self._files = [path for path in files if not (is_shipped(path) and path.stem in own)]
        installed = {as_identifier(path.stem) for path in files}
        used = neonoe_frame(document).plugins if document and document.model == "neonoe" else []
        carried = [each for each in used if each.sources and each.name not in installed]
        in_use = {each.name for each in used}
        self._files.sort(key=lambda path: as_identifier(path.stem) not in in_use)
        self._listed: list[Path | Plugin] = [*carried, *self._files]
        self.table = Table({"column.ia": 18, "column.description": 0}, lines=3)
        follow(self, self._fill)
        self.table.selectRow(0)
        self.table.doubleClicked.connect(self.confirm)
        self.arrange(self.table, grow=self.table)
        self.resize(640, 400)

    def _fill(self) -> None:
        self.table.show_rows(
            [_carried_row(ia) if isinstance(ia, Plugin) else self._row(ia) for ia in self._listed]
        )

    def _row(self, path: Path) -> Row:
        description = ""
        with suppress(InputError):
            description = with_ias_named(self._library.read(path).description(language().code))
        has_namesake = sum(other.stem == path.stem for other in self._files) > 1
        name = f"{path.stem} ({path.parent.parent.name})" if has_namesake else path.stem
        shown = render(installed_name(path, self._library))
        # Here the identifier counts too, since it names the file and the class.
        return Row((name if shown == path.stem else f"{shown}\n{name}", description))

    def submit(self) -> None:
        chosen = self._listed[self.table.currentIndex().row()]
        if isinstance(chosen, Plugin):
            chosen = install_ia(chosen, self._library, own_folder(self._library))
        self._edit(chosen)
        self.accept()
