"""The creatures that a scenario or an edit brings into a world."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from engine.core.chance import integers, new_stream
from engine.core.jit.kernels import Array
from engine.core.plugins.library import Plugin
from engine.neonoe.minds.teams import Team, Teams
from engine.neonoe.rules.genes.assigning import give_genes
from engine.neonoe.rules.init_minds import init_minds
from engine.neonoe.rules.placing import keep_off_walls, keep_on_map
from engine.neonoe.scenario.capacity import counts_of
from engine.neonoe.scenario.evolution import give_body
from engine.neonoe.scenario.land import cells_for
from engine.neonoe.scenario.settings import CreatureGroup, Scenario
from engine.neonoe.state.world import Origin, State, World, group_key
from engine.neonoe.tables.creatures import CREATURES, HEALTH_NAMES, as_body
from engine.neonoe.tables.traits import REACH_NAMES
from engine.port.bodies import birth_power_of, body_of
from engine.port.messages import Birth
from engine.port.sexes import SEX_NAMES

_DRAWS = 16  # of a place, before the free cells are listed


def groups_of(
    state: State, teams: Teams, scenario: Scenario
) -> list[tuple[int, CreatureGroup, Plugin]]:
    """Returns each group of a scenario, with its manager's number and its IA's newest code."""
    groups = []
    for arrival in (event.add for event in scenario.events if event.add):
        plugin_named(state, teams, arrival.ia, scenario)  # so that a save carries it from now on
    for manager in scenario.managers:
        number = state.manager_number(manager.name)
        for group in manager.creatures:
            groups.append((number, group, plugin_named(state, teams, group.ia, scenario)))
    return groups


def plugin_named(state: State, teams: Teams, name: str, scenario: Scenario) -> Plugin:
    """Returns the newest code of the IA that this name stood for when the run first met it."""
    if scenario.embeds(name):
        plugin = teams.library.find(name, scenario.ias)
    else:
        if name not in state.pins:
            state.pins[name] = teams.library.find(name, scenario.ias)
        plugin = state.pins[name]
    return teams.successors.get(plugin.reference, plugin)


def awaited_plugins(state: State, teams: Teams) -> list[Plugin]:
    """Returns the IAs of the creatures that events bring, whether any has arrived or not."""
    return [
        plugin_named(state, teams, event.add.ia, world.settings)
        for world in state.worlds
        for event in world.settings.events
        if event.add
    ]


def add_founders(
    state: State, teams: Teams, world: World, groups: Sequence[tuple[int, CreatureGroup, Plugin]]
) -> list[int]:
    """Creates the creatures of each manager's group, and returns their ids."""
    enlisted = teams.enlist((manager, plugin) for manager, _, plugin in groups)
    blocks, births = [world.creatures], []
    first, first_id = len(world.creatures), state.next_id
    seed, link = world.settings.seed, world.settings.link
    alike: Counter[object] = Counter()
    counts = counts_of(world.settings, world.land.terrain, [group for _, group, _ in groups])
    for (manager, group, _), team, count in zip(groups, enlisted, counts, strict=True):
        # A stream of its own: editing one group must not scatter the others anew.
        kind = manager, *group_key(group)
        later = state.next_id if state.tick else 0
        stream = new_stream(seed, "founders", link, kind, alike[kind], later)
        blocks.append(_founders(world, group, count, team, state.next_id, stream))
        if state.tick == 0:  # a group added by an edit only gets its rank once it is written
            origin = Origin(group, None if first else alike[kind], count)
            state.origins.update(dict.fromkeys(blocks[-1]["id"].tolist(), origin))
            if group.count == "auto" and not count and not group.keep:
                owner = world.address, state.managers[manager]
                state.empty_groups.setdefault(owner, []).append(group)
        alike[kind] += 1
        state.next_id += count
        births += [Birth(b"", config=group.config, memory=group.memory)] * count
    world.set_creatures(np.concatenate(blocks, dtype=CREATURES.dtype))
    world.note_hiders()
    ids = list(range(first_id, state.next_id))
    init_minds(state, teams, world, world.rows_of(ids), births)
    return ids


def _founders(
    world: World, group: CreatureGroup, count: int, team: Team, first_id: int, stream: Array
) -> Array:
    code, rules = world.settings.species_code(group.species), world.settings.rules
    species = world.rulebook.biology[code]
    rows = CREATURES.blank(count)
    rows["id"] = np.arange(first_id, first_id + count)
    rows["manager"], rows["team"], rows["species"] = team.manager, team.number, code
    rows["x"], rows["y"] = group.at or _scattered(world, group, count, stream)
    keep_on_map(rows, world.size)  # a later match may have a smaller map
    keep_off_walls(world, rows)
    rows["health"] = HEALTH_NAMES.index(group.health) if world.settings.disease else 0
    rows["sex"] = SEX_NAMES.index(group.sex or "none")
    give_body(rows, group.traits)
    model = as_body((rows if count else CREATURES.blank(1))[0])  # they are all alike
    enough = birth_power_of(model, species)
    drawn = integers(stream, (enough + 1) // 2, enough, count)
    if group.count == "auto" and species.hunts:  # hungry hunters would all strike at once
        drawn += enough // 2
    rows["power"] = group.power or np.minimum(drawn, rules.max_power)
    rows["body"], rows["age"] = body_of(model, species), group.age
    if group.mixed_ages or (group.count == "auto" and not group.age):  # or all would die at once
        lifespan = int(world.rulebook.species[code]["lifespan"])
        rows["age"] = integers(stream, 0, lifespan // 2 or 2 * species.maturity, count)
    for reach in REACH_NAMES:
        usual = min(getattr(species, reach), getattr(rules, f"max_{reach}"))
        rows[reach] = usual if group.trait(reach) is None else group.trait(reach)
    give_genes(world.genome, rows, group.genotype, group.markers, int(stream[0]))
    return rows


def _scattered(
    world: World, group: CreatureGroup, count: int, stream: Array
) -> tuple[Array, Array]:
    """Only those who miss draw again, so that painting one lake does not move everybody."""
    settings = world.settings
    left, top, right, bottom = (
        settings.region(group.region).bounds if group.region else (0, 0, *world.size)
    )

    def draw(source: Array) -> Array:
        return np.array([integers(source, 0, n - 1, count) for n in (right - left, bottom - top)])

    x, y = places = draw(stream)
    if count and (allowed := cells_for(settings, world.land.terrain, group)) is not None:
        again = new_stream(int(stream[0]), "elsewhere")
        for _ in range(_DRAWS):
            if not (missed := ~allowed[y, x]).any():
                break
            places[:, missed] = draw(again)[:, missed]
        else:
            free, missed = np.argwhere(allowed), ~allowed[y, x]
            y[missed], x[missed] = free[integers(again, 0, len(free) - 1, count)][missed].T
    return x + left, y + top
