"""The senses and actions of IAs made of data. Saves hold their codes, so a new one goes last."""

from typing import Final, Literal, get_args

Sense = Literal[
    "power", "fullness", "age", "food_here", "meat_here", "food_distance", "prey_distance",
    "threat_distance", "mate_distance", "kin_count", "terrain", "refused", "chance", "ready", "ill",
    "species", "cover", "best_food_distance",
]  # fmt: skip
SENSES: Final[tuple[Sense, ...]] = get_args(Sense)
(
    POWER, FULLNESS, AGE, FOOD_HERE, MEAT_HERE, FOOD_DISTANCE, PREY_DISTANCE, THREAT_DISTANCE,
    MATE_DISTANCE, KIN_COUNT, TERRAIN, REFUSED, CHANCE, READY, ILL, SPECIES, COVER,
    BEST_FOOD_DISTANCE,
) = range(len(SENSES))  # fmt: skip
NAMED_TERRAIN: Final = -1  # its number among the world's terrains, which no file can ask for
OTHER_TERRAIN: Final = 5  # the number of any terrain that is not built in

Action = Literal[
    "eat", "seek_food", "hunt", "flee", "seek_mate", "follow_kin", "wander", "rest", "jump", "hide"
]  # fmt: skip
ACTIONS: Final[tuple[Action, ...]] = get_args(Action)
EAT, SEEK_FOOD, HUNT, FLEE, SEEK_MATE, FOLLOW_KIN, WANDER, REST, JUMP, HIDE = range(len(ACTIONS))

Comparison = Literal["<", "<=", "=", "!=", ">=", ">"]
COMPARISONS: Final[tuple[Comparison, ...]] = get_args(Comparison)
