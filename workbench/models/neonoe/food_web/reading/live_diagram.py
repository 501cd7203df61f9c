"""The diagram of a running food web: pictures sized by biomass, and arrows by energy."""

from collections.abc import Mapping
from typing import TypeVar

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QHelpEvent, QImage
from PySide6.QtWidgets import QToolTip

from engine.core.texts.message import message
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.scenario.species import CORPSE
from engine.neonoe.views.food_web import Link
from workbench.models.neonoe.charts.flows import Flows
from workbench.models.neonoe.food_web.diagram import Part, WebDiagram
from workbench.models.neonoe.food_web.nodes import Node, nodes_of
from workbench.panels.charts.pyramid import rounded
from workbench.shell.ui.images import titled_picture
from workbench.shell.ui.language import render, tr
from workbench.shell.ui.widgets import as_tooltip

Key = TypeVar("Key")
_THINNEST, _THICKEST = 1, 9  # pixels, of an arrow
_EXPORT_SIZE = QSize(900, 640)


def _scaled(amounts: Mapping[Key, float], power: float) -> dict[Key, float]:
    """Returns each from 0 to 1. A root keeps the hunters in sight beside the plants."""
    most = max(amounts.values(), default=0) or 1
    return {key: round((amount / most) ** power, 2) for key, amount in amounts.items()}


class LiveDiagram(WebDiagram):
    """A tooltip gives the figures of a picture or an arrow."""

    def __init__(self) -> None:
        super().__init__()
        self.setFrameShape(self.Shape.NoFrame)
        self._shown: tuple[Scenario, Flows, Mapping[str, Node]] | None = None

    def show_flows(self, settings: Scenario, flows: Flows, clades: Mapping[str, Node]) -> None:
        """``clades`` has the nodes of those among the animals that are no species."""
        if (settings, flows, clades) == self._shown:
            return
        self._shown = settings, flows, clades
        foods = {link.food for link in flows.eaten}
        plants = [name for name in flows.cover if name in foods or name in settings.plants]
        names = [*plants, *foods & {CORPSE}, *flows.numbers]
        self.show_web((clades.get(n.name, n) for n in nodes_of(settings, names)), flows.eaten)
        sizes = _scaled({name: flows.biomass.get(name, 0) for name in names}, 1 / 3)
        self.set_sizes(sizes | {CORPSE: 0.3})
        self.set_widths(
            {
                link: _THINNEST + share * (_THICKEST - _THINNEST) if flows.eaten[link] else 0
                for link, share in _scaled(flows.eaten, 1 / 2).items()
            }
        )
        self.set_faded({n for n, count in {**flows.cover, **flows.numbers}.items() if not count})

    def details(self, part: Part) -> str:
        """Returns the name of a picture or an arrow, above its figures."""
        assert self._shown
        flows = self._shown[1]
        if isinstance(part, Link):
            eater, food = (self.nodes[name].node.label for name in part)
            title = tr("chart.link", food=food, eater=eater)
            figures = {"chart.energy_per_tick": flows.eaten.get(part)}
        else:
            title = render(self.nodes[part].node.label)
            figures = {
                "chart.number": flows.numbers.get(part),
                "measure.cover": flows.cover.get(part),
                "measure.biomass": flows.biomass.get(part),
            }
        lines = (
            tr("chart.value", name=message(key), value=rounded(value))
            for key, value in figures.items()
            if value is not None
        )
        return "\n".join([title, *lines])

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            part = self.part_at(event.pos())
            text = "" if part is None else self.details(part)
            QToolTip.showText(event.globalPos(), as_tooltip(text), self)
            return True
        return super().viewportEvent(event)

    def picture(self, title: str) -> QImage:
        """Returns the diagram at a size for a slide or a report, whatever the size of the dock."""
        copy = LiveDiagram()
        copy.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        copy.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        copy.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        copy.resize(_EXPORT_SIZE)
        copy.show()
        if self._shown:
            copy.show_flows(*self._shown)
        for item in copy.nodes.values():  # a cached picture would have the screen's density
            item.setCacheMode(item.CacheMode.NoCache)
        area = copy.sceneRect()
        size = area.size().toSize()
        image = titled_picture(
            title, size, lambda painter: copy.scene().render(painter, area, area)
        )
        copy.close()
        return image
