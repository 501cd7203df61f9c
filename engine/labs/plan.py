"""What the files of a lab may hold. docs/lab-files.md describes them."""

from itertools import chain
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, field
from msgspec.structs import asdict

from engine.core.edits.events import MAX_VALUES
from engine.core.settings.assigning import Values
from engine.core.settings.declaring import Name, Settings, Ticks, ranged, shaped
from engine.labs.claims import Claim
from engine.labs.hunting import Hunting
from engine.labs.questions import MAX_CHOICES, Part, Question
from engine.labs.theory import Theory

MAX_STEPS, MAX_DEEDS, MAX_WORLDS, MAX_LETTERS = 40, 30, 8, 4000
MAX_POINTED, MAX_CURVES, MAX_CLAIMS = 4, 4, 12  # for one step

Word = Annotated[str, shaped(r"[\w-]{1,40}", "lab_word")]
PanelName = Annotated[str, shaped(r"[\w-]{1,40}(\.[\w-]{1,40})?", "lab_word")]  # PANEL or PANEL.TAB
Key = Annotated[str, Meta(max_length=200)]
Title = Annotated[str, Meta(max_length=100)]
Prose = Annotated[str, Meta(max_length=MAX_LETTERS)]
Summary = Annotated[str, Meta(max_length=300)]
Choices = Annotated[list[Summary], Meta(max_length=MAX_CHOICES)]
# None of these writes a file or uses the network.
HarmlessAction = Literal[
    "step", "zoom_in", "zoom_out", "zoom_fit", "chart_fit", "deselect", "settings", "field_study"
]
SPEEDS = (1, 2, 5, 10, 20, 30, 60, 120, 0)  # ticks per second; 0 is as fast as it goes
OF_A_CHART = ("subject", "without")  # the keys of a deed that only go with ``chart``


class Deed(Settings, frozen=True):
    """One thing that a step does for the pupil. It has one key, and a chart may have more."""

    open: Word | None = None
    branch: Word | None = None
    reset: bool = False
    go: Ticks | None = None
    play: Ticks | None = None
    speed: Annotated[int, ranged(0, max(SPEEDS))] | None = None
    set: Annotated[Values, Meta(max_length=MAX_VALUES)] | None = None
    event: Values | None = None
    hunt: Hunting | None = None
    remove_manager: Name | None = None
    chart: Key | None = None
    subject: Key = ""
    without: Annotated[list[Key], Meta(max_length=200)] = field(default_factory=list)  # curves
    colour_by: Key | None = None
    panel: PanelName | None = None
    repeat: bool = False
    action: HarmlessAction | None = None

    @property
    def tick(self) -> int | None:
        """The tick to which it takes the world, if it moves in time."""
        if self.hunt:
            return self.hunt.end
        return 0 if self.reset else self.play if self.go is None else self.go

    @property
    def unattended(self) -> "list[Deed]":
        """The simple deeds that it comes to when no person is there to hunt."""
        if not (hunt := self.hunt):
            return [self]
        rounds = ((Deed(go=tick), Deed(event=hunt.effects)) for tick in hunt.ticks)
        return [*chain.from_iterable(rounds), Deed(go=hunt.end)]

    @property
    def verbs(self) -> list[str]:
        """The keys that it sets, of which there must be exactly one."""
        given = (
            key for key, value in asdict(self).items() if value is not None and value is not False
        )
        return [key for key in given if key not in OF_A_CHART]


class LabStep(Settings, frozen=True, kw_only=True):
    """One step of a lab: what it points at, does, draws, asks and claims."""

    id: Word
    point: Annotated[list[Key], Meta(max_length=MAX_POINTED)] = field(default_factory=list)
    do: Annotated[list[Deed], Meta(max_length=MAX_DEEDS)] = field(default_factory=list)
    theory: Annotated[list[Theory], Meta(max_length=MAX_CURVES)] = field(default_factory=list)
    capture: bool = False
    predict: Question = Question()
    ask: Question = Question()
    claims: Annotated[list[Claim], Meta(max_length=MAX_CLAIMS)] = field(default_factory=list)

    def question(self, part: Part) -> Question:
        return self.predict if part == "predict" else self.ask

    @property
    def chart(self) -> Deed | None:
        """The deed that shows its last chart, over which its theory is laid."""
        return next((deed for deed in reversed(self.do) if deed.chart), None)

    @property
    def panel(self) -> str:
        """The last panel that it brings forward, without its tab. Empty if there is none."""
        last = next((deed.panel for deed in reversed(self.do) if deed.panel), "")
        return last.partition(".")[0]


class Handout(Settings, frozen=True, kw_only=True):
    """What pupils get when the lab is handed out."""

    own_seeds: bool = True
    explanations: bool = True  # and the right answers
    teacher_page: bool = False
    hide: Annotated[list[Key], Meta(max_length=400)] = field(default_factory=list)  # controls


class Plan(Settings, frozen=True, kw_only=True):
    """The content of ``lab.toml``."""

    rank: Annotated[int, ranged(0, 1000)] = 100  # the lowest comes first in the gallery
    chart: Key | None = None  # the one that it opens on
    worlds: Annotated[list[Word], Meta(max_length=MAX_WORLDS)]
    handout: Handout = Handout()
    steps: Annotated[list[LabStep], Meta(max_length=MAX_STEPS)]


class StepTexts(msgspec.Struct, frozen=True, kw_only=True):
    """The texts of one step, in the order in which they show."""

    title: Title
    intro: Prose = ""
    predict: Prose = ""
    predict_choices: Choices = field(default_factory=list)
    do: Prose = ""
    look: Prose = ""
    ask: Prose = ""
    ask_choices: Choices = field(default_factory=list)
    explain: Prose = ""

    def question(self, part: Part) -> str:
        return self.predict if part == "predict" else self.ask

    def choices(self, part: Part) -> list[str]:
        return self.predict_choices if part == "predict" else self.ask_choices


class Texts(msgspec.Struct, frozen=True, kw_only=True):
    """The content of ``texts.<language>.toml``."""

    title: Title
    summary: Summary = ""
    names: Annotated[dict[Name, Name], Meta(max_length=200)] = field(default_factory=dict)
    steps: Annotated[dict[Word, StepTexts], Meta(max_length=MAX_STEPS)]
