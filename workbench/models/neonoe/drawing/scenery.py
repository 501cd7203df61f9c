"""The picture of a NeoNoe world: its layers, painted in order."""

from collections.abc import Callable
from typing import ClassVar

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from engine.core.jit.kernels import Array, Record
from engine.core.simulation.protocol import Frame, Watchable
from engine.core.texts.message import message
from engine.neonoe.tables.creatures import INFECTED, as_body
from engine.neonoe.universe import Universe
from engine.neonoe.views.frames import NeoNoeFrame
from engine.neonoe.views.inspection import NeoNoeInspection
from engine.neonoe.views.tints import tints_of
from engine.port.bodies import birth_power_of
from workbench.models.neonoe.drawing import colouring as colourings
from workbench.models.neonoe.drawing import diagram, ground, landscape
from workbench.models.neonoe.drawing.cast import Cast
from workbench.models.neonoe.drawing.cell_words import describe_cell
from workbench.models.neonoe.drawing.figures import Figures
from workbench.models.neonoe.drawing.happenings import are_eating, raise_cues
from workbench.models.neonoe.drawing.herds import living_herds
from workbench.models.neonoe.drawing.legend import living_ias
from workbench.models.neonoe.drawing.scent_words import saying_of
from workbench.models.neonoe.drawing.sketches import paint_sketch
from workbench.models.neonoe.drawing.spots import spots_of, still_centres
from workbench.models.neonoe.drawing.summary import summary_of
from workbench.models.neonoe.drawing.tags import draw_tags, tag_icon
from workbench.models.neonoe.drawing.tints import Scales, SteadyScales, paint_tints
from workbench.shell.art.cues import Cue
from workbench.shell.drawing.animated_scenery import GROWTH, AnimatedScenery
from workbench.shell.drawing.atlas import Stamp, draw_figures
from workbench.shell.drawing.layers import OverviewPainter, Paint, zoom_of
from workbench.shell.drawing.scenery import Legend, inside, rows_of
from workbench.shell.drawing.strokes import draw_halo
from workbench.shell.session.options import Enrich
from workbench.shell.ui.language import Text, tr

# In pixels per cell.
_GROUND_FROM, _ANIMALS_FROM = 1.5, 3.5
_SMALLEST_ANIMAL = 17  # pixels
_THRONG = 4  # bodies that may share the room of one: they are what such a world is watched for


def _with_lineages(simulation: Watchable, frame: Frame) -> Frame:
    if isinstance(simulation, Universe) and isinstance(frame, NeoNoeFrame):
        return frame._replace(lineages=simulation.state.pedigree.lineages(frame.creatures["id"]))
    return frame


