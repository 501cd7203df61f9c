"""A scenery with animals that move, beside its plain diagram."""

from collections.abc import Callable, Sequence
from typing import Generic

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from engine.core.edits.events import events_of
from engine.core.jit.kernels import Array, Record
from workbench.shell.art.animals import POSES, Animal
from workbench.shell.art.beasts import Beast
from workbench.shell.drawing.atlas import Stamp, draw_figures
from workbench.shell.drawing.cues import Cues
from workbench.shell.drawing.layers import OverviewPainter, zoom_of
from workbench.shell.drawing.motion import STANCES, Motion
from workbench.shell.drawing.scenery import PLAIN, Detail, Own, Scenery, inside, rows_of
from workbench.shell.drawing.spotlight import paint_caption, paint_signs, paint_trail
from workbench.shell.ui.marks import event_colour

MOST_ANIMALS = 2500  # on screen; past that they are drawn as shapes
MOST_GLIDING = 20_000  # in the world
GROWTH = (0.62, 0.8, 1.0)  # of a young one, a half-grown one and an adult
_TILT = 13  # degrees


class AnimatedScenery(Scenery[Own, Detail], Generic[Own, Detail]):
    """The base of a scenery whose creatures glide and take poses, unless the diagram is on."""

    def __init__(self, frame: Own) -> None:
        super().__init__(frame)
        self.motion, self.cues = Motion(self.radius * 0.5), Cues()
        self.animal_size = 0.0  # in pixels, when they were last drawn; 0 as shapes
        self._followed: Own | None = None

    @property
    def is_plain(self) -> bool:
        return PLAIN in self.overlays

    @property
    def glides(self) -> bool:
        return not self.is_plain and len(self.frame.creatures) <= MOST_GLIDING

    @property
    def is_moving(self) -> bool:
        self.follow_frame()
        return self.glides and self.motion.is_gliding(self.clock())

    def spots(self) -> tuple[Array, Array]:
        """Where each of the frame's creatures should come to stand."""
        return self.frame.creatures["x"], self.frame.creatures["y"]

    def eating(self) -> Array:
        """Returns whether each of the frame's creatures is eating."""
        raise NotImplementedError

    def raise_cues(self, before: Own, add: Callable[[str, Array, Array], None]) -> None:
        """Calls ``add`` for what happened since ``before``. The motion is still that of before."""
        raise NotImplementedError

    def caption(self, creature: Record) -> tuple[float, str]:
        """Returns a creature's fullness from 0 to 1, and what it says."""
        raise NotImplementedError

    def follow_frame(self) -> None:
        """Starts the glides to a new frame.

        It is called lazily, so a hidden world costs nothing.
        """
        before = self._followed
        frame = self.frame
        now = self.clock()
        if before is frame or not self.glides:
            self._followed = before if self.glides else None
            return
        self._followed = frame
        x, y = self.spots()
        ids = frame.creatures["id"]
        known = self.motion.movers
        same = (np.array_equal(known[n], v) for n, v in (("id", ids), ("x", x), ("y", y)))
        if before and before.tick == frame.tick and all(same):
            return
        raised: list[tuple[str, Array, Array]] = []
        if before and before.tick < frame.tick:
            self.raise_cues(before, lambda *cue: raised.append(cue))
        self.motion.head_for(frame.tick, now, ids, x, y, self.eating())
        if not self.motion.goes_on:
            self.cues.clear()
        elif self.animal_size:
            for kind, cue_x, cue_y in raised:
                if len(cue_x):
                    self.cues.add(kind, cue_x, cue_y, now, self.motion.period)

    def centres(self, creatures: Array) -> tuple[Array, Array]:
        if not self.glides:
            return self.still_centres(creatures)
        self.follow_frame()
        x, y = self.motion.places(self.clock())
        rows = (
            np.s_[:] if creatures is self.frame.creatures else self.motion.rows_of(creatures["id"])
        )
        return x[rows], y[rows]

    def still_centres(self, creatures: Array) -> tuple[Array, Array]:
        return creatures["x"], creatures["y"]

    def pick(self, point: QPointF, reach: float) -> list[int]:
        """Also catches a creature that is still gliding at the place where it is going."""
        return super().pick(point, reach) or self.nearest(point, reach, *self.spots())

    def paint_animals(
        self,
        painter: QPainter,
        visible: QRectF,
        size: float,
        animal_of: Callable[[int], Animal | Beast],
        looks: Array,
        growth: Array,
        scales: Sequence[float] = (),
        crowding: float = 1.7,
    ) -> bool:
        """Paints each creature by its look and its rank in GROWTH. ``scales`` are by look.

        ``crowding`` is how many may share the room of one.
        Returns False, having painted nothing, if they have no size or no room.
        """
        if isinstance(painter, OverviewPainter):
            return False
        leeway = 1.25 if self.animal_size else 1  # or they would come and go
        self.animal_size = 0
        if not (self.glides and size):
            return False
        largest = max(scales, default=1)
        x, y = self.centres(self.frame.creatures)
        shown = np.flatnonzero(inside(visible, x, y, largest * size / zoom_of(painter)))
        land = (visible & self.area).size() * zoom_of(painter)
        room = min(MOST_ANIMALS, max(40, crowding * land.width() * land.height() / size**2))
        if len(shown) > leeway * room:
            return False

        def stamp(code: int) -> Stamp:
            rest, stance = divmod(code, STANCES)
            look, grown = divmod(rest, len(GROWTH))
            pose = POSES[stance // 6]
            flipped, tilt = divmod(stance % 6, 3)
            figure = animal_of(look)._replace(pose=pose)
            scale = scales[look] / largest if scales else 1
            return Stamp(figure, GROWTH[grown] * scale, bool(flipped), (tilt - 1) * _TILT)

        shown = shown[np.argsort(y[shown])]
        self.animal_size = size
        codes = (looks * len(GROWTH) + growth) * STANCES + self.motion.stances(self.clock())
        draw_figures(painter, stamp, codes[shown], x[shown], y[shown], largest * size)
        return True

    def paint_trail(self, painter: QPainter, _: QRectF) -> None:
        if self.glides and self.selected and (point := self.locate(self.selected[0])) is not None:
            self.motion.track(self.selected[0])
            paint_trail(painter, [*self.motion.trail, (point.x(), point.y())])

    def paint_effects(self, painter: QPainter, visible: QRectF) -> int | None:
        """Paints the last layer: cues, the selected creature's caption and the events under way."""
        now = self.clock()
        if self.is_plain or isinstance(painter, OverviewPainter):
            return None
        has_cues = self.animal_size and self.cues.paint(painter, visible, now, self.animal_size)
        if self.selected and (point := self.locate(self.selected[0])) is not None:
            (creature,) = rows_of(self.frame, self.selected[:1])
            top = point - QPointF(0, self.ring_radius(painter))
            paint_caption(painter, visible, top, *self.caption(creature))
        paint_signs(painter, (visible & self.area).topLeft(), self._under_way())
        moves = has_cues or (self.glides and self.motion.is_gliding(now))
        return self.motion.delay() if moves else None

    def ring_radius(self, painter: QPainter) -> float:
        return max(super().ring_radius(painter), 0.56 * self.animal_size / zoom_of(painter))

    def _under_way(self) -> list[tuple[str, str]]:
        tick = self.frame.tick
        return [
            (event.name, event_colour(number))
            for number, event in enumerate(events_of(self.frame.settings))
            if (start := event.last_start(tick)) is not None and tick < start + event.length
        ][:4]
