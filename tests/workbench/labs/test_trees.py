"""Steps that show a tree in the charts' place: recording one, keeping it, and coming back to it."""

from PySide6.QtGui import QImage

from tests.workbench.lab_editor.author import Author
from tests.workbench.labs.pupil import perform, turn
from tests.workbench.tree.forests import GARDEN, LAST_TICK

PLAN = f"""
worlds = ["garden"]
steps = [
    {{ id = "count", do = [{{ go = {LAST_TICK} }}, {{ chart = "clades" }}] }},
    {{ id = "guess", do = [{{ go = {LAST_TICK} }}, {{ panel = "puzzle.build" }}], capture = true }},
]
"""
TEXTS = 'title = "Kin"\nsteps.count.title = "Count"\nsteps.guess.title = "Guess"\n'


def test_a_recorded_step_ends_on_what_its_author_left_in_front(desk):
    author, docks = Author(desk).begin(GARDEN), desk.window.docks
    puzzle = docks.panels["puzzle"]
    docks.reveal("puzzle")
    author.record(lambda: desk.click_tab(puzzle.tabs, "dock.puzzle.build"))
    docks.reveal("charts")
    author.try_step()
    assert puzzle.on_top and puzzle.tab == "build" and not author.step.chart
    author.record(lambda: (docks.reveal("tree"), desk.flush(), docks.reveal("charts")))
    assert author.step.chart and not author.step.panel


def test_the_pupils_tree_is_kept_and_a_save_reopens_on_its_panel(desk, tmp_path):
    desk.lab.write("kin/garden.toml", GARDEN)
    desk.lab.write("kin/texts.en.toml", TEXTS)
    desk.open(desk.lab.write("kin/lab.toml", PLAN))
    perform(desk)
    turn(desk)
    perform(desk)

    def kept():
        desk.click(desk.window.lab.page.capture)
        return desk.window.lab.notebook.work.page("guess")

    unjoined = kept()
    desk.window.docks.panels["puzzle"].builder.joined.emit(0, 1)
    desk.window.docks.reveal("charts")
    joined = kept()
    assert joined.chart != unjoined.chart and joined.curves is None
    assert QImage.fromData(joined.chart).size() == QImage.fromData(unjoined.chart).size()
    desk.menu("save")
    desk.choose_file(save := tmp_path / "kin.neonoe")
    desk.until(save.exists)
    desk.restart()
    desk.open(save)
    desk.flush()
    assert desk.window.docks.panels["puzzle"].on_top and not desk.window.charts.on_top
