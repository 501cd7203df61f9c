"""A pupil's work on a lab, and how a save holds it."""

import dataclasses
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from engine.core.errors import InputError
from engine.core.files.disk import MEGABYTE
from engine.core.plugins.library import Plugin
from engine.core.settings.declaring import Name
from engine.core.texts.message import message
from engine.labs.folders import MAX_FILES, MAX_MEGABYTES
from engine.labs.lab import Lab, in_language
from engine.labs.plan import MAX_STEPS, LabStep, Title
from engine.storage.saves import read_notebook

MAX_CHART_BYTES, MAX_CHART_SIDE = MEGABYTE, 2000
_PNG = b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR"
MAX_ANSWER = 20_000  # characters
Answer = Annotated[str, Meta(max_length=MAX_ANSWER)]


class Page(msgspec.Struct, frozen=True, omit_defaults=True):
    """What was written at one step."""

    prediction: Answer = ""
    predicted: bool = False  # and so it can no longer change
    answer: Answer = ""
    explained: bool = False
    chart: Annotated[bytes, Meta(max_length=MAX_CHART_BYTES)] = b""  # PNG


class Work(msgspec.Struct, frozen=True):
    """All that a pupil has written in a lab, and the step reached."""

    pupil: Title = ""
    step: Annotated[int, Meta(ge=0, le=MAX_STEPS)] = 0  # the one after the last is the report
    pages: Annotated[dict[str, Page], Meta(max_length=MAX_STEPS)] = {}  # by the step's id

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

    @property
    def modified(self) -> bool:
        return self.work != self.saved

    @property
    def step(self) -> LabStep | None:
        """The step that the pupil is at, or None once they are all behind."""
        steps = self.lab.plan.steps
        return steps[self.work.step] if self.work.step < len(steps) else None

    def is_open(self, step: LabStep) -> bool:
        """Tells whether a step may be played, or still waits for its prediction."""
        asks = in_language(self.lab.texts, "en").steps[step.id].predict
        return not asks or self.work.page(step.id).predicted

    def write(self, step: str, **changes: object) -> None:
        page = replace(self.work.page(step), **changes)
        self.work = replace(self.work, pages=self.work.pages | {step: page})

    def translated(self, path: str) -> str:
        """A setting's path or a measure's column, with the names that the worlds were given."""
        names = {old: new for old, new in self.names.items() if old in self.lab.used_names}
        return re.sub(r"""[^.:\[\]"']+""", lambda part: names.get(part[0], part[0]), path)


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


@dataclass(eq=False)
class LabTab:
    """One world's part in a lab."""

    notebook: Notebook
    name: str = ""  # of one of the lab's worlds or branches; none for the pupil's own branch
    # For each deed that must not be done twice, a fingerprint of its entry in the run's log.
    done: dict[str, bytes] = dataclasses.field(default_factory=dict)

    @property
    def title(self) -> str | None:
        """Its name as the lab's texts give it, if it is a branch that they name."""
        is_world = self.name in self.notebook.lab.worlds
        return None if is_world else self.notebook.names.get(self.name)

    def packed(self, work: Work) -> bytes:
        """Returns what a save holds of the lab, which ``from_save`` reads."""
        lab, names = self.notebook.lab, self.notebook.names
        stored = _Stored(lab.name, lab.files, names, work, self.name, dict(self.done), lab.ias)
        return msgspec.msgpack.encode(stored)

    @classmethod
    def from_save(cls, path: Path) -> "LabTab | None":
        if (content := read_notebook(path)) is None:
            return None
        try:
            stored = msgspec.msgpack.decode(content, type=_Stored)
            lab = Lab.of(stored.name, stored.files, None)
            work = stored.work
            lab = dataclasses.replace(lab, ias=stored.ias)
            if work.step > len(lab.plan.steps) or (stored.tab and not lab.has_tab(stored.tab)):
                raise ValueError("not of this lab")
            if not all(_is_chart(page.chart) for page in work.pages.values() if page.chart):
                raise ValueError("not a chart")
        except (ValueError, msgspec.DecodeError):
            raise InputError(message("error.damaged_save"), "", str(path)) from None
        except InputError as error:
            raise InputError(error.message, "", str(path)) from None
        return cls(Notebook(lab, stored.names, work, work), stored.tab, stored.done)


def _is_chart(png: bytes) -> bool:
    sides = png[16:20], png[20:24]
    return png.startswith(_PNG) and all(int.from_bytes(s) <= MAX_CHART_SIDE for s in sides)
