import pytest

from tests.workbench.desk import cells_of
from workbench.models.neonoe.creatures.dialogs import AddCreaturesDialog, ReconfigureDialog
from workbench.models.neonoe.creatures.manager_dialog import ManagerDialog
from workbench.shell.ui.widgets import Label

SITTER = """
    from engine.skeleton import BestioleIA, IAMutation
    class Sitter(BestioleIA):
        iAConfigWindow = "SitterConfig"
        def initIA(self, b, config=None):
            super().initIA(b)
            self.hunger, self.fussy, self.tastes = config or (80, False, [])
        def computeAction(self, world):
            self.hunger += 1
        def toString(self):
            return f"{self.getMessage('HUNGER')} {self.hunger} {self.fussy} {self.tastes}"
        def addToMutationSystem(self, mutations):
            mutations.add(IAMutation("hunger", 0, 200, "HUNGER"))
"""
DIALOG = """
    from engine.skeleton import BestioleIAConfig
    class SitterConfig(BestioleIAConfig):
        def __init__(self):
            super().__init__()
            self.hunger = self.addSlider(self.getMessage("HUNGER"), 0, 200, 80)
            self.fussy = self.addCheckBox("<b>Fussy</b>", False)
            self.tastes = self.addNumberList("Tastes", 0, 9, [1])
            self.tastes.enableWhen(self.fussy)
        def show(self, ia):
            if ia is not None:
                self.hunger.value = ia.hunger
        def submit(self):
            return [self.hunger.value, self.fussy.value, self.tastes.value]
"""
ONE = {"ia": "Sitter", "at": [4, 4], "power": 100}


@pytest.fixture(autouse=True)
def sitter(lab):
    lab.ia("Sitter", SITTER)
    lab.write("ia_config_ui/SitterConfig.py", DIALOG)
    lab.write("i18n/Sitter_en.properties", "DESCRIPTION = It sits.\nHUNGER = Hunger")
    lab.write("i18n/Sitter_fr.properties", "DESCRIPTION = Elle attend.\nHUNGER = Faim")


def choose_sitter(desk):
    desk.keys("Ctrl+Shift+A")
    dialog = desk.dialog(AddCreaturesDialog)
    desk.click_row(dialog.chooser.list, dialog.chooser.list.count() - 1)
    desk.until(lambda: not dialog.chooser.is_loading and dialog.chooser.area.widget().isVisible())
    desk.type(dialog.form.editors[2], 1)
    return dialog


def state(desk):
    desk.click_row(desk.window.docks.panels["managers"].creatures, 0)
    desk.settle()
    return desk.window.inspector.details["neonoe"].state.toPlainText()


def labels(widget):
    return [label.text() for label in widget.findChildren(Label)]


def test_what_is_entered_in_an_ias_dialog_reaches_it(desk):
    desk.start()
    dialog = choose_sitter(desk)
    hunger, fussy, tastes = dialog.chooser.form.editors.values()
    assert dialog.chooser.description.text() == "It sits."
    assert not tastes.isEnabled()
    desk.type(hunger, 123)
    desk.keys("Space", on=fussy.box)
    desk.type(tastes, "2, 77")
    assert desk.confirm(dialog).startswith("Tastes: ")
    desk.type(tastes, "2, 7")
    desk.switch_language("Français")
    assert labels(dialog.chooser.form)[0] == "Faim"
    assert dialog.chooser.description.text() == "Elle attend."
    assert desk.confirm(dialog) is None
    assert state(desk) == "Faim 123 True [2, 7]"


@pytest.mark.parametrize("ticks", [0, 2])
def test_reconfiguring_sets_the_ticked_body_traits_and_keeps_the_others(desk, ticks):
    desk.start(ONE | {"traits": {"armour": 0.25}})
    desk.step(ticks)

    def body():
        return desk.frame.creatures[["size", "armour", "body"]][0].tolist()

    size, armour, flesh = body()
    desk.drag((4, 4))
    desk.keys("Ctrl+I")
    dialog = desk.dialog(ReconfigureDialog)
    desk.until(lambda: dialog.chooser.form)
    overrides = dialog.own_body.overrides
    assert overrides.form.value("armour") == 0.25
    dialog.own_body.unfold()
    overrides.ticks["size"].setChecked(True)
    overrides.form.write("size", 2.0)
    assert desk.confirm(dialog) is None
    assert body() == (2000, armour, 2 * flesh)
    desk.keys("Ctrl+Z")
    assert body() == (size, armour, flesh)


