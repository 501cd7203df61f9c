"""The manual says what the code does."""

import re
import tomllib

import pytest
from msgspec.structs import asdict

from engine.boids.scenario import Flock
from engine.core.models import model_named
from engine.core.settings import schema
from engine.experiments import load
from engine.neonoe.records.clades import MAX_CLADES, MAX_LIVING
from engine.neonoe.scenario.fields import Field
from engine.neonoe.scenario.genes import Markers
from engine.neonoe.scenario.geography import Terrain
from engine.neonoe.scenario.newcomers import welcomed
from engine.neonoe.scenario.plants import PLANT_DRAWINGS, Plant
from engine.neonoe.scenario.settings import CreatureGroup, Disease, Scenario
from engine.neonoe.scenario.species import ANIMALS, Species
from engine.neonoe.scenario.traits import Evolving, EvolvingReach, EvolvingSize, Speciation
from engine.neonoe.tables.limits import MAX_FIELDS, MAX_PLANTS, MAX_SPECIES
from engine.port.behaviours import BEHAVIOURS
from engine.port.senses import SENSES
from engine.storage.toml_files import read_creatures
from tests.engine.worlds import measures
from tests.support import ROOT, advance, creatures, faults

MANUAL = (ROOT / "docs" / "formats.md").read_text(encoding="utf-8")


def table(heading):
    """The cells of each row, by key."""
    section = MANUAL.split(f"### `{heading}`")[1].split("\n##")[0]
    rows = re.findall(r"^\| `(\w+)` \|(.*)\|$", section, re.MULTILINE)
    return {key: [cell.strip(' `"') for cell in cells.split("|")] for key, cells in rows}


def test_every_key_is_listed_with_its_default_and_range():
    usual = Scenario(model="neonoe")
    for heading, columns, first, range_at in [
        ("[map]", [usual.map], 0, 1),
        ("[rules]", [usual.rules], 0, 1),
        ("[arena]", [usual.arena], 0, 1),
        ("[network]", [usual.network], 0, 1),
        ("[disease]", [Disease()], 0, 1),
        ("[markers]", [Markers()], 0, 1),
        ("[speciation]", [Speciation()], 0, 1),
        ("[mutation]", [usual.mutation], 0, 1),
        ("[species.NAME]", [*usual.species.values(), Species()], 1, 0),
        ("[fields.NAME]", [Field()], 0, 1),
        ("[plants.NAME]", [Plant()], 0, 1),
        ("[terrains.NAME]", [*usual.terrains.values(), Terrain()], 1, 0),
    ]:
        rows = table(heading)
        assert rows.keys() == asdict(columns[0]).keys()
        for field in schema.shape_of(type(columns[0])).fields:
            cells = [cell.replace(",", "") for cell in rows[field.name]]
            for cell, settings in zip(cells[first:], columns, strict=False):
                if isinstance(value := getattr(settings, field.name), int | float | str):
                    assert cell.lower() == str(value).lower(), field.name
            if hasattr(shape := getattr(field.type, "type", None), "ge"):
                assert cells[range_at].split()[:3] == [str(shape.ge), "to", str(shape.le)]
    assert table("[[managers]]").keys() == asdict(CreatureGroup()).keys()


def test_it_lists_the_drawings_and_the_limits_of_a_food_web():
    assert {*ANIMALS, *PLANT_DRAWINGS} - set(re.findall(r"`(\w+)`", MANUAL)) == set()
    assert f"| Species in a world | {MAX_SPECIES}," in MANUAL
    assert f"| Added plants in a world | {MAX_PLANTS} |" in MANUAL


