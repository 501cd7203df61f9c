"""A pupil's work on a lab, and how a save holds it."""

import dataclasses
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from engine.core.errors import InputError, in_file
from engine.core.files.disk import MEGABYTE
from engine.core.plugins.library import Library, Plugin
from engine.core.settings.declaring import Colour, Name, Ticks, WorldSettings
from engine.core.settings.naming import renamed
from engine.core.texts.message import message
from engine.labs.folders import MAX_FILES, MAX_MEGABYTES
from engine.labs.lab import Lab, in_language
from engine.labs.naming import renamed_path
from engine.labs.plan import MAX_STEPS, LabStep, Summary, Title
from engine.labs.questions import SKETCH_POINTS, Number, Part
from engine.storage.saves import read_notebook

MAX_CHART_BYTES, MAX_CHART_SIDE = MEGABYTE, 2000
_PNG = b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR"
MAX_ANSWER = 20_000  # characters
MAX_KEPT_CURVES, KEPT_SAMPLES = 16, 201
MAX_TICKET = 999_999_999
Answer = Annotated[str, Meta(max_length=MAX_ANSWER)]
Samples = Annotated[list[float | None], Meta(max_length=KEPT_SAMPLES)]


class KeptCurve(msgspec.Struct, frozen=True):
    key: Annotated[str, Meta(max_length=32)]  # the same for every pupil, whatever the language
    label: Summary
    colour: Colour
    y: Samples


class KeptCurves(msgspec.Struct, frozen=True):
    """The figures of a step's chart over time, by which a class's runs are laid together."""

    last_tick: Ticks  # the samples are evenly spaced, from tick 0
    y_label: Summary
    curves: Annotated[list[KeptCurve], Meta(max_length=MAX_KEPT_CURVES)]


class Page(msgspec.Struct, frozen=True, omit_defaults=True):
    """What was written at one step. A choice is its rank from 1, and a number is as Python's."""

    prediction: Answer = ""
    predicted: bool = False  # and so it can no longer change
    answer: Answer = ""
    explained: bool = False  # and so the answer can no longer change
    chart: Annotated[bytes, Meta(max_length=MAX_CHART_BYTES)] = b""  # PNG
    correction: Answer = ""  # written after the explanation showed
    sketch: Annotated[list[Number], Meta(max_length=SKETCH_POINTS)] = []
    curves: KeptCurves | None = None

    def reply(self, part: Part) -> str:
        return self.prediction if part == "predict" else self.answer


class Work(msgspec.Struct, frozen=True):
    """All that a pupil has written in a lab, and the step reached."""

    pupil: Title = ""
    step: Annotated[int, Meta(ge=0, le=MAX_STEPS)] = 0  # the one after the last is the report
    pages: Annotated[dict[str, Page], Meta(max_length=MAX_STEPS)] = {}  # by the step's id
    # Drawn as a handout is opened, or else 0. It tells this work from a namesake's, and seeds it.
    ticket: Annotated[int, Meta(ge=0, le=MAX_TICKET)] = 0

    def page(self, step: str) -> Page:
        return self.pages.get(step, Page())


@dataclass(eq=False)
class Notebook:
    """A lab with a pupil's work on it, which all its tabs share.

    ``work`` is replaced whole, so any thread may read it.
    """

    lab: Lab
    names: dict[str, str]  # of the things in its worlds, as they were translated when it began
    work: Work = dataclasses.field(default_factory=Work)
    saved: Work | None = dataclasses.field(default_factory=Work)
    # Its author may be trying it as a pupil would, or editing it. Answers then count for nothing.
    purpose: Literal["work", "preview", "draft"] = "work"

    @property
    def modified(self) -> bool:
        return self.purpose == "work" and self.work != self.saved

    @property
    def hidden(self) -> list[str]:
        """The controls that this pupil is not shown."""
        return self.lab.plan.handout.hide if self.work.ticket else []

    @property
    def world_names(self) -> dict[str, str]:
        """Those of ``names`` that stand in paths and in columns."""
        return {old: new for old, new in self.names.items() if old in self.lab.used_names}

    def world(self, tab: str, library: Library) -> WorldSettings:
        """Returns the world that a tab starts from, with this pupil's names and seed."""
        world = renamed(self.lab.world(self.lab.root_of(tab), library), self.names)
        has_own_seed = self.work.ticket and self.lab.plan.handout.own_seeds
        return replace(world, seed=self.work.ticket) if has_own_seed else world

    @property
    def step(self) -> LabStep | None:
        """The step that the pupil is at, or None once they are all behind."""
        steps = self.lab.plan.steps
        return steps[self.work.step] if self.work.step < len(steps) else None

    def is_open(self, step: LabStep) -> bool:
        """Tells whether a step may be played, or still waits for its prediction."""
        asks = in_language(self.lab.texts, "en").steps[step.id].predict
        return self.purpose == "draft" or not asks or self.work.page(step.id).predicted

    def write(self, step: str, **changes: object) -> None:
        page = replace(self.work.page(step), **changes)
        self.work = replace(self.work, pages=self.work.pages | {step: page})

    def translated(self, path: str) -> str:
        """A setting's path or a measure's column, with the names that the worlds were given."""
        return renamed_path(path, self.world_names)


