"""The columns and codes of the packed integer tables that cross a port.

IAs' memories and saves hold the codes, so a new one goes last.
"""

from struct import Struct
from typing import Final, NamedTuple

from engine.port.rows import RowLayout

# The kinds of diet by which an IA knows a species, whatever its name.
HERBIVORE, CARNIVORE, OMNIVORE = range(3)
DIET_NAMES: Final = ("herbivore", "carnivore", "omnivore")
DIET_COUNT: Final = len(DIET_NAMES)

# A body, as anyone in sight sees it. COVER is the defence bonus of the ground it stands on.
BODY_ROW: Final = RowLayout("q")
ID, MANAGER, SPECIES, X, Y = map(BODY_ROW.column, "id manager species x y".split())
POWER, VISION, MOVEMENT, AGE, COVER = map(
    BODY_ROW.column, "power vision movement age cover".split()
)
IS_INFECTED = BODY_ROW.column("health")
COLOUR = BODY_ROW.column("colour", default=-1)  # 0xRRGGBB, if a gene gives it one
TRAITS = BODY_ROW.column("traits")  # as engine.port.packed_traits has them
MORE_TRAITS = BODY_ROW.column("more_traits")
LINE, OTHER_LINE = map(BODY_ROW.column, ("line", "other_line"))  # of engine.port.kinship
BODY_COLUMNS: Final = len(BODY_ROW.names)
BODY: Final = BODY_ROW.struct()

# One's own body goes on with these. The refusal's three values follow its code.
OWN_ROW: Final = RowLayout("q", BODY_ROW)
GENERATION = OWN_ROW.column("generation")
REFUSAL = OWN_ROW.column("refusal", 4)
GENES = OWN_ROW.column("genes", 2)  # a byte each: two alleles, numbered from 1
OWN_COLUMNS: Final = len(OWN_ROW.names)
OWN: Final = OWN_ROW.struct()

# Answers computed ahead for the view's helpers. FIRST_ROW indexes the batch's row starts. Foods
# are cells of the view (y × side + x), creatures index the batch's bodies, and -1 is none.
HINT_ROW: Final = RowLayout("i")
FIRST_ROW, NEAREST_FOOD, BEST_FOOD = map(
    HINT_ROW.column, "first_row nearest_food best_food".split()
)
THREAT, MATE, PREY = map(HINT_ROW.column, "threat mate prey".split())
PREY_BY_DIET = HINT_ROW.column("prey_by_species", DIET_COUNT)
CHOSEN_PREY = HINT_ROW.column("chosen_prey", default=-1)
KIN = HINT_ROW.column("kin", default=-1)
BODY_HINTS: Final = range(THREAT, KIN + 1)  # the columns that index the bodies
COUNT_BY_DIET = HINT_ROW.column("count_by_species", DIET_COUNT)
KIN_COUNT = HINT_ROW.column("kin_count")
HINT_COLUMNS: Final = len(HINT_ROW.names)


class ActionKind(NamedTuple):
    """Something that a creature can do in a turn. Its text is ``turn.<name>``."""

    name: str
    arguments: tuple[str, ...]


ACTION_KINDS: Final[dict[int, ActionKind]] = {}
# Each refusal's public name, and the names of its values. Its texts are ``refusal.<name>`` and
# ``reason.<name>``.
REFUSALS: Final[dict[int, tuple[str, tuple[str, ...]]]] = {}


def _action(name: str, *arguments: str) -> int:
    code = len(ACTION_KINDS)
    ACTION_KINDS[code] = ActionKind(name, arguments)
    return code


def _refusal(name: str, *values: str) -> int:
    code = len(REFUSALS) + 1
    REFUSALS[code] = name, values
    return code


# An action is its kind, its actor and three arguments; then a scent's number, and how much of it
# to lay. ACTION packs and reads the first five, and lays none.
ACTION_COLUMNS: Final = 7
LAID_SCENT, LAID_AMOUNT = 5, 6
ACTION: Final = Struct("=5q16x")
SCENTED_ACTION: Final = Struct(f"={ACTION_COLUMNS}q")
REST = _action("rest")
MOVE = _action("move", "dx", "dy")
EAT = _action("eat")
ATTACK = _action("attack", "target")
JUMP = _action("jump", "dx", "dy", "dz")
GIVE = _action("give", "target", "amount")
TURN_NAMES: Final = (*(kind.name for kind in ACTION_KINDS.values()), "refused")  # as measured

# A refusal's code and its three values; or ACCEPTED, and what the action comes to.
Outcome = tuple[int, int, int, int]
ACCEPTED = 0
WRONG_ACTOR = _refusal("wrong_actor", "actor")
TOO_FAR = _refusal("too_far", "dx", "dy", "movement")
OFF_MAP = _refusal("off_map", "x", "y")
TOO_COSTLY = _refusal("too_costly", "cost", "power")
NO_FOOD = _refusal("no_food", "x", "y")
NO_TARGET = _refusal("no_target", "target", "x", "y")
NO_JUMP = _refusal("no_jump", "dx", "dy", "dz")
JUMP_TOO_FAR = _refusal("jump_too_far", "length", "movement")
ON_MAP = _refusal("on_map", "x", "y")
FULL = _refusal("full")
UNREACHABLE = _refusal("unreachable")
UNKNOWN_ACTION = _refusal("unknown_action", "kind")
BLOCKED = _refusal("blocked", "x", "y")
NO_GIFT = _refusal("no_gift", "amount")
