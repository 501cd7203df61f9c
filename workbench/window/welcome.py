"""What a start with no file shows: a living world, and three ways in."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from engine.core.texts.message import message
from workbench.panels.help.gallery import Gallery
from workbench.shell.actions import Actions
from workbench.shell.session.document import Document
from workbench.shell.ui.control_names import named
from workbench.shell.ui.language import bind, follow
from workbench.shell.ui.theme import icon
from workbench.shell.ui.widgets import STRETCH, Label, button, column, row
from workbench.window.files import Files

_ICON = QSize(44, 44)
_LETTERS = 50  # in the width of the strip


def _heading(key: str, scale: float) -> Label:
    label = Label(message(key), wrap=True).bold()
    font = label.font()
    font.setPointSizeF(font.pointSizeF() * scale)
    label.setFont(font)
    return label


class WayIn(QPushButton):
    """A large button, with a picture, a title and a sentence."""

    def __init__(self, key: str, picture: str, go: Callable[[], object]) -> None:
        super().__init__()
        image, meaning = Label(), Label(message(f"{key}.help"), wrap=True)
        follow(self, lambda: image.setPixmap(icon(picture).pixmap(_ICON)))
        words = column(_heading(key, 1.3), meaning)
        self.setLayout(layout := row(image, words, grow=words))
        layout.setContentsMargins(14, 14, 14, 14)
        layout.setSpacing(12)
        words.setSpacing(2)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.setAutoDefault(True)  # Enter presses it
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        named(self, key)
        bind(self, self.setAccessibleDescription, f"{key}.help")
        self.clicked.connect(lambda: go())


class Welcome(QWidget):
    """The strip beside the first world. It ends once the user stays there or opens another."""

    changed = Signal()  # it began, or ended

    def __init__(self, actions: Actions, files: Files) -> None:
        super().__init__()
        self._workspace = actions.workspace
        self._backdrop: Document | None = None
        gallery = partial(Gallery, actions.window, files.open)
        self.lab = WayIn("welcome.lab", "school-outline", lambda: gallery(worlds=False).show())
        self.explore = WayIn("welcome.explore", "earth", lambda: gallery(labs=False).show())
        self.make = WayIn("welcome.make", "brush", files.new.actions()[0].trigger)
        self.open = button("welcome.open", actions["open"].trigger)
        self.stay = button("welcome.stay", self.end)
        layout = column(
            STRETCH,
            _heading("welcome.title", 1.7),
            Label(message("welcome.intro"), wrap=True),
            self.lab,
            self.explore,
            self.make,
            STRETCH,
            row(self.open, self.stay),
        )
        layout.setContentsMargins(20, 12, 20, 12)
        layout.setSpacing(14)
        self.setLayout(layout)
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * _LETTERS))
        self.hide()
        self._workspace.page_ready.connect(lambda page: self._give_way_to(page.document))

    @property
    def is_on(self) -> bool:
        return self._backdrop is not None

    def begin(self, backdrop: Document) -> None:
        self._backdrop = backdrop
        backdrop.closing.connect(self.end)
        self.show()
        self.changed.emit()

    def end(self) -> None:
        if self.is_on:
            self._backdrop = None
            if page := self._workspace.page:
                page.view.setFocus()
            self.hide()
            self.changed.emit()

    def _give_way_to(self, document: Document) -> None:
        if (backdrop := self._backdrop) and document is not backdrop:
            self.end()
            # Not at once: those who listen to the new page still count on the tabs.
            QTimer.singleShot(0, self, partial(self._close_untouched, backdrop))

    def _close_untouched(self, backdrop: Document) -> None:
        for page in self._workspace.pages:
            if page.document is backdrop and not (backdrop.modified or backdrop.service):
                self._workspace.remove(page)
