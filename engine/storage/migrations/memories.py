"""From the memory of an IA as releases 1 and 2 wrote it, which has no version.

What a Python IA had seen, and a brain's weights, stood there by position. They now stand by name.
Memory is only data here: nothing of the IA is run.
"""

import re
from array import array
from typing import Any

import msgspec

from engine.storage.migrations.brains import current_brains

_BODY = "id manager species x y power vision movement age cover".split()
_OWN = [*_BODY, "generation", "refusal", "refusal 1", "refusal 2", "refusal 3"]
_HINTS = (
    "first_row,nearest_food,best_food,threat,mate,prey,prey_by_species,prey_by_species 1,"
    "prey_by_species 2,count_by_species,count_by_species 1,count_by_species 2"
)
_WORLD = (
    "domain width height combat_blur max_power vision_upkeep movement_upkeep max_vision "
    "max_movement reproduction work_budget species terrains"
).split()
_WORLD_LISTS = {
    "species": (
        "attack_malus defence_malus food_eat_capacity corpse_eat_capacity food_malus corpse_malus "
        "upkeep birth_power maturity lifespan"
    ).split(),
    "terrains": "name defence_bonus vegetation vegetation_cap".split(),
    "genes": "name alleles".split(),
}
_SPECIES = [
    {"name": "herbivore", "eats_plants": True},
    {"name": "carnivore", "eats_meat": True, "eats_corpses": True},
    {"name": "omnivore", "eats_plants": True, "eats_meat": True, "eats_corpses": True},
]
_LIBRARY_SIZE = 331  # objects of the sandbox's library, which numbered paths used to count


def current_memory(stored: bytes) -> bytes:
    """Any other memory comes back as it is. So does a damaged one, which its IA then reports."""
    try:
        match msgspec.msgpack.decode(stored):
            case [nodes, root, statics]:
                return msgspec.msgpack.encode([*_Upgrade(nodes).memory(root, statics), 2])
            case [{"kind": "brain"} as legend, *team, rows] if not legend.get("names"):
                legend, rows = current_brains(legend, rows)
                return msgspec.msgpack.encode([legend, *team, rows])
        return stored
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError):
        return stored


class _Upgrade:
    """A node is a kind, then maybe items and attributes. An item ``[n]`` refers to node n."""

    def __init__(self, nodes: list[Any]) -> None:
        self._nodes = nodes
        self._rows: list[Any] = []  # new nodes. They go first, and have negative numbers meanwhile

    def memory(self, root: Any, statics: dict[str, Any] | None) -> list[Any]:
        nodes: list[Any] = [
            [kind, self._items(kind, *rest[:1]), *rest[1:]] for kind, *rest in self._nodes
        ]
        return [
            [*reversed(self._rows), *(self._shifted_node(*node) for node in nodes)],
            self._shifted(root),
            statics and {_renumbered(p): self._shifted_node(*node) for p, node in statics.items()},
        ]

    def _items(self, kind: str, items: Any = ()) -> list[Any]:
        match kind, items:
            case "static", [path]:
                return [_renumbered(path)]
            case "view", ["Rules", info]:
                return ["Rules", _info_by_name(self._atom(info))]
            case ("view", ["Bestiole" as head, rules, *row]) | ("body", [head, rules, *row]):
                return [head, rules, *self._row(*row)]
            case "view", ["World", own, rules, tick, *tables]:
                *tables, bodies = tables[:7]
                of_own, _, of_bodies = items[11:] or (None, None, None)
                own_header, own = self._row(own, of_own)
                header, values = self._joined(_BODY, array("q", self._atom(bodies)), of_bodies)
                tables.append(array("q", values).tobytes())
                return ["World", rules, tick, 0, own, *tables, own_header, _HINTS, header]
        return list(items)

    def _row(self, first: Any, extras: Any = None) -> tuple[str, list[int]]:
        """Its header, and a reference to its values."""
        known = self._tuple(first)
        header, values = self._joined(_BODY if len(known) == len(_BODY) else _OWN, known, extras)
        self._rows.append(["tuple", values])
        return header, [-len(self._rows)]

    def _joined(self, names: list[str], first: Any, extras: Any) -> tuple[str, list[int]]:
        columns = {name: first[rank :: len(names)] for rank, name in enumerate(names)}
        for name, values in map(self._tuple, self._tuple(extras) if extras else ()):
            columns[name] = self._tuple(values)
        rows = zip(*columns.values(), strict=True)
        return ",".join(columns), [value for row in rows for value in row]

    def _tuple(self, reference: list[int]) -> Any:
        _, *items = self._nodes[reference[0]]
        return items[0] if items else []

    def _atom(self, reference: list[int]) -> Any:
        return self._tuple(reference)[0]

    def _shifted(self, item: Any) -> Any:
        return [item[0] + len(self._rows)] if isinstance(item, list) else item

    def _shifted_node(self, kind: str, items: Any = (), attributes: Any = None) -> list[Any]:
        named = {name: self._shifted(item) for name, item in (attributes or {}).items()}
        return [kind, list(map(self._shifted, items)), named]


def _renumbered(path: str) -> str:
    return re.sub(r"^#(\d+)", lambda found: f"#{int(found[1]) - _LIBRARY_SIZE}", path)


def _info_by_name(packed: bytes) -> bytes:
    world = _by_name(_WORLD, msgspec.msgpack.decode(packed))
    for key in _WORLD_LISTS.keys() & world.keys():
        world[key] = [_by_name(_WORLD_LISTS[key], entry) for entry in world[key]]
    blocking = (code for code, each in enumerate(world["terrains"][:63]) if each.get("blocks"))
    barriers = sum(1 << code for code in blocking) if world.get("has_barriers") else 0
    for species, new in zip(world["species"], _SPECIES, strict=True):
        gains = [100 - species["food_malus"]] * len(world["terrains"])
        species.update(new, barriers=barriers, plant_gains=gains)
    return msgspec.msgpack.encode(world)


def _by_name(names: list[str], values: list[Any]) -> dict[str, Any]:
    """A table after the listed values holds the later fields."""
    later = values[-1] if len(values) > len(names) else {}
    return {**dict(zip(names, values, strict=False)), **later}
