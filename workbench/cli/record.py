"""``neonoe record``. Qt is only loaded once the files have been checked."""

import sys
from argparse import Namespace

from engine.core.errors import InputError
from engine.core.plugins.library import Library
from engine.core.texts.catalog import Catalog
from engine.core.texts.message import message
from engine.experiments.batches.stopped_ias import require_playing
from engine.experiments.variations import varied
from engine.storage import opening
from workbench.cli.interruption import INTERRUPTED
from workbench.cli.outputs import check_writable
from workbench.cli.reports import say_faults
from workbench.cli.run import parse_setting
from workbench.cli.terminal import say
from workbench.cli.window import NO_WINDOW
from workbench.panels.film.encoders import GIF, MP4, PNG, require_encoder


def record(options: Namespace, catalog: Catalog) -> int:
    library, suffix = Library(options.plugins), options.out.suffix.lower()
    paths = opening.expand([options.file])
    universe, *others = opening.plan(paths, library, options.seed)
    if others:
        raise InputError(message("error.record_several"), "", options.file)
    universe = varied(universe, dict(map(parse_setting, options.set)), library)
    if suffix not in (PNG, GIF, MP4):
        raise InputError(message("error.record_suffix"), "--out")
    if suffix == MP4 and any(side % 2 for side in options.size or ()):
        raise InputError(message("error.record_odd"), "--size")
    require_encoder(suffix)
    check_writable(options.out, {path.resolve() for path in paths})
    try:
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        say(catalog.render(message("cli.no_drawing", reason=str(error))), sys.stderr)
        return NO_WINDOW
    # Elsewhere the usual platform needs no screen, and it alone finds the fonts.
    platform = ["-platform", "offscreen"] if sys.platform == "linux" else []
    _application = QApplication.instance() or QApplication([sys.argv[0], *platform])

    from workbench.cli.record_drawing import draw

    with opening.open_planned(universe, paths, library) as run:
        require_playing(run.simulation)
        is_whole = draw(run, options, catalog)
        say_faults(run.simulation.journal, catalog)
        tick, digest = run.simulation.tick, run.simulation.digest()
    say(catalog.render(message("cli.recorded", file=str(options.out), tick=tick, digest=digest)))
    return 0 if is_whole else INTERRUPTED
