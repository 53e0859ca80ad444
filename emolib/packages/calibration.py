"""Scales and biases that turn a network's logits into probabilities, fitted on rows that it never trained on."""

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import expit, log_expit, log_softmax

from emolib.training.decision import GRID

PRIOR_STD = 1.0
"""How far a scale is expected to lie from 1, and a bias from 0. It matters only to a label with few rows."""


def fit_softmax(
    logits: np.ndarray, labels: np.ndarray, parts: np.ndarray, shares: np.ndarray
) -> tuple[float, np.ndarray]:
    """Return one scale and a bias a label, for texts in which the labels have those `shares`.

    Rows with exactly one label count. They are weighted so that every part has each of its labels equally often,
    which divides out what is common in a corpus. A row's softmax is over the labels that are known for it.
    """
    single = (labels > 0).sum(1) == 1
    logits = logits[single].astype(float)
    known = ~np.isnan(labels[single])
    gold = (labels[single] > 0).argmax(1)
    cells = pd.DataFrame({"part": parts[single], "gold": gold})
    in_cell = cells.groupby(["part", "gold"])["gold"].transform("size").to_numpy()
    in_part = cells.groupby("part")["gold"].transform("size").to_numpy()
    labels_of_part = cells.groupby("part")["gold"].transform("nunique").to_numpy()
    weights = in_part / labels_of_part / in_cell

    def cost(values: np.ndarray) -> float:
        scaled = np.where(known, (1 + values[0]) * logits + values[1:], -np.inf)
        likelihood = log_softmax(scaled, axis=1)[np.arange(len(gold)), gold]
        return float(values @ values / (2 * PRIOR_STD**2) - weights @ likelihood)

    best = minimize(cost, np.zeros(1 + logits.shape[1]), method="L-BFGS-B").x
    return 1 + best[0], best[1:] + np.log(shares)


def fit_sigmoids(logits: np.ndarray, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return each label's scale and bias (Platt 1999), from the rows for which that label is known."""

    def cost(values: np.ndarray, own: np.ndarray, signs: np.ndarray) -> float:
        likelihood = log_expit(signs * ((1 + values[0]) * own + values[1]))
        return float(values @ values / (2 * PRIOR_STD**2) - likelihood.sum())

    found = []
    for own, gold in zip(logits.T.astype(float), labels.T, strict=True):
        known = ~np.isnan(gold)
        found.append(minimize(cost, np.zeros(2), (own[known], np.where(gold[known] > 0, 1, -1)), method="L-BFGS-B").x)
    scales, biases = np.transpose(found)
    return 1 + scales, biases


def expected_f1_thresholds(logits: np.ndarray) -> np.ndarray:
    """Return for each label the threshold with the best F1, if its calibrated probabilities come true.

    That varies far less than the best F1 on a rare label's few dev rows (Lipton, Elkan & Naryanaswamy 2014).
    """
    values = expit(logits)
    f1 = [2 * (values * (values >= cut)).sum(0) / ((values >= cut).sum(0) + values.sum(0)) for cut in GRID]
    return GRID[np.argmax(f1, axis=0)]
