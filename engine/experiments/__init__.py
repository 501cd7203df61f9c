"""Sweeps, tournaments, and worlds driven from Python."""

from engine.core.errors import InputError
from engine.experiments.alerts import IAWarning
from engine.experiments.learning import parallel_env
from engine.experiments.notebook import Experiment, load
from engine.experiments.sweep import sweep

__all__ = ["Experiment", "IAWarning", "InputError", "load", "parallel_env", "sweep"]
