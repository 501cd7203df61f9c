"""The picture of a Minos world. A Mino's colour is its gauge."""

from collections.abc import Callable
from typing import ClassVar

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from engine.core.jit.kernels import Array, Record
from engine.core.texts.message import message
from engine.minos.kernels.records import NO_TARGET
from engine.minos.simulation import MinosFrame, MinosInspection
from workbench.models.minos.details import state_of
from workbench.models.minos.meadow import paint_meadow
from workbench.shell.art.animals import Animal
from workbench.shell.art.cues import Cue
from workbench.shell.drawing.animated_scenery import AnimatedScenery
from workbench.shell.drawing.atlas import Stamp, draw_figures, figure_icon
from workbench.shell.drawing.glyphs import Glyph, draw_glyphs, glyph_icon
from workbench.shell.drawing.layers import Paint, zoom_of
from workbench.shell.drawing.scenery import Legend, inside, rows_of
from workbench.shell.drawing.strokes import draw_arrow, draw_segments, faded, use_pen
from workbench.shell.ui.language import tr
from workbench.shell.ui.widgets import swatch

_GROUND, _ZONE, _INK = "#f3f4ea", "#f6df94", "#3a4250"
_GAUGES = ("#c8321e", "#e2662b", "#f0a04b", "#d9c98f", "#9cc3d5", "#5aa7d6", "#2483c2", "#0060a0")
_FADING = [QColor(_GAUGES[0]).darker(factor).name() for factor in (115, 140, 180, 260, 500)] + [
    "#000000"
]
_MINOS = [Glyph("circle", colour, ringed=ringed) for ringed in (False, True) for colour in _GAUGES]
_FOODS = Glyph("square", "#4caf6e"), Glyph("triangle", "#ffc400")
_CONSIDERED = Glyph("circle", "#ffc4e4")
_FRUITS = Stamp(Cue("fruit"), 0.75), Stamp(Cue("rich_fruit"))
_MAX_CIRCLES, _MOST_FRUITS = 400, 6000
_YOUTH = 60  # ticks over which a child is drawn growing


