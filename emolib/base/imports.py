"""Importing large libraries quickly."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def without_collection() -> Iterator[None]:
    """Spare the garbage collector, now and at exit, the many objects that imports make, all of which stay alive."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
