"""The tab of a world's settings that lists its scents, poisons and climates."""

from collections.abc import Callable
from functools import partial
from itertools import count

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, QSize
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QListWidget, QMenu, QPushButton, QStackedWidget, QWidget

from engine.core.errors import InputError
from engine.core.settings.declaring import Name, check_shape
from engine.core.texts.message import Message, listed, message
from engine.neonoe.scenario.fields import READY_MADE_FIELDS, Deposit, Field, field_label
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.tables.limits import MAX_FIELDS
from engine.neonoe.views.tints import field_colours
from workbench.models.neonoe.deposits import MILD
from workbench.models.neonoe.food_web.draft import WebDraft
from workbench.models.neonoe.world_settings.fields.drafts import (
    FieldDraft,
    NewNames,
    events_using,
    genes_resisting,
    key_of,
    sets_field,
)
from workbench.models.neonoe.world_settings.fields.editor import (
    FieldEditor,
    has_optimum,
    set_optimum,
)
from workbench.shell.ui.language import bind, follow, render, tr
from workbench.shell.ui.prompts import ask, tell
from workbench.shell.ui.widgets import (
    STRETCH,
    Label,
    button,
    column,
    hint,
    holding,
    row,
    scrolling,
    swatch,
)

_BLANK = {
    "scent": Field(spread=10.0, fade=2.0),
    "poison": Field(kind="poison", spread=2.0, fade=1.0),
    "climate": Field(kind="climate", start=[Deposit(amount=MILD)]),
}
_SERIALS = count()


