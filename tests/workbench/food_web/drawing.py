"""Using the Food web page with the mouse."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from workbench.models.neonoe.world_settings.dialog import WorldDialog


def drawing(desk):
    desk.menu("edit_food_web")
    dialog = desk.dialog(WorldDialog)
    return dialog, dialog.food_web


def pick(desk, page, *names):
    pictures = page.shelf.pictures
    for name in names:
        rows = [pictures.item(row).data(Qt.UserRole) for row in range(pictures.count())]
        desk.click_row(pictures, rows.index(name))


def choose(desk, page, part):
    desk.click(page.canvas.viewport(), page.canvas.position_of(part))
    desk.flush()
    return page.details


def drag(page, food, eater):
    viewport, at = page.canvas.viewport(), page.canvas.position_of
    QTest.mousePress(viewport, Qt.LeftButton, pos=at(food))
    QTest.mouseMove(viewport, at(eater))
    QTest.mouseRelease(viewport, Qt.LeftButton, pos=at(eater))


def rename(desk, page, old, new):
    line = choose(desk, page, old).name_line
    desk.type(line, new)
    QTest.keyClick(line, Qt.Key_Return)


def overridden(desk, page, species, key):
    """Ticks one of its derived numbers, and returns that number's editor."""
    details = choose(desk, page, species)
    if not details.advanced.is_unfolded:
        desk.click(details.advanced.toggle)
    if not details.overrides.ticks[key].isChecked():
        desk.keys("Space", on=details.overrides.ticks[key])
    return details.overrides.form.editor(key)
