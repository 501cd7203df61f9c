"""The dock of the lab editor, and the commands that make, save, try and hand out a lab."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec
from msgspec.structs import replace
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QImage

from engine.core.errors import InputError
from engine.core.settings.declaring import WorldSettings
from engine.core.texts.message import message
from engine.labs.drafts import Draft, can_be_rewritten
from engine.labs.folders import PICTURE, save_lab
from engine.labs.handouts import begin_work, for_pupils
from engine.labs.lab import Lab, in_language
from engine.labs.plan import Handout
from workbench.panels.charts.panel import ChartsPanel
from workbench.panels.help.gallery import PICTURE_SIZE
from workbench.panels.lab_editor.check_dialog import CheckDialog
from workbench.panels.lab_editor.editor import DraftEditor
from workbench.panels.lab_editor.forms import EditorTools
from workbench.panels.lab_editor.handout_dialog import HandoutDialog
from workbench.panels.lab_editor.history import DraftHistory
from workbench.panels.lab_editor.picking import ControlPicker
from workbench.panels.lab_editor.recorder import StepRecorder
from workbench.panels.lab_editor.tabs import DraftTabs, start_of
from workbench.panels.labs.highlighting import ControlHighlighter
from workbench.panels.labs.performer import StepPerformer
from workbench.panels.labs.worksheet import write_worksheet
from workbench.shell.model_ui import WindowParts
from workbench.shell.panel import DraftPanel
from workbench.shell.session.document import Document
from workbench.shell.session.examples import open_lab_world
from workbench.shell.ui.images import write_png
from workbench.shell.ui.language import follow, language, tr
from workbench.shell.ui.prompts import ask, choose_file, tell
from workbench.shell.ui.widgets import column
from workbench.shell.world.page import WorldPage

Then = Callable[[], object]


class _Unsaved(msgspec.Struct):
    draft: Draft
    folder: str


class LabEditorPanel(DraftPanel):
    """It holds one draft at a time, for as long as one of the draft's tabs is open."""

    kinds = ("lab_draft",)
    share = 0.3
    needs_world = False  # it stays while a step opens another tab

    def __init__(
        self, window: WindowParts, charts: ChartsPanel, highlighter: ControlHighlighter
    ) -> None:
        super().__init__(window.actions.workspace)
        self._parts, self._charts, self._highlighter = window, charts, highlighter
        self._performer = StepPerformer(window, charts)
        self._picker = ControlPicker(self, highlighter)
        self.tools: EditorTools | None = None
        self.editor: DraftEditor | None = None
        self._layout = column()
        self._layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(self._layout)
        self._add_commands()
        self.workspace.page_ready.connect(self._on_page_ready)
        self.workspace.changed.connect(self._point)
        follow(self, self._build_editor, now=False)

    def _add_commands(self) -> None:
        actions = self._parts.actions
        add = actions.add_for_world
        with actions.only_for("own", unless="any_lab"):
            add("lab_make", self._make, "flask-plus-outline", when=_is_single_world)
        with actions.only_for("lab", unless="handout"):
            add("lab_edit", self._edit, "pencil-outline")
        with actions.only_for("lab_draft"):
            add("lab_save", lambda _: self._save(), "content-save-outline", ["Ctrl+S"])
            add("lab_preview", partial(self._with_lab, self._preview), "eye-outline")
        with actions.only_for("any_lab", unless="handout"):
            add("lab_check", partial(self._with_lab, self._check), "check-all")
            add("lab_hand_out", partial(self._with_lab, self._hand_out), "send-outline")
            export = partial(self._with_lab, self._export_worksheet)
            add("lab_worksheet", export, "file-document-edit-outline")

    def present(self, document: Document | None) -> None:
        """Nothing here changes with the ticks."""

    # Beginning and ending

    def _make(self, document: Document) -> None:
        def begin(world: WorldSettings) -> None:
            draft = Draft.of_world(world, language().code, tr("lab_editor.new_step"))
            holds_more = document.update and document.update.run_edited
            if not (holds_more or (document.path and document.modified)):
                self._close_tabs(lambda other: other is document)
            self._open(draft, None, is_saved=False)

        self.ask_to_save(partial(document.call, start_of, begin))

    def _edit(self, document: Document) -> None:
        assert document.lab
        notebook = document.lab.notebook

        def begin() -> None:
            lab, shown = notebook.lab, language()
            self._close_tabs(lambda d: d.lab and d.lab.notebook is notebook and not d.modified)
            folder = lab.folder if can_be_rewritten(lab) else None
            self._open(Draft.of_lab(lab, shown.code, shown.catalog.texts), folder, is_saved=True)

        self.ask_to_save(begin)

    def _close_tabs(self, is_unwanted: Callable[[Document], object]) -> None:
        for page in self.workspace.pages:
            if is_unwanted(page.document):
                self.workspace.remove(page)

    def _open(self, draft: Draft, folder: Path | None, is_saved: bool) -> None:
        self._close()
        history = DraftHistory(self, draft, folder, is_saved)
        tabs = DraftTabs(history, self._parts, self._performer)
        recorder = StepRecorder(history, tabs, self._charts)
        self.tools = EditorTools(
            history,
            tabs,
            recorder,
            self._performer,
            self._picker,
            self._highlighter,
            self.workspace,
        )
        tabs.all_closed.connect(self._close_or_reopen, Qt.ConnectionType.QueuedConnection)
        history.changed.connect(self._point)
        history.changed.connect(self._charts.refresh)
        recorder.changed.connect(self._come_back)
        tabs.open_first()

    def _on_page_ready(self, page: WorldPage) -> None:
        if self.tools and self.tools.tabs.holds(page.document) and not self.tools.recorder.is_on:
            self._parts.panels.reveal("lab_editor")

    def _build_editor(self) -> None:
        if self.editor:
            self.editor.hide()
            self.editor.deleteLater()
        self.editor, actions = None, self._parts.actions
        if self.tools:
            uses = [actions[name] for name in ("lab_preview", "lab_check", "lab_hand_out")]
            self.editor = DraftEditor(self.tools, actions["lab_save"], uses)
            self._layout.addWidget(self.editor)

    def _come_back(self) -> None:
        if self.tools and not self.tools.recorder.is_on and not self.on_top:
            self._parts.panels.reveal("lab_editor")

    def _point(self) -> None:
        """Frames the step's controls, as a pupil would see them."""
        if not self.tools:
            return
        history, document = self.tools.history, self.workspace.document
        if self.tools.tabs.holds(document):
            if not self.editor:  # its lists are of the world's measures
                self._build_editor()
            self._highlighter.point_at(history.step.point if history.index >= 0 else ())
        elif not (document and document.lab):
            self._highlighter.point_at(())

    def _close_or_reopen(self) -> None:
        if self.tools and not self.tools.tabs.pages:
            if self.modified:  # its tab comes back behind the question, in case that is cancelled
                self.tools.tabs.open_first()
            self.ask_to_save(self._close)

    def _close(self) -> None:
        if tools := self.tools:
            self.tools = None
            self._performer.stop()
            self._picker.end()
            self._build_editor()
            self._highlighter.point_at(())
            tools.tabs.close_all()
            tools.history.deleteLater()

    # Saving

    @property
    def modified(self) -> bool:
        return bool(self.tools and self.tools.history.modified)

    def ask_to_save(self, then: Then) -> None:
        if self.tools and self.modified:
            question = message("ask.save", name=self.tools.history.draft.texts.title)
            save = partial(self._save, then)
            ask(self.window(), question, {"button.save": save, "button.discard": then})
        else:
            then()

    def draft(self) -> bytes | None:
        if not (self.tools and self.modified):
            return None
        history = self.tools.history
        return msgspec.json.encode(_Unsaved(history.draft, str(history.folder or "")))

    def recovery(self, draft: bytes) -> Then | None:
        with suppress(msgspec.DecodeError, InputError, LookupError):
            unsaved = msgspec.json.decode(draft, type=_Unsaved)
            unsaved.draft.mistake()
            folder = Path(unsaved.folder) if unsaved.folder else None
            return partial(self._open, unsaved.draft, folder, is_saved=False)
        return None

    def _checked(self) -> Lab | None:
        """Returns the draft as a lab, or else shows what stands in the way."""
        assert self.tools
        history = self.tools.history
        try:
            return history.draft.checked(self._parts.library)
        except InputError as error:
            if mistake := history.draft.mistake():
                history.show(mistake[0])
            tell(self.window(), error)
            return None

    def _save(self, then: Then = lambda: None) -> None:
        if not (self.tools and (lab := self._checked())):
            return
        history, page = self.tools.history, next(iter(self.tools.tabs.pages), None)
        try:
            history.folder = save_lab(lab, history.folder)
            if page and page.scenery and not (picture := history.folder / PICTURE).exists():
                write_png(_tile_of(page), picture)
        except InputError as error:
            tell(self.window(), error)
            return
        history.saved = history.draft
        if document := self.workspace.document:
            document.told.emit(message("lab_editor.saved"))
        then()

    # Using the lab

    def _with_lab(self, use: Callable[[Lab], object], document: Document) -> None:
        assert document.lab
        is_draft = self.tools and self.tools.tabs.holds(document)
        if lab := self._checked() if is_draft else document.lab.notebook.lab:
            use(lab)

    def _preview(self, lab: Lab) -> None:
        self._close_tabs(lambda d: d.lab and d.lab.notebook.purpose == "preview")
        given, shown = for_pupils(lab, lab.plan.handout), language()
        notebook = begin_work(given, tr("lab_editor.pupil"), shown.code, shown.catalog.texts)
        notebook.purpose = "preview"
        first, library = given.plan.worlds[0], self._parts.library
        self._parts.worlds.add(partial(open_lab_world, notebook, first, library))

    def _check(self, lab: Lab) -> None:
        CheckDialog(self.window(), lab, self._parts.library).show()

    def _hand_out(self, lab: Lab) -> None:
        is_draft = self.tools and self.tools.tabs.holds(self.workspace.document)
        chosen = self._keep_choices if is_draft else lambda _: None
        HandoutDialog(self._parts, self._highlighter, lab, chosen).show()

    def _export_worksheet(self, lab: Lab) -> None:
        code = language().code

        def write(path: Path) -> None:
            write_worksheet(lab, code, path)
            if document := self.workspace.document:
                document.tell_of_export(path)

        name = in_language(lab.texts, code).title
        choose_file(self.window(), "action.lab_worksheet", "kind.worksheet", (".odt",), write, name)

    def _keep_choices(self, choices: Handout) -> None:
        """A lab that has been handed out is saved too, as its author will want it again."""
        if self.tools:
            draft = self.tools.history.draft
            self.tools.history.change(replace(draft, plan=replace(draft.plan, handout=choices)))
            self._save()


def _is_single_world(document: Document) -> bool:
    return bool(document.update and len(document.update.worlds) == 1 and not document.update.hosted)


def _tile_of(page: WorldPage) -> QImage:
    """Returns the middle of a world's view, for the gallery."""
    view = page.view.viewport()
    area = QRect(QPoint(), (PICTURE_SIZE * 2).boundedTo(view.size()))
    area.moveCenter(view.rect().center())
    return view.grab(area).toImage()
