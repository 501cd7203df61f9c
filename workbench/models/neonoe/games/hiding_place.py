"""A part of the map as a hunter's eye gets it: prey as bare shapes, on ground of its true shade.

Prey have no outline, eye or shadow, and the ground's mottling runs over them too. So one that has
exactly the colour of its ground changes no pixel.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from engine.core.jit.kernels import Array
from engine.neonoe.scenario.geography import darkness_of
from engine.neonoe.senses.contrast import visible_shades
from engine.neonoe.views.frames import NeoNoeFrame
from engine.port.bodies import UNSET, WHOLE
from workbench.models.neonoe.drawing.animals import natural_animals
from workbench.models.neonoe.drawing.cast import species_figures
from workbench.shell.art.library import natural_colour
from workbench.shell.drawing.atlas import Figure
from workbench.shell.drawing.layers import as_image

# In pixels of the picture, which is scaled as a whole so that every screen sets the same task.
_LARGEST = QSize(1000, 640)
_SMALLEST_CELL, _PREY = 22, 40
REACH = 0.55 * _PREY  # of a click, from a prey's centre: a touchpad is no mouse
_MOST_PREY = 250  # more would cover the ground
_PUSHES = 12
# The width and height of the blotches at each scale, and how much they lighten or darken.
_MOTTLING = ((3, 4, 13), (7, 13, 22), (15, 30, 21), (45, 110, 10))
_SEEN_FROM_ABOVE = ("moth", "bacterium", "paramecium", "amoeba")  # these may point any way
_SMOOTH = Qt.TransformationMode.SmoothTransformation


class Prey(NamedTuple):
    creature: int
    centre: QPointF
    degrees: float
    colour: str


def toned(colour: str, shade: float) -> str:
    """Returns a colour mixed with white or black until it has that shade."""
    own, channels = darkness_of(colour), np.array(list(bytes.fromhex(colour[1:])))
    if shade < own:
        channels = 255 - (255 - channels) * shade / own
    elif shade > own:
        channels = channels * (1 - shade) / (1 - own)
    return "#" + channels.round().astype(np.uint8).tobytes().hex()


def _pixels(image: QImage) -> Array:
    """Returns an image's own memory, by row, column and channel. The fourth channel is alpha."""
    return np.frombuffer(image.bits(), np.uint8).reshape(image.height(), image.width(), 4)


