"""Printing on the terminal, safely and above any progress bar."""

import re
import sys
from contextlib import nullcontext, suppress
from typing import TextIO

from tqdm import tqdm

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def say(text: str, stream: TextIO | None = None) -> None:
    """Prints a line, without the control characters by which a text could command the terminal."""
    # Remarks that nobody can read must not cost the run that they are about.
    with suppress(OSError) if stream is sys.stderr else nullcontext():
        tqdm.write(_CONTROL.sub("\ufffd", text), stream or sys.stdout)
