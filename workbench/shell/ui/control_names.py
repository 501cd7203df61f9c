"""The names that a screen reader gives to controls.

A control that has no name of its own takes the one that a sighted user would give it: the label
beside it, its tooltip, its placeholder or, for a list or a text, the title of what holds it.
"""

from collections.abc import Iterator
from typing import TypeVar, cast

from PySide6.QtCore import QObject, Qt, QTimer, Slot
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QBoxLayout,
    QComboBox,
    QDockWidget,
    QFormLayout,
    QGridLayout,
    QGroupBox,
    QHeaderView,
    QLabel,
    QLayout,
    QLineEdit,
    QProgressBar,
    QScrollArea,
    QScrollBar,
    QStackedWidget,
    QTabBar,
    QTabWidget,
    QWidget,
)

from workbench.shell.ui.language import Text, bind, follow, tr

Control = TypeVar("Control", bound=QWidget)
_CONTROLS = (
    QAbstractButton, QAbstractScrollArea, QAbstractSlider, QAbstractSpinBox, QComboBox, QLineEdit,
    QProgressBar,
)  # fmt: skip
_SILENT = (QScrollBar, QHeaderView, QLabel, QTabBar)  # Qt reads out their role or their text
_HOLDERS = (QGroupBox, QDockWidget, QStackedWidget, QScrollArea)
_DIRECT = Qt.FindChildOption.FindDirectChildrenOnly
_BORROWED = "borrowed_name"  # the property that tells such a name from a control's own
_LONGEST_LABEL = 70  # letters; more make a sentence
_OF_QT = {  # the buttons that Qt makes and leaves nameless, by their class
    "QToolBarExtension": "control.more",
    "QLineEditIconButton": "control.clear",
}


def named(control: Control, key: str, /, **values: Text) -> Control:
    """Gives a control the text of that key as its name, for good."""
    bind(control, control.setAccessibleName, key, **values)
    return control


def name_controls(root: QWidget) -> None:
    """Names each control under ``root`` that has no name of its own."""
    for widget in root.findChildren(QWidget):
        _name(widget)


class _Namer(QObject):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(lambda: name_controls(window))
        # At once for what the reader is about to say, and the rest when the labels are in place.
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._note_focus)
        for dock in window.findChildren(QDockWidget):
            dock.visibilityChanged.connect(lambda _: self._timer.start())
        follow(self, self._timer.start)

    @Slot(QWidget, QWidget)
    def _note_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if new:
            _name(new)
            self._timer.start()


def keep_controls_named(window: QWidget) -> None:
    """Names the controls of a window and of its dialogs, as they come and in each language."""
    _Namer(window)


def _name(widget: QWidget) -> None:
    is_custom = widget.focusPolicy() & Qt.FocusPolicy.TabFocus
    if not (isinstance(widget, _CONTROLS) or is_custom) or isinstance(widget, _SILENT):
        return
    present = widget.accessibleName()
    if present and present != widget.property(_BORROWED):
        return
    has_caption = isinstance(widget, QAbstractButton) and any(map(str.isalpha, widget.text()))
    name = "" if has_caption else next(filter(None, map(_plain, _candidates(widget))), "")
    if name != present:
        widget.setProperty(_BORROWED, name)
        widget.setAccessibleName(name)


def _plain(text: str) -> str:
    if text.startswith("<qt>"):
        text = QTextDocumentFragment.fromHtml(text).toPlainText()
    return next(iter(text.splitlines()), "").strip(" :\u00a0")


def _candidates(widget: QWidget) -> Iterator[str]:
    if key := _OF_QT.get(widget.metaObject().className()):
        yield tr(key)
    if isinstance(widget, QTabWidget):
        yield tr("control.tabs")
    if isinstance(widget, QProgressBar):
        yield tr("control.progress")
    if isinstance(widget, QAbstractButton):
        yield widget.toolTip()
    for part in _with_wrappers(widget):
        if part is not widget:
            yield part.accessibleName()
        if label := _label_of(part):
            if isinstance(widget, QComboBox) and not label.buddy() and "&" not in label.text():
                label.setBuddy(widget)  # on Linux, Qt says a combo box's label only if it is one
            yield label.text()
    yield widget.toolTip()
    yield str(widget.property("placeholderText") or "")
    if isinstance(widget, QAbstractScrollArea):
        yield from _titles_around(widget)


def _with_wrappers(widget: QWidget) -> Iterator[QWidget]:
    """Yields a widget, then the parents that only wrap it, as a spin box does its line."""
    yield widget
    while (parent := widget.parentWidget()) and not isinstance(parent, _HOLDERS):
        if parent.isWindow() and not isinstance(parent.parentWidget(), QComboBox):
            return
        yield (widget := parent)


def _label_of(widget: QWidget) -> QLabel | None:
    """Returns the label of a widget's row in a form, or else the one just before it."""
    parent = widget.parentWidget()
    if not parent or (layout := parent.layout()) is None:
        return None
    labels = parent.findChildren(QLabel, options=_DIRECT)
    for holder, index in reversed(_way_to(widget, layout)):
        for label in labels:
            if _is_just_before(label, holder, index) and 0 < len(label.text()) <= _LONGEST_LABEL:
                return label
    return None


def _way_to(widget: QWidget, layout: QLayout) -> list[tuple[QLayout, int]]:
    """Returns the layouts that hold a widget from the outside in, and its place in each."""
    if (index := layout.indexOf(widget)) >= 0:
        return [(layout, index)]
    for inner in layout.findChildren(QLayout, options=_DIRECT):
        if way := _way_to(widget, inner):
            return [(layout, layout.indexOf(inner)), *way]
    return []


def _is_just_before(label: QLabel, layout: QLayout, index: int) -> bool:
    """It goes by indices: PySide's wrapper of a layout's item outlives the item, and is then
    returned for whatever takes its address."""
    if (own := layout.indexOf(label)) < 0:
        return False
    if isinstance(layout, QFormLayout):
        rows = [cast(tuple[int, ...], layout.getItemPosition(n))[0] for n in (own, index)]
        return rows[0] == rows[1]
    if isinstance(layout, QGridLayout):
        cells = [cast(tuple[int, ...], layout.getItemPosition(n))[:2] for n in (own, index)]
        return cells[1] == (cells[0][0], cells[0][1] + 1)
    is_hint = label.wordWrap() and not label.font().bold()
    return isinstance(layout, QBoxLayout) and own == index - 1 and not is_hint


def _titles_around(widget: QWidget) -> Iterator[str]:
    while parent := widget.parentWidget():
        tabs = parent.parentWidget()
        if isinstance(tabs, QTabWidget):
            yield tabs.tabText(tabs.indexOf(widget)).replace("&&", "&")
        elif isinstance(parent, QGroupBox):
            yield parent.title().replace("&&", "&")
        elif isinstance(parent, QDockWidget) or parent.isWindow():
            yield parent.windowTitle()
        widget = parent
