"""A NeoNoe creature in the inspector."""

import numpy as np
from PySide6.QtWidgets import QHeaderView, QPlainTextEdit, QTabWidget

from engine.core.jit.kernels import Array, Record
from engine.core.texts.message import message
from engine.neonoe.minds.data.brains import Thought
from engine.neonoe.records.brain_parts import needs_domains
from engine.neonoe.scenario.species import species_label
from engine.neonoe.tables.creatures import HEALTH_NAMES
from engine.neonoe.tables.traits import REACH_NAMES, REACHES
from engine.neonoe.views.bodies import birth_powers, own_sex
from engine.neonoe.views.frames import NeoNoeFrame
from engine.neonoe.views.inspection import NeoNoeInspection
from workbench.models.neonoe.access import neonoe_frame
from workbench.models.neonoe.brains.view import BrainView
from workbench.models.neonoe.drawing.clade_labels import clade_labels
from workbench.models.neonoe.drawing.scent_words import scents_of, with_scents_named
from workbench.models.neonoe.drawing.trait_words import body_in_words
from workbench.models.neonoe.explaining.dialog import explain
from workbench.models.neonoe.explaining.memory import MemoryTab
from workbench.models.neonoe.explaining.sight import SightTab
from workbench.models.neonoe.genes.inheritance import GenesTable
from workbench.models.neonoe.inspector.body import BodyCard
from workbench.models.neonoe.inspector.diet import place_in_web
from workbench.models.neonoe.inspector.exposure import exposure_rows
from workbench.shell.details import Details
from workbench.shell.session.document import Document
from workbench.shell.ui.language import Text, language, render
from workbench.shell.ui.table import Row, Table
from workbench.shell.ui.widgets import Label, add_tab, button, column, holding, row, scrolling

_STATE_TAB, _BRAIN_TAB = range(2)


