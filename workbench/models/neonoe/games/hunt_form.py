"""The choices that come before a round: the prey, who hunts, for how long and how many."""

from typing import get_args

from msgspec.structs import replace
from PySide6.QtWidgets import QFormLayout, QWidget

from engine.core.texts.message import message
from engine.labs.hunting import FEWEST_SECONDS, MAX_BETWEEN, Hunting
from engine.neonoe.scenario.hunts import MAX_CAUGHT, MAX_SECONDS, Eye
from engine.neonoe.scenario.species import species_label
from engine.neonoe.senses.contrast import visible_shades
from engine.neonoe.views.frames import NeoNoeFrame
from engine.port.bodies import UNSET
from workbench.models.neonoe.creatures.ecosystem import species_offered
from workbench.shell.forms.fields import NumberBox, require_usable
from workbench.shell.ui.numbers import Bounds
from workbench.shell.ui.widgets import Choice, Label


def usual_hunting(frame: NeoNoeFrame) -> Hunting:
    """Proposes at most a third of the commonest species, or of the commonest camouflaged one."""
    creatures = frame.creatures
    camouflaged = creatures[visible_shades(creatures, frame.biology) != UNSET]
    codes = (camouflaged if len(camouflaged) else creatures)["species"].tolist()
    code = max(set(codes), key=codes.count, default=0)
    usual = Hunting(species=frame.settings.species_names[code])
    return replace(usual, count=max(1, min(usual.count, codes.count(code) // 3)))


class HuntForm(QWidget):
    """A lab fixes all but the eye: a pupil who cannot point, or see, may call on the stand-in."""

    def __init__(self, frame: NeoNoeFrame, first: Hunting, is_fixed: bool) -> None:
        super().__init__()
        self._first = first
        offered = species_offered(frame, first.species)
        self.species = Choice((name, species_label(name)) for name in offered)
        self.species.choose(frame.settings.species_name(first.species))
        eyes = (eye for eye in get_args(Eye) if not (is_fixed and eye == "chance"))
        self.eye = Choice((eye, message(f"hunt.eye.{eye}")) for eye in eyes)
        self.seconds = NumberBox(
            Bounds(FEWEST_SECONDS, MAX_SECONDS), first.seconds, 5, message("game.seconds")
        )
        self.count = NumberBox(Bounds(1, MAX_CAUGHT), first.count, 5, message("game.count"))
        self.every = NumberBox(Bounds(1, MAX_BETWEEN), first.every, 10, message("game.every"))
        rows = QFormLayout(self)
        rows.setContentsMargins(0, 0, 0, 0)
        for name in ("species", "eye", "seconds", "count", "every"):
            field: QWidget = getattr(self, name)
            field.setEnabled(name == "eye" or not is_fixed)
            rows.addRow(Label(message(f"game.{name}")), field)

    def rules(self) -> Hunting:
        """Raises InputError if a box holds no usable number."""
        require_usable(self)
        return replace(
            self._first,
            species=self.species.value,
            eye=self.eye.value,
            seconds=round(self.seconds.value()),
            count=round(self.count.value()),
            every=round(self.every.value()),
        )
