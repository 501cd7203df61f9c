"""``neonoe ancestors``, which plays a population against those of its earlier ticks."""

import json
import sys
import threading
from argparse import Namespace

from tqdm import tqdm

from engine.core.errors import in_file
from engine.core.plugins.library import Library
from engine.core.run.run import Run
from engine.core.settings.naming import one_of
from engine.core.texts.catalog import Catalog
from engine.core.texts.message import message
from engine.experiments.ancestors.contest import USUAL_LENGTH, USUAL_ROUNDS, AncestorContest
from engine.experiments.ancestors.populations import USUAL_ANCESTORS, Ancestry
from engine.experiments.batches.runner import can_go_on
from engine.experiments.batches.stopped_ias import require_playing
from engine.storage.opening import is_save, locate, open_run
from workbench.cli.experiments import counted, describe_record, tell_failures, workers_of
from workbench.cli.interruption import INTERRUPTED, ending_cleanly
from workbench.cli.terminal import say

_BAR_WIDTH = 21  # odd, so that an even score has a place of its own


def play(options: Namespace, catalog: Catalog) -> int:
    workers = workers_of(options)
    seed_of_run = None if is_save(locate(options.file)) else options.seed
    with open_run(options.file, Library(options.plugins), seed_of_run) as run:
        names = [scenario.name for scenario in run.simulation.scenarios]
        name = one_of(names, options.world or names[0], "error.unknown_value", "--world")
        _play_on(run, options.ticks)
        with in_file(options.file):
            contest = _planned(Ancestry(run, names.index(name)), options)
    with ending_cleanly() as interrupted:
        _gather(contest, interrupted)
        list(counted(contest.run(workers, interrupted), 0, len(contest.pairings)))
    if options.json:
        results = [result._asdict() for result in contest.results()]
        print(json.dumps({"tick": contest.ancestry.tick, "ancestors": results}))
    else:
        _print_results(contest, catalog)
    status = tell_failures(contest.failures(), catalog)
    if interrupted.is_set():
        say(catalog.render(message("cli.ancestors_interrupted")), sys.stderr)
    return INTERRUPTED if interrupted.is_set() else status


def _play_on(run: Run, ticks: int) -> None:
    run.keeps_checkpoints = True
    for _ in tqdm(range(ticks), unit="tick", disable=None, leave=False):
        if not can_go_on(run.simulation):
            break
        run.step()
    require_playing(run.simulation)


def _planned(ancestry: Ancestry, options: Namespace) -> AncestorContest:
    return AncestorContest(
        ancestry,
        options.at or ancestry.spread_ticks(options.count or USUAL_ANCESTORS),
        options.rounds or USUAL_ROUNDS,
        options.length or USUAL_LENGTH,
        options.species,
        options.seed,
    )


def _gather(contest: AncestorContest, interrupted: threading.Event) -> None:
    with tqdm(total=contest.ancestry.tick, unit="tick", disable=None, leave=False) as progress:
        for tick in contest.gather(interrupted):
            progress.update(tick - progress.n)


def _print_results(contest: AncestorContest, catalog: Catalog) -> None:
    now = str(contest.ancestry.tick)
    say(catalog.render(message("cli.ancestors", tick=now)))
    for result in contest.results():
        bar = _bar(result.low, result.score, result.high)
        say(f"  {result.tick:>{len(now)}}  [{bar}]  {catalog.render(describe_record(result))}")
    for sentence in contest.findings():
        say(catalog.render(sentence))


def _bar(low: float, score: float, high: float) -> str:
    """Draws a score and its interval from 0 to 100%, with a mark at 50%."""
    start, dot, end = (round(share * (_BAR_WIDTH - 1)) for share in (low, score, high))
    cells = ["-" if start <= place <= end else " " for place in range(_BAR_WIDTH)]
    cells[_BAR_WIDTH // 2] = "|"
    cells[dot] = "o"
    return "".join(cells)
