"""A clade saved as a species, and released in another world or in a tournament."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from engine.core.errors import InputError
from engine.neonoe.scenario.biology import biology_of
from engine.neonoe.scenario.clade_species import species_with
from engine.neonoe.scenario.newcomers import Newcomer, welcomed
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.scenario.species import Species
from engine.neonoe.scenario.validation import check_settings
from engine.neonoe.tables.limits import MAX_SPECIES
from engine.storage.toml_files import read_creatures, read_scenario
from tests.support import neonoe
from tests.workbench.tree.test_tree_panel import clade_of, click_branch

BARE = Scenario(model="neonoe")


def save(desk, panel, clade, path):
    click_branch(desk, panel, clade)
    desk.click(panel.card.save)
    desk.choose_file(path)
    return read_creatures(path)


def bring(desk, path):
    desk.menu("import_creatures")
    desk.choose_file(path)
    return desk.frame


def test_a_clade_is_released_elsewhere_in_one_edit_and_plays_a_tournament(desk, garden, tmp_path):
    dark, path = clade_of(desk, 12), tmp_path / "dark.toml"
    file = save(desk, garden, dark, path)
    species = file.species[dark.name]
    assert (species.size, species.shade, species.eats) == (3, 0.9, ["clover"])
    assert [group.species for group in file.creatures] == [dark.name] * 12

    gone = tmp_path / "gone.toml"
    (group,) = save(desk, garden, mites := clade_of(desk, 0), gone).creatures
    assert "None of them lives at this tick" in desk.page.banner.label.text()

    desk.start({"ia": "RulesIA"}, species={dark.name.lower(): {"eats": ["plants"]}})
    desk.step()
    before, name = desk.frame.settings, f"{dark.name} 2"
    frame = bring(desk, path)
    assert frame.settings.species[name] == replace(species, eats=["plants"])
    assert (frame.creatures["species"] == frame.settings.species_code(name)).sum() == 12
    assert len(desk.document.selection.ids) == 12
    assert "lacks some of its food (Clover)" in desk.page.banner.label.text()
    assert bring(desk, path).settings.species == frame.settings.species
    for _ in range(2):
        desk.menu("undo")
    assert (desk.frame.settings, len(desk.frame.creatures)) == (before, 1)
    desk.menu("reset")
    frame = bring(desk, gone)
    assert (frame.settings.species[mites.name].size, len(frame.creatures)) == (0.3, 1 + group.count)

    arena = desk.lab.scenario(
        {"count": 2}, {"count": 2, "manager": "blue"}, file="arena.toml", arena={"tick_limit": 3}
    )
    kept = tmp_path / "kept"
    played = neonoe(
        "tournament",
        arena,
        *("--ia", path) * 2,
        "--rounds",
        1,
        "--workers",
        1,
        "--keep",
        kept,
        "--json",
    )
    assert [match["faults"] for match in json.loads(played.stdout)["matches"]] == [0, 0]
    match = read_scenario(kept / "match-1.toml", desk.lab.library)
    assert [(g.species, g.count) for g in match.groups] == [(dark.name, 2)] * 2
    assert match.species[dark.name].size == 3


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.floats(0.25, 4))
def test_the_numbers_that_the_parent_states_are_scaled_as_those_that_it_leaves_out(size):
    """Of two parents alike, one states all its numbers."""
    silent = Species(size=2, eats=["plants", "corpse"])
    world = replace(BARE, species=BARE.species | {"silent": silent})
    keys = ("upkeep", "effort", "food_eat_capacity", "corpse_eat_capacity", "birth_power", "body",
            "maturity", "lifespan")  # fmt: skip
    stated = replace(silent, **{key: getattr(biology_of(world)["silent"], key) for key in keys})
    world = replace(world, species=world.species | {"stated": stated})
    traits = {"size": size, "diet": 0.9, "armour": 0.5, "vision": 3.6, "movement": 1.2}
    children = {
        name: species_with(world, name, "New", traits).species for name in ("silent", "stated")
    }
    assert children["silent"].upkeep is None
    found = biology_of(replace(BARE, species=BARE.species | children))
    assert (found["stated"].vision, found["stated"].movement, found["stated"].base_armour) == (
        4,
        1,
        500,
    )
    for key in keys:
        whole = isinstance(getattr(stated, key), int)
        derived = pytest.approx(getattr(found["silent"], key), abs=1.01 if whole else 0.02)
        assert getattr(found["stated"], key) == derived, key


def test_a_species_is_fitted_to_a_world_that_lacks_its_prey_its_terrain_and_its_reach():
    eats = {"vole": 70, "kelp": 20, "grass": 50}
    species = Species(eats=eats, terrains=["lagoon"], vision=30, birth_power=900_000)
    world, name, lacking = welcomed(BARE, Newcomer("Grass", species, ["vole"]))
    check_settings(world)
    assert (name, lacking) == ("Grass 2", ["vole", "kelp"])
    assert world.species[name] == Species(
        eats={"corpse": 70, "plants": 20, "grass": 50},
        vision=BARE.rules.max_vision,
        birth_power=BARE.rules.max_power,
    )
    more = {f"s{n}": species for n in range(MAX_SPECIES - len(BARE.species))}
    with pytest.raises(InputError, match="no room for Yeti"):
        welcomed(replace(BARE, species=BARE.species | more), Newcomer("Yeti", species, []))


def test_a_files_species_must_say_what_it_eats(lab):
    path = lab.write("yeti.toml", 'content = "creatures"\nspecies.Yeti.size = 2\n')
    with pytest.raises(InputError, match=r"yeti\.toml.*species\.Yeti.*eats"):
        read_creatures(path)
