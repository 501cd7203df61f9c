"""What is recorded, done again, gives the world that its author left."""

from PySide6.QtWidgets import QDialog

from engine.core.folders import examples
from engine.core.plugins.library import Library
from engine.labs.rehearsal import Rehearsal
from tests.workbench.desk import rewind
from tests.workbench.events.test_panel import begin, effect
from tests.workbench.lab_editor.author import MEADOW, Author
from workbench.shell.forms.settings_form import SettingsForm


def remove_foxes(desk):
    desk.menu("remove_species")
    dialog = desk.dialog(QDialog)
    desk.pick(dialog.species, "fox")
    assert desk.confirm(dialog) is None


def set_rule(desk, name, value):
    desk.menu("settings")
    dialog = desk.dialog(QDialog)
    desk.click_tab(dialog.tabs, "tab.rules")
    (form,) = (form for form in dialog.findChildren(SettingsForm) if name in form.names)
    form.write(name, value)
    assert desk.confirm(dialog) is None


def state_of(frame):
    return frame.tick, frame.creatures[["id", "x", "y"]].tolist(), frame.land.terrain.tolist()


def check_replays(desk, author):
    """In the window, after the world has been disturbed, and with no window."""
    left = state_of(desk.frame)
    desk.step(2)
    author.try_step()
    assert state_of(desk.frame) == left
    lab = author.draft.checked(Library())
    with Rehearsal(lab, None, Library()) as rehearsal:
        *_, last = map(rehearsal.perform, lab.plan.steps)
        assert last.caught_up().simulation.digest() == desk.digest()


def test_a_run_and_its_chart(desk, author):
    def doing():
        desk.pick(desk.window.charts.dataset, "births_deaths")
        desk.step(3)

    assert author.record(doing) == [
        "Go back to the start",
        "Show the chart “Births and deaths”",
        "Speed: 10 ticks a second",
        "Play to tick 3",
    ]
    check_replays(desk, author)


def test_a_pour_is_recorded_and_its_load_can_be_claimed(desk):
    poison = '[fields.pesticide]\nkind = "poison"\nbuilds_up = true\n'
    author = Author(desk).begin(MEADOW + poison)

    def doing():
        desk.step(2)
        dialog = begin(desk, "spraying", 3)
        desk.type(effect(dialog, "pour").form.amount, 7)
        desk.click(dialog.now)
        rewind(desk, 20)
        desk.pick(desk.window.charts.dataset, "loads")

    assert author.record(doing)[1:4] == [
        "Jump to tick 2",
        "Pour 7: Pesticide",
        "Show the chart “Poison in the body”: Pesticide",
    ]
    assert author.claim("load.rabbit.pesticide", "above", 0).startswith("True")
    check_replays(desk, author)


def test_a_far_jump_stays_a_jump_but_what_was_played_is_played(desk, author):
    desk.document.playback.set_speed(1)
    assert author.record(lambda: rewind(desk, 25))[1] == "Jump to tick 25"
    check_replays(desk, author)

    def watching():
        rewind(desk, 0)
        desk.menu("play")
        desk.until(lambda: desk.frame.tick)
        rewind(desk, 25)

    rewind(desk, 0)
    assert author.record(watching)[-2:] == ["Speed: 1 tick a second", "Play to tick 25"]


def test_what_was_undone_leaves_no_trace(desk, author):
    def doing():
        desk.step(2)
        remove_foxes(desk)
        desk.menu("undo")
        desk.step(1)

    assert not [line for line in author.record(doing) if "Remove" in line]


def test_a_branch_with_an_edit_and_a_step_that_goes_on_in_it(desk, author):
    def branching():
        desk.step(4)
        rewind(desk, 2)
        desk.menu("branch")
        desk.until(lambda: len(desk.window.workspace.pages) == 2 and desk.document)
        desk.settle()
        remove_foxes(desk)
        desk.step(3)

    assert "Remove 100%: Fox" in author.record(branching)
    desk.type(author.form.branch, "No foxes")
    check_replays(desk, author)
    assert desk.document.name == "No foxes" and len(desk.window.workspace.pages) == 2
    author.add_step("Later")
    assert author.record(lambda: desk.step(2))[0] == "Turn to “No foxes”"
    check_replays(desk, author)
    desk.click(author.editor.list.up)
    desk.until(lambda: "branch" in author.editor.problem.text())


def test_a_setting_and_a_stroke_in_mid_run(desk, author):
    def doing():
        desk.step(1)
        set_rule(desk, "growth_rate", 0)
        desk.step(1)
        desk.menu("tool_brush")
        desk.drag((3, 3), (9, 3))
        desk.step(1)

    lines = author.record(doing)
    assert [line.split()[0] for line in lines if "“" in line or "Paint" in line][:2] == [
        "Set",
        "Paint",
    ]
    check_replays(desk, author)


def test_a_change_at_tick_0_is_the_labs_own_unless_a_step_makes_it(desk, author):
    set_rule(desk, "growth_rate", 7)
    desk.until(lambda: author.draft.world("world1").rules.growth_rate == 7)
    author.record(lambda: (set_rule(desk, "growth_rate", 0), desk.step(1)))
    assert author.draft.world("world1").rules.growth_rate == 7
    assert {"rules.growth_rate": 0} in [deed.set for deed in author.step.do]
    check_replays(desk, author)


def test_the_other_models_are_recorded_too(desk):
    author = Author(desk).begin(examples()["minos"].read_text("utf-8"))
    assert author.record(lambda: desk.step(2))[-1] == "Play to tick 2"
    digest = desk.digest()
    author.try_step()
    assert desk.digest() == digest
