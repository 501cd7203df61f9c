"""The one place that chooses what runs an IA on this computer."""

from engine.core.plugins.consent import admit
from engine.neonoe.minds.data.mind import DataMind
from engine.neonoe.minds.mind import Mind, MindSetup
from engine.neonoe.minds.port_mind import PortMind
from engine.sandbox.process import ProcessPort


def local_mind(setup: MindSetup) -> Mind:
    admit([setup.plugin])
    return DataMind(setup) if setup.plugin.is_data else PortMind(ProcessPort(), setup)
