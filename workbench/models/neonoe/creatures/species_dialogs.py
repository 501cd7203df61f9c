"""Introducing a species into an ecosystem by hand, and removing one from it."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QFormLayout, QWidget

from engine.core.errors import InputError
from engine.core.texts.message import message
from engine.neonoe.edits.commands import AddCreatures, Edit, RemoveCreatures
from engine.neonoe.scenario.settings import CreatureGroup
from engine.neonoe.scenario.species import species_label
from engine.neonoe.views.frames import NeoNoeFrame
from workbench.models.neonoe.access import edit_live, neonoe_frame
from workbench.models.neonoe.creatures.dialogs import with_its_manager
from workbench.models.neonoe.creatures.ecosystem import (
    head_counts,
    likely_newcomer,
    number_proposed,
    sole_owner,
    species_offered,
    usual_mind,
)
from workbench.models.neonoe.drawing.cast import species_figures
from workbench.shell.dialogs.editing import EditDialog
from workbench.shell.drawing.atlas import figure_icon
from workbench.shell.forms.fields import NumberBox
from workbench.shell.session.document import Document
from workbench.shell.ui.numbers import Bounds
from workbench.shell.ui.widgets import STRETCH, Choice, Label, hint


class _SpeciesDialog(EditDialog):
    def __init__(
        self, parent: QWidget, document: Document, title: str, names: list[str], chosen: str | None
    ) -> None:
        super().__init__(parent, document, title)
        self._frame = neonoe_frame(document)
        animals = species_figures(self._frame.settings)
        self.species = Choice((name, species_label(name)) for name in names)
        self.species.setIconSize(QSize(24, 24))
        for index, name in enumerate(names):
            self.species.setItemIcon(index, figure_icon(animals[name]))
        self.species.choose(chosen)
        self.advice = hint()
        self._rows = QFormLayout()
        self._rows.addRow(Label(message("column.species")), self.species)
        self.arrange(self._rows, self.advice, STRETCH)
        self.resize(400, 180)


class IntroduceDialog(_SpeciesDialog):
    def __init__(self, parent: QWidget, document: Document, chosen: str | None) -> None:
        frame = neonoe_frame(document)
        chosen = chosen or likely_newcomer(frame)
        super().__init__(parent, document, "title.introduce", species_offered(frame), chosen)
        label = message("creatures.count")
        self.count = NumberBox(Bounds(1, frame.settings.rules.max_creatures), label=label)
        self._rows.addRow(Label(label), self.count)
        self.species.currentIndexChanged.connect(self._propose)
        self._propose()

    def _propose(self) -> None:
        frame, name = self._frame, self.species.value
        proposed = number_proposed(frame, name)
        room = frame.settings.rules.max_creatures - len(frame.creatures)
        self.count.set_value(max(1, min(proposed, room)))
        key = "ecosystem.proposed" if proposed else "ecosystem.unfed"
        self.advice.say(message(key, count=proposed, living=head_counts(frame)[name]))

    def submit(self) -> None:
        assert self.document
        frame = neonoe_frame(self.document)
        ia, config = usual_mind(frame, self.species.value)
        group = CreatureGroup(
            ia=ia,
            config=config,
            species=self.species.value,
            count=round(self.count.value()),
            mixed_ages=True,
        )
        plugins = tuple(plugin for plugin in frame.plugins if ia in (plugin.name, plugin.reference))
        adding = AddCreatures(sole_owner(frame.settings), [group], plugins[:1])
        self.send("edit.introduce", with_its_manager(frame.settings, adding))


class RemoveSpeciesDialog(_SpeciesDialog):
    """Takes away all of a species' creatures. It stays in the food web, so it can come back."""

    def __init__(self, parent: QWidget, document: Document, chosen: str | None) -> None:
        living = [name for name, count in head_counts(neonoe_frame(document)).items() if count]
        super().__init__(parent, document, "title.remove_species", living, chosen)
        self.advice.say(message("ecosystem.removal"))

    def submit(self) -> None:
        assert self.document
        if (name := self.species.value) is None:
            raise InputError(message("ecosystem.nobody"))

        def removal(frame: NeoNoeFrame) -> Edit | None:
            is_of_it = frame.creatures["species"] == frame.settings.species_code(name)
            ids = frame.creatures["id"][is_of_it].tolist()
            return RemoveCreatures(ids) if ids else None

        edit_live(self.document, "edit.remove_species", removal)
        self.accept()