class FieldsPage(QWidget):
    """Lists the fields, beside the editor of the chosen one. With none, it offers some."""

    def __init__(
        self, opened: Scenario, now: Callable[[], Scenario], web: WebDraft, tick: int
    ) -> None:
        """``now`` gives the settings as the whole dialog has them, and ``tick`` is the world's."""
        super().__init__()
        self._opened, self._now, self._web, self._tick = opened, now, web, tick
        self._old_names = {key_of(name): name for name in opened.fields}
        self.drafts = [FieldDraft(n, field, key_of(n)) for n, field in opened.fields.items()]
        self.editor: FieldEditor | None = None
        self.list = QListWidget()
        self.list.setIconSize(QSize(16, 16))
        self.list.setSpacing(2)
        self.add = QPushButton(autoDefault=False)
        bind(self.add, self.add.setText, "button.add")
        self.add.setMenu(self._menu())
        self.remove = button("button.remove", self._ask_to_remove)
        self.presets = {
            name: button(f"field.name.{name}", partial(self._add_ready_made, name))
            for name in READY_MADE_FIELDS
        }
        self._introduction, self._editing = self._introduce(), scrolling(QWidget())
        self._stack = QStackedWidget()
        for part in (self._introduction, self._editing):
            self._stack.addWidget(part)
        side = holding(column(self.list, self.add, self.remove))
        side.setFixedWidth(150)
        self.setLayout(body := row(side, self._stack, grow=self._stack))
        body.setSpacing(12)
        self.list.currentRowChanged.connect(self._open)
        follow(self, self._relabel, now=False)

    def fields(self) -> dict[str, Field]:
        return {draft.name: draft.field for draft in self.drafts}

    def new_names(self) -> NewNames:
        return {draft.key: draft.name for draft in self.drafts if draft.key in self._old_names}

    def poisons(self) -> dict[str, str]:
        """Returns each one's present name, by its key."""
        return {draft.key: draft.name for draft in self.drafts if draft.field.kind == "poison"}

    def check(self) -> None:
        """Raises InputError for the first field that cannot have its name, after opening it."""
        for number, draft in enumerate(self.drafts):
            try:
                self._check_name(draft, self.drafts[:number])
            except InputError:
                self._list(number)
                raise

    def follow_species(self, old: str, new: str = "") -> None:
        """Has each field name a species by its new name, or no longer if it has none."""
        for draft in self.drafts:
            if (names := draft.field.species) and draft.field.harms(old):
                others = [name for name in names if key_of(name) != key_of(old)]
                draft.field = replace(draft.field, species=[*others, new] if new else others)

    def give_optima(self) -> None:
        """Gives an ideal climate to each species that lacks one, or no climate would act on it."""
        if any(draft.field.kind == "climate" for draft in self.drafts):
            settings = self._now()
            for species in self._web.carriers():
                if not has_optimum(settings, species):
                    set_optimum(self._web, species)

    def showEvent(self, event: QShowEvent) -> None:
        """The species and the terrains may have changed in other tabs."""
        if not event.spontaneous():
            self._list(max(0, self.list.currentRow()))

    def _menu(self) -> QMenu:
        menu = QMenu(self)
        for name in READY_MADE_FIELDS:
            action = menu.addAction("", partial(self._add_ready_made, name))
            bind(action, action.setText, f"field.name.{name}")
        menu.addSeparator()
        for kind, field in _BLANK.items():
            action = menu.addAction("", partial(self._add_blank, field))
            bind(action, action.setText, f"fields.own.{kind}")
        return menu

    def _introduce(self) -> QWidget:
        grid = QGridLayout()
        grid.setColumnStretch(1, 1)
        for line, (name, preset) in enumerate(self.presets.items()):
            preset.setIcon(swatch(field_colours(READY_MADE_FIELDS)[name]))
            grid.addWidget(preset, line, 0)
            grid.addWidget(hint(message(f"fields.about.{name}")), line, 1)
        return holding(column(Label(message("fields.about"), wrap=True), grid, STRETCH))

    def _check_name(self, draft: FieldDraft, earlier: list[FieldDraft]) -> None:
        if not draft.name:
            raise InputError(message("fields.unnamed"))
        check_shape(draft.name, Name, tr("events.name"))
        if any(key_of(other.name) == key_of(draft.name) for other in earlier):
            raise InputError(message("error.same_field", name=field_label(draft.name)))
        if (old := self._old_names.get(draft.key, draft.name)) != draft.name:
            for event in self._opened.events:  # what it holds could never be given back
                begun = event.last_start(self._tick) if self._tick else None
                if (
                    begun is not None
                    and self._tick < begun + event.length
                    and sets_field(event, draft.key)
                ):
                    raise InputError(
                        message("fields.held", event=event.name, name=field_label(old))
                    )

    def _is_taken(self, name: str) -> bool:
        return any(key_of(draft.name) == key_of(name) for draft in self.drafts)

    def _numbered(self, usual: Message | str) -> str:
        names = (f"{render(usual)} {number}" for number in count(2))
        return next(name for name in names if not self._is_taken(name))

    def _add_ready_made(self, name: str) -> None:
        field = READY_MADE_FIELDS[name]
        if self._is_taken(name):
            name, field = self._numbered(field_label(name)), replace(field, colour=None)
        self._add(name, field)

    def _add_blank(self, field: Field) -> None:
        name = tr(f"fields.new.{field.kind}")
        self._add(self._numbered(name) if self._is_taken(name) else name, field)
        if self.editor:
            self.editor.name.setFocus()
            self.editor.name.selectAll()

    def _add(self, name: str, field: Field) -> None:
        self.drafts.append(FieldDraft(name, field, f"\n{next(_SERIALS)}"))
        if field.kind == "climate":
            self.give_optima()
        self._list(len(self.drafts) - 1)

    def _ask_to_remove(self) -> None:
        draft = self.drafts[self.list.currentRow()]
        name, remove = field_label(draft.name), partial(self._remove, draft)
        if events := events_using(self._opened, draft.key):
            tell(self, message("fields.event_uses", event=events[0].name, name=name))
        elif genes := genes_resisting(self._now().genes, draft.name):
            question = message("fields.gene_resists", genes=listed(genes), name=name)
            ask(self, question, {"button.remove": remove})
        else:
            remove()

    def _remove(self, draft: FieldDraft) -> None:
        number = self.drafts.index(draft)
        del self.drafts[number]
        self._list(min(number, len(self.drafts) - 1))

    def _list(self, chosen: int) -> None:
        with QSignalBlocker(self.list):
            self.list.clear()
            self.list.addItems([""] * len(self.drafts))
            self.list.setCurrentRow(chosen)
        self.add.setEnabled(len(self.drafts) < MAX_FIELDS)
        self._relabel()
        self._open()

    def _colours(self) -> dict[str, str]:
        return field_colours(self.fields())

    def _open(self) -> None:
        if self.editor:
            self.editor.setEnabled(False)  # so that what is left in its boxes stops nothing
            self.editor.deleteLater()
            self._editing.takeWidget()
        self.editor = None
        if (number := self.list.currentRow()) >= 0:
            draft = self.drafts[number]
            is_laid = self._tick > 0 and draft.key in self._old_names
            colour = self._colours()[draft.name]
            self.editor = FieldEditor(draft, colour, self._now(), self._web, is_laid)
            self.editor.changed.connect(self._relabel)
            self._editing.setWidget(self.editor)
            self.editor.setAutoFillBackground(False)
        self._stack.setCurrentWidget(self._editing if self.editor else self._introduction)
        self.remove.setEnabled(self.editor is not None)

    def _relabel(self) -> None:
        colours = self._colours()
        for number, draft in zip(range(self.list.count()), self.drafts, strict=False):
            self.list.item(number).setText(render(field_label(draft.name)))
            self.list.item(number).setIcon(swatch(colours[draft.name]))
