"""HTML as a PDF of A4 pages, each with a name and its number. Any thread may make one."""

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFont,
    QPageLayout,
    QPageSize,
    QPainter,
    QPalette,
    QPdfWriter,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextFormat,
)

from workbench.shell.ui.language import tr

_DOTS_PER_INCH = 96  # as in CSS, so that a size means the same in the HTML and in the PDF
_HEAD = 38
_AFTER_HEADING = 90  # with less room left on its page, a heading goes to the next
_Align = Qt.AlignmentFlag


def as_pdf(page: str, name: str, title: str) -> bytes:
    (buffer := QBuffer()).open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(_DOTS_PER_INCH)
    writer.setPageSize(QPageSize.PageSizeId.A4)
    writer.setPageMargins(QMarginsF(20, 13, 20, 16), QPageLayout.Unit.Millimeter)
    writer.setTitle(" – ".join(filter(None, [title, name])))
    body = QRectF(0, 0, writer.width(), writer.height() - _HEAD)
    document = QTextDocument()
    document.documentLayout().setPaintDevice(writer)
    document.setUseDesignMetrics(True)
    document.setDocumentMargin(0)
    document.setHtml(page)
    document.setPageSize(body.size())
    _keep_headings_with_their_text(document)
    context = QAbstractTextDocumentLayout.PaintContext()
    context.palette.setColor(QPalette.ColorRole.Text, QColor("black"))
    with QPainter(writer) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        for index in range(count := document.pageCount()):
            if index:
                writer.newPage()
            _paint_head(
                painter, body.width(), name, tr("paper.page", number=index + 1, count=count)
            )
            context.clip = body.translated(0, index * body.height())
            painter.save()
            painter.translate(0, _HEAD - context.clip.top())
            painter.setClipRect(context.clip.adjusted(-2, 0, 2, 0))
            document.documentLayout().draw(painter, context)
            painter.restore()
    return bytes(buffer.data().data())


def _paint_head(painter: QPainter, width: float, name: str, number: str) -> None:
    (font := QFont()).setPixelSize(13)
    painter.setFont(font)
    painter.setPen(QColor("black"))
    line, metrics = QRectF(0, 0, width, 22), painter.fontMetrics()
    room = int(width) - metrics.horizontalAdvance(number) - 20
    name = metrics.elidedText(name, Qt.TextElideMode.ElideRight, room)
    painter.drawText(line, _Align.AlignLeft | _Align.AlignVCenter, name)
    painter.drawText(line, _Align.AlignRight | _Align.AlignVCenter, number)
    painter.setPen(QColor("#999999"))
    painter.drawLine(line.bottomLeft(), line.bottomRight())


def _keep_headings_with_their_text(document: QTextDocument) -> None:
    height, block = document.pageSize().height(), document.begin()
    while block.isValid():
        if (style := block.blockFormat()).headingLevel():
            document.pageCount()  # ends Qt's lazy layout: a change in its midst loses later text
            top = document.documentLayout().blockBoundingRect(block).top()
            # A step's title is followed by another heading, which must not be left to move alone.
            needed = _AFTER_HEADING * (1.6 if _is_heading(block.next()) else 1)
            if height - top % height < needed:
                style.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
                QTextCursor(block).setBlockFormat(style)
        block = block.next()


def _is_heading(block: QTextBlock) -> bool:
    return block.isValid() and block.blockFormat().headingLevel() > 0
