"""A plain picture of a world, drawn with no window."""

from collections.abc import Iterable, Sequence

import numpy as np
from PIL import Image, ImageColor, ImageDraw

from engine.boids.simulation import BoidsFrame
from engine.core.jit.kernels import Array
from engine.core.simulation.protocol import Frame
from engine.minos.simulation import MinosFrame
from engine.neonoe.scenario.biology import biology_of
from engine.neonoe.scenario.capacity import species_in_use
from engine.neonoe.scenario.flora import caps_on, vegetation_caps
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.views.bodies import diet_classes
from engine.neonoe.views.clade_colours import clade_colours
from engine.neonoe.views.frames import NeoNoeFrame
from engine.neonoe.views.plant_looks import ground_colours
from engine.neonoe.views.tints import from_lowest, scale_of, tinted, tints_of
from engine.plane.scenario import PlaneScenario
from engine.port.bodies import WHOLE
from engine.port.layout import CARNIVORE, HERBIVORE

SIDE = 640  # pixels, unless a map has more cells
# Okabe and Ito's set, as in the window.
_PALETTE = ("#0072b2", "#d55e00", "#cc79a7", "#e69f00", "#56b4e9", "#009e73", "#f0e442", "#777777")
_CORPSE, _INK, _GROUND, _ZONE = "#4a2c17", "#202020", "#f3f4ea", "#f6df94"
_FOODS, _HUNGRY, _FED = ("#4caf6e", "#ffc400"), "#c8321e", "#0060a0"
_GRAZED, _LUSH = 0.22, 0.78  # the share of white in a bare cell; the brightness of a full one


def picture_of(frame: Frame) -> Image.Image:
    if isinstance(frame, NeoNoeFrame):
        return _neonoe_picture(frame)
    if isinstance(frame, BoidsFrame):
        return _boids_picture(frame)
    if isinstance(frame, MinosFrame):
        return _minos_picture(frame)
    image, pen, scale = _blank_plane(frame)
    for x, y in _places(frame.creatures, scale):
        pen.circle((x, y), 3, _PALETTE[0])
    return image


def _colours(chosen: Iterable[str | None]) -> list[str]:
    return [colour or _PALETTE[n % len(_PALETTE)] for n, colour in enumerate(chosen)]


def _rgb(colours: Sequence[str]) -> Array:
    return np.array([ImageColor.getrgb(colour) for colour in colours], float)


def _places(rows: Array, scale: float) -> list[list[float]]:
    places: list[list[float]] = (np.column_stack([rows["x"], rows["y"]]) * scale).tolist()
    return places


