"""Undoing an enhancer's mixing at prediction.

A network that is trained on mixed labels predicts p ≈ q M, where q has the probabilities of the true labels and row y
of M is the mean target of label y. A label that keeps more of its own share, as joy does with no neighbour on the
wheel, then wins too often. q = p M⁻¹ has no such bias.
"""

import numpy as np


def unmixing(onehot: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """Return M⁻¹ for training rows with these labels and targets. A label without rows is taken as unmixed."""
    counts = onehot.sum(0)[:, None]
    mixing = np.where(counts > 0, onehot.T @ targets / np.maximum(counts, 1), np.eye(len(counts)))
    return np.linalg.pinv(mixing, rcond=1e-4)


def unmix(probabilities: np.ndarray, inverse: np.ndarray) -> np.ndarray:
    """Return p M⁻¹, with negative values cut off and the rest scaled to sum to 1."""
    values = (probabilities @ inverse).clip(min=1e-6)
    return values / values.sum(1, keepdims=True)
