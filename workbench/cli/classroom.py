"""``neonoe class``: a class's work as a table."""

import sys
from argparse import Namespace
from collections.abc import Iterable

from engine.core.texts.catalog import Catalog
from engine.core.texts.message import message
from engine.labs.classroom.gathering import NoWorkError, Remark, gather
from engine.labs.classroom.hand_ins import one_line
from engine.labs.classroom.marks import Markbook
from engine.labs.classroom.table import class_table
from engine.labs.lab import in_language
from engine.storage.csv_files import write_table
from engine.storage.saves import SUFFIX
from workbench.cli.outputs import check_writable
from workbench.cli.terminal import say


def read_class(options: Namespace, catalog: Catalog) -> int:
    if out := options.csv:
        may_be_work = out.exists() and out.resolve().suffix.lower() in (SUFFIX, ".zip")
        check_writable(out, {options.folder.resolve(), *([out.resolve()] if may_be_work else [])})
    try:
        book = Markbook(gather(options.folder, options.language))
    except NoWorkError as error:
        _print_remarks(error.remarks, catalog)
        raise
    if out:
        write_table(out, class_table(book, options.language), marked=True)
    _print_pupils(book, catalog, options.language)
    _print_remarks(book.remarks, catalog)
    if not book.school_class.has_answers:
        say(catalog.render(message("class.no_answers")), sys.stderr)
    return 0


def _print_pupils(book: Markbook, catalog: Catalog, language: str) -> None:
    lab, pupils = book.school_class.lab, book.school_class.pupils
    title = one_line(in_language(lab.texts, language).title)
    say(catalog.render(message("class.heading", title=title, count=len(pupils))))
    width = min(40, max(len(pupil.name) for pupil in pupils))
    for pupil in pupils:
        total = book.total(pupil)
        points, out_of = (
            catalog.decimal(figure, 2).rstrip("0").rstrip(".,")
            for figure in (total.points, total.out_of)
        )
        line = message(
            "class.line", step=pupil.reached, steps=len(lab.plan.steps), points=points,
            out_of=out_of, left=total.to_mark,
        )  # fmt: skip
        say(f"{pupil.name.ljust(width)}  {catalog.render(line)}")


def _print_remarks(remarks: Iterable[Remark], catalog: Catalog) -> None:
    for remark in remarks:
        say(catalog.render(message("error.at", place=remark.file, cause=remark.text)), sys.stderr)
