"""Settings that few people need, folded away."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QToolButton, QWidget

from workbench.shell.ui.language import bind, follow
from workbench.shell.ui.theme import icon
from workbench.shell.ui.widgets import column, holding


class AdvancedFold(QWidget):
    def __init__(self, *parts: QWidget | QLayout) -> None:
        super().__init__()
        self.toggle, self._content = QToolButton(autoRaise=True), holding(column(*parts))
        self.toggle.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.toggle.clicked.connect(lambda: self.unfold(self._content.isHidden()))
        self.setLayout(layout := column(self.toggle, self._content))
        layout.setContentsMargins(0, 0, 0, 0)
        self._content.hide()
        bind(self, self.toggle.setText, "form.advanced")
        follow(self, self._point)

    @property
    def is_unfolded(self) -> bool:
        return not self._content.isHidden()

    def unfold(self, unfolded: bool = True) -> None:
        self._content.setVisible(unfolded)
        self._point()

    def _point(self) -> None:
        self.toggle.setIcon(icon("chevron-right" if self._content.isHidden() else "chevron-down"))
