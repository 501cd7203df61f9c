"""Adding, changing, renaming and removing fields in a world's settings."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint

from engine.neonoe.scenario.fields import READY_MADE_FIELDS, Deposit
from engine.port.fields import UNIT
from workbench.models.neonoe.world_settings.dialog import WorldDialog
from workbench.shell.ui.language import tr

SITTER = {"ia": "RandomIA", "at": [2, 2], "movement": 0, "power": 100}
WEST = {"West": {"from": [0, 0], "to": [2, 8]}}
GENES = {"Shield": {"alleles": [{"name": "R", "resists": {"Drug": 90}}, {"name": "S"}]}}


def opened(desk):
    desk.menu("settings")
    dialog = desk.dialog(WorldDialog)
    desk.click_tab(dialog.tabs, "tab.fields")
    return dialog, dialog.fields


def add(page, key):
    next(a for a in page.add.menu().actions() if a.text() == tr(key)).trigger()
    return page.editor


def totals(desk):
    frame = desk.frame
    sums = frame.land.fields.sum(axis=(1, 2)) / UNIT
    return dict(zip(frame.settings.fields, sums.tolist(), strict=True))


def poisons(**amounts):
    return {
        n: {"kind": "poison", "start": [{"amount": a, "at": [8, 8]}]} for n, a in amounts.items()
    }


def test_a_temperature_comes_with_an_ideal_climate_and_is_undone(desk):
    first = desk.start(SITTER).frame.settings
    dialog, page = opened(desk)
    desk.click(page.presets["temperature"])
    desk.flush()
    assert page.editor.form.names == ["colour", "spread", "fade", "tolerance"]
    desk.type(page.editor.victims.optima["carnivore"], 30)
    desk.click(page.editor.victims.boxes["omnivore"], QPoint(8, 8))
    assert desk.confirm(dialog) is None
    settings = desk.frame.settings
    assert settings.fields["temperature"].species == ["herbivore", "carnivore"]
    assert [settings.species[name].optimum for name in ("herbivore", "carnivore")] == [20, 30]
    assert (desk.frame.land.fields[0, [0, 8], 0] / UNIT).tolist() == [5, 35]
    desk.keys("Ctrl+Z")
    assert desk.frame.settings == first


def test_a_new_world_keeps_its_temperature_at_work_when_its_species_change(desk):
    desk.keys("Ctrl+N")
    dialog = desk.dialog(WorldDialog)
    desk.click_tab(dialog.tabs, "tab.fields")
    desk.click(dialog.fields.presets["temperature"])
    desk.click_tab(dialog.tabs, "tab.general")
    desk.click(dialog.start.buttons["empty"])
    assert desk.confirm(dialog) is None
    settings = desk.frame.settings
    assert settings.has_climate and {row.optimum for row in settings.species.values()} == {20}


def test_a_poison_of_ones_own_gets_a_name_numbers_a_start_and_a_source(desk):
    desk.start(SITTER, regions=WEST)
    dialog, page = opened(desk)
    editor = add(page, "fields.own.poison")
    desk.flush()
    desk.type(editor.name, "Salt")
    desk.type(editor.form.editor("lethal_dose"), 500)
    for deposits in (editor.start, editor.sources):
        desk.click(deposits.add)
    desk.flush()
    (start,), (source,) = editor.start.forms, editor.sources.forms
    desk.pick(start.place, "West")
    desk.pick(start.slope, "south")
    desk.type(source.cell[0], 9)
    assert "0 to 8" in desk.confirm(dialog)
    desk.type(source.cell[0], 7)
    assert desk.confirm(dialog) is None
    salt = desk.frame.settings.fields["Salt"]
    assert (salt.kind, salt.lethal_dose) == ("poison", 500)
    assert salt.start == [Deposit(amount=20, region="West", rises_to=40, towards="south")]
    assert salt.sources == [Deposit(amount=20, at=(7, 4))]


@pytest.mark.parametrize("ticks", [0, 1])
def test_a_new_name_is_followed_by_events_alleles_and_what_lies_on_the_map(desk, ticks):
    event = {"tick": 5, "set": {"fields.drug.fade": 3}, "pour": {"field": "DRUG", "amount": 1}}
    painted = {"rows": ["." * 9] * 9, "food": [{"at": [0, 0], "fields": {"drug": 20}}]}
    fields = poisons(old=1, drug=2)
    desk.start(SITTER, fields=fields, genes=GENES, events=[event], map=painted)
    desk.step(ticks)
    before = desk.digest()
    dialog, page = opened(desk)
    desk.click(page.remove)
    desk.flush()
    desk.type(page.editor.name, "Blue pill")
    add(page, "field.name.antibiotic")
    assert desk.confirm(dialog) is None
    settings = desk.frame.settings
    assert totals(desk) == {"Blue pill": 22, "antibiotic": 0}
    assert settings.fields["antibiotic"] == READY_MADE_FIELDS["antibiotic"]
    assert settings.genes["Shield"].alleles[0].resists == {"Blue pill": 90}
    assert settings.events[0].pour.field == "Blue pill"
    assert ["Blue pill" in path for path in settings.events[0].set] == [True]
    desk.keys("Ctrl+Z")
    assert totals(desk) == {"old": 1, "drug": 22} and desk.digest() == before
    desk.keys("Ctrl+Y")
    desk.step(5)
    assert desk.frame.settings.fields["Blue pill"].fade == 3


def test_two_fields_can_swap_names_but_not_share_one(desk):
    desk.start(SITTER, fields=poisons(a=1, b=2))
    desk.step()
    dialog, page = opened(desk)
    desk.type(page.editor.name, "b")
    assert desk.confirm(dialog) == tr("error.same_field", name="b")
    desk.flush()
    desk.type(page.editor.name, "a")
    assert desk.confirm(dialog) is None
    assert list(totals(desk).items()) == [("b", 1), ("a", 2)]


def test_removing_says_what_still_uses_it(desk):
    event = {"name": "Spill", "tick": 5, "pour": {"field": "oil", "amount": 1}}
    desk.start(SITTER, fields=poisons(oil=1, drug=2), genes=GENES, events=[event])
    dialog, page = opened(desk)
    desk.click(page.remove)
    assert desk.answer() == tr("fields.event_uses", event="Spill", name="oil")
    desk.click_row(page.list, 1)
    desk.click(page.remove)
    assert "Shield" in desk.answer("button.remove")
    assert desk.confirm(dialog) is None
    assert totals(desk) == {"oil": 1}
    assert not desk.frame.settings.genes["Shield"].alleles[0].resists


def test_looking_at_each_field_changes_nothing(desk):
    drawn = {"amount": 0.1234567, "cells": [[1, 1, 3]], "terrain": "Plain", "region": "west"}
    fields = {"trail": {"start": [drawn]}, "heat": {"kind": "climate"}}
    before = desk.start(SITTER, fields=fields, regions=WEST).frame
    dialog, page = opened(desk)
    desk.click_row(page.list, 1)
    assert not any(box.isChecked() for box in page.editor.victims.boxes.values())
    assert desk.confirm(dialog) is None
    assert desk.frame.settings == before.settings and not desk.document.modified
    assert np.array_equal(desk.frame.land.fields, before.land.fields)
