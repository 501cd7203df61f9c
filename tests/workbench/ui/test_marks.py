from itertools import combinations

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from engine.core.run.marks import Mark
from workbench.shell.ui.marks import paint_marks, place_names


def test_a_name_that_gives_way_is_written_beside_the_other(qapp):
    def painted(*names):
        (image := QImage(400, 20, QImage.Format.Format_RGB32)).fill(0xFFFFFF)
        marks = [Mark(label=name, start=400, end=400, event=None) for name in names]
        with QPainter(image) as painter:
            paint_marks(painter, marks, float, QRectF(image.rect()), rows=1)
        return image

    one, two = painted("Drought"), painted("Drought", "Rising waters")
    assert one != two and one.copy(370, 0, 25, 20) == two.copy(370, 0, 25, 20)


def test_crowded_names_are_whole_apart_and_inside(qapp):
    names = "Creatures removed by a very long edit", "Smoke", "Soot", "Clean air"
    marks = [Mark(tick, tick, name) for tick, name in zip((1, 30, 60, 399), names, strict=True)]
    area = QRectF(0, 0, 400, 200)
    tags = place_names(marks, float, area, 4, qapp.font())
    assert tuple(tag.text for tag in tags) == names
    assert all(area.contains(tag.box) for tag in tags)
    assert not any(a.box.intersects(b.box) for a, b in combinations(tags, 2))


def test_a_name_is_not_repeated_over_the_next_band(qapp):
    marks = [Mark(t, t + 30, ("Rains", "A long drought")[t // 30 % 2]) for t in range(0, 390, 30)]
    tags = place_names(marks, float, QRectF(0, 0, 400, 200), 4, qapp.font())
    assert [tag.text for tag in tags].count("A long drought") == 1


def test_no_line_crosses_a_name(qapp):
    def painted(*marks):
        (image := QImage(400, 100, QImage.Format.Format_RGB32)).fill(0xFFFFFF)
        with QPainter(image) as painter:
            paint_marks(painter, marks, float, QRectF(image.rect()), rows=1)
        return image.copy(20, 0, 20, 10)

    smoke = Mark(10, 10, "Smoke of the mills")
    assert painted(smoke) == painted(smoke, Mark(30, 30, "Soot", 1))
