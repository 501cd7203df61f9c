"""Opening, saving and closing worlds."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from engine.core.errors import InputError
from engine.core.folders import examples
from engine.core.plugins.library import Library
from engine.core.run.run import Run
from engine.core.settings.declaring import WorldSettings
from engine.core.texts.message import message
from engine.labs.folders import lab_folder, read_lab
from engine.labs.handouts import begin_work, handout_at
from engine.labs.lab import Lab, in_language
from engine.labs.notebook import Notebook
from engine.storage.opening import Planned, expand, open_planned, open_run, plan, start
from engine.storage.saves import SUFFIX
from workbench.panels.help.gallery import Gallery
from workbench.panels.labs.signing import NameDialog
from workbench.shell.actions import Actions
from workbench.shell.model_ui import AnyUI, all_uis, first_ui
from workbench.shell.session.document import Document
from workbench.shell.session.examples import open_example, open_lab_world
from workbench.shell.session.origin import Origin
from workbench.shell.session.saving import save_document
from workbench.shell.session.session import Session
from workbench.shell.ui.language import bind, language
from workbench.shell.ui.preferences import recall, remember
from workbench.shell.ui.prompts import choose_file, tell
from workbench.shell.ui.widgets import as_caption, as_tooltip
from workbench.shell.world.page import WorldPage

MAX_RECENT = 10
Then = Callable[[], object]


def _nothing() -> None:
    pass


def _from_files(paths: Sequence[Path], open_them: Callable[[], Run]) -> Session:
    origin = Origin.of(expand(paths))
    return Session(open_them(), origin)


def _zoom_on_example(page: WorldPage, example: str) -> None:
    if page.scenery and example in page.scenery.close_ups:
        page.view.zoom_by(page.scenery.close_ups[example])


def _unsaved_answers(document: Document) -> frozenset[object]:
    """A lab's unsaved answers, which are asked about once for all its tabs."""
    notebook = document.lab.notebook if document.lab else None
    return frozenset([(notebook, id(notebook.work))] if notebook and notebook.modified else [])


def _suggested_name(document: Document) -> str:
    if not (document.lab and (pupil := document.lab.notebook.work.pupil)):
        return document.name
    return f"{in_language(document.lab.notebook.lab.texts, language().code).title} - {pupil}"


def _warmed_up(opener: Callable[[], Session]) -> Session:
    session = opener()
    all_uis()[session.recording.simulation.scenarios[0].model].scenery.warm_up()
    return session


