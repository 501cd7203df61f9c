"""How fields, and layers with no drawing of their own, colour the map: their scales and shades."""

import colorsys
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.core.jit.kernels import Array
from engine.core.texts.message import Message, message
from engine.neonoe.scenario.fields import READY_MADE_FIELDS, Deposit, Field, field_label
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.tables.land import Land
from engine.neonoe.tables.layers import LAYERS
from engine.port.fields import UNIT, layer_name

_WITH_OWN_DRAWING = ("vegetation", "corpse")
# None is green, since they lie on grass.
FIELD_COLOURS = (
    "#8e44ad", "#2d6cdf", "#e4572e", "#c2185b", "#00a0b8", "#b5651d", "#f0b400", "#3a3f8f",
)  # fmt: skip
# Of the greatest amount, by kind, from the lowest on the map: a trail must show on a climate.
_OPACITIES = {"climate": 0.55, "poison": 0.55, "scent": 0.92}
_LEVELS = 255
_MOST_CELLS_READ = 250_000  # for a scale
_LEAST_TOP = 1.0


class Tint(NamedTuple):
    """A quantity that colours the cells that hold it."""

    layer: str
    colour: str
    kind: str = "scent"  # as a field's
    field: str = ""  # its name, if it is one
    is_steep: bool = False  # its doses go by powers of ten, each of which must stand out
    has_peaks: bool = True  # a few cells may hold far more than the top of its scale

    @property
    def label(self) -> Message | str:
        return field_label(self.field) if self.field else message(f"layer.{self.layer}")

    @property
    def unit(self) -> int:
        """What a cell holds for an amount of 1."""
        return UNIT if self.field else 1


class Scale(NamedTuple):
    """The amounts at the two ends of a tint's shades."""

    low: float
    high: float

    def joined(self, other: "Scale") -> "Scale":
        return Scale(min(self.low, other.low), max(self.high, other.high))


def field_colours(fields: dict[str, Field]) -> dict[str, str]:
    """Returns each field's own colour, or the usual one for its name, or one that is free."""
    colours = {
        name: field.colour or READY_MADE_FIELDS.get(name, field).colour or ""
        for name, field in fields.items()
    }
    free = (colour for colour in FIELD_COLOURS if colour not in colours.values())
    return {name: colour or next(free) for name, colour in colours.items()}


def tints_of(settings: Scenario) -> list[Tint]:
    colours = field_colours(settings.fields)
    of_layers = (
        Tint(name, layer.colour) for name, layer in LAYERS.items() if name not in _WITH_OWN_DRAWING
    )
    of_fields = (
        Tint(
            layer_name(name), colours[name], field.kind, name, _is_steep(settings, name),
            has_peaks=field.kind == "scent" or field.leaves_load,
        )
        for name, field in settings.fields.items()
    )  # fmt: skip
    return [*of_layers, *of_fields]


def from_lowest(settings: Scenario, tints: list[Tint]) -> list[Tint]:
    """Returns the tints in the order in which they are painted. Of one kind, what spreads most
    goes beneath, as the haze of a nest beneath a trail."""

    def rank(tint: Tint) -> tuple[int, float]:
        spread = settings.fields[tint.field].spread if tint.field else 0
        return list(_OPACITIES).index(tint.kind), -spread

    return sorted(tints, key=rank)


def _rounded_up(amount: float) -> float:
    """Returns the first of 1, 2, 5, 10, 20… that is no less."""
    power = 10.0 ** np.floor(np.log10(amount))
    return float(next(n * power for n in (1, 2, 5, 10) if n * power >= amount))


def _is_steep(settings: Scenario, name: str) -> bool:
    doses = [*filter(None, _announced(settings, name))]
    return settings.fields[name].kind == "poison" and bool(doses) and max(doses) >= 100 * min(doses)


def _announced(settings: Scenario, name: str) -> list[float]:
    """Returns the amounts that the scenario lays, so that a scale is ready before they come."""
    field, pours = settings.fields[name], (event.pour for event in settings.events)
    deposits: list[Deposit] = [
        pour
        for pour in pours
        if pour
        and pour.field.casefold() == name.casefold()
        and (pour.replaces or field.kind != "climate")
    ]
    if field.kind != "climate":  # whose parts add up
        deposits += field.start
    return [n for each in deposits for n in (each.amount, each.rises_to) if n is not None]


