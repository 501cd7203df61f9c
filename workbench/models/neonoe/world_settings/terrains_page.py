"""The Terrains tab of a world's settings, in which users can add their own."""

from itertools import count

from msgspec.structs import replace
from PySide6.QtWidgets import QLineEdit, QListWidget, QStackedWidget, QWidget

from engine.core.errors import InputError
from engine.core.texts.message import message
from engine.neonoe.scenario.geography import BARRIERS, SHIPPED_TERRAINS, Terrain
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.tables.limits import MAX_TERRAINS
from workbench.models.neonoe.barriers import free_symbol
from workbench.models.neonoe.drawing.colours import terrain_label
from workbench.shell.forms.advanced import AdvancedFold
from workbench.shell.forms.overrides import Overrides
from workbench.shell.forms.settings_form import SettingsForm
from workbench.shell.ui.language import follow, render, tr
from workbench.shell.ui.widgets import STRETCH, Label, button, column, holding, row, swatch

_DEFAULTS = Scenario(model="neonoe").terrains | BARRIERS
_PLANTS = {terrain.vegetation for terrain in _DEFAULTS.values()} - {""} | {Terrain().vegetation}


_SERIALS = count()
_ALL_FIELDS = dict.fromkeys(("symbol", "colour", "texture", *Terrain.__struct_fields__))
_FIELDS = tuple(name for name in _ALL_FIELDS if name != "shade")  # which may follow the colour


def _shade_of_colour(terrain: Terrain) -> dict[str, float]:
    return {"shade": round(replace(terrain, shade=None).darkness, 2)}


def _translated(terrain: Terrain) -> Terrain:
    plant = terrain.vegetation
    return replace(terrain, vegetation=tr(f"plant.{plant}")) if plant in _PLANTS else terrain


class _Entry(QWidget):
    def __init__(self, name: str, terrain: Terrain, is_new: bool) -> None:
        super().__init__()
        self._terrain = terrain
        self.key = f"\n{next(_SERIALS)}" if is_new else name.casefold()  # whatever it is renamed
        usual = _DEFAULTS.get(name, terrain)
        # IAs read a plant's name, so it is only translated on the screen.
        self._plants = {_translated(t).vegetation: t.vegetation for t in (usual, terrain)}
        self.form = SettingsForm(_translated(terrain), _translated(usual), _FIELDS)
        own = {} if terrain.shade is None else {"shade": terrain.shade}
        self.shade = Overrides(terrain, _shade_of_colour(terrain), own)
        self.shade.changed.connect(self._set_shade)
        self.form.changed.connect(lambda: self.shade.show_usual(_shade_of_colour(self.terrain)))
        self.advanced = AdvancedFold(self.shade)
        self.advanced.unfold(bool(own))
        self.name = QLineEdit(name)
        naming = holding(row(Label(message("setting.manager.name")), self.name))
        naming.setHidden(not is_new)  # cells and IAs know the others by their names
        layout = column(naming, self.form, self.advanced, STRETCH)
        self.setLayout(layout)
        layout.setContentsMargins(0, 0, 0, 0)
        follow(self, self._translate_plant, now=False)

    @property
    def terrain(self) -> Terrain:
        edited: Terrain = self.form.applied_to(self._terrain)
        plant = self.form.value("vegetation")
        return replace(edited, vegetation=self._plants.get(plant, plant))

    def load(self, terrain: Terrain) -> None:
        self.shade.reset()
        self._terrain = terrain
        self.form.load(_translated(terrain))

    def _set_shade(self, _: str, shade: float | None) -> None:
        self._terrain = replace(self._terrain, shade=shade)
        self.shade.show_usual(_shade_of_colour(self.terrain))

    def _translate_plant(self) -> None:
        terrain = self.terrain
        shown = _translated(terrain).vegetation
        self._plants[shown] = terrain.vegetation
        self.form.editor("vegetation").write(shown)


class TerrainsPage(QWidget):
    def __init__(self, terrains: dict[str, Terrain]) -> None:
        super().__init__()
        self.entries: list[_Entry] = []
        self.list = QListWidget()
        self._forms = QStackedWidget()
        self.list.setMaximumWidth(200)
        self.add = button("button.add", self._add)
        self.remove = button("button.remove", self._remove)
        self.setLayout(
            row(
                holding(column(self.list, row(self.add, self.remove))),
                self._forms,
                grow=self._forms,
            )
        )
        self.list.currentRowChanged.connect(self._relabel)
        for name, terrain in terrains.items():
            self._append(_Entry(name, terrain, is_new=False))
        self.list.setCurrentRow(0)
        follow(self, self._relabel)

    def terrains(self) -> dict[str, Terrain]:
        return {entry.name.text().strip(): entry.terrain for entry in self.entries}

    def load(self, terrains: dict[str, Terrain]) -> None:
        """Gives those of these names new values."""
        for entry in self.entries:
            if entry.key in terrains:
                entry.load(terrains[entry.key])

    def keyed(self) -> dict[str, tuple[str, Terrain]]:
        """Returns each terrain with its name, by a key that stays when it is renamed."""
        return {entry.key: (entry.name.text().strip(), entry.terrain) for entry in self.entries}

    def check(self) -> None:
        """Raises InputError if a name is missing, or is used twice."""
        names = [entry.name.text().strip() for entry in self.entries]
        for name in names:
            if not name:
                raise InputError(message("terrains.unnamed"))
            if names.count(name) > 1:
                raise InputError(message("error.same_terrain", name=name))

    def _append(self, entry: _Entry) -> None:
        self.entries.append(entry)
        self._forms.addWidget(entry)
        self.list.addItem("")
        entry.form.changed.connect(self._relabel)
        entry.name.textChanged.connect(self._relabel)

    def _add(self) -> None:
        known = self.terrains()
        name = next(
            n for n in (tr("terrains.new", number=number) for number in count(1)) if n not in known
        )
        symbol = free_symbol(known.values())
        self._append(_Entry(name, replace(Terrain(), symbol=symbol, colour="#b58fc9"), is_new=True))
        self.list.setCurrentRow(len(self.entries) - 1)
        self.entries[-1].name.setFocus()
        self.entries[-1].name.selectAll()

    def _remove(self) -> None:
        index = self.list.currentRow()
        self.list.setCurrentRow(index - 1)
        self.list.takeItem(index)
        self.entries.pop(index).deleteLater()
        self._relabel()

    def _relabel(self) -> None:
        for index, entry in enumerate(self.entries):
            self.list.item(index).setText(render(terrain_label(entry.name.text())))
            self.list.item(index).setIcon(swatch(entry.terrain.colour))
        self._forms.setCurrentWidget(self.entries[self.list.currentRow()])
        self.remove.setEnabled(self.list.currentRow() >= len(SHIPPED_TERRAINS))
        self.add.setEnabled(len(self.entries) < MAX_TERRAINS)
