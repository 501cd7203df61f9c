"""Playing rounds of hunting with the mouse."""

from PySide6.QtGui import QColor

from workbench.models.neonoe.games.predator import PredatorWindow


def open_hunt(desk, **boxes):
    desk.menu("be_predator")
    game = desk.dialog(PredatorWindow)
    for name, value in boxes.items():
        desk.type(getattr(game.form, name), value)
    return game


def click_prey(desk, game, prey):
    desk.click(game.view, game.view.to_screen.map(prey.centre).toPoint())


def wait_for_breeding(desk, game):
    desk.until(lambda: game.start.isEnabled() or game.news.text().count("\n"))


def play_round(desk, game, eye="person"):
    """A person takes the palest prey first."""
    desk.pick(game.form.eye, eye)
    desk.click(game.start)
    while game.chase:
        click_prey(desk, game, max(game.chase.place.prey, key=lambda p: QColor(p.colour).value()))
    wait_for_breeding(desk, game)
