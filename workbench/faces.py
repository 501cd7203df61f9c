"""What each model brings to the window. Everything else in it is shared."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from workbench.boids import datasets as boids_charts
from workbench.boids import settings as boids_settings
from workbench.boids.details import describe_boid
from workbench.boids.scenery import BoidsScenery
from workbench.charts.plot import Dataset
from workbench.dialogs.tabbed import SectionsDialog, TabbedDialog
from workbench.dialogs.world import WorldDialog
from workbench.minos import datasets as minos_charts
from workbench.minos import settings as minos_settings
from workbench.minos.details import describe_mino
from workbench.minos.scenery import MinosScenery
from workbench.neonoe import datasets as neonoe_charts
from workbench.neonoe.details import NeoNoeDetails
from workbench.neonoe.scenery import NeoNoeScenery
from workbench.panels.details import Details, ListedDetails
from workbench.ui.sections import Section
from workbench.world.scenery import Scenery


class Face(NamedTuple):
    scenery: type[Scenery[Any]]
    datasets: dict[str, Dataset]
    details: Callable[[], Details]
    dialog: Callable[..., TabbedDialog]  # given a parent, and a document or else ``create``
    controls: Callable[[], list[Section]] = list
    kept: str = "settings"  # what a reset offers to keep


FACES = {
    "neonoe": Face(NeoNoeScenery, neonoe_charts.DATASETS, NeoNoeDetails, WorldDialog, kept="map"),
    "minos": Face(
        MinosScenery,
        minos_charts.DATASETS,
        partial(ListedDetails, describe_mino),
        partial(SectionsDialog, "minos", minos_settings.pages),
        minos_settings.controls,
    ),
    "boids": Face(
        BoidsScenery,
        boids_charts.DATASETS,
        partial(ListedDetails, describe_boid),
        partial(SectionsDialog, "boids", boids_settings.pages, fitted=boids_settings.fitted),
        boids_settings.controls,
    ),
}
FACES["visit"] = FACES["neonoe"]._replace(
    datasets={name: neonoe_charts.DATASETS[name] for name in ("managers", "species")}
)
