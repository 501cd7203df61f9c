"""Who ate whom, as a table."""

from collections.abc import Sequence

from engine.core.texts.message import message
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.scenario.species import species_label
from engine.neonoe.views.food_web import food_label
from workbench.models.neonoe.charts.flows import Flows
from workbench.shell.ui.language import Text

# Each heading's key, with the width of its column in digits; 0 stretches.
COLUMNS = {"meals.eater": 0, "meals.food": 0, "meals.energy": 7, "meals.share": 5}


def meals(settings: Scenario, flows: Flows) -> list[Sequence[Text]]:
    """Returns a row for each arrow of the web, in an order that does not move as the world runs."""
    intakes = {name: flows.intake(name) for name in flows.numbers}
    return [
        (
            species_label(eater),
            food_label(settings, food),
            round(energy, 0 if energy >= 10 else 2),
            round(100 * energy / intakes[eater]) if intakes[eater] else "",
        )
        for (eater, food), energy in flows.eaten.items()
    ]


def meals_table(settings: Scenario, flows: Flows) -> list[Sequence[Text]]:
    """Returns the headings, then the rows."""
    return [[message(key) for key in COLUMNS], *meals(settings, flows)]
