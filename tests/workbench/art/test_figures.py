from itertools import combinations, product

import numpy as np
import pytest
from PySide6.QtGui import QColor, QImage, QPainter

from workbench.shell.art import animals, cues, flora, library, plants
from workbench.shell.art.animals import POSES, Animal
from workbench.shell.art.cues import Cue
from workbench.shell.art.flora import Growth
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
    *map(library.portrait, library.NAMES),
    *(
        Growth(kind, stage=stage, variant=variant)
        for kind in flora.KINDS
        for stage, variant in product(range(plants.STAGES), range(plants.VARIANTS))
    ),
]
HABITATS = {
    "savanna": "gazelle zebra lion leopard crocodile baboon giraffe elephant hyena vulture "
    "grasshopper",
    "forest": "rabbit sheep moth wolf bird boar bear raccoon mouse squirrel deer caterpillar fox "
    "owl eagle snake ant",
    "pond": "snail frog minnow guppy pike heron duck daphnia",
    "dish": "bacterium paramecium amoeba",
    "plants": "grass clover berries reeds oak acacia nettle dandelion algae water_lily nutrients",
}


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


def test_the_library_holds_every_habitat():
    names = " ".join(HABITATS.values()).split()
    assert sorted(library.NAMES) == sorted([*names, "plants", "corpse"])


@pytest.mark.parametrize("ground", ["#c3d68f", "#5f9e6e", "#4f93d2"])
@pytest.mark.parametrize("habitat", HABITATS)
def test_small_neighbours_differ_in_natural_colours(habitat, ground):
    names = HABITATS[habitat].split()
    pictures = {name: picture(library.portrait(name), 16, ground) for name in names}
    for one, other in combinations(names, 2):
        changed = (abs(pictures[one] - pictures[other]).max(axis=2) > 40).sum()
        assert changed > 0.2 * 16**2, (one, other)


@pytest.mark.parametrize("name", [*library.ANIMALS, *flora.KINDS])
def test_a_portrait_shows_its_natural_colour_or_the_given_one(name):
    def share(figure, colour):
        return (picture(figure, 64) == QColor(colour).getRgb()).all(axis=2).sum() / 64**2

    natural = library.natural_colour(name)
    assert QColor(natural).name() == natural
    assert share(library.portrait(name), natural) > 0.01
    assert share(library.portrait(name, "#0072b2"), "#0072b2") > 0.01


@pytest.mark.parametrize("kind", flora.KINDS)
def test_a_lusher_plant_covers_more_of_its_cell(kind):
    cover = [picture(Growth(kind, stage=stage), 32)[..., 3].sum() for stage in range(plants.STAGES)]
    assert cover == sorted(set(cover))


@pytest.mark.parametrize("name", ["fox", "oak", "plants", "corpse"])
def test_a_pixmap_has_the_size_and_ratio_asked_for(qapp, name):
    pixmap = library.pixmap(name, 32, 1.5)
    assert (pixmap.width(), pixmap.height(), pixmap.devicePixelRatio()) == (48, 48, 1.5)
    assert any(pixmap.toImage().constBits())
    assert not library.icon(name, 16).isNull()


@pytest.mark.parametrize("ask", [library.portrait, library.natural_colour])
def test_an_unknown_name_is_refused(ask):
    with pytest.raises(KeyError, match="unicorn"):
        ask("unicorn")
