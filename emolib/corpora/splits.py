"""Giving each row its split and fold.

Both come from a hash of the row's group (its document, else the key that its near copies share) and never from its
label. So correcting or adding rows moves no other row, and copies stay together. The one exception is a truncated
retweet, which joins its original when that arrives.
"""

import numpy as np
import pandas as pd

from emolib.corpora.params import SplitParams
from emolib.text.dealing import deal, groups, uniform

SMALL_FOLDS = 5
FEWEST_GROUPS = 2 * SMALL_FOLDS


def plan(frame: pd.DataFrame, params: SplitParams, small: int, is_own: bool) -> SplitParams:
    """Settle `folds` and `refit` for these rows. Up to `small` rows are cross-validated."""
    folds = params.folds
    refit = is_own
    if not folds and len(frame) <= small and _may_be_folded(frame, params):
        folds = SMALL_FOLDS
        refit = True
    if params.refit is not None:
        refit = params.refit
    return params.model_copy(update={"folds": folds, "refit": refit and folds is not None})


def _may_be_folded(frame: pd.DataFrame, params: SplitParams) -> bool:
    """A split that the file or params.yaml asks for is kept, however small the file."""
    own = params.official and "split" in frame and (frame["split"] != "train").any()
    if own or "test" in params.model_fields_set:
        return False
    return len(set(groups(frame))) >= FEWEST_GROUPS


def assign(frame: pd.DataFrame, strata: np.ndarray, params: SplitParams) -> tuple[np.ndarray, np.ndarray]:
    """Return each row's split and fold. Under k-fold no row is `test`; with a single split every fold is 0."""
    keys = groups(frame)

    def share_out(rows: np.ndarray, shares: list[float], purpose: str) -> np.ndarray:
        draws = uniform(keys[rows], f"{purpose}{params.seed}")
        if params.stratify:
            return _stratified(draws, strata[rows], np.array(shares))
        return np.searchsorted(np.cumsum(shares)[:-1], draws, side="right")

    split = np.full(len(frame), "train", object)
    fold = np.zeros(len(frame), np.int64)
    if params.folds:
        fold = share_out(np.arange(len(frame)), [1 / params.folds] * params.folds, "fold")
    elif params.official and "split" in frame:
        split = frame["split"].to_numpy(object).copy()

    wanted = {"dev": params.dev} if params.folds else {"test": params.test, "dev": params.dev}
    missing = {name: share for name, share in wanted.items() if name not in split}
    free = np.flatnonzero(split == "train")
    parts = share_out(free, [*missing.values(), 1 - sum(missing.values())], "split")
    split[free] = np.array([*missing, "train"], object)[parts]
    if params.folds and params.refit:
        return _without_gaps(split, fold, params.folds, uniform(keys, f"split{params.seed}"))
    return split, fold


def _without_gaps(split: np.ndarray, fold: np.ndarray, folds: int, draws: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """In a few dozen rows, chance may leave a fold without test rows or validation rows. Give it some."""
    if len(np.unique(fold)) < folds:
        fold = deal(draws, folds)
    while len(np.unique(fold[split == "dev"])) < 2:
        candidates = ~np.isin(fold, fold[split == "dev"])
        if not candidates.any():
            break
        split[draws == draws[candidates].min()] = "dev"
    return split, fold


def _stratified(draws: np.ndarray, strata: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """Hand out groups, largest first, each to the part that is furthest behind on the group's labels."""
    _, group = np.unique(draws, return_inverse=True)
    sizes = np.zeros((group.max(initial=-1) + 1, strata.max(initial=0) + 1))  # (groups, labels)
    np.add.at(sizes, (group, strata), 1)
    held = np.zeros((len(shares), sizes.shape[1]))  # (parts, labels)
    part = np.zeros(len(sizes), np.int64)
    for g in np.argsort(-sizes.sum(1), kind="stable"):
        fullness = ((held + sizes[g] / 2) @ sizes[g] + 1e-9 * held.sum(1)) / shares  # ties go to the smaller part
        part[g] = fullness.argmin()
        held[part[g]] += sizes[g]
    return part[group]
