import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox

from engine.authoring import sentences as senses
from engine.authoring.scaffold import FIRST_SHEET
from engine.authoring.sheet_text import rewritten
from engine.core.folders import SHIPPED
from engine.neonoe.minds.data.definitions import (
    COMPARISONS,
    USUAL_SENSES,
    Laying,
    Rule,
    Sheet,
    read_definition,
)
from engine.neonoe.scenario.fields import READY_MADE_FIELDS
from engine.port.behaviours import BEHAVIOURS
from engine.port.senses import SENSES
from engine.port.sexes import SEX_NAMES
from tests.workbench.desk import LEFT
from workbench.models.neonoe.authoring.code_editor import CodeEditor
from workbench.models.neonoe.authoring.dialogs import NewIADialog
from workbench.models.neonoe.contests.tournament import TournamentDialog
from workbench.models.neonoe.creatures.dialogs import AddCreaturesDialog
from workbench.models.neonoe.sheets import changes
from workbench.models.neonoe.sheets.offers import Offers
from workbench.models.neonoe.sheets.python_dialog import PythonDialog
from workbench.models.neonoe.window_setup import WindowSetup
from workbench.shell.ui.language import language, render, tr
from workbench.window.playback_controls import SPEEDS

SLEEPER = """\
# Mine.
kind = "rules"

# Only the old walk.
[[rules]]
when = [["age", ">", 500]]  # ticks
do = "wander"

[[rules]]
do = "rest"
"""


def panel(desk):
    return desk.window.docks.panels["code"]


def sentences(desk):
    rules = panel(desk).page.editor.rules
    return [rules.item(n).text().replace("\u00a0", " ") for n in range(rules.count())]


def played_sheet(desk):
    (plugin,) = {ia.plugin.reference: ia.plugin for ia in desk.frame.ias}.values()
    return read_definition(plugin.sources[plugin.data_file])


def create(desk, name, kind=None):
    desk.menu("new_ia")
    dialog = desk.dialog(NewIADialog)
    desk.type(dialog.name, name)
    if kind:
        desk.click(dialog.kinds[kind], QPoint(8, 8))
    assert desk.confirm(dialog) is None
    desk.flush()
    return panel(desk).page


@pytest.fixture
def sleeper(desk):
    path = desk.lab.library.added[0] / "ia_plugins" / "Sleeper.toml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(SLEEPER)
    desk.start({"ia": "Sleeper", "count": 3, "power": 300})
    desk.until(lambda: path in desk.window.findChild(WindowSetup).reloader.latest)
    desk.step()
    panel(desk).edit(path)
    desk.flush()
    return path


def test_a_hider_made_from_lists_outlives_the_default(desk, monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda _: 1)
    page = create(desk, "Hider")
    desk.click(page.editor.add)
    assert sentences(desk)[0] == "When a threat is within 2 cells, flee"
    desk.pick(page.editor.form.action, "hide")
    desk.switch_language("Français")
    assert sentences(desk)[0] == "Quand une menace est à 2 cases ou moins, se cacher"
    desk.click(page.trial)
    desk.settle()
    assert "forêt" in desk.page.banner.label.text()
    desk.document.playback.set_speed(SPEEDS[-1])
    desk.until(lambda: "Hider a survécu à Débrouillarde" in page.status.text(), 120_000)


def test_a_typed_number_reaches_the_living_as_one_quiet_edit(desk, sleeper):
    editor = panel(desk).page.editor
    desk.document.selection.set([1])
    desk.until(lambda: (editor.rules.shares, editor.rules.lit) == ([0, 1], 1))
    desk.type(editor.form.conditions[0].number, "-125")
    desk.until(lambda: played_sheet(desk).rules[0].when == [("age", ">", -125)])
    desk.step()
    desk.until(lambda: (editor.rules.shares, editor.rules.lit) == ([1, 0], 0))
    assert desk.ask_worker(lambda session: len(session.run.log)) == 1
    assert not desk.page.banner.isVisible()
    assert sleeper.read_text() == SLEEPER.replace("500", "-125")
    desk.keys("Ctrl+Z", on=editor.form.conditions[0].number)
    assert sentences(desk)[0] == "When it is more than 500 ticks old, wander"
    desk.until(lambda: played_sheet(desk) == read_definition(SLEEPER))
    assert desk.ask_worker(lambda session: len(session.run.log)) == 2


def test_the_worlds_undo_is_noticed_and_the_rules_can_be_given_again(desk, sleeper):
    page = panel(desk).page
    desk.pick(page.editor.form.action, "eat")
    desk.until(lambda: played_sheet(desk).rules[0].do == "eat")
    desk.menu("undo")
    desk.until(page.impose.isVisible)
    desk.click(page.impose)
    assert played_sheet(desk).rules[0].do == "eat"


