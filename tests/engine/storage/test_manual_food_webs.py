"""The manual's food web runs, and gives the figures that the manual quotes."""

import re
import tomllib

import numpy as np
import pytest

from engine.core.settings import schema
from engine.experiments import load, parallel_env
from engine.neonoe.scenario.biology import biology_of, usual_numbers
from engine.neonoe.scenario.settings import Scenario
from tests.engine.storage.test_manual import CLOVER, FOX, MEADOW
from tests.support import ROOT, advance, creatures, faults, needs_pettingzoo

SPECIES = tomllib.loads(MEADOW)["species"]


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def rows_of(text, heading):
    """The cells of each row of the first table after a heading."""
    table = re.search(r"^\|---.*\n((?:\|.*\n)+)", text.split(heading)[1], re.MULTILINE)[1]
    return [[cell.strip() for cell in row.split("|")[1:-1]] for row in table.splitlines()]


@pytest.fixture
def start(lab):
    """Starts creatures of the meadow's species, each with an IA that does one thing."""
    for behaviour in ("rest", "eat", "hunt"):
        lab.write(f"ia_plugins/{behaviour}.toml", f'kind = "rules"\n[[rules]]\ndo = "{behaviour}"')

    def start(*groups, **keys):
        founders = [{"ia": "rest"} | group for group in groups]
        path = lab.scenario(*founders, **{"species": SPECIES} | keys)
        return lab.enter_context(load(path, plugins=[lab.folder]))

    return start


def test_the_meadow_lives_and_its_energy_adds_up():
    with load(tomllib.loads(MEADOW)) as world:
        assert world.report()["population"] == {"rabbit": 589, "fox": 85, "eagle": 13}
        assert (world.map()["plant"] == "grass").sum() == 5000
        measures = world.step(300).measures()
        assert all(world.report()["population"].values())
    lost = sum(measures[f"energy.{way}"] for way in ("digestion", "spent", "decayed"))
    assert (np.diff(measures["energy.stored"]) == (measures["energy.grown"] - lost)[1:]).all()


def test_the_meadows_territories(lab):
    (world,) = lab.open(lab.write("meadow.toml", MEADOW)).simulation.worlds
    assert world.rulebook.species["territory"][3:].tolist() == [0, 10, 27]


def test_the_clover_takes_its_share_and_the_boar_its_percents():
    keys = tomllib.loads(MEADOW + CLOVER)
    keys["managers"][0]["creatures"].append({"ia": "RulesIA", "species": "boar", "count": "auto"})
    with load(keys) as world:
        measures = world.step(100).measures()
    assert measures["cover.clover"][-1] == pytest.approx(0.3 * 5000, rel=0.15)
    assert all(measures[f"eaten.boar.{food}"].sum() for food in ("clover", "berries", "rabbit"))


def test_every_column_of_a_food_web_is_listed(start):
    plain, web = start(species={}).measures(), start().measures()
    listed = " ".join(row[0] for row in rows_of(page("command-line.md"), "has the columns below"))
    old_groups = {name.split(".")[0] for name in plain} - {"deaths"}
    for group, *rest in (name.split(".") for name in web.keys() - plain.keys()):
        if group in ("deaths", "diversity", "energy"):
            assert f".{rest[0]}`" in listed
        assert group in old_groups or f"`{group}." in listed
    assert "population.herbivore" not in web
    arrival = {"tick": 5, "add": {"manager": "red", "species": "herbivore", "ia": "rest"}}
    assert "population.herbivore" in start({"species": "fox"}, events=[arrival]).measures()


def test_the_table_of_derived_numbers():
    biology = biology_of(schema.read(tomllib.loads(MEADOW), Scenario))
    powers = {"size": 1, "size^¾": 0.75, "size^¼": 0.25, "": 0}
    for key, grazer, hunter, grows, rabbit, fox in rows_of(page("rules.md"), "### Species"):
        key = key.strip("`")
        for hunts, usual, name, own in (
            (False, grazer, "rabbit", rabbit),
            (True, hunter, "fox", fox),
        ):
            assert getattr(biology[name], key) == float(own)
            for size in (1, 16):
                expected = float(usual) * size ** powers[grows]
                assert usual_numbers(size, hunts, False, 10_000)[key] == pytest.approx(expected)


