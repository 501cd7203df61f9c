"""The report that a pupil hands in. What the pupil wrote stays text."""

import base64
import html
from pathlib import Path

from PySide6.QtCore import QBuffer, QDate, QLocale, QMarginsF
from PySide6.QtGui import QPageSize, QPdfWriter, QTextDocument

from engine.core.files.disk import replacing
from engine.labs.lab import in_language
from engine.labs.notebook import Notebook
from workbench.panels.labs.prose import as_html
from workbench.panels.labs.replies import reply_in_words
from workbench.shell.ui.language import language, tr
from workbench.shell.ui.widgets import as_rich_text

_CHART_WIDTH = 540
_STYLE = (
    "body { font-family: sans-serif; color: black; max-width: 46em; margin: auto }"
    "td { white-space: pre-wrap; overflow-wrap: anywhere } img { max-width: 100% }"
)


def _written(kind: str, question: str, text: str) -> str:
    words = as_rich_text(text) if text.strip() else f"<i>{html.escape(tr('guided.blank'))}</i>"
    box = f'<table width="100%" cellpadding="6" bgcolor="#eef2f7"><tr><td>{words}</td></tr></table>'
    return f"<h4>{html.escape(tr(f'guided.{kind}'))}</h4>{as_html(question)}{box}"


def report_of(notebook: Notebook) -> str:
    """Returns the report as an HTML page that needs no other file."""
    texts, work = in_language(notebook.lab.texts, language().code), notebook.work
    day = QLocale().toString(QDate.currentDate(), QLocale.FormatType.LongFormat)
    title, author = html.escape(texts.title), tr("guided.by", name=work.pupil or "…")
    parts = [f"<h1>{title}</h1><p>{html.escape(author)}<br>{html.escape(day)}</p>"]
    for number, step in enumerate(notebook.lab.plan.steps, 1):
        own, page = texts.steps[step.id], work.page(step.id)
        if own.predict or own.ask or page.chart:
            parts.append(f"<h2>{number}. {html.escape(own.title)}</h2>")
        if own.predict:
            words = reply_in_words(step.predict, page.prediction, own.predict_choices)
            parts.append(_written("predict", own.predict, words))
        if page.chart:
            source = f"data:image/png;base64,{base64.b64encode(page.chart).decode()}"
            parts.append(f'<p><img width="{_CHART_WIDTH}" src="{source}"></p>')
        if own.ask:
            words = reply_in_words(step.ask, page.answer, own.ask_choices)
            parts.append(_written("ask", own.ask, words))
    head = f'<meta charset="utf-8"><title>{title}</title><style>{_STYLE}</style>'
    return f"<!DOCTYPE html><html><head>{head}</head><body>{''.join(parts)}</body></html>"


def _as_pdf(report: str) -> bytes:
    buffer, pages = QBuffer(), QTextDocument()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setPageSize(QPageSize.PageSizeId.A4)
    writer.setPageMargins(QMarginsF())  # the document brings its own
    pages.setHtml(report)
    pages.print_(writer)
    return bytes(buffer.data().data())


def write_report(notebook: Notebook, path: Path) -> None:
    """Writes the report as PDF or as HTML, by the file's suffix."""
    report = report_of(notebook)
    content = _as_pdf(report) if path.suffix.lower() == ".pdf" else report.encode()
    with replacing(path) as file:
        file.write(content)
