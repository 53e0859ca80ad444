"""Prediction-powered inference for shares, with power tuning (Angelopoulos et al. 2023).

With y a label on the checked rows and f the model's score, a share is estimated by

    λ · mean(f over all rows) + mean(y − λ f over the checked rows).

The second term, the rectifier, takes out the model's bias, whatever λ is. The λ with the least variance is the slope
of y on f, which is 0 for a useless model and 1 for a calibrated one.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import betaincinv, ndtri

from emolib.metrics.tally import ratio

TAIL = 0.025
WORST_WEIGHT = 0.5
"""As in Jeffreys's interval, the worst case counts as half a row. A whole one makes 95% intervals hold 98% or more."""
ENOUGH = 30
"""A cell with fewer checked rows makes up their number with average ones, for its λ and its estimate."""


class Shares(NamedTuple):
    """Each array is (cells, labels). The intervals are 95% ones."""

    share: np.ndarray
    low: np.ndarray
    high: np.ndarray


@dataclass(frozen=True)
class Cells:
    """Rows are divided into cells, such as a group in a month. A cell may have no row."""

    codes: np.ndarray  # (rows,)
    count: int

    @property
    def sizes(self) -> np.ndarray:
        """The numbers of rows are given as (cells, 1)."""
        return np.bincount(self.codes, minlength=self.count)[:, None]

    def sums(self, values: np.ndarray) -> np.ndarray:
        return np.column_stack([np.bincount(self.codes, column, self.count) for column in values.T])

    def means(self, values: np.ndarray) -> np.ndarray:
        return ratio(self.sums(values), self.sizes)


def counted(chosen: np.ndarray, cells: Cells) -> Shares:
    """Count the model's predictions, with Clopper and Pearson's interval for the noise of sampling alone."""
    sums = cells.sums(chosen)
    return Shares(ratio(sums, cells.sizes), *mean_bounds(sums, sums, cells.sizes, weight=1))


def corrected(
    scores: np.ndarray, cells: Cells, checked_scores: np.ndarray, gold: np.ndarray, checked: Cells, exclusive: bool
) -> Shares:
    """Estimate the true shares from (rows, labels) scores and a random sample of checked rows.

    A cell's interval rests on its own checked rows alone, since the model's bias may differ from cell to cell. With
    `exclusive`, a row has one label, so a cell's shares sum to 1.
    """
    sizes = checked.sizes
    borrowed = np.maximum(ENOUGH - sizes, 0)
    weight = _tuned(checked_scores, gold, checked, borrowed)
    mean_score = cells.means(scores)
    predicted = weight * mean_score
    residuals = gold - weight[checked.codes] * checked_scores
    usual = gold.mean(0) - weight * checked_scores.mean(0)
    rectifier = (checked.sums(residuals) + borrowed * usual) / (sizes + borrowed)

    scaled = (residuals + weight[checked.codes]) / (1 + weight[checked.codes])  # from [−λ, 1] to [0, 1]
    bounds = mean_bounds(checked.sums(scaled), checked.sums(scaled**2), sizes, WORST_WEIGHT)
    centre = np.where(sizes > 0, checked.means(residuals), rectifier)
    low, high = (bound * (1 + weight) - weight for bound in bounds)
    spread = np.maximum(cells.means(scores**2) - mean_score**2, 0)
    noise = -ndtri(TAIL) * weight * np.sqrt(ratio(spread, cells.sizes))  # the scored rows are a sample too
    low = predicted + centre - np.hypot(centre - low, noise)
    high = predicted + centre + np.hypot(high - centre, noise)

    share = np.clip(predicted + rectifier, 0, 1)
    if exclusive:
        share = ratio(share, share.sum(1, keepdims=True))
    return Shares(share, np.clip(low, 0, share), np.clip(high, share, 1))


def _tuned(scores: np.ndarray, gold: np.ndarray, cells: Cells, borrowed: np.ndarray) -> np.ndarray:
    """Return each cell's λ as (cells, 1). All labels share it, so that exclusive shares still sum to 1."""

    def comoment(first: np.ndarray, second: np.ndarray) -> np.ndarray:
        own = cells.sums(first * second) - cells.means(first) * cells.sums(second)
        usual = (first * second).mean(0) - first.mean(0) * second.mean(0)
        return (own + borrowed * usual).sum(1, keepdims=True)

    variation = comoment(scores, scores)
    return np.clip(ratio(comoment(scores, gold), np.where(variation > 1e-9, variation, 0)), 0, 1)


def mean_bounds(
    sums: np.ndarray, squares: np.ndarray, sizes: np.ndarray, weight: float
) -> tuple[np.ndarray, np.ndarray]:
    """Bound the mean of values between 0 and 1, from their sum and the sum of their squares.

    A few rows often show none of a model's errors, and a normal interval then has no width. So each bound is that of
    the Bayesian bootstrap with one more value of some `weight`, the worst that could come. It is taken from the beta
    distribution with the same mean and variance. For zeros and ones, the weight 1 gives Clopper and Pearson's interval.
    """

    def bound(worst: int, level: float) -> np.ndarray:
        mean = (sums + weight * worst) / (sizes + weight)
        variance = ((squares + weight * worst) / (sizes + weight) - mean**2) / (sizes + weight + 1)
        varies = variance > 1e-18
        strength = ratio(mean * (1 - mean), np.where(varies, variance, 0)) - 1
        found = mean.copy()
        found[varies] = betaincinv((mean * strength)[varies], ((1 - mean) * strength)[varies], level)
        return found

    return bound(0, TAIL), bound(1, 1 - TAIL)
