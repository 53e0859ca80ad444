"""Weighing classes so that training aims at the headline metric."""

import numpy as np

from emolib.corpus import Tasks

_BALANCED = ("macro_f1", "macro_recall")
"""These metrics count a rare class as much as a frequent one."""
SMOOTHING = 1.0
"""Each class is counted with so many more rows, so that a class of one row does not make that row decide."""


def class_weights(tasks: Tasks, labels: np.ndarray, metric: str | None) -> np.ndarray | None:
    """Return a weight for each class of these training rows, or None if all count alike.

    Only a single label is weighed. Several labels have thresholds, which are fitted to the metric afterwards.
    """
    task = tasks.labels
    if task is None or task.kind != "single" or metric not in _BALANCED:
        return None
    return 1 / (np.nansum(labels[:, tasks.columns(task)], 0) + SMOOTHING)


def row_weights(tasks: Tasks, labels: np.ndarray, metric: str | None) -> np.ndarray | None:
    """Return the weight of each row's class, scaled to a mean of 1."""
    by_class = class_weights(tasks, labels, metric)
    if by_class is None or tasks.labels is None or not len(labels):
        return None
    weights = np.nan_to_num(labels[:, tasks.columns(tasks.labels)]) @ by_class
    return weights / weights.mean()
