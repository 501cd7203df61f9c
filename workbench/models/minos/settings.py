"""The forms of a Minos world's settings, for its dialog and for the live controls."""

from functools import partial

from engine.minos.scenario import GENES, Scenario
from workbench.shell.dialogs.tabbed import Pages
from workbench.shell.forms.sections import FormSection, Section

USUAL = Scenario(model="minos")


def _table(name: str, *keys: str, live: bool = False) -> FormSection:
    return FormSection(getattr(USUAL, name), (name,), keys, f"section.{name}", live)


def pages() -> Pages:
    """Returns the tabs of the settings dialog."""
    genes = [FormSection(getattr(USUAL.genes, g), ("genes", g), title=f"gene.{g}") for g in GENES]
    general = FormSection(USUAL, (), ("name", "seed", "count", "width", "height"))
    return {
        "general": [[general]],
        "genes": [genes[:2], genes[2:]],
        "life": [[_table("body")], [_table("foraging")]],
        "food": [[_table("food")], [_table("zone")]],
        "evolution": [[_table("evolution")]],
    }


def controls() -> list[Section]:
    """Returns the settings that can change while the world plays."""
    live = partial(_table, live=True)
    return [
        live("food", "per_mino", "value"),
        live("foraging", "limited_by_vision", "sprint_below"),
        live("zone", "enabled", "share"),
        live("evolution", "enabled", "food_rate", "mutation"),
    ]