class NeoNoeScenery(AnimatedScenery[NeoNoeFrame, NeoNoeInspection]):
    radius = 0.5
    close_ups: ClassVar = {
        "savanna": 2.0,
        "selection": 1.6,
        "crowd": 4.0,
        "forest": 3.0,
        "eden": 2.4,
    }

    def __init__(self, frame: NeoNoeFrame) -> None:
        super().__init__(frame)
        self._landscape = landscape.Landscape()
        self._figures: Figures | None = None
        self._scales = SteadyScales()

    @classmethod
    def warm_up(cls) -> None:
        ground.warm_up()

    @property
    def usual_colouring(self) -> str:
        return colourings.usual(self.frame.settings)

    @property
    def figures(self) -> Figures:
        """What stands for the creatures of the frame, as the map is now set to draw them."""
        frame, known = self.frame, self._figures
        style = colourings.in_force(frame.settings, self.colouring), self.is_plain
        if not (known and known.frame is frame and (known.colouring, known.is_plain) == style):
            cast = known.cast if known else None
            if not (cast and cast.settings is frame.settings):
                cast = Cast(frame.settings, cast)
            known = self._figures = Figures(frame, cast, *style)
        return known

    @property
    def tints(self) -> Scales:
        """The fields that show, with their scales."""
        scales = self._scales.at(self.frame).items()
        return {tint: scale for tint, scale in scales if tint.layer not in self.hidden}

    def hideable(self) -> dict[str, Text]:
        return {tint.layer: tint.label for tint in tints_of(self.frame.settings)}

    def colourings(self) -> dict[str, Text]:
        return colourings.offered(self.frame)

    def needs(self, colouring: str) -> Enrich | None:
        return _with_lineages if colouring == "lineage" else None

    def scale(self) -> object:
        frame = self.frame
        is_graded = colourings.is_graded(self.figures.colouring)
        bounds = colourings.bounds(frame, self.colouring) if is_graded else None
        ias = living_ias(frame) if self.colouring == "ia" else None
        on_map = living_herds(frame), id(frame.land.terrain), self.tints, self._has_tags
        return self.colouring, bounds, ias, on_map, self.figures.bodies_listed()

    @property
    def layers(self) -> list[Paint]:
        return [
            self.paint_land, self.paint_sight, self.paint_trail, self.paint_creatures,
            self.paint_tags, self.paint_ia_sketch, self.paint_rings, self.paint_effects,
        ]  # fmt: skip

    @property
    def area(self) -> QRectF:
        return QRectF(0, 0, *self.frame.land.terrain.shape[::-1])

    def summary(self) -> list[Text]:
        return [*super().summary(), *summary_of(self.frame)]

    def describe(self, point: QPointF) -> Text:
        x, y = int(point.x() // 1), int(point.y() // 1)
        return describe_cell(self.frame, x, y, self.figures.shows_bodies)

    def legend(self) -> Legend:
        legend = self.figures.legend(self.tints)
        return [*legend, (tag_icon(), message("study.tag"))] if self._has_tags else legend

    @property
    def legend_grows(self) -> bool:
        return self.figures.colouring == "clade"

    @property
    def _has_tags(self) -> bool:
        return bool(self.frame.creatures["marked"].any())

    def still_centres(self, creatures: Array) -> tuple[Array, Array]:
        return still_centres(creatures)

    def spots(self) -> tuple[Array, Array]:
        return spots_of(self.frame)

    def eating(self) -> Array:
        return are_eating(self.frame, self.figures.shows_bodies)

    def raise_cues(self, before: NeoNoeFrame, add: Callable[[str, Array, Array], None]) -> None:
        if self.animal_size:
            raise_cues(self.frame, before, self.motion, self.figures.shows_bodies, add)

    def caption(self, creature: Record) -> tuple[float, str]:
        enough = birth_power_of(as_body(creature), self.frame.biology[creature["species"]])
        known = self.inspection
        power = int(creature["power"])
        saying = saying_of(self.frame, known) if isinstance(known, NeoNoeInspection) else ""
        named = tr("chart.value", name=message("trait.power"), value=power)
        return power / enough, f"{named} · {saying}" if saying else named

    def paint_land(self, painter: QPainter, visible: QRectF) -> int | None:
        if self.is_plain or zoom_of(painter) < _GROUND_FROM or isinstance(painter, OverviewPainter):
            diagram.paint_cells(painter, visible, self.frame)
            paint_tints(painter, visible, self.frame, self.tints, blurred=False)
            return None
        is_behind = self._landscape.paint(painter, visible, self.frame, self.tints, self.clock())
        return 160 if is_behind else None

    def _paint_bodies(self, painter: QPainter, visible: QRectF) -> bool:
        """Paints each creature from its own traits, as ``paint_animals`` does."""
        frame, zoom = self.frame, zoom_of(painter)
        if isinstance(painter, OverviewPainter):
            return False
        if zoom < _ANIMALS_FROM or not (self.glides and len(frame.creatures)):
            self.animal_size = 0
            return False
        figure, scales, each = self.figures.looks(visible)
        size = max(_SMALLEST_ANIMAL, min(1.9 * zoom, 22 + 1.05 * zoom))
        grown = np.full(len(each), len(GROWTH) - 1)  # the young have a scale of their own
        return self.paint_animals(painter, visible, size, figure, each, grown, scales, _THRONG)

    def _paint_herds(self, painter: QPainter, visible: QRectF) -> bool:
        """Paints each creature as the animal of its herd, as ``paint_animals`` does."""
        figures, zoom = self.figures, zoom_of(painter)
        kinds, which = figures.herds_in_colours
        size = 0.0  # too far to draw animals
        if zoom >= _ANIMALS_FROM:
            size = max(_SMALLEST_ANIMAL, min(2.1 * zoom, 22 + 1.05 * zoom))
        scales = [figures.cast.scales[herd.species] for herd, _ in kinds]
        return self.paint_animals(
            painter, visible, size, lambda look: figures.animal(*kinds[look]), which,
            figures.growth(), scales,
        )  # fmt: skip

    def paint_creatures(self, painter: QPainter, visible: QRectF) -> None:
        creatures = self.frame.creatures
        ill = creatures["health"] == INFECTED
        paint = self._paint_bodies if self.figures.shows_bodies else self._paint_herds
        as_animals = paint(painter, visible)
        if as_animals and not ill.any():
            return
        x, y = self.centres(creatures)
        shown = inside(visible, x, y, 1)
        if as_animals:
            x = x[shown & ill]
            y = y[shown & ill]
            badge = Stamp(Cue("ill"))
            lift = 0.36 * self.animal_size / zoom_of(painter)
            badge_size = max(9, self.animal_size * 0.38)
            draw_figures(painter, lambda _: badge, np.zeros(len(x), int), x, y - lift, badge_size)
        else:
            glyphs, which = self.figures.glyphs()
            diagram.paint_shapes(painter, glyphs, which[shown], x[shown], y[shown], ill[shown])

    def paint_tags(self, painter: QPainter, visible: QRectF) -> None:
        if self._has_tags:
            x, y = self.centres(self.frame.creatures)
            marked = self.frame.creatures["marked"] > 0
            draw_tags(painter, visible, x[marked], y[marked], self.animal_size)

    def paint_ia_sketch(self, painter: QPainter, _: QRectF) -> None:
        known = self.inspection
        if isinstance(known, NeoNoeInspection) and not isinstance(painter, OverviewPainter):
            paint_sketch(painter, known.sketch)

    def paint_sight(self, painter: QPainter, _: QRectF) -> None:
        if not self.selected:
            return
        for x, y, vision in rows_of(self.frame, self.selected[:1])[["x", "y", "vision"]].tolist():
            sight = QRectF(x - vision, y - vision, 2 * vision + 1, 2 * vision + 1) & self.area
            painter.fillRect(sight, QColor(255, 255, 255, 50))
            draw_halo(painter, sight, round_=False, dashed=True)
