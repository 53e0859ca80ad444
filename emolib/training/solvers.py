"""One logistic regression for each label and one ridge regression for each score."""

from functools import partial

import numpy as np
import sklearn
from scipy import sparse
from scipy.special import logit
from sklearn.linear_model import LogisticRegression, Ridge

from emolib.base.parallel import cores, spread
from emolib.corpus import Tasks
from emolib.training.link import label_shares

WORTH_WORKERS = 20_000_000
"""From so many stored values times targets, solving takes longer than starting a process for each core."""


def linear_weights(
    features: sparse.csr_array, tasks: Tasks, gold: np.ndarray, c: float, row_weights: np.ndarray | None = None
) -> tuple[np.ndarray, ...]:
    """Return (features, targets) weights and biases. `c` is the inverse strength of regularisation.

    `row_weights` count for a single label alone. A row whose target is NaN is left out for that target.
    """
    problems = list(zip(gold.T, [task.kind for task in tasks for _ in task.targets], strict=True))
    # Threads would share liblinear's one random generator, and no run would repeat.
    workers = min(cores(), len(problems)) if features.nnz * len(problems) >= WORTH_WORKERS else 1
    weights, biases = zip(*spread(partial(_solve, features, c, row_weights), problems, workers), strict=True)
    return np.column_stack(weights).astype(np.float32), np.array(biases, np.float32)


def _solve(
    features: sparse.csr_array, c: float, row_weights: np.ndarray | None, problem: tuple[np.ndarray, str]
) -> tuple[np.ndarray, float]:
    gold, kind = problem
    weights = row_weights if kind == "single" else None
    nothing = np.zeros(features.shape[1])
    known = ~np.isnan(gold)
    if not known.all():
        features = features[known]
        gold = gold[known]
        weights = None if weights is None else weights[known]
    if kind == "regression":
        if len(gold) < 2 or not len(nothing):
            return nothing, gold.mean() if len(gold) else 0.0
        ridge = Ridge(alpha=2 / c, solver="sparse_cg", tol=1e-3).fit(features, gold)
        return ridge.coef_, ridge.intercept_
    share = gold if kind == "distribution" else (gold > 0).astype(float)
    if (share == 0).all() or (share == 1).all() or not len(nothing):
        return nothing, logit(label_shares(share))
    labels = share > 0
    if kind == "distribution":  # a share s is a positive example of weight s and a negative one of weight 1 - s
        weights = np.concatenate([share, 1 - share])
        features = sparse.vstack([features, features], format="csr")
        labels = np.arange(len(weights)) < len(share)
    model = LogisticRegression(C=c, solver="liblinear", dual=True, tol=0.1, max_iter=1000, random_state=0)
    with sklearn.config_context(assume_finite=True, skip_parameter_validation=True):  # on few rows, checks take longest
        model.fit(features, labels, weights)
    return model.coef_[0], model.intercept_[0]
