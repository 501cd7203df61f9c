"""Questions and file choosers. None blocks: each calls back with the answer."""

import os
import re
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QShowEvent
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QLayout,
    QLayoutItem,
    QMessageBox,
    QWidget,
)

from engine.core.errors import InputError
from engine.core.files.disk import unreserved
from engine.core.plugins.consent import DeclinedError
from engine.core.texts.message import Message, message
from workbench.shell.ui.fitting import ShrinkableArea, room_for
from workbench.shell.ui.language import Text, bind, follow, render, tr
from workbench.shell.ui.preferences import recall, remember
from workbench.shell.ui.theme import fit_tabs
from workbench.shell.ui.widgets import column

Role = QMessageBox.ButtonRole
Standard = QDialogButtonBox.StandardButton
Answers = Mapping[str, Callable[[], object]]
_AROUND_BODY = QSize(24, 120)  # margins, buttons and a complaint of three lines


def _box(parent: QWidget, kind: QMessageBox.Icon, text: Text) -> QMessageBox:
    box = QMessageBox(parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setIcon(kind)
    box.setTextFormat(Qt.TextFormat.PlainText)
    bind(box, box.setWindowTitle, "application.name")
    follow(box, lambda: box.setText(render(text)))
    return box


def tell(parent: QWidget, problem: InputError | Message) -> None:
    """Shows a problem in a warning box."""
    if isinstance(problem, DeclinedError):  # the user has just said so
        return
    text = problem.message if isinstance(problem, InputError) else problem
    _box(parent, QMessageBox.Icon.Warning, text).open()


def inform(parent: QWidget, news: Message) -> None:
    """Shows news in an information box."""
    _box(parent, QMessageBox.Icon.Information, news).open()


def ask(
    parent: QWidget,
    question: Message,
    answers: Answers,
    cancel: str = "button.cancel",
    wary: bool = False,
) -> QDialog:
    """Asks a question.

    ``answers`` maps each button's key to what it does. The first is the default, unless the
    question is ``wary``: a stray Enter then cancels.
    """
    box = _box(parent, QMessageBox.Icon.Question, question)
    for key, answer in answers.items():
        button = box.addButton("", Role.DestructiveRole if box.buttons() else Role.AcceptRole)
        bind(button, button.setText, key)
        button.clicked.connect(lambda _=False, answer=answer: answer())
        if not box.defaultButton():
            box.setDefaultButton(button)
    escape = box.addButton("", Role.RejectRole)
    bind(escape, escape.setText, cancel)
    if wary:
        box.setDefaultButton(escape)
    box.open()
    return box


def choose_file(
    parent: QWidget,
    title: str,
    kind: str,
    suffixes: tuple[str, ...],
    chosen: Callable[[Path], object],
    save_as: str | None = None,
    overwrites: bool = True,
    start: str = "folder",
) -> QDialog:
    """Asks for a file to open or, with ``save_as`` as the suggested name, for one to write.

    ``start`` names the preference that holds the folder to begin in.
    """
    dialog = QFileDialog(parent, "", recall(start, str(Path.home())))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    bind(dialog, lambda text: dialog.setWindowTitle(text.rstrip("… ")), title)
    for label in (dialog.DialogLabel.LookIn, dialog.DialogLabel.FileType):  # Qt lacks them
        bind(dialog, partial(dialog.setLabelText, label), f"chooser.{label.name}")
    patterns = " ".join(f"*{suffix}" for suffix in suffixes)
    follow(dialog, lambda: dialog.setNameFilter(f"{tr(kind)} ({patterns})"))
    if save_as is None:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    else:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, not overwrites)
        dialog.setDefaultSuffix(suffixes[0])
        name = re.sub(r"[^\w\- ().]+|\.{2,}", "_", save_as).strip("_ .") or "neonoe"
        dialog.selectFile(unreserved(name) + suffixes[0])

    def use(path: Path) -> None:
        try:
            chosen(path)
        except InputError as error:
            tell(parent, error)

    def accept(file: str) -> None:
        remember(start, str(Path(file).parent))
        # Qt takes what follows any dot, as in "chapter 1.2", for a suffix, and then adds none.
        lacks_suffix = save_as is not None and Path(file).suffix.lower() not in suffixes
        path = Path(file + suffixes[0] if lacks_suffix else file)
        if lacks_suffix and overwrites and os.path.lexists(path):
            question = message("ask.replace", name=path.name)
            ask(parent, question, {"button.replace": partial(use, path)})
        else:
            use(path)

    dialog.fileSelected.connect(accept)
    dialog.open()
    return dialog


def _holds(item: QLayoutItem, widgets: list[QWidget]) -> bool:
    inner = item.layout()
    return item.widget() in widgets or (
        inner is not None and any(inner.indexOf(widget) >= 0 for widget in widgets)
    )


class Dialog(QDialog):
    """The base of dialogs.

    It is not modal, so the world stays in reach, and is deleted once closed.
    """

    def __init__(self, parent: QWidget, title: str, extra: Standard = Standard.NoButton) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        bind(self, self.setWindowTitle, title)
        self.setMinimumWidth(380)  # for the title
        self.buttons = QDialogButtonBox(Standard.Ok | Standard.Cancel | extra)
        self.buttons.accepted.connect(self.confirm)
        self.buttons.rejected.connect(self.reject)
        self.pinned: list[QWidget] = [self.buttons]  # they never scroll out of sight
        self.body: ShrinkableArea | None = None

    def setLayout(self, layout: QLayout) -> None:  # noqa: N802
        """All but the last rows, which hold what is pinned, scrolls if the screen is too small."""
        # First: in a layout with no widget, PySide's removeWidget deletes the inner layouts too.
        self.body, outer = ShrinkableArea(layout, _AROUND_BODY), column()
        while (last := layout.itemAt(layout.count() - 1)) and _holds(last, self.pinned):
            if widget := last.widget():
                layout.removeWidget(widget)
                outer.insertWidget(0, widget)
            elif inner := last.layout():
                layout.removeItem(inner)
                outer.insertLayout(0, inner)
        outer.insertWidget(0, self.body, 1)
        super().setLayout(outer)

    def setVisible(self, visible: bool) -> None:  # noqa: N802
        if visible and self.isHidden():
            fit_tabs(self)
            self.fit_screen()
        super().setVisible(visible)

    def fit_screen(self) -> None:
        """Grows until nothing needs scrolling, but no further than the screen allows."""
        self.ensurePolished()
        resized = self.testAttribute(Qt.WidgetAttribute.WA_Resized)
        size = self.size() if resized else self.sizeHint()
        if self.body:
            around = self.sizeHint() - self.body.sizeHint()
            if self.hasHeightForWidth():  # a complaint wraps
                around.setHeight(self.heightForWidth(size.width()) - self.body.sizeHint().height())
            around.setWidth(_AROUND_BODY.width())
            size = size.expandedTo(around + self.body.content.minimumSizeHint())
        self.resize(size.boundedTo(room_for(self)))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        for button in self.buttons.buttons():
            button.setIcon(QIcon())  # Qt's own do not match the others

    def confirm(self) -> None:
        self.accept()
