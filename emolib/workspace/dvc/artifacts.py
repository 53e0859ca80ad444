"""Outputs as they were in another version, straight from DVC's cache.

The cache's files never change, so this takes none of DVC's locks and is safe while the pipeline runs.
"""

import os
import shutil
import time
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

from filelock import FileLock
from ruamel.yaml import YAML, YAMLError

from emolib.base.errors import EmolibError
from emolib.base.files import atomic, delete, read_json
from emolib.workspace import git, paths
from emolib.workspace.dvc.hashes import recorded
from emolib.workspace.history import accepted

CONFIG = Path(".dvc/config")
COPIES = paths.CACHE / "versions"
KEPT_FOR = 7 * 24 * 3600
"""Seconds after its last use that a copy is deleted."""


class NotCachedError(EmolibError):
    """An output is recorded, but its files are not on this machine."""


@dataclass(frozen=True)
class Lock:
    """The hashes that dvc.lock records."""

    outs: dict[Path, str]
    deps: dict[str, dict[Path, str]]
    """By stage: what its inputs were when it last ran."""

    @classmethod
    def parse(cls, text: str | None) -> Self:
        try:
            stages = (YAML(typ="safe").load(text or "") or {}).get("stages", {})
        except (YAMLError, AttributeError):
            raise EmolibError(f"{paths.LOCK} is damaged. Restore it from git, or delete it and build again.") from None

        outs = {path: md5 for stage in stages.values() for path, md5 in recorded(stage, "outs").items()}
        return cls(outs, {name: recorded(stage, "deps") for name, stage in stages.items()})


def materialise(rev: str, path: Path) -> Path:
    """A stage's output, such as data/models/NAME, as it was at a git revision. The copy is only for reading."""
    commit = accepted.resolve(rev)
    if (md5 := Lock.parse(git.show(commit, paths.LOCK)).outs.get(path)) is None:
        raise EmolibError(f"{path.as_posix()} was not built at {rev}. `emolib run --record` commits what is built.")
    copies = paths.root() / COPIES
    copies.mkdir(parents=True, exist_ok=True)
    copy = copies / md5
    with FileLock(copies.with_suffix(".lock")):
        try:
            if not copy.exists():
                restore(md5, copy)
        except NotCachedError:
            raise NotCachedError(f"{path.as_posix()} of {rev} is not in DVC's cache. {how_to_fetch(commit)}") from None
        os.utime(copy)
        for other in copies.iterdir():
            if time.time() - other.stat().st_mtime > KEPT_FOR:
                delete(other)
    return copy


def how_to_fetch(commit: str | None) -> str:
    """`dvc fetch` takes no single revision, and asks the remote that each revision's own config names."""
    if commit is None:
        return "`dvc fetch` brings it, if it was pushed to a remote."
    kind = "tags" if git.attempt("tag", "--points-at", commit) else "commits"
    advice = f"`dvc fetch --all-{kind}` brings it, if it was pushed to a remote."
    if "remote" not in (git.show(commit, CONFIG) or ""):
        advice += " That version names none, so first run `dvc remote add --local --default NAME URL`."
    return advice


def restore(md5: str, target: Path) -> Path:
    """Copy the file or folder that has this hash to `target`."""
    files = {Path(): _cached(md5)}
    if md5.endswith(".dir"):
        files = {Path(entry["relpath"]): _cached(entry["md5"]) for entry in read_json(_cached(md5))}
    with atomic(target) as partial:
        if not files:
            partial.mkdir()
        for name, source in files.items():
            (partial / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, partial / name)
    return target


def _cached(md5: str) -> Path:
    """The cache's file. Only a cache that is not in its usual place is worth importing DVC for."""
    root = paths.root().absolute()
    name = Path("files/md5", md5[:2], md5[2:])
    if (file := root / ".dvc/cache" / name).is_file() or (file := _configured_cache(root) / name).is_file():
        return file
    raise NotCachedError(f"{md5} is not in DVC's cache.")


@cache
def _configured_cache(root: Path) -> Path:
    from dvc.config import Config

    return Path(Config(str(root / ".dvc"))["cache"].get("dir") or root / ".dvc/cache")
