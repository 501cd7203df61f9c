"""Turning a picture into a file or an icon."""

from pathlib import Path

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QIcon, QImage, QImageWriter, QPixmap

from engine.core.files.disk import replacing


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
