"""The commands and their options."""

import argparse
import json
import re
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any, NoReturn

BAD_INPUT = 2


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(BAD_INPUT, f"{self.prog}: {message} (see {self.prog} --help)\n")


def _whole(low: int, end: int = 2**62) -> Callable[[str], int]:
    """Returns a parser of whole numbers from ``low`` to just under ``end``."""

    def whole_number(text: str) -> int:
        if not low <= int(text) < end:
            raise argparse.ArgumentTypeError(f"{text} is out of range")
        return int(text)

    whole_number.__name__ = "whole number"
    return whole_number


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{1,9})[x×](\d{1,9})", text.lower())
    if not (found and 320 <= int(found[1]) <= 3840 and 240 <= int(found[2]) <= 2160):
        raise argparse.ArgumentTypeError(f"{text} is not a size from 320x240 to 3840x2160")
    return int(found[1]), int(found[2])


def _area(text: str) -> tuple[int, ...]:
    if not re.fullmatch(r"\d{1,9},\d{1,9}(,[1-9]\d{0,8}){2}", text.replace(" ", "")):
        raise argparse.ArgumentTypeError(f"{text} is not X,Y,WIDTH,HEIGHT, such as 0,10,40,30")
    return tuple(map(int, text.replace(" ", "").split(",")))


def _config(text: str) -> list[object]:
    with suppress(ValueError, RecursionError):
        if isinstance(entries := json.loads(text), list):
            return entries
    raise argparse.ArgumentTypeError('expected a list, such as [80, true, "bold"]')


def _add_plugins(parser: argparse.ArgumentParser, destination: str) -> None:
    parser.add_argument(
        "--plugins", dest=destination, metavar="DIR", type=Path, action="append", default=[],
        help="also look for IAs in DIR/ia_plugins",
    )  # fmt: skip


def _command(
    group: Any, name: str, handler: str, summary: str, guarded: bool = True
) -> argparse.ArgumentParser:
    """Adds a command.

    A command is ``guarded`` unless it runs no IA, or has a window in which to ask.
    """
    parser: argparse.ArgumentParser = group.add_parser(name, help=summary, description=summary)
    parser.set_defaults(handler=handler, guarded=guarded)
    _add_plugins(parser, "later_plugins")
    if guarded:
        parser.add_argument(
            "--trust", action="store_true",
            help="agree to run a file's Python with no kernel layer, or to a cluster with no TLS",
        )  # fmt: skip
    return parser


def _add_record(commands: Any) -> None:
    record = _command(commands, "record", "record.record", "draw a run as a picture or a film")
    add = record.add_argument
    add("file", metavar="FILE", help="a scenario, a save or an example's name")
    add("--ticks", type=_whole(0), required=True, metavar="N", help="run N more ticks")
    add(
        "--out",
        type=Path,
        required=True,
        metavar="OUT",
        help="the last tick as .png, or the run as .gif or .mp4",
    )
    add("--seed", type=_whole(-(2**62)), metavar="S", help="replace the scenario's seed")
    add("--set", action="append", default=[], metavar="SETTING=VALUE", help="change a setting")
    add("--skip", type=_whole(0), default=0, metavar="N", help="first run N ticks unseen")
    add("--speed", type=_whole(1), default=10, metavar="N", help="ticks a second of film (10)")
    add("--fps", type=_whole(1, 51), metavar="N", help="pictures a second (GIF 20, MP4 30)")
    add("--size", type=_size, metavar="WxH", help="of the whole picture, in pixels")
    add("--area", type=_area, metavar="X,Y,W,H", help="draw only this part of the map")
    add("--world", metavar="NAME", help="the domain to draw, in a universe")
    add("--colour-by", metavar="WHAT", help="such as species")
    add("--chart", nargs="?", const="", metavar="NAME", help="add a chart; the first by default")
    add("--chart-of", metavar="SUBJECT", help="what the chart is about, such as a trait")
    add("--plain", action="store_true", help="draw the plain diagram")
    add("--bare", action="store_true", help="leave out the tick and the legend")
    add("--dark", action="store_true", help="use the dark theme")


