"""Scents, flags, gifts and counts in the rule editor."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from engine.neonoe.minds.data.definitions import Laying, Rule, Sheet, as_text, read_definition
from tests.workbench.authoring.test_sheets import panel, played_sheet, sentences
from tests.workbench.desk import LEFT
from workbench.models.neonoe.sheets.naming import NamingDialog
from workbench.models.neonoe.window_setup import WindowSetup

PLAIN = '# Mine.\nkind = "rules"\n\n[[rules]]\nwhen = [["age", ">", 5]]  # ticks\ndo = "wander"\n'
SMELLS = {"trail": {}, "nest": {}, "heat": {"kind": "climate"}}


def edit(desk, text=PLAIN, **world):
    path = desk.lab.library.added[0] / "ia_plugins" / "Ant.toml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    desk.start({"ia": "Ant", "count": 3, "power": 300}, **world)
    desk.until(lambda: path in desk.window.findChild(WindowSetup).reloader.latest)
    panel(desk).edit(path)
    desk.until(lambda: "3 creatures" in panel(desk).page.status.text())
    return panel(desk).page.editor


def listed(choice):
    return "; ".join(choice.itemText(n) for n in range(choice.count()))


def also(desk, form, *titles):
    """Clicks through the menu of what else a rule does, and returns what it offered."""
    menu = form.extras.menu
    menu.popup(form.mapToGlobal(form.rect().center()))
    offered = [action.text() for action in menu.actions()]
    for title in titles:
        (action,) = (each for each in menu.actions() if each.text() == title)
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        menu = action.menu() if title != titles[-1] else menu
    form.extras.menu.close()
    desk.flush()
    return offered


def name_it(desk, name):
    dialog = desk.dialog(NamingDialog)
    desk.type(dialog.name, name)
    dialog.confirm()
    problem = dialog.problem.text()
    desk.flush()
    return problem


def test_an_ant_is_built_from_lists_and_menus(desk):
    editor = edit(desk, fields=SMELLS)
    form, extras = editor.form, editor.form.extras
    desk.pick(form.conditions[0].sense, "smell_nearby.trail")
    desk.pick(form.action, "follow")
    desk.pick(extras.way.field, "nest")
    assert "Lay a scent: heat" not in also(desk, form, "Lay a scent: Trail")
    desk.type(extras.lay.number, 25)
    desk.click(extras.lay.evolves)
    also(desk, form, "Raise a new flag…")
    desk.dialog(NamingDialog).confirm()
    desk.flush()
    also(desk, form, "Count this…")
    name_it(desk, "trips")
    desk.click(form.add)
    desk.pick(form.conditions[1].sense, "flag.flag_1")
    desk.pick(form.conditions[1].named, 0)
    assert sentences(desk) == [
        "When it senses the trail nearby and its flag “flag 1” is down, follow the trail away from "
        "the nest smell, lay the trail (strength ≈25), raise the flag “flag 1” and count it as "
        "“trips”"
    ]
    built = Rule(
        when=[("smell_nearby.trail", ">", 0), ("flag.flag_1", "=", 0)], do="follow", target="trail",
        away_from="nest", lay=Laying("trail", "Scent_laid"), set={"flag_1": True}, count="trips",
    )  # fmt: skip
    desk.until(lambda: played_sheet(desk).rules == [built])
    assert all(comment in editor.opened.path.read_text() for comment in ("# Mine", "# ticks"))
    for part in (extras.lay, extras.flags[0], extras.count):
        desk.click(part.remove)
    desk.pick(form.action, "eat")
    sheet = editor.opened.definition
    assert (sheet.rules, sheet.variables) == ([Rule(when=built.when, do="eat")], {})


def test_a_flag_is_renamed_and_removed_in_every_rule(desk):
    text = PLAIN.replace('"rules"', '"rules"\nflags = ["a", "b"]', 1) + "set = { a = true }\n"
    text += '[[rules]]\nwhen = [["flag.a", "=", true], ["ill", "=", 1]]\ndo = "rest"\n'
    editor = edit(desk, text)
    also(desk, editor.form, "Rename a flag", "a")
    assert "already" in name_it(desk, "B") and "letter" in name_it(desk, "2 go!")
    name_it(desk, "going home")
    assert sentences(desk) == [
        "When it is more than 5 ticks old, wander and raise the flag “going home”",
        "When its flag “going home” is up and it is ill, rest",
    ]
    also(desk, editor.form, "Remove a flag from every rule", "going home")
    assert (sentences(desk)[1], editor.opened.definition.flags) == ("When it is ill, rest", ["b"])
    for _ in range(2):
        desk.click(editor.undo)
    assert editor.opened.definition == read_definition(text)


def test_scents_sexes_and_kinship_stay_out_of_the_way_until_they_are_wanted(desk):
    form = edit(desk).form
    sense = form.conditions[0].sense
    assert also(desk, form) == ["Raise a new flag…", "Count this…"] and form.extras.isHidden()
    for word in ("strongest", "sex", "’s kinship", "avoid", "give"):
        assert word not in f"{listed(sense)}; {listed(form.action)}"
    QTest.keyClick(form.action, Qt.Key.Key_End)
    desk.until(form.action.view().isVisible)
    form.action.hidePopup()
    assert form.action.value == "wander" and "sex" not in listed(sense)
    desk.pick(form.action, "give")
    desk.pick(sense, "neighbour_relatedness")
    assert sentences(desk) == [
        "When its neighbour is at least 50 % related to it, give its neighbour a tenth of its power"
    ]
    desk.pick(form.extras.gift.is_fixed, True)
    desk.type(form.extras.gift.number, 35)
    desk.until(lambda: played_sheet(desk).rules[0].amount == 35)


def test_sexes_are_offered_in_a_world_that_has_them(desk):
    row = edit(desk, species={"herbivore": {"sexes": True}}).form.conditions[0]
    desk.pick(row.sense, "neighbour_sex")
    desk.pick(row.named, "male")
    assert sentences(desk) == ["When its neighbour is male, wander"]


def test_the_largest_rule_does_not_stretch_the_window(desk):
    flags = list("abcdefgh")
    rule = Rule(
        when=[("smell_nearby.trail", ">", 0)] * 8, do="follow", target="trail", away_from="nest",
        lay=Laying("trail"), set=dict.fromkeys(flags, True), count="trips",
    )  # fmt: skip
    edit(desk, as_text(Sheet(kind="rules", flags=flags, rules=[rule])), fields=SMELLS)
    desk.window.resize(1366, 700)
    desk.flush()
    assert desk.window.size().toTuple() == (1366, 700)
