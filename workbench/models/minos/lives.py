"""The table of every Mino's life, as the window exports it."""

from collections.abc import Iterator, Sequence

from engine.core.texts.message import message
from engine.minos.analysis import LIFE_COLUMNS, life_rows
from engine.minos.scenario import GENES
from engine.minos.simulation import MinosFrame
from workbench.shell.ui.language import Text

_HEADINGS = {
    "id": "column.id",
    "fate": "trait.state",
    "born": "column.born",
    "parent": "column.parent",
} | {gene: f"gene.{gene}" for gene in GENES}


def lives_table(frame: MinosFrame) -> Iterator[Sequence[Text]]:
    """Yields the headings, then a row for each Mino, living or dead."""
    yield [message(_HEADINGS.get(name, f"trait.{name}")) for name in LIFE_COLUMNS]
    _, *lives = life_rows(frame)
    for number, fate, *rest in lives:
        yield [number, message("chart.living" if fate == "alive" else f"death.{fate}"), *rest]
