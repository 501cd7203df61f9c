"""The lineages of a world, stacked over time."""

from collections import defaultdict

import numpy as np

from engine.core.jit.kernels import Array
from engine.core.texts.message import message
from engine.neonoe.records.lineages import sizes_in
from engine.neonoe.scenario.species import species_label
from engine.neonoe.views.frames import NeoNoeFrame
from workbench.shell.plot import Charted, Curve, Dataset, Plot, Subject
from workbench.shell.ui.colours import NEUTRAL, PALETTE, nth_colour

MAX_BANDS = 80
_NOTABLE = 0.08  # the share that a lineage must have reached to be sure of a band
_FEWEST_BANDS = 12
_HUES, _SHADES = len(PALETTE) - 1, 3  # the palette's last is a grey, like the small lineages


def _species(world: Charted[NeoNoeFrame]) -> list[Subject]:
    """Returns the species to choose from, or none if there has only been one."""
    codes = np.unique(sizes_in(world.frame.lineage_samples)[1]["species"]).tolist()
    names = world.frame.settings.species_names
    found = [Subject(code, species_label(names[code])) for code in codes]
    return found if len(found) > 1 else []


def _notable(when: Array, lineages: Array, shares: Array) -> set[int]:
    """Returns the lineages that get a band.

    They are the largest of today, however small, and those that went highest; of two that took
    over, the newer.
    """
    rows = np.flatnonzero(lineages > 0)
    rows = rows[np.lexsort((-when[rows], -np.minimum(shares[rows], 0.5)))]
    today, highest, notable = (
        list(dict.fromkeys(lineages[some].tolist()))
        for some in (rows[when[rows] == when.max(initial=0)], rows, rows[shares[rows] >= _NOTABLE])
    )
    best_first = dict.fromkeys(today[:_FEWEST_BANDS] + notable + highest[:_FEWEST_BANDS])
    return set(list(best_first)[:MAX_BANDS])


def _bands(shown: set[int], origins: dict[int, int]) -> dict[int, str]:
    """Returns the bands' colours from the bottom up.

    Each lies on the one that it came from, in another hue.
    """
    heirs = defaultdict(list)
    for lineage in sorted(shown):
        origin = origins.get(lineage, 0)
        heirs[origin if origin in shown and origin < lineage else 0].append(lineage)
    bands = {0: NEUTRAL}
    waiting = [(lineage, -1) for lineage in reversed(heirs[0])]
    while waiting:
        lineage, taken = waiting.pop()
        hue = lineage % _HUES
        if hue == taken:
            hue = (hue + 1) % _HUES
        bands[lineage] = nth_colour(hue + len(PALETTE) * (lineage % _SHADES))
        waiting += ((heir, hue) for heir in reversed(heirs[lineage]))
    return bands


def _stacked(world: Charted[NeoNoeFrame], subject: Subject) -> Plot:
    samples = world.frame.lineage_samples
    when, rows = sizes_in(samples)
    if subject.key is not None:
        when, rows = (each[rows["species"] == subject.key] for each in (when, rows))
    lineages, origins = rows["lineage"], rows["origin"]
    totals = np.bincount(when, rows["count"], len(samples)).clip(1)
    shown = _notable(when, lineages, rows["count"] / totals[when])
    bands = _bands(shown, dict(rows[origins > 0][["lineage", "origin"]].tolist()))
    # One that has no band counts for the lineage that it came from, or else among the small.
    ids = np.array(list(bands))
    counted = np.where(
        np.isin(lineages, ids), lineages, np.where(np.isin(origins, ids), origins, 0)
    )
    order = ids.argsort()
    counts = np.zeros((len(bands), len(samples)))
    np.add.at(counts, (order[ids[order].searchsorted(counted)], when), rows["count"])
    curves = [
        Curve(
            message("chart.lineage", id=str(lineage)) if lineage else message("chart.small_ones"),
            colour,
            100 * its / totals,
        )
        for (lineage, colour), its in zip(bands.items(), counts, strict=True)
        if its.any()
    ]
    return Plot(
        message("column.tick"),
        message("chart.share"),
        np.array([sample.tick for sample in samples], np.int64),
        curves,
        note=message("chart.lineages" if len(samples) > 1 else "chart.no_lineages"),
        stacked=True,
    )


LINEAGES = Dataset(_stacked, _species)
