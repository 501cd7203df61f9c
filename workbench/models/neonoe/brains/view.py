"""A brain at work: what it senses and recalls on the left, its neurons, then what it decides."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPalette,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QToolTip, QWidget

from engine.core.jit.kernels import Array
from engine.core.texts.message import message
from engine.neonoe.minds.data.brains import Thought
from engine.neonoe.minds.data.steering import STEER
from engine.neonoe.records.brain_parts import input_label, neuron_name, output_label
from engine.port import senses
from workbench.shell.ui import theme
from workbench.shell.ui.colours import PALETTE
from workbench.shell.ui.language import follow, render, tr
from workbench.shell.ui.widgets import as_tooltip

SENSES, NEURONS, ACTIONS = range(3)
Node = tuple[int, int]  # its layer, and its rank there

_Role, _Align = QPalette.ColorRole, Qt.AlignmentFlag
_FLAGS = [name for name, sense in senses.SENSES.items() if sense.is_flag]
_NEVER_NEGATIVE = (*_FLAGS, "kin_count", "age", "cover")  # the others go down to -1
_LOWEST_ROW, _HIGHEST_ROW = 11, 44
_SMALLEST_TEXT = 10  # pixels
_USUAL_SHARE, _NAMES_SHARE = 0.6, 0.78  # of the width; past the second, names take two lines
_PADDING, _KEY_LINE, _INDENT = 3, 22, 8
_FOLDED_FROM = 14  # letters
_ARROWS = "↖↑↗←·→↙↓↘"  # by the signs of a step, row by row
_KEY = (("brain.excites", 1), ("brain.inhibits", -1))


class BrainLayout(NamedTuple):
    """Where each part of a brain's picture stands."""

    font: QFont
    boxes: list[list[QRectF]]  # by layer, then rank
    senses_end: float  # where their links start
    heading: QRectF  # of the actions, since the map tells the last one and this the next
    memory: list[QRectF]  # the captions of its cells, as they are read and as they are written
    key: list[QRectF]


def winner_of(thought: Thought) -> int:
    """Returns the rank of the action that it takes."""
    return list(thought.scores).index(thought.choice)


def _passed_over(thought: Thought) -> list[str]:
    """Returns the actions that it prefers to the one that it takes, and that are not possible."""
    return [name for name, n in thought.scores.items() if n > thought.scores[thought.choice]]


def _colour_of(value: float, opacity: float = 1) -> QColor:
    """Blue and orange, which any colour vision tells apart."""
    positive, negative = (4, 3) if theme.is_dark() else (0, 1)
    colour = QColor(PALETTE[positive if value >= 0 else negative])
    colour.setAlphaF(opacity)
    return colour


def link_pen(strength: float, widest: float, opacity: float) -> QPen:
    """Returns the pen for a link whose ``strength`` is from -1 to 1.

    A negative link is dashed, so that it needs no colour.
    """
    width = 0.5 + (widest - 0.5) * strength**2
    pen = QPen(_colour_of(strength, opacity), width, c=Qt.PenCapStyle.FlatCap)
    if strength < 0:
        pen.setDashPattern([4 / width, 3 / width])
    return pen


