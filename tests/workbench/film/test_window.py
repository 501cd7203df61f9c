"""Exporting the view, and the presentation mode."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QFileDialog

from engine.neonoe.model import MODEL
from tests.workbench.desk import rewind
from tests.workbench.film.test_record import WALKERS, pictures
from tests.workbench.network.test_window import join_here
from workbench.panels.film.dialog import ExportViewDialog
from workbench.shell.ui.prompts import Standard


def export(desk, path, chart=False, **numbers):
    desk.page.banner.hide()  # the last export's message takes room from the view
    desk.menu("export_view")
    dialog = desk.dialog(ExportViewDialog)
    desk.pick(dialog.kind, path.suffix)
    dialog.with_chart.setChecked(chart)
    for name, value in numbers.items():
        desk.type(getattr(dialog, name), value)
    desk.click(dialog.buttons.button(Standard.Ok))
    if desk.shown(QFileDialog):
        desk.choose_file(path)
    return dialog


def exported(desk, path, **options):
    export(desk, path, **options)
    desk.until(lambda: not desk.shown(ExportViewDialog), 120_000)
    return pictures(path)


def test_a_picture_shows_the_zoom_the_selection_and_the_chart(desk, tmp_path):
    desk.start(WALKERS)
    (bare,) = exported(desk, tmp_path / "bare.png")
    desk.document.selection.set(desk.frame.creatures["id"][:1].tolist())
    (selected,) = exported(desk, tmp_path / "selected.png")
    (charted,) = exported(desk, tmp_path / "charted.png", chart=True)
    assert (bare != selected).any() and charted.shape[1] > 1.5 * bare.shape[1]
    desk.keys("+", "+")
    (close,) = exported(desk, tmp_path / "close.png")
    assert close.shape[1] == pytest.approx(desk.page.view.width(), abs=2)


def test_a_film_of_the_past_and_the_future_leaves_the_world_alone(desk, tmp_path):
    desk.start(WALKERS)
    desk.step(4)
    rewind(desk, 2)
    before = desk.digest()
    film = exported(desk, tmp_path / "a.gif", chart=True, first=1, last=6, speed=10)
    assert len(film) == 21 and (film[0] != film[-1]).any()
    assert (desk.digest(), desk.frame.tick, desk.document.update.horizon) == (before, 2, 4)
    assert "a.gif" in desk.page.banner.label.text()


def test_the_copy_replays_the_edits_that_come_after_a_rewind(lab):
    run = lab.start(WALKERS)
    run.seek(3)
    settings = run.simulation.frame(0).settings
    run.edit(
        MODEL.revision(settings, replace(settings, rules=replace(settings.rules, growth_rate=7)))
    )
    digests = {tick: run.seek(tick) and run.simulation.digest() for tick in (6, 4, 1, 2)}
    with run.copy() as copy:
        for tick in (2, 4, 1, 6):
            copy.seek(tick)
            assert copy.simulation.digest() == digests[tick]
    assert run.simulation.digest() == digests[2]


def test_a_film_shows_its_progress_and_can_be_cancelled(desk, tmp_path):
    desk.start(WALKERS)
    (folder := tmp_path / "out").mkdir()
    dialog = export(desk, folder / "a.mp4", last=3000)
    desk.until(lambda: dialog.progress.value() > 1)
    desk.window.close()
    assert "film is being made" in desk.answer("button.cancel")
    desk.click(dialog.buttons.button(Standard.Cancel))
    desk.until(lambda: not list(folder.iterdir()))


@pytest.mark.parametrize(("last", "said"), [(0, "later tick"), (4000, "limit is 300 s")])
def test_an_impossible_stretch_is_refused(desk, tmp_path, last, said):
    desk.start(WALKERS)
    assert said in export(desk, tmp_path / "a.gif", last=last).problem.text()


def test_a_visited_world_gives_pictures_but_no_film(desk, commands, tmp_path):
    join_here(desk, commands.serve(desk.lab.scenario(WALKERS)).invitations["watch"])
    desk.until(lambda: desk.page)
    assert exported(desk, tmp_path / "a.png", chart=True)
    desk.menu("export_view")
    dialog = desk.dialog(ExportViewDialog)
    desk.pick(dialog.kind, ".gif")
    assert "another computer" in dialog.note.text()
    assert not dialog.buttons.button(Standard.Ok).isEnabled()


def layout_of(desk):
    desk.flush()
    window, view = desk.window, desk.page.view
    return window.saveState(), window.geometry(), view.geometry(), view.zoom, view.tool


def test_a_presentation_plays_and_gives_the_layout_back(desk):
    desk.start(WALKERS)
    desk.keys("+")
    before = layout_of(desk)
    desk.keys("F11")
    stage = desk.window.presentation.stage
    assert stage.isFullScreen() and desk.page.view.window() is stage
    desk.keys("Ctrl+Up", "Space", on=stage)
    desk.until(lambda: desk.frame.tick > 2)
    desk.keys("Space", on=stage)
    assert desk.document.playback.speed == 20
    tick = desk.frame.tick
    assert stage.tick.text() == f"Tick {tick}" and stage.chart.plot.x[-1] == tick
    assert stage.legend.count() and stage.legend.fontInfo().pixelSize() >= 18
    desk.keys("Esc", on=stage)
    assert layout_of(desk) == before and desk.page.view.isVisible()


def test_quitting_in_a_presentation_stores_the_usual_layout(desk):
    desk.start(WALKERS)
    desk.keys("F11")
    desk.restart()
    assert not desk.window.isFullScreen() and desk.window.docks["charts"].isVisible()


def test_closing_the_world_ends_its_presentation(desk):
    desk.start(WALKERS)
    desk.keys("F11")
    desk.window.workspace.remove(desk.page)
    assert desk.window.presentation.stage is None
