"""What the inspector, the charts and the list of IAs say of the shipped worlds."""

import numpy as np

from engine.core.folders import examples
from tests.workbench.desk import cells_of
from workbench.models.neonoe.authoring.dialogs import OpenIADialog
from workbench.models.neonoe.inspector.diet import place_in_web
from workbench.models.neonoe.sheets.editor import SheetEditor
from workbench.panels.charts.curve_items import band_of
from workbench.shell.ui.language import render


def test_a_hunter_that_lists_no_prey_is_a_predator_of_the_weaker(qtbot, lab):
    frame = lab.open(examples()["savanna"]).simulation.frame(0)
    gazelle, lion = (
        place_in_web(frame, frame.creatures[frame.creatures["species"] == code][0])
        for code in map(frame.settings.species_code, ("gazelle", "lion"))
    )
    assert "Predators: lion (if stronger)" in gazelle and "weaker" not in gazelle
    assert "any weaker animal" in lion and "lion" not in lion


def test_evolution_starts_on_what_evolves_and_its_band_keeps_within_bounds(desk):
    desk.start({"ia": "RulesIA"}, rules={"reproduction": "asexual"}, mutation={"feature_rate": 5})
    charts = desk.window.charts
    charts.choose("evolution")
    assert render(charts.current_plot().subject) == "Vision"
    desk.open(examples()["altruism"])
    plot = charts.current_plot()
    assert render(plot.subject).startswith("Generosity")
    wide = plot.curves[0]._replace(deviation=np.array([80.0]))
    assert np.unique(band_of(wide)).tolist() == [0, 100]


def test_the_worlds_own_ia_is_offered_first_under_its_name(desk):
    desk.open(examples()["ants"])
    for _ in ("carried", "installed"):
        desk.menu("edit_ia")
        dialog = desk.dialog(OpenIADialog)
        assert cells_of(dialog.table)[dialog.table.currentIndex().row()][0] == "Forager ant\nAnt"
        assert desk.confirm(dialog) is None
    editor = desk.dialog(SheetEditor)
    assert editor.bar.itemAt(0).widget().text() == "Forager ant"
