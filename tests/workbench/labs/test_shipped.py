"""Each shipped lab, followed to its report in French."""

import html
import re

import pytest
from msgspec.structs import asdict
from PySide6.QtWidgets import QWidget

from engine.core.plugins.library import Library
from engine.core.texts.message import message
from engine.labs.folders import shipped_labs
from engine.labs.questions import PARTS
from engine.labs.rehearsal import Rehearsal
from tests.labs.support import lab_named
from tests.workbench.labs.pupil import perform, predict, reply, turn
from tests.workbench.ui.test_language import texts_of
from workbench.panels.help.gallery import Gallery
from workbench.panels.labs.highlighting import Halo
from workbench.shell.ui.language import language, tr

PATH = re.compile(r"[A-Za-z]{2,}[._][a-z]{2,}|\[\d+\]|\{\w|\*\*")


def on_screen(window):
    found = {text for w in window.findChildren(QWidget) if w.isVisible() for text in texts_of(w)}
    found.update(window.charts.chart.canvas.getAxis(side).labelText for side in ("left", "bottom"))
    return {html.unescape(re.sub("<[^>]*>", " ", text)).strip() for text in found if text}


def english_of(lab):
    """The texts of the lab and of the application that French does not share."""

    def phrases(code):
        texts = lab.texts[code]
        parts = (part for step in texts.steps.values() for part in asdict(step).values())
        steps = (text for part in parts for text in (part if isinstance(part, list) else [part]))
        names = lab.names(code, language().bundles[code]).values()
        return {texts.title, *steps, *names, *language().bundles[code].values()}

    decimal_mark = language().bundles["en"]["language.decimal_mark"]  # also a French full stop
    return phrases("en") - phrases("fr") - {decimal_mark}


def assert_is_as_rehearsed(shown, checked):
    """A rehearsal plays each step with no window, in English."""
    assert shown.tick == checked.tick
    assert shown.creatures.tobytes() == checked.creatures.tobytes()
    assert shown.study == checked.study


def assert_is_in_report(words, step, texts, number):
    for part, written in zip(PARTS, ("prédiction", "réponse"), strict=True):
        kind = step.question(part).kind
        is_written = bool(texts.question(part)) and kind == "text"
        assert (f"{written} {number}\n" in words) == is_written
        assert kind != "choice" or texts.choices(part)[1] in words
        assert kind != "number" or re.search(r"\n4\s?321\n", words)


def follow(desk, rehearsal, name, report, repeats):
    desk.window.docks.reset()  # it was laid out for the offscreen platform's small screen
    desk.switch_language("Français")
    desk.menu("gallery")
    gallery = desk.dialog(Gallery)
    desk.click_row(gallery.tiles, gallery.paths.index(shipped_labs()[name]))
    assert desk.confirm(gallery) is None
    panel, seen = desk.window.lab, set()
    lab = panel.notebook.lab
    for number, step in enumerate(lab.plan.steps):
        texts, page = lab.texts["fr"].steps[step.id], panel.page
        if texts.predict:
            assert not panel.next.isEnabled() and not page.rest.isVisible()
            predict(desk, f"prédiction {number}")
        assert bool(desk.shown(Halo)) == bool(step.point)
        rehearsed = rehearsal.perform(step)
        if step.do and (repeats or not any(deed.repeat for deed in step.do)):
            perform(desk)
            ticks = [d.tick for d in step.do if d.verbs in (["go"], ["play"], ["hunt"])]
            assert not ticks or desk.frame.tick == ticks[-1] or desk.document.finished
            assert not desk.document.update.faults
            assert_is_as_rehearsed(desk.frame, rehearsed.caught_up().simulation.frame(0))
            assert not page.surprise.isVisible()
            assert not step.chart or len(desk.window.charts.current_plot().curves) > len(
                step.theory
            )
            if step.predict.kind == "sketch":
                drawn = desk.window.charts.current_plot().curves
                assert message("guided.my_sketch") in [curve.label for curve in drawn]
        if step.capture:
            desk.click(page.capture)
        if texts.ask:
            reply(desk, page.answer, f"réponse {number}")
        if texts.explain:
            desk.click(page.explain)
        desk.flush()
        seen |= on_screen(desk.window)
        assert page.width() <= panel.body.viewport().width()
        assert desk.page.view.width() > 450 and desk.window.charts.width() > 350
        turn(desk)
    assert not panel.page.gaps.text()
    desk.type(panel.page.pupil, "Zoé")
    desk.click(panel.page.export)
    desk.choose_file(report)
    written = report.read_text("utf-8")
    words = html.unescape(re.sub("<style>.*</style>|<[^>]*>", "\n", written))
    seen.update(words.splitlines())
    assert seen & english_of(lab) == set()
    assert [
        text for text in seen if PATH.search(text) or re.search(r"\b(the|and|with)\b", text)
    ] == []
    kept = written.count(f'alt="{tr("guided.kept_chart")}"')
    assert "Zoé" in words and kept == sum(step.capture for step in lab.plan.steps)
    for number, step in enumerate(lab.plan.steps):
        assert_is_in_report(words, step, lab.texts["fr"].steps[step.id], number)


@pytest.fixture
def rehearsal(name):
    with Rehearsal(lab_named(name), None, Library()) as rehearsal:
        yield rehearsal


@pytest.mark.parametrize("name", ["recapture"])
def test_a_lab_to_its_report_without_its_repeats(desk, rehearsal, tmp_path, name):
    follow(desk, rehearsal, name, tmp_path / "rapport.html", repeats=False)


@pytest.mark.slow
@pytest.mark.parametrize("name", shipped_labs())
def test_each_lab_to_its_report(desk, rehearsal, tmp_path, name):
    follow(desk, rehearsal, name, tmp_path / "rapport.html", repeats=True)
