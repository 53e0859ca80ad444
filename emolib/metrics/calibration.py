"""Expected calibration error (Guo et al. 2017): how far probabilities are from how often they come true."""

import numpy as np

from emolib.metrics.tally import Tally

BINS = 15


def of_all(gold: np.ndarray, values: np.ndarray, known: np.ndarray | None = None) -> Tally:
    """Measure calibration over every `known` label of every row."""
    rows = len(values)
    known = np.ones(values.shape, bool) if known is None else known
    bins = np.clip(np.nan_to_num(values * BINS).astype(np.int64), 0, BINS - 1) + BINS * np.arange(rows)[:, None]
    gaps = np.bincount(bins.ravel(), ((values - gold) * known).ravel(), rows * BINS).reshape(rows, BINS)
    return Tally(
        np.column_stack([gaps, known.sum(1)]),
        lambda totals: {"calibration_error": np.abs(totals[..., :-1]).sum(-1) / totals[..., -1]},
    )


def of_top(gold: np.ndarray, values: np.ndarray) -> Tally:
    """Measure calibration over each row's top label."""
    top = values.argmax(1)[:, None]
    return of_all(np.take_along_axis(gold, top, 1), np.take_along_axis(values, top, 1))
