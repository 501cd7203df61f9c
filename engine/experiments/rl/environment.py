"""A world as a PettingZoo environment: with an agent for each creature, or for each fixed slot."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from gymnasium.spaces import Box, Discrete
from numpy.typing import ArrayLike
from pettingzoo import ParallelEnv

from engine.core.chance import below, new_stream
from engine.core.errors import InputError
from engine.core.jit.kernels import Array
from engine.core.plugins.library import Library
from engine.core.settings.declaring import expected
from engine.core.texts.message import excerpt, message
from engine.experiments.api.arguments import seed_of, whole
from engine.experiments.api.experiment import Experiment
from engine.experiments.api.ia_warnings import FaultWarner
from engine.experiments.rl.episodes import Bodies, Episode, Resumed, Reward
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.views.observations import (
    CHANNELS,
    FEATURES,
    STILL_ACTIONS,
    Outlook,
    moves_within,
)
from engine.port.fields import layer_name
from engine.port.layout import ACTION_KINDS

Infos = dict[str, dict[str, object]]
Step = tuple[dict[str, Array], dict[str, float], dict[str, bool], dict[str, bool], Infos]

# Wrappers that rescale observations need finite bounds. An amount or a count is cut at this.
_MOST = 20


def _observation_space(radius: int, channels: Sequence[str], senses: int) -> Box:
    cell = [1 if name in ("seen", "blocking") else _MOST for name in channels]
    own = [_MOST if name in ("power", "age", "vision", "movement") else 1 for name in FEATURES]
    return Box(
        0,
        np.array(cell * (2 * radius + 1) ** 2 + own + [_MOST] * senses, np.float32),
        dtype=np.float32,
    )


def _seed_after(seed: int) -> int:
    """Drawn, not counted: workers are often seeded in a row, and would share their worlds."""
    return int(below(new_stream(seed, "next episode"), 2**53))


class Options(NamedTuple):
    start: Scenario | Resumed
    managers: tuple[str, ...]
    library: Library
    max_ticks: int | None
    slots: int  # for each manager
    reward: Reward
    view_radius: int | None
    move_radius: int | None
    render_mode: str | None
    senses: tuple[str, ...]
    fields: tuple[str, ...]
    lays: dict[str, float]
    gift: int


class Environment(ParallelEnv):  # type: ignore[misc]
    """An agent is one creature, from its birth to its death."""

    metadata: ClassVar[dict[str, Any]] = {"name": "neonoe_v0", "render_modes": ["rgb_array"]}

    def __init__(self, options: Options) -> None:
        """It stands at its start at once, so that its agents and spaces are known."""
        self._options, self._warner, self.render_mode = options, FaultWarner(), options.render_mode
        self._seed = options.start.seed  # of the next episode
        self.possible_agents: list[str] = []  # always this list: wrappers keep it
        self._episode = first = self._new_episode()
        view, move = options.view_radius, options.move_radius
        radius = first.widest("vision") if view is None else view
        moves = moves_within(first.widest("movement") if move is None else move)
        self._outlook = Outlook(radius, moves, options.senses, options.fields, options.gift)
        self.channels = (*CHANNELS, *map(layer_name, options.fields))
        self.features = (*FEATURES, *(f"sense.{name}" for name in options.senses))
        plain = [ACTION_KINDS[kind].name for kind in STILL_ACTIONS]
        plain += (f"move {dx} {dy}" for dx, dy in moves.tolist())
        if options.gift:
            plain.append("give")
        laying = (f"{name} + {scent}" for scent in options.lays for name in plain)
        self.action_names = (*plain, *laying)
        self._observations = _observation_space(radius, self.channels, len(options.senses))
        self._actions = Discrete(len(self.action_names))
        self._begin()

    @property
    def experiment(self) -> Experiment:
        """This episode's world."""
        return self._episode.experiment

    def observation_space(self, agent: str) -> Box:
        return self._observations

    def action_space(self, agent: str) -> "Discrete[np.int64]":
        return self._actions

    def split(self, observations: ArrayLike) -> tuple[Array, Array]:
        """Splits one observation or several into views by y, x and channel, and features."""
        views, features = np.split(np.asarray(observations), [-len(self.features)], axis=-1)
        side = 2 * self._outlook.radius + 1
        return views.reshape(*views.shape[:-1], side, side, len(self.channels)), features

    def reset(
        self, seed: int | None = None, options: Mapping[str, object] | None = None
    ) -> tuple[dict[str, Array], Infos]:
        """Starts an episode. With no seed, it draws one from the last episode's; at first, it takes
        the scenario's."""
        self._seed = self._seed if seed is None else seed_of(seed)
        self.close()
        self._episode = self._new_episode()
        self._seed = _seed_after(self._seed)
        return self._begin()

    def step(self, actions: Mapping[str, int]) -> Step:
        """Plays one tick. An agent that is given no action rests."""
        if not self.agents:
            raise InputError(message("error.episode_over"), "step")
        episode, choices, seated = self._episode, self._choices(actions), self._ids > 0
        before, tick = episode.bodies(), self.experiment.tick
        menu = episode.menu(self._outlook, self._options.lays)
        episode.play(self._ids[seated], menu[choices[seated]], self._targets[seated])
        if self.experiment.tick == tick:  # it was played to its end from outside, or emptied
            raise InputError(message("error.episode_over"), "step")
        now, limit = episode.bodies(), self._options.max_ticks
        played = self.experiment.tick - self._first_tick
        rewards = self._rewards(episode.turn(before, now))
        is_decided = episode.ending not in (None, "tick_limit") or not len(now.ids)
        is_over = is_decided or bool(episode.ending or (limit and played >= limit))
        names, ids, gone = self._seat(now, admits=not is_over)
        observations, infos = self._look(names, ids, now)
        terminated = gone | is_decided
        self.agents: list[str] = [] if is_over else self.agents
        return (
            observations,
            dict(zip(names, [*rewards, *[0.0] * (len(names) - len(rewards))], strict=True)),
            dict(zip(names, terminated.tolist(), strict=True)),
            dict(zip(names, (~terminated & is_over).tolist(), strict=True)),
            infos,
        )

    def render(self) -> Array | None:
        return self.experiment.picture() if self.render_mode else None

    def close(self) -> None:
        self.agents = []
        self.experiment.close()

    def __reduce__(self) -> tuple[Callable[[Options], Self], tuple[Options]]:
        """Trainers copy an environment to their workers. A copy starts anew."""
        return type(self), (self._options,)

    def _new_episode(self) -> Episode:
        start, managers, library, *_ = self._options
        return Episode(start, self._seed, managers, library, self._warner)

    def _begin(self) -> tuple[dict[str, Array], Infos]:
        self.np_random = np.random.default_rng(self._seed % 2**64)  # wrappers draw from it
        self._first_tick = self.experiment.tick
        self._manager_of: dict[str, str] = {}  # for each agent of this episode, dead or alive
        now = self._episode.bodies()
        with ExitStack() as unless_whole:
            unless_whole.callback(self.close)
            self._empty_seats(now)
            unless_whole.pop_all()
        names, ids, _ = self._seat(now, admits=True)
        return self._look(names, ids, now)

    def _empty_seats(self, founders: Bodies) -> None:
        self.agents = []
        self.possible_agents.clear()
        self._ids: Array = np.zeros(0, np.int64)  # of each agent's creature; 0 for none

    def _seat(self, living: Bodies, admits: bool) -> tuple[list[str], Array, Array]:
        """Brings the agents up to date. Returns those that get an entry, the former ones first,
        with their creatures, and whether they leave."""
        gone = ~np.isin(self._ids, living.ids)
        are_new = ~np.isin(living.ids, self._ids) & admits
        newcomers = living.ids[are_new]
        joined = [f"creature_{creature}" for creature in newcomers.tolist()]
        for name, side in zip(joined, living.sides[are_new].tolist(), strict=True):
            self._manager_of[name] = self._options.managers[side]
        names, ids = [*self.agents, *joined], np.concatenate([self._ids, newcomers])
        gone = np.concatenate([gone, np.zeros(len(joined), bool)])
        self.agents = [name for name, left in zip(names, gone.tolist(), strict=True) if not left]
        self.possible_agents += joined
        self._ids = ids[~gone]
        return names, ids, gone

    def _look(self, names: list[str], ids: Array, now: Bodies) -> tuple[dict[str, Array], Infos]:
        alive = np.isin(ids, now.ids)
        rows = np.full(len(ids), -1)
        rows[alive] = now.rows[np.searchsorted(now.ids, ids[alive])]
        values, masks, *aims = self._episode.observe(rows, self._outlook)
        masks, targets = np.tile(masks, 1 + len(self._options.lays)), np.column_stack(aims)
        self._targets = targets if len(ids) == len(self._ids) else targets[alive]
        np.minimum(values, self._observations.high, out=values)
        entries = zip(names, ids.tolist(), alive.tolist(), masks, strict=True)
        infos: Infos = {
            name: {
                "id": id_,
                "manager": self._manager_of[name],
                "alive": lives,
                "action_mask": mask,
            }
            for name, id_, lives, mask in entries
        }
        return dict(zip(names, values, strict=True)), infos

    def _choices(self, actions: Mapping[str, int]) -> Array:
        """By agent. The dead may still be given one, as by a wrapper that repeats actions."""
        if not isinstance(actions, Mapping):
            raise expected("dict", actions, "actions")
        for name in (each for each in actions if each not in self._manager_of):
            raise InputError(message("error.not_an_agent", name=excerpt(name)), "actions")
        given, last = [actions.get(name, 0) for name in self.agents], len(self.action_names) - 1
        with suppress(ValueError):  # all at once; one by one is only to name the culprit
            choices = np.array(given)
            is_whole = choices.dtype.kind in "iu" and choices.ndim == 1
            if is_whole and choices.min() >= 0 and choices.max() <= last:
                return choices.astype(np.int64)
        return np.array([whole(a, n, 0, last) for n, a in zip(self.agents, given, strict=True)])

    def _rewards(self, turn: dict[str, Array]) -> list[float]:
        """By agent, before the seats change."""
        played, given = turn["id"].copy(), self._options.reward(turn)
        try:
            values = np.broadcast_to(np.asarray(given, float), played.shape)
        except (TypeError, ValueError):
            values = np.array(np.nan)
        if not np.isfinite(values).all():
            raise expected(message("shape.tuple", count=len(played)), given, "reward")
        rewards, known = np.zeros(len(self._ids)), np.isin(self._ids, played)
        rewards[known] = values[np.searchsorted(played, self._ids[known])]
        return list(rewards.tolist())