class MinosScenery(AnimatedScenery[MinosFrame, MinosInspection]):
    offered: ClassVar = {
        "show_vision": False,
        "show_grid": False,
        "show_target": True,
        "show_considered": True,
    }

    @property
    def layers(self) -> list[Paint]:
        return [
            self._paint_ground,
            self._paint_sight,
            self._paint_food,
            self.paint_trail,
            self._paint_minos,
            self.paint_rings,
            self.paint_effects,
        ]

    @property
    def radius(self) -> float:
        return self.frame.settings.body.radius

    def legend(self) -> Legend:
        entries = {
            "gauge": swatch(*_GAUGES[::2], _GAUGES[-1]),
            "sprinting": glyph_icon(_MINOS[len(_GAUGES) + 2]),
            "dead": glyph_icon(Glyph("circle", _FADING[-1])),
            "food": glyph_icon(_FOODS[0]),
            "rich_food": glyph_icon(_FOODS[1]),
        }
        if not self.is_plain:
            del entries["sprinting"], entries["dead"]
            entries |= {
                "food": figure_icon(Cue("fruit")),
                "rich_food": figure_icon(Cue("rich_fruit")),
            }
        if self.frame.settings.zone.enabled:
            entries["zone"] = swatch(_ZONE)
        if "show_considered" in self.overlays:
            entries["considered"] = glyph_icon(_CONSIDERED)
        return [(icon, message(f"legend.{name}")) for name, icon in entries.items()]

    def eating(self) -> Array:
        targets = self.frame.creatures["target"]
        return np.array((targets < 0) & (targets != NO_TARGET))

    def raise_cues(self, before: MinosFrame, add: Callable[[str, Array, Array], None]) -> None:
        minos, graves = self.frame.creatures, self.frame.graves[-1000:]
        rows = self.motion.rows_of(minos["id"])
        fed = (rows >= 0) & (minos["meals"] > np.append(before.creatures["meals"], 0)[rows])
        happenings = {
            "leaf": minos[fed],
            "birth": minos[(minos["born"] > before.tick)],
            "death": graves[graves["born"] + graves["age"] > before.tick],
        }
        for kind, who in happenings.items():
            add(kind, who["x"], who["y"])

    def caption(self, creature: Record) -> tuple[float, str]:
        capacity = creature["resistance"] * self.frame.settings.body.gauge
        return creature["gauge"] / capacity, tr(f"mino.{state_of(creature)}")

    def _paint_ground(self, painter: QPainter, visible: QRectF) -> None:
        area, land, size = self.area, self.frame.land, self.frame.settings.foraging.cell_size
        half = land["half_width"]
        zone = QRectF(land["x"] - half, land["y"] - half, 2 * half, 2 * half)
        if self.is_plain:
            painter.fillRect(area, QColor(_GROUND))
            painter.fillRect(zone, QColor(_ZONE))
        else:
            paint_meadow(painter, visible, area, zone)
        if "show_grid" in self.overlays and size * zoom_of(painter) > 3:
            use_pen(painter, faded(_INK, 0.2))
            lines = [(x, 0, x, area.height()) for x in np.arange(size, area.width(), size)]
            lines += [(0, y, area.width(), y) for y in np.arange(size, area.height(), size)]
            draw_segments(painter, np.array(lines))

    def _paint_sight(self, painter: QPainter, visible: QRectF) -> None:
        minos = self.frame.creatures
        selected = rows_of(self.frame, self.selected[:1])
        painter.save()
        painter.setClipRect(self.area)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if "show_vision" in self.overlays:
            shown = minos[inside(visible, minos["x"], minos["y"], minos["vision"])]
            _draw_vision(painter, shown[:_MAX_CIRCLES], 0.22)
        _draw_vision(painter, selected, 0.9)
        for x, y, to_x, to_y, target in selected[["x", "y", "goal_x", "goal_y", "target"]].tolist():
            if "show_target" in self.overlays and target >= 0:
                use_pen(painter, _INK, 2)
                shaft = QLineF(x, y, to_x, to_y)
                shaft.setLength(max(0, shaft.length() - self.radius))  # or the food hides its head
                draw_arrow(painter, shaft)
        painter.restore()

    def _paint_food(self, painter: QPainter, visible: QRectF) -> None:
        size = max(4.5, self.radius * zoom_of(painter))
        if isinstance(self.inspection, MinosInspection) and "show_considered" in self.overlays:
            food = self.inspection.considered
            draw_glyphs(
                painter,
                [_CONSIDERED],
                np.zeros(len(food)),
                food["x"],
                food["y"],
                max(size * 2.6, 16),
            )
        food = self.frame.food
        food = food[inside(visible, food["x"], food["y"], self.radius)]
        if not self.is_plain and len(food) <= _MOST_FRUITS:
            codes = (food["rich"] > 0).astype(int)
            pixels = max(11, 1.9 * size)
            draw_figures(painter, _FRUITS.__getitem__, codes, food["x"], food["y"], pixels)
            return
        for rich, glyph in enumerate(_FOODS):
            x, y = (food[axis][food["rich"] == rich] for axis in "xy")
            draw_glyphs(painter, [glyph], np.zeros(len(x)), x, y, size * (1 + rich / 2))

    def _paint_minos(self, painter: QPainter, visible: QRectF) -> None:
        frame, body = self.frame, self.frame.settings.body
        size = max(7, 2.4 * self.radius * zoom_of(painter))
        minos = frame.creatures
        which = _rank(minos["gauge"] / minos["resistance"] / body.gauge, len(_GAUGES))
        growth = np.where(minos["generation"] > 0, _rank(minos["age"] / _YOUTH, 3), 2)
        if self.paint_animals(painter, visible, max(20, 1.7 * size), _mino, which, growth):
            return
        since = frame.tick - frame.graves["born"] - frame.graves["age"]
        dying = frame.graves[since < body.fade]
        darkness = since[since < body.fade] * 1.5 / body.fade
        if not len(minos):  # the last to die ends the run, and would never fade
            darkness += 1
        shades = [Glyph("circle", colour) for colour in _FADING]
        draw_glyphs(painter, shades, _rank(darkness, len(shades)), dying["x"], dying["y"], size)
        draw_glyphs(
            painter,
            _MINOS,
            which + len(_GAUGES) * (minos["sprinting"] > 0),
            *self.centres(minos),
            size,
        )


def _mino(gauge: int) -> Animal:
    return Animal("mino", _GAUGES[gauge])


def _rank(shares: Array, ranks: int) -> Array:
    return np.array(np.clip(shares * ranks, 0, ranks - 1), int)


def _draw_vision(painter: QPainter, minos: Array, opacity: float) -> None:
    use_pen(painter, faded(_INK, opacity))
    for x, y, vision in minos[["x", "y", "vision"]].tolist():
        painter.drawEllipse(QPointF(x, y), vision, vision)
