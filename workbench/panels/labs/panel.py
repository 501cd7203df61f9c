"""The Lab panel: it leads through the steps of the lab whose world is in front."""

from collections.abc import Collection
from functools import partial
from itertools import pairwise
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QBuffer, QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QImage, QImageWriter
from PySide6.QtWidgets import QApplication, QWidget

from engine.core.errors import InputError, unknown
from engine.core.texts.message import message
from engine.labs.lab import PLAN, Lab, in_language
from engine.labs.notebook import MAX_CHART_BYTES, Notebook, Work
from engine.labs.plan import LabStep
from workbench.panels.charts.panel import ChartsPanel
from workbench.panels.labs.highlighting import ControlHighlighter
from workbench.panels.labs.pages import ReportPage, StepPage, StepTools
from workbench.panels.labs.performer import StepPerformer
from workbench.panels.labs.prose import TeacherPage
from workbench.panels.labs.report import write_report
from workbench.panels.labs.step_chart import StepChart
from workbench.panels.labs.surprises import document_of, surprises
from workbench.shell.model_ui import WindowParts, all_uis
from workbench.shell.panel import Panel, TabbedPanel
from workbench.shell.session.document import Document
from workbench.shell.ui.language import Text, follow, language
from workbench.shell.ui.prompts import choose_file, tell
from workbench.shell.ui.theme import on_paper
from workbench.shell.ui.widgets import (
    STRETCH,
    Label,
    button,
    column,
    hint,
    row,
    scrolling,
    tab_stops,
    tool_button,
)
from workbench.shell.world.page import WorldPage

_CHART_WIDTHS = (1280, 500)  # in pixels; the second one fits a save whatever it shows


def _as_png(picture: QImage) -> bytes:
    for width in _CHART_WIDTHS:
        small = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        (buffer := QBuffer()).open(QBuffer.OpenModeFlag.WriteOnly)
        QImageWriter(buffer, b"png").write(small)
        if buffer.size() <= MAX_CHART_BYTES:
            break
    return bytes(buffer.data().data())