def scale_of(settings: Scenario, land: Land, tint: Tint) -> Scale:
    """Returns round ends that suit what the land holds."""
    cells = land.layers[tint.layer].ravel()
    amounts = cells[:: cells.size // _MOST_CELLS_READ | 1].astype(np.float32) / tint.unit
    most = float(amounts.max())
    if tint.kind == "scent":
        # A nest or a source may hold a hundred times a trail, which must still show.
        typical = float(np.square(amounts).sum() / amounts.sum()) if most else 0
        return Scale(0, _rounded_up(max(_LEAST_TOP, min(most, typical))))
    if tint.has_peaks:  # a corpse leaves its whole load on one cell
        most = float(np.percentile(amounts, 99)) or most
    announced = _announced(settings, tint.field)
    most = max([most, *announced])
    if tint.kind == "poison":
        # A mild dose looks mild, and leaves the ground in sight.
        lethal = settings.fields[tint.field].lethal_dose
        return Scale(0, _rounded_up(max(most, min(lethal, 5 * most)) or lethal))
    least = min([float(amounts.min()), *announced])
    step = _rounded_up(max(most - least, settings.fields[tint.field].tolerance) / 8)
    margin = step if most - least < step else 0  # an even climate takes the middle shade
    low, high = np.floor((least - margin) / step), np.ceil((most + margin) / step)
    return Scale(max(0.0, float(low * step)), float(high * step))


def levels_of(held: Array, tint: Tint, scale: Scale) -> Array:
    """Returns the rank among ``shades_of`` for what each cell holds."""
    shares = held.astype(np.float32)
    shares -= scale.low * tint.unit
    shares *= 1 / ((scale.high - scale.low) * tint.unit)
    shares.clip(0, 1, out=shares)
    if tint.kind != "climate":  # so that a hundredth of the top still shows
        np.sqrt(shares, out=shares)
    shares *= _LEVELS
    return shares.astype(np.uint8)


@lru_cache(maxsize=32)
def shades_of(tint: Tint) -> Array:
    """Returns red, green, blue and opacity, out of 255, for each level.

    A scent or a poison goes from clear, through pale, to deep. A climate goes from the opposite of
    its colour, through white, to its colour.
    """
    own = np.array(list(bytes.fromhex(tint.colour[1:]))) / 255
    hue, lightness, saturation = colorsys.rgb_to_hls(*own)
    if tint.kind == "climate":
        opposite = colorsys.hls_to_rgb((hue + 0.53) % 1, 0.5, 0.85)
        stops = [(*opposite, 1), (1, 1, 0.95, 0.6), (*own, 1)]
        places = [0, 0.5, 1]
    else:
        # More vivid than its colour, or a thin layer would only turn grass grey.
        pale = colorsys.hls_to_rgb(hue, lightness + (1 - lightness) * 0.35, min(1, 2 * saturation))
        stops = [(*pale, 0), (*pale, 0.24), (*pale, 0.6), (*own, 0.85), (*own * 0.75, 1)]
        places = [0, 0.1, 0.33, 0.7, 1]
        if tint.is_steep:
            places = [0, 0.03, 0.11, 0.36, 1]
    shares = np.linspace(0, 1, _LEVELS + 1)
    shades = np.column_stack([np.interp(shares, places, each) for each in np.transpose(stops)])
    shades[:, 3] *= _OPACITIES[tint.kind]
    return np.rint(255 * shades).astype(np.uint8)


def tinted(ground: Array, held: Array, tint: Tint, scale: Scale) -> Array:
    """Returns the ground's red, green and blue as they show through those amounts."""
    shades = shades_of(tint)[levels_of(held, tint, scale)].astype(np.float32)
    blend: Array = ground + (shades[..., :3] - ground) * shades[..., 3:] / 255
    return np.rint(blend).astype(np.uint8)
