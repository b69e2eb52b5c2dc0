"""One line of progress, which reads alike in a terminal, a notebook and a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

QUIET_SECONDS = 2.0
PAUSE_SECONDS = 0.25
WIDTH = 40


@contextmanager
def progress_line() -> Iterator[Callable[[str], None]]:
    """Give a function that shows its message on standard error, once the work has proved slow."""
    due = time.monotonic() + QUIET_SECONDS
    shown = False

    def show(message: str) -> None:
        nonlocal due, shown
        if time.monotonic() >= due:
            due, shown = time.monotonic() + PAUSE_SECONDS, True
            print(f"\r{message:<{WIDTH}}", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if shown:
            print(f"\r{'':<{WIDTH}}\r", end="", file=sys.stderr, flush=True)