class Files:
    """The commands of the File menu."""

    def __init__(self, actions: Actions, library: Library) -> None:
        self._window, self._workspace, self._library = actions.window, actions.workspace, library
        self.new = QMenu(self._window)
        for model, ui in all_uis().items():
            keys = ["Ctrl+N"] if ui is first_ui() else []
            design = partial(self._ask_for_new_world, ui)
            self.new.addAction(actions.add(f"new_{model}", design, keys=keys))
        choose = partial(
            choose_file, self._window, "action.open", "kind.world", (".toml", SUFFIX), self.open
        )
        actions.add("open", choose, "folder-open-outline", ["Ctrl+O"])
        with actions.only_for("own", unless="lab_draft"):
            actions.add_for_world("save", self.save, "content-save-outline", ["Ctrl+S"])
            actions.add_for_world(
                "save_run", partial(self.save_as, as_run=True), keys=["Ctrl+Alt+S"]
            )
        with actions.only_for("own"):
            actions.add_for_world(
                "save_scenario",
                lambda d: d.jobs.when_up_to_date(partial(self._save_scenario, d)),
                keys=["Ctrl+Shift+S"],
            )
        actions.add("close", self._close_front, keys=["Ctrl+W"])
        actions.add_option("reopen")
        self.recent, self.examples = QMenu(self._window), QMenu(self._window)
        self.examples.addAction(
            actions.add("gallery", self._show_gallery, "view-grid-outline", ["Ctrl+G"])
        )
        actions.add("labs", self._show_gallery, "school-outline")
        for ui in all_uis().values():
            self.examples.addSeparator()
            for name in ui.examples:
                action = self.examples.addAction("", partial(self.open, examples()[name]))
                bind(action, action.setText, f"example.{name}")
        self._list_recent()
        self._workspace.offer(actions["gallery"], self.new.actions()[0], actions["open"])
        self._workspace.close_requested.connect(self.close)

    def add(self, opener: Callable[[], Session], path: Path | None = None) -> Document:
        """Opens a tab for the session that ``opener`` returns on the new world's thread."""
        document = Document(partial(_warmed_up, opener), self._library, path)
        page = self._workspace.add(document)
        document.failed.connect(partial(tell, self._window))
        document.could_not_open.connect(partial(self._close_unopened, page))
        document.saved.connect(partial(self._add_to_recent, document))
        page.ready.connect(partial(self._add_to_recent, document))
        return document

    def _show_gallery(self) -> None:
        Gallery(self._window, self.open).show()

    def _ask_for_new_world(self, ui: AnyUI) -> None:
        ui.dialog(self._window, None, self.create).show()

    def create(self, *scenarios: WorldSettings, unsaved: bool = True) -> Document:
        library = self._library
        return self.add(lambda: Session(start(scenarios, library), unsaved=unsaved))

    def open_all(self, paths: Sequence[Path]) -> None:
        """Opens each file in a tab, except that linked domains make one universe."""
        library, linked = self._library, Planned()
        with suppress(InputError):  # each file then speaks for itself
            linked = max(plan(paths, library), key=len) if len(paths) > 1 else {}
        if len(linked) > 1:
            files = [paths[position] for position in linked]
            self.add(partial(_from_files, files, lambda: open_planned(linked, paths, library)))
        for position, path in enumerate(paths):
            if len(linked) < 2 or position not in linked:
                self.open(path)

    def open(self, path: Path) -> Document | None:
        path, library = path.absolute(), self._library
        for page in self._workspace.pages:
            if page.document.path == path:
                self._workspace.tabs.setCurrentWidget(page)
                return page.document
        if not os.path.exists(path):  # noqa: PTH110, as it never raises
            self._set_recent([file for file in self._recent() if Path(file) != path])
            tell(self._window, message("error.file_gone", name=path.name, folder=str(path.parent)))
            return None
        if folder := lab_folder(path):
            return self._open_lab(folder)
        if handout := handout_at(path):
            NameDialog(self._window, handout, partial(self._begin_work, handout)).show()
            return None
        if path not in examples().values():
            return self.add(partial(_from_files, [path], lambda: open_run(path, library)), path)
        texts = language().catalog.texts
        document = self.add(partial(open_example, path, library, texts), path)
        page = next(page for page in self._workspace.pages if page.document is document)
        page.ready.connect(
            partial(QTimer.singleShot, 0, page, partial(_zoom_on_example, page, path.stem))
        )
        document.path = None
        document.playback.play()
        return document

    def _open_lab(self, folder: Path) -> Document | None:
        try:
            lab = read_lab(folder, self._library)
        except InputError as error:
            tell(self._window, error)
            return None
        notebook = Notebook(lab, lab.names(language().code, language().catalog.texts))
        return self._open_notebook(notebook)

    def _begin_work(self, handout: Lab, pupil: str) -> None:
        self._open_notebook(begin_work(handout, pupil, language().code, language().catalog.texts))

    def _open_notebook(self, notebook: Notebook) -> Document:
        first = notebook.lab.plan.worlds[0]
        return self.add(partial(open_lab_world, notebook, first, self._library))

    def save(self, document: Document, then: Then = _nothing) -> None:
        document.jobs.when_up_to_date(partial(self._save, document, then))

    def _save(self, document: Document, then: Then) -> None:
        """Saves to the kind of file that it came from, unless that could not hold the changes."""
        assert document.update
        write = partial(self._overwrite, document, then=then)
        if len(document.update.worlds) > 1 or document.lab:
            write(True)
        elif document.update.run_edited and not document.is_save:
            answers = {
                "button.save_run": partial(write, True),
                "button.save_scenario": partial(write, False),
            }
            document.ask(self._window, message("ask.save_kind"), answers)
        else:
            write(document.is_save)

    def _overwrite(self, document: Document, as_run: bool, then: Then) -> None:
        elsewhere = partial(self.save_as, document, as_run, then)
        if not ((path := document.path) and as_run == document.is_save):
            elsewhere()
            return
        answers = {
            "button.save_elsewhere": partial(elsewhere, f"{path.stem} (2)"),
            "button.replace": partial(save_document, document, path, as_run, then),
        }
        warn = partial(document.ask, self._window, answers=answers)
        save_document(document, path, as_run, then, warn)

    def _save_scenario(self, document: Document) -> None:
        save = partial(self.save_as, document, False)
        if not (document.update and document.update.run_edited):
            save()
            return
        restart = (
            {"button.restart_and_save": lambda: document.reset(True, save)}
            if document.frame.map_edited
            else {}
        )
        document.ask(
            self._window, message("ask.save_kind"), restart | {"button.save_scenario": save}
        )

    def save_as(
        self, document: Document, as_run: bool, then: Then = _nothing, name: str = ""
    ) -> None:
        title, suffix = ("action.save_run", SUFFIX) if as_run else ("action.save_scenario", ".toml")
        write = partial(save_document, document, as_run=as_run, then=then)
        name = name or (document.path.stem if document.path else _suggested_name(document))
        chooser = choose_file(self._window, title, f"kind{suffix}", (suffix,), write, name)
        document.closing.connect(chooser.reject)

    def close(self, page: WorldPage) -> None:
        lab = page.document.lab
        others = (d for d in self._workspace.documents if d is not page.document)
        is_shared = lab and any(d.lab and d.lab.notebook is lab.notebook for d in others)
        kept = (
            _unsaved_answers(page.document) if is_shared else frozenset()
        )  # by the lab's other tabs
        close = partial(
            self.ask_to_save, lambda: [page], lambda: self._workspace.remove(page), kept
        )
        if (service := page.document.service) and (players := service.players):
            question = message("ask.close_hosted", count=len(players))
            page.document.ask(self._window, question, {"action.close": close})
        else:
            close()

    def ask_to_save(
        self,
        pages: Callable[[], Sequence[WorldPage]],
        then: Then,
        answered: frozenset[object] = frozenset(),
    ) -> None:
        """Goes on once each of these worlds is saved, or given up. One that is edited meanwhile is
        asked about again."""
        for page in pages():
            document = page.document
            if document.jobs.writing:
                document.jobs.afterwards(partial(self.ask_to_save, pages, then, answered))
                return
            edits = {(document, document.jobs.revision)} if document.world_modified else set()
            if unsaved := (_unsaved_answers(document) | edits) - answered:
                go_on = partial(self.ask_to_save, pages, then, answered | unsaved)
                self._workspace.tabs.setCurrentWidget(page)
                answers = {
                    "button.save": partial(self.save, document, go_on),
                    "button.discard": go_on,
                }
                document.ask(self._window, message("ask.save", name=document.name), answers)
                return
        then()

    def _close_front(self) -> None:
        if isinstance(page := self._workspace.tabs.currentWidget(), WorldPage):
            self.close(page)

    def _close_unopened(self, page: WorldPage, error: InputError | None) -> None:
        self._workspace.remove(page)
        if error:
            tell(self._window, error)

    def _add_to_recent(self, document: Document) -> None:
        if document.path:
            self._set_recent([str(document.path), *self._recent()])

    def _recent(self) -> list[str]:
        return recall("recent", list[str]())

    def _set_recent(self, files: list[str]) -> None:
        remember("recent", list(dict.fromkeys(files))[:MAX_RECENT])
        QTimer.singleShot(0, self.recent, self._list_recent)  # one of its actions may be running

    def _list_recent(self) -> None:
        self.recent.clear()
        self.recent.setToolTipsVisible(True)
        paths = [Path(file) for file in self._recent()]
        for path in paths:
            has_namesake = sum(other.name == path.name for other in paths) > 1
            name = f"{path.name} ({path.parent.name})" if has_namesake else path.name
            action = self.recent.addAction(as_caption(name), partial(self.open, path))
            action.setToolTip(as_tooltip(str(path)))
            action.setMenuRole(QAction.MenuRole.NoRole)
        self.recent.menuAction().setEnabled(not self.recent.isEmpty())
