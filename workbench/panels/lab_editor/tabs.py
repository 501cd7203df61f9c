"""The tabs in which a draft's worlds are open, kept in step with the draft."""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from engine.core.edits.revisions import Revision
from engine.core.errors import InputError
from engine.core.models import model_named
from engine.core.settings.declaring import WorldSettings
from engine.labs.notebook import Notebook
from workbench.panels.lab_editor.history import DraftHistory
from workbench.panels.labs import edits
from workbench.panels.labs.performer import StepPerformer
from workbench.shell.model_ui import WindowParts
from workbench.shell.session.document import Document
from workbench.shell.session.examples import open_lab_world
from workbench.shell.session.session import Session
from workbench.shell.world.page import WorldPage


def start_of(session: Session) -> WorldSettings:
    """Returns the scenario that a run starts from, with the IAs that others may lack."""
    simulation = session.run.simulation
    start: WorldSettings = model_named(simulation.scenarios[0].model).for_sharing(simulation, 0)
    return start


class DraftTabs(QObject):
    """What the author changes at tick 0 changes the lab's world, unless a step is doing it."""

    all_closed = Signal()

    def __init__(
        self, history: DraftHistory, window: WindowParts, performer: StepPerformer
    ) -> None:
        super().__init__(history)
        self._history, self._window, self._performer = history, window, performer
        self._workspace = window.actions.workspace
        self.notebook = Notebook(history.draft.unchecked(), {}, purpose="draft")
        self.is_recording = False
        self._first: Document | None = None
        self._worlds = history.draft.worlds  # as the tabs have them
        self._seen: dict[Document, tuple[int, WorldSettings | None]] = {}  # revision, and start
        history.changed.connect(self._follow_draft)
        self._workspace.updated.connect(self._follow_front)
        self._workspace.page_ready.connect(self._watch)
        self._follow_draft()

    @property
    def pages(self) -> list[WorldPage]:
        return [page for page in self._workspace.pages if self.holds(page.document)]

    def holds(self, document: Document | None) -> bool:
        return bool(document and document.lab and document.lab.notebook is self.notebook)

    def open_first(self) -> None:
        first = self.notebook.lab.plan.worlds[0]
        opener = partial(open_lab_world, self.notebook, first, self._window.library)
        self._first = self._window.worlds.add(opener)

    def close_all(self) -> None:
        """The first tab may still be opening, and so not know of its lab yet."""
        self.blockSignals(True)
        for page in self._workspace.pages:
            if self.holds(page.document) or page.document is self._first:
                self._workspace.remove(page)

    def _watch(self, page: WorldPage) -> None:
        if self.holds(document := page.document):
            self._look_at(document)
            document.closing.connect(partial(self._forget, document))

    def _forget(self, document: Document) -> None:
        self._seen.pop(document, None)
        if not self._seen:
            self.all_closed.emit()

    def _follow_draft(self) -> None:
        draft, notebook = self._history.draft, self.notebook
        notebook.lab, notebook.names = draft.unchecked(), draft.texts.names
        index = self._history.index
        notebook.work = replace(notebook.work, step=index if index >= 0 else len(draft.plan.steps))
        before, self._worlds = self._worlds, draft.worlds
        for document in (page.document for page in self.pages):
            tab = document.lab
            assert tab
            if not notebook.lab.has_tab(tab.name):
                tab.name = ""
            elif tab.name in before and before[tab.name] != draft.worlds.get(tab.name):
                document.playback.stop(partial(self._reset, document))  # an undo changed it
            document.status_changed.emit()

    def _reset(self, document: Document) -> None:
        assert document.lab
        document.change(partial(edits.reset, document.lab, document.library))
        self._look_at(document)

    def _follow_front(self) -> None:
        document = self._workspace.document
        seen = self._seen.get(document) if document else None
        if document and seen and seen[0] != document.jobs.revision:
            self._look_at(document, by_author=not (self.is_recording or self._performer.busy))

    def _look_at(self, document: Document, by_author: bool = False) -> None:
        self._seen[document] = document.jobs.revision, self._seen.get(document, (0, None))[1]
        document.call(start_of, partial(self._take_start, document, by_author))

    def _take_start(self, document: Document, by_author: bool, start: WorldSettings) -> None:
        if document not in self._seen:  # it was closed meanwhile
            return
        revision, before = self._seen[document]
        self._seen[document] = revision, start
        draft, name = self._history.draft, document.lab.name if document.lab else ""
        if by_author and before and before != start and name in draft.worlds:
            with suppress(InputError):  # it only made sense after what a step had changed
                world = Revision.between(before, start).applied_to(draft.world(name))
                draft = draft.with_world(name, world)
                self._worlds = draft.worlds
                self._history.change(draft, gesture=("world", name))
