"""Paints a brain's thought where its layout says: gauges, neurons and links."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QPainter,
    QPalette,
    QPen,
)

from engine.core.jit.kernels import Array
from engine.neonoe.minds.data.brain_layout import NEARBY_SMELLS, SMELLS
from engine.neonoe.minds.data.brains import Thought
from engine.port import senses
from workbench.models.neonoe.brains.layout import KEY, KEY_LINE, PADDING, BrainLayout
from workbench.models.neonoe.brains.words import (
    ACTIONS,
    NEURONS,
    SENSES,
    Node,
    passed_over,
    winner_of,
)
from workbench.shell.ui import theme
from workbench.shell.ui.colours import PALETTE
from workbench.shell.ui.language import tr

_Role, _Align = QPalette.ColorRole, Qt.AlignmentFlag
_FLAGS = [name for name, sense in senses.SENSES.items() if sense.is_flag]
_NEVER_NEGATIVE = (
    *_FLAGS,
    "kin_count",
    "age",
    "cover",
    *SMELLS,
    *NEARBY_SMELLS,
)  # the others go down to -1


def paint_brain(
    painter: QPainter, thought: Thought, layout: BrainLayout, pointed: Node | None
) -> None:
    """Paints a thought. Where a node is ``pointed`` at, only its links stand out."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setFont(layout.font)
    _paint_links(painter, thought, layout, pointed)
    for box, name, (sense, level) in zip(
        layout.boxes[SENSES], layout.labels[SENSES], thought.senses.items(), strict=True
    ):
        if sense in thought.written:
            _paint_balance(painter, box, name, level)
        else:
            share = level if sense in _NEVER_NEGATIVE else (level + 1) / 2
            _paint_gauge(painter, box, name, share)
    for box, neuron in zip(layout.boxes[NEURONS], thought.neurons.items(), strict=True):
        _paint_neuron(painter, box, *neuron)
    _paint_outputs(painter, thought, layout)
    for box, (key, sign) in zip(layout.key, KEY, strict=True):
        _paint_key(painter, box, tr(key), sign)


def link_pen(strength: float, widest: float, opacity: float) -> QPen:
    """Returns the pen for a link whose ``strength`` is from -1 to 1.

    A negative link is dashed, so that it needs no colour.
    """
    width = 0.5 + (widest - 0.5) * strength**2
    pen = QPen(_colour_of(strength, opacity), width, c=Qt.PenCapStyle.FlatCap)
    if strength < 0:
        pen.setDashPattern([4 / width, 3 / width])
    return pen


def _colour_of(value: float, opacity: float = 1) -> QColor:
    """Blue and orange, which any colour vision tells apart."""
    positive, negative = (4, 3) if theme.is_dark() else (0, 1)
    colour = QColor(PALETTE[positive if value >= 0 else negative])
    colour.setAlphaF(opacity)
    return colour


def _paint_links(
    painter: QPainter, thought: Thought, layout: BrainLayout, pointed: Node | None
) -> None:
    widest = min(6, max(2.6, layout.boxes[NEURONS][0].width() / 7))
    winner = ACTIONS, winner_of(thought)
    links = []
    for layer, weights in ((SENSES, thought.into), (ACTIONS, thought.out_of)):
        for (neuron, rank), strength in np.ndenumerate(_strengths(weights)):
            if pointed:
                is_its = pointed in ((layer, rank), (NEURONS, neuron))
                opacity = 1 if is_its else 0.06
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


def _strengths(weights: Array) -> Array:
    """Against the heaviest of the layer."""
    found: Array = weights / max(1.0, float(abs(weights).max(initial=0)))
    return found


def _write(painter: QPainter, box: QRectF, text: str, role: QPalette.ColorRole) -> None:
    room = box.adjusted(PADDING, -4, -PADDING, 4)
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


def _paint_outputs(painter: QPainter, thought: Thought, layout: BrainLayout) -> None:
    _write(painter, layout.heading, tr("brain.next"), _Role.PlaceholderText)
    for caption in layout.memory:
        _write(painter, caption, tr("brain.cells"), _Role.Text)
    lowest, highest = min(thought.scores.values()), max(thought.scores.values())
    struck_out = QFont(layout.font)
    struck_out.setStrikeOut(True)
    outputs = zip(
        layout.boxes[ACTIONS], layout.labels[ACTIONS], thought.outputs.items(), strict=True
    )
    for box, label, (name, level) in outputs:
        painter.setFont(struck_out if name in passed_over(thought) else layout.font)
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
    start = QPointF(box.left() + PADDING, box.center().y())
    painter.setPen(link_pen(sign, 2, 1))
    painter.drawLine(start, start + QPointF(18, 0))
    _write(painter, box.adjusted(KEY_LINE, 0, 0, 0), text, _Role.PlaceholderText)
