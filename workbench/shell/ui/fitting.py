"""On a small screen, contents scroll rather than push their window off it."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QLayout, QScrollArea, QWidget

_FRAME = QSize(14, 36)  # what a window manager adds, which is not known before a window shows


def room_for(widget: QWidget) -> QSize:
    """Returns the size of the largest window that a widget's screen shows whole."""
    return widget.screen().availableSize() - _FRAME


class _Content(QWidget):
    def heightForWidth(self, width: int) -> int:  # noqa: N802
        """A scroll area would otherwise scroll as soon as a chart lacks its preferred height."""
        return self.minimumSizeHint().height()


class ShrinkableArea(QScrollArea):
    """A scroll area that only scrolls on a small screen.

    It asks for what its layout asks for, but leaves ``spare`` of the screen to the rest of the
    window. Its scroll bars only show when it gets less than the layout's minimum.
    """

    def __init__(self, layout: QLayout, spare: QSize, share: float = 1) -> None:
        """It insists on no more than ``share`` of the remaining height."""
        super().__init__()
        self._spare = spare
        self._share = share
        self.content = _Content()
        layout.setContentsMargins(0, 0, 0, 0)
        self.content.setLayout(layout)
        self.setWidgetResizable(True)
        self.setFrameShape(self.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidget(self.content)
        for part in (self.content, self.viewport()):
            part.setAutoFillBackground(False)

    def sizeHint(self) -> QSize:
        return self.content.sizeHint()

    def minimumSizeHint(self) -> QSize:
        most = room_for(self) - self._spare
        most.setHeight(round(most.height() * self._share))
        return self.content.minimumSizeHint().boundedTo(most)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().event(event)
