"""A brain's settings: as its file, its dialog, a configuration and a creature's row hold them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace

from engine.core.jit.kernels import Array
from engine.core.settings.declaring import Config, expected
from engine.core.settings.forms import FormField
from engine.core.texts.message import message
from engine.neonoe.minds.data.brain_layout import (
    CELLS,
    LAYOUT,
    NEARBY_SMELLS,
    NEURONS,
    SMELLS,
    neurons_of,
)
from engine.neonoe.minds.data.definitions import (
    BRAIN_SENSES,
    MAX_HIDDEN,
    MAX_MEMORY,
    MAX_SCENTS,
    SOCIAL_SENSES,
    USUAL_SENSES,
    Brain,
)
from engine.neonoe.minds.data.program import numbers_of


class _Slider(NamedTuple):
    low: int
    high: int
    end: int  # of the slider, past which a value must be typed
    decimals: int = 0
    is_percent: bool = False


_SLIDERS = {
    "hidden": _Slider(1, MAX_HIDDEN, MAX_HIDDEN),
    "memory": _Slider(0, MAX_MEMORY, MAX_MEMORY),
    "scents": _Slider(0, MAX_SCENTS, MAX_SCENTS),
    "mutation_rate": _Slider(0, 100, 20, 2, is_percent=True),
    "mutation_size": _Slider(0, 10, 2, 2),
    "neuron_rate": _Slider(0, 100, 20, 2, is_percent=True),
}
_ABILITIES = ("steers", "second_choice", "gives")
# The dialog's headings, each with the keys beneath it.
_GROUPS = {
    "": ("hidden", "memory", "steers", "second_choice"),
    "brain.mutations": ("mutation_rate", "mutation_size", "neuron_rate"),
    "brain.senses": USUAL_SENSES,
    "brain.social": ("scents", "gives", *SOCIAL_SENSES),
}
_IN_DIALOG = [key for keys in _GROUPS.values() for key in keys]
# A configuration goes by position, so what was added later comes later.
_FIRST_SENSES, _NEXT_SENSES = BRAIN_SENSES.index("chance") + 1, BRAIN_SENSES.index("sex")
_IN_CONFIG = (
    *("hidden", "mutation_rate", "mutation_size", *BRAIN_SENSES[:_FIRST_SENSES]),
    *(
        "neuron_rate",
        "memory",
        "steers",
        "second_choice",
        *BRAIN_SENSES[_FIRST_SENSES:_NEXT_SENSES],
    ),
    *("scents", "gives", *BRAIN_SENSES[_NEXT_SENSES:]),
)


def _value(brain: Brain, key: str) -> Any:
    return key in brain.senses if key in BRAIN_SENSES else getattr(brain, key)


def _with_values(brain: Brain, values: dict[str, float]) -> Brain:
    """``values`` has a number for each key of the dialog."""
    changes: dict[str, Any] = {key: bool(values[key]) for key in _ABILITIES}
    for key, slider in _SLIDERS.items():
        changes[key] = values[key] if slider.decimals else round(values[key])
    return replace(brain, senses=[name for name in BRAIN_SENSES if values[name]], **changes)


def fields_of(brain: Brain, usual: Brain) -> list[FormField]:
    """Returns the dialog of a brain."""
    fields = []
    for heading, keys in _GROUPS.items():
        if heading:
            fields.append(FormField("group", message(heading)))
        fields += (_field(key, _value(brain, key), _value(usual, key)) for key in keys)
    return fields


def _field(key: str, value: float, default: float) -> FormField:
    if key in BRAIN_SENSES:
        return FormField("check", message(f"brain.sense.{key}"), value, default)
    label, advice = message(f"brain.setting.{key}"), message(f"brain.setting.{key}.help")
    if key in _ABILITIES:
        return FormField("check", label, value, default, help=advice)
    low, high, end, decimals, is_percent = _SLIDERS[key]
    unit = message("unit.percent") if is_percent else ""
    return FormField(
        "slider", label, value, default, low, high, decimals, unit, advice, slider_end=end
    )


def filled_in(brain: Brain, values: Sequence[Any]) -> Brain:
    """Returns the brain as its dialog has it. A heading's value is None."""
    given = (value for value in values if value is not None)
    return _with_values(brain, dict(zip(_IN_DIALOG, given, strict=True)))


def config_of(brain: Brain) -> Config:
    return [_value(brain, key) for key in _IN_CONFIG]


def configured(brain: Brain, config: Config | None) -> Brain:
    """Returns the brain with a configuration's values. Raises InputError."""
    usual = [float(_value(brain, key)) for key in _IN_CONFIG]
    values = dict(zip(_IN_CONFIG, numbers_of(config, usual), strict=True))
    for number, (key, value) in enumerate(values.items(), 1):
        if not (slider := _SLIDERS.get(key)):
            continue
        if not slider.low <= value <= slider.high or (value % 1 and not slider.decimals):
            shape = "shape.number" if slider.decimals else "shape.whole"
            wanted = message(shape, low=slider.low, high=slider.high)
            raise expected(wanted, value, f"config[{number}]")
    return _with_values(brain, values)


def blank_row(brain: Brain) -> Array:
    """Returns the row of such a brain, with no weights yet."""
    row = np.zeros(LAYOUT.width, np.float32)
    parts = LAYOUT.parts(row)
    parts.head[:] = [getattr(brain, key, 0) for key in LAYOUT.head]
    parts.head[NEURONS] = 2**brain.hidden - 1
    smells = (*SMELLS[: brain.scents], *NEARBY_SMELLS[: brain.scents])
    parts.uses[:] = [n in (*brain.senses, *CELLS[: brain.memory], *smells) for n in LAYOUT.inputs]
    return row


def brain_of(row: Array, usual: Brain) -> Brain:
    """Returns the settings that a creature's row holds."""
    parts = LAYOUT.parts(row)
    values = {key: round(n, 4) for key, n in zip(LAYOUT.head, parts.head.tolist(), strict=True)}
    values |= zip(LAYOUT.inputs, parts.uses.tolist(), strict=True)
    values |= {"hidden": len(neurons_of(row)), "memory": sum(values[c] != 0 for c in CELLS)}
    values["scents"] = sum(values[smell] != 0 for smell in SMELLS)
    return _with_values(usual, values)
