"""MAgent2's battle, and the loop that times it and ours alike."""

import json
import sys
from time import perf_counter

import numpy as np

TICKS = 100


def rates(env, seed):
    """Under random actions, which are drawn outside the timing."""
    env.reset(seed=seed)
    chance, first = np.random.default_rng(seed), env.agents[0]
    actions, size = env.action_space(first).n, np.prod(env.observation_space(first).shape)
    env.step(dict.fromkeys(env.agents, 0))  # loads whatever is loaded on first use
    seconds = turns = 0
    for _ in range(TICKS):
        choices = chance.integers(actions, size=len(env.agents)).tolist()
        orders, started = dict(zip(env.agents, choices, strict=True)), perf_counter()
        env.step(orders)
        seconds, turns = seconds + perf_counter() - started, turns + len(orders)
    env.close()
    return [TICKS / seconds, turns / seconds, turns / TICKS, int(size)]


if __name__ == "__main__":
    from magent2.environments import battle_v4

    side, seed = map(int, sys.argv[1:])
    print(json.dumps(rates(battle_v4.parallel_env(map_size=side), seed)))
