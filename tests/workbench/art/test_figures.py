from itertools import combinations, product

import numpy as np
import pytest
from PySide6.QtGui import QColor, QImage, QPainter

from workbench.shell.art import animals, cues, plants
from workbench.shell.art.animals import POSES, Animal
from workbench.shell.art.cues import Cue
from workbench.shell.art.plants import Plant

COLOURS = ("#ffffff", "#1a1a1a", "#0072b2", "#d55e00", "#cc79a7", "#f0e442")
FIGURES = [
    *(Animal(kind, "#0072b2", pose, 1) for kind, pose in product(animals.KINDS, POSES)),
    *(
        Plant(texture, "#c3d68f", stage, variant)
        for texture in plants.TEXTURES
        for stage, variant in product(range(plants.STAGES), range(plants.VARIANTS))
    ),
    *map(Cue, cues.KINDS),
]


def picture(figure, pixels, ground="transparent"):
    """The figure's square, with as much again around it."""
    image = QImage(2 * pixels, 2 * pixels, QImage.Format.Format_RGBA8888)
    image.fill(QColor(ground))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(pixels, pixels)
        painter.scale(pixels, pixels)
        before = painter.transform()
        figure.draw(painter, pixels)
        assert painter.transform() == before
    return np.array(image.constBits(), int).reshape(2 * pixels, 2 * pixels, 4)


def grey(figure, pixels):
    return picture(figure, pixels, "#c3d68f")[..., :3] @ (0.3, 0.59, 0.11)


def assert_all_differ(figures, pixels, share, contrast=30):
    """In greyscale, over that share of the square."""
    pictures = {figure: grey(figure, pixels) for figure in figures}
    for one, other in combinations(pictures, 2):
        changed = (abs(pictures[one] - pictures[other]) > contrast).sum()
        assert changed > share * pixels**2, (one, other)


@pytest.mark.parametrize("pixels", [12, 16, 48, 160])
def test_every_figure_paints_inside_its_square(pixels):
    square = slice(pixels // 2, pixels // 2 + pixels)
    inked = {figure: picture(figure, pixels)[..., 3] > 16 for figure in FIGURES}
    assert [figure for figure, ink in inked.items() if not ink.any()] == []
    assert [figure for figure, ink in inked.items() if ink.sum() > ink[square, square].sum()] == []


@pytest.mark.parametrize("colour", COLOURS)
def test_small_animals_differ_without_colour(colour):
    assert_all_differ([Animal(kind, colour) for kind in animals.KINDS], 16, 0.12)


@pytest.mark.parametrize("kind", animals.KINDS)
def test_poses_and_markings_differ(kind):
    assert_all_differ([Animal(kind, "#d55e00", pose) for pose in POSES], 32, 0.02)
    for colour in COLOURS:
        assert_all_differ([Animal(kind, colour, marking=mark) for mark in range(8)], 32, 0.006)


@pytest.mark.parametrize("kind", animals.KINDS)
def test_an_animal_is_mostly_its_colour(kind):
    image = picture(Animal(kind, "#0072b2"), 64)
    red, _, blue, _ = image[image[..., 3] == 255].T
    assert (blue - red > 50).mean() > 0.4


@pytest.mark.parametrize("texture", plants.TEXTURES)
def test_stages_and_variants_differ(texture):
    for fixed in range(4):
        stages = [Plant(texture, "#8d8a92", stage, fixed) for stage in range(4)]
        variants = [Plant(texture, "#8d8a92", fixed, variant) for variant in range(4)]
        assert_all_differ(stages, 48, 0.003, contrast=8)
        assert_all_differ(variants, 48, 0.003, contrast=8)


def test_small_cues_differ_without_colour():
    assert_all_differ(map(Cue, cues.KINDS), 12, 0.12)
