"""Timing rivals in turn within one run, and recording the result."""

import platform
import re
import statistics
import time
from collections.abc import Callable, Mapping
from pathlib import Path

from emolib.base.files import read_json, write_json
from emolib.base.parallel import cores

RESULTS = Path(__file__).parent.parent / "results/benchmarks"


def race(rivals: Mapping[str, tuple[Callable[[], object], int]], rounds: int = 3) -> dict[str, float]:
    """The median items a second of each (work, items), after one unmeasured round. Rivals take turns."""
    rates: dict[str, list[float]] = {name: [] for name in rivals}
    for _ in range(rounds + 1):
        for name, (work, items) in rivals.items():
            started = time.perf_counter()
            work()
            rates[name].append(items / (time.perf_counter() - started))
    return {name: statistics.median(values[1:]) for name, values in rates.items()}


def record(benchmark: str, title: str, unit: str, figures: Mapping[str, float], method: str) -> None:
    """Print one table and store it under its title. For a rate from `race`, ours comes first."""
    print(f"{title} ({unit})")
    ours = next(iter(figures.values()))
    for name, value in figures.items():
        print(f"  {name:48} {value:14,.2f} {ours / value:8.2f}x")
    path = RESULTS / f"{benchmark}.json"
    entry = {
        "unit": unit,
        "figures": {name: float(f"{value:.4g}") for name, value in figures.items()},
        "method": method,
        "machine": f"{cores()} cores of {_processor()}, {platform.system()}",
    }
    write_json(path, (read_json(path) if path.exists() else {}) | {title: entry})


def _processor() -> str:
    """Its name, and the instructions that decide how fast 8-bit integers and bfloat16 are."""
    info = Path("/proc/cpuinfo").read_text() if Path("/proc/cpuinfo").exists() else ""
    name = re.search(r"model name\s*: (.*)", info)
    known = {"avx2": "AVX2", "avx512_vnni": "VNNI", "avx512_bf16": "bfloat16"}
    has = ", ".join(known[flag] for flag in known if flag in info.split())
    return (name[1] if name else platform.processor()) + (f" ({has})" if has else "")
