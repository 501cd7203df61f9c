"""The window that explains the coming turn of the selected creature."""

from functools import partial

from PySide6.QtCore import Qt, Slot
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from engine.core.errors import InputError
from engine.core.plugins.faults import located
from engine.core.plugins.naming import ia_name
from engine.core.simulation.journal import FaultRecord
from engine.core.texts.message import Message, message
from engine.neonoe.views.turns import action_message
from workbench.models.neonoe.drawing.sketches import unknown_colours
from workbench.models.neonoe.explaining.memory import moment_of
from workbench.models.neonoe.explaining.sight import SightPicture
from workbench.models.neonoe.explaining.stepper import Stepper, add_shortcut
from workbench.models.neonoe.explaining.turn import MarkWatch, Turn, coming_turn
from workbench.panels.experiments.dialog import bring_forward
from workbench.shell.actions import describe
from workbench.shell.drawing.scenery import rows_of
from workbench.shell.session.document import Document
from workbench.shell.ui.language import follow, render, tr
from workbench.shell.ui.prompts import Dialog, Standard
from workbench.shell.ui.theme import icon
from workbench.shell.ui.widgets import (
    Label,
    button,
    column,
    hint,
    holding,
    row,
    tool_button,
    warning,
)

_PICTURE = 190


class Explainer(Dialog):
    """Replays the selected creature's coming turn, line by line.

    It follows one world's selection and tick. Its marks end with it.
    """

    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent, "action.explain_turn")
        self.setWindowFlags(Qt.WindowType.Window)  # a dialog would stay in front of the world
        self.document = document
        self._moment: object = None
        self._turn: Turn | None = None
        self._is_closed = False
        self.title = Label(wrap=True).bold()
        self.note = warning()
        self.picture = SightPicture(_PICTURE)
        self.story = QPlainTextEdit(readOnly=True)
        self.story.setFixedHeight(_PICTURE)
        self.stepper = Stepper(document, holding(row(self.picture, self.story)))
        self._watch = document.findChild(MarkWatch) or MarkWatch(document)  # its thread uses it
        self._earlier = add_shortcut(
            self, "explain.earlier", "step-backward", "Shift+F6", self._rewind
        )
        self._later = add_shortcut(self, "explain.later", "step-forward", "F6", self._step)
        self._play = add_shortcut(self, "action.play", "play", "F5", self._play_or_pause)
        transport = [tool_button(action) for action in (self._earlier, self._later, self._play)]
        for each in transport:
            each.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.unmark = button("explain.unmark", lambda: self.stepper.listing.set_marks({}))
        self.unmark.setEnabled(False)
        self.buttons.setStandardButtons(Standard.Close)
        self.buttons.button(Standard.Close).setAutoDefault(False)
        advice = hint(message("explain.advice"))
        head = row(self.title, *transport, grow=self.title)
        foot = row(advice, self.unmark, self.buttons, grow=advice)
        self.setLayout(column(head, self.note, self.stepper, foot, grow=self.stepper))
        self.resize(1060, 640)
        self.stepper.listing.marks_changed.connect(self._watch_marks)
        self.stepper.failed.connect(self._complain)
        self._watch.reached.connect(self._go_to)
        self._watch.failed.connect(self._report)
        for signal in (document.updated, document.selection.changed, document.status_changed):
            signal.connect(self._follow)
        document.closing.connect(self.reject)
        self.finished.connect(self._release)
        follow(self, self._show_texts)
        self._follow()

    def _rewind(self) -> None:
        self.document.playback.seek(self.document.frame.tick - 1)

    def _step(self) -> None:
        if self.document.jobs.pending < 4:  # as for a held key in the main window
            self.document.playback.step()

    def _play_or_pause(self) -> None:
        self.document.playback.toggle()

    def _watch_marks(self) -> None:
        marks = self.stepper.listing.marks
        self.unmark.setEnabled(bool(marks))
        self.document.playback.pause_if(partial(self._watch.pauses, marks) if marks else None)

    def _release(self) -> None:
        self._moment, self.stepper.turn = None, None  # answers may still be on their way
        self._is_closed = True
        self.document.playback.pause_if(None)

    @Slot(int, object)
    def _go_to(self, world: int, creature: int) -> None:
        if self.isVisible():
            if world != self.document.world:
                self.document.show_world(world)
            self.document.selection.set([creature])
            self._moment = None
            bring_forward(self)

    @Slot(object)
    def _report(self, error: InputError) -> None:
        if self.isVisible():
            self.document.told.emit(message("explain.marks_failed", cause=error.message))

    @Slot()
    def _follow(self) -> None:
        document, update = self.document, self.document.update
        if not update or document.closed or self._is_closed:
            return
        self._earlier.setEnabled(update.horizon is not None and update.frame.tick > 0)
        self._later.setEnabled(not document.finished)
        self._play.setEnabled(not document.finished)
        is_moving = document.playback.playing or update.target is not None
        moment = "moving" if is_moving else moment_of(document)
        if moment == self._moment or document.jobs.changing:
            return
        self._moment = moment
        self._label_play_button()
        if is_moving or not document.selection.ids:
            self._present(None, message("explain.playing" if is_moving else "explain.nobody"))
            return

        def show(turn: Turn) -> None:
            if moment is self._moment:
                self._present(turn)

        def refuse(error: InputError) -> None:
            if moment is self._moment:
                self._present(None, error.message)

        document.call(partial(coming_turn, document.selection.ids[0]), show, refuse)

    def _present(self, turn: Turn | None, instead: Message | None = None) -> None:
        self._turn = turn
        self.stepper.present(turn)
        self.title.say(instead or "")
        self.picture.scenery = None
        if turn:
            frame, name = turn.frame, ia_name(turn.copy.plugin.name, [turn.copy.plugin])
            self.title.say(
                message("explain.title", id=str(turn.creature), ia=name, tick=frame.tick)
            )
            seen = rows_of(frame, [turn.creature, *turn.seen.others])
            self.picture.look(frame._replace(creatures=seen), rows_of(frame, [turn.creature])[0])
            self.picture.sketch = turn.replayed.sketch
            self.stepper.slider.setFocus()
        self.picture.update()
        self._show_texts()

    def _label_play_button(self) -> None:
        name = "pause" if self.document.playback.playing else "play"
        describe(self._play, tr(f"action.{name}"))
        self._play.setIcon(icon(name))

    def _show_texts(self) -> None:
        turn = self._turn
        self._label_play_button()
        self.story.setPlainText("\n".join(map(render, _story(turn))) if turn else "")
        notes = " ".join(map(render, _caveats(turn))) if turn else ""
        self.note.say(notes)
        self.note.setVisible(bool(notes))

    @Slot(object)
    def _complain(self, error: InputError) -> None:
        self.note.say(error.message)
        self.note.show()


