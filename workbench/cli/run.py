"""``neonoe run``: playing worlds with no window, and writing what was asked for."""

import json
import sys
import threading
from argparse import Namespace
from contextlib import ExitStack
from copy import copy
from functools import partial
from pathlib import Path

from tqdm import tqdm

from engine.core.errors import InputError
from engine.core.files.disk import replacing
from engine.core.models import AnyModel, listed_counts, model_named
from engine.core.plugins.library import Library
from engine.core.run.run import Run
from engine.core.simulation.protocol import Report
from engine.core.simulation.tracing import Tracer
from engine.core.texts.catalog import Catalog
from engine.core.texts.message import Message, message
from engine.experiments.api.reports import Reporter
from engine.experiments.batches.runner import can_go_on
from engine.experiments.batches.stopped_ias import find_stopped_ias, require_playing
from engine.experiments.sweeps.axes import parse_axis
from engine.experiments.variations import varied
from engine.storage import opening
from engine.storage.csv_files import write_table
from engine.storage.saves import write_save
from engine.storage.toml_files import write_creatures
from workbench.cli.interruption import INTERRUPTED, ending_cleanly
from workbench.cli.measure_table import MeasureTable, writing_measures
from workbench.cli.outputs import Outputs, check_writable
from workbench.cli.reports import Console, say_faults
from workbench.cli.terminal import say


def run(options: Namespace, catalog: Catalog) -> int:
    library = Library(options.plugins)
    paths = opening.expand(options.files)
    universes = opening.plan(paths, library, options.seed)
    settings = dict(map(parse_setting, options.set))
    universes = [varied(universe, settings, library) for universe in universes]
    _check_outputs(options, paths, len(universes))
    reports: list[tuple[int, Report]] = []
    outputs = Outputs()
    with ExitStack() as stack:
        runs = [stack.enter_context(opening.open_planned(u, paths, library)) for u in universes]
        runs[0].keeps_checkpoints = bool(options.save)
        if options.lives and [_model_of(run).has_lives for run in runs] != [True]:
            raise InputError(message("error.lives_of_minos"), "--lives")
        if options.tree and [bool(_model_of(r).tree(r.simulation)) for r in runs] != [True]:
            raise InputError(message("error.tree_without_clades"), "--tree")
        if options.export and not _model_of(runs[0]).has_ias:
            raise InputError(message("error.export_without_ias"), "--export")
        if options.ticks and any(find_stopped_ias(run.simulation) for run in runs):
            options = _only_reporting(options)
        _warm_up(runs, catalog)
        interrupted = stack.enter_context(ending_cleanly())
        with ExitStack() as csv_file:
            table = None
            if options.csv:
                table = csv_file.enter_context(writing_measures(options.csv, runs))
            for universe, current in zip(universes, runs, strict=True):
                results = _play(current, options, table, catalog, outputs, interrupted)
                positions = [*universe, *[max(universe)] * len(results)]  # a save may hold several
                reports += zip(positions, results, strict=False)
            outputs.attempt(csv_file.close)
    for _, report in sorted(reports, key=lambda entry: entry[0]):
        if options.json:
            print(json.dumps(report))
        else:
            _print_summary(report, catalog)
    if interrupted.is_set():
        say(catalog.render(message("cli.interrupted")), sys.stderr)
    return outputs.status(catalog) or (INTERRUPTED if interrupted.is_set() else 0)


def _only_reporting(options: Namespace) -> Namespace:
    """The options of a command that cannot start, and so must replace no file."""
    harmless = copy(options)
    harmless.csv = harmless.save = harmless.lives = harmless.export = harmless.tree = None
    harmless.ticks = 0
    return harmless


def _warm_up(runs: list[Run], catalog: Catalog) -> None:
    compiling = catalog.render(message("status.compiling"))
    with tqdm(desc=compiling, bar_format="{desc}", disable=None, leave=False):
        for run in runs:
            run.simulation.warm_up()


def _model_of(run: Run) -> AnyModel:
    return model_named(run.simulation.scenarios[0].model)


def _export(path: Path, run: Run) -> None:
    write_creatures(path, *_model_of(run).living(run.simulation))


def _write_tree(path: Path, run: Run) -> None:
    with replacing(path) as file:
        file.write((_model_of(run).tree(run.simulation) or "").encode())


