"""The command that adds the launcher, or takes it away."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from engine.core.texts.message import message
from workbench.shell.ui.prompts import ask, inform, tell

if sys.platform == "win32":
    from workbench.window.launcher import windows as system
else:
    from workbench.window.launcher import freedesktop as system


def command() -> list[str]:
    """What starts this very workbench, with the files that follow if there are any."""
    if launcher := os.environ.get("NEONOE_LAUNCHER"):
        return [launcher, "open"]
    python = Path(sys.executable)
    windowless = python.with_name("pythonw.exe")
    # Without -P, Python would import from the folder of the file that is being opened.
    return [str(windowless if windowless.is_file() else python), "-P", "-m", "workbench", "open"]


def make_pinnable(window: QWidget) -> None:
    """Makes a pin of this window on Windows' taskbar start the workbench."""
    if sys.platform == "win32":
        system.describe_to_taskbar(window, command())


def offer_launcher(window: QWidget) -> None:
    def attempt(change: Callable[[], str]) -> None:
        try:
            inform(window, message(change()))
        except OSError as error:
            tell(window, message("launcher.failed", reason=str(error)))

    def add() -> str:
        return "launcher.added" if system.add(command()) else "launcher.added_alone"

    def remove() -> str:
        system.remove()
        return "launcher.removed"

    if sys.platform == "darwin":
        inform(window, message("launcher.not_on_macos"))
    elif os.path.lexists(system.entry()):
        answers = {"launcher.renew": lambda: attempt(add), "button.remove": lambda: attempt(remove)}
        ask(window, message("launcher.present"), answers)
    else:
        ask(window, message("launcher.question"), {"button.add": lambda: attempt(add)})
