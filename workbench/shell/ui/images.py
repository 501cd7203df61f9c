"""Making a picture for a slide, and turning a picture into a file or an icon."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QBuffer, QRect, QSize, Qt
from PySide6.QtGui import QIcon, QImage, QImageWriter, QPainter, QPalette, QPixmap
from PySide6.QtWidgets import QApplication

from engine.core.files.disk import replacing
from workbench.shell.ui.theme import colour

_DENSITY, _TITLE_HEIGHT = 2, 32


def titled_picture(title: str, size: QSize, paint: Callable[[QPainter], object]) -> QImage:
    """Returns what ``paint`` draws in that room, under a title, and sharp enough for a slide."""
    image = QImage((size + QSize(0, _TITLE_HEIGHT)) * _DENSITY, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(_DENSITY)
    image.fill(colour(QPalette.ColorRole.Base))
    with QPainter(image) as painter:
        font = QApplication.font()
        font.setBold(True)
        painter.setFont(font)
        painter.setPen(colour(QPalette.ColorRole.Text))
        heading = QRect(0, 0, size.width(), _TITLE_HEIGHT)
        painter.drawText(heading, Qt.AlignmentFlag.AlignCenter, title)
        painter.setFont(QApplication.font())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(0, _TITLE_HEIGHT)
        paint(painter)
    return image


def write_png(image: QImage, path: Path) -> None:
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    with replacing(path) as file:
        file.write(buffer.data().data())


def untinted_icon(pixmap: QPixmap) -> QIcon:
    """Returns an icon that keeps its colours in a selected row."""
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)
    return icon
