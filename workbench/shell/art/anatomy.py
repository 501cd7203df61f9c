"""What an animal is made of, and how it takes a pose. It faces right and stands on ``GROUND``."""

from typing import NamedTuple

from workbench.shell.art.sketch import Layer, Part, Parts, fine, line, moved, oval, polygon, within

GROUND = 89
SHADOW = Layer((), [oval("#1c000000", 49, 90, 28, 5)])  # of an animal that is no Anatomy


class Legs(NamedTuple):
    hind: float
    front: float
    top: float
    thigh: float
    ankle: float
    hooves: bool = False
    stride: float = 1


class Anatomy(NamedTuple):
    body: Parts
    coat: Parts  # cut to the body
    tail: Layer
    legs: Legs
    flank: tuple[float, float]  # where the owner's mark goes
    crest: Layer  # behind the head: ears, horns, a mane
    head: Parts
    patches: Parts  # cut to the head
    face: Parts
    nape: tuple[float, float]  # the head turns about it
    bow: tuple[float, float, float]  # to eat, the head goes right and down, and turns
    neck: tuple[float, float, float] | None = None  # its root and width
    striped_mane: bool = False
    spotted_neck: bool = False
    tusks: Parts = ()  # outlined, over the face
    shell: Layer = Layer(())  # over the body


class Gait(NamedTuple):
    """How far forward each foot is, hind then front, and how high the body bounces."""

    near: tuple[float, float]
    far: tuple[float, float]
    bounce: float = 0


GAITS = {
    "stand": Gait((-3, 2), (0, 0)),
    "walk": Gait((-12, 12), (1, -1)),
    "run": Gait((6, -5), (-16, 17), 2),
    "eat": Gait((-4, 0), (-1, -1)),
}


def gentle_eye(x: float, y: float, size: float = 4.4) -> Parts:
    """Returns a herbivore's eye: wide and dark."""
    return [
        oval("white", x, y, size, size * 1.12),
        oval("ink", x + size * 0.16, y, size * 0.74, size * 0.88),
        *fine(oval("white", x + size * 0.38, y - size * 0.36, size * 0.28)),
    ]


def keen_eye(x: float, y: float) -> Parts:
    """Returns a carnivore's eye: amber, under a frown."""
    ball = [oval("#fff0a8", x, y, 4.6), oval("ink", x + 1.2, y + 0.4, 2.4, 3.1)]
    lid = polygon("", f"{x - 6},{y - 5} {x + 6},{y - 1.5} {x + 6},{y + 6} {x - 6},{y + 6}")
    brow = line("ink", 2.2, 1.6, f"{x - 4.6},{y - 4.8} {x + 5},{y - 2}")
    return [*within([lid], ball), *fine(brow, oval("white", x + 1.9, y - 0.4, 0.9))]


def curious_eye(x: float, y: float) -> Parts:
    """Returns an omnivore's eye: round, under a raised brow."""
    brow = line("accent", 1.4, 1.4, f"{x - 3},{y - 6} {x},{y - 7.2} {x + 3},{y - 6.4}")
    glint = oval("white", x + 1.7, y - 0.9, 0.8)
    return [oval("white", x, y, 4), oval("ink", x + 1, y, 2.4), *fine(brow, glint)]


def mouth(points: str) -> Parts:
    return fine(line("ink", 1.3, 1.3, points))


def blush(x: float, y: float) -> Parts:
    return fine(oval("#99ff8f9a", x, y, 3.2, 2.3))


def fang(x: float, y: float) -> Part:
    return polygon("white", f"{x - 1.8},{y} {x + 1.8},{y} {x},{y + 4.6}")


def marked(body: Parts, mark: Parts, x: float, y: float, pattern: Parts = ()) -> Parts:
    """Returns the owner's mark at this place or, without one, the pattern; cut to the body."""
    return within(body, moved(mark, x, y) if mark else pattern)


def dressed(animal: Anatomy, mark: Parts) -> Anatomy:
    """Returns it with its owner's mark on its flank, and its coat and patches cut to shape."""
    coat = within(animal.body, [*animal.coat, *moved(mark, *animal.flank)])
    return animal._replace(coat=coat, patches=within(animal.head, animal.patches))


