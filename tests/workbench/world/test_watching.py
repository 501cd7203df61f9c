"""What a pupil sees while watching one creature, or the whole screen."""

from threading import Event

import numba.core.event
import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetricsF

from engine.neonoe.records.lineages import SIZES, Sample
from workbench.models.neonoe.brains.layout import arrange
from workbench.models.neonoe.brains.view import BrainView
from workbench.models.neonoe.brains.words import ACTIONS, SENSES
from workbench.models.neonoe.charts.lineages import LINEAGES
from workbench.shell.plot import Charted, Subject
from workbench.shell.ui.colours import NEUTRAL
from workbench.shell.ui.compiling import compiling
from workbench.shell.ui.language import language, tr


def test_the_view_stays_on_the_map_for_a_creature_in_its_corner(desk):
    desk.start({"ia": "RulesIA", "at": [0, 0]}, map={"width": 80, "height": 80})
    view = desk.page.view
    view.zoom_by(4)
    desk.page.reveal(1)

    def corner():
        return view.viewportTransform().mapRect(QRectF(0, 0, 1, 1)).topLeft().toTuple()

    assert all(0 <= pixels < 30 for pixels in corner())
    width = view.width()
    desk.menu("presentation")
    desk.until(lambda: view.width() != width)
    assert all(0 <= pixels < 30 for pixels in corner())
    assert desk.window.presentation.stage.pace.text() == "Paused"
    desk.window.presentation.leave()


def test_the_window_says_that_it_prepares_while_a_kernel_compiles(desk):
    document, done = desk.start({"ia": "RulesIA", "manager": "RulesIA"}), Event()
    inspector, figures = desk.window.docks.panels["inspector"], desk.window.status.figures
    desk.window.docks.reveal("inspector")
    desk.until(lambda: not compiling().active)

    def compile_slowly(_):
        with numba.core.event.trigger_event("numba:compile"):
            done.wait(30)

    document.call(compile_slowly)
    document.selection.set([1])
    desk.until(desk.page.preparing.isVisible)
    assert figures.text().endswith("Preparing…") and not inspector.title.isVisible()
    done.set()
    desk.until(lambda: inspector.title.isVisible() and desk.page.preparing.isHidden())
    assert figures.text().endswith("Paused")
    assert inspector.title.text() == "Herbivore #1 · Simple rules"


def test_the_largest_lineages_are_coloured_however_small(desk):
    desk.start()
    rows = np.array([(0, 0, 0, 990), (0, 7, 0, 6), (0, 9, 0, 4)], SIZES).tobytes()
    frame = desk.frame._replace(lineage_samples=(Sample(0, rows), Sample(20, rows)))
    world = Charted(frame, desk.document.update.series, desk.document.update.labels)
    curves = LINEAGES.build(world, Subject(None, "")).curves
    assert [curve.colour == NEUTRAL for curve in curves] == [True, False, False]


@pytest.mark.parametrize("code", ["en", "fr", "de"])
@pytest.mark.first_case_in_ci
def test_a_brains_labels_are_whole_in_a_narrow_column(desk, code):
    desk.switch_language(language().choices()[code])
    desk.start({"ia": "BrainIA"}, type="domain").selection.set([1])
    thought = desk.until(lambda: desk.document.inspection).thought
    desk.qtbot.addWidget(view := BrainView())
    for width in (245, 320, 410):
        view.resize(width, 170)
        view.present(thought)
        layout = arrange(thought, view)
        labels = layout.labels
        boxes = [*layout.boxes[SENSES], *layout.boxes[ACTIONS], layout.heading]
        texts = [*labels[SENSES], *labels[ACTIONS], tr("brain.next")]
        for box, text in zip(boxes, texts, strict=True):
            assert QFontMetricsF(layout.font).size(0, text).width() <= box.width() - 6, width
