"""The dialog of one event."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QWidget

from engine.core.edits.events import MAX_EVENTS, ScheduledEvent, events_of
from engine.core.errors import InputError
from engine.core.models import model_named
from engine.core.run.varied_settings import changeable
from engine.core.settings.declaring import Name, WorldSettings, check_shape
from engine.core.settings.forms import FormField
from engine.core.texts.message import Message, excerpt, message
from workbench.shell.dialogs.editing import EditDialog
from workbench.shell.event_effects import Effect, Outcome
from workbench.shell.forms.fields import require_usable
from workbench.shell.forms.form import FormWidget
from workbench.shell.model_ui import all_uis
from workbench.shell.session.document import Document
from workbench.shell.session.session import Session
from workbench.shell.ui.language import bind, render, tr
from workbench.shell.ui.widgets import STRETCH, Label, button, column, holding, row, scrolling

_LAST_TICK = 10**9


def with_event(
    settings: WorldSettings, old: ScheduledEvent | None, *new: ScheduledEvent
) -> WorldSettings:
    """Returns the settings with the new events in the old one's place, or else last."""
    events = list(events_of(settings))
    at = events.index(old) if old and old in events else len(events)
    events[at : at + 1] = new
    if len(events) > MAX_EVENTS:
        raise InputError(message("events.too_many", limit=MAX_EVENTS))
    return replace(settings, events=events)


def _ticks(key: str, value: int, low: int, needs: int | None = None) -> FormField:
    return FormField(
        "number", message(key), value, None, low, _LAST_TICK, help=message(f"{key}.help"),
        unit=message("unit.ticks") if needs else "", enabled_when=(needs, True) if needs else None,
    )  # fmt: skip


def _timing(event: ScheduledEvent) -> list[FormField]:
    return [
        FormField("text", message("events.name"), event.name, maximum=80),
        _ticks("events.begins", event.tick, 0),
        FormField(
            "check",
            message("events.ends"),
            event.until is not None,
            help=message("events.ends.help"),
        ),
        _ticks("events.length", event.length or 200, 1, needs=2),
        FormField("check", message("events.repeats"), event.every is not None),
        _ticks("events.every", event.every or 2 * (event.length or 200), 1, needs=4),
    ]


class EventDialog(EditDialog):
    def __init__(
        self, parent: QWidget, document: Document, event: ScheduledEvent, is_new: bool
    ) -> None:
        super().__init__(parent, document, "events.title")
        self._ui = all_uis()[document.model]
        self._old = None if is_new else event
        fields = _timing(event)
        self.timing = FormWidget(lambda: fields)
        self.effects: dict[QCheckBox, Effect[WorldSettings]] = {}
        kinds = [kind for kind in self._ui.effects if kind.suits(document)]
        kinds.sort(key=lambda kind: not getattr(event, kind.key))
        self.now = button("events.now", self._act_now)
        for kind in kinds:
            box, effect = QCheckBox(), kind(document, event)
            bind(box, box.setText, f"effect.{kind.key}")
            box.setChecked(bool(getattr(event, kind.key)) or len(kinds) == 1)
            box.toggled.connect(lambda _, box=box, effect=effect: _unfold(box, effect))
            box.toggled.connect(self._offer_now)
            self.effects[box] = effect
        parts = [part for pair in self.effects.items() for part in pair]
        what = scrolling(holding(column(Label(message("events.what")).bold(), *parts, STRETCH)))
        when = holding(column(Label(message("events.when")).bold(), self.timing, self.now, STRETCH))
        (body := row(when, what, grow=what)).setSpacing(18)
        self.arrange(body, grow=body)
        for box, effect in self.effects.items():
            _unfold(box, effect)
        self._offer_now()
        self.resize(860, 510)
        if document.playback.playing and not document.service:  # or its tick would pass meanwhile
            document.playback.stop()
            self.finished.connect(lambda: None if document.closed else document.playback.play())

    def submit(self) -> None:
        document = self.document
        assert document
        name, tick, ends, length, repeats, every = self.timing.values()
        check_shape(name := name.strip(), Name, "name")
        outcomes = {effect.key: effect.outcome() for effect in self._ticked()}
        event = replace(
            self._ui.blank_event(tick),
            name=name,
            until=min(tick + length, _LAST_TICK) if ends else None,
            every=every if repeats else None,
            **{key: outcome.value for key, outcome in outcomes.items()},
        )
        if name == tr("ready_made.other.name") and len(event.set) == 1:  # say what it does
            setting = changeable(document.frame.settings).get(next(iter(event.set)))
            event = replace(event, name=excerpt(render(setting.label), 80)) if setting else event
        if not event.acts:
            raise InputError(message("events.choose_effect"))
        job = partial(self._edit, document.world, self._old, event, list(outcomes.values()))
        document.change(
            job, self.if_open(lambda _: self._finish(event)), self.if_open(self._refuse)
        )

    def _ticked(self) -> list[Effect[WorldSettings]]:
        return [effect for box, effect in self.effects.items() if box.isChecked()]

    def _offer_now(self) -> None:
        self.now.setVisible([effect.acts_at_once for effect in self._ticked()] == [True])

    def _act_now(self) -> None:
        assert self.document
        (effect,) = self._ticked()
        try:
            require_usable(effect)
        except InputError as error:
            self.complain(error)
            return
        self.document.change(
            effect.at_once(), self.if_open(lambda _: self.accept()), self.if_open(self._refuse)
        )

    def _edit(
        self,
        world: int,
        old: ScheduledEvent | None,
        event: ScheduledEvent,
        outcomes: list[Outcome[WorldSettings]],
        session: Session,
    ) -> None:
        """Stores the event.

        It runs on the world's thread, with the settings as they are by then.
        """
        settings = seen = session.run.simulation.frame(world).settings
        first = [command for outcome in outcomes for command in outcome.first(settings)]
        for outcome in outcomes:
            settings = outcome.prepare(settings)
        model = model_named(settings.model)
        revision = model.revision(seen, with_event(settings, old, event))
        session.edit("edit.events", replace(model.together([*first, revision]), world=world))

    def _refuse(self, error: InputError) -> None:
        cause = error.cause
        while cause.key == "error.at" and isinstance(inner := cause.values["cause"], Message):
            cause = inner  # its places are paths
        self.complain(InputError(cause))

    def _finish(self, event: ScheduledEvent) -> None:
        assert self.document
        now = self.document.frame.tick
        if now and not event.every and event.tick <= now:
            self.document.told.emit(message("events.past", name=event.name))
        self.accept()


def _unfold(box: QCheckBox, effect: QWidget) -> None:
    effect.setEnabled(box.isChecked())  # or what is typed in it would still count
    effect.setVisible(box.isChecked())
