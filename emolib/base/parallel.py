"""Sharing the cores among independent pieces of work, such as folds."""

import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path
from typing import TypeVar

import psutil

from emolib.base.errors import EmolibError

T = TypeVar("T")
R = TypeVar("R")


def cores() -> int:
    """Count the cores that this process may fill: OMP_NUM_THREADS, or all that its affinity and container allow."""
    if limit := os.environ.get("OMP_NUM_THREADS"):
        return max(1, int(limit.partition(",")[0]))
    import joblib  # it loads numpy, and a stage starts its watchdog from here first

    return joblib.cpu_count()


def exit_with(processes: Sequence[psutil.Process]) -> None:
    """End this process as soon as one of those has gone, even if it was killed outright."""

    def alive(process: psutil.Process) -> bool:
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    def watch() -> None:
        while all(map(alive, processes)):
            time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _start_worker(parent: int, folder: Path) -> None:
    """The folder is an argument because joblib reuses its workers for as long as their arguments stay the same."""
    exit_with([psutil.Process(parent)])
    os.chdir(folder)


def spread(work: Callable[[T], R], items: Sequence[T], workers: int) -> Iterator[R]:
    """Map `work` over `items` in order, in `workers` processes that share the cores, or here if one is enough.

    Small networks and sparse solvers scale far better over processes than over threads. Large arrays reach the
    workers as memory maps, so they are not copied for each.
    """
    if workers <= 1 or not items:
        yield from map(work, items)
        return
    import joblib

    with joblib.parallel_config(
        "loky",
        inner_max_num_threads=max(1, cores() // workers),
        initializer=_start_worker,
        initargs=(os.getpid(), Path.cwd()),
    ):
        pool = joblib.Parallel(workers, return_as="generator", batch_size=1, mmap_mode="c")
    try:
        yield from pool(map(joblib.delayed(work), items))
    except BrokenProcessPool:
        raise EmolibError(
            "A worker process was killed, perhaps for lack of memory. Run again to go on from where it stopped; "
            "OMP_NUM_THREADS=1 runs one piece at a time."
        ) from None
