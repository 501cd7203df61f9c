"""A tournament: every pair of entrants plays the same seeds, from both sides."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from engine.core.errors import InputError, in_file
from engine.core.files.disk import read_text
from engine.core.plugins.consent import admit, plugins_in
from engine.core.plugins.library import Library, Plugin
from engine.core.settings import toml_text
from engine.core.settings.declaring import WorldSettings
from engine.core.texts.message import Message, excerpt, message
from engine.experiments import intervals
from engine.experiments.batches.runner import Outcome
from engine.experiments.batches.stopped_ias import StoppedIA
from engine.experiments.tournaments.matches import MAX_MATCHES, Matches, Pairing
from engine.neonoe.minds.viewers import check_loads
from engine.neonoe.model import MODEL
from engine.neonoe.scenario.newcomers import Newcomer, welcomed
from engine.neonoe.scenario.settings import CreatureGroup, Scenario, fitted
from engine.neonoe.scenario.traits import TraitValues
from engine.storage.toml_files import MAX_MEGABYTES, read_creatures

USUAL_TICKS = 2000  # for an arena with no limit of its own


class Entrant(NamedTuple):
    """An IA in a tournament, with the creature that its own are modelled on, if any."""

    name: str
    plugin: Plugin
    champion: CreatureGroup | None = None
    failure: Message | None = None  # why it cannot load: it then forfeits every match
    species: Newcomer | None = None  # the champion's, if its file brings it


def entrant(name: str, library: Library) -> Entrant:
    """Reads an entrant from an IA's name or file, or from a file of exported creatures.

    The first of those is then the champion.
    """
    species = None
    if Path(name).suffix.lower() != ".toml" or _is_an_ia(Path(name)):
        plugin = library.named_or_at(name)
        champion = None
    elif champion := next(iter((file := read_creatures(Path(name))).creatures), None):
        plugin = library.find(champion.ia, file.ias)
        if file.newcomer and file.newcomer.has_member(champion):
            species = file.newcomer
    else:
        raise InputError(message("error.no_champion"), "", name)
    found = Entrant(Path(name).stem if champion else plugin.name, plugin, champion, species=species)
    admit([plugin])  # first, since a refusal is no forfeit
    try:
        check_loads(plugin)
    except InputError as error:
        cause = error.cause if error.place == plugin.name else error.message
        return found._replace(failure=message("lab.cannot_run", ia=found.name, cause=cause))
    return found


def _is_an_ia(path: Path) -> bool:
    """A rule sheet or a brain says its kind, which no file of creatures does."""
    with in_file(path):
        return "kind" in map(str.lower, toml_text.parse(read_text(path, MAX_MEGABYTES)))


def _of_its_species(
    arena: Scenario, groups: list[CreatureGroup], by: Entrant
) -> tuple[Scenario, list[CreatureGroup]]:
    """If an entrant brings a species, adds it to the arena and makes a side's founders of it."""
    if not by.species:
        return arena, groups
    arena, name, _ = welcomed(arena, by.species)
    plain = [
        replace(g, species=name, vision=None, movement=None, traits=TraitValues(), genotype={})
        for g in groups
    ]
    return arena, plain


def sides_of(arena: Scenario) -> list[str]:
    """Returns the two managers that entrants take over."""
    peopled = (manager for manager in arena.managers if manager.creatures)
    return [manager.name for manager in sorted(peopled, key=lambda m: not m.seat)[:2]]