def test_a_living_ia_fills_its_dialog(desk):
    desk.start(ONE)
    desk.step(3)
    desk.drag((4, 4))
    desk.keys("Ctrl+I")
    dialog = desk.dialog(ReconfigureDialog)
    hunger = desk.until(lambda: dialog.chooser.form).editors[0]
    assert hunger.read() == 83
    desk.until(hunger.isVisible)
    desk.type(hunger, 5)
    assert desk.confirm(dialog) is None
    assert state(desk) == "Hunger 5 False [1]"
    desk.keys("Ctrl+Z")
    assert state(desk) == "Hunger 83 False []"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (None, "SitterConfig"),
        (DIALOG.replace("0, 200, 80", "0, 200, 1 / 0"), "line 5: ZeroDivisionError"),
        (DIALOG.replace("if ia is not None:", "while True: pass\n            if ia:"), "budget"),
        ("import os", "line 1"),
    ],
)
@pytest.mark.first_case_in_ci
def test_an_ia_with_a_broken_dialog_stays_usable(desk, lab, source, cause):
    path = lab.write("ia_config_ui/SitterConfig.py", source or "")
    if source is None:
        path.unlink()
    desk.start()
    dialog = choose_sitter(desk)
    assert cause in labels(dialog.chooser.area)[0]
    assert desk.confirm(dialog) is None
    assert state(desk) == "Hunger 80 False []"


def test_managers_are_added_renamed_and_removed(desk):
    desk.start(ONE, type="domain")
    table = desk.window.docks.panels["managers"].managers
    desk.menu("add_manager")
    dialog = desk.dialog(ManagerDialog)
    desk.type(dialog.form.editor("name"), "red")
    assert '"red"' in desk.confirm(dialog)
    desk.type(dialog.form.editor("name"), "<b>é</b>")
    assert desk.confirm(dialog) is None
    desk.click_row(table, 1)
    desk.menu("edit_manager")
    dialog = desk.dialog(ManagerDialog)
    desk.type(dialog.form.editor("name"), "blue")
    assert desk.confirm(dialog) is None
    assert cells_of(table)[1:] == [["blue", "1"], ["<b>é</b>", "0"]]
    desk.click_row(table, 1)
    desk.menu("remove_manager")
    assert len(desk.frame.creatures) == 0
    desk.keys("Ctrl+Z")
    desk.settle()
    assert cells_of(table)[1] == ["blue", "1"]


def test_the_list_sorts_selects_and_deletes(desk):
    desk.start(*(ONE | {"power": power} for power in (20, 100, 3)))
    table = desk.window.docks.panels["managers"].creatures
    header = table.horizontalHeader()
    spot = header.rect().center()
    spot.setX(header.sectionViewportPosition(2) + 10)
    desk.click(header.viewport(), spot)
    assert [row[2] for row in cells_of(table)] == ["3", "20", "100"]
    desk.click_row(table, 1)
    desk.keys("Del")
    assert desk.frame.creatures["power"].tolist() == [100, 3]


def test_a_champion_enters_another_world_with_its_ia_and_its_values(desk, lab, tmp_path):
    desk.start(ONE | {"vision": 5})
    desk.step(2)
    desk.drag((4, 4))
    desk.menu("export_creatures")
    desk.choose_file(path := tmp_path / "champion.toml")
    (lab.folder / "ia_plugins/Sitter.py").unlink()
    desk.start(file="other.toml")
    desk.menu("import_creatures")
    desk.choose_file(path)
    assert desk.frame.creatures["vision"].tolist() == [5]
    assert state(desk) == "Hunger 82 False []"
