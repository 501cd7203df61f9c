"""The map in words: who lives where, and on what land."""

import numpy as np

from engine.core.jit.kernels import Array
from engine.core.texts.message import Message, listed, message
from engine.neonoe.scenario.species import species_label
from engine.neonoe.views.frames import NeoNoeFrame
from engine.neonoe.views.tints import Tint, tints_of
from workbench.models.neonoe.drawing.colours import terrain_label
from workbench.models.neonoe.drawing.herds import herd_numbered, herd_numbers

_MOST = 0.7  # of a herd in one half of the map, for it to be said to live there
_SAMPLED_CELLS = 250_000


def summary_of(frame: NeoNoeFrame) -> list[Message]:
    numbers, settings = herd_numbers(frame), frame.settings
    sentences = []
    for number in np.flatnonzero(np.bincount(numbers)).tolist():
        herd, is_member = herd_numbered(frame, number), numbers == number
        name = species_label(settings.species_names[herd.species])
        if not settings.is_ecosystem:
            name = message("legend.herd", manager=frame.managers[herd.manager], species=name)
        where = _where(frame, frame.creatures["x"][is_member], frame.creatures["y"][is_member])
        sentences.append(
            message("summary.herd", name=name, count=int(is_member.sum()), where=where)
        )
    return [*sentences, _land(frame), *(_amounts(frame, tint) for tint in tints_of(settings))]


def _amounts(frame: NeoNoeFrame, tint: Tint) -> Message:
    held = frame.land.layers[tint.layer]
    low, high = int(held.min()) / tint.unit, int(held.max()) / tint.unit
    y, x = divmod(int(held.argmax()), held.shape[1])
    key = "summary.even" if low == high else "summary.amounts"
    return message(key, name=tint.label, low=low, high=high, x=str(x), y=str(y))


def _where(frame: NeoNoeFrame, x: Array, y: Array) -> Message:
    height, width = frame.land.terrain.shape
    north, west = float(np.mean(y < height / 2)), float(np.mean(x < width / 2))
    shares = {"north": north, "south": 1 - north, "west": west, "east": 1 - west}
    side = max(shares, key=shares.__getitem__)
    return message(f"summary.where.{side if shares[side] >= _MOST else 'spread'}")


def _land(frame: NeoNoeFrame) -> Message:
    terrain, names = frame.land.terrain, frame.settings.terrains
    cells = terrain.ravel()[:: terrain.size // _SAMPLED_CELLS | 1]
    percents = 100 * np.bincount(cells, minlength=len(names)) / len(cells)
    shares = [
        message("summary.share", name=terrain_label(name), percent=max(1, round(percent)))
        for percent, name in sorted(zip(percents.tolist(), names, strict=True), reverse=True)
        if percent
    ]
    height, width = terrain.shape
    return message("summary.land", width=width, height=height, terrains=listed(shares))
