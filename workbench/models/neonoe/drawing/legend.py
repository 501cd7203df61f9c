"""The legend under a NeoNoe world: only what is there."""

from collections import Counter
from collections.abc import Callable

import numpy as np
from PySide6.QtGui import QColor, QIcon

from engine.core.plugins.naming import ia_name
from engine.core.texts.message import Message, listed, message
from engine.neonoe.scenario.genes import genotype_label
from engine.neonoe.scenario.plants import plant_label
from engine.neonoe.scenario.species import species_label
from engine.neonoe.tables.creatures import HEALTH_NAMES
from engine.neonoe.views.frames import NeoNoeFrame
from engine.port.sexes import SEX_NAMES
from workbench.models.neonoe.drawing import colouring as colourings
from workbench.models.neonoe.drawing.colours import shades, terrain_label
from workbench.models.neonoe.drawing.herds import Herd, living_herds
from workbench.models.neonoe.drawing.plants import plant_key
from workbench.models.neonoe.drawing.tints import Scales, tint_key
from workbench.models.neonoe.drawing.traits import HEALTH_COLOURS, SEX_COLOURS, values_of
from workbench.models.neonoe.genes.colouring import KIN_COLOURS, coats_of, possible_genotypes
from workbench.models.neonoe.genes.colours import genotype_colours
from workbench.shell.art.cues import Cue
from workbench.shell.drawing.atlas import figure_icon
from workbench.shell.drawing.glyphs import Glyph, glyph_icon
from workbench.shell.drawing.scenery import Legend
from workbench.shell.ui.colours import NEUTRAL, WARM_RAMP, nth_colour, ranks_on_ramp
from workbench.shell.ui.widgets import swatch

MOST_CLADES_LISTED = 12


def living_ias(frame: NeoNoeFrame) -> set[str]:
    return {frame.ias[team].label for team in np.flatnonzero(np.bincount(frame.creatures["team"]))}


def legend_of(
    frame: NeoNoeFrame,
    colouring: str,
    key_of: Callable[[Herd, Message | str], Legend],
    is_plain: bool,
    clades: Legend,
    tints: Scales,
) -> Legend:
    """``clades`` are the entries of the largest ones, if creatures are coloured by theirs."""
    herds = living_herds(frame)
    herds_by_manager = Counter(herd.manager for herd in herds)
    entries = Legend()
    settings = frame.settings
    if clades:  # they stand for their species
        split = {clade.species for clade in frame.tree.living}
        herds = [herd for herd in herds if settings.species_names[herd.species] not in split]
    for herd in herds:
        name = frame.managers[herd.manager]
        kind = species_label(settings.species_names[herd.species])
        needs_species = herds_by_manager[herd.manager] > 1 or settings.is_food_web
        text = message("legend.herd", manager=name, species=kind) if needs_species else name
        entries += key_of(herd, kind if settings.is_ecosystem else text)
    entries += clades
    if clades and (others := len(frame.tree.living) - MOST_CLADES_LISTED) > 0:
        entries.append((QIcon(), message("legend.more_clades", count=others)))
    if settings.disease:
        ill = (
            glyph_icon(Glyph("circle", NEUTRAL, ringed=True))
            if is_plain
            else figure_icon(Cue("ill"))
        )
        entries.append((ill, message("health.infected.one")))
    entries += _colour_key(frame, colouring)
    if is_plain:
        entries.append((glyph_icon(Glyph("cross", "#96673f")), message("legend.corpse")))
    used = np.bincount(
        frame.land.terrain.ravel()[:: frame.land.terrain.size // 250_000 | 1],
        minlength=len(settings.terrains),
    )
    terrains = (item for item, cells in zip(settings.terrains.items(), used, strict=True) if cells)
    # Before the ground, since a long legend hides its end.
    entries += tint_key(tints, list(settings.terrains.values())[used.argmax()].colour)
    entries += plant_key(settings, is_plain)
    for name, terrain in terrains:
        label = terrain_label(name)
        if settings.is_food_web and terrain.vegetation and terrain.vegetation_cap:
            label = message("legend.growing", terrain=label, plant=plant_label(terrain.vegetation))
        entries.append((swatch(terrain.colour), label))
    if is_plain:
        scale = shades(next(iter(settings.terrains.values())).colour, True)
        entries.append(
            (swatch(*(QColor(rgb).name() for rgb in scale[::2])), message("legend.vegetation"))
        )
    return entries


def _colour_key(frame: NeoNoeFrame, colouring: str) -> Legend:
    if colouring == "lineage":
        return [(swatch(*colourings.LINEAGE_COLOURS[:4]), message("legend.lineage"))]
    if colouring == "ia":
        names = enumerate(colourings.ia_names(frame))
        living = living_ias(frame)
        return [
            (swatch(nth_colour(number)), ia_name(name, frame.plugins))
            for number, name in names
            if name in living
        ]
    if colouring == "kinship":
        return [(swatch(*KIN_COLOURS[1::48]), message("legend.kinship"))]
    if colouring == "coat" or colouring.startswith(colourings.GENE):
        return _genotype_key(frame, colouring)
    if colouring == "health":
        pairs = zip(HEALTH_COLOURS, HEALTH_NAMES, strict=True)
        return [(swatch(colour), message(f"health.{name}")) for colour, name in pairs]
    if colouring == "sex":
        is_mixed = not all(frame.biology[herd.species].has_sexes for herd in living_herds(frame))
        sexes = [*zip(SEX_COLOURS, SEX_NAMES, strict=True)][0 if is_mixed else 1 :]
        return [(swatch(colour), message(f"sex.{name}")) for colour, name in sexes]
    if not colourings.is_graded(colouring):
        return []
    low, high = colourings.bounds(frame, colouring)
    label = colourings.offered(frame).get(colouring, "")
    marks = _round_values(low, high)
    steps = zip(ranks_on_ramp(np.array(marks), (low, high)), marks, strict=True)
    entries: Legend = [(QIcon(), message("legend.scale", trait=label))]
    entries += ((swatch(WARM_RAMP[rank]), mark) for rank, mark in steps)
    if np.isnan(values_of(frame, colouring)).any():
        entries.append((swatch(NEUTRAL), message("legend.lacks")))
    return entries


def _genotype_key(frame: NeoNoeFrame, colouring: str) -> Legend:
    genes = frame.settings.genes
    entries = Legend()
    keys = dict(coats_of(frame.settings))
    if colouring != "coat":
        gene = genes[name := colouring.removeprefix(colourings.GENE)]
        colours, keys = genotype_colours(gene), {name: {}}
        for genotype, pair in possible_genotypes(frame.settings, gene).items():
            keys[name].setdefault(colours[pair], []).append(genotype)
    for name, key in keys.items():
        entries.append((QIcon(), message("legend.scale", trait=name)))
        for colour, genotypes in key.items():
            entries.append((swatch(colour), listed([*map(genotype_label, genotypes)])))
    return entries


def _round_values(low: float, high: float) -> list[float]:
    """Both ends, and between them round values that each have a colour of their own."""
    if high <= low:
        return [float(low)]
    least = (high - low) / (len(WARM_RAMP) - 1)
    unit = 10.0 ** np.floor(np.log10(least))
    step = next(n * unit for n in (1, 2, 5, 10) if n * unit >= least)
    step = max(step, 1) if high - low > 1 and not (low % 1 or high % 1) else step
    inner = np.arange(np.ceil(low / step), high / step) * step
    inner = inner[(inner - low > least / 2) & (high - inner > least / 2)]
    return [float(low), *inner.tolist(), float(high)]
