"""Speed against Mesa, against MAgent2 and against itself, and memory."""

import argparse
import json
import os
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path
from statistics import harmonic_mean, median
from tempfile import TemporaryDirectory

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from tests.benchmarks import magent_side, worlds


def medians(measure):
    """Each round measures both sides in turn, so that a slow minute falls on both."""
    return map(median, zip(*(measure(seed) for seed in range(1, OPTIONS.rounds + 1)), strict=True))


def can_import(python, module):
    command = [python, "-c", f"import {module}"]
    return shutil.which(python) and not subprocess.run(command, capture_output=True).returncode


def mesa(name, seed):
    script = Path(__file__).with_name("mesa_side.py")
    return json.loads(subprocess.check_output([OPTIONS.mesa, script, name, str(seed)]))


def creatures():
    """crowd and a 49-cell scan, against Mesa's wolves and sheep"""

    def both(seed):
        theirs = mesa("wolf_sheep", seed)
        return (
            theirs["rate"],
            theirs["agents"],
            worlds.rate(worlds.crowd(), 300, seed),
            *(  # one lasts under a second, and Mesa's several
                harmonic_mean([worlds.rate(worlds.crowd(ia), 300, seed) for _ in range(10)])
                for ia in ("RulesIA", "BrainIA")
            ),
            *(worlds.rate(worlds.scanners(managers), 30, seed) for managers in (1, 2)),
        )

    theirs, agents, crowd, sheets, brains, scanners, shared = medians(both)
    print(f"Mesa wolf-sheep: {theirs:,.0f} agent-steps/s, {agents:,.0f} animals on average")
    print(f"crowd: {crowd:,.0f}, {crowd / theirs:.1f}× (target 8)")
    print(f"crowd with RulesIA: {sheets:,.0f}, {sheets / theirs:.1f}× (target 25)")
    print(f"crowd with BrainIA: {brains:,.0f}, {brains / theirs:.1f}× (target 15)")
    print(f"49-cell scan: {scanners:,.0f}, {scanners / theirs:.2f}× (target 1)")
    print(f"the same with two managers: {shared:,.0f}, {shared / theirs:.2f}×")


def food_web():
    """forest against crowd, both with RulesIA"""
    pair = worlds.example("forest"), worlds.crowd("RulesIA")
    forest, crowd = medians(lambda seed: [worlds.rate(keys, 1000, seed) for keys in pair])
    print(f"forest: {forest:,.0f} against {crowd:,.0f}, {forest / crowd:.2f}× (target 0.7)")


def fields():
    """crowd with four fields that cover the map, against crowd, both with RulesIA"""
    pair = worlds.with_four_fields(worlds.crowd("RulesIA")), worlds.crowd("RulesIA")
    laden, bare = medians(lambda seed: [worlds.rate(keys, 1000, seed) for keys in pair])
    print(
        f"four fields: {laden:,.0f} against {bare:,.0f}, {bare / laden:.2f}× the time (at most 1.2)"
    )


def boids():
    """400 boids, against Mesa's"""

    def both(seed):
        theirs, keys = mesa("boids", seed), worlds.mesa_flock()
        return (
            theirs["rate"],
            theirs["neighbours"],
            harmonic_mean([worlds.rate(keys, 100, seed) for _ in range(200)]),  # one lasts 15 ms
            worlds.neighbours(keys, 100, seed),
        )

    theirs, their_neighbours, ours, neighbours = medians(both)
    print(f"Mesa boids: {theirs:,.0f} agent-steps/s, {their_neighbours:.0f} neighbours")
    print(f"boids: {ours:,.0f}, {neighbours:.0f} neighbours, {ours / theirs:.0f}× (target 200)")


def learning():
    """the PettingZoo environment, against MAgent2's battle"""
    from engine.experiments import parallel_env

    def both(side, seed):
        command = [OPTIONS.magent, magent_side.__file__, str(side), str(seed)]
        theirs = json.loads(subprocess.check_output(command).splitlines()[-1])
        keys = worlds.herds(round(theirs[2]), power=1000, vision=3)
        return *theirs, *magent_side.rates(parallel_env(keys, "m0", move_radius=1), seed)

    line = "{:,.0f} steps/s, {:,.0f} agent-steps/s, {:,.0f} agents that see {:,.0f} numbers"
    for side in (45, 200):
        found = list(medians(partial(both, side)))
        print(f"MAgent2 battle: {line.format(*found[:4])}")
        print(f"parallel_env: {line.format(*found[4:])}, {found[5] / found[1]:.2f}×")


def scale():
    """the cost of an agent at two sizes"""
    for build, count, ticks in (
        (worlds.flock, 100_000, 50),
        (worlds.herds, 50_000, 20),
        (worlds.foragers, 10_000, 200),
    ):
        small, large = medians(partial(at_two_sizes, build, count, ticks))
        cost = f"{1e6 / large:.2f} µs each, {small / large:.2f}× that of a tenth"
        print(f"{count:,} {build.__name__}: {cost} (target 1.3)")


