"""Sweeps, tournaments, and worlds driven from Python."""

from engine.core.errors import InputError
from engine.experiments.notebook import Experiment, load

__all__ = ["Experiment", "InputError", "load"]
