"""Animals, textures, and what hides behind Advanced."""

from typing import get_args

from engine.neonoe.scenario.geography import Texture
from engine.neonoe.scenario.settings import AnimalName
from workbench.models.neonoe.authoring.dialogs import NewIADialog
from workbench.models.neonoe.creatures.manager_dialog import ManagerDialog
from workbench.models.neonoe.world_settings.dialog import WorldDialog
from workbench.panels.experiments.sweep import SweepDialog
from workbench.shell.ui.language import tr


def offered(choice):
    return [choice.itemText(index) for index in range(choice.count())]


def test_a_manager_gets_an_animal_and_keeps_it(desk):
    desk.start(type="domain")
    desk.menu("add_manager")
    dialog = desk.dialog(ManagerDialog)
    animals = dialog.animals
    assert offered(animals) == [tr(f"animal.{name}") for name in get_args(AnimalName)]
    assert not any(animals.itemIcon(index).isNull() for index in range(1, animals.count()))
    desk.pick(animals, animals.findText("Wolf"))
    assert desk.confirm(dialog) is None
    desk.click_row(desk.window.docks.panels["managers"].managers, len(desk.frame.settings.managers))
    desk.menu("edit_manager")
    dialog = desk.dialog(ManagerDialog)
    desk.type(dialog.form.editor("name"), "Pack")
    assert desk.confirm(dialog) is None
    manager = desk.frame.settings.managers[-1]
    assert (manager.name, manager.animal) == ("Pack", "wolf")


def test_a_terrain_gets_a_texture(desk):
    desk.start()
    desk.menu("terrains")
    dialog = desk.dialog(WorldDialog)
    textures = dialog.terrains.entries[0].form.editor("texture").choice
    assert offered(textures) == [tr(f"texture.{name}") for name in get_args(Texture)]
    desk.pick(textures, textures.findText("Sand"))
    assert desk.confirm(dialog) is None
    assert desk.frame.settings.terrains["plain"].texture == "sand"


def test_the_port_is_folded_away_until_it_is_asked_for_or_wrong(desk):
    desk.start()
    desk.menu("settings")
    dialog = desk.dialog(WorldDialog)
    port = dialog.port.editor("port")
    assert not port.isVisible()
    desk.click(dialog.advanced.toggle)
    desk.type(port, "x")
    desk.click(dialog.advanced.toggle)
    assert desk.confirm(dialog).startswith("Port")
    desk.type(port, 4321)
    assert desk.confirm(dialog) is None
    assert desk.frame.settings.port == 4321


def test_so_is_the_cluster(desk):
    desk.start({"ia": "BasicIA"})
    desk.menu("sweep")
    dialog = desk.dialog(SweepDialog)
    assert not dialog.scheduler.isVisible()
    desk.click(dialog.advanced.toggle)
    assert dialog.scheduler.isVisible()


def test_the_example_of_an_ia_name_is_translated(desk):
    desk.menu("new_ia")
    dialog = desk.dialog(NewIADialog)
    desk.switch_language("Français")
    assert dialog.name.placeholderText() == "MonBrouteur"
