"""Saving a clade as a species, in a creature file."""

from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from engine.core.texts.message import message
from engine.neonoe.records.clades import Clade, Tree
from engine.neonoe.views.clade_colours import clade_colours
from engine.neonoe.views.exporting import CladeCopy, export_clade
from engine.storage.toml_files import write_creatures
from workbench.models.neonoe.access import universe_of
from workbench.shell.session.document import Document
from workbench.shell.session.session import Session
from workbench.shell.ui.prompts import choose_file


def save_as_species(parent: QWidget, document: Document, tree: Tree, clade: Clade) -> None:
    """Its members are copied at once: they may be dead by the time that a file is chosen."""
    world = document.world

    def copy(session: Session) -> CladeCopy:
        universe = universe_of(session)
        return export_clade(universe.state, universe.teams, universe.worlds[world], clade)

    def ask_for_file(found: CladeCopy) -> None:
        species = replace(found.newcomer.species, colour=clade_colours(tree)[clade.number])
        newcomer = found.newcomer._replace(species=species)

        def write(path: Path) -> None:
            write_creatures(path, found.groups, found.plugins, newcomer)
            key = "tree.saved" if found.has_members else "tree.saved_without_members"
            document.told.emit(message(key, name=clade.name, file=path.name))

        choose_file(parent, "tree.save_species", "kind.creatures", (".toml",), write, clade.name)

    document.call(copy, ask_for_file)
