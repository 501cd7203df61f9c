"""The ways to colour creatures, such as by manager, by trait or by gene."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.core.jit.kernels import Array
from engine.core.texts.message import message
from engine.neonoe.scenario.biology import biology_of
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.tables.traits import BODY_TRAITS, REACH_NAMES
from engine.neonoe.views.bodies import sexes_of
from engine.neonoe.views.clade_colours import clade_colours
from engine.neonoe.views.frames import NeoNoeFrame
from workbench.models.neonoe.drawing.colours import manager_colours
from workbench.models.neonoe.drawing.traits import (
    HEALTH_COLOURS,
    SEX_COLOURS,
    species_colours,
    trait_labels,
    values_of,
)
from workbench.models.neonoe.genes.colouring import (
    KIN_COLOURS,
    RESISTANCES,
    genotype_ranks,
    gives_coats,
    kin_ranks,
    resisting_genes,
)
from workbench.models.neonoe.genes.colours import genotype_colours
from workbench.shell.art.colours import NATURAL
from workbench.shell.ui.colours import NEUTRAL, WARM_RAMP, bounds_of, nth_colour, ranks_on_ramp
from workbench.shell.ui.language import Text

LINEAGE_COLOURS = [nth_colour(number) for number in range(31)]
GENE = "gene:"  # then its name
_BODY_NAMES = [trait.name for trait in BODY_TRAITS]
GROUPS = {
    "natural": "colouring.natural",
    "manager": "column.manager",
    "species": "column.species",
    "clade": "trait.clade",
    "sex": "trait.sex",
    "ia": "column.ia",
    "lineage": "trait.lineage",
}


class Shading(NamedTuple):
    """The colours of one colouring, and which of them each creature has."""

    colours: Sequence[str]  # NATURAL leaves an animal its own
    each: Array  # by creature, its colour's number


def offered(frame: NeoNoeFrame) -> dict[str, Text]:
    """Returns the label of each colouring that this world allows, by key."""
    groups = GROUPS | ({"health": "trait.health"} if frame.settings.disease else {})
    named = {key: message(text) for key, text in groups.items() if _suits(frame.settings, key)}
    return named | _genetic(frame.settings) | trait_labels(frame)


def _suits(settings: Scenario, colouring: str) -> bool:
    if colouring == "clade":
        return settings.speciation is not None
    if colouring == RESISTANCES:
        return len(resisting_genes(settings)) > 1  # for a lone gene, its genotype says as much
    if colouring == "sex":
        return any(species.sexes for species in settings.species.values())
    if colouring in _BODY_NAMES:
        return colouring in settings.traits.declared
    if colouring == "natural":
        return settings.is_ecosystem or settings.is_food_web
    return colouring != "manager" or not settings.is_ecosystem


def _genetic(settings: Scenario) -> dict[str, Text]:
    found: dict[str, Text] = {}
    if usual(settings) == "coat":
        found["coat"] = message("setting.allele.colour")
    found |= {GENE + name: message("genes.by_gene", name=name) for name in settings.genes}
    if _suits(settings, RESISTANCES):
        found[RESISTANCES] = message("genes.resistances")
    if settings.markers:
        found["kinship"] = message("genes.kinship")
    return found


def usual(settings: Scenario) -> str:
    """Returns the colouring that a world opens with."""
    return "coat" if any(map(gives_coats, settings.genes.values())) else without_coats(settings)


def without_coats(settings: Scenario) -> str:
    """Returns the colouring of the creatures to which no gene gives a coat."""
    if not settings.is_ecosystem:
        return "manager"
    return "clade" if settings.speciation else "natural"


def _is_genetic(colouring: str) -> bool:
    return colouring in ("coat", "kinship") or colouring.startswith(GENE)


def in_force(settings: Scenario, colouring: str) -> str:
    """Returns this colouring, or the usual one if an edit or a rewind took its use away."""
    is_gone = _is_genetic(colouring) and colouring not in _genetic(settings)
    return (
        usual(settings) if is_gone or not (colouring and _suits(settings, colouring)) else colouring
    )


def is_graded(colouring: str) -> bool:
    """Whether this colouring puts a number on a ramp of colours."""
    return colouring not in ("", "health", *GROUPS) and not _is_genetic(colouring)


def shows_shades(colouring: str) -> bool:
    """Whether a creature's shade may alter its colour. It may not where a key gives that colour."""
    return colouring in ("natural", "coat", "clade", "manager", "species")


