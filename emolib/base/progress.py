"""Progress on standard error: bars in a terminal, and in a log a line whenever it has been silent for a while."""

import multiprocessing
import sys
import threading
import time
from collections.abc import Iterable, Iterator, Sized
from contextlib import contextmanager
from typing import TypeVar

from rich.console import Console

T = TypeVar("T")

SILENCE = 15.0
"""After so many seconds without a line, a log is told how far the work has come."""

_console = Console(stderr=True)
_last_line = 0.0


def say(message: str) -> None:
    global _last_line
    _last_line = time.monotonic()
    print(message, file=sys.stderr, flush=True)


def track(items: Iterable[T], description: str, total: int | None = None) -> Iterable[T]:
    """Iterate behind a bar. Worker processes show none, since theirs would overwrite each other."""
    if not _console.is_terminal:
        return _logged(items, description, len(items) if isinstance(items, Sized) else total)
    if multiprocessing.parent_process():
        return items
    import rich.progress  # it would slow a cold start

    return rich.progress.track(items, description, total=total, console=_console, transient=True)


@contextmanager
def heartbeat(name: str) -> Iterator[None]:
    """Tell a log that work goes on, even inside one long call that counts nothing."""
    started = time.monotonic()
    ended = threading.Event()

    def beat() -> None:
        while not ended.wait(SILENCE / 3):
            if _silent_since(started) >= 2 * SILENCE:
                say(f"{name}: still working after {_duration(time.monotonic() - started)}.")

    if not _console.is_terminal:
        threading.Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        ended.set()


def _logged(items: Iterable[T], description: str, total: int | None) -> Iterator[T]:
    started = time.monotonic()
    for done, item in enumerate(items, 1):
        yield item
        if _silent_since(started) >= SILENCE:
            count = f"{done:,} of {total:,}" if total else f"{done:,}"
            say(f"{description.strip()}: {count} done after {_duration(time.monotonic() - started)}.")


def _silent_since(started: float) -> float:
    return time.monotonic() - max(started, _last_line)


def _duration(seconds: float) -> str:
    return f"{seconds:.0f} s" if seconds < 120 else f"{seconds / 60:.0f} min"
