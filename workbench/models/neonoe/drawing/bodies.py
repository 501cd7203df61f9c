"""Creatures' bodies as the window draws them, and how many different ones come down to a few."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from engine.core.jit.kernels import Array
from engine.neonoe.scenario.biology import Biology
from engine.neonoe.views.bodies import shown_displays, trait_values
from engine.neonoe.views.frames import NeoNoeFrame
from engine.port.bodies import UNSET, WHOLE
from engine.port.layout import CARNIVORE, HERBIVORE, OMNIVORE
from workbench.shell.art.colours import PLAIN_SHADE
from workbench.shell.art.ornaments import NO_DISPLAY

# The only values that the map draws: a trait is rounded to the nearest. Those of diet part where
# the rules part grazers, omnivores and hunters.
_STEPS: Mapping[str, tuple[float, ...]] = {
    "size": (0.4, 1.2, 3.2),  # for its build alone: its scale has finer steps
    "diet": (0.1, 0.4, 0.6, 0.9),
    "armour": (0, 0.3, 0.55, 0.9),
    "shade": (0.05, 0.28, PLAIN_SHADE, 0.72, 0.95),
    "display": (NO_DISPLAY, 0, 0.2, 0.4, 0.6, 0.8, 1),  # as it is shown: a female's is 0
    "vision": (1.5, 3, 5, 8),
    "movement": (1, 2, 3, 5),
}
_WEIGHTS = np.array([1, 4, 3, 2, 3, 1, 1])  # how much a step of each changes a small figure
_SHAPE = tuple(len(steps) for steps in _STEPS.values())
_BUILDS = int(np.prod(_SHAPE))
_LISTED_DIETS = {HERBIVORE: 0.0, OMNIVORE: 0.5, CARNIVORE: 1.0}
MOST_FIGURES = 40  # in one picture, beside the one that each group is sure to have


class FewFigures(NamedTuple):
    groups: list[int]  # by figure
    bodies: list[dict[str, float]]  # by figure
    each: Array  # by creature, its figure's number


def usual_body(species: Biology) -> dict[str, float]:
    """Returns the traits to draw for a creature that has none of its own."""
    return {
        "size": species.size,
        "diet": (
            _LISTED_DIETS[species.diet] if species.base_diet == UNSET else species.base_diet / WHOLE
        ),
        "armour": species.base_armour / WHOLE,
        "shade": PLAIN_SHADE if species.base_shade == UNSET else species.base_shade / WHOLE,
        "display": NO_DISPLAY if species.base_display == UNSET else species.base_display / WHOLE,
        "vision": species.vision,
        "movement": species.movement,
    }


def bodies_of(frame: NeoNoeFrame, creatures: Array) -> dict[str, Array]:
    """Returns, for each trait, the value to draw for each of these creatures."""
    usual = [usual_body(species) for species in frame.biology]
    found = {}
    for name in _STEPS:
        values = trait_values(creatures, frame.biology, name)
        instead = np.array([body[name] for body in usual])[creatures["species"]]
        found[name] = np.where(np.isnan(values), instead, values)
    if (has_display := found["display"] != NO_DISPLAY).any():
        found["display"][has_display] = shown_displays(creatures[has_display], frame.biology)
    return found


def mean_body(frame: NeoNoeFrame, creatures: Array) -> dict[str, float]:
    """Returns the mean of each trait, among one creature or more.

    That of the display is among those who show one.
    """
    bodies = bodies_of(frame, creatures)
    shown = bodies["display"][bodies["display"] > 0]
    bodies["display"] = shown if len(shown) else bodies["display"].max(keepdims=True)
    return {name: float(each.mean()) for name, each in bodies.items()}


def rounded(body: Mapping[str, float]) -> dict[str, float]:
    """Returns a body as the map draws it."""
    return {
        name: steps[int(_ranks(name, np.array(body[name])))]
        for name, steps in _STEPS.items()
        if name in body
    }


def few_figures(bodies: Mapping[str, Array], groups: Array, counts: Array) -> FewFigures:
    """Returns a bounded number of figures that can stand for all these bodies.

    The commonest among those that ``counts`` marks are kept, and one for each group. Every other
    creature takes the likest figure of its own group.
    """
    builds = np.ravel_multi_index([_ranks(name, bodies[name]) for name in _STEPS], _SHAPE)
    codes, each = np.unique(groups * _BUILDS + builds, return_inverse=True)
    group_of, build_of = np.divmod(codes, _BUILDS)
    by_count = np.argsort(-np.bincount(each, counts), kind="stable")
    _, firsts = np.unique(group_of[by_count], return_index=True)
    kept = np.union1d(by_count[:MOST_FIGURES], by_count[firsts])
    ranks = np.column_stack(np.unravel_index(build_of, _SHAPE))
    gaps = abs(ranks[:, None] - ranks[kept]) @ _WEIGHTS
    gaps[group_of[:, None] != group_of[kept]] = np.iinfo(gaps.dtype).max
    drawn = [
        {name: steps[rank] for (name, steps), rank in zip(_STEPS.items(), row, strict=True)}
        for row in ranks[kept].tolist()
    ]
    return FewFigures(group_of[kept].tolist(), drawn, gaps.argmin(axis=1)[each])


def _ranks(trait: str, values: Array) -> Array:
    steps = np.array(_STEPS[trait])
    ranks: Array = np.digitize(values, (steps[1:] + steps[:-1]) / 2)
    return ranks