def ia_names(frame: NeoNoeFrame) -> list[str]:
    """Returns each IA's name once, in the order of their colours."""
    return list(dict.fromkeys(ia.label for ia in frame.ias))


def bounds(frame: NeoNoeFrame, key: str) -> tuple[float, float]:
    """Returns the ends of a trait's ramp.

    They stay as the run goes, so that a value keeps its colour.
    """
    settings = frame.settings
    kinds = biology_of(settings).values()
    if evolving := settings.traits.declared.get(key):
        return evolving.min, evolving.max
    if key in REACH_NAMES:
        low, high = (getattr(settings.mutation, f"{end}_{key}") for end in ("min", "max"))
        return low, high
    if key == RESISTANCES:
        return 0, len(resisting_genes(settings))
    if key == "power":
        return 0, min(settings.rules.max_power, 1.5 * max(kind.birth_power for kind in kinds))
    if key == "age" and (oldest := settings.rules.max_age):
        return 0, max(min(oldest, kind.lifespan or oldest) for kind in kinds)
    declared = (
        ends for ia in frame.ias for name, ends in ia.bounds.items() if key == f"{ia.label}.{name}"
    )
    # What has no bounds of its own gets a round one, which seldom changes.
    return next(declared, None) or (
        0,
        10 ** np.ceil(np.log10(max(10, bounds_of(values_of(frame, key))[1]))),
    )


def shading(frame: NeoNoeFrame, colouring: str) -> Shading:
    """Works out each creature's colour under this colouring."""
    creatures = frame.creatures
    if colouring == "clade":
        numbers, ranks = np.unique(creatures["clade"], return_inverse=True)
        known = clade_colours(frame.tree)
        return Shading([known.get(number, NEUTRAL) for number in numbers.tolist()], ranks)
    if is_graded(colouring):
        ranks = ranks_on_ramp(values_of(frame, colouring), bounds(frame, colouring))
        return Shading((*WARM_RAMP, NEUTRAL), ranks)
    if colouring == "lineage":
        founders = creatures["id"] if frame.lineages is None else frame.lineages
        return Shading(LINEAGE_COLOURS, founders % len(LINEAGE_COLOURS))
    if colouring == "ia":
        names = ia_names(frame)
        by_team = np.array([names.index(ia.label) for ia in frame.ias], int)
        return Shading([nth_colour(n) for n in range(len(names) or 1)], by_team[creatures["team"]])
    if colouring == "health":
        return Shading(HEALTH_COLOURS, creatures["health"])
    if colouring == "sex":
        return Shading(SEX_COLOURS, sexes_of(creatures, frame.biology))
    if colouring == "species":
        return Shading(species_colours(frame.settings), creatures["species"])
    if colouring == "kinship" and (markers := frame.settings.markers):
        return Shading(KIN_COLOURS, kin_ranks(creatures["markers"], markers.count))
    if colouring.startswith(GENE):
        genes = frame.settings.genes
        name = colouring.removeprefix(GENE)
        ranks = genotype_ranks(genes[name], creatures["alleles"][:, [*genes].index(name)])
        return Shading([*genotype_colours(genes[name]).values(), NEUTRAL], ranks)
    if colouring == "coat":
        others, each = shading(frame, without_coats(frame.settings))
        coats = np.unique(creatures["colour"][creatures["colour"] >= 0])
        ranks = len(others) + coats.searchsorted(creatures["colour"])
        each = np.where(creatures["colour"] < 0, each, ranks)
        return Shading([*others, *(f"#{coat & 0xFFFFFF:06x}" for coat in coats.tolist())], each)
    if colouring == "natural":
        rows = frame.settings.species.values()
        return Shading([row.colour or NATURAL for row in rows], creatures["species"])
    colours = manager_colours(frame.settings)
    return Shading([colours.get(name, NEUTRAL) for name in frame.managers], creatures["manager"])
