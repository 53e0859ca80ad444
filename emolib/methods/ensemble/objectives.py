"""What the paper calls a task: the class, the intensity, or one score such as valence."""

from dataclasses import dataclass

import numpy as np
import torch
from scipy.special import logit
from torch.nn import functional as F

from emolib.corpus import Task, Tasks
from emolib.metrics import default_metric, direction, measure
from emolib.training.decision import Decision


@dataclass(frozen=True)
class Objective:
    task: Task
    columns: slice
    """Its place among the corpus's targets."""

    @property
    def exclusive(self) -> bool:
        return self.task.kind in ("single", "distribution")

    def scaled(self, targets: np.ndarray) -> np.ndarray:
        """Its columns of a corpus's targets, from 0 to 1. A missing score stays NaN."""
        low, span = self._scale
        own = targets[:, self.columns]
        return (own > 0 if self.task.kind == "multi" else (own - low) / span).astype(np.float32)

    def values(self, logits: np.ndarray) -> np.ndarray:
        """Softmax for classes, sigmoid for the rest, and scores back on the corpus's own scale."""
        low, span = self._scale
        outputs = torch.from_numpy(logits)
        return low + span * (outputs.softmax(1) if self.exclusive else outputs.sigmoid()).numpy()

    def merit(self, targets: np.ndarray, logits: np.ndarray, preferred: str) -> float:
        """The `preferred` metric if it has that one, else its usual one. More is better, and undefined is 0."""
        tasks, gold, values = Tasks([self.task]), targets[:, self.columns], self.values(logits)
        found = measure(tasks, gold, Decision.fit(tasks, gold, values, preferred)(tasks, values))
        metric = preferred if preferred in found else default_metric(tasks)
        return float(np.nan_to_num(direction(metric) * found[metric]))

    @property
    def _scale(self) -> tuple[np.ndarray, np.ndarray]:
        low, high = np.transpose(self.task.ranges if self.task.kind == "regression" else [(0, 1)])
        return low, np.where(high > low, high - low, 1)


def objectives(tasks: Tasks) -> list[Objective]:
    """In the order of the targets. Intensities that belong to classes are one objective, as in the paper."""
    found = []
    for task, span in tasks.spans():
        if task.kind != "regression" or task.per_class:
            found.append(Objective(task.model_copy(update={"per_class": False}), span))
            continue
        for i, (target, scale) in enumerate(zip(task.targets, task.ranges, strict=True), span.start):
            found.append(Objective(Task(kind="regression", targets=(target,), ranges=(scale,)), slice(i, i + 1)))
    return found


class Loss:
    """One objective's loss on the training rows: cross-entropy, or squared error over the scores' variance.

    Either is then near 1 for a constant guess, so that in a sum of losses no task drowns another.
    """

    def __init__(self, objective: Objective, targets: np.ndarray, device: torch.device) -> None:
        self.objective = objective
        gold = objective.scaled(targets)
        known = ~np.isnan(gold)
        means = (np.nansum(gold, 0) + 0.5) / (known.sum(0) + 1)
        self.prior = torch.from_numpy(np.log(means) if objective.exclusive else logit(means))
        """The logits of the best constant guess, from which the output layer starts."""
        spread = max(np.nansum((gold - means) ** 2) / len(gold), 1e-4)
        self.gold = torch.from_numpy(np.nan_to_num(gold)).to(device)
        self.weights = torch.from_numpy(known / spread).float().to(device)

    def __call__(self, logits: torch.Tensor, batch: np.ndarray) -> torch.Tensor:
        logits, gold = logits.float(), self.gold[batch]
        if self.objective.exclusive:
            return F.cross_entropy(logits, gold)
        if self.objective.task.kind == "multi":
            return F.binary_cross_entropy_with_logits(logits, gold)
        return (self.weights[batch] * (logits.sigmoid() - gold).square()).sum() / len(batch)
