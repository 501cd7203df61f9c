"""What the files of a lab may hold. docs/labs.md describes them for teachers."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, field
from msgspec.structs import asdict

from engine.core.edits.events import MAX_VALUES
from engine.core.settings.assigning import Values
from engine.core.settings.declaring import Name, Settings, Ticks, ranged, shaped
from engine.labs.theory import Theory

MAX_STEPS, MAX_DEEDS, MAX_WORLDS, MAX_LETTERS = 40, 30, 8, 4000

Word = Annotated[str, shaped(r"[\w-]{1,40}", "lab_word")]
Key = Annotated[str, Meta(max_length=200)]
Title = Annotated[str, Meta(max_length=100)]
Prose = Annotated[str, Meta(max_length=MAX_LETTERS)]
# None of these writes a file or uses the network.
HarmlessAction = Literal[
    "step", "zoom_in", "zoom_out", "zoom_fit", "chart_fit", "deselect", "settings", "field_study"
]
SPEEDS = (1, 2, 5, 10, 20, 30, 60, 120, 0)  # ticks per second; 0 is as fast as it goes


class Deed(Settings, frozen=True):
    """One thing that a step does for the pupil. It has one key, and a chart may have a subject."""

    open: Word | None = None
    branch: Word | None = None
    reset: bool = False
    go: Ticks | None = None
    play: Ticks | None = None
    speed: Annotated[int, ranged(0, max(SPEEDS))] | None = None
    set: Annotated[Values, Meta(max_length=MAX_VALUES)] | None = None
    event: Values | None = None
    remove_manager: Name | None = None
    chart: Key | None = None
    subject: Key = ""
    colour_by: Key | None = None
    panel: Word | None = None
    repeat: bool = False
    action: HarmlessAction | None = None

    @property
    def verbs(self) -> list[str]:
        """The keys that it sets, of which there must be exactly one."""
        given = (
            key for key, value in asdict(self).items() if value is not None and value is not False
        )
        return [key for key in given if key != "subject"]


class LabStep(Settings, frozen=True, kw_only=True):
    """One step of a lab: what it points at, what it does, and the theory that it draws."""

    id: Word
    point: Annotated[list[Key], Meta(max_length=4)] = field(default_factory=list)
    do: Annotated[list[Deed], Meta(max_length=MAX_DEEDS)] = field(default_factory=list)
    theory: Annotated[list[Theory], Meta(max_length=4)] = field(default_factory=list)
    capture: bool = False

    @property
    def chart(self) -> Deed | None:
        """The deed that shows its last chart, over which its theory is laid."""
        return next((deed for deed in reversed(self.do) if deed.chart), None)


class Plan(Settings, frozen=True, kw_only=True):
    """The content of ``lab.toml``."""

    rank: Annotated[int, ranged(0, 1000)] = 100  # the lowest comes first in the gallery
    chart: Key | None = None  # the one that it opens on
    worlds: Annotated[list[Word], Meta(max_length=MAX_WORLDS)]
    steps: Annotated[list[LabStep], Meta(max_length=MAX_STEPS)]


class StepTexts(msgspec.Struct, frozen=True, kw_only=True):
    """The texts of one step, in the order in which they show."""

    title: Title
    intro: Prose = ""
    predict: Prose = ""
    do: Prose = ""
    look: Prose = ""
    ask: Prose = ""
    explain: Prose = ""


class Texts(msgspec.Struct, frozen=True, kw_only=True):
    """The content of ``texts.<language>.toml``."""

    title: Title
    summary: Annotated[str, Meta(max_length=300)] = ""
    names: Annotated[dict[Name, Name], Meta(max_length=200)] = field(default_factory=dict)
    steps: Annotated[dict[Word, StepTexts], Meta(max_length=MAX_STEPS)]
