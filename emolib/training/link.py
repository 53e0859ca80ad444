"""Between a model's logits and a corpus's targets, for each kind of target. Scoring needs only numpy for this."""

from __future__ import annotations

import numpy as np

from emolib.base.settings import Settings
from emolib.corpus import Task, Tasks


def task_scores(task: Task, logits: np.ndarray) -> np.ndarray:
    """Classes share a softmax, each of several labels has a sigmoid, and a regression is clipped to its range."""
    if task.kind == "regression":
        return np.clip(logits, *np.transpose(task.ranges))
    if task.kind == "multi":
        with np.errstate(over="ignore"):
            return 1 / (1 + np.exp(-logits))
    odds = np.exp(logits - logits.max(1, keepdims=True))
    return odds / odds.sum(1, keepdims=True)


def label_shares(labels: np.ndarray) -> np.ndarray:
    """Each column's share is the mean of its known labels, smoothed so that it is neither 0 nor 1."""
    return (np.nansum(labels, 0) + 0.5) / ((~np.isnan(labels)).sum(0) + 1)


def task_prior(task: Task, shares: np.ndarray) -> np.ndarray:
    """These logits are the best constant guess. A regression's labels are centred, so its guess is 0."""
    from scipy.special import logit  # it takes a sixth of a second, which scoring need not wait for

    if task.kind == "regression":
        return np.zeros_like(shares)
    return logit(shares) if task.kind == "multi" else np.log(shares)


def task_labels(task: Task, targets: np.ndarray) -> np.ndarray:
    """One of several labels is 1 at any intensity. Other targets stay as they are, and so does an unknown one, NaN."""
    return np.sign(targets.clip(min=0)) if task.kind == "multi" else targets


def prior(tasks: Tasks, labels: np.ndarray) -> np.ndarray:
    """An output layer starts from these biases: `task_prior` of each task, side by side."""
    shares = label_shares(labels).astype(labels.dtype)
    return np.concatenate([task_prior(task, shares[span]) for task, span in tasks.spans()])


class Link(Settings):
    """A link for all of a corpus's tasks, in which a regression's logit counts deviations from its mean."""

    means: tuple[float, ...]
    deviations: tuple[float, ...]

    @classmethod
    def fit(cls, tasks: Tasks, targets: np.ndarray) -> Link:
        """Take the means and deviations from training rows. A score that no row has is centred on its range."""
        known = np.ma.masked_invalid(targets)
        means = np.zeros(targets.shape[1])
        deviations = np.zeros(targets.shape[1])
        for task, span in tasks.spans():
            if task.kind == "regression":
                means[span] = known.mean(0)[span].filled(np.mean(task.ranges, 1))
                deviations[span] = known.std(0)[span].filled(0)
        return cls(means=means, deviations=np.where(deviations > 0, deviations, 1))

    def __call__(self, tasks: Tasks, logits: np.ndarray) -> np.ndarray:
        """The scores are probabilities, or lie on the corpus's own scale."""
        rescaled = (logits * self.deviations + self.means).astype(np.float32)
        return np.hstack([task_scores(task, rescaled[:, span]) for task, span in tasks.spans()], dtype=np.float32)

    def labels(self, tasks: Tasks, targets: np.ndarray) -> np.ndarray:
        """A network learns a corpus's targets in this form."""
        return self._standardised(np.hstack([task_labels(task, targets[:, span]) for task, span in tasks.spans()]))

    def soft_labels(self, tasks: Tasks, logits: np.ndarray) -> np.ndarray:
        """A student learns a teacher's logits in this form."""
        return self._standardised(self(tasks, logits))

    def _standardised(self, scores: np.ndarray) -> np.ndarray:
        return ((scores - self.means) / self.deviations).astype(np.float32)
