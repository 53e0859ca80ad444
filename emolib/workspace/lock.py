"""A workspace has one run at a time, and one editor of its settings at a time."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from emolib.base.progress import say
from emolib.workspace import paths

FILE = paths.STATE / "run.lock"
EDITING = paths.STATE / "edit.lock"


def held(log: Callable[[str], None] = say) -> AbstractContextManager[None]:
    """Wait for any other run to end."""
    return _locked(FILE, lambda: log("Another run is using this workspace. Waiting for it to end."))


def editing() -> AbstractContextManager[None]:
    """Wait for any other command that changes params.yaml, the copies in inputs/ or the pipeline's files."""
    return _locked(EDITING, lambda: say("Another command is changing this workspace. Waiting for it to end."))


@contextmanager
def _locked(file: Path, before_waiting: Callable[[], None]) -> Iterator[None]:
    """A thread may nest this, and the system frees the lock of a killed process."""
    file.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(file.resolve(), is_singleton=True)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        before_waiting()
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
