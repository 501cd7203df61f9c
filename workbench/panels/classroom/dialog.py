"""The window of a class's work: it opens a folder or a zip, and holds the tabs."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from threading import Event

from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QFont, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QFileDialog, QTabWidget, QWidget

from engine.core.errors import InputError
from engine.core.texts.message import excerpt, message
from engine.labs.classroom.gathering import NoWorkError, gather
from engine.labs.classroom.marks import Markbook
from engine.labs.lab import in_language
from workbench.panels.classroom.answers_tab import AnswersTab
from workbench.panels.classroom.curves_tab import CurvesTab
from workbench.panels.classroom.exports import Written, marks_table, write_reports
from workbench.panels.classroom.marking_line import MarkingLine
from workbench.panels.classroom.pupils_tab import PupilsTab
from workbench.panels.classroom.remarks_table import RemarksTable
from workbench.panels.classroom.roster import Roster
from workbench.panels.classroom.tab import name_for_readers
from workbench.shell.actions import Actions
from workbench.shell.ui.background import Background
from workbench.shell.ui.language import Text, bind, follow, language, tr
from workbench.shell.ui.preferences import recall, remember
from workbench.shell.ui.prompts import Dialog, Standard, choose_file
from workbench.shell.ui.spreadsheets import export_table
from workbench.shell.ui.widgets import Label, add_tab, button, column, hint, row, warning

_PROJECTED = 1.35  # times the usual size of the letters
_FOR_MARKS = "marks_folder"  # a preference of its own: pupils can read the folder last used


class ClassDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "class.title")
        self.setWindowFlag(Qt.WindowType.WindowMaximizeButtonHint)
        self.setAcceptDrops(True)
        self.book: Markbook | None = None
        self._place: Path | None = None
        self._reading, self._writing = Background(self), Background(self)
        self.open_folder = button("class.open_folder", self._ask_for_folder)
        self.open_zip = button("class.open_zip", self._ask_for_zip)
        self.reload = button("class.reload", self._read_again)
        self.export_marks = button("class.export_marks", self._export_marks)
        self.export_reports = button("class.export_reports", self._ask_where_reports_go)
        self.heading, self.hides_names = Label().bold(), QCheckBox()
        self.heading.setMinimumWidth(1)
        bind(self.hides_names, self.hides_names.setText, "class.hide_names")
        self.hides_names.toggled.connect(self._switch_names)
        self.welcome, self.no_answers = hint(message("class.welcome")), warning()
        self.no_answers.say(message("class.no_answers"))
        self.problem, self.news = warning(), Label(wrap=True)
        self.problem.hide()
        self.tabs, self.remarks = QTabWidget(), RemarksTable()
        self.pupils, self.answers, self.curves = PupilsTab(), AnswersTab(), CurvesTab()
        name_for_readers(self.tabs, "class.title")
        name_for_readers(self.tabs.tabBar(), "class.title")
        for tab, key in zip(
            (self.pupils, self.answers, self.curves),
            ("class.pupils", "class.answers", "class.curves"),
            strict=True,
        ):
            add_tab(self.tabs, tab, key)
            tab.marked.connect(self._refresh)
            tab.complained.connect(self._complain)
        self.tabs.addTab(self.remarks, "")
        self.buttons.setStandardButtons(Standard.Close)
        opening = self.open_folder, self.open_zip, self.reload
        top = row(*opening, self.heading, self.hides_names, grow=self.heading)
        bottom = row(
            self.export_marks, self.export_reports, self.news, self.buttons, grow=self.news
        )
        self.pinned.append(self.problem)
        parts = top, self.welcome, self.no_answers, self.tabs
        self.setLayout(column(*parts, self.problem, bottom, grow=self.tabs))
        QShortcut(QKeySequence("F5"), self, self._read_again)
        self.resize(1200, 720)
        follow(self, self._present)

    def read(self, place: Path) -> None:
        """Opens a folder or a zip. The class on show stays until the new one is ready."""

        def job(abandoned: Event) -> Markbook:
            return Markbook(gather(place, code, abandoned))

        def done(book: Markbook) -> None:
            self._flush()
            is_same = place == self._place
            # Once more, for what was marked while the files were being read.
            self.book, self._place = Markbook(book.school_class) if is_same else book, place
            self.news.say("")
            self._present()
            if not is_same:
                self.tabs.setCurrentIndex(0)
                self.pupils.table.setFocus()

        code = language().code
        self._flush()
        self._complain("")
        self.news.say(message("class.reading"))
        self._reading.run_until_abandoned(job, done, partial(self._refuse, place))

    def _refuse(self, place: Path, error: InputError) -> None:
        self.news.say("")
        if isinstance(error, NoWorkError):
            self._flush()
            self.book, self._place = None, place
            self._present()
            self.remarks.present(error.remarks)
            self.tabs.setTabText(3, tr("class.files", count=len(error.remarks)))
            self.tabs.setTabVisible(3, bool(error.remarks) and not self.hides_names.isChecked())
        self._complain(error.cause if self.hides_names.isChecked() else error.message)

    def _read_again(self) -> None:
        if self._place:
            self.read(self._place)

    def _present(self) -> None:
        self._flush()
        book, hides_names = self.book, self.hides_names.isChecked()
        self.welcome.setVisible(not book)
        self.no_answers.setVisible(bool(book and not book.school_class.has_answers))
        self.reload.setEnabled(bool(self._place))
        for control in (self.export_marks, self.export_reports):
            control.setEnabled(bool(book))
        for index in range(self.tabs.count()):
            self.tabs.setTabVisible(index, bool(book) and not (index == 3 and hides_names))
        self.heading.say("")
        if not book:
            return
        title = in_language(book.school_class.lab.texts, language().code).title
        self.heading.say(tr("class.heading", title=title, count=len(book.school_class.pupils)))
        roster = Roster(book, hides_names)
        for tab in (self.pupils, self.answers, self.curves):
            tab.present(roster)
        self.remarks.present([] if hides_names else book.remarks)
        self.tabs.setTabText(3, tr("class.files", count=len(book.remarks)))

    def _refresh(self) -> None:
        self.pupils.refresh()
        self.answers.refresh()

    def _switch_names(self, is_hidden: bool) -> None:
        self._flush()
        self._complain("")
        self.news.say("")
        font = QFont(self.font())
        font.setPointSizeF(font.pointSizeF() * (_PROJECTED if is_hidden else 1))
        for tab in (self.pupils, self.answers, self.curves):
            tab.setFont(font)
        self.pupils.table.verticalHeader().setDefaultSectionSize(
            self.pupils.fontMetrics().height() + 5
        )
        self._present()
        if self.book:  # the class may be about to discuss its predictions
            self.answers.shows_right.setChecked(not is_hidden)

    def _complain(self, problem: Text) -> None:
        self.problem.say(problem)
        self.problem.setVisible(bool(problem))

    def _flush(self) -> None:
        for line in self.findChildren(MarkingLine):
            line.flush()

    def _choose_folder(self, title: str, chosen: Callable[[Path], object], start: str) -> None:
        def accept(folder: str) -> None:
            remember(start, folder)
            chosen(Path(folder))

        chooser = QFileDialog(self, tr(title).rstrip("… "), recall(start, str(Path.home())))
        chooser.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        chooser.setFileMode(QFileDialog.FileMode.Directory)
        for label in (chooser.DialogLabel.LookIn, chooser.DialogLabel.FileType):  # Qt lacks them
            chooser.setLabelText(label, tr(f"chooser.{label.name}"))
        chooser.fileSelected.connect(accept)
        chooser.open()

    def _ask_for_folder(self) -> None:
        self._choose_folder("class.open_folder", self.read, "folder")

    def _ask_for_zip(self) -> None:
        choose_file(self, "class.open_zip", "kind.zip", (".zip",), self.read)

    def _export_marks(self) -> None:
        def written(path: Path) -> None:
            self.news.say(message("saved.export", file=path.name))

        self._flush()
        if book := self.book:
            title = in_language(book.school_class.lab.texts, language().code).title
            export_table(self, title, partial(marks_table, book), written, _FOR_MARKS)

    def _ask_where_reports_go(self) -> None:
        self._choose_folder("class.export_reports", self._export_reports, _FOR_MARKS)

    def _export_reports(self, parent: Path) -> None:
        def done(written: Written) -> None:
            self.export_reports.setEnabled(bool(self.book))
            folder = written.folder.name
            self.news.say(message("class.reports_written", count=written.reports, folder=folder))
            if written.without_charts:
                roster = Roster(book, self.hides_names.isChecked())
                names = excerpt(", ".join(map(roster.name_of, written.without_charts)), 200)
                self._complain(message("class.without_charts", names=names))

        def failed(error: InputError) -> None:
            self.export_reports.setEnabled(bool(self.book))
            self.news.say("")
            self._complain(error.cause if self.hides_names.isChecked() else error.message)

        self._flush()
        if not self.book:
            return
        book = self.book
        self.export_reports.setEnabled(False)
        self.news.say(message("class.writing"))
        self._writing.run_until_abandoned(partial(write_reports, book, parent), done, failed)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter belongs to the marking, and must not press Close."""
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)

    def done(self, result: int) -> None:
        self._flush()
        super().done(result)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if len(urls := event.mimeData().urls()) == 1 and urls[0].isLocalFile():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.read(Path(event.mimeData().urls()[0].toLocalFile()))


def add_class_action(actions: Actions) -> None:
    def show() -> None:
        shown = (each for each in actions.window.findChildren(ClassDialog) if each.isVisible())
        dialog = next(shown, None) or ClassDialog(actions.window)
        dialog.show()
        dialog.raise_()
        dialog.activateWindow()

    actions.add("class", show, "account-group-outline")
