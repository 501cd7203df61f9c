"""The actions and widgets that play a world, and those that zoom on it."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QSizePolicy, QSlider

from engine.core.texts.message import message
from engine.labs.plan import SPEEDS
from workbench.shell.actions import Actions, describe
from workbench.shell.drawing.scenery import PLAIN
from workbench.shell.model_ui import all_uis
from workbench.shell.session.document import Document
from workbench.shell.session.playback import DEFAULT_SPEED
from workbench.shell.ui.control_names import named
from workbench.shell.ui.language import bind, follow, tr
from workbench.shell.ui.theme import icon
from workbench.shell.ui.widgets import Choice, Label, holding, row
from workbench.shell.world.page import WorldPage
from workbench.shell.world.view import ZOOM_STEP

_KEPT_WITH = {"map": ("mark.paint", "mark.map"), "settings": ("mark.settings", "mark.value")}


class PlaybackControls:
    def __init__(self, actions: Actions) -> None:
        self._actions, self._workspace = actions, actions.workspace
        add = actions.add_for_world
        self._playing: bool | None = None
        with actions.only_for("own"):
            self._play = add(
                "play",
                lambda d: d.playback.toggle(),
                keys=["Space", "F5"],
                when=lambda d: not d.finished,
            )
            add("step", self._step, "step-forward", [".", "F6"], lambda d: not d.finished)
            add(
                "reset",
                lambda d: d.jobs.when_up_to_date(partial(self._reset, d)),
                "skip-backward",
                ["Ctrl+R"],
            )
        self.speed = QSlider(Qt.Orientation.Horizontal)
        self.speed.setMaximum(len(SPEEDS) - 1)
        self.speed.setPageStep(1)
        self.speed.setFixedWidth(130)
        self.speed.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        bind(self.speed, self.speed.setToolTip, "transport.speed")
        add("faster", lambda _: self.speed.setValue(self.speed.value() + 1), keys=["Ctrl+Up"])
        add("slower", lambda _: self.speed.setValue(self.speed.value() - 1), keys=["Ctrl+Down"])
        add(
            "zoom_in",
            lambda _: self._page.view.zoom_by(ZOOM_STEP**2),
            "magnify-plus-outline",
            ["Ctrl++", "Ctrl+=", "+"],
        )
        add(
            "zoom_out",
            lambda _: self._page.view.zoom_by(ZOOM_STEP**-2),
            "magnify-minus-outline",
            ["Ctrl+-", "-"],
        )
        add("zoom_fit", lambda _: self._page.view.fit(), "fit-to-screen-outline", ["Ctrl+0"])
        self._follow = actions.add_option("follow", "crosshairs-gps", ["Ctrl+F"], remembered=False)
        self._follow.toggled.connect(self._start_following)
        self._overlays = [actions.add_option(PLAIN, "shape-outline", ["D"])]
        for model, ui in all_uis().items():
            offered = ui.scenery.offered
            with actions.only_for(model):
                self._overlays += [actions.add_option(n, on=on) for n, on in offered.items()]
        for option in (self._follow, *self._overlays):
            option.toggled.connect(self._apply_options)
        self._speed_label, self.world = Label(), named(Choice(), "control.world")
        self._speed_label.setMinimumWidth(
            self._speed_label.fontMetrics().horizontalAdvance("0" * 13)
        )
        self.controls = holding(row(self.speed, self._speed_label, self.world), margin=4)
        self.controls.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Preferred)
        self.speed.valueChanged.connect(self._set_speed)
        self.world.activated.connect(lambda index: self._page.document.show_world(index))
        self._workspace.page_ready.connect(self._on_page_ready)
        self._workspace.updated.connect(self._present)
        follow(self._play, self._relabel_play)
        self._present()

    @property
    def _page(self) -> WorldPage:
        page = self._workspace.page
        assert page  # or the action would be disabled
        return page

    def _on_page_ready(self, page: WorldPage) -> None:
        page.view.panned.connect(lambda: self._follow.setChecked(False))
        self._apply_options()

    def _apply_options(self) -> None:
        for page in self._workspace.pages:
            page.following = self._follow.isChecked()
            page.show_overlays(frozenset(o.objectName() for o in self._overlays if o.isChecked()))
            page.document.selection.follow(page.following)

    def _start_following(self, following: bool) -> None:
        if following and (page := self._workspace.page) and page.document.selection.ids:
            page.view.close_in()

    def _step(self, document: Document) -> None:
        if document.jobs.pending < 4:  # a held key must not queue minutes of a slow world
            document.playback.step()

    def _reset(self, document: Document) -> None:
        kept = all_uis()[document.model].kept
        answers = {
            f"button.keep_{kept}": lambda: document.reset(keep_map=True),
            "button.discard": document.reset,
        }
        assert document.update
        loose = document.update.chronicle.loose_edits  # the others were kept as events
        if document.frame.map_edited and any(e.label.key in _KEPT_WITH[kept] for e in loose):
            document.ask(self._actions.window, message(f"ask.keep_{kept}"), answers)
        elif loose and document.update.run_edited:
            document.ask(
                self._actions.window, message("ask.reset"), {"action.reset": document.reset}
            )
        else:
            document.reset()

    def _set_speed(self, index: int) -> None:
        if (document := self._workspace.document) and document.own:
            document.playback.set_speed(SPEEDS[index])
            self._present()

    def _present(self) -> None:
        document = self._workspace.document
        speed = document.playback.speed if document else DEFAULT_SPEED
        self.speed.setEnabled(bool(document and document.own))
        with QSignalBlocker(self.speed):
            self.speed.setValue(SPEEDS.index(speed))
        self._speed_label.say(
            message("transport.rate", rate=speed) if speed else message("transport.fastest")
        )
        self.world.offer(enumerate(document.update.worlds if document and document.update else ()))
        self.world.choose(document.world if document else None)
        self.world.setVisible(self.world.count() > 1)
        if self._playing != (playing := bool(document and document.playback.playing)):
            self._playing = playing
            self._relabel_play()

    def _relabel_play(self) -> None:
        name = "pause" if self._playing else "play"
        describe(self._play, tr(f"action.{name}"))
        self._play.setIcon(icon(name))
