"""What the window calls each clade."""

from engine.core.texts.message import message
from engine.neonoe.records.clades import Tree
from engine.neonoe.scenario.capacity import species_in_use
from engine.neonoe.scenario.species import species_label
from engine.neonoe.views.frames import NeoNoeFrame
from workbench.shell.ui.language import Text


def has_several_species(frame: NeoNoeFrame, tree: Tree) -> bool:
    """Tells whether a clade's name alone leaves a doubt about its species."""
    names = *species_in_use(frame.settings), *(clade.species for clade in tree.clades)
    return len({name.strip().casefold() for name in names}) > 1


def clade_labels(frame: NeoNoeFrame, tree: Tree) -> dict[int, Text]:
    """Returns each clade's name by its number, with its species where the world has several."""
    if not (tree.clades and has_several_species(frame, tree)):
        return {clade.number: clade.name for clade in tree.clades}
    return {
        clade.number: message("tree.label", clade=clade.name, species=species_label(clade.species))
        for clade in tree.clades
    }
