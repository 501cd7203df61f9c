"""The picture of a NeoNoe world. A creature's shape is its species, and its colour its owner."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from engine.core.jit import Array
from engine.core.message import message
from engine.core.simulation import Frame, Watchable
from engine.neonoe.tables import INFECTED
from engine.neonoe.universe import Universe
from engine.neonoe.views.frames import NeoNoeFrame
from engine.neonoe.views.inspection import NeoNoeInspection
from engine.port.layout import SPECIES_NAMES
from workbench.models.neonoe.colours import (
    CORPSE,
    SPECIES_COLOURS,
    land_pixels,
    manager_colours,
    shades,
    terrain_label,
)
from workbench.models.neonoe.traits import traits_of, values_of
from workbench.shell.session.worker import Enrich
from workbench.shell.ui.colours import NEUTRAL, RAMP, bounds_of, nth_colour, ranks_on_ramp
from workbench.shell.ui.language import Text
from workbench.shell.ui.widgets import swatch
from workbench.shell.world.layers import Paint, crop_for, draw_cells, zoom_of
from workbench.shell.world.scenery import Legend, Scenery, inside, rows_of
from workbench.shell.world.sprites import Sprite, draw_halo, draw_sprites, sprite_icon

_CORPSE = Sprite("cross", CORPSE)
SPECIES_SHAPES = ("circle", "triangle", "square")
_LINEAGE_COLOURS = [nth_colour(number) for number in range(31)]
# In pixels per cell.
_CROSSES_FROM, _GRID_FROM, _SYMBOLS_FROM = 4, 14, 24


def _with_lineages(simulation: Watchable, frame: Frame) -> Frame:
    if isinstance(simulation, Universe) and isinstance(frame, NeoNoeFrame):
        return frame._replace(lineages=simulation.state.pedigree.lineages(frame.creatures["id"]))
    return frame


class NeoNoeScenery(Scenery[NeoNoeFrame, NeoNoeInspection]):
    usual_colouring = "manager"
    radius = 0.5

    @property
    def by_species(self) -> bool:
        return self.colouring == "species"

    def colourings(self) -> dict[str, Text]:
        groups = {
            "manager": "column.manager",
            "species": "column.species",
            "lineage": "trait.lineage",
        }
        return {key: message(text) for key, text in groups.items()} | traits_of(self.frame)

    def needs(self, colouring: str) -> Enrich | None:
        return _with_lineages if colouring == "lineage" else None

    def scale(self) -> tuple[str, tuple[float, float] | None]:
        graded = self.colouring not in ("", "manager", "species", "lineage")
        low, high = bounds_of(values_of(self.frame, self.colouring)) if graded else (0, 0)
        return self.colouring, (float(f"{low:.2g}"), float(f"{high:.2g}")) if graded else None

    def _shades(self) -> tuple[Sequence[str], Array] | None:
        """Colours, and each creature's, unless they go by manager or species."""
        if self.colouring in ("", "manager", "species"):
            return None
        if self.colouring != "lineage":
            return (*RAMP, NEUTRAL), ranks_on_ramp(values_of(self.frame, self.colouring))
        founders = (
            self.frame.creatures["id"] if self.frame.lineages is None else self.frame.lineages
        )
        return _LINEAGE_COLOURS, founders % len(_LINEAGE_COLOURS)

    @property
    def layers(self) -> list[Paint]:
        return [self.paint_land, self.paint_creatures, self.paint_sight, self.paint_rings]

    @property
    def area(self) -> QRectF:
        return QRectF(0, 0, *self.frame.land.terrain.shape[::-1])

    def sprites(self) -> list[Sprite]:
        """By manager, then species."""
        colours = manager_colours(self.frame.settings)
        return [
            Sprite(shape, own if self.by_species else colours.get(name, NEUTRAL))
            for name in self.frame.managers
            for shape, own in zip(SPECIES_SHAPES, SPECIES_COLOURS, strict=True)
        ]

    def centres(self, creatures: Array) -> tuple[Array, Array]:
        """A little off the cell's centre, so that those who share a cell all show."""
        ids = creatures["id"]
        right, down = 0.38 + ids * 7 % 13 * 0.02, 0.38 + ids * 4 % 11 * 0.024
        return creatures["x"] + right, creatures["y"] + down

    def describe(self, point: QPointF) -> Text:
        x, y = int(point.x() // 1), int(point.y() // 1)
        land, creatures = self.frame.land, self.frame.creatures
        if not (0 <= y < land.terrain.shape[0] and 0 <= x < land.terrain.shape[1]):
            return ""
        return message(
            "status.cell",
            x=str(x),
            y=str(y),
            terrain=terrain_label(list(self.frame.settings.terrains)[land.terrain[y, x]]),
            vegetation=int(land.vegetation[y, x]),
            corpse=int(land.corpse[y, x]),
            creatures=int(((creatures["x"] == x) & (creatures["y"] == y)).sum()),
        )

    def legend(self) -> Legend:
        settings = self.frame.settings
        entries: Legend = [
            (
                sprite_icon(Sprite(shape, colour if self.by_species else NEUTRAL)),
                message(f"species.{name}"),
            )
            for name, shape, colour in zip(
                SPECIES_NAMES, SPECIES_SHAPES, SPECIES_COLOURS, strict=True
            )
        ]
        entries.append((sprite_icon(Sprite("cross", "#96673f")), message("legend.corpse")))
        if settings.disease:
            ill = Sprite("circle", NEUTRAL, ringed=True)
            entries.append((sprite_icon(ill), message("health.infected.one")))
        if bounds := self.scale()[1]:
            label = self.colourings().get(self.colouring, self.colouring)
            entries.append(
                (
                    swatch(*RAMP[::2], RAMP[-1]),
                    message("legend.scale", trait=label, low=bounds[0], high=bounds[1]),
                )
            )
        elif self.colouring == "lineage":
            entries.append((swatch(*_LINEAGE_COLOURS[:4]), message("legend.lineage")))
        elif not self.by_species:
            entries += ((swatch(c), name) for name, c in manager_colours(settings).items())
        entries += ((swatch(t.colour), terrain_label(n)) for n, t in settings.terrains.items())
        scale = shades(next(iter(settings.terrains.values())).colour, True)
        return [
            *entries,
            (swatch(*(QColor(rgb).name() for rgb in scale[::2])), message("legend.vegetation")),
        ]

    def paint_land(self, painter: QPainter, visible: QRectF) -> None:
        zoom, whole = zoom_of(painter), self.frame.land
        crop = crop_for(painter, visible, whole.terrain.shape)
        land, (top, left) = whole.part(crop), (side.start for side in crop)
        pixels = land_pixels(self.frame.settings, land)
        if zoom < _CROSSES_FROM:
            pixels[land.corpse > 0] = QColor(CORPSE).rgb()
        draw_cells(painter, crop, pixels)
        if zoom >= _GRID_FROM and pixels.size:
            self._paint_details(painter, land.terrain, left, top)
        if zoom >= _CROSSES_FROM:
            y, x = np.nonzero(land.corpse)
            draw_sprites(painter, [_CORPSE], np.zeros(len(x)), x + left + 0.5, y + top + 0.5, zoom)

    def _paint_details(self, painter: QPainter, terrain: Array, left: int, top: int) -> None:
        bottom, right = top + terrain.shape[0], left + terrain.shape[1]
        painter.setPen(QPen(QColor(0, 0, 0, 22), 0))
        lines = [QLineF(x, top, x, bottom) for x in range(left, right)]
        painter.drawLines(lines + [QLineF(left, y, right, y) for y in range(top, bottom)])
        if (zoom := zoom_of(painter)) >= _SYMBOLS_FROM:  # terrains then differ by more than colour
            symbols = [
                Sprite(f"letter {t.symbol}", "#50000000")
                for t in self.frame.settings.terrains.values()
            ]
            y, x = np.indices(terrain.shape).reshape(2, -1)
            draw_sprites(
                painter, symbols, terrain.ravel().astype(int), x + left + 0.5, y + top + 0.5, zoom
            )

    def paint_creatures(self, painter: QPainter, visible: QRectF) -> None:
        creatures, zoom = self.frame.creatures, zoom_of(painter)
        x, y = self.centres(creatures)
        shown = inside(visible, x, y, 1)
        shades = self._shades()
        sprites = (
            [Sprite(shape, c) for c in shades[0] for shape in SPECIES_SHAPES]
            if shades
            else self.sprites()
        )
        colours = shades[1] if shades else creatures["manager"]
        which = colours * len(SPECIES_NAMES) + creatures["species"]
        size = max(4, min(zoom * 1.25, 9), zoom * 0.72)
        if (ill := creatures["health"] == INFECTED).any():
            which += ill * len(sprites)
            sprites += [sprite._replace(ringed=True) for sprite in sprites]
        draw_sprites(painter, sprites, which[shown], x[shown], y[shown], size)

    def paint_sight(self, painter: QPainter, _: QRectF) -> None:
        if not self.selected:
            return
        for x, y, vision in rows_of(self.frame, self.selected[:1])[["x", "y", "vision"]].tolist():
            sight = QRectF(x - vision, y - vision, 2 * vision + 1, 2 * vision + 1) & self.area
            painter.fillRect(sight, QColor(255, 255, 255, 50))
            draw_halo(painter, sight, round_=False, dashed=True)
