"""What a creature's IA sees, what it did lately, and the work that it took."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent, QPalette, QTransform
from PySide6.QtWidgets import QProgressBar, QToolTip, QWidget

from engine.core.jit.kernels import Record
from engine.core.texts.message import message
from engine.neonoe.views.frames import NeoNoeFrame
from engine.neonoe.views.inspection import PastTurn
from engine.port.traces import Sketch
from workbench.models.neonoe.drawing.scenery import NeoNoeScenery
from workbench.models.neonoe.drawing.sketches import paint_sketch
from workbench.shell.drawing.scenery import PLAIN
from workbench.shell.drawing.strokes import draw_halo
from workbench.shell.ui import theme
from workbench.shell.ui.language import tr
from workbench.shell.ui.table import Row, Table
from workbench.shell.ui.widgets import STRETCH, as_tooltip, column, row

_SIDE = 128


class SightPicture(QWidget):
    """Draws the cells that a creature sees.

    Hovering gives a cell's content, with the coordinates that the IA uses for it.
    """

    def __init__(self, side: int = _SIDE) -> None:
        super().__init__()
        self.setFixedSize(side, side)
        self.sketch = Sketch()
        self.scenery: NeoNoeScenery | None = None
        self.square = QRectF()

    def look(self, frame: NeoNoeFrame, creature: Record) -> None:
        """Shows what this creature sees in this frame."""
        x, y, vision = (int(creature[name]) for name in ("x", "y", "vision"))
        others = frame.creatures
        seen = others[(abs(others["x"] - x) <= vision) & (abs(others["y"] - y) <= vision)]
        self.scenery = NeoNoeScenery(frame._replace(creatures=seen))
        self.scenery.overlays = frozenset([PLAIN])  # an IA sees cells
        self.square = QRectF(x - vision, y - vision, 2 * vision + 1, 2 * vision + 1)
        self.update()

    def _transform(self) -> QTransform:
        scale = self.width() / self.square.width()
        return QTransform.fromScale(scale, scale).translate(-self.square.x(), -self.square.y())

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.scenery:
            with QPainter(self) as painter:
                painter.setPen(theme.colour(QPalette.ColorRole.Mid))
                painter.fillRect(self.rect(), Qt.BrushStyle.BDiagPattern)  # off the map
                painter.setTransform(self._transform())
                self.scenery.paint_land(painter, self.square)
                self.scenery.paint_creatures(painter, self.square)
                paint_sketch(painter, self.sketch)
                centre = self.square.center()
                draw_halo(painter, QRectF(centre.x() - 0.5, centre.y() - 0.5, 1, 1), round_=False)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.scenery:
            point = self._transform().inverted()[0].map(QPointF(event.pos()))
            inside = point - self.square.topLeft()
            content = self.scenery.describe(point)
            text = tr(
                "sight.cell",
                x=int(inside.x()),
                y=int(inside.y()),
                content=content or message("reason.off_map"),
            )
            QToolTip.showText(event.globalPos(), as_tooltip(text), self)
            return True
        return super().event(event)


class SightTab(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.picture = SightPicture()
        self.work = QProgressBar()
        self.turns = Table(
            {"column.tick": 5, "column.action": 11, "column.outcome": 0}, "sight.no_turns", lines=2
        )
        layout = column(row(column(self.picture, STRETCH), self.turns), self.work)
        self.setLayout(layout)
        layout.setContentsMargins(2, 4, 2, 2)

    def present(self, frame: NeoNoeFrame, creature: Record, turns: list[PastTurn]) -> None:
        self.picture.look(frame, creature)
        self.turns.show_rows([Row((t.tick, t.action, t.outcome), None, t.refused) for t in turns])
        budget = frame.settings.rules.work_budget
        work = turns[0].work if turns else 0
        self.work.setMaximum(budget)
        self.work.setValue(max(0, min(work, budget)))
        self.work.setFormat(tr("sight.work", work=work, budget=budget))
