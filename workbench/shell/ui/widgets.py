"""Small widgets that keep users' text as text, and the application's translated."""

import html
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any, TypeVar

from PySide6.QtCore import QRect, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QAction, QColor, QIcon, QPainter, QPalette, QPixmap, QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QHBoxLayout,
    QLabel,
    QLayout,
    QListWidget,
    QListWidgetItem,
    QMenu,
    QPushButton,
    QScrollArea,
    QTabWidget,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from engine.core.texts.message import Message
from workbench.shell.ui.control_names import named
from workbench.shell.ui.images import untinted_icon
from workbench.shell.ui.language import Text, bind, follow, render
from workbench.shell.ui.theme import bind_icon

Box = TypeVar("Box", bound=QBoxLayout)
_LEGEND_LINES, _LINES_FOR_SCALES = 3, 2  # the most that a legend takes before it scrolls
STRETCH = None


def as_rich_text(text: str) -> str:
    return html.escape(text).replace("\n", "<br>")


def as_tooltip(text: str) -> str:
    """Escapes a text for a tooltip, which Qt takes for HTML if it looks like it."""
    return f"<qt>{as_rich_text(text)}</qt>" if text else ""


def as_caption(text: str) -> str:
    """Escapes a text for a menu, a tab or a button, which take & for a shortcut."""
    return text.replace("&", "&&")


