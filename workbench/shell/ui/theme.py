"""Light and dark themes, and icons that follow them."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

import qtawesome
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QColor, QIcon, QPalette
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QProxyStyle,
    QStyle,
    QStyleOption,
    QTabBar,
    QWidget,
)

from workbench.shell.ui.language import follow, language

ICON = Path(__file__).with_name("icon.svg")
THEMES = ("system", "light", "dark")
_Role = QPalette.ColorRole
# Light, then dark.
_COLOURS = {
    (_Role.Window, _Role.Button): ("#f1f2f4", "#2b2e33"),
    (_Role.Base, _Role.ToolTipBase): ("#ffffff", "#1e2024"),
    (_Role.AlternateBase,): ("#f5f6f8", "#25282c"),
    (_Role.Text, _Role.WindowText, _Role.ButtonText, _Role.ToolTipText): ("#1d2126", "#e4e6e9"),
    (_Role.PlaceholderText,): ("#666d76", "#9aa0a8"),
    (_Role.Highlight, _Role.Accent): ("#2a6fb8", "#3d7fc4"),
    (_Role.HighlightedText,): ("#ffffff", "#ffffff"),
    (_Role.Link,): ("#1a5fa8", "#79b4f0"),
    (_Role.BrightText,): ("#b3261e", "#ff8a80"),  # used for faults
    (_Role.Mid,): ("#c9cdd3", "#484d55"),
}
_DISABLED = ("#9ca2aa", "#6c727a")
_TAB_MARGINS, _ACCENT = 12, QSize(0, 4)
_LENT: ContextVar[QPalette | None] = ContextVar("palette", default=None)


def _palette(dark: bool) -> QPalette:
    palette = QPalette(QColor(_COLOURS[_Role.Window, _Role.Button][dark]))
    for roles, colours in _COLOURS.items():
        for role in roles:
            palette.setColor(role, QColor(colours[dark]))
    for role in (_Role.Text, _Role.WindowText, _Role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(_DISABLED[dark]))
    return palette


def apply_theme(name: str) -> None:
    system_is_dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    dark = name == "dark" or (name != "light" and system_is_dark)
    palette = _palette(dark)
    if QApplication.style().name() != "fusion":  # the one style that obeys palettes everywhere
        QApplication.setStyle("fusion")
    QApplication.setPalette(palette)
    if dark:  # or an empty box could not be told from the window
        palette.setColor(_Role.Base, palette.color(_Role.Mid))
    for kind in ("QCheckBox", "QGroupBox"):
        QApplication.setPalette(palette, kind)  # type: ignore[arg-type]
    language().changed.emit()


def colour(role: QPalette.ColorRole) -> QColor:
    """Returns the theme's colour for a role."""
    return (_LENT.get() or QApplication.palette()).color(role)


@contextmanager
def on_paper() -> Iterator[QPalette]:
    """Makes ``colour`` give the light theme's for a while. Gives that palette, for widgets."""
    before = _LENT.set(palette := _palette(dark=False))
    try:
        yield palette
    finally:
        _LENT.reset(before)


def is_dark() -> bool:
    return colour(_Role.Window).lightness() < 128


def outline_check_marks(view: QWidget) -> None:
    """Makes a list's check boxes show in the dark theme, where Fusion draws them too dark."""

    def recolour() -> None:
        palette = QPalette()
        palette.setColor(_Role.Window, colour(_Role.PlaceholderText if is_dark() else _Role.Window))
        view.setPalette(palette)

    follow(view, recolour)


class _TabStyle(QProxyStyle):
    """Fusion cuts the top off an É on a tab that is not in front, and its wide margins leave a
    dock's tabs no room for their names."""

    def pixelMetric(  # noqa: N802
        self,
        metric: QStyle.PixelMetric,
        option: QStyleOption | None = None,
        widget: QWidget | None = None,
    ) -> int:
        if metric == QStyle.PixelMetric.PM_TabBarTabHSpace:
            return _TAB_MARGINS
        return super().pixelMetric(metric, option, widget)

    def sizeFromContents(  # noqa: N802
        self,
        kind: QStyle.ContentsType,
        option: QStyleOption,
        size: QSize,
        widget: QWidget | None = None,
    ) -> QSize:
        usual = self.baseStyle().sizeFromContents(kind, option, size, widget)
        return usual + _ACCENT if kind == QStyle.ContentsType.CT_TabBarTab else usual


@cache
def _tab_style() -> QStyle:
    style = _TabStyle("fusion")
    style.setParent(QApplication.instance())
    return style


def fit_tabs(window: QWidget) -> None:
    """Gives a window's tab bars ``_TabStyle``. Other widgets would be slowed by its Python."""
    for bar in window.findChildren(QTabBar):
        if not bar.testAttribute(Qt.WidgetAttribute.WA_SetStyle):
            bar.setStyle(_tab_style())


def icon(name: str) -> QIcon:
    """Returns a Material Design icon in the theme's colour."""
    found: QIcon = qtawesome.icon(
        f"mdi6.{name}", color=colour(_Role.ButtonText), color_disabled=_DISABLED[is_dark()]
    )
    return found


def bind_icon(owner: QAction | QAbstractButton, name: str) -> None:
    """Sets an icon, now and after each change of theme."""
    follow(owner, lambda: owner.setIcon(icon(name)))
