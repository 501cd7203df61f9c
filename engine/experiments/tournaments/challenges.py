"""A ladder of shipped opponents, each met in the duel."""

from pathlib import Path

from engine.core.errors import InputError
from engine.core.folders import SHIPPED
from engine.core.plugins.library import Library, Plugin
from engine.core.settings.declaring import WorldSettings
from engine.experiments.tournaments.tournament import Entrant, Tournament, entrant

LADDER = ("RandomIA", "MemoryIA", "BasicIA", "HiveIA", "FighterIA")
ROUNDS = 2  # seeds, each played from both sides


def opponent(name: str) -> Plugin:
    """Reads the shipped IA of that name, even if the user has another."""
    library = Library.shipped()
    return library.read(library.locate(name))


def challengers(library: Library) -> list[Path]:
    """Lists the main files of the user's own IAs."""
    return [path for path in library.files() if path.parent.parent != SHIPPED]


def challenge(arena: WorldSettings, own: Path, rival: str, library: Library) -> Tournament:
    """Returns the tournament, not played yet, between a user's IA and one of LADDER."""
    if (challenger := entrant(str(own), library)).failure:
        raise InputError(challenger.failure)
    return Tournament(arena, [challenger, Entrant(rival, opponent(rival))], ROUNDS, library)


def is_won(played: Tournament) -> bool | None:
    """Tells whether the challenger took over half the points. None until all is played."""
    if any(played.points(pairing) is None for pairing in played.pairings):
        return None
    return played.record(0).score > 0.5