def _story(turn: Turn) -> list[Message]:
    replayed, seen = turn.replayed, turn.seen
    lines = [message("trace.fault", cause=located(fault)) for fault in replayed.faults]
    if replayed.action:
        action = action_message(replayed.action, list(seen.fields))
        lines.append(message("explain.decides", action=action))
    if (last := turn.previous) and last.refused:
        lines.append(message("explain.refused", action=last.action, outcome=last.outcome))
    lines += [message("trace.printed", text=text) for text in replayed.printed]
    return [*lines, seen.own, *seen.lines(len(seen.others))]


def _caveats(turn: Turn) -> list[Message]:
    replayed = turn.replayed
    found = [message("explain.inexact", cause=fault.cause) for fault in turn.copy.left_out[:1]]
    if not replayed.action:
        found.append(message("explain.no_turn"))
    if replayed.outline.cut:
        found.append(message("explain.cut", steps=len(replayed.outline.steps)))
    if replayed.sketch.left_out:
        found.append(message("explain.not_drawn", count=replayed.sketch.left_out))
    for colour in unknown_colours(replayed.sketch)[:1]:
        found.append(message("explain.unknown_colour", colour=colour))
    return found


def explain(window: QWidget, document: Document) -> None:
    """Pauses the world, and brings up its explainer."""
    document.playback.pause()
    shown = (each for each in window.findChildren(Explainer) if each.isVisible())
    found = next((each for each in shown if each.document is document), None)
    bring_forward(found or Explainer(window, document))


def explain_fault(window: QWidget, document: Document, record: FaultRecord) -> None:
    """Rewinds to the turn in which a fault first came, and explains that turn."""
    if record.fault.creature:
        document.playback.seek(record.first_tick)
        document.selection.set([record.fault.creature])
        explain(window, document)
