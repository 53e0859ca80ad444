"""The loss for each kind of target. A label that is NaN is unknown, and adds nothing to a loss or its gradient.

`training.link` has the link and the prior that go with these losses.
"""

import torch
from torch.nn import functional as F

from emolib.corpus import Kind, Tasks
from emolib.nn.losses import multi_label_focal_loss


def task_loss(kind: Kind, logits: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    """Sum the cross-entropy or squared error of one task. A row's softmax is over the classes that are known for it."""
    known = ~labels.isnan()
    labels = labels.nan_to_num()
    if kind == "regression":
        return ((logits - labels) * known).square().sum()
    if kind == "multi":
        return F.binary_cross_entropy_with_logits(logits, labels, known.to(logits.dtype), reduction="sum")
    return F.cross_entropy(logits.masked_fill(~known, torch.finfo(logits.dtype).min / 2), labels, reduction="sum")


def loss(tasks: Tasks, logits: torch.Tensor, labels: torch.Tensor, focal: bool = False) -> torch.Tensor:
    """This is a row's mean negative log-likelihood, as squared error is when half the variance is explained.

    With `focal`, a multi-label task takes the MEDA paper's loss instead.
    """
    total = logits.new_zeros(())
    for task, span in tasks.spans():
        if focal and task.kind == "multi":
            mean = multi_label_focal_loss(logits[:, span], labels[:, span], w=0.4, r=2.0)
            total = total + mean * labels[:, span].numel()
        else:
            total = total + task_loss(task.kind, logits[:, span], labels[:, span])
    return total / len(logits)
