"""A lab on paper: its questions with room to reply, as an OpenDocument text to edit and print."""

import html
from pathlib import Path

from PySide6.QtCore import QBuffer, QLocale, QUrl
from PySide6.QtGui import QTextDocument, QTextDocumentWriter

from engine.core.files.disk import replacing
from engine.core.texts.catalog import Catalog
from engine.core.texts.message import message
from engine.labs.lab import Lab, in_language
from engine.labs.plan import LabStep, StepTexts
from engine.labs.questions import Part
from workbench.panels.labs.paper_chart import HEIGHT, WIDTH, Axes, paper_chart
from workbench.panels.labs.prose import as_html, as_plain, with_controls
from workbench.shell.ui.language import language as window_language

_LINES = {"predict": 3, "ask": 5}
# Underscores are the one kind of rule that every word processor keeps, and that anyone can copy.
_RULE_LENGTH = 72
_PICTURE_SCALE = 0.9


class _Worksheet:
    def __init__(self, lab: Lab, language: str) -> None:
        self._lab, self._locale = lab, QLocale(language)
        self._texts = in_language(lab.texts, language)
        self._catalog = Catalog(
            window_language().bundles, language, lambda n: self._locale.toString(float(n), "g", 6)
        )
        self.document = QTextDocument()
        self.document.setDefaultStyleSheet("body { font-family: Arial; font-size: 11pt }")
        steps = (self._step(n, step) for n, step in enumerate(lab.plan.steps, 1))
        self.document.setHtml(f"<body>{self._top()}{''.join(steps)}</body>")

    def _said(self, key: str, **values: str | float) -> str:
        return self._catalog.render(message(key, **values))

    def _prose(self, text: str) -> str:
        # The panel's lists have no indent of Qt's, without which an office suite shows no list.
        converted = as_html(with_controls(text, self._catalog))
        return converted.replace("-qt-list-indent: 0", "-qt-list-indent: 1")

    def _top(self) -> str:
        name, date = (html.escape(self._said(key)) for key in ("paper.name", "paper.date"))
        return (
            f"<p>{name} {'_' * 38} {date} {'_' * 16}</p>"
            + _heading(self._texts.title, 20, 14)
            + self._prose(self._texts.summary)
        )

    def _step(self, number: int, step: LabStep) -> str:
        texts = self._texts.steps[step.id]
        parts = [_heading(f"{number}. {texts.title}", 14, 20), self._prose(texts.intro)]
        parts.append(self._question(step, texts, "predict"))
        for key, text in (("guided.do", texts.do), ("guided.look", texts.look)):
            parts += [_heading(self._said(key)), self._prose(text)] if text else []
        if step.capture:
            parts += _heading(self._said("paper.copy_chart")), self._axes(step, "run")
        return "".join(parts) + self._question(step, texts, "ask")

    def _question(self, step: LabStep, texts: StepTexts, part: Part) -> str:
        if not texts.question(part):
            return ""
        question, title = step.question(part), self._said(f"guided.{part}")
        if question.points:  # a default would tell which predictions have a right answer
            title = self._said("paper.worth", part=title, points=question.points)
        if question.kind == "choice":
            choices = (as_plain(with_controls(c, self._catalog)) for c in texts.choices(part))
            room = "".join(_line(f"☐ {choice}", 5) for choice in choices)
        elif question.kind == "number":
            room = _line(f"{self._said('paper.number')} {'_' * 20}")
        elif question.kind == "sketch":
            room = self._axes(step, "sketch")
        else:
            room = _line("_" * _RULE_LENGTH) * _LINES[part]
        return _heading(title) + self._prose(texts.question(part)) + room

    def _axes(self, step: LabStep, purpose: str) -> str:
        if step.predict.kind == "sketch":
            last_tick = self._lab.endings[step.id].tick
            axes = Axes(self._said("column.tick"), "", last_tick, step.predict.top)
        else:  # the chart may not be over time, and its scale is the pupil's to find
            axes = Axes("", "", 0, 0)
        name = f"{purpose}{self._lab.plan.steps.index(step)}.png"
        kind = QTextDocument.ResourceType.ImageResource
        self.document.addResource(kind, QUrl(name), paper_chart(axes, [], self._locale))
        width, height = (round(side * _PICTURE_SCALE) for side in (WIDTH, HEIGHT))
        return f'<p><img src="{name}" width="{width}" height="{height}"></p>'


def _heading(text: str, size: int = 11, above: int = 10) -> str:
    style = f"font-size: {size}pt; font-weight: bold; margin: {above}px 0 2px 0"
    return f'<p style="{style}">{html.escape(text)}</p>'


def _line(text: str, above: int = 14) -> str:
    return f'<p style="margin: {above}px 0 0 0">{html.escape(text)}</p>'


def write_worksheet(lab: Lab, language: str, path: Path) -> None:
    """Writes the lab's steps in that language, with no explanation and no right answer."""
    (buffer := QBuffer()).open(QBuffer.OpenModeFlag.WriteOnly)
    sheet = _Worksheet(lab, language)
    QTextDocumentWriter(buffer, b"odf").write(sheet.document)
    with replacing(path) as file:
        file.write(buffer.data().data())
