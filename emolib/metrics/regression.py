"""Pearson's r and mean absolute error, over the rows that have a gold score."""

from collections.abc import Sequence

import numpy as np

from emolib.metrics.tally import Metrics, Tally


def _moments(gold: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Return (rows, 7 × columns), zero where gold is NaN. Centring keeps the sums of squares well conditioned."""
    known = ~np.isnan(gold)
    gold = np.where(known, gold, 0)
    values = np.where(known, values.astype(np.float64), 0)
    x, y = (known * (side - side.sum(0) / np.maximum(known.sum(0), 1)) for side in (gold, values))
    return np.hstack([known, x, y, x * x, y * y, x * y, np.abs(gold - values)])


def _pearson_and_error(totals: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    n, x, y, xx, yy, xy, error = np.split(totals, 7, axis=-1)
    spread_x = xx - x * x / n
    spread_y = yy - y * y / n
    varies = (spread_x > 1e-9 * xx) & (spread_y > 1e-9 * yy)
    return np.where(varies, (xy - x * y / n) / np.sqrt(spread_x * spread_y), np.nan), error / n


def correlations(targets: Sequence[str], gold: np.ndarray, values: np.ndarray) -> Tally:
    def finish(totals: np.ndarray) -> Metrics:
        r, error = _pearson_and_error(totals)
        return {
            "pearson": r.mean(-1),
            **{f"pearson_{target}": r[..., i] for i, target in enumerate(targets)},
            **{f"mae_{target}": error[..., i] for i, target in enumerate(targets)},
        }

    return Tally(_moments(gold, values), finish)


def intensity(gold: np.ndarray, values: np.ndarray, chosen: np.ndarray) -> Tally:
    """EmoInt's protocols, for a model with one intensity a class.

    official     the class is given; r within each class, averaged
    independent  the predicted class's intensity, over all rows
    dependent    the same, over the rows whose class was right
    """
    truth = np.nansum(gold, axis=1)
    guess = (values * chosen).sum(1)
    right = (~np.isnan(gold) & chosen).any(1)

    def finish(totals: np.ndarray) -> Metrics:
        r, _ = _pearson_and_error(totals)
        return {
            "pearson_official": r[..., :-2].mean(-1),
            "pearson_independent": r[..., -2],
            "pearson_dependent": r[..., -1],
        }

    golds = np.column_stack([gold, truth, np.where(right, truth, np.nan)])
    return Tally(_moments(golds, np.column_stack([values, guess, guess])), finish)