def test_a_dragged_rule_takes_its_comments_along(desk, sleeper):
    rules = panel(desk).page.editor.rules
    first, last = (rules.visualItemRect(rules.item(n)) for n in (0, 1))
    QTest.mousePress(rules.viewport(), LEFT, pos=first.center())
    QTest.mouseMove(rules.viewport(), last.bottomLeft())
    QTest.mouseRelease(rules.viewport(), LEFT, pos=last.bottomLeft())
    head, walking, resting = SLEEPER.strip().split("\n\n")
    desk.until(lambda: sleeper.read_text() == f"{head}\n\n{resting}\n\n{walking}\n")
    desk.document.selection.set([1])
    desk.keys("Del", on=rules)
    assert (sentences(desk), len(desk.frame.creatures)) == (["Whenever possible, rest"], 3)
    desk.keys("Backspace", "Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Ctrl+Z", on=rules)
    desk.until(lambda: sleeper.read_text() == SLEEPER)


def test_a_number_evolves_between_bounds_and_is_fixed_again(desk, sleeper):
    form = panel(desk).page.editor.form
    desk.click((row := form.conditions[0]).evolves)
    desk.type(row.high, 750)  # 7 and 75 must not drag the value down
    desk.type(form.words, "Off I go")
    (variable,) = desk.until(lambda: played_sheet(desk).variables).values()
    assert (variable.value, variable.min, variable.max, variable.evolves) == (500, 0, 750, True)
    assert sentences(desk)[0] == "When it is more than ≈500 ticks old, wander and say “Off I go”"
    desk.click(row.evolves)
    desk.until(lambda: not played_sheet(desk).variables)
    assert played_sheet(desk).rules[0] == Rule(
        when=[("age", ">", 500)], do="wander", say="Off I go"
    )
    assert all(comment in sleeper.read_text() for comment in ("# Mine", "# Only", "# ticks"))


def test_conditions_of_every_kind_are_picked(desk, sleeper):
    form = panel(desk).page.editor.form
    desk.click(form.add)
    desk.pick(form.conditions[0].sense, "ill")
    desk.pick(form.conditions[0].named, 0)
    desk.pick(form.conditions[1].sense, "terrain")
    desk.pick(form.conditions[1].comparison, "!=")
    desk.pick(form.conditions[1].named, "marsh")
    assert sentences(desk)[0] == "When it is not ill and its cell is not marsh, wander"
    desk.click(form.conditions[0].remove)
    desk.until(lambda: played_sheet(desk).rules[0].when == [("terrain", "!=", "marsh")])


def test_another_editors_changes_are_followed_and_never_overwritten_unasked(desk, sleeper):
    editor = panel(desk).page.editor
    sleeper.write_text(SLEEPER.replace("rest", "eat"))
    desk.until(lambda: sentences(desk)[1] == "Otherwise, eat")
    sleeper.write_text(broken := SLEEPER.replace("rest", "dance"))
    desk.until(lambda: "dance" in editor.problem.text())
    desk.click(editor.remove)
    desk.answer("button.cancel")
    assert (sleeper.read_text(), panel(desk).modified) == (broken, True)
    desk.click(editor.add)
    desk.answer("button.keep_mine")
    assert [rule.do for rule in read_definition(sleeper.read_text()).rules] == ["flee", "eat"]


def test_an_edit_survives_a_crash_and_leaving_at_once(desk, sleeper):
    desk.click(panel(desk).page.editor.remove)
    draft = panel(desk).draft()
    desk.restart()
    sleeper.write_text(SLEEPER)
    panel(desk).recovery(draft)()
    assert sentences(desk) == ["Whenever possible, rest"]
    desk.window.close()
    assert read_definition(sleeper.read_text()).rules == [Rule(do="rest")]


def test_a_draft_that_is_no_sheet_comes_back_as_text(desk, sleeper):
    sleeper.write_text("broken = ")
    desk.restart()
    panel(desk).edit(sleeper)
    panel(desk).page.editors["ia_plugins/Sleeper.toml"].insertPlainText("still ")
    draft = panel(desk).draft()
    panel(desk).page.editors["ia_plugins/Sleeper.toml"].undo()
    sleeper.write_text(SLEEPER)
    desk.restart()
    panel(desk).recovery(draft)()
    editor = panel(desk).page.editors["ia_plugins/Sleeper.toml"]
    assert (editor.source(), panel(desk).modified) == ("still broken = ", True)


