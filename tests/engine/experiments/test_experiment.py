"""A world built, edited and read from Python."""

import io
import json
import warnings

import numpy as np
import pytest
from PIL import Image

from engine.experiments import IAWarning, InputError, load
from tests.engine.worlds import GRAZER, gene, lively
from tests.support import STILL, advance, child_processes
from workbench.cli.main import main

pytestmark = pytest.mark.filterwarnings("error::engine.experiments.IAWarning")

RAISES = """
from engine.skeleton import BestioleIA

class Broken(BestioleIA):
    def computeAction(self, world):
        return [][self.bestiole.getBestioleID() + world.getTick()]
"""


def field(*groups, **keys):
    return {
        "model": "neonoe",
        "map": {"rows": ["....."] * 3, "initial_vegetation": 0},
        "rules": STILL,
        "managers": [{"name": "red", "colour": "#ff0000", "creatures": list(groups)}],
        "ias": [{"name": "Grazer", "sources": {"ia_plugins/Grazer.toml": GRAZER}}],
    } | keys


def grazer(x, y, **keys):
    return {"ia": "Grazer", "at": (x, y), **keys}


def test_keys_give_the_world_that_their_file_does(lab):
    keys = field({"ia": "RulesIA", "count": 5}, map={"width": 12, "height": 9})
    file = lab.scenario(**keys, file="world.toml")
    keys["map"]["width"], keys["name"] = np.int64(12), "world"
    with (
        load(keys, 4, {"rules.growth_rate": 2}) as ours,
        load(file, 4, {"rules.growth_rate": 2}) as its,
    ):
        assert ours.step(9).digest() == its.step(9).digest()


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ({}, "model"), ({"model": "neonoe", "mapp": {}}, 'Did you mean "map"'),
        ({"model": "neonoe", "map": {"width": -1}}, "map.width: expected"),
        ({"model": "neonoe", 3: 4}, "expected"), (field({"ia": "Nobody"}), 'unknown IA "Nobody"'),
        (7, "file: expected"),
    ],
)  # fmt: skip
def test_bad_keys_are_explained(source, complaint):
    with pytest.raises(InputError, match=complaint):
        load(source)


@pytest.mark.parametrize("start", [0, 2])
def test_edits_show_at_once_and_replay_from_a_save(lab, tmp_path, start):
    with load(field(grazer(0, 0), grazer(1, 0))) as world:
        world.step(start).remove(world.creatures()["id"][:1])
        world.add("red", ia="Grazer", species="carnivore", count=np.int64(3), at=(4, 2))
        world.paint("forest", [(3, 1), (4, 1)]).set("rules.growth_rate", 1)
        assert world.creatures()["x"].tolist() == [1, 4, 4, 4]
        assert np.argwhere(world.map()["terrain"] == "forest").tolist() == [[1, 3], [1, 4]]
        assert world.measures()["manager.red"].tolist() == [2] * start + [4]
        assert not world.map()["vegetation"].any() and world.step(9).map()["vegetation"][1, 3]
        world.save(tmp_path / "edited.neonoe")
        again = lab.open(tmp_path / "edited.neonoe")
        again.seek(0)
        assert advance(again, world.tick).simulation.digest() == world.digest()


@pytest.mark.parametrize(
    ("edit", "complaint"),
    [
        (lambda w: w.set("rules.growth_rat", 0), 'Did you mean "growth_rate"'),
        (lambda w: w.set("rules.growth_rate", "fast"), "expected"),
        (lambda w: w.set("seed", 3), "seed"),
        (lambda w: w.add("blue", count=1), "blue"),
        (lambda w: w.add("red", cont=1), 'Did you mean "count"'),
        (lambda w: w.add("red", ia="Nobody"), "Nobody"),
        (lambda w: w.add("red", ia="Grazer", at=(9, 9)), "9"),
        (lambda w: w.remove([1, 99]), "no living creature has the id 99"),
        (lambda w: w.remove([1.5]), "ids: expected"),
        (lambda w: w.paint("lava", [(0, 0)]), "lava"),
        (lambda w: w.paint("forest", [(0, 0), (5, 0)]), "cells: "),
        (lambda w: w.paint("forest", (0, 0)), "cells: expected"),
        (lambda w: w.step(-1), "ticks: expected"),
    ],
)
def test_a_bad_edit_is_explained_and_changes_nothing(edit, complaint):
    with load(field(grazer(0, 0))) as world:
        before = world.step().digest()
        with pytest.raises(InputError, match=complaint):
            edit(world)
        assert world.digest() == before


