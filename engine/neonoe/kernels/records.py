"""The rows that kernels work on. Everything is an integer, so that results are exact."""

from typing import Final

import numpy as np

FRACTION: Final = 1_000_000  # rates are counted in millionths
CHARTED_VARIABLES: Final = 16
ALIVE, STARVED, OLD_AGE, KILLED, JUMPED = range(5)
DEATH_NAMES: Final = {STARVED: "starvation", OLD_AGE: "old_age", KILLED: "combat"}
NO_BIRTHS, ASEXUAL, SEXUAL = range(3)
LOSS, DRAW, WIN = -1, 0, 1


def _integers(names: str) -> list[tuple[str, str]]:
    return [(name, "<i8") for name in names.split()]


# Rows are kept in order of id. A team is one manager's creatures that have one IA. ``debt`` is the
# fraction of upkeep not paid yet. A child takes its IA from ``parent``; ``other_parent`` may be 0.
CREATURE: Final = np.dtype(
    [
        *_integers("id manager team species x y power body debt vision movement age generation"),
        *_integers("vision_frozen movement_frozen parent other_parent kills death"),
        *_integers("refusal refusal_a refusal_b refusal_c"),
        ("variables", "<f4", (CHARTED_VARIABLES,)),  # its IA's mutable variables, at birth
    ]
)
SPECIES_RULES: Final = np.dtype(
    _integers(
        "upkeep food_eat_capacity corpse_eat_capacity food_malus corpse_malus attack_malus "
        "defence_malus birth_power body maturity lifespan"
    )
)
TERRAIN_RULES: Final = np.dtype(_integers("defence_bonus vegetation_cap growth"))
WORLD_RULES: Final = np.dtype(
    _integers(
        "reproduction birth_share combat_blur vision_upkeep movement_upkeep decay max_power "
        "max_creatures feature_rate min_vision max_vision min_movement max_movement "
        "max_per_manager is_domain"
    )
)
