"""Label smoothing, MWLE, LLE and EWLLE.

`onehot` is (rows, labels), `labels` names its columns, and `votes` is (rows, 8): how many labels of a text's
affective words name each emotion of the wheel. A row whose label is off the wheel stays one-hot.
"""

from collections.abc import Sequence

import numpy as np

from emolib.enhancement.wheel import WHEEL, gaussians, places


def smoothing(onehot: np.ndarray, epsilon: float = 0.1) -> np.ndarray:
    """d = (1 − ε) y + ε / C, for labels on the wheel and off it."""
    return (1 - epsilon) * onehot + epsilon / onehot.shape[1]


def mwle(onehot: np.ndarray, labels: Sequence[str], sigma: float = 1.0, floor: float = 0.0) -> np.ndarray:
    """d = (f_y + ε / C) / (1 + ε)."""
    place = places(labels)[onehot.argmax(1)]
    spread = (gaussians(labels, sigma)[place] + floor / len(labels)) / (1 + floor)
    return np.where(place[:, None] >= 0, spread, onehot)


def lle(onehot: np.ndarray, labels: Sequence[str], votes: np.ndarray, epsilon: float = 0.8) -> np.ndarray:
    """The true label gets ε, and the other labels share the rest by their votes; one-hot when they have none."""
    others = votes @ (np.arange(len(WHEEL))[:, None] == places(labels)) * (1 - onehot)
    return _mix(onehot, others, epsilon, onehot @ (places(labels) >= 0) > 0)


def ewlle(
    onehot: np.ndarray, labels: Sequence[str], votes: np.ndarray, weight: float, sigma: float = 1.0
) -> np.ndarray:
    """d = λ f_y + (1 - λ) · the mean of f_e over every label e of every affective word; f_y when there is none."""
    words = votes @ gaussians(labels, sigma)
    return _mix(mwle(onehot, labels, sigma), words, weight, onehot @ (places(labels) >= 0) > 0)


def taught(onehot: np.ndarray, shares: np.ndarray, weight: float, temperature: float) -> np.ndarray:
    """d = λ y + (1 − λ) p^(1/T) / Z, with a teacher's shares p. A row whose label never gets one stays one-hot."""
    return _mix(onehot, shares ** (1 / temperature), weight, onehot @ shares.any(0) > 0)


def _mix(own: np.ndarray, evidence: np.ndarray, weight: float, allowed: np.ndarray) -> np.ndarray:
    total = evidence.sum(1, keepdims=True)
    mixed = weight * own + (1 - weight) * evidence / np.where(total > 0, total, 1)
    return np.where(allowed[:, None] & (total > 0), mixed, own)
