"""One line of progress, which reads alike in a terminal, a notebook and a log."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

QUIET_SECONDS = 2.0
PAUSE_SECONDS = 0.5
WIDTH = 48


@contextmanager
def progress_line() -> Iterator[Callable[[str], None]]:
    """Give a function that names the step in hand, to be shown once the work has proved slow."""
    step, start, finished = "Reading", time.monotonic(), threading.Event()

    def name_step(message: str) -> None:
        nonlocal step
        step = message

    def tick() -> None:  # in a thread, so that the clock moves during one long step too
        if finished.wait(QUIET_SECONDS):
            return
        while not finished.is_set():
            _write(f"{step} ({time.monotonic() - start:.0f} s)")
            finished.wait(PAUSE_SECONDS)
        _write("")

    clock = threading.Thread(target=tick, daemon=True)
    clock.start()
    try:
        yield name_step
    finally:
        finished.set()
        clock.join()


def _write(text: str) -> None:
    print(f"\r{text:<{WIDTH}}\r", end="", file=sys.stderr, flush=True)
