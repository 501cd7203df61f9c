"""The window's language. Whatever shows a text binds it here, and follows every switch."""

from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

from PySide6.QtCore import QLibraryInfo, QLocale, QObject, QTranslator, Signal, Slot
from PySide6.QtWidgets import QAbstractButton, QApplication

from engine.core.files.properties import application_bundles, language_code, system_language
from engine.core.texts.catalog import Catalog
from engine.core.texts.message import Message

Text = Message | str | float  # a str is shown as it is, never as a key

# Qt gives its own small buttons these texts when it makes them, and never again.
_SET_ONCE = (
    ("CloseButton", "Close Tab"), ("QTabBar", "Scroll Left"), ("QTabBar", "Scroll Right"),
    ("QDockWidget", "Float"), ("QDockWidget", "Close"),
)  # fmt: skip


class Language(QObject):
    """The language in use, with its catalog of texts."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.code = "en"
        self.bundles = application_bundles()
        self._load_catalogs()
        self._qt_texts = QTranslator(self)

    def load(self, plugin_folders: Iterable[Path]) -> None:
        self.bundles = application_bundles(plugin_folders)

    def choices(self) -> dict[str, str]:
        """Each language's name for itself, by code."""
        return {
            code: texts.get("language.name") or QLocale(code).nativeLanguageName().title() or code
            for code, texts in sorted(self.bundles.items())
        }

    def of_system(self) -> str:
        wanted = [*map(language_code, QLocale.system().uiLanguages()), system_language()]
        codes = (code for name in wanted for code in (name, name.split("_")[0]))
        return next((code for code in codes if code in self.bundles), "en")

    def switch(self, code: str) -> None:
        self.code = code if code in self.bundles else self.of_system()
        self._load_catalogs()
        locale = QLocale(self.code)
        QLocale.setDefault(locale)
        self._translate_qt()
        for window in QApplication.topLevelWidgets():
            window.setLocale(locale)
        self.changed.emit()

    def _load_catalogs(self) -> None:
        self.file_catalog = Catalog(self.bundles, self.code, format_number)  # for exported tables
        self.catalog = self.file_catalog.for_screen()

    def _translate_qt(self) -> None:
        old = [QApplication.translate(*source) for source in _SET_ONCE]
        QApplication.removeTranslator(self._qt_texts)
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if self._qt_texts.load(f"qtbase_{self.code}", folder):
            QApplication.installTranslator(self._qt_texts)
        new = dict(zip(old, (QApplication.translate(*s) for s in _SET_ONCE), strict=True))
        for window in QApplication.topLevelWidgets():
            for button in window.findChildren(QAbstractButton):
                for name in ("toolTip", "accessibleName"):
                    if text := new.get(button.property(name)):
                        button.setProperty(name, text)


@cache
def language() -> Language:
    return Language()


def format_number(value: float) -> str:
    if value != value:
        return "–"
    if abs(value) >= 1000 or value % 1 == 0:
        return QLocale().toString(float(value), "f", 0)
    return QLocale().toString(float(value), "g", 4 if abs(value) >= 100 else 3)


def render(text: Text) -> str:
    """Returns a message, a number or a plain string as the window's language shows it."""
    return language().catalog.render(text)


def tr(key: str, /, **values: Text) -> str:
    """Returns the text of a key in the window's language, with the values filled in."""
    return render(Message(key, values))


class _Binding(QObject):
    """A child of its owner, so that Qt disconnects it when the owner goes."""

    def __init__(self, owner: QObject, refresh: Callable[[], object]) -> None:
        super().__init__(owner)
        self._refresh = refresh
        language().changed.connect(self.refresh)

    @Slot()
    def refresh(self) -> None:
        self._refresh()


def follow(owner: QObject, refresh: Callable[[], object], now: bool = True) -> None:
    """Calls ``refresh`` after each change of language or theme, for as long as the owner lives."""
    _Binding(owner, refresh)
    if now:
        refresh()


def bind(owner: QObject, setter: Callable[[str], object], key: str, /, **values: Text) -> None:
    """Gives ``setter`` the text of a key, now and after each change of language."""
    follow(owner, lambda: setter(tr(key, **values)))
