"""The events of a world, and the edits made by hand that could become some."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QToolButton

from engine.core.edits.events import ScheduledEvent, events_of
from engine.core.errors import InputError
from engine.core.run.marks import HandEdit
from engine.core.simulation.protocol import Frame
from engine.core.texts.message import Message, excerpt, message
from workbench.panels.events.dialog import EventDialog, with_event
from workbench.shell.actions import Actions
from workbench.shell.model_ui import all_uis
from workbench.shell.panel import Panel
from workbench.shell.session.document import Document
from workbench.shell.ui.language import Text, bind, render, tr
from workbench.shell.ui.marks import event_colour
from workbench.shell.ui.prompts import tell
from workbench.shell.ui.table import Row, Table
from workbench.shell.ui.theme import bind_icon
from workbench.shell.ui.widgets import button, column, hint, holding, row, swatch

_LISTED_EDITS = 50


def _when(event: ScheduledEvent) -> Message:
    once = message(
        "events.span" if event.length else "events.at", start=event.tick, end=event.until or 0
    )
    return message("events.repeated", when=once, every=event.every) if event.every else once


def _free_tick(frame: Frame) -> int:
    """Returns a tick that comes soon but apart from other events, so that each shows its effect."""
    tick = (frame.tick // 100 + 2) * 100
    spans = sorted((e.tick, e.tick + e.length) for e in events_of(frame.settings))
    for start, end in spans:
        if start - 100 < tick < end + 100:
            tick = (end + 199) // 100 * 100
    return min(tick, 10**9 - 1000)


def _two_lines(name: Text, when: Text, number: int | None) -> Row:
    return Row([f"{render(name)}\n{render(when)}"], swatch(event_colour(number)))


class EventsPanel(Panel):
    milliseconds = 1000
    kinds = ("own",)

    def __init__(self, actions: Actions) -> None:
        super().__init__(actions.workspace)
        self._events: Sequence[ScheduledEvent] = ()
        self._edits: list[HandEdit] = []
        self.events = Table({"events.name": 0}, "events.none", lines=2)
        self.edits = Table({"events.name": 0}, lines=2)
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(self._offer)
        self.add = button("events.add", lambda: None)
        self.add.setMenu(self.menu)
        self.change = button("events.change", self._change)
        self.remove = QToolButton(autoRaise=True)
        bind_icon(self.remove, "delete-outline")
        bind(self.remove, self.remove.setToolTip, "button.remove")
        self.remove.clicked.connect(self._remove)
        self.keep = button("events.keep", self._keep)
        self._by_hand = holding(column(hint(message("events.by_hand")), self.edits, self.keep))
        for table in (self.events, self.edits):
            table.horizontalHeader().hide()
            table.picked.connect(self.refresh)
        self.events.doubleClicked.connect(self._change)
        bar = row(self.add, self.change, self.remove, grow=self.add)
        self.setLayout(layout := column(bar, self.events, self._by_hand, grow=self.events))
        layout.setContentsMargins(4, 4, 4, 4)

    def present(self, document: Document | None) -> None:
        update = document.update if document else None
        self.setEnabled(bool(update and hasattr(update.frame.settings, "events")))
        events = enumerate(events_of(update.frame.settings) if update else ())
        in_time = sorted(events, key=lambda numbered: numbered[1].tick)
        self._events = [event for _, event in in_time]
        made = [e for e in update.chronicle.edits if e.tick <= update.frame.tick] if update else []
        self._edits = [
            edit
            for edit in made[-_LISTED_EDITS:]
            if edit.as_events and not edit.is_among(self._events)
        ]
        self.events.show_rows([_two_lines(e.name, _when(e), n) for n, e in in_time])
        self.edits.show_rows(
            [_two_lines(e.label, message("events.at", start=e.tick), None) for e in self._edits]
        )
        self._by_hand.setVisible(bool(self._edits))
        if self._edits and not self.edits.selectedIndexes():
            self.edits.mark([len(self._edits) - 1])
        for each in (self.change, self.remove):
            each.setEnabled(self._chosen is not None)

    @property
    def _chosen(self) -> ScheduledEvent | None:
        return next((self._events[index.row()] for index in self.events.selectedIndexes()), None)

    def _offer(self) -> None:
        self.menu.clear()
        if document := self.document:
            ui = all_uis()[document.model]
            for name, make in ui.ready_made(document.frame).items():
                self._add_entry(document, name, make)
            self.menu.addSeparator()
            self._add_entry(document, "other", lambda _, tick: ui.blank_event(tick))

    def _add_entry(
        self, document: Document, name: str, make: Callable[[Frame, int], ScheduledEvent]
    ) -> None:
        def begin() -> None:
            try:
                event = make(document.frame, _free_tick(document.frame))
            except InputError as error:
                tell(self.window(), error)
                return
            named = replace(event, name=tr(f"ready_made.{name}.name"))
            EventDialog(self.window(), document, named, is_new=True).show()

        self.menu.addAction(tr(f"ready_made.{name}"), begin)

    def _change(self) -> None:
        if (document := self.document) and (event := self._chosen):
            EventDialog(self.window(), document, event, is_new=False).show()

    def _remove(self) -> None:
        if (document := self.document) and (event := self._chosen):
            document.revise("edit.events", lambda settings: with_event(settings, event))

    def _keep(self) -> None:
        if (document := self.document) and (chosen := self.edits.selectedIndexes()):
            edit = self._edits[chosen[0].row()]
            events = [replace(e, name=excerpt(render(edit.label), 80)) for e in edit.as_events]
            document.revise("edit.events", lambda settings: with_event(settings, None, *events))
