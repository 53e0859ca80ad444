"""Batches of rows of like length, so that little is padded."""

from collections.abc import Callable

import numpy as np
import torch

POOL = 20
"""Rows are sorted within this many batches at a time, which leaves each epoch's batches different."""


def shuffled(lengths: np.ndarray, size: int, rng: np.random.Generator) -> list[np.ndarray]:
    """An epoch's batches, as positions in `lengths`."""
    order = rng.permutation(len(lengths))
    order = order[np.lexsort((lengths[order], np.arange(len(order)) // (POOL * size)))]
    return [order[start : start + size] for start in rng.permutation(range(0, len(order), size))]


def infer(
    model: torch.nn.Module, forward: Callable[[np.ndarray], torch.Tensor], lengths: np.ndarray, budget: int = 8192
) -> np.ndarray:
    """`forward` over all positions in `lengths`, in evaluation mode, about `budget` padded tokens at a time."""
    order = np.argsort(-lengths, kind="stable")
    model.eval()
    parts, start = [], 0
    with torch.inference_mode():
        while start < len(order):
            size = max(1, budget // max(int(lengths[order[start]]), 1))
            parts.append(forward(order[start : start + size]).float().cpu().numpy())
            start += size
    return np.concatenate(parts)[np.argsort(order)]
