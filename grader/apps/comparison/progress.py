"""Progress on standard error: a spinner on a terminal; in a notebook or a log, a line at times."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console

QUIET_SECONDS = 2.0


@contextmanager
def progress_line() -> Iterator[Callable[[str], None]]:
    """Give a function that names the step in hand."""
    # Left to itself, Rich would leave an empty widget in a notebook after every comparison.
    console = Console(stderr=True, force_jupyter=False, force_terminal=sys.stderr.isatty())
    shown = time.monotonic()

    def log(step: str) -> None:
        nonlocal shown
        if time.monotonic() - shown >= QUIET_SECONDS:
            console.print(step)
            shown = time.monotonic()

    if console.is_terminal:
        with console.status("Reading") as status:
            yield status.update
    else:
        yield log
