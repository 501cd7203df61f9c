from PySide6.QtWidgets import QDialogButtonBox

from workbench.models.neonoe.dialogs.world import WorldDialog


def test_a_new_world_is_built_saved_and_run_without_touching_a_file(desk, lab, tmp_path):
    desk.keys("Ctrl+N")
    dialog = desk.dialog(WorldDialog)
    desk.type(dialog.general.editor("name"), "Île")
    desk.click_tab(dialog.tabs, "tab.map")
    desk.pick(dialog.map.source, "blank")
    desk.type(dialog.map.form.editor("width"), 3)
    desk.type(dialog.map.form.editor("height"), 2)
    desk.click_tab(dialog.tabs, "tab.species")
    desk.type(dialog.species["carnivore"].editor("upkeep"), "1,5")
    assert desk.confirm(dialog) is None
    desk.keys("Ctrl+S")
    desk.choose_file(tmp_path / "île")
    (scenario,) = lab.open(tmp_path / "île.toml").simulation.scenarios
    assert (scenario.name, list(scenario.map.rows)) == ("Île", ["...", "..."])
    assert scenario.species.carnivore.upkeep == 1.5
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
