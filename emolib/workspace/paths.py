"""Where things lie, relative to a workspace's root. dvc.yaml names the same places."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from emolib.base.errors import EmolibError

PARAMS = Path("params.yaml")
PIPELINE = Path("dvc.yaml")
LOCK = Path("dvc.lock")
INPUTS = Path("inputs")

RAW = Path("data/raw")
CORPORA = Path("data/corpora")
TOKENS = Path("data/tokens")
WORDLISTS = Path("data/wordlists")
LEXICONS = Path("data/lexicons")
FEATURES = Path("data/features")
TARGETS = Path("data/targets")
MODELS = Path("data/models")
PREDICTIONS = Path("data/predictions")
RUNS = Path("data/runs")
EVALUATIONS = Path("data/evaluations")
SUSPECTS = Path("data/suspects")
REPORT = Path("data/report/index.html")

METRICS = Path("results/metrics")
RECORDS = Path("results/runs")
ACCEPTED = Path("results/accepted.json")

STAMPS = Path(".emolib/code")
STATE = Path(".emolib/state")
CACHE = Path(".emolib/cache")

_root: ContextVar[Path | None] = ContextVar("root", default=None)


def root() -> Path:
    """Return the folder that these paths are relative to: the current one, unless `at` names another."""
    return _root.get() or Path()


@contextmanager
def at(folder: Path) -> Iterator[None]:
    """Read another workspace, in this thread alone. All that loading a model reads honours this; building does not."""
    token = _root.set(folder)
    try:
        yield
    finally:
        _root.reset(token)


def find_root() -> Path | None:
    here = Path.cwd()
    return next((d for d in (here, *here.parents) if (d / PARAMS).is_file() and (d / PIPELINE).is_file()), None)


def enter() -> Path:
    """Change into the root of the workspace that holds the current folder."""
    if (found := find_root()) is None:
        raise EmolibError(f"{Path.cwd()} is not in a workspace. Change into one, or make one with `emolib init DIR`.")
    os.chdir(found)
    return found
