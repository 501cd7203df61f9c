"""The page in which an IA's files are edited as text, above the list of its problems."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Event

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHeaderView, QSplitter, QStackedWidget

from engine.authoring.findings import Finding, each_once
from engine.authoring.trial import try_ia, try_loading
from engine.core.errors import InputError
from engine.core.folders import is_shipped
from engine.core.plugins.library import DATA_SUFFIX, Library, Plugin
from engine.core.texts.message import Message, message
from workbench.models.neonoe.authoring import drafts
from workbench.models.neonoe.authoring.code_editor import CodeEditor
from workbench.models.neonoe.authoring.page import IAPage
from workbench.shell.session.document import Document
from workbench.shell.ui.background import Background
from workbench.shell.ui.prompts import ask, tell
from workbench.shell.ui.table import Row, Table
from workbench.shell.ui.widgets import (
    Choice,
    column,
    hint,
    row,
    tool_button,
)

Trial = Callable[[Plugin, Event], list[Finding]]


def _load(plugin: Plugin, _: Event) -> list[Finding]:
    return try_loading(plugin)


def _place(text: Message) -> tuple[str, int]:
    """Returns the file and the line that a finding names, or no file if it names none."""
    line = text.values.get("line")
    if text.key == "fault.at" and isinstance(line, int):
        return str(text.values["file"]), line
    return "", 0


class CodePage(IAPage):
    is_saved_by_hand = True

    def __init__(self, library: Library, main: Path, toolbar: Sequence[QAction]) -> None:
        """Reads the IA's files, and raises InputError if one cannot be read."""
        paths = drafts.files_of(library, main)
        stored = {name: drafts.read_source(path) for name, path in paths.items()}
        super().__init__()
        self._library = library
        self._main = main
        self._paths = paths
        self._stored = stored  # each file's text on disk
        self._background = Background(self)
        self._findings: list[Finding] = []  # of the last trial
        self._listed: list[Finding] = []  # those, and the IA's faults in the world in front
        self.file = Choice()
        self._editor_stack = QStackedWidget()
        self.editors = {name: self._add_editor(name, text) for name, text in stored.items()}
        self._list_files()
        self._shipped_note = hint(message("code.shipped"))
        self.problems = Table({"column.message": 0}, lines=3)
        self.problems.horizontalHeader().hide()
        self.problems.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self._lay_out(toolbar)
        self._shipped_note.setVisible(is_shipped(main))
        self.file.currentIndexChanged.connect(self._editor_stack.setCurrentIndex)
        self.problems.clicked.connect(
            lambda index: self.go_to(*_place(self._listed[index.row()].text))
        )
        self._disk_timer = QTimer(self, interval=1000)
        self._disk_timer.timeout.connect(self._follow_disk)
        self._disk_timer.start()
        if main.suffix.lower() == DATA_SUFFIX:  # says why a sheet opens as text
            self._examine(_load)

    def _add_editor(self, name: str, text: str) -> CodeEditor:
        editor = CodeEditor()
        editor.highlighter.is_python = name.endswith(".py")
        editor.setPlainText(text)
        editor.save_requested.connect(self.save)
        editor.modificationChanged.connect(self._list_files)
        self._editor_stack.addWidget(editor)
        return editor

    def _lay_out(self, toolbar: Sequence[QAction]) -> None:
        splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        splitter.addWidget(self._editor_stack)
        splitter.addWidget(self.problems)
        splitter.setSizes([520, 110])
        bar = row(self.file, *map(tool_button, toolbar), grow=self.file)
        bar.setSpacing(1)
        layout = column(bar, self._shipped_note, splitter, grow=splitter)
        layout.setContentsMargins(3, 3, 3, 3)
        self.setLayout(layout)

    @property
    def path(self) -> Path:
        return self._main

    @property
    def modified(self) -> bool:
        return bool(self._edited())

    def take_focus(self) -> None:
        self.go_to(next(iter(self.editors)), 1)

    def go_to(self, file: str, line: int) -> None:
        if file in self.editors:
            self.file.choose(file)
            self._editor_stack.setCurrentWidget(self.editors[file])
            self.editors[file].go_to(line)

    def save(self) -> bool:
        return self._save_for(_load)

    def check(self) -> None:
        self._save_for(try_ia)

    def ask_to_save(self, then: Callable[[], object]) -> None:
        def save_first() -> None:
            if self.save():
                then()

        if self.modified:
            answers = {"button.save": save_first, "button.discard": then}
            ask(self.window(), message("ask.save_code", name=self._main.stem), answers)
        else:
            then()

    def before_opening(self, main: Path, then: Callable[[], object]) -> None:
        if self.holds(main):
            then()
        else:
            self.ask_to_save(then)

    def draft(self) -> drafts.Draft | None:
        texts = {name: editor.source() for name, editor in self._edited().items()}
        return drafts.Draft(str(self._main), texts) if texts else None

    def restore(self, draft: drafts.Draft) -> None:
        for name in draft.texts.keys() & self.editors.keys():
            self.editors[name].selectAll()
            self.editors[name].insertPlainText(draft.texts[name])

    def release(self) -> None:
        self._disk_timer.stop()
        self._background.abandon()

    def present(self, document: Document | None) -> None:
        faults = document.update.faults if document and document.update else []
        in_world = [
            Finding.of_fault(record)
            for record in faults
            if record.ia.split(" ")[0] == self._main.stem
        ]
        self._listed = each_once(self._findings + in_world)
        # Few rows are in sight, so problems come first, then the advice that names a line.
        self._listed.sort(key=lambda each: (each.level != "problem", not _place(each.text)[0]))
        self.problems.show_rows(
            [Row((_worded(f),), None, f.level == "problem") for f in self._listed]
        )
        self.problems.resizeRowsToContents()
        places = [_place(finding.text) for finding in self._listed]
        for name, editor in self.editors.items():
            editor.mark({line for file, line in places if file == name})

    def _edited(self) -> dict[str, CodeEditor]:
        return {
            name: editor for name, editor in self.editors.items() if editor.document().isModified()
        }

    def _save_for(self, trial: Trial) -> bool:
        for name, editor in self._edited().items():
            if (theirs := self._on_disk(name)) is not None:
                answers = {
                    "button.keep_mine": partial(self._overrule, name, theirs, trial),
                    "button.take_theirs": partial(editor.document().setModified, False),
                }
                ask(self.window(), message("ask.changed_outside", name=Path(name).name), answers)
                return False
        try:
            self._write()
        except InputError as error:
            tell(self.window(), error)
            return False
        self._examine(trial)
        return True

    def _overrule(self, name: str, theirs: str, trial: Trial) -> None:
        self._stored[name] = theirs
        self._save_for(trial)

    def _on_disk(self, name: str) -> str | None:
        """The file's text, if another editor has changed it."""
        with suppress(InputError):
            if (text := drafts.read_source(self._paths[name])) != self._stored[name]:
                return text
        return None

    def _list_files(self) -> None:
        edited = self._edited()
        self.file.offer(
            (name, Path(name).name + (" *" if name in edited else "")) for name in self.editors
        )

    def _write(self) -> None:
        edited = self._edited()
        if edited and is_shipped(self._main):
            paths = [self._paths[name] for name in edited]
            self._main = drafts.adopt(self._library, self._main, paths)
            self._paths = {name: self._main.parent.parent / name for name in self._paths}
            self._shipped_note.hide()
        for name, editor in edited.items():
            drafts.write_source(self._paths[name], editor.source())
            self._stored[name] = editor.source()
            editor.document().setModified(False)

    def _examine(self, trial: Trial) -> None:
        main, library = self._main, self._library
        self._found([Finding("advice", message("code.checking"))])
        self._background.run_until_abandoned(
            lambda abandoned: trial(library.read(main), abandoned),
            self._found,
            lambda error: self._found([Finding("problem", error.cause)]),
        )

    def _found(self, findings: list[Finding]) -> None:
        self._findings = findings
        self.changed.emit()

    def _follow_disk(self) -> None:
        """Take up what another editor saved, unless that would lose what was typed here."""
        for name, editor in self.editors.items():
            if not editor.document().isModified() and (text := self._on_disk(name)) is not None:
                position = editor.verticalScrollBar().value()
                self._stored[name] = text
                editor.mark(set())
                editor.setPlainText(text)
                editor.verticalScrollBar().setValue(position)
                self._examine(_load)


def _worded(finding: Finding) -> Message:
    text = finding.in_full
    return message("check.passed", text=text) if finding.level == "passed" else text
