"""The dock in which an IA is written."""

from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from threading import Event
from typing import Any

import msgspec
from PySide6.QtCore import Qt, QTimer, QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QHeaderView, QSplitter, QStackedLayout, QStackedWidget

from engine.authoring.trial import Finding, try_ia
from engine.core.errors import InputError
from engine.core.folders import is_shipped
from engine.core.plugins.faults import located
from engine.core.plugins.library import DATA_SUFFIX, Library, Plugin
from engine.core.simulation.journal import FaultRecord
from engine.core.texts.message import Message, message
from engine.neonoe.minds.viewers import viewer_of
from workbench.models.neonoe.authoring import drafts
from workbench.models.neonoe.authoring.code_editor import CodeEditor
from workbench.models.neonoe.authoring.dialogs import NewIADialog, OpenIADialog
from workbench.shell.actions import Actions
from workbench.shell.panel import DraftPanel
from workbench.shell.session.document import Document
from workbench.shell.ui.background import Background
from workbench.shell.ui.prompts import ask, tell
from workbench.shell.ui.table import Row, Table
from workbench.shell.ui.widgets import (
    STRETCH,
    Choice,
    button,
    column,
    hint,
    holding,
    row,
    tool_button,
)

Trial = Callable[[Plugin, Event], list[Finding]]


def _load(plugin: Plugin, _: Event) -> list[Finding]:
    with closing(viewer_of(plugin)) as viewer:
        viewer.form(None, "en")
    return [Finding("passed", message("check.loads"))]


def _place(text: Message) -> tuple[str, int]:
    line = text.values.get("line")
    return (
        (str(text.values["file"]), line)
        if text.key == "fault.at" and isinstance(line, int)
        else ("", 0)
    )


