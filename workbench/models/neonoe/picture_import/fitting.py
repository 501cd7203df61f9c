"""Fitting a traced picture to a map's cells, without losing its thin lines."""

import numpy as np

from engine.core.jit.kernels import Array
from workbench.models.neonoe.picture_import.pixels import stretched
from workbench.models.neonoe.picture_import.tracing import PAPER, PENCIL, Tracing, with_neighbours

# What a pixel of a drawing counts for in its cell: people leave gaps when they colour in.
_WEIGHTS = {PAPER: 0.15, PENCIL: 2.0}
_MOST_LINES = 0.3  # a share of the picture. Past it, what is thin is grain or dithering


def cells_of(tracing: Tracing, size: tuple[int, int]) -> Array:
    """Returns, by row and column, the index of each cell's colour.

    That is the colour of a line that crosses it, or else the one that holds most of it.
    """
    shape, labels = size[::-1], tracing.labels
    larger = max(shape[0], labels.shape[0]), max(shape[1], labels.shape[1])
    if larger == shape:
        return stretched(labels, shape)
    labels = stretched(labels, larger)
    # The row of cells that each row of pixels lies in, and likewise for columns.
    rows, columns = (
        (2 * np.arange(old) + 1) * new // (2 * old) for old, new in zip(larger, shape, strict=True)
    )
    weights = [_WEIGHTS.get(c, 1) if tracing.is_drawing else 1 for c in tracing.colours.tolist()]
    cells = np.empty(shape, np.uint8)
    for row in range(len(cells)):
        ballots = columns * len(weights) + labels[rows == row]
        votes = np.bincount(ballots.ravel(), minlength=shape[1] * len(weights))
        cells[row] = (votes.reshape(shape[1], -1) * weights).argmax(1)
    # Elsewhere, the blur between two colours would be taken for a line of a third.
    if tracing.is_drawing or tracing.is_flat:
        _draw_lines(cells, tracing._replace(labels=labels), rows, columns)
    return cells


def _draw_lines(cells: Array, tracing: Tracing, rows: Array, columns: Array) -> None:
    """Gives each line that is thinner than a cell all the cells that it touches, so that it makes
    a closed wall. Where two meet, the rarer colour wins. Specks are left out."""
    labels = tracing.labels
    tall, wide = labels.shape[0] / cells.shape[0], labels.shape[1] / cells.shape[1]
    thin = _in_short_run(labels, int(wide)) | _in_short_run(labels.T, int(tall)).T
    if thin.mean() > _MOST_LINES:
        return
    ys, xs = np.nonzero(thin)
    places, thin_labels = rows[ys] * cells.shape[1] + columns[xs], labels[ys, xs]
    for index in np.unique(thin_labels):  # the commonest colour comes first
        if tracing.is_drawing and tracing.colours[index] == PAPER:
            continue
        counts = np.bincount(places[thin_labels == index], minlength=cells.size)
        counts = counts.reshape(cells.shape)
        crossed = counts >= min(tall, wide) / 2
        cells[with_neighbours(crossed) & (counts > 0)] = index


def _in_short_run(labels: Array, length: int) -> Array:
    """Marks the pixels whose colour goes on for less than ``length`` along their row."""
    starts = np.ones(labels.shape, bool)
    starts[:, 1:] = labels[:, 1:] != labels[:, :-1]
    runs = np.diff(np.flatnonzero(starts), append=labels.size)
    return np.repeat(runs < length, runs).reshape(labels.shape)
