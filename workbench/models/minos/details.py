"""A Mino in the inspector."""

from engine.core.jit.kernels import Record
from engine.core.texts.message import message
from engine.minos.kernels.records import NO_TARGET
from engine.minos.scenario import GENES
from engine.minos.simulation import MinosFrame, MinosInspection
from workbench.shell.session.document import Document
from workbench.shell.ui.language import Text, render
from workbench.shell.ui.table import Row


def state_of(mino: Record) -> str:
    """Returns what a Mino is doing, as the end of a text's key."""
    if mino["target"] == NO_TARGET:
        return "wandering"
    if mino["target"] < 0:
        return "eating"
    if (mino["x"], mino["y"]) == (mino["goal_x"], mino["goal_y"]):
        return "waiting"
    return "sprinting" if mino["sprinting"] else "seeking"


def describe_mino(document: Document, mino: Record) -> tuple[Text, list[Row]]:
    """Returns the inspector's title and rows for a Mino."""
    frame = document.frame_as(MinosFrame)
    inspection = document.inspection_as(MinosInspection)
    capacity = mino["resistance"] * frame.settings.body.gauge
    values: dict[str, Text] = {
        "trait.state": message(f"mino.{state_of(mino)}"),
        "trait.gauge": message("mino.gauge", value=round(mino["gauge"]), capacity=round(capacity)),
        **{f"gene.{gene}": float(mino[gene]) for gene in GENES},
        **{f"trait.{name}": round(mino[name]) for name in ("age", "meals", "distance")},
        "legend.considered": len(inspection.considered) if inspection else "",
    }
    if frame.settings.evolution.enabled:
        values |= {f"trait.{name}": int(mino[name]) for name in ("generation", "children")}
    rows = [Row((message(key), render(value))) for key, value in values.items()]
    return message("inspector.numbered", species=message("species.mino"), id=str(mino["id"])), rows
