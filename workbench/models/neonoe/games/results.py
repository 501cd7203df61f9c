"""What came of each round of hunting: as a row, as a sentence and as a chart."""

import numpy as np

from engine.core.texts.message import Message, message
from engine.neonoe.records.rounds import Round
from engine.neonoe.senses.contrast import visible_shades
from engine.neonoe.views.frames import NeoNoeFrame
from engine.port.bodies import UNSET
from workbench.shell.plot import Charted, Curve, Dataset, Plot, Subject
from workbench.shell.ui.colours import PALETTE
from workbench.shell.ui.table import Row
from workbench.shell.ui.widgets import swatch

COLUMNS = {
    "game.column.round": 0,
    "game.column.caught": 4,
    "game.column.misses": 4,
    "game.column.caught_shade": 5,
    "game.column.lived_shade": 5,
}
SHADE_COLUMNS = [number for number, key in enumerate(COLUMNS) if key.endswith("_shade")]
_CHARTED = 15  # rounds, the last ones


def _grey(shade: float) -> str:
    return "#" + f"{round(255 * (1 - shade)):02x}" * 3


def lacks_shade(frame: NeoNoeFrame, species: str) -> bool:
    """Tells whether some of that species live, and none has a shade or a coat colour."""
    prey = frame.creatures[frame.creatures["species"] == frame.settings.species_code(species)]
    return bool(len(prey) and (visible_shades(prey, frame.biology) == UNSET).all())


def row_of(result: Round) -> Row:
    shades = result.caught_shade, result.lived_shade
    figures = ("" if shade is None else round(shade, 2) for shade in shades)
    greys = [_grey(shade) for shade in shades if shade is not None]
    misses = result.misses if result.eye == "person" else ""
    return Row((result.number, result.caught, misses, *figures), swatch(*greys) if greys else None)


def in_words(result: Round) -> Message:
    counts = message("game.result", caught=result.caught, lived=result.lived)
    if result.caught_shade is None or result.lived_shade is None:
        return counts
    caught, lived = round(result.caught_shade, 2), round(result.lived_shade, 2)
    return message("game.result_shades", counts=counts, caught=caught, lived=lived)


def _by_round(world: Charted[NeoNoeFrame], _: Subject) -> Plot:
    rounds = world.frame.rounds[-_CHARTED:]
    caught = np.array([each.caught_shade for each in rounds], float)
    lived = np.array([each.lived_shade for each in rounds], float)
    curves = [
        Curve(message("game.curve.caught"), PALETTE[1], caught),
        Curve(message("game.curve.lived"), PALETTE[0], lived),
    ]
    labels = message("game.column.round"), message("game.mean_shade")
    numbers = [each.number for each in rounds]
    plot = Plot(*labels, np.arange(len(rounds)), curves, "bars", categories=numbers, top=1)
    if np.isnan([caught, lived]).all():
        return plot._replace(curves=[], note=message("game.no_shade"))
    return plot


ROUNDS: Dataset[NeoNoeFrame] = Dataset(_by_round, offered=lambda world: bool(world.frame.rounds))
