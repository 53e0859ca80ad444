"""Weighing rows so that training aims at the headline metric."""

import numpy as np

from emolib.corpus import Tasks

_BALANCED = ("macro_f1", "macro_recall")
"""These metrics count a rare class as much as a frequent one."""
SMOOTHING = 1.0
"""Each class is counted with so many more rows, so that a class of one row does not make that row decide."""


def row_weights(tasks: Tasks, labels: np.ndarray, metric: str | None) -> np.ndarray | None:
    """Return a weight for each row, with a mean of 1, or None if all rows count alike.

    Only a single label is weighed. Several labels have thresholds, which are fitted to the metric afterwards.
    """
    task = tasks.labels
    if task is None or task.kind != "single" or metric not in _BALANCED or not len(labels):
        return None
    classes = np.nan_to_num(labels[:, tasks.columns(task)]).argmax(1)
    weights = 1 / (np.bincount(classes)[classes] + SMOOTHING)
    return weights / weights.mean()
