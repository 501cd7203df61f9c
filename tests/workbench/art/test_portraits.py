from itertools import product

import numpy as np
import pytest
from PySide6.QtGui import QImage

from engine.neonoe.views.clade_colours import CLADE_COLOURS, clade_colour
from tests.workbench.art.test_figures import assert_all_differ, picture
from workbench.models.neonoe.drawing.portraits import beast_of, portrait, portraits
from workbench.shell.art.animals import POSES
from workbench.shell.art.beasts import Beast, Build

STEPS = {
    "diet": (0, 0.5, 1),
    "armour": (0, 0.5, 1),
    "shade": (0, 0.5, 1),
    "vision": (1, 4, 8),
    "movement": (1, 3, 5),
}


def inked(pixmap):
    image = pixmap.toImage().convertToFormat(QImage.Format.Format_RGBA8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., 3] > 128


@pytest.mark.parametrize("trait", STEPS)
def test_each_trait_shows(trait):
    beasts = [beast_of({trait: value}, clade_colour(1)) for value in STEPS[trait]]
    assert_all_differ(beasts, 64, 0.005)


def test_the_most_extreme_bodies_stay_inside_their_square():
    pixels = 48
    square = slice(pixels // 2, pixels // 2 + pixels)
    for ends, pose in product(product((0, 1), repeat=len(Build._fields)), POSES):
        ink = picture(Beast(Build(*ends), "#2f7de1", pose=pose), pixels)[..., 3] > 16
        assert ink.sum() == ink[square, square].sum() > 0, (ends, pose)


def test_clades_that_arise_in_a_row_differ_even_small_and_without_colour():
    assert len(set(CLADE_COLOURS)) == len(CLADE_COLOURS)
    assert_all_differ([beast_of({}, clade_colour(number)) for number in range(1, 8)], 18, 0.015)


def test_portraits_to_one_scale_stand_on_one_line(qapp):
    sizes = (0.5, 4)
    small, large = map(inked, portraits([({"size": size}, "#2f7de1") for size in sizes], 100))
    assert small.any(0).sum() == pytest.approx(large.any(0).sum() / 2, abs=3)
    soles = [np.flatnonzero(ink.any(1))[-1] for ink in (small, large)]
    assert soles[0] == pytest.approx(soles[1], abs=2)
    assert inked(portrait({"size": 0.5}, "#2f7de1", 100)).any(0).sum() > 80
