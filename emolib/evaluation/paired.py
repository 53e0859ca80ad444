"""The paired bootstrap of two models' metrics, and Holm's correction."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from scipy.special import stdtr, stdtrit

from emolib.evaluation.bootstrap import RESAMPLES, resample
from emolib.metrics import Tally

ALPHA = 0.05

K = TypeVar("K")
Runs = Sequence[Sequence[Tally]]
"""For each seed of one model, its tally of each family of metrics."""


@dataclass(frozen=True)
class Gap:
    """The new model's metric less the old one's, with its 95% interval. NaN where the metric is undefined."""

    change: float
    low: float
    high: float
    p: float


def mean_metrics(runs: Runs) -> dict[str, float]:
    return {name: values.mean() for family in zip(*runs, strict=True) for name, values in _by_seed(family).items()}


def gaps(
    old: Runs, new: Runs, units: np.ndarray, resamples: int = RESAMPLES, seed: int = 0, widening: float = 1.0
) -> dict[str, Gap]:
    """Return each metric's gap, over resamples of the units, and over training seeds where both models have several.

    `widening` multiplies the bootstrap's standard error.
    """
    found = {}
    for before, after in zip(zip(*old, strict=True), zip(*new, strict=True), strict=True):
        draws = resample([*before, *after], units, resamples, seed)
        differ = np.any([(tally.rows != before[0].rows).any(1) for tally in (*before, *after)], axis=0)
        alike = len(before) == len(after) and all((a.rows == b.rows).all() for a, b in zip(before, after, strict=True))
        deciding = 0 if alike else len(np.unique(units[differ]))
        points = _by_seed(before), _by_seed(after)
        for name in points[0]:
            values = np.array([draw[name] for draw in draws])  # (seeds of both, resamples)
            spread = widening * (values[len(before) :].mean(0) - values[: len(before)].mean(0))
            found[name] = _gap(points[0][name], points[1][name], spread[np.isfinite(spread)], units.max() + 1, deciding)
    return found


def _by_seed(family: Sequence[Tally]) -> dict[str, np.ndarray]:
    metrics = [tally.metrics() for tally in family]
    return {name: np.array([run[name] for run in metrics]) for name in metrics[0]}


def _gap(old: np.ndarray, new: np.ndarray, spread: np.ndarray, units: int, deciding: int) -> Gap:
    """Return a t interval on the bootstrap's standard error.

    Percentiles would be too narrow where few units differ, and could give no p below 2 / resamples, which Holm's
    correction needs. The degrees of freedom count the `deciding` units, those on which the models differ; with seeds
    they are Satterthwaite's. No p is less than a sign test on those units could give.
    """
    change = new.mean() - old.mean()
    if not np.isfinite(change) or units < 2 or len(spread) < 2:
        return Gap(change, np.nan, np.nan, np.nan)
    parts = [(spread.var(ddof=1) * units / (units - 1), max(deciding - 1, 1))]
    if deciding and min(len(old), len(new)) > 1:
        parts += [(side.var(ddof=1) / len(side), len(side) - 1) for side in (old, new)]
    variance = sum(part for part, _ in parts)
    least_p = min(1.0, 2.0 ** (1 - deciding))
    if variance < 1e-20:
        return Gap(change, change, change, least_p if abs(change) > 1e-10 else 1.0)
    freedom = variance**2 / sum(part**2 / degrees for part, degrees in parts)
    reach = stdtrit(freedom, 1 - ALPHA / 2) * np.sqrt(variance)
    p = 2 * stdtr(freedom, -abs(change) / np.sqrt(variance))
    return Gap(change, change - reach, change + reach, max(p, least_p))


def holm(ps: dict[K, float]) -> dict[K, float]:
    """Multiply the i-th smallest of m p-values by m - i + 1, keeping none below the one before it (Holm 1979)."""
    names = sorted(ps, key=ps.__getitem__)
    scaled = [(len(names) - rank) * ps[name] for rank, name in enumerate(names)]
    return dict(zip(names, np.minimum(np.maximum.accumulate(scaled), 1).tolist(), strict=True))
