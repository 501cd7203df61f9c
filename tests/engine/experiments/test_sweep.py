import csv
import json
import subprocess
import sys

import numpy as np
import psutil
import pytest

from engine.core.errors import InputError
from engine.core.folders import examples
from engine.core.run.varied_settings import settings_of
from engine.experiments import intervals, load
from engine.experiments.batches.runner import Workers
from engine.experiments.sweeps.axes import parse_axis, parse_values
from engine.experiments.sweeps.sweep import Sweep
from engine.experiments.variations import varied
from engine.storage.toml_files import read_scenario
from tests.engine.worlds import lively
from tests.servers import until
from tests.support import ROOT, killing_ias, neonoe


def rows(path):
    return list(csv.DictReader(path.read_text("utf-8").splitlines()))


def sweep_of(lab, source, file, *axes, seeds=2, ticks=20):
    scenario = read_scenario(examples().get(source, source), lab.library)
    return Sweep(
        scenario, list(map(parse_axis, axes)), seeds, ticks, lab.folder / file, lab.library
    )


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("0,10, 20,", [0, 10, 20]), ("0..20:10,10,5", [0, 10, 20, 5]), ("-1..1", [-1, 0, 1]),
        ("0..0.3:0.1", [0, 0.1, 0.2, 0.3]), ("0,5;1,5", [0.5, 1.5]), ("True,false", [True, False]),
        ('sexual, "none", .5', ["sexual", "none", 0.5]),
    ],
)  # fmt: skip
def test_values(text, values):
    assert parse_values(text, "") == values


@pytest.mark.parametrize(
    "text", ["", "5..1", "0..1:0", "0..1e9", "1..2:e", "0..1e999999", "1e-999999..1"]
)
def test_bad_values(text):
    with pytest.raises(InputError):
        parse_values(text, "")


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("0,5, 1,5", "0,5; 1,5"), ("0,5 1,5", "0,5; 1,5"), ("1, 1,5, 2", "1; 1,5; 2"),
        ("0,05", "0,05"), ("0,25,0,5", "0,25; 0,5"),
    ],
)  # fmt: skip
def test_commas_that_may_be_decimal_marks_are_refused(text, meant):
    with pytest.raises(InputError, match=f"as in {meant};$"):
        parse_values(text, "")
    assert len(parse_values(f"{meant};", "")) == meant.count(";") + 1
    assert parse_values("0,5", "") == [0, 5]


@pytest.mark.parametrize("name", ["Mt. Doom", "a[1]", '"Big" one', "E=mc2", "*", "O'Hara", "a\\.b"])
def test_every_offered_path_reaches_its_setting(lab, name):
    scenario = read_scenario(lab.scenario(terrains={name: {"symbol": "M"}}), lab.library)
    *_, path = (s.path for s in settings_of(scenario, lab.library) if s.path.endswith(".growth"))
    axis = parse_axis(f"{path}=7")
    changed = varied({0: scenario}, {axis.path: axis.values[0]}, lab.library)[0]
    assert [n for n, terrain in changed.terrains.items() if terrain.growth == 7] == [name]


@pytest.mark.parametrize(
    "axes",
    [
        ("managers[1].creatures[1].count=1", "managers.nature.creatures.1.count=2"),
        ("species.*.vision=1", 'species."carnivore".vision=2'),
        ("managers[1].creatures[1].config=[1]", "managers[1].creatures[1].config[1]=2"),
        ('"seed"=1,2',),
    ],
)
def test_two_ways_to_one_setting_are_refused(lab, axes):
    with pytest.raises(InputError, match="reaches the same setting as"):
        sweep_of(lab, "savanna", "out.csv", *axes)


def test_one_file_takes_one_sweep_at_a_time(lab):
    first = sweep_of(lab, "minos", "out.csv", "count=1,2")
    second = sweep_of(lab, "minos", "out.csv", "count=3")
    next(running := first.run(Workers(1)))
    with pytest.raises(InputError, match="another sweep is writing"):
        next(second.run(Workers(1)))
    assert [len(list(each)) for each in (running, second.run(Workers(1)))] == [3, 2]
    assert sorted(row["count"] for row in rows(lab.folder / "out.csv")) == list("112233")


