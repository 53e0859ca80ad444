"""Timing rivals in turn within one run, and recording the result."""

import platform
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

import psutil

from emolib.base.files import read_json, write_json
from emolib.base.parallel import cores
from emolib.base.progress import say
from emolib.workspace.dvc.commands import environment

RESULTS = Path(__file__).resolve().parent.parent / "results/benchmarks"


def race(rivals: Mapping[str, tuple[Callable[[], object], int]], rounds: int = 3) -> dict[str, float]:
    """The median items a second of each (work, items), after one unmeasured round. Rivals take turns."""
    rates: dict[str, list[float]] = {name: [] for name in rivals}
    for number in range(rounds + 1):
        for name, (work, items) in rivals.items():
            started = time.perf_counter()
            work()
            rates[name].append(items / (time.perf_counter() - started))
        say(f"Round {number} of {rounds}: " + "; ".join(f"{name} {found[-1]:,.1f}" for name, found in rates.items()))
    return {name: statistics.median(values[1:]) for name, values in rates.items()}


def timed(module: str, *args: str | Path, env: dict[str, str] | None = None) -> tuple[float, float]:
    """The seconds that `python -m module` takes, and the peak resident megabytes of it and its children."""
    command = [sys.executable, "-m", module, *map(str, args)]
    peak = 0
    say(f"{' '.join(command[2:])} ...")
    with tempfile.TemporaryFile("w+") as log, ThreadPoolExecutor(1) as pool:
        started = time.perf_counter()
        child = subprocess.Popen(command, env=environment() | (env or {}), stdout=log, stderr=log)
        process = psutil.Process(child.pid)
        ended = pool.submit(lambda: (child.wait(), time.perf_counter()))
        while not wait([ended], 0.05).done:
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children(recursive=True))))
        status, finished = ended.result()
        if status:
            log.seek(0)
            raise SystemExit(f"{' '.join(command)} failed:\n{log.read()}")
    say(f"  {finished - started:.2f} s, {peak / 1e6:,.0f} MB")
    return finished - started, peak / 1e6


def record(benchmark: str, title: str, unit: str, figures: Mapping[str, float], method: str) -> None:
    """Print one table and store it under its title. For a rate from `race`, ours comes first."""
    print(f"{title} ({unit}), on {cores()} cores")
    ours = next(iter(figures.values()))
    for name, value in figures.items():
        print(f"  {name:48} {value:14,.2f} {ours / value:8.2f}x")
    _store(benchmark, title, method, unit=unit, figures={name: _short(value) for name, value in figures.items()})


def record_table(benchmark: str, title: str, columns: list[str], rows: list[list], method: str) -> None:
    """Print and store a table whose rows hold a name and then figures."""
    rows = [[name, *map(_short, figures)] for name, *figures in rows]
    print(title, columns, *rows, sep="\n  ", flush=True)
    _store(benchmark, title, method, columns=columns, rows=rows)


def forget(benchmark: str, title: str) -> None:
    """Take out a table of an earlier run that this one does not bear out."""
    path = RESULTS / f"{benchmark}.json"
    write_json(path, {other: entry for other, entry in read_json(path).items() if other != title})


def _short(value: float) -> float:
    return value if isinstance(value, int) else float(f"{value:.4g}")


def _store(benchmark: str, title: str, method: str, **table: object) -> None:
    path = RESULTS / f"{benchmark}.json"
    entry = {**table, "method": method, "machine": f"{cores()} cores of {_processor()}, {platform.system()}"}
    write_json(path, (read_json(path) if path.exists() else {}) | {title: entry})


def _processor() -> str:
    """Its name, and the instructions that decide how fast 8-bit integers and bfloat16 are."""
    info = Path("/proc/cpuinfo").read_text() if Path("/proc/cpuinfo").exists() else ""
    name = re.search(r"model name\s*: (.*)", info)
    known = {"avx2": "AVX2", "avx512_vnni": "VNNI", "avx512_bf16": "bfloat16"}
    has = ", ".join(known[flag] for flag in known if flag in info.split())
    return (name[1] if name else platform.processor()) + (f" ({has})" if has else "")
