"""Uses the real window at random, often without waiting for it."""

import shutil
from collections import Counter
from functools import partial
from itertools import count
from random import Random

import tomli_w
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QSlider,
)

from tests.engine.worlds import LIVELY
from tests.support import ROOT
from tests.workbench.desk import LEFT
from tests.workbench.monkey.ledger import Ledger, content, whereabouts
from tests.workbench.monkey.weather import FLOOD, check_calm, storms
from workbench.models.neonoe.editor.toolbox import Toolbox
from workbench.models.neonoe.window_setup import WindowSetup
from workbench.shell.forms.fields import NumberBox
from workbench.shell.ui.language import language, tr
from workbench.shell.ui.theme import apply_theme

MAX_TABS = 4
WANDERER = 'kind = "rules"\n[[rules]]\ndo = "wander"\n'
TYPED = ("0", "3", "12,5", "0.5", "1,000", "600000", "-1", "x", "")
KEYS = {
    "Space": 6, "F6": 10, "Ctrl+Z": 9, "Ctrl+Y": 5, "Ctrl+S": 5, "Ctrl+Alt+S": 1.5,
    "Ctrl+Shift+S": 1, "Ctrl+W": 2.5, "Ctrl+R": 1, "Ctrl+B": 0.4, "Del": 1, "Esc": 1, "Ctrl+F": 0.5,
    "Ctrl+,": 1, "Ctrl+Shift+A": 0.4, "Ctrl+I": 0.4, "Ctrl+Up": 1, "Ctrl+Down": 1, "Ctrl+0": 1,
    "+": 0.5, "]": 1, "[": 1, **dict.fromkeys("VBLRFEIMSCGA", 1.2),
    **dict.fromkeys(["Ctrl+A", "Ctrl+C", "Ctrl+X", "Ctrl+V", "X", "Y", "N", "F2"], 0.8),
}  # fmt: skip
MOVES = {
    "key": 40, "stroke": 20, "material": 4, "tab": 6, "dock": 3, "rewind": 6, "slider": 5,
    "typing": 2, "open": 4, "language": 0.6, "theme": 0.2, "change_on_disk": 0.6, "wait": 5,
    "check_stroke": 1.5, "check_rewind": 0.6, "check_events_end": 4, "check_background": 0.8,
}  # fmt: skip


