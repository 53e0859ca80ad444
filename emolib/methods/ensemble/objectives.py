"""What the paper calls a task: the class, the intensity, or one score such as valence."""

from dataclasses import dataclass

import numpy as np
import torch

from emolib.corpus import Task, Tasks
from emolib.metrics import default_metric, direction, measure
from emolib.nn.heads import task_loss
from emolib.training.decision import Decision
from emolib.training.link import label_shares, task_labels, task_prior, task_scores


@dataclass(frozen=True)
class Objective:
    task: Task
    columns: slice
    """These are its places among the corpus's targets."""

    @property
    def is_pooled(self) -> bool:
        """One output stands for several columns, of which a row has one: the intensity of whatever its class is."""
        return len(self.task.targets) < self.width

    @property
    def width(self) -> int:
        return self.columns.stop - self.columns.start

    def gold(self, targets: np.ndarray) -> np.ndarray:
        """Return what its outputs should be, on the corpus's own scale."""
        own = targets[:, self.columns]
        return np.fmax.reduce(own, axis=1, keepdims=True) if self.is_pooled else own

    @property
    def output(self) -> Task:
        """The paper scales a score to lie from 0 to 1, and predicts it through a sigmoid, as if it were a label."""
        return Task(kind="multi", targets=self.task.targets) if self.task.kind == "regression" else self.task

    def labels(self, targets: np.ndarray) -> np.ndarray:
        """Take its columns of a corpus's targets, from 0 to 1. A missing score stays NaN."""
        low, span = self._scale
        return ((task_labels(self.task, self.gold(targets)) - low) / span).astype(np.float32)

    def scores(self, logits: np.ndarray) -> np.ndarray:
        """Return a score for each of its columns: a probability, or a value on the corpus's own scale."""
        low, span = self._scale
        return np.broadcast_to(low + span * task_scores(self.output, logits), (len(logits), self.width))

    def merit(self, targets: np.ndarray, logits: np.ndarray, preferred: str) -> float:
        """Measure the `preferred` metric if it has that one, else its usual one. More is better, and undefined is 0."""
        tasks = Tasks([self.task])
        own = self.gold(targets)
        scores = self.scores(logits)[:, : own.shape[1]]
        found = measure(tasks, own, Decision.fit(tasks, own, scores, preferred)(tasks, scores))
        metric = preferred if preferred in found else default_metric(tasks)
        return float(np.nan_to_num(direction(metric) * found[metric]))

    @property
    def _scale(self) -> tuple[np.ndarray, np.ndarray]:
        low, high = np.transpose(self.task.ranges if self.task.kind == "regression" else [(0, 1)])
        return low, np.where(high > low, high - low, 1)


def objectives(tasks: Tasks, one_intensity: bool = False) -> list[Objective]:
    """They follow the order of the targets. Intensities that belong to classes are one objective, as in the paper.

    That objective has an output for each class, or with `one_intensity` a single one.
    """
    found = []
    for task, span in tasks.spans():
        if task.per_class and one_intensity:
            lows, highs = zip(*task.ranges, strict=True)
            pooled = Task(kind="regression", targets=("intensity",), ranges=((min(lows), max(highs)),))
            found.append(Objective(pooled, span))
            continue
        if task.kind != "regression" or task.per_class:
            found.append(Objective(task.model_copy(update={"per_class": False}), span))
            continue
        for i, (target, scale) in enumerate(zip(task.targets, task.ranges, strict=True), span.start):
            found.append(Objective(Task(kind="regression", targets=(target,), ranges=(scale,)), slice(i, i + 1)))
    return found


class ObjectiveLoss:
    """One objective's loss on the training rows is its cross-entropy, or squared error over the scores' variance.

    Either is then near 1 for a constant guess, so that in a sum of losses no task drowns another.
    """

    def __init__(self, objective: Objective, targets: np.ndarray, device: torch.device) -> None:
        labels = objective.labels(targets)
        shares = label_shares(labels)
        self.kind = objective.task.kind
        self.labels = torch.from_numpy(labels).to(device)
        self.prior = torch.from_numpy(task_prior(objective.output, shares))
        self.precision = 1 / max(np.nansum((labels - shares) ** 2) / len(labels), 1e-4)

    def __call__(self, logits: torch.Tensor, batch: np.ndarray) -> torch.Tensor:
        labels = self.labels[batch]
        if self.kind == "regression":
            return task_loss(self.kind, logits.float().sigmoid(), labels) * self.precision / len(batch)
        count = labels.numel() if self.kind == "multi" else len(batch)
        return task_loss(self.kind, logits.float(), labels) / count