class Label(QLabel):
    """A label of plain text that follows the language."""

    def __init__(
        self,
        text: Text = "",
        wrap: bool = False,
        role: QPalette.ColorRole = QPalette.ColorRole.WindowText,
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(wrap)
        self.setForegroundRole(role)
        self._text = text
        follow(self, lambda: self.say(self._text))

    def say(self, text: Text) -> None:
        self._text = text
        self.setText(render(text))

    def bold(self) -> "Label":
        font = self.font()
        font.setBold(True)
        self.setFont(font)
        return self


def hint(text: Text = "") -> Label:
    """Returns a grey label that wraps."""
    return Label(text, wrap=True, role=QPalette.ColorRole.PlaceholderText)


def warning() -> Label:
    """Returns an empty red label that wraps."""
    return Label(wrap=True, role=QPalette.ColorRole.BrightText)


class Choice(QComboBox):
    """A combo box of values, each with a text."""

    def __init__(self, options: Iterable[tuple[Any, Text]] = ()) -> None:
        super().__init__()
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(8)
        self._options: list[tuple[Any, Text]] = []
        self.offer(options)
        follow(self, self._relabel)

    def offer(self, options: Iterable[tuple[Any, Text]]) -> None:
        """Replaces the options. The chosen value stays chosen if it is still offered."""
        if (offered := list(options)) != self._options:
            chosen = self.value
            self._options = offered
            with QSignalBlocker(self):
                self.clear()
                self.addItems([render(text) for _, text in offered])
                self.choose(chosen)

    @property
    def value(self) -> Any:
        return self._options[self.currentIndex()][0] if self.currentIndex() >= 0 else None

    def choose(self, value: Any) -> None:
        values = [option for option, _ in self._options]
        if value in values:
            self.setCurrentIndex(values.index(value))

    def _relabel(self) -> None:
        for index, (_, text) in enumerate(self._options):
            self.setItemText(index, render(text))


def _is_figure(text: Text) -> bool:
    return text.key == "legend.or_more" if isinstance(text, Message) else not isinstance(text, str)


class LegendStrip(QListWidget):
    """Items that flow like words, in a widget just tall enough for a few lines of them."""

    def __init__(self) -> None:
        super().__init__()
        self._scales: list[tuple[int, int]] = []  # the first and the last row of each
        self.setFlow(self.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(self.ResizeMode.Adjust)
        self.setSpacing(2)
        self.setIconSize(QSize(14, 14))
        self.setFrameShape(self.Shape.NoFrame)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setAutoFillBackground(False)
        named(self, "control.legend")

    def show_entries(self, entries: Sequence[tuple[QIcon, Text]]) -> None:
        """Lists these. A name and the figures that follow it are a scale, and stay on one line."""
        self.clear()
        self._scales = []
        for is_figure, run in groupby(entries, lambda entry: _is_figure(entry[1])):
            first = self.count()
            for icon, text in run:
                self.addItem(QListWidgetItem(icon, render(text)))
            if is_figure and first:
                self._scales.append((first - 1, self.count() - 1))
        self.fit()

    def fit(self) -> None:
        """Takes the height of its lines, which differ if an arrow or accent is of another font."""
        self._break_before_scales()
        boxes = [self._box(row).translated(0, self.verticalOffset()) for row in range(self.count())]
        tops = sorted({box.top() for box in boxes})
        lines = _LEGEND_LINES + min(len(self._scales) // 2, _LINES_FOR_SCALES)
        if len(tops) > lines:  # nothing of the next line may show
            self.setFixedHeight(tops[lines])
        else:
            bottoms = (box.bottom() + 2 * self.spacing() for box in boxes)
            self.setFixedHeight(max(bottoms, default=0) + 3)

    def _box(self, row: int) -> QRect:
        return self.visualItemRect(self.item(row))

    def _break_before_scales(self) -> None:
        """Qt knows no line break, so the item before a broken scale takes the rest of its line."""
        fillers = [(first - 1, last) for first, last in self._scales if first]
        for filler, _ in fillers:
            self.item(filler).setData(Qt.ItemDataRole.SizeHintRole, None)
        self.doItemsLayout()
        for filler, last in fillers:
            before, name = self._box(filler), self._box(filler + 1)
            if before.top() == name.top() != self._box(last).top():
                room = self.viewport().width() - before.left() - name.width()
                self.item(filler).setSizeHint(QSize(max(room, before.width()), before.height()))
                self.doItemsLayout()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.fit()


def button(key: str, pressed: Callable[[], object]) -> QPushButton:
    """Returns a button with the text of that key, which Enter does not press."""
    created = QPushButton()
    created.setAutoDefault(False)
    bind(created, created.setText, key)
    created.clicked.connect(lambda: pressed())
    return created


def tool_button(action: QAction, size: int = 18) -> QToolButton:
    created = QToolButton()
    created.setIconSize(QSize(size, size))
    created.setDefaultAction(action)
    created.setAutoRaise(True)
    return created


def menu_button(menu: QMenu, icon: str, key: str) -> QToolButton:
    created = QToolButton(autoRaise=True, popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
    created.setMenu(menu)
    bind_icon(created, icon)
    bind(created, created.setToolTip, key)
    return created


def add_tab(tabs: QTabWidget, page: QWidget, key: str) -> None:
    tabs.addTab(page, "")
    bind(page, lambda text: tabs.setTabText(tabs.indexOf(page), text), key)


@lru_cache(maxsize=256)
def swatch(*stripes: str) -> QIcon:
    """Returns a square icon in stripes of these colours."""
    pixmap = QPixmap(32, 32)
    pixmap.fill(QColor("#70757d"))
    with QPainter(pixmap) as painter:
        for index, colour in enumerate(stripes):
            left = 2 + 28 * index // len(stripes)
            painter.fillRect(left, 2, 30 - left, 28, QColor(colour))
    return untinted_icon(pixmap)


def _filled(box: Box, parts: Sequence[QWidget | QLayout | None], grow: object) -> Box:
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QWidget):
            box.addWidget(part, int(part is grow))
        else:
            box.addLayout(part, int(part is grow))
    return box


def row(*parts: QWidget | QLayout | None, grow: object = None) -> QHBoxLayout:
    """Lays parts out side by side.

    ``grow`` takes the spare room, and STRETCH is an empty spring.
    """
    return _filled(QHBoxLayout(), parts, grow)


def column(*parts: QWidget | QLayout | None, grow: object = None) -> QVBoxLayout:
    """Lays parts out from top to bottom, as ``row`` does across."""
    return _filled(QVBoxLayout(), parts, grow)


def scrolling(content: QWidget) -> QScrollArea:
    """Wraps a widget in a scroll area with no frame."""
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QScrollArea.Shape.NoFrame)
    area.setWidget(content)
    for part in (content, area.viewport()):
        part.setAutoFillBackground(False)
    return area


def tab_stops(part: QWidget | QLayout) -> Iterator[QWidget]:
    """Yields the widgets that Tab can reach in a part, in the order in which they are laid out."""
    if isinstance(part, QWidget):
        if part.focusPolicy() & Qt.FocusPolicy.TabFocus:
            yield part
        elif layout := part.layout():
            yield from tab_stops(layout)
        return
    # Not by itemAt: PySide's wrapper of an item outlives it, and is later taken for another object.
    direct, holder = Qt.FindChildOption.FindDirectChildrenOnly, part.parentWidget()
    widgets = holder.findChildren(QWidget, options=direct) if holder else []
    parts: list[QWidget | QLayout] = [*widgets, *part.findChildren(QLayout, options=direct)]
    places = {part.indexOf(inner): inner for inner in parts}
    for place in sorted(places.keys() - {-1}):
        yield from tab_stops(places[place])


def holding(layout: QLayout, margin: int = 0) -> QWidget:
    """Wraps a layout in a widget."""
    widget = QWidget()
    layout.setContentsMargins(margin, margin, margin, margin)
    widget.setLayout(layout)
    return widget
