"""The IA of the creatures that the brush places, with its own settings."""

from PySide6.QtWidgets import QWidget

from workbench.models.neonoe.creatures.ia_choice_dialog import IAChoice, IAChoiceDialog
from workbench.models.neonoe.editor.toolbox import Toolbox
from workbench.shell.session.document import Document


class BrushIADialog(IAChoiceDialog):
    def __init__(self, parent: QWidget, document: Document, toolbox: Toolbox) -> None:
        def keep(ia_choice: IAChoice) -> None:
            toolbox.set(ia=ia_choice.plugin.name, ia_choice=ia_choice)

        super().__init__(parent, document, "title.brush_ia", toolbox.ia, toolbox.ia_choice, keep)
