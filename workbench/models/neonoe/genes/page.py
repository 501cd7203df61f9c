"""The Genes tab of a world's settings."""

from collections.abc import Callable, Mapping
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, QSize
from PySide6.QtGui import QIcon, QShowEvent
from PySide6.QtWidgets import QCheckBox, QListWidget, QMenu, QPushButton, QStackedWidget, QWidget

from engine.core.errors import InputError
from engine.core.texts.message import message
from engine.neonoe.scenario.genes import Gene, Markers
from engine.neonoe.scenario.geography import Terrain
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.scenario.species import Species
from engine.neonoe.tables.limits import MAX_GENES
from workbench.models.neonoe.genes.drafts import (
    PRESETS,
    RESISTANCE,
    GeneDraft,
    Surroundings,
    ready_made,
)
from workbench.models.neonoe.genes.gene_editor import GeneEditor
from workbench.shell.forms.settings_form import SettingsForm
from workbench.shell.ui.language import bind, follow, tr
from workbench.shell.ui.widgets import STRETCH, Label, button, column, hint, holding, row, swatch


class _MarkersEditor(QWidget):
    def __init__(self, markers: Markers | None) -> None:
        super().__init__()
        self._markers = markers or Markers()
        self.switch = QCheckBox()
        self.form = SettingsForm(self._markers, Markers())
        bind(self.switch, self.switch.setText, "genes.markers_on")
        self.switch.setChecked(markers is not None)
        self.form.setEnabled(markers is not None)
        self.switch.toggled.connect(self.form.setEnabled)
        about = hint(message("genes.markers_about"))
        layout = column(row(self.switch, STRETCH), row(self.form, STRETCH), about, STRETCH)
        self.setLayout(layout)
        layout.setContentsMargins(0, 0, 0, 0)

    def markers(self) -> Markers | None:
        return self.form.applied_to(self._markers) if self.switch.isChecked() else None


