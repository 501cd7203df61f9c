"""``neonoe sweep`` and ``neonoe tournament``, which play many runs and sum them up."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator

from tqdm import tqdm

from engine.core.errors import InputError, in_file
from engine.core.files.disk import explaining_os_errors
from engine.core.plugins.library import Library
from engine.core.settings.declaring import WorldSettings
from engine.core.simulation.protocol import Report
from engine.core.texts.catalog import Catalog, english
from engine.core.texts.message import Message, message
from engine.experiments.ancestors.contest import Result
from engine.experiments.batches.failures import FailureSummary
from engine.experiments.batches.runner import Outcome, Workers
from engine.experiments.sweeps.axes import parse_axis
from engine.experiments.sweeps.sweep import Sweep
from engine.experiments.tournaments.matches import Rank
from engine.experiments.tournaments.tournament import Tournament, entrant
from engine.experiments.variations import not_a_save, with_settings
from engine.storage.opening import locate, plan
from engine.storage.toml_files import write_scenario
from workbench.cli.arguments import BAD_INPUT
from workbench.cli.interruption import INTERRUPTED, ending_cleanly
from workbench.cli.outputs import check_writable
from workbench.cli.run import parse_setting
from workbench.cli.terminal import say


def _scenario(options: Namespace, library: Library) -> WorldSettings:
    if (path := locate(options.file)).is_dir():
        raise InputError(message("error.one_scenario"), "", options.file)
    scenario = not_a_save(plan([path], library, options.seed)[0][0])
    return with_settings(scenario, dict(map(parse_setting, options.set)), library)


def counted(outcomes: Iterator[Outcome], done: int, total: int) -> Iterable[Outcome]:
    return tqdm(outcomes, initial=done, total=total, unit="run", disable=None, leave=False)


def tell_failures(failures: FailureSummary, catalog: Catalog) -> int:
    """Says what went wrong, and returns the exit status."""
    for failure in failures.messages():
        say(catalog.render(failure), sys.stderr)
    return BAD_INPUT if failures.any_failed else 0


def workers_of(options: Namespace) -> Workers:
    return Workers(
        options.workers, options.scheduler, trusts_network=options.trust, trusts_code=options.trust
    )


def sweep(options: Namespace, catalog: Catalog) -> int:
    library, workers = Library(options.plugins), workers_of(options)
    check_writable(options.csv)
    axes = [parse_axis(text) for text in options.vary]
    scenario = _scenario(options, library)
    job = Sweep(scenario, axes, options.seeds, options.ticks, options.csv, library, options.every)
    earlier, failures = job.done, FailureSummary()
    for outcome in counted(job.run(workers), earlier, job.total):
        failures.note(outcome)
    key = "lab.written" if earlier else "lab.written_anew"
    written = message(key, count=job.total, earlier=earlier, file=str(options.csv))
    say(catalog.render(written))
    return tell_failures(failures, catalog)


def tournament(options: Namespace, catalog: Catalog) -> int:
    library, workers = Library(options.plugins), workers_of(options)
    arena, entrants = _scenario(options, library), [entrant(name, library) for name in options.ia]
    with in_file(options.file):
        job = Tournament(arena, entrants, options.rounds, library)
    if options.keep:
        with explaining_os_errors("error.cannot_write", options.keep):
            options.keep.mkdir(parents=True, exist_ok=True)
        for number, pairing in enumerate(job.pairings, 1):
            write_scenario(options.keep / f"match-{number}.toml", job.scenario_of(pairing))
    with ending_cleanly() as interrupted:
        list(counted(job.run(workers, interrupted), 0, len(job.pairings)))
    if options.json:
        print(json.dumps(_report(job)))
    else:
        _print_tables(job, catalog)
    status = tell_failures(job.failures(), catalog)
    return INTERRUPTED if interrupted.is_set() else status


def _report(job: Tournament) -> Report:
    order, names = job.order(), job.names
    return {
        "ranking": [job.record(number)._asdict() for number in order],
        "head_to_head": {
            names[a]: {names[b]: job.record(a, b).score for b in order if b != a} for a in order
        },
        "undecided": job.undecided(),
        "matches": [
            {
                "seed": pairing.seed,
                "first": names[pairing.first],
                "second": names[pairing.second],
                "points": job.points(pairing),
                "digest": outcome.digest,
                "faults": outcome.faults,
                "error": english().render(outcome.failure) if outcome.failure else None,
            }
            for pairing in job.pairings
            if (outcome := job.outcomes.get(pairing))
        ],
    }


def describe_record(rank: Rank | Result) -> Message:
    figures = {name: f"{getattr(rank, name):.0%}" for name in ("score", "low", "high")}
    return message("cli.rank", **figures, wins=rank.wins, ties=rank.ties, losses=rank.losses)


def _print_tables(job: Tournament, catalog: Catalog) -> None:
    order, width = job.order(), max(map(len, job.names)) + 4
    for place, rank in enumerate(map(job.record, order), 1):
        say(f"{place}. {rank.ia}".ljust(width + 2) + catalog.render(describe_record(rank)))
    say("\n" + " " * width + "".join(job.names[b].rjust(width) for b in order))
    for a in order:
        say(
            job.names[a].ljust(width)
            + "".join(
                ("-" if a == b else f"{job.record(a, b).score:.0%}").rjust(width) for b in order
            )
        )
    for first, second in job.undecided():
        say(catalog.render(message("lab.undecided", first=first, second=second)))
