import numpy as np
import pytest
from PySide6.QtGui import QColor

from engine.neonoe.scenario.waters import USUAL_SHARES, flooded
from tests.engine.neonoe.test_barriers import areas
from workbench.models.neonoe.world_settings.map_page import GenerateDialog

SEEDS = range(20, 30)


@pytest.mark.parametrize("ticks", [0, 1])
def test_islands_bring_water_to_an_old_world_as_previewed_and_in_one_step(desk, ticks):
    desk.start({"ia": "BasicIA", "at": [0, 0]}, terrains={"wall": {"symbol": "w"}})
    desk.step(ticks)
    before = desk.digest()
    desk.menu("generate")
    dialog = desk.dialog(GenerateDialog)
    for side in ("width", "height"):
        desk.type(dialog.page.form.editor(side), 60)
    desk.pick(dialog.page.waters, "islands")

    def previewed():
        image, cells = dialog.page.preview.pixmap().toImage(), range(2, 300, 5)
        wet = [[image.pixelColor(x, y) == QColor("#4f93d2") for x in cells] for y in cells]
        return np.any(wet) and wet

    desk.until(lambda: not dialog.page.preview.pixmap().isNull())
    wet = desk.until(previewed)
    assert desk.confirm(dialog) is None
    assert (desk.frame.land.terrain == desk.frame.settings.terrain_code("water")).tolist() == wet
    desk.keys("Ctrl+Z")
    assert "water" not in desk.frame.settings.terrains and desk.digest() == before


@pytest.mark.parametrize("size", [(100, 100), (160, 60), (50, 50)])
def test_every_river_reaches_an_edge_and_one_divides_the_land(size):
    for seed in SEEDS:
        wet = flooded("rivers", seed, size, 28, 0)
        waters = areas(~wet)
        assert set(waters[wet]) <= {*waters[[0, -1]].flat, *waters[:, [0, -1]].flat}
        assert len(set(areas(wet)[~wet])) > 1


@pytest.mark.parametrize(("size", "share", "least"), [((100, 100), 0, 3), ((50, 30), 5, 2)])
def test_islands_are_apart_and_surrounded(size, share, least):
    for seed in SEEDS:
        wet = flooded("islands", seed, size, 28, share)
        assert wet[[0, -1]].all() and wet[:, [0, -1]].all()
        assert (np.bincount(areas(wet)[~wet]) > 50).sum() >= least


@pytest.mark.parametrize("layout", USUAL_SHARES)
def test_any_size_keeps_some_land(layout):
    for size in ((1, 1), (1, 9), (300, 1), (2, 2), (40, 3)):
        for feature in (2, 1000):
            wet = flooded(layout, 1, size, feature, 95)
            assert wet.shape == size[::-1] and not wet.all()