class BrainView(QWidget):
    """Draws a brain's last thought.

    Pointing at a sense, a neuron or an action leaves only its links, and gives its figures.
    """

    def __init__(self) -> None:
        super().__init__(mouseTracking=True)
        self.thought: Thought | None = None
        self.pointed: Node | None = None
        follow(self, lambda: self.present(self.thought))

    def present(self, thought: Thought | None) -> None:
        self.thought = thought
        if thought:
            self.setMinimumHeight(_LOWEST_ROW * _rows(thought) * self._lines(thought))
            action = self.names(thought)[ACTIONS][winner_of(thought)]
            self.setAccessibleName(tr("chart.value", name=message("inspector.brain"), value=action))
        self.update()

    @staticmethod
    def names(thought: Thought) -> list[list[str]]:
        """Returns the translated names of the senses, of the neurons and of the outputs."""
        return [
            [render(input_label(name)) for name in thought.senses],
            [render(input_label(neuron_name(place))) for place in thought.neurons],
            [render(output_label(name)) for name in thought.outputs],
        ]

    def labels(self, thought: Thought) -> list[list[str]]:
        """Returns the names as they are drawn: on two lines where the view is narrow, with the way
        that it steers, and only the numbers of the cells of its memory."""
        fold = _folded if self._lines(thought) > 1 else str
        labels = [[fold(name) for name in layer] for layer in self.names(thought)]
        if cells := len(thought.written):
            numbers = [str(cell + 1) for cell in range(cells)]
            labels[SENSES][-cells:] = labels[ACTIONS][-cells:] = numbers
        if thought.choice == STEER:
            dx, dy = np.sign(thought.step).tolist()
            labels[ACTIONS][winner_of(thought)] += " " + _ARROWS[3 * (dy + 1) + dx + 1]
        return labels

    def _lines(self, thought: Thought) -> int:
        font = self.font()
        font.setPixelSize(_SMALLEST_TEXT)
        columns = _columns(self.names(thought), len(thought.written), font)
        too_wide = sum(columns) > self.width() * _NAMES_SHARE
        return 2 if too_wide else 1

    def arrange(self, thought: Thought) -> BrainLayout:
        """Fits the picture to the view's size."""
        names = self.labels(thought)
        font = self.font()
        lines = self._lines(thought)
        width = self.width()
        row = min(_HIGHEST_ROW, self.height() / _rows(thought))
        height, top = row * _rows(thought), (self.height() - row * _rows(thought)) / 2
        usual = self.fontInfo().pixelSize()
        largest = max(_SMALLEST_TEXT, int(min(row / lines - 2, max(usual, row / 2.4))))
        for size in range(largest, _SMALLEST_TEXT - 1, -1):
            font.setPixelSize(size)
            left, right = _columns(names, len(thought.written), font)
            if left + right <= width * _USUAL_SHARE:
                break
        squeeze = min(1, width * _NAMES_SHARE / (left + right))
        left, right = left * squeeze, right * squeeze
        box = min(row - 1, (1 + lines) * size)

        neurons = len(thought.neurons)
        disc = min((height - row) / neurons - 2, (width - left - right) / 7, 40)
        line = min(row, 1.4 * size)
        key_top = top + height - line
        inputs = _spread(_input_rows(thought), QRectF(0, top, left, key_top - top), box)
        heading, *outputs = _spread(
            _output_rows(thought), QRectF(width - right, top, right, height), box
        )
        for pull in outputs[len(thought.scores) :][: len(thought.pulls)]:  # beneath "Steering"
            pull.setLeft(pull.left() + _INDENT)
        captions = []
        for side in (inputs, outputs) if thought.written else ():
            caption, *cells = _shared_row(side.pop(), len(thought.written), font)
            captions.append(caption)
            side.extend(cells)
        middle = QRectF((left + width - right - disc) / 2, top, disc, key_top - top)
        entry = _KEY_LINE + _widest([tr(text) for text, _ in _KEY], font)
        key = [QRectF(n * entry, key_top, entry, line) for n in range(len(_KEY))]
        boxes = [inputs, _spread(neurons, middle, disc), outputs]
        return BrainLayout(font, boxes, left, heading, captions, key)

    def describe(self, thought: Thought, node: Node) -> str:
        """Returns a node's tooltip: its level, then its heaviest links."""
        layer, rank = node
        names = self.names(thought)
        levels = thought.senses.values(), thought.neurons.values(), thought.outputs.values()
        level = list(levels[layer])[rank]
        if layer == NEURONS:
            others = names[SENSES] + names[ACTIONS]
            weights = np.concatenate([thought.into[rank], thought.out_of[rank]])
        else:
            others = names[NEURONS]
            weights = (thought.into if layer == SENSES else thought.out_of)[:, rank]
        lines = [tr("chart.value", name=names[layer][rank], value=round(level, 2))]
        if layer == ACTIONS:
            lines += _explanation(thought, list(thought.outputs)[rank])
        lines += (
            tr("brain.link", name=others[other], weight=round(float(weights[other]), 2))
            for other in np.argsort(-abs(weights))[:4]
        )
        return "\n".join(lines)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.thought:
            node = self._node_at(QPointF(event.pos()))
            text = self.describe(self.thought, node) if node else tr("brain.help")
            QToolTip.showText(event.globalPos(), as_tooltip(text), self)
            return True
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.present(self.thought)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point(self._node_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._point(None)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (thought := self.thought):
            return
        layout = self.arrange(thought)
        names = self.labels(thought)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(layout.font)
            painter.fillRect(self.rect(), theme.colour(_Role.Base))
            self._paint_links(painter, thought, layout)
            for box, name, (sense, level) in zip(
                layout.boxes[SENSES], names[SENSES], thought.senses.items(), strict=True
            ):
                if sense in thought.written:
                    _paint_balance(painter, box, name, level)
                else:
                    share = level if sense in _NEVER_NEGATIVE else (level + 1) / 2
                    _paint_gauge(painter, box, name, share)
            for box, neuron in zip(layout.boxes[NEURONS], thought.neurons.items(), strict=True):
                _paint_neuron(painter, box, *neuron)
            _paint_outputs(painter, thought, layout, names[ACTIONS])
            for box, (key, sign) in zip(layout.key, _KEY, strict=True):
                _paint_key(painter, box, tr(key), sign)

    def _node_at(self, point: QPointF) -> Node | None:
        layers = self.arrange(self.thought).boxes if self.thought else []
        nodes = ((layer, rank) for layer, its in enumerate(layers) for rank in range(len(its)))
        return next((n for n in nodes if layers[n[0]][n[1]].contains(point)), None)

    def _point(self, node: Node | None) -> None:
        if node != self.pointed:
            self.pointed = node
            self.update()

    def _paint_links(self, painter: QPainter, thought: Thought, layout: BrainLayout) -> None:
        widest = min(6, max(2.6, layout.boxes[NEURONS][0].width() / 7))
        winner = ACTIONS, winner_of(thought)
        links = []
        for layer, weights in ((SENSES, thought.into), (ACTIONS, thought.out_of)):
            for (neuron, rank), strength in np.ndenumerate(_strengths(weights)):
                if self.pointed:
                    pointed = self.pointed in ((layer, rank), (NEURONS, neuron))
                    opacity = 1 if pointed else 0.06
                elif (layer, rank) == winner:
                    opacity = 1
                else:
                    opacity = (0.06 + 0.84 * strength**2) * (1 if layer == SENSES else 0.45)
                box = layout.boxes[layer][rank]
                edge = layout.senses_end if layer == SENSES else layout.heading.left()
                end = QPointF(edge, box.center().y())
                line = QLineF(end, layout.boxes[NEURONS][neuron].center())
                links.append((float(opacity), float(strength), line))
        for opacity, strength, line in sorted(links, key=lambda link: link[0]):
            painter.setPen(link_pen(strength, widest, opacity))
            painter.drawLine(line)


def _rows(thought: Thought) -> int:
    """The key runs beneath the senses and the neurons."""
    return max(max(_input_rows(thought), len(thought.neurons)) + 1, _output_rows(thought))


def _input_rows(thought: Thought) -> int:
    """The cells of its memory share one row."""
    return len(thought.senses) - max(0, len(thought.written) - 1)


def _output_rows(thought: Thought) -> int:
    return 1 + len(thought.scores) + len(thought.pulls) + bool(thought.written)


def _shared_row(row: QRectF, cells: int, font: QFont) -> list[QRectF]:
    """Returns the boxes of the memory's caption and of each of its cells."""
    caption = _widest([tr("brain.cells")], font)
    width = (row.width() - caption) / cells
    lefts = (row.left() + caption + cell * width for cell in range(cells))
    return [
        QRectF(row.left(), row.top(), caption, row.height()),
        *(QRectF(left + 1, row.top(), width - 1, row.height()) for left in lefts),
    ]


def _explanation(thought: Thought, output: str) -> list[str]:
    if output in thought.pulls:
        return [tr("brain.pulls.help")]
    if output in thought.written:
        return [tr("brain.written.help")]
    return [tr("brain.impossible")] if output in _passed_over(thought) else []


def _spread(count: int, column: QRectF, height: float) -> list[QRectF]:
    middles = (column.top() + (rank + 0.5) * column.height() / count for rank in range(count))
    return [QRectF(column.left(), y - height / 2, column.width(), height) for y in middles]


def _folded(name: str) -> str:
    """At the space that is nearest to its middle."""
    spaces = [at for at, letter in enumerate(name) if letter == " "]
    if len(name) < _FOLDED_FROM or not spaces:
        return name
    at = min(spaces, key=lambda space: abs(2 * space - len(name)))
    return f"{name[:at]}\n{name[at + 1 :]}"


def _widest(names: list[str], font: QFont) -> float:
    lines = (line for name in names for line in name.splitlines())
    return max(map(QFontMetricsF(font).horizontalAdvance, lines), default=0) + 2 * _PADDING + 1


def _columns(names: list[list[str]], cells: int, font: QFont) -> tuple[float, float]:
    """The widths of the senses, and of the outputs with their heading."""
    memory = _widest([tr("brain.cells")], font) + cells * (_widest(["0"], font) + 1)
    outputs = _INDENT + _widest([*names[ACTIONS], tr("brain.next")], font)
    return max(_widest(names[SENSES], font), memory), max(outputs, memory)


def _strengths(weights: Array) -> Array:
    """Against the heaviest of the layer."""
    found: Array = weights / max(1.0, float(abs(weights).max(initial=0)))
    return found


def _write(painter: QPainter, box: QRectF, text: str, role: QPalette.ColorRole) -> None:
    room = box.adjusted(_PADDING, -4, -_PADDING, 4)
    elide = QFontMetricsF(painter.font()).elidedText
    lines = (elide(line, Qt.TextElideMode.ElideRight, room.width()) for line in text.splitlines())
    painter.setPen(theme.colour(role))
    painter.drawText(room, _Align.AlignVCenter, "\n".join(lines))


def _paint_gauge(
    painter: QPainter, box: QRectF, name: str, share: float, wins: bool = False
) -> None:
    """The winner is in reverse, which needs no colour either."""
    painter.fillRect(box, theme.colour(_Role.Text if wins else _Role.Window))
    if not wins:
        filled = QRectF(box.topLeft(), box.size())
        filled.setWidth(box.width() * min(1, max(0, share)))
        painter.fillRect(filled, _colour_of(1, 0.3))
    _write(painter, box, name, _Role.Base if wins else _Role.Text)


def _paint_balance(painter: QPainter, box: QRectF, name: str, level: float) -> None:
    """A bar from the middle: to the right for a level above 0, to the left for one below."""
    painter.fillRect(box, theme.colour(_Role.Window))
    bar = QRectF(box.center().x(), box.top(), level * box.width() / 2, box.height())
    painter.fillRect(bar.normalized(), _colour_of(level, 0.35))
    _write(painter, box, name, _Role.Text)


def _paint_outputs(
    painter: QPainter, thought: Thought, layout: BrainLayout, labels: list[str]
) -> None:
    _write(painter, layout.heading, tr("brain.next"), _Role.PlaceholderText)
    for caption in layout.memory:
        _write(painter, caption, tr("brain.cells"), _Role.Text)
    lowest, highest = min(thought.scores.values()), max(thought.scores.values())
    struck_out = QFont(layout.font)
    struck_out.setStrikeOut(True)
    outputs = zip(layout.boxes[ACTIONS], labels, thought.outputs.items(), strict=True)
    for box, label, (name, level) in outputs:
        painter.setFont(struck_out if name in _passed_over(thought) else layout.font)
        if name in thought.scores:
            share = (level - lowest) / (highest - lowest or 1)
            _paint_gauge(painter, box, label, share, name == thought.choice)
        else:
            _paint_balance(painter, box, label, level)
    painter.setFont(layout.font)


def _paint_neuron(painter: QPainter, box: QRectF, place: int, level: float) -> None:
    """A disc that grows with its activity and bears its sign, beside the neuron's number."""
    centre = box.center()
    radius = box.width() / 2
    number = str(place + 1)
    size = QFontMetricsF(painter.font()).size(0, number)
    tag = QRectF(box.topRight() + QPointF(-1, -size.height() / 3), size)
    painter.fillRect(tag, theme.colour(_Role.Base))
    painter.setPen(theme.colour(_Role.Text))
    painter.drawText(tag, _Align.AlignCenter, number)
    painter.setPen(QPen(theme.colour(_Role.PlaceholderText), 1))
    painter.setBrush(theme.colour(_Role.Base))
    painter.drawEllipse(box)
    inner = radius * abs(level) ** 0.5
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(_colour_of(level))
    painter.drawEllipse(centre, inner, inner)
    painter.setPen(QPen(theme.colour(_Role.Base), max(1.3, radius / 7)))
    across, down = QPointF(inner / 2, 0), QPointF(0, inner / 2)
    painter.drawLine(centre - across, centre + across)
    if level >= 0:  # the minus sign becomes a plus
        painter.drawLine(centre - down, centre + down)


def _paint_key(painter: QPainter, box: QRectF, text: str, sign: int) -> None:
    start = QPointF(box.left() + _PADDING, box.center().y())
    painter.setPen(link_pen(sign, 2, 1))
    painter.drawLine(start, start + QPointF(18, 0))
    _write(painter, box.adjusted(_KEY_LINE, 0, 0, 0), text, _Role.PlaceholderText)