def toml_of(page):
    return re.findall(r"```toml\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)


STANDOFF, MEADOW, CLOVER, TRAITS, WASTE, DROUGHT, COAT, EXPORTED, CLADE = toml_of("formats.md")
SHEET, FOX, ANT, BRAIN = toml_of("data-ias.md")


def test_its_examples_open(lab):
    assert creatures(lab.open(lab.write("world.toml", STANDOFF)))[0]["power"] == 100
    assert read_creatures(lab.write("creatures.toml", EXPORTED)).creatures[0].vision == 7
    newcomer = read_creatures(lab.write("clade.toml", CLADE)).newcomer
    world, name, _ = welcomed(Scenario(model="neonoe"), newcomer)
    assert (name, world.species[name].eats) == ("Dazora", ["plants", "corpse"])


def test_its_drought_comes_and_goes(lab):
    with load(lab.write("world.toml", STANDOFF + DROUGHT)) as world:
        for tick, is_dry in [(99, False), (100, True), (150, False), (300, True), (350, False)]:
            terrain = world.step(tick - world.tick).map()["terrain"]
            assert (terrain == "desert").sum(axis=0).tolist() == [3 * is_dry] * 2 + [0] * 3


def test_its_traits_evolve_in_rabbits_alone(lab):
    for key, (_, *cells) in list(table("[traits.NAME]").items())[:-1]:
        kinds = EvolvingSize, EvolvingReach, Evolving
        assert cells[:3] == [str(getattr(kind(), key)) for kind in kinds]
    assert f"| {MAX_LIVING} living, and {MAX_CLADES} remembered |" in MANUAL
    with load(lab.write("world.toml", MEADOW + TRAITS)) as world:
        measures = world.step(100).measures()
        assert measures["trait.rabbit.size.sd"][-1] > 0 < measures["trait.rabbit.armour.sd"][-1]
        assert "trait.fox.size.sd" not in measures
        assert world.clades()["species"].tolist() == ["rabbit", "fox", "eagle"]


def test_its_waste_leaks_spills_and_builds_up(lab):
    assert f"| Fields in a world | {MAX_FIELDS} |" in MANUAL
    with load(lab.write("world.toml", MEADOW + WASTE)) as world:
        assert world.step(1).map()["field.waste"].sum() == 50
        assert world.step(49).map()["field.waste"][50, 50] == 5000
        assert world.measures()["load.rabbit.waste"][-1] > 0


def test_its_gene_is_carried(lab):
    founder = STANDOFF.replace("power = 100", 'genotype = { coat = "d/D" }')
    with load(lab.write("world.toml", founder + COAT)) as world:
        assert world.genomes()["genotype.coat"].tolist() == ["D/d"]


def test_the_ant_of_the_sheets_page_brings_meals_home(lab):
    lab.write("ia_plugins/Ant.toml", ANT)
    fields = {"trail": {}, "nest": {"start": [{"amount": 1, "rises_to": 9}]}}
    land = {"rows": ["." * 9], "initial_vegetation": 100}
    run = lab.start({"ia": "Ant", "at": [4, 0], "power": 100}, map=land, fields=fields)
    found = measures(advance(run, 4))
    assert (found["counted.red.meals"], found["field.trail"], faults(run)) == (1, 100, [])


def test_the_sheets_page_has_a_row_for_each_sense_and_behaviour():
    page = (ROOT / "docs" / "data-ias.md").read_text("utf-8")
    first_cells = " ".join(re.findall(r"^\| (`.*?`) \|", page, re.MULTILINE))
    assert {*SENSES, *BEHAVIOURS} - set(re.findall(r"`(\w+)", first_cells)) == set()


def test_the_sheet_and_the_brain_play(lab):
    lab.write("ia_plugins/Sheet.toml", SHEET)
    lab.write("ia_plugins/Brain.toml", BRAIN)
    run = advance(lab.start({"ia": "Sheet", "config": [200, False]}, {"ia": "Brain"}), 3)
    assert (len(creatures(run)), faults(run)) == (2, [])


@pytest.mark.parametrize(("model", "extra"), [("minos", {}), ("boids", {"species": [Flock()]})])
def test_a_planes_page_gives_the_defaults(model, extra):
    (text,) = toml_of(f"{model}.md")
    kind = model_named(model).scenario
    assert schema.read(tomllib.loads(text), kind) == kind(model=model, **extra)
