"""Progress on standard error: bars in a terminal, lines in a log."""

import multiprocessing
import sys
from collections.abc import Iterable
from typing import TypeVar

import rich.progress
from rich.console import Console

T = TypeVar("T")

_console = Console(stderr=True)


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def track(items: Iterable[T], description: str, total: int | None = None) -> Iterable[T]:
    """Iterate behind a bar. Worker processes show none, since theirs would overwrite each other."""
    if not _console.is_terminal or multiprocessing.parent_process():
        return items
    return rich.progress.track(items, description, total=total, console=_console, transient=True)
