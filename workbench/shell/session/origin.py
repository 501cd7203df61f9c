"""The files that a session came from or went to."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from engine.core.files.disk import fingerprint, read_text
from engine.core.run.run import Run
from engine.core.run.timelines import ReplacedFuture
from engine.core.texts.message import Message, message
from engine.labs.notebook import LabTab
from engine.storage.opening import is_save
from engine.storage.toml_files import MAX_MEGABYTES


@dataclass
class Origin:
    """What a session knows of its file, by which it tells whether saving would destroy anything."""

    is_save: bool = False
    content: bytes | None = None  # a fingerprint, as the file was last read or written
    horizon: int = 0  # of the run in it
    replaced: list[ReplacedFuture] = field(default_factory=list)  # before it was written
    texts: dict[int, str] = field(default_factory=dict)  # by world, for their comments and order
    # What a shipped example calls the things whose names were translated.
    original_names: dict[str, str] = field(default_factory=dict)
    lab: LabTab | None = None  # that it came with, which the document then takes over

    @classmethod
    def of(cls, paths: Sequence[Path]) -> "Origin":
        """Notes the files. Call it before reading them, so that a change in between is noticed."""
        if is_save(paths[0]):
            return cls(True, fingerprint(paths[0]), lab=LabTab.from_save(paths[0]))
        texts = {world: read_text(path, MAX_MEGABYTES) for world, path in enumerate(paths)}
        return cls(False, fingerprint(paths[0]), texts=texts)

    def note_written(self, path: Path, is_save: bool, run: Run) -> None:
        self.is_save = is_save
        self.content = fingerprint(path)
        self.horizon = run.horizon if is_save else 0
        self.replaced = list(run.replaced)
        self.original_names = {}  # the file has the translated ones

    def loss(self, path: Path, run: Run) -> Message | None:
        """Returns a question if saving over the file would destroy something."""
        if fingerprint(path) not in (None, self.content):
            return message("ask.changed_on_disk", name=path.name)
        if not path.exists():
            return None
        if run.horizon < self.horizon:
            return message("ask.shorter_run", name=path.name, saved=self.horizon, now=run.horizon)
        since = (each for each in run.replaced if all(each is not old for old in self.replaced))
        if (first := min((each.tick for each in since), default=self.horizon)) < self.horizon:
            return message("ask.other_course", name=path.name, first=first, saved=self.horizon)
        return None
