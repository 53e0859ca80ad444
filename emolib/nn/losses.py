"""Losses for multi-label targets. Each takes (rows, labels) logits and labels of 0 or 1, and returns a mean."""

import torch
from torch.nn import functional as F


def binary_focal_loss(logits: torch.Tensor, labels: torch.Tensor, alpha: float, r: float) -> torch.Tensor:
    """-α_t (1 - p_t)^r log p_t (Lin et al. 2017). p_t and α_t are p and α for a label that is present, else 1 less."""
    signed = logits.float() * (2 * labels - 1)
    weight = labels * alpha + (1 - labels) * (1 - alpha)
    return -(weight * _power(-signed, r) * F.logsigmoid(signed)).mean()


def multi_label_focal_loss(logits: torch.Tensor, labels: torch.Tensor, w: float, r: float) -> torch.Tensor:
    """The mean over a row's pairs (k present, l absent) of [w (1 - p_k)^r + (1 - w) p_l^r] · exp(-(p_k - p_l)).

    Each term is a factor of k times a factor of l, so the sum over pairs is a product of sums. A row without a pair
    adds nothing, and an unknown label, NaN, is in no pair.
    """
    logits = logits.float()
    is_present = labels.nan_to_num()
    is_absent = (1 - labels).nan_to_num()
    present = is_present * torch.exp(-logits.sigmoid())
    absent = is_absent * torch.exp(logits.sigmoid())
    missed = (present * _power(-logits, r)).sum(1)
    spurious = (absent * _power(logits, r)).sum(1)
    pairs = is_present.sum(1) * is_absent.sum(1)
    return ((w * missed * absent.sum(1) + (1 - w) * present.sum(1) * spurious) / pairs.clamp(min=1)).mean()


def multi_label_loss(logits: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    """The loss of BP-MLL (Zhang & Zhou 2006): the mean over pairs of exp(-(p_k - p_l))."""
    return multi_label_focal_loss(logits, labels, w=0.5, r=0)


def _power(logits: torch.Tensor, r: float) -> torch.Tensor:
    """sigmoid(logits)^r, with a finite gradient where the sigmoid rounds to 0."""
    return torch.exp(r * F.logsigmoid(logits))
