"""Lines whose width is in pixels, whatever the zoom."""

from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from engine.core.jit.kernels import Array
from workbench.shell.drawing.layers import zoom_of

_ARROW_HEAD = 8  # pixels


def use_pen(
    painter: QPainter, colour: QColor | str, width: float = 1, dashed: bool = False
) -> None:
    """Gives the painter a pen whose width is in pixels, and no brush."""
    style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
    pen = QPen(
        QColor(colour), width * painter.device().devicePixelRatioF(), style, Qt.PenCapStyle.RoundCap
    )
    pen.setCosmetic(True)
    painter.setPen(pen)
    painter.setBrush(Qt.BrushStyle.NoBrush)


def faded(colour: QColor | str, opacity: float) -> QColor:
    found = QColor(colour)
    found.setAlphaF(opacity)
    return found


def draw_segments(painter: QPainter, segments: Array) -> None:
    """Draws a line for each row, which holds the x and y of one end and then of the other."""
    if len(segments):
        lines = PrimitiveArray(QLineF, 4)
        lines.resize(len(segments))
        lines.ndarray()[:] = segments
        painter.drawLines(*lines.drawargs())


def draw_marquee(painter: QPainter, area: QRectF) -> None:
    """Draws the dashed outline of a selection."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.fillRect(area, faded("white", 0.15))
    for colour in ("#202020", "white"):
        use_pen(painter, colour, 2, dashed=colour == "white")
        painter.drawRect(area)


def draw_arrow(painter: QPainter, shaft: QLineF) -> None:
    painter.drawLine(shaft)
    for turn in (150, -150):
        barb = QLineF.fromPolar(
            min(_ARROW_HEAD / zoom_of(painter), shaft.length() / 2), shaft.angle() + turn
        )
        painter.drawLine(barb.translated(shaft.p2()))


def draw_halo(painter: QPainter, area: QRectF, round_: bool, dashed: bool = False) -> None:
    """Outlines an area in white on black, which shows on any ground."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, round_)
    for colour, width in (("#202020", 3.5), ("white", 1.5)):
        use_pen(painter, colour, 1 if dashed else width, dashed and colour == "white")
        (painter.drawEllipse if round_ else painter.drawRect)(area)
