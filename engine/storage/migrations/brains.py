"""From the brains of release 2, whose weights stood by position, in rows and in records alike."""

from typing import Any

import numpy as np

Table = dict[str, Any]
_SENSES = (
    "fullness food_here best_food_distance prey_distance threat_distance mate_distance kin_count "
    "ready refused age cover chance"
).split()
_BEHAVIOURS = "eat seek_food hunt flee seek_mate follow_kin wander rest jump".split()
_NEURONS = [f"neuron_{number}" for number in range(1, 13)]
_LINKS = [f"brain:bias>{behaviour}" for behaviour in _BEHAVIOURS] + [
    f"brain:{start}>{end}"
    for neuron in _NEURONS
    for start, end in (
        *((sense, neuron) for sense in (*_SENSES, "bias")),
        *((neuron, behaviour) for behaviour in _BEHAVIOURS),
    )
]
_SETTINGS = 3  # the number of neurons, and the rate and the size of mutations


def current_brains(legend: Table, rows: bytes) -> tuple[Table, bytes]:
    """Returns a memory's legend and rows. Its brains lost a turn on an impossible action, and so
    get no second choice."""
    old = np.frombuffer(rows, "<f4").reshape(-1, _SETTINGS + len(_SENSES) + len(_LINKS))
    new = np.insert(old, _SETTINGS, 0, axis=1)
    new[:, 0] = (1 << np.nan_to_num(old[:, 0]).clip(1, len(_NEURONS)).astype(int)) - 1
    head = ["neurons", "mutation_rate", "mutation_size", "second_choice"]
    return legend | {"names": head, "senses": _SENSES, "behaviours": _BEHAVIOURS}, new.tobytes()


def name_weights(state: Table) -> None:
    """A record of mutation said "Weight" and a position. It does not say of which IA, so it stays
    as it is if a Python IA has a variable with the same label."""
    brains, others = set[str](), set[str]()
    for ia in state["ias"]:
        plugin = ia["plugin"]
        others.update(ia["variables"].values())
        if f"ia_plugins/{plugin['name']}.toml" in plugin["sources"]:  # no sheet records a position
            texts = plugin.get("texts", {}).values()
            brains.update(["weight", *(each.get("Variable.weight", "weight") for each in texts)])
    labels = brains - others
    in_pedigree = (kin[3] for kin in state.get("pedigree", {}).values())
    for records in (*state["mutations"].values(), *in_pedigree):
        for record in records:
            label, position = record[3:5]
            if label in labels and position in range(len(_LINKS)):
                record[3:5] = _LINKS[position], None
