"""Choosing an IA and filling in its own dialog, whose code runs in the sandbox."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QScrollArea, QWidget

from engine.core.errors import InputError
from engine.core.folders import is_shipped
from engine.core.plugins.library import Library, Plugin
from engine.core.plugins.naming import ia_name
from engine.core.settings.forms import Form, FormField
from engine.core.texts.message import message
from engine.neonoe.minds.viewers import viewer_of
from engine.neonoe.scenario.settings import CreatureGroup
from engine.sandbox.viewer import Viewer
from workbench.models.neonoe.access import neonoe_frame
from workbench.models.neonoe.creatures.ia_names import with_ias_named
from workbench.shell.forms.form import FormWidget
from workbench.shell.session.document import Document
from workbench.shell.ui.background import Background, Failed
from workbench.shell.ui.control_names import name_controls
from workbench.shell.ui.language import follow, language, render, tr
from workbench.shell.ui.widgets import (
    STRETCH,
    Label,
    as_tooltip,
    button,
    column,
    hint,
    holding,
    row,
    warning,
)


class LivingCreature(NamedTuple):
    """The creature whose IA fills the dialog."""

    creature: int
    plugin: Plugin
    memory: bytes


def _origin_of(path: Path, library: Library) -> str:
    if (folder := path.parent.parent) in library.added:
        return folder.name
    return tr("origin.shipped" if is_shipped(path) else "origin.own")


def _offered(source: Document | Library) -> list[tuple[str, Plugin]]:
    """Installed IAs, and those that only this world has. Namesakes say where they are from."""
    origins: dict[str, tuple[Plugin, str]] = {}
    library = source if isinstance(source, Library) else source.library
    for path in library.files():
        with suppress(InputError):  # opening it in the editor says what is wrong
            plugin = library.read(path)
            origins.setdefault(plugin.reference, (plugin, _origin_of(path, library)))
    if isinstance(source, Document):
        for ia in neonoe_frame(source).ias:
            origins.setdefault(ia.plugin.reference, (ia.plugin, source.name))
    names = [plugin.name for plugin, _ in origins.values()]
    labelled = [
        (f"{p.name} ({origin})" if names.count(p.name) > 1 else p.name, p)
        for p, origin in origins.values()
    ]
    return sorted(labelled, key=lambda entry: entry[0].lower())


class IAChooser(QWidget):
    """A list of IAs, beside the form of the chosen one."""

    loaded = Signal()

    def __init__(
        self,
        source: Document | Library,
        living: LivingCreature | None = None,
        proposed: Plugin | None = None,
    ) -> None:
        super().__init__()
        self._living = living
        self._offered = _offered(source)
        self._viewers: list[Viewer] = []  # the one in use, if any
        self._background = Background(self)
        self._forms: dict[str, Form] = {}
        self.form: FormWidget | None = None
        self.is_loading = False
        self.list = QListWidget()
        self.area = QScrollArea(widgetResizable=True)
        self.list.setFixedWidth(170)
        self.list.addItems([label for label, _ in self._offered])  # until they are translated
        self.description = Label(wrap=True)
        self._title = Label(wrap=True).bold()
        self.description.setMaximumHeight(5 * self.fontMetrics().height())
        self._defaults = button(
            "button.defaults", lambda: self.form.restore_defaults() if self.form else None
        )
        details = column(
            self.description,
            row(self._title, self._defaults, grow=self._title),
            self.area,
            grow=self.area,
        )
        layout = row(self.list, details, grow=details)
        self.setLayout(layout)
        layout.setContentsMargins(0, 0, 0, 0)
        self.list.currentRowChanged.connect(self._load)
        proposed = living.plugin if living else proposed
        ranks = [(p == proposed, p.name == CreatureGroup().ia) for _, p in self._offered]
        self.list.setCurrentRow(ranks.index(max(ranks)))
        follow(self, self._relabel)

    @property
    def plugin(self) -> Plugin:
        return self._offered[self.list.currentRow()][1]

    def submit(self, done: Callable[[list[Any] | None], object], failed: Failed) -> None:
        """Has the IA check its form, then calls ``done`` with the configuration, if any."""
        if self.is_loading:
            self.loaded.connect(
                lambda: self.submit(done, failed), Qt.ConnectionType.SingleShotConnection
            )
        elif self.form is None or self._follows_its_file(self.form):
            done(None)
        else:
            viewer = self._viewers[0]
            creature = self._creature()
            values = self.form.values()
            self._background.run(lambda: viewer.submit(creature, values), done, failed)

    def release(self) -> None:
        """End the dialog's process, even if it hangs."""
        self._background.abandon()
        while self._viewers:
            viewer = self._viewers.pop()
            viewer.interrupt()
            self._background.afterwards(viewer.close)

    def _follows_its_file(self, form: FormWidget) -> bool:
        """Untouched values are left unsaid, so that founders take up a sheet's later edits."""
        usual = [field.default for field in form.fields]
        return self.plugin.is_data and not self._living and form.values() == usual

    def _creature(self) -> int | None:
        living = self._living
        return (
            living.creature if living and living.memory and living.plugin == self.plugin else None
        )

    def _load(self) -> None:
        self.release()
        viewer = viewer_of(self.plugin)
        creature = self._creature()
        living = self._living
        self._viewers.append(viewer)
        codes = dict.fromkeys([language().code, *language().bundles])

        def forms() -> dict[str, Form]:
            """In every language at once, so that a switch keeps what was typed."""
            if living and creature:
                viewer.restore(living.memory)
            return {code: form for code in codes if (form := viewer.form(creature, code))}

        self._present({}, hint(message("chooser.loading")), loading=True)
        self._background.run(forms, self._present, self._explain)

    def _explain(self, error: InputError) -> None:
        problem = warning()
        problem.say(message("chooser.broken", cause=error.cause))
        self._present({}, problem)

    def _present(
        self, forms: dict[str, Form], note: Label | None = None, loading: bool = False
    ) -> None:
        self._forms, self.is_loading = forms, loading
        self.form = FormWidget(self._fields) if forms else None
        self._defaults.setVisible(bool(forms))
        content = self.form or note or hint(message("chooser.no_dialog"))
        self.area.setWidget(holding(column(content, STRETCH), margin=8))
        self._relabel()
        name_controls(self)  # the form comes later than the dialog, and takes no focus
        if not loading:
            self.loaded.emit()

    def _fields(self) -> list[FormField]:
        first = next(iter(self._forms.values()), Form("", [])).fields
        translated = self._forms[code].fields if (code := language().code) in self._forms else []
        alike = [(f.kind, len(f.options)) for f in first] == [
            (f.kind, len(f.options)) for f in translated
        ]
        return translated if alike else first

    def _relabel(self) -> None:
        code = language().code
        self.description.say(
            with_ias_named(self.plugin.description(code)) or message("chooser.no_description")
        )
        self._title.say(
            with_ias_named(render(self._forms[code].title)) if code in self._forms else ""
        )
        for index, (label, plugin) in enumerate(self._offered):
            item = self.list.item(index)
            item.setText(render(ia_name(label, [plugin])))
            item.setToolTip(as_tooltip(f"{label}\n{plugin.description(code)}".strip()))
