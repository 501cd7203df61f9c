"""A boid in the inspector."""

from math import hypot

from engine.boids.scenario import FORCES
from engine.boids.simulation import BoidsFrame, BoidsInspection
from engine.core.jit.kernels import Record
from engine.core.texts.message import message
from workbench.models.boids.scenery import FORCE_COLOURS
from workbench.shell.session.document import Document
from workbench.shell.ui.language import Text, render
from workbench.shell.ui.table import Row
from workbench.shell.ui.widgets import swatch


def describe_boid(document: Document, boid: Record) -> tuple[Text, list[Row]]:
    """Returns the inspector's title and rows for a boid."""
    frame = document.frame_as(BoidsFrame)
    inspection = document.inspection_as(BoidsInspection)
    forces = zip(FORCES, FORCE_COLOURS, inspection.forces if inspection else (), strict=False)
    rows = [
        Row((message(f"force.{name}"), render(round(hypot(*f), 3))), swatch(c))
        for name, c, f in forces
    ]
    values: dict[str, Text] = {
        "trait.neighbours": len(inspection.neighbours) if inspection else "",
        "legend.attacking": message("value.true" if boid["attacking"] else "value.false"),
        "gene.speed": hypot(boid["vx"], boid["vy"]),
        "trait.acceleration": round(hypot(boid["ax"], boid["ay"]), 4),
        "trait.position": f"({boid['x']:.0f}, {boid['y']:.0f})",
    }
    rows += (Row((message(key), render(value))) for key, value in values.items())
    name = frame.settings.species[boid["species"]].name
    return message("inspector.numbered", species=name, id=str(boid["id"])), rows
