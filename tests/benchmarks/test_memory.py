"""The start of the long run whose memory the benchmark follows."""

import re
import subprocess
import sys
from pathlib import Path

from tests.benchmarks import worlds


def test_50_000_creatures_in_the_window_fit_in_a_gigabyte():
    worlds.rate(worlds.herds(30), 1)  # or the compiler's memory would count
    command = [sys.executable, "-m", "tests.benchmarks", "--ticks", "20", "soak"]
    printed = subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True)
    peaks = re.findall(r"^50,000 creatures, up to tick \d+: (\d+) MB", printed, re.MULTILINE)
    assert len(peaks) == 20
    assert max(map(int, peaks)) < 1000
