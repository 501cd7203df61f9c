"""Finding a mate for each creature that is ready to breed."""

from typing import NamedTuple

import numpy as np

from engine.core.arrays.grouping import group_rows
from engine.core.chance import below
from engine.core.jit.kernels import Array, Record, kernel, kernel_in_place
from engine.neonoe.formulas import are_kin, can_interbreed
from engine.neonoe.scenario.habitats import BY_TOUCH, Habitats
from engine.neonoe.tables.limits import MAX_SUITORS
from engine.port.bodies import UNSET, WHOLE
from engine.port.lines import TerrainMap, can_join
from engine.port.sexes import FEMALE, display_of, preference_of, sex_of

NO_MATE = -1


class Suitors(NamedTuple):
    """The ready, listed by cell. Creatures have moved and died since the minds' index was made."""

    rows: Array  # cell after cell, and on each cell by group of kin
    starts: Array  # by cell
    group_ends: Array  # by place in the list
    skips: Array  # by place: the next one that may still be free


@kernel_in_place
def _meeting_cell(me: Record, land: TerrainMap, habitats: Habitats, anywhere: bool) -> int:
    """Returns where it is listed: on its cell, on one for its whole habitat, or on one for all."""
    cell, its_map = me.y * land.width + me.x, habitats.maps[me.species]
    if anywhere:
        return 0
    return int(cell if its_map == BY_TOUCH else habitats.labels[its_map, cell])


@kernel
def list_suitors(
    creatures: Array,
    all_ready: Array,
    species: Array,
    land: TerrainMap,
    habitats: Habitats,
    anywhere: bool,
) -> Suitors:
    """Lists the ready that another could take for a mate, by the cell on which they can be met.
    Kin keep the order that they have in ``all_ready``."""
    ready, count = np.empty(len(all_ready), np.int64), 0
    for row in all_ready:
        own, ready[count] = species[creatures[row].species], row
        count += own.is_sexual != 0 and sex_of(creatures[row], own) != FEMALE
    ready = ready[:count]
    keys, group_count = np.empty(len(ready), np.int32), 0
    for place in range(len(ready)):
        suitor = creatures[ready[place]]
        keys[place] = suitor.manager * len(species) + suitor.species
        group_count = max(group_count, keys[place] + 1)
    by_kin = group_rows(keys, group_count)[0]
    for place in range(len(ready)):
        keys[place] = _meeting_cell(creatures[ready[by_kin[place]]], land, habitats, anywhere)
    rows, starts = group_rows(keys, 1 if anywhere or not len(ready) else land.width * land.height)
    group_ends, skips = np.empty(len(rows), np.int32), np.empty(len(rows), np.int32)
    for place in range(len(rows) - 1, -1, -1):
        cell_end = starts[keys[rows[place]] + 1]
        rows[place], skips[place] = ready[by_kin[rows[place]]], place + 1
        group_ends[place] = place + 1
        if place + 1 < cell_end and are_kin(creatures[rows[place]], creatures[rows[place + 1]]):
            group_ends[place] = group_ends[place + 1]
    return Suitors(rows, starts, group_ends, skips)


@kernel_in_place
def _kin_on(cell: int, seeker: Record, creatures: Array, suitors: Suitors) -> tuple[int, int]:
    """Returns where its kin on a cell begin and end in the list."""
    if not len(suitors.rows):  # and then no cell is listed
        return 0, 0
    place, end = suitors.starts[cell] + 0, suitors.starts[cell + 1] + 0
    while place < end and not are_kin(seeker, creatures[suitors.rows[place]]):
        place = suitors.group_ends[place]
    return place, suitors.group_ends[place] + 0 if place < end else end


@kernel_in_place
def _suitor_on(
    cell: int,
    seeker: Record,
    species: Record,
    creatures: Array,
    suitors: Suitors,
    free: Array,
    gap: int,
) -> int:
    """Returns the row of the first of its kin on a cell that is free and could breed with it."""
    rows, (place, end) = suitors.rows, _kin_on(cell, seeker, creatures, suitors)
    for _ in range(MAX_SUITORS):
        first = place
        while place < end and not free[rows[place]]:
            place = suitors.skips[place]
        if place > first:  # so that the next seeker passes the taken in one step
            suitors.skips[first] = place
        if place >= end:
            break
        if can_interbreed(seeker, creatures[rows[place]], species, gap):
            return int(rows[place])
        place += 1
    return NO_MATE


@kernel_in_place
def find_mate(
    seeker: Record,
    species: Record,
    creatures: Array,
    suitors: Suitors,
    free: Array,
    land: TerrainMap,
    habitats: Habitats,
    rules: Record,
    stream: Array,
) -> int:
    """Returns a mate's row, or NO_MATE. Each touching cell that holds a suitor is as likely."""
    if rules.mating_anywhere or habitats.maps[seeker.species] != BY_TOUCH:
        cell = _meeting_cell(seeker, land, habitats, rules.mating_anywhere != 0)
        return _suitor_on(cell, seeker, species, creatures, suitors, free, rules.marker_gap)
    mate, cells = NO_MATE, 0
    for y in range(max(0, seeker.y - 1), min(land.height, seeker.y + 2)):
        for x in range(max(0, seeker.x - 1), min(land.width, seeker.x + 2)):
            cell = y * land.width + x
            row = _suitor_on(cell, seeker, species, creatures, suitors, free, rules.marker_gap)
            if row != NO_MATE and can_join(land, seeker.x, seeker.y, x, y):
                cells += 1
                mate = row if below(stream, cells) == 0 else mate
    return mate


@kernel_in_place
def choose_mate(
    seeker: Record,
    species: Record,
    creatures: Array,
    suitors: Suitors,
    free: Array,
    land: TerrainMap,
    habitats: Habitats,
    rules: Record,
    stream: Array,
) -> int:
    """Returns the row of the suitor whose display is nearest its preference, or NO_MATE. Equals
    are as likely. Across a habitat it only compares a few, from a place in the list that is drawn:
    the best of a crowd would father every child, whatever his display cost him."""
    is_by_touch = not rules.mating_anywhere and habitats.maps[seeker.species] == BY_TOUCH
    reach, wish = int(is_by_touch), preference_of(seeker, species)
    meeting_cell = _meeting_cell(seeker, land, habitats, rules.mating_anywhere != 0)
    mate, least_gap, equals = NO_MATE, WHOLE, 0
    to_compare = 9 * MAX_SUITORS if is_by_touch else int(species.suitors)
    for y in range(max(0, seeker.y - reach), min(land.height, seeker.y + reach + 1)):
        for x in range(max(0, seeker.x - reach), min(land.width, seeker.x + reach + 1)):
            cell = y * land.width + x if is_by_touch else meeting_cell
            start, end = _kin_on(cell, seeker, creatures, suitors)
            if start == end or not can_join(land, seeker.x, seeker.y, x, y):
                continue
            first = below(stream, end - start)
            for met in range(min(end - start, MAX_SUITORS)):
                row = suitors.rows[start + (first + met) % (end - start)]
                suitor = creatures[row]
                if not (free[row] and can_interbreed(seeker, suitor, species, rules.marker_gap)):
                    continue
                gap = 0 if wish == UNSET else abs(max(0, display_of(suitor, species)) - wish)
                if gap <= least_gap:
                    equals, least_gap = equals + 1 if gap == least_gap else 1, gap
                    mate = row if below(stream, equals) == 0 else mate
                to_compare -= 1
                if not to_compare:
                    return int(mate)
    return int(mate)
