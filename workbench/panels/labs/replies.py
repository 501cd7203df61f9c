"""The widgets in which a pupil replies: with a text, a choice or a number."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QTextCursor
from PySide6.QtWidgets import QButtonGroup, QPlainTextEdit, QRadioButton, QToolTip, QWidget

from engine.core.texts.message import message
from engine.labs.notebook import MAX_ANSWER
from engine.labs.questions import LARGEST, Question, choice_in, number_in
from workbench.panels.labs.prose import as_plain
from workbench.shell.forms.fields import CheckedLine
from workbench.shell.ui.language import tr
from workbench.shell.ui.numbers import Bounds, read_number, write_number
from workbench.shell.ui.widgets import Label, as_tooltip, column, row, warning

ANY_NUMBER = Bounds(-LARGEST, LARGEST, whole=False)


def storable(text: str) -> str:
    """Replaces half of a surrogate pair, which a paste can leave and no file can hold."""
    return text.encode(errors="replace").decode()


def reply_in_words(question: Question, reply: str, choices: list[str]) -> str:
    """Returns a reply as people read it: the words of a choice, or a number in their language."""
    if question.kind == "choice":
        return as_plain(choice_in(reply, choices))
    if question.kind == "number":
        return "" if (number := number_in(reply)) is None else write_number(number)
    return reply


class AnswerBox(QPlainTextEdit):
    """A box for a text, which refuses more than a file can hold."""

    written = Signal(str)

    def __init__(self, text: str, limit: int = MAX_ANSWER, lines: int = 4) -> None:
        super().__init__(text, tabChangesFocus=True, placeholderText=tr("guided.write_here"))
        self.setFixedHeight(lines * self.fontMetrics().lineSpacing() + 12)
        self._accepted, self._limit = text, limit
        self.textChanged.connect(self._note)

    @property
    def written_text(self) -> str:
        return storable(self._accepted)

    def _note(self) -> None:
        if len(text := self.toPlainText()) > self._limit:
            self._take_back()
            refusal = as_tooltip(tr("guided.too_long", size=len(text), limit=self._limit))
            QToolTip.showText(self.mapToGlobal(self.rect().topLeft()), refusal, self)
        else:
            self._accepted = text
            self.written.emit(self.written_text)

    def _take_back(self) -> None:
        """Undoes the last change alone. Qt's undo would take back all the typing that it ends."""
        cursor = self.textCursor()
        from_end = self.document().characterCount() - cursor.position()
        cursor.joinPreviousEditBlock()
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.insertText(self._accepted)
        cursor.endEditBlock()
        cursor.setPosition(max(0, self.document().characterCount() - from_end))
        self.setTextCursor(cursor)


class _ChoiceWords(Label):
    """The words beside a radio button, whose own would not wrap."""

    def __init__(self, words: str, button: QRadioButton) -> None:
        super().__init__(words, wrap=True)
        self._button = button
        self.setMinimumWidth(1)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._button.setFocus()
        self._button.click()


class _ChoiceButton(QRadioButton):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """An arrow key chooses. By itself, Qt only does so once something is chosen."""
        super().keyPressEvent(event)
        reached = self.window().focusWidget()
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and isinstance(reached, _ChoiceButton):
            reached.setChecked(True)


class ChoiceBox(QWidget):
    written = Signal(str)

    def __init__(self, reply: str, choices: list[str]) -> None:
        super().__init__()
        self.buttons = QButtonGroup(self)
        self.setLayout(layout := column())
        layout.setContentsMargins(0, 0, 0, 0)
        for rank, choice in enumerate(map(as_plain, choices), 1):
            self.buttons.addButton(button := _ChoiceButton(), rank)
            button.setAccessibleName(choice)
            button.setChecked(reply == str(rank))
            words = _ChoiceWords(choice, button)
            layout.addLayout(line := row(button, words, grow=words))
            line.setAlignment(button, Qt.AlignmentFlag.AlignTop)
        self.setFocusProxy(self.buttons.checkedButton() or self.buttons.button(1))
        self.buttons.idToggled.connect(lambda: self.written.emit(str(self.buttons.checkedId())))


class NumberReply(QWidget):
    """What is no number is no reply, and says why."""

    written = Signal(str)

    def __init__(self, reply: str) -> None:
        super().__init__()
        self.line = CheckedLine(
            lambda text: read_number(text, ANY_NUMBER) if text.strip() else None
        )
        self.line.setPlaceholderText(tr("guided.a_number"))
        self.line.setText("" if (number := number_in(reply)) is None else write_number(number))
        self.line.textChanged.connect(self._note)
        self._problem = warning()
        self._problem.hide()
        self.setFocusProxy(self.line)
        self.setLayout(layout := column(self.line, self._problem))
        layout.setContentsMargins(0, 0, 0, 0)

    def setAccessibleName(self, name: str) -> None:  # noqa: N802
        self.line.setAccessibleName(name)

    def _note(self) -> None:
        number, problem = self.line.value(), self.line.problem
        if problem:
            is_ambiguous = problem.key == "form.ambiguous"
            self._problem.say(problem if is_ambiguous else message("guided.only_a_number"))
        self._problem.setVisible(bool(problem))
        self.written.emit("" if number is None else repr(number))


ReplyBox = AnswerBox | ChoiceBox | NumberReply


def reply_box(question: Question, reply: str, choices: list[str]) -> ReplyBox:
    if question.kind == "choice":
        return ChoiceBox(reply, choices)
    return NumberReply(reply) if question.kind == "number" else AnswerBox(reply)
