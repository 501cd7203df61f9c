"""Laying fields with the map editor and with events, and reading them in the inspector."""

import pytest
from PySide6.QtCore import QPoint

from engine.experiments.sweeps.repetition import Repetition
from engine.port.fields import UNIT
from tests.workbench.desk import RIGHT, cells_of
from tests.workbench.events.test_panel import begin, effect, panel_of
from workbench.models.neonoe.inspector.details import NeoNoeDetails
from workbench.shell.ui.language import tr

SITTER = {"ia": "RandomIA", "at": [4, 2], "movement": 0, "power": 100}
MAP = {"rows": ["....."] * 3}
WARMTH = {"kind": "climate", "start": [{"amount": 10, "rises_to": 50}]}
FIELDS = {"ink": {}, "heat": WARMTH}


def top_row(desk, field="ink"):
    return (desk.frame.land.layers[f"field.{field}"][0] / UNIT).tolist()


def brush(desk, field):
    desk.keys("B", "[", "[")
    editor = desk.window.docks.panels["editor"]
    desk.until(lambda: editor.choices["layer"].findText(field) >= 0)
    desk.pick(editor.choices["layer"], f"field.{field}")
    return editor


def test_the_brush_sets_adds_picks_and_erases_and_the_start_keeps_it(desk):
    desk.start(SITTER, map=MAP, fields=FIELDS)
    editor = brush(desk, "ink")
    desk.type(editor.pour, 2.5)
    desk.drag((0, 0), (2, 0))
    desk.pick(editor.choices["replaces"], False)
    desk.drag((2, 0), (3, 0))
    assert top_row(desk) == [2.5, 2.5, 5, 2.5, 0]
    desk.drag((2, 0), button=RIGHT)
    desk.until(lambda: editor.pour.value() == 5)
    desk.keys("E")
    desk.drag((0, 0), (1, 0))
    assert top_row(desk) == [0, 0, 5, 2.5, 0]
    desk.keys("Ctrl+Z")
    desk.step()
    desk.keys("Ctrl+R")
    assert (desk.frame.tick, top_row(desk)) == (0, [2.5, 2.5, 5, 2.5, 0])
    food = desk.ask_worker(lambda session: session.run.simulation.scenarios[0].map.food)
    assert [patch.fields["ink"] for patch in food] == [2.5, 5, 2.5]


def test_an_erased_climate_is_that_of_the_start_and_another_world_gets_terrain(desk):
    desk.start(SITTER, map=MAP, fields=FIELDS)
    desk.type(brush(desk, "heat").pour, 0)
    desk.drag((0, 0), (2, 0))
    desk.keys("E")
    desk.drag((1, 0))
    assert top_row(desk, "heat") == [0, 20, 0, 40, 50]
    desk.start(SITTER, file="plain.toml", map=MAP)
    desk.keys("B")
    desk.drag((0, 0))
    assert desk.rows[0] == "^...."


def test_a_cut_takes_the_scent_but_not_the_climate_and_pastes_into_any_world(desk):
    desk.start(SITTER, map=MAP, fields=FIELDS | {"ink": {"start": [{"amount": 7, "at": [0, 0]}]}})
    desk.keys("S")
    desk.drag((0, 0), (1, 1))
    desk.keys("Ctrl+X", "Ctrl+V")
    desk.drag((3, 0))
    assert top_row(desk) == [0, 0, 0, 7, 0] and top_row(desk, "heat") == [10, 20, 30, 10, 20]
    desk.start(
        SITTER, file="other.toml", map=MAP, fields={"heat": {}, "fog": {"start": [{"amount": 1}]}}
    )
    desk.keys("Ctrl+V")
    desk.drag((0, 0))
    assert top_row(desk, "heat") == [10, 20, 0, 0, 0] and top_row(desk, "fog") == [1] * 5


def test_a_stroke_is_kept_as_an_event_which_can_be_changed(desk):
    desk.start(SITTER, map=MAP, fields=FIELDS)
    desk.step()
    brush(desk, "ink")
    desk.drag((1, 0), (2, 0))
    assert not desk.ask_worker(lambda session: Repetition(session.run, desk.lab.library)).left_out
    panel = panel_of(desk)
    desk.until(panel.keep.isVisible)
    desk.click(panel.keep)
    desk.settle()
    desk.keys("Ctrl+R")
    assert top_row(desk) == [0] * 5
    desk.step()
    assert top_row(desk) == [0, 100, 100, 0, 0]


