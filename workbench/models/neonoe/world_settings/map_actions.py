"""The commands of the Map menu that work on the whole map."""

from functools import partial
from pathlib import Path

from engine.core.files.pictures import SUFFIXES
from workbench.models.neonoe.access import neonoe_frame
from workbench.models.neonoe.picture_import.dialog import PictureDialog
from workbench.models.neonoe.picture_import.pixels import export_map, read_picture
from workbench.models.neonoe.world_settings.dialog import WorldDialog
from workbench.models.neonoe.world_settings.map_page import GenerateDialog, ResizeDialog
from workbench.shell.actions import Actions
from workbench.shell.session.document import Document
from workbench.shell.ui.prompts import choose_file


class MapActions:
    def __init__(self, actions: Actions) -> None:
        window, add = actions.window, actions.add_for_world
        self._window = window
        add("generate", lambda d: GenerateDialog(window, d).show(), "image-filter-hdr")
        add("resize", lambda d: ResizeDialog(window, d).show(), "resize")
        add("terrains", lambda d: WorldDialog(window, d, tab="terrains").show(), "palette-outline")
        add("import_map", self._import)
        add("export_map", self._export)

    def _import(self, document: Document) -> None:
        def read(path: Path) -> None:
            document.call(
                lambda _: read_picture(path),
                lambda image: PictureDialog(self._window, document, image).show(),
            )

        choose_file(self._window, "action.import_map", "kind.picture", SUFFIXES, read)

    def _export(self, document: Document) -> None:
        write = partial(export_map, neonoe_frame(document))
        choose_file(self._window, "action.export_map", "kind.png", (".png",), write, document.name)