class GenesPage(QWidget):
    """Lists the genes, beside the editor of the chosen one.

    The markers are the last line of its list. With no gene, the first line offers some: Qt would
    take the markers' line for chosen as soon as a list with no choice got the focus.
    """

    def __init__(
        self,
        settings: Scenario,
        terrains: Callable[[], dict[str, tuple[str, Terrain]]],
        poisons: Callable[[], Mapping[str, str]],
        species: Callable[[], Mapping[str, Species]],
        carriers: Callable[[], list[str]],
        started: bool,
    ) -> None:
        """``carriers`` gives those of the ``species`` that a gene's editor offers.

        ``poisons`` gives each one's present name, by the one that it had, in lower case.
        """
        super().__init__()
        self._terrains, self._poisons = terrains, poisons
        self._species, self._carriers = species, carriers
        self.drafts = [GeneDraft(name, gene) for name, gene in settings.genes.items()]
        self.editor: GeneEditor | None = None
        self.markers = _MarkersEditor(settings.markers)
        self.list = QListWidget()
        self._stack = QStackedWidget()
        self.list.setIconSize(QSize(16, 16))
        self.list.setSpacing(2)
        self.add = QPushButton(autoDefault=False)
        bind(self.add, self.add.setText, "genes.add")
        menu = QMenu(self)
        self.add.setMenu(menu)
        self.remove = button("button.remove", self._remove)
        presets = (*PRESETS, RESISTANCE)
        self.presets = {s: button(f"genes.{s}", partial(self._add, s)) for s in presets}
        self._actions = {s: menu.addAction("", partial(self._add, s)) for s in presets}
        for preset, action in self._actions.items():
            bind(action, action.setText, f"genes.{preset}")
        about = Label(message("genes.about"), wrap=True)
        buttons = row(column(*self.presets.values()), STRETCH)
        self._introduction = holding(column(about, buttons, STRETCH))
        self._stack.addWidget(self._introduction)
        self._stack.addWidget(self.markers)
        side = holding(column(self.list, self.add, self.remove))
        side.setFixedWidth(150)
        body = row(side, self._stack, grow=self._stack)
        body.setSpacing(12)
        notes = [hint(message("genes.started"))] if started else []
        self.setLayout(column(body, *notes, grow=body))
        self.list.currentRowChanged.connect(self._open)
        self._list(1 if settings.markers and not self.drafts else 0)
        follow(self, self._relabel)

    def genes(self) -> dict[str, Gene]:
        return {draft.name: draft.gene(self._surroundings()) for draft in self.drafts}

    def check(self) -> None:
        """Raises InputError for the first gene that is wrong, after opening it."""
        for number, draft in enumerate(self.drafts):
            earlier = [other.name for other in self.drafts[:number]]
            try:
                draft.check(self._surroundings(), self._species(), earlier)
            except InputError:
                self.list.setCurrentRow(number)
                raise

    def showEvent(self, event: QShowEvent) -> None:
        if self._offered != self._to_offer():
            self._open()

    def follow_species(self, old: str, new: str = "") -> None:
        """Has each gene name a carrier by its new name, or no longer if it has none."""
        for draft in self.drafts:
            if draft.base.species and draft.base.is_carried_by(old):
                others = [n for n in draft.base.species if n.strip().casefold() != old.casefold()]
                draft.base = replace(draft.base, species=[*others, new] if new else others)
        self._open()

    def _surroundings(self) -> Surroundings:
        terrains = {key: name for key, (name, _) in self._terrains().items()}
        return Surroundings(terrains, self._poisons())

    def _to_offer(self) -> tuple[Surroundings, dict[str, int]]:
        """Returns what a gene's editor lists, with the ploidy of each species."""
        walkable = {k: name for k, (name, each) in self._terrains().items() if not each.blocks}
        ploidies = {name: self._species()[name].ploidy for name in self._carriers()}
        return Surroundings(walkable, self._poisons()), ploidies

    def _add(self, preset: str) -> None:
        draft = ready_made(preset, [draft.name for draft in self.drafts], self._poisons())
        if not any(map(draft.base.is_carried_by, self._carriers())):
            draft.base = replace(draft.base, species=self._carriers()[:1])
        self.drafts.append(draft)
        self._list(len(self.drafts) - 1)

    def _remove(self) -> None:
        del self.drafts[number := self.list.currentRow()]
        self._list(min(number, max(0, len(self.drafts) - 1)))

    def _list(self, chosen: int) -> None:
        with QSignalBlocker(self.list):
            self.list.clear()
            self.list.addItems([""] * (max(1, len(self.drafts)) + 1))
            self.list.setCurrentRow(chosen)
        self.add.setEnabled(len(self.drafts) < MAX_GENES)
        self._relabel()
        self._open()

    def _open(self) -> None:
        if self.editor:
            self._stack.removeWidget(self.editor)
            self.editor.setEnabled(False)  # so that what is left in its fields stops nothing
            self.editor.deleteLater()
        number, self.editor, self._offered = self.list.currentRow(), None, self._to_offer()
        for offer in (self.presets[RESISTANCE], self._actions[RESISTANCE]):
            offer.setVisible(bool(self._poisons()))
            offer.setEnabled(bool(self._poisons()))
        if 0 <= number < len(self.drafts):
            self.editor = GeneEditor(self.drafts[number], *self._offered)
            self.editor.changed.connect(self._relabel)
            self._stack.addWidget(self.editor)
        self._stack.setCurrentWidget(
            self.editor or (self.markers if number else self._introduction)
        )
        self.remove.setEnabled(self.editor is not None)

    def _relabel(self) -> None:
        for number, draft in enumerate(self.drafts):
            coats = dict.fromkeys(filter(None, (draft.effects(p).colour for p in draft.pairs)))
            self.list.item(number).setText(draft.name)
            self.list.item(number).setIcon(swatch(*coats) if coats else QIcon())
        others = ["tab.markers"] if self.drafts else ["genes.none", "tab.markers"]
        for number, key in enumerate(others, len(self.drafts)):
            line = self.list.item(number)
            font = line.font()
            font.setItalic(True)
            line.setFont(font)
            line.setText(tr(key))
