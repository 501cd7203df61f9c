"""The forms of a Boids world's settings, for its dialog and for the live controls."""

from itertools import count
from typing import Any

from msgspec.structs import replace

from engine.boids.scenario import FORCES, MAX_SPECIES, Flock, Scenario
from engine.core.settings.declaring import Settings
from workbench.models.boids.scenery import flock_colours
from workbench.shell.dialogs.tabbed import Pages
from workbench.shell.forms.sections import Change, FormSection, Section
from workbench.shell.ui.colours import unused_colour
from workbench.shell.ui.control_names import named
from workbench.shell.ui.language import tr
from workbench.shell.ui.widgets import STRETCH, Choice, button, column, row, swatch

USUAL, _FLOCK = Scenario(model="boids"), Flock()
_BODY = ("count", "view_angle", "mass", "max_speed", "max_force")


class FlockSection(Section):
    """Edits one flock at a time. Only the dialog adds, names and removes flocks."""

    def __init__(self, live: bool) -> None:
        super().__init__()
        self._settings = USUAL
        self.flock = named(Choice(), "control.flock")
        self.body = FormSection(
            _FLOCK, (), _BODY if live else ("name", "colour", *_BODY), live=live
        )
        self.forces = {
            n: FormSection(getattr(_FLOCK, n), title=f"force.{n}", live=live) for n in FORCES
        }
        forces = list(self.forces.values())
        for part in (self.body, *forces):
            part.revised.connect(self.revised)
        self.flock.currentIndexChanged.connect(lambda: self.load(self._settings))
        self.buttons = (
            {}
            if live
            else {
                "add": button("button.add", self._add),
                "remove": button("button.remove", self._remove),
            }
        )
        bar = row(self.flock, *self.buttons.values(), grow=self.flock)
        sides = (self.body, STRETCH), (*forces[:3], STRETCH), (*forces[3:], STRETCH)
        layout = (
            column(bar, self.body, *forces)
            if live
            else column(bar, row(*(column(*side) for side in sides)))
        )
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)

    def load(self, settings: Settings) -> None:
        assert isinstance(settings, Scenario)
        self._settings = settings
        colours = flock_colours(settings)
        self.flock.offer(enumerate(flock.name for flock in settings.species))
        for number, colour in enumerate(colours):
            self.flock.setItemIcon(number, swatch(colour))
        self.body.path = path = ("species", self.flock.currentIndex())
        self.body.load(Change(path, {"colour": colours[path[1]]})(settings))
        for name, section in self.forces.items():
            section.path = (*path, name)
            section.load(settings)
        if self.buttons:
            self.buttons["add"].setEnabled(len(colours) < MAX_SPECIES)
            self.buttons["remove"].setEnabled(len(colours) > 1)

    def _add(self) -> None:
        flocks = self._settings.species
        names = (tr("flock.new", number=number) for number in count(len(flocks) + 1))
        name = next(name for name in names if all(flock.name != name for flock in flocks))
        self.revised.emit(
            Change(
                (),
                {
                    "species": [
                        *flocks,
                        Flock(name=name, colour=unused_colour(flock_colours(self._settings))),
                    ]
                },
            )
        )
        self.flock.setCurrentIndex(len(flocks))

    def _remove(self) -> None:
        coloured = zip(self._settings.species, flock_colours(self._settings), strict=True)
        flocks = [replace(flock, colour=colour) for flock, colour in coloured]  # they keep theirs
        del flocks[self.flock.currentIndex()]
        self.revised.emit(Change((), {"species": flocks}))


def fitted(settings: Scenario) -> Scenario:
    """Returns the settings with walls and placed boids pushed back inside a plane that has
    shrunk."""

    def inside(point: Any) -> Any:
        return tuple(map(min, point, (settings.width, settings.height) * 2))

    flocks = [replace(flock, placed=list(map(inside, flock.placed))) for flock in settings.species]
    return replace(settings, walls=list(map(inside, settings.walls)), species=flocks)


def pages() -> Pages:
    """Returns the tabs of the settings dialog."""
    keys = ("name", "seed", "width", "height", "edges", "attack_ratio")
    return {"general": [[FormSection(USUAL, (), keys)]], "species": [[FlockSection(live=False)]]}


def live_plane() -> Section:
    """Returns the plane's settings that can change while the world plays."""
    return FormSection(USUAL, (), ("edges", "attack_ratio"), "section.plane", live=True)
