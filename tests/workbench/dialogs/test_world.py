from PySide6.QtWidgets import QDialogButtonBox

from tests.workbench.food_web.drawing import overridden
from workbench.models.neonoe.world_settings.dialog import WorldDialog
from workbench.shell.ui.language import tr


def test_a_new_world_is_built_saved_and_run_without_touching_a_file(desk, lab, tmp_path):
    desk.keys("Ctrl+N")
    dialog = desk.dialog(WorldDialog)
    desk.type(dialog.general.editor("name"), "Île")
    desk.click(dialog.start.buttons["contest"])
    desk.click_tab(dialog.tabs, "tab.map")
    desk.pick(dialog.map.source, "blank")
    desk.type(dialog.map.form.editor("width"), 3)
    desk.type(dialog.map.form.editor("height"), 2)
    desk.click_tab(dialog.tabs, "tab.food_web")
    desk.type(overridden(desk, dialog.food_web, "carnivore", "upkeep"), "1,5")
    assert desk.confirm(dialog) is None
    desk.keys("Ctrl+S")
    desk.choose_file(tmp_path / "île")
    (scenario,) = lab.open(tmp_path / "île.toml").simulation.scenarios
    assert (scenario.name, list(scenario.map.rows)) == ("Île", ["...", "..."])
    assert scenario.species["carnivore"].upkeep == 1.5
    assert not desk.document.modified


def test_restoring_defaults_touches_only_the_tab_in_front(desk):
    desk.start(rules={"combat_blur": 33}, mutation={"ia_rate": 77})
    desk.keys("Ctrl+,")
    dialog = desk.dialog(WorldDialog)
    desk.click_tab(dialog.tabs, "tab.rules")
    desk.click(dialog.buttons.button(QDialogButtonBox.StandardButton.RestoreDefaults))
    assert desk.confirm(dialog) is None
    assert (desk.frame.settings.rules.combat_blur, desk.frame.settings.mutation.ia_rate) == (10, 77)


def test_settings_that_contradict_each_other_keep_the_dialog_open(desk):
    desk.start()
    desk.keys("Ctrl+,")
    dialog = desk.dialog(WorldDialog)
    desk.click_tab(dialog.tabs, "tab.evolution")
    desk.type(dialog.mutation.editor("min_vision"), 9)
    assert "9 is above" in desk.confirm(dialog)
    assert not desk.document.modified


def test_a_new_world_has_barriers_in_its_file(desk, lab, tmp_path):
    desk.keys("Ctrl+N")
    dialog = desk.dialog(WorldDialog)
    desk.click(dialog.start.buttons["empty"])
    desk.click_tab(dialog.tabs, "tab.map")
    desk.pick(dialog.map.waters, "lakes")
    assert desk.confirm(dialog) is None
    desk.keys("Ctrl+S")
    desk.choose_file(path := tmp_path / "lakes.toml")
    frame = lab.open(path).simulation.frame(0)
    assert [name for name, t in frame.settings.terrains.items() if t.blocks] == ["water", "rock"]
    assert (frame.land.terrain == frame.settings.terrain_code("water")).sum() == 1500


def test_a_disease_is_turned_on_with_its_r0_in_sight(desk):
    desk.start()
    desk.keys("Ctrl+,")
    dialog = desk.dialog(WorldDialog)
    desk.click_tab(dialog.tabs, "tab.disease")
    page = dialog.disease
    assert not page.form.isEnabled()
    desk.keys("Space", on=page.switch)
    desk.type(page.form.editor("duration"), 25)
    contact = page.form.editor("contact").choice
    desk.pick(contact, contact.findText(tr("contact.anywhere")))
    assert page.spread.text().startswith("R₀ = 2.5:")
    assert desk.confirm(dialog) is None
    assert (desk.frame.settings.disease.duration, desk.frame.settings.disease.contact) == (
        25,
        "anywhere",
    )
    desk.keys("Ctrl+Z")
    assert desk.frame.settings.disease is None


def test_plants_are_translated_only_on_the_screen(desk):
    desk.start()
    desk.switch_language("Français")
    desk.menu("terrains")
    dialog = desk.dialog(WorldDialog)
    plain, forest = (entry.form for entry in dialog.terrains.entries[:2])
    assert plain.value("vegetation") == "herbe"
    desk.switch_language("Deutsch")
    assert plain.value("vegetation") == "Gras"
    desk.type(plain.editor("move_cost"), 3)
    desk.click_row(dialog.terrains.list, 1)
    desk.type(forest.editor("vegetation"), "Pilze")
    desk.keys("Space", on=forest.editor("blocks").box)
    assert desk.confirm(dialog) is None
    found = [(t.vegetation, t.move_cost, t.blocks) for t in desk.frame.settings.terrains.values()]
    assert found[:2] == [("grass", 3, False), ("Pilze", 1, True)]
