"""Exporting the view as a picture or a film."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QCheckBox, QFormLayout, QProgressBar

from engine.core.errors import InputError
from engine.core.run.run import Run
from engine.core.texts.message import Message, message
from workbench.panels.charts.panel import ChartsPanel
from workbench.panels.film.encoders import GIF, MP4, PNG, USUAL_FPS, require_encoder
from workbench.panels.film.job import FilmJob, FilmOrder
from workbench.panels.film.shooting import MAX_SECONDS, Timing
from workbench.panels.film.viewpoint import Viewpoint
from workbench.shell.actions import Actions
from workbench.shell.forms.fields import NumberBox, require_usable
from workbench.shell.session.session import Session
from workbench.shell.ui.images import write_png
from workbench.shell.ui.language import bind
from workbench.shell.ui.numbers import Bounds
from workbench.shell.ui.prompts import Dialog, Standard, choose_file
from workbench.shell.ui.widgets import STRETCH, Choice, Label, column, hint, holding, warning
from workbench.shell.world.page import WorldPage

_TICKS, _SPEEDS = Bounds(0, 2**31 - 1), Bounds(1, 10_000)
_USUAL_SECONDS, _FULL_SPEED = 10, 120


class ExportViewDialog(Dialog):
    def __init__(self, actions: Actions, charts: ChartsPanel, page: WorldPage) -> None:
        super().__init__(actions.window, "film.title")
        self._actions, self._charts, self._page = actions, charts, page
        self._document = document = page.document
        self._job: FilmJob | None = None
        self._is_over = False
        self.kind = Choice((suffix, message(f"film{suffix}")) for suffix in (PNG, GIF, MP4))
        self.density = Choice([(1, message("film.as_shown")), (2, message("film.twice"))])
        self.with_chart = QCheckBox()
        bind(self, self.with_chart.setText, "film.with_chart")
        tick, speed = document.frame.tick, document.playback.speed or _FULL_SPEED
        start = max(0, tick - _USUAL_SECONDS * speed) if document.finished else tick
        self.first = NumberBox(_TICKS, start, label=message("film.first"))
        end = tick if document.finished else tick + _USUAL_SECONDS * speed
        self.last = NumberBox(_TICKS, end, label=message("film.last"))
        self.speed = NumberBox(_SPEEDS, speed, label=message("film.speed"))
        self.note, self.problem, self.progress = hint(), warning(), QProgressBar()
        self.note.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        self.note.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._form = form = QFormLayout()
        form.addRow(Label(message("film.kind")), self.kind)
        form.addRow(Label(message("film.size")), self.density)
        form.addRow(self.with_chart)
        for box in (self.first, self.last, self.speed):
            form.addRow(Label(box.line.label), box)
            box.changed.connect(self._refresh_controls)
        self._inputs = holding(form)
        self.setLayout(
            column(self._inputs, self.note, self.problem, STRETCH, self.progress, self.buttons)
        )
        self.setMinimumWidth(440)
        self.kind.currentIndexChanged.connect(self._refresh_controls)
        document.closing.connect(self.reject)
        self.finished.connect(self._give_up)
        self._show_work(False)
        self._refresh_controls()

    @property
    def running(self) -> bool:
        return self._job is not None

    def confirm(self) -> None:
        self.problem.say("")
        try:
            require_usable(self)
            write = self._prepare()
        except InputError as error:
            self.problem.say(error.message)
            return
        suffix = self.kind.value
        choose_file(self, "film.title", f"kind{suffix}", (suffix,), write, self._document.name)

    def _obstacle(self) -> Message | None:
        """Returns the reason why this world cannot be filmed, if there is one."""
        if not self._document.own:
            return message("film.not_visited")
        return message("film.not_hosted") if "hosted" in self._document.kinds else None

    def _timing(self) -> Timing:
        ticks = int(self.last.value() - self.first.value())
        return Timing(ticks, int(self.speed.value()), USUAL_FPS[self.kind.value])

    def _refresh_controls(self) -> None:
        self.problem.say("")
        is_film, obstacle = self.kind.value != PNG, self._obstacle()
        for box in (self.first, self.last, self.speed):
            box.setEnabled(is_film and not obstacle)
            self._form.setRowVisible(box, box.isEnabled())
        if is_film:
            seconds = round(max(0, self._timing().seconds), 1)
            self.note.say(obstacle or message("film.length", seconds=seconds, limit=MAX_SECONDS))
        else:
            self.note.say(message("film.picture_help"))
        self.buttons.button(Standard.Ok).setEnabled(not (is_film and obstacle))

    def _prepare(self) -> Callable[[Path], None]:
        """Returns what writes the file.

        The view is taken now, as the world may play on meanwhile.
        """
        self._actions.workspace.tabs.setCurrentWidget(self._page)
        charts = self._charts if self.with_chart.isChecked() else None
        viewpoint = Viewpoint(self._page, self._actions, charts, self.density.value)
        if self.kind.value == PNG:
            return partial(self._write_picture, viewpoint.picture())
        require_encoder(self.kind.value)
        if (timing := self._timing()).ticks < 1:
            raise InputError(message("error.film_backwards"))
        timing.check()
        return partial(self._film, viewpoint, timing)

    def _write_picture(self, image: QImage, path: Path) -> None:
        write_png(image, path)
        self._succeed(path)

    def _film(self, viewpoint: Viewpoint, timing: Timing, path: Path) -> None:
        first, camera = int(self.first.value()), viewpoint.film_camera()
        order = FilmOrder(path, viewpoint.size, first, timing, viewpoint.request)
        self._job = job = FilmJob(self, order, partial(camera.film, chart=viewpoint.chart))
        job.destroyed.connect(lambda: camera.close())
        job.progressed.connect(self._show_progress)
        self._show_work(True)

        def copy(session: Session) -> Run:
            if session.service:
                raise InputError(message("film.not_hosted"))
            if session.run.seal and session.run.is_sealed(first):
                raise InputError(session.run.seal.explanation)
            return session.run.copy()

        def end(written: bool) -> None:
            if written:
                self._succeed(path)
            else:
                self._fail()

        def start(run: Run) -> None:
            if self._is_over:
                run.close()
            else:
                job.start(run, end, self._fail)

        self._document.jobs.copy_run(copy, start, self._fail)

    def _show_work(self, working: bool) -> None:
        self._inputs.setEnabled(not working)
        self.buttons.button(Standard.Ok).setEnabled(not working)
        self.progress.setVisible(working)
        self.progress.setRange(0, 0)  # until the copy has reached the first tick

    def _show_progress(self, ticks: int) -> None:
        self.progress.setMaximum(self._timing().ticks)
        self.progress.setValue(ticks)

    def _succeed(self, path: Path) -> None:
        self._job = None
        self._document.tell_of_export(path)
        self.accept()

    def _fail(self, error: InputError | None = None) -> None:
        if self._job and not self._is_over:
            self._job.deleteLater()
            self._job = None
            self._show_work(False)
            self.problem.say(error.message if error else "")

    def _give_up(self) -> None:
        self._is_over = True
        if self._job:
            self._job.cancel()


def add_export_view(actions: Actions, charts: ChartsPanel) -> None:
    def show() -> None:
        if page := actions.workspace.page:
            ExportViewDialog(actions, charts, page).show()

    actions.add_for_world("export_view", lambda _: show(), "camera-outline")
