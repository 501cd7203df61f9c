"""What lists and dialogs propose in a world that goes by species: which, how many, and whose."""

import numpy as np

from engine.core.settings.declaring import Config
from engine.neonoe.scenario.capacity import founders_proposed, species_in_use
from engine.neonoe.scenario.settings import CreatureGroup, Scenario
from engine.neonoe.views.frames import NeoNoeFrame
from workbench.shell.ui.language import tr

WEB_IA = "RulesIA"  # the one on which the proposed numbers rest


def sole_owner(settings: Scenario) -> str:
    """Returns the name of the manager that owns, or will own, an ecosystem's creatures."""
    return settings.managers[0].name if settings.managers else tr("ecosystem.owner")


def head_counts(frame: NeoNoeFrame) -> dict[str, int]:
    """Returns the number of living creatures of each species."""
    counts = np.bincount(frame.creatures["species"], minlength=len(frame.settings.species))
    return dict(zip(frame.settings.species, counts.tolist(), strict=True))


def species_offered(frame: NeoNoeFrame, also: str | None = None) -> list[str]:
    """Returns the species in use or alive, and ``also``, in the order of their codes."""
    used = {name.strip().casefold() for name in (*species_in_use(frame.settings), also or "")}
    counts = head_counts(frame)
    return [name for name in counts if counts[name] or name.casefold() in used] or list(counts)


def open_terrains(frame: NeoNoeFrame) -> list[str]:
    """Returns the terrains that some species can enter."""
    by_terrain = zip(*(species.can_enter for species in frame.biology), strict=True)
    return [name for name, can in zip(frame.settings.terrains, by_terrain, strict=True) if any(can)]


def likely_newcomer(frame: NeoNoeFrame) -> str:
    """Returns the first species of which none lives, or else the rarest."""
    return min(species_offered(frame), key=head_counts(frame).__getitem__)


def number_proposed(frame: NeoNoeFrame, species: str) -> int:
    """Returns the number with which a species should start on this land; 0 if it has no food."""
    return founders_proposed(frame.settings, frame.land.terrain, also=species)[species]


def usual_mind(frame: NeoNoeFrame, species: str) -> tuple[str, Config | None]:
    """Returns the IA and the configuration of a species' founders, or else those that suit."""
    settings = frame.settings
    for group in settings.groups:
        if settings.species_name(group.species) == species:
            return group.ia, group.config
    teams = frame.creatures["team"][frame.creatures["species"] == settings.species_code(species)]
    if len(teams):
        return frame.ias[teams[0]].plugin.reference, None
    return WEB_IA if settings.is_food_web else CreatureGroup().ia, None