def _add_ancestors(commands: Any) -> argparse.ArgumentParser:
    summary = "play a population against those of its earlier ticks"
    parser = _command(commands, "ancestors", "against_ancestors.play", summary)
    add = parser.add_argument
    add("file", metavar="FILE", help="a save; or a scenario or an example's name, with --ticks")
    add("--ticks", type=_whole(0), default=0, metavar="N", help="first run N more ticks")
    which = parser.add_mutually_exclusive_group().add_argument
    which("--count", type=_whole(1, 101), metavar="N", help="earlier ticks, evenly spread (6)")
    which("--at", type=_whole(0), action="append", metavar="TICK", help="an earlier tick")
    add("--rounds", type=_whole(1), metavar="N", help="seeds, each played from both sides (5)")
    add("--length", type=_whole(1, 10**9 + 1), metavar="T", help="the ticks of a match (1000)")
    add("--species", metavar="NAME", help="compare only this species")
    add("--world", metavar="NAME", help="the domain, in a universe")
    add("--json", action="store_true", help="print the result as JSON")
    return parser


def _add_experiments(commands: Any) -> None:
    sweep = _command(commands, "sweep", "experiments.sweep", "run a scenario with varied settings")
    add = sweep.add_argument
    add("file", metavar="FILE", help="a scenario or an example's name")
    add(
        "--vary",
        action="append",
        default=[],
        metavar="SETTING=VALUES",
        help="such as rules.combat_blur=0,10,20 or count=50..200:50",
    )
    add("--seeds", type=_whole(1), default=1, metavar="N", help="runs of each combination")
    add("--ticks", type=_whole(0), required=True, metavar="T", help="the length of a run")
    add("--every", type=_whole(1), default=0, metavar="N", help="a row every N ticks, from tick 0")
    add(
        "--csv",
        type=Path,
        required=True,
        metavar="OUT",
        help="one row per run; an unfinished one is resumed",
    )
    tournament = _command(commands, "tournament", "experiments.tournament", "rank IAs in an arena")
    add = tournament.add_argument
    add("file", metavar="ARENA", help="a scenario or an example's name")
    add(
        "--ia",
        action="append",
        default=[],
        metavar="IA",
        help="a name, a .py file or an exported champion",
    )
    add(
        "--rounds",
        type=_whole(1),
        default=10,
        metavar="N",
        help="seeds, each played from both sides (10)",
    )
    add("--keep", type=Path, metavar="DIR", help="write each match's scenario there")
    add("--json", action="store_true", help="print the result as JSON")
    for add in (sweep.add_argument, tournament.add_argument):
        add("--set", action="append", default=[], metavar="SETTING=VALUE", help="change a setting")
    for add in (sweep.add_argument, tournament.add_argument, _add_ancestors(commands).add_argument):
        add(
            "--seed",
            type=_whole(-(2**62)),
            metavar="S",
            help="the first seed, in place of the scenario's",
        )
        add(
            "--workers",
            type=_whole(1, 62),
            default=0,
            metavar="N",
            help="local processes; one per core by default",
        )
        add("--scheduler", default="", metavar="ADDRESS", help="run on this dask cluster")


def _add_labs(commands: Any) -> None:
    labs = commands.add_parser("lab", help="list and check guided labs").add_subparsers(
        title="commands", metavar="COMMAND", required=True
    )
    listing = _command(labs, "list", "labs.list_labs", "list the labs", guarded=False)
    listing.add_argument("--json", action="store_true", help="print a JSON list")
    add = _command(labs, "check", "labs.check", "count how often a lab's claims hold").add_argument
    add("lab", metavar="LAB", help="a lab's name, its folder, or a handout")
    add("--seeds", type=_whole(1, 100_001), default=20, metavar="N", help="play N seeds (20)")
    add("--seed", type=_whole(-(2**62)), default=1, metavar="S", help="the first seed (1)")
    add("--workers", type=_whole(1, 62), default=0, metavar="N", help="processes; one per core")
    add("--json", action="store_true", help="print the result as JSON")


def _add_class(commands: Any) -> None:
    summary = "read a class's work on a lab"
    add = _command(commands, "class", "classroom.read_class", summary, guarded=False).add_argument
    add("folder", type=Path, metavar="FOLDER", help="a folder of pupils' files, or a zip")
    add("--csv", type=Path, metavar="OUT", help="write a row for each pupil")


