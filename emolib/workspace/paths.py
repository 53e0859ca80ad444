"""Where things lie, relative to a workspace's root."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from emolib.base.errors import EmolibError
from emolib.base.root import PARAMS as PARAMS
from emolib.base.root import PIPELINE as PIPELINE
from emolib.base.root import PLUGINS as PLUGINS
from emolib.base.root import find_root as find_root
from emolib.stage_table import STAGES

LOCK = Path("dvc.lock")
INPUTS = Path("inputs")

RAW = STAGES["fetch"].output
CORPORA = STAGES["ingest"].output
TOKENS = STAGES["preprocess"].output
SUSPECTS = STAGES["suspect"].output
WORDLISTS = STAGES["parse"].output
LEXICONS = STAGES["merge"].output
FEATURES = STAGES["featurize"].output
TARGETS = STAGES["enhance"].output
MODELS = STAGES["train"].output
PREDICTIONS = Path("data/predictions")
RUNS = Path("data/runs")
EVALUATIONS = STAGES["evaluate"].output
PACKAGES = STAGES["package"].output
MEASURES = STAGES["measure"].output
REPORT = STAGES["report"].output / "index.html"

METRICS = Path("results/metrics")
RECORDS = Path("results/runs")
PACKAGE_RECORDS = Path("results/packages")
ACCEPTED = Path("results/accepted.json")

CODE = Path(".emolib/code")
STAMPS = Path(".emolib/stamps.json")
STATE = Path(".emolib/state")
LAST_RUN = STATE / "last-run"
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


def enter() -> Path:
    """Change into the root of the workspace that holds the current folder."""
    found = find_root()
    if found is None:
        raise EmolibError(f"{Path.cwd()} is not in a workspace. Change into one, or make one with `emolib init DIR`.")
    os.chdir(found)
    return found
