"""The window of **Be the predator**: timed rounds, with ticks between them for breeding."""

from functools import partial
from math import ceil

from PySide6.QtCore import QPointF, QTimer, Slot
from PySide6.QtWidgets import QProgressBar, QWidget

from engine.core.errors import InputError
from engine.core.texts.message import message
from engine.labs.hunting import Hunting
from engine.neonoe.edits.commands import PlayRound
from engine.neonoe.scenario.hunts import Hunt
from workbench.models.neonoe.access import neonoe_frame
from workbench.models.neonoe.games.chase import MISS_SECONDS, Chase
from workbench.models.neonoe.games.game_window import GameWindow, headline
from workbench.models.neonoe.games.hunt_form import HuntForm, usual_hunting
from workbench.models.neonoe.games.hunting_view import HuntingView
from workbench.models.neonoe.games.results import (
    COLUMNS,
    SHADE_COLUMNS,
    in_words,
    lacks_shade,
    row_of,
)
from workbench.shell.session.document import Document
from workbench.shell.ui.control_names import named
from workbench.shell.ui.language import tr
from workbench.shell.ui.table import Table
from workbench.shell.ui.widgets import Label, button, column, hint, row

_BAR_STEPS = 1000


class PredatorWindow(GameWindow):
    """With ``asked``, a lab sets the rules and the number of rounds."""

    def __init__(self, parent: QWidget, document: Document, asked: Hunting | None = None) -> None:
        super().__init__(parent, document, "game.predator")
        frame = neonoe_frame(document)
        self._asked = asked
        self._played = 0  # rounds, in this window
        self.chase: Chase | None = None
        self._is_waiting = self._is_breeding = False  # for the world's thread; for its last tick
        self.view, self.table = HuntingView(), Table(COLUMNS, "game.no_round")
        self.form = HuntForm(frame, asked or usual_hunting(frame), is_fixed=asked is not None)
        self.start = button("button.start", self._start)
        self.start.setDefault(True)
        self.start.setMinimumHeight(2 * self.start.sizeHint().height())
        self.title, self.clock, self.tally = headline(), headline(), headline()
        self.clock.setMinimumWidth(self.clock.fontMetrics().horizontalAdvance("000 s"))
        self.bar = named(QProgressBar(maximum=_BAR_STEPS, textVisible=False), "game.time_left")
        self.bar.setValue(_BAR_STEPS)
        self.news = Label(wrap=True)
        self._timer = QTimer(self, interval=50)
        self._timer.timeout.connect(self._follow_chase)
        top = row(self.title, self.bar, self.clock, self.tally, grow=self.bar)
        top.setSpacing(16)
        self.key = hint(message("game.key"))
        side = column(self.form, self.start, self.news, self.table, self.key, grow=self.table)
        self.arrange(column(top, self.view, grow=self.view), side)
        self.view.say(message("game.how_to_hunt", seconds=MISS_SECONDS))
        self.view.clicked.connect(self._strike)
        self.form.species.currentIndexChanged.connect(self._explain_shades)
        document.updated.connect(self._note_update)
        self._present()

    @property
    def _is_done(self) -> bool:
        has_had_all = self._asked is not None and self._played >= self._asked.rounds
        return has_had_all or self.document.finished

    def _explain_shades(self) -> None:
        """Prey with no shade get no empty columns, but a word on how to give them one."""
        frame = neonoe_frame(self.document)
        is_shaded = not lacks_shade(frame, self.form.species.value)
        self.key.say(message("game.key" if is_shaded else "game.key_no_shade"))
        any_figure = any((r.caught_shade, r.lived_shade) != (None, None) for r in frame.rounds)
        for number in SHADE_COLUMNS:
            self.table.setColumnHidden(number, not (is_shaded or any_figure))

    def _present(self) -> None:
        """Shows the results, and offers what can be done now."""
        is_idle = not (self.chase or self._is_waiting)
        self.form.setEnabled(is_idle and not self._is_done)
        self.start.setEnabled(self.form.isEnabled())
        self.start.setText(tr("game.next_round" if self._played else "game.first_round"))
        rounds = neonoe_frame(self.document).rounds
        self.table.show_rows(list(map(row_of, rounds)))
        self.table.scrollToBottom()
        self._explain_shades()
        number = max(1, self._played + bool(self.chase))
        if self._asked:
            self.title.say(message("game.round_of", number=number, count=self._asked.rounds))
        else:
            self.title.say(message("game.round", number=number))
        if is_idle:
            (self.leave if self._is_done else self.start).setFocus()

    def _start(self) -> None:
        frame = neonoe_frame(self.document)
        try:
            rules = self.form.rules()
        except InputError as error:
            self.news.say(error.message)
            return
        self.news.say("")
        if frame.settings.species_code(rules.species) not in frame.creatures["species"]:
            self.news.say(message("game.no_prey"))
        elif rules.eye == "person":
            self.chase = Chase(frame, rules)
            self.view.show_place(self.chase.place)
            self.view.setFocus()  # or Space would press Close
            self._timer.start()
            self._present()
            self._follow_chase()
        else:
            self.view.say(message(f"game.hunts.{rules.eye}"))
            hunt = Hunt(species=rules.species, count=rules.count, eye=rules.eye)
            self._play(PlayRound(hunt), rules.every)

    def _strike(self, point: QPointF) -> None:
        if (chase := self.chase) and not chase.is_over:
            if has_caught := chase.strike(point):
                self.view.show_place(chase.place)
            self.view.flash(point, has_caught)
            self._follow_chase()

    def _follow_chase(self) -> None:
        if not (chase := self.chase):
            return
        left = chase.seconds_left
        self.bar.setValue(round(_BAR_STEPS * left / chase.rules.seconds))
        self.clock.say(message("game.clock", seconds=ceil(left)))
        self.tally.say(message("game.tally", caught=len(chase.caught), count=chase.rules.count))
        if chase.is_over:
            self._timer.stop()
            self.chase = None
            self.view.reveal(chase.place)
            self._play(chase.as_command(), chase.rules.every)

    def _play(self, command: PlayRound, ticks: int) -> None:
        self._played += 1
        self._is_waiting = True
        self._present()
        self.document.edit("edit.hunt", command, partial(self._breed, ticks), self._fail)

    def _breed(self, ticks: int, _: None) -> None:
        if self._is_waiting:  # it may have been closed since
            self.news.say(message("game.breeding"))
            self.document.playback.seek(self.document.frame.tick + ticks)
            self.document.jobs.afterwards(self._note_seeking)

    def _fail(self, error: InputError) -> None:
        if self._is_waiting:
            self._played -= 1
            self._is_waiting = False
            self.news.say(error.message)
            self._present()

    def _note_seeking(self) -> None:
        self._is_breeding = self._is_waiting
        self._note_update()

    @Slot()
    def _note_update(self) -> None:
        if not (self._is_breeding and (update := self.document.update)):
            return
        if update.target is not None:
            self.news.say(message("game.breeding_until", tick=update.frame.tick, end=update.target))
            return
        self._is_waiting = self._is_breeding = False
        result = in_words(neonoe_frame(self.document).rounds[-1])
        self.news.say(message("game.over", result=result) if self._is_done else result)
        self._present()

    def done(self, result: int) -> None:
        """What was caught in a round that is cut short stays caught."""
        self._timer.stop()
        if not self.document.closed:
            if self.chase and self.chase.caught:
                self.document.edit("edit.hunt", self.chase.as_command())
            if self._is_waiting:
                self.document.playback.stop()
        self.chase, self._is_waiting, self._is_breeding = None, False, False
        super().done(result)
