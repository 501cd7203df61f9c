"""The checks that a cell, a run of cells or a region lies on the map."""

from engine.core.errors import InputError
from engine.core.texts.message import message
from engine.neonoe.scenario.geography import Region, Runs


def check_on_map(x: int, y: int, width: int, height: int, place: str) -> None:
    if x >= width or y >= height:
        raise InputError(message("error.off_map", x=x, y=y, width=width, height=height), place)


def check_runs_on_map(runs: Runs, size: tuple[int, int], place: str) -> None:
    for rank, (x, y, length) in enumerate(runs, 1):
        for end in (x, x + length - 1):
            check_on_map(end, y, *size, f"{place}[{rank}]")


def check_region_on_map(region: Region, size: tuple[int, int], place: str) -> None:
    for key, corner in (("from", region.start), ("to", region.end)):
        check_on_map(*corner, *size, f"{place}.{key}")
