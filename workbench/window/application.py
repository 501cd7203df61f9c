"""Running the workbench."""

import signal
import sys
import traceback
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import TracebackType

from pyqtgraph.util.garbage_collector import GarbageCollector
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QMessageBox

from engine.core.folders import user_folder
from engine.core.plugins.library import Library
from engine.core.texts.message import message
from engine.precompiling import Precompiler
from workbench.shell.session.worker import wait_for_workers
from workbench.shell.ui.language import language
from workbench.shell.ui.preferences import recall
from workbench.shell.ui.prompts import tell
from workbench.shell.ui.theme import ICON, apply_theme
from workbench.window.launcher.offer import make_pinnable
from workbench.window.main_window import MainWindow


def open_window(library: Library) -> MainWindow:
    language().load(library.added)
    language().switch(recall("language", ""))
    apply_theme(recall("theme", "system"))
    window = MainWindow(library)
    make_pinnable(window)
    window.show()
    return window


def launch(application: QApplication, library: Library, paths: Sequence[Path]) -> int:
    """Opens the window on these files, and returns the exit status once it has closed."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # as after a crash, the autosaves remain
    # Python would otherwise collect widgets on whichever thread happens to allocate.
    collector = GarbageCollector()
    application.setWindowIcon(QIcon(str(ICON)))
    application.styleHints().colorSchemeChanged.connect(
        lambda: apply_theme(recall("theme", "system"))
    )
    window = open_window(library)
    sys.excepthook = partial(_report, window)
    precompiler = Precompiler()
    window.workspace.page_ready.connect(lambda _: precompiler.start())
    window.start(paths)
    status = application.exec()
    precompiler.stop()
    collector.timer.stop()
    wait_for_workers()
    return status


def _report(
    window: MainWindow, kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    """Logs and shows a defect of the workbench. The worlds stay open, so that they can be saved."""
    log = user_folder() / "errors.log"
    with suppress(OSError):
        log.parent.mkdir(parents=True, exist_ok=True)
        log.write_text("".join(traceback.format_exception(kind, error, trace)), "utf-8")
    if not window.findChild(QMessageBox):
        tell(window, message("error.unexpected", reason=f"{kind.__name__}: {error}", file=str(log)))
