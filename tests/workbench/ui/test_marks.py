from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from engine.core.run.marks import Mark
from workbench.shell.ui.marks import paint_marks


def test_a_name_that_gives_way_is_written_beside_the_other(qapp):
    def painted(*names):
        (image := QImage(400, 20, QImage.Format.Format_RGB32)).fill(0xFFFFFF)
        marks = [Mark(label=name, start=400, end=400, event=None) for name in names]
        with QPainter(image) as painter:
            paint_marks(painter, marks, float, QRectF(image.rect()), rows=1)
        return image

    one, two = painted("Drought"), painted("Drought", "Rising waters")
    assert one != two and one.copy(370, 0, 25, 20) == two.copy(370, 0, 25, 20)
