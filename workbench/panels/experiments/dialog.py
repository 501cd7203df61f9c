"""A dialog that plays many runs, with progress and cancel."""

import threading
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Self

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QMenu,
    QProgressBar,
    QPushButton,
    QWidget,
)

from engine.core.errors import InputError
from engine.core.settings.declaring import WorldSettings
from engine.core.texts.message import excerpt, message
from engine.experiments.batches.cluster import is_exposed
from engine.experiments.batches.failures import FailureSummary
from engine.experiments.batches.runner import Outcome, Workers
from workbench.shell.forms.advanced import AdvancedFold
from workbench.shell.forms.fields import require_usable
from workbench.shell.ui.background import Background
from workbench.shell.ui.language import bind, render
from workbench.shell.ui.prompts import Dialog, Standard, ask
from workbench.shell.ui.spreadsheets import csv_format_menu
from workbench.shell.ui.widgets import Label, button, column, row, warning

# Given the workers and the cancel event, it returns the runs done and due, and their outcomes.
Job = Callable[[Workers, threading.Event], tuple[int, int, Iterator[Outcome]]]


class ExperimentDialog(Dialog):
    """The base of the dialogs that play many runs: inputs on the left, results on the right."""

    def __init__(self, parent: QWidget, title: str, scenario: WorldSettings) -> None:
        super().__init__(parent, title)
        self.scenarios = [scenario]  # from whose worlds the menu leads back here
        self.setWindowFlags(Qt.WindowType.Window)  # a dialog would stay in front of the worlds
        self.buttons.setStandardButtons(Standard.Close)
        self.start = button("button.start", self._start)
        self.cancel = button("button.stop", lambda: self._cancelled.set())
        for each in (self.start, self.cancel):
            self.buttons.addButton(each, QDialogButtonBox.ButtonRole.ActionRole)
        self.buttons.button(Standard.Close).setAutoDefault(False)
        self.exports, self.export = QMenu(self), QPushButton(autoDefault=False)
        self.export.setMenu(self.exports)
        self.export.setEnabled(False)
        bind(self, self.export.setText, "button.export")
        self.scheduler = QLineEdit()
        self.progress = QProgressBar(format="", maximum=1)
        self.problem = warning()
        self.pinned.append(self.problem)
        self.advanced = AdvancedFold(Label(message("lab.scheduler")), self.scheduler)
        bind(self, self.scheduler.setPlaceholderText, "lab.all_cores")
        self.inputs = QWidget()
        self._background = Background(self)
        self._cancelled = threading.Event()
        self._done = self._total = 0  # written by the job's thread
        self._failures = FailureSummary()
        self._timer = QTimer(self, interval=400)
        self._timer.timeout.connect(self._present)
        self.finished.connect(lambda: self._cancelled.set())
        self._enable(running=False)
        self.resize(1060, 600)

    @classmethod
    def open_for(cls, window: QWidget, scenario: WorldSettings) -> Self | None:
        """Returns the dialog that is already open for that scenario, if any."""
        dialogs = window.findChildren(cls)
        return next((d for d in dialogs if d.isVisible() and scenario in d.scenarios), None)

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    def arrange(self, fields: list[tuple[str, QWidget]], results: QWidget) -> None:
        form = QFormLayout(self.inputs)
        form.setContentsMargins(0, 0, 0, 0)
        form.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapAllRows)
        for key, field in (*fields, ("", self.advanced)):
            if key:
                form.addRow(Label(message(key)), field)
            else:
                form.addRow(field)
        self.inputs.setFixedWidth(330)
        body = row(self.inputs, results, grow=results)
        body.setSpacing(14)
        foot = row(self.progress, self.export, self.buttons, grow=self.progress)
        self.setLayout(column(body, self.problem, foot, grow=body))
        self.start.setDefault(True)  # only counts once it is in the dialog

    def offer_exports(self, exports: Mapping[str, Callable[[], object]]) -> None:
        """Fills the Export menu, by the key of each entry's text.

        It is enabled once a run has ended.
        """
        for key, export in exports.items():
            action = self.exports.addAction("", export)
            bind(action, action.setText, key)
        self.exports.addMenu(csv_format_menu(self))

    def prepare(self) -> None:
        """Reads the inputs. It ends in ``launch``, now or later, or raises InputError."""
        raise NotImplementedError

    def show_results(self) -> None:
        raise NotImplementedError

    def failures(self) -> FailureSummary:
        """What has gone wrong since the start."""
        return self._failures

    def launch(self, job: Job) -> None:
        """Starts the job, after a question if its cluster is reached without TLS."""
        address = self.scheduler.text().strip()
        if address and is_exposed(address):
            connect = partial(self._launch_on, Workers(scheduler=address, trusts_network=True), job)
            question = message("ask.exposed_cluster", address=excerpt(address))
            ask(self, question, {"button.connect_anyway": connect}, wary=True)
        else:
            self._launch_on(Workers(scheduler=address), job)

    def _launch_on(self, workers: Workers, job: Job) -> None:
        self._cancelled = threading.Event()
        cancelled = self._cancelled
        self._done = 0
        self._total = 0
        self._failures = FailureSummary()

        def play() -> None:
            self._done, self._total, outcomes = job(workers, cancelled)
            for outcome in outcomes:
                self._failures.note(outcome)
                self._done += 1

        self._enable(running=True)
        self._background.run(play, self._end, self._end)

    def reject(self) -> None:
        if self.running:
            ask(self, message("ask.close_experiment"), {"button.stop_and_close": super().reject})
        else:
            super().reject()

    def _start(self) -> None:
        self.problem.say("")
        try:
            require_usable(self)
            self.prepare()
        except InputError as error:
            self.problem.say(error.message)

    def _end(self, error: InputError | None) -> None:
        self._enable(running=False)
        self._present()
        self.progress.setMaximum(max(1, self._total))
        if error:
            self.problem.say(error.message)

    def _enable(self, running: bool) -> None:
        if running:
            self._timer.start()
        else:
            self._timer.stop()
        self.inputs.setEnabled(not running)
        self.start.setEnabled(not running)
        self.cancel.setEnabled(running)

    def _present(self) -> None:
        self.progress.setMaximum(self._total)
        self.progress.setValue(self._done)
        self.export.setEnabled(self._done > 0)
        self.progress.setFormat("%v / %m" if self._total else "")
        self.problem.say("\n".join(map(render, self.failures().messages()[:3])))
        self.show_results()


def bring_forward(window: QWidget) -> None:
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.show()
    window.raise_()
    window.activateWindow()
