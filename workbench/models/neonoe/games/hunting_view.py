"""The picture in which prey are clicked. It does not follow the pointer, so nothing is betrayed."""

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QPen, QTransform
from PySide6.QtWidgets import QWidget

from workbench.models.neonoe.games.hiding_place import REACH, HidingPlace
from workbench.shell.ui.control_names import named
from workbench.shell.ui.language import Text, render

_FLASH_MILLISECONDS = 450
_CAUGHT, _MISSED, _ESCAPED = "#35d461", "#ff4040", "#ffd83d"


class HuntingView(QWidget):
    clicked = Signal(QPointF)  # in the pixels of the place's picture

    def __init__(self) -> None:
        super().__init__()
        named(self, "game.ground")
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setMinimumSize(320, 200)
        self._picture = QImage()
        self._notice: Text = ""
        self._escaped: list[QPointF] = []
        self._flash: tuple[QPointF, bool] | None = None  # the last click, and whether it caught
        self._flash_timer = QTimer(self, singleShot=True, interval=_FLASH_MILLISECONDS)
        self._flash_timer.timeout.connect(self.update)

    def say(self, notice: Text) -> None:
        """Shows words in the place of any picture."""
        self._picture, self._notice, self._escaped = QImage(), notice, []
        self.update()

    def show_place(self, place: HidingPlace) -> None:
        self._picture, self._escaped = place.picture(), []
        self.update()

    def reveal(self, place: HidingPlace) -> None:
        """Rings those that were not found, once the round is over."""
        self._escaped = [prey.centre for prey in place.prey]
        self.update()

    def flash(self, point: QPointF, has_caught: bool) -> None:
        self._flash = point, has_caught
        self._flash_timer.start()
        self.update()

    @property
    def to_screen(self) -> QTransform:
        """From the picture's pixels to the widget's."""
        width, height = max(1, self._picture.width()), max(1, self._picture.height())
        scale = min(self.width() / width, self.height() / height)
        left, top = (self.width() - scale * width) / 2, (self.height() - scale * height) / 2
        return QTransform(scale, 0, 0, scale, left, top)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = self.to_screen.inverted()[0].map(event.position())
        is_on_ground = QRectF(self._picture.rect()).contains(point)
        if event.button() == Qt.MouseButton.LeftButton and is_on_ground:
            self.clicked.emit(point)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """A touchpad often taps twice, and the second tap must not count as a miss."""

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self._picture.isNull():
                self._paint_notice(painter)
                return
            painter.setRenderHints(
                QPainter.RenderHint.SmoothPixmapTransform | QPainter.RenderHint.Antialiasing
            )
            painter.setTransform(self.to_screen)
            painter.drawImage(0, 0, self._picture)
            for centre in self._escaped:
                _paint_mark(painter, centre, _ESCAPED, 1.5)
            if self._flash and self._flash_timer.isActive():
                point, has_caught = self._flash
                _paint_mark(painter, point, _CAUGHT if has_caught else _MISSED, 4, not has_caught)

    def _paint_notice(self, painter: QPainter) -> None:
        painter.fillRect(self.rect(), self.palette().base())
        font = painter.font()
        font.setPointSizeF(1.4 * font.pointSizeF())
        painter.setFont(font)
        margin = self.width() // 6
        flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
        painter.drawText(self.rect().adjusted(margin, 0, -margin, 0), flags, render(self._notice))


def _paint_mark(
    painter: QPainter, centre: QPointF, colour: str, width: float, is_cross: bool = False
) -> None:
    """Paints a ring or a cross, edged in black so that it shows on any ground."""
    for pen in (QPen(QColor("black"), width + 2), QPen(QColor(colour), width)):
        painter.setPen(pen)
        if is_cross:
            for arm in (QPointF(12, 12), QPointF(12, -12)):
                painter.drawLine(centre - arm, centre + arm)
        else:
            painter.drawEllipse(centre, REACH, REACH)
