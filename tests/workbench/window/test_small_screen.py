"""1366 × 768 at a scale of 1.25, with a window frame and a task bar."""

import pytest
from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QImage, QScreen
from PySide6.QtWidgets import QAbstractSlider, QDialog, QPushButton

from engine.core.errors import InputError
from engine.core.texts.message import message
from engine.labs.folders import shipped_labs
from tests.support import ROOT
from tests.workbench.authoring.test_sheet_extras import also
from tests.workbench.lab_editor.author import Author
from workbench.models.neonoe.contests.scoreboard import ResultDialog
from workbench.models.neonoe.editor.brush_dialog import BrushIADialog
from workbench.models.neonoe.picture_import.dialog import PictureDialog
from workbench.models.neonoe.sheets.naming import NamingDialog
from workbench.models.neonoe.sheets.python_dialog import PythonDialog
from workbench.panels.events.dialog import EventDialog
from workbench.panels.labs.prose import TeacherPage
from workbench.panels.labs.signing import NameDialog
from workbench.shell.dialogs.editing import EditDialog
from workbench.shell.ui.language import language, tr
from workbench.shell.ui.prompts import Dialog
from workbench.shell.ui.widgets import Label, column

BESIDE_TASK_BAR, ROOM = QSize(1093, 576), QRect(0, 0, 1080, 540)
IN_MENUS = (
    "gallery", "manual", "about", "new_minos", "new_boids", "settings", "generate", "resize",
    "add_manager", "add_creatures", "reconfigure", "sweep", "tournament", "new_ia", "edit_ia",
    "join", "host", "open", "export_view", "enter_champion", "challenges", "explain_turn",
    "populate", "describe_world", "chart_table", "class",
)  # fmt: skip


@pytest.fixture(
    params=[
        pytest.param("en", marks=pytest.mark.slow),
        "fr",
        pytest.param("de", marks=pytest.mark.slow),
    ]
)
def small(request, monkeypatch, desk):
    monkeypatch.setattr(QScreen, "availableSize", lambda _: BESIDE_TASK_BAR)
    desk.switch_language(language().choices()[request.param])
    return desk


def shows_whole(widget):
    return widget.visibleRegion().boundingRect() == widget.rect()


def kinds_of(base):
    return {kind for child in base.__subclasses__() for kind in kinds_of(child)} or {base}


def each_dialog(desk, folder):
    for name in IN_MENUS:
        desk.menu(name)
        yield desk.dialog(QDialog)
    QImage(40, 30, QImage.Format.Format_RGB32).save(str(folder / "map.png"))
    desk.menu("import_map")
    desk.choose_file(folder / "map.png")
    yield desk.dialog(PictureDialog)
    panel = desk.window.docks.panels["events"]
    panel.menu.aboutToShow.emit()
    next(a for a in panel.menu.actions() if a.text() == tr("ready_made.drought")).trigger()
    yield desk.dialog(EventDialog)
    desk.window.docks.panels["editor"].configure.click()
    yield desk.dialog(BrushIADialog)
    (code := desk.window.docks.panels["code"]).edit(desk.lab.library.locate("RulesIA"))
    code.page.python.click()
    yield desk.dialog(PythonDialog)
    also(desk, code.page.editor.form, tr("rule.count.add"))
    yield desk.dialog(NamingDialog)
    desk.step()
    yield desk.dialog(ResultDialog)
    desk.menu("ancestors")  # at tick 0 there were none
    yield desk.dialog(QDialog)
    desk.start({"ia": "BasicIA"}, file="ecosystem.toml")
    for name in ("introduce_species", "remove_species", "make_contest"):
        desk.menu(name)
        yield desk.dialog(QDialog)
    desk.open(shipped_labs()["selection"])
    desk.menu("lab_teacher")
    yield desk.dialog(TeacherPage)
    desk.window.files.open(ROOT / "tests/fixtures/format3/handout.neonoe")
    yield desk.dialog(NameDialog)
    desk.open(ROOT / "tests/fixtures/format3/lab")
    desk.menu("lab_edit")
    author = Author(desk)
    for button in (author.form.add_theory, author.form.add_claim, *author.editor.uses[1:]):
        desk.click(button)
        yield desk.dialog(QDialog)


def test_every_dialog_fits_with_its_buttons(small, tmp_path):
    desk, seen = small, set()
    herd = {"ia": "BasicIA", "count": 2}
    desk.start(herd, herd | {"manager": "blue"}, type="arena", arena={"tick_limit": 1})
    desk.document.selection.set([1])
    for dialog in each_dialog(desk, tmp_path):
        seen.add(type(dialog))
        if isinstance(dialog, EditDialog):
            dialog.complain(InputError(message("world.started")))
        desk.flush()
        assert ROOM.contains(dialog.rect()), dialog
        if isinstance(dialog, Dialog):
            assert all(shows_whole(b) for b in dialog.buttons.buttons() if b.isVisible()), dialog
        if isinstance(dialog, Dialog) and dialog.body:
            assert shows_whole(dialog.body.content), dialog
        buttons = (part for part in vars(dialog).values() if isinstance(part, QPushButton))
        assert all(map(dialog.isAncestorOf, buttons)), dialog
        dialog.reject()
        desk.flush()
    assert {kind for kind in kinds_of(Dialog) if kind.__module__.startswith("workbench")} <= seen


def test_what_is_too_tall_scrolls_and_ok_stays(small):
    dialog = Dialog(small.window, "title.world")
    labels = [Label(str(number)) for number in range(80)]
    dialog.setLayout(column(*labels, dialog.buttons))
    dialog.show()
    small.flush()
    assert ROOM.contains(dialog.rect())
    assert (shows_whole(dialog.buttons), shows_whole(labels[-1])) == (True, False)
    dialog.body.verticalScrollBar().triggerAction(QAbstractSlider.SliderAction.SliderToMaximum)
    assert (shows_whole(dialog.buttons), shows_whole(labels[-1])) == (True, True)


def test_the_window_fits_with_its_timeline_whichever_panels_show(small):
    window = small.window
    small.start({"ia": "BasicIA"}, type="domain")
    small.step(2)
    small.document.selection.set([1])
    for name in window.docks.panels:
        window.docks.reveal(name)
        window.resize(ROOM.size())
        small.flush()
        assert window.size() == ROOM.size(), name
        assert shows_whole(small.page.timeline) and shows_whole(window.status)
