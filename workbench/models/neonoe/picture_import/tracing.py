"""Finding a picture's main colours, and the terrain that each stands for."""

from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QColor, QImage

from engine.core.jit.kernels import Array
from engine.neonoe.scenario.geography import MAX_SIDE
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.tables.limits import MAX_TERRAINS
from workbench.models.neonoe.picture_import.lighting import evenly_lit, paper_colour, saturation
from workbench.models.neonoe.picture_import.pixels import (
    channels,
    packed,
    pixels_of,
    terrain_colours,
)

CLEAR = 0  # the colour of what is transparent
PAPER, PENCIL = 0xFFFFFFFF, 0xFF404040
_DRAWING_SIDE = 900  # pixels
_MAIN_COLOURS = 8
_APART = 0.13  # of two main colours, with channels from 0 to 1
_RAREST = 0.002  # the share of the picture that makes a main colour
_HUES = 36
_INK_TINT, _PENCIL_SHADE = 0.18, 0.78


class Tracing(NamedTuple):
    """A picture reduced to a few colours."""

    colours: Array  # ARGB
    labels: Array  # by row and column, an index of those
    is_drawing: bool = False
    is_flat: bool = False  # whether its colours meet with no blur between them

    @property
    def shares(self) -> Array:
        return np.bincount(self.labels.ravel(), minlength=len(self.colours)) / self.labels.size


def _on_white(pixels: Array) -> Array:
    opacity = (pixels >> 24).astype(np.float32)[..., None] / 255
    rgb: Array = channels(pixels) * opacity + 1 - opacity
    return rgb


def _is_flat(image: QImage) -> bool:
    """Whether it has few colours, and no fringes that blend one into another."""
    pixels = pixels_of(image, _DRAWING_SIDE)
    colours, counts = np.unique(pixels, return_counts=True)
    if len(colours) > MAX_TERRAINS:
        return False
    corner = pixels[1:, 1:]
    in_area = corner[(corner == pixels[:-1, 1:]) & (corner == pixels[1:, :-1])]
    areas = np.bincount(np.searchsorted(colours, in_area), minlength=len(colours))
    rgb = _on_white(colours)
    thin = np.flatnonzero(areas < counts / 2)
    fringes = sum(_is_blend(rgb[index], np.delete(rgb, index, axis=0)) for index in thin)
    return fringes < 2  # one may well be a grey pen beside a black one


def _is_blend(colour: Array, others: Array) -> bool:
    """Whether it is close to some mix of two others."""
    parts = np.linspace(0, 1, 16)[:, None, None, None]
    mixes = parts * others[:, None] + (1 - parts) * others
    return bool((np.linalg.norm(mixes - colour, axis=-1) < _APART).any())


def looks_drawn(image: QImage) -> bool:
    """Whether it has shades, as a photo or a smoothed line does, on what could be paper."""
    if _is_flat(image):
        return False
    rgb = _on_white(pixels_of(image, 300, smooth=True))
    paper = paper_colour(rgb)
    if saturation(rgb).max() == 0:  # no photo: a scan, which has no shadows, or a map of heights
        return bool(paper.min() > 0.4 and (rgb > 0.8 * paper).mean() > 0.5)
    bare = (saturation(rgb / paper) < 0.06) & (rgb.mean(-1) > paper.mean() / 2)
    return bool(paper.min() > 0.4 and saturation(paper) < 0.3 and bare.mean() > 0.15)


def trace(image: QImage, is_drawing: bool) -> Tracing:
    """Reduces a picture to its main colours, or a drawing to its pens.

    The commonest comes first.
    """
    if is_drawing:
        found = _inks(evenly_lit(_on_white(pixels_of(image, _DRAWING_SIDE, smooth=True))))
    else:
        pixels = pixels_of(image, MAX_SIDE)
        pixels = np.where(pixels >> 31, pixels | 0xFF000000, np.uint32(CLEAR))
        found = _all_colours(pixels) or _main_colours(pixels)
    shares = found.shares
    order = np.argsort(-shares, kind="stable")
    labels = np.argsort(order).astype(np.uint8)[found.labels]
    colours = found.colours[order][: np.count_nonzero(shares)]
    return Tracing(colours, labels, is_drawing, _is_flat(image))


def _all_colours(pixels: Array) -> Tracing | None:
    """Keeps every colour, if there are no more than a map can have terrains."""
    colours = np.empty(0, np.uint32)
    for row in pixels:
        if len(colours := np.union1d(colours, row)) > MAX_TERRAINS:
            return None
    return Tracing(colours, np.searchsorted(colours, pixels).astype(np.uint8))


