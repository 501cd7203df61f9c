"""Adding creatures, and giving living ones other traits or another IA."""

from typing import Any

import numpy as np
from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from engine.core.errors import InputError
from engine.core.forms import FormField
from engine.core.jit import Record
from engine.core.message import message
from engine.neonoe.edits.commands import AddCreatures, Edit, Reconfigure, SetManager, Several
from engine.neonoe.scenario.settings import CreatureGroup, Scenario
from engine.port.layout import SPECIES_NAMES
from workbench.models.neonoe.access import neonoe_frame
from workbench.models.neonoe.dialogs.chooser import Chooser, Living
from workbench.models.neonoe.dialogs.manager import new_manager
from workbench.shell.dialogs.editing import EditDialog
from workbench.shell.session.document import Document
from workbench.shell.ui.form import FormWidget
from workbench.shell.ui.widgets import STRETCH, column, row
from workbench.shell.world.scenery import rows_of

_TRAITS = ("power", "vision", "movement")


def arrival(settings: Scenario, adding: AddCreatures) -> Edit:
    """The same edit, after creating its manager if the world has none of that name."""
    if any(manager.name == adding.manager for manager in settings.managers):
        return adding
    return Several([SetManager(adding.manager), adding])


def _number(key: str, value: int, low: int, high: int, needs: int | None = None) -> FormField:
    condition = None if needs is None else (needs, True)
    return FormField("number", message(key), value, value, low, high, enabled_when=condition)


def _trait_fields(settings: Scenario, values: Any, first: int) -> list[FormField]:
    """A check box, which stands at index ``first`` of its form, and the traits that it enables."""
    return [
        FormField(
            "check",
            message("creatures.set_traits"),
            False,
            False,
            help=message("creatures.set_traits.help"),
        ),
        *(
            _number(
                f"trait.{name}",
                int(values[name]),
                int(name == "power"),
                getattr(settings.rules, f"max_{name}"),
                first,
            )
            for name in _TRAITS
        ),
    ]


def _traits(wanted: bool, *values: int) -> dict[str, Any]:
    return dict(zip(_TRAITS, values, strict=True)) if wanted else {}


class _CreatureDialog(EditDialog):
    def __init__(
        self,
        parent: QWidget,
        document: Document,
        title: str,
        fields: list[FormField],
        living: Living | None,
    ) -> None:
        super().__init__(parent, document, title)
        self.form, self.chooser = FormWidget(lambda: fields), Chooser(document, living)
        self.finished.connect(self.chooser.release)
        body = row(column(self.form, STRETCH), self.chooser, grow=self.chooser)
        body.setSpacing(14)
        self.arrange(body, grow=body)
        self.resize(940, 600)

    def submit(self) -> None:
        self.chooser.submit(lambda config: self.send(*self.edit(config)), self.complain)

    def edit(self, config: list[Any] | None) -> tuple[str, Edit]:
        raise NotImplementedError


class AddCreaturesDialog(_CreatureDialog):
    def __init__(self, parent: QWidget, document: Document, manager: str | None) -> None:
        settings, (height, width) = (
            neonoe_frame(document).settings,
            neonoe_frame(document).land.terrain.shape,
        )
        self._managers = [m.name for m in settings.managers or [new_manager(settings)]]
        owners = {
            neonoe_frame(document).managers[n]
            for n in np.unique(neonoe_frame(document).creatures["manager"])
        }
        manager = manager or next((name for name in self._managers if name not in owners), None)
        chosen, usual = self._managers.index(manager) if manager else 0, settings.species.herbivore
        species = [message(f"species.{name}") for name in (*SPECIES_NAMES, "mixed")]
        fields = [
            FormField("choice", message("column.manager"), chosen, 0, options=list(self._managers)),
            FormField("choice", message("column.species"), 0, 0, options=list(species)),
            _number(
                "creatures.count",
                min(50, settings.rules.max_creatures),
                1,
                settings.rules.max_creatures,
            ),
            FormField(
                "check",
                message("creatures.set_place"),
                False,
                False,
                help=message("creatures.set_place.help"),
            ),
            _number("creatures.x", width // 2, 0, width - 1, needs=3),
            _number("creatures.y", height // 2, 0, height - 1, needs=3),
        ]
        values = {
            "power": usual.birth_power // 2,
            "vision": usual.vision,
            "movement": usual.movement,
        }
        fields += _trait_fields(settings, values, len(fields))
        super().__init__(parent, document, "title.add_creatures", fields, None)

    def edit(self, config: list[Any] | None) -> tuple[str, Edit]:
        assert self.document
        manager, species, count, placed, x, y, *traits = self.form.values()
        plugin, kinds = self.chooser.plugin, SPECIES_NAMES[species : species + 1] or SPECIES_NAMES
        group = CreatureGroup(
            ia=plugin.reference,
            at=(x, y) if placed else None,
            mixed_ages=not traits[0],
            config=config,
            **_traits(*traits),
        )
        shares = (len(range(first, count, len(kinds))) for first in range(len(kinds)))
        groups = [
            replace(group, species=kind, count=share)
            for kind, share in zip(kinds, shares, strict=True)
            if share
        ]
        return "edit.add_creatures", arrival(
            neonoe_frame(self.document).settings,
            AddCreatures(self._managers[manager], groups, (plugin,)),
        )


class ReconfigureDialog(_CreatureDialog):
    def __init__(
        self, parent: QWidget, document: Document, ids: list[int], first: Record, living: Living
    ) -> None:
        self._ids = ids
        frame = neonoe_frame(document)
        kinds = {
            (s, frame.ias[t].label) for s, t in rows_of(frame, ids)[["species", "team"]].tolist()
        }
        fields = [FormField("label", message("creatures.selected", count=len(ids)))]
        fields += _trait_fields(neonoe_frame(document).settings, first, len(fields))
        super().__init__(parent, document, "title.reconfigure", fields, living)
        if len(kinds) > 1:
            self.complain(InputError(message("creatures.mixed", id=str(ids[0]))))

    def edit(self, config: list[Any] | None) -> tuple[str, Edit]:
        traits = _traits(*self.form.values()[1:])
        return "edit.reconfigure", Reconfigure(self._ids, self.chooser.plugin, config, **traits)