def test_an_event_of_ones_own_pours_later_or_at_once(desk):
    desk.start(SITTER, map=MAP, fields=FIELDS, regions={"West": {"from": [0, 0], "to": [1, 2]}})
    for is_now in (True, False):
        dialog = begin(desk, "other", 1)
        pour = effect(dialog, "pour")
        assert not dialog.now.isVisible()
        desk.click(next(box for box, each in dialog.effects.items() if each is pour), QPoint(8, 8))
        desk.type(pour.form.amount, 3)
        desk.pick(pour.form.place, "West")
        if is_now:
            desk.click(dialog.now)
        else:
            assert desk.confirm(dialog) is None
        assert top_row(desk) == [3, 3, 0, 0, 0]
    desk.step()
    assert top_row(desk) == [6, 6, 0, 0, 0] and len(desk.frame.settings.events) == 1


@pytest.mark.parametrize(
    ("name", "field", "amounts"),
    [
        ("course", {"kind": "poison", "fade": 50}, [20, 20, 20, 10]),
        ("spraying", {"kind": "poison", "builds_up": True}, [500] * 4),
        ("warming", WARMTH, [15] * 4),
        ("washing", {"start": [{"amount": 9}]}, [0] * 4),
    ],
)
@pytest.mark.first_case_in_ci
def test_a_ready_made_event_acts_on_the_field_that_suits_it(desk, name, field, amounts):
    desk.start(map=MAP, fields={"my ink": field})
    dialog = begin(desk, name, 1)
    if name == "course":
        desk.type(dialog.timing.editors[3], 2)
    assert desk.confirm(dialog) is None
    assert [desk.step() or top_row(desk, "my ink")[0] for _ in amounts] == amounts


def test_a_world_with_no_field_has_no_event_that_pours(desk):
    desk.start(SITTER)
    dialog = begin(desk, "other", 1)
    assert "pour" not in [each.key for each in dialog.effects.values()]
    assert tr("ready_made.washing") not in [each.text() for each in panel_of(desk).menu.actions()]


def test_the_inspector_gives_dose_resistance_risk_and_strain(desk):
    drug = {"kind": "poison", "start": [{"amount": 500}]}
    genes = {"Shield": {"alleles": [{"name": "R", "resists": {"drug": 90}}, {"name": "S"}]}}
    desk.start(
        SITTER | {"genotype": {"Shield": "R/R"}},
        map=MAP,
        fields={"drug": drug, "heat": WARMTH},
        genes=genes,
        species={"herbivore": {"optimum": 35}},
    )
    desk.drag((4, 2))
    (details,) = desk.until(lambda: desk.shown(NeoNoeDetails))
    desk.click_tab(details.tabs, "inspector.exposure")
    desk.until(lambda: len(cells_of(details.exposure)) > 2)
    assert dict(cells_of(details.exposure)) == {
        "drug: on its cell": "500",
        "drug: dose": "500 (lethal: 100)",
        "drug: resistance": "90%",
        "drug: risk per tick": "20%",
        "heat: on its cell": "50",
        "Ideal climate": "35",
        "Cost of the climate": "Upkeep × 2.5",
    }


def test_a_load_is_told_from_a_dose_and_the_climates_cost_follows_the_climate(desk):
    desk.start(
        SITTER, map=MAP, fields={"heat": WARMTH, "ddt": {"kind": "poison", "builds_up": True}}
    )
    desk.drag((4, 2))
    (details,) = desk.until(lambda: desk.shown(NeoNoeDetails))
    desk.until(lambda: len(cells_of(details.exposure)) > 2)
    assert [row[0] for row in cells_of(details.exposure)][:6] == [
        "heat: on its cell",
        "Ideal climate",
        "Cost of the climate",
        "ddt: on its cell",
        "ddt: in its whole body",
        "ddt: dose per unit of body",
    ]
