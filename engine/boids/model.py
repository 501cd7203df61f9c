"""Boids, as its entry point presents it."""

from engine.boids.scenario import Scenario
from engine.boids.simulation import BoidsSimulation
from engine.plane.model import PlaneModel

MODEL = PlaneModel(BoidsSimulation, Scenario, edition=2)
