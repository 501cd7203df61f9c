"""The strip above a world, for what needs attention."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QFrame, QPushButton, QToolButton

from workbench.shell.ui.language import Text, bind, follow, tr
from workbench.shell.ui.theme import bind_icon
from workbench.shell.ui.widgets import Label, row


class Offer(NamedTuple):
    """A button beside the text."""

    key: str  # of its caption
    take: Callable[[], object]


class Banner(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)
        self.label = Label(wrap=True)
        self.label.setMaximumHeight(5 * self.fontMetrics().height())
        self.offer: Offer | None = None
        self.button = QPushButton()
        self.button.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # or Space would no longer play
        self.button.clicked.connect(self._take_offer)
        close = QToolButton(autoRaise=True)
        bind_icon(close, "close")
        bind(close, close.setToolTip, "button.dismiss")
        close.clicked.connect(self.hide)
        self.setLayout(layout := row(self.label, self.button, close, grow=self.label))
        layout.setContentsMargins(8, 3, 3, 3)
        follow(self, self._relabel_button)
        self.hide()

    def say(self, text: Text, alarming: bool = False, offer: Offer | None = None) -> None:
        self.label.setForegroundRole(
            QPalette.ColorRole.BrightText if alarming else QPalette.ColorRole.Text
        )
        self.label.say(text)
        self.offer = offer
        self._relabel_button()
        self.setVisible(bool(text))

    def _relabel_button(self) -> None:
        self.button.setText(tr(self.offer.key) if self.offer else "")
        self.button.setVisible(self.offer is not None)

    def _take_offer(self) -> None:
        self.hide()
        if self.offer:
            self.offer.take()
