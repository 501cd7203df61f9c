"""A pupil's report, as it is handed in or as the teacher gives it back. What people wrote stays
text. Any thread may make one."""

import base64
import html
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QDate, QLocale

from engine.core.files.disk import replacing
from engine.labs.classroom.curves import spread_over
from engine.labs.classroom.hand_ins import one_line
from engine.labs.lab import Lab, in_language
from engine.labs.notebook import KEPT_SAMPLES, Notebook, Page, Work
from engine.labs.plan import LabStep, StepTexts
from engine.labs.questions import Part
from workbench.panels.labs.paper_chart import WIDTH, Axes, Line, as_png, paper_chart
from workbench.panels.labs.pdf import as_pdf
from workbench.panels.labs.prose import as_html
from workbench.panels.labs.replies import reply_in_words
from workbench.panels.labs.step_chart import SKETCH_INK
from workbench.shell.ui.language import language, tr
from workbench.shell.ui.widgets import as_rich_text

_STYLE = (
    "body { font-family: sans-serif; font-size: 14px; color: black; background: white;"
    " max-width: 46em; margin: auto } h2 { margin: 20px 0 0 0 } h4 { margin: 10px 0 2px 0 }"
    "td { white-space: pre-wrap; overflow-wrap: anywhere; vertical-align: top }"
    "img { max-width: 100% }"
)
_PUPIL, _CORRECTED, _TEACHER = "#eef2f7", "#eaf5ea", "#fdf3e1"


class Note(NamedTuple):
    """What the teacher says of one reply, or of the whole work."""

    points: str
    comment: str


class Notes(NamedTuple):
    overall: Note
    by_question: Mapping[tuple[str, Part], Note]  # by the step's id


def _boxes(*boxes: tuple[str, str, str]) -> str:
    """Lays boxes side by side. Each has a colour, a heading or none, and its content as HTML."""
    cells = (
        f'<td width="{100 // len(boxes)}%" bgcolor="{colour}">'
        + "<br>".join(filter(None, [heading and f"<b>{html.escape(heading)}</b>", content]))
        + "</td>"
        for colour, heading, content in boxes
    )
    return f'<table width="100%" cellpadding="6" cellspacing="2"><tr>{"".join(cells)}</tr></table>'


def _noted(note: Note | None) -> str:
    if not (note and any(note)):
        return ""
    heading = " – ".join(filter(None, [tr("paper.teacher"), note.points]))
    return _boxes((_TEACHER, heading, as_rich_text(note.comment)))


def _picture(png: bytes, description: str) -> str:
    source = f"data:image/png;base64,{base64.b64encode(png).decode()}"
    width, height = (int.from_bytes(png[start : start + 4]) for start in (16, 20))
    shown = min(WIDTH, WIDTH * width // max(1, height))  # a tall one must still fit a page
    return f'<p><img width="{shown}" alt="{html.escape(description)}" src="{source}"></p>'


def _drawn(lab: Lab, step: LabStep, page: Page, sketch: bool, run: bool) -> str:
    """Draws the sketch, the figures that were kept of the run, or one over the other."""
    ending, kept = max(1, lab.endings[step.id].tick), page.curves
    last = max(ending if sketch else 1, kept.last_tick if kept and run else 1)
    ticks, lines = np.linspace(0, last, min(KEPT_SAMPLES, last + 1)), list[Line]()
    if kept and run:
        for curve in kept.curves:
            y = spread_over(ticks, curve.y, kept.last_tick)
            lines.append(Line(one_line(curve.label), curve.colour, y))
    if sketch:
        y = spread_over(ticks, page.sketch, ending)
        lines.append(Line(tr("guided.my_sketch"), SKETCH_INK, y, dotted=True))
    top = step.predict.top if sketch else 0.0
    axes = Axes(tr("column.tick"), one_line(kept.y_label) if kept else "", last, top)
    description = tr("guided.my_sketch" if sketch else "guided.my_curves")
    return _picture(as_png(paper_chart(axes, lines, QLocale())), description)


def _replied(lab: Lab, step: LabStep, texts: StepTexts, page: Page, part: Part) -> str:
    asked = f"<h4>{html.escape(tr(f'guided.{part}'))}</h4>{as_html(texts.question(part))}"
    question = step.question(part)
    if question.kind == "sketch" and page.sketch:
        return asked + _drawn(lab, step, page, sketch=True, run=not page.chart)
    reply = reply_in_words(question, page.reply(part), texts.choices(part))
    words = as_rich_text(reply) if reply.strip() else f"<i>{html.escape(tr('guided.blank'))}</i>"
    if part == "predict" or not page.correction.strip():
        return asked + _boxes((_PUPIL, "", words))
    corrected = _CORRECTED, tr("paper.correction"), as_rich_text(page.correction)
    return asked + _boxes((_PUPIL, tr("class.first_answer"), words), corrected)


def _step(lab: Lab, step: LabStep, texts: StepTexts, page: Page, notes: Notes | None) -> str:
    def question(part: Part) -> str:
        if not texts.question(part):
            return ""
        note = notes.by_question.get((step.id, part)) if notes else None
        return _replied(lab, step, texts, page, part) + _noted(note)

    chart = ""
    if page.chart:
        chart = _picture(page.chart, tr("guided.kept_chart"))
    elif page.curves and page.curves.curves and not (page.sketch and step.predict.kind == "sketch"):
        chart = _drawn(lab, step, page, sketch=False, run=True)
    return question("predict") + chart + question("ask")


def report_of(lab: Lab, work: Work, notes: Notes | None = None) -> str:
    """Returns the report as an HTML page that needs no other file."""
    texts = in_language(lab.texts, language().code)
    day = QLocale().toString(QDate.currentDate(), QLocale.FormatType.LongFormat)
    title, author = html.escape(texts.title), tr("guided.by", name=work.pupil or "…")
    parts = [f"<h1>{title}</h1><p>{html.escape(author)}<br>{html.escape(day)}</p>"]
    parts.append(_noted(notes.overall if notes else None))
    for number, step in enumerate(lab.plan.steps, 1):
        own = texts.steps[step.id]
        if content := _step(lab, step, own, work.page(step.id), notes):
            parts.append(f"<h2>{number}. {html.escape(own.title)}</h2>{content}")
    head = f'<meta charset="utf-8"><title>{title}</title><style>{_STYLE}</style>'
    return f"<!DOCTYPE html><html><head>{head}</head><body>{''.join(parts)}</body></html>"


def write_work(lab: Lab, work: Work, path: Path, notes: Notes | None = None) -> None:
    """Writes a report as PDF or as HTML, by the file's suffix."""
    report, title = report_of(lab, work, notes), in_language(lab.texts, language().code).title
    is_pdf = path.suffix.lower() == ".pdf"
    content = as_pdf(report, one_line(work.pupil), title) if is_pdf else report.encode()
    with replacing(path) as file:
        file.write(content)


def write_report(notebook: Notebook, path: Path) -> None:
    write_work(notebook.lab, notebook.work, path)
