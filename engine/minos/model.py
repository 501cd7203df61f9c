"""Minos, as its entry point presents it."""

from collections.abc import Iterator

from engine.core.models import Rows
from engine.core.simulation.protocol import Frame, Report
from engine.core.texts.catalog import Catalog
from engine.core.texts.message import message
from engine.minos.analysis import life_rows
from engine.minos.scenario import Scenario
from engine.minos.simulation import MinosFrame, MinosSimulation
from engine.plane.model import PlaneModel


class Minos(PlaneModel[Scenario]):
    has_lives = True

    def lives(self, frame: Frame) -> Rows:
        assert isinstance(frame, MinosFrame)
        return life_rows(frame)

    def summary(self, report: Report, catalog: Catalog) -> Iterator[str]:
        if not report["population"]["mino"]:
            yield "  " + catalog.render(message("cli.extinct"))


MODEL = Minos(MinosSimulation, Scenario, edition=2)