def test_a_rabbit_gains_from_grass_and_not_from_berries(start):
    rabbits = [{"ia": "eat", "species": "rabbit", "at": [x, 0], "power": 100} for x in (0, 1)]
    assert start(*rabbits, map={"rows": [".T"]}).step().creatures()["power"].tolist() == [136, 100]


def test_the_table_of_a_foxs_meals(start):
    for row in rows_of(page("rules.md"), "### Predation"):
        power, eaten, gain, left = (int(cell.replace(",", "")) for cell in row)
        fox = {"ia": "hunt", "species": "fox", "at": [0, 0], "power": power}
        world = start(fox, {"species": "rabbit", "at": [1, 1], "power": 260}).step()
        assert world.creatures()["power"].tolist() == [power + gain]
        assert world.map()["corpse"][1, 1] == left == 300 - eaten
        assert world.measures()["deaths.predation"][-1] == 1


@pytest.mark.parametrize(("others", "births"), [(2, 1), (3, 0)])
def test_three_others_in_a_territory_stop_a_birth(start, others, births):
    species = SPECIES | {"fox": SPECIES["fox"] | {"territory": 2}}
    ready = {"species": "fox", "power": 600, "age": 100}
    young = {"species": "fox", "at": [2, 2], "count": others, "manager": "blue"}
    groups = ready | {"at": [0, 0]}, ready | {"at": [8, 8]}, young
    world = start(*groups, species=species, rules={"reproduction": "sexual"})
    assert world.step().measures()["births"][-1] == births


@pytest.mark.parametrize(("crosses", "births"), [([], 0), (["water"], 1)])
def test_mates_share_a_habitat(start, crosses, births):
    world = start(
        *({"species": "rabbit", "at": [x, 0], "power": 300, "age": 50} for x in (0, 4)),
        species={"rabbit": SPECIES["rabbit"] | {"crosses": crosses}},
        map={"rows": ["..w.."]},
        terrains={"water": {"symbol": "w", "blocks": True}},
        rules={"reproduction": "sexual"},
    )
    assert world.step().measures()["births"][-1] == births


@pytest.mark.parametrize(("fullness", "chance"), [(100, 0.1), (50, 0.55), (0, 1)])
def test_a_seed_takes_more_often_on_a_grazed_cell(start, fullness, chance):
    """Only the few seeds of one tick are sown, so that they seldom meet."""
    rows = ["." * 400] * 400
    stripes = [{"at": [0, y], "length": 400, "plant": "clover"} for y in range(1, 400, 2)]
    world = start(
        map={"rows": rows, "initial_vegetation": fullness, "food": stripes},
        plants={"clover": {"terrains": ["plain"], "share": 0, "spread": 5}},
    )
    before, after = world.step().measures()["cover.clover"]
    assert (after - before) / (before * 0.05 * 6 / 8) == pytest.approx(chance, rel=0.15)


@pytest.mark.parametrize(("ia", "file"), [("Fox", "Fox.toml"), ("Stalker", "Stalker.py")])
def test_the_foxes_hunt_rabbits_and_flee_eagles(lab, ia, file):
    stalker = re.findall(r"```python\n(.*?)```", page("ia-api.md"), re.DOTALL)[1]
    lab.write(f"ia_plugins/{file}", {"Fox": FOX, "Stalker": stalker}[ia])
    lab.write("ia_plugins/Idle.toml", 'kind = "rules"\n[[rules]]\ndo = "rest"')

    def after_two_turns(other):
        fox = {"ia": ia, "species": "fox", "at": [4, 4], "power": 400}
        run = lab.start(fox, {"ia": "Idle", "species": other, "at": [6, 4]}, species=SPECIES)
        assert faults(advance(run, 2)) == []
        return [creature["x"] for creature in creatures(run)]

    assert after_two_turns("rabbit") == [6]
    assert after_two_turns("eagle")[0] < 4


@needs_pettingzoo
def test_a_learning_hunter_catches_on_a_touching_cell(lab):

    fox = {"ia": "RulesIA", "species": "fox", "at": [0, 0]}
    rabbit = {"ia": "RulesIA", "species": "rabbit", "at": [1, 1], "movement": 0, "manager": "blue"}
    env = parallel_env(lab.scenario(fox, rabbit, species=SPECIES), "red")
    lab.callback(env.close)
    env.reset(seed=1)
    env.step(dict.fromkeys(env.agents, 2))
    assert env.experiment.report()["population"] == {"rabbit": 0, "fox": 1, "eagle": 0}
