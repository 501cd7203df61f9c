"""A food web as a diagram: plants at the bottom, and an arrow from each food to its eater."""

from collections.abc import Collection, Iterable, Mapping
from math import ceil

from PySide6.QtCore import QLineF, QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPalette, QResizeEvent, QTransform
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView

from engine.neonoe.views.food_web import Link
from workbench.models.neonoe.food_web.items import (
    USUAL_WIDTH,
    ArrowItem,
    NodeItem,
    line_height,
    route,
)
from workbench.models.neonoe.food_web.levels import ordered_rows, trophic_levels
from workbench.models.neonoe.food_web.nodes import Node
from workbench.shell.ui.language import Text, follow, render
from workbench.shell.ui.theme import colour
from workbench.shell.ui.widgets import as_tooltip

Part = str | Link  # a node's name, or an arrow

_NARROWEST, _WIDEST = 70, 190  # pixels across, for each node
_LOWEST, _HIGHEST = 58, 150  # pixels for each line of nodes, besides its texts
_SMALLEST_RADIUS, _LARGEST_RADIUS = 13, 42
_ZOOMS = (1, 0.9, 0.8, 0.7)  # past the last, names could not be read, so the view scrolls
_USUAL_SIZE = 0.7
_FADED = 0.35


class WebDiagram(QGraphicsView):
    """Lays a web out to fit the view. What is set for a part stays when the web changes."""

    chosen_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._scene = QGraphicsScene(self)
        self._scene.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.setScene(self._scene)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.nodes: dict[str, NodeItem] = {}
        self.arrows: dict[Link, ArrowItem] = {}
        self.rows: list[list[str]] = []  # the names on each level, from the lowest
        self.chosen: Part | None = None
        self._sizes: Mapping[str, float] = {}
        self._widths: Mapping[Link, float] = {}
        self._captions: dict[Part, Text] = {}
        self._faded: Collection[str] = ()
        self._flagged: Collection[str] = ()
        self._bands: list[QRectF] = []  # behind every other level, once one takes several lines
        self._room, self._largest = float(_WIDEST), float(_LARGEST_RADIUS)
        follow(self, self._restyle, now=False)

    def show_web(self, nodes: Iterable[Node], links: Iterable[Link]) -> None:
        """Shows these nodes, and the links between them. It costs little if nothing changed."""
        named = {node.name: node for node in nodes}
        kept = [link for link in links if link.food in named and link.eater in named]
        shown = [item.node for item in self.nodes.values()]
        if shown == list(named.values()) and kept == list(self.arrows):
            return
        for item in (*self.nodes.values(), *self.arrows.values()):
            self._scene.removeItem(item)
        self.nodes = {name: NodeItem(node) for name, node in named.items()}
        self.arrows = {link: ArrowItem(link) for link in kept}
        for item in (*self.nodes.values(), *self.arrows.values()):
            self._scene.addItem(item)
        producers = [name for name, node in named.items() if not node.is_animal]
        self.rows = ordered_rows(trophic_levels(list(named), kept, producers), kept)
        self._restyle()
        self.choose(self.chosen)

    def set_sizes(self, sizes: Mapping[str, float]) -> None:
        """Sizes the nodes, from 0 for the smallest that can be made out to 1 for all the room."""
        self._sizes = sizes
        self._dress()

    def set_widths(self, widths: Mapping[Link, float]) -> None:
        """Sets the arrows' widths, in pixels. An arrow of width 0 is dotted."""
        self._widths = widths
        self._dress()

    def set_captions(self, captions: Mapping[Part, Text]) -> None:
        """Writes a short text under a node's name, or on an arrow."""
        lines = self._text_lines()
        self._captions = dict(captions)
        if lines == self._text_lines():
            self._dress()
        else:
            self._lay_out()

    def set_faded(self, names: Collection[str]) -> None:
        """Pales these nodes and their arrows, as for a species that has died out."""
        self._faded = names
        self._dress()

    def set_flagged(self, names: Collection[str]) -> None:
        """Puts a warning sign on these nodes."""
        self._flagged = names
        self._dress()

    def choose(self, part: Part | None) -> None:
        """Highlights a node with its arrows, or one arrow."""
        before = self.chosen
        self.chosen = part if part in self.nodes or part in self.arrows else None
        self._dress()
        if self.chosen != before:
            self.chosen_changed.emit()

    def part_at(self, position: QPoint) -> Part | None:
        """Returns what is under a point of the viewport."""
        point = self.mapToScene(position)
        for name, item in self.nodes.items():
            if item.covers(point, 3):
                return name
        under = [link for link, arrow in self.arrows.items() if arrow.contains(point)]
        return min(
            under, key=lambda link: QLineF(self.arrows[link].middle, point).length(), default=None
        )

    def position_of(self, part: Part) -> QPoint:
        """Returns the middle of a node or an arrow, in the viewport."""
        middle = self.arrows[part].middle if isinstance(part, Link) else self.nodes[part].pos()
        return self.mapFromScene(middle)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.choose(self.part_at(event.position().toPoint()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._lay_out()

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        tint = colour(QPalette.ColorRole.Mid)
        tint.setAlpha(70)
        for band in self._bands:
            painter.fillRect(band, tint)

    def _restyle(self) -> None:
        for item in self.nodes.values():
            item.setToolTip(as_tooltip(render(item.node.label)))
            item.update()
        self._lay_out()

    def _text_lines(self) -> int:
        return 2 if any(isinstance(part, str) for part in self._captions) else 1

    def _lines(self, width: float) -> list[list[str]]:
        """Returns the rows, with each one that is too long dealt out over several lines."""
        most = max(1, int(width / _NARROWEST))
        lines = list[list[str]]()
        for row in self.rows:
            count = ceil(len(row) / most)
            lines += (row[first::count] for first in range(count))
        return lines

    def _lay_out(self) -> None:
        view, texts = self.maximumViewportSize(), self._text_lines() * line_height()
        # Smaller pictures are better than a level on two lines, which could pass for two levels.
        across = _NARROWEST * max(map(len, self.rows), default=0)
        unbroken = [zoom for zoom in _ZOOMS if across * zoom <= view.width() - 2]
        for zoom in unbroken or _ZOOMS:
            width, height = (view.width() - 2) / zoom, (view.height() - 2) / zoom
            lines = self._lines(width)
            needed = len(lines) * (_LOWEST + texts)
            if needed <= height:
                break
        else:
            width -= self.verticalScrollBar().sizeHint().width() / zoom
            height = needed
        self.setTransform(QTransform.fromScale(zoom, zoom))
        self.setSceneRect(0, 0, width, height)
        pitch = min(_HIGHEST + texts, height / max(1, len(lines)))
        self._room = min(_WIDEST, width / max(map(len, lines), default=1))
        self._largest = min(_LARGEST_RADIUS, 0.4 * self._room, 0.31 * (pitch - texts))
        bottom = (height + pitch * len(lines) - texts) / 2
        for number, line in enumerate(lines):
            step = min(_WIDEST, width / len(line))
            for rank, name in enumerate(line):
                x = width / 2 + (rank - (len(line) - 1) / 2) * step
                self.nodes[name].setPos(QPointF(x, bottom - (number + 0.5) * pitch))
        self._bands = []
        for row in self.rows[1::2] if len(lines) > len(self.rows) else ():
            heights = [self.nodes[name].y() for name in row]
            top, depth = min(heights) - (pitch - texts) / 2, max(heights) - min(heights) + pitch
            self._bands.append(QRectF(0, top, width, depth))
        self.viewport().update()
        self._route_arrows()
        self._dress()

    def _route_arrows(self) -> None:
        """Bends them around the nodes at their largest, so that they keep still as sizes change."""
        for name, item in self.nodes.items():
            item.arrange(self._largest, self._room, self._captions.get(name, ""))
        for link, arrow in self.arrows.items():
            others = [item for name, item in self.nodes.items() if name not in link]
            both_ways = Link(eater=link.food, food=link.eater) in self.arrows
            food, eater = self.nodes[link.food], self.nodes[link.eater]
            arrow.bend = route(food, eater, others, both_ways, self.sceneRect())

    def _dress(self) -> None:
        smallest = min(_SMALLEST_RADIUS, self._largest / 2)
        for name, item in self.nodes.items():
            size = min(1, max(0, self._sizes.get(name, _USUAL_SIZE)))
            radius = round(2 * (smallest + size * (self._largest - smallest))) / 2
            item.arrange(radius, self._room, self._captions.get(name, ""))
            item.setOpacity(_FADED if name in self._faded else 1)
            marks = name == self.chosen, name in self._flagged
            if marks != (item.is_chosen, item.is_flagged):
                item.is_chosen, item.is_flagged = marks
                item.update()
        for link, arrow in self.arrows.items():
            arrow.width = self._widths.get(link, USUAL_WIDTH)
            arrow.caption = self._captions.get(link, "")
            arrow.is_chosen = self.chosen in (link, *link)
            arrow.setZValue(0.5 if arrow.is_chosen else 0)
            arrow.setOpacity(_FADED if any(end in self._faded for end in link) else 1)
            arrow.join(self.nodes[link.food], self.nodes[link.eater])
