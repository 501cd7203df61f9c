"""Doing a step's deeds for the pupil, one after the other, while the window stays alive."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QDockWidget
from shiboken6 import isValid

from engine.core.errors import InputError, unknown
from engine.core.texts.message import message
from engine.labs.hunting import Hunting
from engine.labs.lab import PLAN
from engine.labs.notebook import Notebook
from engine.labs.plan import Deed, LabStep
from workbench.panels.charts.panel import ChartsPanel
from workbench.panels.labs import edits
from workbench.panels.labs.step_chart import subject_shown
from workbench.shell.model_ui import WindowParts, all_uis
from workbench.shell.session.document import Document
from workbench.shell.session.examples import open_lab_world
from workbench.shell.ui.language import language
from workbench.shell.ui.prompts import tell
from workbench.shell.world.page import WorldPage

Waits = Iterator[Callable[[], object]]  # each says whether the deed may go on


class _InterruptedError(Exception):
    """The pupil paused, or closed the tab."""


class StepPerformer(QObject):
    """Does what **Do it for me** asks.

    Each deed is a generator of conditions, which a timer waits for.
    """

    changed = Signal()  # it began, or ended
    finished = Signal(object)  # a step, of which it has done every deed

    def __init__(self, window: WindowParts, charts: ChartsPanel) -> None:
        super().__init__(window.actions.window)
        self._window, self._workspace, self._charts = window, window.actions.workspace, charts
        self._page: WorldPage | None = None
        self._step: LabStep | None = None
        self._waits: Waits = iter(())
        self._ready: Callable[[], object] = lambda: True
        self._timer = QTimer(self, interval=20)
        self._timer.timeout.connect(self._go_on)

    @property
    def busy(self) -> bool:
        return self._timer.isActive()

    def start(self, notebook: Notebook, step: LabStep) -> None:
        self._step, self._waits = step, self._perform(notebook, step)
        self._page = None
        self._ready = lambda: True
        self._timer.start()
        self.changed.emit()

    def stop(self) -> None:
        if self.busy and self._page and not (document := self._page.document).closed:
            document.playback.stop()
            if (repeat := self._charts.repeats.on_show(document)) and repeat.running:
                repeat.stop()
        self._end()

    def _end(self) -> None:
        self._timer.stop()
        self._page = None
        self.changed.emit()

    def _fail(self, error: InputError) -> None:
        self._end()
        tell(self._window.actions.window, error)

    def _go_on(self) -> None:
        document = self._page.document if self._page else None
        try:
            if document and document.closed:
                self._end()
            elif not (document and document.jobs.pending) and self._ready():
                self._ready = next(self._waits)
        except StopIteration:
            self._end()
            self.finished.emit(self._step)
        except _InterruptedError:
            self._end()
        except InputError as error:
            self._fail(error)

    def _perform(self, notebook: Notebook, step: LabStep, repeats: bool = True) -> Waits:
        if not step.do[0].open:
            yield from self._open(notebook, notebook.lab.plan.worlds[0])
        for rank, deed in enumerate(step.do, 1):
            if deed.open:
                yield from self._open(notebook, deed.open)
            elif repeats or not deed.repeat:
                assert self._page
                self._workspace.tabs.setCurrentWidget(self._page)
                yield from self._do(self._page, deed, f"{step.id}.{rank}")
            yield lambda: True  # once its jobs are done

    def _do(self, page: WorldPage, deed: Deed, key: str) -> Waits:
        document, tab = page.document, page.document.lab
        assert tab
        change = partial(document.change, failed=self._fail)
        if deed.branch:
            yield from self._branch(tab.notebook, deed.branch)
        elif deed.reset:
            document.selection.clear()
            document.playback.stop(lambda: change(partial(edits.reset, tab, document.library)))
        elif deed.hunt and deed.hunt.eye == "person":
            yield from self._let_hunt(document, deed.hunt)
        elif deed.hunt:
            for rank, part in enumerate(deed.unattended):
                yield from self._do(page, part, f"{key}.{rank}")
                yield lambda: True
        elif deed.go is not None:
            yield from self._reach(document, deed.go, at_once=True)
        elif deed.play is not None:
            yield from self._reach(document, deed.play, at_once=deed.play <= document.frame.tick)
        elif deed.speed is not None:
            document.playback.set_speed(deed.speed)
        elif deed.set or deed.event or deed.remove_manager:
            change(partial(edits.make_edit, tab, deed, key, language().catalog))
        elif deed.chart:
            self._chart(document, deed.chart, tab.notebook.translated(deed.subject))
        elif deed.colour_by:
            _colour(page, tab.notebook.translated(deed.colour_by))
        elif deed.panel:
            if not self._window.actions.window.findChild(QDockWidget, deed.panel.split(".")[0]):
                raise _InterruptedError  # the lab was told so as it opened
            self._window.panels.reveal(deed.panel)
        elif deed.repeat:
            self._window.actions["repeat"].trigger()
            yield lambda: not ((runs := self._charts.repeats.on_show(document)) and runs.running)
        elif deed.action:
            self._window.actions[deed.action].trigger()

    def _let_hunt(self, document: Document, hunting: Hunting) -> Waits:
        """Hands over to the pupil, whose own eye is the point of this deed."""
        yield from self._reach(document, hunting.start, at_once=True)
        parent = self._window.actions.window
        game = all_uis()[document.model].hunting_window(parent, document, hunting)
        game.show()
        yield lambda: not (isValid(game) and game.isVisible())
        if document.frame.tick != hunting.end:
            raise _InterruptedError

    def _tab(self, notebook: Notebook, name: str) -> WorldPage | None:
        labs = ((page, page.document.lab) for page in self._workspace.pages)
        return next((p for p, t in labs if t and t.notebook is notebook and t.name == name), None)

    def _open(self, notebook: Notebook, name: str) -> Waits:
        if not self._tab(notebook, name) and name not in notebook.lab.worlds:
            yield from self._perform(notebook, notebook.lab.maker_of(name), repeats=False)
        if not (page := self._tab(notebook, name)):
            self._window.worlds.add(partial(open_lab_world, notebook, name, self._window.library))
            page = self._workspace.pages[-1]
        self._page = page
        self._workspace.tabs.setCurrentWidget(page)
        yield lambda: page.scenery

    def _branch(self, notebook: Notebook, name: str) -> Waits:
        before = self._workspace.pages
        self._window.actions["branch"].trigger()
        yield lambda: True
        page = next((page for page in self._workspace.pages if page not in before), None)
        if not (page and page.document.lab):
            raise _InterruptedError
        if old := self._tab(notebook, name):
            self._workspace.remove(old)
        page.document.lab.name = name
        self._page = page
        yield lambda: page.scenery

    def _reach(self, document: Document, tick: int, at_once: bool) -> Waits:
        if at_once:
            document.playback.seek(tick)
        else:
            document.playback.play(until=tick)
        yield (
            lambda: (
                document.update and document.update.target is None and not document.playback.playing
            )
        )
        if document.frame.tick != tick and not document.finished:
            raise _InterruptedError

    def _chart(self, document: Document, dataset: str, subject: str) -> None:
        if repeat := self._charts.repeats.on_show(document):
            repeat.shown = False
        self._charts.choose(dataset, subject)
        self._charts.chart.fit()
        if not self._charts.shows(dataset):
            raise InputError(message("error.lab_not_offered", name=dataset), "chart", PLAN)
        if subject and subject_shown(self._charts) != subject:
            raise InputError(message("error.lab_not_offered", name=subject), "subject", PLAN)


def _colour(page: WorldPage, key: str) -> None:
    assert page.scenery
    if key not in (offered := page.scenery.colourings()):
        raise InputError(unknown("error.unknown_value", key, offered), "colour_by", PLAN)
    page.colour_by(key)
