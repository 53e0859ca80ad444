"""What is learned: each task's answers as the network should give them, and the loss over all tasks."""

import numpy as np
import torch
from scipy.special import logit
from torch.nn import functional as F

from emolib.corpus import Tasks
from emolib.methods.encoder.model import Link
from emolib.nn.losses import multi_label_focal_loss

FOCAL = {"w": 0.4, "r": 2.0}
"""The MEDA paper's."""


class Objective:
    """Answers are probabilities for labels, and for scores the deviations from the training rows' mean, or NaN."""

    def __init__(self, tasks: Tasks, training: np.ndarray) -> None:
        self.tasks = tasks
        self.kinds = np.array([task.kind for task in tasks for _ in task.targets])
        scores, known = self.kinds == "regression", np.ma.masked_invalid(training)
        middles = [sum(task.ranges[i]) / 2 if task.ranges else 0 for task in tasks for i in range(len(task.targets))]
        means, deviations = known.mean(0).filled(middles), known.std(0).filled(0)
        self.link = Link(
            means=np.where(scores, means, 0), deviations=np.where(scores & (deviations > 0), deviations, 1)
        )
        shares = (np.where(scores, 0, self.answers(training)).sum(0) + 0.5) / (len(training) + 1)
        self.prior = np.select([scores, self.kinds == "multi"], [0, logit(shares)], np.log(shares))
        """The margins of the best constant guess."""

    def answers(self, targets: np.ndarray) -> np.ndarray:
        return np.where(self.kinds == "multi", targets > 0, self._standard(targets)).astype(np.float32)

    def values(self, margins: np.ndarray) -> np.ndarray:
        return self.link(self.tasks, margins)

    def soft_answers(self, margins: np.ndarray) -> np.ndarray:
        return self._standard(self.values(margins)).astype(np.float32)

    def _standard(self, values: np.ndarray) -> np.ndarray:
        return (values - self.link.means) / self.link.deviations

    def loss(self, margins: torch.Tensor, answers: torch.Tensor, focal: bool = False) -> torch.Tensor:
        """The mean negative log-likelihood of a row. Squared error is that when half the variance is explained."""
        total = margins.new_zeros(())
        for task, span in self.tasks.spans():
            own, gold = margins[:, span], answers[:, span]
            if task.kind == "regression":
                total = total + ((own - gold.nan_to_num()) * ~gold.isnan()).square().sum()
            elif task.kind != "multi":
                total = total + F.cross_entropy(own, gold, reduction="sum")
            elif focal:
                total = total + multi_label_focal_loss(own, gold, **FOCAL) * gold.numel()
            else:
                total = total + F.binary_cross_entropy_with_logits(own, gold, reduction="sum")
        return total / len(margins)
