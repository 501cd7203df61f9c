"""Each shipped lab, followed to its report in French."""

import html
import re

import pytest
from msgspec.structs import asdict
from PySide6.QtWidgets import QWidget

from engine.labs.folders import shipped_labs
from tests.labs.deeds import played
from tests.workbench.labs.pupil import perform, predict, turn, write
from tests.workbench.ui.test_language import texts_of
from workbench.panels.help.gallery import Gallery
from workbench.panels.labs.highlighting import Halo
from workbench.shell.ui.language import language

IN_CI = "recapture"
PATH = re.compile(r"[A-Za-z]{2,}[._][a-z]{2,}|\[\d+\]|\{\w|\*\*")


def on_screen(window):
    found = {text for w in window.findChildren(QWidget) if w.isVisible() for text in texts_of(w)}
    found.update(window.charts.chart.canvas.getAxis(side).labelText for side in ("left", "bottom"))
    return {html.unescape(re.sub("<[^>]*>", " ", text)).strip() for text in found if text}


def english_of(lab):
    """The texts of the lab and of the application that French does not share."""

    def phrases(code):
        texts = lab.texts[code]
        steps = (text for step in texts.steps.values() for text in asdict(step).values())
        names = lab.names(code, language().bundles[code]).values()
        return {texts.title, *steps, *names, *language().bundles[code].values()}

    decimal_mark = language().bundles["en"]["language.decimal_mark"]  # also a French full stop
    return phrases("en") - phrases("fr") - {decimal_mark}


def assert_is_what_the_claims_were_checked_on(shown, checked):
    """tests/labs plays each step with no window, in English."""
    assert shown.tick == checked.tick
    assert shown.creatures.tobytes() == checked.creatures.tobytes()
    assert shown.study == checked.study


def follow(desk, name, report, repeats):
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
        if step.do and (repeats or not any(deed.repeat for deed in step.do)):
            perform(desk)
            ticks = [
                d.go if d.play is None else d.play for d in step.do if d.verbs in (["go"], ["play"])
            ]
            assert not ticks or desk.frame.tick == ticks[-1] or desk.document.finished
            assert not desk.document.update.faults
            assert_is_what_the_claims_were_checked_on(desk.frame, played(name, step.id).frame)
            assert not step.chart or len(desk.window.charts.current_plot().curves) > len(
                step.theory
            )
        if step.capture:
            desk.click(page.capture)
        if texts.ask:
            write(desk, page.answer, f"réponse {number}")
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
    assert "Zoé" in words and written.count("<img") == sum(s.capture for s in lab.plan.steps)
    for number, step in enumerate(lab.plan.steps):
        texts = lab.texts["fr"].steps[step.id]
        assert (f"prédiction {number}\n" in words) == bool(texts.predict)
        assert (f"réponse {number}\n" in words) == bool(texts.ask)


def test_one_lab_to_its_report_without_its_repeats(desk, tmp_path):
    follow(desk, IN_CI, tmp_path / "rapport.html", repeats=False)


@pytest.mark.slow
@pytest.mark.parametrize("name", shipped_labs())
def test_each_lab_to_its_report(desk, tmp_path, name):
    follow(desk, name, tmp_path / "rapport.html", repeats=True)
