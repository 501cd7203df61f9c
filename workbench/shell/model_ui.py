"""What a model brings to the window, and how that is found: by its entry point."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, ClassVar, Generic, Literal, NamedTuple, Protocol, TypeVar

from msgspec.structs import asdict
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QDialog, QMenu, QWidget

from engine.core.edits.events import ScheduledEvent
from engine.core.errors import InputError
from engine.core.folders import installed
from engine.core.models import model_named, model_names
from engine.core.plugins.library import Library
from engine.core.settings import schema
from engine.core.settings.declaring import WorldSettings
from engine.core.simulation.protocol import Frame
from engine.core.texts.message import message
from engine.labs.hunting import Hunting
from workbench.shell.actions import Actions
from workbench.shell.details import Details, ListedDetails, describe_columns
from workbench.shell.dialogs.tabbed import Create, SectionsDialog
from workbench.shell.drawing.scenery import AnyScenery, DotScenery
from workbench.shell.event_effects import Effect, SetEffect
from workbench.shell.forms.sections import FormSection, Section
from workbench.shell.menu_entries import MenuEntries
from workbench.shell.panel import Panel
from workbench.shell.plot import ANY_MEASURE, Dataset
from workbench.shell.session.document import Document
from workbench.shell.session.session import Session

GROUP = "neonoe.model_uis"
Own = TypeVar("Own", bound=Frame)
Annotation = Callable[[Any, QPainter, QRectF], object]  # given a frame, and the part that shows
Place = Literal["left", "upper", "lower"]  # the last two are on the right


class WorldOpener(Protocol):
    """Opens worlds in new tabs."""

    def add(self, opener: Callable[[], Session]) -> Document:
        """Opens the session that ``opener`` returns, which is called on the new world's thread."""

    def create(self, *scenarios: WorldSettings, unsaved: bool = True) -> Document: ...


class PanelHost(Protocol):
    """Puts panels in docks."""

    def add(self, name: str, panel: Panel, place: Place) -> None:
        """Adds a panel, whose title is the text ``dock.<name>``."""

    def reveal(self, name: str) -> None:
        """Brings a panel forward, or one of its tabs, named as ``PANEL.TAB``."""

    def heighten(self, name: str, share: float, beside: str) -> None:
        """Gives an upper panel at least that share of the right side while ``beside`` is open."""


class WindowParts(NamedTuple):
    """What the window lends to a model."""

    actions: Actions
    library: Library
    worlds: WorldOpener
    panels: PanelHost
    chart_exports: QMenu
    choose_chart: Callable[[str], object]  # by its dataset's name


class ModelUI(Generic[Own]):
    """A model's scenery, charts, dialogs and menus. The defaults show any model on a plane."""

    rank = 100  # the lowest comes first in menus, and is the one that the window starts with
    scenery: type[AnyScenery] = DotScenery
    examples: tuple[str, ...] = ()
    kept = "settings"  # a reset offers ``button.keep_<kept>``
    manual_page = "guide"
    effects: tuple[type[Effect[Any]], ...] = (SetEffect,)  # what its events can do
    menus: ClassVar[MenuEntries] = {}  # what it adds to the shared ones
    # What pictures show over the scenery, by the name of the option that turns it on.
    annotations: ClassVar[Mapping[str, Annotation]] = {}

    def __init__(self, model: str) -> None:
        self.model = model

    def datasets(self, own: bool) -> Mapping[str, Dataset[Own]]:
        """Returns the charts, each named by the text ``dataset.<name>``.

        Less is known of a world that is not one's ``own``.
        """
        return {"measures": ANY_MEASURE}

    def details(self) -> Details:
        return ListedDetails(describe_columns)

    def dialog(self, parent: QWidget, document: Document | None, create: Create | None) -> QDialog:
        """Returns the dialog of an open world's settings, or else of a new one's."""
        usual = schema.read({"model": self.model}, model_named(self.model).scenario)
        keys = [key for key, value in asdict(usual).items() if isinstance(value, int | float)]
        pages = {"general": [[FormSection(usual, (), ["name", *keys])]]}
        return SectionsDialog(usual, pages, parent, document, create)

    def controls(self, actions: Actions) -> tuple[QWidget | None, list[Section]]:
        """Returns a bar of tools and the settings that act at once, for the Controls panel."""
        return None, []

    def ready_made(self, frame: Own) -> Mapping[str, Callable[[Own, int], ScheduledEvent]]:
        """Events to start from in that world, given a frame and a tick.

        Each is named ``ready_made.<name>``.
        """
        return {}

    def blank_event(self, tick: int) -> ScheduledEvent:
        return ScheduledEvent(tick=tick)

    def hunting_window(self, parent: QWidget, document: Document, hunting: Hunting) -> QDialog:
        """Returns the window in which a pupil plays a lab's rounds, or raises InputError."""
        raise InputError(message("error.lab_not_for_model"))

    def install(self, window: WindowParts) -> None:
        """Adds panels and actions."""


AnyUI = ModelUI[Any]


@cache
def all_uis() -> dict[str, AnyUI]:
    """Returns each model's UI, by the model's name and in the order of their ranks."""
    points = installed(GROUP)
    found: list[AnyUI] = [
        points[name].load() if name in points else ModelUI(name) for name in model_names()
    ]
    return {ui.model: ui for ui in sorted(found, key=lambda ui: ui.rank)}


def first_ui() -> AnyUI:
    """Returns the UI of the model that the window starts with."""
    return next(iter(all_uis().values()))


def scenery_of(frame: Frame) -> AnyScenery:
    return all_uis()[frame.settings.model].scenery(frame)