def test_other_models_take_settings_and_refuse_what_needs_a_map():
    with load({"model": "boids", "species": [{"count": 9}]}) as edited:
        with load({"model": "boids", "species": [{"count": 9}]}) as plain:
            edited.step().set("species[1].max_speed", 0.5)
            assert edited.step().creatures()["x"][0] != plain.step(2).creatures()["x"][0]
        with pytest.raises(InputError, match="map: this is only for NeoNoe worlds"):
            edited.map()
    with pytest.raises(InputError, match="has been closed"):
        edited.step()


def test_a_map_is_a_copy():
    food = {"rows": ["..."] * 2, "initial_vegetation": 0, "food": [{"at": [2, 1], "corpse": 7}]}
    with load(field(grazer(0, 0), map=food)) as world:
        world.map()["corpse"][:] = 1
        assert world.map()["corpse"].tolist() == [[0, 0, 0], [0, 0, 7]]


def test_the_report_is_the_commands_and_a_raising_ia_warns_once(lab, capsys):
    lab.ia("Broken", RAISES)
    file = lab.scenario({"ia": "Broken", "count": 3}, type="arena", arena={"tick_limit": 4})
    with load(file, plugins=lab.folder) as world:
        with pytest.warns(IAWarning, match="Broken has an error.*line 5.*IndexError") as told:
            world.step(2).step(9)
        report = world.report(creatures=True)
    assert [each.filename for each in told] == [__file__]
    main(["run", str(file), "--ticks", "11", "--json", "--creatures", "--plugins", str(lab.folder)])
    assert report | {"seconds": 0} == json.loads(capsys.readouterr().out) | {"seconds": 0}
    assert report["faults"] and report["arena"]["verdicts"]


def test_a_warning_can_be_made_an_error(lab):
    lab.ia("Broken", RAISES.replace("computeAction", "initIA").replace("world.getTick()", "1"))
    before = child_processes()
    with warnings.catch_warnings(action="error"), pytest.raises(IAWarning, match="IndexError"):
        load(lab.scenario({"ia": "Broken"}), plugins=lab.folder)
    assert set(child_processes()) <= set(before)


def test_genomes_have_a_row_for_each_creature():
    groups = [grazer(0, 0, genotype={"g": "a/A"}), {"ia": "BrainIA", "genotype": {"g": "a/a"}}]
    with load(field(*groups, genes=gene(), markers={"count": 5})) as world:
        genomes, living = world.genomes(), world.creatures()
    assert genomes["id"].tolist() == living["id"].tolist()
    assert genomes["genotype.g"].tolist() == ["A/a", "a/a"]
    assert genomes["markers"].tolist() == [[0] * 5] * 2
    weights = genomes["brain.BrainIA.hidden_weights"]
    assert np.isnan(weights[0]).all() and np.isfinite(weights[1]).all() and weights[1].any()


def test_genomes_hold_the_variables_whose_means_are_measured(lab):
    with load(lively(lab), plugins=lab.folder) as world:
        patience = world.step(30).genomes()["variable.Nomad.patience"]
        herbivores = world.creatures()["species"] == "herbivore"
        mean = world.measures()["variable.herbivore.Nomad.patience.mean"][-1]
    assert len(set(patience)) > 2 and patience[herbivores].mean() == pytest.approx(mean)


def test_a_picture_shows_each_creature_in_its_place_and_a_notebook_shows_it():
    with load(field(grazer(3, 1))) as world:
        picture, shown = world.picture(), Image.open(io.BytesIO(world._repr_png_()))
    assert (picture.shape, picture.dtype) == ((384, 640, 3), np.uint8)
    assert np.argwhere((picture[64::128, 64::128] == (255, 0, 0)).all(2)).tolist() == [[1, 3]]
    assert np.array_equal(shown, picture)


@pytest.mark.parametrize("example", ["minos-zone", "boids"])
def test_the_other_models_have_pictures(example):
    with load(example) as world:
        first = world.picture()
        assert first.shape[1:] == (640, 3) and (first != world.step(3).picture()).any()


