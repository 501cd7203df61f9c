"""``neonoe lab``: listing the labs, and checking one's claims."""

import json
import sys
from argparse import Namespace
from pathlib import Path

from tqdm import tqdm

from engine.core.errors import InputError, unknown
from engine.core.plugins.library import Library
from engine.core.texts.catalog import Catalog, english
from engine.core.texts.message import message
from engine.experiments.batches.runner import Workers
from engine.labs.checking import LabCheck
from engine.labs.folders import covers, lab_folder, read_lab
from engine.labs.lab import Lab
from engine.labs.notebook import LabTab
from engine.storage.opening import is_save
from workbench.cli.arguments import BAD_INPUT
from workbench.cli.interruption import INTERRUPTED, ending_cleanly
from workbench.cli.terminal import say


def list_labs(options: Namespace, catalog: Catalog) -> int:
    labs = [{"name": c.folder.name, "title": c.title(options.language)} for c in covers()]
    if options.json:
        print(json.dumps(labs))
    else:
        width = max(len(lab["name"]) for lab in labs) + 2
        for lab in labs:
            say(lab["name"].ljust(width) + lab["title"])
    return 0


def _lab_named(name: str, library: Library) -> Lab:
    """A shipped lab goes before one's own of the same name, which its path still reaches."""
    path, known = Path(name), {cover.folder.name.lower(): cover.folder for cover in covers()}
    if folder := lab_folder(path) or known.get(name.lower()):
        return read_lab(folder, library)
    if path.is_file() and is_save(path) and (tab := LabTab.from_save(path)):
        return tab.notebook.lab
    raise InputError(unknown("error.no_such_lab", name, known))


def check(options: Namespace, catalog: Catalog) -> int:
    library = Library(options.plugins)
    seeds = range(options.seed, options.seed + options.seeds)
    job = LabCheck(_lab_named(options.lab, library), seeds, library)
    with ending_cleanly() as interrupted:
        played = job.play(Workers(options.workers), interrupted)
        list(tqdm(played, total=len(seeds), unit="seed", disable=None, leave=False))
    if options.json:
        print(json.dumps({"claims": _report(job)}))
    else:
        _print_tallies(job, catalog)
    for failure in job.failures.messages():
        say(catalog.render(failure), sys.stderr)
    return INTERRUPTED if interrupted.is_set() else BAD_INPUT if job.failures.any_failed else 0


def _report(job: LabCheck) -> list[dict[str, object]]:
    return [
        {
            "step": tally.step.id,
            "held": tally.held,
            "of": tally.of,
            "claim": english().render(job.in_words(tally)),
            "failed_on": sorted(tally.failed_on),
            "lowest": tally.extremes and tally.extremes[0],
            "highest": tally.extremes and tally.extremes[1],
        }
        for tally in job.tallies
    ]


def _print_tallies(job: LabCheck, catalog: Catalog) -> None:
    if not job.tallies:
        say(catalog.render(message("lab_check.no_claims")))
    for tally in (tally for tally in job.tallies if tally.of):
        line = message("lab_check.line", step=tally.number, held=tally.held, of=tally.of)
        say(f"{catalog.render(line)} {catalog.render(job.in_words(tally))}")