def posed(animal: Anatomy, pose: str) -> list[Layer]:
    """Returns the layers of a dressed animal in one pose."""
    gait = GAITS[pose]
    right, down, degrees = animal.bow if pose == "eat" else (0, 0, 0)
    far, far_hooves = _legs(animal.legs, gait.far, gait.bounce, far=True)
    near, near_hooves = _legs(animal.legs, gait.near, gait.bounce, far=False)
    nape = complex(*animal.nape) + complex(right, down)
    mane, neck = _neck(animal, nape)

    def bounced(*parts: Part) -> Parts:
        return moved(parts, down=-gait.bounce)

    def bowed(*parts: Part) -> Parts:
        return moved(parts, right, down - gait.bounce, degrees, about=animal.nape)

    return [
        Layer((), [oval("#16000000", 49, 90, 38, 6.5), oval("#22000000", 49, 90, 32, 4.5)]),
        Layer(far, far_hooves),
        Layer(bounced(*animal.tail.shapes, *mane), bounced(*animal.tail.details)),
        Layer(
            [*near, *bounced(*neck.shapes, *animal.body)],
            [*near_hooves, *bounced(*animal.coat, *neck.details)],
        ),
        Layer(bounced(*animal.shell.shapes), bounced(*animal.shell.details)),
        Layer(bowed(*animal.crest.shapes), bowed(*animal.crest.details)),
        Layer(bowed(*animal.head), bowed(*animal.patches, *animal.face)),
        Layer(bowed(*animal.tusks)),
    ]


def _legs(legs: Legs, reaches: tuple[float, float], bounce: float, far: bool) -> Layer:
    tone = "shade" if far else "coat"
    hips = (legs.hind + 6, legs.front - 6) if far else (legs.hind, legs.front)
    shapes: list[Part] = []
    hooves: list[Part] = []
    for hip, reach, bend in zip(hips, reaches, (-2, 1), strict=True):
        x = hip + reach * legs.stride
        sole = GROUND - abs(reach) * 0.2 - far
        top, y = legs.top - bounce, sole - legs.ankle / 2
        knee = f"{(hip + x) / 2 + bend * legs.stride},{(top + y) / 2}"
        leg = line(tone, legs.thigh, legs.ankle, f"{hip},{top} {knee} {x},{y}")
        shapes.append(leg)
        if legs.hooves:
            hooves += within([leg], [oval("dark", x, sole, 9, 5)])
        else:
            shapes.append(oval(tone, x + 1.8, sole - 3.4, legs.ankle / 2 + 2, 3.6))
    return Layer(shapes, hooves)


def _neck(animal: Anatomy, nape: complex) -> tuple[Parts, Layer]:
    """The mane, and the neck: both stretch to wherever the head is."""
    if animal.neck is None:
        return (), Layer(())
    x, y, width = animal.neck
    root = complex(x, y)
    crestward = (nape - root) / abs(nape - root) * -1j

    def along(share: float, aside: float = 0) -> str:
        at = root + (nape - root) * share + crestward * aside
        return f"{at.real},{at.imag}"

    neck = [line("coat", width, width * 0.8, f"{along(0)} {along(1)}")]
    if animal.spotted_neck:
        spots = [
            line("accent", 5, 5.5, f"{along(share, aside)} {along(share + 0.04, aside * 3)}")
            for share, aside in ((0.2, 1), (0.4, -1), (0.58, 1), (0.76, -1))
        ]
        mane = line("mane", 4, 4, f"{along(0.1, 6)} {along(1, 5.5)}")
        return [mane], Layer(neck, within(neck, spots))
    if not animal.striped_mane:
        return (), Layer(neck)
    mane = line("dark", 9, 13, f"{along(0.1, 9)} {along(0.6, 11)} {along(1.15, 8)}")
    stripes = [line("accent", 4.5, 1, f"{along(at, 11)} {along(at, -7)}") for at in (0.2, 0.55)]
    return [mane], Layer(neck, within(neck, stripes))
