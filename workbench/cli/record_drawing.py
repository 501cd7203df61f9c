"""The half of ``neonoe record`` that needs Qt: from its options to its pictures."""

from argparse import Namespace
from collections.abc import Callable, Iterable
from contextlib import closing
from threading import Event

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt
from tqdm import tqdm

from engine.core.errors import InputError
from engine.core.run.run import Run
from engine.core.texts.catalog import Catalog, english
from engine.core.texts.message import excerpt, message
from engine.experiments.batches.stopped_ias import require_playing
from workbench.cli.interruption import ending_cleanly
from workbench.cli.reports import Console
from workbench.panels.film.camera import Camera, Framing, pixels_of, size_around
from workbench.panels.film.charting import ChartChoice
from workbench.panels.film.encoders import USUAL_FPS, writing_film
from workbench.panels.film.shooting import Take, TakeRequest, Timing, can_go_on, shoot
from workbench.shell.drawing.scenery import PLAIN, AnyScenery
from workbench.shell.model_ui import all_uis, scenery_of
from workbench.shell.ui.images import write_png
from workbench.shell.ui.language import language
from workbench.shell.ui.theme import apply_theme

_USUAL_VIEW = QSizeF(960, 640)
_FINER_FROM = QSize(960, 720)  # a larger picture is drawn finer, so that its type stays readable


def draw(run: Run, options: Namespace, catalog: Catalog) -> bool:
    """Writes the picture or the film. Returns False if Ctrl+C cut it short."""
    language().load(options.plugins)
    language().switch(options.language)
    apply_theme("dark" if options.dark else "light")
    timing = None
    if usual_fps := USUAL_FPS.get(options.out.suffix.lower()):
        timing = Timing(options.ticks, options.speed, options.fps or usual_fps)
        timing.check()
    names = [scenario.name for scenario in run.simulation.scenarios]
    world = names.index(_one_of(names, options.world or names[0], "--world"))
    take = TakeRequest(world).take(run)
    scenery, chart = _scenery(take, options), _chart(take, options)
    request = TakeRequest(world, scenery.needs(scenery.colouring))
    annotations = list(all_uis()[scenery.frame.settings.model].annotations.values())
    part = _part(scenery.area, options.area)
    framing = Framing(part, bool(chart), not options.bare, annotations=annotations)
    console = Console(catalog)
    with (
        tqdm(total=options.skip + options.ticks, unit="tick", disable=None, leave=False) as bar,
        ending_cleanly() as interrupted,
    ):

        def note_tick() -> None:
            console.relay(run.simulation.journal)
            require_playing(run.simulation)
            bar.update()

        bar.set_description(catalog.render(message("status.compiling")))
        run.simulation.warm_up()
        scenery.warm_up()
        bar.set_description(names[world])
        _play(run, options.skip + (0 if timing else options.ticks), note_tick, interrupted)
        scenery.show((take := request.take(run)).world.frame)
        size, density = _size(scenery, framing, options.size)
        with closing(Camera(scenery, framing, size, density)) as camera:
            if not timing:
                write_png(camera.film(take, 0, chart), options.out)
                return not interrupted.is_set()
            with writing_film(options.out, (size.width(), size.height()), timing.fps) as add:
                for moment in shoot(run, timing, request):  # it starts with a picture
                    if moment:
                        add(pixels_of(camera.film(*moment, chart)))
                    else:
                        note_tick()
                    if interrupted.is_set():
                        return False
    return True


def _play(run: Run, ticks: int, note_tick: Callable[[], None], interrupted: Event) -> None:
    last = run.simulation.tick + ticks
    while run.simulation.tick < last and can_go_on(run) and not interrupted.is_set():
        run.step()
        note_tick()


def _one_of(names: Iterable[str], wanted: str, option: str) -> str:
    """Returns the name that was meant. Its start will do, if no other starts alike."""
    known, start = {name.casefold(): name for name in names}, wanted.casefold()
    matches = [start] if start in known else [name for name in known if name.startswith(start)]
    if len(matches) != 1:
        choices, found = ", ".join(f'"{name}"' for name in known.values()), excerpt(wanted)
        key = "error.record_choice" if known else "error.record_no_choice"
        raise InputError(message(key, found=found, choices=choices), option)
    return known[matches[0]]


def _scenery(take: Take, options: Namespace) -> AnyScenery:
    scenery = scenery_of(take.world.frame)
    overlays = scenery.offered | {PLAIN: options.plain}
    scenery.overlays = frozenset(name for name, on in overlays.items() if on)
    if options.colour_by:
        scenery.colouring = _one_of(scenery.colourings(), options.colour_by, "--colour-by")
    return scenery


def _chart(take: Take, options: Namespace) -> ChartChoice | None:
    if options.chart is None and not options.chart_of:
        return None
    datasets = all_uis()[take.world.frame.settings.model].datasets(True)
    datasets = {n: d for n, d in datasets.items() if not d.offered or d.offered(take.world)}
    name = _one_of(datasets, options.chart or next(iter(datasets)), "--chart")
    if not options.chart_of:
        return ChartChoice(name)
    # In English whatever the language, so that a script works on any computer.
    keys = {english().render(label): key for key, label in datasets[name].subjects(take.world)}
    return ChartChoice(name, keys[_one_of(keys, options.chart_of, "--chart-of")])


def _part(area: QRectF, wanted: tuple[int, int, int, int] | None) -> QRectF:
    part = QRectF(*wanted) if wanted else area
    if not area.contains(part):
        width, height = f"{area.width():g}", f"{area.height():g}"
        outside = message("error.record_area", width=width, height=height)
        raise InputError(outside, "--area")
    return part


def _size(
    scenery: AnyScenery, framing: Framing, wanted: tuple[int, int] | None
) -> tuple[QSize, float]:
    """Returns the picture's size in pixels, and its density."""
    if not wanted:
        view = framing.part.size().scaled(_USUAL_VIEW, Qt.AspectRatioMode.KeepAspectRatio)
        return size_around(scenery, framing, view), 1
    times = min(wanted[0] / _FINER_FROM.width(), wanted[1] / _FINER_FROM.height())
    return QSize(*wanted), max(1, int(2 * times) / 2)
