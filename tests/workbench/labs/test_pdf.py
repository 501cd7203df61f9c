"""A report on paper."""

from pypdf import PdfReader
from PySide6.QtGui import QImage

from engine.labs.notebook import Notebook
from tests.labs.support import lab_named
from workbench.panels.labs.paper_chart import as_png
from workbench.panels.labs.report import write_report


def test_nothing_is_lost_after_a_heading_that_moves_to_the_next_page(desk, tmp_path):
    desk.switch_language("Français")
    notebook = Notebook(lab := lab_named("tree-of-life"), {})
    for step in lab.plan.steps:
        notebook.write(step.id, prediction="1", answer="1")
        if step.capture:
            (picture := QImage(128, 76, QImage.Format.Format_RGB32)).fill(0)
            notebook.write(step.id, chart=as_png(picture))
    write_report(notebook, path := tmp_path / "rapport.pdf")
    words = " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())
    assert [step.title for step in lab.texts["fr"].steps.values() if step.title not in words] == []