class SlottedEnvironment(Environment):
    """An agent is a slot, which stays for the whole episode and holds one creature or none."""

    @property
    def mask(self) -> Array:
        """By slot, whether a living creature holds it."""
        return self._ids > 0

    def _empty_seats(self, founders: Bodies) -> None:
        """Each manager has so many slots, after those of the one before."""
        slots, managers = self._options.slots, self._options.managers
        if (most := int(np.bincount(founders.sides).max())) > slots:
            raise InputError(message("error.too_few_slots", count=most), "slots")
        owners = [manager for manager in managers for _ in range(slots)]
        self._manager_of = {f"slot_{number}": owner for number, owner in enumerate(owners)}
        self.possible_agents[:] = self._manager_of
        self.agents, self._ids = list(self.possible_agents), np.zeros(len(owners), np.int64)

    def _seat(self, living: Bodies, admits: bool) -> tuple[list[str], Array, Array]:
        """A slot shows its creature's death before it takes another."""
        ids = self._ids.copy()
        are_new = ~np.isin(living.ids, ids) & admits
        for side, own in enumerate(ids.reshape(-1, self._options.slots)):  # views of ``ids``
            free = np.flatnonzero(own == 0)
            newcomers = living.ids[are_new & (living.sides == side)][: len(free)]
            own[free[: len(newcomers)]] = newcomers
        self._ids = np.where(np.isin(ids, living.ids), ids, 0)
        return self.agents, ids, np.zeros(len(ids), bool)
