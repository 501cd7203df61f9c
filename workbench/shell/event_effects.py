"""The parts of the dialog of an event: one for each thing that an event can do."""

from collections.abc import Callable, Container
from contextlib import suppress
from typing import Generic, NamedTuple, TypeVar

from msgspec.structs import replace
from PySide6.QtWidgets import QToolButton, QWidget

from engine.core.edits.events import MAX_VALUES, ScheduledEvent, events_of
from engine.core.errors import InputError
from engine.core.run.varied_settings import Setting, changeable, is_of_use
from engine.core.settings.assigning import Values, assigned
from engine.core.settings.declaring import WorldSettings
from engine.core.settings.paths import parts_of_path
from engine.core.simulation.protocol import Command
from engine.core.texts.message import message
from workbench.shell.forms.search import SearchableChoice
from workbench.shell.forms.settings_form import SettingsForm
from workbench.shell.session.document import Document
from workbench.shell.session.session import Session
from workbench.shell.ui.language import bind
from workbench.shell.ui.theme import bind_icon
from workbench.shell.ui.widgets import STRETCH, button, column, hint, row

Own = TypeVar("Own", bound=WorldSettings)


class Outcome(NamedTuple, Generic[Own]):
    """What one effect's form adds to the event, and to the world that will play it."""

    value: object  # of the effect's key
    prepare: Callable[[Own], Own] = lambda settings: settings  # adds what the effect needs
    first: Callable[[Own], list[Command]] = lambda _: []  # what settings alone cannot


class Effect(QWidget, Generic[Own]):
    """The form of one thing that an event can do. Its title is the text ``effect.<key>``."""

    key: str
    acts_at_once = False  # whether it has ``at_once``

    def __init__(self, document: Document, event: ScheduledEvent) -> None:
        super().__init__()

    @classmethod
    def suits(cls, document: Document) -> bool:
        """Tells whether an event of that world can have this effect."""
        return True

    def outcome(self) -> Outcome[Own]:
        """Returns what was filled in, or raises InputError."""
        raise NotImplementedError

    def at_once(self) -> Callable[[Session], None]:
        """Returns the job that has this effect now, as an edit made by hand."""
        raise NotImplementedError


class _Change(QWidget):
    """One setting, and the value that it takes."""

    def __init__(
        self, known: dict[str, Setting], path: str, value: object, held: Container[str]
    ) -> None:
        """``held`` are those whose present value may be an event's."""
        super().__init__()
        self._known = known
        self._path = ""
        self._held = held
        self.form: SettingsForm | None = None
        self.setting = SearchableChoice(
            [("", ""), *((place, s.label) for place, s in known.items())]
        )
        self._now, self._values = hint(), row()
        self._now.setWordWrap(False)
        remove = QToolButton(autoRaise=True)
        bind_icon(remove, "close")
        bind(remove, remove.setToolTip, "button.remove")
        remove.clicked.connect(self.deleteLater)
        self._values.addWidget(self._now)
        self.setLayout(layout := column(row(self.setting, remove, grow=self.setting), self._values))
        layout.setContentsMargins(0, 0, 0, 0)
        self.setting.choose(path)
        self._offer(value)
        self.setting.currentTextChanged.connect(lambda: self._offer(None))

    def _offer(self, value: object) -> None:
        if (path := self.setting.named or "") == self._path:
            return
        if self.form:
            self.form.setParent(None)
        self._path = path
        self.form = None
        self._now.say("")
        if (setting := self._known.get(path)) and (table := setting.table):
            key = parts_of_path(path)[-1].name
            shown = table if value is None else replace(table, **{key: value})
            self.form = SettingsForm(shown, table, [key], labelled=False)
            self._values.insertWidget(0, self.form, 1)
            if type(now := setting.value) in (int, float) and path not in self._held:
                assert isinstance(now, int | float)
                self._now.say(message("events.instead", value=now))

    def values(self) -> Values:
        if not self.form:
            raise InputError(message("events.choose_setting"))
        return {self._path: self.form.value(self.form.names[0])}


class SetEffect(Effect[WorldSettings]):
    """The effect that every model has: giving some settings other values."""

    key = "set"

    def __init__(self, document: Document, event: ScheduledEvent) -> None:
        super().__init__(document, event)
        settings, values = document.frame.settings, event.set
        with suppress(InputError):  # OK then says what no longer fits
            values = assigned(settings, values)[1]
        self._known = {
            place: setting
            for place, setting in changeable(settings).items()
            if is_of_use(settings, setting) or place in values
        }
        self._rows = column()
        self._held: set[str] = set()
        for begun in (each for each in events_of(settings) if each.tick <= document.frame.tick):
            with suppress(InputError):
                self._held |= assigned(settings, begun.set)[1].keys()
        self._others = {path: value for path, value in values.items() if path not in self._known}
        others = [hint(message("events.other_values"))] if self._others else []
        more = button("events.another_setting", self._add)
        self.setLayout(column(self._rows, *others, row(more, STRETCH)))
        for path in (path for path in values if path in self._known):
            self._add(path, values[path])
        if not values:
            self._add()

    @property
    def changes(self) -> list[_Change]:
        return list(self.findChildren(_Change))

    def _add(self, path: str = "", value: object = None) -> None:
        if len(self.changes) + len(self._others) < MAX_VALUES:
            self._rows.addWidget(_Change(self._known, path, value, self._held))

    def outcome(self) -> Outcome[WorldSettings]:
        listed = {path: value for each in self.changes for path, value in each.values().items()}
        return Outcome(self._others | listed)
