"""The portrait of a creature whose body is its own, with its clade and its traits in words."""

from PySide6.QtWidgets import QLabel, QWidget

from engine.core.jit.kernels import Array
from engine.core.texts.message import message
from engine.neonoe.tables.traits import REACH_NAMES
from engine.neonoe.views.frames import NeoNoeFrame
from workbench.models.neonoe.drawing import colouring
from workbench.models.neonoe.drawing.cast import Cast
from workbench.models.neonoe.drawing.trait_words import body_in_words, clade_name
from workbench.shell.art.library import figure_pixmap
from workbench.shell.ui.control_names import named
from workbench.shell.ui.language import tr
from workbench.shell.ui.widgets import STRETCH, Label, column, row

_PICTURE = 92  # pixels


class BodyCard(QWidget):
    """It hides in a world where all the creatures of a species are built alike."""

    def __init__(self) -> None:
        super().__init__()
        self.picture = named(QLabel(), "inspector.portrait")
        self.clade, self.traits = Label(wrap=True).bold(), Label(wrap=True)
        words = column(STRETCH, self.clade, self.traits, STRETCH)
        words.setSpacing(0)
        self.setLayout(layout := row(self.picture, words, grow=words))
        layout.setContentsMargins(0, 0, 0, 0)
        self._cast: Cast | None = None
        self._drawn: object = None
        self.hide()

    def present(self, frame: NeoNoeFrame, creature: Array) -> None:
        """``creature`` is an array of one."""
        if not (self._cast and self._cast.settings is frame.settings):
            self._cast = Cast(frame.settings, self._cast)
        alone = frame._replace(creatures=creature)
        self.setVisible(self._cast.shows_bodies(alone))
        if self.isHidden():
            return
        shading = colouring.shading(alone, colouring.usual(frame.settings))
        figure = self._cast.portrait(frame, creature, shading.colours[shading.each[0]])
        if figure != self._drawn:
            self._drawn = figure
            self.picture.setPixmap(figure_pixmap(figure, _PICTURE, self.devicePixelRatioF()))
        name = clade_name(frame, int(creature["clade"][0]))
        self.clade.say(message("inspector.clade", name=name))
        self.clade.setVisible(bool(name))
        lines = (
            tr("chart.value", name=message(f"trait.{trait}"), value=words)
            for trait, words in body_in_words(frame, creature).items()
            if trait not in REACH_NAMES or trait in frame.settings.traits.declared
        )
        self.traits.say("\n".join(lines))
