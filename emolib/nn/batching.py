"""Batches of rows of like length, so that little is padded."""

from collections.abc import Callable

import numpy as np
import torch

from emolib.base.errors import EmolibError

TOO_LARGE = "The device runs out of memory on a single row. Lower `max_tokens`, or choose a smaller model."
POOL = 20
"""Rows are sorted within this many batches at a time, which leaves each epoch's batches different."""


def shuffled(lengths: np.ndarray, size: int, rng: np.random.Generator, budget: int | None = None) -> list[np.ndarray]:
    """An epoch's batches, as positions in `lengths`: at most `size` rows, and at most `budget` padded tokens."""
    order = rng.permutation(len(lengths))
    order = order[np.lexsort((lengths[order], np.arange(len(order)) // (POOL * size)))]
    batches = [order[start : start + size] for start in range(0, len(order), size)]
    if budget:
        fitting = [max(1, budget // max(int(lengths[batch[-1]]), 1)) for batch in batches]
        batches = [part for b, most in zip(batches, fitting, strict=True) for part in pieces(b, most)]
    return [batches[number] for number in rng.permutation(len(batches))]


def pieces(batch: np.ndarray, most: int) -> list[np.ndarray]:
    """Even parts of at most `most` rows."""
    return np.array_split(batch, -(-len(batch) // most))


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
            try:
                parts.append(forward(order[start : start + size]).float().cpu().numpy())
                start += size
            except torch.OutOfMemoryError:
                if size == 1:
                    raise EmolibError(TOO_LARGE) from None
                budget //= 2
    return np.concatenate(parts)[np.argsort(order)]
