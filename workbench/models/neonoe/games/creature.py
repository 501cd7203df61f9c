"""The window of **Be a creature**. Each key is one turn, and the world waits for the next."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QProgressBar, QPushButton, QWidget

from engine.core.errors import InputError
from engine.core.simulation.protocol import Obituary
from engine.core.texts.message import message
from engine.neonoe.edits.commands import Steer
from engine.neonoe.records.orders import Order
from engine.neonoe.scenario.species import species_label
from engine.neonoe.views.bodies import birth_powers
from engine.neonoe.views.first_person import OwnView, own_view
from workbench.models.neonoe.access import universe_of
from workbench.models.neonoe.games.game_window import GameWindow, headline
from workbench.models.neonoe.games.sight_view import SightView
from workbench.shell.session.document import Document
from workbench.shell.session.session import Session
from workbench.shell.ui.control_names import named
from workbench.shell.ui.widgets import STRETCH, Label, button, column, hint, warning

_STEPS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}
_MOST_AHEAD = 2  # keys that wait for their turn, so that a held key stops soon after it is let go
_LABEL = "edit.steer"

Seen = OwnView | Obituary
Decide = Callable[[OwnView], Order]  # asked on the world's thread, when its turn has come


class CreatureWindow(GameWindow):
    def __init__(self, parent: QWidget, document: Document, creature: int) -> None:
        super().__init__(parent, document, "game.creature")
        self._creature, self._world = creature, document.world
        self._turns = 0  # played in this window. Only the world's thread changes it
        self._ahead = 0
        self._is_open = True
        self.seen: Seen | None = None
        self.view, self.name, self.power = SightView(), headline(), Label(wrap=True)
        self.gauge = named(QProgressBar(textVisible=False), "trait.power")
        self.state, self.news, self.alarm = Label(wrap=True), Label(wrap=True), warning().bold()
        self.eat = self._button("eat", "E", partial(self._order, Order(creature, "eat")))
        self.attack = self._button("attack", "A", partial(self._play, self._attack))
        self.rest = self._button("rest", "Space", partial(self._order, Order(creature, "rest")))
        self.back = self._button("back", "Ctrl+Z", partial(self._send, self._take_back))
        for key, (dx, dy) in _STEPS.items():
            self._bind(key, partial(self._move, dx, dy))
            self._bind(f"Shift+{key}", partial(self._play, partial(self._dash, dx, dy)))
        self.view.step_asked.connect(self._move)
        side = column(
            self.name, self.gauge, self.power, self.state, hint(message("game.how_to_steer")),
            self.eat, self.attack, self.rest, self.back, self.news, self.alarm, STRETCH,
        )  # fmt: skip
        self.arrange(column(self.view), side)
        self.view.setFocus()
        document.call(self._look, self._show)

    def _bind(self, key: str, pressed: Callable[[], object]) -> None:
        QShortcut(QKeySequence(key), self).activated.connect(pressed)

    def _button(self, name: str, key: str, pressed: Callable[[], object]) -> QPushButton:
        created = button(f"game.{name}", pressed)
        created.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._bind(key, created.click)
        return created

    def _move(self, dx: int, dy: int) -> None:
        self._order(Order(self._creature, "move" if dx or dy else "rest", dx, dy))

    def _order(self, order: Order) -> None:
        self._play(lambda _: order)

    def _play(self, decide: Decide) -> None:
        if isinstance(self.seen, OwnView) and not self.document.finished:
            self._send(partial(self._take_turn, decide))

    def _send(self, job: Callable[[Session], Seen]) -> None:
        if self._ahead < _MOST_AHEAD:
            self._ahead += 1
            self.document.change(job, self._show, self._complain)

    # On the world's thread

    def _look(self, session: Session) -> Seen:
        universe = universe_of(session)
        world, frame = universe.worlds[self._world], universe.frame(self._world)
        return own_view(universe.state, world, frame, self._creature)

    def _dash(self, dx: int, dy: int, view: OwnView) -> Order:
        reach = max(1, int(view.body["movement"][0]))
        return Order(self._creature, "move", dx * reach, dy * reach)

    def _attack(self, view: OwnView) -> Order:
        if not view.target:
            raise InputError(message("game.nobody_in_reach"))
        return Order(self._creature, "attack", target=view.target)

    def _take_turn(self, decide: Decide, session: Session) -> Seen:
        if isinstance(view := self._look(session), OwnView) and not universe_of(session).finished:
            session.play_turn(_LABEL, Steer(decide(view), not self._turns, world=self._world))
            self._turns += 1
        return self._look(session)

    def _take_back(self, session: Session) -> Seen:
        if self._turns and session.undo_label == _LABEL:
            session.undo()
            self._turns -= 1
        return self._look(session)

    # On the window's thread

    def _complain(self, error: InputError) -> None:
        if self._is_open:
            self._ahead = max(0, self._ahead - 1)
            self.alarm.say(error.message)

    def _show(self, seen: Seen) -> None:
        if not self._is_open:
            return
        self._ahead, self.seen = max(0, self._ahead - 1), seen
        self.back.setEnabled(self._turns > 0)
        for each in (self.eat, self.attack, self.rest):
            each.setEnabled(isinstance(seen, OwnView) and not self.document.finished)
        if isinstance(seen, OwnView):
            self._show_living(seen)
            self.alarm.say(message("game.finished") if self.document.finished else "")
        else:
            self.view.fade()
            self.gauge.setValue(0)
            for each_label in (self.power, self.state, self.news):
                each_label.say("")
            self.alarm.say(message("game.died", obituary=seen.text, turns=self._turns))

    def _show_living(self, view: OwnView) -> None:
        frame, body = view.frame, view.body[0]
        power, enough = int(body["power"]), int(birth_powers(view.body, frame.biology)[0])
        species = species_label(frame.settings.species_names[body["species"]])
        self.view.show_view(view)
        self.name.say(message("obituary.who.wild", species=species, id=str(self._creature)))
        self.gauge.setMaximum(max(1, enough))
        self.gauge.setValue(min(power, enough))
        self.power.say(message("game.power", power=power, enough=enough))
        others = len(frame.creatures) - 1
        self.state.say(message("game.state", tick=frame.tick, age=int(body["age"]), others=others))
        turn = view.last_turn if self._turns else None
        self.news.say(
            message("game.turn", action=turn.action, outcome=turn.outcome) if turn else ""
        )

    def done(self, result: int) -> None:
        self._is_open = False
        super().done(result)
