"""Immutable pictures of a world, for the window."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from engine.core.arrays.records import copy_rows
from engine.core.jit.kernels import Array
from engine.core.plugins.library import Plugin
from engine.core.plugins.naming import ia_name
from engine.core.texts.message import Message
from engine.neonoe.minds.data.mind import DataMind
from engine.neonoe.minds.teams import Team, Teams
from engine.neonoe.records.catches import Study
from engine.neonoe.records.chronicle import Chronicle
from engine.neonoe.records.clades import Tree
from engine.neonoe.records.lineages import Sample
from engine.neonoe.records.rounds import Rounds
from engine.neonoe.records.standings import DomainView, Standings
from engine.neonoe.rings import neighbours
from engine.neonoe.rules.arena import standings
from engine.neonoe.rules.founders import awaited_plugins
from engine.neonoe.scenario.biology import Biology
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.state.world import State, Turn, World
from engine.neonoe.surroundings import Surroundings
from engine.neonoe.tables.creatures import GRAVES
from engine.neonoe.tables.land import Land
from engine.neonoe.views.clades import tree_now
from engine.port.messages import WorldInfo


class IAView(NamedTuple):
    label: str
    plugin: Plugin
    variables: dict[str, str]
    bounds: Mapping[str, tuple[float, float]] = {}
    tally: Sequence[int] = ()  # of an IA made of data: turns with nothing played, then by rule

    @property
    def name(self) -> Message | str:
        """What the window calls it."""
        return ia_name(self.label, [self.plugin])


class NeoNoeFrame(NamedTuple):
    tick: int
    settings: Scenario
    land: Land
    creatures: Array
    managers: tuple[str, ...]  # by number
    ias: tuple[IAView, ...]  # by team
    map_edited: bool  # since tick 0
    standings: Standings | None = None  # of an arena
    domains: Sequence[DomainView] = ()
    address: str = ""
    lineages: Array | None = None  # each creature's founder, if they were asked for
    turn: Turn | None = None  # what led here
    fallen: Array = GRAVES.blank(0)  # in that turn
    season: float = 1  # how fast plants grow, against how they would with no event
    usual_growth_rate: float = 1
    lineage_samples: Sequence[Sample] = ()
    study: Study = Study()
    awaited: Sequence[Plugin] = ()  # the IAs of the creatures that events bring
    biology: Sequence[Biology] = ()  # each species in full, by its code
    info: WorldInfo | None = None  # what its IAs are told
    tree: Tree = Tree()  # empty unless speciation is on
    chronicle: Chronicle = ()
    rounds: Rounds = ()

    @property
    def plugins(self) -> list[Plugin]:
        """Every IA that the run uses, or will."""
        plugins = (*(ia.plugin for ia in self.ias), *self.awaited)
        return list({plugin.reference: plugin for plugin in plugins}.values())


def frame_of(state: State, teams: Teams, world: World, around: Surroundings) -> NeoNoeFrame:
    held = any(
        not {"growth", "growth_rate"}.isdisjoint(hold.place) for hold in world.schedule.holds
    )
    usual = world.schedule.without_effects(world.settings) if held else world.settings
    return NeoNoeFrame(
        state.tick,
        world.settings,
        world.land.frozen(),
        copy_rows(world.creatures),
        tuple(state.managers),
        tuple(map(_ia_view, teams.all)),
        state.map_edited,
        standings(state, world, around),
        domain_views(state, around),
        world.address,
        turn=next((turn for turn in reversed(world.recent) if turn.tick == state.tick), None),
        fallen=world.graveyard.newest,
        season=_growth(world.settings) / _growth(usual) if _growth(usual) else 1,
        usual_growth_rate=usual.rules.growth_rate,
        lineage_samples=state.lineages.of_world(state.worlds.index(world)),
        study=world.study,
        info=world.rulebook.info,
        biology=world.rulebook.biology,
        awaited=awaited_plugins(state, teams),
        tree=tree_now(world),
        chronicle=world.chronicle,
        rounds=world.rounds,
    )


def _growth(settings: Scenario) -> float:
    growths = [each.growth for each in settings.terrains.values()]
    growths += [each.growth for each in settings.plants.values()]
    return settings.rules.growth_rate * sum(growths)


def _ia_view(team: Team) -> IAView:
    ia, tally = team.ia, team.mind.tally.tolist() if isinstance(team.mind, DataMind) else ()
    return IAView(team.label, ia.plugin, dict(ia.variables), dict(ia.bounds), tally)


def domain_views(state: State, around: Surroundings) -> list[DomainView]:
    if state.worlds[0].settings.type != "domain":
        return []
    others = around.domains()
    addresses = [*(world.address for world in state.worlds), *(view.address for view in others)]
    own = [
        DomainView(w.address, w.settings.name, len(w.creatures), number, [], dict(w.departures))
        for number, w in enumerate(state.worlds)
    ]
    return [replace(view, neighbours=neighbours(view.address, addresses)) for view in own + others]