def at_two_sizes(build, count, ticks, seed):
    return [worlds.rate(build(size), ticks, seed) for size in (count // 10, count)]


def tenfold():
    """time and memory at ten times crowd's size, with genes, disease and events on"""
    from tests.benchmarks import window

    for ia, ticks in (("RulesIA", 200), ("BasicIA", 40)):
        small, large = medians(
            partial(at_two_sizes, partial(worlds.eventful, ia=ia), 30_000, ticks)
        )
        print(f"30,000 with {ia}: {1e6 / large:.2f} µs each, {small / large:.2f}× that of a tenth")
    for count in (3000, 30_000):
        *_, (tick, alive, peak) = window.memory(worlds.eventful(count, "RulesIA"), 2000, 4)
        print(f"{count:,} with RulesIA, {alive:,} at tick {tick:,}: {peak:.0f} MB in the window")


def managers():
    """two managers against one"""
    one, two = medians(lambda seed: [worlds.rate(worlds.herds(3000, n), 100, seed) for n in (1, 2)])
    print(f"two managers: {two:,.0f} against {one:,.0f}, {two / one:.2f}× (target 1.4)")


def frames():
    """the time to paint a frame"""
    from tests.benchmarks import window

    for build in (worlds.flock, worlds.herds):
        (playing, worst), (paused, _) = window.frame_times(build(10_000))
        times = f"{playing:.1f} ms, p99 {worst:.1f}, paused {paused:.1f}"
        print(f"frame of 10,000 {build.__name__}: {times}, {playing / paused:.2f}× (target 1.25)")
    (playing, worst), _ = window.frame_times(worlds.busy_herd(500), close_up=True)
    print(f"frame of 500 in close-up: {playing:.1f} ms, p99 {worst:.1f} (target 16.7)")


def in_window():
    """the tick rate with and without the window"""
    from tests.benchmarks import window

    for name, keys, ticks in (
        ("crowd", worlds.crowd(), 400),
        ("10,000 boids", worlds.flock(10_000), 800),
    ):

        def both(_, keys=keys, ticks=ticks):
            watched, reached = window.rate(keys, ticks)
            return watched, worlds.rate(keys, reached)

        watched, alone = medians(both)
        print(f"{name} in the window: {watched / alone:.2f}× (target 0.7)")


def start_up():
    """from the command to a window, and to a moving world"""
    from tests.benchmarks import window

    with TemporaryDirectory() as cache:
        cold = window.start_up(XDG_CACHE_HOME=cache)
    print("first start: a window in {:.1f} s, moving in {:.1f} s".format(*cold))
    warm = medians(lambda _: window.start_up())
    print("later: a window in {:.2f} s (target 2), moving in {:.1f} s".format(*warm))


def watch_memory(keys, ticks):
    from tests.benchmarks import window

    for tick, count, peak in window.memory(keys, OPTIONS.ticks or ticks):
        print(f"{count:,} creatures, up to tick {tick:,}: {peak:.0f} MB (target 1,000)", flush=True)


def memory():
    """megabytes with 50,000 BasicIA creatures (one hour)"""
    watch_memory(worlds.herds(50_000), 10_000)


def soak():
    """megabytes over 100,000 ticks (two hours)"""
    watch_memory(worlds.mostly_asleep(50_000, 1000), 100_000)


PARTS = {
    part.__name__: part
    for part in (
        creatures,
        food_web,
        fields,
        boids,
        learning,
        scale,
        tenfold,
        managers,
        frames,
        in_window,
        start_up,
        memory,
        soak,
    )
}
QUICK = [name for name in PARTS if name not in ("memory", "soak")]
parser = argparse.ArgumentParser(
    prog="python -m tests.benchmarks",
    description=__doc__,
    epilog="\n".join(f"{name:11}{part.__doc__}" for name, part in PARTS.items()),
    formatter_class=argparse.RawDescriptionHelpFormatter,
)
parser.add_argument("--mesa", default=sys.executable, help="a Python that has Mesa")
parser.add_argument("--magent", default=sys.executable, help="a Python that has MAgent2")
parser.add_argument("--rounds", type=int, default=5, help="the seeds that a median is taken over")
parser.add_argument("--ticks", type=int, default=0, help="another length for memory and soak")
parser.add_argument("parts", nargs="*", default=QUICK, help="by default, all but memory and soak")
OPTIONS = parser.parse_args()
if unknown := [name for name in OPTIONS.parts if name not in PARTS]:
    parser.error(f"no part is called {unknown[0]}: choose among {', '.join(PARTS)}")
if {"creatures", "boids"} & set(OPTIONS.parts) and not can_import(OPTIONS.mesa, "mesa"):
    parser.error(f"{OPTIONS.mesa} cannot import Mesa: name a Python that can with --mesa")
if "learning" in OPTIONS.parts and not can_import(OPTIONS.magent, "magent2"):
    parser.error(f"{OPTIONS.magent} cannot import MAgent2: name a Python that can with --magent")
if len(OPTIONS.parts) == 1:
    with TemporaryDirectory() as home:
        os.environ["NEONOE_HOME"] = home
        PARTS[OPTIONS.parts[0]]()
else:  # a process for each, or one part's memory would count in the next
    options = [f"--{name}={value}" for name, value in vars(OPTIONS).items() if name != "parts"]
    for name in OPTIONS.parts:
        subprocess.run([sys.executable, "-m", "tests.benchmarks", *options, name], check=True)
