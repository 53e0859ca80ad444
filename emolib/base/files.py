"""Writing whole files or none, and hashing them."""

import glob
import hashlib
import json
import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

IGNORED = ("__pycache__", ".DS_Store", "Thumbs.db")
"""Python, the Finder and Explorer leave these in any folder that they open. .dvcignore lists them too."""


def delete(path: Path) -> None:
    """Remove a file or a folder, if it is there."""
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a temporary name beside `path`, which takes its place only if the block ends well.

    A file that is replaced keeps its mode and group. All else follows the umask, even where a library has written it
    for its owner alone, as safetensors does. So this is no way to write a secret.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        folder_mode = _mode_of_new_folder(partial)
        yield partial
        if partial.is_dir():
            for inner in (partial, *partial.rglob("*")):
                _set_mode(inner, folder_mode if inner.is_dir() else folder_mode & 0o666)
            delete(path)
        elif path.is_file():
            copy_access(path, partial)
        else:
            _set_mode(partial, folder_mode & 0o666)
        partial.replace(path)
    finally:
        delete(partial)


def copy_access(source: Path, target: Path) -> None:
    """Give a file the mode of another, and its group if we belong to that."""
    old = source.stat()
    if old.st_gid != target.stat().st_gid:
        with suppress(OSError):
            os.chown(target, -1, old.st_gid)
    _set_mode(target, stat.S_IMODE(old.st_mode))


def _mode_of_new_folder(probe: Path) -> int:
    """Ask the file system, since `os.umask` tells the mask only by changing it, for every thread."""
    delete(probe)
    probe.mkdir()
    mode = stat.S_IMODE(probe.stat().st_mode)
    probe.rmdir()
    return mode


def _set_mode(path: Path, mode: int) -> None:
    if not path.is_symlink() and stat.S_IMODE(path.stat().st_mode) != mode:
        with suppress(OSError):  # some mounts, such as FAT, have no modes
            path.chmod(mode)


def delete_partials(path: Path) -> None:
    """Remove what `atomic` left beside `path` in a process that was killed."""
    for leftover in path.parent.glob(f".{glob.escape(path.name)}.*.partial"):
        delete(leftover)


@contextmanager
def atomic_folder(path: Path) -> Iterator[Path]:
    with atomic(path) as partial:
        partial.mkdir()
        yield partial


def write_text(path: Path, text: str) -> None:
    with atomic(path) as partial:
        partial.write_text(text, encoding="utf-8", newline="\n")


def write_json(path: Path, value: Any) -> None:
    write_text(path, json.dumps(value, indent=2, ensure_ascii=False, allow_nan=False) + "\n")


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def files_under(path: Path) -> list[Path]:
    """Return a file itself, or a folder's files in order, without those that DVC is told to ignore."""
    if not path.is_dir():
        return [path] if path.exists() else []
    return sorted(
        file
        for file in path.rglob("*")
        if not any(part in IGNORED or part.endswith(".partial") for part in file.relative_to(path).parts)
        and file.is_file()
    )


def digest(path: Path) -> str:
    """Return the SHA-256 of a file, or of a folder's names and contents."""
    if path.is_dir():
        listing = "".join(f"{file.relative_to(path).as_posix()} {digest(file)}\n" for file in files_under(path))
        return hashlib.sha256(listing.encode()).hexdigest()
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