class Tournament(Matches):
    """The matches between some entrants in an arena, and the ranking that they give."""

    def __init__(
        self,
        arena: WorldSettings | Path,
        entrants: Sequence[Entrant],
        rounds: int,
        library: Library,
    ) -> None:
        if not (
            isinstance(arena, Scenario) and arena.type == "arena" and len(sides_of(arena)) == 2
        ):
            raise InputError(message("error.not_an_arena"))
        if len(entrants) < 2:
            raise InputError(message("error.two_entrants"))
        if (count := rounds * len(entrants) * (len(entrants) - 1)) > MAX_MATCHES:
            raise InputError(message("error.too_many_runs", count=count, limit=MAX_MATCHES))
        rules = replace(arena.arena, loop=False, tick_limit=arena.arena.tick_limit or USUAL_TICKS)
        self._arena: Scenario = replace(MODEL.with_its_code(arena, library)[0], arena=rules)
        admit(plugins_in(self._arena))
        self._entrants = entrants
        self._sides = sides_of(arena)
        for each in entrants:  # an arena with no room for a species says so before any match
            _of_its_species(self._arena, [], each)
        seen: Counter[str] = Counter()
        names = []
        for each in entrants:
            seen[each.name] += 1
            rank = seen[each.name]
            names.append(f"{each.name} ({rank})" if rank > 1 else each.name)
        pairings = [
            Pairing(seed, *sides)
            for seed in range(arena.seed, min(2**63, arena.seed + rounds))
            for pair in combinations(range(len(entrants)), 2)
            for sides in (pair, pair[::-1])
        ]
        super().__init__(names, pairings, rules.tick_limit)

    def scenario_of(self, pairing: Pairing) -> Scenario:
        playing = {
            side: self._entrants[number]
            for side, number in zip(self._sides, pairing[1:], strict=True)
        }
        names = dict(zip(self._sides, self._managers_in(pairing), strict=True))
        arena, managers = self._arena, []
        for manager in arena.managers:
            if by := playing.get(manager.name):
                arena, groups = _of_its_species(arena, manager.creatures, by)
                groups = [self._group_for(group, by) for group in groups]
                managers.append(replace(manager, name=names[manager.name], creatures=groups))
            else:
                managers.append(manager)
        used = {group.ia for manager in managers for group in manager.creatures}
        plugins = {
            p.reference: p for p in (*self._arena.ias, *(each.plugin for each in playing.values()))
        }
        return replace(
            arena,
            name=self.title_of(pairing),
            seed=pairing.seed,
            managers=managers,
            ias=[p for r, p in plugins.items() if r in used],
        )

    def _without_playing(self, pairing: Pairing) -> Outcome | None:
        """The outcome of a match of which an entrant cannot load."""
        stopped = [
            StoppedIA(manager, failure, lost_process=False)
            for manager, number in zip(self._managers_in(pairing), pairing[1:], strict=True)
            if (failure := self._entrants[number].failure)
        ]
        return (
            Outcome(faults=len(stopped), failure=stopped[0].cause, stopped=stopped)
            if stopped
            else None
        )

    def plugin_of(self, entrant: int) -> Plugin:
        return self._entrants[entrant].plugin

    def order(self) -> list[int]:
        """The entrants, best first."""
        return sorted(range(len(self.names)), key=lambda number: -self.record(number).score)

    def undecided(self) -> list[tuple[str, str]]:
        """The pairs whose matches against each other could have come from two equals."""
        pairs = ((a, b, self.record(a, b)) for a, b in combinations(self.order(), 2))
        return [
            (self.names[a], self.names[b])
            for a, b, record in pairs
            if not intervals.differs_from_even(record.wins, record.losses)
        ]

    def _managers_in(self, pairing: Pairing) -> list[str]:
        """Names a match's managers after their entrants, so that a watcher can tell who is who."""
        sides = zip(self._sides, pairing[1:], strict=True)
        return [f"{excerpt(side, 38)}: {self.names[number][-40:]}" for side, number in sides]

    def _group_for(self, group: CreatureGroup, by: Entrant) -> CreatureGroup:
        champion = by.champion or CreatureGroup()
        rules = self._arena.rules
        body = {
            trait: min(value, getattr(rules, f"max_{trait}"))
            for trait in ("vision", "movement")
            if (value := getattr(champion, trait)) is not None
        }
        return replace(
            group,
            ia=by.plugin.reference,
            config=champion.config,
            memory=champion.memory,
            genotype=group.genotype
            | fitted(replace(champion, species=group.species), self._arena).genotype,
            **body,
        )
