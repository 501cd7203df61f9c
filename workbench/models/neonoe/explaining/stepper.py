"""One turn, line by line: the code, the calls under way, and the variables."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QSlider, QSplitter, QWidget

from engine.core.texts.message import message
from engine.sandbox.explanation import Outline, Tree
from workbench.models.neonoe.explaining.listing import Listing
from workbench.models.neonoe.explaining.turn import Turn, variables_around
from workbench.models.neonoe.explaining.value_tree import ValueTree
from workbench.shell.actions import describe
from workbench.shell.session.document import Document
from workbench.shell.ui.control_names import named
from workbench.shell.ui.language import follow, tr
from workbench.shell.ui.theme import bind_icon
from workbench.shell.ui.widgets import Choice, Label, column, holding, row, tool_button

_MOST_KEPT = 500  # steps whose variables are remembered
Move = Callable[[Outline, int], int | None]


def add_shortcut(
    owner: QWidget, key: str, icon: str, keys: str, run: Callable[[], object]
) -> QAction:
    """Adds to a widget an action with a key, whose text follows the language."""
    action = QAction(owner)
    action.setShortcut(QKeySequence(keys))
    action.triggered.connect(lambda: run())
    owner.addAction(action)
    bind_icon(action, icon)
    follow(action, lambda: describe(action, tr(key)))
    return action


class Stepper(QWidget):
    failed = Signal(object)

    def __init__(self, document: Document, beside: QWidget) -> None:
        """``beside`` goes under the variables."""
        super().__init__()
        self._document = document
        self.turn: Turn | None = None
        self._known: dict[int, Tree] = {}
        self._asking = False
        self.listing = Listing()
        self.variables = ValueTree()
        self.calls = named(Choice(), "control.call")
        self.slider = named(QSlider(Qt.Orientation.Horizontal), "control.line")
        self.position = Label()
        moves: list[tuple[str, str, str, Move]] = [
            ("explain.back_over", "chevron-double-left", "Shift+F10", lambda o, n: o.over(n, -1)),
            ("explain.back", "chevron-left", "Shift+F11", lambda o, n: o.into(n, -1)),
            ("explain.forward", "chevron-right", "F11", lambda o, n: o.into(n, 1)),
            ("explain.over", "chevron-double-right", "F10", lambda o, n: o.over(n, 1)),
            ("explain.out", "debug-step-out", "F12", lambda o, n: o.out(n)),
            ("explain.to_mark", "ray-start-end", "F8", self._next_mark),
        ]
        self._moves = [
            add_shortcut(self, key, icon, keys, partial(self._move, move))
            for key, icon, keys, move in moves
        ]
        mark = add_shortcut(
            self, "explain.mark", "record-circle-outline", "F9", self.listing.toggle_mark
        )
        self.slider.valueChanged.connect(self._show)
        self.calls.activated.connect(lambda _: self.slider.setValue(self.calls.value))
        right = holding(column(self.calls, self.variables, beside, grow=self.variables))
        splitter = QSplitter(childrenCollapsible=False)
        splitter.addWidget(self.listing)
        splitter.addWidget(right)
        splitter.setSizes([570, 450])
        buttons = row(*(tool_button(action, 22) for action in (*self._moves, mark)))
        buttons.setSpacing(1)
        bar = row(buttons, self.slider, self.position, grow=self.slider)
        layout = column(bar, splitter, grow=splitter)
        self.setLayout(layout)
        layout.setContentsMargins(0, 0, 0, 0)
        self.present(None)

    def present(self, turn: Turn | None) -> None:
        """Shows a turn from its start. With no turn the code stays, to be marked."""
        outline = turn.replayed.outline if turn else None
        self.turn = turn if outline and outline.steps else None
        self._asking = False
        self._known = dict(turn.replayed.variables) if turn else {}
        if turn:
            self.listing.load(turn.copy.plugin)
        for part in (self.slider, self.calls):
            part.setEnabled(self.turn is not None)
        for move in self._moves:
            move.setEnabled(self.turn is not None)
        with QSignalBlocker(self.slider):
            self.slider.setMaximum(max(0, len(outline.steps) - 1) if outline else 0)
            self.slider.setValue(self._start_of(turn) if turn else 0)
        self._show()

    def _start_of(self, turn: Turn) -> int:
        """Returns the step to open on: the first marked line, or else where the turn failed."""
        outline = turn.replayed.outline
        marked = outline.next_at(self.listing.marks)
        return outline.failure() if marked is None else marked

    def _next_mark(self, outline: Outline, number: int) -> int | None:
        """Returns the next step on a marked line. After the last, it goes back to the first."""
        marks = self.listing.marks
        return outline.next_at(marks, number) or outline.next_at(marks)

    def _move(self, move: Move) -> None:
        if self.turn and (to := move(self.turn.replayed.outline, self.slider.value())) is not None:
            self.slider.setValue(to)

    def _show(self) -> None:
        if not self.turn:
            self.listing.point_at(None)
            self.variables.present(None)
            self.calls.offer([])
            self.position.say("")
            return
        outline = self.turn.replayed.outline
        number = self.slider.value()
        steps = outline.steps
        step = steps[number]
        self.listing.point_at(step)
        self.position.say(message("explain.position", step=number + 1, steps=len(steps)))
        self.calls.offer(
            (n, message("explain.call", function=steps[n].function, line=str(steps[n].line)))
            for n in outline.stack(number)
        )
        self.calls.choose(number)
        is_known = number in self._known and (step.previous < 0 or step.previous in self._known)
        self.variables.setEnabled(is_known)
        if is_known:
            self.variables.present(self._known[number], self._known.get(step.previous))
        elif not self._asking:
            self._ask(self.turn, number)

    def _ask(self, turn: Turn, number: int) -> None:
        def note(found: dict[int, Tree]) -> None:
            if turn is self.turn:
                self._known = (self._known if len(self._known) < _MOST_KEPT else {}) | found
                self._asking = False
                if number in found and turn.replayed.outline.steps[number].previous in (-1, *found):
                    self._show()

        def give_up(error: object) -> None:
            if turn is self.turn:
                self._asking = False
                self.failed.emit(error)

        self._asking = True
        self._document.call(partial(variables_around, turn, number), note, give_up)
