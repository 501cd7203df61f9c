"""The IA of the creatures that the brush places, with its own settings."""

from PySide6.QtWidgets import QWidget

from workbench.models.neonoe.dialogs.chooser import Chooser
from workbench.models.neonoe.editor.toolbox import Toolbox, Tuning
from workbench.shell.dialogs.editing import EditDialog
from workbench.shell.session.document import Document


class BrushIADialog(EditDialog):
    def __init__(self, parent: QWidget, document: Document, toolbox: Toolbox) -> None:
        super().__init__(parent, document, "title.brush_ia")
        self._toolbox, self.chooser = toolbox, Chooser(document)
        self.finished.connect(self.chooser.release)
        self.chooser.loaded.connect(self._restore)
        names = self.chooser.list
        rows = (
            n for n in range(names.count()) if names.item(n).text().split(" (")[0] == toolbox.ia
        )
        names.setCurrentRow(next(rows, names.currentRow()))
        self.arrange(self.chooser, grow=self.chooser)
        self.resize(720, 560)

    def _restore(self) -> None:
        tuning, form = self._toolbox.tuning, self.chooser.form
        if tuning and form and tuning.plugin == self.chooser.plugin:
            for index, editor in form.editors.items():
                if index < len(tuning.entries):
                    editor.write(tuning.entries[index])

    def submit(self) -> None:
        def keep(config: list[object] | None) -> None:
            plugin, form = self.chooser.plugin, self.chooser.form
            tuning = Tuning(plugin, config, form.values() if form else [])
            self._toolbox.set(ia=plugin.name, tuning=tuning)
            self.accept()

        self.chooser.submit(keep, self.complain)