def test_a_shipped_sheet_is_copied_and_its_creatures_follow(desk):
    shipped = SHIPPED / "ia_plugins" / "RulesIA.toml"
    before = shipped.read_text()
    desk.start({"ia": "RulesIA"})
    desk.until(lambda: desk.window.findChild(WindowSetup).reloader.latest)
    panel(desk).edit(shipped)
    desk.flush()
    desk.pick(panel(desk).page.editor.form.action, "hide")
    desk.until(lambda: played_sheet(desk).rules[0].do == "hide")
    assert shipped.read_text() == before
    assert desk.lab.library.locate("RulesIA").read_text() == before.replace('"flee"', '"hide"')


def test_show_as_python_creates_that_ia(desk, sleeper):
    desk.click(panel(desk).page.python)
    dialog = desk.dialog(PythonDialog)
    shown = dialog.code.source()
    assert "def computeAction" in dialog.code.firstVisibleBlock().text()
    assert desk.confirm(dialog) is None
    assert panel(desk).page.editors["ia_plugins/SleeperPython.py"].source() == shown


def test_a_brain_is_set_up_in_a_form_and_added_to_the_world(desk):
    desk.start()
    page = create(desk, "Deep thinker", "brain")
    path, editors = desk.lab.library.locate("DeepThinker"), page.form.editors
    desk.type(editors[0], 3)
    desk.click(editors[9].findChild(QCheckBox), QPoint(6, 8))
    desk.click(page.populate)
    brain = read_definition(path.read_text())
    assert (brain.hidden, brain.senses) == (3, list(USUAL_SENSES[1:]))
    assert not panel(desk).findChildren(CodeEditor)
    assert path.read_text().startswith("# A small")
    assert desk.confirm(desk.dialog(AddCreaturesDialog)) is None
    desk.document.selection.set([1])
    thought = desk.until(lambda: desk.document.inspection).thought
    assert (len(thought.neurons), list(thought.senses)[:-2]) == (3, brain.senses)
    desk.until(lambda: page.status.text().startswith("50 creatures"))
    path.write_text(path.read_text().replace("hidden = 3", "hidden = 9"))
    desk.until(lambda: editors[0].read() == 9)


def test_a_trial_charts_each_herd_takes_the_last_ones_tab_and_closes_unasked(desk):
    page, workspace = create(desk, "Hider"), desk.window.workspace
    desk.click(page.trial)
    assert workspace.tabs.tabText(0) == "Preparing…"
    desk.settle()
    assert desk.window.charts.dataset.value == "managers"
    first = desk.document
    desk.start()
    desk.click(page.trial)
    desk.settle()
    assert (first.closed, workspace.tabs.count(), workspace.tabs.currentIndex()) == (True, 2, 0)
    desk.until(lambda: page.opened.path in desk.window.findChild(WindowSetup).reloader.latest)
    desk.click(page.editor.add)
    desk.until(lambda: desk.document.update.undo == "edit.reload")
    desk.menu("close")
    assert workspace.tabs.count() == 1


def test_a_trial_that_was_edited_by_hand_is_kept(desk):
    page = create(desk, "Hider")
    desk.click(page.trial)
    desk.settle()
    desk.document.playback.stop()  # or the creature might be eaten first
    desk.settle()
    (first := desk.document).selection.set([int(desk.frame.creatures["id"][-1])])
    desk.menu("delete_creatures")
    desk.click(page.trial)
    desk.settle()
    assert (first.closed, first.modified) == (False, True)


@pytest.mark.parametrize("code", ["fr", "de"])
def test_a_condition_fits_a_narrow_dock_with_its_whole_name(desk, code):
    desk.switch_language(language().choices()[code])
    desk.start()
    desk.window.resize(1080, 540)
    desk.flush()
    right = desk.window.docks["charts"].width()
    editor, dock = create(desk, "Hider").editor, desk.window.docks["code"]
    before, row = dock.width(), editor.form.conditions[0]
    desk.click(editor.add)
    desk.click(row.evolves)
    for sense in ("threat_distance", "best_food_distance", "terrain"):
        desk.pick(row.sense, sense)
        desk.flush()
        assert (dock.width(), desk.window.docks["charts"].width()) == (before, right)
        assert row.sense.width() > row.fontMetrics().horizontalAdvance(row.sense.currentText()) + 25


def test_an_evolving_number_is_named_in_words(desk, sleeper):
    desk.pick((row := panel(desk).page.editor.form.conditions[0]).sense, "threat_distance")
    desk.click(row.evolves)
    desk.until(lambda: played_sheet(desk).variables)
    desk.document.selection.set([1])
    (variable,) = desk.until(lambda: desk.document.inspection).description.variables
    assert variable.description == "Distance threat"


