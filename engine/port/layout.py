"""The columns and codes of the packed integer tables that cross a port."""

from struct import Struct
from typing import Final

HERBIVORE, CARNIVORE, OMNIVORE = range(3)
SPECIES_NAMES: Final = ("herbivore", "carnivore", "omnivore")

# A body, as anyone in sight sees it. COVER is the defence bonus of the ground it stands on.
ID, MANAGER, SPECIES, X, Y, POWER, VISION, MOVEMENT, AGE, COVER = range(10)
BODY_COLUMNS: Final = 10
BODY: Final = Struct(f"={BODY_COLUMNS}q")

# One's own body goes on with these. The refusal's three values follow its code.
GENERATION, REFUSAL = 10, 11
OWN_COLUMNS: Final = 15
OWN: Final = Struct(f"={OWN_COLUMNS}q")

# Answers computed ahead for the view's helpers. FIRST_ROW indexes the batch's row starts. Foods
# are cells of the view (y × side + x), creatures index the batch's bodies, and -1 is none.
FIRST_ROW, NEAREST_FOOD, BEST_FOOD, THREAT, MATE, PREY = range(6)
PREY_BY_SPECIES, COUNT_BY_SPECIES = 6, 9
HINT_COLUMNS: Final = 12

# An action is its kind, its actor and three arguments.
REST, MOVE, EAT, ATTACK, JUMP = range(5)
ACTION_NAMES: Final = ("rest", "move", "eat", "attack", "jump")
ACTION_COLUMNS: Final = 5
ACTION: Final = Struct(f"={ACTION_COLUMNS}q")

ACCEPTED, WRONG_ACTOR, TOO_FAR, OFF_MAP, TOO_COSTLY, NO_FOOD, NO_TARGET, NO_JUMP = range(8)
JUMP_TOO_FAR, ON_MAP, FULL, UNREACHABLE = range(8, 12)
# Each refusal's public name, and the names of its values.
REFUSALS: Final = {
    WRONG_ACTOR: ("wrong_actor", ("actor",)),
    TOO_FAR: ("too_far", ("dx", "dy", "movement")),
    OFF_MAP: ("off_map", ("x", "y")),
    TOO_COSTLY: ("too_costly", ("cost", "power")),
    NO_FOOD: ("no_food", ("x", "y")),
    NO_TARGET: ("no_target", ("target", "x", "y")),
    NO_JUMP: ("no_jump", ("dx", "dy", "dz")),
    JUMP_TOO_FAR: ("jump_too_far", ("length", "movement")),
    ON_MAP: ("on_map", ("x", "y")),
    FULL: ("full", ()),
    UNREACHABLE: ("unreachable", ()),
}
