"""The land as a picture: its ground, and the plants, fields and corpses on it."""

from functools import lru_cache
from math import ceil, floor

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QTransform

from engine.core.jit.kernels import Array
from engine.neonoe.scenario.flora import plant_kinds
from engine.neonoe.scenario.geography import Terrain
from engine.neonoe.scenario.land import blocking
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.views.frames import NeoNoeFrame
from engine.neonoe.views.plant_looks import plant_looks
from engine.network.joining.unseen import UNSEEN
from workbench.models.neonoe.drawing import ground
from workbench.models.neonoe.drawing.ground import TEXTURES, TILE
from workbench.models.neonoe.drawing.plants import lushness, paint_patches
from workbench.models.neonoe.drawing.tints import Scales, paint_tints
from workbench.shell.art.colours import NATURAL
from workbench.shell.art.cues import Cue
from workbench.shell.art.flora import Growth
from workbench.shell.art.plants import STAGES, VARIANTS, Plant
from workbench.shell.drawing.atlas import Stamp, draw_figures

_USUAL_TEXTURES = {
    "plain": "grass", "forest": "trees", "mountain": "rock", "desert": "sand", "marsh": "reeds",
}  # fmt: skip
# By texture: the share of places that have a plant, and its size against their spacing.
_DENSITY = np.array([0.55, 0.62, 0.5, 0.3, 0.16, 0.12, 0, 0])
_SIZES = (1.05, 1.7, 1.05, 1.7, 1.05, 1.05, 1.05, 1.05)
_TREES = ("oak", "acacia")
_EARTH, _STRAW, _SPRING = np.array([222, 208, 160]), 0xE0B25E, 0x4FB848
_SPACING = 12  # the fewest pixels between two plants
_REFRESH = 0.15  # seconds: grass that followed every tick would flicker
_MOST_TILES = 400


def texture_of(name: str, terrain: Terrain) -> str:
    """Returns the texture that a terrain is drawn with: its own, or else one that suits it."""
    if terrain is UNSEEN:
        return "fog"
    if terrain.texture != "auto":
        return terrain.texture
    colour = QColor(terrain.colour)
    if name in _USUAL_TEXTURES or terrain.vegetation_cap:
        return _USUAL_TEXTURES.get(name, "grass")
    if colour.blue() > colour.red() + 40:
        return "water"
    return "sand" if colour.lightness() > 170 and not terrain.blocks else "rock"


def _palette(settings: Scenario) -> Array:
    palette = np.zeros((len(settings.terrains), ground.PALETTE_COLUMNS), np.float32)
    for row, (name, terrain) in zip(palette, settings.terrains.items(), strict=True):
        own = np.array(list(bytes.fromhex(terrain.colour[1:])))
        texture = texture_of(name, terrain)
        fertile = terrain.vegetation_cap > 0 and texture != "bark"  # which never turns green
        bare = own + (_EARTH - own) * 0.42 if fertile and texture != "water" else own
        lush = own * np.array([0.74, 0.93, 0.66]) if fertile else own
        row[:] = *bare, *lush, TEXTURES.index(texture), terrain.blocks, fertile
    return palette


@lru_cache(maxsize=4)
def _plant_spots(left: int, top: int, right: int, bottom: int, spacing: int) -> tuple[Array, ...]:
    """Where plants may stand, the same whatever shows: x, y, a chance and a variant."""
    rows, columns = np.mgrid[top:bottom, left:right].reshape(2, -1).astype(np.uint64)
    bits = columns * np.uint64(0x9E3779B97F4A7C15) + rows * np.uint64(0xC2B2AE3D27D4EB4F)
    bits = (bits ^ (bits >> np.uint64(29))) * np.uint64(0xBF58476D1CE4E5B9)
    right_by, down_by, chance, variant = (
        (bits >> np.uint64(n)).astype(np.uint8) / 256 for n in (32, 40, 48, 56)
    )
    x, y = (columns + 0.15 + 0.7 * right_by) * spacing, (rows + 0.15 + 0.7 * down_by) * spacing
    order = np.argsort(y)
    return x[order], y[order], chance[order], (variant[order] * VARIANTS).astype(int)


