"""The picture of a world. Each model paints its own, on these terms."""

from collections.abc import Callable
from time import perf_counter
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QIcon, QPainter, QPalette

from engine.core.jit.kernels import Array
from engine.core.simulation.protocol import Frame, Inspection
from engine.core.texts.message import message
from engine.plane.scenario import PlaneScenario
from workbench.shell.drawing.glyphs import Glyph, draw_glyphs, glyph_icon
from workbench.shell.drawing.layers import Paint, zoom_of
from workbench.shell.drawing.strokes import draw_halo
from workbench.shell.session.options import Enrich
from workbench.shell.ui import theme
from workbench.shell.ui.colours import PALETTE
from workbench.shell.ui.language import Text

Own = TypeVar("Own", bound=Frame)
Detail = TypeVar("Detail", bound=Inspection)
Legend = list[tuple[QIcon, Text]]
PLAIN = "plain_diagram"  # the overlay that every model has
_MAX_RINGS = 200


def rows_of(frame: Frame, creatures: list[int]) -> Array:
    """Returns the frame's rows for the creatures with these ids."""
    return frame.creatures[np.isin(frame.creatures["id"], creatures)]


def inside(visible: QRectF, x: Array, y: Array, margin: Array | float) -> Array:
    """Returns which points lie in the visible area, widened by a margin."""
    centre = visible.center()
    return (abs(x - centre.x()) < visible.width() / 2 + margin) & (
        abs(y - centre.y()) < visible.height() / 2 + margin
    )


class Scenery(Generic[Own, Detail]):
    """Paints a model's frames, and finds the creature under the mouse.

    What is not overridden suits a continuous plane.
    """

    offered: ClassVar[dict[str, bool]] = {}  # the overlays, and whether each starts on
    close_ups: ClassVar[dict[str, float]] = {}  # the zoom at which an example opens

    def __init__(self, frame: Own) -> None:
        self.frame = frame
        self.selected: list[int] = []
        self.inspection: Detail | None = None  # of the first selected
        self.overlays: frozenset[str] = frozenset()
        self.hidden: frozenset[str] = frozenset()  # among the ``hideable``
        self.colouring = self.usual_colouring
        self.clock: Callable[[], float] = perf_counter  # a film has its own

    @classmethod
    def warm_up(cls) -> None:
        """Compiles its kernels. It is called on the world's thread, before the first frame."""

    @property
    def layers(self) -> list[Paint]:
        raise NotImplementedError

    def legend(self) -> Legend:
        raise NotImplementedError

    @property
    def radius(self) -> float:
        """The radius of a creature, in the world's units."""
        raise NotImplementedError

    @property
    def area(self) -> QRectF:
        plane = self.frame.settings
        assert isinstance(plane, PlaneScenario)
        return QRectF(0, 0, plane.width, plane.height)

    @property
    def is_moving(self) -> bool:
        return False

    @property
    def usual_colouring(self) -> str:
        return ""

    def colourings(self) -> dict[str, Text]:
        """What its creatures can be coloured by."""
        return {}

    def hideable(self) -> dict[str, Text]:
        """What this world lays over its map, each of which the user may hide."""
        return {}

    def needs(self, colouring: str) -> Enrich | None:
        """Returns what the world's thread must add to frames, for them to be coloured that way."""
        return None

    def scale(self) -> object:
        """Returns whatever the legend depends on, beside the settings and the overlays."""
        return None

    @property
    def legend_grows(self) -> bool:
        """Whether a run adds to its legend, so that a film must leave room."""
        return False

    def show(self, frame: Own) -> None:
        self.frame = frame

    def centres(self, creatures: Array) -> tuple[Array, Array]:
        return creatures["x"], creatures["y"]

    def locate(self, creature: int) -> QPointF | None:
        x, y = self.centres(rows_of(self.frame, [creature]))
        return QPointF(x[0], y[0]) if len(x) else None

    def pick(self, point: QPointF, reach: float) -> list[int]:
        """Returns the ids of the nearest creature, then of those that share its place."""
        return self.nearest(point, reach, *self.centres(self.frame.creatures))

    def nearest(self, point: QPointF, reach: float, x: Array, y: Array) -> list[int]:
        creatures = self.frame.creatures
        distances = np.hypot(x - point.x(), y - point.y())
        if not len(creatures) or distances.min() > max(reach, self.radius * 1.4):
            return []
        nearest = creatures[distances.argmin()]
        rows = np.flatnonzero((creatures["x"] == nearest["x"]) & (creatures["y"] == nearest["y"]))
        return list(creatures["id"][rows[distances[rows].argsort()]].tolist())

    def summary(self) -> list[Text]:
        """Returns sentences that stand for the picture, for whoever cannot see it."""
        return [message("summary.world", tick=self.frame.tick, count=len(self.frame.creatures))]

    def describe(self, point: QPointF) -> Text:
        place = message("status.point", x=f"{point.x():.0f}", y=f"{point.y():.0f}")
        return place if self.area.contains(point) else ""

    def ring_radius(self, painter: QPainter) -> float:
        return max(self.radius * 1.25, 8 / zoom_of(painter))

    def paint_rings(self, painter: QPainter, _: QRectF) -> None:
        if self.selected:
            radius = self.ring_radius(painter)
            for x, y in zip(
                *self.centres(rows_of(self.frame, self.selected[:_MAX_RINGS])), strict=True
            ):
                draw_halo(
                    painter, QRectF(x - radius, y - radius, 2 * radius, 2 * radius), round_=True
                )


AnyScenery = Scenery[Any, Any]


class DotScenery(Scenery[Frame, Inspection]):
    """Draws creatures as dots, for a model on a plane that brings no scenery."""

    _DOT = Glyph("circle", PALETTE[0])

    @property
    def layers(self) -> list[Paint]:
        return [self._paint, self.paint_rings]

    @property
    def radius(self) -> float:
        return max(self.area.width(), self.area.height()) / 150

    def legend(self) -> Legend:
        return [(glyph_icon(self._DOT), message("column.creatures"))]

    def _paint(self, painter: QPainter, _: QRectF) -> None:
        painter.fillRect(self.area, theme.colour(QPalette.ColorRole.Base))
        x, y = self.centres(self.frame.creatures)
        size = max(3, 2 * self.radius * zoom_of(painter))
        draw_glyphs(painter, [self._DOT], np.zeros(len(x), int), x, y, size)
