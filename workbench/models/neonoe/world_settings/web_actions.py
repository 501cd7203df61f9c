"""The commands of the World menu that draw a food web and populate it."""

from workbench.models.neonoe.access import neonoe_frame
from workbench.models.neonoe.creatures.ecosystem import head_counts
from workbench.models.neonoe.food_web.populate_dialog import PopulateDialog
from workbench.models.neonoe.food_web.populating import species_in_sight
from workbench.models.neonoe.world_settings.dialog import WorldDialog
from workbench.shell.actions import Actions
from workbench.shell.session.document import Document


def add_food_web_commands(actions: Actions) -> None:
    def draw(document: Document) -> None:
        WorldDialog(actions.window, document, tab="food_web").show()

    def populate(document: Document) -> None:
        frame = neonoe_frame(document)
        if species_in_sight(frame.settings, head_counts(frame)):
            PopulateDialog(actions.window, document).show()
        else:  # a world with no species needs some first
            draw(document)

    actions.add_for_world("edit_food_web", draw, "graph-outline")
    actions.add_for_world("populate", populate, "auto-fix")
