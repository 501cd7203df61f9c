"""Mesa's bundled examples, without what they compute for display."""

import json
import sys
from time import perf_counter
from types import SimpleNamespace

import mesa
from mesa.examples.advanced.wolf_sheep.agents import Sheep, Wolf
from mesa.examples.advanced.wolf_sheep.model import WolfSheep, WolfSheepScenario
from mesa.examples.basic.boid_flockers.model import BoidFlockers, BoidsScenario


def wolf_sheep(seed):
    scenario = WolfSheepScenario(
        width=100, height=100, initial_sheep=1000, initial_wolves=500, sheep_reproduce=0.4,
        wolf_reproduce=0.2, sheep_gain_from_food=5, wolf_gain_from_food=13, grass_regrowth_time=10,
        rng=seed,
    )  # fmt: skip
    model = WolfSheep(scenario)
    model.datacollector = SimpleNamespace(collect=lambda _: None)
    steps, started = 0, perf_counter()
    for _ in range(100):
        steps += len(model.agents_by_type[Sheep]) + len(model.agents_by_type[Wolf])
        model.step()
    return {"rate": steps / (perf_counter() - started), "agents": steps / 100}


def boids(seed):
    scenario = BoidsScenario(
        population_size=400, width=150, height=150, vision=15, separation=1, rng=seed
    )
    model = BoidFlockers(scenario)
    model.calculate_angles = lambda: None
    seconds = neighbours = 0
    for _ in range(100):
        started = perf_counter()
        model.step()
        seconds += perf_counter() - started
        neighbours += sum(len(boid.neighbors) for boid in model.agents)
    return {"rate": 40_000 / seconds, "neighbours": neighbours / 40_000}


if __name__ == "__main__":
    measure = {"wolf_sheep": wolf_sheep, "boids": boids}[sys.argv[1]]
    print(json.dumps(measure(int(sys.argv[2])) | {"version": mesa.__version__}))
