from pathlib import Path

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage, QImageWriter

from engine.core.files.disk import replacing


def write_png(image: QImage, path: Path) -> None:
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    with replacing(path) as file:
        file.write(buffer.data().data())