def _ground(frame: NeoNoeFrame) -> Array:
    land = frame.land
    base = ground_colours(frame.settings)
    is_fertile = np.ones(base.shape, bool)
    is_fertile[:, 0] = vegetation_caps(frame.settings)[: len(base), None] > 0
    ends = np.linspace(base + (255 - base) * _GRAZED, base * _LUSH, 16)
    shades = np.where(is_fertile, ends, base).astype(np.uint8)  # by lushness, terrain and plant
    held = caps_on(frame.settings, land.terrain, land.plant).clip(1)
    lushness = np.minimum(15, 15 * land.vegetation.astype(np.int64) // held)
    pixels: Array = shades[lushness, land.terrain, land.plant]
    pixels[land.corpse > 0] = (2 * pixels[land.corpse > 0].astype(int) + _rgb([_CORPSE])) / 3
    for tint in from_lowest(frame.settings, tints_of(frame.settings)):
        pixels = tinted(pixels, land.layers[tint.layer], tint, scale_of(frame.settings, land, tint))
    return pixels


def _species_colours(settings: Scenario) -> list[str]:
    """Returns each species' colour in a food web that no owners share, and else nothing."""
    if not (settings.is_ecosystem and settings.is_food_web):
        return []
    used = species_in_use(settings)
    rows = {name: settings.species[name] for name in (*used, *settings.species)}
    colours = dict(zip(rows, _colours(row.colour for row in rows.values()), strict=True))
    return [colours[name] for name in settings.species]


def _swellings(creatures: Array, cell: int) -> Array:
    """Returns the pixels that each creature's own size adds on every side of its shape."""
    sizes = np.where(creatures["size"] > 0, creatures["size"], WHOLE) / WHOLE
    pixels: Array = np.rint((np.sqrt(sizes).clip(0.6, 2) - 1) * cell * 3 / 8).astype(int)
    return pixels


def _neonoe_picture(frame: NeoNoeFrame) -> Image.Image:
    cell = max(1, SIDE // max(frame.land.size))
    managers = frame.settings.managers
    image = Image.fromarray(_ground(frame).repeat(cell, 0).repeat(cell, 1))
    colours = dict(
        zip((m.name for m in managers), _colours(m.colour for m in managers), strict=True)
    )
    by_species = _species_colours(frame.settings)
    pen = ImageDraw.Draw(image)
    edge = _INK if cell > 5 else None
    biology = list(biology_of(frame.settings).values())
    rows = frame.creatures[["x", "y", "species", "manager", "colour", "clade"]].tolist()
    diets = diet_classes(frame.creatures, biology).tolist()
    margins = cell // 8 - _swellings(frame.creatures, cell)
    by_clade = clade_colours(frame.tree) if frame.settings.is_ecosystem else {}
    for row, diet, margin in zip(rows, diets, margins.tolist(), strict=True):
        x, y, species, manager, coat, clade = row
        usual = by_species[species] if by_species else colours.get(frame.managers[manager], _INK)
        colour = f"#{coat:06x}" if coat >= 0 else by_clade.get(clade, usual)
        left, top = x * cell + margin, y * cell + margin
        right, bottom = (x + 1) * cell - 1 - margin, (y + 1) * cell - 1 - margin
        if cell > 3 and diet == HERBIVORE:
            pen.ellipse((left, top, right, bottom), colour, edge)
        elif cell > 3 and diet == CARNIVORE:
            pen.polygon((left, bottom, (left + right) / 2, top, right, bottom), colour, edge)
        else:
            pen.rectangle((left, top, right, bottom), colour, edge)
    return image


def _blank_plane(frame: Frame) -> tuple[Image.Image, ImageDraw.ImageDraw, float]:
    """Returns an empty picture, its pen, and the pixels to a unit of length."""
    if isinstance(settings := frame.settings, PlaneScenario):
        width, height = settings.width, settings.height
    else:
        width, height = (1 + frame.creatures[axis].max(initial=0) for axis in "xy")
    scale = SIDE / max(width, height)
    image = Image.new("RGB", (max(1, round(width * scale)), max(1, round(height * scale))), _GROUND)
    return image, ImageDraw.Draw(image), scale


def _boids_picture(frame: BoidsFrame) -> Image.Image:
    image, pen, scale = _blank_plane(frame)
    for wall in frame.settings.walls:
        pen.line([end * scale for end in wall], _INK, 3)
    boids = frame.creatures
    colours = _colours(flock.colour for flock in frame.settings.species)
    headings = np.exp(1j * np.arctan2(boids["vy"], boids["vx"]))
    darts = ((boids["x"] + 1j * boids["y"]) * scale)[:, None] + np.outer(
        headings, [6, -4 + 3j, -4 - 3j]
    )
    for corners, species in zip(darts.view(float).tolist(), boids["species"].tolist(), strict=True):
        pen.polygon(corners, colours[species])
    return image


def _minos_picture(frame: MinosFrame) -> Image.Image:
    image, pen, scale = _blank_plane(frame)
    x, y, half = (float(frame.land[name]) * scale for name in ("x", "y", "half_width"))
    if frame.settings.zone.enabled and half > 0:
        pen.rectangle((x - half, y - half, x + half, y + half), _ZONE)
    food = frame.food[frame.food["eaten"] == 0]
    for (x, y), rich in zip(_places(food, scale), food["rich"].tolist(), strict=True):
        pen.rectangle((x - 1, y - 1, x + 1, y + 1), _FOODS[bool(rich)])
    (hungry, fed), gauges = _rgb([_HUNGRY, _FED]), frame.creatures["gauge"].clip(0, 100) / 100
    colours = (hungry + np.outer(gauges, fed - hungry)).astype(int).tolist()
    for (x, y), colour in zip(_places(frame.creatures, scale), colours, strict=True):
        pen.circle((x, y), 4, tuple(colour))
    return image
