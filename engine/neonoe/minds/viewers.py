"""Choosing an IA's viewer, and the viewer of sheets and brains, which needs no process.

A viewer shows an IA's dialog, and what a creature says. It never touches a run.
"""

from contextlib import closing
from functools import cached_property, lru_cache

from msgspec.structs import replace

from engine.core.errors import InputError
from engine.core.files.properties import application_bundles
from engine.core.jit.kernels import Array
from engine.core.plugins.library import Plugin
from engine.core.settings.declaring import Config
from engine.core.settings.forms import Form
from engine.core.texts.catalog import Catalog
from engine.core.texts.message import message
from engine.neonoe.minds.data.creature_rows import read_memory
from engine.neonoe.minds.data.mind import program_of
from engine.neonoe.minds.data.program import Program
from engine.port.layout import ID, OWN
from engine.port.messages import Description
from engine.sandbox.viewer import Viewer


@lru_cache(maxsize=8)
def _catalog(language: str) -> Catalog:
    return Catalog(application_bundles(), language)


class DataViewer(Viewer):
    """The viewer of a sheet or a brain. It starts no process."""

    def __init__(self, plugin: Plugin) -> None:
        super().__init__(plugin)
        self._remembered: dict[int, tuple[int, Array]] = {}

    @cached_property
    def _program(self) -> Program:
        return program_of(self.plugin)

    def load(self) -> None:
        program_of(self.plugin)

    def restore(self, memory: bytes) -> None:
        try:
            _, ids, played, rows = read_memory(self._program, memory)
        except ValueError:
            raise InputError(message("fault.other_memory"), self.plugin.name) from None
        self._remembered = dict(
            zip(ids.tolist(), zip(played.tolist(), rows, strict=True), strict=True)
        )

    def describe(self, own: bytes, language: str) -> list[Description]:
        program, render = self._program, _catalog(language).render
        known = (self._remembered.get(body[ID]) for body in OWN.iter_unpack(own))
        return [
            Description(
                render(program.saying(each[0] if each else -1)),
                program.shown(each[1]) if each else [],
            )
            for each in known
        ]

    def form(self, creature: int | None, language: str) -> Form | None:
        render, known = _catalog(language).render, self._remembered.get(creature or 0)
        fields = [
            replace(
                field, label=render(field.label), help=render(field.help), unit=render(field.unit)
            )
            for field in self._program.fields(known[1] if known else None)
        ]
        return Form(self.plugin.name, fields) if fields else None

    def submit(self, creature: int | None, values: Config) -> Config:
        return self._program.config_of(values)


def viewer_of(plugin: Plugin) -> Viewer:
    return DataViewer(plugin) if plugin.is_data else Viewer(plugin)


def check_loads(plugin: Plugin) -> None:
    """Raises InputError if the IA cannot be loaded."""
    with closing(viewer_of(plugin)) as viewer:
        viewer.load()
