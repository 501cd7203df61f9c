"""The base of the games' windows, which cover the workbench: its map would give everything away."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLayout, QWidget

from engine.core.texts.message import Message, message
from workbench.shell.session.document import Document
from workbench.shell.ui.language import Text, bind
from workbench.shell.ui.widgets import Label, button, column, holding, row

_SIDE_LETTERS = 46  # the width of the column beside the picture


def why_no_game(document: Document) -> Message | None:
    """Returns why nobody can play in this world, or None if they can."""
    if not document.own or "hosted" in document.kinds:
        return message("game.not_shared")
    return message("game.finished") if document.finished else None


def headline(text: Text = "") -> Label:
    """Returns a label that can be read out of the corner of the eye."""
    label = Label(text).bold()
    font = label.font()
    font.setPointSizeF(1.5 * font.pointSizeF())
    label.setFont(font)
    return label


class GameWindow(QDialog):
    """A picture with a column beside it. Escape closes it, and it is then deleted."""

    def __init__(self, parent: QWidget, document: Document, title: str) -> None:
        super().__init__(parent)
        self.document = document
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowModality(Qt.WindowModality.WindowModal)
        bind(self, self.setWindowTitle, title)
        self.setGeometry(parent.geometry())
        self.leave = button("game.leave", self.reject)
        document.closing.connect(self.reject)

    def arrange(self, picture: QLayout, side: QLayout) -> None:
        beside = holding(column(side, self.leave, grow=side))
        beside.setFixedWidth(_SIDE_LETTERS * self.fontMetrics().horizontalAdvance("0"))
        self.setLayout(layout := row(picture, beside, grow=picture))
        layout.setSpacing(18)