def test_a_run_whose_ia_is_killed_is_tried_again_then_marked_then_resumed(lab):
    def played(name, kills):
        sweep = sweep_of(lab, source, name, seeds=1, ticks=300)
        with killing_ias(kills):
            list(sweep.run(Workers(1)))
        return rows(lab.folder / name)

    source = lab.scenario({"ia": "RandomIA", "count": 30})
    assert played("once.csv", 1) == (whole := played("whole.csv", 0))
    (marked,) = played("always.csv", 99)
    assert marked["error"] == "RandomIA is disabled: its process ended unexpectedly"
    assert (marked["digest"], played("always.csv", 0)) == ("", whole)


def test_paths_reach_lists_names_and_ia_configurations(lab):
    def changed(example, **values):
        return varied({0: read_scenario(examples()[example], lab.library)}, values, lab.library)[0]

    flocks = changed(
        "boids", **{"species.*.mass": 3, "Species[2].count": 7, "species.swifts.cohesion.weight": 0}
    ).species
    assert [(f.mass, f.count, f.cohesion.weight) for f in flocks] == [
        (3, 140, 0.8),
        (3, 7, 0.8),
        (3, 60, 0),
    ]
    herd, lions, _ = changed(
        "savanna",
        **{"managers.Nature.creatures[1].config[2]": 90, "managers[1].creatures[2].power": 5},
    ).groups
    assert (herd.config, lions.config, lions.power) == (
        [140, 90, -1, 1, 15, True],
        None,
        5,
    )


@pytest.mark.parametrize(
    ("vary", "complaint"),
    [
        ("rules.combat_blr=1", 'Did you mean "combat_blur"?'),
        ("rules.combat_blur=5,-1", "rules.combat_blur: expected"),
        ("managers[9].name=x", 'unknown key "9"'),
        ("rules", "expected a setting and its value"),
        ("managers[1].creatures[1].ia=Nobody", 'unknown IA "Nobody"'),
        ("seed=1,2", '"seed" is given twice'),
    ],
)
def test_a_mistake_is_told_before_anything_runs(lab, vary, complaint):
    with pytest.raises(InputError) as error:
        sweep_of(lab, "selection", "out.csv", vary)
    assert (complaint in str(error.value), (lab.folder / "out.csv").exists()) == (True, False)


@pytest.mark.parametrize(
    ("source", "setting", "values"),
    [
        (None, "managers.blue.creatures[1].config[1]", "0,30"),
        ("minos", "genes.speed.mean", "2..4:2"),
        ("boids", "edges", "wrap,walls"),
    ],
)
@pytest.mark.first_case_in_ci
def test_each_row_reruns_alone_to_its_digest(lab, source, setting, values):
    source, common = source or lively(lab), ("--ticks", 25, "--plugins", lab.folder)
    assert (
        neonoe(
            "sweep",
            source,
            "--vary",
            f"{setting}={values}",
            "--seeds",
            2,
            "--csv",
            lab.folder / "out.csv",
            *common,
        ).returncode
        == 0
    )
    table = rows(lab.folder / "out.csv")
    assert len({row["digest"] for row in table}) == 4
    last = table[-1]
    alone = json.loads(
        neonoe(
            "run",
            source,
            "--set",
            f"{setting}={last[setting]}",
            "--seed",
            last["seed"],
            "--json",
            *common,
        ).stdout
    )
    assert (alone["digest"], [int(last[f"population.{name}"]) for name in alone["population"]]) == (
        last["digest"],
        list(alone["population"].values()),
    )


def test_a_failed_run_is_a_row_with_its_reason(lab):
    list(sweep_of(lab, lively(lab), "out.csv", "rules.max_creatures=5,80", seeds=1).run(Workers(1)))
    failed, played = rows(lab.folder / "out.csv")
    assert (
        "30 creatures are more than" in failed["error"],
        failed["digest"],
        played["error"],
        played["tick"],
    ) == (True, "", "", "20")


@pytest.mark.slow
def test_a_killed_sweep_resumes_and_leaves_no_process(lab):
    arguments = [
        "sweep",
        "minos",
        "--vary",
        "count=100..300:100",
        "--seeds",
        "30",
        "--ticks",
        "400",
        "--csv",
    ]
    cut, whole = lab.folder / "cut.csv", lab.folder / "whole.csv"
    process = subprocess.Popen(
        [sys.executable, "-m", "workbench", *arguments, cut], cwd=ROOT, stderr=subprocess.DEVNULL
    )
    until(lambda: cut.exists() and len(rows(cut)) > 3, 180)
    workers = psutil.Process(process.pid).children()
    process.kill()
    process.wait()
    until(lambda: not any(w.is_running() and w.status() != psutil.STATUS_ZOMBIE for w in workers))
    cut.write_bytes(cut.read_bytes()[:-9])
    kept = len(rows(cut)) - 1
    assert f"90 runs, of which {kept} were already there" in neonoe(*arguments, cut).stdout
    neonoe(*arguments, whole, "--workers", 1)
    assert cut.read_bytes() == whole.read_bytes()
    other = neonoe(*arguments, cut, "--ticks", 5)
    assert (other.returncode, "not from this sweep" in other.stderr, cut.read_bytes()) == (
        2,
        True,
        whole.read_bytes(),
    )


