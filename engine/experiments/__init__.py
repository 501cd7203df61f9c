"""Sweeps, tournaments, and worlds driven from Python."""

from engine.core.errors import InputError
from engine.experiments.api.experiment import Experiment, load
from engine.experiments.api.ia_warnings import IAWarning
from engine.experiments.rl.entry import parallel_env
from engine.experiments.sweeps.sweep import sweep

__all__ = ["Experiment", "IAWarning", "InputError", "load", "parallel_env", "sweep"]
