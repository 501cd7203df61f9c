"""The real window, at 1280 × 800 with software rendering."""

import gc
import os
import subprocess
import sys
from contextlib import contextmanager
from time import perf_counter

import numpy as np
import psutil
from pyqtgraph.util.garbage_collector import GarbageCollector
from PySide6.QtCore import QEventLoop, QTimer, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from engine.core.plugins.consent import set_guard
from engine.core.plugins.library import Library
from tests.benchmarks.worlds import opened
from workbench.shell.session.session import Session
from workbench.shell.session.worker import wait_for_workers
from workbench.window.application import open_window

_START = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
import workbench.cli.main as cli
run = QApplication.exec
def watch():
    (window,) = (w for w in QApplication.topLevelWidgets() if hasattr(w, "workspace"))
    if (document := window.workspace.document) and document.update and document.frame.tick > 1:
        print(flush=True)
        QApplication.exit()
    else:
        QTimer.singleShot(20, watch)
shown = lambda: (print(flush=True), watch())
QApplication.exec = lambda *_: (QTimer.singleShot(0, shown), run())[1]
cli.main([])
"""


def idle(seconds):
    """Unlike a loop over processEvents, this leaves the interpreter to the engine."""
    loop = QEventLoop()
    QTimer.singleShot(round(seconds * 1000), loop.quit)
    loop.exec()


@contextmanager
def showing(keys):
    QApplication.instance() or QApplication([])
    qInstallMessageHandler(lambda *_: None)  # the offscreen platform remarks on each resize
    gc.disable()  # the application collects on this thread alone
    window = open_window(Library())
    set_guard(lambda _: None)  # its IAs are ours, and nobody is there to say so
    window.showNormal()
    window.resize(1280, 800)
    document = window.files.add(lambda: Session(opened(keys)))
    document.playback.set_speed(0)
    while document.jobs.pending:
        idle(0.05)
    yield window, document
    window.shut_down()
    window.hide()
    wait_for_workers()
    gc.collect()
    gc.enable()


def frame_times(keys, frames=300, close_up=False):
    """Milliseconds to take in an update and paint the world, with the charts each twelfth time:
    while it plays at full speed, then paused."""
    with showing(keys) as (window, document):

        def measure():
            times = []
            for frame in range(frames):
                idle(0.01)
                started = perf_counter()
                window.workspace.page._draw()
                window.workspace.page.view.viewport().repaint()
                if frame % 12 == 0:
                    window.charts.refresh()
                    window.charts.chart.canvas.viewport().repaint()
                times.append(1000 * (perf_counter() - started))
            return np.percentile(times, [50, 99])

        if close_up:  # every effect: illness, a selected creature, and a pace that keeps all cues
            window.workspace.page.view.zoom_by(1.3)
            document.playback.set_speed(20)
            document.selection.set([int(document.frame.creatures["id"][-1])])
        document.playback.play()
        idle(2)
        playing = measure()
        document.playback.stop()
        idle(0.5)
        return playing, measure()


def rate(keys, ticks):
    """Agent-steps a second, and the tick reached."""
    with showing(keys) as (_, document):
        found, started = [], perf_counter()
        document.playback.play()
        while document.frame.tick < ticks:
            idle(0.1)
        document.call(
            lambda s: found.extend(
                [
                    s.run.simulation.report(0, False)["agent_steps"] / (perf_counter() - started),
                    s.run.simulation.tick,
                ]
            )
        )
        while not found:
            idle(0.05)
        return found


def megabytes():
    own = psutil.Process()
    return sum(process.memory_info().rss for process in (own, *own.children())) / 1e6


def memory(keys, ticks, stretches=20):
    """At the end of each stretch of the run: its tick, its creatures and its peak of megabytes."""
    with showing(keys) as (_, document):
        collector = GarbageCollector()  # as the application has
        document.playback.play()
        length = max(1, ticks // stretches)
        for end in range(length, ticks + 1, length):
            peak = 0
            while document.frame.tick < end or not peak:
                idle(0.25)
                peak = max(peak, megabytes())
            yield end, len(document.frame.creatures), peak
        collector.timer.stop()


def start_up(**environment):
    """Seconds to the window, and to a world that moves."""
    started = perf_counter()
    with subprocess.Popen(
        [sys.executable, "-c", _START],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | environment,
    ) as process:
        return [process.stdout.readline() and perf_counter() - started for _ in range(2)]