@pytest.fixture
def cluster(tmp_path):
    """A real scheduler and two workers, on loopback. They have no plugin folder."""
    dask, file = [sys.executable, "-m", "dask"], tmp_path / "scheduler.json"
    quiet = {"cwd": ROOT, "stderr": subprocess.DEVNULL}
    options = [
        "--host",
        "127.0.0.1",
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
        "--scheduler-file",
        file,
    ]
    processes = [subprocess.Popen([*dask, "scheduler", "--port", "0", *options], **quiet)]
    processes += [
        subprocess.Popen([*dask, "worker", "--nthreads", "1", "--no-nanny", *options], **quiet)
        for _ in range(2)
    ]
    try:
        until(lambda: file.exists() and file.read_text().endswith("}"))
        yield json.loads(file.read_text())["address"], processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.mark.parametrize("seeds", [3, pytest.param(30, marks=pytest.mark.slow)])
def test_serial_parallel_and_cluster_agree_even_when_a_worker_is_killed(lab, cluster, seeds):
    address, dask_workers = cluster
    source = lively(lab)

    def played(name, workers, victims=tuple):
        sweep = sweep_of(
            lab,
            source,
            name,
            "rules.combat_blur=0,20",
            "mutation.ia_rate=10,90",
            seeds=seeds,
            ticks=60,
        )
        for number, _ in enumerate(sweep.run(workers)):
            if number == 2:
                for victim in victims()[:1]:
                    victim.kill()
        return rows(lab.folder / name)

    def local_workers():
        return [p for p in psutil.Process().children() if "spawn_main" in " ".join(p.cmdline())]

    serial = played("serial.csv", Workers(1))
    assert len(serial) == 4 * seeds and all(row["digest"] for row in serial)
    assert played("local.csv", Workers(2), local_workers) == serial
    assert played("cluster.csv", Workers(scheduler=address), lambda: dask_workers) == serial
    assert sorted(worker.poll() is None for worker in dask_workers) == [False, True]


def test_intervals_match_the_tables():
    assert intervals.of_share(8, 10) == pytest.approx((0.4439, 0.9748), abs=1e-4)
    assert intervals.of_share(0, 20) == pytest.approx((0, 0.1684), abs=1e-4)
    assert intervals.of_share(0.5, 1) == intervals.of_share(0, 0) == (0, 1)
    assert intervals.of_share(50_000, 100_000) == pytest.approx((0.4969, 0.5031), abs=1e-4)
    assert intervals.of_mean([1, 2, 3]) == pytest.approx((2, 4.303 / 3**0.5))
    assert intervals.of_mean([1, 3] * 3) == pytest.approx((2, 2.571 * (1.2 / 6) ** 0.5), abs=1e-3)


def test_from_python(tmp_path):
    with load("minos", seed=3, settings={"count": 20}) as world:
        found = world.step(10**6).measures()
        assert world.finished and world.creatures() == {}
        assert (found["tick"].tolist(), found["population.mino"][[0, -1]].tolist()) == (
            list(range(world.tick + 1)),
            [20, 0],
        )
    with load("archipelago") as world:
        world.step(5).save(tmp_path / "a.neonoe")
        assert set(world.creatures(world=1)["manager"]) == {"Baboons"}
        with load(tmp_path / "a.neonoe") as again:
            assert (again.step(2).digest(), again.measures()["tick"].tolist()) == (
                world.step(2).digest(),
                [5, 6, 7],
            )


def test_python_takes_numpy_values_and_explains_bad_ones(lab):
    with load("minos", np.int64(3), {"count": np.arange(9)[7]}, str(lab.folder)) as world:
        assert len(world.creatures()["id"]) == 7
        assert world.digest() == load("minos", 3, {"count": 7}).digest()
        with pytest.raises(InputError, match="world: expected a whole number from 0 to 0"):
            world.measures(1)
    with pytest.raises(InputError, match="seed: expected a whole number"):
        load("minos", seed="7")
