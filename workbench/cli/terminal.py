import re
import sys
from contextlib import nullcontext, suppress
from typing import TextIO

from tqdm import tqdm

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def say(text: str, stream: TextIO | None = None) -> None:
    """Print above any progress bar. A stranger's text must not send commands to the terminal."""
    # Remarks that nobody can read must not cost the run that they are about.
    with suppress(OSError) if stream is sys.stderr else nullcontext():
        tqdm.write(_CONTROL.sub("\ufffd", text), stream or sys.stdout)