@lru_cache(maxsize=1)
def _mottling() -> Array:
    """Returns what to add to each pixel. Its mean is 0, so the ground keeps its shade."""
    draw, (width, height) = np.random.default_rng(1), (_LARGEST.width(), _LARGEST.height())
    total = np.zeros((height, width), np.float32)
    for across, down, strength in _MOTTLING:
        coarse = as_image(draw.integers(0, 256, (height // down, width // across)) | 0xFF000000)
        fine = coarse.scaled(_LARGEST, Qt.AspectRatioMode.IgnoreAspectRatio, _SMOOTH)
        total += _pixels(fine)[..., 0] * np.float32(strength / 128)
    levels: Array = (total - total.mean()).round().astype(np.int16)
    return levels


def _outline_of(figure: Figure) -> QImage:
    """Returns the solid part of a figure, which leaves its shadow out."""
    side = 2 * _PREY
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.translate(side / 2, side / 2)
        painter.scale(side, side)
        figure.draw(painter, side)
    solid = as_image(np.where(_pixels(image)[..., 3] > 200, 0xFFFFFFFF, 0), translucent=True)
    return solid.convertToFormat(image.format())


class HidingPlace:
    """Where one round is played. A map that is too large gives a part, around one of its prey."""

    def __init__(self, frame: NeoNoeFrame, species: str) -> None:
        settings = frame.settings
        draw = np.random.default_rng([settings.seed % 2**63, frame.tick, len(frame.rounds)])
        living = frame.creatures[frame.creatures["species"] == settings.species_code(species)]
        self.cells = cells = _part_of(frame, living, draw)
        self.size = cells.size().scaled(_LARGEST, Qt.AspectRatioMode.KeepAspectRatio)
        self._grounds = [toned(each.colour, each.darkness) for each in settings.terrains.values()]
        colours = np.array([QColor(each).rgb() for each in self._grounds])
        terrain = frame.land.terrain[cells.y() :, cells.x() :][: cells.height(), : cells.width()]
        self._terrain = terrain
        self._ground = as_image(colours[terrain]).scaled(
            self.size, Qt.AspectRatioMode.IgnoreAspectRatio, _SMOOTH
        )
        animal = natural_animals(settings)[species]
        self._usual_colour = animal.colour or natural_colour(animal.kind)
        self._most_tilt = 180 if animal.kind in _SEEN_FROM_ABOVE else 20
        self._outline = _outline_of(species_figures(settings)[species])
        self._shapes: dict[str, QImage] = {}  # by colour
        x, y = living["x"] - cells.x(), living["y"] - cells.y()
        here = living[(x >= 0) & (x < cells.width()) & (y >= 0) & (y < cells.height())]
        self.prey = self._placed(frame, here[draw.permutation(len(here))[:_MOST_PREY]], draw)

    def _placed(self, frame: NeoNoeFrame, rows: Array, draw: np.random.Generator) -> list[Prey]:
        """Puts each prey on its cell, or near it if that is crowded."""
        cells = np.column_stack([rows["x"] - self.cells.x(), rows["y"] - self.cells.y()])
        x, y = self._spread(cells + draw.uniform(0.2, 0.8, cells.shape)).T
        degrees = draw.uniform(-self._most_tilt, self._most_tilt, len(rows))
        looks = zip(
            rows["colour"].tolist(),
            visible_shades(rows, frame.biology).tolist(),
            frame.land.terrain[rows["y"], rows["x"]].tolist(),
            strict=True,
        )
        return [
            Prey(int(rows["id"][n]), QPointF(x[n], y[n]), degrees[n], self._colour(*look))
            for n, look in enumerate(looks)
        ]

    def _spread(self, places: Array) -> Array:
        """Returns places among the cells as pixels, wholly in the picture and pushed apart: a prey
        that lay on another would betray itself. None is pushed onto another terrain."""
        zoom, ends = self.size.width() / self.cells.width(), np.array(self.size.toTuple())
        last_cell = np.array(self.cells.size().toTuple()) - 1

        def terrain_at(pixels: Array) -> Array:
            x, y = np.minimum(pixels // zoom, last_cell).astype(int).T
            found: Array = self._terrain[y, x]
            return found

        points: Array = (places * zoom).clip(_PREY / 2, ends - _PREY / 2)
        own = terrain_at(places * zoom)
        for _ in range(_PUSHES):
            across, down = (axis[:, None] - axis for axis in points.T.astype(np.float32))
            distances = np.sqrt(across * across + down * down) + np.float32(0.01)
            overlaps = (_PREY - distances).clip(0) / distances / 2
            pushes = np.column_stack([(gaps * overlaps).sum(axis=1) for gaps in (across, down)])
            moved = (points + pushes.clip(-zoom, zoom)).clip(_PREY / 2, ends - _PREY / 2)
            points = np.where((terrain_at(moved) == own)[:, None], moved, points)
        return points

    def _colour(self, coat: int, shade: int, terrain: int) -> str:
        """A shade hides on any ground of that shade, so it takes the ground's hue."""
        if shade == UNSET:
            return self._usual_colour
        return toned(f"#{coat:06x}" if coat >= 0 else self._grounds[terrain], shade / WHOLE)

    def _shape(self, colour: str) -> QImage:
        if colour not in self._shapes:
            shape = self._shapes[colour] = self._outline.copy()
            with QPainter(shape) as painter:
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
                painter.fillRect(shape.rect(), QColor(colour))
        return self._shapes[colour]

    def take(self, point: QPointF) -> Prey | None:
        """Removes and returns the nearest prey within reach of a click, if there is one."""

        def distance(prey: Prey) -> float:
            return float(np.hypot(prey.centre.x() - point.x(), prey.centre.y() - point.y()))

        nearest = min(self.prey, key=distance, default=None)
        if not nearest or distance(nearest) > REACH:
            return None
        self.prey.remove(nearest)
        return nearest

    def picture(self) -> QImage:
        """Returns the ground, with the prey that are left."""
        image = self._ground.copy()
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            for prey in self.prey:
                painter.resetTransform()
                painter.translate(prey.centre)
                painter.rotate(prey.degrees)
                square = QRectF(-_PREY / 2, -_PREY / 2, _PREY, _PREY)
                painter.drawImage(square, self._shape(prey.colour))
        mottling = _mottling()[: image.height(), : image.width()]
        for channel in np.moveaxis(_pixels(image), 2, 0)[:3]:
            channel[:] = (channel + mottling).clip(0, 255)
        return image


def _part_of(frame: NeoNoeFrame, prey: Array, draw: np.random.Generator) -> QRect:
    """Returns the cells to show."""
    width, height = frame.land.size
    across = min(width, _LARGEST.width() // _SMALLEST_CELL)
    down = min(height, _LARGEST.height() // _SMALLEST_CELL)
    x, y = prey[["x", "y"]][draw.integers(len(prey))].tolist() if len(prey) else (0, 0)
    # Anywhere around that prey, or the middle of the picture would always hold one.
    left = min(max(0, x - int(draw.integers(across))), width - across)
    top = min(max(0, y - int(draw.integers(down))), height - down)
    return QRect(left, top, across, down)
