"""Playing a lab on many seeds, and showing how often each of its claims holds."""

from threading import Event

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from engine.core.errors import InputError
from engine.core.plugins.library import Library
from engine.core.texts.message import Message, message
from engine.experiments.batches.runner import Workers
from engine.labs.checking import SEEDS, ClaimTally, LabCheck
from engine.labs.lab import Lab
from workbench.panels.lab_editor.rows import labelled
from workbench.shell.forms.fields import NumberBox
from workbench.shell.ui.background import Background
from workbench.shell.ui.language import render, tr
from workbench.shell.ui.numbers import Bounds
from workbench.shell.ui.prompts import Dialog, Standard
from workbench.shell.ui.table import Row, Table
from workbench.shell.ui.widgets import Label, button, column, hint, row, warning

_COLUMNS = {"lab_check.step": 3, "lab_check.claim": 0, "lab_check.held": 10, "lab_check.found": 16}


class CheckDialog(Dialog):
    def __init__(self, parent: QWidget, lab: Lab, library: Library) -> None:
        super().__init__(parent, "lab_check.title")
        self._lab, self._library = lab, library
        self._background = Background(self)
        self._played: list[int] = []
        self.running = False
        self.seeds = NumberBox(Bounds(1, 10_000), SEEDS)
        self.start, self.progress = button("button.start", self._start_or_stop), QProgressBar()
        self.progress.setAccessibleName(tr("lab_check.title"))
        self.table = Table(_COLUMNS, "lab_check.no_claims", lines=2)
        self.table.setAccessibleName(tr("lab_check.claim"))
        self.verdict, self.problem = Label(wrap=True).bold(), warning()
        self._timer = QTimer(self, interval=250)
        self._timer.timeout.connect(self._present)
        self.buttons.setStandardButtons(Standard.Close)
        bar = row(labelled(("lab_check.seeds", self.seeds)), self.start, self.progress)
        bar.setStretchFactor(self.progress, 1)
        parts = hint(message("lab_check.help")), bar, self.table, self.verdict, self.problem
        self.setLayout(column(*parts, self.buttons, grow=self.table))
        self.resize(860, 480)
        self._start_or_stop()

    def _start_or_stop(self) -> None:
        if self.running:
            self._background.abandon()
            self._end(None)
            return
        self._check = check = LabCheck(
            self._lab, range(1, 1 + int(self.seeds.value())), self._library
        )
        self._played = played = list[int]()

        def play(cancelled: Event) -> None:
            for seed in check.play(Workers(), cancelled):
                played.append(seed)

        self.running = True
        self._background.run_until_abandoned(play, self._end, self._end)
        self._timer.start()
        self._present()

    def _end(self, error: InputError | None) -> None:
        self.running = False
        self._timer.stop()
        self._present()
        if error:
            self.problem.say(error.message)

    def _row(self, tally: ClaimTally) -> Row:
        low, high = tally.extremes or (None, None)
        found = (
            "" if low is None or high is None else message("lab_check.range", low=low, high=high)
        )
        held = message("lab_check.count", held=tally.held, of=tally.of)
        words = self._check.in_words(tally) if tally.of else "…"
        is_shaky = bool(tally.of) and not tally.is_reliable
        return Row([str(tally.number), words, held, found], alarming=is_shaky)

    def _verdict(self) -> Message | str:
        tallies = self._check.tallies
        if self.running or self._check.failures.any_failed or not self._played:
            return ""
        if shaky := sum(not tally.is_reliable for tally in tallies):
            return message("lab_check.shaky", count=shaky)
        return message("lab_check.sound" if tallies else "lab_check.plays")

    def _present(self) -> None:
        self.start.setText(tr("button.stop" if self.running else "button.start"))
        self.seeds.setEnabled(not self.running)
        self.progress.setMaximum(len(self._check.seeds))
        self.progress.setValue(len(self._played))
        self.table.show_rows([self._row(tally) for tally in self._check.tallies])
        self.verdict.say(self._verdict())
        failures = [] if self.running else self._check.failures.messages()[:2]
        self.problem.say("\n".join(map(render, failures)))
