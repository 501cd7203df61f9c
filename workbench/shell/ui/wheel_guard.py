"""Keeping the mouse wheel from changing the fields of a page that it scrolls."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QAbstractSpinBox, QComboBox, QSlider, QWidget


class WheelGuard(QObject):
    """The wheel scrolls the page, unless the field under it was clicked first."""

    def __init__(self, page: QWidget) -> None:
        super().__init__(page)
        for kind in (QAbstractSpinBox, QSlider, QComboBox):
            for field in page.findChildren(kind):
                field.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
                field.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if passed_on := event.type() == QEvent.Type.Wheel and not watched.property("focus"):
            event.ignore()
        return passed_on
