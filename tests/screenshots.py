"""Takes the gallery's pictures and the README's animation: python -m tests.screenshots

With the names of labs or examples, it takes only theirs.
"""

import os
import sys
from tempfile import TemporaryDirectory

from engine.labs.folders import PICTURE, read_lab, shipped_labs
from workbench.panels.help.gallery import PICTURE_SIZE, PICTURES
from workbench.shell.model_ui import all_uis

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtCore import QRect, Qt
from PySide6.QtWidgets import QApplication

from engine.core.folders import SHIPPED, examples
from engine.core.plugins.library import Library
from engine.core.texts.catalog import english
from engine.labs.deeds import edits_of
from engine.labs.plan import Deed
from engine.storage.opening import open_run
from tests.benchmarks.window import idle
from tests.support import neonoe
from workbench.shell.session.session import Session
from workbench.shell.session.worker import wait_for_workers
from workbench.window.application import open_window

TICKS = {
    "islands": 1100,
    "brains": 2000,
    "eden": 25_000,
    "arms-race": 2000,
    "foragers": 1500,
    "ants": 640,
    "lab-recapture": 14,
    "lab-predators": 110,
    "lab-epidemic": 20,
    "lab-moths": 190,
    "lab-bird": 10,
    "lab-guppies": 250,
    "lab-speciation": 1900,
    "lab-finches": 20,
    "lab-antibiotics": 28,
    "lab-pesticide": 3,
    "lab-tree-of-life": 3000,
    "lab-drift": 1,
    "lab-competition": 30,
    "lab-food-web": 3,
    "lab-hardy-weinberg": 30,
}
CLOSE_UPS = {  # in pixels to a cell
    "forest": 28,
    "lab-hardy-weinberg": 18,
    "lab-moths": 18,
    "lab-bird": 18,
    "lab-finches": 18,
    "lab-antibiotics": 18,
    "lab-pesticide": 18,
    "lab-food-web": 18,
    "lab-competition": 18,
}
WHOLE_LANDS = (
    "ants",
    "altruism",
    "islands",
    "seasons",
    "lab-drift",
    "lab-speciation",
    "lab-tree-of-life",
)
PICTURED = {"competition": "glade", "predators": "valley", "recapture": "warren"}  # or the first
THINNED = {"lab-hardy-weinberg": 300}  # creatures: its whole crowd would be drawn as dots
ANIMATION = "--skip 60 --ticks 12 --speed 3 --fps 15 --area 12,34,26,18 --size 792x360 --chart"


def settle(document):
    while document.jobs.pending:
        idle(0.05)
    idle(0.5)


def opened(path, most):
    run = open_run(path)
    if most:
        run.step()
        cap = Deed(set={"rules.max_creatures": most})
        run.edit(*edits_of(cap, run.simulation, (), english()))
    return run


def played(window, path, ticks, most):
    document = window.files.add(lambda: Session(opened(path, most)))
    document.call(lambda session: [session.run.step() for _ in range(ticks)])
    settle(document)
    return document


def take_tile(window, name, path, picture):
    played(window, path, TICKS.get(name, 200), THINNED.get(name))
    view, area = window.workspace.page.view, QRect()
    whole_land = name.startswith(WHOLE_LANDS)
    least = 9 if "neonoe" in window.workspace.document.kinds and not whole_land else 0
    least = CLOSE_UPS.get(name, least)
    view.zoom_by(max(1.15 if whole_land or name.startswith("minos") else 1.6, least / view.zoom))
    window.workspace.page.minimap.hide()
    share = 0.85 if whole_land else 0.55
    area.setSize(PICTURE_SIZE.scaled(view.size(), Qt.AspectRatioMode.KeepAspectRatio) * share)
    area.moveCenter(view.rect().center())
    if name == "lab-guppies":  # its bright males are in the top stream
        area.moveTop(0)
    smoothly = Qt.TransformationMode.SmoothTransformation
    view.grab(area).scaled(PICTURE_SIZE, mode=smoothly).save(str(picture))
    window.workspace.remove(window.workspace.page)


def main():
    QApplication([])
    window = open_window(Library())
    window.showNormal()
    window.resize(1366, 800)
    others = [name for ui in all_uis().values() for name in ui.examples]
    wanted = sys.argv[1:] or [*shipped_labs(), *others]
    for name in (name for name in shipped_labs() if name in wanted):
        folder = shipped_labs()[name]
        first = PICTURED.get(name) or read_lab(folder, Library()).plan.worlds[0]
        take_tile(window, f"lab-{name}", folder / f"{first}.toml", folder / PICTURE)
    take_examples(window, [name for name in others if name in wanted])
    window.shut_down()
    window.hide()  # or its docks would tell it that they hide, as it is deleted
    wait_for_workers()


def take_examples(window, names):
    for name in names:
        take_tile(window, name, examples()[name], PICTURES / f"{name}.png")
    if "savanna" in names:
        neonoe("record", "savanna", *ANIMATION.split(), "--out", SHIPPED / "docs" / "savanna.gif")


if __name__ == "__main__":
    with TemporaryDirectory() as os.environ["NEONOE_HOME"]:
        main()