class Landscape:
    """Paints the land, and keeps its tiles and its last picture from one frame to the next."""

    def __init__(self) -> None:
        self._tiles: dict[tuple[int, int], Array] = {}
        self._tiled: tuple[object, ...] = ()
        self._terrain = self._palette = np.zeros(0)
        self._image = QImage()
        self._pixels: Array = np.zeros(0)
        self._placed: object = None
        self._scales: Scales = {}
        self._shown: NeoNoeFrame | None = None
        self._drawn_at, self._season = 0.0, 1.0

    def paint(
        self, painter: QPainter, visible: QRectF, frame: NeoNoeFrame, scales: Scales, now: float
    ) -> bool:
        """Paints the visible land, and returns whether the picture still lags behind the frame."""
        ratio = painter.device().devicePixelRatioF()
        to_screen = painter.transform()
        zoom = to_screen.m11() * ratio
        width, height = frame.land.size
        seen = QTransform.fromScale(zoom, zoom).mapRect(visible).toAlignedRect()
        part = seen & QRect(0, 0, round(width * zoom), round(height * zoom))
        if part.isEmpty():
            return False
        season = min(frame.season, 2)
        is_new = self._take_terrain(frame, zoom) or scales != self._scales
        self._scales = scales
        is_behind = self._shown is not frame or self._season != season
        if is_new or self._placed != part or (is_behind and now - self._drawn_at >= _REFRESH):
            goes_on = self._shown and self._shown.tick <= frame.tick
            step = 1.2 * min(now - self._drawn_at, _REFRESH) if goes_on else 2
            self._season = min(max(season, self._season - step), self._season + step)
            self._draw(frame, part, zoom, ratio)
            self._placed, self._shown, self._drawn_at = part, frame, now
        corner = QPointF(round(to_screen.dx() * ratio), round(to_screen.dy() * ratio))
        painter.save()
        painter.setTransform(QTransform.fromScale(1 / ratio, 1 / ratio))
        painter.drawImage(corner + QPointF(part.topLeft()), self._image)
        painter.restore()
        return self._shown is not frame or self._season != season

    def _take_terrain(self, frame: NeoNoeFrame, zoom: float) -> bool:
        """Drops the tiles whose terrain changed, and returns whether there were any."""
        old = self._terrain
        new = frame.land.terrain
        tiled = (zoom, frame.settings.terrains, frame.land.size)
        if tiled != self._tiled or len(self._tiles) > _MOST_TILES:
            self._tiles = {}
            self._palette = _palette(frame.settings)
        elif old is new or not (changed := old != new).any():
            self._terrain = new
            return False
        else:
            xs, ys = (np.flatnonzero(changed.any(axis))[[0, -1]] + [-1, 2] for axis in (0, 1))
            (left, right), (top, bottom) = xs * zoom // TILE, ys * zoom // TILE
            self._tiles = {
                (x, y): tile
                for (x, y), tile in self._tiles.items()
                if not (left <= x <= right and top <= y <= bottom)
            }
        self._terrain, self._tiled = new, tiled
        return True

    def _draw(self, frame: NeoNoeFrame, part: QRect, zoom: float, ratio: float) -> None:
        if self._pixels.shape != (part.height(), part.width()):
            self._pixels = np.empty((part.height(), part.width()), np.uint32)
        self._draw_ground(frame, part, zoom)
        self._image = QImage(
            self._pixels.data, part.width(), part.height(), QImage.Format.Format_RGB32
        )
        with QPainter(self._image) as painter:
            painter.setTransform(QTransform(zoom, 0, 0, zoom, -part.x(), -part.y()))
            area = QRectF(
                part.x() / zoom, part.y() / zoom, part.width() / zoom, part.height() / zoom
            )
            if frame.settings.plants:
                paint_patches(painter, area, frame)
            _draw_plants(painter, frame, area, zoom, ceil(_SPACING * ratio / zoom))
            paint_tints(painter, area, frame, self._scales, blurred=True)
            _draw_corpses(painter, frame, area, zoom)

    def _draw_ground(self, frame: NeoNoeFrame, part: QRect, zoom: float) -> None:
        land, places, cells = frame.land, [], []
        for start, length, size in zip(
            part.topLeft().toTuple(), part.size().toTuple(), land.size, strict=True
        ):
            between = (np.arange(start, start + length) + 0.5) / zoom - 0.5
            first = floor(between[0])
            places.append(((between - first) * 256).astype(np.int32))
            cells.append(np.arange(first, floor(between[-1]) + 3).clip(0, size - 1))
        rows = np.s_[cells[1][0] : cells[1][-1] + 1]
        kinds = plant_kinds(frame.settings, land.terrain[rows], land.plant[rows])
        kinds, amounts = (
            layer.take(cells[1] - cells[1][0], 0).take(cells[0], 1)
            for layer in (kinds, land.vegetation[rows])
        )
        levels = (256 * lushness(frame.settings, kinds, amounts)).astype(np.int32)
        tint = _STRAW if self._season < 1 else _SPRING
        tinted = round(abs(1 - self._season) * (130 if self._season < 1 else 50))
        for y in range(part.top() // TILE, part.bottom() // TILE + 1):
            for x in range(part.left() // TILE, part.right() // TILE + 1):
                if (x, y) not in self._tiles:
                    self._tiles[x, y] = ground.paint_tile(
                        land.terrain, self._palette, ground.NOISE, zoom, x * TILE, y * TILE
                    )
                corner = x * TILE - part.x(), y * TILE - part.y()
                ground.lay_tile(
                    self._pixels,
                    self._tiles[x, y],
                    *corner,
                    levels,
                    places[0],
                    places[1],
                    tint,
                    tinted,
                )


def _draw_plants(
    painter: QPainter, frame: NeoNoeFrame, area: QRectF, zoom: float, spacing: int
) -> None:
    width, height = frame.land.size
    settings, land = frame.settings, frame.land
    terrains = list(settings.terrains.items())
    added = list(zip(plant_looks(settings), settings.plants.values(), strict=True))
    left, top = (max(0, floor(edge / spacing) - 1) for edge in (area.left(), area.top()))
    right, bottom = (ceil(edge / spacing) + 1 for edge in (area.right(), area.bottom()))
    x, y, chance, variant = _plant_spots(left, top, right, bottom, spacing)
    cells = np.minimum(y.astype(int), height - 1), np.minimum(x.astype(int), width - 1)
    kind = plant_kinds(settings, land.terrain[cells], land.plant[cells]).astype(int)
    levels = lushness(settings, kind, land.vegetation[cells])
    stage = np.minimum(levels * STAGES, STAGES - 1).astype(int)
    # By kind of plant. An added one stands as thick and as tall as trees, or as reeds.
    names = [texture_of(*item) for item in terrains]
    names += ["trees" if look.drawing in _TREES else "reeds" for look, _ in added]
    textures = np.array([TEXTURES.index(name) for name in names])
    if frame.season > 0.5:  # only a dry season strips the trees
        stage = np.maximum(stage, (textures == TEXTURES.index("trees"))[kind])
    stands = (chance < _DENSITY[textures][kind]) & (x < width) & (y < height)
    stands &= (textures[kind] > 0) | (chance < 0.12 + 0.6 * levels)  # grazed grass thins out
    codes = (kind * STAGES + stage) * VARIANTS + variant
    sizes = np.array(_SIZES)[textures]

    def stamp(code: int) -> Stamp:
        rest, its_variant = divmod(code, VARIANTS)
        its_kind, its_stage = divmod(rest, STAGES)
        if its_kind >= len(terrains):
            look, plant = added[its_kind - len(terrains)]
            return Stamp(Growth(look.drawing, plant.colour or NATURAL, its_stage, its_variant))
        return Stamp(Plant(names[its_kind], terrains[its_kind][1].colour, its_stage, its_variant))

    for size in np.unique(sizes).tolist():
        some, lift = stands & (sizes[kind] == size), 0.25 * size * spacing
        draw_figures(painter, stamp, codes[some], x[some], y[some] - lift, size * spacing * zoom)


def _draw_corpses(painter: QPainter, frame: NeoNoeFrame, area: QRectF, zoom: float) -> None:
    left, top = floor(area.left()), floor(area.top())
    y, x = np.nonzero(frame.land.corpse[top : ceil(area.bottom()), left : ceil(area.right())])
    is_dry = ~blocking(frame.settings)[frame.land.terrain[y + top, x + left]]
    x = x[is_dry]
    y = y[is_dry]
    size = max(min(2 * zoom, 10), 0.9 * zoom)
    draw_figures(painter, _bones, (x + left + y + top) & 1, x + left + 0.5, y + top + 0.6, size)


def _bones(flipped: int) -> Stamp:
    return Stamp(Cue("bones"), flipped=bool(flipped))
