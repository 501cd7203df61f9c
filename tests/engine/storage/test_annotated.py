"""A hand-written scenario keeps its comments, spelling and order when it is saved."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from engine.core.library import Library, Plugin
from engine.neonoe.scenario.geography import FoodPatch, Terrain
from engine.neonoe.scenario.settings import CreatureGroup, Manager
from engine.storage.toml_files import read_scenario, write_scenario

POND = """\
# Lesson 3: the pond.
Model = "NeoNoe"   # keep this
seed = 1_000
arena.tick_limit = 50  # short

[rules]  # gentle
max_age = 1000  # the default, on purpose
Combat_Blur = 5  # sharp

# The shore.
[map]
rows = [
    "..~",  # north
    "..~",
    "TT.",  # south
]

[terrains.forest]
growth = 2  # fast

# Hunters first.
[[managers]]
name = "Herons"
creatures = [{ count = 2, species = "carnivore" }]  # a pair

# Then their prey.
[[managers]]
name = "Frogs"

[[managers.creatures]]
count = 9  # tadpoles
at = [1, 1]

# Bystanders.
[[managers]]
name = 'Snails'
"""


def saved(folder, change, source=POND):
    (path := folder / "pond.toml").write_text(source, "utf-8")
    changed = change(read_scenario(path, Library()))
    write_scenario(path, changed, source)
    assert read_scenario(path, Library()) == changed
    return path.read_text("utf-8")


def part(name, **values):
    return lambda s: replace(s, **{name: replace(getattr(s, name), **values)})


def managers(change):
    return lambda s: replace(s, managers=change(s.managers))


def frogs(*groups):
    return managers(
        lambda m: [replace(e, creatures=list(groups)) if e.name == "Frogs" else e for e in m]
    )


@pytest.mark.parametrize(
    ("change", "before", "after"),
    [
        (lambda s: s, "", ""),
        (part("rules", combat_blur=10), "= 5  # sharp", "= 10  # sharp"),
        (part("rules", birth_share=9), "# sharp\n", "# sharp\nbirth_share = 9\n"),
        (part("arena", tick_limit=7), "= 50", "= 7"),
        (part("map", rows=["^.~", "..~", "TT."]), '"..~",  # north', '"^.~",  # north'),
        (frogs(CreatureGroup(count=4)), "9  # tadpoles\nat = [1, 1]", "4  # tadpoles"),
        (managers(lambda m: [replace(m[0], name="Storks"), *m[1:]]), "Herons", "Storks"),
        (managers(lambda m: m[::2]), POND[POND.index("# Then") : POND.index("# Byst")], ""),
    ],
)
def test_only_what_changed_is_rewritten(tmp_path, change, before, after):
    assert saved(tmp_path, change) == POND.replace(before, after)


CHANGES = [
    part("rules", upkeep_rate=0.5, max_age=3),
    part("arena", loop=True),
    part("mutation", ia_rate=1.0),
    part("map", rows=["...."] * 5, width=4, height=5, seed=3),
    part("map", food=[FoodPatch(at=(n % 3, 1), corpse=n) for n in range(9)]),
    part("map", food=[FoodPatch(corpse=n) for n in range(400)]),
    lambda s: replace(s, name='Étang "2"', seed=1),
    lambda s: replace(s, terrains=s.terrains | {"Mt. Doom": Terrain(symbol="M")}),
    lambda s: replace(s, terrains=s.terrains | {"plain": replace(s.terrains["plain"], share=1)}),
    lambda s: replace(s, network=replace(s.network, newcomer=replace(s.network.newcomer, count=1))),
    lambda s: replace(s, ias=[Plugin("Mine", {"ia_plugins/Mine.py": 'a = "\\"\n\tb\n'})]),
    managers(
        lambda m: [*m, Manager(name=f"new {len(m)}", creatures=[CreatureGroup(at=(0, 0))] * 4)]
    ),
    managers(lambda m: [replace(each, colour="#123456") for each in m]),
    managers(lambda m: [replace(e, creatures=[*e.creatures, CreatureGroup()]) for e in m]),
    frogs(CreatureGroup(count=9, config=[1, {"a b": [2.5]}], memory=b"\0"), CreatureGroup(age=2)),
]


@settings(max_examples=120)
@given(st.lists(st.sampled_from(range(len(CHANGES))), min_size=1, max_size=5))
def test_no_change_loses_a_comment(tmp_path, picked):
    def change(scenario):
        for number in picked:
            scenario = CHANGES[number](scenario)
        return scenario

    assert re.findall("# .*", saved(tmp_path, change)) == re.findall("# .*", POND)
