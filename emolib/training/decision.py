"""From scores to labels."""

from __future__ import annotations

import numpy as np

from emolib.base.settings import Settings
from emolib.corpus import Tasks, is_neutral
from emolib.metrics import Scores, direction, labels

GRID = np.arange(0.05, 0.96, 0.025).round(3)
ENOUGH = 20
"""A label needs this many validation rows for a threshold of its own."""


def neutral_alone(tasks: Tasks, scores: Scores) -> Scores:
    """Where a row has a neutral label and others, keep the neutral one if it scores highest, and else the others."""
    task = tasks.labels
    if task is None or task.kind != "multi":
        return scores
    neutral = np.array([target == task.neutral or is_neutral(target) for target in task.targets])
    if not neutral.any():
        return scores
    span = tasks.columns(task)
    picked = scores.chosen[:, span]
    best = np.where(picked, scores.values[:, span], -np.inf).argmax(1)
    is_best = np.arange(len(neutral)) == best[:, None]
    chosen = scores.chosen.copy()
    chosen[:, span] = picked & np.where(neutral[best, None], is_best, ~neutral)
    return Scores(scores.values, chosen)


class Decision(Settings):
    """A single label is the top score. Several labels are those that reach their thresholds.

    A neutral label never comes with another. Where every training row has either it or an emotion (`Task.neutral`),
    it is chosen only when it scores highest, and the top label always counts.
    """

    thresholds: tuple[float, ...] = (0.5,)
    """There is one threshold for all labels, or one for each."""

    def __call__(self, tasks: Tasks, values: np.ndarray) -> Scores:
        chosen = np.zeros(values.shape, bool)
        if task := tasks.labels:
            own = values[:, tasks.columns(task)]
            top = np.eye(own.shape[1], dtype=bool)[own.argmax(1)]
            picked = top
            if task.kind == "multi":
                picked = own >= np.array(self.thresholds, np.float32)
                if task.neutral:
                    neutral = np.array(task.targets) == task.neutral
                    picked = np.where(top[:, neutral], top, (picked | top) & ~neutral)
            chosen[:, tasks.columns(task)] = picked
        return neutral_alone(tasks, Scores(values, chosen))

    @classmethod
    def fit(cls, tasks: Tasks, gold: np.ndarray, values: np.ndarray, metric: str) -> Decision:
        """Find the threshold that is best on validation rows. For macro F1, each frequent label then gets its own."""
        task = tasks.labels
        if task is None or task.kind != "multi":
            return cls()
        span = tasks.columns(task)
        truth = gold[:, span] > 0
        known = ~np.isnan(gold[:, span])
        picks = [cls(thresholds=(threshold,))(tasks, values).chosen[:, span] & known for threshold in GRID]
        results = [labels.multi(truth, picked, known).metrics() for picked in picks]
        if metric not in results[0]:  # a ranking measure does not depend on thresholds
            metric = "micro_f1"
        shared = GRID[np.argmax([direction(metric) * result[metric] for result in results])]
        if metric != "macro_f1":
            return cls(thresholds=(shared,))
        own = GRID[np.argmax([labels.per_label(labels.counts(truth, picked).sum(0))["f1"] for picked in picks], axis=0)]
        return cls(thresholds=tuple(np.where(truth.sum(0) >= ENOUGH, own, shared)))
