"""Batches of rows of like length, so that little is padded."""

import math
from collections.abc import Callable

import numpy as np
import torch

from emolib.base.errors import EmolibError

TOO_LARGE = "The device runs out of memory on a single row. Lower `max_tokens`, or choose a smaller model."
POOL = 20
"""Rows are sorted within this many batches at a time, which leaves each epoch's batches different."""


def shuffled(lengths: np.ndarray, size: int, rng: np.random.Generator, budget: int | None = None) -> list[np.ndarray]:
    """Deal an epoch's batches, as positions in `lengths`: at most `size` rows and `budget` padded tokens each."""
    order = rng.permutation(len(lengths))
    order = order[np.lexsort((lengths[order], np.arange(len(order)) // (POOL * size)))]
    batches = [order[start : start + size] for start in range(0, len(order), size)]
    if budget:
        batches = [part for batch in batches for part in split_evenly(batch, _rows_within(budget, lengths[batch[-1]]))]
    return [batches[number] for number in rng.permutation(len(batches))]


def split_evenly(batch: np.ndarray, most: int) -> list[np.ndarray]:
    """Split a batch into parts of at most `most` rows."""
    return np.array_split(batch, math.ceil(len(batch) / most))


def _rows_within(budget: int, longest: int) -> int:
    return max(1, budget // max(int(longest), 1))


def infer(
    model: torch.nn.Module, forward: Callable[[np.ndarray], torch.Tensor], lengths: np.ndarray, budget: int = 8192
) -> np.ndarray:
    """Run `forward` over all positions in `lengths`, in evaluation mode, about `budget` padded tokens at a time."""
    order = np.argsort(-lengths, kind="stable")
    model.eval()
    parts, start = [], 0
    with torch.inference_mode():
        while start < len(order):
            size = _rows_within(budget, lengths[order[start]])
            try:
                parts.append(forward(order[start : start + size]).float().cpu().numpy())
                start += size
            except torch.OutOfMemoryError:
                if size == 1:
                    raise EmolibError(TOO_LARGE) from None
                budget //= 2
    return np.concatenate(parts)[np.argsort(order)]
