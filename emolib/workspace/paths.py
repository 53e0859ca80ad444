"""Where things lie, relative to a workspace's root. dvc.yaml names the same places."""

import os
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


def find_root() -> Path | None:
    here = Path.cwd()
    return next((d for d in (here, *here.parents) if (d / PARAMS).is_file() and (d / PIPELINE).is_file()), None)


def enter() -> Path:
    """Change into the root of the workspace that holds the current folder."""
    if (root := find_root()) is None:
        raise EmolibError(f"{Path.cwd()} is not in a workspace. Change into one, or make one with `emolib init DIR`.")
    os.chdir(root)
    return root