class CodePanel(DraftPanel):
    opened = Signal()
    milliseconds = 500
    needs_world = at_first = False
    share = 0.42
    kinds = ("neonoe",)

    def __init__(self, actions: Actions, library: Library) -> None:
        super().__init__(actions.workspace)
        self._library, self._background = library, Background(self)
        self.main: Path | None = None
        self.editors: dict[str, CodeEditor] = {}
        self._stored: dict[str, str] = {}  # each file's text on disk
        self._paths: dict[str, Path] = {}
        self._findings: list[Finding] = []
        self._listed: list[Finding] = []
        self.file = Choice()
        self._pages = QStackedWidget()
        self._note = hint(message("code.shipped"))
        self.problems = Table({"column.message": 0}, lines=3)
        self.problems.horizontalHeader().hide()
        self.problems.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        window = actions.window
        new = actions.add(
            "new_ia", lambda: NewIADialog(window, library, self.edit).show(), "file-code-outline"
        )
        edit = actions.add(
            "edit_ia",
            lambda: OpenIADialog(window, library, self.edit, actions.workspace.document).show(),
            "code-braces",
            ["Ctrl+E"],
        )
        self._needing_ia = [
            actions.add("save_ia", self.save, "content-save-edit-outline"),
            actions.add("check_ia", self.check, "check-decagram-outline", ["F7"]),
        ]
        actions.add("ia_folder", self._show_folder)
        splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        splitter.addWidget(self._pages)
        splitter.addWidget(self.problems)
        splitter.setSizes([520, 110])
        bar = row(self.file, *map(tool_button, (*self._needing_ia, edit, new)), grow=self.file)
        bar.setSpacing(1)
        starters = (
            button(f"action.{action.objectName()}", action.trigger) for action in (new, edit)
        )
        self._stack = QStackedLayout(self)
        self._stack.addWidget(
            holding(column(hint(message("code.empty")), *starters, STRETCH), margin=12)
        )
        self._stack.addWidget(holding(column(bar, self._note, splitter, grow=splitter), margin=3))
        self.file.currentIndexChanged.connect(self._pages.setCurrentIndex)
        self.problems.clicked.connect(
            lambda index: self._go_to(*_place(self._listed[index.row()].text))
        )
        self._watch = QTimer(self, interval=1000)
        self._watch.timeout.connect(self._follow_disk)
        self._watch.start()
        self._enable(False)

    @property
    def modified(self) -> bool:
        return any(editor.document().isModified() for editor in self.editors.values())

    def edit(self, main: Path, then: Callable[[], object] = lambda: None) -> None:
        def proceed() -> None:
            self._reporting(self._open, main)
            then()

        if main == self.main:
            then()
            self.opened.emit()
        else:
            self.ask_to_save(proceed)

    def ask_to_save(self, then: Callable[[], object]) -> None:
        if self.main and self.modified:
            answers = {"button.save": lambda: self.save() and then(), "button.discard": then}
            ask(self.window(), message("ask.save_code", name=self.main.stem), answers)
        else:
            then()

    def show_fault(self, record: FaultRecord) -> None:
        with suppress(InputError):  # an IA that came inside a file has no source here
            main = self._library.locate(record.ia.split(" ")[0])
            self.edit(main, lambda: self._go_to(record.fault.file, record.fault.line or 1))

    def save(self) -> bool:
        return self._save_for(_load)

    def check(self) -> None:
        self._save_for(try_ia)

    def draft(self) -> bytes | None:
        texts = {n: e.source() for n, e in self.editors.items() if e.document().isModified()}
        return msgspec.json.encode(drafts.Draft(str(self.main), texts)) if texts else None

    def recovery(self, draft: bytes) -> Callable[[], object] | None:
        with suppress(msgspec.DecodeError):
            found = msgspec.json.decode(draft, type=drafts.Draft)
            return partial(self.edit, Path(found.main), partial(self._retype, found))
        return None

    def _retype(self, draft: drafts.Draft) -> None:
        for name in draft.texts.keys() & self.editors.keys():
            self.editors[name].selectAll()
            self.editors[name].insertPlainText(draft.texts[name])

    def _save_for(self, trial: Trial) -> bool:
        for name, editor in self.editors.items():
            if editor.document().isModified() and (theirs := self._on_disk(name)) is not None:
                answers = {
                    "button.keep_mine": partial(self._overrule, name, theirs, trial),
                    "button.take_theirs": partial(editor.document().setModified, False),
                }
                ask(self.window(), message("ask.changed_outside", name=Path(name).name), answers)
                return False
        if saved := self._reporting(self._write):
            self._examine(trial)
        return saved

    def _overrule(self, name: str, theirs: str, trial: Trial) -> None:
        self._stored[name] = theirs
        self._save_for(trial)

    def _on_disk(self, name: str) -> str | None:
        """The file's text, if another editor has changed it."""
        with suppress(InputError):
            if (text := drafts.read_source(self._paths[name])) != self._stored[name]:
                return text
        return None

    def present(self, document: Document | None) -> None:
        faults = document.update.faults if document and document.update else []
        own = (r for r in faults if self.main and r.ia.split(" ")[0] == self.main.stem)
        self._listed = self._findings + [
            f for r in own if (f := Finding("problem", located(r.fault))) not in self._findings
        ]
        self._listed.sort(key=lambda finding: finding.level != "problem")
        self.problems.show_rows(
            [Row((_worded(f),), None, f.level == "problem") for f in self._listed]
        )
        self.problems.resizeRowsToContents()
        places = [_place(finding.text) for finding in self._listed]
        for name, editor in self.editors.items():
            editor.mark({line for file, line in places if file == name})

    def _reporting(self, job: Callable[..., object], *arguments: Any) -> bool:
        try:
            job(*arguments)
        except InputError as error:
            tell(self.window(), error)
            return False
        return True

    def _enable(self, enabled: bool) -> None:
        self._stack.setCurrentIndex(enabled)
        for action in self._needing_ia:
            action.setEnabled(enabled)

    def _close_files(self) -> None:
        self.main, self._findings = None, []
        self._background.abandon()
        while self.editors:
            self._pages.removeWidget(old := self.editors.popitem()[1])
            old.deleteLater()
        self._enable(False)

    def _open(self, main: Path) -> None:
        paths = drafts.files_of(self._library, main)
        self._stored = {name: drafts.read_source(path) for name, path in paths.items()}
        self._close_files()
        self.main, self._paths = main, paths
        for name, text in self._stored.items():
            editor = self.editors[name] = CodeEditor()
            editor.highlighter.is_python = name.endswith(".py")
            editor.setPlainText(text)
            editor.save_requested.connect(self.save)
            editor.modificationChanged.connect(self._list_files)
            self._pages.addWidget(editor)
        self._list_files()
        self._note.setVisible(is_shipped(main))
        self._enable(True)
        self.opened.emit()
        self._go_to(next(iter(paths)), 1)
        if main.suffix.lower() == DATA_SUFFIX:  # says why a sheet opens as text
            self._examine(_load)
        self.refresh()

    def _list_files(self) -> None:
        self.file.offer(
            (name, Path(name).name + " *" * e.document().isModified())
            for name, e in self.editors.items()
        )

    def _go_to(self, file: str, line: int) -> None:
        if file in self.editors:
            self.file.choose(file)
            self._pages.setCurrentWidget(self.editors[file])
            self.editors[file].go_to(line)

    def _write(self) -> None:
        assert self.main
        if self.modified and is_shipped(self.main):
            edited = [self._paths[n] for n, e in self.editors.items() if e.document().isModified()]
            self.main = drafts.adopt(self._library, self.main, edited)
            self._paths = {name: self.main.parent.parent / name for name in self._paths}
            self._note.hide()
        for name, editor in self.editors.items():
            if editor.document().isModified():
                drafts.write_source(self._paths[name], editor.source())
                self._stored[name] = editor.source()
                editor.document().setModified(False)

    def _examine(self, trial: Trial) -> None:
        main, library = self.main, self._library
        assert main
        self._found([Finding("advice", message("code.checking"))])
        self._background.run_until_abandoned(
            lambda abandoned: trial(library.read(main), abandoned),
            self._found,
            lambda error: self._found([Finding("problem", error.cause)]),
        )

    def _found(self, findings: list[Finding]) -> None:
        self._findings = findings
        self.refresh()

    def _follow_disk(self) -> None:
        """Take up what another editor saved, unless that would lose what was typed here."""
        for name, editor in self.editors.items():
            if not editor.document().isModified() and (text := self._on_disk(name)) is not None:
                position, self._stored[name] = editor.verticalScrollBar().value(), text
                editor.mark(set())
                editor.setPlainText(text)
                editor.verticalScrollBar().setValue(position)
                self._examine(_load)

    def _show_folder(self) -> None:
        folder = drafts.own_folder(self._library)
        with suppress(OSError):
            (folder / "ia_plugins").mkdir(parents=True, exist_ok=True)
        QDesktopServices.openUrl(QUrl.fromLocalFile(folder))


def _worded(finding: Finding) -> Message:
    return message("check.passed", text=finding.text) if finding.level == "passed" else finding.text
