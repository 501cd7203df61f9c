"""``neonoe record``."""

import json
import sys

import av
import numpy as np
import pytest
from PIL import Image, ImageSequence

from tests.support import neonoe
from workbench.cli.main import main
from workbench.panels.film.encoders import writing_film

WALKERS = {"ia": "RandomIA", "count": 6, "power": 5000}


def pictures(path):
    with Image.open(path) as film:
        return [np.array(each.convert("RGB"), int) for each in ImageSequence.Iterator(film)]


@pytest.fixture
def record(qapp, tmp_path):
    def record(file, name, *options):
        assert main(["record", str(file), "--out", str(tmp_path / name), *map(str, options)]) == 0
        return tmp_path / name

    return record


def test_with_no_display_a_film_ends_on_the_digest_of_the_run(tmp_path):
    common = "savanna", "--seed", 4, "--set", "rules.combat_blur=5"
    ran = json.loads(neonoe("run", *common, "--ticks", 8, "--json").stdout)
    film = "--skip", 3, "--ticks", 5, "--chart", "--colour-by", "Lin", "--size", "480x320"
    screenless = {"QT_QPA_PLATFORM": "", "DISPLAY": "", "WAYLAND_DISPLAY": ""}
    done = neonoe("record", *common, *film, "--out", tmp_path / "a.gif", **screenless)
    assert (done.returncode, done.stderr) == (0, "")
    assert f"tick 8, digest {ran['digest']}" in done.stdout
    assert [p.shape for p in pictures(tmp_path / "a.gif")] == [(320, 480, 3)] * 21


@pytest.mark.parametrize("model", ["minos", "boids"])
def test_a_plane_is_filmed_as_a_video(record, lab, model):
    file = lab.write("plane.toml", f'model = "{model}"')
    out = record(file, "a.mp4", "--ticks", 5, "--fps", 10, "--chart", "--size", "640x360")
    with av.open(out) as video:
        frames = [frame.to_ndarray(format="rgb24") for frame in video.decode()]
    assert [frame.shape for frame in frames] == [(360, 640, 3)] * 11
    assert (frames[0] != frames[-1]).any()


@pytest.mark.slow
def test_creatures_glide_between_ticks_except_in_the_plain_diagram(record, lab):
    file, slow = lab.scenario(WALKERS), ("--ticks", 2, "--speed", 2, "--size", "320x240")
    lively = pictures(record(file, "lively.gif", *slow))
    plain = pictures(record(file, "plain.gif", *slow, "--plain"))
    assert (lively[12] != lively[16]).any()
    assert (plain[12] == plain[16]).all() and (plain[9] != plain[10]).any()


def test_regions_are_outlined_where_the_area_shows_them(record, lab):
    file = lab.scenario(WALKERS, regions={"West": {"from": [0, 0], "to": [2, 2]}})
    for area, outlined in (("0,0,4,4", True), ("5,5,4,4", False)):
        (picture,) = pictures(record(file, "a.png", "--ticks", 0, "--area", area))
        assert (picture == (0xFF, 0xE6, 0x80)).all(axis=2).any() == outlined


@pytest.mark.parametrize(
    ("name", "options", "said"),
    [
        ("a.avi", [], ".png, .gif or .mp4"),
        ("missing/a.gif", [], "missing"),
        ("a.gif", ["--ticks", "3001"], "limit is 300 s"),
        ("a.mp4", ["--size", "321x240"], "must be even"),
        ("a.gif", ["--area", "5,5,5,5"], "9 × 9"),
        ("a.gif", ["--chart", "pie"], '"births_deaths"'),
        ("a.gif", ["--chart-of", "x"], "nothing to choose"),
        ("a.gif", ["--colour-by", "mood"], '"species"'),
    ],
)
def test_bad_input_gets_one_message_and_no_file(qapp, lab, tmp_path, capsys, name, options, said):
    (folder := tmp_path / "out").mkdir()
    arguments = [str(lab.scenario(WALKERS)), "--ticks", "5", "--out", str(folder / name)]
    assert main(["record", *arguments, *options]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert said in line and not list(folder.iterdir())


def test_a_missing_extra_is_named(monkeypatch, tmp_path, capsys):
    monkeypatch.setitem(sys.modules, "av", None)
    assert main(["record", "savanna", "--ticks", "5", "--out", str(tmp_path / "a.mp4")]) == 2
    assert 'extra "video"' in capsys.readouterr().err


def test_a_gif_keeps_its_pictures_and_its_pace(tmp_path):
    given = np.full((6, 20, 30, 3), 200, np.uint8)
    for number, picture in enumerate(given[:4]):
        picture[:5, 5 * number : 5 * number + 5] = 60 * number, 0, 255
    with writing_film(tmp_path / "a.gif", (30, 20), 30) as add:
        for picture in given:
            add(picture)
    assert abs(np.array(pictures(tmp_path / "a.gif")) - given).max() < 8
    with Image.open(tmp_path / "a.gif") as film:
        assert film.info["loop"] == 0
        assert sum(each.info["duration"] for each in ImageSequence.Iterator(film)) == 200


@pytest.mark.parametrize("name", ["a.gif", "a.mp4"])
def test_an_interrupted_film_leaves_the_old_file(tmp_path, name):
    (path := tmp_path / name).write_text("old")
    with pytest.raises(KeyboardInterrupt), writing_film(path, (32, 32), 10) as add:
        add(np.zeros((32, 32, 3), np.uint8))
        raise KeyboardInterrupt
    assert list(tmp_path.iterdir()) == [path] and path.read_text() == "old"
