"""Watching the author do a step, to make its **Do it for me**."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QDockWidget, QMainWindow

from engine.core.errors import InputError
from engine.core.texts.message import message
from engine.labs.notebook import LabTab
from engine.labs.plan import Deed
from engine.labs.recording import TabState, Take, record
from workbench.panels.charts.panel import ChartsPanel
from workbench.panels.lab_editor.history import DraftHistory
from workbench.panels.lab_editor.tabs import DraftTabs, start_of
from workbench.panels.labs.step_chart import curves_switched_off, subject_shown
from workbench.shell.panel import Panel, TabbedPanel
from workbench.shell.session.session import Session
from workbench.shell.ui.prompts import tell
from workbench.shell.world.banner import Offer
from workbench.shell.world.page import WorldPage

States = dict[LabTab, TabState]


def _state_of(tab: LabTab, session: Session) -> TabState:
    run = session.run
    return TabState(tab.name, start_of(session), run.whole_log, run.simulation.tick, run.horizon)


class StepRecorder(QObject):
    changed = Signal()  # it began or ended, or ``take`` is new

    def __init__(self, history: DraftHistory, tabs: DraftTabs, charts: ChartsPanel) -> None:
        super().__init__(history)
        self._history, self._tabs, self._charts = history, tabs, charts
        self._workspace = charts.workspace
        self.take = Take()  # so far, or of the last recording
        self._at_first: States = {}
        self._panel = ""  # the last one that was brought forward
        self._played: set[LabTab] = set()
        self._offer = Offer("lab_editor.stop", self.stop)
        self._timer = QTimer(self, interval=400)
        self._timer.timeout.connect(lambda: self._ask_tabs(self._show))
        self._workspace.changed.connect(self._remind)
        self._workspace.updated.connect(self._note_playing)
        history.moved.connect(self.cancel)
        for dock in charts.window().findChildren(QDockWidget):
            dock.visibilityChanged.connect(self._note_panel)

    @property
    def is_on(self) -> bool:
        return self._tabs.is_recording

    def start(self) -> None:
        self._tabs.is_recording, self._panel, self.take = True, "", Take()
        self._played.clear()
        self._ask_tabs(self._begin)
        self._remind()
        self.changed.emit()

    def stop(self) -> None:
        """Gives the step what was done."""
        self._timer.stop()
        if self.is_on and (document := self._workspace.document):
            document.playback.stop(partial(self._ask_tabs, self._finish))

    def cancel(self) -> None:
        self.take = Take()
        self._end()

    def _end(self) -> None:
        self._timer.stop()
        self._tabs.is_recording = False
        for page in self._tabs.pages:
            if page.offers.offer is self._offer:
                page.offers.hide()
        self.changed.emit()

    def _remind(self) -> None:
        """The editor may be behind another panel by the time that the step is done."""
        if self.is_on and (page := self._workspace.page) and self._tabs.holds(page.document):
            text = message("lab_editor.recording", number=self._history.index + 1)
            page.offers.say(text, offer=self._offer)

    def _note_playing(self) -> None:
        if (document := self._workspace.document) and document.lab and document.playback.playing:
            self._played.add(document.lab)

    def _note_panel(self, is_visible: bool) -> None:
        dock, window = self.sender(), self._charts.window()
        assert isinstance(dock, QDockWidget) and isinstance(window, QMainWindow)
        is_beside_lab = window.dockWidgetArea(dock) != Qt.DockWidgetArea.LeftDockWidgetArea
        if is_visible and is_beside_lab and not dock.isAncestorOf(self._charts):
            self._panel = dock.objectName()

    def _ask_tabs(self, then: Callable[[States], object]) -> None:
        documents = [page.document for page in self._tabs.pages if page.scenery]
        states: States = {}

        def note(tab: LabTab, state: TabState) -> None:
            states[tab] = state
            if len(states) == len(documents) and self.is_on:
                then(states)

        for document in documents:
            assert document.lab
            document.call(partial(_state_of, document.lab), partial(note, document.lab))

    def _begin(self, states: States) -> None:
        self._at_first = states
        self._timer.start()

    def _view(self, page: WorldPage) -> list[Deed]:
        """A panel that covers the charts takes the chart's place, which would hide it again."""
        charts, deeds = self._charts, []
        charts.current_plot()
        if page.scenery and page.colouring != page.scenery.usual_colouring:
            deeds.append(Deed(colour_by=page.colouring))
        window = charts.window()
        assert isinstance(window, QMainWindow) and charts.dock
        in_front = {
            panel.dock.objectName(): panel
            for panel in window.findChildren(Panel)
            if panel.dock and panel.isVisible() and panel.on_top
        }
        mates = (dock.objectName() for dock in window.tabifiedDockWidgets(charts.dock))
        cover = next((name for name in mates if name in in_front), "")
        for name in dict.fromkeys((self._panel, cover)):
            if isinstance(panel := in_front.get(name), TabbedPanel):
                deeds.append(Deed(panel=f"{name}.{panel.tab}"))
            elif panel:
                deeds.append(Deed(panel=name))
        if cover:
            return deeds
        subject = subject_shown(charts) if charts.subject.value is not None else ""
        without = curves_switched_off(charts)
        return [*deeds, Deed(chart=charts.dataset.value, subject=subject, without=without)]

    def _recorded(self, states: States) -> Take:
        page = self._workspace.page
        if not (page and (front := page.document.lab) and front in states):
            raise InputError(message("lab_editor.other_tab"))
        for tab, state in states.items():
            state.trunk = states.get(tab.trunk) if tab.trunk else None
            state.branched_at, state.has_played = tab.branched_at, tab in self._played
            if before := self._at_first.get(tab):
                state.first_tick, state.earlier_edits = before.tick, len(before.log)
        lab, speed = self._tabs.notebook.lab, page.document.playback.speed
        take = record(lab, self._history.step, states[front], self._view(page), speed)
        if self._charts.repeats.on_show(page.document):
            take.deeds.append(Deed(repeat=True))
        return take

    def _show(self, states: States) -> None:
        try:
            self.take = self._recorded(states)
        except InputError as error:
            self.take = Take(left_out=[error.message])
        self.changed.emit()

    def _finish(self, states: States) -> None:
        draft = self._history.draft
        try:
            self.take = take = self._recorded(states)
            for name, world in take.new_worlds.items():
                draft = draft.with_world(name, world)
        except InputError as error:
            self._timer.start()  # the author can still undo some of it
            tell(self._charts.window(), error)
            return
        self._history.change(draft.with_step(self._history.index, do=take.deeds))
        for tab, state in states.items():
            if state in take.names:
                tab.name = take.names[state]
            elif tab.name in take.names.values():
                tab.name = ""
        self._end()