class NeoNoeDetails(Details):
    def __init__(self) -> None:
        super().__init__()
        self.state = QPlainTextEdit(readOnly=True)
        self.state.setFixedHeight(2 * self.fontMetrics().height() + 14)
        self.variables = Table({"column.variable": 0, "column.value": 14}, "inspector.no_variables")
        self.traits = Table({"column.trait": 0, "column.value": 22})
        self.mutations = Table(
            {"column.tick": 7, "column.creature": 8, "column.mutation": 0},
            "inspector.no_mutations",
            lines=2,
        )
        # A brain's are long, and their values come last: each takes the lines that it needs.
        rows = self.mutations.verticalHeader()
        rows.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.sight = SightTab()
        self.brain = BrainView()
        self.tabs = QTabWidget(documentMode=True)
        self.explain = button("action.explain_turn", self._explain)
        said = row(self.state, self.explain, grow=self.state)
        add_tab(self.tabs, holding(column(said, self.variables), margin=2), "inspector.state")
        add_tab(self.tabs, scrolling(self.brain), "inspector.brain")
        self.tabs.setTabVisible(_BRAIN_TAB, False)
        add_tab(self.tabs, self.traits, "inspector.traits")
        self.exposure = Table({"inspector.exposure": 0, "column.value": 18})
        add_tab(self.tabs, self.exposure, "inspector.exposure")
        self.tabs.setTabVisible(self.tabs.indexOf(self.exposure), False)
        add_tab(self.tabs, self.mutations, "inspector.mutations")
        add_tab(self.tabs, scrolling(self.sight), "inspector.sight")
        self.memory = MemoryTab()
        self._document: Document | None = None
        add_tab(self.tabs, self.memory, "inspector.memory")
        self.tabs.currentChanged.connect(self._show_memory)
        self.genes = GenesTable()
        add_tab(self.tabs, self.genes, "tab.genes")
        self.tabs.setTabVisible(self.tabs.indexOf(self.genes), False)
        self.diet = Label(wrap=True)
        self.body = BodyCard()
        layout = column(self.body, self.diet, self.tabs, grow=self.tabs)
        self.setLayout(layout)
        layout.setContentsMargins(0, 0, 0, 0)

    def present(self, document: Document, creature: Record) -> Text:
        frame = neonoe_frame(document)
        inspection = document.inspection_as(NeoNoeInspection)
        alone = np.array([creature])
        self.body.present(frame, alone)
        self.traits.show_rows(_traits(frame, alone, not self.body.isHidden()))
        self.sight.present(frame, creature, inspection.turns if inspection else [])
        self.diet.say(place := place_in_web(frame, creature))
        self.diet.setVisible(bool(place))
        self._offer_tab(self.exposure, bool(frame.settings.fields), frame.settings.has_poison)
        self.exposure.show_rows(exposure_rows(frame, creature, inspection))
        self._show_genes(document, creature)
        self.brain.scents = scents_of(frame)
        self._show_mind(frame, creature, inspection)
        self._show_brain(inspection)
        self._document = document
        self._show_memory()
        self.explain.setVisible(document.own and not frame.ias[creature["team"]].plugin.is_data)
        manager, ia = frame.managers[creature["manager"]], frame.ias[creature["team"]]
        is_owner_named = manager != ia.label and "ecosystem" not in document.kinds
        species = species_label(frame.settings.species_names[creature["species"]])
        title = message(
            "inspector.title" if is_owner_named else "inspector.title_alike",
            species=clade_labels(frame, frame.tree).get(int(creature["clade"]), species),
            id=str(creature["id"]),
            manager=manager,
            ia=ia.name,
        )
        return message("study.tagged", title=title) if creature["marked"] else title

    def _explain(self) -> None:
        if self._document:
            explain(self.window(), self._document)

    def _show_memory(self) -> None:
        """Fills the memory's tab only while it is in front, since that takes a copy of the IA."""
        document = self._document
        if document and document.selection.ids and self.tabs.currentWidget() is self.memory:
            self.memory.present(document)

    def _show_brain(self, inspection: NeoNoeInspection | None) -> None:
        """Shows a brain's thought in place of the IA's state, which for a brain says less."""
        thought = inspection.thought if inspection else None
        self.brain.present(thought if isinstance(thought, Thought) else None)
        shown, hidden = (_BRAIN_TAB, _STATE_TAB) if self.brain.thought else (_STATE_TAB, _BRAIN_TAB)
        if inspection and not self.tabs.isTabVisible(shown):
            self.tabs.setTabVisible(shown, True)
            if shown == _BRAIN_TAB or self.tabs.currentIndex() == hidden:
                self.tabs.setCurrentIndex(shown)
            self.tabs.setTabVisible(hidden, False)

    def _show_genes(self, document: Document, creature: Record) -> None:
        """Shows the genes' tab in a world that has some, and at first in front."""
        self._offer_tab(self.genes, bool(neonoe_frame(document).settings.genes), leads=True)
        self.genes.present(document, creature)

    def _offer_tab(self, table: Table, is_offered: bool, leads: bool) -> None:
        """Shows or hides a tab. One that ``leads`` comes to the front as it appears."""
        tab = self.tabs.indexOf(table)
        if is_offered != self.tabs.isTabVisible(tab):
            self.tabs.setTabVisible(tab, is_offered)
            if is_offered and leads:
                self.tabs.setCurrentIndex(tab)

    def _show_mind(
        self, frame: NeoNoeFrame, creature: Record, inspection: NeoNoeInspection | None
    ) -> None:
        state = render(inspection.description.state) if inspection else ""
        if state != self.state.toPlainText():
            self.state.setPlainText(state)
        plugin = frame.ias[int(creature["team"])].plugin

        def translated(text: str) -> str:
            return plugin.translate(text, language().code)

        variables = inspection.description.variables if inspection else []
        self.variables.show_rows(
            [Row((translated(v.description) or v.name, _value(v.text))) for v in variables]
        )
        self.mutations.show_rows(
            [
                Row(
                    (
                        m.tick,
                        str(m.creature),
                        with_scents_named(
                            message(
                                "log.mutation",
                                what=m.subject(translated(m.description)),
                                before=m.before,
                                after=m.after,
                            ),
                            self.brain.scents,
                        ),
                    )
                )
                for m in reversed(inspection.mutations if inspection else ())
                # As in the brain's diagram, which has no jump where there is nowhere to go.
                if frame.settings.type == "domain" or not needs_domains(m.description)
            ]
        )
        if self.mutations.isVisible():  # Qt measures again only if the number of rows changes
            self.mutations.resizeRowsToContents()


def _value(text: str) -> Text:
    try:
        return float(text)
    except ValueError:
        return message(f"value.{text.lower()}") if text in ("True", "False") else text


def _traits(frame: NeoNoeFrame, alone: Array, with_body: bool) -> list[Row]:
    """``alone`` is an array of one creature."""
    (creature,) = alone
    values: dict[str, Text] = {"power": int(creature["power"])}
    if sex := own_sex(creature, frame.biology):
        values["sex"] = message(f"sex.{sex}")
    if with_body:
        values["birth_power"] = int(birth_powers(alone, frame.biology)[0])
        values |= body_in_words(frame, alone)
    for name in (*REACH_NAMES, "age", "generation", "kills"):
        values.setdefault(name, int(creature[name]))
    for trait in REACHES:
        if creature[trait.frozen_column]:
            values[trait.name] = message("inspector.frozen", value=values[trait.name])
    parents = dict.fromkeys(
        str(creature[name]) for name in ("parent", "other_parent") if creature[name]
    )
    if sex and len(parents) == 2:
        values["mother"], values["father"] = parents
    else:
        values["parents"] = ", ".join(parents) or message("inspector.founder")
    if frame.settings.disease:
        values["health"] = message(f"health.{HEALTH_NAMES[creature['health']]}.one")
    values["position"] = f"({creature['x']}, {creature['y']})"
    return [Row((message(f"trait.{name}"), render(value))) for name, value in values.items()]
