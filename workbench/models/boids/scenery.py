"""The picture of a Boids world."""

from collections import deque
from itertools import pairwise
from math import atan2, degrees, hypot
from typing import ClassVar

import numpy as np
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter, QPalette

from engine.boids.scenario import Scenario, Wall
from engine.boids.simulation import BoidsFrame, BoidsInspection
from engine.core.jit.kernels import Record
from engine.core.texts.message import message
from workbench.shell.drawing.glyphs import Glyph, draw_glyphs, glyph_icon
from workbench.shell.drawing.layers import Paint, zoom_of
from workbench.shell.drawing.scenery import Legend, Scenery, inside, rows_of
from workbench.shell.drawing.strokes import draw_arrow, draw_segments, faded, use_pen
from workbench.shell.ui import theme
from workbench.shell.ui.colours import NEUTRAL, nth_colour

FORCE_COLOURS = ("#e69f00", "#009e73", "#56b4e9", "#c2185b", "#8c6bd0")
_HEADINGS = 32
_TRAIL_STEP, _TRAIL_POINTS, _TRAIL_SEGMENTS = 2, 14, 30_000  # ticks; per boid; in all
_Role = QPalette.ColorRole


def flock_colours(settings: Scenario) -> list[str]:
    return [flock.colour or nth_colour(number) for number, flock in enumerate(settings.species)]


class BoidsScenery(Scenery[BoidsFrame, BoidsInspection]):
    offered: ClassVar = {"show_trails": False, "show_forces": True}
    radius = 2.0

    def __init__(self, frame: BoidsFrame) -> None:
        super().__init__(frame)
        self.held_wall: Wall | None = None  # a tool draws this one
        self._past: deque[BoidsFrame] = deque(maxlen=_TRAIL_POINTS)
        self._glyphs: tuple[list[str], tuple[Glyph, ...]] = [], ()

    @property
    def layers(self) -> list[Paint]:
        return [
            self._paint_sky,
            self._paint_trails,
            self._paint_view,
            self._paint_boids,
            self._paint_forces,
            self.paint_rings,
        ]

    def show(self, frame: BoidsFrame) -> None:
        super().show(frame)
        if "show_trails" not in self.overlays or (self._past and frame.tick < self._past[-1].tick):
            self._past.clear()
        elif not self._past or frame.tick >= self._past[-1].tick + _TRAIL_STEP:
            self._past.append(frame)

    def legend(self) -> Legend:
        flocks = zip(self.frame.settings.species, flock_colours(self.frame.settings), strict=True)
        entries: Legend = [
            (glyph_icon(Glyph("dart", colour)), flock.name) for flock, colour in flocks
        ]
        if len(entries) > 1:  # a flock only attacks another
            attacker = glyph_icon(Glyph("dart", NEUTRAL, ringed=True))
            entries.append((attacker, message("legend.attacking")))
        return entries

    def _paint_sky(self, painter: QPainter, _: QRectF) -> None:
        settings = self.frame.settings
        painter.fillRect(self.area, theme.colour(_Role.Base))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        use_pen(painter, theme.colour(_Role.Text), 3)
        draw_segments(painter, np.array([w for w in settings.walls if w != self.held_wall]))
        if settings.edges == "wrap":
            use_pen(painter, theme.colour(_Role.PlaceholderText), dashed=True)
        painter.drawRect(self.area)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)

    def _paint_trails(self, painter: QPainter, visible: QRectF) -> None:
        if "show_trails" not in self.overlays:
            return
        now, settings = self.frame.creatures, self.frame.settings
        shown = np.flatnonzero(inside(visible, now["x"], now["y"], 0))[:_TRAIL_SEGMENTS]
        moments = [
            f.creatures
            for f in (*self._past, self.frame)
            if np.array_equal(f.creatures["id"], now["id"])
        ]
        moments = moments[-1 - _TRAIL_SEGMENTS // max(1, len(shown)) :]
        for rank, ends in enumerate(pairwise(moments), 1):
            segments = np.column_stack([end[axis][shown] for end in ends for axis in "xy"])
            spans = abs(segments[:, :2] - segments[:, 2:])
            unwrapped = (spans < (settings.width / 2, settings.height / 2)).all(axis=1)
            for number, colour in enumerate(flock_colours(settings)):
                use_pen(painter, faded(colour, 0.5 * rank / len(moments)))
                draw_segments(painter, segments[unwrapped & (now["species"][shown] == number)])

    def _paint_boids(self, painter: QPainter, visible: QRectF) -> None:
        boids = self.frame.creatures
        colours = flock_colours(self.frame.settings)
        if self._glyphs[0] != colours:
            self._glyphs = (
                colours,
                tuple(
                    Glyph("dart", colour, 360 * heading / _HEADINGS, ringed)
                    for colour in colours
                    for ringed in (False, True)
                    for heading in range(_HEADINGS)
                ),
            )
        heading = (
            np.rint(np.arctan2(boids["vy"], boids["vx"]) * _HEADINGS / (2 * np.pi)).astype(int)
            % _HEADINGS
        )
        which = (boids["species"] * 2 + boids["attacking"]) * _HEADINGS + heading
        shown = inside(visible, boids["x"], boids["y"], self.radius)
        size = max(5, 2.4 * self.radius * zoom_of(painter))
        draw_glyphs(
            painter, self._glyphs[1], which[shown], boids["x"][shown], boids["y"][shown], size
        )

    def _explained(self) -> list[tuple[Record, BoidsInspection]]:
        if not (self.inspection and "show_forces" in self.overlays):
            return []
        return [(boid, self.inspection) for boid in rows_of(self.frame, self.selected[:1])]

    def _paint_view(self, painter: QPainter, _: QRectF) -> None:
        """Paints the selected boid's cone and neighbours, again beyond each edge that wraps."""
        settings = self.frame.settings
        ink = theme.colour(_Role.Text)
        laps = (-1, 0, 1) if settings.edges == "wrap" else (0,)
        for boid, inspection in self._explained():
            flock, offsets = settings.species[boid["species"]], inspection.neighbours
            start = -degrees(atan2(boid["vy"], boid["vx"])) - flock.view_angle / 2
            circle = QRectF(-flock.sight, -flock.sight, 2 * flock.sight, 2 * flock.sight)
            for right, down in ((x, y) for x in laps for y in laps):
                painter.save()
                painter.setClipRect(self.area)
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.translate(
                    boid["x"] + right * settings.width, boid["y"] + down * settings.height
                )
                use_pen(painter, faded(ink, 0.35))
                draw_segments(painter, np.column_stack([np.zeros_like(offsets), offsets])[:500])
                painter.setBrush(faded(ink, 0.08))
                painter.drawPie(circle, round(16 * start), round(16 * flock.view_angle))
                painter.restore()

    def _paint_forces(self, painter: QPainter, _: QRectF) -> None:
        for boid, inspection in self._explained():
            flock = self.frame.settings.species[boid["species"]]
            forces = inspection.forces.tolist()
            strongest = max(flock.max_force / 2, 1e-9, *(hypot(*force) for force in forces))
            scale = max(flock.sight, 60 / zoom_of(painter)) / strongest
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for (x, y), colour in zip(forces, FORCE_COLOURS, strict=True):
                if x or y:
                    use_pen(painter, colour, 2.5)
                    draw_arrow(
                        painter, QLineF(0, 0, x * scale, y * scale).translated(boid["x"], boid["y"])
                    )
