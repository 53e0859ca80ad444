"""Sharing the cores among independent pieces of work, such as folds."""

import multiprocessing
import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

import psutil

from emolib.base.errors import EmolibError

T = TypeVar("T")
R = TypeVar("R")


def cores() -> int:
    """The cores that this process may fill: OMP_NUM_THREADS, which the numeric libraries obey too, or all."""
    if limit := os.environ.get("OMP_NUM_THREADS"):
        return max(1, int(limit.partition(",")[0]))
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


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


def _follow(parent: int) -> None:
    exit_with([psutil.Process(parent)])


def spread(work: Callable[[T], R], items: Sequence[T], workers: int) -> Iterator[R]:
    """Map `work` over `items` in order, in `workers` processes that share the cores, or here if one is enough.

    Small networks and sparse solvers scale far better over processes than over threads.
    """
    if workers <= 1 or not items:
        yield from map(work, items)
        return
    before = dict(os.environ)
    os.environ["OMP_NUM_THREADS"] = str(max(1, cores() // workers))
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _follow, (os.getpid(),))
    try:
        try:
            results = pool.map(work, items)
        finally:
            os.environ.clear()
            os.environ.update(before)
        yield from results
    except BrokenProcessPool:
        raise EmolibError(
            "A worker process was killed, perhaps for lack of memory. Run again to go on from where it stopped; "
            "OMP_NUM_THREADS=1 runs one piece at a time."
        ) from None
    except BaseException:
        for worker in multiprocessing.active_children():
            worker.kill()
        raise
    finally:
        pool.shutdown(cancel_futures=True)
