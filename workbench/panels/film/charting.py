"""The chart beside a picture."""

from typing import NamedTuple

from PySide6.QtCore import QCoreApplication, QEvent, QPoint, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPalette
from PySide6.QtWidgets import QWidget

from workbench.panels.charts.chart import Chart
from workbench.panels.film.shooting import Take
from workbench.shell.model_ui import all_uis
from workbench.shell.plot import Plot, Subject
from workbench.shell.ui import theme
from workbench.shell.ui.language import Text


class ChartChoice(NamedTuple):
    """Which chart goes beside a picture."""

    dataset: str
    subject: object = None  # its key; the first subject stands in while there is no such one
    hidden: tuple[Text, ...] = ()  # the labels of the curves that are left out

    def plot(self, take: Take) -> Plot:
        world = take.world
        dataset = all_uis()[world.frame.settings.model].datasets(True)[self.dataset]
        subjects = dataset.subjects(world) or [Subject(None, "")]
        subject = next((s for s in subjects if s.key == self.subject), subjects[0])
        plot = dataset.build(world, subject)
        marks = take.chronicle.marks(0, world.frame.tick) if plot.style == "time" else ()
        curves = [curve for curve in plot.curves if curve.label not in self.hidden]
        return plot._replace(curves=curves, marks=marks)


def show_for_reading(chart: Chart, plot: Plot) -> None:
    """Shows a plot without the legend's check boxes."""
    chart.show_plot(plot)
    for row in range(chart.legend.count()):
        chart.legend.item(row).setData(Qt.ItemDataRole.CheckStateRole, None)
    chart.legend.fit()


class ChartPainter:
    """One chart that is on no screen, kept from one picture to the next."""

    def __init__(self, size: QSize, density: float) -> None:
        self._chart = chart = Chart(round(density))
        chart.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        chart.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        chart.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        chart.setFixedSize(size)
        chart.show()
        self.image = QImage(size * density, QImage.Format.Format_RGB32)
        self.image.setDevicePixelRatio(density)

    def paint(self, plot: Plot) -> None:
        chart = self._chart
        show_for_reading(chart, plot)
        for _ in range(2):  # an axis learns the room that its numbers take by being painted
            for layout in (chart.layout(), chart.canvas.getPlotItem().layout):
                if layout is not None:
                    layout.activate()
            QCoreApplication.sendPostedEvents(chart, QEvent.Type.MetaCall)  # the axes' titles
            self.image.fill(theme.colour(QPalette.ColorRole.Base))
            with QPainter(self.image) as painter:
                chart.render(painter, QPoint(), renderFlags=QWidget.RenderFlag.DrawChildren)

    def close(self) -> None:
        self._chart.close()
