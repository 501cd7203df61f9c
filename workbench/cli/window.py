"""Opening the workbench, or saying why this computer cannot."""

import ctypes
import os
import sys
from argparse import Namespace
from pathlib import Path

from engine.core.plugins.library import Library
from engine.core.texts.catalog import Catalog
from engine.core.texts.message import Message, message
from workbench.cli.terminal import say

NO_WINDOW = 1


def show(options: Namespace, catalog: Catalog) -> int:
    from engine.labs.folders import lab_folder, read_lab
    from engine.storage.opening import expand, locate, plan

    library = Library(options.plugins)
    paths = [locate(name) for name in options.files]
    # Bad input is refused here, as by "neonoe run".
    plan(expand([path for path in paths if not lab_folder(path)]), library)
    for folder in filter(None, map(lab_folder, paths)):
        read_lab(folder, library)
    try:
        from PySide6 import QtCore, QtWidgets
    except ImportError as error:
        say(catalog.render(message("cli.no_window", reason=str(error))), sys.stderr)
        return NO_WINDOW

    def explain(kind: QtCore.QtMsgType, _: object, text: str) -> None:
        if kind == QtCore.QtMsgType.QtFatalMsg:  # Qt aborts as soon as this returns
            plugins = QtCore.QLibraryInfo.path(QtCore.QLibraryInfo.LibraryPath.PluginsPath)
            reason = _diagnosis(Path(plugins)) or text.splitlines()[0]
            say(catalog.render(message("cli.no_window", reason=reason)), sys.stderr)
            sys.stderr.flush()
            os._exit(NO_WINDOW)

    QtCore.qInstallMessageHandler(explain)
    application = QtWidgets.QApplication(sys.argv[:1])
    QtCore.qInstallMessageHandler(None)

    from workbench.window.application import launch

    return launch(application, library, paths)


def _diagnosis(plugins: Path) -> Message | str:
    """Says why Qt cannot start, since its own message often blames the wrong library."""
    if sys.platform != "linux":
        return ""
    if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        return message("cli.no_display")
    try:
        ctypes.CDLL(str(plugins / "platforms" / "libqxcb.so"))
    except OSError as error:
        return str(error)
    return message("cli.display_refused")
