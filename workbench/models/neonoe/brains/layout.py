"""Where the parts of a brain's picture stand: senses on the left, neurons, then decisions."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import (
    QFont,
    QFontMetricsF,
)
from PySide6.QtWidgets import QWidget

from engine.neonoe.minds.data.brains import Thought
from workbench.models.neonoe.brains.words import ACTIONS, SENSES, Node, labels_of, names_of
from workbench.models.neonoe.drawing.scent_words import Scents
from workbench.shell.ui.language import tr

KEY = (("brain.excites", 1), ("brain.inhibits", -1))  # each kind of link, with its sign
PADDING, KEY_LINE, _INDENT = 3, 22, 8
_LOWEST_ROW, _HIGHEST_ROW = 11, 44
_SMALLEST_TEXT = 10  # pixels
_USUAL_SHARE, _NAMES_SHARE = 0.6, 0.78  # of the width; past the second, names take two lines


class BrainLayout(NamedTuple):
    """Where each part of a brain's picture stands."""

    font: QFont
    boxes: list[list[QRectF]]  # by layer, then rank
    labels: list[list[str]]  # likewise
    senses_end: float  # where their links start
    heading: QRectF  # of the actions, since the map tells the last one and this the next
    memory: list[QRectF]  # the captions of its cells, as they are read and as they are written
    key: list[QRectF]

    def node_at(self, point: QPointF) -> Node | None:
        for layer, boxes in enumerate(self.boxes):
            for rank, box in enumerate(boxes):
                if box.contains(point):
                    return layer, rank
        return None


def least_height(thought: Thought, view: QWidget, scents: Scents = ()) -> int:
    """Returns the height that the picture needs at the view's width."""
    return _LOWEST_ROW * _rows(thought) * _lines(thought, view, scents)


def arrange(thought: Thought, view: QWidget, scents: Scents = ()) -> BrainLayout:
    """Fits the picture to the view's size."""
    font = view.font()
    lines = _lines(thought, view, scents)
    names = labels_of(thought, scents, folded=lines > 1)
    width = view.width()
    row = min(_HIGHEST_ROW, view.height() / _rows(thought))
    height, top = row * _rows(thought), (view.height() - row * _rows(thought)) / 2
    usual = view.fontInfo().pixelSize()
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
    entry = KEY_LINE + _widest([tr(text) for text, _ in KEY], font)
    key = [QRectF(n * entry, key_top, entry, line) for n in range(len(KEY))]
    boxes = [inputs, _spread(neurons, middle, disc), outputs]
    return BrainLayout(font, boxes, names, left, heading, captions, key)


def _lines(thought: Thought, view: QWidget, scents: Scents) -> int:
    """Names take two lines where the view is narrow."""
    font = view.font()
    font.setPixelSize(_SMALLEST_TEXT)
    columns = _columns(names_of(thought, scents), len(thought.written), font)
    too_wide = sum(columns) > view.width() * _NAMES_SHARE
    return 2 if too_wide else 1


def _rows(thought: Thought) -> int:
    """The key runs beneath the senses and the neurons."""
    return max(max(_input_rows(thought), len(thought.neurons)) + 1, _output_rows(thought))


def _input_rows(thought: Thought) -> int:
    """The cells of its memory share one row."""
    return len(thought.senses) - max(0, len(thought.written) - 1)


def _output_rows(thought: Thought) -> int:
    return 1 + len(thought.scores) + len(thought.pulls) + len(thought.laid) + bool(thought.written)


def _shared_row(row: QRectF, cells: int, font: QFont) -> list[QRectF]:
    """Returns the boxes of the memory's caption and of each of its cells."""
    caption = _widest([tr("brain.cells")], font)
    width = (row.width() - caption) / cells
    lefts = (row.left() + caption + cell * width for cell in range(cells))
    return [
        QRectF(row.left(), row.top(), caption, row.height()),
        *(QRectF(left + 1, row.top(), width - 1, row.height()) for left in lefts),
    ]


def _spread(count: int, column: QRectF, height: float) -> list[QRectF]:
    middles = (column.top() + (rank + 0.5) * column.height() / count for rank in range(count))
    return [QRectF(column.left(), y - height / 2, column.width(), height) for y in middles]


def _widest(names: list[str], font: QFont) -> float:
    lines = (line for name in names for line in name.splitlines())
    return max(map(QFontMetricsF(font).horizontalAdvance, lines), default=0) + 2 * PADDING + 1


def _columns(names: list[list[str]], cells: int, font: QFont) -> tuple[float, float]:
    """The widths of the senses, and of the outputs with their heading."""
    memory = _widest([tr("brain.cells")], font) + cells * (_widest(["0"], font) + 1)
    outputs = _INDENT + _widest([*names[ACTIONS], tr("brain.next")], font)
    return max(_widest(names[SENSES], font), memory), max(outputs, memory)