def parse_setting(text: str) -> tuple[str, object]:
    """Reads the ``SETTING=VALUE`` of a ``--set``."""
    path, values = parse_axis(text)
    if len(values) > 1:
        raise InputError(message("error.assignment", text=text), "--set")
    return path, values[0]


def _check_outputs(options: Namespace, inputs: list[Path], universes: int) -> None:
    """Refuses bad output files before the run, so that a long one is not lost to a typo."""
    if options.save_every and not options.save:
        raise InputError(message("error.save_every_alone"), "--save-every")
    if options.save and universes > 1:
        raise InputError(message("error.save_of_several"), "--save")
    if options.trace and universes > 1:
        raise InputError(message("error.trace_of_several"), "--trace")
    if options.export and universes > 1:
        raise InputError(message("error.export_of_several"), "--export")
    if options.export and options.export.suffix.lower() != ".toml":  # or no tournament takes it
        raise InputError(message("error.export_suffix"), "--export")
    taken = {path.resolve() for path in inputs if not (options.save and opening.is_save(path))}
    for path in filter(
        None, (options.save, options.csv, options.lives, options.export, options.tree)
    ):
        check_writable(path, taken)
        taken |= {path.resolve(), *map(Path.resolve, inputs)}


def _tracer(run: Run, options: Namespace, catalog: Catalog) -> Tracer:
    stream = sys.stderr if options.json else sys.stdout

    def say_line(text: Message, indent: int) -> None:
        say("  " * indent + catalog.render(text), stream)

    if tracer := _model_of(run).tracer(run.simulation, options.trace, say_line):
        return tracer
    raise InputError(message("error.trace_without_ias"), "--trace")


def _play(
    run: Run,
    options: Namespace,
    table: MeasureTable | None,
    catalog: Catalog,
    outputs: Outputs,
    interrupted: threading.Event,
) -> list[Report]:
    simulation, console = run.simulation, Console(catalog)
    first_tick, reporter = simulation.tick, Reporter(run)
    last_tick = first_tick + options.ticks
    trace = _tracer(run, options, catalog) if options.trace else None
    name = simulation.scenarios[0].name
    with tqdm(desc=name, total=options.ticks, unit="tick", disable=None, leave=False) as progress:
        while True:
            console.relay(simulation.journal)
            if table:
                table.add_tick(run)
            if simulation.tick == last_tick or interrupted.is_set() or not can_go_on(simulation):
                break
            is_due = options.save_every and simulation.tick % options.save_every == 0
            if is_due and simulation.tick > first_tick:
                _save_on_the_way(options.save, run, catalog)
            if trace:
                trace.before_tick()
            reporter.step()
            if trace:
                trace.after_tick()
            progress.update()
    if trace:
        trace.finish()
    if options.save:
        outputs.attempt(partial(write_save, options.save, run))
    if options.lives:
        lives = _model_of(run).lives(simulation.frame(0))
        outputs.attempt(partial(write_table, options.lives, lives))
    if options.export:
        outputs.attempt(partial(_export, options.export, run))
    if options.tree:
        outputs.attempt(partial(_write_tree, options.tree, run))
    digest, worlds = simulation.digest(), range(len(simulation.scenarios))
    reports = [reporter.report(world, options.creatures, digest) for world in worlds]
    if not options.json:
        say_faults(simulation.journal, catalog)
    outputs.attempt(partial(require_playing, simulation))
    return reports


def _save_on_the_way(path: Path, run: Run, catalog: Catalog) -> None:
    """A disk that is full or away for a moment must not end the run: the next save may work."""
    try:
        write_save(path, run)
    except InputError as error:
        problem = message("cli.not_saved", tick=str(run.simulation.tick), cause=error.message)
        say(catalog.render(problem), sys.stderr)


def _print_summary(report: Report, catalog: Catalog) -> None:
    summary = message(
        "cli.summary",
        **{key: report[key] for key in ("name", "seed", "tick", "digest", "agent_steps")},
        seconds=catalog.decimal(report["seconds"], 2),
        population=listed_counts(report["population"], ("species", "animal"), catalog),
    )
    say(catalog.render(summary))
    for line in model_named(report["model"]).summary(report, catalog):
        say(line)
    for creature in report.get("creatures", ()):
        say("  " + " ".join(f"{key}={value}" for key, value in creature.items()))
