"""The Lab panel: it leads through the steps of the lab whose world is in front."""

from collections.abc import Collection
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QBuffer, QEvent, QPoint, Qt, QUrl, Signal
from PySide6.QtGui import QDesktopServices, QImageWriter
from PySide6.QtWidgets import QApplication, QWidget

from engine.core.errors import InputError, unknown
from engine.core.texts.message import message
from engine.labs.folders import copy_lab
from engine.labs.lab import PLAN, Lab, in_language
from engine.labs.notebook import MAX_CHART_BYTES, Notebook, Work
from workbench.panels.charts.panel import ChartsPanel
from workbench.panels.labs.highlighting import ControlHighlighter
from workbench.panels.labs.pages import ReportPage, StepPage
from workbench.panels.labs.performer import StepPerformer
from workbench.panels.labs.prose import TeacherPage
from workbench.panels.labs.report import write_report
from workbench.panels.labs.theory import with_theory
from workbench.shell.model_ui import WindowParts, all_uis
from workbench.shell.panel import Panel
from workbench.shell.session.document import Document
from workbench.shell.ui.language import follow, language
from workbench.shell.ui.prompts import ask, choose_file, tell
from workbench.shell.ui.widgets import (
    STRETCH,
    Label,
    button,
    column,
    hint,
    row,
    scrolling,
    tool_button,
)
from workbench.shell.world.page import WorldPage

_CHART_WIDTHS = (1200, 500)  # in pixels; the second one fits a save whatever it shows


class LabPanel(Panel):
    began = Signal()  # a lab was opened
    kinds = ("lab",)
    share = 0.26
    needs_world = False  # it stays while a step opens another tab

    def __init__(self, window: WindowParts, charts: ChartsPanel, speed: QWidget) -> None:
        actions = window.actions
        super().__init__(actions.workspace)
        self._parts, self._charts = window, charts
        self.notebook: Notebook | None = None
        self.page: StepPage | ReportPage | None = None
        self.performer = StepPerformer(window, charts)
        controls = {"chart": charts.dataset, "subject": charts.subject, "speed": speed}
        self._highlighter = ControlHighlighter(actions, controls)
        charts.overlays.append(partial(with_theory, charts))
        with actions.only_for("lab"):
            add = actions.add_for_world
            add("lab_report", lambda _: self._export(), "file-document-outline")
            add("lab_copy", lambda _: self._copy(), "folder-multiple-plus-outline")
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
            each.setAutoDefault(True)  # Enter presses it, since Space plays the world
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
        """Nothing here changes with the ticks."""

    def _on_page_ready(self, page: WorldPage) -> None:
        if not (tab := page.document.lab):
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
        for deed in deeds:
            if deed.panel:
                self._parts.panels.reveal(deed.panel)
        for deed in reversed(deeds):
            if deed.chart:
                self._charts.choose(deed.chart, notebook.translated(deed.subject))
                break
        self._parts.panels.reveal("lab")  # one of those may share its place

    def _check(self, lab: Lab) -> None:
        """Raises InputError if the lab names a chart, panel or control that the window lacks."""
        controls = self._highlighter.targets()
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
            notebook = document.lab.notebook if document and document.lab else None
            if notebook is not self.notebook:
                self.notebook = notebook
                self._rebuild()
            else:
                self._point()  # each tab has its own timeline

    def _rebuild(self) -> None:
        self.page = None
        if notebook := self.notebook:
            texts = in_language(notebook.lab.texts, language().code)
            if step := notebook.step:
                self.page = StepPage(notebook, step, self.performer, self._capture)
                self.page.revealed.connect(self._reveal, Qt.ConnectionType.QueuedConnection)
            else:
                self.page = ReportPage(notebook, self._export)
            self.page.edited.connect(self._announce)
            self.title.say(texts.title)
            self.heading.say(texts.steps[step.id].title if step else message("guided.report"))
            number, count = notebook.work.step + 1, len(notebook.lab.plan.steps) + 1
            self.progress.say(f"{number} / {count}")
        self.body.takeWidget().deleteLater()
        self.body.setWidget(content := self.page or QWidget())
        content.setAutoFillBackground(False)
        self._enable_buttons()
        self._point()

    def _enable_buttons(self) -> None:
        notebook = self.notebook
        self.back.setEnabled(bool(notebook and notebook.work.step))
        self.next.setEnabled(bool(notebook and notebook.step and notebook.is_open(notebook.step)))

    def _point(self) -> None:
        step = self.notebook.step if self.notebook else None
        self._highlighter.point_at(step.point if step and self.next.isEnabled() else ())

    def _reveal(self, part: QWidget) -> None:
        self._point()
        if self.page and self.page.isAncestorOf(part):
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            self.body.verticalScrollBar().setValue(part.mapTo(self.page, QPoint()).y())

    def _turn(self, steps: int) -> None:
        assert self.notebook
        self.performer.stop()
        self.notebook.work = replace(self.notebook.work, step=self.notebook.work.step + steps)
        self._rebuild()
        self._announce()
        self._invite_writing()

    def _invite_writing(self) -> None:
        """Focuses the box to write in, so that typing is not taken for one-letter shortcuts."""
        if isinstance(self.page, ReportPage):
            self.page.pupil.setFocus()
        elif self.page and not self.next.isEnabled():
            self.page.prediction.setFocus()

    def _announce(self) -> None:
        """Makes every tab of a lab show whether its answers are saved."""
        self._enable_buttons()
        for document in self.workspace.documents:
            if document.lab:
                document.status_changed.emit()

    def _capture(self) -> bytes:
        charts, document = self._charts, self.workspace.document
        charts.current_plot()
        names = (
            document.name if document else "",
            charts.dataset.currentText(),
            charts.subject.currentText(),
        )
        picture = charts.chart.picture(" – ".join(filter(None, names)))
        for width in _CHART_WIDTHS:
            small = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
            (buffer := QBuffer()).open(QBuffer.OpenModeFlag.WriteOnly)
            QImageWriter(buffer, b"png").write(small)
            if buffer.size() <= MAX_CHART_BYTES:
                break
        return bytes(buffer.data().data())

    def _export(self) -> None:
        if not ((notebook := self.notebook) and (document := self.workspace.document)):
            return

        def write(path: Path) -> None:
            write_report(notebook, path)
            document.told.emit(message("saved.export", file=path.name))

        name = " - ".join(filter(None, [self.title.text(), notebook.work.pupil]))
        suffixes = ".pdf", ".html"
        chooser = choose_file(
            self.window(), "action.lab_report", "kind.report", suffixes, write, name
        )
        document.closing.connect(chooser.reject)

    def _read_teacher(self) -> None:
        assert self.notebook
        TeacherPage(self.window(), self.notebook.lab).show()

    def _copy(self) -> None:
        assert self.notebook
        try:
            folder = copy_lab(self.notebook.lab)
        except InputError as error:
            tell(self.window(), error)
            return
        show = partial(QDesktopServices.openUrl, QUrl.fromLocalFile(folder))
        copied = message("guided.copied", folder=str(folder))
        ask(self.window(), copied, {"guided.show_folder": show}, cancel="button.later")