class LabPanel(Panel):
    began = Signal()  # a lab was opened
    kinds = ("lab",)
    share = 0.3
    needs_world = False  # it stays while a step opens another tab

    def __init__(self, window: WindowParts, charts: ChartsPanel, speed: QWidget) -> None:
        actions = window.actions
        super().__init__(actions.workspace)
        self._parts, self._charts = window, charts
        self.notebook: Notebook | None = None
        self.page: StepPage | ReportPage | None = None
        self.performer = StepPerformer(window, charts)
        controls = {"chart": charts.dataset, "subject": charts.subject, "speed": speed}
        self.highlighter = ControlHighlighter(actions, controls)
        self._step_chart = StepChart(charts)
        self._tools = StepTools(self.performer, self._capture, self._repeat, self._label_of)
        self.performer.finished.connect(self._note_performed)
        self._performed: set[str] = set()  # the steps that were just done for the pupil
        self._moment_at_first: tuple[int, int] | None = None  # as the page was shown
        self._has_moved = self._has_kept = False  # since then: the world, and the step's curves
        with actions.only_for("lab"):
            add = actions.add_for_world
            add("lab_report", lambda _: self._export(), "file-document-outline")
            teacher = add(
                "lab_teacher",
                lambda _: self._read_teacher(),
                "human-male-board",
                when=lambda document: document.lab and document.lab.notebook.lab.teacher,
            )
        self.title, self.heading, self.progress = hint(), Label(wrap=True).bold(), Label()
        self.teacher, self.body = tool_button(teacher), scrolling(QWidget())
        self.body.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.back = button("guided.back", partial(self._turn, -1))
        self.next = button("guided.next", partial(self._turn, 1))
        for each in (self.back, self.next):
            each.setAutoDefault(True)  # Enter presses it
        layout = column(
            row(column(self.title, self.heading), self.teacher),
            self.body,
            row(self.back, STRETCH, self.progress, STRETCH, self.next),
            grow=self.body,
        )
        layout.setContentsMargins(8, 2, 4, 6)
        self.setLayout(layout)
        self.workspace.page_ready.connect(self._on_page_ready)
        self.workspace.changed.connect(self._follow_front)
        self.began.connect(self._invite_writing, Qt.ConnectionType.QueuedConnection)
        follow(self, self._rebuild, now=False)

    def present(self, document: Document | None) -> None:
        notebook, page = self.notebook, self.page
        if not (notebook and (step := notebook.step) and isinstance(page, StepPage)):
            return
        self._has_moved |= self._moment() != self._moment_at_first
        if document and not (document.playback.playing or self.performer.busy):
            self._keep_curves()
        # Until then, the tab may still hold the run of an earlier step.
        written = notebook.work.page(step.id)
        is_played = step.id in self._performed or written.explained or bool(written.answer.strip())
        is_told = is_played and not self.performer.busy
        page.show_surprises(surprises(step, notebook, self.workspace) if is_told else [])

    def _on_page_ready(self, page: WorldPage) -> None:
        if not (tab := page.document.lab) or tab.notebook.purpose == "draft":
            return
        page.document.saved.connect(self._announce)
        self._parts.panels.reveal("lab")
        others = [d.lab for d in self.workspace.documents if d.lab and d.lab is not tab]
        if any(other.notebook is tab.notebook for other in others):
            return
        # After a crash, each tab of a lab comes back with a copy of the same answers.
        mine = tab.notebook
        for theirs in (other.notebook for other in others):
            if mine.work.pages and (theirs.lab.files, theirs.work) == (mine.lab.files, mine.work):
                tab.notebook = theirs
                return
        self.began.emit()
        try:
            self._check(mine.lab)
        except InputError as error:
            tell(self.window(), error)
            return
        if page is not self.workspace.page:
            return
        if mine.lab.plan.chart:
            self._charts.choose(mine.lab.plan.chart)
        if mine.work != Work() or page.document.frame.tick:
            self._resume(mine)

    def _resume(self, notebook: Notebook) -> None:
        """Shows the panels and the last chart of the steps that a saved lab had reached. A step
        that still waits for its prediction does not count: its chart could give the answer away."""
        reached = notebook.lab.plan.steps[: notebook.work.step + 1]
        deeds = [deed for step in reached if notebook.is_open(step) for deed in step.do]
        last_chart = next((deed for deed in reversed(deeds) if deed.chart), None)
        for deed in deeds:  # in their order, since a panel and the charts may cover each other
            if deed.panel:
                self._parts.panels.reveal(deed.panel)
            elif deed.chart and deed is last_chart:
                self._charts.choose(deed.chart, notebook.translated(deed.subject))
        self._parts.panels.reveal("lab")  # one of those may share its place

    def _check(self, lab: Lab) -> None:
        """Raises InputError if the lab names a chart, panel or control that the window lacks."""
        controls = self.highlighter.targets()
        panels = [name.removeprefix("panel.") for name in controls if name.startswith("panel.")]
        charts = [n for world in lab.worlds.values() for n in all_uis()[world.model].datasets(True)]
        if lab.plan.chart and lab.plan.chart not in charts:
            raise InputError(unknown("error.unknown_value", lab.plan.chart, charts), "chart", PLAN)
        for number, step in enumerate(lab.plan.steps, 1):
            named: list[tuple[str, str | None, Collection[str]]]
            named = [("point", name, controls) for name in step.point]
            for rank, deed in enumerate(step.do, 1):
                named += [(f"do[{rank}].chart", deed.chart, charts)]
                named += [(f"do[{rank}].panel", deed.panel, panels)]
            for place, name, known in named:
                if name is not None and name not in known:
                    cause = unknown("error.unknown_value", name, known)
                    raise InputError(cause, f"steps[{number}].{place}", PLAN)

    def _follow_front(self) -> None:
        document = self.workspace.document
        if document or not self.workspace.pages:
            tab = document.lab if document and self.suits(document.kinds) else None
            if (notebook := tab.notebook if tab else None) is not self.notebook:
                self.notebook = notebook
                self._rebuild()
            elif notebook:
                self._point()  # each tab has its own timeline

    def _rebuild(self) -> None:
        self.page = None
        self._performed.clear()
        self._moment_at_first, self._has_moved, self._has_kept = self._moment(), False, False
        if notebook := self.notebook:
            texts = in_language(notebook.lab.texts, language().code)
            if step := notebook.step:
                self.page = StepPage(notebook, step, self._tools)
                self.page.revealed.connect(self._reveal, Qt.ConnectionType.QueuedConnection)
            else:
                self.page = ReportPage(notebook, self._export, self._parts.actions["save"].trigger)
            self.page.edited.connect(self._note_edit)
            self.title.say(texts.title)
            self.heading.say(texts.steps[step.id].title if step else message("guided.report"))
            number, count = notebook.work.step + 1, len(notebook.lab.plan.steps) + 1
            self.progress.say(f"{number} / {count}")
        self.body.takeWidget().deleteLater()
        self.body.setWidget(content := self.page or QWidget())
        content.setAutoFillBackground(False)
        self._chain_focus()
        self._enable_buttons()
        self._point()

    def _moment(self) -> tuple[int, int] | None:
        """Tells the tab in front and its tick, which change when the pupil plays."""
        front = self.workspace.document
        return (id(front), front.frame.tick) if front and front.update else None

    def _chain_focus(self) -> None:
        """Makes Tab go down the page, then to Next and Back. Qt goes by order of making."""
        stops = [*(tab_stops(self.page) if self.page else ()), self.next, self.back]
        for first, second in pairwise([self.teacher, *stops]):
            self.setTabOrder(first, second)

    def _enable_buttons(self) -> None:
        notebook = self.notebook
        self.back.setEnabled(bool(notebook and notebook.work.step))
        self.next.setEnabled(bool(notebook and notebook.step and notebook.is_open(notebook.step)))

    def _point(self) -> None:
        step = self.notebook.step if self.notebook else None
        self.highlighter.point_at(step.point if step and self.next.isEnabled() else ())

    def _reveal(self, part: QWidget) -> None:
        self._point()
        if self.page and self.page.isAncestorOf(part):
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            self.body.verticalScrollBar().setValue(part.mapTo(self.page, QPoint()).y())
            self._focus_first_in(part)

    def _focus_first_in(self, part: QWidget) -> None:
        usable = (stop for stop in tab_stops(part) if stop.isVisible() and stop.isEnabled())
        next(usable, self.next).setFocus()

    def _turn(self, steps: int) -> None:
        assert self.notebook
        self.performer.stop()
        self._keep_curves()
        self.body.setFocus()  # the button may be about to be disabled
        self.notebook.work = replace(self.notebook.work, step=self.notebook.work.step + steps)
        self._rebuild()
        self._announce()
        self._invite_writing()

    def _invite_writing(self) -> None:
        """Puts the focus where the page begins for the pupil."""
        if isinstance(self.page, ReportPage):
            self.page.pupil.setFocus()
        elif self.page and not self.next.isEnabled():
            self.page.prediction.setFocus()
        elif self.page:
            self._focus_first_in(self.page)

    def _note_performed(self, step: LabStep) -> None:
        if isinstance(page := self.page, StepPage) and self.notebook and self.notebook.step is step:
            self._performed.add(step.id)
            self._note_edit()
            if not self.isAncestorOf(self.window().focusWidget() or self):  # a new tab took it
                page.perform.setFocus()

    def _note_edit(self) -> None:
        self._keep_curves()
        self._announce()
        self.refresh()

    def _keep_curves(self) -> None:
        """Notes the figures of the step's chart, for the class's view, once its run is on show.

        A pupil may try again, until they answer, keep the chart or turn the page.
        """
        notebook, front = self.notebook, self.workspace.document
        if not (notebook and front and (step := notebook.step) and notebook.is_open(step)):
            return
        page, end = notebook.work.page(step.id), notebook.lab.endings[step.id].tick
        is_played = step.id in self._performed or page.answer.strip() or self._has_moved
        has_arrived = front.update and (front.finished or front.frame.tick >= end)
        is_its_run = front is document_of(step, notebook, self.workspace) and has_arrived
        is_its_chart = self._step_chart.is_on_show(notebook, step)
        may_change = self._has_kept and not (page.chart or page.answer.strip())
        if is_played and is_its_run and is_its_chart and (may_change or not page.curves):
            self._has_kept = True
            if (curves := self._step_chart.figures(end)) != page.curves:
                notebook.write(step.id, curves=curves)
                self._announce()

    def _label_of(self, column: str) -> Text:
        update = document.update if (document := self.workspace.document) else None
        labels = update.labels if update else {}
        return next((label for measure, label in labels.items() if measure.column == column), "")

    def _repeat(self) -> None:
        """Repeats the run that the step's claims are about."""
        assert self.notebook and self.notebook.step
        document = document_of(self.notebook.step, self.notebook, self.workspace)
        for page in self.workspace.pages:
            if page.document is document:
                self.workspace.tabs.setCurrentWidget(page)
        self._parts.actions["repeat"].trigger()

    def _announce(self) -> None:
        """Makes every tab of a lab show whether its answers are saved."""
        self._enable_buttons()
        for document in self.workspace.documents:
            if document.lab:
                document.status_changed.emit()

    def _capture(self) -> None:
        notebook, document = self.notebook, self.workspace.document
        if notebook and document and (step := notebook.step) and isinstance(self.page, StepPage):
            curves = notebook.work.page(step.id).curves
            if (picture := self._panel_picture(step, document)) is None:
                if not step.chart or self._step_chart.is_on_show(notebook, step):
                    curves = self._step_chart.figures(document.frame.tick)
                picture = self._chart_picture()
            notebook.write(step.id, chart=_as_png(picture), curves=curves)
            self.page.refresh()
            self._announce()

    def _panel_picture(self, step: LabStep, document: Document) -> QImage | None:
        """Returns the picture of the panel that a step shows instead of a chart, if it has one."""
        for panel in self.window().findChildren(TabbedPanel):
            if panel.name == step.panel and not step.chart and panel.document is document:
                panel.present(document)  # it may be behind another
                with on_paper():
                    return panel.picture(document)
        return None

    def _chart_picture(self) -> QImage:
        charts, document = self._charts, self.workspace.document
        charts.current_plot()
        names = (
            document.name if document else "",
            charts.dataset.currentText(),
            charts.subject.currentText(),
        )
        return charts.chart.paper_picture(" – ".join(filter(None, names)))

    def _export(self) -> None:
        if not ((notebook := self.notebook) and (document := self.workspace.document)):
            return

        def write(path: Path) -> None:
            write_report(notebook, path)
            document.tell_of_export(path)

        name = " - ".join(filter(None, [self.title.text(), notebook.work.pupil]))
        suffixes = ".pdf", ".html"
        chooser = choose_file(
            self.window(), "action.lab_report", "kind.report", suffixes, write, name
        )
        document.closing.connect(chooser.reject)

    def _read_teacher(self) -> None:
        assert self.notebook
        TeacherPage(self.window(), self.notebook.lab).show()