def _nearest(points: Array, centres: Array) -> Array:
    found: Array = ((points[:, None] - centres) ** 2).sum(-1).argmin(-1)
    return found


def _main_colours(pixels: Array) -> Tracing:
    """k-means on a histogram of 32 levels a channel, started from its peaks."""
    bins = (pixels >> 9 & 0x7C00 | pixels >> 6 & 0x3E0 | pixels >> 3 & 0x1F).astype(np.uint16)
    counts = np.bincount(bins[pixels != CLEAR], minlength=32**3)
    points = (np.indices((32, 32, 32)).reshape(3, -1).T + 0.5) / 32
    left = counts.copy()
    peaks = list[Array]()
    while left.any() and len(peaks) < _MAIN_COLOURS:
        peak = points[left.argmax()]
        near = ((points - peak) ** 2).sum(-1) < _APART**2
        if not peaks or left[near].sum() > _RAREST * counts.sum():
            peaks.append(peak)
        left[near] = 0
    centres = np.array(peaks)
    used = counts > 0
    for _ in range(8):
        owners = _nearest(points[used], centres)
        for index in np.unique(owners):
            own = owners == index
            centres[index] = np.average(points[used][own], 0, counts[used][own])
    labels = _nearest(points, centres).astype(np.uint8)[bins]
    labels[pixels == CLEAR] = len(centres)
    return Tracing(np.append(packed(centres), np.uint32(CLEAR)), labels)


def _inks(rgb: Array) -> Tracing:
    """Paper, pencil, and each pen. A pen is known by its hue, however hard it was pressed."""
    red, green, blue = np.moveaxis(rgb, -1, 0)
    turns = np.arctan2(3**0.5 * (green - blue), 2 * red - green - blue) / (2 * np.pi)
    hues = np.floor(turns * _HUES).astype(int) % _HUES
    inked = (saturation(rgb) > _INK_TINT) & (np.ptp(rgb, axis=-1) > 0.1)
    counts = np.bincount(hues[inked], minlength=_HUES)
    counts = np.roll(counts, 1) + 2 * counts + np.roll(counts, -1)
    is_peak = (counts > np.roll(counts, 1)) & (counts >= np.roll(counts, -1))
    peaks = np.flatnonzero(is_peak & (counts > _RAREST * hues.size))
    peaks = peaks[np.argsort(-counts[peaks])][:_MAIN_COLOURS]
    labels = (rgb.mean(-1) < _PENCIL_SHADE).astype(np.uint8)
    colours = [PAPER, PENCIL]
    if len(peaks):
        apart = abs((np.arange(_HUES)[:, None] - peaks + _HUES // 2) % _HUES - _HUES // 2)
        labels[inked] = 2 + apart.argmin(-1)[hues[inked]]
        for label in range(2, 2 + len(peaks)):
            own = rgb[labels == label]
            colours.append(int(packed(np.median(own, axis=0))) if len(own) else CLEAR)
        blurred_edge = (labels == 1) & with_neighbours(inked) & (rgb.mean(-1) > 0.55)
        labels[blurred_edge] = 0
    return Tracing(np.array(colours, np.uint32), labels)


def with_neighbours(marked: Array) -> Array:
    """Returns what is marked, with its eight neighbours."""
    wide = np.pad(marked, 1)
    wide = wide[:-2] | wide[1:-1] | wide[2:]
    near: Array = wide[:, :-2] | wide[:, 1:-1] | wide[:, 2:]
    return near


def _unlikeness(colour: QColor, terrain: QColor) -> float:
    """Hue counts most: a pen is much stronger than the map's own colours."""
    shade = abs(colour.valueF() - terrain.valueF())
    greys = [each.hsvSaturationF() < 0.15 for each in (colour, terrain)]
    if any(greys):
        return 1.5 * shade + (0 if all(greys) else 0.7)
    turn = abs((colour.hsvHueF() - terrain.hsvHueF() + 0.5) % 1 - 0.5)
    return 6 * turn + shade + abs(colour.hsvSaturationF() - terrain.hsvSaturationF()) / 2


def likeliest_terrain(settings: Scenario, colour: int) -> str:
    """Returns the terrain that a colour most looks like.

    Paper and what is transparent give the first terrain.
    """
    names = list(settings.terrains)
    own = terrain_colours(settings)
    distances = np.linalg.norm(channels(own) - channels(np.array(colour, np.uint32)), axis=-1)
    if colour == CLEAR or (colour == PAPER and distances.min()):
        return names[0]
    if distances.min() < _APART:
        return names[int(distances.argmin())]
    return min(
        names, key=lambda n: _unlikeness(QColor(colour), QColor(settings.terrains[n].colour))
    )
