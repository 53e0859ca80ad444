"""One run at a time in a workspace."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout

from emolib.base.progress import say
from emolib.workspace import paths

FILE = paths.STATE / "run.lock"


@contextmanager
def held(tell: Callable[[str], None] = say) -> Iterator[None]:
    """Wait for any other run to end. A thread may nest this, and the system frees the lock of a killed process."""
    FILE.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(FILE.resolve(), is_singleton=True)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        tell("Another run is using this workspace. Waiting for it to end.")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