class Monkey:
    def __init__(self, desk, seed, monkeypatch):
        self.desk, self.random, self.done = desk, Random(seed), Counter()
        self.workspace, self._numbers = desk.window.workspace, count()
        self.ledger, self._originals = Ledger(desk, monkeypatch, self.done), self._write_worlds()

    def act(self):
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if modal := QApplication.activeModalWidget():
            move, arguments = "answer", [modal]
        elif (dialogs := self.desk.shown(QDialog)) and self.random.random() < 0.5:
            move, arguments = "dialog", [self.random.choice(dialogs)]
        elif not self.workspace.pages:
            move, arguments = "open", []
        elif not self.desk.page:
            move, arguments = self.random.choice(["key", "tab", "wait"]), []
        else:
            move, arguments = self._pick(MOVES), []
        self.done[move] += 1
        getattr(self, move)(*arguments)
        self.ledger.check_closed()

    def finish(self):
        """Quits, saving whatever it is asked about."""
        while self.desk.window.isVisible():
            if modal := QApplication.activeModalWidget():
                self.answer(modal, first=True)
            elif not any(page.document.jobs.pending for page in self.workspace.pages):
                self.desk.window.close()
            self.desk.settle()
            self.desk.flush()
        self.desk.until(lambda: not self.ledger.check_closed())

    def key(self):
        keys = self._pick(KEYS)
        if keys == "Ctrl+B" and len(self.workspace.pages) >= MAX_TABS:
            keys = "Ctrl+W"
        self._press(keys)

    def stroke(self):
        view = self.desk.page.view.viewport()
        first, *others = (self._point_in(view) for _ in range(self.random.randint(2, 4)))
        QTest.mousePress(view, LEFT, pos=first)
        for point in others:
            QTest.mouseMove(view, point)
        QTest.mouseRelease(view, LEFT, pos=self.random.choice([first, *others]))

    def material(self):
        layer = self.random.choice(["terrain"] * 3 + ["vegetation", "corpse", "creatures"])
        terrain = self.random.choice(["plain", "forest", "mountain", "marsh"])
        self.desk.window.findChild(Toolbox).set(layer=layer, terrain=terrain, ia="RandomIA")

    def tab(self):
        if (bar := self.workspace.tabs.tabBar()).count():
            corner = bar.tabRect(self.random.randrange(bar.count())).topLeft()
            QTest.mouseClick(bar, LEFT, pos=corner + QPoint(6, 6))

    def dock(self):
        offered = [a for a in self.desk.window.docks.menu.actions() if a.isVisible()]
        self.random.choice(offered).parent().raise_()

    def rewind(self):
        key = self.random.choice([Qt.Key.Key_Home, Qt.Key.Key_End, Qt.Key.Key_PageDown])
        QTest.keyClick(self.desk.page.timeline.slider, key)

    def slider(self):
        if sliders := [s for s in self.desk.window.controls.findChildren(QSlider) if s.isVisible()]:
            key = self.random.choice([Qt.Key.Key_PageUp, Qt.Key.Key_PageDown, Qt.Key.Key_Left])
            QTest.keyClick(self.random.choice(sliders), key)

    def typing(self, within=None):
        boxes = (within or self.desk.window.controls).findChildren(NumberBox)
        if boxes := [box for box in boxes if box.isVisible() and box.isEnabled()]:
            self.desk.type(box := self.random.choice(boxes), self.random.choice(TYPED))
            box.editingFinished.emit()

    def dialog(self, dialog):
        if self.random.random() < 0.4:
            self.typing(dialog)
        elif buttons := [b for b in dialog.findChild(QDialogButtonBox).buttons() if b.isEnabled()]:
            self.random.choice(buttons).click()

    def open(self):
        if len(self.workspace.pages) >= MAX_TABS:
            self._press("Ctrl+W")
        elif self.random.random() < 0.5 and (recent := self.desk.window.files.recent.actions()):
            self.random.choice(recent).trigger()
        else:
            original = self.random.choice(self._originals)
            copy = shutil.copytree if original.is_dir() else shutil.copy
            self.desk.window.files.open(copy(original, self._new_path(original.suffix)))

    def language(self):
        language().switch(self.random.choice(["en", "fr", "de"]))

    def theme(self):
        apply_theme(self.random.choice(["light", "dark"]))

    def wait(self):
        self.desk.settle()

    def change_on_disk(self):
        self.desk.settle()
        if (path := self.desk.document and self.desk.document.path) and path.suffix == ".toml":
            path.write_text(f"# theirs {next(self._numbers)}\n{path.read_text('utf-8')}", "utf-8")
            self.ledger.theirs.add((self.desk.document, path))

    def answer(self, modal, first=False):
        if isinstance(modal, QFileDialog):
            if first or self.random.random() < 0.85:
                self.desk.enter_path(modal, self._new_path(""))
            else:
                modal.reject()
            return
        button = (first and modal.defaultButton()) or self.random.choice(modal.buttons())
        self.ledger.note_answer(modal, button)
        self.done["discard"] += button.text() == tr("button.discard")
        button.click()

    def check_stroke(self):
        """A stroke lands, and undo and redo take it away and bring it back."""
        if not self._pause() or self.desk.document.model != "neonoe":
            return
        desk, before = self.desk, self.desk.rows
        terrain, symbol = ("mountain", "^") if before[0][0] != "^" else ("forest", "T")
        desk.window.findChild(Toolbox).set(tool="brush", layer="terrain", terrain=terrain)
        desk.page.view.fit()
        desk.page.view.setFocus()
        desk.drag((0, 0))
        after = desk.rows
        assert after[0][0] == symbol
        for keys, expected in (("Ctrl+Z", before), ("Ctrl+Y", after)):
            self._press(keys)
            assert desk.rows == expected
        self.done["strokes checked"] += 1

    def check_rewind(self):
        """Going back as far as possible and playing through the edits leads to the same world."""
        if self._pause():
            desk, tick, digest = self.desk, self.desk.frame.tick, self.desk.digest()
            first = seal.tick if (seal := desk.document.update.seal) else 0
            if tick <= first and seal:
                return
            for target in (first, max(0, tick - 1)):
                desk.document.playback.seek(target)
                desk.until(lambda target=target: desk.frame.tick == target)
            if tick:
                desk.document.playback.step()
            assert desk.digest() == digest
            self.done["rewinds checked"] += 1

    def check_events_end(self):
        """Whatever was edited and undone while an event lasted, it leaves nothing behind."""
        if self._pause():
            for _ in range(self.random.randint(0, 4)):
                self.desk.document.playback.step()
            self.done["endings checked"] += self.desk.ask_worker(lambda s: check_calm(s.run))

    def check_background(self):
        """Neither an edited IA nor what is done in front changes another tab."""
        for document in self.workspace.documents:
            document.playback.stop()
        if not self._pause():
            return
        others = [d for d in self.workspace.documents if d is not self.desk.document]
        before = self._contents(others)
        reloader = self.desk.window.findChild(WindowSetup).reloader
        known = self.desk.until(lambda: reloader.latest.get(self._sheet))
        self._sheet.write_text(f"{WANDERER}# {next(self._numbers)}\n", "utf-8")
        self.desk.until(lambda: reloader.latest[self._sheet] != known)
        for move in (self.stroke, self.slider, self.rewind, partial(self._press, "Ctrl+Z")):
            move()
        for document, now in self._contents(others).items():
            assert now == before[document], document.name
        self.done["background tabs checked"] += len(others)

    def _contents(self, documents):
        def read(session):
            return content(session.run), whereabouts(session.run)

        found = {}
        for document in documents:
            document.call(read, partial(found.__setitem__, document))
        self.desk.settle()
        return found

    def _press(self, keys):
        if keys == "Ctrl+Z":
            self.ledger.undone.add(self.desk.document)
        self.desk.window.activateWindow()
        QApplication.processEvents()
        if not QApplication.activeModalWidget():
            self.desk.keys(keys)

    def _pause(self):
        (document := self.desk.document).playback.stop()
        self.desk.settle()
        return self.desk.document is document and not self.desk.shown(QDialog)

    def _write_worlds(self):
        lab, herd = self.desk.lab, {"ia": "RandomIA", "count": 8}
        for port in (7001, 7002):
            lab.scenario(herd, file=f"domains/{port}.toml", type="domain", port=port, **LIVELY)
        newer = ROOT / "tests/fixtures/release2"
        shutil.copytree(newer / "ia_plugins", lab.folder / "ia_plugins", dirs_exist_ok=True)
        self._sheet = lab.write("ia_plugins/Wanderer.toml", WANDERER)
        strollers = {"ia": "Wanderer", "count": 4}
        stormy = LIVELY | {"terrains": LIVELY["terrains"] | FLOOD, "events": storms("neonoe")}
        planes = {"minos": {"count": 12}, "boids": {"species": [{"name": "A", "count": 20}]}}
        return [
            lab.write("genes.toml", (newer / "world.toml").read_text("utf-8")),
            lab.scenario(herd, strollers, file="pond.toml", **stormy),
            lab.scenario(strollers, file="shore.toml", terrains=FLOOD, events=storms("neonoe")),
            lab.scenario(
                herd, strollers | {"manager": "blue"}, file="match.toml", arena={"tick_limit": 60}
            ),
            newer / "rewound.neonoe",
            lab.folder / "domains",
            *(
                lab.write(
                    f"{model}.toml",
                    "# few\n" + tomli_w.dumps({"model": model, "events": storms(model), **keys}),
                )
                for model, keys in planes.items()
            ),
        ]

    def _new_path(self, suffix):
        return self.desk.lab.folder / f"file {next(self._numbers)}{suffix}"

    def _pick(self, weights):
        return self.random.choices(list(weights), list(weights.values()))[0]

    def _point_in(self, widget):
        return QPoint(self.random.randrange(widget.width()), self.random.randrange(widget.height()))