def _lab_of(name: str, files: dict[str, str]) -> Lab:
    return Lab.of(name, files, None)


class _Stored(msgspec.Struct):
    name: str
    files: Annotated[
        dict[str, Annotated[str, Meta(max_length=MAX_MEGABYTES * MEGABYTE)]],
        Meta(max_length=MAX_FILES),
    ]
    names: dict[Name, Name]
    work: Work
    tab: str
    done: dict[str, bytes]
    ias: tuple[Plugin, ...] = ()
    is_handout: bool = False


@dataclass(eq=False)
class LabTab:
    """One world's part in a lab."""

    notebook: Notebook
    name: str = ""  # of one of the lab's worlds or branches; none for the pupil's own branch
    # For each deed that must not be done twice, a fingerprint of its entry in the run's log.
    done: dict[str, bytes] = dataclasses.field(default_factory=dict)
    is_handout: bool = False  # it stands for a file that each pupil starts from
    trunk: "LabTab | None" = None  # that it branched off
    branched_at: int = 0

    @property
    def title(self) -> str | None:
        """Its name as the lab's texts give it, if it is a branch that they name."""
        is_world = self.name in self.notebook.lab.worlds
        return None if is_world else self.notebook.names.get(self.name)

    def branch_at(self, tick: int) -> "LabTab":
        return LabTab(self.notebook, done=dict(self.done), trunk=self, branched_at=tick)

    def packed(self, work: Work) -> bytes:
        """Returns what a save holds of the lab, which ``from_save`` reads."""
        lab, names = self.notebook.lab, self.notebook.names
        stored = _Stored(
            lab.name, lab.files, names, work, self.name, dict(self.done), lab.ias, self.is_handout
        )
        return msgspec.msgpack.encode(stored)

    @classmethod
    def from_save(cls, path: Path) -> "LabTab | None":
        if (content := read_notebook(path)) is None:
            return None
        with in_file(path):
            return cls.unpacked(content)

    @classmethod
    def unpacked(
        cls,
        content: bytes,
        lab_of: Callable[[str, dict[str, str]], Lab] = _lab_of,
    ) -> "LabTab":
        """Reads what ``packed`` wrote. ``lab_of`` makes the lab from its name and its files."""
        try:
            stored = msgspec.msgpack.decode(content, type=_Stored)
            lab = lab_of(stored.name, stored.files)
            work = stored.work
            lab = dataclasses.replace(lab, ias=stored.ias)
            if work.step > len(lab.plan.steps) or (stored.tab and not lab.has_tab(stored.tab)):
                raise ValueError("not of this lab")
            if not all(_is_chart(page.chart) for page in work.pages.values() if page.chart):
                raise ValueError("not a chart")
        except (ValueError, RecursionError, msgspec.DecodeError):
            raise InputError(message("error.damaged_save")) from None
        except InputError as error:
            raise InputError(error.message) from None
        return cls(
            Notebook(lab, stored.names, work, work), stored.tab, stored.done, stored.is_handout
        )


def _is_chart(png: bytes) -> bool:
    sides = png[16:20], png[20:24]
    return png.startswith(_PNG) and all(int.from_bytes(s) <= MAX_CHART_SIDE for s in sides)
