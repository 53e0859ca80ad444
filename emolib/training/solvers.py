"""One logistic regression for each label and one ridge regression for each score."""

import numpy as np
from scipy import sparse
from scipy.special import logit
from sklearn.linear_model import LogisticRegression, Ridge

from emolib.corpus import Tasks
from emolib.training.link import label_shares


def linear_weights(features: sparse.csr_array, tasks: Tasks, gold: np.ndarray, c: float) -> tuple[np.ndarray, ...]:
    """Return (features, targets) weights and biases. `c` is the inverse strength of regularisation."""
    kinds = [task.kind for task in tasks for _ in task.targets]
    weights, biases = zip(*(_solve(features, gold[:, i], kind, c) for i, kind in enumerate(kinds)), strict=True)
    return np.column_stack(weights).astype(np.float32), np.array(biases, np.float32)


def _solve(features: sparse.csr_array, gold: np.ndarray, kind: str, c: float) -> tuple[np.ndarray, float]:
    nothing = np.zeros(features.shape[1])
    if kind == "regression":
        known = ~np.isnan(gold)
        if known.sum() < 2 or not len(nothing):
            return nothing, gold[known].mean() if known.any() else 0.0
        ridge = Ridge(alpha=2 / c, solver="sparse_cg", tol=1e-3).fit(features[known], gold[known])
        return ridge.coef_, ridge.intercept_
    share = gold if kind == "distribution" else (gold > 0).astype(float)
    if share.max() == 0 or share.min() == 1 or not len(nothing):
        return nothing, logit(label_shares(share))
    labels = share > 0
    weights = None
    if kind == "distribution":  # a share s is a positive example of weight s and a negative one of weight 1 - s
        weights = np.concatenate([share, 1 - share])
        features = sparse.vstack([features, features], format="csr")
        labels = np.arange(len(weights)) < len(share)
    model = LogisticRegression(C=c, solver="liblinear", dual=True, tol=0.1, max_iter=1000, random_state=0)
    model.fit(features, labels, weights)
    return model.coef_[0], model.intercept_[0]
