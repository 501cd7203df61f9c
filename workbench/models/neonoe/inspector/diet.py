"""The lines that say where a creature's species stands in the food web."""

from engine.core.texts.message import message
from engine.neonoe.views.food_web import food_label, links_of
from engine.neonoe.views.frames import NeoNoeFrame
from workbench.models.neonoe.creatures.ecosystem import species_offered
from workbench.shell.ui.language import render, tr


def place_in_web(frame: NeoNoeFrame, code: int) -> str:
    """Returns what a species eats, who eats it and its territory, as far as the world has those."""
    settings = frame.settings
    name = settings.species_names[code]

    def listed(foods: list[str]) -> str:
        words = (message("inspector.food", name=food_label(settings, food)) for food in foods)
        return ", ".join(map(render, words))

    lines = []
    if settings.is_food_web:
        links = links_of(settings, species_offered(frame))
        foods = listed([link.food for link in links if link.eater == name])
        eaters = listed([link.eater for link in links if link.food == name])
        lines.append(tr("inspector.eats", foods=foods) if foods else tr("inspector.eats_nothing"))
        lines.append(tr("inspector.eaten_by", eaters=eaters) if eaters else tr("inspector.uneaten"))
    if frame.info and (radius := frame.info.species[code].territory):
        lines.append(tr("inspector.territory", count=radius))
    return "\n".join(lines)