def test_get_reads_what_set_an_event_or_a_default_gave():
    event = {"tick": 2, "set": {"rules.combat_blur": 3}}
    with load(field(grazer(0, 0), {"ia": "BasicIA", "count": 2}, events=[event])) as world:
        assert (world.get("rules.combat_blur"), world.get("Model")) == (10, "neonoe")
        assert world.step(2).get("rules.combat_blur") == 3
        assert world.set("rules.growth_rate", 0.5).get("rules")["growth_rate"] == 0.5
        assert world.get("managers.red.creatures.*.count") == [1, 2]
        assert world.get("managers[1].creatures[2].config[1]") > 0 and world.get("disease") is None
    with load("minos", settings={"count": 7}) as world:
        assert world.get("count") == 7


@pytest.mark.parametrize(
    ("path", "complaint"),
    [("rules.growth", "growth_rate"), ("", "path"), (3, "expected"), ("seed.x", "unknown key")],
)
def test_get_explains_a_bad_path(path, complaint):
    with load(field()) as world, pytest.raises(InputError, match=complaint):
        world.get(path)


def test_a_branch_has_the_same_future_until_it_is_edited(lab):
    with load(lively(lab), plugins=lab.folder) as world, world.step(10).branch() as copy:
        assert copy.step(10).digest() == world.step(10).digest()
        np.testing.assert_equal(copy.measures(), world.measures())
        copy.set("rules.growth_rate", 0).step(5)
        assert (world.tick, world.get("rules.growth_rate")) == (20, 1)
        assert len(world.measures()["tick"]) == 21 and world.step(5).digest() != copy.digest()
    with pytest.raises(InputError, match="closed"):
        world.branch()


def test_a_saves_history_starts_at_tick_0_and_merges_the_old_rows_of_a_long_run(tmp_path):
    with load("minos") as world:
        measured = world.step(20).measures()
        world.save(tmp_path / "a.neonoe")
    with load(tmp_path / "a.neonoe") as world:
        np.testing.assert_equal(world.history(), measured)
        world.history()["population.mino"][:] = -1
        assert world.step(1).history()["population.mino"].min() >= 0
        assert world.measures()["tick"].tolist() == [20, 21]
    with load(field(grazer(0, 0))) as world:
        history = world.step(4100).history()
    assert history["tick"][[0, 1, -2, -1]].tolist() == [0, 2, 4099, 4100]
    assert history["trait.herbivore.age.mean"][[0, -1]].tolist() == [0.5, 4100]


def test_creatures_name_their_parents(lab):
    with load(lively(lab), plugins=lab.folder) as world:
        founders = world.creatures()
        living = world.step(12).creatures()
    assert not founders["parent"].any() and not founders["other_parent"].any()
    children = living["generation"] == 1
    assert children.any() and (living["parent"] != living["other_parent"])[children].all()
    assert {*living["parent"][children], *living["other_parent"][children]} <= {*founders["id"]}


def test_every_table_goes_into_pandas():
    pandas = pytest.importorskip("pandas")
    keys = field(grazer(0, 0), {"ia": "BrainIA", "count": 2}, genes=gene(), markers={"count": 5})
    for source in ("minos", "boids", keys):
        with load(source) as world:
            tables = [world.step(2).measures(), world.history(), world.creatures()]
            if source is keys:
                tables.append(genomes := world.genomes())
                traits = pandas.DataFrame(list(world.creatures()["traits"]))
                assert traits["vision"].tolist() == tables[2]["vision"].tolist()
                grid = pandas.DataFrame(world.paint("desert", [(4, 1)]).map()["terrain"])
        for table in tables:
            frame = pandas.DataFrame(table)
            assert list(frame) == list(table) and len(frame) == len(next(iter(table.values())))
    weights = "brain.BrainIA.hidden_weights"
    assert frame[f"{weights}[1,0]"][2] == genomes[weights][2, 1, 0] and frame["id"].dtype == int
    assert weights in genomes and genomes.get("markers").shape == (3, 5)
    assert genomes.get("nothing") is None and (grid.shape, grid[4][1]) == ((3, 5), "desert")
    with load("eden") as world:
        frame = pandas.DataFrame(clades := world.clades())
    assert list(frame) == list(clades) and frame["parent"].tolist() == [""]


def test_a_setting_cannot_be_set_to_nothing():
    with load("eden") as world, pytest.raises(InputError, match="speciation"):
        world.set("speciation", None)
