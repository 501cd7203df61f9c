"""The commands that start the games."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from engine.core.texts.message import message
from workbench.models.neonoe.games.creature import CreatureWindow
from workbench.models.neonoe.games.game_window import GameWindow, why_no_game
from workbench.models.neonoe.games.predator import PredatorWindow
from workbench.shell.actions import Actions
from workbench.shell.session.document import Document
from workbench.shell.session.session import Session
from workbench.shell.ui.prompts import inform


def add_games(actions: Actions) -> None:
    window = actions.window
    with actions.only_for("neonoe"):
        actions.add_for_world("be_predator", partial(_be_predator, window), "target")
        actions.add_for_world("be_creature", partial(_be_creature, window), "eye-outline")
    with actions.only_for("visit"):  # a guest who looks for them is told why they are not there
        actions.add("no_games", lambda: inform(window, message("game.not_shared")))


def _be_predator(window: QWidget, document: Document) -> None:
    _begin(window, document, partial(PredatorWindow, window, document))


def _be_creature(window: QWidget, document: Document) -> None:
    if chosen := document.selection.ids:
        _begin(window, document, partial(CreatureWindow, window, document, chosen[0]))
    else:
        inform(window, why_no_game(document) or message("game.choose_creature"))


def _leave_the_start(session: Session) -> None:
    """An edit at tick 0 would change the scenario, and not the run."""
    if not session.run.simulation.tick:
        session.run.step()


def _begin(window: QWidget, document: Document, game: Callable[[], GameWindow]) -> None:
    def open_game(_: None) -> None:
        if not document.frame.tick:
            inform(window, message("phase.waiting"))
        elif not window.findChild(GameWindow):  # it may have been asked for twice
            game().show()

    if reason := why_no_game(document):
        inform(window, reason)
    else:
        document.playback.stop(lambda: document.call(_leave_the_start, open_game))