def _add_network(commands: Any) -> None:
    serve = _command(commands, "serve", "network.serve", "host a world, and print its invitations")
    add = serve.add_argument
    add("file", metavar="FILE", help="a scenario, a save or an example's name")
    add(
        "--listen",
        default="127.0.0.1",
        metavar="ADDRESS",
        help="this computer's address on the network",
    )
    add(
        "--port",
        type=_whole(0, 65536),
        metavar="P",
        help="replace the scenario's; 0 takes any free one",
    )
    add(
        "--link",
        action="append",
        default=[],
        metavar="INVITATION",
        help="join that domain's universe",
    )
    add(
        "--rate", type=_whole(0), default=30, metavar="N", help="ticks a second (30); 0 is no limit"
    )
    add("--ticks", type=_whole(1), metavar="N", help="stop after N more ticks")
    add("--seed", type=_whole(-(2**62)), metavar="S", help="replace the scenario's seed")
    add("--save", type=Path, metavar="OUT", help="save the run at its end")
    add("--new-invitations", action="store_true", help="void those that this port gave before")
    add("--creatures", action="store_true", help="with --json, list the living at the end")
    join = _command(
        commands, "join", "network.join", "play in a hosted world, or follow its verdicts"
    )
    join.add_argument("invitation", metavar="INVITATION")
    join.add_argument("--ia", metavar="NAME", help="an IA's name, or the path of its file")
    join.add_argument(
        "--config", type=_config, metavar="LIST", help="the IA's configuration, such as [80,true]"
    )
    join.add_argument("--name", metavar="MANAGER", help="the seat to take, or a name to go by")
    for parser in (serve, join):
        parser.add_argument("--json", action="store_true", help="print one line of JSON per event")


def command_line() -> argparse.ArgumentParser:
    """Returns the parser. Each command sets ``handler``, a ``module.function`` of this package."""
    parser = _Parser(prog="neonoe", description="With no command, opens the workbench.")
    parser.set_defaults(handler="window.show", guarded=False, files=[], later_plugins=[])
    parser.add_argument("--version", action="version", version=version("neonoe-workbench"))
    _add_plugins(parser, "plugins")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    files: dict[str, Any] = {
        "metavar": "FILE",
        "help": "a scenario, a save or an example's name",
    }

    opening = _command(
        commands, "open", "window.show", "open worlds in the workbench", guarded=False
    )
    opening.add_argument("files", nargs="*", **files)  # a launcher may have none to give

    run = _command(commands, "run", "run.run", "run worlds with no window")
    run.add_argument("files", nargs="+", **files)
    run.add_argument("--ticks", type=_whole(0), required=True, metavar="N", help="run N more ticks")
    run.add_argument(
        "--seed", type=_whole(-(2**62)), metavar="S", help="replace the scenario's seed"
    )
    run.add_argument("--csv", type=Path, metavar="OUT", help="write the measures of every tick")
    run.add_argument("--save", type=Path, metavar="OUT", help="save the run at its end")
    run.add_argument(
        "--save-every", type=_whole(1), default=0, metavar="N",
        help="with --save, also save at every Nth tick",
    )  # fmt: skip
    run.add_argument("--tree", type=Path, metavar="OUT", help="write the clades' tree, in Newick")
    run.add_argument("--lives", type=Path, metavar="OUT", help="write a CSV row for each Mino")
    run.add_argument(
        "--export", type=Path, metavar="OUT",
        help="write the living as a creature file, those with the most children first",
    )  # fmt: skip
    run.add_argument("--json", action="store_true", help="print one line of JSON per world")
    run.add_argument("--creatures", action="store_true", help="also list the living")
    run.add_argument(
        "--trace", type=_whole(1), metavar="ID",
        help="print what that creature saw, did and printed, tick by tick",
    )  # fmt: skip

    run.add_argument(
        "--set", action="append", default=[], metavar="SETTING=VALUE", help="change a setting"
    )

    _add_record(commands)
    _add_experiments(commands)
    _add_labs(commands)
    _add_class(commands)
    _add_network(commands)

    tools = commands.add_parser("ia", help="list, create and check IAs").add_subparsers(
        title="commands", metavar="COMMAND", required=True
    )
    listing = _command(
        tools, "list", "ia.list_ias", "list the IAs with their descriptions", guarded=False
    )
    listing.add_argument("--lang", metavar="L", help="the descriptions' language, such as fr")
    listing.add_argument("--json", action="store_true", help="print a JSON list")
    new = _command(
        tools, "new", "ia.new_ia", "create an IA with its dialog and texts", guarded=False
    )
    new.add_argument("name", metavar="NAME")
    new.add_argument(
        "--kind", type=str.lower, choices=("python", "rules", "brain"), default="python",
        help="Python code, a rule sheet or a brain",
    )  # fmt: skip
    convert = _command(
        tools, "convert", "ia.convert", "write a rule sheet as a Python IA", guarded=False
    )
    convert.add_argument("name", metavar="NAME", help="the sheet's name, or the path of its file")
    convert.add_argument("new", metavar="NEW", help="the name of the Python IA")
    check = _command(tools, "check", "ia.check_ia", "try an IA with every species")
    check.add_argument("name", metavar="NAME", help="an IA's name, or the path of its file")
    return parser
