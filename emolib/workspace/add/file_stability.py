"""Telling whether another program is still writing a file or folder."""

import time
from pathlib import Path

import psutil

from emolib.base.files import files_under

QUIET = 3.0
QUIET_MID_LINE = 60.0
"""The seconds for which a file must have stood still; the second if it has lost its last line end."""


def signature(path: Path) -> list[tuple[str, int, int]]:
    stats = {str(file): file.stat() for file in files_under(path)}
    return [(name, stat.st_size, stat.st_mtime_ns) for name, stat in stats.items()]


def being_written(path: Path, copy: Path) -> bool:
    """Tell whether `path` is still growing or is open for writing. `copy` is its last whole version."""
    before = signature(path)
    age = time.time() - max((changed for _, _, changed in before), default=0) / 1e9
    if 0 <= age < QUIET_MID_LINE and _ends_line(copy) and not _ends_line(path):
        return True
    time.sleep(min(QUIET, max(0.0, QUIET - age)))
    return signature(path) != before or _open_for_writing(path)


def _ends_line(file: Path) -> bool:
    if not file.is_file():
        return False
    with file.open("rb") as opened:
        opened.seek(max(0, file.stat().st_size - 2))
        return b"\n" in opened.read() and file.suffix.lower() in (".csv", ".tsv", ".txt", ".jsonl")


def _open_for_writing(path: Path) -> bool:
    """Only Linux tells how other processes have opened their files."""
    processes = psutil.process_iter(["open_files"]) if psutil.LINUX else ()
    opened = (file for process in processes for file in process.info["open_files"] or ())
    return any(file.mode != "r" and Path(file.path).is_relative_to(path) for file in opened)
