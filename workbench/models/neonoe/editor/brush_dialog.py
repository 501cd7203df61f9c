"""The IA of the creatures that the brush places, with its own settings."""

from PySide6.QtWidgets import QWidget

from workbench.models.neonoe.creatures.ia_choice_dialog import Tuning, TuningDialog
from workbench.models.neonoe.editor.toolbox import Toolbox
from workbench.shell.session.document import Document


class BrushIADialog(TuningDialog):
    def __init__(self, parent: QWidget, document: Document, toolbox: Toolbox) -> None:
        def keep(tuning: Tuning) -> None:
            toolbox.set(ia=tuning.plugin.name, tuning=tuning)

        super().__init__(parent, document, "title.brush_ia", toolbox.ia, toolbox.tuning, keep)
