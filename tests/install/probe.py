"""Run by an installed workbench: opens everything that it ships, and prints what it found."""

import json
import sys

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication, QDialog, QLabel

import engine
from engine.core.folders import examples
from workbench.cli.main import main
from workbench.shell.ui.language import language


def wait(seconds):
    loop = QEventLoop()
    QTimer.singleShot(round(seconds * 1000), loop.quit)
    loop.exec()


def opened(window):
    while not window.workspace.document or window.workspace.document.jobs.pending:
        wait(0.05)
    return window.workspace.document


def use():
    (window,) = (w for w in QApplication.topLevelWidgets() if hasattr(w, "workspace"))
    found = {"code": engine.__file__, "examples": sorted(examples())}
    opened(window)
    window.commands["step"].trigger()
    found["steps"] = opened(window).frame.tick > 0
    found["icon"] = not window.windowIcon().pixmap(32).isNull()
    found["languages"] = sorted(language().choices())
    for command in ("add_creatures", "ia_reference", "gallery"):
        window.commands[command].trigger()
    adding, manual, gallery = (d for d in window.findChildren(QDialog) if d.isVisible())
    while not any("Eats up to" in label.text() for label in adding.findChildren(QLabel)):
        wait(0.05)
    found["manual"] = "computeAction" in manual.reader.toPlainText()
    found["pictures"] = bool(gallery.tiles.item(0).icon().availableSizes())
    for name in sys.argv[1:]:
        window.files.open(examples()[name])
        found[name] = opened(window).name
    print(json.dumps(found))
    window.shut_down()
    return 0


QApplication.exec = lambda *_: use()
sys.exit(main([]))
