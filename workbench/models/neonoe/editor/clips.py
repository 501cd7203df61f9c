"""Pieces of a map, and the edits that lay them down. None stands for an edit that does nothing."""

from itertools import chain, count
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from engine.core.errors import InputError
from engine.core.jit.kernels import Array
from engine.core.texts.message import message
from engine.neonoe.edits.commands import Edit, SetCells, SetSettings, Several
from engine.neonoe.scenario.flora import caps_on, lives_on
from engine.neonoe.scenario.geography import Region
from engine.neonoe.scenario.land import fresh_land
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.tables.land import Land
from engine.neonoe.tables.limits import MAX_TERRAINS
from engine.neonoe.views.frames import NeoNoeFrame
from engine.port.fields import layer_name
from workbench.models.neonoe.editor.boxes import between
from workbench.models.neonoe.editor.shapes import Cell

ACROSS, DOWN = np.s_[:, ::-1], np.s_[::-1, :]
Flip = tuple[slice, slice]


class Clip(NamedTuple):
    """A piece of a map that was copied."""

    land: Land
    settings: Scenario  # of the world that it comes from, which name its terrains and plants

    def flipped(self, flip: Flip) -> "Clip":
        return self._replace(land=self.land.part(flip))

    def box_at(self, corner: Cell) -> Region:
        """Returns the box that it covers when its top left is at this corner."""
        (x, y), (width, height) = corner, self.land.size
        return Region(start=corner, end=(x + width - 1, y + height - 1))


def copied(frame: NeoNoeFrame, box: Region) -> Clip:
    """Returns a copy of the land in this box."""
    return Clip(frame.land.part(box.crop).copy(), frame.settings)


def pasting(frame: NeoNoeFrame, clip: Clip, corner: Cell) -> Edit | None:
    """Returns the edit that lays a clip down. What overhangs the map is left out."""
    if not (box := between(corner, clip.box_at(corner).end, frame.land.size)):
        return None
    piece = clip.land.part(box.kept_on(clip.land.size, -corner[0], -corner[1]).crop)
    settings, codes = _with_terrains(frame.settings, clip.settings, piece.terrain)
    terrain = codes[piece.terrain]
    plant = _plants_in(settings, clip.settings, terrain, piece.plant)
    caps = caps_on(settings, terrain, plant)
    is_lost = (piece.plant > 0) & (plant == 0)
    vegetation = np.where(is_lost, np.minimum(piece.vegetation, caps), piece.vegetation) * (
        caps > 0
    )
    piece = piece.replacing(terrain=terrain, plant=plant, vegetation=vegetation)
    writing = _writing(frame.land, (box, piece))
    if writing and settings is not frame.settings:
        return Several([SetSettings.between(frame.settings, settings), writing])
    return writing


def clearing(frame: NeoNoeFrame, box: Region) -> Edit | None:
    """Returns the edit that fills a box with the terrain around it."""
    return _writing(frame.land, (box, _background(frame, box)))


def moving(frame: NeoNoeFrame, box: Region, target: Region) -> Edit | None:
    """Returns the edit that moves the land of a box to ``target``."""
    piece = frame.land.part(box.crop)
    return _writing(frame.land, (box, _background(frame, box)), (target, piece))


def flipping(frame: NeoNoeFrame, box: Region, flip: Flip) -> Edit | None:
    """Returns the edit that mirrors the land of a box in place."""
    return _writing(frame.land, (box, frame.land.part(box.crop).part(flip)))


def _background(frame: NeoNoeFrame, box: Region) -> Land:
    """The commonest terrain around the box, so that an island that is moved leaves sea.

    It has no scent and no poison, and leaves the climates as they are.
    """
    (left, top, right, bottom), terrain = box.bounds, frame.land.terrain
    around = terrain[max(0, top - 1) : bottom + 1, max(0, left - 1) : right + 1]
    wide, own = (
        np.bincount(part.ravel(), minlength=MAX_TERRAINS) for part in (around, terrain[box.crop])
    )
    ground = np.full_like(terrain[box.crop], (wide - own).argmax())
    wiped = (name for name, field in frame.settings.fields.items() if field.kind != "climate")
    nothing = {layer_name(name): np.zeros(ground.shape, np.int32) for name in wiped}
    return fresh_land(replace(frame.settings, fields={}), ground).with_fields(nothing)


def _writing(land: Land, *pieces: tuple[Region, Land]) -> SetCells | None:
    """Returns the edit that writes these pieces. Later ones cover earlier ones."""
    new = land.copy()
    changed = np.zeros(land.terrain.shape, bool)
    for box, _ in pieces:
        if box != box.kept_on(land.size):  # the map has shrunk meanwhile
            raise InputError(message("error.edit_does_not_fit"))
    for name, layer in new.layers.items():
        for box, piece in pieces:
            if name in piece.layers:  # one from another world may lack a field
                layer[box.crop] = piece.layers[name]
        changed |= layer != land.layers[name]
    cells = np.flatnonzero(changed).astype(np.int32)
    layers = {name: layer[changed].tobytes() for name, layer in new.layers.items()}
    return SetCells(cells.tobytes(), layers) if len(cells) else None


def _plants_in(settings: Scenario, source: Scenario, terrain: Array, plant: Array) -> Array:
    """Returns the source's plants by their numbers here; 0 for one that cannot grow there."""
    numbers = {name.casefold(): number for number, name in enumerate(settings.plants, 1)}
    codes = np.array([0, *(numbers.get(name.casefold(), 0) for name in source.plants)], np.uint8)
    own: Array = codes[plant]
    if settings.plants:
        own *= lives_on(settings)[own.astype(int) - 1, terrain]
    return own


def _with_terrains(settings: Scenario, source: Scenario, used: Array) -> tuple[Scenario, Array]:
    """Settings that have the terrains used, and the code there of each of the source's."""
    terrains = dict(settings.terrains)
    codes = np.zeros(len(source.terrains), np.uint8)
    for code in np.flatnonzero(np.bincount(used.ravel())):
        name, terrain = list(source.terrains.items())[code]
        if name.lower() not in map(str.lower, terrains):
            taken = {each.symbol for each in terrains.values()}
            symbols = chain([terrain.symbol], "*+=%&@", filter(str.isalpha, map(chr, count())))
            symbol = next(symbol for symbol in symbols if symbol not in taken)
            # With a share, it would change the whole of a generated map.
            terrains[name] = replace(terrain, symbol=symbol, share=0)
        codes[code] = [known.lower() for known in terrains].index(name.lower())
    if len(terrains) > MAX_TERRAINS:
        raise InputError(message("editor.too_many_terrains", limit=MAX_TERRAINS))
    is_same = len(terrains) == len(settings.terrains)
    return settings if is_same else replace(settings, terrains=terrains), codes