@pytest.mark.parametrize("code", ["en", "fr", "de"])
def test_rules_and_brains_name_a_sense_alike(desk, code):
    desk.switch_language(language().choices()[code])
    for sense in (s for s in USUAL_SENSES if "distance" not in s):
        assert tr(f"rule.sense.{sense}").startswith(tr(f"brain.sense.{sense}"))


def test_the_python_has_each_sentence_above_its_rule(desk):
    desk.switch_language("Français")
    desk.click(create(desk, "Mine").python)
    source = desk.dialog(PythonDialog).code.source()
    assert (
        """
        # Quand elle est prête à se reproduire, rejoindre un partenaire
        if world.sense("ready"):
            action = world.actionTo("seek_mate")
            if action:
                self.state = "seek_mate"
"""
        in source
    )
    assert ":=" not in source


def test_founders_get_the_sheet_and_a_floor(desk):
    desk.start()
    desk.click(create(desk, "Mine").populate)
    dialog = desk.dialog(AddCreaturesDialog)
    desk.type(dialog.form.editors[2], 1)
    desk.type(dialog.floor, 3)
    assert desk.confirm(dialog) is None
    desk.step(4)
    assert [desk.frame.ias[team].plugin.name for team in desk.frame.creatures["team"]] == [
        "Mine"
    ] * 3
    desk.menu("add_creatures")
    assert not desk.dialog(AddCreaturesDialog).floor.isVisible()


def test_sheets_and_brains_enter_a_tournament(desk):
    herd = {"ia": "RulesIA", "count": 2}
    desk.start(herd, herd | {"manager": "blue"}, type="arena", arena={"tick_limit": 2})
    desk.menu("tournament")
    dialog = desk.dialog(TournamentDialog)
    for name in ("BrainIA", "RulesIA"):
        (item,) = dialog.offered(name)
        item.setCheckState(Qt.CheckState.Checked)
    desk.type(dialog.rounds, 1)
    desk.click(dialog.start)
    desk.until(lambda: dialog.tournament and len(dialog.tournament.outcomes) == 2, 120_000)
    assert dialog.tournament.names == ["BrainIA", "RulesIA"]
    assert None not in map(dialog.tournament.points, dialog.tournament.pairings)


def test_only_a_rule_that_leaves_nothing_to_the_next_reads_as_a_bare_otherwise(desk):
    rules = [Rule(do=action) for action in ("flee", "eat", "rest", "wander")]
    sheet = Sheet(kind="rules", rules=rules)
    assert [render(senses.sentence(sheet, rule)) for rule in rules] == [
        "Whenever possible, flee",
        "Otherwise, if it can, eat",
        "Otherwise, rest",
        "Otherwise, wander",
    ]


@pytest.mark.parametrize("code", ["en", "fr", "de"])
def test_every_rule_has_a_sentence(desk, code):
    desk.switch_language(language().choices()[code])
    fields = [*READY_MADE_FIELDS, "home"]
    world = {"field": fields, "sex": SEX_NAMES}
    offers = Offers(Sheet(kind="rules", flags=["laden"]), world, shows_all=True)
    asked = dict(offers.senses())
    assert {name.split(".")[0] for name in asked} == {*SENSES, "flag"}
    conditions = [(s, c, n) for s in asked for c in COMPARISONS for n in (0, 1)]
    conditions += map(changes.first_condition, asked)
    conditions += [
        (s, c, n) for s in ("sex", "neighbour_sex") for c in ("=", "!=") for n in SEX_NAMES
    ]
    rules = [Rule(when=[each], do="eat") for each in conditions]
    rules += [Rule(do=action, set={"laden": False}, count="n") for action in BEHAVIOURS]
    rules += [Rule(do=do, target=f, lay=Laying(f)) for do in ("follow", "avoid") for f in fields]
    rules += [Rule(do="follow", target="trail", away_from="nest"), Rule(do="give", amount=3)]
    sheet = replace(offers.sheet, rules=rules)
    texts = [render(senses.sentence(sheet, rule)) for rule in sheet.rules]
    texts += [*map(render, asked.values()), *(tr(f"rule.do.{a}.help") for a in BEHAVIOURS)]
    assert [text for text in texts if "rule." in text or "{" in text] == []


@pytest.mark.parametrize(
    "text",
    [
        '# Mine\nkind = "rules"\nrules = [{ do = "eat" }, { do = "rest" }]\n',
        'kind = "rules"\n[[rules]]\ndo = "eat"\n[[rules]]\n# Mine\ndo = "rest"\n[variables]\n',
    ],
)
def test_files_in_other_styles_keep_their_comments(text):
    old = read_definition(text)
    for new in (changes.moved(old, 0, 1), replace(old, rules=[*FIRST_SHEET.rules, *old.rules])):
        result = rewritten(text, new)
        assert (read_definition(result), "# Mine" in result) == (new, True)
