"""Making the paper white all over, in a photo of a drawing."""

from math import ceil

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from engine.core.jit.kernels import Array

_BLOCKS = 128  # along the longer side
_WIDEST_STROKE = 5  # blocks on each side of its middle. What is darker and wider is a shadow
_TINT = 0.13  # the saturation up to which a pixel may be bare paper
_DEEPEST_SHADOW = 0.3


def saturation(rgb: Array) -> Array:
    found: Array = np.ptp(rgb, axis=-1) / np.maximum(rgb.max(-1), 0.01)
    return found


def paper_colour(rgb: Array) -> Array:
    """Returns the colour of the palest pixels, which are taken for paper."""
    sample = rgb.reshape(-1, 3)[:: max(1, rgb.size // 150_000)]
    paleness = sample.min(-1)
    colour: Array = np.median(sample[paleness >= np.quantile(paleness, 0.95)], axis=0)
    return np.maximum(colour, 0.01)


def _windows(values: Array, reach: int) -> Array:
    side = 2 * reach + 1
    return sliding_window_view(np.pad(values, reach, mode="edge"), (side, side))


def _light(brightness: Array) -> Array:
    """Returns the light on each pixel, from the brightness of bare paper, which is 0 under ink."""
    height, width = brightness.shape
    step = ceil(max(height, width) / _BLOCKS)
    whole = np.pad(brightness, ((0, -height % step), (0, -width % step)), mode="edge")
    blocks = whole.reshape(len(whole) // step, step, -1, step).max((1, 3))
    if not blocks.any():
        return np.ones_like(brightness)
    while (unknown := blocks == 0).any():
        blocks = np.where(unknown, _windows(blocks, 1).max((2, 3)), blocks)
    # Widening the light, then narrowing it again, wipes out strokes and leaves a shadow's edge.
    blocks = _windows(_windows(blocks, _WIDEST_STROKE).max((2, 3)), _WIDEST_STROKE).min((2, 3))
    light: Array = _windows(blocks, 1).mean((2, 3)).repeat(step, 0).repeat(step, 1)
    return light[:height, :width]


def evenly_lit(rgb: Array) -> Array:
    """Returns the picture without the lamp's tint and without shadows."""
    paper = paper_colour(rgb)
    # A lamp tints paper, but only so far: beyond that, no paper shows.
    balanced = rgb / (paper if saturation(paper) < 0.35 else paper.max())
    brightness = balanced.mean(-1)
    bare = (saturation(balanced) < _TINT) & (brightness > _DEEPEST_SHADOW)
    lit: Array = np.minimum(balanced / _light(brightness * bare)[..., None], 1)
    return lit
