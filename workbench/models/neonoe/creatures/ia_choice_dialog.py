"""Choosing an IA and its configuration, for creatures that come later."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from engine.core.plugins.library import Library, Plugin
from engine.core.settings.declaring import Config
from workbench.models.neonoe.creatures.ia_chooser import IAChooser
from workbench.shell.dialogs.editing import EditDialog
from workbench.shell.session.document import Document


class IAChoice(NamedTuple):
    """An IA with the configuration that its dialog gave, and what was entered in that dialog."""

    plugin: Plugin
    config: Config | None
    entries: Config


class IAChoiceDialog(EditDialog):
    """Asks for an IA and its configuration, and hands them to ``keep``."""

    def __init__(
        self,
        parent: QWidget,
        source: Document | Library,
        title: str,
        ia: str,
        earlier: IAChoice | None,
        keep: Callable[[IAChoice], object],
    ) -> None:
        super().__init__(parent, source if isinstance(source, Document) else None, title)
        self._earlier = earlier
        self._keep = keep
        self.chooser = IAChooser(source)
        self.finished.connect(self.chooser.release)
        self.chooser.loaded.connect(self._restore)
        names = self.chooser.list
        rows = (n for n in range(names.count()) if names.item(n).text().split(" (")[0] == ia)
        names.setCurrentRow(next(rows, names.currentRow()))
        self.arrange(self.chooser, grow=self.chooser)
        self.resize(720, 560)

    def _restore(self) -> None:
        choice, form = self._earlier, self.chooser.form
        if choice and form and choice.plugin == self.chooser.plugin:
            for index, editor in form.editors.items():
                if index < len(choice.entries):
                    editor.write(choice.entries[index])

    def submit(self) -> None:
        def keep(config: Config | None) -> None:
            form = self.chooser.form
            self._keep(IAChoice(self.chooser.plugin, config, form.values() if form else []))
            self.accept()

        self.chooser.submit(keep, self.complain)
